//! The line editor: it reads what is typed at the prompt, and keeps the history.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config};

use super::editor_helper::EditorHelper;
use super::{history, terminal};
use crate::cli::console::Console;
use crate::cli::interrupt;
use crate::debugger::{EntryReader, is_unfinished};
use crate::language::diagnostic::Diagnostic;

const PROMPT: &str = "ops> ";

pub(super) struct LineEditor {
    editor: rustyline::Editor<EditorHelper, FileHistory>,
    /// It is `None` if the history is turned off, or if its file has failed.
    history_path: Option<PathBuf>,
    /// The number that reports give to the next line.
    next_line: usize,
}

impl LineEditor {
    /// From now on, Ctrl-C only interrupts, and other signals restore the terminal.
    pub fn new(console: &mut Console) -> Result<Self, Diagnostic> {
        interrupt::catch_ctrl_c();
        #[cfg(unix)]
        terminal::restore_on_signal();
        let config = Config::builder()
            .max_history_size(history::MAX_ENTRIES)
            .map_err(unreadable_terminal)?
            // The prompt stays out of a redirected standard output.
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            // Even without colour, the highlighter keeps control characters from the terminal.
            .color_mode(ColorMode::Forced)
            .build();
        let mut editor = rustyline::Editor::with_config(config).map_err(unreadable_terminal)?;
        editor.set_helper(Some(EditorHelper {
            style: console.stderr_style,
            case_names: Vec::new(),
        }));
        let mut line_editor = Self {
            editor,
            history_path: history::path(),
            next_line: 1,
        };
        line_editor.load_history(console)?;
        Ok(line_editor)
    }

    /// Sets the names that Tab completes after `:goto` and `:break`.
    pub fn set_case_names(&mut self, case_names: Vec<String>) {
        if let Some(helper) = self.editor.helper_mut() {
            helper.case_names = case_names;
        }
    }

    /// What was typed or pasted, or `None` after Ctrl-D. The line starts out as `initial`.
    pub fn read(
        &mut self,
        initial: &str,
        console: &mut Console,
    ) -> Result<Option<EntryReader>, Diagnostic> {
        console.flush()?;
        let Some(text) = self.read_text(initial)? else {
            return Ok(None);
        };
        interrupt::clear();
        console.measure();
        self.add_to_history(&text, console)?;
        let entries = EntryReader::typed(&text, self.next_line);
        self.next_line += text.split('\n').count();
        Ok(Some(entries))
    }

    fn read_text(&mut self, mut initial: &str) -> Result<Option<String>, Diagnostic> {
        loop {
            let result = if terminal::is_dumb() {
                read_without_editing()
            } else {
                self.editor.readline_with_initial(PROMPT, (initial, ""))
            };
            match result {
                Ok(text) => return Ok(Some(text.replace("\r\n", "\n").replace('\r', "\n"))),
                Err(ReadlineError::Eof) => return Ok(None),
                // After Ctrl-C, or bytes that are not UTF-8, the prompt starts again with no text.
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(error) => return Err(unreadable_terminal(error)),
            }
            initial = "";
        }
    }

    fn load_history(&mut self, console: &mut Console) -> Result<(), Diagnostic> {
        if let Some(path) = &self.history_path
            && path.exists()
        {
            match self.editor.load_history(path) {
                Ok(()) => history::trim(path),
                Err(error) => self.stop_history("read", &io_error(error), console)?,
            }
        }
        Ok(())
    }

    /// The entry goes to the file at once, so that neither a kill nor another REPL loses it.
    fn add_to_history(&mut self, text: &str, console: &mut Console) -> Result<(), Diagnostic> {
        if text.trim().is_empty() {
            return Ok(());
        }
        let is_new = self.editor.add_history_entry(text).unwrap_or(false);
        if is_new
            && let Some(path) = &self.history_path
            && let Err(error) = history::append(path, text)
        {
            self.stop_history("write", &error, console)?;
        }
        Ok(())
    }

    /// Gives up the history file after a failure, and says so. The `verb` is "read" or "write".
    fn stop_history(
        &mut self,
        verb: &str,
        error: &io::Error,
        console: &mut Console,
    ) -> Result<(), Diagnostic> {
        let path = self.history_path.take().unwrap_or_default();
        let error = Diagnostic::io(verb, path.display(), error);
        console.note(&format!("history is not kept: {}", error.message()))
    }
}

/// Reads an entry on a dumb terminal, where rustyline would write the prompt to standard output.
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

fn unreadable_terminal(error: ReadlineError) -> Diagnostic {
    Diagnostic::io("read", "the terminal", &io_error(error))
}

fn io_error(error: ReadlineError) -> io::Error {
    match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    }
}
