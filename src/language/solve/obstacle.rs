//! Proving, without a search, that a condition cannot come true.

use std::ops::RangeInclusive;

use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::shortened;
use crate::language::syntax::{Comparison, Condition, Expected, Query};

/// A condition or a query that is longer than this is cut short in a message.
pub(super) const MAX_QUOTED_WIDTH: usize = 60;

/// Bounds on the games that may follow from some game, such as "the sum stays between 8 and 40".
/// A bound may be wider than the truth, but never narrower. A method with the name of a query gives
/// the range of that query's value.
pub(crate) trait Reach {
    /// One of the boards, for its size. They all have the same.
    fn board(&self) -> &Board;

    fn sum(&self) -> RangeInclusive<u128>;

    /// The largest tile after at most this many more swipes, or `None` if a tile may overflow.
    fn max(&self, more_swipes: u64) -> Option<RangeInclusive<u128>>;

    fn score(&self) -> RangeInclusive<u128>;

    fn tiles(&self) -> RangeInclusive<u128>;

    fn moves(&self) -> RangeInclusive<u128>;

    fn smallest_tile(&self) -> Tile;

    /// Whether the board may come to have the tiles of a grid, in any cells. The grid's sum is known
    /// to be within [`Reach::sum`].
    fn may_have_tiles_of(&self, grid: &Board) -> bool;
}

/// Why no game within some [`Reach`] meets a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// Nothing that is done to the board changes the query's value.
    Constant,
    /// The query's value cannot leave this range.
    OutOfRange { least: u128, most: u128 },
    /// The query's value is a tile, and the number is none that the board has or can make.
    NoSuchTile,
    /// The query's value changes only by multiples of this.
    Step(u128),
    /// The cell or the grid does not fit a board of this size.
    Size { rows: usize, columns: usize },
    /// The grid's sum is outside this range.
    SumOutOfRange { least: u128, most: u128, grid: u128 },
    /// No merges turn the board's tiles into the grid's in time.
    DifferentTiles,
}

impl Condition {
    /// What rules out every game within reach, if the bounds show that.
    pub(crate) fn obstacle(&self, reach: &impl Reach) -> Option<Obstacle> {
        let smallest = u128::from(reach.smallest_tile().value());
        match &self.query {
            Query::Board => self.grid_obstacle(reach),
            Query::Sum => self.multiple_obstacle(reach.sum(), smallest),
            // A merge scores the tile that it makes, which is at least twice the smallest.
            Query::Score => self.multiple_obstacle(reach.score(), 2 * smallest),
            Query::Tiles => self.range_obstacle(reach.tiles()),
            Query::Moves => self.range_obstacle(reach.moves()),
            Query::Max => self.tile_obstacle(reach.max(0)?, smallest),
            Query::Best(swipes) => self.tile_obstacle(reach.max(*swipes)?, smallest),
            Query::Cell(place) if reach.board().get(place.cell).is_none() => {
                Some(Obstacle::size_of(reach.board()))
            }
            Query::Cell(_) => self.tile_obstacle(0..=*reach.max(0)?.end(), smallest),
            Query::Count(_) => None,
        }
    }

    /// The number that the query is compared with. One too large for `u128` counts as the largest.
    pub(crate) fn number(&self) -> u128 {
        match &self.value {
            Expected::Number(number) => number.to_u128().unwrap_or(u128::MAX),
            Expected::Board(_) | Expected::Blank => 0,
        }
    }

    /// Whether the condition is true when its query has this value.
    pub(crate) fn accepts(&self, value: u128) -> bool {
        self.comparison.holds(value.cmp(&self.number()))
    }

    /// The one value that the query must have, if the comparison is `=`.
    fn required_number(&self) -> Option<u128> {
        if self.comparison == Comparison::Equal {
            Some(self.number())
        } else {
            None
        }
    }

    fn grid_obstacle(&self, reach: &impl Reach) -> Option<Obstacle> {
        let grid = self.required_grid()?;
        let board = reach.board();
        if board.rows() != grid.rows() || board.columns() != grid.columns() {
            return Some(Obstacle::size_of(board));
        }
        let (least, most) = reach.sum().into_inner();
        if !(least..=most).contains(&grid.sum()) {
            return Some(Obstacle::SumOutOfRange {
                least,
                most,
                grid: grid.sum(),
            });
        }
        if !reach.may_have_tiles_of(grid) {
            return Some(Obstacle::DifferentTiles);
        }
        None
    }

    /// The obstacle for a query whose value is 0, or a tile of at least `smallest`.
    fn tile_obstacle(&self, range: RangeInclusive<u128>, smallest: u128) -> Option<Obstacle> {
        if let Some(obstacle) = self.range_obstacle(range) {
            return Some(obstacle);
        }
        let number = self.required_number()?;
        let is_possible = number == 0 || (number.is_power_of_two() && number >= smallest);
        if is_possible {
            None
        } else {
            Some(Obstacle::NoSuchTile)
        }
    }

    /// The obstacle for a query whose value is the start of its range plus a multiple of `unit`.
    fn multiple_obstacle(&self, range: RangeInclusive<u128>, unit: u128) -> Option<Obstacle> {
        let least = *range.start();
        if let Some(obstacle) = self.range_obstacle(range) {
            return Some(obstacle);
        }
        let is_possible = (self.required_number()? - least).is_multiple_of(unit);
        if is_possible {
            None
        } else {
            Some(Obstacle::Step(unit))
        }
    }

    /// The obstacle if no value in the range makes the condition true.
    fn range_obstacle(&self, range: RangeInclusive<u128>) -> Option<Obstacle> {
        let (least, most) = range.into_inner();
        // If any value does, then one of the two ends does, or the value nearest to the number.
        let nearest = self.number().min(most).max(least);
        let is_possible = self.accepts(least) || self.accepts(most) || self.accepts(nearest);
        if is_possible {
            None
        } else {
            Some(Obstacle::OutOfRange { least, most })
        }
    }
}

impl Obstacle {
    fn size_of(board: &Board) -> Self {
        Self::Size {
            rows: board.rows(),
            columns: board.columns(),
        }
    }

    /// The reason as a clause. The `premise` says what bounds the games, such as "with these
    /// options" or "however the tiles merge".
    pub fn reason(self, condition: &Condition, premise: &str) -> String {
        let query = shortened(&condition.query.to_string(), MAX_QUOTED_WIDTH);
        match self {
            Self::Constant => format!("no swipe changes `{query}`"),
            Self::OutOfRange { least, most } => {
                format!("{premise}, `{query}` {}", stays(least, most))
            }
            Self::NoSuchTile => {
                format!("no tile on this board is or can become {}", condition.value)
            }
            Self::Step(unit) => format!("`{query}` changes only by a multiple of {unit}"),
            Self::Size { rows, columns } => format!("the board is {rows}x{columns}"),
            Self::SumOutOfRange { least, most, grid } => {
                format!(
                    "{premise}, the sum {}, and the grid's is {grid}",
                    stays(least, most)
                )
            }
            Self::DifferentTiles => {
                format!("{premise}, the board's tiles do not become the grid's")
            }
        }
    }
}

fn stays(least: u128, most: u128) -> String {
    if least == most {
        format!("stays {least}")
    } else {
        format!("stays between {least} and {most}")
    }
}
