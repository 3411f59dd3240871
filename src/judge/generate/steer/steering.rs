//! The search for one case in one style: an ordinary case, with as few of its last operations
//! replaced as will do, or else with its start board changed.

use super::goal::{Goal, holds, playing_well};
use super::outlook::{Outlook, obstacle_from};
use crate::board::{Board, Game, Operation, Tile};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::Style;
use crate::judge::generate::beam::Beam;
use crate::judge::generate::maker::Maker;
use crate::judge::generate::play;
use crate::language::syntax::Query;
use crate::random::Rng;

const ATTEMPTS: usize = 48;

pub(super) struct Steering<'a, 'f> {
    goal: Goal<'a>,
    maker: &'a mut Maker<'f>,
    /// How many more cells may be looked at.
    budget: usize,
    /// Each attempt searches more widely than the last.
    attempt: usize,
    shortest: usize,
    longest: usize,
}

impl<'a, 'f> Steering<'a, 'f> {
    pub fn new(goal: Goal<'a>, maker: &'a mut Maker<'f>, effort: usize) -> Self {
        let length = &goal.format.length;
        let (shortest, longest) = (to_usize(*length.start()), to_usize(*length.end()));
        // Besides the effort, there is enough to play the longest case and to fill the largest board.
        let (cells, boards) = (
            goal.board.largest().cell_count(),
            if goal.is_game() { 32 } else { 2 },
        );
        let budget = effort.saturating_add(cells.saturating_mul(64 * cells + boards * longest));
        Self {
            goal,
            maker,
            budget,
            attempt: 0,
            shortest,
            longest,
        }
    }

    /// A case of this size and length if one is found soon, and otherwise of any.
    pub fn case(&mut self, start: &Board, length: usize) -> Option<Replay> {
        let (goal, mut others) = (self.goal, None);
        let is_possible = |start: &Board| obstacle_from(goal, start).is_none();
        while self.attempt < ATTEMPTS && self.budget > 0 {
            let start = if self.attempt < ATTEMPTS / 8 && is_possible(start) {
                start
            } else {
                let others: &mut Vec<_> = others.get_or_insert_with(|| {
                    goal.board
                        .starts()
                        .into_iter()
                        .filter(is_possible)
                        .collect()
                });
                others.get(self.maker.rng.index(others.len()))?
            };
            let any_length = self.shortest + self.maker.rng.index(self.longest - self.shortest + 1);
            let found = self.try_once(start, if self.attempt < 3 { length } else { any_length });
            if found.is_some() {
                return found;
            }
            self.attempt += 1;
        }
        None
    }

    fn try_once(&mut self, start: &Board, length: usize) -> Option<Replay> {
        let Goal {
            condition,
            format,
            style,
            ..
        } = self.goal;
        let is_game = style == Style::Game;
        let mut ordinary =
            play::ordinary(self.maker, style, start, if is_game { 0 } else { length })?;
        self.spend(length, start);
        if is_game {
            ordinary = self.continued(ordinary, length, length, false)?;
        }
        let length = ordinary.operations.len().max(self.shortest);
        if ordinary.operations.len() == length && holds(condition, &ordinary.end()) {
            return Some(ordinary);
        }
        let mut replaced = if is_game { start.cell_count() } else { 4 };
        while self.budget > 0 {
            let kept = ordinary.operations.len().saturating_sub(replaced);
            // A case that is too short to reach the goal may grow, and a game must lock when it does.
            let limit = if kept == 0 {
                self.longest
            } else {
                length + if is_game { replaced } else { 0 }
            };
            let found =
                self.continued(ordinary.prefix(kept), length, limit.min(self.longest), true);
            if let Some(found) = found.and_then(|found| self.padded(found)) {
                return Some(found);
            } else if kept == 0 || (is_game && replaced > start.cell_count() << self.attempt) {
                break;
            }
            replaced *= 3;
        }
        (format.varies_start() && ordinary.operations.len() == length)
            .then(|| self.with_other_start(ordinary))?
    }

    /// Adds operations, up to `limit` in all. If it `aims` at the goal, it ends at the first arrival
    /// from `length` on, or else at the last before that. Otherwise it only keeps the game going.
    fn continued(
        &mut self,
        mut replay: Replay,
        length: usize,
        limit: usize,
        aims: bool,
    ) -> Option<Replay> {
        let (goal, game, width) = (self.goal, replay.end(), self.width());
        let swipes_first = replay.start.max() > 0;
        let mut found = (!aims || holds(goal.condition, &game)).then_some(None);
        let mut beam = Beam::new(game, if aims { width } else { 4 + self.attempt });
        for played in replay.operations.len()..limit {
            let is_swipe_due = swipes_first == (played % 2 == 0);
            // The real game's odds come first, and later attempts choose each new tile freely.
            let usual = Tile::with_bits(if self.maker.rng.one_in(10) { 3 } else { 2 });
            let new_tiles = if self.attempt == 0 {
                [usual; 2]
            } else {
                [2, 3].map(Tile::with_bits)
            };
            let distance = |game: &Game| {
                let (played, is_swipe_due) = (played + 1, Some(!is_swipe_due));
                let outlook = Outlook {
                    goal,
                    game,
                    fullest: &game.board,
                    played,
                    is_swipe_due,
                };
                match goal.condition.obstacle(&outlook) {
                    Some(_) => None,
                    None if aims => goal.distance(game),
                    None => Some(playing_well(1, &game.board)),
                }
            };
            let next = |game: &_, rng: &mut _| candidates(goal, game, is_swipe_due, new_tiles, rng);
            let has_arrived = beam.advance(&mut self.maker.rng, next, distance);
            self.spend(
                beam.work * if aims { self.search_cost() } else { 1 },
                &replay.start,
            );
            let Some(has_arrived) = has_arrived else {
                break;
            };
            if has_arrived || !aims {
                found = Some(beam.nearest());
            }
            if (has_arrived && played + 1 >= length) || self.budget == 0 {
                break;
            }
        }
        replay.operations.extend(beam.operations(found?));
        Some(replay)
    }

