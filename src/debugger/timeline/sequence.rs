//! The script's steps and the typed ones as one sequence, and replaying them without output.

use std::sync::Arc;

use crate::debugger::script::{Script, out_of_memory};
use crate::debugger::step_list::{BYTES_PER_STEP, StepKind, StepList};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk};
use crate::language::machine::Machine;
use crate::language::syntax::{Item, Statement};

/// The most steps between two checkpoints. On the largest board they take some milliseconds to
/// replay, and the checkpoints of 10^7 steps take 80 MB.
pub(in crate::debugger) const CHECKPOINT_STEPS: usize = 1024;

/// About the most text between two checkpoints, since grids are slow to parse again.
const CHECKPOINT_BYTES: u32 = 16 << 10;

/// The most memory that the typed steps may take, with their texts.
const MAX_TYPED_MIB: usize = 512;

/// The state after a number of steps.
#[derive(Clone)]
pub(in crate::debugger) struct Snapshot {
    pub position: usize,
    pub machine: Machine,
}

/// The steps of a script, with typed steps inserted among them.
pub(in crate::debugger) struct StepSequence {
    script: Script,
    /// In the order of their positions.
    insertions: Vec<Insertion>,
}

/// Steps that were typed one after another, in one text.
struct Insertion {
    steps: StepList,
    /// The position that the first of them was taken from.
    start: usize,
    /// How many of the script's steps come before them.
    script_steps: usize,
    /// About the memory that this insertion and all earlier ones take, not counting their steps.
    bytes_so_far: usize,
}

/// A case whose `test` was typed.
pub(in crate::debugger) struct TypedCase {
    pub name: String,
    /// The position just after its `test`.
    pub position: usize,
}

impl Insertion {
    /// The position after its last step.
    fn end(&self) -> usize {
        self.start + self.steps.len()
    }

    /// How many typed steps this insertion and all earlier ones have.
    fn typed_count_so_far(&self) -> usize {
        self.end() - self.script_steps
    }
}

