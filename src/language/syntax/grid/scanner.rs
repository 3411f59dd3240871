//! Finding where a grid ends.
//!
//! Scanning goes on past mistakes, so that the other rows of a broken grid are not taken for
//! statements.

use super::cell::CellKind;
use super::line_kind::{self, LineKind};
use super::scanned_grid::ScannedGrid;
use super::text::CLOSING_BRACKETS;
use super::token::GridToken;
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::MAX_LINE_BYTES;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::error::GridError;
use crate::language::syntax::grammar::{self, Rule};

/// More tokens than the largest grid needs, however its cells are separated.
const MAX_TOKENS: usize = 16 * MAX_SIDE * MAX_SIDE;

/// Enough tokens to hold a grid's first row, which shows how its cells are separated.
const FIRST_ROW_TOKENS: usize = 4 * MAX_SIDE;

/// How far to look back for the bracket that closed a row, past separators as in `], `.
const TOKENS_AFTER_ROW: usize = 4;

/// How far to look for a row past blank lines and comments, which stay in memory meanwhile.
const MAX_GAP_BYTES: usize = 32 << 10;

/// Finds the grid at the cursor or on the lines below it, and leaves the cursor at its end. After
/// an error, the cursor is where the scan gave up.
pub(super) fn scan(
    cursor: &mut Cursor,
    holds: CellKind,
    before_read: &mut dyn FnMut(),
) -> Result<Option<ScannedGrid>, Diagnostic> {
    let offset_without_grid = move_to_grid_start(cursor);
    let mut scanner = GridScanner::new(cursor, holds);
    scanner.scan_lines(before_read)?;
    let grid = scanner.into_grid();
    cursor.offset = match &grid {
        Some(grid) => grid.extent.range.end,
        None => offset_without_grid,
    };
    Ok(grid)
}

/// Moves the cursor from the statement's words to where its grid would start. Gives the offset at
/// which the statement ends if no grid follows.
fn move_to_grid_start(cursor: &mut Cursor) -> usize {
    let statement_end = cursor.offset;
    // The cursor goes back over any tabs, since each may stand for a blank cell.
    cursor.offset = cursor.here().before().trim_end_matches([' ', '\t']).len();
    if cursor.is_at_line_start() {
        return statement_end;
    }
    // A spreadsheet saves the statement's line as `init,,,`. Tabs and `;` may follow any statement,
    // but commas would be an error, so they are skipped even without a grid.
    let padding = grammar::parse_text(Rule::grid_padding, cursor.rest()).as_str();
    let has_comma = padding.contains(',');
    cursor.offset += padding.len();
    if has_comma {
        cursor.offset
    } else {
        statement_end
    }
}

/// The grid that starts where a span does, in a text that has been read whole.
pub(super) fn scan_at(start: &Span, holds: CellKind) -> Option<ScannedGrid> {
    let mut cursor = Cursor::within(start.chunk.clone(), start.range.start);
    scan(&mut cursor, holds, &mut || {}).ok()?
}

/// The grid that a text would be after a statement such as `expect board =`.
pub(super) fn scan_text(text: &str, holds: CellKind) -> Option<ScannedGrid> {
    // Any sign will do for the statement. Without one, the text would be taken to start a line.
    const STATEMENT: &str = "=";
    let script = SourceChunk::alone("", &format!("{STATEMENT}{text}"));
    let start = STATEMENT.len();
    scan_at(&Span::new(&script, start..start), holds)
}

/// What the first row shows about the lines that may follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FirstRow {
    /// No row has ended yet.
    Unseen,
    /// `2 0`, which rows of any kind may follow.
    Bare,
    /// `[2 0]`, which only rows in brackets may follow.
    Bracketed,
    /// `[2 0 / 4 8]`, `[[2 0]]` or `2 0 / 4 8`. Nothing follows, so `ops` does not wait on a pipe.
    WholeGrid,
}

/// Whether the next line may belong to the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NextLine {
    MayBelong,
    IsOutside,
}

struct GridScanner<'a> {
    cursor: &'a mut Cursor,
    holds: CellKind,
    start: usize,
    /// The end of the last token that surely belongs to the grid.
    end: usize,
    tokens: Vec<GridToken>,
    /// The number of tokens that count toward [`MAX_TOKENS`]: all but comments and line ends.
    counted_tokens: usize,
    first_row: FirstRow,
    open_brackets: usize,
    /// Whether the current row starts with a bracket.
    is_in_bracketed_row: bool,
    /// Whether the cursor has left the statement's line.
    is_below_statement: bool,
    /// Whether a blank line or a comment has come since the last row.
    follows_gap: bool,
    /// See [`ScannedGrid::row_after_gap`].
    row_after_gap: Option<GridToken>,
    /// See [`ScannedGrid::operations_below`].
    operations_below: Option<Span>,
}

