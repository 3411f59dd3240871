//! Finding where a grid ends. Scanning goes on past mistakes, so that the other rows of a broken
//! grid are not taken for statements.

use super::content::Holds;
use super::line::{self, LineKind, Token};
use super::scanned::Grid;
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::MAX_LINE_BYTES;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::error::GridError;
use crate::language::syntax::grammar::{self, Rule};

/// More than the largest grid needs, however its cells are separated.
const MAX_TOKENS: usize = 16 * MAX_SIDE * MAX_SIDE;

/// How far to look for a row past blank lines and comments, which stay in memory meanwhile.
const MAX_GAP_BYTES: usize = 32 << 10;

/// Finds the grid at the cursor or on the lines after it, and leaves the cursor at its end. After
/// an error, the cursor is where the scan gave up.
pub(crate) fn scan(
    cursor: &mut Cursor,
    holds: Holds,
    before_read: &mut dyn FnMut(),
) -> Result<Option<Grid>, Diagnostic> {
    let mut origin = cursor.offset;
    cursor.offset = cursor.here().before().trim_end_matches([' ', '\t']).len();
    if !cursor.is_at_line_start() {
        let padding = grammar::parse_text(Rule::grid_padding, cursor.rest()).as_str();
        let (length, has_commas) = (padding.len(), padding.contains(','));
        cursor.offset += length;
        origin = if has_commas { cursor.offset } else { origin };
    }
    let mut scanner = Scanner::new(cursor, holds);
    while scanner.cursor.extend(before_read)? {
        if !scanner.line()? {
            return Ok(scanner.finish(origin));
        }
    }
    scanner.cursor.ended_in_grid = scanner.shape.is_none() || scanner.depth > 0;
    Ok(scanner.finish(origin))
}

impl Grid {
    /// The grid that starts where a span does, in a text that is all there.
    pub fn at(start: &Span, holds: Holds) -> Option<Self> {
        scan(
            &mut Cursor::within(start.chunk.clone(), start.range.start),
            holds,
            &mut || {},
        )
        .ok()?
    }

    /// The grid that a text is, as it would be after a statement's last word.
    pub(super) fn of_text(text: &str, holds: Holds) -> Option<Self> {
        Self::at(
            &Span::new(&SourceChunk::alone("", &format!("={text}")), 1..1),
            holds,
        )
    }
}

/// What the first row shows about the lines that may follow it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// `[2 0 / 4 8]`, `[[2 0]]` or `2 0 / 4 8`. Nothing follows, so a pipe is not waited on.
    Whole,
    /// `[2 0]`.
    Lists,
    /// `2 0`.
    Rows,
}

struct Scanner<'a> {
    cursor: &'a mut Cursor,
    holds: Holds,
    start: usize,
    /// The end of the last token that surely belongs to the grid.
    end: usize,
    tokens: Vec<Token>,
    /// How many of them are no comment or line end.
    row_tokens: usize,
    /// Absent until there is a row.
    shape: Option<Shape>,
    /// How many brackets are open.
    depth: usize,
    /// Whether the present row starts with a bracket.
    is_bracketed: bool,
    is_below_statement: bool,
    follows_gap: bool,
    after_gap: Option<Token>,
    operations_below: Option<Span>,
}

impl<'a> Scanner<'a> {
    fn new(cursor: &'a mut Cursor, holds: Holds) -> Self {
        let (start, is_below_statement) = (cursor.offset, cursor.is_at_line_start());
        Self {
            cursor,
            holds,
            start,
            end: start,
            tokens: Vec::new(),
            row_tokens: 0,
            shape: None,
            depth: 0,
            is_bracketed: false,
            is_below_statement,
            follows_gap: false,
            after_gap: None,
            operations_below: None,
        }
    }

    fn text(&self) -> &str {
        self.cursor.chunk.content()
    }

