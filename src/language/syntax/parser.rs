//! From text to one statement at a time. Nothing here is cached or batched.

use super::arrows::{self, ArrowLine};
use super::cursor::Cursor;
use super::error::SyntaxError;
use super::grammar::{self, Rule};
use super::grid::{Grid, Holds};
use super::lower::{self, Head};
use super::{Action, Command, Statement, mistake, stray};
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::source;

/// What one statement is.
pub(super) enum Parsed {
    /// A blank line, a comment or a lone `;`.
    Nothing,
    Operation(Operation, Span),
    /// A word such as `LLUR`, in which each letter is a swipe.
    Letters(Span),
    Command(Statement),
    Error(Diagnostic, Option<Part>),
}

/// The part of a script's state that a broken statement was to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Keypad,
    /// A `test` statement.
    Case,
}

pub(super) struct Parser {
    pub cursor: Cursor,
    /// Whether only spaces or commas stand between the last operation and the cursor.
    pub is_joined: bool,
    /// Whether the cursor is still inside a broken statement.
    must_recover: bool,
    arrow_line: ArrowLine,
}

impl Parser {
    pub fn new(cursor: Cursor) -> Self {
        Self { cursor, is_joined: false, must_recover: false, arrow_line: ArrowLine::default() }
    }

    /// Moves to the next statement, and says whether there is one. `before_read` runs before
    /// anything that may wait on another program.
    pub fn advance(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        if std::mem::take(&mut self.must_recover) {
            self.recover(before_read);
        }
        self.cursor.refill(before_read)
    }

    /// Parses the statement at the cursor, and moves past its ending.
    pub fn statement(&mut self, before_read: &mut dyn FnMut()) -> Parsed {
        let start = self.cursor.offset;
        let mut part = None;
        self.try_statement(&mut part, before_read).unwrap_or_else(|error| {
            self.is_joined = false;
            self.must_recover = self.cursor.offset == start || !self.cursor.is_at_line_start();
            let span = self.cursor.here().with_range(start..start);
            if self.cursor.is_binary(&span) {
                self.cursor.abandon();
                return Parsed::Error(source::not_text(&span), None);
            }
            Parsed::Error(error, part)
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
            let token = grammar::token(&self.cursor.chunk, whole.end());
            let end =
                token.is(Rule::stop).then(|| token.end()).ok_or_else(|| stray::diagnose(&token));
            let start = whole.end();
            self.cursor.offset = *end.as_ref().unwrap_or(&start);
            return end.map(|_| Parsed::Nothing);
        };
        *part = match node.rule() {
            Rule::init => Some(Part::Board),
            Rule::layout | Rule::hop_rule => Some(Part::Keypad),
            Rule::test => Some(Part::Case),
            _ => None,
        };
        let (span, end) = (first.span().through(&node.span()), node.end());
        let head = lower::lower(&node);
        self.cursor.offset = span.range.start;

        if node.is(Rule::arrow) {
            self.arrow_line.check(&span)?;
        }

        let command = match head? {
            Head::Letters => {
                return self.end_operation(&span, false).map(|()| Parsed::Letters(span));
            }
            Head::Operation(operation) => {
                return self
                    .end_operation(&span, operation.is_put())
                    .map(|()| Parsed::Operation(operation, span));
            }
            Head::Command(command) => {
                self.cursor.offset = span.range.end;
                command
            }
            Head::Before(grid_use) => {
                self.cursor.offset = end;
                grid_use.read(&mut self.cursor, before_read)?
            }
        };
        let span = span.through(&self.cursor.here());
        if was_joined {
            return Err(SyntaxError::CommandAfterOperation.at(&span));
        }
        self.end_command(&command)?;
        let action = Action::Command(command);
        Ok(Parsed::Command(Statement { action, span }))
    }

    fn end_operation(&mut self, span: &Span, is_put: bool) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &span.chunk, span.range.end);
        let last = ending.children().last().map(|last| last.rule());
        let is_joined = matches!(last, Some(Rule::separator | Rule::adjacent));
        // A fourth number casts doubt on the first three, so the `P` must not run.
        let starts_statement =
            |next: char| next.is_alphabetic() || arrows::direction(next).is_some();
        let goes_on = is_put
            && is_joined
            && !ending.span().after().trim_start().starts_with(starts_statement);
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
