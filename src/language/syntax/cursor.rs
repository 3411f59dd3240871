//! A reading position in a source.

use std::sync::Arc;

use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// The lines of a source that are in hand, and how far they have been read.
pub(crate) struct Cursor {
    /// Absent when the text is all there is.
    source: Option<Source>,
    pub chunk: Arc<SourceChunk>,
    pub offset: usize,
    /// Whether the text ended inside a grid that needs more lines, as after `init [`.
    pub ended_in_grid: bool,
    /// Whether `print` may be left out before a query, as at the prompt of the REPL.
    pub is_at_prompt: bool,
    /// Whether lines were added to the chunk for the last grid.
    is_extended: bool,
}

impl Cursor {
    pub fn new(source: Source) -> Self {
        let chunk = Arc::new(source.empty_text());
        Self {
            source: Some(source),
            ..Self::within(chunk, 0)
        }
    }

    /// A position in a text that is all there is.
    pub fn within(chunk: Arc<SourceChunk>, offset: usize) -> Self {
        Self {
            source: None,
            chunk,
            offset,
            ended_in_grid: false,
            is_at_prompt: false,
            is_extended: false,
        }
    }

    pub fn rest(&self) -> &str {
        &self.chunk.content()[self.offset..]
    }

    /// The empty span at the position.
    pub fn here(&self) -> Span {
        Span::new(&self.chunk, self.offset..self.offset)
    }

    pub fn is_at_line_start(&self) -> bool {
        self.offset == 0 || self.chunk.content().as_bytes()[self.offset - 1] == b'\n'
    }

    /// Between statements: reads more lines if all are used up, and says whether any text is left.
    pub fn refill(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        if self.rest().is_empty() {
            let Some(chunk) = self.read(before_read)? else {
                return Ok(false);
            };
            self.chunk = Arc::new(chunk);
            self.offset = 0;
        } else if self.is_extended {
            // The lines that have been read are dropped. Otherwise a script in which every read
            // ends inside a grid would pile up in memory.
            let line_start = self.chunk.line_around(self.offset).start;
            self.chunk = Arc::new(self.chunk.tail(line_start));
            self.offset -= line_start;
        }
        self.is_extended = false;
        Ok(true)
    }

    /// Inside a grid: the same, but keeping the lines so far and their offsets.
    pub fn extend(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        if self.rest().is_empty() {
            let Some(more) = self.read(before_read)? else {
                return Ok(false);
            };
            Arc::make_mut(&mut self.chunk).append(&more);
            self.is_extended = true;
        }
        Ok(true)
    }

    /// Whether an error in the statement at `start` is better explained by the file not being text.
    pub fn is_binary(&self, start: &Span) -> bool {
        const LOOK_AHEAD: usize = 1024;
        let ahead = start.after().bytes().take(LOOK_AHEAD);
        let line_has_nul = ahead
            .take_while(|&byte| byte != b'\n')
            .any(|byte| byte == 0);
        let opens_with_nul = self.source.as_ref().is_some_and(Source::opens_with_nul);
        line_has_nul || (opens_with_nul && start.line() == 1)
    }

    /// Ends the source, when what is left of it could only give more errors.
    pub fn abandon(&mut self) {
        self.source = None;
        self.offset = self.chunk.content().len();
    }

    fn read(&mut self, before_read: &mut dyn FnMut()) -> Result<Option<SourceChunk>, Diagnostic> {
        match &mut self.source {
            Some(source) => source.next_lines(before_read),
            None => Ok(None),
        }
    }
}
