//! A condition as the goal of a search: when a board meets it, and when none that follows can.

use crate::board::search::{Goal, SearchError, TileCounts};
use crate::board::{Board, Game, Tile};
use crate::language::machine::Value;
use crate::language::syntax::{Comparison, Condition, Expected, Query};
use crate::progress::Progress;

pub(super) struct Target<'a> {
    condition: &'a Condition,
    /// The number that the query is compared with. One that does not fit is above every value.
    number: u128,
    start_score: u128,
    start_potential: u128,
    /// Whether the condition is on a keypad count, and holds. No swipe changes that.
    count_holds: bool,
}

/// Why no board that follows from some board meets a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Swipes do not change the query's value.
    Constant,
    /// The query's value cannot leave this range.
    OutOfRange {
        least: u128,
        most: u128,
    },
    /// The query's value is a tile, and the number is none that the board has or can make.
    NoSuchTile,
    /// Every merge scores a multiple of this.
    ScoreStep(u128),
    DifferentSize,
    DifferentSum {
        board: u128,
        grid: u128,
    },
    /// No merges turn the board's tiles into the grid's in time.
    DifferentTiles,
}

impl<'a> Target<'a> {
    /// `count` is the value of the query, if that is a keypad count.
    pub fn new(condition: &'a Condition, start: &Game, count: Option<&Value>) -> Self {
        let number = match &condition.value {
            Expected::Number(number) => number.to_u128().unwrap_or(u128::MAX),
            Expected::Board(_) | Expected::Blank => 0,
        };
        Self {
            condition,
            number,
            start_score: start.score,
            start_potential: start.board.potential(),
            count_holds: count.is_some_and(|count| condition.holds(count)),
        }
    }

    /// What rules out every board within `swipes` of this one, if its tiles show that.
    pub fn obstacle(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> Option<Obstacle> {
        let score = |tiles: &TileCounts| self.score(tiles.potential());
        // If a tile may overflow, the search must go on to find out whether one does.
        let largest = |swipes| Some(u128::from(tiles.fully_merged(swipes).largest()?.value()));
        match &self.condition.query {
            Query::Board => self.board_obstacle(board, tiles, swipes),
            Query::Count(_) => (!self.count_holds).then_some(Obstacle::Constant),
            Query::Sum => self.range_obstacle(board.sum(), board.sum()),
            Query::Tiles => {
                self.range_obstacle(tiles.fully_merged(swipes).len() as u128, tiles.len() as u128)
            }
            Query::Score => {
                let step = 2 * u128::from(tiles.smallest().value());
                self.range_obstacle(score(tiles), score(&tiles.fully_merged(swipes))).or_else(
                    || {
                        let is_missed = !(self.required()? - score(tiles)).is_multiple_of(step);
                        is_missed.then_some(Obstacle::ScoreStep(step))
                    },
                )
            }
            // No cell fills up again, and a board with both a tile and a gap always has a move.
            Query::Moves => {
                let has_gap = (1..board.rows() * board.columns()).contains(&tiles.len());
                self.range_obstacle(has_gap.into(), 4)
            }
            Query::Max => self.tile_obstacle(tiles, board.max().into(), largest(swipes)?),
            Query::Best(more) => self.tile_obstacle(
                tiles,
                board.max().into(),
                largest(swipes.saturating_add(*more))?,
            ),
            Query::Cell(_) => self.tile_obstacle(tiles, 0, largest(swipes)?),
        }
    }

    fn board_obstacle(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> Option<Obstacle> {
        let (Comparison::Equal, Expected::Board(grid)) =
            (self.condition.comparison, &self.condition.value)
        else {
            return None;
        };
        let wanted = TileCounts::of(grid);
        if (board.rows(), board.columns()) != (grid.rows(), grid.columns()) {
            Some(Obstacle::DifferentSize)
        } else if tiles.can_merge_into(&wanted)
            && wanted.can_merge_into(&tiles.fully_merged(swipes))
        {
            None
        } else if board.sum() == grid.sum() {
            Some(Obstacle::DifferentTiles)
        } else {
            Some(Obstacle::DifferentSum { board: board.sum(), grid: grid.sum() })
        }
    }

    /// For a query whose value is a tile or 0.
    fn tile_obstacle(&self, tiles: &TileCounts, least: u128, most: u128) -> Option<Obstacle> {
        self.range_obstacle(least, most).or_else(|| {
            let tile = Tile::new(self.required()?.try_into().ok()?);
            let is_possible = tile.is_some_and(|tile| tile.is_empty() || tile >= tiles.smallest());
            (!is_possible).then_some(Obstacle::NoSuchTile)
        })
    }

    fn range_obstacle(&self, least: u128, most: u128) -> Option<Obstacle> {
        let candidates = [least, most, self.number.clamp(least, most)];
        let is_possible = candidates.into_iter().any(|value| self.accepts(value));
        (!is_possible).then_some(Obstacle::OutOfRange { least, most })
    }

    /// The value that the query must have, if the comparison is `=`.
    fn required(&self) -> Option<u128> {
        (self.condition.comparison == Comparison::Equal).then_some(self.number)
    }

    fn accepts(&self, value: u128) -> bool {
        self.condition.comparison.holds(value.cmp(&self.number))
    }

    /// A merge raises a board's potential by what it scores. So the score follows from the board, by
    /// whichever swipes it was reached, and a board never needs a second visit.
    fn score(&self, potential: u128) -> u128 {
        self.start_score + (potential - self.start_potential)
    }
}

impl Goal for Target<'_> {
    fn is_met(&self, board: &Board, progress: Progress) -> Result<bool, SearchError> {
        let query = &self.condition.query;
        if let Expected::Board(grid) = &self.condition.value {
            return Ok((board == grid) == (self.condition.comparison == Comparison::Equal));
        }
        if query.is_slow() && !self.may_be_met(board, &TileCounts::of(board), 0) {
            return Ok(false);
        }
        let value = query.number(board, self.score(board.potential()), progress)?;
        Ok(value.map_or(self.count_holds, |value| self.accepts(value)))
    }

    fn may_be_met(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> bool {
        self.obstacle(board, tiles, swipes).is_none()
    }
}
