//! How far a game is from its ending. Each query has a measure of its own.

use std::cmp::Reverse;

use super::ending::{Ending, holds, tile_at_most};
use crate::board::{Board, Cell, Direction, Game, Tile};
use crate::judge::format::Style;
use crate::judge::generate::beam::Distance;
use crate::language::syntax::{Comparison, Query};
use crate::progress::unwatched;

/// The gap of a game that needs larger tiles before anything else matters.
const FAR: u128 = u128::MAX;

/// The distance of a game from its ending, unless the query has no value for it.
pub(super) fn distance(ending: Ending, game: &Game) -> Option<Distance> {
    let condition = ending.condition;
    let board = &game.board;
    let number = condition.query.number(board, game.score, &mut unwatched);
    let number = number.ok()?;
    let has_arrived = match number {
        Some(number) => condition.accepts(number),
        None => holds(condition, game),
    };
    if has_arrived {
        // A real game may have to go on for a while, and must not lock.
        return Some(if ending.is_real_game() {
            preferring_good_play(0, board)
        } else {
            preferring_lowest(0, 0)
        });
    }
    if condition.comparison == Comparison::NotEqual {
        return Some(preferring_good_play(1, board));
    }

    // A board is not a number, and `to_grid` measures its gap in another way.
    distance_from_value(ending, game, number.unwrap_or(0))
}

/// The distance of a game that has not arrived, and whose query has this value.
fn distance_from_value(ending: Ending, game: &Game, value: u128) -> Option<Distance> {
    let condition = ending.condition;
    let board = &game.board;
    let wanted = ending.wanted_value();
    let gap = value.abs_diff(wanted).max(1);
    let two_largest_puts = 2 * u128::from(ending.limits.max_tile.value());
    Some(match &condition.query {
        Query::Board => to_grid(ending, board, condition.required_grid()?),
        Query::Cell(place) => to_cell(ending, board, place.cell),
        Query::Best(_) if value > wanted => preferring_lowest(gap, board.sum()),
        Query::Sum | Query::Score | Query::Max | Query::Tiles | Query::Moves if value > wanted => {
            to_lower_value(ending, board, gap)
        }
        // While two `P`s and a swipe cannot close the gap, its exact size would only mislead.
        Query::Sum if gap > two_largest_puts => preferring_good_play(FAR, board),
        Query::Score if gap > board.sum() + two_largest_puts => preferring_good_play(FAR, board),
        Query::Score => to_near_score(ending, game, gap),
        Query::Sum | Query::Max | Query::Tiles | Query::Moves | Query::Best(_) => {
            preferring_good_play(gap, board)
        }
        Query::Count(_) => return None,
    })
}

/// A gap whose ties go to the game with the lowest `number`.
fn preferring_lowest(gap: u128, number: u128) -> Distance {
    Distance {
        gap,
        tie_break: number.try_into().unwrap_or(i128::MAX),
    }
}

/// A gap whose ties go to the board that a good player would prefer: one with large tiles, and with
/// similar tiles side by side.
pub(super) fn preferring_good_play(gap: u128, board: &Board) -> Distance {
    const WEIGHT_OF_LARGE_TILES: i128 = 8;
    let rows = board.tile_rows();
    // The pairs of neighbouring cells: side by side, and one above the other.
    let across = rows.clone().flat_map(|row| row.iter().zip(&row[1..]));
    let down = rows.clone().flatten().zip(rows.skip(1).flatten());
    let unevenness: i128 = across
        .chain(down)
        .map(|(one, other)| i128::from(one.value().abs_diff(other.value())))
        .sum();
    Distance {
        gap,
        tie_break: unevenness - WEIGHT_OF_LARGE_TILES * board.potential().cast_signed(),
    }
}

/// A value comes down by changing the cells that keep it high, or else by merging.
fn to_lower_value(ending: Ending, board: &Board, gap: u128) -> Distance {
    match ending.cells_to_change(board).len() {
        0 => preferring_lowest(gap, fewest_tiles_after_a_swipe(board)),
        cells => preferring_lowest(cells as u128, 0),
    }
}

