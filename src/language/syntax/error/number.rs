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
            label "write a whole number";
        /// A whole number such as `2.` or `2.0`.
        DecimalPoint => BadNumber: "{found} has a decimal point",
            label "write only the digits before it";
        Malformed => BadNumber: "{found} is not a number",
            label "write digits",
            help "a number may also have a form such as `1_000`, `1e9+7`, `2^61-1` or `2*10^5`";
        Spaced => BadNumber: "a number cannot have spaces in it",
            label "the number ended before this",
            help "write it in digits, or in one piece as in `1e9+7` or `2*10^5`";
        /// A formula such as `2^2-5`.
        Negative => BadNumber: "{found} is negative",
            label "the smallest number is 0";
        FormulaTooLarge => Limit: "{found} exceeds 2^128",
            label "write it in digits",
            help "only a number with `e`, `^` or `*` has this limit";
        Zero(what: &'a str) => BadNumber: "{what} must be at least 1",
            label "this is 0";
        TooLarge(what: &'a str) => Limit: "{what} must be at most 2^63",
            label "write a smaller number";
        NoSide(side: &'a str) => BadNumber: "a board must have at least 1 {side}",
            label "write a number from 1 to {MAX_SIDE}";
        SideTooLong(side: &'a str) => Limit: "a board can have at most {MAX_SIDE} {side}s",
            label "write a number from 1 to {MAX_SIDE}";
        NotATile(value: u64) => BadTile: "{value} is not a power of two",
            label "a tile is 2, 4, 8 and so on",
            fixes nearest_tiles(span, value);
        /// A value that is too far from any tile to be a slip, and so may be from another game.
        ForeignTile(value: u64) => BadTile: "{value} is not a power of two",
            label "a tile is 2, 4, 8 and so on",
            help "for a problem with other tiles, `ops gen` has `--tiles` and `--reference`",
            fixes nearest_tiles(span, value);
        TileTooLarge => Limit: "{found} is larger than any tile",
            label "the largest is 2^63";
        TooManyKeys => Limit: "an exact count can be for at most {MAX_EXACT_LEVEL} keys",
            label "count modulo a number instead",
            fixes [Fix::rewrite(span, &format!("{} mod 1e9+7", span.as_str()))];
    }
}

impl NumberError<'_> {
    /// The error of a value that is not a power of two.
    pub fn not_a_tile(value: u64) -> Self {
        // A slip is off by at most 2, or by a sixteenth: 6 and 1000 are slips, but 12 and 100 are not.
        let largest_slip = (value / 16).max(2);
        let above = value.next_power_of_two();
        let below = above / 2;
        let distance = (above - value).min(value - below);
        if distance <= largest_slip {
            Self::NotATile(value)
        } else {
            Self::ForeignTile(value)
        }
    }
}

fn without_sign(number: &Span) -> Fix {
    let text = number.as_str();
    Fix::rewrite(number, text.trim_start_matches(['+', '-'])).certain_if(text.starts_with('+'))
}

/// The tiles on both sides of a value, with the nearer one first.
fn nearest_tiles(number: &Span, value: u64) -> [Fix; 2] {
    let above = value.next_power_of_two();
    let below = above / 2;
    let smaller = Fix::rewrite(number, &below.to_string()).assuming("the smaller tile is meant");
    let larger = Fix::rewrite(number, &above.to_string()).assuming("the larger tile is meant");
    if value - below <= above - value {
        [smaller, larger]
    } else {
        [larger, smaller]
    }
}
