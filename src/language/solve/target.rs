//! A condition as the goal of a search: when a board meets it, and when none that follows can.

use std::ops::RangeInclusive;

use super::obstacle::{Obstacle, Reach};
use crate::board::search::{Goal, SearchError, TileCounts};
use crate::board::{Board, Game, Tile};
use crate::language::machine::Value;
use crate::language::syntax::{Comparison, Condition, Expected};
use crate::progress::Progress;

/// A condition, with what is needed to test it on a board alone.
pub(super) struct Target<'a> {
    condition: &'a Condition,
    start_score: u128,
    start_potential: u128,
    /// If the condition is on a keypad count, whether it holds. No swipe changes that.
    count_holds: Option<bool>,
}

/// The games that at most `swipes` swipes make of a board.
struct GamesWithinSwipes<'a> {
    target: &'a Target<'a>,
    board: &'a Board,
    tiles: &'a TileCounts,
    swipes: u64,
}

impl<'a> Target<'a> {
    /// `count` is the value of the query, if that is a keypad count.
    pub fn new(condition: &'a Condition, start: &Game, count: Option<&Value>) -> Self {
        Self {
            condition,
            start_score: start.score,
            start_potential: start.board.potential(),
            count_holds: count.map(|count| condition.holds(count)),
        }
    }

    /// What rules out every board within `swipes` of this one, if its tiles show that.
    pub fn obstacle(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> Option<Obstacle> {
        if self.count_holds == Some(false) {
            return Some(Obstacle::Constant);
        }
        self.condition.obstacle(&GamesWithinSwipes {
            target: self,
            board,
            tiles,
            swipes,
        })
    }

    /// The score on a board with this [potential](Board::potential). A merge raises the potential
    /// by what it scores, so the score does not depend on which swipes led to the board, and the
    /// search need not visit a board twice.
    fn score(&self, potential: u128) -> u128 {
        self.start_score + (potential - self.start_potential)
    }
}

impl Goal for Target<'_> {
    fn is_met(&self, board: &Board, progress: Progress) -> Result<bool, SearchError> {
        let Condition {
            query,
            comparison,
            value,
        } = self.condition;
        if let Expected::Board(grid) = value {
            return Ok(if *comparison == Comparison::Equal {
                board == grid
            } else {
                board != grid
            });
        }
        // The bounds are far cheaper than a `best N`, so they are asked first.
        if query.is_slow() && !self.may_be_met(board, &TileCounts::of(board), 0) {
            return Ok(false);
        }
        match query.number(board, self.score(board.potential()), progress)? {
            Some(number) => Ok(self.condition.accepts(number)),
            // The query is a keypad count, which the board does not tell.
            None => Ok(self.count_holds == Some(true)),
        }
    }

    fn may_be_met(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> bool {
        self.obstacle(board, tiles, swipes).is_none()
    }
}

impl Reach for GamesWithinSwipes<'_> {
    fn board(&self) -> &Board {
        self.board
    }

    fn sum(&self) -> RangeInclusive<u128> {
        self.board.sum()..=self.board.sum()
    }

    fn max(&self, more_swipes: u64) -> Option<RangeInclusive<u128>> {
        let largest = self
            .tiles
            .fully_merged(self.swipes.saturating_add(more_swipes))
            .largest()?;
        Some(self.board.max().into()..=largest.value().into())
    }

    fn score(&self) -> RangeInclusive<u128> {
        let merged = self.tiles.fully_merged(self.swipes);
        self.target.score(self.tiles.potential())..=self.target.score(merged.potential())
    }

    fn tiles(&self) -> RangeInclusive<u128> {
        self.tiles.fully_merged(self.swipes).len() as u128..=self.tiles.len() as u128
    }

    /// A board with both a tile and a gap can move in at least one of the four directions. Swipes
    /// never fill or empty a board, so that stays true.
    fn moves(&self) -> RangeInclusive<u128> {
        let cells = self.board.cell_count();
        let has_tile_and_gap = (1..cells).contains(&self.tiles.len());
        if has_tile_and_gap { 1..=4 } else { 0..=4 }
    }

    fn smallest_tile(&self) -> Tile {
        self.tiles.smallest()
    }

    fn may_have_tiles_of(&self, grid: &Board) -> bool {
        let wanted = TileCounts::of(grid);
        // The tiles of the grid must lie between those of now and those after the most merges.
        self.tiles.can_merge_into(&wanted)
            && wanted.can_merge_into(&self.tiles.fully_merged(self.swipes))
    }
}
