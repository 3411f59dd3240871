//! From a source to a stream of items, one statement at a time.

use std::sync::Arc;

use super::cursor::Cursor;
use super::grammar::{self, Rule};
use super::grid::{Grid, Holds};
use super::head::{self, Head};
use super::line_memory::LineMemory;
use super::phrases::Phrases;
use super::{Action, Command, Operations, Statement, mistake, stray};
use crate::board::{Direction, Operation};
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::{self, Source};

/// About the most operations in one item.
const BATCH: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Operations(Arc<Operations>),
    Command(Statement),
    /// With the part of the script's state that the broken statement was to set.
    Error(Diagnostic, Option<Part>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Keypad,
    /// A `test` statement.
    Case,
}

/// A source of items. It goes on after an error, with the next statement.
pub(crate) trait Items {
    /// `before_read` runs before anything that may wait on another program.
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item>;
}

pub(crate) struct Parser {
    cursor: Cursor,
    memory: LineMemory,
    /// Each with what `is_joined` is after it.
    phrases: Phrases<(Operation, bool)>,
    /// Whether only spaces or commas stand between the last operation and the cursor.
    is_joined: bool,
    /// Whether the cursor is still inside a broken statement.
    must_recover: bool,
    /// What ended the last stretch of operations.
    held: Option<Parsed>,
}

enum Parsed {
    Operation(Operation),
    Letters(Span),
    Item(Item),
}

impl Parser {
    pub fn new(source: Source) -> Self {
        Self::at(Cursor::new(source))
    }

    /// Reads on from the start of a statement in a text that is all there.
    pub fn within(text: &Arc<SourceChunk>, offset: usize) -> Self {
        Self::at(Cursor::within(Arc::clone(text), offset))
    }

    fn at(cursor: Cursor) -> Self {
        Self {
            cursor,
            memory: LineMemory::default(),
            phrases: Phrases::default(),
            is_joined: false,
            must_recover: false,
            held: None,
        }
    }

    /// The operations from the cursor on, as far as the text in hand goes.
    fn gather(&mut self, before_read: &mut dyn FnMut()) -> Operations {
        let (mut operations, mut origin) = (Vec::new(), self.cursor.here());
        // Where the current line and its operations start, if all of it is read here.
        let mut line = None;
        loop {
            if self.cursor.is_at_line_start() {
                let text = self.cursor.chunk.content().as_bytes();
                if let Some((start, first)) = line {
                    self.memory.remember(&text[start..], &operations[first..]);
                }
                self.cursor.offset +=
                    self.memory.recall(&text[self.cursor.offset..], &mut operations, BATCH);
                line = Some((self.cursor.offset, operations.len()));
            }
            origin.range.end = self.cursor.offset;
            if self.cursor.rest().is_empty() || operations.len() >= BATCH {
                return Operations::of_statements(operations, origin);
            }
            let start = self.cursor.offset;
            if let Some(((operation, is_joined), length)) =
                self.phrases.recall(self.cursor.rest().as_bytes())
            {
                operations.push(operation);
                (self.cursor.offset, self.is_joined) = (start + length, is_joined);
                continue;
            }
            match self.statement(before_read) {
                Parsed::Operation(operation) => {
                    let text = &self.cursor.chunk.content().as_bytes()[start..];
                    self.phrases.remember(
                        text,
                        self.cursor.offset - start,
                        (operation, self.is_joined),
                    );
                    operations.push(operation);
                }
                Parsed::Letters(letters) if letters.range.len() < BATCH => {
                    operations.extend(swipes(&letters));
                }
                other => {
                    self.held = Some(other);
                    return Operations::of_statements(operations, origin);
                }
            }
        }
    }

    /// The first batch of a long word. The rest is held.
    fn spell_out(&mut self, letters: &Span) -> Operations {
        let length = letters.range.len().min(BATCH);
        let rest = letters.part(length, letters.range.len() - length);
        self.held = (!rest.range.is_empty()).then_some(Parsed::Letters(rest));
        let batch = letters.part(0, length);
        Operations::of_letters(swipes(&batch), batch)
    }

    fn statement(&mut self, before_read: &mut dyn FnMut()) -> Parsed {
        let start = self.cursor.offset;
        let mut part = None;
        self.try_statement(&mut part, before_read).unwrap_or_else(|error| {
            self.is_joined = false;
            self.must_recover = self.cursor.offset == start || !self.cursor.is_at_line_start();
            let span = self.cursor.here().with_range(start..start);
            if self.cursor.is_binary(&span) {
                self.cursor.abandon();
                return Parsed::Item(Item::Error(source::not_text(&span), None));
            }
            Parsed::Item(Item::Error(error, part))
        })
    }

