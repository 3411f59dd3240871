//! Signs such as `-` and `*`, which are empty cells, but which people also draw with.

use super::assumption::Assumption;
use super::reading::GridReading;
use super::text::GridText;

const DRAWING_SIGNS: [&str; 3] = ["-", "*", "·"];

/// The guess that a sign which fills whole columns, and stands nowhere else, is a bullet or a
/// separator. It is made if the rest has another empty cell, or is a square after such a column.
pub(super) fn without_decoration(reading: &GridReading, text: &GridText) -> Option<GridReading> {
    let columns = reading.columns()?;
    let sign = DRAWING_SIGNS
        .into_iter()
        .find(|sign| (0..columns).any(|column| fills_column(sign, column, reading, text)))?;
    let rows = reading.columns_where(|column| !fills_column(sign, column, reading, text));
    let rest = reading.guess(Assumption::SignsAreDecoration, rows);
    if rest.rows.len() < 2 || rest.cells().any(|cell| text.cell(cell) == sign) {
        return None;
    }
    let is_bulleted_square = fills_column(sign, 0, reading, text)
        && rest.columns() == Some(columns - 1)
        && rest.columns() == Some(rest.rows.len());
    if is_bulleted_square || rest.spells_out_empty_cell(text) {
        Some(rest)
    } else {
        None
    }
}

fn fills_column(sign: &str, column: usize, reading: &GridReading, text: &GridText) -> bool {
    reading
        .rows
        .iter()
        .all(|row| text.cell(&row[column]) == sign)
}
