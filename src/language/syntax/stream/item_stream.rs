//! The statements of a source, with its operations in batches.

use std::sync::Arc;

use super::cache::CachedParser;
use super::item::{Item, Items, Operations};
use super::reporter::Reporter;
use crate::board::{Direction, Operation};
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Written;
use crate::language::syntax::statement::Statement;

/// About the most operations in one item.
const BATCH: usize = 1 << 14;

pub(crate) struct ItemStream {
    cached: CachedParser,
    reporter: Reporter,
    /// The command or the error that ended the last batch.
    next: Option<Item>,
    /// What is left of a word that is longer than a batch.
    letters: Option<Span>,
}

impl ItemStream {
    pub fn new(source: Source) -> Self {
        Self::at(Cursor::new(source))
    }

    /// Reads on from the start of a statement in a text that is all there.
    pub fn within(text: &Arc<SourceChunk>, offset: usize) -> Self {
        Self::at(Cursor::within(Arc::clone(text), offset))
    }

    fn at(cursor: Cursor) -> Self {
        Self {
            cached: CachedParser::new(cursor),
            reporter: Reporter::default(),
            next: None,
            letters: None,
        }
    }

    /// The cursor's offset, if a new stream that starts there would go on just as this one will.
    pub(super) fn resting_offset(&self) -> Option<usize> {
        let parser = &self.cached.parser;
        let is_between_statements = !parser.is_joined && !parser.must_recover;
        let is_idle = self.next.is_none()
            && self.letters.is_none()
            && self.reporter.is_idle(&parser.cursor.here());
        (is_between_statements && is_idle).then_some(parser.cursor.offset)
    }

    /// The operations from the cursor on, as far as the text in hand goes, or else their line.
    fn batch(&mut self, ends_with_line: bool, before_read: &mut dyn FnMut()) -> Operations {
        let (mut list, mut origin) = (Vec::new(), self.cached.parser.cursor.here());
        let mut last_statement = None;
        loop {
            if !ends_with_line {
                last_statement = self
                    .cached
                    .short_statements(&mut list, BATCH)
                    .or(last_statement);
            }
            let cursor = &self.cached.parser.cursor;
            origin.range.end = cursor.offset;
            let is_line_done =
                ends_with_line && !origin.range.is_empty() && cursor.is_at_line_start();
            if cursor.rest().is_empty() || list.len() >= BATCH || is_line_done {
                break;
            }
            match self.cached.statement(before_read) {
                Ok(Written {
                    operation: Some(operation),
                    ..
                }) => list.push(operation),
                Ok(Written { range, .. }) if range.is_empty() => continue,
                Ok(Written { range, .. }) if range.len() < BATCH => {
                    list.extend(swipes(&origin.chunk.content()[range]));
                }
                Ok(Written { range, .. }) => {
                    self.letters = Some(origin.with_range(range));
                    break;
                }
                Err(other) => {
                    self.next = match *other {
                        Ok(statement) => Some(Item::Command(statement)),
                        Err(broken) => self.reporter.report(broken, &mut self.cached.parser.cursor),
                    };
                    break;
                }
            }
            last_statement = Some(origin.range.end);
        }
        Operations::new(list, origin, last_statement)
    }

    /// The first batch of a long word. The rest is kept for later.
    fn batch_of_letters(&mut self, letters: &Span) -> Operations {
        let length = letters.range.len().min(BATCH);
        let rest = letters.part(length, letters.range.len() - length);
        self.letters = (!rest.range.is_empty()).then_some(rest);
        let batch = letters.part(0, length);
        Operations::new(swipes(batch.as_str()).collect(), batch, None)
    }
}

// The REPL takes its input a line at a time.
impl ItemStream {
    pub fn cursor(&mut self) -> &mut Cursor {
        &mut self.cached.parser.cursor
    }

    /// Skips what an error left of its line, and says whether another line follows. The caller
    /// either moves the cursor past that line, or calls [`Self::line`].
    pub fn start_line(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        while self.cached.parser.advance(before_read)? {
            if self.cursor().is_at_line_start() {
                return Ok(true);
            }
            drop(self.line(before_read));
        }
        Ok(false)
    }

    /// The items up to the end of the line, with any grid that runs on from it, or the first error.
    pub fn line(&mut self, before_read: &mut dyn FnMut()) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            let operations = match self.letters.take() {
                Some(letters) => self.batch_of_letters(&letters),
                None => self.batch(true, before_read),
            };
            if !operations.list().is_empty() {
                items.push(Item::Operations(Arc::new(operations)));
            }
            match self.next.take() {
                Some(Item::Error(error, _)) => return Err(error),
                command => items.extend(command),
            }
            if self.letters.is_none() && self.cursor().is_at_line_start() {
                return Ok(items);
            }
        }
    }
}

impl Items for ItemStream {
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item> {
        while self.next.is_none() {
            let operations = match self.letters.take() {
                Some(letters) => self.batch_of_letters(&letters),
                None => match self.cached.parser.advance(before_read) {
                    Ok(true) => self.batch(false, before_read),
                    Ok(false) => return None,
                    Err(error) => return Some(Item::Error(error, None)),
                },
            };
            if !operations.list().is_empty() {
                return Some(Item::Operations(Arc::new(operations)));
            }
        }
        self.next.take()
    }
}

impl Iterator for ItemStream {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_item(&mut || {})
    }
}

/// The parser has checked the letters already.
pub(super) fn swipes(letters: &str) -> impl Iterator<Item = Operation> {
    letters
        .bytes()
        .map(|letter| Operation::Swipe(Direction::from_letter(letter).unwrap_or(Direction::Left)))
}

/// The steps of a script, for a [`Machine`](crate::Machine) to take. `LLUR` is four of them.
///
/// # Errors
///
/// The script's first syntax error.
pub fn parse(script: &str) -> Result<Vec<Statement>, Diagnostic> {
    let mut statements = Vec::new();
    for item in ItemStream::new(Source::from_bytes("<script>", script)) {
        match item {
            Item::Operations(operations) => statements.extend(operations.statements()),
            Item::Command(statement) => statements.push(statement),
            Item::Error(error, _) => return Err(error),
        }
    }
    Ok(statements)
}
