//! The content of a grid: a board's tiles, or a layout's keys.

use super::error::GridError;
use super::piece::Piece;
use super::{Grid, Holds};
use crate::board::{Board, Tile};
use crate::keypad::{Layout, MAX_KEYS};
use crate::language::diagnostic::is_invisible;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::{Number, mistake, operand};

pub(super) const CELLS: &str = "a cell is a power of two, or `0`, `.`, `-` or `_` if it is empty";

/// What other programs print for an empty cell.
const EMPTY_WORDS: [&str; 11] =
    ["nan", "undefined", "nullptr", "empty", "blank", "·", "•", "□", "–", "—", "∅"];

/// What may stand for an empty cell, but also for one that is unknown or does not matter.
const PLACEHOLDERS: [&str; 5] = ["x", "o", "?", "--", "-1"];

impl Grid {
    pub(super) fn board(&self) -> Result<Board, GridError> {
        let rows = self.rows()?;
        // `[...]` is a placeholder that was typed as it is.
        if matches!(rows.concat()[..], [only] if self.text(only) == "...") {
            return Err(GridError::NoCells(self.span.clone(), Holds::Tiles));
        }
        let tiles = rows.iter().flatten().map(|&cell| self.tile(cell)).collect::<Result<_, _>>()?;
        Ok(Board::new(self.columns(&rows)?, tiles))
    }

    pub(super) fn layout(&self) -> Result<Layout, GridError> {
        let rows = self.rows()?;
        let mut places = Vec::new();
        let mut keys: Vec<(char, Piece)> = Vec::new();
        for &cell in rows.iter().flatten() {
            let place = self.key(cell)?;
            places.push(place);
            let Some(name) = place else { continue };
            let again = self.span_of(cell);
            if let Some(&(_, first)) = keys.iter().find(|(key, _)| key.eq_ignore_ascii_case(&name))
            {
                return Err(GridError::DuplicateKey { name, again, first: self.span_of(first) });
            }
            if keys.len() == MAX_KEYS {
                return Err(GridError::TooManyKeys(again));
            }
            keys.push((name, cell));
        }
        if keys.is_empty() {
            return Err(GridError::NoCells(self.span.clone(), Holds::Keys));
        }
        Ok(Layout::new(self.columns(&rows)?, places))
    }

    pub(super) fn tile(&self, cell: Piece) -> Result<Tile, GridError> {
        if cell.is(Rule::cell_empty) {
            return Ok(Tile::EMPTY);
        }
        let span = self.span_of(cell);
        if !cell.is(Rule::cell_number) {
            return Err(mistake::odd_character(&span).map_or(GridError::NotATile(span), Into::into));
        }
        if let Some(tile) = Number::evaluate(&span)?.to_u64().and_then(Tile::new) {
            return Ok(tile);
        }
        let number = grammar::parse(Rule::cell_number, &span.chunk, cell.start);
        operand::tile(&number, CELLS).map_err(GridError::NotAPowerOfTwo)
    }

    /// The key in a cell, or `None` for a hole.
    pub(super) fn key(&self, cell: Piece) -> Result<Option<char>, GridError> {
        let (span, text) = (self.span_of(cell), self.text(cell));
        let name = match cell.rule {
            Rule::string => operand::string(&span)?,
            Rule::cell_quoted => text[1..text.len() - 1].replace("\\'", "'").replace("\\\\", "\\"),
            _ if text.is_empty() || text == "." => return Ok(None),
            _ => text.to_owned(),
        };
        let is_quoted = matches!(cell.rule, Rule::string | Rule::cell_quoted);
        let is_allowed = |&key: &char| {
            !is_invisible(key)
                && key != char::REPLACEMENT_CHARACTER
                && (is_quoted || Layout::is_plain_key(key))
        };
        match name.parse::<char>().ok() {
            Some(key) if is_allowed(&key) => Ok(Some(key)),
            sign => {
                Err(mistake::odd_character(&span)
                    .map_or(GridError::NotAKey(span, sign), Into::into))
            }
        }
    }

    /// The number that a malformed cell stands for, whatever the other cells are. `2.` may be a 2
    /// and an empty cell.
    pub(super) fn undecorated_tile(&self, cell: Piece) -> Option<String> {
        let is_malformed = !matches!(cell.rule, Rule::cell_number | Rule::cell_empty);
        let text = self.text(cell);
        plain_tile(text)
            .filter(|_| self.holds == Holds::Tiles && is_malformed && !text.ends_with('.'))
    }

    pub(super) fn is_empty_cell(&self, cell: Piece) -> bool {
        match self.holds {
            Holds::Tiles => cell.is(Rule::cell_empty) || self.text(cell) == "0",
            Holds::Keys => matches!(self.text(cell), "" | "."),
        }
    }
}

/// Whether a cell is a tile, or looks meant as one.
pub(super) fn resembles_tile(cell: Piece, text: &str) -> bool {
    let bare = undecorated(text);
    !cell.is(Rule::row_label)
        && (cell.is(Rule::cell_empty)
            || is_placeholder(text)
            || plain_tile(text).is_some()
            || bare
                .trim_start_matches(['-', '.', '_', '*'])
                .starts_with(|first: char| first.is_ascii_digit()))
}

pub(super) fn is_placeholder(text: &str) -> bool {
    PLACEHOLDERS.iter().any(|sign| sign.eq_ignore_ascii_case(text))
}

/// The number that a cell such as `"2"`, `**2**`, `2.0`, `2L` or `NaN` clearly stands for.
pub(super) fn plain_tile(text: &str) -> Option<String> {
    let bare = undecorated(text);
    let is_empty = ["", ".", "-", "null", "none", "nil"].iter().chain(&EMPTY_WORDS);
    if is_empty.into_iter().any(|word| word.eq_ignore_ascii_case(bare)) {
        return Some("0".to_owned());
    }
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let whole = bare.trim_end_matches(['L', 'u', 'U', 'n', 'f']);
    let mut groups = whole.split(',');
    if groups.next().is_some_and(is_digits)
        && groups.all(|group| group.len() == 3 && is_digits(group))
    {
        return Some(whole.replace(',', ""));
    }
    let value = whole
        .parse::<f64>()
        .ok()
        .filter(|_| whole.starts_with(|first: char| first.is_ascii_digit()))?;
    // A larger float may have been rounded when it was printed.
    (value.fract() == 0.0 && value < 1e15).then(|| format!("{value:.0}"))
}

/// The text without quotes, Markdown's emphasis or a plus sign.
fn undecorated(text: &str) -> &str {
    let inside = |sign: char| text.strip_prefix(sign)?.strip_suffix(sign);
    let is_short = |_: &&str| text.len() < 80;
    let inner = ['"', '\'', '`', '*', '_'].into_iter().find_map(inside).filter(is_short);
    inner.map_or(text.trim_start_matches('+'), |inner| undecorated(inner.trim()))
}
