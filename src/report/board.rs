//! Boards as aligned text.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::{OutputStyle, palette};
use crate::board::{Board, Cell, Tile};
use crate::language::diagnostic::wording::joined;

/// A board to draw, with the cells that stand out.
pub(super) struct Drawing<'a> {
    board: &'a Board,
    marked: &'a [Cell],
    widths: Vec<usize>,
    /// A mark is `[4]` where there is room, and else `4*`.
    is_roomy: bool,
}

/// The whole board. One that is wider than the terminal is drawn in bands of columns.
pub(crate) fn draw_board(board: &Board, marked: &[Cell], style: OutputStyle) -> String {
    let drawing = Drawing::new(board, marked, style.width);
    let mut lines = Vec::new();
    let mut first = 0;
    while first < board.columns() {
        let columns = drawing.columns_from(first, style.width);
        if columns.len() < board.columns() {
            lines.push(
                style.paint(palette::FAINT, format!("columns {} to {}", first + 1, columns.end)),
            );
        }
        lines.extend((0..board.rows()).map(|row| drawing.line(row, columns.clone(), style)));
        first = columns.end;
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

pub(super) fn plain_in_color(board: &Board, style: OutputStyle) -> String {
    let line = |row: &[Tile]| {
        joined(row.iter().map(|&tile| style.paint(tile_style(tile), tile)), " ") + "\n"
    };
    board.tile_rows().map(line).collect()
}

impl<'a> Drawing<'a> {
    /// `marked` is in reading order.
    pub fn new(board: &'a Board, marked: &'a [Cell], room: usize) -> Self {
        let widest = board.max().to_string().len();
        let is_roomy = (widest + 2) * board.columns() <= room;
        let widths = if is_roomy { vec![widest; board.columns()] } else { board.column_widths() };
        Self { board, marked, widths, is_roomy }
    }

    pub fn width(&self, columns: Range<usize>) -> usize {
        self.widths[columns].iter().map(|width| width + 1 + usize::from(self.is_roomy)).sum()
    }

    /// As many columns as fit, and at least one.
    pub fn columns_from(&self, first: usize, room: usize) -> Range<usize> {
        let fitting =
            (first + 1..=self.widths.len()).take_while(|&end| self.width(first..end) <= room);
        first..fitting.last().unwrap_or(first + 1)
    }

    pub fn line(&self, row: usize, columns: Range<usize>, style: OutputStyle) -> String {
        let draw = |column: usize| {
            let cell = Cell::new(row + 1, column + 1);
            let tile = self.board.get(cell).unwrap_or(Tile::EMPTY);
            let (open, close) = match (self.marked.binary_search(&cell).is_ok(), self.is_roomy) {
                (true, true) => ("[", "]"),
                (true, false) => ("", "*"),
                (false, true) => (" ", " "),
                (false, false) => ("", " "),
            };
            let value = if tile.is_empty() { ".".to_owned() } else { tile.to_string() };
            style.paint(tile_style(tile), format!("{open}{value:>0$}{close}", self.widths[column]))
        };
        columns.map(draw).collect()
    }
}

/// A tile sets both its colours, so it reads the same on a dark terminal and a light one.
fn tile_style(tile: Tile) -> Style {
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    const LIGHT: [u8; 12] = [252, 230, 223, 215, 209, 210, 218, 228, 191, 120, 122, 117];
    const DARK: [u8; 8] = [26, 56, 90, 124, 130, 22, 23, 238];
    let Some(index) = (tile.bits() as usize).checked_sub(1) else { return palette::FAINT };
    let (ink, paper) = match LIGHT.get(index) {
        Some(&paper) => (BLACK, paper),
        None => (WHITE, DARK[index % DARK.len()]),
    };
    Ansi256Color(ink).on(Ansi256Color(paper))
}
