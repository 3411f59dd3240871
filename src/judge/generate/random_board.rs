//! Random boards.

use super::sizes::Sides;
use crate::board::{Board, Tile};
use crate::random::Rng;

/// A board of some of these tiles, which are given from the smallest. It is anything from sparse to
/// full, and may by chance be empty.
pub(super) fn random_board((rows, columns): Sides, tiles: &[Tile], rng: &mut Rng) -> Board {
    // Most boards have only a few neighbouring sizes of tile, so that many of them merge.
    let kinds = if rng.one_in(6) {
        tiles.len()
    } else {
        rng.within(2..=5).min(tiles.len())
    };
    let smallest = rng.within(0..=tiles.len() - kinds);
    let tiles = &tiles[smallest..][..kinds];
    // The larger of two draws makes crowded boards the more common.
    let eighths_filled = rng.within(2..=8).max(rng.within(2..=8));

    let mut cells = vec![Tile::EMPTY; rows * columns];
    for cell in &mut cells {
        if rng.index(8) < eighths_filled {
            *cell = tiles[rng.index(kinds)];
        }
    }
    Board::new(columns, cells)
}

/// Puts other words of `--tiles` into about a fifth of the cells, since any word may have a rule of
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
