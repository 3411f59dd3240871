//! From text to one statement at a time. Nothing here is cached or batched.

use std::collections::BTreeMap;

use super::arrows::{self, ArrowLine};
use super::cursor::Cursor;
use super::error::SyntaxError;
use super::grammar::{self, Rule};
use super::lower::{self, Head};
use super::{Action, Command, Statement, grid, mistake, repair, stray};
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, Position, Span};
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
    /// A broken statement that an earlier error has explained, such as the `}` of a reported `{`.
    Skipped,
}

/// A statement that did not parse, before the search for its fix.
pub(super) struct Broken {
    pub error: Diagnostic,
    /// The empty span at which the parser started.
    pub start: Span,
    pub part: Option<Part>,
    /// Whether it follows an operation directly.
    pub is_joined: bool,
    pub is_in_grid: bool,
}

impl Broken {
    /// Whether the grid reader has attached fixes, which need no further work.
    pub fn has_grid_fix(&self) -> bool {
        self.is_in_grid && !self.error.details().fixes.is_empty()
    }
}

/// How far the parser got with a statement.
#[derive(Default)]
struct Progress {
    part: Option<Part>,
    is_in_grid: bool,
}

/// The part of a script's state that a broken statement was to set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Board,
    Keypad,
    /// A `test` statement.
    Case,
}

impl Part {
    pub(super) fn of(parsed: &Parsed) -> Option<Self> {
        let Parsed::Command(statement) = parsed else { return None };
        match statement.command()? {
            Command::Init(_) => Some(Self::Board),
            Command::Layout(_) | Command::Rule(_) => Some(Self::Keypad),
            Command::Test(_) => Some(Self::Case),
            _ => None,
        }
    }
}

/// The search for a fix may read a whole line, so it is made for only this many errors of each.
const MAX_REPAIRS_IN_LINE: usize = 64;

pub(super) struct Parser {
    pub cursor: Cursor,
    /// Whether only spaces or commas stand between the last operation and the cursor.
    pub is_joined: bool,
    /// Whether the cursor is still inside a broken statement.
    must_recover: bool,
    arrow_line: ArrowLine,
    /// Where further errors would only repeat an earlier one: the end of each place, by its start.
    covered: BTreeMap<Position, Position>,
    /// The line of the last error, and how many errors that line has had.
    errors_in_line: (usize, usize),
}

impl Parser {
    pub fn new(cursor: Cursor) -> Self {
        Self {
            cursor,
            is_joined: false,
            must_recover: false,
            arrow_line: ArrowLine::default(),
            covered: BTreeMap::new(),
            errors_in_line: (0, 0),
        }
    }

    /// Moves to the next statement, and says whether there is one. `before_read` runs before
    /// anything that may wait on another program.
    pub fn advance(&mut self, before_read: &mut dyn FnMut()) -> Result<bool, Diagnostic> {
        if std::mem::take(&mut self.must_recover) {
            self.recover(before_read);
        }
        self.cursor.refill(before_read)
    }

    /// Whether nothing that was read so far bears on what comes next.
    pub fn is_at_rest(&self) -> bool {
        let here = || self.cursor.here().position();
        let (line, errors) = self.errors_in_line;
        !self.is_joined
            && !self.must_recover
            && (errors == 0 || line < here().line)
            && self.covered.values().rev().all(|end| *end <= here())
    }

    /// Parses the statement at the cursor, and moves past its ending.
    pub fn statement(&mut self, before_read: &mut dyn FnMut()) -> Parsed {
        self.plain_statement(before_read).unwrap_or_else(|broken| {
            if self.cursor.is_binary(&broken.start) {
                self.cursor.abandon();
                return Parsed::Error(source::not_text(&broken.start), None);
            }
            if self.is_covered(&broken) {
                return Parsed::Skipped;
            }
            let (line, (last_line, errors)) = (broken.start.line(), self.errors_in_line);
            self.errors_in_line = (line, if line == last_line { errors + 1 } else { 1 });
            if self.errors_in_line.1 > MAX_REPAIRS_IN_LINE {
                return Parsed::Error(broken.error, broken.part);
            }
            let repaired = repair::repair(broken);
            let end = |span: &Span| span.chunk.position(span.range.end);
            for span in &repaired.covered {
                let known = self.covered.entry(span.position()).or_insert(Position::START);
                *known = end(span).max(*known);
            }
            Parsed::Error(repaired.error, repaired.part)
        })
    }

    /// The same, without the search for a fix.
    pub fn plain_statement(&mut self, before_read: &mut dyn FnMut()) -> Result<Parsed, Broken> {
        let (start, is_joined) = (self.cursor.offset, self.is_joined);
        let mut progress = Progress::default();
        self.try_statement(&mut progress, before_read).map_err(|error| {
            self.is_joined = false;
            self.must_recover = self.cursor.offset == start || !self.cursor.is_at_line_start();
            let Progress { part, is_in_grid } = progress;
            Broken {
                error,
                start: self.cursor.here().with_range(start..start),
                part,
                is_joined,
                is_in_grid,
            }
        })
    }

    fn is_covered(&mut self, broken: &Broken) -> bool {
        let Some(at) = broken.error.span().filter(|_| !self.covered.is_empty()).map(Span::position)
        else {
            return false;
        };
        while let Some(place) = self.covered.first_entry().filter(|place| *place.get() <= at) {
            place.remove();
        }
        self.covered.first_key_value().is_some_and(|(&start, _)| start <= at)
    }

    fn try_statement(
        &mut self,
        progress: &mut Progress,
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
        progress.part = match node.rule() {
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
                grid_use
                    .read(&mut self.cursor, before_read)
                    .inspect_err(|_| progress.is_in_grid = true)?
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
            let start = self.cursor.offset;
            grid::skip(&mut self.cursor, before_read);
            if self.cursor.offset == start {
                self.cursor.offset += 1;
            } else if self.cursor.is_at_line_start() {
                return;
            }
        }
    }
}