    /// Takes the line at the cursor if it may be a part of the grid, and says whether the next may be.
    fn line(&mut self) -> Result<bool, Diagnostic> {
        if self.depth > 0 {
            return self.take_line(true);
        }
        let kind = self.kind_of_line();
        let first = Token::at(self.text(), self.cursor.offset, true);
        match kind {
            LineKind::Empty | LineKind::Border if kind == LineKind::Empty || self.follows_gap => {
                self.follows_gap = self.shape.is_some();
                Ok(self.take_line(false)? && self.cursor.offset - self.end < MAX_GAP_BYTES)
            }
            LineKind::Row if self.shape == Some(Shape::Lists) => Ok(false),
            // A number on its own is more likely a count of operations.
            LineKind::Row
                if self.follows_gap && Token::in_line(self.text(), first.start).count() == 1 =>
            {
                Ok(false)
            }
            LineKind::Row | LineKind::List => {
                if std::mem::take(&mut self.follows_gap) {
                    self.after_gap.get_or_insert(first);
                }
                self.is_bracketed = kind == LineKind::List;
                self.take_line(true)
            }
            LineKind::Empty | LineKind::Border | LineKind::Separators(_) => self.take_line(true),
            LineKind::Operations if self.is_below_row() => {
                let last = Token::in_line(self.text(), first.start)
                    .last()
                    .unwrap_or(first);
                self.operations_below = Some(self.cursor.here().with_range(first.start..last.end));
                Ok(false)
            }
            LineKind::Operations | LineKind::Other => Ok(false),
        }
    }

    /// What the line at the cursor is, in view of the lines before it.
    fn kind_of_line(&self) -> LineKind {
        let (text, offset) = (self.text(), self.cursor.offset);
        let first = Token::at(text, offset, true);
        if !self.is_below_statement {
            match first.rule {
                Rule::open => return LineKind::List,
                Rule::semicolon | Rule::grid_comment => return LineKind::Other,
                _ if line::is_value(first, text, self.holds) => return LineKind::Row,
                _ => {}
            }
        }
        match line::kind(text, offset, self.holds) {
            LineKind::Empty if self.is_below_row() && self.may_be_keys(first) => LineKind::Row,
            LineKind::Separators(sign) if self.shape.is_some() && !self.separates_cells(sign) => {
                LineKind::Empty
            }
            kind => kind,
        }
    }

    /// Whether the line above is a row without brackets.
    fn is_below_row(&self) -> bool {
        self.shape == Some(Shape::Rows) && !self.follows_gap
    }

    /// Whether a line of only this separator can be a row of blank cells.
    fn separates_cells(&self, sign: Rule) -> bool {
        let start = &self.tokens[..self.tokens.len().min(4 * MAX_SIDE)];
        let is_spaced = start
            .array_windows()
            .any(|[left, right]| left.is_cell() && right.is_cell());
        self.is_below_row() && !is_spaced && start.iter().any(|token| token.is(sign))
    }

    fn may_be_keys(&self, token: Token) -> bool {
        self.holds == Holds::Keys
            && token.is(Rule::comment)
            && line::may_be_keys(token.text(self.text()))
    }

    /// Takes the tokens through the line's end, unless the grid ends before that.
    fn take_line(&mut self, is_row: bool) -> Result<bool, Diagnostic> {
        loop {
            let last = self.tokens.last().map(|last| last.rule);
            let is_first = matches!(last, None | Some(Rule::line_break | Rule::open));
            let token = Token::at(self.text(), self.cursor.offset, is_first);
            if is_row && self.ends_before(token) {
                return Ok(false);
            }
            if is_row && self.belongs(token) {
                self.end = token.end;
            }
            self.take(token)?;
            if token.is(Rule::line_break) {
                self.is_below_statement = true;
                if is_row && self.depth == 0 && self.shape.is_none() {
                    self.shape = self.shape_of_first_row();
                }
                return Ok(self.shape != Some(Shape::Whole));
            }
        }
    }

    fn take(&mut self, token: Token) -> Result<(), Diagnostic> {
        let closed = match token.rule {
            Rule::close => 1,
            // These are errors in any case, and hide the brackets that were meant to follow.
            _ if token.is(Rule::open_string) || self.may_be_keys(token) => {
                token.text(self.text()).matches([']', '}', ')']).count()
            }
            _ => 0,
        };
        self.depth = (self.depth + usize::from(token.is(Rule::open))).saturating_sub(closed);
        self.cursor.offset = token.end;
        let repeats = token.is(Rule::line_break)
            && self
                .tokens
                .last()
                .is_some_and(|last| last.is(Rule::line_break));
        if !repeats {
            self.tokens.push(token);
        }
        self.row_tokens += usize::from(!token.ends_line());
        if self.row_tokens > MAX_TOKENS || token.end - self.start > MAX_LINE_BYTES {
            let first = self
                .tokens
                .iter()
                .find(|token| !token.ends_line())
                .unwrap_or(&token);
            return Err(GridError::TooLarge.at(&self.cursor.here().with_range(first.range())));
        }
        Ok(())
    }

