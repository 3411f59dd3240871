//! From the parse tree of a statement to its meaning.

use super::command::{Command, Condition, Expectation, Expected, Query, Start};
use super::comparison::Comparison;
use super::cursor::Cursor;
use super::error::{self, NumberError, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::grid::{Grid, Holds};
use super::{keywords, operand};
use crate::board::{Direction, MAX_SIDE, Operation};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::Diagnostic;

const EXPECT_USAGE: &str =
    "write `expect QUERY = VALUE`, or `= ?` for `ops test --update` to fill in";
const LAYOUT_USAGE: &str = "write `remote`, `phone`, or keys as in `[1 2 / 3 .]`";

pub(super) enum Head {
    Operation(Operation),
    /// Each letter of the statement is a swipe.
    Letters,
    Command(Command),
    BeforeGrid(GridHead),
}

/// A statement up to the place of its grid.
#[derive(Clone, Copy)]
pub(super) enum GridHead {
    Init,
    Layout,
    Expect(Comparison),
}

pub(super) fn lower(statement: &Node) -> Result<Head, Diagnostic> {
    let argument = || statement.arguments().required();
    Ok(Head::Command(match statement.rule() {
        Rule::swipes | Rule::arrow => return swipes(statement),
        Rule::put => return put(statement),
        Rule::init => return init(statement),
        Rule::expect => return expect(statement),
        Rule::layout => return layout(statement),
        Rule::hop_rule => rule(&argument())?,
        Rule::list => {
            let usage = "write `keypad list N` to print the sequences of N keys";
            Command::List(operand::count_of_any_level(statement.arguments(), usage)?.0)
        }
        Rule::count => Command::Print(Query::Count(operand::count(statement.children())?)),
        Rule::print => match statement.arguments().next() {
            None => Command::PrintAll,
            Some(keyword) if keyword.is(Rule::KEYPAD) => Command::PrintKeypad,
            Some(query) => Command::Print(operand::query(&query)?),
        },
        Rule::test => test(&argument())?,
        rule => unreachable!("`{rule:?}` is not a statement of the grammar"),
    }))
}

impl GridHead {
    pub fn holds(self) -> Holds {
        match self {
            Self::Init | Self::Expect(_) => Holds::Tiles,
            Self::Layout => Holds::Keys,
        }
    }

    /// The whole statement, given the grid that was found after its head.
    pub fn complete(self, grid: Option<&Grid>, cursor: &mut Cursor) -> Result<Command, Diagnostic> {
        Ok(match (self, grid) {
            (Self::Init, Some(grid)) => Command::Init(Start::Grid(grid.start_board()?)),
            (Self::Init, None) if grammar::token(&cursor.chunk, cursor.offset).is(Rule::stop) => {
                cursor.ended_in_grid = false;
                Command::Init(Start::Puzzle)
            }
            (Self::Init, None) => {
                return Err(no_grid(cursor, "a size or a grid", &keywords::usage("init")));
            }
            (Self::Layout, Some(grid)) => Command::Layout(grid.layout()?),
            (Self::Layout, None) => return Err(no_grid(cursor, "the layout", LAYOUT_USAGE)),
            (Self::Expect(comparison), Some(grid)) => {
                let value = Expected::Board(grid.board()?);
                let condition = Condition { query: Query::Board, comparison, value };
                Command::Expect(Expectation { condition, value_span: grid.span() })
            }
            (Self::Expect(_), None) => return Err(no_grid(cursor, "the grid", EXPECT_USAGE)),
        })
    }
}

pub(super) fn no_grid(cursor: &Cursor, what: &str, usage: &str) -> Diagnostic {
    error::expected(&grammar::token(&cursor.chunk, cursor.offset), what, usage)
}

pub(super) fn no_statement(found: &Node) -> Diagnostic {
    error::expected(found, "a statement", &keywords::statement_starts())
}

/// How statements such as this one are written.
pub(super) fn usage(command: &Command) -> String {
    keywords::usage(match command {
        Command::Init(_) => "init",
        Command::Layout(_) => "layout",
        Command::Rule(_) => "rule",
        Command::Print(Query::Count(_)) => "mod",
        Command::PrintAll | Command::PrintKeypad | Command::Print(_) => "print",
        Command::List(_) => "list",
        Command::Expect(_) => "expect",
        Command::Test(_) => "test",
    })
}

fn swipes(statement: &Node) -> Result<Head, Diagnostic> {
    let text = statement.as_str();
    let single = match text.as_bytes() {
        &[letter] => Direction::from_letter(letter),
        _ if statement.is(Rule::arrow) => text.chars().find_map(keywords::arrow_direction),
        _ => keywords::named_direction(text),
    };
    if let Some(direction) = single {
        return Ok(Head::Operation(Operation::Swipe(direction)));
    }
    if text.bytes().all(|letter| Direction::from_letter(letter).is_some()) {
        return Ok(Head::Letters);
    }
    Err(no_statement(&statement.token()))
}

fn put(statement: &Node) -> Result<Head, Diagnostic> {
    const USAGE: &str = "write `P ROW COLUMN VALUE`, as in `P 1 2 8`";
    let mut arguments = statement.arguments();
    let place = operand::place(&arguments.required(), USAGE)?;
    let tile = operand::tile(&arguments.required(), USAGE)?;
    Ok(Head::Operation(Operation::Put(place.cell, tile)))
}

fn init(statement: &Node) -> Result<Head, Diagnostic> {
    let (rows, columns) = match statement.arguments().next() {
        None => return Ok(Head::BeforeGrid(GridHead::Init)),
        Some(empty) if empty.is(Rule::EMPTY) => (4, 4),
        Some(size) => {
            let mut sides = size.children();
            (side(&sides.required(), "row")?, side(&sides.required(), "column")?)
        }
    };
    Ok(Head::Command(Command::Init(Start::Empty { rows, columns })))
}

fn side(node: &Node, what: &str) -> Result<usize, Diagnostic> {
    match operand::number(node, what, "")?.saturating_usize() {
        side @ 1..=MAX_SIDE => Ok(side),
        0 => Err(NumberError::NoSide(what).at(&node.span())),
        _ => Err(NumberError::SideTooLong(what).at(&node.span())),
    }
}

fn layout(statement: &Node) -> Result<Head, Diagnostic> {
    let Some(name) = statement.arguments().next() else {
        return Ok(Head::BeforeGrid(GridHead::Layout));
    };
    let named = Layout::named(name.as_str());
    let named = named.ok_or_else(|| error::expected(&name.token(), "the layout", LAYOUT_USAGE))?;
    Ok(Head::Command(Command::Layout(named)))
}

fn rule(hops: &Node) -> Result<Command, Diagnostic> {
    let no_hop = |found: &Node| error::expected_word(found, "a hop", &Hop::ALL.map(Hop::name));
    if hops.is(Rule::missing) {
        return Err(no_hop(&hops.token()));
    }
    let next_hop = |offset| grammar::parse(Rule::next_hop, hops.chunk(), offset);
    let next = |last: &Node| (last.end() < hops.end()).then(|| next_hop(last.end()));
    let words = std::iter::successors(Some(next_hop(hops.start())), next)
        .filter_map(|hop| hop.children().last());
    let rule = words.map(|word| Hop::named(word.as_str()).ok_or_else(|| no_hop(&word)));
    Ok(Command::Rule(rule.collect::<Result<_, _>>()?))
}

fn expect(statement: &Node) -> Result<Head, Diagnostic> {
    let mut arguments = statement.arguments();
    let query = operand::query(&arguments.required())?;
    let comparison = operand::comparison(&arguments.required(), &query, EXPECT_USAGE)?;
    let Some(written) = arguments.next() else {
        return Ok(Head::BeforeGrid(GridHead::Expect(comparison)));
    };
    let value = match written.rule() {
        Rule::blank if comparison != Comparison::Equal => {
            return Err(SyntaxError::BlankInequality.at(&written.span()));
        }
        Rule::blank => Expected::Blank,
        _ => Expected::Number(operand::number(&written, "the value", EXPECT_USAGE)?),
    };
    let condition = Condition { query, comparison, value };
    Ok(Head::Command(Command::Expect(Expectation { condition, value_span: written.span() })))
}

fn test(name: &Node) -> Result<Command, Diagnostic> {
    if name.is(Rule::missing) {
        let usage = "write it as in `test \"two pairs merge\"`";
        return Err(error::expected(&name.token(), "the name in quotes", usage));
    }
    Ok(Command::Test(operand::string(&name.span())?))
}
