//! From the parse tree of a statement to its meaning.

use super::command::{Command, Comparison, Condition, Expectation, Expected, Query, Start};
use super::cursor::Cursor;
use super::error::{self, NumberError, SyntaxError};
use super::grammar::{self, Children, Node, Rule};
use super::grid::{self, Grid, Holds};
use super::{keywords, operand};
use crate::board::{Direction, MAX_SIDE, Operation};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::Diagnostic;

const EXPECT_USAGE: &str =
    "write `expect QUERY = VALUE`, or `= ?` for `ops test --update` to fill in";
const LAYOUT_USAGE: &str = "write `remote`, `phone`, or keys as in `[1 2 / 3 .]`";

/// Lowers a statement that is no operation. Its grid is not in the tree, and is read from the cursor.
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
            Rule::init => Command::Init(self.start(statement)?),
            Rule::expect => Command::Expect(self.expectation(arguments, EXPECT_USAGE)?),
            Rule::layout => Command::Layout(self.layout(statement)?),
            Rule::hop_rule => rule(&arguments.required())?,
            Rule::list => {
                let usage = "write `keypad list N` to print the sequences of N keys";
                Command::List(operand::count_of_any_level(arguments, usage)?)
            }
            Rule::count => Command::Print(Query::Count(operand::count(statement.children())?)),
            Rule::print => match arguments.next() {
                None => Command::PrintAll,
                Some(keyword) if keyword.is(Rule::KEYPAD) => Command::PrintKeypad,
                Some(query) => Command::Print(operand::query(&query)?),
            },
            Rule::test => test(&arguments.required())?,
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
            Some(blank) if blank.is(Rule::blank) && comparison != Comparison::Equal => {
                return Err(SyntaxError::BlankInequality.at(&blank.span()));
            }
            Some(blank) if blank.is(Rule::blank) => (Expected::Blank, blank.span()),
            Some(number) => (
                Expected::Number(operand::number(&number, "the value", usage)?),
                number.span(),
            ),
            None => {
                let grid = self.grid_after(&sign, Holds::Tiles)?;
                let grid = grid.ok_or_else(|| error::expected(&self.token(), "the grid", usage))?;
                (Expected::Board(grid.board()?), grid.span())
            }
        };
        Ok(Expectation {
            condition: Condition {
                query,
                comparison,
                value,
            },
            value_span,
        })
    }

    fn start(&mut self, init: &Node) -> Result<Start, Diagnostic> {
        if let Some(size) = init.arguments().next() {
            return empty_board(&size);
        }
        if let Some(grid) = self.grid_after(init, Holds::Tiles)? {
            return grid.start_board().map(Start::Grid);
        }
        if !self.token().is(Rule::stop) {
            return Err(error::expected(
                &self.token(),
                "a size or a grid",
                &keywords::usage("init"),
            ));
        }
        self.cursor.ended_in_grid = false;
        Ok(Start::Puzzle)
    }

    fn layout(&mut self, statement: &Node) -> Result<Layout, Diagnostic> {
        let no_layout = |found: &Node| error::expected(found, "the layout", LAYOUT_USAGE);
        if let Some(name) = statement.arguments().next() {
            return Layout::named(name.as_str()).ok_or_else(|| no_layout(&name.token()));
        }
        self.grid_after(statement, Holds::Keys)?
            .ok_or_else(|| no_layout(&self.token()))?
            .layout()
    }

    fn grid_after(&mut self, head: &Node, holds: Holds) -> Result<Option<Grid>, Diagnostic> {
        let start = head.span().range.end;
        self.cursor.offset = start;
        let grid = grid::scan(self.cursor, holds, self.before_read);
        self.grid_start = (!matches!(grid, Ok(None))).then_some(start);
        // What is left of a grid that is too large could only give more errors.
        grid.inspect_err(|_| self.cursor.abandon())
    }

    fn token(&self) -> Node<'_> {
        grammar::token(&self.cursor.chunk, self.cursor.offset)
    }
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

/// A `P` or a swipe. There is none for a word such as `LLUR`, in which each letter is a swipe.
pub(super) fn operation(statement: &Node) -> Result<Option<Operation>, Diagnostic> {
    if statement.is(Rule::put) {
        return put(statement).map(Some);
    }
    let text = statement.as_str();
    let single = match text.as_bytes() {
        &[letter] => Direction::from_letter(letter),
        _ if statement.is(Rule::arrow) => text.chars().find_map(keywords::arrow_direction),
        _ => keywords::named_direction(text),
    };
    if single.is_none()
        && !text
            .bytes()
            .all(|letter| Direction::from_letter(letter).is_some())
    {
        return Err(no_statement(&statement.token()));
    }
    Ok(single.map(Operation::Swipe))
}

fn put(statement: &Node) -> Result<Operation, Diagnostic> {
    const USAGE: &str = "write `P ROW COLUMN VALUE`, as in `P 1 2 8`";
    let mut arguments = statement.arguments();
    let place = operand::place(&arguments.required(), USAGE)?;
    Ok(Operation::Put(
        place.cell,
        operand::tile(&arguments.required(), USAGE)?,
    ))
}

fn empty_board(size: &Node) -> Result<Start, Diagnostic> {
    if size.is(Rule::EMPTY) {
        return Ok(Start::Empty {
            rows: 4,
            columns: 4,
        });
    }
    let mut sides = size.children();
    let rows = side(&sides.required(), "row")?;
    Ok(Start::Empty {
        rows,
        columns: side(&sides.required(), "column")?,
    })
}

fn side(node: &Node, what: &str) -> Result<usize, Diagnostic> {
    match operand::number(node, what, "")?.saturating_usize() {
        side @ 1..=MAX_SIDE => Ok(side),
        0 => Err(NumberError::NoSide(what).at(&node.span())),
        _ => Err(NumberError::SideTooLong(what).at(&node.span())),
    }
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

fn test(name: &Node) -> Result<Command, Diagnostic> {
    if name.is(Rule::missing) {
        let usage = "write it as in `test \"two pairs merge\"`";
        return Err(error::expected(&name.token(), "the name in quotes", usage));
    }
    Ok(Command::Test(operand::string(&name.span())?))
}
