//! From text to one statement at a time. Nothing here is cached, batched or repaired.

use std::ops::Range;
use std::sync::Arc;

use super::arrows::ArrowLine;
use super::command::Command;
use super::cursor::Cursor;
use super::error::{self, SyntaxError};
use super::grammar::{self, Rule};
use super::grid::Holds;
use super::lower::{self, Lowering};
use super::statement::{Action, Part, Statement};
use super::{grid, keywords};
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

/// What one statement is.
pub(super) enum Parsed {
    Operations(Written),
    Command(Statement),
}

/// One operation, a word such as `LLUR`, or nothing, as on a blank line.
#[derive(Clone)]
pub(super) struct Written {
    pub range: Range<usize>,
    /// Absent when each byte of the range is a swipe.
    pub operation: Option<Operation>,
}

/// A statement that did not parse.
pub(super) struct Broken {
    pub error: Diagnostic,
    /// The empty span at which the parser started.
    pub start: Span,
    pub part: Option<Part>,
    /// Whether it follows an operation directly.
    pub is_joined: bool,
    /// Whether the error is that of its grid.
    pub is_in_grid: bool,
}

pub(super) struct Parser {
    pub cursor: Cursor,
    /// Whether only spaces or commas stand between the last operation and the cursor.
    pub is_joined: bool,
    /// Whether the cursor is still inside a broken statement.
    pub must_recover: bool,
    /// What the last statement sets, or was to set.
    pub part: Option<Part>,
    is_in_grid: bool,
    arrow_line: ArrowLine,
}

impl Parser {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            cursor,
            is_joined: false,
            must_recover: false,
            part: None,
            is_in_grid: false,
            arrow_line: ArrowLine::default(),
        }
    }

    /// Reads on from the start of a statement in a text that is all there.
    pub fn within(text: &Arc<SourceChunk>, offset: usize) -> Self {
        Self::new(Cursor::within(Arc::clone(text), offset))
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
    pub fn statement(&mut self, before_read: &mut dyn FnMut()) -> Result<Parsed, Broken> {
        let (start, is_joined) = (self.cursor.offset, self.is_joined);
        (self.part, self.is_in_grid) = (None, false);
        self.try_statement(before_read).map_err(|error| {
            self.is_joined = false;
            self.must_recover = self.cursor.offset == start || !self.cursor.is_at_line_start();
            let start = self.cursor.here().with_range(start..start);
            Broken {
                error,
                start,
                part: self.part,
                is_joined,
                is_in_grid: self.is_in_grid,
            }
        })
    }

    fn try_statement(&mut self, before_read: &mut dyn FnMut()) -> Result<Parsed, Diagnostic> {
        let (start, was_joined) = (self.cursor.offset, std::mem::take(&mut self.is_joined));
        let chunk = Arc::clone(&self.cursor.chunk);
        let whole = grammar::parse(Rule::statement, &chunk, start);
        let (Some(first), Some(node)) = (whole.children().next(), whole.children().last()) else {
            let token = grammar::token(&chunk, whole.end());
            if !token.is(Rule::stop) {
                self.cursor.offset = whole.end();
                return Err(lower::no_statement(&token));
            }
            self.cursor.offset = token.end();
            return Ok(Parsed::Operations(Written {
                range: start..start,
                operation: None,
            }));
        };
        self.part = match node.rule() {
            Rule::init => Some(Part::Board),
            Rule::layout | Rule::hop_rule => Some(Part::Keypad),
            Rule::test => Some(Part::Case),
            _ => None,
        };
        let span = first.span().through(&node.span());
        self.cursor.offset = span.range.start;
        if node.is(Rule::arrow) {
            self.arrow_line.check(&span)?;
        }
        if matches!(node.rule(), Rule::arrow | Rule::swipes | Rule::put) {
            let operation = lower::operation(&node)?;
            self.end_operation(&span, node.is(Rule::put))?;
            return Ok(Parsed::Operations(Written {
                range: span.range,
                operation,
            }));
        }

        let mut lowering = Lowering::new(&mut self.cursor, before_read);
        let (command, grid_start) = (lowering.command(&node), lowering.grid_start);
        let command = command.inspect_err(|_| self.is_in_grid = grid_start.is_some())?;
        self.cursor.offset = self.cursor.offset.max(span.range.end);
        let span = span.through(&self.cursor.here());
        if was_joined {
            return Err(SyntaxError::CommandAfterOperation.at(&span));
        }
        self.end_command(&command)?;
        Ok(Parsed::Command(Statement {
            action: Action::Command(command),
            span,
            grid_start,
        }))
    }

    fn end_operation(&mut self, span: &Span, is_put: bool) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &span.chunk, span.range.end);
        let last = ending.children().last().map(|last| last.rule());
        let is_joined = matches!(last, Some(Rule::separator | Rule::adjacent));
        // A fourth number casts doubt on the first three, so the `P` must not run.
        let starts_statement =
            |next: char| next.is_alphabetic() || keywords::arrow_direction(next).is_some();
        let goes_on = is_put
            && is_joined
            && !ending
                .span()
                .after()
                .trim_start()
                .starts_with(starts_statement);
        if last == Some(Rule::missing) || goes_on {
            self.cursor.offset = span.range.end;
            let help = keywords::usage(if is_put { "P" } else { "L" });
            return Err(error::after_statement(&ending.token(), &help));
        }
        (self.cursor.offset, self.is_joined) = (ending.end(), is_joined);
        Ok(())
    }

    fn end_command(&mut self, command: &Command) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &self.cursor.chunk, self.cursor.offset);
        if !ending.children().required().is(Rule::stop) {
            return Err(error::after_statement(
                &ending.token(),
                &lower::usage(command),
            ));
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
            let start = self.cursor.offset;
            drop(grid::scan(&mut self.cursor, Holds::Tiles, before_read));
            if self.cursor.offset == start {
                self.cursor.offset += 1;
            } else if self.cursor.is_at_line_start() {
                return;
            }
        }
    }
}

impl Statement {
    /// An operation that is known to be written at `start`.
    pub(crate) fn operation_at(
        operation: Operation,
        text: &Arc<SourceChunk>,
        start: usize,
    ) -> Self {
        let range = match operation {
            // Not parsed, as the letter may be one of millions in its word.
            Operation::Swipe(direction) => {
                let (name, rest) = (direction.name(), &text.content()[start..]);
                let is_named = rest
                    .get(..name.len())
                    .is_some_and(|word| word.eq_ignore_ascii_case(name));
                start
                    ..start
                        + if is_named {
                            name.len()
                        } else {
                            rest.ceil_char_boundary(1)
                        }
            }
            Operation::Put(..) => match Parser::within(text, start).statement(&mut || {}) {
                Ok(Parsed::Operations(written)) => written.range,
                _ => unreachable!("a `P` is written here"),
            },
        };
        Self::operation(operation, Span::new(text, range))
    }
}
