//! The report for a cell that is off the board, with the cells that may have been meant.

use super::state::State;
use crate::board::{Board, Cell, MAX_SIDE, Operation, Tile};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::{self, Action, Command, Item, ItemStream, Place, Query, Statement};

/// A fix of all the cells needs the whole script, and a longer one may not have been read yet.
const MAX_SCRIPT_BYTES: usize = 32 << 10;
/// A row or a column with more digits than this is shortened in the message.
const DIGITS_SHOWN: usize = 20;

/// The report for the `P` at `span`.
pub(super) fn put(state: &State, tile: Tile, span: &Span) -> Diagnostic {
    let place = syntax::place_of(span).expect("the `P` has parsed before");
    let error = cell(state, &place);
    let last_as_column = usize::try_from(tile.value()).unwrap_or(usize::MAX);
    let with_value_first = Cell::new(place.cell.column(), last_as_column);
    match place.value_first(span, &tile.value().to_string()) {
        Some(fix) if has_cell(state.board(), with_value_first) => error
            .with_help("a `P` takes the row, then the column, then the value")
            .with_fix(fix),
        _ => error,
    }
}

/// The report for a cell in a `P` or in a query.
pub(super) fn cell(state: &State, place: &Place) -> Diagnostic {
    let board = state.board();
    let size = board.size_label();
    let row = place.cell.row();
    let column = place.cell.column();
    let error = if (1..=board.rows()).contains(&row) {
        out_of_range("column", &place.column_span, board.columns(), &size)
    } else {
        out_of_range("row", &place.row_span, board.rows(), &size)
    };
    let error = error.maybe_at(state.init.as_ref(), &format!("this made the board {size}"));

    if has_zero(place.cell) {
        return error
            .with_help("cells count from 1 in every `P` and `cell`, so the top left one is `1 1`")
            .with_fixes(counting_from_one(board, place));
    }
    if has_cell(board, Cell::new(column, row)) {
        let swap = Fix::possible("swap the row and the column")
            .replace(&place.row_span, column.to_string())
            .replace(&place.column_span, row.to_string());
        return error
            .with_help("cells count from 1, and the row comes first")
            .with_fix(swap);
    }
    error.with_help(larger_board(state, row.max(column)))
}

fn out_of_range(axis: &str, number: &Span, length: usize, size: &str) -> Diagnostic {
    let written = shortened(number.as_str(), DIGITS_SHOWN);
    Diagnostic::new(
        Code::OffBoard,
        format!("{axis} {written} is off the {size} board"),
    )
    .at(number, format!("the {axis}s are 1 to {length}"))
}

/// The help on how to get a board with so many rows and columns.
fn larger_board(state: &State, side: usize) -> String {
    let advice = if side <= MAX_SIDE {
        format!("`init {side}x{side}` makes a larger one")
    } else {
        format!("no board has more than {MAX_SIDE} rows or columns")
    };
    if state.init.is_some() {
        return format!("name a cell of this board; {advice}");
    }
    let puzzle = state.board().size_label();
    format!("a script starts on the {puzzle} puzzle board; {advice}")
}

fn has_cell(board: &Board, cell: Cell) -> bool {
    board.get(cell).is_some()
}

/// The fix for a cell with a 0 in it.
///
/// If the whole script fits its boards when it counts from 0, every cell is corrected, since one
/// that was left would be valid and wrong. Only the script's first cell with a 0 gets a fix.
fn counting_from_one(board: &Board, zero: &Place) -> Option<Fix> {
    let text = &zero.row_span.chunk;
    let is_whole_script = text.position(0).line == 1 && !text.is_cut_short;
    if !is_whole_script
        || text.content().len() > MAX_SCRIPT_BYTES
        || !fits_when_shifted(board, zero)
    {
        return None;
    }
    let mut every_cell = Fix::possible("add 1 to every row and column");
    let mut every_cell_fits = true;
    let mut board = Board::puzzle();
    let mut set_up_board = None;
    for statement in ItemStream::within(text, 0).flat_map(Item::into_statements) {
        // `board` follows the script, since a cell must fit the board that it is used on.
        match statement.command() {
            Some(Command::Init(start)) => board = start.board(),
            Some(Command::Test(_)) => board = set_up_board.get_or_insert(board).clone(),
            _ => {}
        }
        let Some(place) = place_in(&statement) else {
            continue;
        };
        if has_zero(place.cell) && place.row_span.range.start < zero.row_span.range.start {
            return None;
        }
        if fits_when_shifted(&board, &place) {
            every_cell = shifted(every_cell, &place);
        } else {
            every_cell_fits = false;
        }
    }
    if !every_cell_fits {
        let this_cell = shifted(Fix::possible("add 1 to its row and column"), zero);
        return Some(this_cell.assuming("only this cell counts from 0"));
    }
    // The cell may be from the prompt or from an option, which is no script.
    if every_cell.edits.is_empty() {
        return None;
    }
    Some(every_cell.assuming("the script counts from 0"))
}

fn has_zero(cell: Cell) -> bool {
    cell.row() == 0 || cell.column() == 0
}

fn place_in(statement: &Statement) -> Option<Place> {
    match (&statement.action, statement.query()) {
        (Action::Operation(Operation::Put(..)), _) => syntax::place_of(&statement.span).ok(),
        (_, Some(Query::Cell(place))) => Some(place.clone()),
        _ => None,
    }
}

fn fits_when_shifted(board: &Board, place: &Place) -> bool {
    place.cell.row() < board.rows() && place.cell.column() < board.columns()
}

/// The fix, with edits that add 1 to both numbers of a place.
fn shifted(fix: Fix, place: &Place) -> Fix {
    fix.replace(&place.row_span, (place.cell.row() + 1).to_string())
        .replace(&place.column_span, (place.cell.column() + 1).to_string())
}
