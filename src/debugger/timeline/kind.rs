//! What a timeline keeps of each step.

use crate::board::Operation;
use crate::language::syntax::{Action, Command, Statement};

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
}
