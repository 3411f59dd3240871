//! The lenient forms of the keypad's statements.

use super::Reader;
use crate::keypad::{Hop, Layout};
use crate::language::syntax::error::Habit;
use crate::language::syntax::repair::draft::{Kind, Token};
use crate::language::syntax::repair::words;
use crate::language::syntax::{keywords, string_literal};

impl Reader<'_> {
    /// `keypad(2)`, `keypad 3 start A`, `keypad phone`, `set layout = "phone"`, `rule knight`.
    pub(super) fn keypad(&mut self) -> Option<String> {
        if let Some(verb) = self.take("set use") {
            self.note(Habit::Extra(""), &verb.span);
        }
        let has_keyword = self.keyword(&["keypad"]).is_some();
        if has_keyword {
            self.skip("= -");
        }
        let part = self.keyword(&keywords::after("keypad"));
        if part.is_some() {
            self.skip("= to is");
        } else if !has_keyword {
            return None;
        }
        let rest = match part {
            Some("list") => format!("list {}", self.count()?),
            Some("layout") => format!("layout {}", self.layout()?),
            Some(_) => format!("rule {}", self.hops()?),
            None => self
                .attempt(Self::list_after_length)
                .or_else(|| self.attempt(Self::count))
                .or_else(|| Some(format!("rule {}", self.attempt(Self::hops)?)))
                .or_else(|| Some(format!("layout {}", self.layout()?)))?,
        };
        Some(format!("keypad {rest}"))
    }

    /// `3 list from A`.
    fn list_after_length(&mut self) -> Option<String> {
        let count = self.count()?;
        self.habit = Some((Habit::ListAfterLength, self.take("list")?.span.clone()));
        Some(format!("list {count}{}", self.options()))
    }

    fn layout(&mut self) -> Option<String> {
        if self.rest.first()?.is("[ {") {
            return self.grid();
        }
        self.name(&Layout::NAMES).map(str::to_owned)
    }

    fn hops(&mut self) -> Option<String> {
        let mut hops = Vec::new();
        while let Some(hop) = self.attempt(|reader| {
            reader.skip("[ + | / & and or");
            reader.name(&Hop::ALL.map(Hop::name))
        }) {
            hops.push(hop);
        }
        self.take("move moves");
        (!hops.is_empty()).then(|| hops.join(" "))
    }

    /// The number of keys, with `from` and `mod` after it or before it.
    pub(super) fn count(&mut self) -> Option<String> {
        let mut options = self.attempt(Self::key_before_length).unwrap_or_else(|| self.options());
        self.skip("count sequences of length level n =");
        let level = self.last_number()?;
        if let Some(unit) = self.take("keys presses") {
            self.note(Habit::Extra(""), &unit.span);
        }
        options += &self.options();
        Some(level + &options)
    }

    /// The `from 5` of `from 5 4`, where the 4 is not a second key.
    fn key_before_length(&mut self) -> Option<String> {
        let [from, key, length] = self.rest else { return None };
        (from.is("from") && key.count().is_some() && length.count().is_some()).then(|| {
            self.note(Habit::OptionBeforeLength, &from.span.through(&key.span));
            self.rest = &self.rest[2..];
            format!(" from {}", key.text)
        })
    }

    fn options(&mut self) -> String {
        let option = |reader: &mut Self| {
            reader.skip("with -");
            let keyword = reader.keyword(&keywords::count_options())?;
            reader.skip("=");
            let argument = if keyword == "from" { reader.keys()? } else { reader.last_number()? };
            Some(format!(" {keyword} {argument}"))
        };
        std::iter::from_fn(|| self.attempt(option)).collect()
    }

    /// `AB`, `'AB'`, `A, B` or `[A, B]`.
    fn keys(&mut self) -> Option<String> {
        self.skip("at on with from key keys [ =");
        let is_key = |token: &Token| token.kind != Kind::Sign || token.is("*");
        let text = |token: &Token| {
            if token.kind == Kind::Quoted {
                token.text.clone()
            } else {
                token.span.as_str().to_owned()
            }
        };
        let mut last = self.take_if(is_key)?;
        let mut keys = text(last);
        if last.kind == Kind::Quoted && !last.span.as_str().starts_with('"') {
            self.note(Habit::OtherQuotes, &last.span);
        }
        while let Some(next) = self.attempt(|reader| {
            while reader.take(", and or").is_some() {}
            let is_listed = |next: &Token| {
                next.kind == last.kind
                    && text(next).chars().count() == 1
                    && text(last).chars().count() == 1
            };
            reader.take_if(|next| is_key(next) && (last.touches(next) || is_listed(next)))
        }) {
            if !last.touches(next) {
                self.note(Habit::ListedKeys, &next.span);
                self.is_certain &= !words::is_swipes(next) && !next.is("p");
            }
            keys += &text(next);
            last = next;
        }
        self.take("]");
        Some(if keys.bytes().all(|key| key.is_ascii_alphanumeric()) {
            keys
        } else {
            string_literal(&keys)
        })
    }
}
