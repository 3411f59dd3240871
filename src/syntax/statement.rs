//! One step of a script.

use std::fmt;

use super::Command;
use crate::board::Operation;
use crate::diagnostic::Site;

/// One step of a script: a swipe, a `P`, or another statement.
///
/// It displays as a statement with the same meaning.
#[derive(Clone, Debug)]
pub struct Statement {
    pub(crate) action: Action,
    pub(crate) site: Site,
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
        self.site.line()
    }

    pub(crate) fn command(&self) -> Option<&Command> {
        match &self.action {
            Action::Operation(_) => None,
            Action::Command(command) => Some(command),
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
