//! Finding where a grid ends. Scanning goes on past mistakes, so that the other rows of a broken
//! grid are not taken for statements.

use std::sync::Arc;

use super::error::GridError;
use super::line_kind::{self, LineKind};
use super::piece::{Piece, has_adjacent_cells};
use super::{Ending, Grid, Holds};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::{Diagnostic, SourceChunk};
use crate::language::source::MAX_LINE_BYTES;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::grammar::{self, Rule};

/// More than the largest grid needs, however its cells are separated.
pub(super) const MAX_PIECES: usize = 16 * MAX_SIDE * MAX_SIDE;

/// How far to look for a row past blank lines and comments, which stay in memory meanwhile.
const MAX_GAP_BYTES: usize = 32 << 10;

/// Reads the grid at the cursor or on the lines after it, if there is one.
pub(super) fn grid(
    cursor: &mut Cursor,
    holds: Holds,
    before_read: &mut dyn FnMut(),
) -> Result<Option<Grid>, Diagnostic> {
    let mut origin = cursor.offset;
    // A tab before the first cell may be a blank cell.
    let lead_end = cursor.here().before().trim_end_matches([' ', '\t']).len();
    cursor.offset = lead_end;
    let mut scanner = Scanner {
        cursor,
        before_read,
        holds,
        lead_end,
        pieces: Vec::new(),
        gaps: Vec::new(),
        form: None,
        ending: Ending::Complete,
        is_stopped: false,
    };
    if !scanner.cursor.is_at_line_start() {
        let padding = grammar::parse(Rule::grid_padding, &scanner.cursor.chunk, lead_end);
        let (end, has_commas) = (padding.end(), padding.as_str().contains(','));
        drop(padding);
        origin = if has_commas { end } else { origin };
        scanner.cursor.offset = end;
        scanner.line(LineKind::Row)?;
        scanner.form = scanner.form_from(0);
    }
    scanner.following_lines()?;
    if scanner.form.is_none() {
        scanner.cursor.offset = origin;
        return Ok(None);
    }
    Ok(Some(scanner.finish()))
}

/// Reads a grid from a text that starts as the one before `lead_end` ends.
pub(super) fn text(text: &str, starts_line: bool, holds: Holds) -> Option<Grid> {
    let lead = if starts_line { "" } else { "=" };
    let chunk = Arc::new(SourceChunk::new("".into(), 1, format!("{lead}{text}\n")));
    grid(&mut Cursor::within(chunk, lead.len()), holds, &mut || {}).ok()?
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
    /// `A 2 0`.
    LabelledRows,
}

struct Scanner<'a> {
    cursor: &'a mut Cursor,
    before_read: &'a mut dyn FnMut(),
    holds: Holds,
    lead_end: usize,
    pieces: Vec<Piece>,
    gaps: Vec<usize>,
    /// Absent until there is a row.
    form: Option<Shape>,
    ending: Ending,
    /// Whether something that is not part of the grid has been reached.
    is_stopped: bool,
}

