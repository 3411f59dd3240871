//! A condition as a goal: how far a game is from it, and which `P`s may bring it nearer.

use std::cmp::Reverse;

use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::judge::generate::beam::Distance;
use crate::language::syntax::{Comparison, Condition, Query};
use crate::progress::unwatched;
use crate::random::Rng;

#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub condition: &'a Condition,
    pub format: &'a Format,
    pub board: &'a BoardFormat,
    pub style: Style,
}

/// The gap of a goal that needs larger tiles before anything else matters.
const FAR: u128 = u128::MAX;

pub(super) fn holds(condition: &Condition, game: &Game) -> bool {
    matches!(condition.query.value(game, &mut unwatched), Ok(Some(value)) if condition.holds(&value))
}

impl Goal<'_> {
    pub fn is_game(&self) -> bool {
        self.style == Style::Game
    }

    /// It is the difference between the values, unless the query has a better measure.
    pub fn distance(&self, game: &Game) -> Option<Distance> {
        let (condition, board) = (self.condition, &game.board);
        let value = condition
            .query
            .number(board, game.score, &mut unwatched)
            .ok()?;
        if value.map_or_else(|| holds(condition, game), |value| condition.accepts(value)) {
            return Some(if self.is_game() {
                playing_well(0, board)
            } else {
                Distance(0, 0)
            });
        }
        if let Some(grid) = condition.required_grid() {
            return Some(self.distance_to_grid(board, grid));
        }
        let (value, wanted) = (value.unwrap_or_default(), self.wanted());
        let (gap, two_tiles) = (
            value.abs_diff(wanted).max(1),
            2 * u128::from(self.board.max_tile.value()),
        );
        Some(match &condition.query {
            _ if condition.comparison == Comparison::NotEqual => playing_well(1, board),
            Query::Cell(place) => self.distance_to_cell(board, place.cell),
            Query::Best(_) if value > wanted => distance(gap, board.sum()),
            _ if value > wanted => match self.cells_in_the_way(board).len() {
                0 => distance(gap, fewest_tiles_after_swipe(board)),
                cells => distance(cells as u128, 0),
            },
            Query::Score if gap <= board.sum() + two_tiles => {
                let fits = |&gain: &u128| gain <= gap || condition.accepts(value + gain);
                let gain = swiped(board)
                    .map(|(_, gain)| gain)
                    .filter(fits)
                    .max()
                    .unwrap_or(0);
                distance(gap, gap.saturating_sub(gain))
            }
            Query::Score | Query::Sum if gap > two_tiles => playing_well(FAR, board),
            _ => playing_well(gap, board),
        })
    }

    /// A few `P`s that are worth trying: half on the cells in the way, and half anywhere.
    pub fn puts(&self, game: &Game, may_empty: bool, rng: &mut Rng) -> Vec<Operation> {
        const COUNT: usize = 8;
        let (board, max_tile) = (&game.board, self.board.max_tile);
        let in_the_way = self.cells_in_the_way(board);
        let least = if may_empty {
            Tile::EMPTY
        } else {
            self.board.min_tile()
        };
        let put = |index| {
            let cell = rng
                .pick(&in_the_way)
                .filter(|_| index % 2 == 0)
                .unwrap_or_else(|| rng.cell(board));
            let tile = match rng.index(8) {
                0 => Tile::EMPTY,
                1 => max_tile,
                // An equal tile is needed for any merge.
                2 | 3 => board.get(rng.cell(board))?,
                4 => rng.tile(max_tile),
                _ => self
                    .fitting_tile(game, cell)
                    .unwrap_or_else(|| rng.tile(max_tile)),
            };
            Some(Operation::Put(cell, tile.clamp(least, max_tile)))
        };
        // A game that has arrived can always stay, by a `P` that changes nothing.
        let idle = board
            .cells()
            .find(|&(_, tile)| self.board.could_place(tile));
        let idle = idle.map(|(cell, tile)| Operation::Put(cell, tile));
        (0..COUNT).filter_map(put).chain(idle).collect()
    }

    /// The accepted value that is nearest to those that are not.
    fn wanted(&self) -> u128 {
        let number = self.condition.number();
        let near = [number, number.saturating_add(1), number.saturating_sub(1)];
        near.into_iter()
            .find(|&value| self.condition.accepts(value))
            .unwrap_or(number)
    }

    /// The cells that must change, for a goal that says which.
    fn cells_in_the_way(&self, board: &Board) -> Vec<Cell> {
        let wanted = self.wanted();
        let is_too_large = |&(_, tile): &(Cell, Tile)| u128::from(tile.value()) > wanted;
        match (&self.condition.query, self.condition.required_grid()) {
            (_, Some(grid)) => board.differences(grid),
            (Query::Cell(place), _) => vec![place.cell],
            (Query::Max, _) => board
                .cells()
                .filter(is_too_large)
                .map(|(cell, _)| cell)
                .collect(),
            (Query::Moves, _) => cells_that_allow_moves(board, wanted),
            (Query::Tiles, _) if (board.tile_count() as u128) < wanted => board.empty_cells(),
            _ => Vec::new(),
        }
    }

    /// The tile that the goal suggests for a cell.
    fn fitting_tile(&self, Game { board, score }: &Game, cell: Cell) -> Option<Tile> {
        let wanted = self.wanted();
        Some(tile_at_most(match self.condition.query {
            Query::Board => return self.condition.required_grid()?.get(cell),
            Query::Sum => wanted.saturating_sub(board.sum() - u128::from(board.get(cell)?.value())),
            Query::Score => wanted.saturating_sub(*score) / 2,
            Query::Max | Query::Best(_) | Query::Cell(_) => {
                wanted.saturating_mul(2).saturating_sub(1)
            }
            Query::Tiles | Query::Moves | Query::Count(_) => return None,
        }))
    }

    /// A wanted tile must first exist, and then move to the cell.
    fn distance_to_cell(&self, board: &Board, to: Cell) -> Distance {
        let fitting = board
            .cells()
            .filter(|(_, tile)| self.condition.accepts(tile.value().into()));
        let steps =
            |cell: Cell| cell.row().abs_diff(to.row()) + cell.column().abs_diff(to.column());
        let doublings = tile_at_most(self.wanted())
            .bits()
            .abs_diff(tile_at_most(board.max().into()).bits());
        match fitting.map(|(cell, _)| steps(cell)).min() {
            Some(steps) => distance(1, steps as u128),
            None => playing_well(2 + u128::from(doublings), board),
        }
    }

    /// First come the tiles that are too large to place, then the cells that no `P` can set.
    fn distance_to_grid(&self, board: &Board, grid: &Board) -> Distance {
        let (differing, cells) = (board.differences(grid), grid.cell_count() as u128);
        let due = differing.iter().filter_map(|&cell| grid.get(cell));
        let stuck = due.filter(|&tile| !self.board.could_place(tile)).count();
        if stuck == 0 || matches!(self.style, Style::Game | Style::Swipes) {
            return distance(differing.len() as u128, 0);
        }
        let [own, due] = [board, grid].map(|board| {
            let mut tiles: Vec<_> = board.tile_rows().flatten().copied().collect();
            tiles.sort_unstable_by_key(|&tile| Reverse(tile));
            tiles
        });
        let large = due
            .into_iter()
            .take_while(|&tile| tile > self.board.max_tile);
        let lacking: u32 = large
            .zip(own)
            .map(|(due, own)| due.bits().saturating_sub(own.bits()))
            .sum();
        if lacking > 0 {
            let has_surplus = board.sum() > grid.sum();
            return playing_well(
                4 * cells + u128::from(lacking) + u128::from(has_surplus),
                board,
            );
        }
        distance(
            cells + (stuck + board.tile_count()) as u128,
            fewest_tiles_after_swipe(board),
        )
    }
}

