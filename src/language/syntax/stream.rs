//! A source as a stream of items. This is where the parser is cached, and operations are batched.

mod cache;
mod halves;
mod lines;
mod operations;
mod read_ahead;
mod short_statements;

use std::sync::Arc;

use cache::{CachedParser, Written};
pub(crate) use halves::Halves;
pub(crate) use operations::Operations;
pub(crate) use read_ahead::items;

use super::cursor::Cursor;
use super::{Part, Statement};
use crate::board::{Direction, Operation};
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// About the most operations in one item.
const BATCH: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Operations(Arc<Operations>),
    Command(Statement),
    /// With the part of the script's state that the broken statement was to set.
    Error(Diagnostic, Option<Part>),
}

/// A source of items. It goes on after an error, with the next statement.
pub(crate) trait Items {
    /// `before_read` runs before anything that may wait on another program.
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item>;
}

pub(crate) struct ItemStream {
    cached: CachedParser,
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
        Self { cached: CachedParser::new(cursor), next: None, letters: None }
    }

    /// The cursor's offset, if a new stream that starts there would go on just as this one will.
    fn resting_offset(&self) -> Option<usize> {
        let parser = &self.cached.parser;
        (self.next.is_none() && self.letters.is_none() && parser.is_at_rest())
            .then_some(parser.cursor.offset)
    }

    /// The operations from the cursor on, as far as the text in hand goes, or else their line.
    fn batch(&mut self, ends_with_line: bool, before_read: &mut dyn FnMut()) -> Operations {
        let (mut list, mut origin) = (Vec::new(), self.cached.parser.cursor.here());
        let mut last_statement = None;
        loop {
            if !ends_with_line {
                last_statement = self.cached.short_statements(&mut list, BATCH).or(last_statement);
            }
            let cursor = &self.cached.parser.cursor;
            origin.range.end = cursor.offset;
            let is_line_done =
                ends_with_line && !origin.range.is_empty() && cursor.is_at_line_start();
            if cursor.rest().is_empty() || list.len() >= BATCH || is_line_done {
                break;
            }
            match self.cached.statement(before_read) {
                Ok(Written { operation: Some(operation), .. }) => list.push(operation),
                Ok(Written { range, .. }) if range.is_empty() => continue,
                Ok(Written { range, .. }) if range.len() < BATCH => {
                    list.extend(swipes(&origin.chunk.content()[range]));
                }
                Ok(Written { range, .. }) => {
                    self.letters = Some(origin.with_range(range));
                    break;
                }
                Err(item) => {
                    self.next = item.map(|item| *item);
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
fn swipes(letters: &str) -> impl Iterator<Item = Operation> {
    letters
        .bytes()
        .map(|letter| Operation::Swipe(Direction::from_letter(letter).unwrap_or(Direction::Left)))
}

#[cfg(test)]
mod tests;
