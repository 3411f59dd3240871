//! From the parse tree of a statement to its meaning, up to the grid that it may end in.

use super::error::{NumberError, SyntaxError};
use super::grammar::{self, Node, Rule};
use super::grid::GridUse;
use super::keywords;
use super::{
    Command, Comparison, Condition, Expectation, Expected, Query, Start, arrows, mistake, operand,
    stray,
};
use crate::board::{Direction, MAX_SIDE, Operation};
use crate::keypad::{Hop, Layout};
use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) const EXPECT_USAGE: &str =
    "write `expect QUERY = VALUE`, or `= ?` for `ops test --update` to fill in";

pub(super) enum Head {
    Operation(Operation),
    /// Each letter of the statement is a swipe.
    Letters,
    Command(Command),
    /// A grid follows.
    Before(GridUse),
}

pub(super) fn lower(statement: &Node) -> Result<Head, Diagnostic> {
    let argument = || statement.arguments().required();
    Ok(Head::Command(match statement.rule() {
        Rule::swipes => return swipes(statement),
        Rule::arrow => {
            let direction = statement.as_str().chars().find_map(arrows::direction);
            let direction = direction.expect("the grammar has only these arrows");
            return Ok(Head::Operation(Operation::Swipe(direction)));
        }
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
        Rule::test => test(&argument())?,
        rule => unreachable!("`{rule:?}` is not a statement of the grammar"),
    }))
}

/// The direction that a word such as `left` names.
pub(super) fn named_direction(word: &str) -> Option<Direction> {
    Direction::ALL.into_iter().find(|direction| direction.name().eq_ignore_ascii_case(word))
}

/// Whether a word is one swipe or several: a name, letters or arrows.
pub(super) fn is_swipes(word: &str) -> bool {
    !word.is_empty()
        && (word.bytes().all(|letter| Direction::from_letter(letter).is_some())
            || word.chars().all(|sign| arrows::direction(sign).is_some())
            || named_direction(word).is_some())
}

fn swipes(statement: &Node) -> Result<Head, Diagnostic> {
    let text = statement.as_str();
    let letter =
        if let &[letter] = text.as_bytes() { Direction::from_letter(letter) } else { None };
    if let Some(direction) = letter.or_else(|| named_direction(text)) {
        return Ok(Head::Operation(Operation::Swipe(direction)));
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
    Ok(Head::Operation(Operation::Put(place.cell, tile)))
}

fn init(statement: &Node) -> Result<Head, Diagnostic> {
    let start = match statement.arguments().next() {
        Some(empty) if empty.is(Rule::EMPTY) => Start::Empty { rows: 4, columns: 4 },
        Some(size) if size.is(Rule::size) => {
            let mut sides = size.children();
            let (rows, columns) =
                (side(&sides.required(), "row")?, side(&sides.required(), "column")?);
            Start::Empty { rows, columns }
        }
        _ => return Ok(Head::Before(GridUse::Init)),
    };
    Ok(Head::Command(Command::Init(start)))
}

fn side(node: &Node, what: &str) -> Result<usize, Diagnostic> {
    match operand::number(node, what, "")?.saturating_usize() {
        side @ 1..=MAX_SIDE => Ok(side),
        0 => Err(NumberError::NoSide(what).at(&node.span())),
        _ => Err(NumberError::SideTooLong(what).at(&node.span())),
    }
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
    let next_hop = |offset| grammar::parse(Rule::next_hop, hops.chunk(), offset);
    let next = |last: &Node| (last.end() < hops.end()).then(|| next_hop(last.end()));
    let words = std::iter::successors(Some(next_hop(hops.start())), next)
        .filter_map(|hop| hop.children().last());
    let rule = words.map(|word| Hop::named(word.as_str()).ok_or_else(|| no_hop(&word)));
    Ok(Command::Rule(rule.collect::<Result<_, _>>()?))
}

fn count(statement: &Node) -> Result<Command, Diagnostic> {
    let level = statement.children().required();
    if level.is(Rule::missing)
        && let first = level.token()
        && let word = first.as_str()
        && first.is(Rule::word)
        && word.starts_with(char::is_alphabetic)
        && !keywords::is_among(word, &keywords::count_options())
    {
        let span = first.span();
        return Err(match (Layout::named(word), Hop::named(word)) {
            (Some(_), _) => SyntaxError::KeywordLeftOut("layout").at(&span),
            (_, Some(_)) => SyntaxError::KeywordLeftOut("rule").at(&span),
            _ => mistake::unknown_word(&span, "number or a keypad statement", &keywords::after("keypad"))
                .with_help("write `keypad N` with a number for `N`, or `keypad list`, `keypad layout` or `keypad rule`"),
        });
    }
    Ok(Command::Print(Query::Count(operand::count(statement.children())?)))
}

fn expect(statement: &Node) -> Result<Head, Diagnostic> {
    let mut arguments = statement.arguments();
    let query = operand::query(&arguments.required())?;
    let (sign, written) = (arguments.required(), arguments.required());
    let comparison =
        Comparison::lower(&sign, &query).map_err(|error| error.with_default_help(EXPECT_USAGE))?;
    let value = match written.rule() {
        Rule::blank if comparison != Comparison::Equal => {
            return Err(SyntaxError::BlankInequality.at(&written.span()));
        }
        Rule::blank => Expected::Blank,
        Rule::grid => return Ok(Head::Before(GridUse::Expect(comparison))),
        _ => Expected::Number(operand::number(&written, "the value", EXPECT_USAGE)?),
    };
    let condition = Condition { query, comparison, value };
    Ok(Head::Command(Command::Expect(Expectation { condition, value_span: written.span() })))
}

fn test(name: &Node) -> Result<Command, Diagnostic> {
    if name.is(Rule::missing) {
        let error = mistake::missing(&name.token(), "the name in quotes");
        return Err(error.with_default_help("write it as in `test \"two pairs merge\"`"));
    }
    Ok(Command::Test(operand::string(&name.span())?))
}
