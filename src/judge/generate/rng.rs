//! Random choices whose stream is the same on every platform and in every release.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

pub(crate) struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64, stream: u64) -> Self {
        // Small seeds and neighbouring streams would start out alike.
        const STIR: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
        let state = (u128::from(stream) << 64 | u128::from(seed)).wrapping_mul(STIR);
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

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.index(choices.len())).copied()
    }
}
