//! The value of a numeral such as `1e9+7`.

use dashu_int::{IBig, UBig};

use super::error::NumberError;
use super::number::Number;
use crate::board::Tile;

/// The value of text that the grammar took for a numeral.
pub(super) fn value(numeral: &str) -> Result<Number, NumberError<'static>> {
    if numeral
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'_')
    {
        return Ok(Number::from_digits(numeral));
    }
    let value = sum(numeral).ok_or(NumberError::FormulaTooLarge)?;
    let value = UBig::try_from(value).map_err(|_| NumberError::Negative)?;
    let value = within_limit(value).ok_or(NumberError::FormulaTooLarge)?;
    Ok(u128::try_from(&value)
        .map_or_else(|_| Number::from_digits(&value.to_string()), Number::from))
}

pub(super) fn tile(numeral: &str) -> Result<Tile, NumberError<'static>> {
    let value = value(numeral)?
        .to_u64()
        .filter(|&value| value <= Tile::MAX.value());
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
    let signs = ["+"].into_iter().chain(numeral.matches(['+', '-']));
    signs
        .zip(numeral.split(['+', '-']))
        .try_fold(IBig::ZERO, |total, (sign, term)| {
            let times = |product: UBig, text| within_limit(product * factor(text)?);
            let term = IBig::from(term.split('*').try_fold(UBig::ONE, times)?);
            Some(if sign == "+" {
                total + term
            } else {
                total - term
            })
        })
}

/// The value of `7`, `2^61` or `1e9`.
fn factor(text: &str) -> Option<UBig> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(&plain(base)?, exponent);
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let digits = plain(digits)?;
    Some(if digits.is_zero() {
        digits
    } else {
        digits * power(&10_u8.into(), exponent)?
    })
}

fn power(base: &UBig, exponent: &str) -> Option<UBig> {
    // A higher exponent changes nothing: the power is 0, 1, or past the limit already.
    let exponent = Number::from_digits(exponent)
        .saturating_usize()
        .min(LIMIT_BITS + 1);
    within_limit(base.pow(exponent))
}

fn plain(digits: &str) -> Option<UBig> {
    let number = Number::from_digits(digits);
    number
        .to_u128()
        .map(UBig::from)
        .or_else(|| (number.to_string() == limit().to_string()).then(limit))
}
