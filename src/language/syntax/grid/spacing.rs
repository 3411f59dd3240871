//! Rows whose empty cells are only spaces, so that nothing but its position shows a cell's column:
//!
//! ```text
//!    2       4
//!        8   2
//! ```

use super::assumption::Assumption;
use super::reading::{GridReading, RowCells, row_range};
use super::text::{CellRange, GridText, UNWRITTEN_CELL, is_bar, is_bracket, trailing_spaces};
use crate::board::MAX_SIDE;

/// How wide a column is taken to be, if all the cells stand in one.
const DEFAULT_COLUMN_WIDTH: usize = 3;
/// A column has room for at least a digit and a space.
const MIN_COLUMN_WIDTH: usize = 2;

/// Where a program puts a number within its column.
#[derive(Clone, Copy)]
enum CellAlignment {
    Right,
    Left,
    /// In the centre, or half a character to the right of it.
    CentreRight,
    /// In the centre, or half a character to the left of it.
    CentreLeft,
}

/// The spaces between a frame and the cells nearest to it.
#[derive(Default)]
struct FrameMargins {
    left: usize,
    right: usize,
}

impl CellAlignment {
    const ALL: [Self; 4] = [Self::Right, Self::Left, Self::CentreRight, Self::CentreLeft];

    /// The position in its line that a cell shares with the others of its column.
    fn position(self, cell: &CellRange, text: &GridText) -> usize {
        let start = text.column_of(cell.start);
        let end = start + width(cell, text);
        match self {
            Self::Right => end,
            Self::Left => start,
            Self::CentreRight => start.midpoint(end - 1),
            Self::CentreLeft => start.midpoint(end),
        }
    }
}

/// The guess that the cells stand in evenly spaced columns, with empty cells in the gaps.
pub(super) fn reading_by_position(reading: &GridReading, text: &GridText) -> Option<GridReading> {
    if !is_laid_out_with_spaces(reading, &text.plain) || reading.spells_out_empty_cell(text) {
        return None;
    }
    let rows = CellAlignment::ALL
        .into_iter()
        .find_map(|alignment| rows_in_columns(reading, text, alignment))?;
    Some(reading.guess(Assumption::GapsAreCells, rows))
}

/// Whether there are several rows, each on a line of its own and with spaces between its cells.
fn is_laid_out_with_spaces(reading: &GridReading, plain: &str) -> bool {
    let have_own_lines = reading
        .rows
        .array_windows()
        .all(|[above, below]| plain[row_range(above).end..below[0].start].contains('\n'));
    let have_other_separators = reading
        .rows
        .iter()
        .any(|row| plain[row_range(row)].contains(['\t', ',', ';', '\n']));
    reading.rows.len() > 1 && have_own_lines && !have_other_separators
}

/// The rows with a blank cell in each gap, if the cells line up by this alignment.
fn rows_in_columns(
    reading: &GridReading,
    text: &GridText,
    alignment: CellAlignment,
) -> Option<Vec<RowCells>> {
    let offsets = offsets_from_first_column(reading, text, alignment)?;
    let widest_cell = reading.cells().map(|cell| width(cell, text)).max()?;
    let column_width = column_width(&offsets, widest_cell)?;

    // A frame also shows the empty columns at the edges.
    let margins = frame_margins(reading, &text.plain).unwrap_or_default();
    let first_column = margins.left / column_width;
    let last_column = first_column + offsets.iter().flatten().max()? / column_width;
    let columns = last_column + 1 + margins.right / column_width;
    if columns > MAX_SIDE {
        return None;
    }

    let mut rows = Vec::new();
    for (cells, offsets) in reading.rows.iter().zip(&offsets) {
        let mut row = vec![UNWRITTEN_CELL; columns];
        for (cell, offset) in cells.iter().zip(offsets) {
            row[first_column + offset / column_width] = cell.clone();
        }
        rows.push(row);
    }
    Some(rows)
}

/// The greatest width of which every offset is a multiple, if such columns have room for the cells.
fn column_width(offsets: &[Vec<usize>], widest_cell: usize) -> Option<usize> {
    let step = offsets.iter().flatten().copied().fold(0, gcd);
    if step == 0 {
        // All the cells stand in one column.
        Some(widest_cell.max(DEFAULT_COLUMN_WIDTH))
    } else if step >= widest_cell.max(MIN_COLUMN_WIDTH) {
        Some(step)
    } else {
        None
    }
}

/// For each cell, how many characters it stands to the right of the leftmost one.
fn offsets_from_first_column(
    reading: &GridReading,
    text: &GridText,
    alignment: CellAlignment,
) -> Option<Vec<Vec<usize>>> {
    let mut positions: Vec<Vec<usize>> = Vec::new();
    for row in &reading.rows {
        let in_row = row.iter().map(|cell| alignment.position(cell, text));
        positions.push(in_row.collect());
    }
    // The first row counts only if it starts its line.
    let mut leftmost = positions[1..].iter().map(|row| row[0]).min()?;

    let first = positions[0][0];
    if starts_line(&reading.rows[0][0], &text.plain) {
        leftmost = leftmost.min(first);
    } else {
        // The statement or a bracket has shifted the first row, so take it to start at the left.
        for position in &mut positions[0] {
            *position = *position - first + leftmost;
        }
    }
    for position in positions.iter_mut().flatten() {
        *position -= leftmost;
    }
    Some(positions)
}

fn width(cell: &CellRange, text: &GridText) -> usize {
    text.cell(cell).chars().count()
}

/// Whether only spaces and bars stand before a cell in its line.
fn starts_line(cell: &CellRange, plain: &str) -> bool {
    plain[..cell.start]
        .trim_end_matches(|sign| sign == ' ' || is_bar(sign))
        .ends_with('\n')
}

/// The margins, if every row has bars or brackets at its ends.
fn frame_margins(reading: &GridReading, plain: &str) -> Option<FrameMargins> {
    let mut margins = FrameMargins {
        left: usize::MAX,
        right: usize::MAX,
    };
    for row in &reading.rows {
        let cells = row_range(row);
        let before = &plain[..cells.start];
        let after = &plain[cells.end..];
        let from_right_side = after.trim_start_matches(' ');
        if !before.trim_end_matches(' ').ends_with(is_frame_side)
            || !from_right_side.starts_with(is_frame_side)
        {
            return None;
        }
        margins.left = margins.left.min(trailing_spaces(before));
        margins.right = margins.right.min(after.len() - from_right_side.len());
    }
    Some(margins)
}

fn is_frame_side(sign: char) -> bool {
    is_bar(sign) || is_bracket(sign)
}

/// The greatest common divisor.
fn gcd(one: usize, other: usize) -> usize {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}
