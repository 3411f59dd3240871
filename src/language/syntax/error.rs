//! Everything that can be wrong with the text of a script, and how each report is worded.
//!
//! The other parts only choose a variant and a span. `at` turns the two into a report.

mod grid;
mod habit;
mod number;
mod table;
mod text;
mod unexpected;

pub(super) use grid::GridError;
pub(super) use habit::Habit;
pub(super) use number::NumberError;
pub(super) use text::{TextError, odd_character};
pub(super) use unexpected::{
    SyntaxError, after_statement, bad_number, expected, expected_number, expected_word,
};
