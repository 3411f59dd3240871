//! A condition as a goal: how far a game is from it, and which `P`s may bring it nearer.

use std::cmp::Reverse;

use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::judge::generate::beam::Distance;
use crate::judge::generate::rng::Rng;
use crate::language::syntax::{Comparison, Condition, Query};
use crate::progress::unwatched;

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
        let (query, board) = (&self.condition.query, &game.board);
        let value = query.number(board, game.score, &mut unwatched).ok()?;
        if value.map_or_else(|| holds(self.condition, game), |value| self.condition.accepts(value))
        {
            return Some(if self.style == Style::Game {
                playing_well(0, board)
            } else {
                distance(0, 0)
            });
        } else if let Some(grid) = self.condition.required_grid() {
            return Some(self.distance_to_grid(game, grid));
        } else if self.condition.comparison == Comparison::NotEqual {
            return Some(playing_well(1, board));
        }
        let (value, wanted) = (value?, self.wanted());
        let (gap, max_tile) =
            (value.abs_diff(wanted).max(1), u128::from(self.board.max_tile.value()));
        let doublings =
            |from, to| u128::from(tile_at_most(to).bits().abs_diff(tile_at_most(from).bits()));
        if let Query::Cell(place) = query {
            // A wanted tile must first exist, and then move to the cell.
            let fitting =
                board.cells().filter(|(_, tile)| self.condition.accepts(tile.value().into()));
            let steps = |(cell, _): (Cell, _)| {
                cell.row().abs_diff(place.cell.row()) + cell.column().abs_diff(place.cell.column())
            };
            let growing = || playing_well(2 + doublings(board.max().into(), wanted), board);
            return Some(
                fitting.map(steps).min().map_or_else(growing, |steps| distance(1, steps as u128)),
            );
        }
        Some(match (value > wanted, self.cells_in_the_way(board).len()) {
            (true, 0) if query.is_slow() => distance(gap, board.sum()),
            (true, 0) => {
                distance(gap, after_best_swipe(game, |after| after.board.tile_count() as u128))
            }
            (true, cells) => distance(cells as u128, 0),
            (false, _) if matches!(query, Query::Score) && gap <= board.sum() + 2 * max_tile => {
                let is_past = |score| score > wanted && !self.condition.accepts(score);
                distance(
                    gap,
                    after_best_swipe(game, |it| {
                        if is_past(it.score) { gap } else { wanted.saturating_sub(it.score) }
                    }),
                )
            }
            (false, _) if matches!(query, Query::Score | Query::Sum) && gap > 2 * max_tile => {
                playing_well(FAR, board)
            }
            (false, _) => playing_well(gap, board),
        })
    }

    /// A few `P`s that are worth trying: half on the cells in the way, and half anywhere.
    pub fn puts(&self, game: &Game, may_empty: bool, rng: &mut Rng) -> Vec<Operation> {
        const COUNT: usize = 8;
        let (board, max_tile) = (&game.board, self.board.max_tile);
        let in_the_way = self.cells_in_the_way(board);
        let least = if may_empty { Tile::EMPTY } else { self.board.min_tile() };
        let put = |index| {
            let cell =
                rng.pick(&in_the_way).filter(|_| index % 2 == 0).unwrap_or_else(|| rng.cell(board));
            let tile = match rng.index(8) {
                0 => Tile::EMPTY,
                1 => max_tile,
                // An equal tile is needed for any merge.
                2 | 3 => board.get(rng.cell(board))?,
                4 => rng.tile(max_tile),
                _ => self.fitting_tile(game, cell).unwrap_or_else(|| rng.tile(max_tile)),
            };
            Some(Operation::Put(cell, tile.clamp(least, max_tile)))
        };
        // A game that has arrived can always stay, by a `P` that changes nothing.
        let idle = board.cells().find(|&(_, tile)| self.board.could_place(tile));
        (0..COUNT)
            .filter_map(put)
            .chain(idle.map(|(cell, tile)| Operation::Put(cell, tile)))
            .collect()
    }

    /// The accepted value that is nearest to those that are not.
    fn wanted(&self) -> u128 {
        let number = self.condition.number();
        let near = [number, number.saturating_add(1), number.saturating_sub(1)];
        near.into_iter().find(|&value| self.condition.accepts(value)).unwrap_or(number)
    }

    /// The cells that must change, for a goal that says which.
    fn cells_in_the_way(&self, board: &Board) -> Vec<Cell> {
        let (query, wanted) = (&self.condition.query, self.wanted());
        if let Some(grid) = self.condition.required_grid() {
            board.differences(grid)
        } else if let Query::Cell(place) = query {
            vec![place.cell]
        } else if let Query::Max = query {
            board
                .cells()
                .filter(|(_, tile)| u128::from(tile.value()) > wanted)
                .map(|(cell, _)| cell)
                .collect()
        } else if let Query::Moves = query {
            cells_that_allow_moves(board, wanted)
        } else if matches!(query, Query::Tiles) && (board.tile_count() as u128) < wanted {
            board.empty_cells()
        } else {
            Vec::new()
        }
    }

    /// The tile that the goal suggests for a cell.
    fn fitting_tile(&self, game: &Game, cell: Cell) -> Option<Tile> {
        let (query, wanted) = (&self.condition.query, self.wanted());
        if let Some(grid) = self.condition.required_grid() {
            grid.get(cell)
        } else if let Query::Sum = query {
            let own = u128::from(game.board.get(cell)?.value());
            Some(tile_at_most(wanted.saturating_sub(game.board.sum() - own)))
        } else if let Query::Score = query {
            Some(tile_at_most(wanted.saturating_sub(game.score) / 2))
        } else {
            let is_tile = matches!(query, Query::Max | Query::Best(_) | Query::Cell(_));
            is_tile.then(|| tile_at_most(wanted.saturating_mul(2).saturating_sub(1)))
        }
    }

    /// First come the tiles that are too large to place, then the cells that no `P` can set.
    fn distance_to_grid(&self, game: &Game, grid: &Board) -> Distance {
        let (board, differing) = (&game.board, game.board.differences(grid));
        let (cells, is_free) = (
            (grid.rows() * grid.columns()) as u128,
            self.style != Style::Game && self.style != Style::Swipes,
        );
        let [own, due] = [board, grid].map(|board| {
            let mut tiles: Vec<_> = board.tile_rows().flatten().copied().collect();
            tiles.sort_unstable_by_key(|&tile| Reverse(tile));
            tiles
        });
        let large = due.into_iter().take_while(|&tile| tile > self.board.max_tile);
        let lacking: u32 =
            large.zip(own).map(|(due, own)| due.bits().saturating_sub(own.bits())).sum();
        let stuck = differing
            .iter()
            .filter_map(|&cell| grid.get(cell))
            .filter(|&tile| !self.board.could_place(tile))
            .count();
        if !is_free || stuck == 0 {
            distance(differing.len() as u128, 0)
        } else if lacking > 0 {
            playing_well(
                4 * cells + u128::from(lacking) + u128::from(board.sum() > grid.sum()),
                board,
            )
        } else {
            let fewest_tiles = after_best_swipe(game, |after| after.board.tile_count() as u128);
            distance(cells + (stuck + board.tile_count()) as u128, fewest_tiles)
        }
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
    let across = board.tile_rows().flat_map(|row| row.iter().zip(&row[1..]));
    let down = board
        .tile_rows()
        .zip(board.tile_rows().skip(1))
        .flat_map(|(upper, lower)| upper.iter().zip(lower));
    let disorder: i128 = across
        .chain(down)
        .map(|(one, other)| i128::from(one.value().abs_diff(other.value())))
        .sum();
    Distance(gap, disorder - 8 * board.potential().cast_signed())
}

