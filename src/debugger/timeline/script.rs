//! A whole script in memory, at eight bytes for each step beside its text.

use std::collections::TryReserveError;
use std::sync::Arc;

use super::kind::StepKind;
use crate::debugger::error::DebuggerError;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::{Item, ItemStream, Statement};

/// The most bytes of a script, and that limit in words. An offset in the text is a `u32`.
const FILE_LIMIT: (usize, &str) = (u32::MAX as usize - 1, "4 GiB");

/// A pipe may never end, so it is refused long before it fills the memory.
const STREAM_LIMIT: (usize, &str) =
    (256 << 20, "256 MiB, the most that the REPL reads from a pipe");

const MEMORY_LIMIT: &str = "the REPL can hold within this process's memory limit";

/// The steps up to the first error that no state could fix. A command is parsed again on demand.
pub(crate) struct Script {
    text: Arc<SourceChunk>,
    starts: Vec<u32>,
    kinds: Vec<StepKind>,
    /// What stands after the last step.
    pub error: Option<Diagnostic>,
}

impl Script {
    pub fn empty() -> Self {
        Self::of(SourceChunk::new("".into(), 1, String::new()))
    }

    /// `check` sees each item until it says that it has seen enough. It fails to end the reading.
    pub fn read(
        source: Source,
        mut check: impl FnMut(&Item) -> Result<bool, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (mut script, mut is_checking) = (Self::of(read_text(source)?), true);
        for item in ItemStream::within(&script.text, 0) {
            is_checking = is_checking && check(&item)?;
            if script.error.is_none() {
                let too_large =
                    |name: &str| DebuggerError::ScriptTooLarge(name.into(), MEMORY_LIMIT);
                script.add(item).map_err(|_| too_large(script.name()))?;
            } else if !is_checking {
                break;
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

    pub fn statement(&self, index: usize) -> Option<Statement> {
        Some(self.kind(index)?.statement(&self.text, self.starts[index] as usize))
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

    /// The line itself, or the next one that has a step.
    pub(in crate::debugger) fn line_with_step(&self, line: usize) -> Result<usize, DebuggerError> {
        let step = self.statement(self.first_step_from(line));
        step.map(|step| step.line()).ok_or_else(|| DebuggerError::NoStepFromLine {
            script: self.name().to_owned(),
            line,
            error_line: self.error.as_ref().and_then(Diagnostic::line),
        })
    }

    pub(super) fn kind(&self, index: usize) -> Option<StepKind> {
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

    fn add(&mut self, item: Item) -> Result<(), TryReserveError> {
        let steps =
            if let Item::Operations(operations) = &item { operations.list().len() } else { 1 };
        self.starts.try_reserve(steps)?;
        self.kinds.try_reserve(steps)?;
        let narrow = |start: usize| u32::try_from(start).expect("the text is below 4 GiB");
        match item {
            Item::Operations(operations) => {
                self.starts.extend(operations.ranges().map(|range| narrow(range.start)));
                self.kinds.extend(operations.list().iter().copied().map(StepKind::Operation));
            }
            Item::Command(statement) => {
                self.starts.push(narrow(statement.span.range.start));
                self.kinds.push(StepKind::of(&statement));
            }
            Item::Error(error, _) => self.error = Some(error),
        }
        Ok(())
    }
}

fn read_text(mut source: Source) -> Result<SourceChunk, Diagnostic> {
    let (script, mut text) = (source.name().to_owned(), String::new());
    while let Some(lines) = source.next_lines(&mut || {})? {
        let (max_bytes, limit) = if source.is_large_file() { FILE_LIMIT } else { STREAM_LIMIT };
        if lines.content().len() > max_bytes - text.len() {
            return Err(DebuggerError::ScriptTooLarge(script, limit).into());
        } else if text.try_reserve(lines.content().len()).is_err() {
            return Err(DebuggerError::ScriptTooLarge(script, MEMORY_LIMIT).into());
        }
        text += lines.content();
    }
    text.shrink_to_fit();
    Ok(SourceChunk::new(script.into(), 1, text))
}
