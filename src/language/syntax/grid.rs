//! Grids, in the forms in which people type and paste them.
//!
//! A grid is read in four steps:
//!
//! 1. `scanner` finds where the grid ends, and splits it into tokens.
//! 2. `forms` divides its text into rows of cells in every way that the grammar allows. Each such
//!    division is a *reading*: `2;0` has one with one row, and one with two. `borders`, `tables`,
//!    `spacing`, `decoration` and `headers` rule some readings out, and add guesses of their own.
//! 3. `meaning` turns each reading into the board or the layout that it stands for, which is its
//!    *meaning*. If all the readings have the same meaning, the grid runs.
//! 4. Otherwise `surroundings` or `row_errors` says what is wrong, and `fixes` offers each meaning.

mod assumption;
mod borders;
mod cell;
mod decoration;
mod fixes;
mod forms;
mod hash_frame;
mod headers;
mod line_kind;
mod meaning;
mod reading;
mod row_errors;
mod scanned_grid;
mod scanner;
mod single_row;
mod spacing;
mod surroundings;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod token;
#[cfg(feature = "cli")]
mod update;

pub(super) use cell::CellKind;
use hash_frame::HashFrame;
pub(super) use line_kind::{is_row, start_of_rows};
use meaning::GridMeaning;
use scanned_grid::ScannedGrid;
use single_row::MIN_SQUARE_SIDE;
#[cfg(feature = "cli")]
pub(crate) use update::rewrite;

use super::command::{Command, Expected, Start};
use super::cursor::Cursor;
use super::statement::Statement;
use crate::board::Board;
use crate::keypad::Layout;
use crate::language::diagnostic::{Diagnostic, Span};

/// A grid in a script. Its end has been found, but its cells are read only when they are asked for.
pub(super) struct Grid(GridKind);

enum GridKind {
    Rows(ScannedGrid),
    /// A board that is drawn with `#`, which is always an error.
    HashFrame(HashFrame),
}

/// Finds the grid at the cursor or on the lines below it, and leaves the cursor at its end. After
/// an error, the cursor is where the scan gave up.
pub(super) fn scan(
    cursor: &mut Cursor,
    holds: CellKind,
    before_read: &mut dyn FnMut(),
) -> Result<Option<Grid>, Diagnostic> {
    if let Some(rows) = scanner::scan(cursor, holds, before_read)? {
        return Ok(Some(Grid(GridKind::Rows(rows))));
    }
    if holds == CellKind::Tiles
        && let Some(frame) = HashFrame::below(&cursor.here())
    {
        cursor.offset = frame.span.range.end;
        cursor.ended_in_grid = false;
        return Ok(Some(Grid(GridKind::HashFrame(frame))));
    }
    Ok(None)
}

impl Grid {
    /// The grid that starts where a span does, in a text that has been read whole.
    pub fn at(start: &Span, holds: CellKind) -> Option<Self> {
        let rows = scanner::scan_at(start, holds)?;
        Some(Self(GridKind::Rows(rows)))
    }

    /// Its place, from the first row through the last.
    pub fn span(&self) -> Span {
        match &self.0 {
            GridKind::Rows(rows) => rows.span(),
            GridKind::HashFrame(frame) => frame.span.clone(),
        }
    }

    pub fn layout(&self) -> Result<Layout, Diagnostic> {
        Ok(self.meaning()?.layout())
    }

    pub fn board(&self) -> Result<Board, Diagnostic> {
        Ok(self.meaning()?.board())
    }

    /// The board after `init`, where one or two numbers may also be a size or a count.
    pub fn start_board(&self) -> Result<Board, Diagnostic> {
        let rows = match &self.0 {
            GridKind::Rows(rows) => rows,
            GridKind::HashFrame(frame) => return Err(frame.report_after_init()),
        };
        let meaning = agreed_meaning(rows);
        // A size such as `3 5` is no valid row, so its report must come before that of the grid.
        if let Some(error) = single_row::size_report(rows, meaning.as_ref().ok()) {
            return Err(error);
        }
        let meaning = meaning?;
        if let Some(error) = single_row::miscount_report(rows, &meaning) {
            return Err(error);
        }
        if let Some(error) = single_row::count_report(rows, &meaning) {
            return Err(error);
        }
        Ok(meaning.board())
    }

    fn meaning(&self) -> Result<GridMeaning, Diagnostic> {
        let rows = match &self.0 {
            GridKind::Rows(rows) => rows,
            GridKind::HashFrame(frame) => return Err(frame.report()),
        };
        let meaning = agreed_meaning(rows)?;
        match single_row::miscount_report(rows, &meaning) {
            Some(error) => Err(error),
            None => Ok(meaning),
        }
    }
}

/// The meaning on which all the readings of a grid agree.
fn agreed_meaning(grid: &ScannedGrid) -> Result<GridMeaning, Diagnostic> {
    let text = grid.text();
    let readings = meaning::all_readings(&text);
    let mut meanings = meaning::of_readings(&readings, &text);
    if let Some(error) = surroundings::report(grid, &meanings) {
        return Err(error);
    }
    if meaning::runnable(&meanings).is_none() {
        return Err(row_errors::report(grid, &text, &readings, meanings));
    }
    let meaning = meanings.remove(0);
    match hash_frame::separator_report(grid, &meaning) {
        Some(error) => Err(error),
        None => Ok(meaning),
    }
}

/// The warning of `ops check` for a statement whose grid is one row that looks meant as a square.
pub(crate) fn flat_grid_warning(statement: &Statement) -> Option<Diagnostic> {
    // Reading a grid again is slow, so it is done only for one that ran as a single row.
    let holds = match statement.command()? {
        Command::Init(Start::Grid(board)) if is_long_row(board) => CellKind::Tiles,
        Command::Expect(expectation) => match &expectation.condition.value {
            Expected::Board(board) if is_long_row(board) => CellKind::Tiles,
            _ => return None,
        },
        Command::Layout(layout) if layout.rows().count() == 1 => CellKind::Keys,
        _ => return None,
    };
    let grid = scanner::scan_at(&statement.grid()?, holds)?;
    single_row::square_warning(&grid, &agreed_meaning(&grid).ok()?)
}

/// Whether a board is one row with enough cells to be mistaken for a square.
fn is_long_row(board: &Board) -> bool {
    board.rows() == 1 && board.columns() >= MIN_SQUARE_SIDE * MIN_SQUARE_SIDE
}
