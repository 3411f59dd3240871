//! Writing a board as a grid, in the notation of a script. Reading one is the job of `language`.

use super::{Board, Tile};

/// Cells in reading order as a grid on one line, such as `[2 0 / 4 8]`.
pub(crate) fn one_line_grid(columns: usize, cells: &[String]) -> String {
    let rows: Vec<String> = cells.chunks(columns).map(|row| row.join(" ")).collect();
    let rows = rows.join(" / ");
    if needs_row_brackets(columns, cells.len()) {
        format!("[[{rows}]]")
    } else {
        format!("[{rows}]")
    }
}

/// Whether the cells are one row of sixteen, which is read as 4x4 unless it has brackets of its own.
fn needs_row_brackets(columns: usize, cells: usize) -> bool {
    columns == 16 && cells == 16
}

impl Board {
    pub(crate) fn one_line_grid(&self) -> String {
        let cells: Vec<_> = self.tiles.iter().map(Tile::to_string).collect();
        one_line_grid(self.columns, &cells)
    }

    /// A grid over several lines with its columns aligned, for a statement indented by `indent`.
    #[cfg(feature = "cli")]
    pub(crate) fn aligned_grid(&self, indent: &str) -> String {
        if self.rows() == 1 {
            return self.one_line_grid();
        }
        format!("[\n{}\n{indent}]", self.aligned_rows(indent).join("\n"))
    }

    /// The lines between the brackets of an [aligned grid](Self::aligned_grid).
    pub(crate) fn aligned_rows(&self, indent: &str) -> Vec<String> {
        let widths = self.column_widths();
        let mut lines = Vec::new();
        for row in self.tile_rows() {
            let cells: Vec<String> = row
                .iter()
                .zip(&widths)
                .map(|(tile, width)| format!("{tile:>width$}"))
                .collect();
            let cells = cells.join(" ");
            if needs_row_brackets(self.columns, self.tiles.len()) {
                lines.push(format!("{indent}  [{cells}]"));
            } else {
                lines.push(format!("{indent}  {cells}"));
            }
        }
        lines
    }

    /// The number of digits of the largest tile in each column.
    pub(crate) fn column_widths(&self) -> Vec<usize> {
        (0..self.columns)
            .filter_map(|column| self.tile_rows().map(|row| row[column]).max())
            .map(|largest| largest.to_string().len())
            .collect()
    }
}
