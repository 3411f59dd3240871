//! Everything that a run would report, for a script that is being edited.
//!
//! Counts and searches may be slow, so the first pass postpones those that it has not seen before.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::check::Checker;
use super::fill_in::fill_in;
use super::value_cache::ValueCache;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::machine::{Effect, Machine, Question, Sink, Value};
use crate::language::source::{Edit, Source};
use crate::language::syntax::{Expectation, Expected, Item, ItemStream, Statement};
use crate::progress::Progress;

/// The most reports of one kind that are kept. Each kind has its own limit, so that none hides another.
const MAX_REPORTS: usize = 200;

#[derive(Default)]
pub(crate) struct Evaluation {
    /// The first pass ends at the first error that is not kept.
    errors: FirstReports,
    warnings: FirstReports,
    failures: FirstReports,
    /// The statements that have values to show. They are in no order, as the postponed ones come late.
    pub statements: Vec<EvaluatedStatement>,
    /// How many `= ?` there are, whether or not their values are known.
    pub blank_count: usize,
}

impl Evaluation {
    /// The first pass, with the work that it has postponed. It is `None` if `is_wanted` turns false.
    pub fn of(
        source: Source,
        cache: &ValueCache,
        is_wanted: impl Fn() -> bool,
    ) -> Option<(Self, Vec<Postponed>)> {
        let mut evaluation = Self::default();
        let mut postponed = Vec::new();
        let mut checker = Checker::new(Machine::new());
        for item in ItemStream::new(source) {
            if !is_wanted() {
                return None;
            }
            let mut reports = Vec::new();
            let effect = checker.check_item(&item, &mut reports);
            evaluation.add_reports(reports);
            if evaluation.has_too_many_errors() {
                break;
            }
            let Item::Command(statement) = &item else {
                continue;
            };
            if is_blank(statement) {
                evaluation.blank_count += 1;
            }
            let Some(effect) = effect else {
                continue;
            };
            let machine = &checker.machine;
            match evaluate(statement, &effect, machine, cache, &mut refuse_slow_work) {
                Some(result) => evaluation.add(result),
                None => postponed.push(Postponed {
                    statement: statement.clone(),
                    machine: machine.clone(),
                }),
            }
        }
        Some((evaluation, postponed))
    }

    pub fn add(&mut self, result: StatementResult) {
        self.statements.extend(result.evaluated);
        if let Some(failure) = result.failure {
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
        [&self.errors, &self.warnings, &self.failures]
            .into_iter()
            .flat_map(|reports| reports.kept.iter().chain(&reports.omitted))
    }

    fn add_reports(&mut self, reports: Vec<Diagnostic>) {
        for report in reports {
            if report.is_warning() {
                self.warnings.add(report, "warnings");
            } else {
                self.errors.add(report, "errors");
            }
        }
    }
}

/// The first reports of one kind.
#[derive(Default)]
struct FirstReports {
    kept: Vec<Diagnostic>,
    /// A note that there are more, placed at the first of those.
    omitted: Option<Diagnostic>,
}

impl FirstReports {
    /// `kind` is what to call these reports in the note, such as "warnings".
    fn add(&mut self, report: Diagnostic, kind: &str) {
        if self.kept.len() < MAX_REPORTS {
            self.kept.push(report);
        } else if self.omitted.is_none() {
            let message =
                format!("only {MAX_REPORTS} {kind} are shown; there are more from here on");
            let note = Diagnostic::new(Code::MoreErrors, message);
            self.omitted = Some(note.maybe_at(report.span(), ""));
        }
    }
}

/// A statement that prints, or an `expect` that does not hold, with its actual values.
pub(crate) struct EvaluatedStatement {
    pub statement: Statement,
    /// There is at least one. A bare `print` has two, the board and its sum.
    pub values: Vec<Value>,
}

impl EvaluatedStatement {
    pub fn is_blank(&self) -> bool {
        is_blank(&self.statement)
    }

    /// The edits that `ops test --update --force` would make to this statement.
    pub fn edits(&self) -> Vec<Edit> {
        match self.statement.expectation() {
            Some(expectation) => fill_in(expectation, &self.statement.span, &self.values[0]),
            None => Vec::new(),
        }
    }
}

/// Whether a statement is `expect QUERY = ?`.
pub(super) fn is_blank(statement: &Statement) -> bool {
    statement
        .expectation()
        .is_some_and(|expectation| matches!(expectation.condition.value, Expected::Blank))
}

/// A count or a search that is still to be done, with the state that it runs on.
pub(crate) struct Postponed {
    statement: Statement,
    machine: Machine,
}

impl Postponed {
    /// It is `None` if `progress` interrupts the work.
    pub fn evaluate(&mut self, cache: &ValueCache, progress: Progress) -> Option<StatementResult> {
        // A statement that prints or expects changes nothing, so it can be executed again.
        let effect = self.machine.execute(&self.statement).ok()?;
        evaluate(&self.statement, &effect, &self.machine, cache, progress)
    }
}

/// What came of one statement.
pub(crate) struct StatementResult {
    evaluated: Option<EvaluatedStatement>,
    /// A failed `expect`, or a search that could not finish.
    pub failure: Option<Diagnostic>,
}

fn refuse_slow_work(_fraction: f64) -> ControlFlow<()> {
    ControlFlow::Break(())
}

/// Computes what a statement prints or expects. It is `None` if `progress` interrupts the work.
fn evaluate(
    statement: &Statement,
    effect: &Effect,
    machine: &Machine,
    cache: &ValueCache,
    progress: Progress,
) -> Option<StatementResult> {
    let mut collector = ValueCollector {
        cache,
        progress,
        values: Vec::new(),
        failure: None,
    };
    match effect.evaluate(machine, &statement.span, &mut collector) {
        Ok(_) => {}
        Err(error) if error.is(Code::Interrupted) => return None,
        Err(error) => collector.failure = Some(error),
    }
    // The value of an `expect` that holds is in the script already.
    let has_held = statement.expectation().is_some() && collector.failure.is_none();
    let evaluated = if has_held || collector.values.is_empty() {
        None
    } else {
        Some(EvaluatedStatement {
            statement: statement.clone(),
            values: collector.values,
        })
    };
    Some(StatementResult {
        evaluated,
        failure: collector.failure,
    })
}

/// A sink that answers from the cache, and keeps the results of one statement.
struct ValueCollector<'a> {
    cache: &'a ValueCache,
    progress: Progress<'a>,
    values: Vec<Value>,
    failure: Option<Diagnostic>,
}

impl Sink for ValueCollector<'_> {
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        let value = self.cache.answer(machine, question, self.progress)?;
        Ok(Arc::unwrap_or_clone(value))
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
