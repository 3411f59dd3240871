//! A run that can go back and forth.
//!
//! A *position* is a number of steps taken, typed ones included. Going back drops the typed steps
//! that it passes, so they all lie behind the present, and the way ahead is the script's alone.

mod course;
mod saving;
mod script;
mod stops;
#[cfg(test)]
mod tests;
mod trail;
mod travel;

pub(crate) use script::Script;
pub(crate) use stops::{Hit, Stop, Stops};
pub(crate) use travel::Halt;

use crate::board::{Board, Tile};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::{Effect, Machine};
use crate::language::run::{Sink, evaluate, verify};
use crate::language::syntax::Statement;
use course::{Course, Kind, Moment};
use trail::Trail;

/// Who a run is for.
pub(crate) trait Audience: Sink {
    /// If not, what a step prints is not even worked out.
    fn wants_values(&self) -> bool;

    fn is_interrupted(&self) -> bool;
}

pub(crate) struct Timeline {
    course: Course,
    now: Moment,
    trail: Trail,
    /// What was known of the way ahead when the first typed step left it.
    abandoned: Option<Trail>,
}

impl Timeline {
    /// Waits before the script's first step.
    pub fn new(mut machine: Machine, script: Script) -> Self {
        machine.start_source();
        let now = Moment { position: 0, machine };
        Self { course: Course::new(script), trail: Trail::new(now.clone()), now, abandoned: None }
    }

    pub fn machine(&self) -> &Machine {
        &self.now.machine
    }

    pub fn position(&self) -> usize {
        self.now.position
    }

    pub fn script(&self) -> &Script {
        &self.course.script
    }

    pub fn into_script(self) -> Script {
        self.course.script
    }

    /// How many of the script's steps are behind, which is also the index of its next one.
    pub fn script_steps(&self) -> usize {
        self.position() - self.typed_steps()
    }

    pub fn typed_steps(&self) -> usize {
        self.course.typed_steps()
    }

    /// The step that led here, and whether it was typed.
    pub fn last_step(&self) -> Option<(Statement, bool)> {
        let position = self.position().checked_sub(1)?;
        Some((self.course.statement(position)?, self.course.is_typed(position)))
    }

    /// Runs a typed line, none of it if any of it is an error. What may change the state is a step.
    pub fn enter(
        &mut self,
        statements: Vec<Statement>,
        audience: &mut dyn Audience,
    ) -> Result<(), Diagnostic> {
        let mut trial = self.machine().clone();
        statements.iter().try_for_each(|statement| trial.take(statement).map(drop))?;
        for statement in statements {
            if Kind::of(&statement) != Kind::Question {
                self.insert(statement)?;
            } else if take(&mut self.now.machine, &statement, audience)? == Some(true) {
                self.trail.keep(self.position(), statement);
            }
        }
        Ok(())
    }

    /// Takes a step that is not the script's.
    pub fn insert(&mut self, statement: Statement) -> Result<(), Diagnostic> {
        self.now.machine.take(&statement)?;
        let ahead = self.trail.split_off(self.position());
        self.abandoned.get_or_insert(ahead);
        self.course.push(self.position(), statement);
        self.now.position += 1;
        self.trail.reach(&self.now, &self.course);
        Ok(())
    }

    pub fn back_to(&mut self, position: usize) {
        if let Some(first_dropped) = self.course.drop_from(position) {
            self.trail.split_off(first_dropped);
            if let Some(ahead) = self.abandoned.take_if(|_| self.course.typed_steps() == 0) {
                self.trail.append(ahead);
            }
        }
        self.now = self.moment_at(position);
    }

    /// The board at an earlier position, and a tile of each pair that has merged since.
    pub fn since(&self, position: usize) -> (Board, Vec<Tile>) {
        let mut moment = self.moment_at(position);
        let (before, mut merges) = (moment.machine.board().clone(), Vec::new());
        for position in position..self.position() {
            if let Some(Kind::Operation(operation)) = self.course.kind(position)
                && let Some(direction) = operation.direction
            {
                merges.extend(moment.machine.game().merges(direction));
            }
            self.course.replay(&mut moment, position + 1);
        }
        (before, merges)
    }

    /// The state at a position that has been passed.
    fn moment_at(&self, position: usize) -> Moment {
        let mut moment = self.trail.checkpoint(position).clone();
        self.course.replay(&mut moment, position);
        moment
    }
}

/// Takes a step aloud. If it is an `expect`, says whether it held.
fn take(
    machine: &mut Machine,
    statement: &Statement,
    audience: &mut dyn Audience,
) -> Result<Option<bool>, Diagnostic> {
    match machine.take(statement)? {
        Effect::Expect(question, expectation) => {
            verify(machine, &question, expectation, &statement.site, audience).map(Some)
        }
        _ if !audience.wants_values() => Ok(None),
        effect => evaluate(machine, &effect, &statement.site, audience).map(|()| None),
    }
}

/// Fails if the audience wants the work broken off.
pub(crate) fn heed(audience: &dyn Audience) -> Result<(), Diagnostic> {
    if audience.is_interrupted() {
        return Err(Diagnostic::new(Code::Interrupted, "interrupted"));
    }
    Ok(())
}
