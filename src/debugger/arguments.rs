//! Reading what follows a command's name.

use std::path::PathBuf;

use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Condition, Cursor, argument};

pub(super) struct Arguments<'a> {
    pub name: Span,
    pub usage: &'a str,
    /// Only a condition moves it, since its grid may go on over more lines.
    pub cursor: &'a mut Cursor,
    pub before_read: &'a mut dyn FnMut(),
}

impl Arguments<'_> {
    /// Gives the command, if nothing follows its name.
    pub fn none<T>(&self, command: T) -> Result<T, Diagnostic> {
        argument::nothing(&self.name).map(|()| command)
    }

    pub fn amount(&self, what: &str) -> Result<usize, Diagnostic> {
        argument::amount(&self.name, what, self.usage)
    }

    pub fn optional_amount(&self, what: &str) -> Result<Option<usize>, Diagnostic> {
        argument::word(&self.name)
            .map(|_| self.amount(what))
            .transpose()
    }

    pub fn steps(&self) -> Result<usize, Diagnostic> {
        Ok(self.optional_amount("the number of steps")?.unwrap_or(1))
    }

    pub fn condition(self) -> Result<Condition, Diagnostic> {
        self.cursor.offset = self.name.range.end;
        argument::condition_at(self.cursor, self.usage, self.before_read)
    }

    /// The rest of the line.
    pub fn text(&self) -> &str {
        self.name.after().lines().next().unwrap_or_default()
    }

    /// A file name, and whether `--force` stands before or after it.
    pub fn destination(&self) -> Result<(PathBuf, bool), Diagnostic> {
        let text = self.text().trim();
        let forced = text
            .strip_prefix("--force ")
            .or(text.strip_suffix(" --force"));
        Ok((self.path(forced.unwrap_or(text))?, forced.is_some()))
    }

    /// A part of the text as a file name: bare, in quotes, or with backslashes from completion.
    pub fn path(&self, written: &str) -> Result<PathBuf, Diagnostic> {
        let (written, end) = (written.trim(), self.name.range.len());
        let inside = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
        let quoted = inside('"').or_else(|| inside('\''));
        let file = quoted.map_or_else(|| unescape(written), str::to_owned);
        if file.is_empty() || written == "--force" {
            let error = Diagnostic::new(Code::Missing, "the file is missing");
            return Err(error.at(&self.name.part(end, 0), "expected here"));
        }
        let is_option = |word: &&str| quoted.is_none() && word.starts_with('-') && *word != "-";
        if let Some(option) = written.split(' ').find(is_option) {
            let option = self
                .name
                .part(end + self.text().rfind(option).unwrap_or(0), option.len());
            return Err(Diagnostic::new(
                Code::Unexpected,
                format!("unexpected {}", option.quoted()),
            )
            .at(
                &option,
                "not an option here; a file with this name needs quotes",
            ));
        }
        Ok(file.into())
    }
}

/// On Windows a backslash separates folders, and escapes nothing.
fn unescape(written: &str) -> String {
    let mut characters = written.chars();
    let next = || match characters.next()? {
        '\\' if cfg!(unix) => characters.next(),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}
