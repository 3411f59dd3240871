//! Running one stretch of a test file, and keeping what a result needs.

use std::ops::ControlFlow;

use super::{Failure, Options, Usage};
use crate::judge::bugs::{self, Form};
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::Sink;
use crate::language::machine::{Machine, Question, Value};
use crate::language::run::Run;
use crate::language::syntax::{Item, Statement};

/// A longer case is not run again in search of a bug that explains it.
const MAX_REPLAYED_STEPS: usize = 100_000;
const MAX_PRINTED_BYTES: usize = 4096;

pub(super) struct Recorder<'a> {
    options: Options<'a>,
    pub checks: usize,
    pub usage: Usage,
    pub has_error: bool,
    reports: Vec<Diagnostic>,
    tally: ErrorCount,
    pub printed: String,
    /// Whether all that is printed is needed, and not only its start.
    keeps_output: bool,
    steps: usize,
    /// Absent once there are too many steps.
    items: Option<Vec<Item>>,
}

impl<'a> Recorder<'a> {
    pub fn new(options: Options<'a>, keeps_output: bool) -> Self {
        Self {
            options,
            checks: 0,
            usage: Usage::default(),
            has_error: false,
            reports: Vec::new(),
            tally: ErrorCount::default(),
            printed: String::new(),
            keeps_output,
            steps: 0,
            items: Some(Vec::new()),
        }
    }

    /// A recorder for a case that follows this set-up.
    pub fn for_case(&self) -> Self {
        Self {
            usage: self.usage.clone(),
            steps: self.steps,
            printed: self.printed.clone(),
            items: self.items.as_ref().map(|_| Vec::new()),
            ..Self::new(self.options, false)
        }
    }

    /// Runs an item, unless there has been an error.
    pub fn feed(&mut self, run: &mut Run, item: Item) {
        if self.has_error {
            return;
        }
        if let Err(error) = run.item(&item, self) {
            self.fail(error);
        }
        match &item {
            Item::Operations(operations) => {
                self.usage.note_operations(operations.list());
                self.steps += operations.list().len();
            }
            Item::Command(statement) => self.steps += usize::from(statement.test_name().is_none()),
            Item::Error(..) => {}
        }
        self.items = self.items.take().filter(|_| self.steps <= MAX_REPLAYED_STEPS);
        if let Some(items) = &mut self.items {
            items.push(item);
        }
    }

    pub fn fail(&mut self, report: Diagnostic) {
        let is_error = !report.details().code.is_difference();
        self.has_error |= is_error;
        if is_error || self.tally.admits() {
            self.reports.push(report);
        }
    }

    /// The machine and the output after running items under a bug, if every `expect` then holds.
    pub fn replay<'b>(
        &self,
        form: &'static Form,
        items: impl IntoIterator<Item = &'b Item>,
    ) -> Option<(Machine, String)> {
        let mut run = Run::new(Machine::new().under(form));
        let mut again = Self::new(self.options, self.keeps_output);
        let all_hold = items
            .into_iter()
            .all(|item| run.item(item, &mut again).is_ok() && again.reports.is_empty());
        (all_hold && run.finish(&mut again).is_ok()).then_some((run.machine, again.printed))
    }

    pub fn items(&self) -> Option<&[Item]> {
        self.items.as_deref()
    }

    pub fn failure(&self, file: &str) -> Option<Failure> {
        let reports: Vec<_> =
            self.reports.iter().cloned().chain(self.tally.remainder(file)).collect();
        let printed =
            self.printed[..self.printed.floor_char_boundary(MAX_PRINTED_BYTES)].to_owned();
        (!reports.is_empty()).then(|| Failure { reports, printed, ..Failure::default() })
    }
}

impl Sink for Recorder<'_> {
    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        if self.keeps_output || self.printed.len() < MAX_PRINTED_BYTES {
            self.printed += &value.to_string();
        }
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.checks += 1;
        if let Some(failure) = failure {
            self.fail(failure);
        }
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        self.usage.note_count(statement, machine.keypad());
        Ok(())
    }
}

impl Failure {
    /// Finds the bugs under which the case would pass, and says so in its last report.
    pub(super) fn suspect(&mut self, usage: &Usage, passes_under: impl Fn(&'static Form) -> bool) {
        let forms =
            bugs::forms().filter(|&(_, form)| usage.involves(form.subject()) && passes_under(form));
        self.suspects = forms.map(|(bug, _)| bug).collect();
        self.suspects.dedup_by_key(|bug| bug.name);
        let bugs = match self.suspects.as_slice() {
            [] => return,
            [bug] => format!("`{}`, where {}", bug.name, bug.explanation),
            several => one_of(several.iter().map(|bug| bug.name)),
        };
        let help = format!(
            "the answer may have come from a wrong program: this case would pass under the bug {bugs}"
        );
        let last = self.reports.pop().map(|last| last.with_default_help(help));
        self.reports.extend(last);
    }
}