/// The largest tile that is not above a value.
pub(super) fn tile_at_most(value: u128) -> Tile {
    Tile::with_bits(u128::BITS - value.leading_zeros())
}

fn distance(gap: u128, tie_break: u128) -> Distance {
    Distance(gap, tie_break.try_into().unwrap_or(i128::MAX))
}

/// Prefers a board as a good player would: with large tiles, and similar tiles side by side.
pub(super) fn playing_well(gap: u128, board: &Board) -> Distance {
    let rows = board.tile_rows();
    let across = rows.clone().flat_map(|row| row.iter().zip(&row[1..]));
    let down = rows.clone().flatten().zip(rows.skip(1).flatten());
    let step = |(one, other): (&Tile, &Tile)| i128::from(one.value().abs_diff(other.value()));
    let disorder: i128 = across.chain(down).map(step).sum();
    Distance(gap, disorder - 8 * board.potential().cast_signed())
}

/// About the fewest cells that must change so that at most `moves` swipes move anything.
fn cells_that_allow_moves(board: &Board, moves: u128) -> Vec<Cell> {
    if moves == 0 {
        // Counted alone, the cells that a swipe changes would be fewest on an empty board.
        let allows_move = |&(cell, tile): &(Cell, Tile)| {
            let (row, column) = (cell.row(), cell.column());
            let earlier = [Cell::new(row - 1, column), Cell::new(row, column - 1)];
            tile.is_empty()
                || earlier
                    .into_iter()
                    .any(|other| board.get(other) == Some(tile))
        };
        return board
            .cells()
            .filter(allows_move)
            .map(|(cell, _)| cell)
            .collect();
    }
    let mut changed = Direction::ALL.map(|direction| {
        let mut after = board.clone();
        after
            .swipe(direction)
            .map_or_else(|_| Vec::new(), |_| board.differences(&after))
    });
    changed.sort_by_key(|cells| Reverse(cells.len()));
    changed
        .into_iter()
        .skip(moves.try_into().unwrap_or(usize::MAX))
        .flatten()
        .collect()
}

fn fewest_tiles_after_swipe(board: &Board) -> u128 {
    swiped(board)
        .map(|(after, _)| after.tile_count() as u128)
        .min()
        .unwrap_or(u128::MAX)
}

/// The board and the score that a swipe across and one along give. Their opposites merge the same.
fn swiped(board: &Board) -> impl Iterator<Item = (Board, u128)> {
    [Direction::Left, Direction::Up]
        .into_iter()
        .filter_map(|direction| {
            let mut after = board.clone();
            after.swipe(direction).ok().map(|score| (after, score))
        })
}
