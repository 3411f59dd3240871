//! Boards on which only one list of swipes reaches the best tile, so that a search which leaves out
//! that list is wrong.
//!
//! Such boards are too rare to find while generating. `L L L`, for one, is needed only where each of
//! the first two swipes meets three equal tiles, since `R` would otherwise merge the same pairs. These
//! were found by changing cells of random boards and keeping the changes that left fewer paths.
//! A test checks all that is claimed of them here.

use crate::board::Direction::{self, Down as D, Left as L, Right as R, Up as U};
use crate::board::{Board, Tile};
use crate::judge::case::to_usize;
use crate::random::Rng;

/// The side of each board.
pub(super) const SIDE: usize = 4;

/// A board, with the one path to its best tile.
pub(super) struct UniquePath {
    rows: [[u64; SIDE]; SIDE],
    /// The only way to the best tile of ten swipes, except that the last swipe may be the opposite
    /// one, which always merges as well.
    pub swipes: [Direction; 10],
}

/// Each of the 64 lists of three swipes is part of the path of some rotation of one of these boards.
/// It is among the path's last five swipes, so the boards serve for `best 5` too, once the first five
/// have been played.
#[rustfmt::skip]
pub(super) const UNIQUE_PATHS: [UniquePath; 9] = [
    UniquePath {
        rows: [[64, 4, 2, 0], [8, 2, 16, 4], [128, 32, 4, 2], [4, 16, 8, 16]],
        swipes: [U, R, D, L, U, R, R, R, U, R],
    },
    // Nothing merges on this board before the last swipe.
    UniquePath {
        rows: [[2, 128, 2, 4], [64, 512, 64, 512], [0, 4, 2, 128], [16, 512, 32, 8]],
        swipes: [U, L, D, R, U, L, D, R, U, R],
    },
    UniquePath {
        rows: [[0, 8, 32, 128], [16, 64, 8, 256], [32, 8, 64, 16], [64, 2, 16, 512]],
        swipes: [U, L, D, R, U, R, L, R, U, L],
    },
    UniquePath {
        rows: [[128, 16, 8, 0], [4, 2, 32, 4], [8, 32, 4, 16], [2, 8, 128, 32]],
        swipes: [R, U, L, D, R, D, D, U, R, D],
    },
    UniquePath {
        rows: [[0, 8, 16, 4], [16, 2, 8, 32], [32, 8, 2, 16], [4, 16, 4, 8]],
        swipes: [U, L, D, R, U, L, R, R, D, R],
    },
    UniquePath {
        rows: [[0, 128, 2, 8], [256, 8, 64, 16], [16, 64, 8, 32], [512, 16, 2, 64]],
        swipes: [L, U, R, D, L, U, L, L, U, R],
    },
    UniquePath {
        rows: [[32, 128, 4, 32], [256, 4, 64, 2], [256, 32, 4, 32], [128, 8, 256, 64]],
        swipes: [D, L, U, L, U, R, D, R, L, D],
    },
    UniquePath {
        rows: [[0, 128, 2, 4], [8, 4, 16, 32], [64, 16, 32, 4], [4, 8, 2, 8]],
        swipes: [L, U, R, D, L, U, R, D, U, R],
    },
    UniquePath {
        rows: [[8, 64, 16, 32], [8, 2, 4, 64], [32, 4, 256, 64], [64, 8, 16, 64]],
        swipes: [D, U, L, D, R, D, R, D, D, R],
    },
];

impl UniquePath {
    /// The board for `best depth`: the path is played until at most `depth` of its swipes are left.
    pub fn board_for(&self, depth: u64) -> Board {
        let mut board = Board::from_rows(&self.rows).expect("the rows are a board");
        let played = self.swipes.len().saturating_sub(to_usize(depth));
        for &direction in &self.swipes[..played] {
            board.swipe(direction).expect("the tiles are small");
        }
        board
    }

    /// Whether the board for this depth has no tile above `max_tile`.
    pub fn fits(&self, depth: u64, max_tile: Tile) -> bool {
        self.board_for(depth).max() <= max_tile.value()
    }

    /// The board for this depth, with all its tiles doubled a random number of times, as far as
    /// `max_tile` allows.
    pub fn scaled(&self, depth: u64, max_tile: Tile, rng: &mut Rng) -> Board {
        let board = self.board_for(depth);
        let most_doublings = (max_tile.value() / board.max()).ilog2() as usize;
        let doublings = rng.within(0..=most_doublings);
        board.mapped(|tile| tile.doubled_times(doublings))
    }
}
