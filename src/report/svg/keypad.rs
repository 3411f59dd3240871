//! The picture of a keypad.

use super::canvas::{BLACK, Canvas, DARK, MARGIN, Point, WHITE};
use super::tray::{CELL_SIDE, EMPTY_CELL_COLOR, Tray};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::joined;

const KEY_COLOR: &str = "#f5f7fa";
const LIT_KEY_COLOR: &str = "#ffd54a";

/// A key, and the keys that may follow it.
pub(crate) struct KeysAfter {
    pub start: char,
    pub next: Vec<char>,
}

/// The layout. With a `highlight`, its start key is outlined, and the keys after that are lit.
pub(crate) fn keypad(keypad: &Keypad, highlight: Option<&KeysAfter>) -> String {
    let layout = keypad.layout();
    let rows: Vec<_> = layout.rows().collect();
    let tray = Tray {
        corner: Point {
            x: MARGIN,
            y: MARGIN,
        },
        rows: rows.len(),
        columns: rows[0].len(),
        cell_side: CELL_SIDE,
    };
    let mut canvas = Canvas::default();
    tray.draw(&mut canvas);
    for key in layout.keys() {
        let (fill, text_color) = match highlight {
            Some(keys) if keys.next.contains(&key.name) => (LIT_KEY_COLOR, DARK),
            Some(_) => (EMPTY_CELL_COLOR, WHITE),
            None => (KEY_COLOR, DARK),
        };
        let outline = match highlight {
            Some(keys) if keys.start.eq_ignore_ascii_case(&key.name) => Some(BLACK),
            _ => None,
        };
        let area = tray.cell(key.row, key.column);
        canvas.rectangle(area, fill, outline);
        canvas.text(
            area.centre(),
            &key.name.to_string(),
            CELL_SIDE / 2,
            text_color,
        );
    }
    let title = match highlight {
        Some(KeysAfter { start, next }) => {
            format!("The keys that may follow {start}: {}", joined(next, " "))
        }
        None => format!("The keypad {layout}"),
    };
    canvas.finish(&title)
}
