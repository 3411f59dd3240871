//! A run that can go forward and back.
//!
//! A *position* is a number of steps taken, typed ones included. Going back drops the typed steps
//! that it passes, so they all lie behind the present, and the steps ahead are all the script's.

mod sequence;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use sequence::{CHECKPOINT_STEPS, Snapshot, StepSequence};

use super::place::NamedPlace;
use super::script::Script;
use super::step_list::StepKind;
use crate::board::{Operation, Tile};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Machine, Sink};
use crate::language::syntax::{Item, Statement};

/// The steps, the present state, and what is known of the positions that have been passed. When a
/// typed step is inserted or dropped, all that is known of later positions is forgotten.
pub(super) struct Timeline {
    steps: StepSequence,
    now: Snapshot,
    /// The furthest position that has been reached.
    furthest: usize,
    /// The states from which the others are replayed, in order. The first is at position 0.
    checkpoints: Vec<Snapshot>,
    /// The position just after each `expect` of the script that failed.
    failed_expects: BTreeSet<usize>,
    /// The `expect`s that were typed at each position.
    expectations: BTreeMap<usize, Vec<TypedExpect>>,
}

/// An `expect` that was typed. It is no step, but `:save` writes it if it held.
pub(super) struct TypedExpect {
    /// The statement, with any `?` filled in.
    pub text: String,
    pub has_held: bool,
}

/// What is known of the present and the past.
impl Timeline {
    /// A timeline that stands before the script's first step.
    pub fn new(mut machine: Machine, script: Script) -> Self {
        machine.start_source();
        let now = Snapshot {
            position: 0,
            machine,
        };
        Self {
            steps: StepSequence::new(script),
            checkpoints: vec![now.clone()],
            now,
            furthest: 0,
            failed_expects: BTreeSet::new(),
            expectations: BTreeMap::new(),
        }
    }

    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    pub fn machine(&self) -> &Machine {
        &self.now.machine
    }

    pub fn position(&self) -> usize {
        self.now.position
    }

    pub fn steps(&self) -> &StepSequence {
        &self.steps
    }

    pub fn script(&self) -> &Script {
        self.steps.script()
    }

    pub fn into_script(self) -> Script {
        self.steps.into_script()
    }

    /// How many of the script's steps have been taken, which is also the index of its next one.
    pub fn script_steps_taken(&self) -> usize {
        self.position() - self.typed_count()
    }

    /// How many typed steps there are. All of them have been taken.
    pub fn typed_count(&self) -> usize {
        self.steps.typed_count()
    }

    /// Where the script's next step is written, or else the error that ends the script.
    pub fn next_in_script(&self) -> Option<Span> {
        match self.script().steps.statement(self.script_steps_taken()) {
            Some(statement) => Some(statement.span),
            None => self.script().error.as_ref()?.span().cloned(),
        }
    }

    /// The step that led here.
    pub fn last_step(&self) -> Option<Statement> {
        self.steps.statement(self.position().checked_sub(1)?)
    }

    pub fn last_step_is_typed(&self) -> bool {
        self.position() > 0 && self.steps.is_typed(self.position() - 1)
    }

    /// The kind of each step from a position up to the present. There are none from a later one.
    pub fn kinds_since(&self, start: usize) -> impl Iterator<Item = StepKind> {
        (start..self.position()).filter_map(|position| self.steps.kind(position))
    }

    /// A tile of each pair that has merged on the present board since an earlier snapshot.
    pub fn merges_since(&self, earlier: &Snapshot) -> Vec<Tile> {
        let mut snapshot = earlier.clone();
        let mut merges = Vec::new();
        for kind in self.kinds_since(earlier.position) {
            if let StepKind::Operation(Operation::Swipe(direction)) = kind {
                merges.extend(snapshot.machine.game().merges(direction));
            } else if kind.replaces_board() {
                merges.clear();
            }
            let next = snapshot.position + 1;
            self.steps.replay(&mut snapshot, next);
        }
        merges
    }

    /// Whether the step that leads to a position is an `expect` that has failed.
    pub fn has_failed_expect_at(&self, position: usize) -> bool {
        self.failed_expects.contains(&position)
    }

    pub fn last_failed_expect_before(&self, position: usize) -> Option<usize> {
        self.failed_expects.range(..position).next_back().copied()
    }

    /// The `expect`s that were typed at a position.
    pub fn expectations_at(&self, position: usize) -> &[TypedExpect] {
        self.expectations.get(&position).map_or(&[], Vec::as_slice)
    }

    /// The state at a position that has been passed.
    pub fn snapshot_at(&self, position: usize) -> Snapshot {
        let mut snapshot = self.checkpoint_at(position).clone();
        self.steps.replay(&mut snapshot, position);
        snapshot
    }

    /// The last checkpoint that is not after a position.
    pub fn checkpoint_at(&self, position: usize) -> &Snapshot {
        let count = self
            .checkpoints
            .partition_point(|checkpoint| checkpoint.position <= position);
        &self.checkpoints[count - 1]
    }
}

