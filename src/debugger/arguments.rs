//! Reading what follows a command's name. A file name is read by `file_argument`.

use super::breakpoints::Breakpoint;
use super::place::NamedPlace;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::{Comparison, Condition, Cursor, argument};

pub(super) struct ArgumentReader<'a> {
    /// The command's name. The arguments are the rest of its line.
    pub name: Span,
    /// How the command is written, as the help of an error.
    pub usage: &'a str,
    /// Only a condition moves the cursor, since its grid may go on over more lines.
    pub cursor: &'a mut Cursor,
    /// Runs before the input is asked for more lines, which may wait on another program.
    pub before_read: &'a mut dyn FnMut(),
}

impl ArgumentReader<'_> {
    /// A number from 1 on, if there is an argument. An error calls it `what`.
    pub fn optional_number(&self, what: &str) -> Result<Option<usize>, Diagnostic> {
        if argument::next_word(&self.name).is_none() {
            return Ok(None);
        }
        argument::amount(&self.name, what, self.usage).map(Some)
    }

    pub fn step_count(&self) -> Result<usize, Diagnostic> {
        Ok(self.optional_number("the number of steps")?.unwrap_or(1))
    }

    /// A line number, or else the name of a case: `12`, `"two pairs"` or `two pairs`.
    pub fn place(&self) -> Result<NamedPlace, Diagnostic> {
        match &self.words()[..] {
            [] => self.line_number("the line or the case"),
            [word] if starts_with_digit(word) => self.line_number("the line"),
            [word] => Ok(NamedPlace::Case(word.clone())),
            [first, .., last] => Ok(NamedPlace::Case(first.through(last))),
        }
    }

    /// The argument as a line number. If it is missing or is no number, the error calls it `what`.
    fn line_number(&self, what: &str) -> Result<NamedPlace, Diagnostic> {
        argument::amount(&self.name, what, self.usage).map(NamedPlace::Line)
    }

    /// A place or a condition, if there is an argument. The `when` of a condition may be left out.
    pub fn breakpoint(&mut self) -> Result<Option<Breakpoint>, Diagnostic> {
        let words = self.words();
        let Some(first) = words.first() else {
            return Ok(None);
        };
        let has_comparison = words
            .iter()
            .any(|word| Comparison::from_sign(word.as_str()).is_some());
        let breakpoint = if first.as_str().eq_ignore_ascii_case("when") {
            Breakpoint::When(self.condition_at(first.range.end)?)
        } else if has_comparison && is_among(first.as_str(), &keywords::queries()) {
            Breakpoint::When(self.condition()?)
        } else {
            Breakpoint::At(self.place()?)
        };
        Ok(Some(breakpoint))
    }

    pub fn condition(&mut self) -> Result<Condition, Diagnostic> {
        self.condition_at(self.name.range.end)
    }

    fn condition_at(&mut self, offset: usize) -> Result<Condition, Diagnostic> {
        self.cursor.offset = offset;
        argument::condition_at(self.cursor, self.usage, self.before_read)
    }

    /// The tokens of the rest of the line, without any comment.
    fn words(&self) -> Vec<Span> {
        std::iter::successors(argument::next_word(&self.name), argument::next_word).collect()
    }
}

fn starts_with_digit(word: &Span) -> bool {
    word.as_str()
        .starts_with(|first: char| first.is_ascii_digit())
}
