//! The value of a numeral such as `1e9+7`.

use dashu_int::{IBig, UBig};

use super::error::NumberError;
use super::number::Number;
use crate::board::Tile;

/// The value of text that the grammar took for a numeral.
pub(super) fn value(numeral: &str) -> Result<Number, NumberError<'static>> {
    let is_plain = numeral
        .bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'_');
    if is_plain {
        return Ok(Number::from_digits(numeral));
    }
    let value = sum(numeral).ok_or(NumberError::FormulaTooLarge)?;
    let value = UBig::try_from(value).map_err(|_| NumberError::Negative)?;
    let value = within_limit(value).ok_or(NumberError::FormulaTooLarge)?;
    match u128::try_from(&value) {
        Ok(small) => Ok(Number::from(small)),
        Err(_) => Ok(Number::from_digits(&value.to_string())),
    }
}

/// The tile that a numeral stands for.
pub(super) fn tile(numeral: &str) -> Result<Tile, NumberError<'static>> {
    match value(numeral)?.to_u64() {
        Some(value) if value <= Tile::MAX.value() => {
            Tile::new(value).ok_or_else(|| NumberError::not_a_tile(value))
        }
        _ => Err(NumberError::TileTooLarge),
    }
}

/// A formula and each of its terms may be at most 2 to this power.
const LIMIT_BITS: usize = 128;

fn within_limit(value: UBig) -> Option<UBig> {
    if value <= UBig::ONE << LIMIT_BITS {
        Some(value)
    } else {
        None
    }
}

/// The value of `2^61-1` or `1e9+7`, unless one of its terms is past the limit.
fn sum(numeral: &str) -> Option<IBig> {
    let signs = ["+"].into_iter().chain(numeral.matches(['+', '-']));
    let terms = numeral.split(['+', '-']);
    let mut total = IBig::ZERO;
    for (sign, term) in signs.zip(terms) {
        if sign == "+" {
            total += product(term)?;
        } else {
            total -= product(term)?;
        }
    }
    Some(total)
}

/// The value of `119*2^23`.
fn product(term: &str) -> Option<UBig> {
    let mut product = UBig::ONE;
    for text in term.split('*') {
        product = within_limit(product * factor(text)?)?;
    }
    Some(product)
}

/// The value of `7`, `2^61` or `1e9`.
fn factor(text: &str) -> Option<UBig> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(&digits_value(base)?, exponent);
    }
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let mantissa = digits_value(digits)?;
    if mantissa.is_zero() {
        // `0e999` is 0, although its power of ten is past the limit.
        return Some(mantissa);
    }
    Some(mantissa * power(&UBig::from(10_u8), exponent)?)
}

fn power(base: &UBig, exponent: &str) -> Option<UBig> {
    // A higher exponent changes nothing: the power is 0, 1, or past the limit already.
    let exponent = Number::from_digits(exponent)
        .saturating_usize()
        .min(LIMIT_BITS + 1);
    within_limit(base.pow(exponent))
}

/// The value of `1_000`.
fn digits_value(digits: &str) -> Option<UBig> {
    let number = Number::from_digits(digits);
    if let Some(small) = number.to_u128() {
        return Some(UBig::from(small));
    }
    let digits = number.to_string();
    // A number has fewer digits than bits, and millions of digits would be slow to convert.
    if digits.len() > LIMIT_BITS {
        return None;
    }
    within_limit(digits.parse().ok()?)
}
