//! Running a set-up or a case, and keeping what its result needs.

use std::fmt::Write;
use std::ops::ControlFlow;

use super::{Failure, Inputs, Options, Usage, suspects};
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Statement};

pub(super) struct Recorder<'a> {
    options: Options<'a>,
    pub checks: usize,
    pub usage: Usage,
    pub has_error: bool,
    pub printed: OutputPrefix,
    pub inputs: Inputs,
    reports: Vec<Diagnostic>,
    error_count: ErrorCount,
    steps: usize,
    /// Absent once there are too many steps to run them again.
    items: Option<Vec<Item>>,
}

/// The start of what a run prints. It stops growing after the value that reaches the limit.
pub(super) struct OutputPrefix {
    pub text: String,
    limit: usize,
}

impl OutputPrefix {
    /// How much is kept to be shown with a failure.
    pub const SHOWN_BYTES: usize = 4096;

    pub fn new(limit: usize) -> Self {
        Self { text: String::new(), limit }
    }

    pub fn is_full(&self) -> bool {
        self.text.len() >= self.limit
    }

    fn shown(&self) -> String {
        self.text[..self.text.floor_char_boundary(Self::SHOWN_BYTES)].to_owned()
    }
}

impl Sink for OutputPrefix {
    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        if !self.is_full() {
            let _ = write!(self.text, "{value}");
        }
        Ok(())
    }

    fn checked(&mut self, _: Option<Diagnostic>) -> Result<(), Diagnostic> {
        Ok(())
    }
}

impl<'a> Recorder<'a> {
    pub fn new(options: Options<'a>, output_limit: usize) -> Self {
        Self {
            options,
            checks: 0,
            usage: Usage::default(),
            has_error: false,
            printed: OutputPrefix::new(output_limit),
            inputs: Inputs::default(),
            reports: Vec::new(),
            error_count: ErrorCount::showing(FAILURES_SHOWN),
            steps: 0,
            items: options.bug.is_none().then(Vec::new),
        }
    }

    /// A recorder for a case that follows this set-up.
    pub fn for_case(&self) -> Self {
        Self {
            has_error: self.has_error,
            printed: OutputPrefix { text: self.printed.shown(), limit: OutputPrefix::SHOWN_BYTES },
            inputs: self.inputs.for_case(),
            ..Self::new(self.options, 0)
        }
    }

    /// Runs an item, unless there has been an error.
    pub fn feed(&mut self, run: &mut Run, item: Item) {
        if self.has_error {
            return;
        }
        if let Err(error) = run.item(&item, self) {
            return self.fail(error);
        }
        if let Item::Operations(operations) = &item {
            self.usage.note_operations(operations.list());
        }
        if self.options.collects_inputs {
            self.inputs.note(&item, &run.machine);
        }
        self.steps = self.steps.saturating_add(suspects::steps(&item));
        self.items = self.items.take().filter(|_| self.steps <= suspects::MAX_STEPS);
        if let Some(items) = &mut self.items {
            items.push(item);
        }
    }

    /// Runs a whole source, up to its first error.
    pub fn feed_all(&mut self, run: &mut Run, source: Source) {
        let mut items = ItemStream::new(source);
        while !self.has_error
            && let Some(item) = items.next()
        {
            self.feed(run, item);
        }
    }

    pub fn fail(&mut self, report: Diagnostic) {
        let is_error = !report.details().code.is_difference();
        self.has_error |= is_error;
        if is_error || self.error_count.admits() {
            self.reports.push(report);
        }
    }

    /// All that it ran, if that is worth running again under each bug.
    pub fn items(&self) -> Option<&[Item]> {
        self.items.as_deref().filter(|_| !self.has_error)
    }

    pub fn failure(&self, file: &str) -> Option<Failure> {
        let reports: Vec<_> =
            self.reports.iter().cloned().chain(self.error_count.remainder(file)).collect();
        (!reports.is_empty()).then(|| Failure {
            reports,
            printed: self.printed.shown(),
            ..Failure::default()
        })
    }
}

impl Sink for Recorder<'_> {
    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic> {
        self.printed.print(question, value, span)
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.checks += 1;
        match failure {
            // A solution is compared with the computed answer, so a blank does no harm.
            Some(blank) if blank.is(Code::ExpectBlank) && self.options.collects_inputs => {}
            // No bug can make a blank pass.
            Some(blank) if blank.is(Code::ExpectBlank) => {
                self.items = None;
                self.fail(blank);
            }
            Some(failure) => self.fail(failure),
            None => {}
        }
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }

    fn stepped(&mut self, statement: &Statement, machine: &Machine) -> Result<(), Diagnostic> {
        self.usage.note_statement(statement, machine.keypad());
        Ok(())
    }
}
