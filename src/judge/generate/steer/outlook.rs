//! Bounds on how a case can still end.

use std::ops::RangeInclusive;

use super::goal::{Goal, tile_at_most};
use crate::board::{Board, Game, Tile};
use crate::judge::format::Style;
use crate::language::solve::{Obstacle, Reach};

pub(super) struct Outlook<'a> {
    pub goal: Goal<'a>,
    pub game: &'a Game,
    /// The game's own board, or else the fullest one that may be dealt in its place.
    pub fullest: &'a Board,
    /// How many operations it has had.
    pub played: usize,
    /// In a real game, whether a swipe comes next, if that is known.
    pub is_swipe_due: Option<bool>,
}

/// What rules out every case of this size, if the limits show that.
pub(super) fn obstacle_from(goal: Goal, start: &Board) -> Option<Obstacle> {
    let is_dealt = goal.format.varies_start();
    let [emptiest, fullest] = [Tile::EMPTY, goal.board.max_tile]
        .map(|tile| start.mapped(|own| if is_dealt { tile } else { own }));
    let (game, is_swipe_due) = (&Game::new(emptiest), (!is_dealt).then_some(start.max() > 0));
    goal.condition.obstacle(&Outlook {
        goal,
        game,
        fullest: &fullest,
        played: 0,
        is_swipe_due,
    })
}

impl Outlook<'_> {
    /// The fewest and the most operations that are still to come.
    fn left(&self) -> (u128, u128) {
        let left = |length: &u64| u128::from(*length).saturating_sub(self.played as u128);
        (
            left(self.goal.format.length.start()),
            left(self.goal.format.length.end()),
        )
    }

    fn puts(&self) -> RangeInclusive<u128> {
        let (least, most) = self.left();
        let [surely, perhaps] = [
            self.is_swipe_due == Some(false),
            self.is_swipe_due != Some(true),
        ];
        match self.goal.style {
            Style::Swipes => 0..=0,
            Style::Game => least.midpoint(surely.into())..=most.midpoint(perhaps.into()),
            Style::Mixed | Style::Random | Style::Tricky => 0..=most,
        }
    }

    fn largest_put(&self) -> u128 {
        let most = u128::from(self.goal.board.max_tile.value());
        if self.goal.style == Style::Game {
            most.min(4)
        } else {
            most
        }
    }

    /// The least that a value can be, which only a `P` onto a tile makes smaller.
    fn floor(&self, value: u128) -> u128 {
        let overwrites = self.goal.style != Style::Game && *self.puts().end() > 0;
        if overwrites {
            value.min(self.smallest_tile().value().into())
        } else {
            value
        }
    }

    fn largest(&self, more_swipes: u64) -> u128 {
        let placed = if *self.puts().end() > 0 {
            self.largest_put()
        } else {
            0
        };
        let doublings = (self.left().1 + u128::from(more_swipes)).min(64);
        let doubled = placed.max(self.fullest.max().into()) << doublings;
        tile_at_most(doubled.min(*self.sum().end())).value().into()
    }
}

impl Reach for Outlook<'_> {
    fn board(&self) -> &Board {
        &self.game.board
    }

    fn sum(&self) -> RangeInclusive<u128> {
        let (least, most) = self.puts().into_inner();
        let least =
            self.floor(self.board().sum()) + least * u128::from(self.goal.board.min_tile().value());
        least..=self.fullest.sum() + most * self.largest_put()
    }

    fn max(&self, more_swipes: u64) -> Option<RangeInclusive<u128>> {
        Some(self.floor(self.board().max().into())..=self.largest(more_swipes))
    }

    /// A tile adds its value to the score each time that it doubles.
    fn score(&self) -> RangeInclusive<u128> {
        let doublings = u128::from(self.largest(0).checked_ilog2().unwrap_or(0));
        self.game.score..=self.game.score + self.sum().end() * doublings.min(self.left().1)
    }

    fn tiles(&self) -> RangeInclusive<u128> {
        let cells = self.board().cell_count() as u128;
        (self.board().max() > 0).into()
            ..=cells.min(self.fullest.tile_count() as u128 + self.puts().end())
    }

    /// A swipe that moves a tile leaves a gap, so a real game cannot be locked after one.
    fn moves(&self) -> RangeInclusive<u128> {
        let (least, most) = self.left();
        let ends_with_swipe = self.goal.style == Style::Game
            && least == most.max(1)
            && self.is_swipe_due == Some(most % 2 == 1);
        ends_with_swipe.into()..=4
    }

    fn smallest_tile(&self) -> Tile {
        let tiles = self
            .board()
            .tile_rows()
            .flatten()
            .copied()
            .filter(|tile| !tile.is_empty());
        tiles.fold(self.goal.board.min_tile(), Tile::min)
    }

    fn may_have_tiles_of(&self, grid: &Board) -> bool {
        self.max(0)
            .is_none_or(|possible| possible.contains(&grid.max().into()))
    }
}
