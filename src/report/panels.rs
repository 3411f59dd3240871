//! The boards and texts of a report: side by side where they fit, and cropped around what matters.

use std::iter::{once, repeat};
use std::ops::Range;

use textwrap::core::display_width;

use super::board::Drawing;
use super::{OutputStyle, palette};
use crate::board::Cell;
use crate::language::diagnostic::{BoardPanel, visible};

const MAX_ROWS: usize = 24;
/// The most rows and columns shown of a board that is too large.
const CROP: usize = 7;
const INDENT: &str = "    ";
const GAP: usize = 3;

/// The lines of a caption and of what is under it.
type Panel = Vec<String>;

pub(crate) fn draw(panels: &[BoardPanel], style: OutputStyle) -> String {
    let room = style.width.saturating_sub(INDENT.len());
    let mut marked = panels.iter().flat_map(|panel| &panel.marked).peekable();
    let first = marked
        .peek()
        .map(|cell| (cell.row() - 1, cell.column() - 1));
    let (row, column) = first.unwrap_or_default();
    let is_near = |cell: &Cell| {
        row.abs_diff(cell.row() - 1)
            .max(column.abs_diff(cell.column() - 1))
            <= CROP / 2
    };
    // A large board is of no interest far from its marks.
    let most_rows = if first.is_some() && marked.all(is_near) {
        2 * CROP
    } else {
        MAX_ROWS
    };
    let draw = |panel| draw_panel(panel, (row, column), most_rows, room, style);
    shelve(panels.iter().map(draw), room)
}

/// Texts under their captions.
pub(super) fn draw_listings(listings: &[(String, String)], style: OutputStyle) -> String {
    let panel = |(caption, text): &(String, String)| {
        let text = if text.trim().is_empty() {
            "(nothing)".to_owned()
        } else {
            text.replace('\t', " ")
        };
        let lines = text.lines().map(|line| format!(" {}", visible(line)));
        once(format!(" {}", style.paint(palette::STRONG, caption)))
            .chain(lines)
            .collect()
    };
    shelve(
        listings.iter().map(panel),
        style.width.saturating_sub(INDENT.len()),
    )
}

/// Fills from the end, so that the last two, which are compared, share a shelf if any do.
fn shelve(panels: impl DoubleEndedIterator<Item = Panel>, room: usize) -> String {
    let mut shelves: Vec<Vec<Panel>> = Vec::new();
    for panel in panels.rev() {
        let used = |shelf: &[Panel]| shelf.iter().map(|panel| width(panel) + GAP).sum::<usize>();
        match shelves.last_mut() {
            Some(shelf) if used(shelf) + width(&panel) <= room => shelf.insert(0, panel),
            _ => shelves.push(vec![panel]),
        }
    }
    shelves
        .iter()
        .rev()
        .map(|shelf| side_by_side(shelf))
        .collect()
}

fn draw_panel(
    panel: &BoardPanel,
    (row, column): (usize, usize),
    most_rows: usize,
    room: usize,
    style: OutputStyle,
) -> Panel {
    let board = &panel.board;
    let mut drawing = Drawing::new(board, &panel.marked, room);
    let (mut rows, mut columns) = (0..board.rows(), 0..board.columns());
    if rows.len() > most_rows || drawing.width(columns.clone()) > room {
        drawing = Drawing::new(board, &panel.marked, usize::MAX);
        let fitting = drawing
            .columns_from(0, (room / 2).saturating_sub(GAP))
            .len();
        (rows, columns) = (
            around(row, CROP, rows.len()),
            around(column, fitting.min(CROP), columns.len()),
        );
    }

    let part = |name, shown: &Range<usize>, all| {
        (shown.len() < all).then(|| format!(", {name} {}-{}", shown.start + 1, shown.end))
    };
    let parts = [
        part("rows", &rows, board.rows()),
        part("columns", &columns, board.columns()),
    ];
    let caption = format!(
        " {}{}",
        panel.caption,
        parts.into_iter().flatten().collect::<String>()
    );
    let lines = rows.map(|row| drawing.line(row, columns.clone(), style));
    once(style.paint(palette::STRONG, caption))
        .chain(lines)
        .collect()
}

/// A range of `length` out of `all`, with `middle` as near its middle as can be.
fn around(middle: usize, length: usize, all: usize) -> Range<usize> {
    let start = middle
        .saturating_sub(length / 2)
        .min(all.saturating_sub(length));
    start..all.min(start + length)
}

fn side_by_side(panels: &[Panel]) -> String {
    let mut lines = vec![INDENT.to_owned(); panels.iter().map(Vec::len).max().unwrap_or(0)];
    for panel in panels {
        let room = width(panel) + GAP;
        for (line, part) in lines
            .iter_mut()
            .zip(panel.iter().chain(repeat(&String::new())))
        {
            *line += &(part.clone() + &" ".repeat(room - display_width(part)));
        }
    }
    lines
        .iter()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}

/// Colours take no room.
fn width(panel: &Panel) -> usize {
    panel
        .iter()
        .map(|line| display_width(line))
        .max()
        .unwrap_or(0)
}
