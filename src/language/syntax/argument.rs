//! What the REPL's commands take. Each is read from the end of a span to the end of its line.

use std::sync::Arc;

use super::command::{Condition, Expected, Query};
use super::comparison::Comparison;
use super::cursor::Cursor;
use super::error::{NumberError, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::grid::{self, Holds};
use super::{lower, operand};
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

/// The next token, unless the line ends first.
pub(crate) fn word(after: &Span) -> Option<Span> {
    let token = grammar::token(&after.chunk, after.range.end);
    (!ends_line(&token)).then(|| token.span())
}

pub(crate) fn nothing(after: &Span) -> Result<(), Diagnostic> {
    word(after).map_or(Ok(()), |surplus| Err(SyntaxError::Surplus("command").at(&surplus)))
}

/// A number from 1 on, which `what` names.
pub(crate) fn amount(after: &Span, what: &str, usage: &str) -> Result<usize, Diagnostic> {
    let node = grammar::parse(Rule::amount, &after.chunk, after.range.end).children().required();
    let amount = operand::number(&node, what, usage)?.saturating_usize();
    if amount == 0 {
        return Err(NumberError::Zero(what).at(&node.span()));
    }
    nothing(&node.span()).map(|()| amount)
}

pub(crate) fn query(after: &Span) -> Result<Query, Diagnostic> {
    let node = grammar::parse(Rule::watched, &after.chunk, after.range.end).children().required();
    let query = operand::query(&node)?;
    nothing(&node.span()).map(|()| query)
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
    next_word(cursor.offset)
        .map_or(Ok(condition), |surplus| Err(SyntaxError::Surplus("condition").at(&surplus.span())))
}

/// The condition at a cursor, from which its grid may take more lines.
pub(crate) fn condition_at(
    cursor: &mut Cursor,
    usage: &str,
    before_read: &mut dyn FnMut(),
) -> Result<Condition, Diagnostic> {
    let chunk = Arc::clone(&cursor.chunk);
    let mut parts = grammar::parse(Rule::condition, &chunk, cursor.offset).children();
    let query = operand::query(&parts.required())?;
    let (sign, signs) = (parts.required(), one_of(Comparison::ALL.map(Comparison::sign)));
    let comparison = operand::comparison(&sign, &query, &format!("write {signs}"))?;
    let (value, span) = if let Some(written) = parts.next() {
        (Expected::Number(operand::number(&written, "the value", usage)?), written.span())
    } else {
        cursor.offset = sign.end();
        let grid = grid::scan(cursor, Holds::Tiles, before_read)?;
        let grid = grid.ok_or_else(|| lower::no_grid(cursor, "the grid", usage))?;
        (Expected::Board(grid.board()?), grid.span())
    };
    cursor.offset = cursor.offset.max(span.range.end);
    nothing(&span).map(|()| Condition { query, comparison, value })
}

/// The empty span before a text that stands alone, such as the value of the option `name`.
pub(crate) fn before(name: &str, text: &str) -> Span {
    Span::new(&SourceChunk::alone(name, text), 0..0)
}

fn ends_line(token: &Node) -> bool {
    token.is(Rule::stop) && token.as_str() != ";"
}
