//! A stream of items, taken a line at a time. The REPL reads its input this way.

use std::sync::Arc;

use super::{Item, ItemStream};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Cursor;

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
