//! Random choices that are the same on every platform.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

use crate::board::{Board, Cell, Tile};

/// A random number generator. It draws 64 bits for each choice, whatever the width of `usize`.
pub(crate) struct Rng(Pcg64);

impl Rng {
    /// One of a seed's independent streams of numbers.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Without this scrambling, small seeds and neighbouring streams would start out alike.
        const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let state = (u128::from(stream) << 64 | u128::from(seed)).wrapping_mul(MULTIPLIER);
        Self(Pcg64::new(state, stream.into()))
    }

    /// A number from 0 to `bound - 1`, or 0 if the bound is 0.
    pub fn below(&mut self, bound: u64) -> u64 {
        // The random bits are a fraction of 2^64, by which the bound is scaled.
        let scaled = u128::from(self.0.next_u64()) * u128::from(bound);
        (scaled >> 64) as u64
    }

    /// An index into a list of this length.
    pub fn index(&mut self, length: usize) -> usize {
        let index = self.below(length as u64);
        usize::try_from(index).expect("the index is at most the length")
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.index(range.end() - range.start() + 1)
    }

    /// True once in `odds` times, on average.
    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    /// One of the choices, unless there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.index(choices.len())).copied()
    }

    /// The Fisher-Yates shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// A value from the range for the case with this `number`, chosen so that `total` cases cover the
    /// range well. For `1..=3`, five cases get 1, 2, 3, 1, 2. Where there are more values than cases,
    /// as for `1..=99`, they get 99, 1, and then random values.
    pub fn spread(&mut self, range: &RangeInclusive<u64>, number: usize, total: usize) -> u64 {
        let choices = range.end() - range.start() + 1;
        if choices <= total as u64 {
            return range.start() + number as u64 % choices;
        }
        match number {
            0 => *range.end(),
            1 => *range.start(),
            _ => range.start() + self.below(choices),
        }
    }

    /// A tile from 2 up to `max_tile`, more often small than large.
    pub fn tile(&mut self, max_tile: Tile) -> Tile {
        // Up to 8, there are the three choices 2, 4 and 8.
        let choices = max_tile.value().max(2).ilog2() as usize;
        // The smaller of two draws favours the small tiles.
        let doublings = self.index(choices).min(self.index(choices));
        Tile::TWO.doubled_times(doublings).min(max_tile)
    }

    pub fn cell(&mut self, board: &Board) -> Cell {
        let row = self.within(1..=board.rows());
        let column = self.within(1..=board.columns());
        Cell::new(row, column)
    }
}
