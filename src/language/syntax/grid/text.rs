//! The text of a grid as the forms see it, and the part of it between the outer brackets.

use std::ops::Range;

use super::cell::{CellKind, CellReading};

/// The signs of the grammar's `bar`.
pub(super) const BARS: [char; 11] = ['|', '¦', '│', '┃', '║', '┆', '┇', '┊', '┋', '╎', '╏'];
/// The signs of the grammar's `open`.
pub(super) const OPENING_BRACKETS: [char; 3] = ['[', '{', '('];
/// The signs of the grammar's `close`.
pub(super) const CLOSING_BRACKETS: [char; 3] = [']', '}', ')'];

/// Where a cell is written in a [`GridText`]. A blank cell is an empty range.
pub(super) type CellRange = Range<usize>;

/// A blank cell that a guess adds, and that has no place of its own in the text.
pub(super) const UNWRITTEN_CELL: CellRange = 0..0;

#[derive(Clone)]
pub(super) struct GridText<'a> {
    /// The text as it is in the script. The cells get their values from it.
    pub written: &'a str,
    /// The same, at the same offsets, with comments and code blanked and quoted cells made plain
    /// words. The rows and cells are found in it.
    pub plain: String,
    pub holds: CellKind,
}

impl GridText<'_> {
    pub fn cell(&self, cell: &CellRange) -> &str {
        &self.written[cell.clone()]
    }

    pub fn read_cell(&self, cell: &CellRange) -> Option<CellReading> {
        self.holds.read_cell(self.cell(cell))
    }

    pub fn is_valid_cell(&self, cell: &CellRange) -> bool {
        self.holds.is_valid_cell(self.cell(cell))
    }

    /// The number of spaces in a blank cell, whose empty range comes after those spaces.
    pub fn blank_width(&self, cell: &CellRange) -> usize {
        trailing_spaces(&self.written[..cell.start])
    }

    /// The number of characters before an offset in its line.
    pub fn column_of(&self, offset: usize) -> usize {
        let before = self.written[..offset].chars().rev();
        before.take_while(|&sign| sign != '\n').count()
    }

    /// The part that holds the rows: what is between the brackets around the whole text, or else
    /// all of it. Parentheses may surround those brackets too, as in `([[2, 0], [4, 8]])`.
    pub fn body(&self) -> Range<usize> {
        let whole = 0..self.plain.len();
        let Some(mut body) = self.inside_brackets(&whole, &OPENING_BRACKETS) else {
            return whole;
        };
        if self.plain[..body.start].ends_with('(')
            && let Some(inner) = self.inside_brackets(&body, &['[', '{'])
        {
            body = inner;
        }
        self.without_closing_indent(body)
    }

    /// Where both brackets have lines of their own, tabs before the last one only indent it. They
    /// are cut off the body, so that they are not read as a row of blank cells.
    fn without_closing_indent(&self, mut body: Range<usize>) -> Range<usize> {
        let inside = &self.plain[body.clone()];
        if inside.trim_start_matches(' ').starts_with(['\r', '\n'])
            && let Some(rows) = inside.trim_end_matches([' ', '\t']).strip_suffix('\n')
        {
            body.end = body.start + rows.trim_end_matches('\r').len();
        }
        body
    }

    /// The inside of a part that is one pair of brackets, of which the closing one may be missing.
    /// Brackets are paired here since the grammar has no recursion, which could overflow the stack.
    fn inside_brackets(&self, part: &Range<usize>, openers: &[char]) -> Option<Range<usize>> {
        let inside = self.plain[part.clone()]
            .trim_start()
            .strip_prefix(openers)?;
        let start = part.end - inside.len();
        let mut inner_brackets = 0;
        for (at, bracket) in inside.match_indices(is_bracket) {
            if bracket.starts_with(OPENING_BRACKETS) {
                inner_brackets += 1;
            } else if inner_brackets > 0 {
                inner_brackets -= 1;
            } else {
                let mut after = inside[at + 1..].chars();
                if after.all(|sign| sign.is_whitespace() || sign == ',') {
                    return Some(start..start + at);
                }
                return None;
            }
        }
        if inner_brackets > 0 {
            return None;
        }
        Some(start..part.end)
    }
}

pub(super) fn is_bar(sign: char) -> bool {
    BARS.contains(&sign)
}

pub(super) fn is_bracket(sign: char) -> bool {
    OPENING_BRACKETS.contains(&sign) || CLOSING_BRACKETS.contains(&sign)
}

/// The cells that are written in a line, whatever separates them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(ends_word).filter(|word| !word.is_empty())
}

fn ends_word(sign: char) -> bool {
    sign.is_whitespace() || is_bar(sign) || is_bracket(sign) || sign == ',' || sign == ';'
}

/// The number of spaces at the end of a text.
pub(super) fn trailing_spaces(text: &str) -> usize {
    text.len() - text.trim_end_matches(' ').len()
}

/// Puts a one-byte sign in place of each byte of a range, so that all offsets stay as they are.
pub(super) fn overwrite(text: &mut String, range: Range<usize>, sign: &str) {
    text.replace_range(range.clone(), &sign.repeat(range.len()));
}