impl<'a> GridScanner<'a> {
    fn new(cursor: &'a mut Cursor, holds: CellKind) -> Self {
        Self {
            holds,
            start: cursor.offset,
            end: cursor.offset,
            tokens: Vec::new(),
            counted_tokens: 0,
            first_row: FirstRow::Unseen,
            open_brackets: 0,
            is_in_bracketed_row: false,
            is_below_statement: cursor.is_at_line_start(),
            follows_gap: false,
            row_after_gap: None,
            operations_below: None,
            cursor,
        }
    }

    fn text(&self) -> &str {
        self.cursor.chunk.content()
    }

    fn scan_lines(&mut self, before_read: &mut dyn FnMut()) -> Result<(), Diagnostic> {
        while self.cursor.extend(before_read)? {
            if self.scan_line()? == NextLine::IsOutside {
                return Ok(());
            }
        }
        // The text has ended. The REPL asks for another line if the grid is missing or unclosed.
        self.cursor.ended_in_grid = self.first_row == FirstRow::Unseen || self.open_brackets > 0;
        Ok(())
    }

    /// Takes the line at the cursor, if it may be a part of the grid.
    fn scan_line(&mut self) -> Result<NextLine, Diagnostic> {
        if self.open_brackets > 0 {
            return self.take_row();
        }
        let first = GridToken::at_row_start(self.text(), self.cursor.offset);
        match self.line_kind(first) {
            LineKind::Empty => self.take_gap(),
            LineKind::Border if self.follows_gap => self.take_gap(),
            LineKind::Border | LineKind::Separators(_) => self.take_row(),
            LineKind::Row if self.first_row == FirstRow::Bracketed => Ok(NextLine::IsOutside),
            // A number on its own after a gap is more likely a count of operations.
            LineKind::Row if self.follows_gap && self.is_alone_in_line(first) => {
                Ok(NextLine::IsOutside)
            }
            kind @ (LineKind::Row | LineKind::BracketedRow) => {
                if self.follows_gap {
                    self.follows_gap = false;
                    self.row_after_gap.get_or_insert(first);
                }
                self.is_in_bracketed_row = kind == LineKind::BracketedRow;
                self.take_row()
            }
            LineKind::KeysOrOperations if self.is_below_bare_row() => {
                self.operations_below = Some(self.line_from(first));
                Ok(NextLine::IsOutside)
            }
            LineKind::KeysOrOperations | LineKind::Other => Ok(NextLine::IsOutside),
        }
    }

    /// What the line that starts with `first` is, in view of the lines above it.
    fn line_kind(&self, first: GridToken) -> LineKind {
        if !self.is_below_statement {
            // After the statement's own words, one token is enough to tell.
            match first.rule {
                Rule::open => return LineKind::BracketedRow,
                Rule::semicolon | Rule::grid_comment => return LineKind::Other,
                _ if line_kind::is_cell_like(first, self.text(), self.holds) => {
                    return LineKind::Row;
                }
                _ => {}
            }
        }
        match LineKind::of(self.text(), self.cursor.offset, self.holds) {
            LineKind::Empty if self.is_below_bare_row() && self.is_key_like_comment(first) => {
                LineKind::Row
            }
            LineKind::Separators(rule) if !self.may_be_blank_row(rule) => LineKind::Empty,
            kind => kind,
        }
    }

    fn is_alone_in_line(&self, first: GridToken) -> bool {
        GridToken::in_line(self.text(), first.start).count() == 1
    }

    /// The span from a token through the last one of its line, without any comment.
    fn line_from(&self, first: GridToken) -> Span {
        let last = GridToken::in_line(self.text(), first.start).last();
        let end = last.unwrap_or(first).end;
        self.cursor.here().with_range(first.start..end)
    }

    /// Whether the line just above the cursor is a row without brackets.
    fn is_below_bare_row(&self) -> bool {
        self.first_row == FirstRow::Bare && !self.follows_gap
    }

    /// Whether a line of only this separator can be a row of blank cells. Below other rows, it can
    /// only if the same separator stands between their cells.
    fn may_be_blank_row(&self, separator_rule: Rule) -> bool {
        if self.first_row == FirstRow::Unseen {
            return true;
        }
        let first_tokens = &self.tokens[..self.tokens.len().min(FIRST_ROW_TOKENS)];
        let uses_separator = first_tokens.iter().any(|token| token.is(separator_rule));
        let uses_spaces = first_tokens
            .array_windows()
            .any(|[left, right]| left.is_cell() && right.is_cell());
        self.is_below_bare_row() && uses_separator && !uses_spaces
    }

