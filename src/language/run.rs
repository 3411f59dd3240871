//! The loop from sources through the machine to a sink.

mod check;

use std::ops::ControlFlow;

pub(crate) use check::{Checker, ErrorCount, TestNames};

use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Effect, Machine, Question, Value};
use crate::language::source::Source;
use crate::language::syntax::{self, Expectation, Item, Statement};

/// Where the results of a run go. An error from any method ends the run.
pub(crate) trait Sink {
    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic>;

    /// An `expect` was checked, and `failure` says whether it failed.
    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic>;

    /// Whether it wants to hear of every step, which is slower.
    fn follows_steps(&self) -> bool {
        false
    }

    fn stepped(&mut self, _statement: &Statement, _machine: &Machine) -> Result<(), Diagnostic> {
        Ok(())
    }

    fn progress(&mut self, _fraction: f64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// The run is about to wait for input.
    fn flush(&mut self) {}
}

/// Sources, one after another on one machine.
#[derive(Clone, Default)]
pub(crate) struct Run {
    pub machine: Machine,
    /// A value was printed or a `test` began, so no closing `print` is due.
    has_printed: bool,
}

impl Run {
    pub fn new(machine: Machine) -> Self {
        Self { machine, has_printed: false }
    }

    /// Runs a source as it is read, up to its first error.
    pub fn source(&mut self, source: Source, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        self.machine.start_source();
        let mut items = syntax::items(source);
        while let Some(item) = items.next_item(&mut || sink.flush()) {
            self.item(&item, sink)?;
        }
        Ok(())
    }

    pub fn item(&mut self, item: &Item, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        match item {
            Item::Operations(operations) if sink.follows_steps() => {
                operations.statements().try_for_each(|statement| self.statement(&statement, sink))
            }
            Item::Operations(operations) => self.machine.execute_all(operations),
            Item::Command(statement) => self.statement(statement, sink),
            Item::Error(error, _) => Err(error.clone()),
        }
    }

    pub fn statement(
        &mut self,
        statement: &Statement,
        sink: &mut dyn Sink,
    ) -> Result<(), Diagnostic> {
        let effect = self.machine.execute(statement)?;
        self.has_printed |= matches!(effect, Effect::Print(_)) || statement.test_name().is_some();
        sink.stepped(statement, &self.machine)?;
        evaluate(&self.machine, &effect, &statement.span, sink)
    }

    /// Ends a run that had no error, with the closing `print` if one is due. Says whether it was.
    pub fn finish(&self, sink: &mut dyn Sink) -> Result<bool, Diagnostic> {
        let Some(span) = (!self.has_printed).then(|| self.machine.last_board_step()).flatten()
        else {
            return Ok(false);
        };
        let effect = Effect::Print(vec![Question::Board, Question::Sum]);
        evaluate(&self.machine, &effect, span, sink).map(|()| true)
    }
}

/// Does what a step left to do.
pub(crate) fn evaluate(
    machine: &Machine,
    effect: &Effect,
    span: &Span,
    sink: &mut dyn Sink,
) -> Result<(), Diagnostic> {
    match effect {
        Effect::None => Ok(()),
        Effect::Print(questions) => questions.iter().try_for_each(|question| {
            let value = machine.answer(question, &mut |fraction| sink.progress(fraction))?;
            sink.print(question, value, span)
        }),
        Effect::Expect(question, expectation) => {
            verify(machine, question, expectation, span, sink).map(drop)
        }
    }
}

/// Checks an `expect`, tells the sink, and says whether it held.
pub(crate) fn verify(
    machine: &Machine,
    question: &Question,
    expectation: &Expectation,
    span: &Span,
    sink: &mut dyn Sink,
) -> Result<bool, Diagnostic> {
    let actual = machine.answer(question, &mut |fraction| sink.progress(fraction))?;
    let failure = machine.verify(expectation, span, &actual).err();
    let has_held = failure.is_none();
    sink.checked(failure).map(|()| has_held)
}

/// Runs a script from the puzzle board, and gives the values that it prints.
///
/// # Errors
///
/// The first error, or the first `expect` that fails.
pub fn run(script: &str) -> Result<Vec<Value>, Diagnostic> {
    let (mut run, mut values) = (Run::default(), Vec::new());
    run.source(Source::from_bytes("<script>", script), &mut values)?;
    run.finish(&mut values)?;
    Ok(values)
}

/// Collects the printed values, and stops at a failed `expect`.
impl Sink for Vec<Value> {
    fn print(&mut self, _: &Question, value: Value, _: &Span) -> Result<(), Diagnostic> {
        self.push(value);
        Ok(())
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.map_or(Ok(()), Err)
    }
}
