//! Trying a corrected text on the parser.

use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::command::Command;
use crate::language::syntax::parser::{Parsed, Parser};
use crate::language::syntax::statement::Part;

/// What the parser makes of a valid text.
#[derive(Default)]
pub(super) struct Confirmed {
    /// What its first such statement sets.
    pub part: Option<Part>,
    pub last_command: Option<Command>,
}

pub(super) fn confirm(text: &str) -> Option<Confirmed> {
    let mut parser = Parser::within(&SourceChunk::alone("", text), 0);
    let mut confirmed = Confirmed::default();
    while parser.advance(&mut || {}).ok()? {
        if let Parsed::Command(statement) = parser.statement(&mut || {}).ok()? {
            confirmed.part = confirmed.part.or(parser.part);
            confirmed.last_command = statement.command().cloned();
        }
    }
    Some(confirmed)
}
