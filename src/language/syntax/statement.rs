//! One step of a script.

use std::fmt;

#[cfg(feature = "cli")]
use super::command::Expectation;
use super::command::{Command, Count, Query};
use crate::board::Operation;
use crate::language::diagnostic::Span;

/// One step of a script: a swipe, a `P`, or another statement.
///
/// It displays as a statement with the same meaning.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) action: Action,
    pub(crate) span: Span,
    /// Where the words before its grid end, if it has a grid.
    pub(super) grid_start: Option<usize>,
}

/// What a statement does. Operations have their own variant, since long runs of them take a fast path.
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

    pub(super) fn operation(operation: Operation, span: Span) -> Self {
        Self {
            action: Action::Operation(operation),
            span,
            grid_start: None,
        }
    }

    /// Its grid, with any spaces before it.
    pub(crate) fn grid(&self) -> Option<Span> {
        Some(self.span.with_range(self.grid_start?..self.span.range.end))
    }

    pub(crate) fn command(&self) -> Option<&Command> {
        match &self.action {
            Action::Operation(_) => None,
            Action::Command(command) => Some(command),
        }
    }

    /// The count that it prints or expects.
    pub(crate) fn count(&self) -> Option<&Count> {
        match self.query()? {
            Query::Count(count) => Some(count),
            _ => None,
        }
    }

    /// The query that it prints or expects.
    pub(crate) fn query(&self) -> Option<&Query> {
        match self.command()? {
            Command::Print(query) => Some(query),
            Command::Expect(expectation) => Some(&expectation.condition.query),
            _ => None,
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn expectation(&self) -> Option<&Expectation> {
        match self.command()? {
            Command::Expect(expectation) => Some(expectation),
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
