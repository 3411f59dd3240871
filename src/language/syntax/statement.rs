//! One step of a script.

use std::fmt;

use super::command::{Command, Condition, Count, Expectation, Query};
use crate::board::Operation;
use crate::language::diagnostic::Span;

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

/// The part of a script's state that a statement sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Keypad,
    /// A `test` statement.
    Case,
}

impl Statement {
    /// The line that it starts on, counted from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.span.line()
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
