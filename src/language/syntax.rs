//! From lines to typed statements, and from statements back to text.
//!
//! Its parts use only those before them: the keywords, the types of statements, the grammar, the
//! errors, operands and grids, the parser, `repair`, and the stream.

#[cfg(feature = "cli")]
pub(crate) mod argument;
mod arrows;
mod command;
mod cursor;
mod error;
mod grammar;
pub(crate) mod grid;
pub(crate) mod highlight;
pub(crate) mod keywords;
mod lower;
mod number;
mod numeral;
mod operand;
mod parser;
mod repair;
mod statement;
mod stream;
#[cfg(test)]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use command::Start;
pub(crate) use command::{
    Command, Comparison, Condition, Count, Expectation, Expected, Keys, MAX_EXACT_LEVEL,
    MAX_WITH_MODULUS, Place, Query, string_literal,
};
#[cfg(feature = "cli")]
pub(crate) use cursor::Cursor;
pub(crate) use grid::flat_grid_warning;
#[cfg(feature = "cli")]
pub(crate) use grid::rewrite as rewrite_grid;
pub use number::Number;
#[cfg(feature = "cli")]
pub(crate) use operand::lone_number;
pub(crate) use operand::place_of;
pub(crate) use repair::corrected_statements;
pub use statement::Statement;
pub(crate) use statement::{Action, Part};
pub use stream::parse;
pub(crate) use stream::{Item, ItemStream, Operations, items};
