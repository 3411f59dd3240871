//! The boards and texts of a report: side by side where they fit, and cropped around what matters.

use std::ops::Range;

use textwrap::core::display_width;

use super::board::Drawing;
use super::{OutputStyle, palette};
use crate::language::diagnostic::{BoardPanel, visible};

const MAX_ROWS: usize = 24;
/// The most rows and columns shown of a board that is too large.
const CROP: usize = 7;
const INDENT: &str = "    ";
const GAP: usize = 3;

/// A caption over a board, every line padded to one width.
struct Panel {
    lines: Vec<String>,
    width: usize,
}

pub(crate) fn draw(panels: &[BoardPanel], style: OutputStyle) -> String {
    let room = style.width.saturating_sub(INDENT.len());
    let marked = || {
        panels
            .iter()
            .flat_map(|panel| &panel.marked)
            .map(|cell| (cell.row() - 1, cell.column() - 1))
    };
    let (row, column) = marked().next().unwrap_or_default();
    let is_near = |(other_row, other_column): (usize, usize)| {
        row.abs_diff(other_row).max(column.abs_diff(other_column)) <= CROP / 2
    };
    // A large board is of no interest far from its marks.
    let most_rows =
        if marked().next().is_some() && marked().all(is_near) { 2 * CROP } else { MAX_ROWS };
    shelve(
        panels.iter().map(|panel| draw_panel(panel, (row, column), most_rows, room, style)),
        room,
    )
}

/// Texts under their captions.
pub(super) fn draw_listings(listings: &[(String, String)], style: OutputStyle) -> String {
    let panel = |(caption, text): &(String, String)| {
        let text =
            if text.trim().is_empty() { "(nothing)".to_owned() } else { text.replace('\t', " ") };
        let mut lines: Vec<_> = text.lines().map(|line| format!(" {}", visible(line))).collect();
        lines.insert(0, format!(" {}", style.paint(palette::STRONG, caption)));
        let width = lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
        let lines =
            lines.iter().map(|line| format!("{line}{}", " ".repeat(width - display_width(line))));
        Panel { lines: lines.collect(), width }
    };
    shelve(listings.iter().map(panel), style.width.saturating_sub(INDENT.len()))
}

/// Fills from the end, so that the last two, which are compared, share a shelf if any do.
fn shelve(panels: impl DoubleEndedIterator<Item = Panel>, room: usize) -> String {
    let mut shelves: Vec<Vec<Panel>> = Vec::new();
    for panel in panels.rev() {
        let used = |shelf: &[Panel]| shelf.iter().map(|panel| panel.width + GAP).sum::<usize>();
        match shelves.last_mut() {
            Some(shelf) if used(shelf) + panel.width <= room => shelf.insert(0, panel),
            _ => shelves.push(vec![panel]),
        }
    }
    shelves.iter().rev().map(|shelf| side_by_side(shelf)).collect()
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
        let fitting = drawing.columns_from(0, (room / 2).saturating_sub(GAP)).len();
        (rows, columns) =
            (around(row, CROP, rows.len()), around(column, fitting.min(CROP), columns.len()));
    }

    let part = |name, shown: &Range<usize>, all| {
        (shown.len() < all).then(|| format!(", {name} {}-{}", shown.start + 1, shown.end))
    };
    let parts = [part("rows", &rows, board.rows()), part("columns", &columns, board.columns())];
    let caption = format!(" {}{}", panel.caption, parts.into_iter().flatten().collect::<String>());
    let board_width = drawing.width(columns.clone());
    let width = board_width.max(caption.len());
    let padding = " ".repeat(width - board_width);
    let mut lines = vec![style.paint(palette::STRONG, format!("{caption:width$}"))];
    lines.extend(rows.map(|row| drawing.line(row, columns.clone(), style) + &padding));
    Panel { lines, width }
}

/// A range of `length` out of `all`, with `middle` as near its middle as can be.
fn around(middle: usize, length: usize, all: usize) -> Range<usize> {
    let start = middle.saturating_sub(length / 2).min(all.saturating_sub(length));
    start..all.min(start + length)
}

fn side_by_side(panels: &[Panel]) -> String {
    let height = panels.iter().map(|panel| panel.lines.len()).max().unwrap_or(0);
    let line = |index: usize| {
        let part = |panel: &Panel| {
            panel.lines.get(index).cloned().unwrap_or_else(|| " ".repeat(panel.width))
        };
        let parts: Vec<_> = panels.iter().map(part).collect();
        format!("{INDENT}{}", parts.join(&" ".repeat(GAP))).trim_end().to_owned() + "\n"
    };
    (0..height).map(line).collect()
}
