//! How a case is to end, and which `P`s may bring a game nearer to that.

use std::cmp::Reverse;

use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::to_usize;
use crate::judge::format::{BoardFormat, Format, Style};
use crate::language::syntax::{Condition, Query};
use crate::progress::unwatched;
use crate::random::Rng;

/// A condition that must be true at the end of a case, and the limits that the case must keep to.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    pub condition: &'a Condition,
    pub format: &'a Format,
    pub limits: &'a BoardFormat,
    pub style: Style,
}

/// Whether the condition is true of a game. It is false if its query has no value there.
pub(super) fn holds(condition: &Condition, game: &Game) -> bool {
    match condition.query.value(game, &mut unwatched) {
        Ok(Some(value)) => condition.holds(&value),
        Ok(None) | Err(_) => false,
    }
}

/// The largest tile that is not above a value.
pub(super) fn tile_at_most(value: u128) -> Tile {
    Tile::with_bits(u128::BITS - value.leading_zeros())
}

/// The smallest tile that is not below a value, or else the largest tile of all.
fn tile_at_least(value: u128) -> Tile {
    tile_at_most(value.saturating_mul(2).saturating_sub(1))
}

impl Ending<'_> {
    pub fn is_real_game(&self) -> bool {
        self.style == Style::Game
    }

    pub fn shortest(&self) -> usize {
        to_usize(*self.format.length.start())
    }

    pub fn longest(&self) -> usize {
        to_usize(*self.format.length.end())
    }

    /// The value to aim for: the condition's own number if that is accepted, and otherwise a neighbour
    /// that is, such as 9 for `tiles > 8`.
    pub fn wanted_value(&self) -> u128 {
        let number = self.condition.number();
        [number, number.saturating_add(1), number.saturating_sub(1)]
            .into_iter()
            .find(|&value| self.condition.accepts(value))
            .unwrap_or(number)
    }

    /// A few `P`s that are worth trying, of tiles from `least_tile` on: half onto the cells that must
    /// change, and half anywhere.
    pub fn suggest_puts(&self, game: &Game, least_tile: Tile, rng: &mut Rng) -> Vec<Operation> {
        const SUGGESTIONS: usize = 8;
        let cells_to_change = self.cells_to_change(&game.board);
        let mut puts = Vec::new();
        for index in 0..SUGGESTIONS {
            let cell = match rng.pick(&cells_to_change) {
                Some(cell) if index % 2 == 0 => cell,
                _ => rng.cell(&game.board),
            };
            let tile = self.suggest_tile(game, cell, rng);
            let tile = tile.clamp(least_tile, self.limits.max_tile);
            puts.push(Operation::Put(cell, tile));
        }
        // A `P` that changes nothing lets a game stay at the goal until the case is long enough.
        let mut cells = game.board.cells();
        if let Some((cell, tile)) = cells.find(|&(_, tile)| self.limits.could_place(tile)) {
            puts.push(Operation::Put(cell, tile));
        }
        puts
    }

    /// Half of the time this is the tile that the condition calls for, and otherwise it varies.
    fn suggest_tile(&self, game: &Game, cell: Cell, rng: &mut Rng) -> Tile {
        let tile = match rng.index(8) {
            0 => Some(Tile::EMPTY),
            1 => Some(self.limits.max_tile),
            // A merge needs a tile that is on the board already.
            2 | 3 => game.board.get(rng.cell(&game.board)),
            4 => Some(rng.tile(self.limits.max_tile)),
            _ => self.fitting_tile(game, cell),
        };
        tile.unwrap_or_else(|| rng.tile(self.limits.max_tile))
    }

    /// The tile that the condition calls for in a cell, if it calls for any.
    fn fitting_tile(&self, game: &Game, cell: Cell) -> Option<Tile> {
        let wanted = self.wanted_value();
        match self.condition.query {
            Query::Board => self.condition.required_grid()?.get(cell),
            Query::Sum => {
                let other_cells = game.board.sum() - u128::from(game.board.get(cell)?.value());
                Some(tile_at_most(wanted.saturating_sub(other_cells)))
            }
            // Two of this tile score what is missing.
            Query::Score => Some(tile_at_most(wanted.saturating_sub(game.score) / 2)),
            Query::Max | Query::Best(_) | Query::Cell(_) => Some(tile_at_least(wanted)),
            Query::Tiles | Query::Moves | Query::Count(_) => None,
        }
    }

    /// The cells that must change, as far as the condition says which.
    pub fn cells_to_change(&self, board: &Board) -> Vec<Cell> {
        let wanted = self.wanted_value();
        match &self.condition.query {
            Query::Board => match self.condition.required_grid() {
                Some(grid) => board.differences(grid),
                None => Vec::new(),
            },
            Query::Cell(place) => vec![place.cell],
            Query::Max => board
                .cells()
                .filter(|(_, tile)| u128::from(tile.value()) > wanted)
                .map(|(cell, _)| cell)
                .collect(),
            Query::Moves if wanted == 0 => cells_that_keep_unlocked(board),
            Query::Moves => cells_of_surplus_moves(board, wanted),
            Query::Tiles if (board.tile_count() as u128) < wanted => board.empty_cells(),
            Query::Tiles | Query::Sum | Query::Score | Query::Best(_) | Query::Count(_) => {
                Vec::new()
            }
        }
    }
}

/// The empty cells, and one tile of each pair of equal neighbours.
fn cells_that_keep_unlocked(board: &Board) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (cell, tile) in board.cells() {
        let above = board.get(Cell::new(cell.row() - 1, cell.column()));
        let to_the_left = board.get(Cell::new(cell.row(), cell.column() - 1));
        if tile.is_empty() || above == Some(tile) || to_the_left == Some(tile) {
            cells.push(cell);
        }
    }
    cells
}

/// The cells to change so that only `wanted_moves` of the four swipes still move anything. The swipes
/// that change the fewest cells are the easiest to stop, so these are their cells.
fn cells_of_surplus_moves(board: &Board, wanted_moves: u128) -> Vec<Cell> {
    let mut changes = Direction::ALL.map(|direction| {
        let mut after = board.clone();
        match after.swipe(direction) {
            Ok(_) => board.differences(&after),
            Err(_) => Vec::new(),
        }
    });
    changes.sort_by_key(|cells| Reverse(cells.len()));
    let kept = usize::try_from(wanted_moves).unwrap_or(usize::MAX);
    changes.into_iter().skip(kept).flatten().collect()
}
