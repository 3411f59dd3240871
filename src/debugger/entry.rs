//! From input to entries. An entry is a line of statements or a command, with any grid that runs
//! on from it.

use std::sync::Arc;

use super::command::{self, CommandSpec, ReplCommand};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;
use crate::language::syntax::{Cursor, Item, ItemStream, argument, keywords};

/// No command has this many letters. Such a word may be millions of swipes, which are slow to read
/// as one token.
const LONG_WORD_LETTERS: usize = 32;

pub(super) enum ReplEntry {
    Blank,
    Statements(Vec<Item>),
    Command(ReplCommand),
}

/// Reads the entries of one input. Its parser is the one that reads scripts, so a grid takes the
/// same lines here as it would there.
pub(crate) struct EntryReader {
    items: ItemStream,
    /// Whether the input is several lines that came to a prompt together.
    is_paste: bool,
    /// Where the last entry starts.
    last_start: Option<Span>,
    /// Whether the last entry was a row of numbers that belongs to no grid.
    follows_stray_line: bool,
}

impl EntryReader {
    /// Reads what was typed or pasted at a prompt. No grid goes on past its end.
    pub fn typed(text: &str, first_line: usize) -> Self {
        let chunk = SourceChunk::new("<typed>".into(), first_line, format!("{text}\n"));
        Self::new(ItemStream::within(&Arc::new(chunk), 0), text.contains('\n'))
    }

    /// Reads a pipe or a file. Each entry is ready as soon as its lines have come.
    pub fn streamed(source: Source) -> Self {
        Self::new(ItemStream::new(source), false)
    }

    fn new(mut items: ItemStream, is_paste: bool) -> Self {
        items.cursor().is_at_prompt = true;
        Self {
            items,
            is_paste,
            last_start: None,
            follows_stray_line: false,
        }
    }

    pub(super) fn is_paste(&self) -> bool {
        self.is_paste
    }

    /// The next entry, or `None` at the end. `before_read` runs before anything that may wait on
    /// another program.
    pub(super) fn next(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Option<Result<ReplEntry, Diagnostic>> {
        loop {
            let entry = self.next_unfiltered(before_read)?;
            if !self.is_paste {
                return Some(entry);
            }
            // In a paste, a blank line does not repeat the last move, and rows that belong to no
            // grid get one report between them.
            let is_blank = matches!(entry, Ok(ReplEntry::Blank));
            let is_stray = entry.as_ref().is_err_and(|error| error.is(Code::StrayLine));
            if is_blank || (is_stray && self.follows_stray_line) {
                continue;
            }
            self.follows_stray_line = is_stray;
            return Some(entry);
        }
    }

    /// The typed text from the last entry on, with the certain fix of its error applied.
    pub(super) fn corrected(&self, error: &Diagnostic) -> Option<String> {
        let start = self.last_start.as_ref()?;
        let fix = error.certain_fix()?;
        let mut text = start.after().to_owned();
        for edit in fix.edits.iter().rev() {
            // The error may be in the loaded script, or its fix on a line that has already run.
            if !Arc::ptr_eq(&edit.span.chunk, &start.chunk) {
                return None;
            }
            let offset = edit.span.range.start.checked_sub(start.range.start)?;
            text.replace_range(offset..offset + edit.span.range.len(), &edit.text);
        }
        Some(text.trim_end().to_owned())
    }

    /// The next entry, even if it is one that a paste leaves out.
    fn next_unfiltered(
        &mut self,
        before_read: &mut dyn FnMut(),
    ) -> Option<Result<ReplEntry, Diagnostic>> {
        match self.items.start_line(before_read) {
            Ok(true) => Some(self.read_entry(before_read)),
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }

    fn read_entry(&mut self, before_read: &mut dyn FnMut()) -> Result<ReplEntry, Diagnostic> {
        let cursor = self.items.cursor();
        let start = cursor.here();
        self.last_start = Some(start.clone());
        if rest_of_line(cursor).trim().is_empty() {
            skip_line(cursor);
            return Ok(ReplEntry::Blank);
        }
        if let Some(word) = short_word_after(&start) {
            if let Some(spec) = CommandSpec::started_by(word.as_str()) {
                let command = spec.read(word, cursor, before_read);
                // A grid in the command may have taken the cursor past the command's last line.
                let has_moved = cursor.offset != start.range.start;
                let is_past_command = has_moved && cursor.is_at_line_start();
                if !is_past_command {
                    skip_line(cursor);
                }
                return command.map(ReplEntry::Command);
            }
            if word.as_str().starts_with(':') {
                skip_line(cursor);
                return Err(command::unknown(&word));
            }
        }
        match self.items.line(before_read) {
            Ok(items) => Ok(ReplEntry::Statements(items)),
            Err(error) => Err(reworded_for_command(error)),
        }
    }
}

/// The next token of the line, unless it is too long to be a command.
fn short_word_after(start: &Span) -> Option<Span> {
    let rest = start.after().trim_start().as_bytes();
    if let Some(head) = rest.first_chunk::<LONG_WORD_LETTERS>()
        && head.iter().all(u8::is_ascii_alphabetic)
    {
        return None;
    }
    argument::next_word(start)
}

/// The parser knows no commands, so it reports one that is misplaced or misspelt as a broken
/// statement. This gives the better report in those cases.
fn reworded_for_command(error: Diagnostic) -> Diagnostic {
    let start = error.details().statement_start.as_ref();
    let Some(word) = start.and_then(short_word_after) else {
        return error;
    };
    if error.certain_fix().is_some() || keywords::is_known(word.as_str()) {
        return error;
    }
    if CommandSpec::started_by(word.as_str()).is_some() {
        let message = format!(
            "{} is a command, and needs a line of its own",
            word.quoted()
        );
        Diagnostic::new(Code::Unexpected, message).at(&word, "start a new line here")
    } else if word.starts_line() && command::closest_name(word.as_str()).is_some() {
        command::unknown(&word)
    } else if error.is(Code::UnknownWord) {
        error.with_note("`:help` lists the commands and the queries too")
    } else {
        error
    }
}

/// The text up to the next line, with the line end.
fn rest_of_line(cursor: &Cursor) -> &str {
    let mut lines = cursor.rest().split_inclusive('\n');
    lines.next().unwrap_or_default()
}

fn skip_line(cursor: &mut Cursor) {
    cursor.offset += rest_of_line(cursor).len();
}

/// Whether typed text ends inside a grid, so that Enter should start a new line.
pub(crate) fn is_unfinished(text: &str) -> bool {
    if TrialReading::of(text).ends_in_grid {
        return true;
    }
    // Rows without brackets, as after `expect board =`, go on until an empty line.
    let Some((first_line, later_lines)) = text.split_once('\n') else {
        return false;
    };
    let last_line = later_lines.rsplit('\n').next().unwrap_or_default();
    if last_line.trim().is_empty() || !TrialReading::of(first_line).ends_in_grid {
        return false;
    }
    // The last line is such a row if a copy of it would join the same entry.
    TrialReading::of(&format!("{text}\n{last_line}")).entry_count == 1
}

/// What comes of reading a text without running it.
struct TrialReading {
    entry_count: usize,
    ends_in_grid: bool,
}

impl TrialReading {
    fn of(text: &str) -> Self {
        let mut reader = EntryReader::typed(text, 1);
        let mut entry_count = 0;
        while reader.next_unfiltered(&mut || {}).is_some() {
            entry_count += 1;
        }
        Self {
            entry_count,
            ends_in_grid: reader.items.cursor().ended_in_grid,
        }
    }
}
