//! A place in a script.

use std::ops::Range;
use std::sync::Arc;

use super::{Position, Text, wording};

/// A span of a script. It keeps its text alive, so it can be reported long after it was read.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub text: Arc<Text>,
    pub span: Range<usize>,
}

impl Site {
    pub fn new(text: &Arc<Text>, span: Range<usize>) -> Self {
        let text = Arc::clone(text);
        Self { text, span }
    }

    /// Another span of the same text.
    pub fn with_span(&self, span: Range<usize>) -> Self {
        Self::new(&self.text, span)
    }

    /// The `length` bytes that start `offset` bytes into this site.
    pub fn part(&self, offset: usize, length: usize) -> Self {
        let start = self.span.start + offset;
        self.with_span(start..start + length)
    }

    /// From the start of this site to the end of `last`.
    pub fn through(&self, last: &Self) -> Self {
        last.with_span(self.span.start..last.span.end)
    }

    pub fn as_str(&self) -> &str {
        &self.text.content()[self.span.clone()]
    }

    pub fn before(&self) -> &str {
        &self.text.content()[..self.span.start]
    }

    pub fn after(&self) -> &str {
        &self.text.content()[self.span.end..]
    }

    /// The spaces and tabs before it, if nothing else is there on its line.
    pub fn indent(&self) -> Option<&str> {
        let earlier = self.before().trim_end_matches([' ', '\t']);
        (earlier.is_empty() || earlier.ends_with('\n')).then(|| &self.before()[earlier.len()..])
    }

    /// The text in backticks, shortened for a message.
    pub fn quoted(&self) -> String {
        wording::quoted(self.as_str())
    }

    pub fn file(&self) -> &str {
        self.text.file()
    }

    pub fn position(&self) -> Position {
        self.text.position(self.span.start)
    }

    pub fn line(&self) -> usize {
        self.position().line
    }
}
