//! Taking the words and numbers of an input one at a time.

use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use crate::board::Tile;
use crate::judge::format::limits::Inexpressible;
use crate::judge::format::spelling::tile_of_word;
use crate::language::diagnostic::wording::{one_of, quoted};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};

/// A position in the text of an input.
pub(super) struct Scanner<'a> {
    chunk: &'a Arc<SourceChunk>,
    pub offset: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(chunk: &'a Arc<SourceChunk>) -> Self {
        Self { chunk, offset: 0 }
    }

    pub fn text(&self) -> &'a str {
        self.chunk.content()
    }

    /// The text that has not been taken yet.
    pub fn rest(&self) -> &'a str {
        &self.text()[self.offset..]
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.chunk, range)
    }

    pub fn next_word(&self) -> Span {
        self.word_at(self.offset)
    }

    /// The first word from `offset` on. If there is none, it is the empty span after the last word.
    pub fn word_at(&self, offset: usize) -> Span {
        let text = self.text();
        let rest = text[offset..].trim_start();
        let Some(word) = rest.split_whitespace().next() else {
            let end = text.trim_end().len();
            return self.span(end..end);
        };
        let start = text.len() - rest.len();
        self.span(start..start + word.len())
    }

    /// From the next word to the last one on its line.
    pub fn rest_of_line(&self) -> Span {
        let start = self.next_word().range.start;
        let line = self.text()[start..].lines().next().unwrap_or_default();
        self.span(start..start + line.trim_end().len())
    }

    /// The offset at which the last `count` numbers of the input start. For none, it is the end.
    pub fn start_of_last_numbers(&self, count: usize) -> usize {
        let mut earlier = self.text().trim_end();
        for _ in 0..count {
            earlier = earlier
                .trim_end_matches(|character| !is_digit(character))
                .trim_end_matches(is_digit);
        }
        earlier.len()
    }

    /// The error "expected `what`, but found ...", at the next word.
    pub fn expected(&self, what: impl Display) -> Diagnostic {
        let word = self.next_word();
        let found = if word.range.is_empty() {
            "the end of the input".to_owned()
        } else {
            word.quoted()
        };
        bad_input(format!("expected {what}, but found {found}"), &word, "here")
    }

    pub fn skip_while(&mut self, is_skipped: impl Fn(char) -> bool) {
        let rest = self.rest().trim_start_matches(is_skipped);
        self.offset = self.text().len() - rest.len();
    }

    pub fn skip_white_space(&mut self) {
        self.skip_while(char::is_whitespace);
    }

    /// Takes a word, in any letter case, and says whether it was next.
    pub fn take_word(&mut self, word: &str) -> bool {
        let is_next = starts_with_word(self.rest(), word);
        if is_next {
            self.offset += word.len();
        }
        is_next
    }

    /// Takes the text that a template has between two fields.
    pub fn take_literal(&mut self, literal: &str) -> Result<(), Diagnostic> {
        // The last word may touch the next field, as `n` does in `n{count}`.
        let (words, touching) = literal
            .rsplit_once(char::is_whitespace)
            .unwrap_or(("", literal));
        for word in words.split_whitespace() {
            self.skip_white_space();
            if !self.take_word(word) {
                return Err(self.expected(quoted(word)));
            }
        }
        self.skip_white_space();
        if !starts_with_any_case(self.rest(), touching) {
            return Err(self.expected(quoted(touching)));
        }
        self.offset += touching.len();
        Ok(())
    }

    /// Takes the number that `what` describes. One that is too large for any limit is `u64::MAX`.
    pub fn take_number(&mut self, what: impl Display) -> Result<(u64, Span), Diagnostic> {
        self.skip_white_space();
        let start = self.offset;
        self.skip_while(is_digit);
        if self.offset == start {
            return Err(self.expected(what));
        }
        let span = self.span(start..self.offset);
        Ok((span.as_str().parse().unwrap_or(u64::MAX), span))
    }

    /// Takes the longest of the words that is next, in its own letter case.
    pub fn take_one_of(&mut self, words: &[&str], what: impl Display) -> Result<Span, Diagnostic> {
        self.skip_white_space();
        let rest = self.rest();
        // The first test is of the letter case, and the second that the word ends there.
        let longest = words
            .iter()
            .filter(|&word| rest.starts_with(word) && starts_with_word(rest, word))
            .max_by_key(|word| word.len());
        let Some(word) = longest else {
            return Err(self.expected(format!("{} as {what}", one_of(words))));
        };
        let start = self.offset;
        self.offset += word.len();
        Ok(self.span(start..self.offset))
    }

    /// Takes the content of a cell: 0, or a tile, which is one of the `words` if there are any.
    pub fn take_tile(
        &mut self,
        words: Option<&[String]>,
        what: impl Display,
    ) -> Result<(Tile, Span), Diagnostic> {
        if let Some(words) = words {
            return self.take_tile_word(words, what);
        }
        let (number, span) = self.take_number(what)?;
        let Some(tile) = Tile::new(number) else {
            let message = format!("{} is not a tile", span.quoted());
            let label = "a cell holds 0, or a power of two up to 2^63";
            let help = "for a problem with other tiles, use `--tiles` and `--reference`";
            return Err(bad_input(message, &span, label).with_help(help));
        };
        Ok((tile, span))
    }

    fn take_tile_word(
        &mut self,
        words: &[String],
        what: impl Display,
    ) -> Result<(Tile, Span), Diagnostic> {
        let mut choices = vec!["0"];
        choices.extend(words.iter().map(String::as_str));
        let span = self.take_one_of(&choices, what)?;
        let tile = match words.iter().position(|word| word == span.as_str()) {
            Some(index) => tile_of_word(index),
            None => Tile::EMPTY,
        };
        Ok((tile, span))
    }
}

pub(super) fn bad_input(message: String, span: &Span, label: &str) -> Diagnostic {
    Diagnostic::new(Code::BadInput, message).at(span, label)
}

/// The error for an input that breaks a limit at this place.
pub(super) fn broken_limit(fault: &Inexpressible, span: &Span) -> Diagnostic {
    let message = format!("the input breaks a limit: {fault}");
    bad_input(message, span, "outside the limit")
}

/// How many runs of digits a text has.
pub(super) fn count_numbers(text: &str) -> usize {
    text.split(|character| !is_digit(character))
        .filter(|digits| !digits.is_empty())
        .count()
}

/// Whether a text starts with a word, in any letter case, and not with a longer one.
pub(super) fn starts_with_word(text: &str, word: &str) -> bool {
    if !starts_with_any_case(text, word) {
        return false;
    }
    let goes_on = word.ends_with(char::is_alphanumeric)
        && text[word.len()..].starts_with(char::is_alphanumeric);
    !goes_on
}

pub(super) fn starts_with_any_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
