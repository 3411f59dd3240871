//! From lines to entries: a line of statements or a command, with any grid that runs on from it.

use std::sync::Arc;

use super::command::{self, Command};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::syntax::{self, ItemStream, Statement, argument};

pub(super) enum Entry {
    Blank,
    Statements(Vec<Statement>),
    Command(Command),
}

pub(super) struct Entries {
    name: Arc<str>,
    next_line: usize,
    /// The lines of an entry whose grid is still open.
    pending: String,
}

impl Entries {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), next_line: 1, pending: String::new() }
    }

    /// The entries that a line completes. A command also ends an open grid before it.
    pub fn push(&mut self, line: &str) -> Vec<Result<Entry, Diagnostic>> {
        let cut_short = line.trim_start().starts_with(':').then(|| self.finish()).flatten();
        // Parsing an open grid again after each row of numbers would take quadratic time.
        let is_mere_row = !self.pending.is_empty()
            && !line.contains(|sign: char| sign.is_alphabetic() || sign == ']' || sign == '"');
        self.pending.extend([line, "\n"]);
        if is_mere_row {
            return Vec::new();
        }
        let entry = Some(self.parse()).filter(|entry| !entry.as_ref().is_err_and(wants_more));
        if entry.is_some() {
            self.clear();
        }
        cut_short.into_iter().chain(entry).collect()
    }

    /// The error of a grid that was left open.
    pub fn finish(&mut self) -> Option<Result<Entry, Diagnostic>> {
        let entry = (!self.pending.is_empty()).then(|| self.parse());
        self.clear();
        entry
    }

    fn clear(&mut self) {
        self.next_line += self.pending.matches('\n').count();
        self.pending.clear();
    }

    fn parse(&self) -> Result<Entry, Diagnostic> {
        if self.pending.trim().is_empty() {
            return Ok(Entry::Blank);
        }
        let text =
            Arc::new(SourceChunk::new(self.name.clone(), self.next_line, self.pending.clone()));
        if let Some(first) = argument::word(&Span::new(&text, 0..0))
            && let Some(command) = command::parse(&first)
        {
            return command.map(Entry::Command);
        }
        syntax::statements(ItemStream::within(&text, 0)).map(Entry::Statements)
    }
}

/// Whether some lines end inside a grid.
pub(super) fn is_unfinished(lines: &str) -> bool {
    let mut entries = Entries::new("");
    lines.split('\n').for_each(|line| drop(entries.push(line)));
    !entries.pending.is_empty()
}

/// A second label would point at a statement that shows the `]` to be forgotten.
fn wants_more(error: &Diagnostic) -> bool {
    error.is(Code::UnclosedBracket) && error.details().labels.len() == 1
}
