//! Steering by the start board, where each case has its own.

use super::beam::Beam;
use super::{Replay, Steering, cell_count};
use crate::board::{Board, Game, Operation, Tile};

impl Steering<'_> {
    /// The same operations from a board that is changed until they reach the goal.
    pub(super) fn with_steered_start(
        &mut self,
        mut replay: Replay,
        width: usize,
    ) -> Option<Replay> {
        if let Some(target) = self.goal.target() {
            let placeable = |tile: Tile| tile.max(Tile::with_bits(2)).min(self.rules.max_tile);
            replay.start =
                target.mapped(|tile| if tile.is_empty() { tile } else { placeable(tile) });
        }
        if !replay.play(None).is_some_and(|end| self.goal.holds(&end)) {
            replay.start = self.steer_start(&replay, width).pop()?;
        }
        let is_allowed = replay.start.max() > 0 || self.rules.allows_empty;
        is_allowed.then_some(replay)
    }

    /// The last two start boards on a way to the goal, or none if no way is found.
    pub(super) fn steer_start(&mut self, replay: &Replay, width: usize) -> Vec<Board> {
        let (goal, cells) = (self.goal, cell_count(&replay.start));
        let mut beam = Beam::new(Game::new(replay.start.clone()), width);
        for _ in 0..32 + 4 * cells {
            let previous = beam.best().board.clone();
            let cost = beam.advance(
                self.rng,
                &mut self.budget,
                |start, rng| goal.puts(start, true, rng),
                |start, budget| {
                    budget.spend(replay.operations.len() * cells / 8);
                    goal.cost(&played(start, &replay.operations)?, false, budget)
                },
            );
            match cost {
                Some(cost) if cost.distance == 0 => {
                    return vec![previous, beam.best().board.clone()];
                }
                Some(_) => {}
                None => break,
            }
        }
        Vec::new()
    }
}

fn played(start: &Game, operations: &[Operation]) -> Option<Game> {
    let mut game = start.clone();
    game.apply_all(operations).ok().map(|()| game)
}
