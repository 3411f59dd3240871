//! The boards and texts of a report: side by side where they fit, and cropped around what matters.

use std::ops::Range;

use textwrap::core::display_width;

use super::board::Drawing;
use super::style::{OutputStyle, palette};
use crate::board::Cell;
use crate::language::diagnostic::{BoardPanel, visible};

/// A board with more rows is cropped.
const MAX_ROWS: usize = 24;
/// The most rows and columns that are shown of a cropped board.
const CROPPED_SIDE: usize = 7;
const INDENT: &str = "    ";
/// The spaces between two panels.
const GAP: usize = 3;

/// A caption, and the lines under it.
struct Panel {
    lines: Vec<String>,
}

/// How the boards of one report are cropped. They all show the same cells.
#[derive(Clone, Copy)]
struct Cropping {
    centre: Cell,
    /// A board with more rows is cropped, even if it is narrow enough.
    max_rows: usize,
}

/// Boards under their captions.
pub(crate) fn draw(boards: &[BoardPanel], style: OutputStyle) -> String {
    let cropping = Cropping::of(boards);
    let panels = boards
        .iter()
        .map(|board| Panel::of_board(board, cropping, style));
    arrange(panels.collect(), style)
}

/// Texts under their captions.
pub(super) fn draw_listings(listings: &[(String, String)], style: OutputStyle) -> String {
    let panels = listings
        .iter()
        .map(|(caption, text)| Panel::of_text(caption, text, style));
    arrange(panels.collect(), style)
}

impl Cropping {
    fn of(boards: &[BoardPanel]) -> Self {
        let marked: Vec<Cell> = boards.iter().flat_map(|one| one.marked.clone()).collect();
        let Some(&centre) = marked.first() else {
            return Self {
                centre: Cell::new(1, 1),
                max_rows: MAX_ROWS,
            };
        };
        let are_close_together = marked.iter().all(|cell| {
            let rows = cell.row().abs_diff(centre.row());
            let columns = cell.column().abs_diff(centre.column());
            rows.max(columns) <= CROPPED_SIDE / 2
        });
        // If one crop shows every mark, a board is cropped as soon as that halves its height.
        let max_rows = if are_close_together {
            2 * CROPPED_SIDE
        } else {
            MAX_ROWS
        };
        Self { centre, max_rows }
    }
}

impl Panel {
    fn new(caption: &str, style: OutputStyle) -> Self {
        Self {
            lines: vec![format!(" {}", style.paint(palette::STRONG, caption))],
        }
    }

    fn of_text(caption: &str, text: &str, style: OutputStyle) -> Self {
        let mut panel = Self::new(caption, style);
        if text.trim().is_empty() {
            panel.lines.push(" (nothing)".to_owned());
            return panel;
        }
        for line in text.replace('\t', " ").lines() {
            panel.lines.push(format!(" {}", visible(line)));
        }
        panel
    }

    fn of_board(source: &BoardPanel, cropping: Cropping, style: OutputStyle) -> Self {
        let board = &source.board;
        let room = room(style);
        let mut drawing = Drawing::new(board, &source.marked, room);
        let mut rows = 0..board.rows();
        let mut columns = 0..board.columns();
        if rows.len() > cropping.max_rows || drawing.width(columns.clone()) > room {
            drawing = Drawing::new(board, &source.marked, usize::MAX);
            // Two cropped boards are to fit side by side.
            let fitting = drawing.columns_from(0, (room / 2).saturating_sub(GAP));
            let width = fitting.len().min(CROPPED_SIDE);
            rows = around(cropping.centre.row() - 1, CROPPED_SIDE, board.rows());
            columns = around(cropping.centre.column() - 1, width, board.columns());
        }

        let caption = source.caption.clone()
            + &part_shown("rows", &rows, board.rows())
            + &part_shown("columns", &columns, board.columns());
        let mut panel = Self::new(&caption, style);
        for row in rows {
            panel.lines.push(drawing.line(row, columns.clone(), style));
        }
        panel
    }

    /// Colours take no room.
    fn width(&self) -> usize {
        let widths = self.lines.iter().map(|line| display_width(line));
        widths.max().unwrap_or(0)
    }
}

/// The width that is left for panels.
fn room(style: OutputStyle) -> usize {
    style.width.saturating_sub(INDENT.len())
}

/// As in `, rows 3-9`, or nothing if all `count` of them are shown.
fn part_shown(noun: &str, shown: &Range<usize>, count: usize) -> String {
    if shown.len() == count {
        return String::new();
    }
    format!(", {noun} {}-{}", shown.start + 1, shown.end)
}

/// A range of `length` out of `count`, with `middle` as near its middle as can be.
fn around(middle: usize, length: usize, count: usize) -> Range<usize> {
    let start = middle
        .saturating_sub(length / 2)
        .min(count.saturating_sub(length));
    start..count.min(start + length)
}

/// Puts as many panels side by side as fit. It works from the end, so that the last two, which are
/// the ones to compare, stay together if any do.
fn arrange(mut panels: Vec<Panel>, style: OutputStyle) -> String {
    let mut text = String::new();
    while !panels.is_empty() {
        let mut first = panels.len() - 1;
        while first > 0 && total_width(&panels[first - 1..]) <= room(style) {
            first -= 1;
        }
        text.insert_str(0, &side_by_side(&panels.split_off(first)));
    }
    text
}

fn total_width(panels: &[Panel]) -> usize {
    panels.iter().map(Panel::width).sum::<usize>() + GAP * (panels.len() - 1)
}

fn side_by_side(panels: &[Panel]) -> String {
    let height = panels.iter().map(|panel| panel.lines.len()).max();
    let mut text = String::new();
    for index in 0..height.unwrap_or(0) {
        let mut line = INDENT.to_owned();
        for panel in panels {
            let part = panel.lines.get(index).map_or("", String::as_str);
            line += part;
            line += &" ".repeat(panel.width() + GAP - display_width(part));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
