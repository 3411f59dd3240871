//! The effect that a step leaves, and the sink that receives its results.

use std::ops::ControlFlow;

use super::{Machine, Question, Value};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Expectation, Statement};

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
        match self {
            Self::Print(questions) if sink.wants_values() => {
                for question in questions {
                    let value = answer_at(span, machine, question, sink)?;
                    sink.print(question, value, span)?;
                }
                Ok(None)
            }
            Self::Expect(question, expectation) if sink.wants_check(expectation) => {
                let actual = answer_at(span, machine, question, sink)?;
                sink.answered(expectation, span, &actual);
                let failure = machine.verify(expectation, span, &actual).err();
                let has_held = failure.is_none();
                sink.checked(failure)?;
                Ok(Some(has_held))
            }
            Self::None | Self::Print(_) | Self::Expect(..) => Ok(None),
        }
    }
}

/// The answer to a question of the statement at `span`, which a failed search is blamed on.
fn answer_at(
    span: &Span,
    machine: &Machine,
    question: &Question,
    sink: &mut dyn Sink,
) -> Result<Value, Diagnostic> {
    match sink.answer(machine, question) {
        Err(error) if !error.is(Code::Interrupted) => Err(error.at(span, "this search")),
        answer => answer,
    }
}

/// Where the results of a run go. An error from any method ends the run.
pub(crate) trait Sink {
    /// The statement at the span prints this value.
    fn print(&mut self, _: &Question, _: Value, _: &Span) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// An `expect` was checked, and `failure` says whether it failed.
    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic>;

    /// Computes a value. A sink may remember those that are slow.
    fn answer(&mut self, machine: &Machine, question: &Question) -> Result<Value, Diagnostic> {
        machine.answer(question, &mut |fraction| self.progress(fraction))
    }

    /// Whether it wants what a step prints. If not, that is not even computed.
    fn wants_values(&self) -> bool {
        true
    }

    /// Whether it wants this `expect` to be checked.
    fn wants_check(&self, _expectation: &Expectation) -> bool {
        true
    }

    /// The `expect` at `span` has this actual value. [`Sink::checked`] follows.
    fn answered(&mut self, _expectation: &Expectation, _span: &Span, _actual: &Value) {}

    /// Whether it wants to hear of every step, which is slower.
    fn follows_steps(&self) -> bool {
        false
    }

    /// A step was taken, and its effect is still to be evaluated.
    fn stepped(&mut self, _statement: &Statement, _machine: &Machine) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// A slow count or search has got this far, from 0 to 1. The sink may stop it.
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
