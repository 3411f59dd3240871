//! The value of a numeral such as `1e9+7`.

use dashu_int::{IBig, Sign, UBig};
use pest::iterators::Pair;

use super::error::NumberError;
use super::grammar::{self, Rule};
use super::number::Number;
use crate::board::Tile;

/// The value of text that the grammar took for a numeral.
pub(super) fn value(numeral: &str) -> Result<Number, NumberError<'static>> {
    if numeral.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_') {
        return Ok(Number::from_digits(numeral));
    }
    let value = sum(numeral).ok_or(NumberError::FormulaTooLarge)?;
    let value = UBig::try_from(value).map_err(|_| NumberError::Negative)?;
    let value = within_limit(value).ok_or(NumberError::FormulaTooLarge)?;
    Ok(u128::try_from(&value)
        .map_or_else(|_| Number::from_digits(&value.to_string()), Number::from))
}

pub(super) fn tile(numeral: &str) -> Result<Tile, NumberError<'static>> {
    let value = value(numeral)?.to_u64().filter(|&value| value <= Tile::MAX.value());
    let value = value.ok_or(NumberError::TileTooLarge)?;
    Tile::new(value).ok_or(NumberError::NotATile(value))
}

const LIMIT_BITS: usize = 128;

fn limit() -> UBig {
    UBig::ONE << LIMIT_BITS
}

fn within_limit(value: UBig) -> Option<UBig> {
    (value <= limit()).then_some(value)
}

/// The value of a numeral, unless one of its terms is past the limit.
fn sum(numeral: &str) -> Option<IBig> {
    let (mut total, mut sign, mut term) = (IBig::ZERO, Sign::Positive, UBig::ONE);
    let mut rest = numeral;
    let groups = std::iter::from_fn(|| {
        let group = (!rest.is_empty()).then(|| grammar::parse_text(Rule::factors, rest))?;
        rest = &rest[group.as_str().len()..];
        Some(group)
    });
    for factor in groups.flat_map(Pair::into_inner) {
        let mut parts = factor.into_inner().peekable();
        let operator = parts.next_if(|first| first.as_rule() != Rule::digits);
        if let Some(operator) = operator.filter(|operator| operator.as_rule() != Rule::times) {
            total += IBig::from_parts(sign, std::mem::replace(&mut term, UBig::ONE));
            sign = if operator.as_rule() == Rule::plus { Sign::Positive } else { Sign::Negative };
        }
        term = within_limit(term * raised(parts.next()?.as_str(), parts.next())?)?;
    }
    Some(total + IBig::from_parts(sign, term))
}

/// The value of digits with the exponent that may follow them.
fn raised(digits: &str, exponent: Option<Pair<Rule>>) -> Option<UBig> {
    let base = plain(digits)?;
    let Some(exponent) = exponent else { return Some(base) };
    let exponent_digits = &exponent.as_str()[1..];
    match exponent.as_rule() {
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
