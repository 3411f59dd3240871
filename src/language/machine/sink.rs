//! What a step leaves to print or to check, and the receiver of the results.

use std::ops::ControlFlow;

use super::{Machine, Question, Value};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Expectation, Statement};

/// How many failed checks of a run a person is shown. After one wrong step, most others fail too.
pub(crate) const FAILURES_SHOWN: usize = 10;

/// What is left to do after a step.
pub(crate) enum Effect<'a> {
    None,
    Print(Vec<Question<'a>>),
    Expect(Question<'a>, &'a Expectation),
}

impl Effect<'_> {
    pub fn prints(&self) -> bool {
        matches!(self, Self::Print(_))
    }

    /// Computes what the step at `span` left to do, and tells the sink. For an `expect` that was
    /// checked, says whether it held.
    pub fn evaluate(
        &self,
        machine: &Machine,
        span: &Span,
        sink: &mut dyn Sink,
    ) -> Result<Option<bool>, Diagnostic> {
        let answer = |question, sink: &mut dyn Sink| {
            let answer = sink.answer(machine, question);
            answer.map_err(|error| {
                if error.is(Code::Interrupted) {
                    error
                } else {
                    error.at(span, "this search")
                }
            })
        };
        match self {
            Self::Print(questions) if sink.wants_values() => {
                for question in questions {
                    let value = answer(question, sink)?;
                    sink.print(question, value, span)?;
                }
                Ok(None)
            }
            Self::Expect(question, expectation) if sink.wants_check(expectation) => {
                let actual = answer(question, sink)?;
                sink.answered(expectation, span, &actual);
                let failure = machine.verify(expectation, span, &actual).err();
                let has_held = failure.is_none();
                sink.checked(failure).map(|()| Some(has_held))
            }
            Self::None | Self::Print(_) | Self::Expect(..) => Ok(None),
        }
    }
}

/// Where the results of a run go. An error from any method ends the run.
pub(crate) trait Sink {
    fn print(&mut self, _: &Question, _: Value, _: &Span) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// An `expect` was checked, and `failure` says whether it failed.
    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic>;

    /// Computes a value. A sink may remember those that are slow.
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        machine.answer(question, &mut |fraction| self.progress(fraction))
    }

    /// If not, what a step prints is not even computed.
    fn wants_values(&self) -> bool {
        true
    }

    /// If not, the `expect` is passed over.
    fn wants_check(&self, _expectation: &Expectation) -> bool {
        true
    }

    /// The `expect` at `span` has this actual value. [`Sink::checked`] follows.
    fn answered(&mut self, _expectation: &Expectation, _span: &Span, _actual: &Value) {}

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

    /// Fails if the user wants a long move through the steps to stop.
    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// The run is about to wait for input.
    fn flush(&mut self) {}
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
