//! The state on each side of a step, in a script that may have errors.

use super::check::Checker;
use crate::language::diagnostic::{Position, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Statement};

pub(crate) struct StepStates {
    pub statement: Statement,
    pub before: Machine,
    pub after: Machine,
    /// The line of an error that makes the two states unreliable, if there is one.
    pub error_line: Option<usize>,
}

/// The step that is written at `position`, which may be one letter of a word such as `LLUR`.
/// Nothing is counted or searched.
pub(crate) fn step_at(source: Source, position: Position) -> Option<StepStates> {
    let mut checker = Checker::new(Machine::new());
    let statement = run_up_to(position, source, &mut checker)?;
    if position < statement.span.position() {
        return None;
    }
    let before = checker.machine.clone();
    checker.check_step(&statement, &mut Vec::new());
    Some(StepStates {
        error_line: checker.certainty.about(&statement).error_line(),
        statement,
        before,
        after: checker.machine,
    })
}

/// Takes the steps that end before `position`, and returns the next one.
fn run_up_to(position: Position, source: Source, checker: &mut Checker) -> Option<Statement> {
    for item in ItemStream::new(source) {
        match &item {
            Item::Operations(operations) if ends_after(operations.last_span(), position) => {
                for statement in operations.statements() {
                    if ends_after(&statement.span, position) {
                        return Some(statement);
                    }
                    checker.check_step(&statement, &mut Vec::new());
                }
            }
            Item::Command(statement) if ends_after(&statement.span, position) => {
                return Some(statement.clone());
            }
            Item::Error(error, _) if error.line().is_some_and(|line| line > position.line) => {
                return None;
            }
            _ => {
                checker.check_item(&item, &mut Vec::new());
            }
        }
    }
    None
}

fn ends_after(span: &Span, position: Position) -> bool {
    span.end_position() > position
}