/// Ties go to the game whose next swipe can close most of the gap without scoring too much.
fn to_near_score(ending: Ending, game: &Game, gap: u128) -> Distance {
    let gain = one_swipe_later(&game.board)
        .map(|next| next.score)
        .filter(|&gain| gain <= gap || ending.condition.accepts(game.score + gain))
        .max()
        .unwrap_or(0);
    preferring_lowest(gap, gap.saturating_sub(gain))
}

/// A wanted tile must first exist, and then move to the cell. The gap is 1 once it exists, and until
/// then grows with the doublings between it and the largest tile.
fn to_cell(ending: Ending, board: &Board, target: Cell) -> Distance {
    let fewest_steps = board
        .cells()
        .filter(|(_, tile)| ending.condition.accepts(tile.value().into()))
        .map(|(cell, _)| {
            cell.row().abs_diff(target.row()) + cell.column().abs_diff(target.column())
        })
        .min();
    if let Some(steps) = fewest_steps {
        return preferring_lowest(1, steps as u128);
    }
    let wanted = tile_at_most(ending.wanted_value());
    let largest = tile_at_most(board.max().into());
    let doublings = wanted.bits().abs_diff(largest.bits());
    preferring_good_play(2 + u128::from(doublings), board)
}

/// A grid is reached in three stages, and each has larger gaps than the next. First the tiles that are
/// too large for a `P` are built. Then swipes settle the cells that no `P` can set. Then `P`s do the rest.
fn to_grid(ending: Ending, board: &Board, grid: &Board) -> Distance {
    let differing = board.differences(grid);
    let beyond_puts = differing
        .iter()
        .filter_map(|&cell| grid.get(cell))
        .filter(|&tile| !ending.limits.could_place(tile))
        .count();
    let has_free_puts = !matches!(ending.style, Style::Game | Style::Swipes);
    if beyond_puts == 0 || !has_free_puts {
        return preferring_lowest(differing.len() as u128, 0);
    }

    let cells = grid.cell_count() as u128;
    let doublings = missing_doublings(board, grid, ending.limits.max_tile);
    if doublings > 0 {
        // The gap of the second stage is at most three times the cells, so this one starts above it.
        let has_too_much = board.sum() > grid.sum();
        let gap = 4 * cells + u128::from(doublings) + u128::from(has_too_much);
        return preferring_good_play(gap, board);
    }
    // The gap of the last stage is at most the number of cells.
    let gap = cells + (beyond_puts + board.tile_count()) as u128;
    preferring_lowest(gap, fewest_tiles_after_a_swipe(board))
}

/// How often the board's largest tiles must still double, to match the grid's tiles above `max_tile`.
fn missing_doublings(board: &Board, grid: &Board, max_tile: Tile) -> u32 {
    largest_first(grid)
        .into_iter()
        .take_while(|&wanted| wanted > max_tile)
        .zip(largest_first(board))
        .map(|(wanted, held)| wanted.bits().saturating_sub(held.bits()))
        .sum()
}

fn largest_first(board: &Board) -> Vec<Tile> {
    let mut tiles: Vec<Tile> = board.tile_rows().flatten().copied().collect();
    tiles.sort_unstable_by_key(|&tile| Reverse(tile));
    tiles
}

fn fewest_tiles_after_a_swipe(board: &Board) -> u128 {
    one_swipe_later(board)
        .map(|next| next.board.tile_count() as u128)
        .min()
        .unwrap_or(u128::MAX)
}

/// The board after `L` and after `U`, each with what that swipe scores. `R` and `D` merge the same tiles.
fn one_swipe_later(board: &Board) -> impl Iterator<Item = Game> {
    [Direction::Left, Direction::Up]
        .into_iter()
        .filter_map(|direction| {
            let mut board = board.clone();
            let score = board.swipe(direction).ok()?;
            Some(Game { board, score })
        })
}
