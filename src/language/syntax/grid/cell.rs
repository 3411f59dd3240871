//! What one cell of a grid holds: a tile, a key, or nothing.

use crate::board::Tile;
use crate::keypad::Layout;
use crate::language::diagnostic::is_invisible;
use crate::language::syntax::command::string_literal;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::numeral;

/// What other programs print for an empty cell.
const FOREIGN_EMPTY_CELLS: [&str; 13] = [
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

/// The quotes and Markdown's emphasis that may surround a tile.
const EMPHASIS_SIGNS: [&str; 7] = ["\"", "'", "`", "**", "__", "*", "_"];

/// The letters that give a number its type in other languages, as in `2L`.
const TYPE_SUFFIXES: [char; 5] = ['L', 'u', 'U', 'n', 'f'];

/// The digits between two thousands separators.
pub(super) const DIGITS_IN_GROUP: usize = 3;

/// What the cells of a grid hold: a board's tiles, or a layout's keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum CellKind {
    Tiles,
    Keys,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CellValue {
    Empty,
    Tile(Tile),
    Key(char),
}

/// How far a reading of a cell or of a grid can be relied on. The most reliable sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// The language is written this way, so the reading runs.
    Valid,
    /// It is another language's way with only one meaning, as `"2"` is, so it gives a certain fix.
    Certain,
    /// It is a guess, so it gives a fix that the user must choose.
    Possible,
}

impl Trust {
    /// The less reliable of the two.
    pub fn weaker(self, other: Self) -> Self {
        self.max(other)
    }
}

/// What the text of a cell stands for.
#[derive(Clone, Copy)]
pub(super) struct CellReading {
    pub value: CellValue,
    pub trust: Trust,
}

impl CellKind {
    /// Reads the text of a cell. An empty text is a blank cell.
    pub(super) fn read_cell(self, text: &str) -> Option<CellReading> {
        if text.is_empty() {
            return Some(CellValue::Empty.with_trust(Trust::Valid));
        }
        match self {
            Self::Keys => key(text),
            Self::Tiles => match valid_tile(text) {
                Some(value) => Some(value.with_trust(Trust::Valid)),
                None => foreign_tile(text),
            },
        }
    }

    /// Whether a cell is written as the language has it.
    pub(super) fn is_valid_cell(self, text: &str) -> bool {
        self.read_cell(text)
            .is_some_and(|cell| cell.trust == Trust::Valid)
    }

    /// Whether a text stands for an empty cell, or may do so.
    pub(super) fn is_empty_cell(self, text: &str) -> bool {
        self.read_cell(text)
            .is_some_and(|cell| cell.value == CellValue::Empty)
    }

    /// Whether a word is a cell, or looks meant as one, as `3` and `-4` do.
    pub(super) fn resembles_cell(self, word: &str) -> bool {
        let looks_meant = match self {
            Self::Tiles => starts_with_digit(word.trim_start_matches(['+', '-', '.', '_'])),
            // A row of keys may be written without spaces, as `ABC` or `123`.
            Self::Keys => {
                word.chars().count() == 1
                    || word
                        .chars()
                        .all(|key| matches!(key, 'A'..='Z' | '0'..='9' | '*' | '.'))
            }
        };
        looks_meant || self.read_cell(word).is_some()
    }

    /// How `ops` writes an empty cell.
    pub(super) fn empty_mark(self) -> &'static str {
        match self {
            Self::Tiles => "0",
            Self::Keys => ".",
        }
    }
}

impl CellValue {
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

    /// The cell as a script writes it.
    pub fn to_text(self, holds: CellKind) -> String {
        match self {
            Self::Empty => holds.empty_mark().to_owned(),
            Self::Tile(tile) => tile.to_string(),
            Self::Key(key) if Layout::is_plain_key(key) => key.to_string(),
            Self::Key(key) => string_literal(&key.to_string()),
        }
    }

    fn with_trust(self, trust: Trust) -> CellReading {
        CellReading { value: self, trust }
    }
}

