//! A problem's format: its inputs and answers as text, and the limits that its inputs keep to.
//!
//! Start at [`Format`], in `definition`. Its methods hand the work on: `read` turns an input into
//! cases, `write` turns cases into text, `limits` checks a case, and `adapt` makes one fit.

mod adapt;
mod definition;
mod limits;
mod puzzle;
mod read;
mod size;
mod spelling;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod unusual;
mod write;

pub(crate) use definition::{Format, Reference};
pub(crate) use limits::{Inexpressible, MAX_CELLS};
pub(crate) use puzzle::{AcceptedBoards, BoardFormat, MAX_OPERATIONS, Puzzle, Style};
pub(crate) use size::Size;
pub(crate) use spelling::{LETTERS, tile_of_word, word_of_tile};
pub(crate) use unusual::{UnusualInput, UnusualInputs};
