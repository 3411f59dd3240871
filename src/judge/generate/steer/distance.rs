//! Estimating how far a game is from a goal.

use super::beam::Budget;
use super::goal::{Goal, Miss, tile_at_most};
use super::{Style, cell_count};
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::language::syntax::Query;

/// The lower, the nearer to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// It is 0 exactly where the condition holds.
    pub distance: u128,
    /// Ranks games at the same distance, by how well they prepare the next step.
    pub tie_break: i128,
}

/// The distance of a goal that needs larger tiles before anything else matters.
const FAR: u128 = u128::MAX;

impl Goal {
    /// `can_place` says whether any tile up to the largest may be put anywhere.
    pub fn cost(&self, game: &Game, can_place: bool, budget: &mut Budget) -> Option<Cost> {
        let board = &game.board;
        if let Query::Best(depth) = self.query() {
            budget.spend(cell_count(board) << depth.min(&12));
        }
        let value = self.measure(game)?;
        let Some(miss) = self.miss(value) else { return Some(Cost::of_disorder(0, board)) };
        let (least, most) = (*self.wanted.start(), *self.wanted.end());
        let max_tile = u128::from(self.max_tile.value());
        let fewest_tiles = || after_best_swipe(game, |after| after.board.tile_count() as u128);
        Some(match (self.query(), miss) {
            (_, Miss::Excluded) => Cost::of_disorder(1, board),
            (Query::Board, _) if can_place => self.cost_of_board(game, self.target()?, value),
            (Query::Cell(place), _) => self.cost_of_cell(board, place.cell),
            (Query::Sum, Miss::Below(gap)) if gap > 2 * max_tile => Cost::of_disorder(FAR, board),
            (Query::Score, Miss::Below(gap)) if gap > board.sum() + 2 * max_tile => {
                Cost::of_disorder(FAR, board)
            }
            (Query::Score, Miss::Below(gap)) => {
                let left = |after: &Game| {
                    if after.score > most { gap } else { least.saturating_sub(after.score) }
                };
                Cost::new(gap, after_best_swipe(game, left))
            }
            (Query::Max | Query::Best(_), Miss::Below(_)) => {
                Cost::of_disorder(doublings(value, least), board)
            }
            (Query::Max, Miss::Above(_)) => Cost::new(
                tiles(board).filter(|tile| u128::from(tile.value()) > most).count() as u128,
                0,
            ),
            (Query::Best(_), Miss::Above(_)) => Cost::new(64 + doublings(most, value), board.sum()),
            (Query::Sum | Query::Tiles, Miss::Above(gap)) => Cost::new(gap, fewest_tiles()),
            (Query::Moves, Miss::Above(_)) => Cost::new(changes_to_block(board, most), 0),
            (_, Miss::Below(gap) | Miss::Above(gap)) => Cost::new(gap, 0),
        })
    }

    /// Whether a game has gone past the goal, and cannot come back in this style.
    pub fn is_lost(&self, game: &Game, style: Style) -> bool {
        let (board, most) = (&game.board, *self.wanted.end());
        let only_grows = matches!(style, Style::Game | Style::Swipes);
        match self.query() {
            _ if self.is_exclusion() || most == u128::MAX => false,
            Query::Score => game.score > most,
            Query::Sum => only_grows && board.sum() > most,
            Query::Max | Query::Best(_) => only_grows && u128::from(board.max()) > most,
            Query::Board => {
                only_grows && self.target().is_some_and(|target| board.max() > target.max())
            }
            _ => false,
        }
    }

    /// First come the tiles that are too large to place, then the cells that no `P` can set.
    fn cost_of_board(&self, game: &Game, target: &Board, differing: u128) -> Cost {
        let (board, cells) = (&game.board, cell_count(target) as u128);
        let descending = |board| {
            let mut tiles: Vec<_> = tiles(board).collect();
            tiles.sort_unstable_by(|one, other| other.cmp(one));
            tiles
        };
        let large = descending(target).into_iter().take_while(|&tile| tile > self.max_tile);
        let lacking =
            large.zip(descending(board)).map(|(due, own)| due.bits().saturating_sub(own.bits()));
        let lacking = u128::from(lacking.sum::<u32>());
        let is_stuck =
            |&(own, due): &(Tile, Tile)| own != due && (due.is_empty() || due > self.max_tile);
        match tiles(board).zip(tiles(target)).filter(is_stuck).count() as u128 {
            _ if lacking > 0 => {
                let is_too_full = board.sum() > target.sum();
                Cost::of_disorder(2 * cells + lacking + u128::from(is_too_full), board)
            }
            0 => Cost::new(differing, 0),
            stuck => {
                let fewest_tiles = after_best_swipe(game, |after| after.board.tile_count() as u128);
                Cost::new(cells + stuck, fewest_tiles)
            }
        }
    }

