//! The line editor, with its history, completion, hints and highlighting.

use std::borrow::Cow;
use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context};

use super::{history, terminal};
use crate::cli::console::Console;
use crate::cli::interrupt;
use crate::debugger::{Entries, completion, is_unfinished};
use crate::language::diagnostic::{Diagnostic, is_invisible};
use crate::report::{OutputStyle, palette};

const PROMPT: &str = "ops> ";

pub(super) struct Editor {
    lines: rustyline::Editor<Helper, FileHistory>,
    history_path: Option<PathBuf>,
    /// The number that reports give to the next line.
    next_line: usize,
}

impl Editor {
    /// From now on, Ctrl-C only interrupts, and other signals restore the terminal.
    pub fn new(console: &mut Console) -> Result<Self, Diagnostic> {
        interrupt::catch_ctrl_c();
        terminal::restore_on_signal();
        let config = Config::builder()
            .max_history_size(history::MAX_ENTRIES)
            .map_err(unreadable)?
            // The prompt stays out of a redirected standard output.
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            // Even without colour, the highlighter keeps control characters from the terminal.
            .color_mode(ColorMode::Forced)
            .build();
        let mut lines = rustyline::Editor::with_config(config).map_err(unreadable)?;
        lines.set_helper(Some(Helper(console.stderr_style)));
        let mut editor = Self {
            lines,
            history_path: history::path(),
            next_line: 1,
        };
        if let Some(path) = editor.history_path.as_ref().filter(|path| path.exists()) {
            match editor.lines.load_history(path) {
                Ok(()) => history::trim(path),
                Err(error) => editor.stop_history("read", &io_error(error), console)?,
            }
        }
        Ok(editor)
    }

    /// What was typed or pasted, or `None` after Ctrl-D. The line starts out as `initial`.
    pub fn read(
        &mut self,
        mut initial: &str,
        console: &mut Console,
    ) -> Result<Option<Entries>, Diagnostic> {
        console.flush()?;
        let text = loop {
            let outcome = if terminal::is_dumb() {
                read_without_editing()
            } else {
                self.lines
                    .readline_with_initial(PROMPT, (std::mem::take(&mut initial), ""))
            };
            match outcome {
                Ok(text) => break text.replace("\r\n", "\n").replace('\r', "\n"),
                Err(ReadlineError::Interrupted) => {}
                // Bytes that are not UTF-8 cost the line, and no more.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(unreadable(error)),
            }
        };
        interrupt::clear();
        console.measure();
        // It is appended at once, so that neither a kill nor another REPL loses the entry.
        if !text.trim().is_empty()
            && self.lines.add_history_entry(&text).unwrap_or(false)
            && let Some(path) = &self.history_path
            && let Err(error) = history::append(path, &text)
        {
            self.stop_history("write", &error, console)?;
        }
        let entries = Entries::typed(&text, self.next_line);
        self.next_line += text.split('\n').count();
        Ok(Some(entries))
    }

    fn stop_history(
        &mut self,
        verb: &str,
        error: &io::Error,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let error = Diagnostic::io(
            verb,
            self.history_path.take().unwrap_or_default().display(),
            error,
        );
        console.note(&format!("history is not kept: {}", error.message()))
    }
}

/// For a dumb terminal, on which rustyline would write the prompt to standard output.
fn read_without_editing() -> rustyline::Result<String> {
    io::stderr().write_all(PROMPT.as_bytes())?;
    let mut text = String::new();
    for line in io::stdin().lock().lines() {
        let line = line?;
        // A comment cannot end a grid, so the lines before it need not be parsed again.
        let is_comment_in_grid = !text.is_empty() && line.trim_start().starts_with('#');
        text += &line;
        if !is_comment_in_grid && !is_unfinished(&text) {
            return Ok(text);
        }
        text.push('\n');
    }
    if text.is_empty() {
        Err(ReadlineError::Eof)
    } else {
        Ok(text)
    }
}

fn unreadable(error: ReadlineError) -> Diagnostic {
    Diagnostic::io("read", "the terminal", &io_error(error))
}

fn io_error(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    }
}

struct Helper(OutputStyle);

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if completion::wants_file(&line[..end]) {
            let (start, mut files) = FilenameCompleter::new().complete_path(line, end)?;
            files.retain(|file| !file.replacement.contains(is_invisible));
            return Ok((start, files));
        }
        let (start, words) = completion::completions(&line[..end]);
        let pair = |word: &str| Pair {
            display: word.to_owned(),
            replacement: word.to_owned(),
        };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

/// A hint that the right arrow does not type, as it only names what to write.
struct Arguments(String);

impl Hint for Arguments {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Arguments;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Arguments> {
        (cursor == line.len())
            .then(|| completion::hint(line))
            .flatten()
            .map(Arguments)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        Cow::Owned(completion::highlight(line, self.0))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(self.0.paint(palette::FAINT, hint))
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
