//! What a source is read as: commands, errors, and batches of operations that know their places.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cache::CachedParser;
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::parser::Written;
use crate::language::syntax::statement::{Part, Statement};

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Operations(Arc<Operations>),
    Command(Statement),
    /// With the part of the script's state that the broken statement was to set.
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

/// A source of items. It goes on after an error, with the next statement.
pub(crate) trait Items {
    /// `before_read` runs before anything that may wait on another program.
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item>;
}

/// Operations that follow one another in a script; at least one. They keep no spans, so their text
/// is parsed again when one is asked for.
#[derive(Debug)]
pub(crate) struct Operations {
    list: Vec<Operation>,
    /// The text that they come from.
    origin: Span,
    /// Where the statement with the last operation starts. It is absent if the text is a part of
    /// one long word, and not whole statements.
    last_statement: Option<usize>,
    last_span: OnceLock<Span>,
}

impl Operations {
    pub(super) fn new(list: Vec<Operation>, origin: Span, last_statement: Option<usize>) -> Self {
        Self {
            list,
            origin,
            last_statement,
            last_span: OnceLock::new(),
        }
    }

    pub fn list(&self) -> &[Operation] {
        &self.list
    }

    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        let spans = self.ranges().map(|range| self.origin.with_range(range));
        self.list
            .iter()
            .zip(spans)
            .map(|(&operation, span)| Statement::operation(operation, span))
    }

    pub fn span(&self, index: usize) -> Span {
        self.origin.with_range(
            self.ranges()
                .nth(index)
                .expect("each operation has a range"),
        )
    }

    pub fn last_span(&self) -> &Span {
        self.last_span.get_or_init(|| {
            let start = self.last_statement.unwrap_or(self.origin.range.end - 1);
            self.origin.with_range(
                self.ranges_from(start)
                    .last()
                    .expect("there is an operation"),
            )
        })
    }

    /// Where each operation is written.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.ranges_from(self.origin.range.start)
    }

    fn ranges_from(&self, start: usize) -> impl Iterator<Item = Range<usize>> {
        let end = self.origin.range.end;
        let mut parser = CachedParser::new(Cursor::within(Arc::clone(&self.origin.chunk), start));
        let statements = std::iter::from_fn(move || {
            if parser.parser.cursor.offset >= end {
                None
            } else if self.last_statement.is_some() {
                parser.statement(&mut || {}).ok()
            } else {
                parser.parser.cursor.offset = end;
                Some(Written {
                    range: start..end,
                    operation: None,
                })
            }
        });
        statements.flat_map(|Written { range, operation }| {
            let letters = if operation.is_none() {
                range.clone()
            } else {
                0..0
            };
            letters
                .map(|start| Range {
                    start,
                    end: start + 1,
                })
                .chain(operation.map(|_| range))
        })
    }
}
