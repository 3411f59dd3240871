//! Errors in a number.

use super::table::errors;
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::command::MAX_EXACT_LEVEL;

// A `&str` names the number, as in "the modulus", or the side, as in "row".
errors! {
    NumberError<'a>, |span, found| {
        Signed => BadNumber: "{found} has a sign",
            label "numbers are never negative, and take no sign",
            fixes [without_sign(span)];
        Fraction => BadNumber: "{found} is a fraction",
            label "not a whole number",
            help "write a whole number, with no `.` or `/`";
        Malformed => BadNumber: "{found} is not a number",
            label "not a whole number",
            help "write digits, or a form such as `1_000`, `1e9+7`, `2^61-1` or `2*10^5`";
        Spaced => BadNumber: "a number cannot have spaces in it",
            label "the number ended before this",
            help "write it in digits, or in one piece as in `1e9+7` or `2*10^5`";
        /// A formula such as `2^2-5`.
        Negative => BadNumber: "{found} is negative",
            label "less than 0",
            help "numbers are whole and not negative";
        FormulaTooLarge => Limit: "{found} exceeds 2^128",
            label "too large",
            help "a number with `e`, `^` or `*` must be at most 2^128; write a larger one in digits";
        Zero(what: &'a str) => BadNumber: "{what} must be at least 1",
            label "this is 0";
        TooLarge(what: &'a str) => Limit: "{what} must be at most 2^63",
            label "too large";
        NoSide(side: &'a str) => BadNumber: "a board must have at least 1 {side}",
            label "not from 1 to {MAX_SIDE}";
        SideTooLong(side: &'a str) => Limit: "a board can have at most {MAX_SIDE} {side}s",
            label "not from 1 to {MAX_SIDE}";
        NotATile(value: u64) => BadTile: "{value} is not a power of two",
            label "no tile has this value",
            help "a tile is 2, 4, 8 and so on; for other tiles, `ops gen` has `--tiles` and `--reference`",
            fixes nearest_tiles(span, value);
        TileTooLarge => Limit: "{found} is larger than any tile",
            label "the largest is 2^63";
        TooManyKeys => Limit: "an exact count can be for at most {MAX_EXACT_LEVEL} keys",
            label "too many keys",
            help "count modulo a number instead",
            fixes [Fix::rewrite(span, &format!("{} mod 1e9+7", span.as_str()))];
    }
}

fn without_sign(number: &Span) -> Fix {
    let text = number.as_str();
    Fix::rewrite(number, text.trim_start_matches(['+', '-'])).certain_if(text.starts_with('+'))
}

fn nearest_tiles(number: &Span, value: u64) -> [Fix; 2] {
    let above = value.next_power_of_two();
    [above / 2, above].map(|tile| Fix::rewrite(number, &tile.to_string()))
}
