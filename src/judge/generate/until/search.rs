//! The search for one case in one style.
//!
//! An attempt makes a random case, and takes the first of these that ends as wanted: the case as it
//! is, the case with its last operations replaced, and the case with another start board. Each further
//! attempt has a wider beam, and more freedom in the size and the length.

use super::bounds::{obstacle_after, obstacle_at_start};
use super::distance::{distance, preferring_good_play};
use super::ending::{Ending, holds};
use crate::board::{Board, Game, Operation, Tile};
use crate::judge::case::Replay;
use crate::judge::format::Style;
use crate::judge::generate::beam::{Beam, BeamStatus, Distance, Trail};
use crate::judge::generate::random_case::CaseMaker;
use crate::judge::generate::real_game::{Due, is_legal_game};
use crate::judge::generate::sizes::Sides;
use crate::language::syntax::Query;
use crate::random::Rng;

const ATTEMPTS: usize = 48;
/// The first attempts keep to the length that was asked for, and a few more to the size.
const ATTEMPTS_AT_LENGTH: usize = 3;
const ATTEMPTS_AT_SIZE: usize = 6;

pub(super) struct CaseSearch<'a, 'f> {
    ending: Ending<'a>,
    maker: &'a mut CaseMaker<'f>,
    /// How many more cells may be looked at.
    budget: usize,
    /// The number of the current attempt, from 0.
    attempt: usize,
}

/// What a beam is after.
#[derive(Clone, Copy)]
enum BeamPurpose {
    Ending,
    /// A real game that goes on. Random play would lock the board long before most endings.
    Survival,
}

impl<'a, 'f> CaseSearch<'a, 'f> {
    /// Besides `effort`, the search gets enough cells to fill the largest board and to play the
    /// longest case.
    pub fn new(ending: Ending<'a>, maker: &'a mut CaseMaker<'f>, effort: usize) -> Self {
        const BOARDS_TO_FILL_A_CELL: usize = 64;
        // Each operation of a real game is chosen by a beam, while other cases are just played.
        let boards_for_an_operation = if ending.is_real_game() { 32 } else { 2 };
        let cells = ending.limits.largest().cell_count();
        let boards = BOARDS_TO_FILL_A_CELL * cells + boards_for_an_operation * ending.longest();
        Self {
            ending,
            maker,
            budget: effort.saturating_add(boards.saturating_mul(cells)),
            attempt: 0,
        }
    }

    /// A case of this size and length if one is found soon, and otherwise of any.
    pub fn find(&mut self, size: Sides, length: usize) -> Option<Replay> {
        let ending = self.ending;
        if obstacle_at_start(ending, size).is_none()
            && let Some(replay) = self.attempt_repeatedly(ATTEMPTS_AT_SIZE, &[size], length)
        {
            return Some(replay);
        }
        let mut sizes = ending.limits.size.all();
        sizes.retain(|&size| obstacle_at_start(ending, size).is_none());
        self.attempt_repeatedly(ATTEMPTS, &sizes, length)
    }

    /// Makes attempts at any of these sizes, until there have been `attempts` in all.
    fn attempt_repeatedly(
        &mut self,
        attempts: usize,
        sizes: &[Sides],
        mut length: usize,
    ) -> Option<Replay> {
        while self.attempt < attempts && self.budget > 0 {
            let size = self.maker.rng.pick(sizes)?;
            if self.attempt >= ATTEMPTS_AT_LENGTH {
                let lengths = self.ending.shortest()..=self.ending.longest();
                length = self.maker.rng.within(lengths);
            }
            if let Some(replay) = self.attempt_once(size, length) {
                return Some(replay);
            }
            self.attempt += 1;
        }
        None
    }

    fn attempt_once(&mut self, size: Sides, length: usize) -> Option<Replay> {
        let random = self.first_draft(size, length)?;
        // A real game may have ended too soon.
        let is_long_enough = random.operations.len() >= self.ending.shortest();
        if is_long_enough && holds(self.ending.condition, &random.end()) {
            return Some(random);
        }
        if let Some(replay) = self.with_other_end(&random) {
            return Some(replay);
        }
        if is_long_enough && self.ending.format.varies_start() {
            return self.with_other_start(random);
        }
        None
    }

    /// The random case that an attempt starts from.
    fn first_draft(&mut self, size: Sides, length: usize) -> Option<Replay> {
        let replay = if self.ending.is_real_game() {
            let start = self.maker.random_case(Style::Game, size, 0)?.start;
            self.lasting_game(start, length)
        } else {
            self.maker.random_case(self.ending.style, size, length)?
        };
        self.spend(length, &replay.start);
        Some(replay)
    }

