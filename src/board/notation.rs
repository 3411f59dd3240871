//! Boards as a script writes them.

use super::{Board, Tile};

/// `[2 0 / 4 8]`.
pub(crate) fn one_line_grid(columns: usize, cells: &[String]) -> String {
    let rows = cells
        .chunks(columns)
        .map(|row| row.join(" "))
        .collect::<Vec<_>>()
        .join(" / ");
    if is_flat_square(columns, cells.len()) {
        format!("[[{rows}]]")
    } else {
        format!("[{rows}]")
    }
}

/// Whether cells are one row of sixteen, which is read as 4x4 unless it has brackets of its own.
fn is_flat_square(columns: usize, cells: usize) -> bool {
    (columns, cells) == (16, 16)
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
        format!("[\n{}\n{indent}]", self.aligned_rows(indent).join("\n"))
    }

    /// The lines between the brackets of such a grid.
    pub(crate) fn aligned_rows(&self, indent: &str) -> Vec<String> {
        if is_flat_square(self.columns, self.tiles.len()) {
            let grid = self.one_line_grid();
            return vec![format!("{indent}  {}", &grid[1..grid.len() - 1])];
        }
        let widths = self.column_widths();
        let line = |row: &[Tile]| {
            let cells = row
                .iter()
                .zip(&widths)
                .map(|(tile, width)| format!("{tile:>width$}"));
            format!("{indent}  {}", cells.collect::<Vec<_>>().join(" "))
        };
        self.tile_rows().map(line).collect()
    }

    /// The digits of the largest tile in each column.
    pub(crate) fn column_widths(&self) -> Vec<usize> {
        let largest = |column| self.tile_rows().map(|row| row[column]).max();
        (0..self.columns)
            .filter_map(largest)
            .map(|tile| tile.to_string().len())
            .collect()
    }
}
