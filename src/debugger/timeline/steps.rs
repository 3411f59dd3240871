//! The script's steps and the typed ones as one sequence, and the silent way along it.

use super::Script;
use crate::board::Operation;
use crate::language::machine::Machine;
use crate::language::syntax::{Action, Command, Statement};

/// The most steps between two checkpoints. On the largest board they take some milliseconds to
/// replay, and the checkpoints of 10^7 steps take 80 MB.
pub(super) const STRETCH_STEPS: usize = 1024;

/// About the most text between two checkpoints, since grids are slow to parse again.
const STRETCH_BYTES: u32 = 16 << 10;

#[derive(Clone)]
pub(super) struct Snapshot {
    pub position: usize,
    pub machine: Machine,
}

/// As much of a step as fits in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Operation(Operation),
    /// An `init`, a layout or a rule.
    Setting,
    Test,
    /// It prints or expects, and so changes nothing.
    Question,
}

const _: () = assert!(size_of::<Kind>() == 4);

pub(super) struct Steps {
    pub script: Script,
    /// Each with the position that it was taken from, in order.
    typed: Vec<(usize, Statement)>,
}

impl Kind {
    pub fn of(statement: &Statement) -> Self {
        match &statement.action {
            Action::Operation(operation) => Self::Operation(*operation),
            Action::Command(Command::Init(_) | Command::Layout(_) | Command::Rule(_)) => {
                Self::Setting
            }
            Action::Command(Command::Test(_)) => Self::Test,
            Action::Command(
                Command::PrintAll
                | Command::PrintKeypad
                | Command::Print(_)
                | Command::List(_)
                | Command::Expect(_),
            ) => Self::Question,
        }
    }
}

impl Steps {
    pub fn new(script: Script) -> Self {
        Self { script, typed: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.script.len() + self.typed.len()
    }

    pub fn typed_steps(&self) -> usize {
        self.typed.len()
    }

    pub fn push(&mut self, position: usize, statement: Statement) {
        self.typed.push((position, statement));
    }

    /// Drops the typed steps from a position on, and gives the position of the first.
    pub fn drop_from(&mut self, position: usize) -> Option<usize> {
        let kept = self.typed_before(position);
        self.typed.drain(kept..).next().map(|(position, _)| position)
    }

    pub fn is_typed(&self, position: usize) -> bool {
        self.locate(position).0.is_some()
    }

    pub fn kind(&self, position: usize) -> Option<Kind> {
        let (typed, index) = self.locate(position);
        typed.map(Kind::of).or_else(|| self.script.kind(index))
    }

    pub fn statement(&self, position: usize) -> Option<Statement> {
        let (typed, index) = self.locate(position);
        typed.cloned().or_else(|| self.script.statement(index))
    }

    /// The position just before a line's first step, after whatever was typed there.
    pub fn position_of(&self, line: usize) -> usize {
        let index = self.script.first_step_from(line);
        let is_before =
            |&(earlier, (position, _)): &(usize, &(usize, _))| position - earlier <= index;
        index + self.typed.iter().enumerate().take_while(is_before).count()
    }

    /// Where the checkpoint after the one at `position` belongs.
    pub fn stretch_end(&self, position: usize) -> usize {
        let short = self.script.steps_within(self.locate(position).1, STRETCH_BYTES);
        position + short.unwrap_or(STRETCH_STEPS).clamp(1, STRETCH_STEPS)
    }

    /// Goes over steps that have been taken before, and so cannot fail.
    pub fn replay(&self, snapshot: &mut Snapshot, end: usize) {
        while snapshot.position < end {
            self.hurry(snapshot, end);
            assert!(self.pass(snapshot), "a step does the same every time");
        }
    }

    /// Takes the operations that come next in one go, up to any that fails. It leaves the last one
    /// before `end`, since only a step taken singly can be pointed at in a report.
    pub fn hurry(&self, snapshot: &mut Snapshot, end: usize) {
        let operation = |position| match self.kind(position)? {
            Kind::Operation(operation) => Some(operation),
            _ => None,
        };
        let operations: Vec<_> = (snapshot.position..end).map_while(operation).collect();
        if let Some((_, others)) = operations.split_last() {
            snapshot.position +=
                snapshot.machine.apply_all(others).err().map_or(others.len(), |(index, _)| index);
        }
    }

    /// Takes one step as fast as can be, for its values alone. Says whether it could.
    pub fn skim(&self, snapshot: &mut Snapshot) -> bool {
        let Some(Kind::Operation(operation)) = self.kind(snapshot.position) else {
            return self.pass(snapshot);
        };
        snapshot.position += 1;
        snapshot.machine.apply_all(&[operation]).is_ok()
    }

    fn pass(&self, snapshot: &mut Snapshot) -> bool {
        let position = snapshot.position;
        snapshot.position += 1;
        self.kind(position) == Some(Kind::Question)
            || self.statement(position).is_some_and(|step| snapshot.machine.execute(&step).is_ok())
    }

    /// The step from a position if it is typed, and the index of the script's next one.
    fn locate(&self, position: usize) -> (Option<&Statement>, usize) {
        let earlier = self.typed_before(position);
        let typed = self.typed.get(earlier).filter(|(own, _)| *own == position);
        (typed.map(|(_, statement)| statement), position - earlier)
    }

    fn typed_before(&self, position: usize) -> usize {
        self.typed.partition_point(|(own, _)| *own < position)
    }
}