    /// A real game that lasts for this many operations, or for as long as a narrow beam can make it.
    fn lasting_game(&mut self, start: Board, length: usize) -> Replay {
        const FIRST_WIDTH: usize = 4;
        let mut beam = Beam::new(Game::new(start.clone()), FIRST_WIDTH + self.attempt);
        for played in 0..length {
            let status = self.advance(&mut beam, BeamPurpose::Survival, &start, played);
            if status == BeamStatus::Stuck || self.budget == 0 {
                break;
            }
        }
        let operations = beam.operations(beam.nearest());
        Replay { start, operations }
    }

    /// The case with as few of its last operations replaced as will do. Each try replaces three times
    /// as many as the one before.
    fn with_other_end(&mut self, random: &Replay) -> Option<Replay> {
        const FIRST_REPLACED: usize = 4;
        let is_real_game = self.ending.is_real_game();
        let cells = random.start.cell_count();
        let length = random.operations.len().max(self.ending.shortest());
        let mut replaced = if is_real_game { cells } else { FIRST_REPLACED };
        while self.budget > 0 {
            let kept = random.operations.len().saturating_sub(replaced);
            let max_length = if kept == 0 {
                // The case may be too short to reach its ending at all.
                self.ending.longest()
            } else if is_real_game {
                // A real game cannot wait at its ending, so it needs leeway.
                (length + replaced).min(self.ending.longest())
            } else {
                length
            };
            if let Some(replay) = self.played_to_ending(random.prefix(kept), length, max_length)
                && let Some(replay) = self.with_idle_swipes(replay)
            {
                return Some(replay);
            }
            // Replaying much of a real game is costly. The limit starts at an operation for each cell,
            // and doubles with each attempt, up to a shift that suits a 32-bit `usize`.
            let is_past_limit = replaced >> self.attempt.min(31) > cells;
            if kept == 0 || (is_real_game && is_past_limit) {
                break;
            }
            replaced *= 3;
        }
        None
    }

    /// The replay with operations added, so that it ends as wanted. It is the first such replay that has
    /// from `length` to `max_length` operations, or else the longest shorter one that was found.
    fn played_to_ending(
        &mut self,
        mut replay: Replay,
        length: usize,
        max_length: usize,
    ) -> Option<Replay> {
        let game = replay.end();
        let mut last_arrival = None;
        if holds(self.ending.condition, &game) {
            last_arrival = Some(Trail::EMPTY);
        }
        let mut beam = Beam::new(game, self.beam_width());
        for played in replay.operations.len()..max_length {
            match self.advance(&mut beam, BeamPurpose::Ending, &replay.start, played) {
                BeamStatus::Stuck => break,
                BeamStatus::Underway => {}
                BeamStatus::Arrived => {
                    last_arrival = Some(beam.nearest());
                    if played + 1 >= length {
                        break;
                    }
                }
            }
            if self.budget == 0 {
                break;
            }
        }
        replay.operations.extend(beam.operations(last_arrival?));
        Some(replay)
    }

    /// Adds one operation to the games of a beam, which have had `played` since `start`.
    fn advance(
        &mut self,
        beam: &mut Beam,
        purpose: BeamPurpose,
        start: &Board,
        played: usize,
    ) -> BeamStatus {
        let ending = self.ending;
        let due = Due::after(played, start);
        let due_next = Due::after(played + 1, start);
        // The first attempt keeps the real game's odds, and later ones choose each new tile freely.
        let new_tiles = if self.attempt == 0 {
            [self.maker.new_tile(); 2]
        } else {
            [Tile::TWO, Tile::FOUR].map(|tile| tile.min(ending.limits.max_tile))
        };
        let status = beam.advance(
            &mut self.maker.rng,
            |game, rng| candidates(ending, game, due, new_tiles, rng),
            |game| {
                if obstacle_after(ending, game, played + 1, due_next).is_some() {
                    return None;
                }
                match purpose {
                    BeamPurpose::Ending => distance(ending, game),
                    BeamPurpose::Survival => Some(preferring_good_play(1, &game.board)),
                }
            },
        );
        let boards_for_a_game = match purpose {
            BeamPurpose::Ending => self.boards_for_a_query(),
            BeamPurpose::Survival => 1,
        };
        self.spend(beam.games_tried * boards_for_a_game, start);
        status
    }

    /// Makes a case long enough by repeating a swipe that moves nothing, if there is a place for one.
    fn with_idle_swipes(&self, mut replay: Replay) -> Option<Replay> {
        let lacking = self
            .ending
            .shortest()
            .saturating_sub(replay.operations.len());
        if lacking == 0 {
            return Some(replay);
        }
        if self.ending.is_real_game() {
            return None;
        }
        let swipes = &self.ending.format.swipes;
        let mut game = Game::new(replay.start.clone());
        for index in 0..replay.operations.len() {
            if let Some(&idle) = swipes.iter().find(|&&swipe| !game.can_move(swipe)) {
                let padding = vec![Operation::Swipe(idle); lacking];
                replay.operations.splice(index..index, padding);
                return Some(replay);
            }
            game.apply(replay.operations[index]).ok()?;
        }
        None
    }

