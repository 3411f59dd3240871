//! Judging a statement, up to the grid that it may end in.

use super::grammar::{self, Node, Rule};
use super::grid::{Grid, Holds};
use super::vocabulary::KEYPAD_WORDS;
use super::{Command, Expectation, Expected, Query, Start, mistake, operand, stray};
use crate::board::{Direction, MAX_SIDE, Operation};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::{closest, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) enum Head {
    Operation(Operation),
    /// Each letter of the statement is a swipe.
    Letters,
    Command(Command),
    /// A grid follows.
    Before(GridUse),
}

#[derive(Clone, Copy)]
pub(super) enum GridUse {
    Init,
    Layout,
    Expect,
}

impl GridUse {
    pub fn holds(self) -> Holds {
        match self {
            Self::Init | Self::Expect => Holds::Tiles,
            Self::Layout => Holds::Keys,
        }
    }

    pub fn command(self, grid: &Grid) -> Result<Command, Diagnostic> {
        Ok(match self {
            Self::Init => Command::Init(Start::Grid(grid.board("init")?)),
            Self::Layout => Command::Layout(grid.layout()?),
            Self::Expect => Command::Expect(Expectation {
                query: Query::Board,
                value: Expected::Board(grid.board("expect board =")?),
                value_span: grid.span.clone(),
            }),
        })
    }
}

pub(super) fn lower(statement: &Node) -> Result<Head, Diagnostic> {
    let argument = || statement.arguments().required();
    Ok(Head::Command(match statement.rule() {
        Rule::swipes => return swipes(statement),
        Rule::put => return put(statement),
        Rule::init => return init(statement),
        Rule::expect => return expect(statement),
        Rule::layout => return layout(&argument()),
        Rule::hop_rule => rule(&argument())?,
        Rule::list => Command::List(operand::count_of_any_level(statement.arguments())?.0),
        Rule::count => count(statement)?,
        Rule::print => match statement.arguments().next() {
            None => Command::PrintAll,
            Some(keyword) if keyword.is(Rule::KEYPAD) => Command::PrintKeypad,
            Some(query) => Command::Print(operand::query(&query)?),
        },
        _ => test(&argument())?,
    }))
}

/// The direction that a word such as `left` names.
pub(super) fn named_direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word))
}

fn swipes(statement: &Node) -> Result<Head, Diagnostic> {
    let text = statement.as_str();
    let letter =
        if let &[letter] = text.as_bytes() { Direction::from_letter(letter) } else { None };
    if let Some(direction) = letter.or_else(|| named_direction(text)) {
        return Ok(Head::Operation(Operation::swipe(direction)));
    }
    if text.bytes().all(|letter| Direction::from_letter(letter).is_some()) {
        return Ok(Head::Letters);
    }
    Err(stray::diagnose(&statement.token()))
}

fn put(statement: &Node) -> Result<Head, Diagnostic> {
    const USAGE: &str = "write `P ROW COLUMN VALUE`, as in `P 1 2 8`";
    let mut arguments = statement.arguments();
    let place = operand::place(&arguments.required(), USAGE)?;
    let tile = operand::tile(&arguments.required(), USAGE)?;
    Ok(Head::Operation(Operation::put(place.cell, tile)))
}

fn init(statement: &Node) -> Result<Head, Diagnostic> {
    let start = match statement.arguments().next() {
        None => Start::Puzzle,
        Some(empty) if empty.is(Rule::EMPTY) => Start::Empty { rows: 4, columns: 4 },
        Some(size) if size.is(Rule::size) => {
            let mut sides = size.children();
            let (rows, columns) =
                (side(&sides.required(), "row")?, side(&sides.required(), "column")?);
            Start::Empty { rows, columns }
        }
        Some(grid) => {
            return not_a_grid(&grid.token()).map_or(Ok(Head::Before(GridUse::Init)), Err);
        }
    };
    Ok(Head::Command(Command::Init(start)))
}

/// After `init`, a word that is better explained as a wrong size or name than as a wrong cell.
fn not_a_grid(first: &Node) -> Option<Diagnostic> {
    const USAGE: &str =
        "write `init`, `init empty`, a size as in `init 3x5`, or a grid in brackets";
    let (word, next) = (first.as_str(), first.next_token());
    if first.is(Rule::word) && word.starts_with(char::is_alphabetic) {
        let error = mistake::unknown_word(&first.span(), "board", &["empty"]);
        let is_explained = error.is(Code::OddCharacter) || closest(word, ["empty"]).is_some();
        return Some(if is_explained { error } else { error.with_help(USAGE) });
    }
    let has_times = |token: &Node| token.is(Rule::word) && token.as_str().contains(['x', 'X']);
    let times =
        [Some(first), next.as_ref()].into_iter().flatten().find(|token| has_times(token))?;
    let error = Diagnostic::new(Code::BadGrid, "a size is two numbers with an `x` between them");
    Some(
        error
            .at(&first.span().through(&times.span()), "not a size")
            .with_help("write it without spaces, as in `init 3x5`"),
    )
}

