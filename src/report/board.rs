//! Boards as aligned text.

use std::ops::Range;

use anstyle::{Ansi256Color, Style};

use super::{OutputStyle, palette};
use crate::board::{Board, Cell, Tile};
use crate::language::diagnostic::wording::joined;

/// On a larger board, a cell's row and column are hard to count by eye.
const MAX_UNNUMBERED_SIDE: usize = 8;

/// A board to draw, with the cells that stand out.
pub(super) struct Drawing<'a> {
    board: &'a Board,
    marked: &'a [Cell],
    widths: Vec<usize>,
    /// A mark is `[4]` where there is room, and otherwise `4*`.
    has_brackets: bool,
}

/// The whole board. One that is wider than the terminal is drawn in bands of columns, and such a
/// board or a large one has its rows and columns numbered.
pub(crate) fn draw_board(board: &Board, marked: &[Cell], style: OutputStyle) -> String {
    let (rows, all_columns) = (0..board.rows(), 0..board.columns());
    let plain = Drawing::new(board, marked, style.width);
    let is_small = board.rows().max(board.columns()) <= MAX_UNNUMBERED_SIDE;
    let lines: Vec<_> = if is_small && plain.width(all_columns.clone()) <= style.width {
        rows.map(|row| plain.line(row, all_columns.clone(), style))
            .collect()
    } else {
        numbered_lines(board, marked, style)
    };
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

fn numbered_lines(board: &Board, marked: &[Cell], style: OutputStyle) -> Vec<String> {
    let margin = digits(board.rows());
    let room = style.width.saturating_sub(margin + 2);
    let drawing = Drawing::with_min_widths(board, marked, room, digits);
    let (mut lines, mut first) = (Vec::new(), 0);
    while first < board.columns() {
        let columns = drawing.columns_from(first, room);
        let numbers = drawing.column_numbers(columns.clone());
        let rule = "─".repeat(numbers.trim_end().len());
        lines.push(style.paint(
            palette::FAINT,
            format!("{:margin$}  {}", "", numbers.trim_end()),
        ));
        lines.push(style.paint(palette::FAINT, format!("{:margin$} ┌{rule}", "")));
        for row in 0..board.rows() {
            let number = style.paint(palette::FAINT, format!("{:margin$} │", row + 1));
            lines.push(number + &drawing.line(row, columns.clone(), style));
        }
        first = columns.end;
    }
    lines
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}

pub(super) fn plain_in_color(board: &Board, style: OutputStyle) -> String {
    let line = |row: &[Tile]| {
        joined(
            row.iter().map(|&tile| style.paint(tile_style(tile), tile)),
            " ",
        ) + "\n"
    };
    board.tile_rows().map(line).collect()
}

impl<'a> Drawing<'a> {
    /// `marked` is in reading order.
    pub fn new(board: &'a Board, marked: &'a [Cell], room: usize) -> Self {
        Self::with_min_widths(board, marked, room, |_| 1)
    }

    /// `min_width` takes a column's number, counted from 1.
    fn with_min_widths(
        board: &'a Board,
        marked: &'a [Cell],
        room: usize,
        min_width: fn(usize) -> usize,
    ) -> Self {
        let widest = board
            .max()
            .to_string()
            .len()
            .max(min_width(board.columns()));
        let has_brackets = (widest + 2) * board.columns() <= room;
        let width = |(own, number): (usize, usize)| {
            if has_brackets {
                widest
            } else {
                own.max(min_width(number))
            }
        };
        let widths = board
            .column_widths()
            .into_iter()
            .zip(1..)
            .map(width)
            .collect();
        Self {
            board,
            marked,
            widths,
            has_brackets,
        }
    }

    pub fn width(&self, columns: Range<usize>) -> usize {
        self.widths[columns]
            .iter()
            .map(|width| width + 1 + usize::from(self.has_brackets))
            .sum()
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
            let (open, close) = match (self.marked.binary_search(&cell).is_ok(), self.has_brackets)
            {
                (true, true) => ("[", "]"),
                (true, false) => ("", "*"),
                (false, true) => (" ", " "),
                (false, false) => ("", " "),
            };
            let value = if tile.is_empty() {
                ".".to_owned()
            } else {
                tile.to_string()
            };
            style.paint(
                tile_style(tile),
                format!("{open}{value:>0$}{close}", self.widths[column]),
            )
        };
        columns.map(draw).collect()
    }

    fn column_numbers(&self, columns: Range<usize>) -> String {
        let open = if self.has_brackets { " " } else { "" };
        joined(
            columns.map(|column| format!("{open}{:1$} ", column + 1, self.widths[column])),
            "",
        )
    }
}

/// A tile sets both its colours, so it reads the same on a dark terminal and a light one.
fn tile_style(tile: Tile) -> Style {
    const BLACK: u8 = 16;
    const WHITE: u8 = 231;
    const LIGHT: [u8; 12] = [252, 230, 223, 215, 209, 210, 218, 228, 191, 120, 122, 117];
    const DARK: [u8; 8] = [26, 56, 90, 124, 130, 22, 23, 238];
    let Some(index) = (tile.bits() as usize).checked_sub(1) else {
        return palette::FAINT;
    };
    let (ink, paper) = match LIGHT.get(index) {
        Some(&paper) => (BLACK, paper),
        None => (WHITE, DARK[index % DARK.len()]),
    };
    Ansi256Color(ink).on(Ansi256Color(paper))
}