    /// The same operations, from a start board that is changed cell by cell until they reach the
    /// ending. Here the beam's games are start boards, and its `P`s are the changes.
    fn with_other_start(&mut self, mut replay: Replay) -> Option<Replay> {
        /// Playing this many operations costs about as much as looking at a board.
        const OPERATIONS_FOR_A_BOARD: usize = 8;
        // The limit on the changes lets each cell be changed several times, and more on a small board.
        const CHANGES_PER_CELL: usize = 4;
        const FURTHER_CHANGES: usize = 32;
        let ending = self.ending;
        // The wanted board itself is a good guess, since swipes often leave a board as it is.
        if let Some(grid) = ending.condition.required_grid()
            && self.attempt.is_multiple_of(2)
        {
            replay.start = grid.mapped(|tile| {
                if ending.limits.could_place(tile) {
                    tile
                } else {
                    Tile::EMPTY
                }
            });
        }
        let boards_for_a_game =
            self.boards_for_a_query() + replay.operations.len() / OPERATIONS_FOR_A_BOARD;
        let most_changes = CHANGES_PER_CELL * replay.start.cell_count() + FURTHER_CHANGES;
        let mut beam = Beam::new(Game::new(replay.start.clone()), self.beam_width());
        for _ in 0..most_changes {
            let status = beam.advance(
                &mut self.maker.rng,
                |start, rng| ending.suggest_puts(start, Tile::EMPTY, rng),
                |start| distance_from_start(ending, &start.board, &replay.operations),
            );
            self.spend(beam.games_tried * boards_for_a_game, &replay.start);
            if status == BeamStatus::Arrived {
                let changes = Replay {
                    start: replay.start,
                    operations: beam.operations(beam.nearest()),
                };
                replay.start = changes.end().board;
                return Some(replay);
            }
            if status == BeamStatus::Stuck || self.budget == 0 {
                break;
            }
        }
        None
    }

    /// The width doubles with each attempt, from 1 to 256. A real game has few choices at each step and
    /// needs a wide beam from the start, so its width doubles with every other attempt, from 12 to 384.
    fn beam_width(&self) -> usize {
        if self.ending.is_real_game() {
            12 << (self.attempt / 2).min(5)
        } else {
            1 << self.attempt.min(8)
        }
    }

    /// About how many boards the condition's query looks at for one value. With its pruning, the work
    /// of `best` about doubles with each swipe, and it is counted as at most 4096 boards.
    fn boards_for_a_query(&self) -> usize {
        if let Query::Best(depth) = self.ending.condition.query {
            1 << depth.min(12)
        } else {
            1
        }
    }

    /// Takes the cells of some boards like this one off the budget.
    fn spend(&mut self, boards: usize, like: &Board) {
        /// A smaller board is no cheaper to look at.
        const MIN_CELLS: usize = 16;
        let cells = boards.saturating_mul(like.cell_count().max(MIN_CELLS));
        self.budget = self.budget.saturating_sub(cells);
    }
}

/// The operations to try next. In a real game, the search chooses the new tiles as well as the swipes.
fn candidates(
    ending: Ending,
    game: &Game,
    due: Due,
    new_tiles: [Tile; 2],
    rng: &mut Rng,
) -> Vec<Operation> {
    let swipes = ending.format.swipes.iter().copied();
    match ending.style {
        Style::Game if due == Due::Swipe => swipes
            .filter(|&swipe| game.can_move(swipe))
            .map(Operation::Swipe)
            .collect(),
        Style::Game => {
            let empty_cells = game.board.empty_cells();
            let mut puts = Vec::new();
            // Each new tile is tried in two random cells.
            for tile in new_tiles.repeat(2) {
                if let Some(cell) = rng.pick(&empty_cells) {
                    puts.push(Operation::Put(cell, tile));
                }
            }
            puts
        }
        Style::Swipes => swipes.map(Operation::Swipe).collect(),
        Style::Mixed | Style::Random | Style::Tricky => {
            let puts = ending.suggest_puts(game, ending.limits.min_tile(), rng);
            swipes.map(Operation::Swipe).chain(puts).collect()
        }
    }
}

/// The distance at the end of these operations, if the format allows them from this start board.
fn distance_from_start(
    ending: Ending,
    start: &Board,
    operations: &[Operation],
) -> Option<Distance> {
    if start.max() == 0 && !ending.limits.allows_empty {
        return None;
    }
    let replay = Replay {
        start: start.clone(),
        operations: operations.to_vec(),
    };
    if ending.is_real_game() && !is_legal_game(&replay, &ending.format.swipes) {
        return None;
    }
    distance(ending, &replay.play(None)?)
}
