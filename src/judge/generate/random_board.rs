//! Random boards, and random changes to a board.

use super::sizes::Sides;
use crate::board::{Board, Cell, Tile};
use crate::random::Rng;

/// A board of some of these tiles, which are given from the smallest. It is anything from sparse to
/// full, and may by chance be empty.
pub(super) fn random_board((rows, columns): Sides, tiles: &[Tile], rng: &mut Rng) -> Board {
    // Most boards have only a few consecutive values, so that many of them merge.
    let value_count = if rng.one_in(6) {
        tiles.len()
    } else {
        rng.within(2..=5).min(tiles.len())
    };
    let smallest = rng.within(0..=tiles.len() - value_count);
    let tiles = &tiles[smallest..][..value_count];
    // The larger of two draws makes crowded boards the more common.
    let eighths_filled = rng.within(2..=8).max(rng.within(2..=8));

    let mut cells = vec![Tile::EMPTY; rows * columns];
    for cell in &mut cells {
        if rng.index(8) < eighths_filled {
            *cell = tiles[rng.index(value_count)];
        }
    }
    Board::new(columns, cells)
}

/// Overwrites about a fifth of the cells with words of `--tiles`, since any word may have a rule of
/// its own. Most are the last word, which is where a special one such as a wall is listed.
pub(super) fn scatter_words(board: &mut Board, words: &[Tile], rng: &mut Rng) {
    for _ in 0..board.cell_count().div_ceil(5) {
        let cell = rng.cell(board);
        let index = if rng.one_in(3) {
            rng.index(words.len())
        } else {
            words.len() - 1
        };
        *board.get_mut(cell).expect("the cell is on the board") = words[index];
    }
}

/// The board with empty rows and columns among its own, up to this size. They change nothing about
/// what can merge.
pub(super) fn spread_out(small: &Board, (all_rows, all_columns): Sides, rng: &mut Rng) -> Board {
    let rows = choose_lines(small.rows(), all_rows, rng);
    let columns = choose_lines(small.columns(), all_columns, rng);
    let mut board = Board::empty(all_rows, all_columns);
    for (cell, tile) in small.cells() {
        let place = Cell::new(rows[cell.row() - 1], columns[cell.column() - 1]);
        *board.get_mut(place).expect("the lines are on the board") = tile;
    }
    board
}

/// `count` of the numbers from 1 to `last`, in order. They include both ends where they can, since
/// that is where loops and arrays go wrong.
fn choose_lines(count: usize, last: usize, rng: &mut Rng) -> Vec<usize> {
    let mut lines: Vec<usize> = (1..=last).collect();
    while lines.len() > count {
        let inner = 1 + rng.index(lines.len() - 2);
        lines.remove(inner);
    }
    lines
}
