//! The script's steps and the typed ones as one sequence, and replaying them without output.

use super::kind::StepKind;
use super::script::Script;
use super::typed::{TypedStep, TypedSteps};
use crate::language::machine::Machine;
use crate::language::syntax::Statement;

/// The most steps between two checkpoints. On the largest board they take some milliseconds to
/// replay, and the checkpoints of 10^7 steps take 80 MB.
pub(super) const CHECKPOINT_STEPS: usize = 1024;

/// About the most text between two checkpoints, since grids are slow to parse again.
const CHECKPOINT_BYTES: u32 = 16 << 10;

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub position: usize,
    pub machine: Machine,
}

pub(crate) struct Steps {
    pub script: Script,
    pub(super) typed: TypedSteps,
}

impl Steps {
    pub fn new(script: Script) -> Self {
        Self { script, typed: TypedSteps::default() }
    }

    pub fn len(&self) -> usize {
        self.script.len() + self.typed.len()
    }

    pub fn is_typed(&self, position: usize) -> bool {
        self.locate(position).0.is_some()
    }

    pub(super) fn kind(&self, position: usize) -> Option<StepKind> {
        let (typed, index) = self.locate(position);
        typed.map(|step| step.kind).or_else(|| self.script.kind(index))
    }

    pub fn statement(&self, position: usize) -> Option<Statement> {
        let (typed, index) = self.locate(position);
        typed.map(TypedStep::statement).or_else(|| self.script.statement(index))
    }

    /// The position just before a line's first step, after whatever was typed there.
    pub fn position_of(&self, line: usize) -> usize {
        let index = self.script.first_step_from(line);
        index + self.typed.count_before_script_step(index)
    }

    /// Where the checkpoint after the one at `position` belongs.
    pub fn checkpoint_after(&self, position: usize) -> usize {
        let short = self.script.steps_within(self.locate(position).1, CHECKPOINT_BYTES);
        position + short.unwrap_or(CHECKPOINT_STEPS).clamp(1, CHECKPOINT_STEPS)
    }

    /// Goes over steps that have been taken before, and so cannot fail.
    pub fn replay(&self, snapshot: &mut Snapshot, end: usize) {
        while snapshot.position < end {
            self.apply_operations(snapshot, end);
            assert!(self.execute_one(snapshot), "a step does the same every time");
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
            snapshot.position +=
                snapshot.machine.apply_all(others).err().map_or(others.len(), |(index, _)| index);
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
            || self.statement(position).is_some_and(|step| snapshot.machine.execute(&step).is_ok())
    }

    /// The step from a position if it is typed, and the index of the script's next one.
    fn locate(&self, position: usize) -> (Option<&TypedStep>, usize) {
        let (typed, earlier) = self.typed.locate(position);
        (typed, position - earlier)
    }
}
