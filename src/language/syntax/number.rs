//! Whole numbers of any size.

use std::fmt;

/// A whole number of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(Magnitude);

/// A huge number is only ever compared and printed, so it stays in decimal. The order of the
/// variants and of the fields makes the derived order the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Magnitude {
    /// No script has one. It is what a wrong solution prints when its count overflows.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the judge has one")
    )]
    Negative(i64),
    Small(u128),
    Large {
        length: usize,
        digits: String,
    },
}

impl Number {
    /// The number, if it fits.
    #[must_use]
    pub fn to_u128(&self) -> Option<u128> {
        match self.0 {
            Magnitude::Small(value) => Some(value),
            Magnitude::Negative(_) | Magnitude::Large { .. } => None,
        }
    }

    pub(crate) fn to_u64(&self) -> Option<u64> {
        self.to_u128()?.try_into().ok()
    }

    /// The number, or the largest `usize` if it does not fit.
    pub(crate) fn saturating_usize(&self) -> usize {
        let value = self.to_u128().and_then(|value| value.try_into().ok());
        value.unwrap_or(usize::MAX)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn signed(value: i64) -> Self {
        match u128::try_from(value) {
            Ok(value) => Self(Magnitude::Small(value)),
            Err(_) => Self(Magnitude::Negative(value)),
        }
    }

    /// From decimal digits, with any `_` among them.
    pub(crate) fn from_digits(digits: &str) -> Self {
        if let Ok(value) = digits.parse() {
            return Self(Magnitude::Small(value));
        }
        let digits = digits.trim_start_matches(['0', '_']).replace('_', "");
        Self(match digits.parse() {
            Ok(value) => Magnitude::Small(value),
            Err(_) if digits.is_empty() => Magnitude::Small(0),
            Err(_) => Magnitude::Large {
                length: digits.len(),
                digits,
            },
        })
    }
}

impl From<u128> for Number {
    fn from(value: u128) -> Self {
        Self(Magnitude::Small(value))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Magnitude::Negative(value) => value.fmt(f),
            Magnitude::Small(value) => value.fmt(f),
            Magnitude::Large { digits, .. } => f.pad_integral(true, "", digits),
        }
    }
}
