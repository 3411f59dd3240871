//! Grids of one row that are more likely something else: a size, a count, or the cells of a square.

use super::assumption::Assumption;
use super::cell::CellKind;
use super::fixes;
use super::meaning::{GridMeaning, USUAL_SIDE};
use super::scanned_grid::ScannedGrid;
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::syntax::error::{GridError, Habit};
use crate::language::syntax::grammar::{self, Rule};

/// One row of 9 cells may be meant as a 3x3 square, but one of 4 cells is hardly meant as 2x2.
pub(super) const MIN_SQUARE_SIDE: usize = 3;

/// A grid with more tokens than this is not taken for a size.
const MAX_SIZE_TOKENS: usize = 9;

/// One or two numbers that could be the size of a board.
struct WrittenSize {
    rows: usize,
    columns: usize,
    /// Whether both are written. One number stands for a square.
    is_pair: bool,
    /// Whether an `x` or the like stands between them.
    has_times_sign: bool,
}

impl WrittenSize {
    fn of(text: &str) -> Option<Self> {
        let mut sides: Vec<usize> = Vec::new();
        let mut has_times_sign = false;
        for part in grammar::parts(Rule::size_like, text)? {
            match part.as_rule() {
                Rule::by => has_times_sign = true,
                Rule::digits => sides.push(part.as_str().parse().ok()?),
                _ => {}
            }
        }
        if !sides.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return None;
        }
        Some(Self {
            rows: *sides.first()?,
            columns: *sides.last()?,
            is_pair: sides.len() == 2,
            has_times_sign,
        })
    }
}

/// The report on one or two numbers after `init` that may be a size, such as `4 4` or `(4, 4)`.
/// `row` is what they mean as a grid, if they run as one.
pub(super) fn size_report(grid: &ScannedGrid, row: Option<&GridMeaning>) -> Option<Diagnostic> {
    if grid.tokens.len() > MAX_SIZE_TOKENS {
        return None;
    }
    let span = grid.span();
    let WrittenSize {
        rows,
        columns,
        is_pair,
        has_times_sign,
    } = WrittenSize::of(span.as_str())?;

    // `init(4, 4)` is a call, while `init (4 4)` and `4 4` below `init` are rows.
    let is_call = grid.extent.as_str().starts_with('(');
    let is_bracketed_row =
        span.as_str().starts_with('(') && !is_call && !span.as_str().contains(',');
    if is_pair && !has_times_sign && (is_bracketed_row || !grid.is_inline()) {
        return None;
    }

    let size = format!(" {rows}x{columns}");
    // The extent starts right after `init`, so replacing it would remove a comment there.
    let replaced = if grid.has(Rule::comment) {
        &span
    } else {
        &grid.extent
    };
    let is_surely_size = has_times_sign || (is_call && is_pair && rows == columns);
    match row {
        Some(row) if !is_surely_size => {
            let as_size = Fix::possible("write an `x`")
                .replace(replaced, size)
                .assuming("it is the size of an empty board");
            let error = GridError::SizeOrRow.at(&span);
            Some(error.with_fixes([as_size, as_row(grid, row)]))
        }
        _ => {
            let fix = Fix::rewrite(replaced, &size).certain_if(grid.is_inline());
            Some(Habit::SpacedSize.at(&span).with_fix(fix))
        }
    }
}

/// The report on a single number below `init`, which is more likely a count of operations.
pub(super) fn count_report(grid: &ScannedGrid, meaning: &GridMeaning) -> Option<Diagnostic> {
    if !grid.is_one_token() {
        return None;
    }
    let error = GridError::OneCell.at(&grid.span());
    Some(error.with_fix(as_row(grid, meaning)))
}

/// The report on 1, 15 or 17 cells on the statement's line without brackets, which are more likely a
/// slip than a row.
pub(super) fn miscount_report(grid: &ScannedGrid, meaning: &GridMeaning) -> Option<Diagnostic> {
    let marks_rows = grid.has(Rule::open) || grid.has(Rule::bar) || grid.has(Rule::slash);
    if marks_rows || !grid.is_inline() || meaning.rows() > 1 {
        return None;
    }
    let error = match meaning.columns {
        1 => GridError::OneCell,
        cells if is_nearly_usual_board(cells) => GridError::NearlySixteen(cells),
        _ => return None,
    };
    Some(error.at(&grid.span()).with_fix(as_row(grid, meaning)))
}

/// The warning for a grid that runs as one row, but has as many cells as a square.
pub(super) fn square_warning(grid: &ScannedGrid, row: &GridMeaning) -> Option<Diagnostic> {
    if row.rows() > 1 || row.has_row_brackets {
        return None;
    }
    let cells = row.columns;
    let side = cells.isqrt();
    let mut warning = GridError::Flat(cells).at(&grid.span());
    if side >= MIN_SQUARE_SIDE && side * side == cells {
        let mut square = row.clone();
        square.columns = side;
        warning = warning.with_fix(fixes::conditional(
            grid,
            &square,
            Assumption::Square.claim(),
        ));
    } else if grid.holds == CellKind::Keys || !is_nearly_usual_board(cells) {
        return None;
    }
    let with_own_brackets = Fix::possible("give it brackets of its own")
        .replace(&grid.span(), format!("[{}]", row.one_line()))
        .assuming(Assumption::OneRow.claim());
    Some(warning.with_fix(with_own_brackets))
}

/// Whether a 4x4 board has one cell more or less than this.
fn is_nearly_usual_board(cells: usize) -> bool {
    cells.abs_diff(USUAL_SIDE * USUAL_SIDE) == 1
}

fn as_row(grid: &ScannedGrid, meaning: &GridMeaning) -> Fix {
    fixes::conditional(grid, meaning, Assumption::OneRow.claim())
}