fn side(node: &Node, what: &str) -> Result<usize, Diagnostic> {
    let error = match operand::number(node, what, "")?.saturating_usize() {
        side @ 1..=MAX_SIDE => return Ok(side),
        0 => Diagnostic::new(Code::BadNumber, format!("a board has at least 1 {what}")),
        _ => Diagnostic::new(Code::Limit, format!("a board has at most {MAX_SIDE} {what}s")),
    };
    Err(error.at(&node.span(), format!("not from 1 to {MAX_SIDE}")))
}

fn layout(argument: &Node) -> Result<Head, Diagnostic> {
    if argument.is(Rule::grid) {
        return Ok(Head::Before(GridUse::Layout));
    }
    let named = Layout::named(argument.as_str()).ok_or_else(|| {
        let error = mistake::no_word(&argument.token(), "layout", &Layout::NAMES);
        if error.is(Code::OddCharacter) || closest(argument.as_str(), Layout::NAMES).is_some() {
            return error;
        }
        error.with_help("write `remote`, `phone`, or keys in brackets as in `[1 2 / 3 .]`")
    })?;
    Ok(Head::Command(Command::Layout(named)))
}

fn rule(hops: &Node) -> Result<Command, Diagnostic> {
    let no_hop = |found: &Node| mistake::no_word(found, "hop", &Hop::ALL.map(Hop::name));
    if hops.is(Rule::missing) {
        return Err(no_hop(&hops.token()));
    }
    let lower = |word: Node| Hop::named(word.as_str()).ok_or_else(|| no_hop(&word));
    let tokens = grammar::tokens_from(hops.token()).take_while(|token| token.start() < hops.end());
    let words = tokens.filter(|token| token.as_str() != ",");
    Ok(Command::Rule(words.map(lower).collect::<Result<_, _>>()?))
}

fn count(statement: &Node) -> Result<Command, Diagnostic> {
    let first = statement.token();
    let word = first.as_str();
    if first.is(Rule::word)
        && word.starts_with(char::is_alphabetic)
        && !word.eq_ignore_ascii_case("from")
        && !word.eq_ignore_ascii_case("mod")
    {
        let error =
            mistake::unknown_word(&first.span(), "number or a keypad statement", &KEYPAD_WORDS);
        let meant =
            |keyword| format!("did you mean {}?", quoted(&format!("keypad {keyword} {word}")));
        return Err(match (Layout::named(word), Hop::named(word)) {
            (Some(_), _) => error.with_help(meant("layout")),
            (_, Some(_)) => error.with_help(meant("rule")),
            _ => error,
        });
    }
    Ok(Command::Print(Query::Count(operand::count(statement.children())?)))
}

fn expect(statement: &Node) -> Result<Head, Diagnostic> {
    const USAGE: &str = "write `expect QUERY = VALUE`, or `= ?` for `ops test --update` to fill in";
    let mut arguments = statement.arguments();
    let query = operand::query(&arguments.required())?;
    let written = arguments.required();
    if arguments.next().is_some() {
        return Err(mistake::no_equals(&written.token()).with_default_help(USAGE));
    }
    let value = match written.rule() {
        Rule::blank => Expected::Blank,
        Rule::grid if written.token().is(Rule::stop) => {
            return Err(mistake::missing(&written.token(), "the grid").with_default_help(USAGE));
        }
        Rule::grid => return Ok(Head::Before(GridUse::Expect)),
        _ => Expected::Number(operand::number(&written, "the value", USAGE)?),
    };
    let value_span = written.span();
    Ok(Head::Command(Command::Expect(Expectation { query, value, value_span })))
}

fn test(name: &Node) -> Result<Command, Diagnostic> {
    if name.is(Rule::missing) {
        let error = mistake::missing(&name.token(), "the name in quotes");
        return Err(error.with_default_help("write it as in `test \"two pairs merge\"`"));
    }
    Ok(Command::Test(operand::string(&name.span())?))
}
