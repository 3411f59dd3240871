//! Errors in a number.

use super::wording::{Wording, wording};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::command::MAX_EXACT_LEVEL;

/// A `&str` names the number, as in "the modulus", or the side, as in "row".
#[derive(Clone, Copy)]
pub(crate) enum NumberError<'a> {
    Signed,
    Fraction,
    Malformed,
    Spaced,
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
        let error = self.wording(&span.quoted()).at(span);
        let text = span.as_str();
        match self {
            Self::Signed => {
                let fix = Fix::rewrite(span, text.trim_start_matches(['+', '-']));
                error.with_fix(fix.certain_if(text.starts_with('+')))
            }
            Self::NotATile(value) => {
                let above = value.next_power_of_two();
                error.with_fixes(
                    [above / 2, above].map(|tile| Fix::rewrite(span, &tile.to_string())),
                )
            }
            Self::TooManyKeys => error.with_fix(Fix::rewrite(span, &format!("{text} mod 1e9+7"))),
            _ => error,
        }
    }

    fn wording(self, found: &str) -> Wording {
        match self {
            Self::Signed => wording!(
                BadNumber,
                "{found} has a sign",
                "numbers are never negative, and take no sign"
            ),
            Self::Fraction => wording!(
                BadNumber,
                "{found} is a fraction",
                "not a whole number",
                "write a whole number, with no `.` or `/`"
            ),
            Self::Malformed => wording!(
                BadNumber,
                "{found} is not a number",
                "not a whole number",
                "write digits, or a form such as `1_000`, `1e9+7`, `2^61-1` or `2*10^5`"
            ),
            Self::Spaced => wording!(
                BadNumber,
                "a number cannot have spaces in it",
                "the number ended before this",
                "write it in digits, or in one piece as in `1e9+7` or `2*10^5`"
            ),
            Self::Negative => wording!(
                BadNumber,
                "{found} is negative",
                "less than 0",
                "numbers are whole and not negative"
            ),
            Self::FormulaTooLarge => wording!(
                Limit,
                "{found} exceeds 2^128",
                "too large",
                "a number with `e`, `^` or `*` must be at most 2^128; write a larger one in digits"
            ),
            Self::Zero(what) => wording!(BadNumber, "{what} must be at least 1", "this is 0"),
            Self::TooLarge(what) => wording!(Limit, "{what} must be at most 2^63", "too large"),
            Self::NoSide(side) => wording!(
                BadNumber,
                "a board must have at least 1 {side}",
                "not from 1 to {MAX_SIDE}"
            ),
            Self::SideTooLong(side) => wording!(
                Limit,
                "a board can have at most {MAX_SIDE} {side}s",
                "not from 1 to {MAX_SIDE}"
            ),
            Self::NotATile(value) => wording!(
                BadTile,
                "{value} is not a power of two",
                "no tile has this value",
                "a tile is 2, 4, 8 and so on; for other tiles, `ops gen` has `--tiles` and `--reference`"
            ),
            Self::TileTooLarge => {
                wording!(Limit, "{found} is larger than any tile", "the largest is 2^63")
            }
            Self::TooManyKeys => wording!(
                Limit,
                "an exact count can be for at most {MAX_EXACT_LEVEL} keys",
                "too many keys",
                "count modulo a number instead"
            ),
        }
    }
}
