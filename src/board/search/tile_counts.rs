//! Bounds on what swipes can do, from the tiles alone.

use std::iter;

use crate::board::{Board, Tile};

/// Enough for the tile that a 64x64 board full of 2^63 would merge into.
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
        bytes
            .into_iter()
            .for_each(|byte| counts[usize::from(byte)] += 1);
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
                counts[size] = before[size] % 2 + before[size - 1] / 2;
            }
            if counts == before {
                break;
            }
        }
        Self(counts)
    }

    /// Whether some order of merges turns these tiles into `other`.
    pub fn can_merge_into(&self, other: &Self) -> bool {
        let merge_surplus = |carried: u16, (&have, &want): (&u16, &u16)| {
            let surplus = (have + carried).checked_sub(want)?;
            surplus.is_multiple_of(2).then_some(surplus / 2)
        };
        iter::zip(&self.0, &other.0).try_fold(0, merge_surplus) == Some(0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub fn smallest(&self) -> Tile {
        self.sizes()
            .next()
            .map_or(Tile::EMPTY, |(byte, _)| Tile(byte))
    }

    /// `None` if it is larger than 2^63.
    pub fn largest(&self) -> Option<Tile> {
        Some(Tile(self.largest_byte())).filter(|&tile| tile <= Tile::MAX)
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
