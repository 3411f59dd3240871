//! Boards as a script writes them.

use super::{Board, Tile};
use crate::diagnostic::wording::joined;

/// `[2 0 / 4 8]`.
pub(crate) fn one_line_grid(columns: usize, cells: &[String]) -> String {
    let rows = joined(cells.chunks(columns).map(|row| row.join(" ")), " / ");
    // Sixteen cells with no row break would be read as 4x4.
    if (columns, cells.len()) == (16, 16) { format!("[[{rows}]]") } else { format!("[{rows}]") }
}

impl Board {
    pub(crate) fn one_line_grid(&self) -> String {
        let cells: Vec<_> = self.tiles.iter().map(Tile::to_string).collect();
        one_line_grid(self.columns, &cells)
    }

    /// A grid over several lines with its columns aligned, for a statement indented by `indent`.
    pub(crate) fn aligned_grid(&self, indent: &str) -> String {
        if self.rows() == 1 {
            return self.one_line_grid();
        }
        let widths = self.column_widths();
        let line = |row: &[Tile]| {
            let cells = row.iter().zip(&widths).map(|(tile, width)| format!("{tile:>width$}"));
            format!("{indent}  {}\n", joined(cells, " "))
        };
        format!("[\n{}{indent}]", self.tile_rows().map(line).collect::<String>())
    }

    /// The digits of the largest tile in each column.
    pub(crate) fn column_widths(&self) -> Vec<usize> {
        let largest = |column| self.tile_rows().map(|row| row[column]).max();
        (0..self.columns).flat_map(largest).map(|tile| tile.to_string().len()).collect()
    }
}
