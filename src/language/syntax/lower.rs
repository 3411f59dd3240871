//! From the parse tree of a statement to its meaning.

use super::command::{Command, Comparison, Condition, Expectation, Expected, Query, Start};
use super::cursor::Cursor;
use super::error::{self, NumberError, SyntaxError};
use super::grammar::{self, Children, Node, Rule};
use super::grid::{self, CellKind, Grid};
use super::statement::{Action, Statement};
use super::{keywords, operand};
use crate::board::{Direction, MAX_SIDE, Operation};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::{Code, Diagnostic, Span};

const EXPECT_USAGE: &str =
    "write `expect QUERY = VALUE`, or `= ?` for `ops test --update` to fill in";
const LAYOUT_USAGE: &str = "write `remote`, `phone`, or keys as in `[1 2 / 3 .]`";
const LIST_USAGE: &str = "write `keypad list N` to print the sequences of N keys";
const PUT_USAGE: &str = "write `P ROW COLUMN VALUE`, as in `P 1 2 8`";
const TEST_USAGE: &str = "write it as in `test \"two pairs merge\"`";

/// The number of rows and of columns after `init empty`.
const EMPTY_BOARD_SIDE: usize = 4;

/// Turns the parse tree of a [`Command`] into that command. A grid is not in the tree, and is read
/// from the cursor.
pub(super) struct Lowering<'a> {
    cursor: &'a mut Cursor,
    before_read: &'a mut dyn FnMut(),
    /// Where the words before its grid end, once that grid has been found.
    pub grid_start: Option<usize>,
}

impl<'a> Lowering<'a> {
    pub fn new(cursor: &'a mut Cursor, before_read: &'a mut dyn FnMut()) -> Self {
        Self {
            cursor,
            before_read,
            grid_start: None,
        }
    }

    pub fn command(&mut self, statement: &Node) -> Result<Command, Diagnostic> {
        let mut arguments = statement.arguments();
        Ok(match statement.rule() {
            Rule::init => Command::Init(self.start_board(statement)?),
            Rule::expect => Command::Expect(self.expectation(arguments, EXPECT_USAGE)?),
            Rule::layout => Command::Layout(self.layout(statement)?),
            Rule::hop_rule => Command::Rule(hops(&arguments.required())?.into_iter().collect()),
            Rule::list => Command::List(operand::count_of_any_level(arguments, LIST_USAGE)?),
            Rule::count => count(statement)?,
            Rule::print => match arguments.next() {
                None => Command::PrintAll,
                Some(keyword) if keyword.is(Rule::KEYPAD) => Command::PrintKeypad,
                Some(query) => Command::Print(operand::query(&query)?),
            },
            Rule::test => Command::Test(test_name(&arguments.required())?),
            rule => unreachable!("`{rule:?}` is not a command of the grammar"),
        })
    }

    /// A query, a comparison and a value.
    pub fn expectation(
        &mut self,
        mut parts: Children,
        usage: &str,
    ) -> Result<Expectation, Diagnostic> {
        let query = operand::query(&parts.required())?;
        let sign = parts.required();
        let comparison = operand::comparison(&sign, &query)?;
        let (value, value_span) = match parts.next() {
            Some(blank) if blank.is(Rule::blank) => (Expected::Blank, blank.span()),
            Some(node) => {
                let number = operand::number(&node, "the value", usage)?;
                (Expected::Number(number), node.span())
            }
            None => self.expected_board(&sign, usage)?,
        };
        if matches!(value, Expected::Blank) && comparison != Comparison::Equal {
            return Err(SyntaxError::BlankInequality.at(&value_span));
        }
        Ok(Expectation {
            condition: Condition {
                query,
                comparison,
                value,
            },
            value_span,
        })
    }

    /// The grid after `board =`, and where it is written. A `?` on the line below is the blank.
    fn expected_board(&mut self, sign: &Node, usage: &str) -> Result<(Expected, Span), Diagnostic> {
        let Some(grid) = self.grid_after(sign, CellKind::Tiles)? else {
            return Err(error::expected(&self.next_token(), "the grid", usage));
        };
        let span = grid.span();
        if span.as_str() == "?" {
            self.grid_start = None;
            return Ok((Expected::Blank, span));
        }
        Ok((Expected::Board(grid.board()?), span))
    }

    /// The board that an `init` sets.
    fn start_board(&mut self, init: &Node) -> Result<Start, Diagnostic> {
        if let Some(size) = init.arguments().next() {
            return empty_board(&size);
        }
        if let Some(grid) = self.grid_after(init, CellKind::Tiles)? {
            return grid.start_board().map(Start::Grid);
        }
        let next = self.next_token();
        if !next.is(Rule::stop) {
            let help = keywords::usage("init");
            return Err(error::expected(&next, "a size or a grid", &help));
        }
        // A bare `init` is complete, although rows could have followed it.
        self.cursor.ended_in_grid = false;
        Ok(Start::Puzzle)
    }

    fn layout(&mut self, statement: &Node) -> Result<Layout, Diagnostic> {
        if let Some(name) = statement.arguments().next() {
            return Layout::named(name.as_str()).ok_or_else(|| no_layout(&name.token()));
        }
        match self.grid_after(statement, CellKind::Keys)? {
            Some(grid) => grid.layout(),
            None => Err(no_layout(&self.next_token())),
        }
    }

