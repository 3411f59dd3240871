//! Whole numbers of any size, and the value of a numeral such as `1e9+7`.

use std::fmt;

use dashu_int::{IBig, UBig};

use crate::language::diagnostic::{Code, Diagnostic, Span};

/// A whole number of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(Magnitude);

/// A huge number is only ever compared and printed, so it stays in decimal. The order of the
/// variants and of the fields makes the derived order the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Magnitude {
    /// Only from a bug that wraps a count.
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

    pub(crate) fn saturating_usize(&self) -> usize {
        let value = self.to_u128().and_then(|value| value.try_into().ok());
        value.unwrap_or(usize::MAX)
    }

    pub(crate) fn signed(value: i64) -> Self {
        Self(value.try_into().map_or(Magnitude::Negative(value), Magnitude::Small))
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
            Err(_) => Magnitude::Large { length: digits.len(), digits },
        })
    }

    /// The value of text that the grammar took for a numeral.
    pub(super) fn evaluate(span: &Span) -> Result<Self, Diagnostic> {
        let numeral = span.as_str();
        if !numeral.contains(['e', 'E', '^', '*']) {
            return Ok(Self::from_digits(numeral));
        }
        match sum(numeral).map(UBig::try_from) {
            Some(Ok(value)) if value <= limit() => {
                Ok(u128::try_from(&value).map_or_else(|_| Self::from_digits(&value.to_string()), Self::from))
            }
            Some(Err(_)) => Err(Diagnostic::new(Code::BadNumber, format!("{} is negative", span.quoted()))
                .at(span, "less than 0")
                .with_help("numbers are whole and not negative")),
            _ => Err(Diagnostic::new(Code::Limit, format!("{} passes 2^128", span.quoted()))
                .at(span, "too large")
                .with_help("a number written with `e`, `^` or `*` is at most 2^128; write a larger one in digits")),
        }
    }
}

const LIMIT_BITS: usize = 128;

fn limit() -> UBig {
    UBig::ONE << LIMIT_BITS
}

fn within_limit(value: UBig) -> Option<UBig> {
    (value <= limit()).then_some(value)
}

fn sum(numeral: &str) -> Option<IBig> {
    let signs = std::iter::once("+").chain(numeral.matches(['+', '-']));
    signs.zip(numeral.split(['+', '-'])).try_fold(IBig::ZERO, |total, (sign, term)| {
        let term = product(term)?;
        Some(if sign == "+" { total + term } else { total - term })
    })
}

fn product(term: &str) -> Option<UBig> {
    term.split('*').try_fold(UBig::ONE, |product, factor| {
        let factor = match (factor.split_once(['e', 'E']), factor.split_once('^')) {
            (Some((mantissa, _)), _) if plain(mantissa)?.is_zero() => UBig::ZERO,
            (Some((mantissa, exponent)), _) => plain(mantissa)? * power("10", exponent)?,
            (_, Some((base, exponent))) => power(base, exponent)?,
            _ => plain(factor)?,
        };
        within_limit(product * factor)
    })
}

fn power(base: &str, exponent: &str) -> Option<UBig> {
    // A higher exponent changes nothing: the power is 0, 1, or past the limit already.
    let exponent = Number::from_digits(exponent).saturating_usize().min(LIMIT_BITS + 1);
    within_limit(plain(base)?.pow(exponent))
}

fn plain(digits: &str) -> Option<UBig> {
    let number = Number::from_digits(digits);
    number
        .to_u128()
        .map(UBig::from)
        .or_else(|| (number.to_string() == limit().to_string()).then(limit))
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
