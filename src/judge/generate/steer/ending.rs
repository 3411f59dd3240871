//! Steering every style but `game`: an ordinary case, with as few last operations replaced as will do.

use super::beam::Beam;
use super::goal::Goal;
use super::{Replay, Rng, Steering, Style, cell_count};
use crate::board::{Board, Cell, Game, Operation, Tile};

impl Steering<'_> {
    pub(super) fn steered_ending(
        &mut self,
        start: &Board,
        length: usize,
        attempt: usize,
    ) -> Option<Replay> {
        let ordinary = self.plan.ordinary(self.rules, self.style, start, length, self.rng).ok()?;
        self.budget.spend(length * cell_count(start));
        if self.goal.holds(&ordinary.end()) {
            return Some(ordinary);
        }
        let width = 1 << attempt.min(8);
        // Tiles that are in the way of a given board are easiest to remove before anything else.
        let clears =
            attempt % 2 == 1 && self.style != Style::Swipes && self.goal.target().is_some();
        let clearing = clears.then(|| Goal::one_tile(self.rules.max_tile));
        let goals: Vec<_> = clearing.iter().chain([self.goal]).collect();
        let mut replaced = 0;
        loop {
            replaced = length.min((3 * replaced).max(4));
            let mut replay = ordinary.prefix(length - replaced);
            // A case that is too short to reach the goal may grow.
            let limit = if replaced == length { *self.lengths().end() } else { length };
            if goals.iter().all(|goal| self.continue_to(goal, &mut replay, limit, width).is_some())
            {
                self.lengthen(&mut replay, length);
                if self.lengths().contains(&replay.operations.len()) {
                    return Some(replay);
                }
            }
            if replaced == length {
                return self
                    .plan
                    .varies_start()
                    .then(|| self.with_steered_start(ordinary, width))?;
            }
        }
    }

    /// Adds operations until a goal is reached, unless there would be more than `limit`.
    fn continue_to(
        &mut self,
        goal: &Goal,
        replay: &mut Replay,
        limit: usize,
        width: usize,
    ) -> Option<()> {
        let (style, swipes) = (self.style, self.swipes());
        let (game, has_puts) = (replay.end(), style != Style::Swipes);
        if goal.is_lost(&game, style) {
            return None;
        }
        let mut steps = replay.operations.len()..limit;
        let mut is_reached = goal.holds(&game);
        let mut beam = Beam::new(game, width);
        while !is_reached {
            steps.next()?;
            let cost = beam.advance(
                self.rng,
                &mut self.budget,
                |game, rng| {
                    let puts = if has_puts { goal.puts(game, false, rng) } else { Vec::new() };
                    swipes.iter().copied().map(Operation::Swipe).chain(puts).collect()
                },
                |game, budget| {
                    goal.cost(game, has_puts, budget).filter(|_| !goal.is_lost(game, style))
                },
            )?;
            is_reached = cost.distance == 0;
        }
        replay.operations.extend(beam.operations());
        Some(())
    }

    /// Makes a case longer, if that can be done with the condition still true at its end.
    fn lengthen(&mut self, replay: &mut Replay, length: usize) {
        const TRIES: usize = 4;
        let mut game = replay.end();
        while replay.operations.len() < length {
            let Some(idle) = self.idle_operation(&game) else {
                return self.wait_earlier(replay, length);
            };
            let harmless = (0..TRIES).find_map(|_| {
                let (operation, mut after) = (self.any_operation(&game.board), game.clone());
                after.apply(operation).ok()?;
                (self.goal.holds(&after) && self.idle_operation(&after).is_some())
                    .then_some((operation, after))
            });
            replay.operations.push(harmless.as_ref().map_or(idle, |&(operation, _)| operation));
            game = harmless.map_or(game, |(_, after)| after);
        }
    }

    /// Repeats an operation that changes nothing, at the first point where there is one.
    fn wait_earlier(&self, replay: &mut Replay, length: usize) {
        let mut game = Game::new(replay.start.clone());
        let idle = replay.operations.iter().enumerate().find_map(|(index, &operation)| {
            let idle = self.idle_operation(&game);
            game.apply(operation).ok()?;
            Some((index, idle?))
        });
        if let Some((index, idle)) = idle {
            let lacking = length - replay.operations.len();
            replay.operations.splice(index..index, std::iter::repeat_n(idle, lacking));
        }
    }

    /// An operation of the style that would change nothing.
    fn idle_operation(&self, game: &Game) -> Option<Operation> {
        let cells = game.board.cells().filter(|_| self.style != Style::Swipes);
        let mut placeable = cells.filter(|&(_, tile)| self.rules.could_place(tile));
        let put = placeable.next().map(|(cell, tile)| Operation::Put(cell, tile));
        put.or_else(|| {
            self.swipes().iter().copied().find(|&swipe| !game.can_move(swipe)).map(Operation::Swipe)
        })
    }

    fn any_operation(&mut self, board: &Board) -> Operation {
        if self.style != Style::Swipes && self.rng.one_in(3) {
            Operation::Put(any_cell(board, self.rng), self.rng.tile(self.rules.max_tile))
        } else {
            Operation::Swipe(self.swipes()[self.rng.index(self.swipes().len())])
        }
    }
}

impl Goal {
    /// A few `P`s that are worth trying: some that follow the goal's hints, and some at random.
    pub(super) fn puts(&self, game: &Game, may_empty: bool, rng: &mut Rng) -> Vec<Operation> {
        const COUNT: usize = 8;
        let (board, hints) = (&game.board, self.hints(game));
        let tiles: Vec<_> =
            board.tile_rows().flatten().copied().filter(|tile| !tile.is_empty()).collect();
        let put = |index| {
            let hint = if index < COUNT / 2 { rng.pick(&hints) } else { None };
            let (cell, tile) = hint.unwrap_or_else(|| (any_cell(board, rng), None));
            let tile = tile.unwrap_or_else(|| match rng.index(6) {
                0 => Tile::EMPTY,
                1 => self.max_tile,
                // An equal tile is needed for any merge.
                2 | 3 => rng.pick(&tiles).unwrap_or(Tile::EMPTY),
                _ => rng.tile(self.max_tile),
            });
            let is_allowed = may_empty && tile.is_empty();
            Operation::Put(
                cell,
                if is_allowed { tile } else { tile.max(Tile::with_bits(2)).min(self.max_tile) },
            )
        };
        (0..COUNT).map(put).collect()
    }
}

fn any_cell(board: &Board, rng: &mut Rng) -> Cell {
    Cell::new(1 + rng.index(board.rows()), 1 + rng.index(board.columns()))
}
