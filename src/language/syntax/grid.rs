//! Reading a grid to its end, one piece at a time.

mod cells;
mod rewrite;
mod rows;
mod usage;

use std::ops::Range;

pub(crate) use rewrite::rewrite;
pub(super) use usage::{GridUse, compared_board};

use super::cursor::Cursor;
use super::grammar::{self, Rule};
use super::keywords::{self, is_among};
use super::mistake;
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::source::MAX_LINE_BYTES;

/// More than the largest grid needs, even with a comma and a line end after each cell.
const MAX_PIECES: usize = 4 * MAX_SIDE * MAX_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Tiles,
    Keys,
}

/// A grid that has been read, but not yet judged.
pub(super) struct Grid {
    pub span: Span,
    pub holds: Holds,
    pub pieces: Vec<Piece>,
}

pub(super) struct Piece {
    pub rule: Rule,
    pub range: Range<usize>,
}

impl Grid {
    /// Reads on past most mistakes, so that the grid's other rows are not taken for statements.
    pub fn read(
        cursor: &mut Cursor,
        holds: Holds,
        before_read: &mut dyn FnMut(),
    ) -> Result<Self, Diagnostic> {
        let start = cursor.offset;
        let is_bracketed = cursor.rest().starts_with('[');
        let opening = |cursor: &Cursor| cursor.here().with_range(start..start + 1);
        let mut pieces: Vec<Piece> = Vec::new();
        let mut depth = 0;
        while !is_bracketed || depth > 0 || pieces.is_empty() {
            if !cursor.extend(before_read)? {
                cursor.ended_in_grid = true;
                return Err(unclosed(&opening(cursor), holds, &pieces, None));
            }
            let node =
                grammar::parse(Rule::piece, &cursor.chunk, cursor.offset).children().required();
            let (rule, text) = (node.rule(), node.as_str());
            let last = pieces.last().map(|last| last.rule);
            match rule {
                Rule::line_break | Rule::comment | Rule::hash_key if !is_bracketed => break,
                Rule::mark if !is_bracketed && text == ";" => break,
                Rule::word if last == Some(Rule::line_break) && starts_statement(text, holds) => {
                    return Err(unclosed(&opening(cursor), holds, &pieces, Some(&node.span())));
                }
                Rule::hash_key if holds == Holds::Keys && text.contains(']') => {
                    return Err(unquoted_hash(&node.span()));
                }
                Rule::open_string => return Err(mistake::missing(&node, "a cell")),
                Rule::open => depth += 1,
                Rule::close => depth -= 1,
                _ => {}
            }
            let range = node.start()..node.end();
            cursor.offset = range.end;
            if matters(rule, last, holds) {
                pieces.push(Piece { rule, range });
            }
            if pieces.len() > MAX_PIECES || cursor.offset - start > MAX_LINE_BYTES {
                let error = too_large(&opening(cursor), pieces.len() > MAX_PIECES);
                cursor.abandon();
                return Err(error);
            }
        }
        let span = cursor.here().with_range(start..cursor.offset);
        Ok(Self { span, holds, pieces })
    }
}

pub(super) fn is_cell(rule: Rule) -> bool {
    matches!(rule, Rule::number | Rule::string | Rule::word | Rule::mark)
}

/// Whether a piece can affect the grid, given the one before it.
fn matters(rule: Rule, last: Option<Rule>, holds: Holds) -> bool {
    match rule {
        Rule::comment => false,
        Rule::hash_key => holds == Holds::Keys,
        Rule::two_tabs => last.is_some_and(is_cell),
        Rule::line_break | Rule::slash => last != Some(rule),
        _ => true,
    }
}

fn starts_statement(word: &str, holds: Holds) -> bool {
    let is_operation = word.chars().all(|letter| "LRUDPlrudp".contains(letter));
    is_among(word, &keywords::statements()) || holds == Holds::Tiles && is_operation
}

fn unclosed(
    opening: &Span,
    holds: Holds,
    pieces: &[Piece],
    next_statement: Option<&Span>,
) -> Diagnostic {
    let read =
        &opening.after()[..pieces.last().map_or(0, |last| last.range.end - opening.range.end)];
    let hides_bracket =
        |line: &str| line.split_once('#').is_some_and(|(_, comment)| comment.contains(']'));
    let help = match (read.lines().any(hides_bracket), holds) {
        (true, Holds::Keys) => "a `#` made a comment of the `]`; as a key it needs quotes: `\"#\"`",
        (true, Holds::Tiles) => "a `#` made a comment of the `]`",
        (false, _) => "put a `]` after the last row",
    };
    Diagnostic::new(Code::UnclosedBracket, "this bracket is never closed")
        .at(opening, "it opens here")
        .maybe_at(next_statement, "the next statement starts here")
        .with_help(help)
}

pub(super) fn unquoted_hash(comment: &Span) -> Diagnostic {
    mistake::unquoted_hash(comment, "[* 0 \"#\"]")
}

fn too_large(opening: &Span, has_too_many_cells: bool) -> Diagnostic {
    let limit = if has_too_many_cells { "64 rows and 64 columns" } else { "16 MiB" };
    Diagnostic::new(Code::Limit, format!("this grid is larger than {limit}"))
        .at(opening, "it starts here")
}