/// About the fewest cells that must change so that at most `moves` swipes move anything.
fn cells_that_allow_moves(board: &Board, moves: u128) -> Vec<Cell> {
    if moves == 0 {
        // Counted alone, the cells that a swipe changes would be fewest on an empty board.
        let repeats = |cell: Cell, tile| {
            let earlier = [
                Cell::new(cell.row() - 1, cell.column()),
                Cell::new(cell.row(), cell.column() - 1),
            ];
            earlier.into_iter().any(|other| board.get(other) == Some(tile))
        };
        return board
            .cells()
            .filter(|&(cell, tile)| tile.is_empty() || repeats(cell, tile))
            .map(|(cell, _)| cell)
            .collect();
    }
    let mut changed = Direction::ALL.map(|direction| {
        let mut after = board.clone();
        after.swipe(direction).map_or_else(|_| Vec::new(), |_| board.differences(&after))
    });
    changed.sort_by_key(|cells| Reverse(cells.len()));
    changed.into_iter().skip(moves.try_into().unwrap_or(usize::MAX)).flatten().collect()
}

/// The least that `measure` gives after one swipe. Opposite swipes make the same merges.
fn after_best_swipe(game: &Game, measure: impl Fn(&Game) -> u128) -> u128 {
    let [across, down] = [Direction::Left, Direction::Up].map(|direction| {
        let mut after = game.clone();
        after.apply(Operation::Swipe(direction)).map_or(u128::MAX, |()| measure(&after))
    });
    across.min(down)
}
