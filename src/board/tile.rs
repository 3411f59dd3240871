//! What a cell holds.

use std::fmt;

/// A power of two up to 2^63, or nothing. Its byte is the value's length in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile(pub(super) u8);

impl Tile {
    pub const EMPTY: Self = Self(0);
    pub const MAX: Self = Self(64);

    pub fn new(value: u64) -> Option<Self> {
        let tile = Self::with_bits(u64::BITS - value.leading_zeros());
        (tile.value() == value).then_some(tile)
    }

    /// The tile that is `bits` long in binary: 0 is empty, 1 is the tile 1, and 3 is the tile 4.
    pub fn with_bits(bits: u32) -> Self {
        u8::try_from(bits).map_or(Self::MAX, Self).min(Self::MAX)
    }

    pub fn bits(self) -> u32 {
        self.0.into()
    }

    pub fn value(self) -> u64 {
        self.0.checked_sub(1).map_or(0, |exponent| 1 << exponent)
    }

    /// `value * log2(value)`. A merge raises a board's total of this by exactly what it scores, so
    /// the fast paths and the searches need not keep a score.
    pub fn potential(self) -> u128 {
        /// It goes on past [`Tile::MAX`], for the tiles that a bound or an overflow may make.
        static POTENTIAL: [u128; 256] = {
            let mut potential = [0; 256];
            let mut exponent = 0;
            while exponent < 100 {
                potential[exponent + 1] = (exponent as u128) << exponent;
                exponent += 1;
            }
            potential
        };
        POTENTIAL[usize::from(self.0)]
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// What two of this tile merge into. The caller rules out a merge of [`Tile::MAX`].
    pub fn doubled(self) -> Self {
        Self(self.0 + 1).min(Self::MAX)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}
