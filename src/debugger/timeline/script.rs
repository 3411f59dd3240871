//! A whole script in memory, at eight bytes for each step beside its text.

use std::sync::Arc;

use super::steps::Kind;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Statement};

/// The steps up to the first error that no state could mend. A command is parsed again on demand.
pub(crate) struct Script {
    text: Arc<SourceChunk>,
    starts: Vec<u32>,
    kinds: Vec<Kind>,
    error: Option<Diagnostic>,
}

/// Gives the errors of each item in turn, or fails to end the reading.
pub(crate) type Inspect<'a> = &'a mut dyn FnMut(&Item) -> Result<Vec<Diagnostic>, Diagnostic>;

impl Script {
    pub fn empty() -> Self {
        Self::of(SourceChunk::new("".into(), 1, String::new()))
    }

    pub fn read(mut source: Source, inspect: Inspect) -> Result<Self, Diagnostic> {
        let mut text = source.empty_text();
        while let Some(lines) = source.next_lines(&mut || {})? {
            text.append(&lines);
            if u32::try_from(text.content().len()).is_err() {
                let message = format!("{} is larger than 4 GiB", text.file());
                return Err(Diagnostic::new(Code::Limit, message)
                    .in_file(text.file())
                    .with_help("`ops run` takes a script of any length"));
            }
        }
        let mut script = Self::of(text);
        for item in ItemStream::within(&script.text, 0) {
            let errors = inspect(&item)?;
            if script.error.is_none() {
                script.error = errors.into_iter().find(|error| error.is(Code::DuplicateTest));
            }
            if script.error.is_none() {
                script.add(item);
            }
        }
        Ok(script)
    }

    pub fn name(&self) -> &str {
        self.text.file()
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// What stands after the last step.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    pub fn statement(&self, index: usize) -> Option<Statement> {
        let start = *self.starts.get(index)? as usize;
        if let Kind::Operation(operation) = self.kinds[index] {
            return Some(Statement::operation_at(operation, &self.text, start));
        }
        match ItemStream::within(&self.text, start).next() {
            Some(Item::Command(statement)) => Some(statement),
            _ => unreachable!("a command was read from here before"),
        }
    }

    /// Where a step is written, or else the error after the last one.
    pub fn span(&self, index: usize) -> Option<Span> {
        let step = self.statement(index).map(|statement| statement.span);
        step.or_else(|| self.error()?.span().cloned())
    }

    /// The empty span at the end of the text.
    pub fn end(&self) -> Span {
        let length = self.text.content().len();
        Span::new(&self.text, length..length)
    }

    /// The first step on a line or after it. If there is none, the number of steps.
    pub fn first_step_from(&self, line: usize) -> usize {
        self.starts.partition_point(|&start| self.text.position(start as usize).line < line)
    }

    pub(super) fn kind(&self, index: usize) -> Option<Kind> {
        self.kinds.get(index).copied()
    }

    /// How many steps from one on start within so many bytes of it, unless all of them do.
    pub(super) fn steps_within(&self, index: usize, bytes: u32) -> Option<usize> {
        let starts = self.starts.get(index..)?;
        let end = starts.first()?.saturating_add(bytes);
        Some(starts.partition_point(|&start| start < end)).filter(|&count| count < starts.len())
    }

    fn of(text: SourceChunk) -> Self {
        Self { text: Arc::new(text), starts: Vec::new(), kinds: Vec::new(), error: None }
    }

    fn add(&mut self, item: Item) {
        let narrow = |start: usize| u32::try_from(start).expect("the text is below 4 GiB");
        match item {
            Item::Operations(operations) => {
                self.starts.extend(operations.ranges().map(|range| narrow(range.start)));
                self.kinds.extend(operations.list().iter().copied().map(Kind::Operation));
            }
            Item::Command(statement) => {
                self.starts.push(narrow(statement.span.range.start));
                self.kinds.push(Kind::of(&statement));
            }
            Item::Error(error, _) => self.error = Some(error),
        }
    }
}
