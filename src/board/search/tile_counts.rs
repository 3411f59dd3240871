//! Bounds on what swipes can do, from the tiles alone.

#[cfg(feature = "cli")]
use std::iter;

use crate::board::{Board, Tile};

/// The number of tile sizes, which is enough even for a 64x64 board of 2^63 merged into one tile.
const SIZES: usize = 80;

/// How many tiles of each size a board has, by the tile's byte, without their places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TileCounts([u16; SIZES]);

impl TileCounts {
    pub fn of(board: &Board) -> Self {
        Self::of_bytes(board.tiles.iter().map(|tile| tile.0))
    }

    pub(super) fn of_bytes(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut counts = [0; SIZES];
        for byte in bytes {
            counts[usize::from(byte)] += 1;
        }
        // Empty cells are no tiles.
        counts[0] = 0;
        Self(counts)
    }

    /// The tiles that would be left if each swipe merged every pair of equal tiles, wherever they
    /// are. No real swipes make more merges of any size, so none give a larger tile, fewer tiles or
    /// a higher score.
    #[must_use]
    pub fn fully_merged(&self, swipes: u64) -> Self {
        let mut counts = self.0;
        for _ in 0..swipes {
            let before = counts;
            for size in 1..SIZES {
                // An odd tile out stays, and each pair of the size below makes one more.
                counts[size] = before[size] % 2 + before[size - 1] / 2;
            }
            if counts == before {
                break;
            }
        }
        Self(counts)
    }

    /// Whether some order of merges turns these tiles into `other`.
    #[cfg(feature = "cli")]
    pub fn can_merge_into(&self, other: &Self) -> bool {
        // From the smallest size up, the tiles that `other` lacks must all pair off into the next size.
        let mut merged = 0;
        for (&held, &wanted) in iter::zip(&self.0, &other.0) {
            match (held + merged).checked_sub(wanted) {
                Some(surplus) if surplus.is_multiple_of(2) => merged = surplus / 2,
                _ => return false,
            }
        }
        merged == 0
    }

    /// The number of tiles.
    #[cfg(feature = "cli")]
    pub fn len(&self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    #[cfg(feature = "cli")]
    pub fn smallest(&self) -> Tile {
        self.sizes()
            .next()
            .map_or(Tile::EMPTY, |(byte, _)| Tile(byte))
    }

    /// The largest tile, unless it is above 2^63.
    #[cfg(feature = "cli")]
    pub fn largest(&self) -> Option<Tile> {
        let tile = Tile(self.largest_byte());
        if tile <= Tile::MAX { Some(tile) } else { None }
    }

    pub(super) fn largest_byte(&self) -> u8 {
        self.sizes().next_back().map_or(0, |(byte, _)| byte)
    }

    /// The total of [`Tile::potential`], which a merge raises by just what it scores.
    pub fn potential(&self) -> u128 {
        self.sizes()
            .map(|(byte, count)| Tile(byte).potential() * u128::from(count))
            .sum()
    }

    /// The byte of each size that is present, with its count, from the smallest on.
    fn sizes(&self) -> impl DoubleEndedIterator<Item = (u8, u16)> {
        (0..u8::MAX).zip(self.0).filter(|&(_, count)| count > 0)
    }
}
