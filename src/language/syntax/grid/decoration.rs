//! Signs such as `-` and `*`, which are empty cells, but with which people also draw frames, lines
//! and bullets.

use super::assumption::Assumption;
use super::cell::Trust;
use super::forms;
use super::reading::{GridReading, RowCells};
use super::text::{GridText, is_bar, is_bracket, overwrite};

/// The signs for an empty cell that can also be drawn with.
const DRAWING_SIGNS: [&str; 5] = ["-", "*", "·", ".", "_"];

/// One of those signs in one reading.
struct DrawingSign<'a> {
    sign: &'static str,
    reading: &'a GridReading,
    text: &'a GridText<'a>,
}

/// The guesses that some of a reading's empty cells are only drawing.
pub(super) fn guesses(reading: &GridReading, text: &GridText) -> Vec<GridReading> {
    if is_in_frame_of_stars(reading, text) {
        return star_frame_readings(reading, text);
    }
    without_decoration(reading, text).into_iter().collect()
}

/// Whether a border is drawn with stars, and every row starts and ends with one.
fn is_in_frame_of_stars(reading: &GridReading, text: &GridText) -> bool {
    let has_border = text.plain.contains("****") || text.plain.contains("*--");
    has_border
        && reading.rows.iter().all(|row| match &row[..] {
            [first, _, .., last] => text.cell(first) == "*" && text.cell(last) == "*",
            _ => false,
        })
}

/// The guesses for a frame of stars: that all its stars are bars, or only those at its sides.
fn star_frame_readings(reading: &GridReading, text: &GridText) -> Vec<GridReading> {
    let mut with_bars = text.clone();
    for cell in reading.cells().filter(|cell| text.cell(cell) == "*") {
        overwrite(&mut with_bars.plain, cell.clone(), "|");
    }
    let mut guesses = Vec::new();
    for table in forms::readings(&with_bars) {
        if table.trust == Trust::Valid {
            guesses.push(reading.guess(Assumption::SignsAreDecoration, table.rows));
        }
    }
    let inside = reading
        .rows
        .iter()
        .map(|row| row[1..row.len() - 1].to_vec());
    guesses.push(reading.guess(Assumption::OuterSignsAreFrame, inside.collect()));
    guesses
}

/// The guess that a sign which fills whole rows or columns, and stands nowhere else, is no cell.
fn without_decoration(reading: &GridReading, text: &GridText) -> Option<GridReading> {
    let columns = reading.columns()?;
    if reading.rows.len() < 2 {
        return None;
    }
    DRAWING_SIGNS.into_iter().find_map(|sign| {
        let drawing = DrawingSign {
            sign,
            reading,
            text,
        };
        drawing.reading_without(columns)
    })
}

impl DrawingSign<'_> {
    /// The reading without the rows and columns that the sign fills, if those may be drawing.
    fn reading_without(&self, columns: usize) -> Option<GridReading> {
        let is_column_filled: Vec<bool> = (0..columns)
            .map(|column| self.fills_column(column))
            .collect();
        let fills_some_row = self.reading.rows.iter().any(|row| self.fills_row(row));
        if !fills_some_row && !is_column_filled.contains(&true) {
            return None;
        }
        let mut rows = self.reading.rows.clone();
        rows.retain(|row| !self.fills_row(row));
        let mut rest = self.reading.guess(Assumption::SignsAreDecoration, rows);
        rest.rows = rest.columns_where(|column| !is_column_filled[column]);

        let stands_elsewhere = rest.cells().any(|cell| self.text.cell(cell) == self.sign);
        if stands_elsewhere || !self.may_be_drawing(&rest, columns) {
            return None;
        }
        Some(rest)
    }

    /// Whether the rows and columns that the sign fills look drawn, given the `rest` of the grid.
    fn may_be_drawing(&self, rest: &GridReading, columns: usize) -> bool {
        let rows = &self.reading.rows;
        // A grid writes its empty cells in one way.
        let has_other_empty_cell = rest.spells_out_empty_cell(self.text);
        let has_sides = self.fills_column(0) && self.fills_column(columns - 1);
        let has_top_and_bottom = self.fills_row(&rows[0]) && self.fills_row(&rows[rows.len() - 1]);
        // `- 2 4` above `- 8 2`
        let is_bulleted_square = self.fills_column(0)
            && rest.rows.len() == rows.len()
            && rest.columns() == Some(columns - 1)
            && rest.columns() == Some(rows.len());
        match self.sign {
            // These are seldom drawn with, and are often mixed with `0`.
            "." | "_" => has_other_empty_cell && has_sides && has_top_and_bottom,
            // Stars are a frame more often than they are empty cells.
            "*" if has_sides && self.is_bare() => true,
            _ => has_other_empty_cell || is_bulleted_square,
        }
    }

    fn fills_column(&self, column: usize) -> bool {
        let mut rows = self.reading.rows.iter();
        rows.all(|row| self.text.cell(&row[column]) == self.sign)
    }

    /// Whether the sign fills a row, in a grid that is laid out on lines as a drawing is.
    fn fills_row(&self, row: &RowCells) -> bool {
        row.len() > 1
            && row.iter().all(|cell| self.text.cell(cell) == self.sign)
            && self.has_several_lines()
    }

    /// Whether the grid is on several lines, and has no bars or brackets for a frame.
    fn is_bare(&self) -> bool {
        let plain = &self.text.plain;
        self.has_several_lines() && !plain.contains(is_bar) && !plain.contains(is_bracket)
    }

    fn has_several_lines(&self) -> bool {
        self.text.plain.trim().contains('\n')
    }
}
