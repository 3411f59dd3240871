//! Running a set-up or a case, and keeping what its result needs.

use std::fmt::Write;
use std::ops::ControlFlow;

use super::options::{Options, Purpose};
use super::recording::Fit;
use super::result::{CaseResult, Verdict};
use super::usage::{MAX_STEPS, Usage};
use crate::judge::bugs::{Form, WrongRule};
use crate::language::analysis::ErrorCount;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{FAILURES_SHOWN, Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::syntax::{Expectation, Item};

/// How much of what a case prints is kept to be shown with its failure.
pub(super) const SHOWN_BYTES: usize = 4096;

#[derive(Clone)]
pub(super) struct Recorder<'a> {
    pub run: Run,
    pub log: Log<'a>,
    pub usage: Usage,
    /// All that it ran, unless that is too much for its [`Purpose`].
    pub items: Vec<Item>,
}

#[derive(Clone, Default)]
pub(super) struct Log<'a> {
    pub options: Options<'a>,
    /// The form of a bug to run under, in place of the right rules.
    form: Option<&'static Form>,
    pub checks: usize,
    pub fit: Fit,
    /// It stops growing after the value that reaches `output_limit`.
    pub printed: String,
    output_limit: usize,
    pub reports: Vec<Diagnostic>,
    failure_count: ErrorCount,
    /// What ended the run.
    pub error: Option<Diagnostic>,
}

impl<'a> Recorder<'a> {
    /// With an `output_limit` of 0, what the script prints is not even computed.
    pub fn new(options: Options<'a>, output_limit: usize) -> Self {
        let failure_count = ErrorCount::showing(FAILURES_SHOWN);
        let log = Log {
            options,
            output_limit,
            failure_count,
            ..Log::default()
        };
        Self {
            run: Run::default(),
            log,
            usage: Usage::default(),
            items: Vec::new(),
        }
    }

    pub fn under(mut self, form: Option<&'static Form>) -> Self {
        self.log.form = form;
        self
    }

    /// A recorder for a case that follows this set-up.
    pub fn for_case(&self) -> Self {
        let mut case = Self::new(self.log.options, SHOWN_BYTES);
        (case.run, case.usage) = (self.run.clone(), self.usage.clone());
        case.log.printed = self.shown();
        case
    }

    /// Runs and records an item, unless there has been an error.
    pub fn feed(&mut self, item: &Item) {
        if self.log.error.is_some() {
            return;
        }
        self.log.error = self.run.item(item, &mut self.log).err();
        self.usage.note(item, self.run.machine.keypad());
        if self.usage.steps <= MAX_STEPS || self.log.options.purpose != Purpose::Check {
            self.items.push(item.clone());
        }
    }

    /// Runs items only to learn their [`Fit`], so it stops at the first failure.
    pub fn after(mut self, items: &[Item]) -> Self {
        for item in items {
            if self.log.fit == Fit::Fails || !self.runs_without_error(item) {
                self.log.fit = Fit::Fails;
                break;
            }
        }
        self
    }

    fn runs_without_error(&mut self, item: &Item) -> bool {
        let (Some(form), Item::Operations(operations)) = (self.log.form, item) else {
            return self.run.item(item, &mut self.log).is_ok();
        };
        let mut game = self.run.machine.game().clone();
        for &operation in operations.list() {
            if form.apply(&mut game, operation).is_err() {
                return false;
            }
        }
        // The machine takes the steps too, since a closing `print` is due only after a step.
        let outcome = self.run.item(item, &mut self.log);
        self.run.machine.set_game(game);
        outcome.is_ok()
    }

    /// Ends a whole script, and gives what its answer file should hold.
    pub fn finish(&mut self) -> Result<String, Diagnostic> {
        self.log.error.clone().map_or(Ok(()), Err)?;
        self.run.finish(&mut self.log)?;
        let rendered = self
            .log
            .options
            .template
            .map(|it| it.render(self.run.machine.game()));
        rendered.unwrap_or_else(|| Ok(self.log.printed.clone()))
    }

    pub fn result(&self, file: &str) -> CaseResult {
        let Log {
            reports,
            error,
            failure_count,
            ..
        } = &self.log;
        let reports = reports
            .iter()
            .chain(error)
            .cloned()
            .chain(failure_count.remainder(file));
        let result = CaseResult {
            reports: reports.collect(),
            ..CaseResult::of_file(file)
        };
        if result.reports.is_empty() {
            return result;
        }
        CaseResult {
            verdict: Verdict::Failed,
            printed: self.shown(),
            ..result
        }
    }

    fn shown(&self) -> String {
        self.log.printed[..self.log.printed.floor_char_boundary(SHOWN_BYTES)].to_owned()
    }
}

impl Sink for Log<'_> {
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        let progress = &mut |fraction| self.options.progress(fraction);
        let wrong = match (self.form, question) {
            (Some(form), Question::Game(query)) => form.value(query, machine.board()),
            (Some(form), Question::Count(count, _)) => form
                .count(machine.keypad(), count, progress)
                .map(Value::Number),
            _ => None,
        };
        match wrong {
            Some(value) => Ok(value),
            None => machine.answer(question, progress),
        }
    }

    fn wants_values(&self) -> bool {
        self.output_limit > 0
    }

    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        if self.printed.len() < self.output_limit {
            let _ = write!(self.printed, "{value}");
        }
        Ok(())
    }

    fn answered(&mut self, Expectation { condition, .. }: &Expectation, _: &Span, actual: &Value) {
        if !condition.holds(actual) {
            let is_near = condition.holds_with_new_tile(actual);
            self.fit = self.fit.max(if is_near {
                Fit::NeedsNewTile
            } else {
                Fit::Fails
            });
        }
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.checks += 1;
        match failure {
            Some(blank)
                if blank.is(Code::ExpectBlank) && self.options.purpose == Purpose::Judge => {}
            Some(failure) if self.failure_count.admits() => self.reports.push(failure),
            Some(_) | None => {}
        }
        Ok(())
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        self.options.progress(fraction)
    }
}
