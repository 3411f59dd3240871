//! A run that can go back and forth.
//!
//! A *position* is a number of steps taken, typed ones included. Going back drops the typed steps
//! that it passes, so they all lie behind the present, and the steps ahead are all the script's.

mod breakpoints;
mod movement;
mod saving;
mod script;
mod steps;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(super) use breakpoints::{Breakpoint, Breakpoints, Hit};
pub(super) use script::Script;
pub(super) use steps::Snapshot;

use crate::board::{Operation, Tile};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Machine, Sink};
use crate::language::syntax::{Item, Statement};
use script::StepKind;
use steps::Steps;

/// What it knows of the positions that have been passed holds until an earlier step changes.
pub(super) struct Timeline {
    pub steps: Steps,
    now: Snapshot,
    furthest: usize,
    checkpoints: Vec<Snapshot>,
    /// The position just after each `expect` of the script that failed.
    failures: BTreeSet<usize>,
    /// The typed `expect`s that passed at each position, as lines of a script.
    expectations: BTreeMap<usize, String>,
}

impl Timeline {
    /// Waits before the script's first step.
    pub fn new(mut machine: Machine, script: Script) -> Self {
        machine.start_source();
        let now = Snapshot {
            position: 0,
            machine,
        };
        let (steps, checkpoints) = (Steps::new(script), vec![now.clone()]);
        let (failures, expectations) = Default::default();
        Self {
            steps,
            now,
            furthest: 0,
            checkpoints,
            failures,
            expectations,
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

    pub fn script(&self) -> &Script {
        &self.steps.script
    }

    /// Where the script's next step is written, or else the error that ends it.
    pub fn next_in_script(&self) -> Option<Span> {
        let step = self
            .script()
            .statement(self.script_steps())
            .map(|statement| statement.span);
        step.or_else(|| self.script().error.as_ref()?.span().cloned())
    }

    /// How many of the script's steps are behind, which is also the index of its next one.
    pub fn script_steps(&self) -> usize {
        self.position() - self.typed_steps()
    }

    pub fn typed_steps(&self) -> usize {
        self.steps.typed_len()
    }

    /// The step that led here.
    pub fn last_step(&self) -> Option<Statement> {
        self.steps.statement(self.position().checked_sub(1)?)
    }

    pub fn last_step_is_typed(&self) -> bool {
        self.position()
            .checked_sub(1)
            .is_some_and(|position| self.steps.is_typed(position))
    }

    /// Runs a typed line, or none of it if any of it is an error. A statement that only prints or
    /// expects does not become a step.
    pub fn enter(&mut self, items: Vec<Item>, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let mut trial = self.machine().clone();
        for item in &items {
            match item {
                Item::Operations(operations) => trial.execute_all(operations)?,
                Item::Command(statement) => drop(trial.execute(statement)?),
                Item::Error(error, _) => return Err(error.clone()),
            }
        }
        self.steps.check_room()?;
        for item in items {
            let span = match &item {
                Item::Command(statement) if StepKind::of(statement) == StepKind::Output => {
                    sink.check_interrupt()?;
                    if self.execute(statement, sink)? == Some(true) {
                        let lines = self.expectations.entry(self.position()).or_default();
                        lines.extend([&statement.to_string(), "\n"]);
                    }
                    continue;
                }
                Item::Command(statement) => &statement.span,
                Item::Operations(operations) => operations.last_span(),
                Item::Error(..) => continue,
            };
            let (text, done) = (Arc::clone(&span.chunk), self.script_steps());
            self.forget_after(self.position());
            self.steps.insert(self.position(), item, text)?;
            self.replay_to(done + self.typed_steps());
        }
        Ok(())
    }

    /// Takes one step that is not the script's.
    pub fn insert(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        self.enter(vec![Item::Command(statement)], &mut Vec::new())
    }

    pub fn back_to(&mut self, position: usize) {
        if let Some(first_dropped) = self.steps.drop_typed(position) {
            self.forget_after(first_dropped);
        }
        self.now = self.snapshot_at(position);
    }

    /// A tile of each pair that has merged since an earlier snapshot.
    pub fn merges_since(&self, earlier: &Snapshot) -> Vec<Tile> {
        let (mut snapshot, mut merges) = (earlier.clone(), Vec::new());
        for position in earlier.position..self.position() {
            if let Some(StepKind::Operation(Operation::Swipe(to))) = self.steps.kind(position) {
                merges.extend(snapshot.machine.game().merges(to));
            }
            self.steps.replay(&mut snapshot, position + 1);
        }
        merges
    }

    /// The state at a position that has been passed.
    pub fn snapshot_at(&self, position: usize) -> Snapshot {
        let mut snapshot = self.checkpoint_at(position).clone();
        self.steps.replay(&mut snapshot, position);
        snapshot
    }

    /// Takes typed steps that are known not to fail.
    fn replay_to(&mut self, end: usize) {
        while self.position() < end {
            let stop = end.min(self.next_checkpoint());
            self.steps.replay(&mut self.now, stop);
            self.record();
        }
    }

    /// The last checkpoint that is not after a position.
    fn checkpoint_at(&self, position: usize) -> &Snapshot {
        &self.checkpoints[self
            .checkpoints
            .partition_point(|own| own.position <= position)
            - 1]
    }

    /// The position of the next new checkpoint, which a run must not jump over.
    fn next_checkpoint(&self) -> usize {
        self.steps
            .checkpoint_after(self.checkpoints.last().map_or(0, |last| last.position))
    }

    /// Notes that the present was reached, and keeps it if a checkpoint is due.
    fn record(&mut self) {
        self.furthest = self.furthest.max(self.position());
        if self.position() >= self.next_checkpoint() {
            self.checkpoints.push(self.now.clone());
        }
    }

    fn forget_after(&mut self, position: usize) {
        self.furthest = position;
        while self
            .checkpoints
            .pop_if(|last| last.position > position)
            .is_some()
        {}
        self.failures.split_off(&(position + 1));
        self.expectations.split_off(&(position + 1));
    }

    /// Runs a statement with its output. If it is an `expect`, says whether it held.
    fn execute(
        &mut self,
        statement: &Statement,
        sink: &mut dyn Sink,
    ) -> Result<Option<bool>, Diagnostic> {
        let machine = &mut self.now.machine;
        machine
            .execute(statement)?
            .evaluate(machine, &statement.span, sink)
    }
}
