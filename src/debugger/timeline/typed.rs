//! The steps that were typed, each with its place among the script's, within a memory limit.

use std::sync::Arc;

use super::kind::StepKind;
use crate::debugger::error::DebuggerError;
use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::{Item, Statement};

/// Room for the longest line, of 2^24 swipes.
const MAX_BYTES: usize = 512 << 20;

/// It is stored without its statement, since there may be millions on one line.
pub(super) struct TypedStep {
    /// The position that it was taken from.
    position: usize,
    pub kind: StepKind,
    text: Arc<SourceChunk>,
    start: u32,
}

#[derive(Default)]
pub(super) struct TypedSteps {
    steps: Vec<TypedStep>,
    /// About how much memory the steps and their text take.
    bytes: usize,
}

impl TypedStep {
    pub fn statement(&self) -> Statement {
        self.kind.statement(&self.text, self.start as usize)
    }
}

impl TypedSteps {
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Fails if the steps of a line would pass the memory limit.
    pub fn check_room(&self, items: &[Item]) -> Result<(), DebuggerError> {
        let steps = |item: &Item| match item {
            Item::Operations(operations) => operations.list().len(),
            Item::Command(statement) => usize::from(StepKind::of(statement) != StepKind::Output),
            Item::Error(..) => 0,
        };
        let needed = items.iter().map(steps).sum::<usize>() * size_of::<TypedStep>();
        if needed > MAX_BYTES.saturating_sub(self.bytes) {
            return Err(DebuggerError::TooManyTypedSteps { max_bytes: MAX_BYTES });
        }
        Ok(())
    }

    pub fn push(&mut self, position: usize, statement: &Statement) {
        let (kind, text) = (StepKind::of(statement), Arc::clone(&statement.span.chunk));
        let start = statement.span.range.start.try_into().expect("a typed line is below 4 GiB");
        self.bytes += self.bytes_added_by(&text);
        self.steps.push(TypedStep { position, kind, text, start });
    }

    /// Drops the steps from a position on, and gives the position of the first.
    pub fn drop_from(&mut self, position: usize) -> Option<usize> {
        let mut first = None;
        while let Some(step) = self.steps.pop_if(|step| step.position >= position) {
            self.bytes -= self.bytes_added_by(&step.text);
            first = Some(step.position);
        }
        first
    }

    /// The step from a position if it is typed, and how many typed steps come before it.
    pub fn locate(&self, position: usize) -> (Option<&TypedStep>, usize) {
        let earlier = self.steps.partition_point(|step| step.position < position);
        (self.steps.get(earlier).filter(|step| step.position == position), earlier)
    }

    /// How many were typed before the script's step with this index.
    pub fn count_before_script_step(&self, index: usize) -> usize {
        self.steps.partition_point(|step| {
            let earlier = self.steps.element_offset(step).unwrap_or_default();
            step.position - earlier <= index
        })
    }

    /// A step keeps its text alive, which it may share with the step before it.
    fn bytes_added_by(&self, text: &Arc<SourceChunk>) -> usize {
        let is_shared = self.steps.last().is_some_and(|last| Arc::ptr_eq(&last.text, text));
        let text_bytes = size_of::<SourceChunk>() + text.content().len();
        size_of::<TypedStep>() + if is_shared { 0 } else { text_bytes }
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
        let operation = crate::board::Operation::Swipe(crate::board::Direction::Left);
        while steps.check_room(&items("L")).is_ok() {
            steps
                .push(steps.len(), &Statement::operation_at(operation, &texts[steps.len() % 2], 0));
        }
        assert_eq!(steps.len(), 512);
        assert!(steps.check_room(&items("print")).is_ok());
        assert_eq!((steps.drop_from(0), steps.bytes), (Some(0), 0));
    }
}