    /// A wanted tile must first exist, and then move to the cell.
    fn cost_of_cell(&self, board: &Board, place: Cell) -> Cost {
        let wanted = board.cells().filter(|(_, tile)| self.wanted.contains(&tile.value().into()));
        let steps = |(cell, _): (Cell, Tile)| {
            cell.row().abs_diff(place.row()) + cell.column().abs_diff(place.column())
        };
        match wanted.map(steps).min() {
            Some(steps) => Cost::new(1, steps as u128),
            None => {
                Cost::of_disorder(2 + doublings(board.max().into(), *self.wanted.start()), board)
            }
        }
    }
}

impl Cost {
    fn new(distance: u128, tie_break: u128) -> Self {
        Self { distance, tie_break: tie_break.try_into().unwrap_or(i128::MAX) }
    }

    /// Prefers a board as a good player would: with large tiles, and similar tiles side by side.
    pub fn of_disorder(distance: u128, board: &Board) -> Self {
        let mut disorder = 0;
        for_each_pair(board, |one, other, _| {
            disorder += i128::from(one.value().abs_diff(other.value()));
        });
        let merged: i128 =
            tiles(board).map(|tile| i128::from(tile.value()) * i128::from(tile.bits())).sum();
        Self { distance, tie_break: disorder - 8 * merged }
    }
}

/// For each swipe, the pairs of neighbours in which it would move or merge a tile.
pub(super) fn movable_pairs(board: &Board) -> [usize; 4] {
    let mut pairs = [0; 4];
    for_each_pair(board, |first, second, [back, forth]| {
        let moves = |tile: Tile, onto: Tile| !tile.is_empty() && (onto.is_empty() || onto == tile);
        pairs[back as usize] += usize::from(moves(second, first));
        pairs[forth as usize] += usize::from(moves(first, second));
    });
    pairs
}

/// About how many cells must change so that at most `moves` swipes can move.
fn changes_to_block(board: &Board, moves: u128) -> u128 {
    let mut merges = 0;
    for_each_pair(board, |one, other, _| merges += usize::from(one == other && !one.is_empty()));
    let changes = match moves {
        0 => merges + cell_count(board) - board.tile_count(),
        1 => (merges + changes_to_full_lines(board)).max(1),
        _ => {
            let mut pairs = movable_pairs(board);
            pairs.sort_unstable_by(|one, other| other.cmp(one));
            (0..).zip(pairs).filter(|&(rank, _)| rank >= moves).map(|(_, pairs)| pairs).sum()
        }
    };
    changes as u128
}

/// How many cells must change so that the lines along one edge are full, and the others empty.
fn changes_to_full_lines(board: &Board) -> usize {
    let (mut in_rows, mut in_columns) = (vec![0; board.rows()], vec![0; board.columns()]);
    for (cell, _) in board.cells().filter(|(_, tile)| !tile.is_empty()) {
        in_rows[cell.row() - 1] += 1;
        in_columns[cell.column() - 1] += 1;
    }
    let fewest = |lines: &[usize], length: usize| {
        let changes = |full: &[usize], empty: &[usize]| {
            full.len() * length - full.iter().sum::<usize>() + empty.iter().sum::<usize>()
        };
        let splits = (1..lines.len()).map(|count| lines.split_at(count));
        splits.map(|(first, last)| changes(first, last).min(changes(last, first))).min()
    };
    let either = [fewest(&in_rows, board.columns()), fewest(&in_columns, board.rows())];
    either.into_iter().flatten().min().unwrap_or(0)
}

/// Visits neighbouring cells in reading order, with the swipes toward the first and the second.
fn for_each_pair(board: &Board, mut visit: impl FnMut(Tile, Tile, [Direction; 2])) {
    let mut above: &[Tile] = &[];
    for row in board.tile_rows() {
        for pair in row.windows(2) {
            visit(pair[0], pair[1], [Direction::Left, Direction::Right]);
        }
        for (&upper, &lower) in above.iter().zip(row) {
            visit(upper, lower, [Direction::Up, Direction::Down]);
        }
        above = row;
    }
}

/// The least that `measure` gives after one swipe. Opposite swipes make the same merges.
fn after_best_swipe(game: &Game, measure: impl Fn(&Game) -> u128) -> u128 {
    let [across, down] = [Direction::Left, Direction::Up].map(|direction| {
        let mut after = game.clone();
        after.apply(Operation::Swipe(direction)).map_or(u128::MAX, |()| measure(&after))
    });
    across.min(down)
}

/// How often `from` must double to reach `to`.
fn doublings(from: u128, to: u128) -> u128 {
    let needed = tile_at_most(to.saturating_sub(1)).bits() + 1;
    needed.saturating_sub(tile_at_most(from).bits()).into()
}

fn tiles(board: &Board) -> impl Iterator<Item = Tile> {
    board.tile_rows().flatten().copied()
}
