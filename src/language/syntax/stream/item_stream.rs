//! The statements of a source, with its operations in batches.

use std::sync::Arc;

use super::cache::CachedParser;
use super::item::{BatchText, Item, Operations};
use super::reporter::Reporter;
use crate::board::{Direction, Operation};
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Parsed;
use crate::language::syntax::statement::Statement;

/// A batch ends once it has this many operations.
const BATCH_SIZE: usize = 1 << 14;

/// The items of a source. After an error, it goes on with the next statement.
pub(crate) struct ItemStream {
    parser: CachedParser,
    reporter: Reporter,
    /// The command or the error that ended the last batch, and that is the next item.
    pending_item: Option<Item>,
    /// What is left of a word that has more swipes than a batch.
    pending_letters: Option<Span>,
}

/// How far a batch of operations may go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BatchExtent {
    /// To the end of the text that has been read so far.
    TextReadSoFar,
    /// To the end of its line, since the REPL takes a line at a time.
    Line,
}

impl ItemStream {
    pub fn new(source: Source) -> Self {
        Self::at(Cursor::new(source))
    }

    /// The items from the start of a statement in a text that has been read whole.
    pub fn within(text: &Arc<SourceChunk>, offset: usize) -> Self {
        Self::at(Cursor::within(Arc::clone(text), offset))
    }

    fn at(cursor: Cursor) -> Self {
        Self {
            parser: CachedParser::new(cursor),
            reporter: Reporter::default(),
            pending_item: None,
            pending_letters: None,
        }
    }

    pub fn cursor(&mut self) -> &mut Cursor {
        self.parser.cursor()
    }

    /// The next item. `before_read` runs before anything that may wait on another program.
    pub fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item> {
        while self.pending_item.is_none() {
            if self.pending_letters.is_none() {
                match self.parser.advance(before_read) {
                    Ok(true) => {}
                    Ok(false) => return None,
                    Err(error) => return Some(Item::Error(error, None)),
                }
            }
            if let Some(batch) = self.next_batch(BatchExtent::TextReadSoFar, before_read) {
                return Some(batch);
            }
        }
        self.pending_item.take()
    }

    /// Skips what an error left of its line, and says whether another line follows. The caller then
    /// either moves the cursor past that line, or calls [`Self::line`].
    #[cfg(feature = "cli")]
    pub fn start_line(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        while self.parser.advance(before_read)? {
            if self.cursor().is_at_line_start() {
                return Ok(true);
            }
            // The rest of the line is read only to get past it, so its items and errors are dropped.
            drop(self.line(before_read));
        }
        Ok(false)
    }

    /// The items up to the end of the line, with any grid that runs on from it, or the first error.
    #[cfg(feature = "cli")]
    pub fn line(&mut self, before_read: &mut dyn FnMut()) -> Result<Vec<Item>, Diagnostic> {
        let mut items = Vec::new();
        loop {
            items.extend(self.next_batch(BatchExtent::Line, before_read));
            match self.pending_item.take() {
                Some(Item::Error(error, _)) => return Err(error),
                Some(command) => items.push(command),
                None => {}
            }
            if self.pending_letters.is_none() && self.cursor().is_at_line_start() {
                return Ok(items);
            }
        }
    }

    /// The operations that come next, if any do.
    fn next_batch(&mut self, extent: BatchExtent, before_read: &mut dyn FnMut()) -> Option<Item> {
        let operations = match self.pending_letters.take() {
            Some(letters) => self.batch_of_letters(&letters),
            None => self.batch_of_statements(extent, before_read)?,
        };
        Some(Item::Operations(Arc::new(operations)))
    }

    /// The first batch of a long word. The rest of the word is left pending.
    fn batch_of_letters(&mut self, letters: &Span) -> Operations {
        let length = letters.range.len();
        if length > BATCH_SIZE {
            self.pending_letters = Some(letters.part(BATCH_SIZE, length - BATCH_SIZE));
        }
        let batch = letters.part(0, length.min(BATCH_SIZE));
        Operations::new(swipes(batch.as_str()).collect(), batch, BatchText::Letters)
    }

    /// The operations from the cursor on. A command, an error or a long word ends them, and is left
    /// pending.
    fn batch_of_statements(
        &mut self,
        extent: BatchExtent,
        before_read: &mut dyn FnMut(),
    ) -> Option<Operations> {
        let mut list = Vec::new();
        let mut span = self.cursor().here();
        // The start of the statement that holds the last operation in `list`.
        let mut last_start = span.range.start;
        loop {
            if extent == BatchExtent::TextReadSoFar
                && let Some(start) = self.parser.read_short_statements(&mut list, BATCH_SIZE)
            {
                last_start = start;
            }
            let cursor = self.parser.cursor();
            // The batch reaches up to the statement that comes next, which may be no part of it.
            let statement_start = cursor.offset;
            span.range.end = statement_start;
            let is_line_done =
                extent == BatchExtent::Line && !span.range.is_empty() && cursor.is_at_line_start();
            if cursor.rest().is_empty() || list.len() >= BATCH_SIZE || is_line_done {
                break;
            }

            let written = match self.parser.statement(before_read) {
                Ok(Parsed::Operations(written)) => written,
                Ok(Parsed::Command(statement)) => {
                    self.pending_item = Some(Item::Command(statement));
                    break;
                }
                Err(broken) => {
                    self.pending_item = self.reporter.report(broken, self.parser.cursor());
                    break;
                }
            };
            if let Some(operation) = written.operation {
                list.push(operation);
            } else if written.range.is_empty() {
                // The line is blank, or only a comment.
                continue;
            } else if written.range.len() < BATCH_SIZE {
                list.extend(swipes(&span.chunk.content()[written.range]));
            } else {
                self.pending_letters = Some(span.with_range(written.range));
                break;
            }
            last_start = statement_start;
        }
        if list.is_empty() {
            return None;
        }
        let text_kind = BatchText::Statements { last_start };
        Some(Operations::new(list, span, text_kind))
    }
}

impl Iterator for ItemStream {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_item(&mut || {})
    }
}

/// The swipes of a word such as `LLUR`.
pub(super) fn swipes(letters: &str) -> impl Iterator<Item = Operation> {
    // The parser has checked the letters, so the default is never used. Unlike a panic, it lets the
    // compiler use vector instructions.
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
