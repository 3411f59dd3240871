//! What a timeline keeps of each step.

use std::sync::Arc;

use crate::board::Operation;
use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::{Action, Command, Item, ItemStream, Statement};

/// As much of a step as fits in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    Operation(Operation),
    /// An `init`, a layout or a rule.
    Setting,
    Test,
    /// It prints or expects, and so changes nothing.
    Output,
}

const _: () = assert!(size_of::<StepKind>() == 4);

impl StepKind {
    pub fn of(statement: &Statement) -> Self {
        match &statement.action {
            Action::Operation(operation) => Self::Operation(*operation),
            Action::Command(Command::Init(_) | Command::Layout(_) | Command::Rule(_)) => {
                Self::Setting
            }
            Action::Command(Command::Test(_)) => Self::Test,
            Action::Command(
                Command::PrintAll
                | Command::PrintKeypad
                | Command::Print(_)
                | Command::List(_)
                | Command::Expect(_),
            ) => Self::Output,
        }
    }

    /// The whole step, which is parsed again from where it is written.
    pub fn statement(self, text: &Arc<SourceChunk>, start: usize) -> Statement {
        if let Self::Operation(operation) = self {
            return Statement::operation_at(operation, text, start);
        }
        match ItemStream::within(text, start).next() {
            Some(Item::Command(statement)) => statement,
            _ => unreachable!("a command was read from here before"),
        }
    }
}
