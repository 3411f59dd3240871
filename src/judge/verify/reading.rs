//! Finding the boards in a game's text, by the rules of the game.
//!
//! The frame around the numbers is never parsed. A *reading* is one plain way to take boards out of
//! the text, such as "the fields between bars, on every other line". Under the true reading one
//! board follows from the last, so `search` tries many and keeps the one with the most legal moves.

mod candidates;
mod columns;
mod layout;
mod rows;
mod search;
mod sight;
mod slots;
mod token;

use columns::ColumnReading;
pub(super) use layout::{BoardLayout, Found, FoundAt};
pub(super) use rows::ReadLine;
use rows::RowFormat;
pub(super) use search::{LogKind, Rated, ScreenSample, best_for_log, best_for_screens};
pub(super) use sight::Sight;
pub(super) use token::{LineTokenKind, TextToken, TokenLine, tokenize_lines};

use super::size::BoardSize;
use crate::board::Board;

/// A reading that takes each row from the slots of one line.
#[derive(Clone, PartialEq)]
pub(super) struct RowReading {
    pub format: RowFormat,
    pub layout: BoardLayout,
    pub choice: BoardChoice,
    /// How many lines that look like rows usually stand between two boards, such as `2 0 4 8`.
    pub usual_strays: usize,
}

/// Which boards are the game's, as some games print the previous board with the present one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoardChoice {
    All,
    /// The first of each two. On a screen they are counted from the bottom.
    FirstOfTwo,
    SecondOfTwo,
}

#[derive(Clone, PartialEq)]
pub(super) enum ScreenReading {
    Rows(RowReading),
    Columns(ColumnReading),
}

impl RowReading {
    pub fn read_line(&self, tokens: &TokenLine) -> ReadLine {
        self.format.read(&self.format.addressing.slots(tokens))
    }

    /// The board among what was found on a screen, from the bottom up.
    fn sight(&self, found: &[FoundAt]) -> Sight {
        if layout::leading_strays(found) > self.usual_strays {
            return Sight::Ragged;
        }
        let mut boards = found.iter().filter(|at| !at.is_stray());
        let skipped = usize::from(self.choice == BoardChoice::SecondOfTwo);
        match boards.nth(skipped).map(|at| &at.found) {
            Some(Found::Board(board)) => Sight::Board(board.clone()),
            Some(Found::BadTile(number)) => Sight::BadTile(number.clone()),
            Some(Found::Stray) | None => Sight::Nothing,
        }
    }
}

impl BoardChoice {
    pub fn takes(self, index: usize) -> bool {
        match self {
            Self::All => true,
            Self::FirstOfTwo => index.is_multiple_of(2),
            Self::SecondOfTwo => !index.is_multiple_of(2),
        }
    }
}

impl ScreenReading {
    pub fn size(&self) -> BoardSize {
        match self {
            Self::Rows(reading) => reading.layout.size,
            Self::Columns(reading) => reading.size(),
        }
    }

    pub fn look_at(&self, screen: &[TokenLine]) -> Sight {
        match self {
            Self::Rows(reading) => {
                let bottom_up = screen.iter().rev();
                let lines: Vec<_> = bottom_up.map(|line| reading.read_line(line)).collect();
                reading.sight(&reading.layout.find_all(&lines))
            }
            Self::Columns(reading) => reading.look_at(screen),
        }
    }

    /// The boards that a screen shows if a message has pushed its board up or down.
    pub fn shifted_boards(&self, screen: &[TokenLine]) -> Vec<Board> {
        match self {
            Self::Rows(_) => Vec::new(),
            Self::Columns(reading) => reading.shifted_boards(screen),
        }
    }
}

/// Whether a screen may show the start of a game, as far as can be told without a reading: it has a
/// small tile that is not part of a phrase such as `2. Quit`.
pub(crate) fn may_show_board(screen: &str) -> bool {
    for line in tokenize_lines(screen) {
        for (index, token) in line.iter().enumerate() {
            let is_small_tile = matches!(token.kind, LineTokenKind::Number(1 | 2 | 4));
            if is_small_tile && !token::is_in_phrase(&line, index) {
                return true;
            }
        }
    }
    false
}
