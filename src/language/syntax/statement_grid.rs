//! The grid of a statement that has been parsed, found again from its text.

use super::command::{Command, Expected, Start};
use super::grammar;
use super::grid::{self, Holds};
use super::statement::Statement;
use crate::board::Board;
use crate::keypad::Layout;
use crate::language::diagnostic::{Diagnostic, Span};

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
