//! The inputs that a case of a script stands for, so that a solution can be judged on it.

use super::rerun::FinishedCase;
use crate::board::Board;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, Inexpressible, Puzzle};
use crate::language::diagnostic::Span;
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Item, Statement};

/// The games that a case plays, and the counts that it asks for.
#[derive(Default)]
pub(crate) struct ScriptInputs {
    /// The case's `test` statement.
    pub heading: Option<Span>,
    games: Vec<CheckedGame>,
    counts: Vec<Case>,
    /// The set-up's last game, until the case goes on with it.
    set_up_game: Option<Replay>,
}

/// The operations from one `init` to the next.
struct CheckedGame {
    replay: Replay,
    /// For each `print` or `expect` about the board, the number of operations before it.
    checkpoints: Vec<usize>,
}

impl ScriptInputs {
    pub fn of(case: &FinishedCase) -> Self {
        let mut inputs = Self::default();
        // The machine gets no operations, since only its keypad and its start boards matter.
        let mut machine = Machine::new();
        for item in case.items() {
            match item {
                Item::Operations(operations) => {
                    let replay = &mut inputs.current_game().replay;
                    replay.operations.extend(operations.list());
                }
                Item::Command(statement) => {
                    if machine.execute(statement).is_ok() {
                        inputs.add_statement(statement, &machine);
                    }
                }
                Item::Error(..) => {}
            }
        }
        inputs
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty() && self.games.is_empty()
    }

    /// What to send to a solution: the counts for a keypad problem, and otherwise each game, up to each
    /// checkpoint and up to its end. It fails if the format cannot express a count or a whole game.
    pub fn cases(&self, format: &Format) -> Result<Vec<Case>, Inexpressible> {
        let is_about_keypads = matches!(format.puzzle, Puzzle::Keypad { .. });
        // If the case has only what the problem is not about, `express` gives the reason.
        if self.games.is_empty() || (is_about_keypads && !self.counts.is_empty()) {
            for count in &self.counts {
                format.express(count)?;
            }
            return Ok(self.counts.clone());
        }
        let mut cases = Vec::new();
        for game in &self.games {
            format.express(&Case::Board(game.replay.clone()))?;
            let mut lengths = game.checkpoints.clone();
            lengths.push(game.replay.operations.len());
            lengths.dedup();
            for length in lengths {
                cases.push(Case::Board(game.replay.prefix(length)));
            }
        }
        Ok(cases)
    }

    /// Adds a statement that the machine has just executed.
    fn add_statement(&mut self, statement: &Statement, machine: &Machine) {
        if let Some(count) = statement.count() {
            let keypad = machine.keypad().clone();
            self.counts.push(Case::Keypad(keypad, count.clone()));
            return;
        }
        let Some(command) = statement.command() else {
            return;
        };
        match command {
            // The set-up ends here. Only its last game matters, which the case may go on with.
            Command::Test(_) => {
                *self = Self {
                    heading: Some(statement.span.clone()),
                    set_up_game: self.games.pop().map(|game| game.replay),
                    ..Self::default()
                };
            }
            Command::Init(_) => {
                // A game that nothing looked at has no effect on the case.
                self.games.pop_if(|game| game.checkpoints.is_empty());
                self.start_game(replay_from(machine.board().clone()));
            }
            Command::PrintAll | Command::Print(_) | Command::Expect(_) => {
                let game = self.current_game();
                game.checkpoints.push(game.replay.operations.len());
            }
            Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_) => {}
        }
    }

    fn current_game(&mut self) -> &mut CheckedGame {
        if self.games.is_empty() {
            let set_up_game = self.set_up_game.take();
            self.start_game(set_up_game.unwrap_or_else(|| replay_from(Board::puzzle())));
        }
        self.games.last_mut().expect("a game has been started")
    }

    fn start_game(&mut self, replay: Replay) {
        self.games.push(CheckedGame {
            replay,
            checkpoints: Vec::new(),
        });
    }
}

fn replay_from(start: Board) -> Replay {
    Replay {
        start,
        operations: Vec::new(),
    }
}
