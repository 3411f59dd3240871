//! The grey tray on which the tiles of a board, or the keys of a keypad, lie.

use super::canvas::{Canvas, Point, Rectangle};

pub(super) const TRAY_COLOR: &str = "#52606d";
pub(super) const EMPTY_CELL_COLOR: &str = "#7b8794";

/// The side of a cell, unless its text needs more room.
pub(super) const CELL_SIDE: usize = 56;
/// The space between two cells, and between a cell and the tray's edge.
const GAP: usize = 6;

pub(super) struct Tray {
    /// The top left corner.
    pub corner: Point,
    pub rows: usize,
    pub columns: usize,
    pub cell_side: usize,
}

impl Tray {
    pub fn draw(&self, canvas: &mut Canvas) {
        let area = Rectangle {
            x: self.corner.x,
            y: self.corner.y,
            width: tray_length(self.columns, self.cell_side),
            height: tray_length(self.rows, self.cell_side),
        };
        canvas.rectangle(area, TRAY_COLOR, None);
    }

    /// The place of a cell, whose row and column count from 0.
    pub fn cell(&self, row: usize, column: usize) -> Rectangle {
        // A cell starts where a tray of only the cells before it would end.
        Rectangle {
            x: self.corner.x + tray_length(column, self.cell_side),
            y: self.corner.y + tray_length(row, self.cell_side),
            width: self.cell_side,
            height: self.cell_side,
        }
    }
}

/// The length of a row of cells, with the gaps between and around them.
pub(super) fn tray_length(cells: usize, cell_side: usize) -> usize {
    cells * (cell_side + GAP) + GAP
}
