//! From input to entries: a line of statements or a command, with any grid that runs on from it.

use std::sync::Arc;

use super::command::{self, Command};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::{Cursor, Item, ItemStream, argument};

pub(super) enum Entry {
    Blank,
    Statements(Vec<Item>),
    Command(Command),
}

/// The entries of one input. The parser is the one that reads scripts, so a grid takes the same
/// lines here as it would there.
pub(crate) struct Entries {
    items: ItemStream,
    /// Where the last entry starts.
    start: Option<Span>,
    /// Whether it is several lines that came to a prompt together.
    pub is_paste: bool,
    follows_stray_line: bool,
}

impl Entries {
    /// What was typed or pasted at a prompt. No grid goes on past its end.
    pub fn typed(text: &str, first_line: usize) -> Self {
        let chunk = Arc::new(SourceChunk::new(
            "<typed>".into(),
            first_line,
            format!("{text}\n"),
        ));
        let (items, is_paste) = (ItemStream::within(&chunk, 0), text.contains('\n'));
        Self {
            items,
            start: None,
            is_paste,
            follows_stray_line: false,
        }
    }

    /// Lines from a pipe or a file. Each runs as soon as it is complete.
    pub fn streamed(source: Source) -> Self {
        Self {
            items: ItemStream::new(source),
            start: None,
            is_paste: false,
            follows_stray_line: false,
        }
    }

    /// `before_read` runs before anything that may wait on another program.
    pub(super) fn next(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Option<Result<Entry, Diagnostic>> {
        // A blank line in a paste is no request to move, and its stray rows are one mistake.
        loop {
            match self.read(before_read)? {
                Ok(Entry::Blank) if self.is_paste => {}
                Err(error) if self.follows_stray_line && error.is(Code::StrayLine) => {}
                entry => {
                    let is_stray = entry.as_ref().is_err_and(|error| error.is(Code::StrayLine));
                    self.follows_stray_line = self.is_paste && is_stray;
                    return Some(entry);
                }
            }
        }
    }

    fn read(&mut self, before_read: &mut dyn FnMut()) -> Option<Result<Entry, Diagnostic>> {
        match self.items.start_line(before_read) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Err(error)),
        }
        let cursor = self.items.cursor();
        let start = self.start.insert(cursor.here());
        if cursor
            .rest()
            .lines()
            .next()
            .is_none_or(|line| line.trim().is_empty())
        {
            skip_line(cursor);
            return Some(Ok(Entry::Blank));
        }
        if !starts_with_long_word(cursor.rest())
            && let Some(first) = argument::word(start)
            && let Some(command) = command::parse(first, cursor, before_read)
        {
            // A grid in the command may have taken the cursor to a later line already.
            if cursor.offset == start.range.start || !cursor.is_at_line_start() {
                skip_line(cursor);
            }
            return Some(command.map(Entry::Command));
        }
        Some(self.items.line(before_read).map(Entry::Statements))
    }

    /// The typed text from the last entry on, with the fix for its error applied, if that fix is
    /// certain.
    pub fn corrected(&self, error: &Diagnostic) -> Option<String> {
        let (start, fix) = (self.start.as_ref()?, error.certain_fix()?);
        let mut text = start.after().to_owned();
        for edit in fix.edits.iter().rev() {
            // The error may be in the loaded script, or its fix on a line that has run.
            let span = Some(&edit.span).filter(|span| Arc::ptr_eq(&span.chunk, &start.chunk))?;
            let offset = span.range.start.checked_sub(start.range.start)?;
            text.replace_range(offset..offset + span.range.len(), &edit.text);
        }
        Some(text.trim_end().to_owned())
    }
}

/// Such a word is no command, and may be millions of swipes, which are slow to read as one token.
fn starts_with_long_word(line: &str) -> bool {
    let start = line.trim_start().as_bytes().first_chunk::<32>();
    start.is_some_and(|start| start.iter().all(u8::is_ascii_alphabetic))
}

fn skip_line(cursor: &mut Cursor) {
    cursor.offset += cursor
        .rest()
        .split_inclusive('\n')
        .next()
        .map_or(0, str::len);
}

/// Whether typed text ends inside a grid, so that Enter should start a new line.
pub(crate) fn is_unfinished(text: &str) -> bool {
    let read = |text: &str| {
        let mut entries = Entries::typed(text, 1);
        let count = std::iter::from_fn(|| entries.read(&mut || {})).count();
        (count, entries.items.cursor().ended_in_grid)
    };
    // Rows without brackets have no end of their own, so an empty line ends them. The text ends in
    // such a row if a copy of its last line would join the same entry.
    let ends_in_bare_row = || {
        let (Some((first, _)), Some((_, last))) = (text.split_once('\n'), text.rsplit_once('\n'))
        else {
            return false;
        };
        !last.trim().is_empty() && read(first).1 && read(&format!("{text}\n{last}")).0 == 1
    };
    read(text).1 || ends_in_bare_row()
}
