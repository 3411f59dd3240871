//! The state at each place of a script that may have errors.

use super::check::Checker;
use crate::language::diagnostic::{Position, Span};
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax::{Halves, Item, Statement};

/// One step, with the state on each side of it.
pub(crate) struct Step {
    pub statement: Statement,
    /// Before and after it. If an error left the state unknown, the line of that error.
    pub states: Result<[Machine; 2], usize>,
}

/// The step that is written at `position`, which may be one letter of a word such as `LLUR`.
/// Nothing is counted or searched.
pub(crate) fn step_at(source: Source, position: Position) -> Option<Step> {
    let is_behind = |span: &Span| span.end_position() <= position;
    let mut checker = Checker::new(Machine::new());
    for item in Halves::new(source) {
        let statement = match &item {
            Item::Operations(operations) if !is_behind(operations.last_span()) => {
                let mut statements = operations.statements().peekable();
                while let Some(earlier) = statements.next_if(|next| is_behind(&next.span)) {
                    checker.step(&earlier, &mut Vec::new());
                }
                statements.next()?
            }
            Item::Command(statement) if !is_behind(&statement.span) => statement.clone(),
            Item::Error(error, _) if error.line() > Some(position.line) => return None,
            _ => {
                checker.errors(&item);
                continue;
            }
        };
        if position < statement.span.position() {
            return None;
        }
        let before = checker.machine.clone();
        checker.step(&statement, &mut Vec::new());
        let states = checker
            .error_before(&statement)
            .map_or(Ok([before, checker.machine]), Err);
        return Some(Step { statement, states });
    }
    None
}
