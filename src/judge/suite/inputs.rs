//! The inputs that a case of a script stands for, so that a solution can be judged on it.

use std::sync::Arc;

use super::usage::query_of;
use crate::board::Board;
use crate::judge::format::Inexpressible;
use crate::judge::generate::{Case, Plan, Puzzle, Replay};
use crate::language::diagnostic::Span;
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Item, Query};

/// The games that a case plays, and the counts that it asks for.
#[derive(Default)]
pub(crate) struct Inputs {
    /// The case's `test` statement.
    pub span: Option<Span>,
    games: Vec<Game>,
    counts: Vec<Case>,
}

/// One input, as the solution gets it.
pub(crate) struct Input {
    pub case: Case,
    /// How many of its first operations are only there to make it long enough.
    pub padding: usize,
}

/// The operations from one `init` to the next.
struct Game {
    /// The cases of a file share that of the set-up until they add to it.
    replay: Arc<Replay>,
    /// After how many operations the board is printed or checked.
    checkpoints: Vec<usize>,
    /// Whether the case does anything with it, and does not only inherit it from the set-up.
    is_used: bool,
}

impl Game {
    fn new(start: Board) -> Self {
        let replay = Arc::new(Replay { start, operations: Vec::new() });
        Self { replay, checkpoints: Vec::new(), is_used: true }
    }

    fn prefix(&self, length: usize) -> Case {
        Case::Board(self.replay.prefix(length))
    }
}

impl Inputs {
    /// What a case starts with after this set-up.
    pub(super) fn for_case(&self) -> Self {
        let inherited = self.games.last().map(|game| Game {
            replay: Arc::clone(&game.replay),
            checkpoints: Vec::new(),
            is_used: false,
        });
        Self { games: inherited.into_iter().collect(), ..Self::default() }
    }

    /// Takes note of an item that has just run.
    pub(super) fn note(&mut self, item: &Item, machine: &Machine) {
        let statement = match item {
            Item::Command(statement) => statement,
            Item::Operations(operations) => {
                return Arc::make_mut(&mut self.game().replay).operations.extend(operations.list());
            }
            Item::Error(..) => return,
        };
        match (statement.command(), query_of(statement)) {
            (Some(Command::Test(_)), _) => self.span = Some(statement.span.clone()),
            (Some(Command::Init(_)), _) => {
                // A game that nothing looked at has no effect on the case.
                self.games.pop_if(|game| game.checkpoints.is_empty());
                self.games.push(Game::new(machine.board().clone()));
            }
            (_, Some(Query::Count(count))) => {
                self.counts.push(Case::Keypad(machine.keypad().clone(), count.clone()));
            }
            (Some(Command::PrintAll), _) | (_, Some(_)) => {
                let game = self.game();
                let length = game.replay.operations.len();
                game.checkpoints.pop_if(|last| *last == length);
                game.checkpoints.push(length);
            }
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty() && !self.games.iter().any(|game| game.is_used)
    }

    /// Each count, or else each game up to each of its checkpoints and to its end, in the format
    /// of the plan. A checkpoint that the format cannot express is left out.
    pub fn express<'a>(
        &'a self,
        plan: &'a Plan,
    ) -> Result<impl Iterator<Item = Input> + 'a, Inexpressible> {
        let has_games = self.games.iter().any(|game| game.is_used);
        let wants_counts = matches!(plan.puzzle, Puzzle::Keypad { .. });
        let uses_counts = !has_games || (wants_counts && !self.counts.is_empty());
        let counts = self.counts.iter().filter(move |_| uses_counts).cloned();
        let games = self.games.iter().filter(move |game| game.is_used && !uses_counts);

        let ends = games.clone().map(|game| Case::Board(Replay::clone(&game.replay)));
        counts.clone().chain(ends).try_for_each(|case| plan.express(&case).map(drop))?;
        let prefixes = games.flat_map(|game| {
            let end = game.replay.operations.len();
            let earlier = game.checkpoints.iter().copied().filter(move |&length| length < end);
            earlier.chain([end]).map(|length| game.prefix(length))
        });
        Ok(counts.chain(prefixes).filter_map(|case| Input::new(plan, &case)))
    }

    fn game(&mut self) -> &mut Game {
        if self.games.is_empty() {
            self.games.push(Game::new(Board::puzzle()));
        }
        let game = self.games.last_mut().expect("there is one now");
        game.is_used = true;
        game
    }
}

impl Input {
    fn new(plan: &Plan, own: &Case) -> Option<Self> {
        let case = plan.express(own).ok()?;
        let unpadded = plan.format.unpadded().express(own).ok()?;
        let padding = match (&case, unpadded) {
            (Case::Board(sent), Case::Board(short)) => {
                sent.operations.len() - short.operations.len()
            }
            _ => 0,
        };
        Some(Self { case, padding })
    }
}