    fn try_statement(
        &mut self,
        part: &mut Option<Part>,
        before_read: &mut dyn FnMut(),
    ) -> Result<Parsed, Diagnostic> {
        let was_joined = std::mem::take(&mut self.is_joined);
        let whole = grammar::parse(Rule::statement, &self.cursor.chunk, self.cursor.offset);
        let (Some(first), Some(node)) = (whole.children().next(), whole.children().last()) else {
            let (token, nothing) =
                (grammar::token(&self.cursor.chunk, whole.end()), self.cursor.here());
            let end =
                token.is(Rule::stop).then(|| token.end()).ok_or_else(|| stray::diagnose(&token));
            let start = whole.end();
            self.cursor.offset = *end.as_ref().unwrap_or(&start);
            return end.map(|_| Parsed::Letters(nothing));
        };
        *part = match node.rule() {
            Rule::init => Some(Part::Board),
            Rule::layout | Rule::hop_rule => Some(Part::Keypad),
            Rule::test => Some(Part::Case),
            _ => None,
        };
        let (span, end) = (first.span().through(&node.span()), node.end());
        let head = head::lower(&node);
        self.cursor.offset = span.range.start;

        let command = match head? {
            Head::Letters => {
                return self.end_operation(&span, false).map(|()| Parsed::Letters(span));
            }
            Head::Operation(operation) => {
                let is_put = operation.direction.is_none();
                return self.end_operation(&span, is_put).map(|()| Parsed::Operation(operation));
            }
            Head::Command(command) => {
                self.cursor.offset = span.range.end;
                command
            }
            Head::Before(grid_use) => {
                self.cursor.offset = end;
                grid_use.command(&Grid::read(&mut self.cursor, grid_use.holds(), before_read)?)?
            }
        };
        let span = span.through(&self.cursor.here());
        if was_joined {
            return Err(Diagnostic::new(
                Code::Unexpected,
                "only a swipe or a `P` may follow an operation directly",
            )
            .at(&span, "another statement")
            .with_help("put a `;` or a line end before it"));
        }
        self.end_command(&command)?;
        let action = Action::Command(command);
        Ok(Parsed::Item(Item::Command(Statement { action, span })))
    }

    fn end_operation(&mut self, span: &Span, is_put: bool) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &span.chunk, span.range.end);
        let last = ending.children().last().map(|last| last.rule());
        let is_joined = last == Some(Rule::separator);
        // A fourth number casts doubt on the first three, so the `P` must not run.
        let goes_on = is_put
            && is_joined
            && !ending.span().after().trim_start().starts_with(char::is_alphabetic);
        if last == Some(Rule::missing) || goes_on {
            self.cursor.offset = span.range.end;
            return Err(mistake::surplus(&ending.token(), None));
        }
        (self.cursor.offset, self.is_joined) = (ending.end(), is_joined);
        Ok(())
    }

    fn end_command(&mut self, command: &Command) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &self.cursor.chunk, self.cursor.offset);
        if !ending.children().required().is(Rule::stop) {
            return Err(mistake::surplus(&ending.token(), Some(command)));
        }
        self.cursor.offset = ending.end();
        Ok(())
    }

    /// Passes over the rest of a broken statement, with any grid in it.
    fn recover(&mut self, before_read: &mut dyn FnMut()) {
        while !self.cursor.rest().is_empty() {
            self.cursor.offset =
                grammar::parse(Rule::skipped, &self.cursor.chunk, self.cursor.offset).end();
            if !self.cursor.rest().starts_with('[') {
                return;
            }
            if Grid::read(&mut self.cursor, Holds::Tiles, before_read).is_err()
                && self.cursor.is_at_line_start()
            {
                return;
            }
        }
    }
}

impl Items for Parser {
    fn next_item(&mut self, before_read: &mut dyn FnMut()) -> Option<Item> {
        loop {
            let operations = match self.held.take() {
                Some(Parsed::Item(item)) => return Some(item),
                Some(Parsed::Letters(letters)) => self.spell_out(&letters),
                _ => {
                    if std::mem::take(&mut self.must_recover) {
                        self.recover(before_read);
                    }
                    match self.cursor.refill(before_read) {
                        Ok(has_more) => has_more.then_some(())?,
                        Err(error) => return Some(Item::Error(error, None)),
                    }
                    self.gather(before_read)
                }
            };
            if !operations.list().is_empty() {
                return Some(Item::Operations(Arc::new(operations)));
            }
        }
    }
}

impl Iterator for Parser {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.next_item(&mut || {})
    }
}

/// The letters have been judged already.
fn swipes(letters: &Span) -> Vec<Operation> {
    let swipe =
        |letter| Operation::swipe(Direction::from_letter(letter).unwrap_or(Direction::Left));
    letters.as_str().bytes().map(swipe).collect()
}
