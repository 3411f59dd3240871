//! Steps in memory, at eight bytes each beside their text.

use std::sync::Arc;

use crate::board::Operation;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::{Action, Command, Item, ItemStream, Statement};

/// The most bytes of a script, and that limit in words. An offset in the text is a `u32`.
const FILE_LIMIT: (usize, &str) = (u32::MAX as usize - 1, "4 GiB");

/// A pipe may never end, so it is refused long before it fills the memory.
const STREAM_LIMIT: (usize, &str) = (
    256 << 20,
    "256 MiB, the most that the REPL reads from a pipe",
);

const MEMORY_LIMIT: &str = "the REPL can hold within this process's memory limit";

/// The steps up to the first error that no state could fix. A command is parsed again on demand.
pub(crate) struct Script {
    pub text: Arc<SourceChunk>,
    starts: Vec<u32>,
    kinds: Vec<StepKind>,
    /// What stands after the last step.
    pub error: Option<Diagnostic>,
}

/// As much of a step as fits in four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    Operation(Operation),
    /// An `init`, a layout or a rule.
    Setting,
    Test,
    /// It prints or expects, and so changes nothing.
    Output,
}

const _: () = assert!(size_of::<StepKind>() == 4);

impl StepKind {
    pub fn of(statement: &Statement) -> Self {
        match &statement.action {
            Action::Operation(operation) => Self::Operation(*operation),
            Action::Command(Command::Init(_) | Command::Layout(_) | Command::Rule(_)) => {
                Self::Setting
            }
            Action::Command(Command::Test(_)) => Self::Test,
            Action::Command(
                Command::PrintAll
                | Command::PrintKeypad
                | Command::Print(_)
                | Command::List(_)
                | Command::Expect(_),
            ) => Self::Output,
        }
    }
}

impl Script {
    pub fn empty() -> Self {
        Self::of(SourceChunk::new("".into(), 1, String::new()).into())
    }

    /// `check` sees each item until it says that it has seen enough. It fails to end the reading.
    pub fn read(
        source: Source,
        mut check: impl FnMut(&Item) -> Result<bool, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (mut script, mut is_checking) = (Self::of(read_text(source)?.into()), true);
        for item in ItemStream::within(&script.text, 0) {
            is_checking = is_checking && check(&item)?;
            if script.error.is_none() {
                script.add(item)?;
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
        let start = *self.starts.get(index)? as usize;
        if let StepKind::Operation(operation) = self.kinds[index] {
            return Some(Statement::operation_at(operation, &self.text, start));
        }
        match ItemStream::within(&self.text, start).next() {
            Some(Item::Command(statement)) => Some(statement),
            _ => unreachable!("a command was read from here before"),
        }
    }

    /// The empty span at the end of the text.
    pub fn end(&self) -> Span {
        let length = self.text.content().len();
        Span::new(&self.text, length..length)
    }

    /// The first step on a line or after it. If there is none, the number of steps.
    pub fn first_step_from(&self, line: usize) -> usize {
        self.starts
            .partition_point(|&start| self.text.position(start as usize).line < line)
    }

    /// The line itself, or the next one that has a step.
    pub fn line_with_step(&self, line: usize) -> Result<usize, Diagnostic> {
        if let Some(step) = self.statement(self.first_step_from(line)) {
            return Ok(step.line());
        }
        let message = format!("{} has no step on line {line} or after it", self.name());
        let help = match self.error.as_ref().and_then(Diagnostic::line) {
            Some(line) => format!("the steps end at the error on line {line}"),
            None => "`:continue` stops at the end by itself".to_owned(),
        };
        Err(Diagnostic::new(Code::Usage, message).with_help(help))
    }

    /// Drops the steps from an index on.
    pub(super) fn truncate(&mut self, index: usize) {
        self.starts.truncate(index);
        self.kinds.truncate(index);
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

    pub(super) fn of(text: Arc<SourceChunk>) -> Self {
        Self {
            text,
            starts: Vec::new(),
            kinds: Vec::new(),
            error: None,
        }
    }

    pub(super) fn add(&mut self, item: Item) -> Result<(), Diagnostic> {
        let steps = if let Item::Operations(operations) = &item {
            operations.list().len()
        } else {
            1
        };
        let room = self
            .starts
            .try_reserve(steps)
            .and(self.kinds.try_reserve(steps));
        room.map_err(|_| too_large(self.name(), MEMORY_LIMIT))?;
        let narrow = |start: usize| u32::try_from(start).expect("the text is below 4 GiB");
        match item {
            Item::Operations(operations) => {
                self.starts
                    .extend(operations.ranges().map(|range| narrow(range.start)));
                self.kinds
                    .extend(operations.list().iter().copied().map(StepKind::Operation));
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
        let (max_bytes, limit) = if source.is_large_file() {
            FILE_LIMIT
        } else {
            STREAM_LIMIT
        };
        if lines.content().len() > max_bytes - text.len() {
            return Err(too_large(&script, limit));
        } else if text.try_reserve(lines.content().len()).is_err() {
            return Err(too_large(&script, MEMORY_LIMIT));
        }
        text += lines.content();
    }
    text.shrink_to_fit();
    Ok(SourceChunk::new(script.into(), 1, text))
}

fn too_large(script: &str, limit: &str) -> Diagnostic {
    Diagnostic::new(Code::Limit, format!("{script} is larger than {limit}"))
        .in_file(script)
        .with_help("`ops run` takes a script of any length")
}
