//! Random choices whose stream is the same on every platform and in every release.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

use crate::board::{Board, Cell, Tile};

pub(crate) struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64, stream: u64) -> Self {
        // Small seeds and neighbouring streams would start out alike.
        const MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let state = (u128::from(stream) << 64 | u128::from(seed)).wrapping_mul(MULTIPLIER);
        Self(Pcg64::new(state, stream.into()))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64).try_into().unwrap_or_default()
    }

    pub fn one_in(&mut self, odds: u64) -> bool {
        self.below(odds) == 0
    }

    /// The value from a range for one of `total` turns. With enough turns, the values are taken in
    /// order. Otherwise the first two turns get the two ends, and the others a random value.
    pub fn spread(&mut self, range: &RangeInclusive<u64>, turn: usize, total: usize) -> u64 {
        let (least, most) = (*range.start(), *range.end());
        let choices = most - least + 1;
        match turn {
            _ if choices <= total as u64 => least + turn as u64 % choices,
            0 => most,
            1 => least,
            _ => least + self.below(choices),
        }
    }

    /// A tile from 2 up to `max_tile`, more often small than large.
    pub fn tile(&mut self, max_tile: Tile) -> Tile {
        let choices = u64::from(max_tile.bits().max(2) - 1);
        let doublings = self.below(choices).min(self.below(choices));
        Tile::with_bits(2 + u32::try_from(doublings).unwrap_or_default()).min(max_tile)
    }

    pub fn cell(&mut self, board: &Board) -> Cell {
        Cell::new(
            1 + self.index(board.rows()),
            1 + self.index(board.columns()),
        )
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.index(choices.len())).copied()
    }
}
