//! The lenient forms of swipes, `P` and `init`.

use super::Reader;
use crate::board::Direction;
use crate::language::syntax::error::Habit;
use crate::language::syntax::lower;
use crate::language::syntax::repair::draft::{Kind, Token, span_of};
use crate::language::syntax::repair::words::{self, SWIPE_VERBS};

const ROW: &str = "row r";
const COLUMN: &str = "column col c";
const VALUE: &str = "value val v = := to with";

impl Reader<'_> {
    /// `move left`, `swipe("L")`, `moveLeft()`, `rigth`.
    pub(super) fn swipes(&mut self) -> Option<String> {
        let is_verb =
            |token: &Token| token.is(SWIPE_VERBS) || words::is_misspelling(&token.text, "swipe");
        if let Some(verb) = self.take_if(is_verb) {
            self.note(Habit::Extra(""), &verb.span);
            self.skip("to all tiles board direction dir =");
        }
        let is_letters = |token: &Token| token.text.is_ascii() && lower::is_swipes(&token.text);
        match self.take_if(is_letters) {
            Some(quoted) if quoted.kind == Kind::Quoted => {
                self.note(Habit::Quoted, &quoted.span);
                Some(quoted.text.clone())
            }
            Some(word) => Some(word.span.as_str().to_owned()),
            None => {
                let name = self.keyword(&Direction::ALL.map(Direction::name))?;
                // Before other words, `let` or `light` is more likely a word of its own.
                let is_word = |next: &Token| {
                    next.kind == Kind::Name && !is_letters(next) && !next.is("and then p")
                };
                (!self.rest.first().is_some_and(is_word)).then(|| name.to_owned())
            }
        }
    }

    /// `put(1, 2, 4)`, `P(1,2)=4`, `P row=1 col=2 value=4`, `place a 4 at (1, 2)`.
    pub(super) fn put(&mut self) -> Option<String> {
        let is_other_name = !self.rest.first()?.is("p");
        self.keyword(&["P"])?;
        self.skip("a new tile cell");
        let value_first = self.attempt(|reader| {
            reader.skip(VALUE);
            let (span, value) = (&reader.rest.first()?.span, reader.last_number()?);
            reader.take("tile");
            reader.rest.first().filter(|next| next.is("at in on into onto @ ("))?;
            reader.note(Habit::ValueFirst, span);
            Some(format!("P {} {value}", reader.place()?))
        });
        value_first.or_else(|| {
            let place = self.place()?;
            self.skip("] | /");
            self.skip(VALUE);
            let value = self.last_number()?;
            // In `spawn(2, 1, 1)`, the 2 is more likely the tile.
            self.is_certain &= !(is_other_name && value == "1");
            Some(format!("P {place} {value}"))
        })
    }

    /// A row and a column. If they are named, they may come in either order.
    pub(super) fn place(&mut self) -> Option<String> {
        self.skip("at in on into onto @ cell position pos [ | / =");
        if let Some(place) = self.attempt(Self::cell_name) {
            return Some(place);
        }
        let coordinate = |reader: &mut Self, name| {
            reader.skip("] [ | / and");
            let is_named = reader.rest.first()?.is(name);
            reader.skip(name);
            reader.skip("=");
            Some((reader.number()?, is_named))
        };
        let pair = |reader: &mut Self, names: [&'static str; 2]| {
            Some([coordinate(reader, names[0])?, coordinate(reader, names[1])?])
        };
        let [(row, _), (column, _)] =
            self.attempt(|reader| pair(reader, [ROW, COLUMN])).or_else(|| {
                let [column, row] = pair(self, [COLUMN, ROW])?;
                (column.1 && row.1).then_some([row, column])
            })?;
        Some(format!("{row} {column}"))
    }

    /// `B3`. A chess player would count its rows from the bottom, and `r2 c3` names both numbers.
    fn cell_name(&mut self) -> Option<String> {
        let [letter, row, rest @ ..] = self.rest else { return None };
        let column = "abcdefgh".find(&letter.text).filter(|_| letter.text.len() == 1)? + 1;
        if !letter.touches(row) || rest.iter().take(2).any(|next| next.is(ROW)) {
            return None;
        }
        self.habit = Some((Habit::CellName, letter.span.through(&row.span)));
        (self.rest, self.is_certain) = (rest, false);
        Some(format!("{} {column}", row.count()?))
    }

    /// `board = [[...]]`, `int grid[4][4] = {...}`, `Board:` above its rows, and `board[0][1] = 4`.
    pub(super) fn assignment(&mut self) -> Option<String> {
        const DECLARATION: &str = "let const var val auto mut int long vec list my set initial starting start [ ] < > , _";
        let start = self.rest;
        self.skip(DECLARATION);
        let is_declaration = self.rest.len() < start.len();
        let name =
            self.take_if(|token| words::is_named(token, "board") || token.is("b g m arr mat"))?;
        let is_grid_next = |pair: &[Token]| pair[0].is("=") && pair[1].is("[ {");
        if !words::is_named(name, "board") && !self.rest.windows(2).any(is_grid_next) {
            return None;
        }
        if !is_declaration && let Some(put) = self.attempt(Self::indexed) {
            return Some(put);
        }
        // Its dimensions or its type.
        let is_annotated = self.rest.iter().any(|token| token.is("= :="));
        while self
            .take_if(|token| {
                token.is(":")
                    || is_annotated
                        && (token.is(DECLARATION) || is_declaration && token.count().is_some())
            })
            .is_some()
        {}
        self.take("= := is");
        let head = span_of(&start[..start.len() - self.rest.len()])?;
        let grid = match self.rest.first() {
            None => self.has_rows_below().then(String::new)?,
            Some(size) if size.kind == Kind::Size => {
                self.habit = Some((Habit::Assignment, head));
                return Some(format!("init {}", self.take_if(|_| true)?.text));
            }
            Some(first) if first.is("==") => return None,
            Some(_) => format!(" {}", self.grid()?),
        };
        self.habit = Some((Habit::Assignment, head));
        // After swipes, it may just as well be their result.
        let is_operation = |token: &Token| words::is_swipes(token) || token.is("p");
        let follows_operation = |tokens: &[Token]| tokens.iter().any(is_operation);
        let is_after_swipes = if self.draft.is_first() && start.len() == self.draft.tokens.len() {
            self.draft.above().is_some_and(|above| {
                !above.starts_with("test") && follows_operation(&above.through_semicolons().tokens)
            })
        } else {
            true
        };
        if is_after_swipes && !is_declaration {
            self.or(format!("expect board ={grid}"));
        }
        Some(format!("init{grid}"))
    }

    /// `[0][1] = 4`, where the indices may count from 0 or from 1.
    fn indexed(&mut self) -> Option<String> {
        let [_, row, _, _, column, _, equals, value] = self.rest else { return None };
        let (row, column) = (row.count()?, column.count()?);
        if !self.rest[0].is("[") || !equals.is("=") || value.kind != Kind::Number {
            return None;
        }
        (self.habit, self.is_certain) = (Some((Habit::Indexing, self.draft.span.clone())), false);
        if row > 0 && column > 0 {
            self.or(format!("P {row} {column} {}", value.text));
        }
        self.rest = &[];
        Some(format!("P {} {} {}", row.checked_add(1)?, column.checked_add(1)?, value.text))
    }

    /// `new 3x3`, `init(4, 4)`, `start with an empty board`, `init: [2 2 / 0 4]`.
    pub(super) fn init(&mut self) -> Option<String> {
        const FILLER: &str = "a an new board grid game of size with from to as =";
        let start = self.rest;
        let keyword = self.rest.first()?;
        if self.take("size").is_some() {
            self.note(Habit::OtherName("init"), &keyword.span);
        } else {
            self.keyword(&["init"])?;
        }
        if let Some(size) = self.attempt(Self::size_as_arguments) {
            return Some(format!("init {size}"));
        }
        self.skip(FILLER);
        let mut is_empty = self.keyword(&["empty"]).is_some();
        self.skip(FILLER);
        if let Some(size) = self.take_if(|token| token.kind == Kind::Size) {
            if size.text != size.span.as_str() {
                self.note(Habit::SpacedSize, &size.span);
            }
            while let Some(extra) = self.take("empty board grid") {
                self.note(Habit::Extra(""), &extra.span);
            }
            return Some(format!("init {}", size.text));
        }
        is_empty |= self.keyword(&["empty"]).is_some();
        if is_empty {
            return Some("init empty".to_owned());
        }
        let next = self.rest.first();
        if next.is_some_and(|next| next.kind != Kind::Name) {
            let opens_earlier =
                start[..start.len() - self.rest.len()].last().is_some_and(|last| last.is("("));
            // `init(2 0 / 4 8)` is a grid already, and the grid reader has reported on it.
            return self
                .grid()
                .filter(|grid| !opens_earlier || grid.starts_with(['[', '{']))
                .map(|grid| format!("init {grid}"));
        }
        // `reset` may mean an empty board, and `init(board)` one that is written elsewhere.
        let read = &start[..start.len() - self.rest.len()];
        let is_plain = !keyword.is(words::other_names("init"))
            && !keyword.is("size")
            && read[1..].iter().all(|token| token.kind == Kind::Sign);
        if !is_plain && !self.has_rows_below() {
            self.or("init empty".to_owned());
        }
        Some("init".to_owned())
    }

    /// `(4, 4)` or `rows=4 cols=4`.
    fn size_as_arguments(&mut self) -> Option<String> {
        while let Some(noun) = self.take("_ board grid game") {
            self.note(Habit::Extra(""), &noun.span);
        }
        self.rest.first().filter(|first| first.is("( rows"))?;
        self.skip("rows =");
        let rows = self.number()?;
        self.skip("columns cols =");
        let columns = self.number()?;
        self.rest.iter().all(|token| token.is(")")).then(|| format!("{rows}x{columns}"))
    }
}
