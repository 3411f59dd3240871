//! A source as a stream of items. This is where the parser is cached, and operations are batched.

mod line_cache;
mod operations;
mod read_ahead;
mod statement_cache;

use std::sync::Arc;

use line_cache::LineCache;
pub(crate) use operations::Operations;
pub(crate) use read_ahead::items;
use statement_cache::StatementCache;

use super::cursor::Cursor;
use super::parser::{Parsed, Parser};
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
    parser: Parser,
    lines: LineCache,
    /// Each with what `is_joined` is after it.
    statements: StatementCache<(Operation, bool)>,
    /// What ended the last stretch of operations.
    held: Option<Parsed>,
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
            parser: Parser::new(cursor),
            lines: LineCache::default(),
            statements: StatementCache::default(),
            held: None,
        }
    }

    /// The operations from the cursor on, as far as the text in hand goes.
    fn gather(&mut self, before_read: &mut dyn FnMut()) -> Operations {
        let (mut operations, mut origin) = (Vec::new(), self.parser.cursor.here());
        // Where the current line and its operations start, if all of it is read here.
        let mut line = None;
        loop {
            if self.parser.cursor.is_at_line_start() {
                let text = self.parser.cursor.chunk.content().as_bytes();
                if let Some((start, first)) = line {
                    self.lines.remember(&text[start..], &operations[first..]);
                }
                self.parser.cursor.offset +=
                    self.lines.recall(&text[self.parser.cursor.offset..], &mut operations, BATCH);
                line = Some((self.parser.cursor.offset, operations.len()));
            }
            origin.range.end = self.parser.cursor.offset;
            if self.parser.cursor.rest().is_empty() || operations.len() >= BATCH {
                return Operations::of_statements(operations, origin);
            }
            let start = self.parser.cursor.offset;
            if let Some(((operation, is_joined), length)) =
                self.statements.recall(self.parser.cursor.rest().as_bytes())
            {
                operations.push(operation);
                (self.parser.cursor.offset, self.parser.is_joined) = (start + length, is_joined);
                continue;
            }
            match self.parser.statement(before_read) {
                Parsed::Nothing => {}
                Parsed::Operation(operation, _) => {
                    let text = &self.parser.cursor.chunk.content().as_bytes()[start..];
                    self.statements.remember(
                        text,
                        self.parser.cursor.offset - start,
                        (operation, self.parser.is_joined),
                    );
                    operations.push(operation);
                }
                Parsed::Letters(letters) if letters.range.len() < BATCH => {
                    operations.extend(swipes(&letters));
                }
                other => {
                    self.held = Some(other);
                    return Operations::of_statements(operations, origin);
                }
            }
        }
    }

    /// The first batch of a long word. The rest is held.
    fn spell_out(&mut self, letters: &Span) -> Operations {
        let length = letters.range.len().min(BATCH);
        let rest = letters.part(length, letters.range.len() - length);
        self.held = (!rest.range.is_empty()).then_some(Parsed::Letters(rest));
        let batch = letters.part(0, length);
        Operations::of_letters(swipes(&batch), batch)
    }
}

impl Items for ItemStream {
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item> {
        loop {
            let operations = match self.held.take() {
                Some(Parsed::Command(statement)) => return Some(Item::Command(statement)),
                Some(Parsed::Error(error, part)) => return Some(Item::Error(error, part)),
                Some(Parsed::Letters(letters)) => self.spell_out(&letters),
                _ => match self.parser.advance(before_read) {
                    Ok(true) => self.gather(before_read),
                    Ok(false) => return None,
                    Err(error) => return Some(Item::Error(error, None)),
                },
            };
            if !operations.list().is_empty() {
                return Some(Item::Operations(Arc::new(operations)));
            }
        }
    }
}

impl Iterator for ItemStream {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_item(&mut || {})
    }
}

/// The letters have been judged already.
fn swipes(letters: &Span) -> Vec<Operation> {
    let swipe =
        |letter| Operation::Swipe(Direction::from_letter(letter).unwrap_or(Direction::Left));
    letters.as_str().bytes().map(swipe).collect()
}
