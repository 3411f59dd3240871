//! Whole numbers of any size, and the value of a numeral such as `1e9+7`.

use std::fmt;

use dashu_int::{IBig, Sign, UBig};

use super::error::NumberError;
use super::grammar::{self, Node, Rule};
use crate::language::diagnostic::{Diagnostic, Span};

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
        if numeral.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
            return Ok(Self::from_digits(numeral));
        }
        let value = sum(span).ok_or_else(|| NumberError::FormulaTooLarge.at(span))?;
        let value = UBig::try_from(value).map_err(|_| NumberError::Negative.at(span))?;
        let value = within_limit(value).ok_or_else(|| NumberError::FormulaTooLarge.at(span))?;
        Ok(u128::try_from(&value)
            .map_or_else(|_| Self::from_digits(&value.to_string()), Self::from))
    }
}

const LIMIT_BITS: usize = 128;

fn limit() -> UBig {
    UBig::ONE << LIMIT_BITS
}

fn within_limit(value: UBig) -> Option<UBig> {
    (value <= limit()).then_some(value)
}

/// The value of a numeral, unless one of its terms is past the limit.
fn sum(numeral: &Span) -> Option<IBig> {
    let (mut total, mut sign, mut term) = (IBig::ZERO, Sign::Positive, UBig::ONE);
    let at = |offset| {
        (offset < numeral.range.end).then(|| grammar::parse(Rule::factors, &numeral.chunk, offset))
    };
    let groups = std::iter::successors(at(numeral.range.start), |group| at(group.end()));
    for factor in groups.flat_map(|group| group.children()) {
        let mut parts = factor.children();
        let first = parts.required();
        if first.is(Rule::plus) || first.is(Rule::minus) {
            total += IBig::from_parts(sign, std::mem::replace(&mut term, UBig::ONE));
            sign = if first.is(Rule::plus) { Sign::Positive } else { Sign::Negative };
        }
        let digits = if first.is(Rule::digits) { first } else { parts.required() };
        term = within_limit(term * raised(digits.as_str(), parts.next())?)?;
    }
    Some(total + IBig::from_parts(sign, term))
}

/// The value of digits with the exponent that may follow them.
fn raised(digits: &str, exponent: Option<Node>) -> Option<UBig> {
    let base = plain(digits)?;
    let Some(exponent) = exponent else { return Some(base) };
    let exponent_digits = exponent.children().required().as_str();
    match exponent.rule() {
        Rule::power => power(&base, exponent_digits),
        _ if base.is_zero() => Some(base),
        _ => Some(base * power(&10_u8.into(), exponent_digits)?),
    }
}

fn power(base: &UBig, exponent: &str) -> Option<UBig> {
    // A higher exponent changes nothing: the power is 0, 1, or past the limit already.
    let exponent = Number::from_digits(exponent).saturating_usize().min(LIMIT_BITS + 1);
    within_limit(base.pow(exponent))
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
