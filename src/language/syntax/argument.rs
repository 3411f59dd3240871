//! What the REPL's commands take. Each is read from the end of a span to the end of its line.

use std::sync::Arc;

use super::command::{Command, Condition, Query};
use super::cursor::Cursor;
use super::error::{NumberError, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::lower::Lowering;
use super::operand;
use super::statement::{Action, Statement};
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

/// The next token, unless the line ends first.
pub(crate) fn word(after: &Span) -> Option<Span> {
    let token = grammar::token(&after.chunk, after.range.end);
    (!ends_line(&token)).then(|| token.span())
}

pub(crate) fn nothing(after: &Span) -> Result<(), Diagnostic> {
    word(after).map_or(Ok(()), |surplus| {
        Err(SyntaxError::Surplus("command").at(&surplus))
    })
}

/// A number from 1 on, which `what` names.
pub(crate) fn amount(after: &Span, what: &str, usage: &str) -> Result<usize, Diagnostic> {
    let node = grammar::parse(Rule::amount, &after.chunk, after.range.end)
        .children()
        .required();
    let amount = operand::number(&node, what, usage)?.saturating_usize();
    if amount == 0 {
        return Err(NumberError::Zero(what).at(&node.span()));
    }
    nothing(&node.span()).map(|()| amount)
}

pub(crate) fn query(after: &Span) -> Result<Query, Diagnostic> {
    let node = grammar::parse(Rule::watched, &after.chunk, after.range.end)
        .children()
        .required();
    let query = operand::query(&node)?;
    nothing(&node.span()).map(|()| query)
}

/// The `print` that a query stands for, if that query is all the rest of the line: `cell 1 2`.
pub(crate) fn bare_query(after: &Span) -> Option<Statement> {
    let node = grammar::parse(Rule::watched, &after.chunk, after.range.end).first_child();
    let query = operand::query(&node).ok()?;
    nothing(&node.span()).ok()?;
    Some(Statement {
        action: Action::Command(Command::Print(query)),
        span: node.span(),
        grid_start: None,
    })
}

/// A condition that is the whole value of the option `name`, comments and blank lines aside.
pub(crate) fn lone_condition(name: &str, text: &str, usage: &str) -> Result<Condition, Diagnostic> {
    let start = before(name, text);
    let next_word = |offset| {
        let next = |offset: usize| {
            (offset < start.after().len()).then(|| grammar::token(&start.chunk, offset))
        };
        std::iter::successors(next(offset), |token| next(token.end()))
            .find(|token| !ends_line(token))
    };
    let first = next_word(0).map_or(0, |first| first.start());
    let mut cursor = Cursor::within(Arc::clone(&start.chunk), first);
    let condition = condition_at(&mut cursor, usage, &mut || {})?;
    next_word(cursor.offset).map_or(Ok(condition), |surplus| {
        Err(SyntaxError::Surplus("condition").at(&surplus.span()))
    })
}

/// The condition at a cursor, from which its grid may take more lines.
pub(crate) fn condition_at(
    cursor: &mut Cursor,
    usage: &str,
    before_read: &mut dyn FnMut(),
) -> Result<Condition, Diagnostic> {
    let chunk = Arc::clone(&cursor.chunk);
    let parts = grammar::parse(Rule::condition, &chunk, cursor.offset).children();
    let expectation = Lowering::new(cursor, before_read).expectation(parts, usage)?;
    cursor.offset = cursor.offset.max(expectation.value_span.range.end);
    nothing(&expectation.value_span).map(|()| expectation.condition)
}

/// The empty span before a text that stands alone, such as the value of the option `name`.
pub(crate) fn before(name: &str, text: &str) -> Span {
    Span::new(&SourceChunk::alone(name, text), 0..0)
}

fn ends_line(token: &Node) -> bool {
    token.is(Rule::stop) && token.as_str() != ";"
}
