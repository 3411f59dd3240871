//! What the REPL's commands take. Each is read from the end of a span to the end of its line.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use super::cursor::Cursor;
use super::grammar::{self, Node, Rule};
use super::grid::{Grid, Holds};
use super::{Expected, Query, mistake, operand};
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// `QUERY OP VALUE`.
pub(crate) struct Condition {
    pub query: Query,
    /// The operator, as it was written.
    sign: String,
    pub value: Expected,
}

impl Condition {
    /// Whether it holds when the query's value compares so with the given one.
    pub fn admits(&self, ordering: Ordering) -> bool {
        match self.sign.as_str() {
            "!=" => ordering.is_ne(),
            "<" => ordering.is_lt(),
            "<=" => ordering.is_le(),
            ">" => ordering.is_gt(),
            ">=" => ordering.is_ge(),
            _ => ordering.is_eq(),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.query, self.sign, self.value)
    }
}

/// The next token, unless the line ends first.
pub(crate) fn word(after: &Span) -> Option<Span> {
    let token = grammar::token(&after.chunk, after.range.end);
    (!ends_line(&token)).then(|| token.span())
}

pub(crate) fn nothing(after: &Span) -> Result<(), Diagnostic> {
    word(after).map_or(Ok(()), |surplus| {
        Err(Diagnostic::new(Code::Unexpected, format!("unexpected {}", surplus.quoted()))
            .at(&surplus, "the command is complete before this"))
    })
}

/// A number from 1 on, which `what` names.
pub(crate) fn amount(after: &Span, what: &str, usage: &str) -> Result<usize, Diagnostic> {
    let node = grammar::parse(Rule::amount, &after.chunk, after.range.end).children().required();
    let amount = operand::number(&node, what, usage)?.saturating_usize();
    if amount == 0 {
        let error = Diagnostic::new(Code::BadNumber, format!("{what} is at least 1"));
        return Err(error.at(&node.span(), "this is 0"));
    }
    nothing(&node.span()).map(|()| amount)
}

pub(crate) fn query(after: &Span) -> Result<Query, Diagnostic> {
    let node = grammar::parse(Rule::watched, &after.chunk, after.range.end).children().required();
    let query = operand::query(&node)?;
    nothing(&node.span()).map(|()| query)
}

pub(crate) fn condition(after: &Span, usage: &str) -> Result<Condition, Diagnostic> {
    let mut parts = grammar::parse(Rule::condition, &after.chunk, after.range.end).children();
    let query = operand::query(&parts.required())?;
    let (sign, written) = (parts.required(), parts.required());
    if sign.is(Rule::missing) {
        let error = mistake::missing(&sign.token(), "the comparison");
        return Err(error.with_default_help("write one of `=` `!=` `<` `<=` `>` `>=`"));
    }
    let (value, span) = if written.is(Rule::grid) {
        let grid = grid(&sign, &written)?;
        (Expected::Board(grid.board(":break when board =")?), grid.span)
    } else {
        (Expected::Number(operand::number(&written, "the value", usage)?), written.span())
    };
    nothing(&span).map(|()| Condition { query, sign: sign.as_str().to_owned(), value })
}

fn grid(sign: &Node, start: &Node) -> Result<Grid, Diagnostic> {
    if sign.as_str().starts_with(['<', '>']) {
        return Err(Diagnostic::new(Code::Unexpected, "no board is less or more than another")
            .at(&sign.span(), "only for numbers")
            .with_help("compare boards with `=` or `!=`"));
    }
    if start.token().is(Rule::stop) {
        return Err(mistake::missing(&start.token(), "the grid"));
    }
    let mut cursor = Cursor::within(Arc::clone(&start.span().chunk), start.start());
    Grid::read(&mut cursor, Holds::Tiles, &mut || {})
}

fn ends_line(token: &Node) -> bool {
    token.is(Rule::stop) && token.as_str() != ";"
}
