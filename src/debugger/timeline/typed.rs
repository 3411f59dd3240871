//! The steps that were typed, each with its place among the script's, within a memory limit.

use std::sync::Arc;

use super::kind::StepKind;
use crate::board::Operation;
use crate::debugger::error::DebuggerError;
use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::{Action, Item, Operations, Statement};

/// Room for the longest line, of 2^24 swipes.
const MAX_BYTES: usize = 512 << 20;

const STEP_BYTES: usize = size_of::<(usize, TypedStep)>();
const COMMAND_BYTES: usize = STEP_BYTES + size_of::<Statement>();

/// An operation is stored without its statement, since there may be millions on one line.
pub(super) enum TypedStep {
    Operation { operation: Operation, text: Arc<SourceChunk>, start: u32 },
    Command(Box<Statement>),
}

#[derive(Default)]
pub(super) struct TypedSteps {
    /// Each with the position that it was taken from, in order.
    steps: Vec<(usize, TypedStep)>,
    /// About how much memory the steps and their text take.
    bytes: usize,
}

impl TypedStep {
    pub fn all(operations: &Operations) -> impl Iterator<Item = Self> {
        operations.statements().map(Self::from)
    }

    pub fn kind(&self) -> StepKind {
        match self {
            Self::Operation { operation, .. } => StepKind::Operation(*operation),
            Self::Command(statement) => StepKind::of(statement),
        }
    }

    pub fn statement(&self) -> Statement {
        match self {
            Self::Operation { operation, text, start } => {
                Statement::operation_at(*operation, text, *start as usize)
            }
            Self::Command(statement) => Statement::clone(statement),
        }
    }

    fn text(&self) -> &Arc<SourceChunk> {
        match self {
            Self::Operation { text, .. } => text,
            Self::Command(statement) => &statement.span.chunk,
        }
    }
}

impl From<Statement> for TypedStep {
    fn from(statement: Statement) -> Self {
        match (&statement.action, u32::try_from(statement.span.range.start)) {
            (&Action::Operation(operation), Ok(start)) => {
                Self::Operation { operation, text: statement.span.chunk, start }
            }
            _ => Self::Command(Box::new(statement)),
        }
    }
}

impl TypedSteps {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Fails if the steps of a line would pass the memory limit.
    pub fn check_room(&self, items: &[Item]) -> Result<(), DebuggerError> {
        let bytes = |item: &Item| match item {
            Item::Operations(operations) => operations.list().len() * STEP_BYTES,
            Item::Command(statement) if StepKind::of(statement) != StepKind::Output => {
                COMMAND_BYTES
            }
            _ => 0,
        };
        let needed: usize = items.iter().map(bytes).sum();
        if needed > MAX_BYTES.saturating_sub(self.bytes) {
            return Err(DebuggerError::TooManyTypedSteps { max_bytes: MAX_BYTES });
        }
        Ok(())
    }

    pub fn push(&mut self, position: usize, step: TypedStep) {
        self.bytes += self.bytes_added_by(&step);
        self.steps.push((position, step));
    }

    /// Drops the steps from a position on, and gives the position of the first.
    pub fn drop_from(&mut self, position: usize) -> Option<usize> {
        let mut first = None;
        while let Some((own, step)) = self.steps.pop_if(|(own, _)| *own >= position) {
            self.bytes -= self.bytes_added_by(&step);
            first = Some(own);
        }
        first
    }

    /// The step from a position if it is typed, and how many typed steps come before it.
    pub fn locate(&self, position: usize) -> (Option<&TypedStep>, usize) {
        let earlier = self.steps.partition_point(|(own, _)| *own < position);
        let step = self.steps.get(earlier).filter(|(own, _)| *own == position);
        (step.map(|(_, step)| step), earlier)
    }

    /// How many were typed before the script's step with this index.
    pub fn count_before_script_step(&self, index: usize) -> usize {
        self.steps.partition_point(|step| {
            let earlier = self.steps.element_offset(step).unwrap_or_default();
            step.0 - earlier <= index
        })
    }

    /// A step keeps its text alive, which it may share with the step before it.
    fn bytes_added_by(&self, step: &TypedStep) -> usize {
        let text = step.text();
        let is_shared = self.steps.last().is_some_and(|(_, last)| Arc::ptr_eq(last.text(), text));
        let text_bytes =
            if is_shared { 0 } else { size_of::<SourceChunk>() + text.content().len() };
        text_bytes + if let TypedStep::Command(_) = step { COMMAND_BYTES } else { STEP_BYTES }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::source::Source;
    use crate::language::syntax::ItemStream;

    #[test]
    fn the_limit_counts_the_text_and_is_freed_by_going_back() {
        let items = |text: &str| ItemStream::new(Source::from_bytes("", text)).collect::<Vec<_>>();
        let long = |_| Arc::new(SourceChunk::new("".into(), 1, "L".repeat(1 << 20)));
        let (texts, mut steps) = ([0, 1].map(long), TypedSteps::default());
        let operation = Operation::Swipe(crate::board::Direction::Left);
        while steps.check_room(&items("L")).is_ok() {
            let text = Arc::clone(&texts[steps.len() % 2]);
            steps.push(steps.len(), TypedStep::Operation { operation, text, start: 0 });
        }
        assert_eq!(steps.len(), 512);
        assert!(steps.check_room(&items("print")).is_ok());
        assert_eq!((steps.drop_from(0), steps.bytes), (Some(0), 0));
    }
}
