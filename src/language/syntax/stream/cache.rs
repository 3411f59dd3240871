//! The parser with a cache in front of it.
//!
//! A real script has few distinct operations, so the cache spares nearly every parse. To cut the
//! text into keys, it looks for the start of a word, a comment or a line. It keeps a key only if the
//! parser has found exactly that text to be one statement.

use foldhash::HashMap;

use super::short_statements::{KnownOperation, ShortStatements};
use crate::board::{Direction, Operation};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::{Broken, Parsed, Parser, Written};

/// A longer statement is not cached.
const MAX_KEY_BYTES: usize = 128;

/// The cache is emptied when it has this many statements, which bounds its memory.
const MAX_ENTRIES: usize = 1 << 15;

/// For less text than this, setting up [`ShortStatements`] costs more than it saves.
const MIN_BYTES_FOR_TABLE: usize = 16 << 10;

/// How many letters of a long word of swipes are checked at a time.
const WORD_BLOCK: usize = 64;

pub(super) struct CachedParser {
    parser: Parser,
    /// What the parser made of each statement, by the [`cache_key`] of its text.
    entries: HashMap<Box<[u8]>, CachedStatement>,
    short_statements: ShortStatements,
}

struct CachedStatement {
    /// Its operations, with a range that counts from the start of the key.
    written: Written,
    /// The value of [`Parser::is_joined`] after it: whether the next operation follows it directly.
    is_joined: bool,
}

impl CachedParser {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            parser: Parser::new(cursor),
            entries: HashMap::default(),
            short_statements: ShortStatements::default(),
        }
    }

    pub fn cursor(&mut self) -> &mut Cursor {
        &mut self.parser.cursor
    }

    /// Moves to the next statement, and says whether there is one.
    pub fn advance(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        self.parser.advance(before_read)
    }

    /// Reads the statement at the cursor, just as [`Parser::statement`] would.
    #[inline]
    pub fn statement(&mut self, before_read: &mut dyn FnMut()) -> Result<Parsed, Broken> {
        if let Some(written) = self.look_up().or_else(|| self.long_word()) {
            return Ok(Parsed::Operations(written));
        }
        let start = self.parser.cursor.offset;
        let parsed = self.parser.statement(before_read)?;
        if let Parsed::Operations(written) = &parsed {
            self.remember(start, written);
        }
        Ok(parsed)
    }

    /// Reads many short, known statements at once, until `operations` holds about `limit`. Gives the
    /// offset of the last of them, if there was any.
    pub fn read_short_statements(
        &mut self,
        operations: &mut Vec<Operation>,
        limit: usize,
    ) -> Option<usize> {
        let start = self.parser.cursor.offset;
        let text = self.parser.cursor.rest().as_bytes();
        let last = self.short_statements.read(text, operations, limit)?;
        self.parser.cursor.offset = start + last.range.end;
        self.parser.is_joined = last.is_joined;
        Some(start + last.range.start)
    }

    /// Reads the statement at the cursor, if it is in the cache. It has then come twice and is likely
    /// to come again, so it is also offered to the faster table of short statements.
    fn look_up(&mut self) -> Option<Written> {
        let start = self.parser.cursor.offset;
        let text = self.parser.cursor.rest().as_bytes();
        let key = cache_key(text)?;
        let CachedStatement { written, is_joined } = self.entries.get(key)?;
        let length = statement_length(text, key);

        let has_comment = length > key.len();
        if let Some(operation) = written.operation
            && !has_comment
            && (text.len() >= MIN_BYTES_FOR_TABLE || self.short_statements.is_in_use())
        {
            let known = KnownOperation {
                operation,
                is_joined: *is_joined,
            };
            self.short_statements.insert(text, length, known);
        }

        self.parser.cursor.offset = start + length;
        self.parser.is_joined = *is_joined;
        Some(Written {
            range: start + written.range.start..start + written.range.end,
            operation: written.operation,
        })
    }

    /// Caches the statement that the parser has just read from `start`.
    fn remember(&mut self, start: usize, written: &Written) {
        let cursor = &self.parser.cursor;
        let text = &cursor.chunk.content().as_bytes()[start..];
        let Some(key) = cache_key(text) else {
            return;
        };
        // Whether an arrow is a swipe depends on the rest of its line, so only ASCII is cached.
        if !key.is_ascii() {
            return;
        }
        // A key is only a guess at where the statement ends, so the parser must agree with it.
        if start + statement_length(text, key) != cursor.offset {
            return;
        }
        if self.entries.len() == MAX_ENTRIES {
            self.entries.clear();
        }
        let statement = CachedStatement {
            written: Written {
                range: written.range.start - start..written.range.end - start,
                operation: written.operation,
            },
            is_joined: self.parser.is_joined,
        };
        self.entries.insert(key.into(), statement);
    }

    /// Reads a word of very many swipes. It stays such a word whatever number of them is cut from
    /// its front, so the parser is given only its end.
    fn long_word(&mut self) -> Option<Written> {
        let cursor = &self.parser.cursor;
        let start = cursor.offset;
        let (blocks, _) = cursor.rest().as_bytes().as_chunks::<WORD_BLOCK>();
        // Many statements start with a swipe, but few have a second one right after it.
        if !is_swipe_letter(blocks.first()?[1]) {
            return None;
        }
        let swipe_blocks = blocks.iter().take_while(|block| are_swipes(block)).count();
        let last_block = swipe_blocks.checked_sub(1)?;

        let mut end_parser = Parser::within(&cursor.chunk, start + last_block * WORD_BLOCK);
        let Ok(Parsed::Operations(end)) = end_parser.statement(&mut || {}) else {
            return None;
        };
        self.parser.cursor.offset = end_parser.cursor.offset;
        self.parser.is_joined = end_parser.is_joined;
        Some(Written {
            range: start..end.range.end,
            operation: None,
        })
    }
}

fn is_swipe_letter(letter: u8) -> bool {
    Direction::from_letter(letter).is_some()
}

fn are_swipes(letters: &[u8; WORD_BLOCK]) -> bool {
    // Without an early exit, this loop compiles to vector instructions.
    let mut are_all_swipes = true;
    for &letter in letters {
        are_all_swipes &= is_swipe_letter(letter);
    }
    are_all_swipes
}

/// The start of a text through its first LF or `#`, or else up to its second word: `P 1 2 4 ` of
/// `P 1 2 4 L`. If that is one statement, nothing after it can change how it is parsed.
fn cache_key(text: &[u8]) -> Option<&[u8]> {
    let mut has_word = false;
    let mut follows_letter = false;
    for (index, &byte) in text.iter().enumerate().take(MAX_KEY_BYTES) {
        if matches!(byte, b'\n' | b'#') {
            return Some(&text[..=index]);
        }
        let is_letter = byte.is_ascii_alphabetic();
        if is_letter && has_word && !follows_letter {
            return Some(&text[..index]);
        }
        has_word |= is_letter;
        follows_letter = is_letter;
    }
    None
}

/// The length of the statement that starts `text` and has this key, with its comment.
fn statement_length(text: &[u8], key: &[u8]) -> usize {
    if key.ends_with(b"#") {
        memchr::memchr(b'\n', text).map_or(text.len(), |end| end + 1)
    } else {
        key.len()
    }
}
