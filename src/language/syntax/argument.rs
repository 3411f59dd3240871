//! What the REPL's commands take. Each is read from the end of a span to the end of its line.

use std::sync::Arc;

use super::command::{Condition, Query};
use super::cursor::Cursor;
use super::error::{NumberError, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::lower::Lowering;
use super::operand;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

/// The next token, unless the line ends first.
pub(crate) fn next_word(after: &Span) -> Option<Span> {
    let token = grammar::token(&after.chunk, after.range.end);
    if ends_line(&token) {
        None
    } else {
        Some(token.span())
    }
}

/// Fails unless the line ends after the span.
pub(crate) fn line_end(after: &Span) -> Result<(), Diagnostic> {
    match next_word(after) {
        Some(surplus) => Err(SyntaxError::Surplus("command").at(&surplus)),
        None => Ok(()),
    }
}

/// A number from 1 on, which `what` names.
pub(crate) fn amount(after: &Span, what: &str, usage: &str) -> Result<usize, Diagnostic> {
    let node = grammar::parse(Rule::amount, &after.chunk, after.range.end).first_child();
    let amount = operand::number(&node, what, usage)?.saturating_usize();
    if amount == 0 {
        return Err(NumberError::Zero(what).at(&node.span()));
    }
    line_end(&node.span())?;
    Ok(amount)
}

pub(crate) fn query(after: &Span) -> Result<Query, Diagnostic> {
    let node = grammar::parse(Rule::watched, &after.chunk, after.range.end).first_child();
    let query = operand::query(&node)?;
    line_end(&node.span())?;
    Ok(query)
}

/// A condition that is the whole value of the option `name`, comments and blank lines aside.
pub(crate) fn lone_condition(name: &str, text: &str, usage: &str) -> Result<Condition, Diagnostic> {
    let chunk = SourceChunk::alone(name, text);
    let start = word_on_any_line(&chunk, 0).map_or(0, |first| first.range.start);
    let mut cursor = Cursor::within(Arc::clone(&chunk), start);
    let condition = condition_at(&mut cursor, usage, &mut || {})?;
    match word_on_any_line(&chunk, cursor.offset) {
        Some(surplus) => Err(SyntaxError::Surplus("condition").at(&surplus)),
        None => Ok(condition),
    }
}

/// The first token from an offset on that is neither a comment nor a line end.
fn word_on_any_line(chunk: &Arc<SourceChunk>, mut offset: usize) -> Option<Span> {
    while offset < chunk.content().len() {
        let token = grammar::token(chunk, offset);
        if !ends_line(&token) {
            return Some(token.span());
        }
        offset = token.end();
    }
    None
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
    line_end(&expectation.value_span)?;
    Ok(expectation.condition)
}

/// The empty span before a text that stands alone, such as the value of the option `name`.
pub(crate) fn before(name: &str, text: &str) -> Span {
    Span::new(&SourceChunk::alone(name, text), 0..0)
}

fn ends_line(token: &Node) -> bool {
    token.is(Rule::stop) && token.as_str() != ";"
}