pub(super) fn starts_with_digit(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

/// Whether the grammar takes a cell for a number, such as `8` or `2^10`.
pub(super) fn is_numeral(text: &str) -> bool {
    // Nearly every cell is plain digits, which need no parse.
    text.bytes().all(|byte| byte.is_ascii_digit()) || tile_rule(text) == Some(Rule::numeral)
}

/// Whether a cell is one of the language's signs for an empty cell, such as `.` or `null`.
fn is_empty_mark(text: &str) -> bool {
    tile_rule(text) == Some(Rule::empty_mark)
}

/// Whether the grammar finds a `numeral` or an `empty_mark` in a cell, if either.
fn tile_rule(text: &str) -> Option<Rule> {
    let part = grammar::parts(Rule::tile_text, text)?.next()?;
    Some(part.as_rule())
}

/// A cell of a board that is written as the language has it.
fn valid_tile(text: &str) -> Option<CellValue> {
    if is_numeral(text) {
        match numeral::tile(text).ok()? {
            Tile::EMPTY => Some(CellValue::Empty),
            tile => Some(CellValue::Tile(tile)),
        }
    } else if is_empty_mark(text) {
        Some(CellValue::Empty)
    } else {
        None
    }
}

/// A cell of a board as other programs write it, such as `"2"`, `**2**`, `2.0`, `1,024` or `NaN`.
fn foreign_tile(text: &str) -> Option<CellReading> {
    let text = without_emphasis_or_plus(text);
    if is_one_of(text, &FOREIGN_EMPTY_CELLS) {
        return Some(CellValue::Empty.with_trust(Trust::Certain));
    }
    let is_dashes = text.len() > 1 && text.bytes().all(|byte| byte == b'-');
    if is_dashes || is_one_of(text, &PLACEHOLDERS) {
        return Some(CellValue::Empty.with_trust(Trust::Possible));
    }
    // NumPy prints 2048 as `2.048e+03`.
    if text.contains("e+")
        && let Ok(float) = text.parse::<f64>()
    {
        return Some(valid_tile(&float.to_string())?.with_trust(Trust::Certain));
    }

    let number = text.strip_suffix(TYPE_SUFFIXES).unwrap_or(text);
    let digits = without_thousands_separators(without_zero_fraction(number))?;
    let value = valid_tile(&digits)?;
    if number.ends_with('.') {
        // `2.` may also be a 2 and an empty cell.
        Some(value.with_trust(Trust::Possible))
    } else {
        Some(value.with_trust(Trust::Certain))
    }
}

fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// `2` for `"2"`, `**2**` or `+2`.
fn without_emphasis_or_plus(text: &str) -> &str {
    for sign in EMPHASIS_SIGNS {
        if let Some(inside) = between(text, sign) {
            return inside.trim();
        }
    }
    match text.strip_prefix('+') {
        Some(unsigned) if !unsigned.is_empty() => unsigned,
        _ => text,
    }
}

/// The inside of a text that starts and ends with `sign`.
fn between<'a>(text: &'a str, sign: &str) -> Option<&'a str> {
    text.strip_prefix(sign)?.strip_suffix(sign)
}

/// `2` for `2.0` or `2,00`. Three zeros stay, since `2,000` may be two thousand.
fn without_zero_fraction(number: &str) -> &str {
    if let Some((whole, fraction)) = number.split_once(['.', ','])
        && fraction.len() != DIGITS_IN_GROUP
        && fraction.bytes().all(|digit| digit == b'0')
    {
        return whole;
    }
    number
}

/// `1024` for `1,024` or `1 024`, and nothing for `10,24`.
fn without_thousands_separators(number: &str) -> Option<String> {
    for (at, _) in number.match_indices(is_thousands_separator) {
        let digits_after = number[at..].bytes().filter(u8::is_ascii_digit).count();
        if !digits_after.is_multiple_of(DIGITS_IN_GROUP) {
            return None;
        }
    }
    let digits = number.replace(is_thousands_separator, "");
    if digits.is_empty() {
        return None;
    }
    Some(digits)
}

fn is_thousands_separator(sign: char) -> bool {
    sign == ',' || sign.is_whitespace()
}

/// A cell of a layout, such as `A`, `"#"` or the hole `.`.
fn key(text: &str) -> Option<CellReading> {
    if text == "." {
        return Some(CellValue::Empty.with_trust(Trust::Valid));
    }
    let in_quotes = between(text, "\"").or_else(|| between(text, "'"));
    let name = match in_quotes {
        // A quote or a backslash is written after a backslash.
        Some(escaped @ ("\\\"" | "\\'" | "\\\\")) => &escaped[1..],
        Some(name) => name,
        None => text,
    };
    let character = name.parse::<char>().ok().filter(|&sign| is_visible(sign));
    if let Some(key) = character
        && (in_quotes.is_some() || Layout::is_plain_key(key))
    {
        return Some(CellValue::Key(key).with_trust(Trust::Valid));
    }
    if name.trim().is_empty() || is_empty_mark(name) {
        return Some(CellValue::Empty.with_trust(Trust::Possible));
    }
    // A sign such as `+` lacks only its quotes.
    Some(CellValue::Key(character?).with_trust(Trust::Possible))
}

fn is_visible(key: char) -> bool {
    !is_invisible(key) && !key.is_whitespace() && key != char::REPLACEMENT_CHARACTER
}
