//! What a step prints or expects, and the one place where that is evaluated.

use super::{Machine, Question, Sink};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::Expectation;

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
                if error.is(Code::Interrupted) { error } else { error.at(span, "this search") }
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
