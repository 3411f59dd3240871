//! From text to one statement at a time. Nothing here is cached, batched or repaired.

use std::ops::Range;
use std::sync::Arc;

use super::arrows::ArrowLine;
use super::command::Command;
use super::cursor::Cursor;
use super::error::{self, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::grid::CellKind;
use super::lower::{self, Lowering};
use super::statement::{Action, Part, Statement};
use super::{grid, keywords, operand};
#[cfg(feature = "cli")]
use crate::board::Direction;
use crate::board::Operation;
use crate::language::diagnostic::{Diagnostic, SourceChunk, Span};

/// A statement that parsed.
pub(super) enum Parsed {
    Operations(Written),
    Command(Statement),
}

/// The operations of one statement as they are written: one operation, a word such as `LLUR`, or
/// none, as on a blank line.
#[derive(Clone)]
pub(super) struct Written {
    pub range: Range<usize>,
    /// Absent for a word such as `LLUR`, in which each byte is a swipe, and for an empty range.
    pub operation: Option<Operation>,
}

/// A statement that did not parse.
pub(super) struct Broken {
    pub error: Diagnostic,
    /// The empty span at which the parser started.
    pub start: Span,
    /// What the statement was to set, if its keyword tells.
    pub part: Option<Part>,
    /// Whether it follows an operation with no `;` or line end between them, as in `L print`.
    pub is_joined: bool,
    /// Whether the error is that of its grid.
    pub is_in_grid: bool,
}

/// Reads statements from a cursor, and goes on after a broken one.
pub(super) struct Parser {
    pub cursor: Cursor,
    /// Whether only spaces or commas stand between the last operation and the cursor.
    pub is_joined: bool,
    /// Whether the cursor is still inside a broken statement.
    pub must_recover: bool,
    /// What the last statement sets, or was to set.
    pub part: Option<Part>,
    /// Whether the last statement broke inside its grid.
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
        if self.must_recover {
            self.must_recover = false;
            self.recover(before_read);
        }
        self.cursor.refill(before_read)
    }

    /// Parses the statement at the cursor, and moves past its ending.
    pub fn statement(&mut self, before_read: &mut dyn FnMut()) -> Result<Parsed, Broken> {
        let start = self.cursor.offset;
        let is_joined = self.is_joined;
        self.is_joined = false;
        self.part = None;
        self.is_in_grid = false;
        let error = match self.try_statement(is_joined, before_read) {
            Ok(parsed) => return Ok(parsed),
            Err(error) => error,
        };
        // A broken grid may have left the cursor at the next statement already.
        self.must_recover = self.cursor.offset == start || !self.cursor.is_at_line_start();
        Err(Broken {
            error,
            start: Span::new(&self.cursor.chunk, start..start),
            part: self.part,
            is_joined,
            is_in_grid: self.is_in_grid,
        })
    }

    fn try_statement(
        &mut self,
        is_joined: bool,
        before_read: &mut dyn FnMut(),
    ) -> Result<Parsed, Diagnostic> {
        let chunk = Arc::clone(&self.cursor.chunk);
        if self.cursor.is_at_prompt
            && !is_joined
            && let Some(print) = self.bare_query(&chunk)?
        {
            return Ok(Parsed::Command(print));
        }

        let whole = grammar::parse(Rule::statement, &chunk, self.cursor.offset);
        // The last match says what the statement is. Only `keypad` comes as a match before it.
        let Some(node) = whole.children().last() else {
            return self.empty_statement(&whole).map(Parsed::Operations);
        };
        let span = whole.first_child().span().through(&node.span());
        self.cursor.offset = span.range.start;
        if matches!(node.rule(), Rule::arrow | Rule::swipes | Rule::put) {
            return self.operations(&node, span).map(Parsed::Operations);
        }

        let statement = self.command(&node, &span, before_read)?;
        if is_joined {
            return Err(SyntaxError::CommandAfterOperation.at(&statement.span));
        }
        self.end_command(&statement)?;
        Ok(Parsed::Command(statement))
    }

    /// At the prompt, a query that is a whole statement stands for its `print`.
    fn bare_query(&mut self, chunk: &Arc<SourceChunk>) -> Result<Option<Statement>, Diagnostic> {
        let whole = grammar::parse(Rule::bare_query, chunk, self.cursor.offset);
        let node = whole.first_child();
        let command = match node.rule() {
            Rule::KEYPAD => Command::PrintKeypad,
            Rule::query if !node.first_child().is(Rule::missing) => {
                Command::Print(operand::query(&node)?)
            }
            _ => return Ok(None),
        };
        let span = node.span();
        let next = grammar::token(chunk, span.range.end);
        if !next.is(Rule::stop) {
            return Ok(None);
        }
        self.cursor.offset = next.end();
        Ok(Some(Statement {
            action: Action::Command(command),
            span,
            grid_start: None,
        }))
    }

    /// Passes over an empty statement. Only a `;`, a comment or the line end may follow it.
    fn empty_statement(&mut self, nothing: &Node) -> Result<Written, Diagnostic> {
        let start = self.cursor.offset;
        let token = grammar::token(nothing.chunk(), nothing.end());
        if !token.is(Rule::stop) {
            self.cursor.offset = nothing.end();
            return Err(lower::no_statement(&token));
        }
        self.cursor.offset = token.end();
        Ok(Written {
            range: start..start,
            operation: None,
        })
    }

    fn operations(&mut self, node: &Node, span: Span) -> Result<Written, Diagnostic> {
        if node.is(Rule::arrow) {
            self.arrow_line.check(&span)?;
        }
        let operation = lower::operation(node)?;
        self.end_operation(&span, node.is(Rule::put))?;
        Ok(Written {
            range: span.range,
            operation,
        })
    }

    fn end_operation(&mut self, span: &Span, is_put: bool) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &span.chunk, span.range.end);
        let last = ending.children().last().map(|last| last.rule());
        let is_joined = matches!(last, Some(Rule::separator | Rule::adjacent));
        // A fourth number casts doubt on the first three, so the `P` must not run.
        let has_surplus = is_put && is_joined && !may_start_statement(ending.span().after());
        if last == Some(Rule::missing) || has_surplus {
            self.cursor.offset = span.range.end;
            let help = keywords::usage(if is_put { "P" } else { "L" });
            return Err(error::after_statement(&ending.token(), &help));
        }
        self.cursor.offset = ending.end();
        self.is_joined = is_joined;
        Ok(())
    }

    /// Reads a [`Command`]. `words` is all of it but its grid.
    fn command(
        &mut self,
        node: &Node,
        words: &Span,
        before_read: &mut dyn FnMut(),
    ) -> Result<Statement, Diagnostic> {
        self.part = match node.rule() {
            Rule::init => Some(Part::Board),
            Rule::layout | Rule::hop_rule => Some(Part::Keypad),
            Rule::test => Some(Part::Case),
            _ => None,
        };
        let mut lowering = Lowering::new(&mut self.cursor, before_read);
        let lowered = lowering.command(node);
        let grid_start = lowering.grid_start;
        self.is_in_grid = lowered.is_err() && grid_start.is_some();
        let command = lowered?;
        self.cursor.offset = self.cursor.offset.max(words.range.end);
        Ok(Statement {
            action: Action::Command(command),
            span: words.through(&self.cursor.here()),
            grid_start,
        })
    }

    fn end_command(&mut self, statement: &Statement) -> Result<(), Diagnostic> {
        let ending = grammar::parse(Rule::ending, &self.cursor.chunk, self.cursor.offset);
        if !ending.first_child().is(Rule::stop) {
            let help = lower::usage(statement);
            return Err(error::after_statement(&ending.token(), &help));
        }
        self.cursor.offset = ending.end();
        Ok(())
    }

    /// Passes over the rest of a broken statement, with any grid in it.
    fn recover(&mut self, before_read: &mut dyn FnMut()) {
        while !self.cursor.rest().is_empty() {
            let skipped = grammar::parse(Rule::skipped, &self.cursor.chunk, self.cursor.offset);
            self.cursor.offset = skipped.end();
            if !self.cursor.rest().starts_with('[') {
                return;
            }
            let bracket = self.cursor.offset;
            // The grid is only passed over, so it does not matter what is wrong with it.
            let _ = grid::scan(&mut self.cursor, CellKind::Tiles, before_read);
            if self.cursor.offset == bracket {
                self.cursor.offset += 1;
            } else if self.cursor.is_at_line_start() {
                return;
            }
        }
    }
}

fn may_start_statement(text: &str) -> bool {
    text.trim_start()
        .starts_with(|first: char| first.is_alphabetic() || keywords::is_arrow(first))
}

impl Statement {
    /// An operation that is known to be written at `start`.
    #[cfg(feature = "cli")]
    pub(crate) fn operation_at(
        operation: Operation,
        text: &Arc<SourceChunk>,
        start: usize,
    ) -> Self {
        let range = match operation {
            Operation::Swipe(direction) => {
                start..start + swipe_length(direction, &text.content()[start..])
            }
            Operation::Put(..) => match Parser::within(text, start).statement(&mut || {}) {
                Ok(Parsed::Operations(written)) => written.range,
                _ => unreachable!("a `P` is written here"),
            },
        };
        Self::operation(operation, Span::new(text, range))
    }
}

/// The length of the name, letter or arrow that `text` starts with. The parser is not asked, as a
/// letter may be one of millions in its word.
#[cfg(feature = "cli")]
fn swipe_length(direction: Direction, text: &str) -> usize {
    let name = direction.name();
    match text.get(..name.len()) {
        Some(word) if word.eq_ignore_ascii_case(name) => name.len(),
        _ => text.ceil_char_boundary(1),
    }
}
