//! The inputs that a case of a script stands for, so that a solution can be judged on it.

use crate::board::Board;
use crate::judge::case::{Case, Replay};
use crate::judge::format::{Format, Inexpressible, Puzzle};
use crate::language::diagnostic::Span;
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Item};

/// The games that a case plays, and the counts that it asks for.
#[derive(Default)]
pub(crate) struct Inputs {
    /// The case's `test` statement.
    pub span: Option<Span>,
    games: Vec<Game>,
    counts: Vec<Case>,
    /// The set-up's last game, until the case does something with it.
    inherited: Option<Replay>,
}

/// The operations from one `init` to the next.
struct Game {
    replay: Replay,
    /// After how many operations the board is printed or checked.
    checkpoints: Vec<usize>,
}

impl Inputs {
    /// What a case starts with after this set-up.
    pub(super) fn for_case(&self) -> Self {
        Self { inherited: self.games.last().map(|game| game.replay.clone()), ..Self::default() }
    }

    /// Takes note of an item that has just run.
    pub(super) fn note(&mut self, item: &Item, machine: &Machine) {
        let statement = match item {
            Item::Command(statement) => statement,
            Item::Operations(operations) => {
                return self.game().replay.operations.extend(operations.list());
            }
            Item::Error(..) => return,
        };
        if let Some(count) = statement.count() {
            return self.counts.push(Case::Keypad(machine.keypad().clone(), count.clone()));
        }
        match statement.command() {
            Some(Command::Test(_)) => self.span = Some(statement.span.clone()),
            Some(Command::Init(_)) => {
                // A game that nothing looked at has no effect on the case.
                self.games.pop_if(|game| game.checkpoints.is_empty());
                let replay = Replay { start: machine.board().clone(), operations: Vec::new() };
                self.games.push(Game { replay, checkpoints: Vec::new() });
            }
            Some(Command::PrintAll | Command::Print(_) | Command::Expect(_)) => {
                let game = self.game();
                game.checkpoints.push(game.replay.operations.len());
            }
            None
            | Some(
                Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_),
            ) => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty() && self.games.is_empty()
    }

    /// Each count, or else each game up to each of its checkpoints and to its end. It fails unless
    /// the format can express every count and every whole game.
    pub fn cases<'a>(
        &'a self,
        format: &Format,
    ) -> Result<impl Iterator<Item = Case> + 'a, Inexpressible> {
        let wants_counts =
            matches!(format.puzzle, Puzzle::Keypad { .. }) && !self.counts.is_empty();
        let (counts, games) = if wants_counts || self.games.is_empty() {
            (&self.counts[..], &[][..])
        } else {
            (&[][..], &self.games[..])
        };
        let ends = games.iter().map(|game| Case::Board(game.replay.clone()));
        counts.iter().cloned().chain(ends).try_for_each(|case| format.express(&case).map(drop))?;
        let prefixes = games.iter().flat_map(|game| {
            let mut lengths = [&game.checkpoints[..], &[game.replay.operations.len()]].concat();
            lengths.dedup();
            lengths.into_iter().map(|length| Case::Board(game.replay.prefix(length)))
        });
        Ok(counts.iter().cloned().chain(prefixes))
    }

    fn game(&mut self) -> &mut Game {
        if self.games.is_empty() {
            let first = || Replay { start: Board::puzzle(), operations: Vec::new() };
            let replay = self.inherited.take().unwrap_or_else(first);
            self.games.push(Game { replay, checkpoints: Vec::new() });
        }
        self.games.last_mut().expect("there is one now")
    }
}
