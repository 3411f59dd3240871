//! Boards as aligned text.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::{OutputStyle, palette};
use crate::board::{Board, Cell, Tile};
use crate::language::diagnostic::wording::joined;

/// On a larger board, a cell's row and column are hard to count by eye.
const MAX_UNNUMBERED_SIDE: usize = 8;

/// The width of the ` │` after a row's number.
const LEFT_BORDER_WIDTH: usize = 2;

/// A board to draw, with the cells that stand out.
pub(super) struct Drawing<'a> {
    board: &'a Board,
    marked: &'a [Cell],
    /// For each column, the width of its numbers.
    widths: Vec<usize>,
    mark: Mark,
}

/// How a cell is made to stand out.
#[derive(Clone, Copy)]
enum Mark {
    /// `[4]`, where there is room. All columns are then equally wide.
    Brackets,
    /// `4*`. Each column is only as wide as it needs to be.
    Star,
}

impl Mark {
    /// The text before and after a cell's number.
    fn around(self, is_marked: bool) -> (&'static str, &'static str) {
        match (self, is_marked) {
            (Self::Brackets, true) => ("[", "]"),
            (Self::Brackets, false) => (" ", " "),
            (Self::Star, true) => ("", "*"),
            (Self::Star, false) => ("", " "),
        }
    }

    fn width(self) -> usize {
        let (before, after) = self.around(true);
        before.len() + after.len()
    }
}

/// The whole board. One that is wider than the terminal is drawn in bands of columns, and such a
/// board or a large one has its rows and columns numbered.
pub(crate) fn draw_board(board: &Board, marked: &[Cell], style: OutputStyle) -> String {
    let drawing = Drawing::new(board, marked, style.width);
    let is_small = board.rows().max(board.columns()) <= MAX_UNNUMBERED_SIDE;
    let fits = drawing.width(0..board.columns()) <= style.width;
    let lines = if is_small && fits {
        (0..board.rows())
            .map(|row| drawing.line(row, 0..board.columns(), style))
            .collect()
    } else {
        numbered_lines(board, marked, style)
    };
    joined(lines.iter().map(|line| line.trim_end()), "\n") + "\n"
}

/// The board in as many bands of columns as the width calls for, each below its column numbers.
fn numbered_lines(board: &Board, marked: &[Cell], style: OutputStyle) -> Vec<String> {
    let margin = digit_count(board.rows());
    let room = style.width.saturating_sub(margin + LEFT_BORDER_WIDTH);
    // Each column must be at least as wide as the number above it.
    let drawing = Drawing::with_min_widths(board, marked, room, digit_count);
    let mut lines = Vec::new();
    let mut first_column = 0;
    while first_column < board.columns() {
        let columns = drawing.columns_from(first_column, room);
        let numbers = drawing.column_numbers(columns.clone());
        let top_border = "─".repeat(numbers.len());
        lines.push(style.paint(palette::FAINT, format!("{:margin$}  {numbers}", "")));
        lines.push(style.paint(palette::FAINT, format!("{:margin$} ┌{top_border}", "")));
        for row in 0..board.rows() {
            let number = style.paint(palette::FAINT, format!("{:margin$} │", row + 1));
            lines.push(number + &drawing.line(row, columns.clone(), style));
        }
        first_column = columns.end;
    }
    lines
}

fn digit_count(number: usize) -> usize {
    number.to_string().len()
}

/// A board as it is printed for a program, with colour added.
pub(super) fn plain_in_color(board: &Board, style: OutputStyle) -> String {
    let mut text = String::new();
    for row in board.tile_rows() {
        let tiles = row.iter().map(|&tile| style.paint(tile_style(tile), tile));
        text += &joined(tiles, " ");
        text += "\n";
    }
    text
}

impl<'a> Drawing<'a> {
    /// `marked` is in reading order, and `room` is the width that there is for the board.
    pub fn new(board: &'a Board, marked: &'a [Cell], room: usize) -> Self {
        Self::with_min_widths(board, marked, room, |_| 1)
    }

    /// `min_width` gives a column's least width from its number, counted from 1.
    fn with_min_widths(
        board: &'a Board,
        marked: &'a [Cell],
        room: usize,
        min_width: fn(usize) -> usize,
    ) -> Self {
        let mut widths = board.column_widths();
        for (index, width) in widths.iter_mut().enumerate() {
            *width = min_width(index + 1).max(*width);
        }
        let widest = widths.iter().copied().max().unwrap_or(0);
        let mark = if (widest + Mark::Brackets.width()) * board.columns() <= room {
            widths.fill(widest);
            Mark::Brackets
        } else {
            Mark::Star
        };
        Self {
            board,
            marked,
            widths,
            mark,
        }
    }

    /// The width of these columns together.
    pub fn width(&self, columns: Range<usize>) -> usize {
        self.widths[columns]
            .iter()
            .map(|width| width + self.mark.width())
            .sum()
    }

    /// The columns from `first` on that fit in `room`. There is always at least one.
    pub fn columns_from(&self, first: usize, room: usize) -> Range<usize> {
        let mut end = first + 1;
        while end < self.widths.len() && self.width(first..end + 1) <= room {
            end += 1;
        }
        first..end
    }

    /// Some columns of a row. Both count from 0.
    pub fn line(&self, row: usize, columns: Range<usize>, style: OutputStyle) -> String {
        columns
            .map(|column| self.cell(row, column, style))
            .collect()
    }

    fn cell(&self, row: usize, column: usize, style: OutputStyle) -> String {
        let cell = Cell::new(row + 1, column + 1);
        let tile = self.board.get(cell).unwrap_or(Tile::EMPTY);
        let is_marked = self.marked.binary_search(&cell).is_ok();
        let (before, after) = self.mark.around(is_marked);
        let value = if tile.is_empty() {
            ".".to_owned()
        } else {
            tile.to_string()
        };
        let width = self.widths[column];
        style.paint(tile_style(tile), format!("{before}{value:>width$}{after}"))
    }

    /// The numbers of some columns, each where its column's tiles stand.
    fn column_numbers(&self, columns: Range<usize>) -> String {
        let (before, after) = self.mark.around(false);
        let mut numbers = Vec::new();
        for column in columns {
            let width = self.widths[column];
            numbers.push(format!("{before}{:width$}{after}", column + 1));
        }
        numbers.concat().trim_end().to_owned()
    }
}

/// A tile sets both its colours, so it reads the same on a dark terminal and a light one.
fn tile_style(tile: Tile) -> Style {
    // These are numbers in the terminal's palette of 256 colours.
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    /// The backgrounds of the tiles 1, 2, 4, ... 2048.
    const LIGHT: [u8; 12] = [252, 230, 223, 215, 209, 210, 218, 228, 191, 120, 122, 117];
    /// The backgrounds that larger tiles take in turn.
    const DARK: [u8; 8] = [26, 56, 90, 124, 130, 22, 23, 238];

    if tile.is_empty() {
        return palette::FAINT;
    }
    let exponent = tile.value().ilog2() as usize;
    match LIGHT.get(exponent) {
        Some(&background) => Ansi256Color(BLACK).on(Ansi256Color(background)),
        None => Ansi256Color(WHITE).on(Ansi256Color(DARK[exponent % DARK.len()])),
    }
}
