//! A lenient reader: the words and numbers of a statement, with any punctuation, spelling and filler
//! words around them. It writes the statement again as the language has it.

mod board;
mod check;
mod keypad;

use super::draft::{Draft, Kind, Token, span_of};
use super::words::{self, HEADINGS};
use super::{Proposal, headings};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::error::{Habit, rewrite};
use crate::language::syntax::{keywords, lower};

/// What carries no meaning inside a statement.
const NOISE: &str = "( ) , : . _ the";
const ARROWS: &str = "→ -> --> => >";
const SEPARATORS: &str = ", . & && + / | - ] ) ! and then next finally now";
/// What a method is called on, as in `game.left()` and `console.log(sum)`.
const RECEIVERS: &str = "game board grid self this ops console system out fmt";

pub(super) fn restate(draft: &Draft, error: &Diagnostic) -> Option<Proposal> {
    let mut reader = Reader::new(draft, &draft.tokens, error.span()?.range.start);
    let text = reader.statements().filter(|text| text != draft.span.as_str())?;
    let texts = std::iter::once(&text).chain(&reader.alternative);
    let fixes = texts.map(|text| rewrite(&draft.span, text, reader.is_certain)).collect();
    Some(Proposal { habit: reader.habit, fixes, ..Proposal::default() })
}

/// The `test` statement that these tokens clearly mean.
pub(super) fn test_statement(draft: &Draft, tokens: &[Token]) -> Option<String> {
    let mut reader = Reader::new(draft, tokens, 0);
    let text = reader.test()?;
    reader.skip("");
    (reader.rest.is_empty() && reader.is_certain).then_some(text)
}

#[derive(Clone)]
struct Reader<'a> {
    draft: &'a Draft,
    rest: &'a [Token],
    /// Where the parser stopped. What comes before is valid, however it looks.
    error_start: usize,
    /// The first departure from the language's own form.
    habit: Option<(Habit, Span)>,
    is_certain: bool,
    /// A second reading of a lone statement.
    alternative: Option<String>,
}

impl<'a> Reader<'a> {
    fn new(draft: &'a Draft, rest: &'a [Token], error_start: usize) -> Self {
        Self { draft, rest, error_start, habit: None, is_certain: true, alternative: None }
    }

    /// All the tokens, as one statement or several.
    fn statements(&mut self) -> Option<String> {
        self.label();
        let (mut text, mut previous) = (String::new(), String::new());
        let (mut gaps, mut arrows, mut is_any_word_long) = (0, 0, false);
        loop {
            let statement = self.statement()?;
            self.name_subject(&statement);
            if !text.is_empty() {
                text +=
                    if is_operation(&previous) && is_operation(&statement) { " " } else { "; " };
                if explains(&previous, &statement) {
                    return None;
                }

                (gaps, self.alternative) = (gaps + 1, None);
            }
            text += &statement;
            is_any_word_long |= statement.len() > 1
                && statement.bytes().all(|letter| b"LRUDlrud".contains(&letter));
            previous = statement;
            self.separators();
            if self.rest.is_empty() {
                // Unless it stands between every two swipes, an arrow may be a swipe itself.
                let is_clear = arrows == 0 || arrows == gaps && !is_any_word_long;
                self.is_certain &= is_clear;
                return (is_clear || !self.draft.has("→")).then_some(text);
            }
            if let Some(arrow) = self.take(ARROWS) {
                self.note(
                    if arrow.is("→") { Habit::MixedArrows } else { Habit::Separator },
                    &arrow.span,
                );
                arrows += 1;
            }
        }
    }

    fn statement(&mut self) -> Option<String> {
        let forms = [
            Self::swipes,
            Self::put,
            Self::assignment,
            Self::init,
            Self::print,
            Self::expect,
            Self::test,
            Self::keypad,
            Self::lone_query,
        ];
        while let [receiver, dot, method, ..] = self.rest
            && receiver.is(RECEIVERS)
            && dot.is(".")
            && dot.touches(method)
        {
            self.note(Habit::Extra(""), &receiver.span.through(&dot.span));
            self.rest = &self.rest[2..];
        }
        forms.into_iter().find_map(|form| self.attempt(form))
    }

    /// What may open a list of operations: `Moves:`, `moves =`, `First,` or a bracket.
    fn label(&mut self) {
        if let [name, sign, first, ..] = self.rest
            && name.is(HEADINGS)
            && sign.is(": =")
            && first.kind != Kind::Number
        {
            self.note(Habit::Label, &name.span.through(&sign.span));
            self.rest = &self.rest[2..];
        }
        while let Some(opening) = self.take("[ ( , first then now next finally please") {
            self.note(Habit::Extra(""), &opening.span);
        }
    }

    fn separators(&mut self) {
        loop {
            let is_call = matches!(self.rest, [open, close, ..] if open.is("(") && close.is(")"));
            let Some(separator) = self.take(if is_call { "(" } else { SEPARATORS }) else { return };
            let is_last = self.rest.iter().all(|token| token.kind == Kind::Sign);
            self.note(if is_last { Habit::Trailing } else { Habit::Separator }, &separator.span);
        }
    }

    /// Tells a [`Habit::Extra`] which statement it turned out to be in.
    fn name_subject(&mut self, statement: &str) {
        if let Some((Habit::Extra(subject @ ""), _)) = &mut self.habit {
            let first = statement.split(' ').next().unwrap_or_default();
            *subject =
                keywords::all().into_iter().find(|&keyword| keyword == first).unwrap_or("left");
        }
    }

