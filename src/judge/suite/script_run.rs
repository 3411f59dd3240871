//! Running the statements of a set-up, a case or a whole script, and collecting what they report.

use std::fmt::Write;
use std::ops::ControlFlow;

use super::options::{Purpose, SuiteOptions};
use super::result::{CaseResult, CaseStatus};
use super::usage::PuzzleUsage;
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::syntax::Item;

/// How much of what a case prints is shown with its failure.
pub(super) const SHOWN_BYTES: usize = 4096;

#[derive(Clone)]
pub(super) struct ScriptRun<'a> {
    run: Run,
    collector: Collector<'a>,
    /// The error that ended the run. Later items are ignored.
    pub error: Option<Diagnostic>,
    pub usage: PuzzleUsage,
    /// The items that have run. Under [`Purpose::Check`], a long run keeps only its first ones.
    pub items: Vec<Item>,
}

/// The sink that keeps a run's output and its failed expectations.
#[derive(Clone)]
struct Collector<'a> {
    options: SuiteOptions<'a>,
    output: LimitedOutput,
    /// How many `expect`s have run.
    checks: usize,
    /// The first failures. `failure_count` counts the others too.
    failures: Vec<Diagnostic>,
    failure_count: ErrorCount,
}

/// What a script prints. Once it has `limit` bytes, later values are dropped.
#[derive(Clone)]
pub(super) struct LimitedOutput {
    text: String,
    limit: usize,
}

impl<'a> ScriptRun<'a> {
    /// With an `output_limit` of 0, what the script prints is not even computed.
    pub fn new(options: SuiteOptions<'a>, output_limit: usize) -> Self {
        let collector = Collector {
            options,
            output: LimitedOutput::new(output_limit),
            checks: 0,
            failures: Vec::new(),
            failure_count: ErrorCount::showing(FAILURES_SHOWN),
        };
        Self {
            run: Run::default(),
            collector,
            error: None,
            usage: PuzzleUsage::default(),
            items: Vec::new(),
        }
    }

    /// The run of a case that starts where this set-up ends.
    pub fn start_case(&self) -> Self {
        let mut case = Self::new(self.collector.options, SHOWN_BYTES);
        case.run = self.run.clone();
        case.usage = self.usage.clone();
        case.collector.output.text = self.shown_output();
        case
    }

    /// Runs the next item, unless there has been an error.
    pub fn feed(&mut self, item: &Item) {
        if self.error.is_some() {
            return;
        }
        self.error = self.run.item(item, &mut self.collector).err();
        self.usage.add_item(item, self.run.machine.keypad());
        if self.has_all_items() {
            self.items.push(item.clone());
        }
    }

    /// Ends a whole script, and gives what its answer file should hold.
    pub fn finish(&mut self) -> Result<String, Diagnostic> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        self.run.finish(&mut self.collector)?;
        match self.collector.options.template {
            Some(template) => template.render(self.machine().game()),
            None => Ok(self.output().to_owned()),
        }
    }

    pub fn machine(&self) -> &Machine {
        &self.run.machine
    }

    pub fn output(&self) -> &str {
        self.collector.output.as_str()
    }

    /// Whether any `expect` has run.
    pub fn has_checked(&self) -> bool {
        self.collector.checks > 0
    }

    /// Whether `items` holds the whole run.
    pub fn has_all_items(&self) -> bool {
        self.usage.is_short() || self.collector.options.purpose != Purpose::Check
    }

    pub fn add_failure(&mut self, report: Diagnostic) {
        self.collector.failures.push(report);
    }

    /// The result so far, as that of a case without a name.
    pub fn result(&self, file: &str) -> CaseResult {
        let mut result = CaseResult::of_file(file);
        result.reports.clone_from(&self.collector.failures);
        result.reports.extend(self.error.clone());
        let failures_left_out = self.collector.failure_count.remainder(file);
        result.reports.extend(failures_left_out);
        if !result.reports.is_empty() {
            result.status = CaseStatus::Failed;
            result.printed = self.shown_output();
        }
        result
    }

    fn shown_output(&self) -> String {
        let output = self.output();
        output[..output.floor_char_boundary(SHOWN_BYTES)].to_owned()
    }
}

impl Sink for Collector<'_> {
    fn wants_values(&self) -> bool {
        self.output.is_wanted()
    }

    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.output.add(&value);
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.checks += 1;
        let Some(failure) = failure else {
            return Ok(());
        };
        let is_allowed_blank =
            failure.is(Code::ExpectBlank) && self.options.purpose == Purpose::JudgeCommand;
        if !is_allowed_blank && self.failure_count.count_and_admit() {
            self.failures.push(failure);
        }
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }
}

impl LimitedOutput {
    pub fn new(limit: usize) -> Self {
        Self {
            text: String::new(),
            limit,
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.limit > 0
    }

    pub fn add(&mut self, value: &Value) {
        if self.text.len() < self.limit {
            let _ = write!(self.text, "{value}");
        }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}
