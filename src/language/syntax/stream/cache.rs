//! The parser with a cache in front of it. A real script has few distinct statements, so the cache
//! spares nearly every parse. It knows nothing of the syntax but where a word, a comment and a line
//! start.

use foldhash::HashMap;

use super::short_statements::ShortStatements;
use crate::board::{Direction, Operation};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::{Broken, Parsed, Parser, Written};
use crate::language::syntax::statement::Statement;

const MAX_KEY_BYTES: usize = 128;
const MAX_ENTRIES: usize = 1 << 15;
/// For less text than this, setting up [`ShortStatements`] costs more than it saves.
const MIN_BYTES_FOR_TABLE: usize = 16 << 10;
/// How much of a long word of swipes the parser sees.
const WORD_TAIL: usize = 64;

pub(super) struct CachedParser {
    pub parser: Parser,
    /// By the [`key`] of their text.
    entries: HashMap<Box<[u8]>, Entry>,
    short: ShortStatements,
}

struct Entry {
    /// Its range counts from the start of the key.
    written: Written,
    is_joined: bool,
}

impl CachedParser {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            parser: Parser::new(cursor),
            entries: HashMap::default(),
            short: ShortStatements::default(),
        }
    }

    /// Reads the statement at the cursor. Any other kind is the `Err`, as it ends a batch.
    pub fn statement(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Result<Written, Box<Result<Statement, Broken>>> {
        if let Some(written) = self.look_up().or_else(|| self.long_word()) {
            return Ok(written);
        }
        let start = self.parser.cursor.offset;
        let written = match self.parser.statement(before_read) {
            Ok(Parsed::Operations(written)) => written,
            Ok(Parsed::Command(statement)) => return Err(Box::new(Ok(statement))),
            Err(broken) => return Err(Box::new(Err(broken))),
        };
        self.remember(start, &written);
        Ok(written)
    }

    /// Reads many short, known operations at once, until `operations` holds about `most`. Gives
    /// the offset of the last one.
    pub fn short_statements(
        &mut self,
        operations: &mut Vec<Operation>,
        most: usize,
    ) -> Option<usize> {
        let Parser {
            cursor, is_joined, ..
        } = &mut self.parser;
        let (start, run) = (
            cursor.offset,
            self.short
                .read(cursor.rest().as_bytes(), operations, most)?,
        );
        (cursor.offset, *is_joined) = (start + run.last.end, run.is_joined);
        Some(start + run.last.start)
    }

    fn look_up(&mut self) -> Option<Written> {
        let Parser {
            cursor, is_joined, ..
        } = &mut self.parser;
        let (start, text) = (cursor.offset, cursor.rest().as_bytes());
        let key = key(text)?;
        let entry = self.entries.get(key)?;
        let length = statement_length(text, key);
        if let Some(operation) = entry.written.operation
            && length == key.len()
            && (text.len() >= MIN_BYTES_FOR_TABLE || self.short.is_in_use())
        {
            self.short.insert(text, length, operation, entry.is_joined);
        }
        (cursor.offset, *is_joined) = (start + length, entry.is_joined);
        let Written { range, operation } = &entry.written;
        Some(Written {
            range: start + range.start..start + range.end,
            operation: *operation,
        })
    }

    fn remember(&mut self, start: usize, Written { range, operation }: &Written) {
        let Parser {
            cursor, is_joined, ..
        } = &self.parser;
        let text = &cursor.chunk.content().as_bytes()[start..];
        let is_whole =
            |key: &&[u8]| key.is_ascii() && start + statement_length(text, key) == cursor.offset;
        let Some(key) = key(text).filter(is_whole) else {
            return;
        };
        if self.entries.len() == MAX_ENTRIES {
            self.entries.clear();
        }
        let written = Written {
            range: range.start - start..range.end - start,
            operation: *operation,
        };
        self.entries.insert(
            key.into(),
            Entry {
                written,
                is_joined: *is_joined,
            },
        );
    }

    /// More swipe letters before a word of swipes leave it one, so pest need only see its end.
    fn long_word(&mut self) -> Option<Written> {
        let cursor = &self.parser.cursor;
        let are_swipes = |letters: &&[u8; WORD_TAIL]| {
            letters.iter().fold(true, |all, &letter| {
                all & Direction::from_letter(letter).is_some()
            })
        };
        let blocks = cursor.rest().as_bytes().as_chunks().0;
        Direction::from_letter(blocks.first()?[1])?;
        let skipped = blocks
            .iter()
            .take_while(are_swipes)
            .count()
            .checked_sub(1)?
            * WORD_TAIL;
        let start = cursor.offset;
        let mut tail = Parser::within(&cursor.chunk, start + skipped);
        let Ok(Parsed::Operations(letters)) = tail.statement(&mut || {}) else {
            return None;
        };
        (self.parser.cursor.offset, self.parser.is_joined) = (tail.cursor.offset, tail.is_joined);
        Some(Written {
            range: start..letters.range.end,
            operation: None,
        })
    }
}

/// The text through the first LF or `#`, or else up to the second word. If it is one statement,
/// nothing after it can change what the parser makes of it.
fn key(text: &[u8]) -> Option<&[u8]> {
    let (mut has_word, mut is_in_word) = (false, false);
    for (index, &byte) in text.iter().enumerate().take(MAX_KEY_BYTES) {
        let is_letter = byte.is_ascii_alphabetic();
        if matches!(byte, b'\n' | b'#') {
            return Some(&text[..=index]);
        } else if is_letter && has_word && !is_in_word {
            return Some(&text[..index]);
        }
        (has_word, is_in_word) = (has_word || is_letter, is_letter);
    }
    None
}

/// The length of the statement that has this key, with its comment.
fn statement_length(text: &[u8], key: &[u8]) -> usize {
    if key.ends_with(b"#") {
        memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1)
    } else {
        key.len()
    }
}
