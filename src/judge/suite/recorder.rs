//! Running a set-up or a case, and keeping what its result needs.

use std::fmt::Write;
use std::ops::ControlFlow;

use super::inputs::Inputs;
use super::options::Options;
use super::result::{CaseResult, Verdict};
use super::usage::{MAX_STEPS, Usage};
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::source::Source;
use crate::language::syntax::{Command, Expectation, Item, ItemStream};

/// How much of what a case prints is kept to be shown with its failure.
pub(super) const SHOWN_BYTES: usize = 4096;

pub(super) struct Recorder<'a> {
    pub run: Run,
    pub log: Log<'a>,
    pub usage: Usage,
    inputs: Inputs,
    /// All that it ran, unless that is too much to run again under each bug.
    pub items: Vec<Item>,
}

#[derive(Default)]
pub(super) struct Log<'a> {
    pub options: Options<'a>,
    pub checks: usize,
    /// It stops growing after the value that reaches `output_limit`.
    pub printed: String,
    pub output_limit: usize,
    pub reports: Vec<Diagnostic>,
    failure_count: ErrorCount,
    /// What ended the run.
    error: Option<Diagnostic>,
    /// Whether an expected board may have one new tile, as after a swipe in the real game.
    pub allows_new_tile: bool,
    is_excused: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(options: Options<'a>, output_limit: usize) -> Self {
        let machine = options.bug.map_or_else(Machine::new, |form| Machine::new().under(form));
        let failure_count = ErrorCount::showing(FAILURES_SHOWN);
        let log = Log { options, output_limit, failure_count, ..Log::default() };
        let (usage, inputs, items) = Default::default();
        Self { run: Run::new(machine), log, usage, inputs, items }
    }

    /// A recorder for a case that follows this set-up.
    pub fn for_case(&self) -> Self {
        let Self { log, items, .. } = Self::new(self.log.options, self.log.output_limit);
        let log = Log { printed: self.shown(), allows_new_tile: self.log.allows_new_tile, ..log };
        let (run, usage) = (self.run.clone(), self.usage.clone());
        Self { run, log, usage, inputs: self.inputs.for_case(), items }
    }

    /// Runs an item, unless there has been an error.
    pub fn feed(&mut self, item: &Item) {
        if self.has_error() {
            return;
        }
        if let Err(error) = self.run.item(item, &mut self.log) {
            return self.stop(error);
        }
        if self.log.options.bug.is_some() {
            return;
        }
        self.note_usage(item);
        if self.log.options.collects_inputs {
            self.inputs.note(item, &self.run.machine);
        }
        if self.usage.steps <= MAX_STEPS {
            self.items.push(item.clone());
        }
    }

    pub fn feed_again(&mut self, items: &[Item]) {
        for item in items {
            self.feed(item);
        }
    }

    /// Runs a whole source, up to its first error.
    pub fn feed_all(&mut self, source: Source) {
        let mut items = ItemStream::new(source);
        while !self.has_error()
            && let Some(item) = items.next()
        {
            self.feed(&item);
        }
    }

    /// Ends a whole script, and gives what its answer file should hold.
    pub fn finish(&mut self) -> Result<String, Diagnostic> {
        self.log.error.clone().map_or(Ok(()), Err)?;
        self.run.finish(&mut self.log)?;
        let rendered = self.log.options.template.map(|it| it.render(self.run.machine.game()));
        rendered.unwrap_or_else(|| Ok(self.log.printed.clone()))
    }

    pub fn stop(&mut self, error: Diagnostic) {
        self.log.error.get_or_insert(error);
    }

    pub fn has_error(&self) -> bool {
        self.log.error.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.has_error() || !self.log.reports.is_empty()
    }

    /// It takes the inputs, which may be large.
    pub fn result(&mut self, file: &str) -> CaseResult {
        let (inputs, usage) = (std::mem::take(&mut self.inputs), self.usage.clone());
        let result = CaseResult { inputs, usage, ..CaseResult::of_file(file) };
        if !self.has_failed() {
            return result;
        }
        let Log { reports, error, failure_count, .. } = &self.log;
        let reports = reports.iter().chain(error).cloned().chain(failure_count.remainder(file));
        CaseResult {
            verdict: Verdict::Failed,
            reports: reports.collect(),
            printed: self.shown(),
            ..result
        }
    }

    fn shown(&self) -> String {
        self.log.printed[..self.log.printed.floor_char_boundary(SHOWN_BYTES)].to_owned()
    }

    fn note_usage(&mut self, item: &Item) {
        if let Item::Operations(operations) = item {
            self.usage.note_operations(operations.list());
        } else if let Item::Command(statement) = item {
            self.usage.steps = self.usage.steps.saturating_add(1);
            if let Some(count) = statement.count() {
                self.usage.note_count(self.run.machine.keypad(), count);
            } else if let Some(Command::Print(query)) = statement.command() {
                self.usage.note_query(query);
            } else if let Some(Command::Expect(expectation)) = statement.command() {
                self.usage.note_query(&expectation.condition.query);
            }
        }
    }
}

impl Sink for Log<'_> {
    fn wants_values(&self) -> bool {
        self.options.bug.is_none() || self.printed.len() < self.output_limit
    }

    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        if self.printed.len() < self.output_limit {
            let _ = write!(self.printed, "{value}");
        }
        Ok(())
    }

    fn answered(&mut self, expectation: &Expectation, _: &Span, actual: &Value) {
        self.is_excused = self.allows_new_tile && expectation.condition.holds_with_new_tile(actual);
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.checks += 1;
        match failure.filter(|_| !self.is_excused) {
            // A solution is compared with the computed answer, so a blank does no harm.
            Some(blank) if blank.is(Code::ExpectBlank) && self.options.collects_inputs => {}
            // Under a bug, one failure says it all.
            Some(failure) if self.options.bug.is_some() => return Err(failure),
            Some(failure) if self.failure_count.admits() => self.reports.push(failure),
            Some(_) | None => {}
        }
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }
}
