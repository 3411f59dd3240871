//! Boards and keypads as SVG pictures, which load nothing from outside.

mod canvas;

use canvas::{Canvas, ROOT_ATTRIBUTES, Rect};

use crate::board::{Board, Cell, Tile};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::{joined, shortened};

const MARGIN: usize = 12;
const GAP: usize = 6;
const CELL: usize = 56;
/// The room between two boards of a strip.
const ARROW: usize = 84;
/// A strip wraps at this width.
const STRIP: usize = 1500;

const BLACK: &str = "#000000";
const DARK: &str = "#1f2933";
const LIGHT: &str = "#ffffff";
const TRAY: &str = "#52606d";
const HOLLOW: &str = "#7b8794";

/// A board of a strip, and the step that led to it.
pub(crate) struct StripBoard {
    pub step: String,
    pub board: Board,
    /// The cell that a `P` set.
    pub target: Option<Cell>,
}

/// Whether a file that starts with these bytes is a picture from this module.
pub(crate) fn is_picture(start: &[u8]) -> bool {
    let root = start.split(|&byte| byte == b'>').next().unwrap_or_default();
    root.starts_with(b"<svg ") && root.ends_with(ROOT_ATTRIBUTES.as_bytes())
}

/// Boards in reading order, with each step on an arrow before its board. The first has no step.
pub(crate) fn boards(frames: &[StripBoard]) -> String {
    let digits = frames
        .iter()
        .map(|frame| frame.board.max().to_string().len())
        .max()
        .unwrap_or(1);
    let cell = CELL.max(9 * digits + 8);
    let longest_step = frames
        .iter()
        .map(|frame| frame.step.len())
        .max()
        .unwrap_or(0);
    let room = ARROW.max(10 * longest_step + 20);
    let width = |frame: &StripBoard| extent(frame.board.columns(), cell);
    let wraps = frames.len() > 2
        && frames
            .iter()
            .map(|frame| room + width(frame))
            .sum::<usize>()
            > STRIP;

    let mut canvas = Canvas::default();
    // Later rows start with an arrow, so the first leaves its room free, and the boards line up.
    let (mut x, mut y, mut bottom) = (MARGIN + if wraps { room } else { 0 }, MARGIN, 0);
    for (index, frame) in frames.iter().enumerate() {
        let (width, height) = (width(frame), extent(frame.board.rows(), cell));
        if index > 0 {
            if wraps && x + room + width > MARGIN + STRIP {
                (x, y) = (MARGIN, bottom + 2 * MARGIN);
            }
            canvas.arrow(x + 12, y + height / 2, room - 24, TRAY);
            let above = Rect {
                x,
                y: y + height / 2 - 20,
                width: room,
                height: 8,
            };
            canvas.text(above, &frame.step, 15, DARK);
            x += room;
        }
        draw_board(
            &mut canvas,
            Rect {
                x,
                y,
                width,
                height,
            },
            frame,
            cell,
        );
        (x, bottom) = (x + width, bottom.max(y + height));
    }
    let title = match frames {
        [only] => format!("The board {}", shortened(&only.board.one_line_grid(), 200)),
        _ => format!(
            "A board through {}",
            joined(frames.iter().skip(1).map(|frame| &frame.step), ", ")
        ),
    };
    canvas.finish(&title, MARGIN)
}

fn draw_board(canvas: &mut Canvas, tray: Rect, frame: &StripBoard, side: usize) {
    canvas.rect(tray, TRAY, None);
    for (cell, tile) in frame.board.cells() {
        let place = place(tray, cell.row() - 1, cell.column() - 1, side);
        let (fill, ink) = colors(tile);
        let outline = if ink == LIGHT { LIGHT } else { BLACK };
        canvas.rect(place, fill, (frame.target == Some(cell)).then_some(outline));
        if !tile.is_empty() {
            let digits = tile.to_string();
            canvas.text(
                place,
                &digits,
                ((side - 8) * 10 / (7 * digits.len())).min(side / 2),
                ink,
            );
        }
    }
}

/// The layout; with `from`, that key outlined and the keys that may follow it lit.
pub(crate) fn keypad(keypad: &Keypad, from: Option<(char, &[char])>) -> String {
    let rows: Vec<_> = keypad.layout().rows().collect();
    let (width, height) = (extent(rows[0].len(), CELL), extent(rows.len(), CELL));
    let tray = Rect {
        x: MARGIN,
        y: MARGIN,
        width,
        height,
    };
    let mut canvas = Canvas::default();
    canvas.rect(tray, TRAY, None);
    for key in keypad.layout().keys() {
        let (fill, ink) = match from {
            Some((_, next)) if next.contains(&key.name) => ("#ffd54a", DARK),
            Some(_) => (HOLLOW, LIGHT),
            None => ("#f5f7fa", DARK),
        };
        let is_start = from.is_some_and(|(start, _)| start.eq_ignore_ascii_case(&key.name));
        let place = place(tray, key.row, key.column, CELL);
        canvas.rect(place, fill, is_start.then_some(BLACK));
        canvas.text(place, &key.name.to_string(), CELL / 2, ink);
    }
    let title = match from {
        Some((start, next)) => format!("The keys that may follow {start}: {}", joined(next, " ")),
        None => format!("The keypad {}", keypad.layout()),
    };
    canvas.finish(&title, MARGIN)
}

fn extent(cells: usize, side: usize) -> usize {
    cells * (side + GAP) + GAP
}

fn place(tray: Rect, row: usize, column: usize, side: usize) -> Rect {
    let (x, y) = (tray.x + extent(column, side), tray.y + extent(row, side));
    Rect {
        x,
        y,
        width: side,
        height: side,
    }
}

/// A tile's colour, and that of its number.
fn colors(tile: Tile) -> (&'static str, &'static str) {
    const PALE: [&str; 12] = [
        "#e4e7eb", "#fffbea", "#fff0b3", "#ffd08a", "#ffab76", "#ff9b9b", "#ffb8d2", "#fce22a",
        "#c7ea55", "#91e697", "#7fe9d0", "#87ceff",
    ];
    const DEEP: [&str; 6] = [
        "#1b4fbf", "#5b21b6", "#9d174d", "#a61b1b", "#0b6b3a", "#102a43",
    ];
    let Some(index) = (tile.bits() as usize).checked_sub(1) else {
        return (HOLLOW, DARK);
    };
    PALE.get(index)
        .map_or((DEEP[index % DEEP.len()], LIGHT), |&pale| (pale, DARK))
}
