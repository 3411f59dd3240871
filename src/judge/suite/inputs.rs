//! The inputs that a case of a script stands for, so that a solution can be judged on it.

use super::recording::Recording;
use crate::board::Board;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, Inexpressible, Puzzle};
use crate::language::diagnostic::Span;
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Item, Statement};

/// The games that a case plays, and the counts that it asks for.
#[derive(Default)]
pub(crate) struct Inputs {
    /// The case's `test` statement.
    pub span: Option<Span>,
    /// The operations from each `init` to the next, and after how many the board is looked at.
    games: Vec<(Replay, Vec<usize>)>,
    counts: Vec<Case>,
    /// The set-up's last game, until the case does something with it.
    inherited: Option<Replay>,
}

impl Inputs {
    pub fn of(recording: &Recording) -> Self {
        let (mut inputs, mut machine) = (Self::default(), Machine::new());
        for item in recording.items.into_iter().flatten() {
            match item {
                Item::Operations(operations) => {
                    inputs.game().0.operations.extend(operations.list());
                }
                // The machine gets no operations, as only its keypad and its start boards matter.
                Item::Command(statement) if machine.execute(statement).is_ok() => {
                    inputs.note(statement, &machine);
                }
                Item::Command(_) | Item::Error(..) => {}
            }
        }
        inputs
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty() && self.games.is_empty()
    }

    /// Each count, or else each game up to each look at its board and to its end. It fails unless
    /// the format can express every count and every whole game.
    pub fn cases(mut self, format: &Format) -> Result<impl Iterator<Item = Case>, Inexpressible> {
        if matches!(format.puzzle, Puzzle::Keypad { .. }) && !self.counts.is_empty() {
            self.games.clear();
        } else if !self.games.is_empty() {
            self.counts.clear();
        }
        let ends = self
            .games
            .iter()
            .map(|(replay, _)| Case::Board(replay.clone()));
        for case in ends.chain(self.counts.iter().cloned()) {
            format.express(&case)?;
        }
        let prefixes = self.games.into_iter().flat_map(|(replay, mut lengths)| {
            lengths.push(replay.operations.len());
            lengths.dedup();
            lengths
                .into_iter()
                .map(move |length| Case::Board(replay.prefix(length)))
        });
        Ok(self.counts.into_iter().chain(prefixes))
    }

    fn note(&mut self, statement: &Statement, machine: &Machine) {
        if let Some(count) = statement.count() {
            return self
                .counts
                .push(Case::Keypad(machine.keypad().clone(), count.clone()));
        }
        let Some(command) = statement.command() else {
            return;
        };
        match command {
            Command::Test(_) => {
                let inherited = self.games.pop().map(|(replay, _)| replay);
                *self = Self {
                    span: Some(statement.span.clone()),
                    inherited,
                    ..Self::default()
                };
            }
            Command::Init(_) => {
                // A game that nothing looked at has no effect on the case.
                self.games.pop_if(|(_, looks)| looks.is_empty());
                let replay = Replay {
                    start: machine.board().clone(),
                    operations: Vec::new(),
                };
                self.games.push((replay, Vec::new()));
            }
            Command::PrintAll | Command::Print(_) | Command::Expect(_) => {
                let (replay, looks) = self.game();
                looks.push(replay.operations.len());
            }
            Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_) => {}
        }
    }

    fn game(&mut self) -> &mut (Replay, Vec<usize>) {
        if self.games.is_empty() {
            let first = || Replay {
                start: Board::puzzle(),
                operations: Vec::new(),
            };
            self.games
                .push((self.inherited.take().unwrap_or_else(first), Vec::new()));
        }
        self.games.last_mut().expect("there is one now")
    }
}
