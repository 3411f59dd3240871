//! Taking the words and numbers of an input one at a time.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::limits::Inexpressible;
use crate::board::Tile;
use crate::language::diagnostic::wording::{one_of, quoted};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};

pub(super) struct Scanner<'a> {
    pub chunk: &'a Arc<SourceChunk>,
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.chunk.content()[self.offset..]
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.chunk, range)
    }

    pub fn skip(&mut self, is_skipped: impl Fn(char) -> bool) {
        self.offset += self.rest().len() - self.rest().trim_start_matches(is_skipped).len();
    }

    /// The next word from `offset` on, or else the empty span after the last one.
    pub fn word_at(&self, offset: usize) -> Span {
        let text = self.chunk.content();
        let rest = text[offset..].trim_start();
        match rest.split_whitespace().next() {
            Some(word) => self.span(text.len() - rest.len()..text.len() - rest.len() + word.len()),
            None => self.span(text.trim_end().len()..text.trim_end().len()),
        }
    }

    /// From the next word to the last one on its line.
    pub fn rest_of_line(&self) -> Span {
        let start = self.word_at(self.offset).range.start;
        let line = self.chunk.content()[start..]
            .lines()
            .next()
            .unwrap_or_default();
        self.span(start..start + line.trim_end().len())
    }

    /// The offset at which only `count` numbers are left.
    pub fn before_last_numbers(&self, count: usize) -> usize {
        let text = self.chunk.content();
        match count.checked_sub(1) {
            Some(others) => numbers(text)
                .nth_back(others)
                .map_or(0, |number| number.as_ptr().addr() - text.as_ptr().addr()),
            None => text.trim_end().len(),
        }
    }

    /// The error for a next word that is not `what` should be there.
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let span = self.word_at(self.offset);
        let found = if span.range.is_empty() {
            "the end of the input".to_owned()
        } else {
            span.quoted()
        };
        bad_input(format!("expected {what}, but found {found}"), &span, "here")
    }

    /// Takes a word if it is next.
    pub fn keyword(&mut self, word: &str) -> bool {
        let is_next = starts_with_word(self.rest(), word);
        self.offset += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Takes the literal text of a template.
    pub fn text(&mut self, text: &str) -> Result<(), Diagnostic> {
        // Its last word may touch a field, as in `n{count}`.
        let touching = text.rsplit(char::is_whitespace).next().unwrap_or_default();
        for word in text[..text.len() - touching.len()].split_whitespace() {
            self.skip(char::is_whitespace);
            if !self.keyword(word) {
                return Err(self.expected(quoted(word)));
            }
        }
        self.skip(char::is_whitespace);
        if !starts_with(self.rest(), touching) {
            return Err(self.expected(quoted(touching)));
        }
        self.offset += touching.len();
        Ok(())
    }

    /// Takes the number that `what` describes. One that is too large for any limit is `u64::MAX`.
    pub fn number(&mut self, what: impl Display) -> Result<(u64, Span), Diagnostic> {
        self.skip(char::is_whitespace);
        let start = self.offset;
        self.skip(|character| character.is_ascii_digit());
        if self.offset == start {
            return Err(self.expected(what));
        }
        let span = self.span(start..self.offset);
        Ok((span.as_str().parse().unwrap_or(u64::MAX), span))
    }

    /// Takes the longest of the words that is next, in its own letter case, and gives its index.
    pub fn one_of(
        &mut self,
        words: &[&str],
        what: impl Display,
    ) -> Result<(u32, Span), Diagnostic> {
        self.skip(char::is_whitespace);
        let (start, rest) = (self.offset, self.rest());
        let is_next =
            |(_, word): &(_, &&str)| rest.starts_with(**word) && starts_with_word(rest, word);
        let longest = (0..)
            .zip(words)
            .filter(is_next)
            .max_by_key(|(_, word)| word.len());
        let missing = || self.expected(format!("{} as {what}", one_of(words)));
        let (index, word) = longest.ok_or_else(missing)?;
        self.offset += word.len();
        Ok((index, self.span(start..self.offset)))
    }

    /// Takes the content of a cell, which is one of `words` or 0 if the format has words.
    pub fn tile(
        &mut self,
        words: Option<&[String]>,
        what: impl Display,
    ) -> Result<(Tile, Span), Diagnostic> {
        if let Some(words) = words {
            let words: Vec<_> = ["0"]
                .into_iter()
                .chain(words.iter().map(String::as_str))
                .collect();
            let (index, span) = self.one_of(&words, what)?;
            return Ok((
                if index == 0 {
                    Tile::EMPTY
                } else {
                    Tile::with_bits(index + 1)
                },
                span,
            ));
        }
        let (number, span) = self.number(what)?;
        let Some(tile) = Tile::new(number) else {
            let label = "a cell holds 0, or a power of two up to 2^63";
            return Err(
                bad_input(format!("{} is not a tile", span.quoted()), &span, label)
                    .with_help("for a problem with other tiles, use `--tiles` and `--reference`"),
            );
        };
        Ok((tile, span))
    }
}

pub(super) fn bad_input(message: String, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadInput, message).at(span, label)
}

/// Gives a broken limit its place.
pub(super) fn within<T>(checked: Result<T, Inexpressible>, span: &Span) -> Result<T, Diagnostic> {
    let message = |reason| format!("the input breaks a limit: {reason}");
    checked.map_err(|reason| bad_input(message(reason), span, "outside the limit"))
}

/// The runs of digits in a text.
pub(super) fn numbers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit())
        .filter(|run| !run.is_empty())
}

/// Whether a text starts with a word, in any letter case, and not with a longer one.
pub(super) fn starts_with_word(text: &str, word: &str) -> bool {
    starts_with(text, word)
        && !(word.ends_with(char::is_alphanumeric)
            && text[word.len()..].starts_with(char::is_alphanumeric))
}

pub(super) fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