    /// Whether a token is no longer a part of the grid.
    fn ends_before(&self, token: Token) -> bool {
        let text = self.text();
        if self.depth > 0 {
            // The closing bracket was forgotten.
            let last = self.tokens.iter().rfind(|last| !last.is(Rule::tab));
            return last
                .is_some_and(|last| matches!(last.rule, Rule::line_break | Rule::semicolon))
                && line::starts_statement(token.text(text), self.holds);
        }
        match token.rule {
            Rule::semicolon => match line::kind(text, token.end, self.holds) {
                // In the rows of a spreadsheet, any other word is a cell with a mistake.
                LineKind::Other if !self.is_bracketed && self.is_below_statement => {
                    line::starts_statement(Token::at(text, token.end, false).text(text), self.holds)
                }
                kind => matches!(kind, LineKind::Operations | LineKind::Other),
            },
            // One too many of the grid's own brackets is the grid's mistake.
            Rule::close => {
                self.is_bracketed
                    && self
                        .tokens
                        .last()
                        .is_none_or(|last| last.text(text) != token.text(text))
            }
            Rule::cell | Rule::string | Rule::quoted | Rule::open_string | Rule::mark => {
                self.is_bracketed
                    && self
                        .tokens
                        .last()
                        .is_some_and(|last| !last.is(Rule::wrapper))
                    && self.has_closed_in_line()
            }
            _ => false,
        }
    }

    fn has_closed_in_line(&self) -> bool {
        let line = self
            .tokens
            .iter()
            .rev()
            .take_while(|token| !token.is(Rule::line_break));
        line.take(4).any(|token| token.is(Rule::close))
    }

    /// Whether a token extends the grid even if nothing follows it.
    fn belongs(&self, token: Token) -> bool {
        let is_after_brackets = self.is_bracketed && self.depth == 0;
        match token.rule {
            Rule::line_break => false,
            Rule::comment => !is_after_brackets && self.end > self.start && self.may_be_keys(token),
            Rule::grid_comment => !is_after_brackets,
            // At the end, these are blank cells only in the rows of a spreadsheet.
            Rule::tab | Rule::semicolon => !self.is_bracketed && self.is_below_statement,
            _ => true,
        }
    }

    fn shape_of_first_row(&self) -> Option<Shape> {
        let is_content =
            |token: &&Token| token.is_cell() || matches!(token.rule, Rule::open | Rule::bar);
        let first = self.tokens.iter().position(|token| is_content(&token))?;
        let row = self.tokens[first + 1..]
            .iter()
            .filter(|token| token.start < self.end);
        if !self.is_bracketed {
            let is_whole = row.clone().any(|token| token.is(Rule::slash))
                && row
                    .clone()
                    .next_back()
                    .is_some_and(|last| !last.is(Rule::slash));
            return Some(if is_whole { Shape::Whole } else { Shape::Rows });
        }
        let mut inside = row.take_while(|token| !token.is(Rule::close));
        let is_whole =
            inside.any(|token| matches!(token.rule, Rule::open | Rule::slash | Rule::line_break));
        Some(if is_whole { Shape::Whole } else { Shape::Lists })
    }

    /// Gives back what follows the last row, and leaves the cursor there, or else at `origin`.
    fn finish(mut self, origin: usize) -> Option<Grid> {
        self.tokens.retain(|token| token.end <= self.end);
        let count =
            |is_one: fn(&Token) -> bool| self.tokens.iter().filter(|token| is_one(token)).count();
        let has_row =
            count(|token| token.is_cell() || matches!(token.rule, Rule::open | Rule::bar)) > 0;
        let lines = count(|token| token.is(Rule::line_break));
        let is_blank_sheet = lines > 1 && count(|token| token.is_separator()) > lines;
        if !has_row && !is_blank_sheet {
            self.cursor.offset = origin;
            return None;
        }
        self.cursor.offset = self.end;
        let start = self.start;
        let relative = |it: Token| Token {
            start: it.start - start,
            end: it.end - start,
            ..it
        };
        Some(Grid {
            text: self.cursor.here().with_range(self.start..self.end),
            holds: self.holds,
            tokens: self.tokens.iter().copied().map(relative).collect(),
            after_gap: self.after_gap.map(relative),
            operations_below: self.operations_below,
        })
    }
}
