//! How an input spells swipes, tiles and boards.

use std::fmt::Write;

use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::case::to_usize;

/// The swipes as a script spells them.
pub(crate) const LETTERS: [&str; 4] = ["L", "R", "U", "D"];

/// The length in bits of the tile 2, which stands for the first word of `--tiles`.
const FIRST_WORD_BITS: u32 = 2;

/// The parts of a format that `--spell`, `--join` and `--tiles` set.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    /// The words for `L`, `R`, `U` and `D`.
    pub swipes: &'a [String; 4],
    /// What stands between two operations.
    pub join: &'a str,
    pub tile_words: Option<&'a [String]>,
}

impl<'a> Spelling<'a> {
    pub fn swipe(self, direction: Direction) -> &'a str {
        &self.swipes[direction as usize]
    }

    /// Whether a swipe can be mistaken for a number.
    pub fn has_digits(self) -> bool {
        let mut first_bytes = self.swipes.iter().filter_map(|word| word.bytes().next());
        first_bytes.any(|byte| byte.is_ascii_digit())
    }

    /// The text of a board, with a row on each line and a space between the cells.
    pub fn board(self, board: &Board) -> String {
        let mut text = String::new();
        for (cell, tile) in board.cells() {
            if cell.column() > 1 {
                text.push(' ');
            } else if cell.row() > 1 {
                text.push('\n');
            }
            self.push_tile(&mut text, tile);
        }
        text
    }

    pub fn operations(self, operations: &[Operation]) -> String {
        let mut text = String::new();
        for (index, operation) in operations.iter().enumerate() {
            if index > 0 {
                text.push_str(self.join);
            }
            match *operation {
                Operation::Swipe(direction) => text.push_str(self.swipe(direction)),
                Operation::Put(cell, tile) => {
                    let _ = write!(text, "P {} {} ", cell.row(), cell.column());
                    self.push_tile(&mut text, tile);
                }
            }
        }
        text
    }

    fn push_tile(self, text: &mut String, tile: Tile) {
        if let Some(word) = word_of_tile(self.tile_words.unwrap_or_default(), tile) {
            text.push_str(word);
        } else {
            let _ = write!(text, "{tile}");
        }
    }
}

/// The tile that stands for the word of `--tiles` with this index: 2, then 4, and so on.
pub(crate) fn tile_of_word(index: usize) -> Tile {
    u32::try_from(index).map_or(Tile::MAX, |index| Tile::with_bits(FIRST_WORD_BITS + index))
}

/// The word that a tile stands for, if there is one.
pub(crate) fn word_of_tile(words: &[String], tile: Tile) -> Option<&str> {
    let index = tile.bits().checked_sub(FIRST_WORD_BITS)?;
    words.get(to_usize(index.into())).map(String::as_str)
}