/// Moving. A move that fails has ended just before the step at fault.
impl Timeline {
    /// Takes `count` steps, or as many as the script has left.
    pub fn step(&mut self, count: usize, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let end = self.position().saturating_add(count);
        while self.position() < end {
            if !self.advance(end, sink)? {
                break;
            }
        }
        Ok(())
    }

    /// Takes a batch of operations or one other step, without passing `end`. Returns `false` at the
    /// end of the script.
    pub fn advance(&mut self, end: usize, sink: &mut dyn Sink) -> Result<bool, Diagnostic> {
        sink.check_interrupt()?;
        let end = end.min(self.next_checkpoint());
        self.steps.apply_operations(&mut self.now, end);
        let Some(statement) = self.steps.statement(self.position()) else {
            return match &self.script().error {
                Some(error) => Err(self.machine().with_working_fixes(error.clone())),
                None => Ok(false),
            };
        };
        let result = self.take_step(&statement, sink);
        if result.is_err() {
            // Reports point at the last operation taken. A batch does not record it; a replay does.
            self.now = self.snapshot_at(self.position());
        }
        self.note_progress();
        result.map(|()| true)
    }

    /// Goes to a line or a case. Steps that were passed before print nothing.
    pub fn go_to(&mut self, place: &NamedPlace, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let target = place.position(&self.steps)?;
        if target < self.position() {
            self.back_to(target);
            return Ok(());
        }
        // The steps up to the furthest position are replayed silently, and only the rest are run.
        self.now = self.snapshot_at(target.min(self.furthest));
        self.step(target - self.position(), sink)?;
        // A line beyond a syntax error cannot be reached.
        if let NamedPlace::Line(line) = place
            && let Some(error) = &self.script().error
            && error.line().is_none_or(|error_line| error_line < *line)
        {
            return Err(self.machine().with_working_fixes(error.clone()));
        }
        Ok(())
    }

    /// Goes back to a position, and drops the typed steps after it.
    pub fn back_to(&mut self, position: usize) {
        if let Some(first_dropped) = self.steps.drop_typed(position) {
            self.forget_after(first_dropped);
        }
        self.now = self.snapshot_at(position);
    }

    /// Takes the steps of an item that is not the script's, or none of them if one fails.
    pub fn insert(&mut self, item: &Item) -> Result<(), Diagnostic> {
        // A trial on a copy finds any error before the timeline changes.
        apply_silently(item, &mut self.machine().clone())?;
        let count_before = self.typed_count();
        self.steps.insert(self.position(), item)?;
        self.forget_after(self.position());

        let end = self.position() + (self.typed_count() - count_before);
        while self.position() < end {
            let stop = end.min(self.next_checkpoint());
            self.steps.replay(&mut self.now, stop);
            self.note_progress();
        }
        Ok(())
    }

    /// Keeps an `expect` that was typed at a position, for `:save`.
    pub fn keep_expectation(&mut self, position: usize, expectation: TypedExpect) {
        let kept = self.expectations.entry(position).or_default();
        kept.push(expectation);
    }

    /// Takes one of the script's steps, with its output.
    fn take_step(&mut self, statement: &Statement, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let effect = self.now.machine.execute(statement)?;
        let has_held = effect.evaluate(&self.now.machine, &statement.span, sink)?;
        self.now.position += 1;
        if has_held == Some(false) {
            self.failed_expects.insert(self.now.position);
        }
        Ok(())
    }

    /// The position of the next new checkpoint, which a move must not jump over.
    fn next_checkpoint(&self) -> usize {
        let last = self.checkpoints.last().map_or(0, |last| last.position);
        self.steps.checkpoint_after(last)
    }

    /// Notes that the present position was reached, and keeps its state if a checkpoint is due.
    fn note_progress(&mut self) {
        self.furthest = self.furthest.max(self.position());
        if self.position() >= self.next_checkpoint() {
            self.checkpoints.push(self.now.clone());
        }
    }

    /// Forgets all that is known of later positions, since the steps that led to them have changed.
    fn forget_after(&mut self, position: usize) {
        self.furthest = position;
        let kept = self
            .checkpoints
            .partition_point(|checkpoint| checkpoint.position <= position);
        self.checkpoints.truncate(kept);
        // `split_off` removes the entries from this key on.
        self.failed_expects.split_off(&(position + 1));
        self.expectations.split_off(&(position + 1));
    }
}

/// Takes an item's steps on a machine, without computing what they print or expect.
pub(super) fn apply_silently(item: &Item, machine: &mut Machine) -> Result<(), Diagnostic> {
    match item {
        Item::Operations(operations) => machine.execute_all(operations),
        Item::Command(statement) => machine.execute(statement).map(drop),
        Item::Error(error, _) => Err(error.clone()),
    }
}
