//! Any text as the grammar's tokens, from which `analysis::highlights` works.

use std::ops::Range;
use std::sync::Arc;

use super::command::{Command, Expected, Start};
use super::grammar::{self, Node, Rule};
use super::grid::{self, Holds};
use super::keywords;
use super::parser::{Parsed, Parser};
use super::statement::Statement;
use crate::board::Board;
use crate::keypad::Layout;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// Swipes, or a `P`.
    Operation,
    Keyword,
    Word,
    Number,
    String,
    /// Punctuation, or a part of a grid that is no number, string or comment.
    Mark,
    /// A `;`, or a line end with any comment before it. In a grid, only a comment.
    Stop,
}

pub(crate) fn tokens(typed: &str) -> Vec<(Token, Range<usize>)> {
    let text = Arc::new(SourceChunk::new("".into(), 1, format!("{typed}\n")));
    let mut tokens: Vec<(Token, Range<usize>)> = Vec::new();
    let (mut offset, mut grid) = (0, 0..0);
    while offset < typed.len() {
        let (token, node) = if grid.contains(&offset) {
            grid_token(&text, offset)
        } else {
            statement_token(&text, offset)
        };
        if token == Token::Keyword && tokens.last().is_none_or(|(last, _)| *last == Token::Stop) {
            grid = grid_of_statement(&text, offset).unwrap_or_default();
        }
        offset = node.end();
        if node.start() < typed.len() {
            tokens.push((token, node.start()..offset.min(typed.len())));
        }
    }
    tokens
}

fn statement_token(text: &Arc<SourceChunk>, offset: usize) -> (Token, Node<'_>) {
    let node = grammar::token(text, offset);
    let token = match node.rule() {
        Rule::stop => Token::Stop,
        Rule::number => Token::Number,
        Rule::string | Rule::open_string => Token::String,
        Rule::word => word(node.as_str()),
        _ => Token::Mark,
    };
    (token, node)
}

fn grid_token(text: &Arc<SourceChunk>, offset: usize) -> (Token, Node<'_>) {
    let node = grammar::parse(Rule::piece, text, offset).children().required();
    let token = match node.rule() {
        Rule::comment => Token::Stop,
        Rule::cell if node.as_str().starts_with(|first: char| first.is_ascii_digit()) => {
            Token::Number
        }
        Rule::string | Rule::quoted => Token::String,
        _ => Token::Mark,
    };
    (token, node)
}

/// Where the statement at `offset` has a grid. Only the parser knows where one without brackets ends.
fn grid_of_statement(text: &Arc<SourceChunk>, offset: usize) -> Option<Range<usize>> {
    let mut parser = Parser::within(text, offset);
    let Ok(Parsed::Command(statement)) = parser.statement(&mut || {}) else { return None };
    Some(statement_grid(&statement)?.range)
}

/// The grid that a statement has, with any spaces before it.
pub(crate) fn statement_grid(statement: &Statement) -> Option<Span> {
    let span = &statement.span;
    let mut words = grammar::tokens_from(grammar::token(&span.chunk, span.range.start));
    let last_before = match statement.command()? {
        Command::Init(Start::Grid(_)) => words.next()?,
        Command::Layout(_) => words
            .nth(1)
            .filter(|_| words.next().is_none_or(|it| Layout::named(it.as_str()).is_none()))?,
        Command::Expect(it) if matches!(it.condition.value, Expected::Board(_)) => words.nth(2)?,
        _ => return None,
    };
    Some(span.with_range(last_before.end()..span.range.end))
}

/// What `ops check` says of a statement's grid, if that is one row that looks meant as a square.
pub(crate) fn flat_grid_warning(statement: &Statement) -> Option<Diagnostic> {
    let is_flat = |board: &Board| board.rows() == 1 && board.columns() >= 9;
    let holds = match statement.command()? {
        Command::Init(Start::Grid(board)) if is_flat(board) => Holds::Tiles,
        Command::Expect(it) if matches!(&it.condition.value, Expected::Board(board) if is_flat(board)) => {
            Holds::Tiles
        }
        Command::Layout(layout) if layout.rows().count() == 1 => Holds::Keys,
        _ => return None,
    };
    grid::warning(&statement_grid(statement)?, holds)
}

fn word(word: &str) -> Token {
    if keywords::is_operation(word) {
        Token::Operation
    } else if keywords::forms_with(word).next().is_some() {
        Token::Keyword
    } else {
        Token::Word
    }
}