    /// Repeats a swipe that moves nothing, where there is one, until the case is long enough.
    fn padded(&self, mut replay: Replay) -> Option<Replay> {
        let lacking = self.shortest.saturating_sub(replay.operations.len());
        if lacking == 0 || self.goal.is_game() {
            return (lacking == 0).then_some(replay);
        }
        let mut game = Game::new(replay.start.clone());
        let (index, idle) =
            replay
                .operations
                .iter()
                .enumerate()
                .find_map(|(index, &operation)| {
                    let idle = self
                        .goal
                        .format
                        .swipes
                        .iter()
                        .copied()
                        .find(|&swipe| !game.can_move(swipe));
                    game.apply(operation).ok()?;
                    Some((index, Operation::Swipe(idle?)))
                })?;
        replay
            .operations
            .splice(index..index, std::iter::repeat_n(idle, lacking));
        Some(replay)
    }

    /// The same operations, from a start board that is changed until they reach the goal.
    fn with_other_start(&mut self, Replay { start, operations }: Replay) -> Option<Replay> {
        let goal = self.goal;
        let distance = |start: &Game| {
            let replay = Replay {
                start: start.board.clone(),
                operations: operations.clone(),
            };
            let is_allowed = (goal.board.allows_empty || start.board.max() > 0)
                && (!goal.is_game() || play::is_game(&replay, &goal.format.swipes));
            goal.distance(&replay.play(None).filter(|_| is_allowed)?)
        };
        // The wanted board itself is a good guess, since swipes often leave a board as it is.
        let placeable = |tile| {
            if goal.board.could_place(tile) {
                tile
            } else {
                Tile::EMPTY
            }
        };
        let guess = goal
            .condition
            .required_grid()
            .filter(|_| self.attempt.is_multiple_of(2));
        let start = guess.map_or(start, |grid| grid.mapped(placeable));
        let mut beam = Beam::new(Game::new(start.clone()), self.width());
        let puts = |start: &_, rng: &mut _| goal.puts(start, true, rng);
        for _ in 0..32 + 4 * start.cell_count() {
            let has_arrived = beam.advance(&mut self.maker.rng, puts, distance)?;
            self.spend(
                beam.work * (self.search_cost() + operations.len() / 8),
                &start,
            );
            if has_arrived {
                let start = Replay {
                    start,
                    operations: beam.operations(beam.nearest()),
                }
                .end()
                .board;
                return Some(Replay { start, operations });
            } else if self.budget == 0 {
                break;
            }
        }
        None
    }

    fn width(&self) -> usize {
        if self.goal.is_game() {
            12 << (self.attempt / 2).min(5)
        } else {
            1 << self.attempt.min(8)
        }
    }

    /// How many boards the query looks at for one value.
    fn search_cost(&self) -> usize {
        if let Query::Best(depth) = self.goal.condition.query {
            1 << depth.min(12)
        } else {
            1
        }
    }

    fn spend(&mut self, boards: usize, board: &Board) {
        self.budget = self
            .budget
            .saturating_sub(boards.saturating_mul(board.cell_count().max(16)));
    }
}

/// The operations to try next. In a real game, the search plays both sides.
fn candidates(
    goal: Goal,
    game: &Game,
    is_swipe_due: bool,
    new_tiles: [Tile; 2],
    rng: &mut Rng,
) -> Vec<Operation> {
    let swipes = goal.format.swipes.iter().copied();
    match goal.style {
        Style::Game if is_swipe_due => swipes
            .filter(|&swipe| game.can_move(swipe))
            .map(Operation::Swipe)
            .collect(),
        Style::Game => {
            let empty = game.board.empty_cells();
            let put = |tile: &Tile| {
                Some(Operation::Put(
                    rng.pick(&empty)?,
                    goal.board.max_tile.min(*tile),
                ))
            };
            new_tiles.iter().cycle().take(4).filter_map(put).collect()
        }
        Style::Swipes => swipes.map(Operation::Swipe).collect(),
        Style::Mixed | Style::Random | Style::Tricky => swipes
            .map(Operation::Swipe)
            .chain(goal.puts(game, false, rng))
            .collect(),
    }
}
