//! Choosing how long a legal game is and how many 4s it gets, since these fix its final sum.

use super::goal::{Miss, tile_at_most};
use super::{Rng, Steering};
use crate::board::{Board, Tile};
use crate::language::syntax::Query;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    pub length: usize,
    /// The new tiles that are still to come, and the 4s among them.
    puts: usize,
    fours: usize,
}

impl Steering<'_> {
    /// The pace that suits the goal best, with this length and one 4 in ten if those will do.
    pub(super) fn pace(&mut self, start: &Board, length: usize, attempt: usize) -> Pace {
        const OTHER_LENGTHS: usize = 48;
        const MAX_CHOICES: usize = 4096;
        let (shortest, longest) = self.lengths().into_inner();
        let others = (0..OTHER_LENGTHS.min(longest - shortest))
            .map(|_| shortest + self.rng.index(longest - shortest + 1));
        let mut lengths: Vec<_> =
            [length].into_iter().chain(others).chain([longest, shortest]).collect();
        lengths.dedup();
        // A length that has failed often may be of the wrong parity.
        let first_candidate = usize::from(attempt >= 4 && lengths.len() > 1);
        let unmerged = u128::from(self.rng.below(24) + if attempt == 0 { 24 } else { 0 }) * 2;
        let mut best = (u128::MAX, Pace { length, puts: 0, fours: 0 });
        for &length in &lengths[first_candidate..] {
            let puts = length.midpoint(usize::from(start.max() == 0));
            let usual = if attempt < 4 { puts / 10 } else { self.rng.index(puts + 1) };
            for fours in (usual..=puts).chain((0..usual).rev()).step_by(1 + puts / MAX_CHOICES) {
                let pace = Pace { length, puts, fours };
                match self.estimated_gap(start, pace, unmerged) {
                    0 => return pace,
                    gap if gap < best.0 => best = (gap, pace),
                    _ => {}
                }
            }
        }
        best.1
    }

    /// How far from the goal a game would end in which all but `unmerged` of the sum has merged
    /// as far as it can, so that its tiles are the binary digits of the rest.
    fn estimated_gap(&self, start: &Board, pace: Pace, unmerged: u128) -> u128 {
        let [two, four] = [2, 4].map(|value| u128::from(self.rules.max_tile.value()).min(value));
        let fours = pace.fours as u128;
        let sum = start.sum() + two * pace.puts as u128 + (four - two) * fours;
        let merged = sum.saturating_sub(unmerged);
        // What it scores to build a tile from 2s.
        let score_of =
            |tile: Tile| u128::from(tile.value()) * u128::from(tile.bits().saturating_sub(2));
        let value = match self.goal.query() {
            Query::Board => {
                return self.goal.target().map_or(0, |target| target.sum().abs_diff(sum));
            }
            Query::Sum => sum,
            Query::Max | Query::Best(_) => tile_at_most(merged).value().into(),
            Query::Cell(_) => return self.goal.wanted.start().saturating_sub(merged),
            Query::Tiles => {
                return u128::from(sum.count_ones() + 1).saturating_sub(*self.goal.wanted.end());
            }
            Query::Score => {
                let digits = (0..64).filter(|digit| merged >> digit & 1 == 1);
                let built: u128 = digits.map(|digit| score_of(Tile::with_bits(digit + 1))).sum();
                let given: u128 = start.cells().map(|(_, tile)| score_of(tile)).sum();
                built.saturating_sub(given + 4 * fours)
            }
            Query::Moves | Query::Count(_) => return 0,
        };
        match (self.goal.miss(value), self.goal.query()) {
            (None | Some(Miss::Excluded), _) => 0,
            // A tile changes in steps, but every 4 brings the next step nearer.
            (Some(Miss::Below(_)), Query::Max | Query::Best(_)) => {
                self.goal.wanted.start().saturating_sub(merged).max(1)
            }
            (Some(Miss::Above(_)), Query::Max | Query::Best(_)) => merged,
            (Some(Miss::Below(gap) | Miss::Above(gap)), _) => gap,
        }
    }
}

impl Pace {
    /// Draws the next new tile, so that the 4s are spread over the game.
    pub fn next_is_four(&mut self, rng: &mut Rng) -> bool {
        let is_four = rng.index(self.puts.max(1)) < self.fours;
        self.puts = self.puts.saturating_sub(1);
        self.fours -= usize::from(is_four);
        is_four
    }
}
