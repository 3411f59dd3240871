//! Bounds on how a case can still end, from the operations that it has left.

use std::ops::RangeInclusive;

use super::ending::{Ending, tile_at_most};
use crate::board::{Board, Game, Tile};
use crate::judge::format::Style;
use crate::judge::generate::real_game::Due;
use crate::judge::generate::sizes::Sides;
use crate::language::solve::{Obstacle, Reach};

/// What rules out every case of this size, if the limits show that.
pub(super) fn obstacle_at_start(ending: Ending, size: Sides) -> Option<Obstacle> {
    let start = ending.limits.start_of(size);
    if !ending.format.varies_start() {
        let due = Due::after(0, &start);
        return obstacle_after(ending, &Game::new(start), 0, due);
    }
    ending.condition.obstacle(&UnfinishedCase {
        ending,
        emptiest: &Game::new(start.mapped(|_| Tile::EMPTY)),
        fullest: &start.mapped(|_| ending.limits.max_tile),
        played: 0,
        due: None,
    })
}

/// What rules out every way to go on from a game that has had `played` operations.
pub(super) fn obstacle_after(
    ending: Ending,
    game: &Game,
    played: usize,
    due: Due,
) -> Option<Obstacle> {
    ending.condition.obstacle(&UnfinishedCase {
        ending,
        emptiest: game,
        fullest: &game.board,
        played,
        due: Some(due),
    })
}

/// What is known of a case so far. Until its start board is chosen, its board may be anything from
/// `emptiest` to `fullest`; afterwards the two are the same.
struct UnfinishedCase<'a> {
    ending: Ending<'a>,
    emptiest: &'a Game,
    fullest: &'a Board,
    /// How many operations it has had.
    played: usize,
    /// What would come next in a real game, once the start board is chosen.
    due: Option<Due>,
}

impl UnfinishedCase<'_> {
    fn fewest_operations_left(&self) -> u128 {
        self.ending.shortest().saturating_sub(self.played) as u128
    }

    fn most_operations_left(&self) -> u128 {
        self.ending.longest().saturating_sub(self.played) as u128
    }

    /// In a real game every other operation is a `P`, and an odd one out is too if a tile is due.
    fn fewest_puts_left(&self) -> u128 {
        let operations = self.fewest_operations_left();
        match self.ending.style {
            Style::Game if self.due == Some(Due::NewTile) => operations.div_ceil(2),
            Style::Game => operations / 2,
            Style::Swipes | Style::Mixed | Style::Random | Style::Tricky => 0,
        }
    }

    fn most_puts_left(&self) -> u128 {
        let operations = self.most_operations_left();
        match self.ending.style {
            Style::Swipes => 0,
            Style::Game if self.due == Some(Due::Swipe) => operations / 2,
            Style::Game => operations.div_ceil(2),
            Style::Mixed | Style::Random | Style::Tricky => operations,
        }
    }

    /// The largest value that a `P` can still place, or 0 if none is left.
    fn largest_put(&self) -> u128 {
        let max_tile = self.ending.limits.max_tile;
        if self.most_puts_left() == 0 {
            0
        } else if self.ending.is_real_game() {
            max_tile.min(Tile::FOUR).value().into()
        } else {
            max_tile.value().into()
        }
    }

    /// The least that the sum or the largest tile can become, if it is `value` now. Only a `P` onto a
    /// tile lowers either.
    fn lowest_reachable(&self, value: u128) -> u128 {
        let can_overwrite = !self.ending.is_real_game() && self.most_puts_left() > 0;
        if can_overwrite {
            value.min(self.smallest_tile().value().into())
        } else {
            value
        }
    }

    /// The largest tile that is possible after the case and `more_swipes`. A tile doubles at most once
    /// in a swipe, and is never larger than the sum.
    fn largest_tile(&self, more_swipes: u64) -> u128 {
        let swipes = self.most_operations_left() + u128::from(more_swipes);
        let doublings = swipes.min(Tile::MAX.bits().into());
        let doubled = self.largest_put().max(self.fullest.max().into()) << doublings;
        tile_at_most(doubled.min(*self.sum().end())).value().into()
    }

    /// Whether the case is a real game whose last operation is sure to be a swipe.
    fn ends_with_real_swipe(&self) -> bool {
        let operations = self.most_operations_left();
        if !self.ending.is_real_game()
            || operations == 0
            || operations != self.fewest_operations_left()
        {
            return false;
        }
        match self.due {
            Some(Due::Swipe) => !operations.is_multiple_of(2),
            Some(Due::NewTile) => operations.is_multiple_of(2),
            None => false,
        }
    }
}

impl Reach for UnfinishedCase<'_> {
    fn board(&self) -> &Board {
        &self.emptiest.board
    }

    fn sum(&self) -> RangeInclusive<u128> {
        let smallest_put = u128::from(self.ending.limits.min_tile().value());
        let least =
            self.lowest_reachable(self.board().sum()) + self.fewest_puts_left() * smallest_put;
        let most = self.fullest.sum() + self.most_puts_left() * self.largest_put();
        least..=most
    }

    fn max(&self, more_swipes: u64) -> Option<RangeInclusive<u128>> {
        let least = self.lowest_reachable(self.board().max().into());
        Some(least..=self.largest_tile(more_swipes))
    }

    /// A tile adds its value to the score each time that it doubles.
    fn score(&self) -> RangeInclusive<u128> {
        let doublings = u128::from(self.largest_tile(0).checked_ilog2().unwrap_or(0));
        let most_gain = self.sum().end() * doublings.min(self.most_operations_left());
        self.emptiest.score..=self.emptiest.score + most_gain
    }

    fn tiles(&self) -> RangeInclusive<u128> {
        let least = u128::from(self.board().max() > 0);
        let most = self.fullest.tile_count() as u128 + self.most_puts_left();
        least..=most.min(self.board().cell_count() as u128)
    }

    /// A swipe that moves a tile leaves a gap, so a real game cannot be locked after one.
    fn moves(&self) -> RangeInclusive<u128> {
        if self.ends_with_real_swipe() {
            1..=4
        } else {
            0..=4
        }
    }

    fn smallest_tile(&self) -> Tile {
        let on_board = self.board().tile_rows().flatten().copied();
        on_board
            .filter(|tile| !tile.is_empty())
            .fold(self.ending.limits.min_tile(), Tile::min)
    }

    fn may_have_tiles_of(&self, grid: &Board) -> bool {
        self.max(0)
            .is_none_or(|possible| possible.contains(&grid.max().into()))
    }
}