    /// Reads the grid that follows `head`, if one does, and notes where it starts.
    fn grid_after(&mut self, head: &Node, holds: CellKind) -> Result<Option<Grid>, Diagnostic> {
        let start = head.span().range.end;
        self.cursor.offset = start;
        let scanned = grid::scan(self.cursor, holds, self.before_read);
        if !matches!(scanned, Ok(None)) {
            self.grid_start = Some(start);
        }
        if scanned.is_err() {
            // What is left of a grid that is too large could only give more errors.
            self.cursor.abandon();
        }
        scanned
    }

    fn next_token(&self) -> Node<'_> {
        grammar::token(&self.cursor.chunk, self.cursor.offset)
    }
}

pub(super) fn no_statement(found: &Node) -> Diagnostic {
    error::expected(found, "a statement", &keywords::statement_starts())
}

fn no_layout(found: &Node) -> Diagnostic {
    error::expected(found, "the layout", LAYOUT_USAGE)
}

fn no_hop(found: &Node) -> Diagnostic {
    let error = error::expected_word(found, "a hop", &Hop::ALL.map(Hop::name));
    if keywords::is_swipes(found.as_str()) {
        let note = "a hop has no direction; `adjacent` is one step up, down, left or right";
        return error.with_note(note);
    }
    error
}

/// How statements such as this one are written.
pub(super) fn usage(statement: &Statement) -> String {
    let keyword = match &statement.action {
        Action::Operation(Operation::Swipe(_)) => "L",
        Action::Operation(Operation::Put(..)) => "P",
        Action::Command(command) => match command {
            Command::Init(_) => "init",
            Command::Layout(_) => "layout",
            Command::Rule(_) => "rule",
            // Of the forms of `keypad`, only the count has this keyword.
            Command::Print(Query::Count(_)) => "mod",
            Command::PrintAll | Command::PrintKeypad | Command::Print(_) => "print",
            Command::List(_) => "list",
            Command::Expect(_) => "expect",
            Command::Test(_) => "test",
        },
    };
    keywords::usage(keyword)
}

/// A `P` or a swipe. There is none for a word such as `LLUR`, in which each letter is a swipe.
pub(super) fn operation(statement: &Node) -> Result<Option<Operation>, Diagnostic> {
    if statement.is(Rule::put) {
        return put(statement).map(Some);
    }
    let word = statement.as_str();
    let direction = match word.as_bytes() {
        &[letter] => Direction::from_letter(letter),
        _ if statement.is(Rule::arrow) => word.chars().find_map(keywords::arrow_direction),
        _ => keywords::named_direction(word),
    };
    match direction {
        Some(direction) => Ok(Some(Operation::Swipe(direction))),
        None if keywords::is_swipe_letters(word) => Ok(None),
        None => Err(no_statement(&statement.token())),
    }
}

fn put(statement: &Node) -> Result<Operation, Diagnostic> {
    let mut arguments = statement.arguments();
    let place = operand::place(&arguments.required(), PUT_USAGE)?;
    let value = arguments.required();
    match operand::tile(&value, PUT_USAGE) {
        Ok(tile) => Ok(Operation::Put(place.cell, tile)),
        Err(error) if error.is(Code::BadTile) => {
            Err(error.with_fixes(place.value_first(&statement.span(), value.as_str())))
        }
        Err(error) => Err(error),
    }
}

/// `keypad 5`. Where a word stands in place of the number, any form of `keypad` may be meant.
fn count(statement: &Node) -> Result<Command, Diagnostic> {
    let level = statement.first_child();
    if level.is(Rule::missing) && level.token().as_str().starts_with(char::is_alphabetic) {
        let help = keywords::usage("keypad");
        return Err(error::expected(&level.token(), "the number of keys", &help));
    }
    let count = operand::count(statement.children())?;
    Ok(Command::Print(Query::Count(count)))
}

/// `empty`, or a size such as `3x5`.
fn empty_board(size: &Node) -> Result<Start, Diagnostic> {
    if size.is(Rule::EMPTY) {
        return Ok(Start::Empty {
            rows: EMPTY_BOARD_SIDE,
            columns: EMPTY_BOARD_SIDE,
        });
    }
    let mut sides = size.children();
    Ok(Start::Empty {
        rows: side(&sides.required(), "row")?,
        columns: side(&sides.required(), "column")?,
    })
}

/// One side of a size. `what` is "row" or "column".
fn side(node: &Node, what: &str) -> Result<usize, Diagnostic> {
    match operand::number(node, what, "")?.saturating_usize() {
        side @ 1..=MAX_SIDE => Ok(side),
        0 => Err(NumberError::NoSide(what).at(&node.span())),
        _ => Err(NumberError::SideTooLong(what).at(&node.span())),
    }
}

/// The distinct hops of a rule. They are parsed one at a time, since a line may repeat them
/// without limit.
fn hops(words: &Node) -> Result<Vec<Hop>, Diagnostic> {
    if words.is(Rule::missing) {
        return Err(no_hop(&words.token()));
    }
    let mut hops = Vec::new();
    let mut offset = words.start();
    while offset < words.end() {
        let next = grammar::parse(Rule::next_hop, words.chunk(), offset);
        let word = next.children().last().expect("a hop ends in its word");
        let hop = Hop::named(word.as_str()).ok_or_else(|| no_hop(&word))?;
        if !hops.contains(&hop) {
            hops.push(hop);
        }
        offset = next.end();
    }
    Ok(hops)
}

fn test_name(name: &Node) -> Result<String, Diagnostic> {
    if name.is(Rule::missing) {
        return Err(error::expected(
            &name.token(),
            "the name in quotes",
            TEST_USAGE,
        ));
    }
    operand::string(&name.span())
}
