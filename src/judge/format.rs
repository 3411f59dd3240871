//! A problem's format: its inputs and answers as text, and the limits that its inputs keep to.

mod board;
mod definition;
mod express;
mod limits;
mod read;
mod read_case;
mod read_operations;
mod scanner;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod write;

pub(crate) use board::{BoardFormat, Size, Style};
pub(crate) use definition::{Format, LETTERS, MAX_OPERATIONS, Puzzle, Reference};
pub(crate) use limits::Inexpressible;