impl StepSequence {
    pub fn new(script: Script) -> Self {
        Self {
            script,
            insertions: Vec::new(),
        }
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn into_script(self) -> Script {
        self.script
    }

    pub fn len(&self) -> usize {
        self.script.steps.len() + self.typed_count()
    }

    pub fn typed_count(&self) -> usize {
        self.insertions
            .last()
            .map_or(0, Insertion::typed_count_so_far)
    }

    /// Whether the step that is taken from this position is a typed one.
    pub fn is_typed(&self, position: usize) -> bool {
        self.last_insertion_at(position)
            .is_some_and(|insertion| position < insertion.end())
    }

    pub fn kind(&self, position: usize) -> Option<StepKind> {
        let (steps, index) = self.locate(position);
        steps.kind(index)
    }

    pub fn statement(&self, position: usize) -> Option<Statement> {
        let (steps, index) = self.locate(position);
        steps.statement(index)
    }

    /// The position just before the script's step with this index, after whatever was typed there.
    pub fn position_of(&self, index: usize) -> usize {
        let earlier = self
            .insertions
            .partition_point(|insertion| insertion.script_steps <= index);
        let last = self.insertions[..earlier].last();
        index + last.map_or(0, Insertion::typed_count_so_far)
    }

    /// The cases that were typed, in order.
    pub fn typed_cases(&self) -> Vec<TypedCase> {
        let mut cases = Vec::new();
        for Insertion { steps, start, .. } in &self.insertions {
            for index in 0..steps.len() {
                if steps.kind(index) == Some(StepKind::Test)
                    && let Some(statement) = steps.statement(index)
                    && let Some(name) = statement.test_name()
                {
                    cases.push(TypedCase {
                        name: name.to_owned(),
                        position: start + index + 1,
                    });
                }
            }
        }
        cases
    }

    /// The names of the script's cases, and then of the typed ones.
    pub fn case_names(&self) -> Vec<String> {
        let in_script = self.script.cases.iter().map(|case| case.name.clone());
        let typed = self.typed_cases().into_iter().map(|case| case.name);
        in_script.chain(typed).collect()
    }

    /// Where the checkpoint after the one at `position` belongs.
    pub fn checkpoint_after(&self, position: usize) -> usize {
        let (steps, index) = self.locate(position);
        match steps.count_within(index, CHECKPOINT_BYTES) {
            Some(count) => position + count.clamp(1, CHECKPOINT_STEPS),
            None => position + CHECKPOINT_STEPS,
        }
    }

    /// Adds the steps of a typed item at a position that no typed step comes after.
    pub fn insert(&mut self, position: usize, item: &Item) -> Result<(), Diagnostic> {
        let text = match item {
            Item::Operations(operations) => &operations.last_span().chunk,
            Item::Command(statement) => &statement.span.chunk,
            Item::Error(error, _) => return Err(error.clone()),
        };
        let mut bytes_so_far = self.insertions.last().map_or(0, |last| last.bytes_so_far);
        if bytes_so_far + BYTES_PER_STEP * self.typed_count() >= MAX_TYPED_MIB << 20 {
            return Err(too_many_typed_steps());
        }

        let shares_text = self
            .insertions
            .last()
            .is_some_and(|last| Arc::ptr_eq(last.steps.text(), text));
        // Steps that go on from the last insertion, in its text, join it.
        if shares_text
            && let Some(last) = self.insertions.last_mut()
            && last.end() == position
        {
            return last
                .steps
                .push(item)
                .map_err(|_| out_of_memory(text.file()));
        }

        bytes_so_far += size_of::<Insertion>();
        if !shares_text {
            bytes_so_far += size_of::<SourceChunk>() + text.content().len();
        }
        let mut steps = StepList::new(Arc::clone(text));
        steps.push(item).map_err(|_| out_of_memory(text.file()))?;
        self.insertions.push(Insertion {
            steps,
            start: position,
            script_steps: position - self.typed_count(),
            bytes_so_far,
        });
        Ok(())
    }

    /// Drops the typed steps from a position on. Returns the position of the first, if there was one.
    pub fn drop_typed(&mut self, position: usize) -> Option<usize> {
        let index = self
            .insertions
            .partition_point(|insertion| insertion.end() <= position);
        let first = self.insertions.get_mut(index)?;
        if position <= first.start {
            let start = first.start;
            self.insertions.truncate(index);
            return Some(start);
        }
        first.steps.truncate(position - first.start);
        self.insertions.truncate(index + 1);
        Some(position)
    }

    /// Takes a snapshot up to `end`, over steps that have been taken before and so cannot fail.
    pub fn replay(&self, snapshot: &mut Snapshot, end: usize) {
        while snapshot.position < end {
            self.apply_operations(snapshot, end);
            let has_succeeded = self.take_silently(snapshot);
            assert!(has_succeeded, "a step does the same every time");
        }
    }

    /// Applies the operations that come next as one batch, up to any that fails. It leaves the last
    /// one before `end` to the caller, since a report can only point at a step that was taken singly.
    pub fn apply_operations(&self, snapshot: &mut Snapshot, end: usize) {
        let mut batch = Vec::new();
        for position in snapshot.position..end {
            let Some(StepKind::Operation(operation)) = self.kind(position) else {
                break;
            };
            batch.push(operation);
        }
        if batch.pop().is_none() {
            return;
        }
        snapshot.position += match snapshot.machine.apply_all(&batch) {
            Ok(()) => batch.len(),
            Err((failed_index, _)) => failed_index,
        };
    }

    /// Like [`Self::take_silently`], but it does not record where an operation is written. The
    /// snapshot is then good for values, but not for reports.
    pub fn take_quickly(&self, snapshot: &mut Snapshot) -> bool {
        let Some(StepKind::Operation(operation)) = self.kind(snapshot.position) else {
            return self.take_silently(snapshot);
        };
        snapshot.position += 1;
        snapshot.machine.apply_all(&[operation]).is_ok()
    }

    /// Takes one step without its output, and says whether it succeeded.
    fn take_silently(&self, snapshot: &mut Snapshot) -> bool {
        let position = snapshot.position;
        snapshot.position += 1;
        if self.kind(position) == Some(StepKind::Output) {
            return true;
        }
        match self.statement(position) {
            Some(statement) => snapshot.machine.execute(&statement).is_ok(),
            None => false,
        }
    }

    /// The list that holds the step from this position, and the step's index in that list.
    pub fn locate(&self, position: usize) -> (&StepList, usize) {
        match self.last_insertion_at(position) {
            Some(last) if position < last.end() => (&last.steps, position - last.start),
            Some(last) => (&self.script.steps, position - last.typed_count_so_far()),
            None => (&self.script.steps, position),
        }
    }

    /// The last insertion that starts at this position or before it.
    fn last_insertion_at(&self, position: usize) -> Option<&Insertion> {
        let count = self
            .insertions
            .partition_point(|insertion| insertion.start <= position);
        self.insertions[..count].last()
    }
}

fn too_many_typed_steps() -> Diagnostic {
    let message = format!("the typed steps take more than {MAX_TYPED_MIB} MiB");
    Diagnostic::new(Code::Limit, message)
        .with_help("`:reset` drops them; `ops run` takes a script of any length")
}
