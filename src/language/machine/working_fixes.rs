//! Trying the fixes of a syntax error on a machine, so that only those that run are offered.

use super::Machine;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::quoted;
use crate::language::syntax::{self, Statement};

impl Machine {
    /// The syntax error of the next statement, without the possible fixes that could not run now.
    ///
    /// A certain fix stays, since it is right as far as it goes: `put 9 9 2` has two mistakes. A
    /// note then names the second.
    pub(crate) fn with_working_fixes(&self, error: Diagnostic) -> Diagnostic {
        let mut working = Vec::new();
        let mut note = None;
        for fix in error.fixes() {
            let corrected = syntax::corrected_statements(&error, fix);
            let Some((statement, refusal)) = self.first_refused(&corrected) else {
                working.push(fix.clone());
                continue;
            };
            let statement = quoted(&statement.to_string());
            let reason = refusal.message();
            note.get_or_insert(format!("{statement} would not run either: {reason}"));
            if fix.is_certain {
                working.push(fix.clone());
            }
        }
        // The note says why no fix works, so it is left out if a possible one does.
        let has_choice_left = working.iter().any(|fix| !fix.is_certain);
        let error = error.without_fixes().with_fixes(working);
        match note {
            Some(note) if !has_choice_left => error.with_note(note),
            _ => error,
        }
    }

    /// The first of some statements that could not run from here, with its error.
    fn first_refused<'a>(
        &self,
        statements: &'a [Statement],
    ) -> Option<(&'a Statement, Diagnostic)> {
        // The statements may start with swipes that have run already, and would now move nothing.
        let mut trial = self.clone().strict(false);
        for statement in statements {
            if let Err(error) = trial.execute(statement) {
                return Some((statement, error));
            }
        }
        None
    }
}
