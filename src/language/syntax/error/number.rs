//! Errors in a number.

use super::{report, rewrite};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::MAX_EXACT_LEVEL;

/// A `&str` names the number, as in "the modulus", or the side, as in "row".
#[derive(Clone, Copy)]
pub(crate) enum NumberError<'a> {
    Signed,
    Fraction,
    Malformed,
    Spaced,
    ThousandsComma,
    /// In a tile.
    ThousandsSpace,
    /// A formula such as `2^2-5`.
    Negative,
    FormulaTooLarge,
    Zero(&'a str),
    TooLarge(&'a str),
    NoSide(&'a str),
    SideTooLong(&'a str),
    NotATile(u64),
    TileTooLarge,
    TooManyKeys,
}

impl NumberError<'_> {
    pub fn at(self, span: &Span) -> Diagnostic {
        const NOT_WHOLE: &str = "not a whole number";
        let (text, found) = (span.as_str(), span.quoted());
        let bad = |message: &str, label, help| report(Code::BadNumber, message, span, label, help);
        let limit = |message: &str, label, help| report(Code::Limit, message, span, label, help);
        let sides = format!("not from 1 to {MAX_SIDE}");
        match self {
            Self::Signed => {
                let help = "numbers are never negative, and take no sign";
                let fix = rewrite(span, text.trim_start_matches(['+', '-']), text.starts_with('+'));
                bad(&format!("{found} has a sign"), "no sign is allowed", help).with_fix(fix)
            }
            Self::Fraction => bad(
                &format!("{found} is a fraction"),
                NOT_WHOLE,
                "write a whole number, with no `.` or `/`",
            ),
            Self::Malformed => {
                let help = "write digits, or a form such as `1_000`, `1e9+7`, `2^61-1` or `2*10^5`";
                bad(&format!("{found} is not a number"), NOT_WHOLE, help)
            }
            Self::Spaced => {
                let help = "write it in digits, or in one piece as in `1e9+7` or `2*10^5`";
                bad("a number cannot have spaces in it", "the number ended before this", help)
            }
            Self::ThousandsComma => {
                let (message, label) =
                    ("numbers take no thousands comma", "a comma separates two numbers");
                report(Code::ThousandsComma, message, span, label, "only `_` may group digits")
                    .with_fix(rewrite(span, &text.replace(',', ""), true))
            }
            Self::ThousandsSpace => {
                let (message, label) =
                    ("a number cannot have spaces in it", "a space separates two numbers");
                report(Code::BadTile, message, span, label, "only `_` may group digits")
                    .with_fix(rewrite(span, &text.replace(char::is_whitespace, ""), true))
            }
            Self::Negative => bad(
                &format!("{found} is negative"),
                "less than 0",
                "numbers are whole and not negative",
            ),
            Self::FormulaTooLarge => {
                let help = "a number written with `e`, `^` or `*` must be at most 2^128; write a larger one in digits";
                limit(&format!("{found} exceeds 2^128"), "too large", help)
            }
            Self::Zero(what) => bad(&format!("{what} must be at least 1"), "this is 0", ""),
            Self::TooLarge(what) => limit(&format!("{what} must be at most 2^63"), "too large", ""),
            Self::NoSide(side) => bad(&format!("a board must have at least 1 {side}"), &sides, ""),
            Self::SideTooLong(side) => {
                limit(&format!("a board can have at most {MAX_SIDE} {side}s"), &sides, "")
            }
            Self::NotATile(value) => {
                let above = value.next_power_of_two();
                let message = format!("{value} is not a power of two");
                let help = format!("the nearest tiles are {} and {above}", above / 2);
                report(Code::BadTile, &message, span, "no tile has this value", &help)
                    .with_fix(rewrite(span, &(above / 2).to_string(), false))
                    .with_fix(rewrite(span, &above.to_string(), false))
            }
            Self::TileTooLarge => limit(
                &format!("{found} is larger than any tile"),
                "too large",
                "the largest tile is 2^63",
            ),
            Self::TooManyKeys => {
                let message = format!("an exact count can be for at most {MAX_EXACT_LEVEL} keys");
                limit(&message, "too many keys", "count modulo a number instead").with_fix(rewrite(
                    span,
                    &format!("{text} mod 1e9+7"),
                    false,
                ))
            }
        }
    }
}
