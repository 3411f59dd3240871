//! A place in a script.

use std::ops::Range;
use std::sync::Arc;

use super::{Position, SourceChunk, wording};

/// A span of a script. It keeps its text alive, so it can be reported long after it was read.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub chunk: Arc<SourceChunk>,
    pub range: Range<usize>,
}

/// A place that a report points at, and what it says there.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub span: Span,
    pub text: String,
}

impl Span {
    pub fn new(chunk: &Arc<SourceChunk>, range: Range<usize>) -> Self {
        let chunk = Arc::clone(chunk);
        Self { chunk, range }
    }

    /// Another span of the same text.
    pub fn with_range(&self, range: Range<usize>) -> Self {
        Self::new(&self.chunk, range)
    }

    /// The `length` bytes that start `offset` bytes into this span.
    pub fn part(&self, offset: usize, length: usize) -> Self {
        let start = self.range.start + offset;
        self.with_range(start..start + length)
    }

    /// From the start of this span to the end of `last`.
    pub fn through(&self, last: &Self) -> Self {
        last.with_range(self.range.start..last.range.end)
    }

    pub fn as_str(&self) -> &str {
        &self.chunk.content()[self.range.clone()]
    }

    pub fn before(&self) -> &str {
        &self.chunk.content()[..self.range.start]
    }

    pub fn after(&self) -> &str {
        &self.chunk.content()[self.range.end..]
    }

    /// The empty span at its start.
    pub fn start(&self) -> Self {
        self.part(0, 0)
    }

    /// The empty span at its end.
    pub fn end(&self) -> Self {
        self.part(self.range.len(), 0)
    }

    /// The text from its start to the end of its chunk.
    pub fn onwards(&self) -> &str {
        &self.chunk.content()[self.range.start..]
    }

    /// The spaces and tabs before it, if nothing else is there on its line.
    pub fn indent(&self) -> Option<&str> {
        let earlier = self.before().trim_end_matches([' ', '\t']);
        if earlier.is_empty() || earlier.ends_with('\n') {
            Some(&self.before()[earlier.len()..])
        } else {
            None
        }
    }

    /// Whether only an indent stands before it on its line.
    pub fn starts_line(&self) -> bool {
        self.indent().is_some()
    }

    /// The text in backticks, shortened for a message.
    pub fn quoted(&self) -> String {
        wording::quoted(self.as_str())
    }

    pub fn file(&self) -> &str {
        self.chunk.file()
    }

    pub fn position(&self) -> Position {
        self.chunk.position(self.range.start)
    }

    pub fn end_position(&self) -> Position {
        self.chunk.position(self.range.end)
    }

    pub fn line(&self) -> usize {
        self.position().line
    }
}
