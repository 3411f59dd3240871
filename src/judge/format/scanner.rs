//! Taking the words and numbers of an input one at a time.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::input_error::{InputError, InputErrorKind};
use crate::board::Tile;
use crate::language::diagnostic::wording::{one_of, quoted};
use crate::language::diagnostic::{SourceChunk, Span};

pub(super) struct Scanner<'a> {
    pub chunk: &'a Arc<SourceChunk>,
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn rest(&self) -> &'a str {
        &self.chunk.content()[self.offset..]
    }

    /// What was taken since `start`.
    pub fn span_from(&self, start: usize) -> Span {
        self.span(start..self.offset)
    }

    fn span(&self, range: Range<usize>) -> Span {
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
        let line = self.chunk.content()[start..].lines().next().unwrap_or_default();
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

    /// An error at the next word.
    pub fn error(&self, kind: InputErrorKind) -> InputError {
        InputError { kind, span: self.word_at(self.offset) }
    }

    /// Takes a word if it is next.
    pub fn keyword(&mut self, word: &str) -> bool {
        let is_next = starts_with_word(self.rest(), word);
        self.offset += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Takes the literal text of a template.
    pub fn text(&mut self, text: &str) -> Result<(), InputError> {
        // Its last word may touch a field, as in `n{count}`.
        let touching = text.rsplit(char::is_whitespace).next().unwrap_or_default();
        for word in text[..text.len() - touching.len()].split_whitespace() {
            self.skip(char::is_whitespace);
            if !self.keyword(word) {
                return Err(self.error(InputErrorKind::Expected(quoted(word))));
            }
        }
        self.skip(char::is_whitespace);
        if !starts_with(self.rest(), touching) {
            return Err(self.error(InputErrorKind::Expected(quoted(touching))));
        }
        self.offset += touching.len();
        Ok(())
    }

    /// Takes the number that `what` describes. One that is too large for any limit is `u64::MAX`.
    pub fn number(&mut self, what: impl Display) -> Result<(u64, Span), InputError> {
        self.skip(char::is_whitespace);
        let start = self.offset;
        self.skip(|character| character.is_ascii_digit());
        if self.offset == start {
            return Err(self.error(InputErrorKind::Expected(what.to_string())));
        }
        let span = self.span_from(start);
        Ok((span.as_str().parse().unwrap_or(u64::MAX), span))
    }

    /// Takes the longest of the words that is next, in its own letter case, and gives its index.
    pub fn one_of(
        &mut self,
        words: &[&str],
        what: impl Display,
    ) -> Result<(u32, Span), InputError> {
        self.skip(char::is_whitespace);
        let (start, rest) = (self.offset, self.rest());
        let is_next =
            |(_, word): &(_, &&str)| rest.starts_with(**word) && starts_with_word(rest, word);
        let Some((index, word)) = (0..).zip(words).filter(is_next).max_by_key(|it| it.1.len())
        else {
            return Err(
                self.error(InputErrorKind::Expected(format!("{} as {what}", one_of(words))))
            );
        };
        self.offset += word.len();
        Ok((index, self.span_from(start)))
    }

    /// Takes the content of a cell, which is one of `words` or 0 if the format has words.
    pub fn tile(
        &mut self,
        words: Option<&[String]>,
        what: impl Display,
    ) -> Result<(Tile, Span), InputError> {
        if let Some(words) = words {
            let words: Vec<_> = ["0"].into_iter().chain(words.iter().map(String::as_str)).collect();
            let (index, span) = self.one_of(&words, what)?;
            return Ok((if index == 0 { Tile::EMPTY } else { Tile::with_bits(index + 1) }, span));
        }
        let (number, span) = self.number(what)?;
        match Tile::new(number) {
            Some(tile) => Ok((tile, span)),
            None => Err(InputError { kind: InputErrorKind::NotATile, span }),
        }
    }
}

/// The runs of digits in a text.
pub(super) fn numbers(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit()).filter(|run| !run.is_empty())
}

/// Whether a text starts with a word, in any letter case, and not with a longer one.
pub(super) fn starts_with_word(text: &str, word: &str) -> bool {
    starts_with(text, word)
        && !(word.ends_with(char::is_alphanumeric)
            && text[word.len()..].starts_with(char::is_alphanumeric))
}

pub(super) fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