    /// Whether a token is a comment that could also be keys of this layout.
    fn is_key_like_comment(&self, token: GridToken) -> bool {
        self.holds == CellKind::Keys
            && token.is(Rule::comment)
            && line_kind::may_be_keys(token.text(self.text()))
    }

    /// Takes a blank line or a comment, which belongs to the grid only if a row follows it.
    fn take_gap(&mut self) -> Result<NextLine, Diagnostic> {
        self.follows_gap = self.first_row != FirstRow::Unseen;
        loop {
            let token = self.next_token();
            self.take(token)?;
            if token.is(Rule::line_break) {
                break;
            }
        }
        if self.cursor.offset - self.end < MAX_GAP_BYTES {
            Ok(NextLine::MayBelong)
        } else {
            Ok(NextLine::IsOutside)
        }
    }

    /// Takes the tokens through the line's end, unless the grid ends before that.
    fn take_row(&mut self) -> Result<NextLine, Diagnostic> {
        loop {
            let token = self.next_token();
            if self.ends_before(token) {
                return Ok(NextLine::IsOutside);
            }
            if self.surely_belongs(token) {
                self.end = token.end;
            }
            self.take(token)?;
            if token.is(Rule::line_break) {
                break;
            }
        }
        if self.first_row == FirstRow::Unseen && self.open_brackets == 0 {
            self.first_row = self.classify_first_row();
        }
        if self.first_row == FirstRow::WholeGrid {
            Ok(NextLine::IsOutside)
        } else {
            Ok(NextLine::MayBelong)
        }
    }

    fn next_token(&self) -> GridToken {
        match self.tokens.last().map(|last| last.rule) {
            None | Some(Rule::line_break | Rule::open) => {
                GridToken::at_row_start(self.text(), self.cursor.offset)
            }
            Some(_) => GridToken::at(self.text(), self.cursor.offset),
        }
    }

    /// Moves the cursor past a token, and keeps the token.
    fn take(&mut self, token: GridToken) -> Result<(), Diagnostic> {
        self.cursor.offset = token.end;
        if token.is(Rule::open) {
            self.open_brackets += 1;
        } else {
            let closed = self.brackets_closed_by(token);
            self.open_brackets = self.open_brackets.saturating_sub(closed);
        }

        let is_line_break = token.is(Rule::line_break);
        if is_line_break {
            self.is_below_statement = true;
        }
        // One token is enough for any number of blank lines.
        let ends_blank_line = is_line_break && self.last_token_is(Rule::line_break);
        if !ends_blank_line {
            self.tokens.push(token);
        }
        if !token.ends_line() {
            self.counted_tokens += 1;
        }
        self.check_size(token)
    }

    /// Checks that the grid is not too large, now that it reaches through the token `last`.
    fn check_size(&self, last: GridToken) -> Result<(), Diagnostic> {
        if self.counted_tokens > MAX_TOKENS || last.end - self.start > MAX_LINE_BYTES {
            let first = self.tokens.iter().find(|token| !token.ends_line());
            let first = first.unwrap_or(&last).range();
            return Err(GridError::TooLarge.at(&self.cursor.here().with_range(first)));
        }
        Ok(())
    }

    fn last_token_is(&self, rule: Rule) -> bool {
        self.tokens.last().is_some_and(|last| last.is(rule))
    }

    fn brackets_closed_by(&self, token: GridToken) -> usize {
        if token.is(Rule::close) {
            1
        } else if token.is(Rule::open_string) || self.is_key_like_comment(token) {
            // In `[2 "4]` and `[* 0 #]`, a mistake hides the bracket that was meant to end the grid.
            token.text(self.text()).matches(CLOSING_BRACKETS).count()
        } else {
            0
        }
    }

    /// Whether a token is the first one after the grid.
    fn ends_before(&self, token: GridToken) -> bool {
        if self.open_brackets > 0 {
            // The closing bracket was forgotten.
            return self.is_start_of_statement(token);
        }
        match token.rule {
            Rule::semicolon => self.ends_statement(token),
            // The spare `]` of `[2]]` is reported with the grid. The `)` of `[2])` closes something
            // outside it.
            Rule::close => self.is_in_bracketed_row && !self.repeats_last_token(token),
            // A word after the brackets, as in `[2 0] L`, is outside, unless it follows code or a label.
            Rule::cell | Rule::string | Rule::quoted | Rule::open_string | Rule::mark => {
                self.is_in_bracketed_row
                    && !self.last_token_is(Rule::wrapper)
                    && self.has_just_closed()
            }
            _ => false,
        }
    }

