//! What a cell holds.

use std::fmt;

/// A power of two up to 2^63, or nothing.
///
/// Its byte is the value's length in bits: 0 for an empty cell, 1 for the tile 1, 2 for the tile 2,
/// 3 for the tile 4, and so on. So bytes are ordered as tiles are, and a merge adds 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile(pub(super) u8);

impl Tile {
    pub const EMPTY: Self = Self(0);
    #[cfg(feature = "cli")]
    pub const TWO: Self = Self(2);
    #[cfg(feature = "cli")]
    pub const FOUR: Self = Self(3);
    pub const MAX: Self = Self(64);

    /// The tile with this value, if that is 0 or a power of two.
    pub fn new(value: u64) -> Option<Self> {
        let tile = Self::with_bits(u64::BITS - value.leading_zeros());
        if tile.value() == value {
            Some(tile)
        } else {
            None
        }
    }

    /// The tile that is `bits` long in binary, or [`Tile::MAX`] if none is that long.
    pub fn with_bits(bits: u32) -> Self {
        match u8::try_from(bits) {
            Ok(byte) => Self(byte).min(Self::MAX),
            Err(_) => Self::MAX,
        }
    }

    #[cfg(feature = "cli")]
    pub fn bits(self) -> u32 {
        self.0.into()
    }

    pub fn value(self) -> u64 {
        match self.0 {
            0 => 0,
            bits => 1 << (bits - 1),
        }
    }

    /// `value * log2(value)`, which is what building the tile out of 1s would score.
    ///
    /// A merge raises a board's total potential by exactly what it scores: two 4s have 8 each, the 8
    /// that they make has 24, and the merge scores 8. So the fast paths and the searches need not keep
    /// a score.
    pub fn potential(self) -> u128 {
        /// The table goes on past [`Tile::MAX`], for the tiles that a bound or an overflow may make.
        const EXPONENTS: usize = 100;
        static BY_BYTE: [u128; 256] = {
            let mut table = [0; 256];
            let mut exponent = 0;
            while exponent < EXPONENTS {
                table[exponent + 1] = (exponent as u128) << exponent;
                exponent += 1;
            }
            table
        };
        BY_BYTE[usize::from(self.0)]
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// What two of this tile merge into. The caller rules out a merge of [`Tile::MAX`].
    pub fn doubled(self) -> Self {
        Self(self.0 + 1).min(Self::MAX)
    }

    /// The tile times `2^times`, but at most [`Tile::MAX`]. An empty cell stays empty.
    #[cfg(feature = "cli")]
    pub fn doubled_times(self, times: usize) -> Self {
        if self.is_empty() {
            return self;
        }
        let times = u8::try_from(times).unwrap_or(u8::MAX);
        Self(self.0.saturating_add(times)).min(Self::MAX)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}
