//! Whether a line outside brackets is a row of a grid.
//!
//! A row with a mistake in it is still a row, so that the mistake is reported as the grid's. A
//! statement is never a row.

use super::cell::{CellKind, starts_with_digit};
use super::token::GridToken;
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::keywords;

/// The start of a line is enough to tell what it is, however long the line is.
const MAX_TOKENS_CHECKED: usize = 200;

/// A longer comment is never taken for a row of keys.
const MAX_KEY_ROW_BYTES: usize = 400;

/// The numbers after a `P`: a row, a column and a value.
const NUMBERS_OF_PUT: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    /// Nothing, or a comment.
    Empty,
    /// Only separators of this kind, as a spreadsheet writes an empty row.
    Separators(Rule),
    /// `+---+---+`
    Border,
    /// `2 0` or `| 2 | 0 |`
    Row,
    /// `[2, 0]`
    BracketedRow,
    /// A row of keys that is also a statement, such as `L R`.
    KeysOrOperations,
    /// A statement, or any other text that is no part of a grid.
    Other,
}

/// Whether the line at the start of a text looks like a part of a board.
pub(crate) fn is_row(text: &str) -> bool {
    matches!(
        LineKind::of(text, 0, CellKind::Tiles),
        LineKind::Row | LineKind::BracketedRow | LineKind::Border
    )
}

/// The empty span at which rows without a statement start, given the first row that has a cell.
/// Lines of only tabs above that row are a spreadsheet's empty rows, so they are included.
pub(crate) fn start_of_rows(first_row: &Span) -> Span {
    let mut start = first_row.before().trim_end_matches([' ', '\t']).len();
    for line in first_row.before()[..start].split_inclusive('\n').rev() {
        if !line.contains('\t') || !line.trim().is_empty() {
            break;
        }
        start -= line.len();
    }
    first_row.with_range(start..start)
}

impl LineKind {
    /// What a line is from `offset` on, judged by that line alone.
    pub fn of(text: &str, offset: usize, holds: CellKind) -> Self {
        let mut tokens = Vec::new();
        for token in GridToken::in_line(text, offset).take(MAX_TOKENS_CHECKED) {
            if token.is(Rule::border) {
                return Self::Border;
            }
            let word = token.text(text);
            // `D` is a swipe, but it is also the fourth label of rows or columns: `A B C D`.
            if word != "D" && starts_statement(word, holds) {
                if !may_precede_statement(&tokens) {
                    return Self::Other;
                }
                break;
            }
            tokens.push(token);
        }
        Self::of_tokens(&tokens, text, holds)
    }

    fn of_tokens(tokens: &[GridToken], text: &str, holds: CellKind) -> Self {
        // Separators at the start leave cells blank, as in `,,2`, and tell nothing. A bar is a frame.
        let first = tokens
            .iter()
            .find(|token| token.is(Rule::bar) || !token.is_separator());
        let Some(&first) = first else {
            return Self::of_separators(tokens);
        };
        if first.is(Rule::bar) {
            return Self::Row;
        }

        let words: Vec<&str> = tokens
            .iter()
            .filter(|token| token.is_cell())
            .map(|token| token.text(text))
            .collect();
        let cell_count = words
            .iter()
            .filter(|word| holds.resembles_cell(word))
            .count();
        let is_mostly_cells = 2 * cell_count > words.len();
        if matches!(first.rule, Rule::open | Rule::wrapper) && (is_mostly_cells || words.is_empty())
        {
            return Self::BracketedRow;
        }
        if !first.is_cell() {
            return Self::Other;
        }
        // `,U,` is a row of a spreadsheet, since no statement starts with a comma.
        if holds == CellKind::Keys && !tokens[0].is(Rule::comma) && are_operations(&words) {
            return Self::KeysOrOperations;
        }

        // One character is a cell or a row's label, unless it is a variable as in `b = 2 0`.
        let starts_like_row = if first.range().len() == 1 {
            tokens.iter().all(|token| token.text(text) != "=")
        } else {
            is_cell_like(first, text, holds)
        };
        let is_header = holds == CellKind::Tiles && words.starts_with(&["A", "B"]);
        if is_header || (starts_like_row && is_mostly_cells) {
            Self::Row
        } else {
            Self::Other
        }
    }

    /// The kind of a line without cells. Tabs beside another separator are only spacing.
    fn of_separators(tokens: &[GridToken]) -> Self {
        match tokens.iter().rfind(|token| !token.is(Rule::tab)) {
            Some(separator) => Self::Separators(separator.rule),
            None if tokens.is_empty() => Self::Empty,
            None => Self::Separators(Rule::tab),
        }
    }
}

/// Whether tokens are a row with a statement after it, as in `4 8; L` and `4 8 L`. In `1. L` they
/// only number the statement.
fn may_precede_statement(tokens: &[GridToken]) -> bool {
    let ends_in_semicolon = tokens.last().is_some_and(|last| last.is(Rule::semicolon));
    let cell_count = tokens.iter().filter(|token| token.is_cell()).count();
    ends_in_semicolon || cell_count >= 2
}

/// Whether a word starts a statement or a command of the REPL, and cannot be a cell.
pub(super) fn starts_statement(word: &str, holds: CellKind) -> bool {
    if let Some(name) = word.strip_prefix(':')
        && name.starts_with(char::is_alphabetic)
    {
        return true;
    }
    let may_be_key = holds == CellKind::Keys && word.len() == 1;
    !starts_with_digit(word) && !may_be_key && keywords::starts_statement(word)
}

/// Whether a token is a cell, or looks meant as one.
pub(super) fn is_cell_like(token: GridToken, text: &str, holds: CellKind) -> bool {
    token.is_cell() && holds.resembles_cell(token.text(text))
}

/// Whether a comment in a layout could also be the key `#` with other keys after it, as `# 0 *` can.
pub(super) fn may_be_keys(comment: &str) -> bool {
    const AFTER_HASH: usize = "#".len();
    if comment.len() >= MAX_KEY_ROW_BYTES || comment[AFTER_HASH..].contains('#') {
        return false;
    }
    GridToken::in_line(comment, AFTER_HASH).all(|token| {
        // In `#1`, the `1` is no key, as nothing separates it from the `#`.
        let touches_hash = token.start == AFTER_HASH;
        let is_key = !touches_hash && is_cell_like(token, comment, CellKind::Keys);
        is_key || token.is_bracket() || token.is_separator()
    })
}

/// Whether words are swipes and `P`s with their numbers, as in `L P 1 2 4`.
fn are_operations(words: &[&str]) -> bool {
    let mut numbers_due = 0;
    for word in words {
        if numbers_due > 0 {
            if !starts_with_digit(word) {
                return false;
            }
            numbers_due -= 1;
        } else if !keywords::is_operation(word) {
            return false;
        } else if word.eq_ignore_ascii_case("P") {
            numbers_due = NUMBERS_OF_PUT;
        }
    }
    true
}