    /// Whether a token is a keyword at the start of a line or after a `;`.
    fn is_start_of_statement(&self, token: GridToken) -> bool {
        let Some(previous) = self.tokens.iter().rfind(|token| !token.is(Rule::tab)) else {
            return false;
        };
        matches!(previous.rule, Rule::line_break | Rule::semicolon)
            && line_kind::starts_statement(token.text(self.text()), self.holds)
    }

    /// Whether a `;` ends the statement, and not a row or a cell.
    fn ends_statement(&self, semicolon: GridToken) -> bool {
        let text = self.text();
        match LineKind::of(text, semicolon.end, self.holds) {
            // In the rows of a spreadsheet, any word but a keyword is a cell with a mistake.
            LineKind::Other if self.may_be_spreadsheet() => {
                let next = GridToken::at(text, semicolon.end);
                line_kind::starts_statement(next.text(text), self.holds)
            }
            LineKind::Other | LineKind::KeysOrOperations => true,
            _ => false,
        }
    }

    fn may_be_spreadsheet(&self) -> bool {
        !self.is_in_bracketed_row && self.is_below_statement
    }

    fn repeats_last_token(&self, token: GridToken) -> bool {
        let text = self.text();
        self.tokens
            .last()
            .is_some_and(|last| last.text(text) == token.text(text))
    }

    /// Whether one of the last few tokens of this line is a closing bracket.
    fn has_just_closed(&self) -> bool {
        self.tokens
            .iter()
            .rev()
            .take(TOKENS_AFTER_ROW)
            .take_while(|token| !token.is(Rule::line_break))
            .any(|token| token.is(Rule::close))
    }

    /// Whether a token is a part of the grid even if nothing follows it.
    fn surely_belongs(&self, token: GridToken) -> bool {
        let is_after_brackets = self.is_in_bracketed_row && self.open_brackets == 0;
        match token.rule {
            Rule::line_break => false,
            // The `# 0` of `* # 0` may be keys, so the report on it needs it within the grid.
            Rule::comment => {
                let has_begun = self.end > self.start;
                has_begun && !is_after_brackets && self.is_key_like_comment(token)
            }
            Rule::grid_comment => !is_after_brackets,
            // At the end of a spreadsheet's row, these leave a cell blank.
            Rule::tab | Rule::semicolon => self.may_be_spreadsheet(),
            _ => true,
        }
    }

    fn classify_first_row(&self) -> FirstRow {
        let Some(first) = self.tokens.iter().position(|token| token.makes_row()) else {
            return FirstRow::Unseen;
        };
        // The line end and any comment after the row are left out.
        let after_first = &self.tokens[first + 1..];
        let count_in_grid = after_first.partition_point(|token| token.start < self.end);
        let rest = &after_first[..count_in_grid];

        if self.is_in_bracketed_row {
            let holds_rows = rest
                .iter()
                .take_while(|token| !token.is(Rule::close))
                .any(|token| matches!(token.rule, Rule::open | Rule::slash | Rule::line_break));
            return if holds_rows {
                FirstRow::WholeGrid
            } else {
                FirstRow::Bracketed
            };
        }
        // A `/` at the end of the line promises another row.
        let has_slash = rest.iter().any(|token| token.is(Rule::slash));
        let ends_in_slash = rest.last().is_some_and(|last| last.is(Rule::slash));
        if has_slash && !ends_in_slash {
            FirstRow::WholeGrid
        } else {
            FirstRow::Bare
        }
    }

    /// The grid through its last row, if it has one.
    fn into_grid(self) -> Option<ScannedGrid> {
        let tokens: Vec<GridToken> = self
            .tokens
            .iter()
            .filter(|token| token.end <= self.end)
            .map(|token| token.relative_to(self.start))
            .collect();
        if !tokens.iter().any(|token| token.makes_row()) && !is_blank_spreadsheet(&tokens) {
            return None;
        }
        Some(ScannedGrid {
            extent: self.cursor.here().with_range(self.start..self.end),
            holds: self.holds,
            tokens,
            row_after_gap: self
                .row_after_gap
                .map(|token| token.relative_to(self.start)),
            operations_below: self.operations_below,
        })
    }
}

/// Whether tokens without a cell are several lines of separators, such as `,,,`.
fn is_blank_spreadsheet(tokens: &[GridToken]) -> bool {
    let line_breaks = tokens
        .iter()
        .filter(|token| token.is(Rule::line_break))
        .count();
    let separators = tokens.iter().filter(|token| token.is_separator()).count();
    // The first line break ends the statement's line, so there is one for each row.
    line_breaks > 1 && separators > line_breaks
}
