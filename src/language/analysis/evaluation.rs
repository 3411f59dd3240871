//! Everything that a run would report, for a script that is being edited.
//!
//! Counts and searches may be slow, so the first pass postpones those that it has not seen before.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::cache::ValueCache;
use super::check::Checker;
use super::fill::fill_in;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Effect, Machine, Question, Sink, Value};
use crate::language::source::{Edit, Source};
use crate::language::syntax::{Expectation, Expected, Halves, Item, Statement};
use crate::progress::Progress;

/// The most reports of one kind that are kept, so that no kind hides another.
const MAX_REPORTS: usize = 200;

#[derive(Default)]
pub(crate) struct Evaluation {
    /// The pass ends at the first error that is not kept.
    errors: Reports,
    warnings: Reports,
    failures: Reports,
    /// In no particular order, as postponed ones come late.
    pub values: Vec<Evaluated>,
    /// How many `= ?` there are, whether or not their values are known.
    pub blanks: usize,
}

/// The first reports of one kind.
#[derive(Default)]
struct Reports {
    kept: Vec<Diagnostic>,
    /// Stands for the others, at the first of them.
    omitted: Option<Diagnostic>,
}

/// A statement that prints, or an `expect` that fails, with its actual values.
pub(crate) struct Evaluated {
    pub statement: Statement,
    pub values: Vec<Value>,
}

/// A count or a search that is still to be done, with the state that it runs on.
pub(crate) struct Postponed {
    statement: Statement,
    machine: Machine,
}

/// What came of one statement.
pub(crate) struct Outcome {
    evaluated: Option<Evaluated>,
    /// A failed `expect`, or a search that could not finish.
    pub failure: Option<Diagnostic>,
}

impl Evaluation {
    /// The first pass. It gives `None` if `is_wanted` turns false.
    pub fn of(
        source: Source,
        cache: &ValueCache,
        is_wanted: impl Fn() -> bool,
    ) -> Option<(Self, Vec<Postponed>)> {
        let (mut evaluation, mut postponed) = (Self::default(), Vec::new());
        let (mut checker, mut reports) = (Checker::new(Machine::new()), Vec::new());
        for item in Halves::new(source) {
            if !is_wanted() {
                return None;
            }
            let effect = checker.walk(&item, &mut reports);
            for report in reports.drain(..) {
                if report.is_warning() {
                    evaluation.warnings.add(report, "warnings");
                } else {
                    evaluation.errors.add(report, "errors");
                }
            }
            if evaluation.has_too_many_errors() {
                break;
            }
            let Item::Command(statement) = &item else {
                continue;
            };
            evaluation.blanks += usize::from(is_blank(statement));
            let (Some(effect), machine) = (effect, &checker.machine) else {
                continue;
            };
            let postpone = &mut |_| ControlFlow::Break(());
            match outcome(statement, &effect, machine, cache, postpone) {
                Some(outcome) => evaluation.add(outcome),
                None => postponed.push(Postponed {
                    statement: statement.clone(),
                    machine: machine.clone(),
                }),
            }
        }
        Some((evaluation, postponed))
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.values.extend(outcome.evaluated);
        if let Some(failure) = outcome.failure {
            self.failures.add(failure, "failed expectations");
        }
    }

    pub fn has_too_many_errors(&self) -> bool {
        self.errors.omitted.is_some()
    }

    pub fn failures(&self) -> &[Diagnostic] {
        &self.failures.kept
    }

    /// Every error, warning and failed `expect` that was kept.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let kinds = [&self.errors, &self.warnings, &self.failures];
        kinds
            .into_iter()
            .flat_map(|reports| reports.kept.iter().chain(&reports.omitted))
    }
}

impl Reports {
    fn add(&mut self, report: Diagnostic, kind: &str) {
        if self.kept.len() < MAX_REPORTS {
            self.kept.push(report);
        } else if self.omitted.is_none() {
            let message =
                format!("only {MAX_REPORTS} {kind} are shown; there are more from here on");
            self.omitted =
                Some(Diagnostic::new(Code::MoreErrors, message).maybe_at(report.span(), ""));
        }
    }
}

impl Evaluated {
    /// The statement, if it is an `expect`.
    pub fn expectation(&self) -> Option<&Expectation> {
        self.statement.expectation()
    }

    pub fn is_blank(&self) -> bool {
        is_blank(&self.statement)
    }

    /// The edits that `ops test --update --force` would make to this statement.
    pub fn edits(&self) -> Vec<Edit> {
        let edits = |expectation| fill_in(expectation, &self.statement.span, &self.values[0]);
        self.expectation().map(edits).unwrap_or_default()
    }
}

fn is_blank(statement: &Statement) -> bool {
    statement
        .expectation()
        .is_some_and(|it| matches!(it.condition.value, Expected::Blank))
}

impl Postponed {
    /// Gives `None` if `progress` interrupts it.
    pub fn evaluate(&mut self, cache: &ValueCache, progress: Progress) -> Option<Outcome> {
        // A statement that prints or expects changes nothing, so it can be executed again.
        let effect = self.machine.execute(&self.statement).ok()?;
        outcome(&self.statement, &effect, &self.machine, cache, progress)
    }
}

/// Gives `None` if `progress` interrupts the work.
fn outcome(
    statement: &Statement,
    effect: &Effect,
    machine: &Machine,
    cache: &ValueCache,
    progress: Progress,
) -> Option<Outcome> {
    let mut collector = Collector {
        cache,
        progress,
        values: Vec::new(),
        failure: None,
    };
    let has_held = effect.evaluate(machine, &statement.span, &mut collector);
    let Collector {
        values, failure, ..
    } = collector;
    let is_shown = !values.is_empty() && !matches!(has_held, Ok(Some(true)));
    let evaluated = is_shown.then(|| Evaluated {
        statement: statement.clone(),
        values,
    });
    match has_held {
        Err(error) if error.is(Code::Interrupted) => None,
        has_held => Some(Outcome {
            evaluated,
            failure: has_held.err().or(failure),
        }),
    }
}

struct Collector<'a> {
    cache: &'a ValueCache,
    progress: Progress<'a>,
    values: Vec<Value>,
    failure: Option<Diagnostic>,
}

impl Sink for Collector<'_> {
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        self.cache
            .answer(machine, question, self.progress)
            .map(Arc::unwrap_or_clone)
    }

    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.values.push(value);
        Ok(())
    }

    fn answered(&mut self, _: &Expectation, _: &Span, actual: &Value) {
        self.values.push(actual.clone());
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        self.failure = failure;
        Ok(())
    }
}
