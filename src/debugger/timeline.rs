//! A run that can go back and forth.
//!
//! A *position* is a number of steps taken, typed ones included. Going back drops the typed steps
//! that it passes, so they all lie behind the present, and the way ahead is the script's alone.

mod checkpoints;
mod saving;
mod script;
mod steps;
mod stops;
#[cfg(test)]
mod tests;
mod travel;

pub(crate) use script::Script;
pub(crate) use stops::{Breakpoints, Hit, Stop};
pub(crate) use travel::Halt;

use crate::board::{Board, Operation, Tile};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Machine, Sink};
use crate::language::syntax::Statement;
use checkpoints::Checkpoints;
use steps::{Kind, Snapshot, Steps};

/// Who a run is for.
pub(crate) trait Observer: Sink {
    fn is_interrupted(&self) -> bool;
}

pub(crate) struct Timeline {
    steps: Steps,
    now: Snapshot,
    checkpoints: Checkpoints,
    /// What was known of the way ahead when the first typed step left it.
    abandoned: Option<Checkpoints>,
}

impl Timeline {
    /// Waits before the script's first step.
    pub fn new(mut machine: Machine, script: Script) -> Self {
        machine.start_source();
        let now = Snapshot { position: 0, machine };
        Self {
            steps: Steps::new(script),
            checkpoints: Checkpoints::new(now.clone()),
            now,
            abandoned: None,
        }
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

    pub fn into_script(self) -> Script {
        self.steps.script
    }

    /// How many of the script's steps are behind, which is also the index of its next one.
    pub fn script_steps(&self) -> usize {
        self.position() - self.typed_steps()
    }

    pub fn typed_steps(&self) -> usize {
        self.steps.typed_steps()
    }

    /// The step that led here, and whether it was typed.
    pub fn last_step(&self) -> Option<(Statement, bool)> {
        let position = self.position().checked_sub(1)?;
        Some((self.steps.statement(position)?, self.steps.is_typed(position)))
    }

    /// Runs a typed line, none of it if any of it is an error. What may change the state is a step.
    pub fn enter(
        &mut self,
        statements: Vec<Statement>,
        observer: &mut dyn Observer,
    ) -> Result<(), Diagnostic> {
        let mut trial = self.machine().clone();
        statements.iter().try_for_each(|statement| trial.execute(statement).map(drop))?;
        for statement in statements {
            if Kind::of(&statement) != Kind::Question {
                self.insert(statement)?;
            } else if take(&mut self.now.machine, &statement, observer)? == Some(true) {
                self.checkpoints.keep(self.position(), statement);
            }
        }
        Ok(())
    }

    /// Takes a step that is not the script's.
    pub fn insert(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        self.now.machine.execute(&statement)?;
        let ahead = self.checkpoints.split_off(self.position());
        self.abandoned.get_or_insert(ahead);
        self.steps.push(self.position(), statement);
        self.now.position += 1;
        self.checkpoints.reach(&self.now, &self.steps);
        Ok(())
    }

    pub fn back_to(&mut self, position: usize) {
        if let Some(first_dropped) = self.steps.drop_from(position) {
            self.checkpoints.split_off(first_dropped);
            if let Some(ahead) = self.abandoned.take_if(|_| self.steps.typed_steps() == 0) {
                self.checkpoints.append(ahead);
            }
        }
        self.now = self.snapshot_at(position);
    }

    /// The board at an earlier position, and a tile of each pair that has merged since.
    pub fn since(&self, position: usize) -> (Board, Vec<Tile>) {
        let mut snapshot = self.snapshot_at(position);
        let (before, mut merges) = (snapshot.machine.board().clone(), Vec::new());
        for position in position..self.position() {
            if let Some(Kind::Operation(Operation::Swipe(direction))) = self.steps.kind(position) {
                merges.extend(snapshot.machine.game().merges(direction));
            }
            self.steps.replay(&mut snapshot, position + 1);
        }
        (before, merges)
    }

    /// The state at a position that has been passed.
    fn snapshot_at(&self, position: usize) -> Snapshot {
        let mut snapshot = self.checkpoints.checkpoint(position).clone();
        self.steps.replay(&mut snapshot, position);
        snapshot
    }
}

/// Takes a step aloud. If it is an `expect`, says whether it held.
fn take(
    machine: &mut Machine,
    statement: &Statement,
    observer: &mut dyn Observer,
) -> Result<Option<bool>, Diagnostic> {
    machine.execute(statement)?.evaluate(machine, &statement.span, observer)
}

/// Fails if the audience wants the work broken off.
pub(crate) fn check_interrupt(observer: &dyn Observer) -> Result<(), Diagnostic> {
    if observer.is_interrupted() {
        return Err(Diagnostic::new(Code::Interrupted, "interrupted"));
    }
    Ok(())
}
