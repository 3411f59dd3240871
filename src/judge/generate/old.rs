//! The names that the rest of `judge` still uses.

use super::Plan;
pub(crate) use crate::judge::case::{Case, Replay};
pub(crate) use crate::judge::format::{BoardFormat as BoardPlan, Format, Puzzle, Style};
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::WrongRule;
use crate::language::source::Source;

impl std::ops::Deref for Plan {
    type Target = Format;

    fn deref(&self) -> &Format {
        &self.format
    }
}

impl Format {
    pub fn input(&self, case: &Case) -> String {
        self.write_input(std::slice::from_ref(case))
    }

    pub fn right_answer(&self, case: &Case) -> Result<String, Diagnostic> {
        self.write_answer(std::slice::from_ref(case))
    }

    pub fn answer(&self, case: &Case, rule: Option<&dyn WrongRule>) -> Option<String> {
        match rule {
            Some(rule) => self.answer_under(std::slice::from_ref(case), rule),
            None => self.right_answer(case).ok(),
        }
    }

    pub fn read(&self, source: Source) -> Result<Case, Diagnostic> {
        Ok(self.read_with_lines(source)?.0)
    }

    pub fn read_with_lines(&self, source: Source) -> Result<(Case, Vec<usize>), Diagnostic> {
        Ok(self.read_replay(source)?.remove(0))
    }
}
