//! Boards and keypads as SVG pictures, which load nothing from outside. All lengths are in pixels.

mod boards;
mod canvas;
mod keypad;
mod tray;

pub(crate) use boards::{StripStep, StripStepKind, batch, board, strip};
pub(crate) use canvas::is_picture;
pub(crate) use keypad::{KeysAfter, keypad};
