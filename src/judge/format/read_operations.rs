//! Reading the `{ops}` of an input.

use super::board::BoardFormat;
use super::definition::{Format, LETTERS, MAX_OPERATIONS};
use super::limits::check_tile;
use super::scanner::{Scanner, starts_with, starts_with_word, within};
use crate::board::{Cell, Direction, Operation};
use crate::judge::case::to_usize;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::one_of;

pub(super) struct OperationReader<'a, 's> {
    pub format: &'a Format,
    pub board: &'a BoardFormat,
    pub scanner: &'a mut Scanner<'s>,
    /// Whether the input ends with the operations. Too many are then read too, to be counted.
    pub is_last: bool,
}

impl OperationReader<'_, '_> {
    /// Each operation with its offset, given the `{count}` if that came first, and how many numbers
    /// follow, which must not be taken for swipes that are spelled as digits.
    pub fn all(
        &mut self,
        count: Option<u64>,
        numbers_after: usize,
    ) -> Result<Vec<(Operation, usize)>, Diagnostic> {
        let (least, most) = count.map_or_else(|| self.format.lengths().into_inner(), |it| (it, it));
        let has_digits = self.format.spells_with_digits();
        let end = self
            .scanner
            .before_last_numbers(if has_digits { numbers_after } else { 0 });
        let mut operations = Vec::new();
        for read in 0..if self.is_last {
            MAX_OPERATIONS + 1
        } else {
            most
        } {
            let (before, may_end) = (self.scanner.offset, read >= least && !self.is_last);
            let is_joined = self.skip_join(read == 0, may_end);
            let offset = self.scanner.offset;
            if is_joined
                && offset < end
                && let Some(operation) = self.operation()?
            {
                operations.push((operation, offset));
                continue;
            }
            // Operations that share a line end with it, so what follows is not one of them.
            let gap = &self.scanner.chunk.content()
                [before..self.scanner.word_at(offset).range.end.max(before)];
            let has_ended = read >= least && gap.contains('\n') && !self.format.join.contains('\n');
            if may_end || has_ended {
                self.scanner.offset = before;
            } else if offset < end && read < most {
                return Err(self.scanner.expected(self.expected(is_joined)));
            }
            break;
        }
        Ok(operations)
    }

    fn expected(&self, is_joined: bool) -> String {
        let Format {
            swipes,
            spellings,
            join,
            ..
        } = self.format;
        let swipes = swipes
            .iter()
            .map(|&swipe| spellings[swipe as usize].as_str());
        match join.trim() {
            _ if is_joined => one_of(swipes.chain(self.format.allows_puts().then_some("P"))),
            "" => "the next operation with no space before it (see `--join`)".to_owned(),
            join => format!("`{join}` between the operations (see `--join`)"),
        }
    }

    /// Skips what stands before an operation, and says whether that is what the format has there.
    /// Operations that share a line end with it, if they may.
    fn skip_join(&mut self, is_first: bool, may_end: bool) -> bool {
        let join = &self.format.join;
        if is_first || self.format.is_default_input() {
            self.skip_separators();
            return true;
        }
        if join.is_empty() {
            return !self.scanner.rest().starts_with(char::is_whitespace);
        }
        let is_space =
            |c: char| c.is_whitespace() && (c != '\n' || !may_end || join.contains('\n'));
        self.scanner.skip(is_space);
        let is_joined = self.scanner.rest().starts_with(join.trim());
        if is_joined {
            self.scanner.offset += join.trim().len();
            self.scanner.skip(is_space);
        }
        is_joined
    }

    /// A list of operations that was written as a script may have commas, semicolons and comments.
    fn skip_separators(&mut self) {
        let is_script = self.format.is_default_input();
        loop {
            self.scanner
                .skip(|c| c.is_whitespace() || (is_script && ",;()".contains(c)));
            if !(is_script && self.scanner.rest().starts_with('#')) {
                return;
            }
            self.scanner.skip(|c| c != '\n');
        }
    }

    fn operation(&mut self) -> Result<Option<Operation>, Diagnostic> {
        let offset = self.scanner.offset;
        if let Some((direction, length)) = swipe(self.format, self.scanner.rest()) {
            self.scanner.offset += length;
            within(
                self.format.check_swipe(direction),
                &self.scanner.span(offset..offset + length),
            )?;
            return Ok(Some(Operation::Swipe(direction)));
        }
        if !(self.format.allows_puts() && self.scanner.keyword("P")) {
            return Ok(None);
        }
        let mut coordinate = |what| {
            self.skip_separators();
            self.scanner
                .number(what)
                .map(|(number, _)| to_usize(number))
        };
        let (row, column) = (
            coordinate("the row of the `P`")?,
            coordinate("the column of the `P`")?,
        );
        self.skip_separators();
        let (tile, span) = self
            .scanner
            .tile(self.format.tiles.as_deref(), "the tile of the `P`")?;
        within(check_tile(self.board, tile), &span)?;
        Ok(Some(Operation::Put(Cell::new(row, column), tile)))
    }
}

/// The swipe that a text starts with, and its length.
fn swipe(format: &Format, text: &str) -> Option<(Direction, usize)> {
    let spelling = |direction: Direction| format.spellings[direction as usize].as_str();
    let is_next = if format.join.is_empty() {
        starts_with
    } else {
        starts_with_word
    };
    let matching = Direction::ALL
        .into_iter()
        .filter(|&swipe| is_next(text, spelling(swipe)));
    match matching.max_by_key(|&swipe| (spelling(swipe).len(), text.starts_with(spelling(swipe)))) {
        Some(direction) => Some((direction, spelling(direction).len())),
        None if format.spellings == LETTERS => script_swipe(text),
        None => None,
    }
}

/// A swipe by its name, or the first of several letters that run together, with its length.
fn script_swipe(text: &str) -> Option<(Direction, usize)> {
    /// Looking no further keeps a word of millions of letters from taking quadratic time.
    const LOOKAHEAD: usize = 8;
    let named = Direction::ALL
        .into_iter()
        .find(|swipe| starts_with_word(text, swipe.name()));
    let mut word = text
        .bytes()
        .take(LOOKAHEAD)
        .take_while(u8::is_ascii_alphanumeric);
    match named {
        Some(direction) => Some((direction, direction.name().len())),
        None if word.all(|letter| Direction::from_letter(letter).is_some()) => {
            Some((Direction::from_letter(text.bytes().next()?)?, 1))
        }
        None => None,
    }
}
