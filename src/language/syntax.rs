//! From lines to typed statements, and from statements back to text.

pub(crate) mod argument;
mod command;
mod cursor;
mod grammar;
mod grid;
mod grid_cells;
mod grid_rows;
mod head;
mod line_memory;
mod mistake;
mod number;
mod operand;
mod operations;
mod parser;
mod phrases;
mod read_ahead;
mod statement;
mod stray;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod vocabulary;

pub(crate) use command::{
    Command, Count, Expectation, Expected, Keys, Place, Query, Start, string_literal,
};
pub use number::Number;
pub(crate) use operand::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS, lone_number, place_of};
pub(crate) use operations::Operations;
pub(crate) use parser::{Item, Items, Parser, Part};
pub(crate) use read_ahead::items;
pub(crate) use statement::Action;
pub use statement::Statement;

use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

/// The steps of a script, for a [`Machine`](crate::Machine) to take. `LLUR` is four of them.
///
/// # Errors
///
/// The script's first syntax error.
pub fn parse(script: &str) -> Result<Vec<Statement>, Diagnostic> {
    statements(Parser::new(Source::from_bytes("<script>", script)))
}

/// Every step that a parser gives, or its first error.
pub(crate) fn statements(parser: Parser) -> Result<Vec<Statement>, Diagnostic> {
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
