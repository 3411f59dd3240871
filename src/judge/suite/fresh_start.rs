//! The note for a failed case that has no `init`, after a case that has one. Whoever wrote that
//! `init` may believe that the next case goes on from there.

use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Statement};

/// A start board is cut to so many characters in the note.
const MAX_BOARD_CHARACTERS: usize = 80;

/// Follows the statements of one source, to know when the note is due.
#[derive(Default)]
pub(crate) struct FreshStartNote {
    /// The state that every case starts from, once the first has begun.
    set_up: Option<Machine>,
    /// The line of the latest `init` in any case.
    last_init_line: Option<usize>,
    /// Whether this case has had neither an `init` nor the note.
    is_due: bool,
}

impl FreshStartNote {
    /// `machine` is the state after the statement.
    pub fn follow(&mut self, statement: &Statement, machine: &Machine) {
        match statement.command() {
            Some(Command::Test(_)) => {
                self.set_up.get_or_insert_with(|| machine.clone());
                self.is_due = true;
            }
            Some(Command::Init(_)) if self.set_up.is_some() => {
                self.last_init_line = Some(statement.line());
                self.is_due = false;
            }
            _ => {}
        }
    }

    /// Adds the note to a case's first report that another start board might have avoided.
    pub fn add_to(&mut self, report: Diagnostic) -> Diagnostic {
        let (Some(set_up), Some(line)) = (&self.set_up, self.last_init_line) else {
            return report;
        };
        if !self.is_due || !is_about_board(&report) {
            return report;
        }
        self.is_due = false;
        let origin = match set_up.last_board_step() {
            Some(_) => "the set-up's board",
            None => "the puzzle board",
        };
        let board = shortened(&set_up.board().one_line_grid(), MAX_BOARD_CHARACTERS);
        report.with_note(format!(
            "each case starts afresh, so the `init` on line {line} does not apply here; \
             this case starts from {origin}, `{board}`"
        ))
    }
}

/// Of the failed `expect`s, only those about the board show one.
fn is_about_board(report: &Diagnostic) -> bool {
    let shows_board = !report.details().panels.is_empty();
    report.is(Code::OffBoard) || (report.is(Code::ExpectFailed) && shows_board)
}
