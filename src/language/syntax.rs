//! From lines to typed statements, and from statements back to text.

pub(crate) mod argument;
mod arrows;
mod command;
mod condition;
mod count_line;
mod cursor;
mod error;
mod grammar;
pub(crate) mod grid;
pub(crate) mod keywords;
mod lower;
mod mistake;
mod number;
mod operand;
mod parser;
mod repair;
mod statement;
mod stray;
mod stream;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;

pub(crate) use command::{
    Command, Count, Expectation, Expected, Keys, Place, Query, Start, string_literal,
};
pub(crate) use condition::{Comparison, Condition};
pub(crate) use cursor::Cursor;
pub(crate) use grid::rewrite as rewrite_grid;
pub use number::Number;
pub(crate) use operand::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS, lone_number, place_of};
pub(crate) use parser::Part;
pub(crate) use statement::Action;
pub use statement::Statement;
pub(crate) use stream::{Halves, Item, ItemStream, Operations, items};

use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

/// The steps of a script, for a [`Machine`](crate::Machine) to take. `LLUR` is four of them.
///
/// # Errors
///
/// The script's first syntax error.
pub fn parse(script: &str) -> Result<Vec<Statement>, Diagnostic> {
    statements(ItemStream::new(Source::from_bytes("<script>", script)))
}

/// Every step that a parser gives, or its first error.
pub(crate) fn statements(parser: ItemStream) -> Result<Vec<Statement>, Diagnostic> {
    let mut statements = Vec::new();
    for item in parser {
        match item {
            Item::Operations(operations) => statements.extend(operations.statements()),
            Item::Command(statement) => statements.push(statement),
            Item::Error(error, _) => return Err(error),
        }
    }
    Ok(statements)
}