impl Scanner<'_> {
    fn following_lines(&mut self) -> Result<(), Diagnostic> {
        let (mut last_row_end, mut follows_gap) = (self.cursor.offset, false);
        while !self.is_stopped
            && self.form != Some(Shape::Whole)
            && self.cursor.offset - last_row_end < MAX_GAP_BYTES
        {
            if !self.cursor.extend(self.before_read)? {
                self.cursor.ended_in_grid = self.form.is_none();
                break;
            }
            let kind = match line_kind::of(&self.cursor.chunk, self.cursor.offset, self.holds) {
                LineKind::Separators(rule) if follows_gap || !self.may_use(rule) => LineKind::Empty,
                kind => kind,
            };
            if !self.accepts(kind, follows_gap) {
                break;
            }
            if kind == LineKind::Empty {
                self.cursor.offset += self.cursor.rest().find('\n').map_or(0, |end| end + 1);
                follows_gap = self.form.is_some();
                self.pieces.truncate(if follows_gap { self.pieces.len() } else { 0 });
                continue;
            }
            if std::mem::take(&mut follows_gap) {
                self.gaps.push(self.cursor.offset);
            }
            let line_start = self.pieces.len();
            self.line(kind)?;
            self.form = match kind {
                LineKind::Labelled if self.form != Some(Shape::Lists) => Some(Shape::LabelledRows),
                LineKind::Row | LineKind::List | LineKind::Separators(Rule::comma) => {
                    self.form.or_else(|| self.form_from(line_start))
                }
                _ => self.form,
            };
            if self.form.is_some() {
                last_row_end = self.cursor.offset;
            }
        }
        Ok(())
    }

    fn accepts(&self, kind: LineKind, follows_gap: bool) -> bool {
        let has_words = || self.pieces.iter().any(|piece| piece.is_cell());
        let rest = self.cursor.rest().trim_start();
        match (kind, self.form) {
            (LineKind::Empty | LineKind::Words, None) => !has_words(),
            (LineKind::List | LineKind::Border, Some(Shape::Lists)) => !follows_gap,
            (_, Some(Shape::Lists)) | (LineKind::Words | LineKind::Other, _) => false,
            (LineKind::Labelled, form) => {
                form == Some(Shape::LabelledRows)
                    || form.is_none() && rest.starts_with(['A', 'a'])
                    || Piece::at(&self.cursor.chunk, self.cursor.offset, false).is(Rule::row_label)
            }
            // Only a row of several cells can be mistaken for more of the same grid.
            (LineKind::Row, _) if follows_gap => {
                rest.lines().next().is_some_and(|line| line.trim_end().parse::<u64>().is_err())
            }
            (LineKind::List, _) => !follows_gap,
            _ => true,
        }
    }

    /// Whether a line that holds only this separator can be a row of the grid so far.
    fn may_use(&self, sign: Rule) -> bool {
        let start = &self.pieces[..self.pieces.len().min(4 * MAX_SIDE)];
        let has = |rule| start.iter().any(|piece| piece.is(rule));
        let is_spaced = has_adjacent_cells(start) || has(Rule::bar) || has(Rule::comma);
        self.form.is_none() || has(sign) && !(sign == Rule::tabs && is_spaced)
    }

    /// The form of a grid whose first row starts at this piece.
    fn form_from(&self, first: usize) -> Option<Shape> {
        let is_content = |piece: &&Piece| {
            !matches!(piece.rule, Rule::tabs | Rule::line_break | Rule::border | Rule::wrapper)
        };
        let pieces: Vec<_> = self.pieces[first..].iter().filter(is_content).collect();
        let (head, last) = (pieces.first()?, pieces.last()?);
        let has = |rule| pieces.iter().any(|piece| piece.is(rule));
        if !head.is(Rule::open) {
            let is_whole = has(Rule::slash) && !last.is(Rule::slash);
            return Some(if is_whole { Shape::Whole } else { Shape::Rows });
        }
        let mut inside = pieces[1..].iter().take_while(|piece| !piece.is(Rule::close));
        let is_whole = inside.any(|piece| matches!(piece.rule, Rule::open | Rule::slash));
        let is_tall = self.cursor.chunk.content()[head.start..last.end].contains('\n');
        Some(if is_whole || is_tall { Shape::Whole } else { Shape::Lists })
    }

    /// Reads to the end of the line, or of the line on which its brackets close.
    fn line(&mut self, kind: LineKind) -> Result<(), Diagnostic> {
        let (mut depth, mut is_first) = (0_usize, true);
        // Whether the line is in brackets, which shows at its first opener or cell.
        let mut is_bracketed = None;
        loop {
            if !self.cursor.extend(self.before_read)? {
                (self.ending, self.is_stopped) = (Ending::Unclosed(None), true);
                self.cursor.ended_in_grid = true;
                return Ok(());
            }
            let mut piece = Piece::at(&self.cursor.chunk, self.cursor.offset, is_first);
            if piece.ends_line() && !piece.is(Rule::line_break) {
                piece.rule = if self.is_hash_key(piece) { Rule::hash_key } else { Rule::comment };
            }
            let text = piece.text(&self.cursor.chunk);
            if depth > 0 && self.is_next_statement(piece) {
                self.ending = Ending::Unclosed(Some(piece));
                self.is_stopped = true;
                return Ok(());
            }
            if depth == 0
                && kind != LineKind::Words
                && self.ends_grid(piece, is_bracketed == Some(true))
            {
                self.is_stopped = true;
                return Ok(());
            }
            match piece.rule {
                Rule::open => depth += 1,
                Rule::close => depth = depth.saturating_sub(1),
                // These are errors in any case, and hide the brackets that were meant to follow.
                Rule::hash_key | Rule::open_string => {
                    depth = depth.saturating_sub(text.matches([']', '}', ')']).count());
                }
                _ => {}
            }
            if piece.is(Rule::open) || piece.is_cell() || piece.is(Rule::bar) {
                is_bracketed.get_or_insert(piece.is(Rule::open));
            }
            is_first = piece.is(Rule::line_break) || piece.is(Rule::open) && depth == 1;
            self.take(piece)?;
            if piece.is(Rule::line_break) && depth == 0 {
                return Ok(());
            }
        }
    }

    fn take(&mut self, piece: Piece) -> Result<(), Diagnostic> {
        self.cursor.offset = piece.end;
        let repeats = matches!(piece.rule, Rule::line_break | Rule::slash)
            && self.pieces.last().is_some_and(|last| last.is(piece.rule));
        if !repeats && !piece.is(Rule::comment) {
            self.pieces.push(piece);
        }
        let has_too_many_cells = self.pieces.len() > MAX_PIECES;
        if let Some(first) = self.pieces.first()
            && (has_too_many_cells || piece.end - self.lead_end > MAX_LINE_BYTES)
        {
            let start = self.cursor.here().with_range(first.start..first.end);
            self.cursor.abandon();
            return Err(GridError::TooLarge { start, has_too_many_cells }.into());
        }
        Ok(())
    }

    /// Whether a comment looks meant as the key `#`: it stands where a row would end, or between
    /// the bars of a table.
    fn is_hash_key(&self, comment: Piece) -> bool {
        let Some(last) = self.pieces.last().filter(|_| self.holds == Holds::Keys) else {
            return false;
        };
        let next = Piece::at(&self.cursor.chunk, comment.start + 1, false);
        let opener = || self.pieces.iter().find(|piece| piece.is(Rule::open));
        let is_square = || opener().is_none_or(|opener| opener.text(&self.cursor.chunk) == "[");
        comment.is(Rule::hash_key)
            || last.is(Rule::bar) && next.is(Rule::bar)
            || next.is(Rule::close) && !is_square()
    }

    /// Inside brackets: whether a piece shows that their end was forgotten.
    fn is_next_statement(&self, piece: Piece) -> bool {
        let last = self.pieces.iter().rfind(|last| !last.is(Rule::tabs));
        piece.is(Rule::cell_word)
            && last.is_some_and(|last| matches!(last.rule, Rule::line_break | Rule::grid_semicolon))
            && line_kind::starts_statement(piece.text(&self.cursor.chunk), self.holds)
    }

    /// Outside brackets: whether a piece is no longer part of the grid.
    fn ends_grid(&self, piece: Piece, follows_brackets: bool) -> bool {
        match piece.rule {
            Rule::grid_semicolon => {
                let rest = line_kind::of(&self.cursor.chunk, piece.end, self.holds);
                let is_first = !self.cursor.is_at_line_start()
                    && self.pieces.iter().all(|earlier| earlier.is(Rule::tabs));
                is_first || matches!(rest, LineKind::Other | LineKind::Words | LineKind::Labelled)
            }
            Rule::open
            | Rule::wrapper
            | Rule::comma
            | Rule::tabs
            | Rule::grid_comment
            | Rule::line_break
            | Rule::comment => false,
            // One too many of the grid's own brackets is the grid's mistake.
            Rule::close if follows_brackets => {
                let text = |piece: &Piece| piece.text(&self.cursor.chunk);
                self.pieces.last().map(text) != Some(text(&piece))
            }
            _ => follows_brackets,
        }
    }

    /// Gives back what follows the last row, and leaves the cursor there.
    fn finish(mut self) -> Grid {
        let content = self.cursor.chunk.content();
        let is_unclosed = matches!(self.ending, Ending::Unclosed(_));
        let body_end = self.pieces.iter().rposition(|piece| {
            !piece.is_separator() && !matches!(piece.rule, Rule::line_break | Rule::grid_comment)
        });
        let is_closed = body_end.is_some_and(|last| self.pieces[last].is(Rule::close));
        // Separators at the end are blank cells only where the rows are those of a spreadsheet.
        while let Some(&last) = self.pieces.last()
            && match last.rule {
                Rule::line_break => true,
                Rule::comma => is_closed && self.is_stopped && !is_unclosed,
                Rule::grid_comment => is_closed,
                Rule::tabs | Rule::grid_semicolon => {
                    is_closed || is_unclosed || !content[self.lead_end..last.end].contains('\n')
                }
                _ => false,
            }
        {
            self.pieces.pop();
        }
        let leading_breaks = self.pieces.iter().take_while(|piece| piece.is(Rule::line_break));
        self.pieces.drain(..leading_breaks.count());
        let end = self.pieces.last().map_or(self.lead_end, |last| last.end);
        let start = match self.pieces[..] {
            [tabs, next, ..] if tabs.is(Rule::tabs) && !next.is(Rule::line_break) => next.start,
            [first, ..] => first.start,
            [] => end,
        };
        self.cursor.offset = match self.ending {
            Ending::Complete => end,
            Ending::Unclosed(None) => self.cursor.offset,
            Ending::Unclosed(Some(next)) => {
                self.cursor.chunk.line_around(next.start).start.max(end)
            }
        };
        let Self { holds, pieces, lead_end, gaps, ending, .. } = self;
        Grid {
            span: self.cursor.here().with_range(start..end),
            holds,
            pieces,
            lead_end,
            gaps,
            ending,
        }
    }
}