    /// Reads a part, or leaves the reader as it was.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.clone();
        read(self).or_else(|| {
            *self = before;
            None
        })
    }

    fn note(&mut self, habit: Habit, span: &Span) {
        if self.habit.is_none() && span.range.end > self.error_start {
            self.habit = Some((habit, span.clone()));
        }
    }

    fn or(&mut self, alternative: String) {
        (self.is_certain, self.alternative) = (false, Some(alternative));
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<&'a Token> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| is_wanted(first))?;
        self.rest = rest;
        Some(first)
    }

    fn take(&mut self, words: &str) -> Option<&'a Token> {
        self.take_if(|token| token.is(words))
    }

    /// Passes over noise and these words.
    fn skip(&mut self, words: &str) {
        while let Some(extra) = self.take_if(|token| token.is(NOISE) || token.is(words)) {
            if !extra.is(",") {
                self.note(Habit::Extra(""), &extra.span);
            }
        }
    }

    fn has_rows_below(&self) -> bool {
        self.draft.below().is_some_and(|line| headings::is_row(&line))
    }

    /// Whether the statement can end here, with only noise left before the next one.
    fn is_at_end(&self) -> bool {
        self.rest
            .iter()
            .find(|token| !token.is("( ) . ? !"))
            .is_none_or(|next| next.is(", and then"))
    }

    /// The next word, if it is one of the `known` by its spelling, another name or a misspelling.
    fn keyword(&mut self, known: &[&'static str]) -> Option<&'static str> {
        let (token, rest) = self.rest.split_first()?;
        let only = |is_meant: &dyn Fn(&str) -> bool| {
            let mut meant = known.iter().copied().filter(|keyword| is_meant(keyword));
            meant.next().filter(|_| meant.next().is_none())
        };
        let is_name = token.kind == Kind::Name;
        let keyword = only(&|keyword| is_name && token.text.eq_ignore_ascii_case(keyword))
            .or_else(|| {
                let keyword = only(&|keyword| token.is(words::other_names(keyword)))?;
                self.note(Habit::OtherName(keyword), &token.span);
                Some(keyword)
            })
            .or_else(|| {
                let keyword =
                    only(&|keyword| is_name && words::is_misspelling(&token.text, keyword))?;
                self.note(Habit::Misspelt(keyword), &token.span);
                Some(keyword)
            })?;
        self.rest = rest;
        Some(keyword)
    }

    /// The same, or such a word in quotes.
    fn name(&mut self, known: &[&'static str]) -> Option<&'static str> {
        self.keyword(known).or_else(|| {
            let first = self.rest.first().filter(|first| first.kind == Kind::Quoted)?;
            let name = known.iter().find(|name| name.eq_ignore_ascii_case(&first.text))?;
            self.note(Habit::Quoted, &first.span);
            self.rest = &self.rest[1..];
            Some(*name)
        })
    }

    fn number(&mut self) -> Option<String> {
        let is_digits =
            |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let token = self.take_if(|token| {
            token.kind == Kind::Number || token.kind == Kind::Quoted && is_digits(&token.text)
        })?;
        if token.text != token.span.as_str() {
            self.note(
                if token.kind == Kind::Quoted { Habit::Quoted } else { Habit::Notation },
                &token.span,
            );
        }
        // `2L` is a number in C, and `2U` too.
        self.is_certain &=
            !self.rest.first().is_some_and(|next| next.kind == Kind::Name && token.touches(next));
        Some(token.text.clone())
    }

    /// A number that ends its part of a statement, so that a comma in it can only group thousands.
    fn last_number(&mut self) -> Option<String> {
        let mut number = self.number()?;
        while let [comma, group, rest @ ..] = self.rest
            && comma.is(",")
            && comma.touches(group)
            && group.count().is_some()
            && group.text.len() == 3
        {
            number += &group.text;
            self.rest = rest;
        }
        Some(number)
    }

    /// A grid as it is written, without the parentheses that were opened before it.
    fn grid(&mut self) -> Option<String> {
        let count = |tokens: &[Token], sign| tokens.iter().filter(|token| token.is(sign)).count();
        let is_end = |&at: &usize| {
            let (grid, rest) = self.rest.split_at(at);
            grid[at - 1].is("] }")
                && (rest[0].kind == Kind::Name || rest[0].is("."))
                && count(grid, "[ {") == count(grid, "] }")
        };
        let mut grid;
        (grid, self.rest) =
            self.rest.split_at((1..self.rest.len()).find(is_end).unwrap_or(self.rest.len()));
        while let [kept @ .., last] = grid
            && last.is(")")
            && count(grid, ")") > count(grid, "(")
        {
            grid = kept;
        }
        Some(span_of(grid)?.as_str().to_owned())
    }
}

fn is_operation(statement: &str) -> bool {
    statement.starts_with("P ") || lower::is_swipes(statement)
}

/// Whether one is the name of the other, as in `L - left`, which is more likely one swipe than two.
pub(super) fn explains(one: &str, other: &str) -> bool {
    let is_name_of = |name: &str, letter: &str| {
        lower::named_direction(name).is_some() && name[..1].eq_ignore_ascii_case(letter)
    };
    is_name_of(one, other) || is_name_of(other, one)
}
