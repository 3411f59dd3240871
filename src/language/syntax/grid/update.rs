//! Writing the actual board over the one in an `expect`, in the form that the script has there.

use std::ops::Range;

use super::cell::{CellKind, CellValue};
use super::meaning::{self, GridMeaning};
use super::scanned_grid::ScannedGrid;
use super::text::{CellRange, trailing_spaces};
use super::{fixes, scanner};
use crate::board::Board;
use crate::language::diagnostic::Span;
use crate::language::source::Edit;
use crate::language::syntax::grammar::Rule;

/// New text for a cell, with the part of the grid that it replaces.
struct CellEdit {
    range: Range<usize>,
    text: String,
}

/// The edits that put `board` in place of the `?` or the grid at `span`. `indent` is that of the
/// statement.
pub(crate) fn rewrite(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    let grid = match scanner::scan_at(span, CellKind::Tiles) {
        Some(grid) if span.as_str() != "?" => grid,
        _ => return vec![Edit::new(span, board.aligned_grid(indent))],
    };
    if !is_in_own_form(&grid)
        && let Some(edits) = changed_cells(&grid, board)
    {
        return edits
            .into_iter()
            .map(|edit| Edit::new(&grid.span_of(edit.range), edit.text))
            .collect();
    }
    if span.as_str().contains('\n') && (board.rows() > 1 || grid.has(Rule::comment)) {
        return fixes::line_by_line(&grid, board.aligned_rows(indent), indent)
            .into_iter()
            .map(|edit| Edit::new(&edit.span, edit.text))
            .collect();
    }
    vec![Edit::new(span, board.one_line_grid())]
}

/// Whether a grid is written as `ops` writes one, so that writing it anew keeps its form.
fn is_in_own_form(grid: &ScannedGrid) -> bool {
    let is_table = grid.has(Rule::bar) || grid.has(Rule::semicolon) || grid.has(Rule::tab);
    grid.span().as_str().starts_with('[') && grid.all(Rule::open).count() == 1 && !is_table
}

/// The edits that replace only the cells that differ, so that a table stays a table. Gives `None` if
/// the result would not be read as `board`, as when a whole column becomes blank.
fn changed_cells(grid: &ScannedGrid, board: &Board) -> Option<Vec<CellEdit>> {
    let old = runnable_meaning(grid)?;
    let written = grid.extent.as_str();
    let first_empty = old
        .values
        .iter()
        .position(|&value| value == CellValue::Empty);
    let empty_mark = match first_empty {
        Some(index) => &written[old.cells[index].clone()],
        None => CellKind::Tiles.empty_mark(),
    };

    let mut edits = Vec::new();
    let old_cells = old.cells.iter().zip(&old.values);
    for ((cell, value), &tile) in old_cells.zip(board.tile_rows().flatten()) {
        if value.tile() == tile {
            continue;
        }
        if tile.is_empty() {
            edits.push(right_aligned(grid, cell, empty_mark));
        } else {
            edits.push(right_aligned(grid, cell, &tile.to_string()));
        }
    }

    if board_after(grid, &edits)? == *board {
        Some(edits)
    } else {
        None
    }
}

/// The board that a grid is read as after some edits, if it runs.
fn board_after(grid: &ScannedGrid, edits: &[CellEdit]) -> Option<Board> {
    let mut edited = grid.extent.as_str().to_owned();
    for edit in edits.iter().rev() {
        edited.replace_range(edit.range.clone(), &edit.text);
    }
    if grid.extent.starts_line() {
        edited.insert(0, '\n');
    }
    let edited_grid = scanner::scan_text(&edited, CellKind::Tiles)?;
    Some(runnable_meaning(&edited_grid)?.board())
}

fn runnable_meaning(grid: &ScannedGrid) -> Option<GridMeaning> {
    meaning::runnable(&meaning::of_text(&grid.text())).cloned()
}

/// Replaces a cell, and adds or removes spaces before it so that its right edge stays in place.
fn right_aligned(grid: &ScannedGrid, cell: &CellRange, text: &str) -> CellEdit {
    let spaces = trailing_spaces(&grid.extent.as_str()[..cell.start]);
    let is_table = grid.has(Rule::bar) && !grid.is_inline();
    // One space only separates the cells, but more of them line up the columns.
    let is_aligned = is_table || spaces > 1;
    if !is_aligned {
        return CellEdit {
            range: cell.clone(),
            text: text.to_owned(),
        };
    }
    let mut text = text.to_owned();
    // A blank cell ends at its bar, but a value stands one space before it if there is room.
    if cell.is_empty() && spaces > text.len() + 1 {
        text.push(' ');
    }
    // Without bars, one space must stay between the cells.
    let free_spaces = if is_table { spaces } else { spaces - 1 };
    let width = free_spaces + cell.len();
    CellEdit {
        range: cell.start - free_spaces..cell.end,
        text: format!("{text:>width$}"),
    }
}
