//! A condition as a range of wanted values, and the changes that would bring a board nearer to it.

use std::ops::RangeInclusive;

use crate::board::{Board, Cell, Game, Tile};
use crate::language::syntax::{Comparison, Condition, Expected, Query};
use crate::progress::unwatched;

#[derive(Clone)]
pub(super) struct Goal {
    pub condition: Condition,
    /// The values that the query may have. With `!=` it is the one value that it may not have.
    pub wanted: RangeInclusive<u128>,
    /// The largest tile that a `P` may place.
    pub max_tile: Tile,
}

/// How a value fails the condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Miss {
    Below(u128),
    Above(u128),
    /// Any other value would do.
    Excluded,
}

impl Goal {
    pub fn new(condition: Condition, max_tile: Tile) -> Self {
        let value = match &condition.value {
            Expected::Number(number) => number.to_u128().unwrap_or(u128::MAX),
            Expected::Board(_) | Expected::Blank => 0,
        };
        let (least, most) = match condition.comparison {
            Comparison::Equal | Comparison::NotEqual => (value, value),
            Comparison::Less => value.checked_sub(1).map_or((1, 0), |most| (0, most)),
            Comparison::AtMost => (0, value),
            Comparison::Greater => (value.saturating_add(1), u128::MAX),
            Comparison::AtLeast => (value, u128::MAX),
        };
        Self { condition, wanted: least..=most, max_tile }
    }

    pub fn one_tile(max_tile: Tile) -> Self {
        let value = Expected::Number(1_u128.into());
        Self::new(Condition { query: Query::Tiles, comparison: Comparison::Equal, value }, max_tile)
    }

    pub fn query(&self) -> &Query {
        &self.condition.query
    }

    pub fn is_exclusion(&self) -> bool {
        self.condition.comparison == Comparison::NotEqual
    }

    /// The board of `board = GRID`.
    pub fn target(&self) -> Option<&Board> {
        match &self.condition.value {
            Expected::Board(board) if !self.is_exclusion() => Some(board),
            _ => None,
        }
    }

    pub fn holds(&self, game: &Game) -> bool {
        self.measure(game).is_some_and(|value| self.miss(value).is_none())
    }

    /// The value of the query. For `board`, it is the number of cells that differ from the grid.
    pub fn measure(&self, game: &Game) -> Option<u128> {
        let board = &game.board;
        if let Expected::Board(grid) = &self.condition.value {
            return Some(board.differences(grid).len().max(usize::from(board != grid)) as u128);
        }
        self.query().number(board, game.score, &mut unwatched).ok()?
    }

    pub fn miss(&self, value: u128) -> Option<Miss> {
        let (least, most) = (*self.wanted.start(), *self.wanted.end());
        if self.is_exclusion() {
            (value == least).then_some(Miss::Excluded)
        } else if value < least {
            Some(Miss::Below(least - value))
        } else {
            (value > most).then(|| Miss::Above(value - most))
        }
    }

    /// Cells that are worth changing, each with the tile to put there if one is known.
    pub fn hints(&self, game: &Game) -> Vec<(Cell, Option<Tile>)> {
        let board = &game.board;
        let each_cell = |hint: &dyn Fn(Tile) -> Tile| {
            board.cells().map(|(cell, tile)| (cell, Some(hint(tile)))).collect()
        };
        let cells_where = |is_wrong: &dyn Fn(Cell, Tile) -> bool| {
            let wrong = board.cells().filter(|&(cell, tile)| is_wrong(cell, tile));
            wrong.map(|(cell, _)| (cell, None)).collect()
        };
        let value = |tile: Tile| u128::from(tile.value());
        let least_tile = tile_at_most(self.wanted.start().saturating_mul(2).saturating_sub(1));
        if let Some(target) = self.target() {
            return board
                .differences(target)
                .into_iter()
                .map(|cell| (cell, target.get(cell)))
                .collect();
        }
        match (self.query(), self.measure(game).and_then(|value| self.miss(value))) {
            (Query::Cell(place), _) => vec![(place.cell, Some(least_tile)), (place.cell, None)],
            (Query::Sum, Some(Miss::Below(gap))) => {
                each_cell(&|tile| tile_at_most(value(tile).saturating_add(gap)))
            }
            (Query::Sum, Some(Miss::Above(gap))) => {
                each_cell(&|tile| tile_at_most(value(tile).saturating_sub(gap)))
            }
            (Query::Score, Some(Miss::Below(gap))) => each_cell(&|_| tile_at_most(gap / 2)),
            (Query::Max | Query::Best(_), Some(Miss::Below(_))) => each_cell(&|_| least_tile),
            (Query::Max, Some(Miss::Above(_))) => {
                cells_where(&|_, tile| value(tile) > *self.wanted.end())
            }
            (Query::Tiles, Some(Miss::Below(_))) => cells_where(&|_, tile| tile.is_empty()),
            (Query::Tiles | Query::Best(_), Some(Miss::Above(_))) => {
                cells_where(&|_, tile| !tile.is_empty())
            }
            (Query::Moves, Some(Miss::Above(_))) => cells_where(&|cell, tile| {
                let (row, column) = (cell.row(), cell.column());
                let neighbours =
                    [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
                let is_same = |(row, column)| board.get(Cell::new(row, column)) == Some(tile);
                tile.is_empty() || neighbours.into_iter().any(is_same)
            }),
            _ => Vec::new(),
        }
    }
}

/// The largest tile that is not above a value.
pub(super) fn tile_at_most(value: u128) -> Tile {
    Tile::with_bits(u128::BITS - value.leading_zeros())
}
