//! The steps of one text, at eight bytes each. A statement is parsed again when it is needed.

use std::collections::TryReserveError;
use std::sync::Arc;

use crate::board::Operation;
use crate::language::diagnostic::SourceChunk;
use crate::language::syntax::{Action, Command, Item, ItemStream, Statement};

/// The memory that a step takes: its offset in the text, and its kind.
pub(super) const BYTES_PER_STEP: usize = size_of::<u32>() + size_of::<StepKind>();

const _: () = assert!(BYTES_PER_STEP == 8);

/// What is known of a step without parsing it again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepKind {
    Operation(Operation),
    Init,
    /// A `keypad layout` or a `keypad rule`.
    KeypadChange,
    Test,
    /// A statement that prints or expects, and so changes nothing.
    Output,
}

impl StepKind {
    pub fn of(statement: &Statement) -> Self {
        let command = match &statement.action {
            Action::Operation(operation) => return Self::Operation(*operation),
            Action::Command(command) => command,
        };
        match command {
            Command::Init(_) => Self::Init,
            Command::Layout(_) | Command::Rule(_) => Self::KeypadChange,
            Command::Test(_) => Self::Test,
            Command::PrintAll
            | Command::PrintKeypad
            | Command::Print(_)
            | Command::List(_)
            | Command::Expect(_) => Self::Output,
        }
    }

    /// Whether the board after the step has nothing to do with the board before it.
    pub fn replaces_board(self) -> bool {
        matches!(self, Self::Init | Self::Test)
    }
}

pub(super) struct StepList {
    text: Arc<SourceChunk>,
    /// The offset in the text at which each step is written.
    starts: Vec<u32>,
    kinds: Vec<StepKind>,
}

impl StepList {
    /// A list with no steps yet. The text must be shorter than 4 GiB.
    pub fn new(text: Arc<SourceChunk>) -> Self {
        Self {
            text,
            starts: Vec::new(),
            kinds: Vec::new(),
        }
    }

    pub fn text(&self) -> &Arc<SourceChunk> {
        &self.text
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    pub fn kind(&self, index: usize) -> Option<StepKind> {
        self.kinds.get(index).copied()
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

    /// How many steps start before this line.
    pub fn count_before_line(&self, line: usize) -> usize {
        self.starts
            .partition_point(|&start| self.text.position(start as usize).line < line)
    }

    /// How many steps start before this offset in the text.
    pub fn count_before_offset(&self, offset: usize) -> usize {
        self.starts
            .partition_point(|&start| (start as usize) < offset)
    }

    /// How many steps, from the one at `index` on, start within `bytes` of it. It is `None` if all
    /// the remaining steps do.
    pub fn count_within(&self, index: usize, bytes: u32) -> Option<usize> {
        let starts = self.starts.get(index..)?;
        let end = starts.first()?.saturating_add(bytes);
        let count = starts.partition_point(|&start| start < end);
        if count == starts.len() {
            return None;
        }
        Some(count)
    }

    /// Adds the steps of an item that is written in the text. If memory runs out, it adds none.
    pub fn push(&mut self, item: &Item) -> Result<(), TryReserveError> {
        match item {
            Item::Operations(operations) => {
                let list = operations.list();
                self.reserve(list.len())?;
                let starts = operations.ranges().map(|range| as_u32(range.start));
                self.starts.extend(starts);
                self.kinds
                    .extend(list.iter().copied().map(StepKind::Operation));
            }
            Item::Command(statement) => {
                self.reserve(1)?;
                self.starts.push(as_u32(statement.span.range.start));
                self.kinds.push(StepKind::of(statement));
            }
            Item::Error(..) => {}
        }
        Ok(())
    }

    /// Keeps only the first `count` steps.
    pub fn truncate(&mut self, count: usize) {
        self.starts.truncate(count);
        self.kinds.truncate(count);
    }

    fn reserve(&mut self, count: usize) -> Result<(), TryReserveError> {
        self.starts.try_reserve(count)?;
        self.kinds.try_reserve(count)
    }
}

fn as_u32(offset: usize) -> u32 {
    u32::try_from(offset).expect("the text is shorter than 4 GiB")
}
