//! The script's steps and the typed ones as one sequence, and replaying them without output.

use std::sync::Arc;

use super::script::{Script, StepKind};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk};
use crate::language::machine::Machine;
use crate::language::syntax::{Item, Statement};

/// The most steps between two checkpoints. On the largest board they take some milliseconds to
/// replay, and the checkpoints of 10^7 steps take 80 MB.
pub(super) const CHECKPOINT_STEPS: usize = 1024;

/// About the most text between two checkpoints, since grids are slow to parse again.
const CHECKPOINT_BYTES: u32 = 16 << 10;

const MAX_TYPED_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub position: usize,
    pub machine: Machine,
}

pub(crate) struct Steps {
    pub script: Script,
    typed: Vec<Typed>,
}

/// Steps that were typed one after another, in one text.
struct Typed {
    steps: Script,
    /// The position that the first was taken from.
    position: usize,
    /// The index of the script's step that comes next.
    next: usize,
    /// About the memory that this and all earlier ones take, besides their steps.
    bytes: usize,
}

impl Typed {
    fn end(&self) -> usize {
        self.position + self.steps.len()
    }
}

impl Steps {
    pub fn new(script: Script) -> Self {
        Self {
            script,
            typed: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.script.len() + self.typed_len()
    }

    pub fn typed_len(&self) -> usize {
        self.typed.last().map_or(0, |last| last.end() - last.next)
    }

    pub fn is_typed(&self, position: usize) -> bool {
        !std::ptr::eq(self.locate(position).0, &raw const self.script)
    }

    pub(super) fn kind(&self, position: usize) -> Option<StepKind> {
        let (script, index) = self.locate(position);
        script.kind(index)
    }

    pub fn statement(&self, position: usize) -> Option<Statement> {
        let (script, index) = self.locate(position);
        script.statement(index)
    }

    /// The position just before a line's first step, after whatever was typed there.
    pub fn position_of(&self, line: usize) -> usize {
        let index = self.script.first_step_from(line);
        let earlier = &self.typed[..self.typed.partition_point(|typed| typed.next <= index)];
        earlier
            .last()
            .map_or(index, |last| last.end() + index - last.next)
    }

    /// Where the checkpoint after the one at `position` belongs.
    pub fn checkpoint_after(&self, position: usize) -> usize {
        let (script, index) = self.locate(position);
        let short = script.steps_within(index, CHECKPOINT_BYTES);
        position + short.unwrap_or(CHECKPOINT_STEPS).clamp(1, CHECKPOINT_STEPS)
    }

    /// Fails once the typed steps have passed their memory limit.
    pub fn check_room(&self) -> Result<(), Diagnostic> {
        if self.typed.last().map_or(0, |last| last.bytes) + 8 * self.typed_len() < MAX_TYPED_BYTES {
            return Ok(());
        }
        Err(
            Diagnostic::new(Code::Limit, "the typed steps take more than 512 MiB")
                .with_help("`:reset` drops them; `ops run` takes a script of any length"),
        )
    }

    /// Adds steps that are written in `text`, at a position that no typed step comes after.
    pub fn insert(
        &mut self,
        position: usize,
        item: Item,
        text: Arc<SourceChunk>,
    ) -> Result<(), Diagnostic> {
        let (next, bytes) = (
            position - self.typed_len(),
            self.typed.last().map_or(0, |it| it.bytes),
        );
        let text_bytes = match self
            .typed
            .last_mut()
            .filter(|it| Arc::ptr_eq(&it.steps.text, &text))
        {
            Some(last) if last.next == next => return last.steps.add(item),
            Some(_) => 0,
            None => size_of::<SourceChunk>() + text.content().len(),
        };
        let (steps, bytes) = (Script::of(text), bytes + size_of::<Typed>() + text_bytes);
        self.typed
            .push_mut(Typed {
                steps,
                position,
                next,
                bytes,
            })
            .steps
            .add(item)
    }

    /// Drops the typed steps from a position on, and gives the position of the first.
    pub fn drop_typed(&mut self, position: usize) -> Option<usize> {
        let index = self.typed.partition_point(|typed| typed.end() <= position);
        let first = self.typed.get_mut(index)?;
        let kept = position.saturating_sub(first.position);
        first.steps.truncate(kept);
        let end = first.end();
        self.typed.truncate(index + usize::from(kept > 0));
        Some(end)
    }

    /// Goes over steps that have been taken before, and so cannot fail.
    pub fn replay(&self, snapshot: &mut Snapshot, end: usize) {
        while snapshot.position < end {
            self.apply_operations(snapshot, end);
            assert!(
                self.execute_one(snapshot),
                "a step does the same every time"
            );
        }
    }

    /// Applies the operations that come next as one batch, up to any that fails. It leaves the last
    /// one before `end`, since only a step taken singly can be pointed at in a report.
    pub fn apply_operations(&self, snapshot: &mut Snapshot, end: usize) {
        let operation = |position| match self.kind(position)? {
            StepKind::Operation(operation) => Some(operation),
            _ => None,
        };
        let operations: Vec<_> = (snapshot.position..end).map_while(operation).collect();
        if let Some((_, others)) = operations.split_last() {
            snapshot.position += snapshot
                .machine
                .apply_all(others)
                .err()
                .map_or(others.len(), |(index, _)| index);
        }
    }

    /// Takes one step for its values alone: no report can point at it. Says whether it succeeded.
    pub fn apply_one(&self, snapshot: &mut Snapshot) -> bool {
        let Some(StepKind::Operation(operation)) = self.kind(snapshot.position) else {
            return self.execute_one(snapshot);
        };
        snapshot.position += 1;
        snapshot.machine.apply_all(&[operation]).is_ok()
    }

    /// Takes one step without its output. Says whether it succeeded.
    fn execute_one(&self, snapshot: &mut Snapshot) -> bool {
        let position = snapshot.position;
        snapshot.position += 1;
        self.kind(position) == Some(StepKind::Output)
            || self
                .statement(position)
                .is_some_and(|step| snapshot.machine.execute(&step).is_ok())
    }

    /// The steps that hold the one from a position, and its index among them.
    fn locate(&self, position: usize) -> (&Script, usize) {
        match self.typed[..self
            .typed
            .partition_point(|typed| typed.position <= position)]
            .last()
        {
            Some(last) if position < last.end() => (&last.steps, position - last.position),
            Some(last) => (&self.script, last.next + position - last.end()),
            None => (&self.script, position),
        }
    }
}
