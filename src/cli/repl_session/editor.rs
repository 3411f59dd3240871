//! The line editor: history, completion, hints and highlighting.

use std::borrow::Cow;
use std::path::PathBuf;
use std::{env, fs, io};

use anstyle::Style;
use etcetera::BaseStrategy;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context};

use super::manual::Page;
use super::{advice, entry};
use crate::language::diagnostic::{Diagnostic, is_invisible};
use crate::language::syntax::tokens::{Token, tokens};
use crate::report::{OutputStyle, palette};

const HISTORY_ENTRIES: usize = 10_000;

pub(super) struct Editor {
    lines: rustyline::Editor<Helper, FileHistory>,
    history: Option<PathBuf>,
    /// Why history is no longer kept, until that has been said.
    trouble: Option<String>,
}

impl Editor {
    pub fn new(style: OutputStyle) -> Result<Self, Diagnostic> {
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)
            .map_err(unreadable)?
            // The prompt stays out of a redirected standard output.
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            // Even without colour, the highlighter keeps control characters from the terminal.
            .color_mode(ColorMode::Forced)
            .build();
        let mut lines = rustyline::Editor::with_config(config).map_err(unreadable)?;
        lines.set_helper(Some(Helper { style, files: FilenameCompleter::new() }));
        let mut editor = Self { lines, history: history_path(), trouble: None };
        if let Some(path) = editor.history.as_ref().filter(|path| path.exists()) {
            let outcome = editor.lines.load_history(path);
            editor.give_up_history_on("read", outcome);
        }
        Ok(editor)
    }

    /// What was typed or pasted, or `None` after Ctrl-D.
    pub fn read(&mut self) -> Result<Option<String>, Diagnostic> {
        loop {
            match self.lines.readline("ops> ") {
                Ok(lines) => {
                    self.remember(&lines);
                    return Ok(Some(lines.replace('\r', "\n")));
                }
                Err(ReadlineError::Interrupted) => {}
                // Bytes that are not UTF-8 cost the line, and no more.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(error) => return Err(unreadable(error)),
            }
        }
    }

    pub fn take_trouble(&mut self) -> Option<String> {
        self.trouble.take()
    }

    /// Appends at once, so that neither a kill nor another REPL loses the line.
    fn remember(&mut self, lines: &str) {
        let is_new =
            !lines.trim().is_empty() && self.lines.add_history_entry(lines).unwrap_or(false);
        if is_new && let Some(path) = &self.history {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let outcome = folder.map_err(Into::into).and_then(|()| self.lines.append_history(path));
            self.give_up_history_on("write", outcome);
        }
    }

    fn give_up_history_on(&mut self, verb: &str, outcome: rustyline::Result<()>) {
        if let Err(error) = outcome
            && let Some(path) = self.history.take()
        {
            let error = Diagnostic::io(verb, path.display(), &io_error(error));
            self.trouble = Some(format!("history is not kept: {}", error.message()));
        }
    }
}

/// An empty `OPS_HISTORY`, or one that names a device, keeps no history.
fn history_path() -> Option<PathBuf> {
    if let Some(path) = env::var_os("OPS_HISTORY").map(PathBuf::from) {
        let is_device = fs::metadata(&path).is_ok_and(|about| !about.is_file() && !about.is_dir());
        return (path != PathBuf::new() && !is_device).then_some(path);
    }
    let folders = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("ops").join("history"))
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

struct Helper {
    style: OutputStyle,
    files: FilenameCompleter,
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if advice::wants_file(&line[..end]) {
            let (start, mut files) = self.files.complete_path(line, end)?;
            files.retain(|file| !file.replacement.contains(is_invisible));
            return Ok((start, files));
        }
        let (start, words) = advice::completions(&line[..end]);
        let pair = |word: &str| Pair { display: word.to_owned(), replacement: word.to_owned() };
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
        (cursor == line.len()).then(|| advice::hint(line)).flatten().map(Arguments)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let mut painted = String::new();
        let mut done = 0;
        for (token, range) in tokens(line) {
            let text = &line[range.clone()];
            let color = match token {
                _ if advice::wants_file(&line[..range.start]) => Style::new(),
                Token::Word if Page::named(text).is_some() => palette::STRONG,
                Token::Operation => palette::GOOD,
                Token::Keyword => palette::ACCENT,
                Token::Number | Token::String => palette::CAUTION,
                Token::Stop if text.starts_with('#') => palette::FAINT,
                Token::Word | Token::Mark | Token::Stop => Style::new(),
            };
            painted += &harmless(&line[done..range.start]);
            painted += &self.style.paint(color, harmless(text));
            done = range.end;
        }
        Cow::Owned(painted + &harmless(&line[done..]))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(self.style.paint(palette::FAINT, hint))
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

/// Spelling a control character out would put the cursor far from where the editor takes it to be.
fn harmless(text: &str) -> String {
    text.replace(|sign| is_invisible(sign) && sign != '\n' && sign != '\t', "\u{FFFD}")
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(if entry::is_unfinished(context.input()) {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}
