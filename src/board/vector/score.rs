//! The score of many operations, worked out from the tiles and not from each merge.

use crate::board::{Board, Tile};

/// A merge raises a board's [potential](Tile::potential) by what it scores. So the score is all the
/// rise in potential that no `P` accounts for.
pub(super) struct ScoreKeeper {
    /// The potential of the start board, and of every tile that a `P` placed.
    added: u128,
    /// The potential of every tile that a `P` replaced.
    removed: u128,
}

impl ScoreKeeper {
    #[inline(always)]
    pub fn new(start: &Board) -> Self {
        Self {
            added: start.potential(),
            removed: 0,
        }
    }

    #[inline(always)]
    pub fn note_put(&mut self, replaced: Tile, placed: Tile) {
        self.removed += replaced.potential();
        self.added += placed.potential();
    }

    /// What the merges on the way to this board have scored.
    #[inline(always)]
    pub fn gain(&self, end: &Board) -> u128 {
        end.potential() + self.removed - self.added
    }
}
