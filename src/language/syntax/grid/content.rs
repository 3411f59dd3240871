//! What one cell of a grid holds: a tile, or a key.

use std::fmt;

use crate::board::Tile;
use crate::keypad::Layout;
use crate::language::diagnostic::is_invisible;
use crate::language::syntax::command::string_literal;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::numeral;

/// What other programs print for an empty cell.
const EMPTY_WORDS: [&str; 13] = [
    "",
    "nan",
    "undefined",
    "nullptr",
    "empty",
    "blank",
    "•",
    "□",
    "–",
    "—",
    "∅",
    "⬜",
    "⬛",
];

/// What may stand for an empty cell, but also for one that is unknown or does not matter.
const PLACEHOLDERS: [&str; 4] = ["x", "o", "?", "-1"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Tiles,
    Keys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Empty,
    Tile(Tile),
    Key(char),
}

/// How far a reading of a text is relied on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It is how the language is written, so it runs.
    Valid,
    /// It is not, but a table says what it means, so it gives a certain fix.
    Certain,
    /// It only gives a possible fix.
    Possible,
}

impl Holds {
    pub(super) fn content(self, cell: &str) -> Option<(Content, Trust)> {
        match self {
            _ if cell.is_empty() => Some((Content::Empty, Trust::Valid)),
            Self::Tiles => tile(cell)
                .map(|tile| (tile, Trust::Valid))
                .or_else(|| foreign_tile(cell)),
            Self::Keys => key(cell),
        }
    }

    /// Whether a word is a cell, or looks meant as one.
    pub(super) fn resembles_cell(self, word: &str) -> bool {
        let is_capital_or_digit =
            |key: char| key.is_ascii_uppercase() || key.is_ascii_digit() || "*.".contains(key);
        let digits = word.trim_start_matches(['+', '-', '.', '_']);
        match self {
            Self::Tiles if digits.starts_with(|first: char| first.is_ascii_digit()) => true,
            // A row of keys may be written without spaces, as `ABC` or `123`.
            Self::Keys if word.chars().count() == 1 || word.chars().all(is_capital_or_digit) => {
                true
            }
            Self::Tiles | Self::Keys => self.content(word).is_some(),
        }
    }

    pub(super) fn empty_mark(self) -> &'static str {
        match self {
            Self::Tiles => "0",
            Self::Keys => ".",
        }
    }
}

impl Content {
    pub fn tile(self) -> Tile {
        match self {
            Self::Tile(tile) => tile,
            Self::Empty | Self::Key(_) => Tile::EMPTY,
        }
    }

    pub fn key(self) -> Option<char> {
        match self {
            Self::Key(key) => Some(key),
            Self::Empty | Self::Tile(_) => None,
        }
    }

    /// As a script writes it.
    pub fn written(self, holds: Holds) -> impl fmt::Display {
        match self {
            Self::Empty => holds.empty_mark().to_owned(),
            Self::Tile(tile) => tile.to_string(),
            Self::Key(key) if Layout::is_plain_key(key) => key.to_string(),
            Self::Key(key) => string_literal(&key.to_string()),
        }
    }
}

/// Whether the grammar takes a cell for a number.
pub(super) fn is_numeral(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit()) || kind_of(cell) == Some(Rule::numeral)
}

fn kind_of(cell: &str) -> Option<Rule> {
    Some(grammar::parts(Rule::tile_text, cell)?.next()?.as_rule())
}

fn tile(cell: &str) -> Option<Content> {
    if !is_numeral(cell) {
        return (kind_of(cell) == Some(Rule::empty_mark)).then_some(Content::Empty);
    }
    let tile = numeral::tile(cell).ok()?;
    Some(if tile.is_empty() {
        Content::Empty
    } else {
        Content::Tile(tile)
    })
}

/// What a cell such as `"2"`, `**2**`, `2.0`, `2L`, `1,024` or `NaN` stands for.
fn foreign_tile(cell: &str) -> Option<(Content, Trust)> {
    let bare = undecorated(cell);
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(bare));
    if is_among(&EMPTY_WORDS) {
        return Some((Content::Empty, Trust::Certain));
    }
    if is_among(&PLACEHOLDERS) || bare.len() > 1 && bare.bytes().all(|byte| byte == b'-') {
        return Some((Content::Empty, Trust::Possible));
    }
    // NumPy prints 2048 as `2.048e+03`.
    if let Some(value) = bare.parse::<f64>().ok().filter(|_| bare.contains("e+")) {
        return Some((tile(&value.to_string())?, Trust::Certain));
    }
    let number = bare.strip_suffix(['L', 'u', 'U', 'n', 'f']).unwrap_or(bare);
    let whole = match number.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.len() != 3 && zeros.bytes().all(|zero| zero == b'0') => whole,
        _ => number,
    };
    // `2.` may also be a 2 and an empty cell.
    let trust = if number.ends_with('.') {
        Trust::Possible
    } else {
        Trust::Certain
    };
    let is_grouped =
        |&(at, _): &(usize, &str)| whole[at..].bytes().filter(u8::is_ascii_digit).count() % 3 == 0;
    let separators = |sign: char| sign == ',' || sign.is_whitespace();
    let digits = whole.replace(separators, "");
    let is_number = !digits.is_empty() && whole.match_indices(separators).all(|at| is_grouped(&at));
    Some((tile(&digits).filter(|_| is_number)?, trust))
}

/// The text without quotes, Markdown's emphasis or a plus sign.
fn undecorated(cell: &str) -> &str {
    let inside = |sign: &str| cell.strip_prefix(sign)?.strip_suffix(sign);
    let inner = ["\"", "'", "`", "**", "__", "*", "_"]
        .into_iter()
        .find_map(inside);
    let unsigned = cell.strip_prefix('+').filter(|rest| !rest.is_empty());
    inner.map(str::trim).or(unsigned).unwrap_or(cell)
}

fn key(cell: &str) -> Option<(Content, Trust)> {
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| cell.strip_prefix(quote)?.strip_suffix(quote));
    let name = match quoted {
        Some(escaped @ ("\\\"" | "\\'" | "\\\\")) => &escaped[1..],
        Some(name) => name,
        None if cell == "." => return Some((Content::Empty, Trust::Valid)),
        None => cell,
    };
    let is_visible = |&key: &char| {
        !is_invisible(key) && !key.is_whitespace() && key != char::REPLACEMENT_CHARACTER
    };
    match name.parse().ok().filter(is_visible) {
        Some(key) if quoted.is_some() || Layout::is_plain_key(key) => {
            Some((Content::Key(key), Trust::Valid))
        }
        _ if name.trim().is_empty() || kind_of(name) == Some(Rule::empty_mark) => {
            Some((Content::Empty, Trust::Possible))
        }
        key => Some((Content::Key(key?), Trust::Possible)),
    }
}
