//! What a source is read as: commands, errors, and batches of operations.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cache::CachedParser;
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Parsed;
use crate::language::syntax::statement::{Part, Statement};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Operations(Arc<Operations>),
    Command(Statement),
    /// An error, with the part of the script's state that the broken statement was to set.
    Error(Diagnostic, Option<Part>),
}

impl Item {
    /// Its steps. An error has none.
    pub fn into_statements(self) -> Vec<Statement> {
        match self {
            Self::Operations(operations) => operations.statements().collect(),
            Self::Command(statement) => vec![statement],
            Self::Error(..) => Vec::new(),
        }
    }
}

/// One or more operations that follow one another in a script. They keep no spans, so their text is
/// parsed again when a span is asked for.
#[derive(Debug)]
pub(crate) struct Operations {
    list: Vec<Operation>,
    /// The text that they come from.
    span: Span,
    text_kind: BatchText,
    /// Where the last operation is written, once that has been asked for.
    last_span: OnceLock<Span>,
}

/// What the text of a batch of operations is.
#[derive(Clone, Copy, Debug)]
pub(super) enum BatchText {
    /// Whole statements, with the offset of the one that holds the last operation.
    Statements { last_start: usize },
    /// A part of one long word, in which each byte is a swipe.
    Letters,
}

impl Operations {
    pub(super) fn new(list: Vec<Operation>, span: Span, text_kind: BatchText) -> Self {
        Self {
            list,
            span,
            text_kind,
            last_span: OnceLock::new(),
        }
    }

    pub fn list(&self) -> &[Operation] {
        &self.list
    }

    /// Each operation as a step of its own, with its span.
    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        self.list
            .iter()
            .zip(self.ranges())
            .map(|(&operation, range)| Statement::operation(operation, self.span.with_range(range)))
    }

    /// Where the operation at `index` is written. All those before it are parsed again.
    pub fn span(&self, index: usize) -> Span {
        let range = self.ranges().nth(index);
        self.span
            .with_range(range.expect("each operation has a range"))
    }

    /// Where the last operation is written. Only its own statement is parsed again.
    pub fn last_span(&self) -> &Span {
        self.last_span.get_or_init(|| {
            let start = match self.text_kind {
                BatchText::Statements { last_start } => last_start,
                BatchText::Letters => self.span.range.end - 1,
            };
            let range = self.ranges_from(start).last();
            self.span.with_range(range.expect("a batch is never empty"))
        })
    }

    /// Where each operation is written.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ranges_from(self.span.range.start)
    }

    fn ranges_from(&self, start: usize) -> OperationRanges {
        let end = self.span.range.end;
        // A batch of letters needs no parse, so the parser starts at its end. For any other batch,
        // there are no letters until the parser finds a word of them.
        let letters_end = match self.text_kind {
            BatchText::Statements { .. } => start,
            BatchText::Letters => end,
        };
        let cursor = Cursor::within(Arc::clone(&self.span.chunk), letters_end);
        OperationRanges {
            letters: start..letters_end,
            parser: CachedParser::new(cursor),
            end,
        }
    }
}

/// The places of the operations in a text that is known to hold only operations.
struct OperationRanges {
    /// The offsets that are left of a word such as `LLUR`. They come before the parser's cursor.
    letters: Range<usize>,
    parser: CachedParser,
    end: usize,
}

impl Iterator for OperationRanges {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            if let Some(letter) = self.letters.next() {
                return Some(letter..letter + 1);
            }
            if self.parser.cursor().offset >= self.end {
                return None;
            }
            let Ok(Parsed::Operations(written)) = self.parser.statement(&mut || {}) else {
                return None;
            };
            if written.operation.is_some() {
                return Some(written.range);
            }
            // It is a word of swipes, or a blank line with an empty range.
            self.letters = written.range;
        }
    }
}
