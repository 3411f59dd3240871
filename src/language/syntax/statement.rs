//! One step of a script.

use std::fmt;
use std::sync::Arc;

use super::cursor::Cursor;
use super::parser::{Parsed, Parser};
use super::{Command, Condition, Count, Expectation, Query};
use crate::board::Operation;
use crate::language::diagnostic::{SourceChunk, Span};

/// One step of a script: a swipe, a `P`, or another statement.
///
/// It displays as a statement with the same meaning.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) action: Action,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Operation(Operation),
    Command(Command),
}

impl Statement {
    /// The line that it starts on, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.span.line()
    }

    /// An operation that is known to be written at `start`.
    pub(crate) fn operation_at(
        operation: Operation,
        text: &Arc<SourceChunk>,
        start: usize,
    ) -> Self {
        let span = match operation {
            // Not parsed, as the letter may be one of millions in its word.
            Operation::Swipe(direction) => {
                let (name, rest) = (direction.name(), &text.content()[start..]);
                let is_named =
                    rest.get(..name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name));
                Span::new(
                    text,
                    start..start + if is_named { name.len() } else { rest.ceil_char_boundary(1) },
                )
            }
            Operation::Put(..) => {
                match Parser::new(Cursor::within(Arc::clone(text), start)).statement(&mut || {}) {
                    Parsed::Operation(_, span) => span,
                    _ => unreachable!("a `P` is written here"),
                }
            }
        };
        Self { action: Action::Operation(operation), span }
    }

    pub(crate) fn command(&self) -> Option<&Command> {
        match &self.action {
            Action::Operation(_) => None,
            Action::Command(command) => Some(command),
        }
    }

    /// The count that it prints or expects.
    pub(crate) fn count(&self) -> Option<&Count> {
        match self.command()? {
            Command::Print(Query::Count(count))
            | Command::Expect(Expectation {
                condition: Condition { query: Query::Count(count), .. },
                ..
            }) => Some(count),
            _ => None,
        }
    }

    pub(crate) fn test_name(&self) -> Option<&str> {
        match self.command()? {
            Command::Test(name) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.action {
            Action::Operation(operation) => operation.fmt(f),
            Action::Command(command) => command.fmt(f),
        }
    }
}
