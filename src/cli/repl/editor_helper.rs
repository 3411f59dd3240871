//! The hooks through which rustyline asks for completions, hints and colours, and whether Enter
//! ends the entry.

use std::borrow::Cow;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use crate::debugger::completion::{self, TabCompletion};
use crate::debugger::{self, is_unfinished};
use crate::language::diagnostic::is_invisible;
use crate::report::{OutputStyle, palette};

pub(super) struct EditorHelper {
    pub style: OutputStyle,
    /// The names of the script's cases and of the typed ones.
    pub case_names: Vec<String>,
}

impl rustyline::Helper for EditorHelper {}

impl Completer for EditorHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        match completion::complete(&line[..cursor], &self.case_names) {
            TabCompletion::FileName => {
                let (start, mut files) = FilenameCompleter::new().complete_path(line, cursor)?;
                files.retain(|file| !file.replacement.contains(is_invisible));
                Ok((start, files))
            }
            TabCompletion::Words { start, words } => {
                let candidates = words.into_iter().map(|word| Pair {
                    display: word.clone(),
                    replacement: word,
                });
                Ok((start, candidates.collect()))
            }
        }
    }
}

/// A hint such as `ROW COLUMN`. It only names what to write, so the right arrow does not type it.
pub(super) struct ArgumentHint(String);

impl Hint for ArgumentHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for EditorHelper {
    type Hint = ArgumentHint;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<ArgumentHint> {
        if cursor < line.len() {
            return None;
        }
        completion::hint(line).map(ArgumentHint)
    }
}

impl Highlighter for EditorHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        Cow::Owned(debugger::highlight(line, self.style))
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        Cow::Owned(self.style.paint(palette::FAINT, hint))
    }

    /// Whether to colour the line again. Any edit may change the colour of a whole word.
    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for EditorHelper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        if is_unfinished(context.input()) {
            Ok(ValidationResult::Incomplete)
        } else {
            Ok(ValidationResult::Valid(None))
        }
    }
}
