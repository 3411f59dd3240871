//! The lenient forms of queries, `print`, `expect` and `test`.

use super::Reader;
use crate::language::syntax::error::Habit;
use crate::language::syntax::repair::draft::{Kind, Token, span_of, unquoted};
use crate::language::syntax::repair::words;
use crate::language::syntax::{Comparison, keywords, string_literal};

impl Reader<'_> {
    /// `max`, `the largest tile`, `sum(board)`, `board.sum()`, `cell(1, 2)`.
    fn query(&mut self) -> Option<String> {
        self.skip("final current game");
        if let [board, dot, method, ..] = self.rest
            && words::is_named(board, "board")
            && dot.is(".")
            && keywords::queries().iter().any(|query| words::is_named(method, query))
        {
            self.skip(&board.text);
        }
        if let [board, open, row, _, _, column, close, rest @ ..] = self.rest
            && words::is_named(board, "board")
            && open.is("[")
            && let (Some(row), Some(column)) = (row.count(), column.count())
            && close.is("]")
        {
            // The indices may count from 1 after all, so the fix is only possible.
            self.habit = Some((Habit::IndexedQuery, board.span.through(&close.span)));
            (self.rest, self.is_certain) = (rest, false);
            return Some(format!("cell {} {}", row.checked_add(1)?, column.checked_add(1)?));
        }
        Some(match self.keyword(&keywords::queries())? {
            "cell" => format!("cell {}", self.place()?),
            "best" => {
                self.skip("= tile in within of after");
                let swipes = self.last_number()?;
                if let Some(unit) = self.take("moves swipes steps") {
                    self.note(Habit::Extra(""), &unit.span);
                }
                format!("best {swipes}")
            }
            "keypad" => self
                .attempt(Self::count)
                .map_or("keypad".to_owned(), |count| format!("keypad {count}")),
            query => {
                self.attempt(|reader| {
                    let first = reader.take("( _ of on tile value state")?;
                    reader.note(Habit::Extra(""), &first.span);
                    while reader.take("of on the all tile tiles value board grid").is_some() {}
                    Some(())
                });
                query.to_owned()
            }
        })
    }

    /// `print(sum)`, `show the board`, `print sum, max`.
    pub(super) fn print(&mut self) -> Option<String> {
        let first = self.rest.first()?;
        self.keyword(&["print"])?;
        if self.rest.is_empty() || self.is_at_end() && !self.rest[0].is(",") {
            // On its own, such a word is more likely a title.
            self.is_certain &= !first.is("output log write get draw");
            self.skip("?");
            return Some("print".to_owned());
        }
        self.skip("_ out me =");
        if let [text, comma, ..] = self.rest
            && text.kind == Kind::Quoted
            && comma.is(", +")
        {
            self.note(Habit::Text, &text.span);
            (self.rest, self.is_certain) = (&self.rest[2..], false);
        }
        let mut queries = vec![self.query()?];
        loop {
            let (start, habit) = (self.rest, self.habit.clone());
            let Some(query) = self.attempt(|reader| {
                while reader.take(") , and &").is_some() {}
                // `max score` and `board sum` read as one thing.
                let is_listed = reader.rest.len() < start.len();
                let query = reader.query()?;
                reader.is_certain &= is_listed
                    || queries.iter().chain([&query]).all(|query| query == "sum" || query == "max")
                        && queries[0] == "sum";
                Some(query)
            }) else {
                return Some(format!("print {}", queries.join("; print ")));
            };
            self.habit = habit;
            self.note(Habit::SeveralQueries, &span_of(&start[..start.len() - self.rest.len()])?);
            queries.push(query);
        }
    }

    /// `assert sum == 88`, `expect(max).toBe(32)`, `expect 88 = sum`, `expect [4 0 / 0 4]`.
    pub(super) fn expect(&mut self) -> Option<String> {
        self.keyword(&["expect"])?;
        self.skip("that if equal equals true output result");
        if self.take("eq").is_some() {
            self.take("!");
        }
        let mut conditions =
            vec![self.attempt(Self::condition).or_else(|| self.reversed_condition())?];
        while let Some(condition) = self.attempt(|reader| {
            let and = reader.take(", and &&")?;
            reader.note(Habit::SeveralQueries, &and.span);
            reader.condition()
        }) {
            conditions.push(condition);
        }
        let statements = format!("expect {}", conditions.join("; expect "));
        // The message of an `assert` becomes a comment.
        let ends_line = self.draft.span.after().starts_with(['\r', '\n']);
        if let [comma, message, closing @ ..] = self.rest
            && comma.is(",")
            && message.kind == Kind::Quoted
            && closing.iter().all(|token| token.is(")"))
            && ends_line
        {
            self.rest = &[];
            return Some(format!("{statements} # {}", message.text));
        }
        Some(statements)
    }

    fn condition(&mut self) -> Option<String> {
        let query = self.query()?;
        let sign = self.comparison()?.sign();

        let value = match self.rest.first() {
            None if query == "board" && self.has_rows_below() => {
                return Some(format!("board {sign}"));
            }
            None => {
                self.is_certain = false;
                "?".to_owned()
            }
            Some(blank) if blank.is("?") => {
                while self.take("?").is_some() {}
                "?".to_owned()
            }
            Some(_) if query == "board" => self.grid()?,
            Some(_) => self.last_number()?,
        };
        Some(format!("{query} {sign} {value}"))
    }

    /// The value first, or a grid alone.
    fn reversed_condition(&mut self) -> Option<String> {
        self.skip("=");
        let Some(first) = self.rest.first() else {
            return self.has_rows_below().then(|| "board =".to_owned());
        };
        let reversed = self.attempt(|reader| {
            let value = reader.last_number()?;
            reader.note(Habit::ValueBeforeQuery, &first.span);
            let sign = reader.comparison()?.reversed().sign();
            Some(format!("{} {sign} {value}", reader.query()?))
        });
        reversed.or_else(|| {
            self.habit = Some((Habit::NoQuery, span_of(self.rest)?));
            if first.is("[ {")
                || self.rest.iter().filter(|token| token.kind == Kind::Number).count() > 3
            {
                return Some(format!("board = {}", self.grid()?));
            }
            let value = self.last_number()?;
            self.or(format!("expect max = {value}"));
            Some(format!("sum = {value}"))
        })
    }

    /// A sign, words such as `is at least`, or nothing, which means `=`.
    fn comparison(&mut self) -> Option<Comparison> {
        const FILLER: &str = "is be to should must equal equals eq than at";
        let mut comparison = None;
        while let Some(token) = self.rest.first() {
            let found = match token.text.as_str() {
                _ if token.kind == Kind::Quoted => break,
                "=" | "==" | "===" | "->" | "→" | ":=" => Some(Comparison::Equal),
                "!=" | "!==" | "<>" | "≠" | "not" => Some(Comparison::NotEqual),
                "<" | "less" | "below" => Some(Comparison::Less),
                "<=" | "=<" | "≤" | "most" => Some(Comparison::AtMost),
                ">" | "greater" | "more" | "above" => Some(Comparison::Greater),
                ">=" | "≥" | "least" => Some(Comparison::AtLeast),
                "=>" => {
                    self.is_certain = false;
                    Some(Comparison::AtLeast)
                }
                _ if token.is(FILLER) || token.is("( ) , : . _") => None,
                _ => break,
            };
            if found.is_none_or(|found| token.text != found.sign() && token.text != "==") {
                self.note(Habit::Comparison, &token.span);
            }
            // Two of them, as in `not less` or `> =`, are beyond this reader.
            if comparison.is_some() && found.is_some() {
                return None;
            }
            (comparison, self.rest) = (comparison.or(found), &self.rest[1..]);
        }
        Some(comparison.unwrap_or(Comparison::Equal))
    }

    /// A query with no keyword before it: `sum`, `max == 32`, `The score should be 8`.
    pub(super) fn lone_query(&mut self) -> Option<String> {
        let start = self.rest;
        let is_alone = start.len() == self.draft.tokens.len();
        if let Some(query) = self.attempt(|reader| {
            reader.query().filter(|query| query != "keypad" && reader.is_at_end())
        }) {
            let is_heading = start[0].is("moves move tiles board grid total");
            if is_heading && start[0].span.as_str().starts_with(char::is_uppercase) {
                return None;
            }
            self.is_certain &= (is_alone || start[0].span.before().ends_with('.')) && !is_heading;
            self.skip("?");
            return Some(format!("print {query}"));
        }
        let condition = self.condition().filter(|condition| !condition.ends_with('?'))?;
        let read = &start[..start.len() - self.rest.len()];
        self.habit = Some((Habit::NoExpect, span_of(read)?));
        // `score = 0` may be an assignment, and `Sum: 88` a copy of some output.
        self.is_certain &= read.iter().any(|token| token.is("== === != <= >= < > should must"));
        if let Some(put) = condition.strip_prefix("cell ").filter(|_| !self.is_certain) {
            self.or(format!("P {}", put.replace("= ", "")));
        }
        Some(format!("expect {condition}"))
    }

    /// `test 'name'`, `test: two pairs`, `it("name", () =>`.
    pub(super) fn test(&mut self) -> Option<String> {
        let is_exact = self.rest.first()?.is("test");
        self.keyword(&["test"])?;
        let quoted = self.attempt(|reader| {
            reader.skip("case name =");
            let name = reader.take_if(|token| token.kind == Kind::Quoted)?;
            reader
                .rest
                .first()
                .is_none_or(|next| !name.touches(next) || next.kind == Kind::Sign)
                .then_some(name)
        });
        if let Some(name) = quoted {
            self.skip("=> function do");
            let written = name.span.as_str();
            if written.starts_with('"') && written.ends_with('"') {
                return Some(format!("test {written}"));
            }
            self.note(Habit::OtherQuotes, &name.span);
            return Some(format!("test {}", string_literal(&name.text)));
        }
        self.skip("-");
        let mut tokens = std::mem::take(&mut self.rest);
        while let [kept @ .., last] = tokens
            && last.is(": ( )")
        {
            tokens = kept;
        }
        let span = span_of(tokens).filter(|span| is_exact && !span.as_str().contains('"'))?;
        let name = span.as_str();
        let name = if name.len() > 2 && name.starts_with('\'') && name.ends_with('\'') {
            unquoted(name)
        } else {
            name
        };
        self.note(Habit::UnquotedName, &span);
        // `test sum = 88` is a check, and `test one L` may end in a swipe.
        let is_code = |token: &Token| {
            token.is("= == != < <= > >= { print expect init")
                || words::is_swipes(token) && !token.span.as_str().contains(char::is_lowercase)
        };
        if tokens.iter().any(is_code) {
            self.or(format!("expect {name}"));
        }
        Some(format!("test {}", string_literal(name)))
    }
}
