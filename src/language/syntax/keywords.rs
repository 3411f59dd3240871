//! The one table of keywords: how each statement and query is written, and what it does.
//! Suggestions, completion, highlighting and help are all derived from it.

use std::fmt;

use crate::board::Direction;
use crate::keypad::{self, Hop};
use crate::language::diagnostic::wording::{joined, one_of};
use Slot::{Comparison, Hops, Keyword, Layout, Optional, Query};

/// One way to write a statement or a query.
pub(crate) struct Form {
    pub slots: &'static [Slot],
    /// What it does, in one line.
    pub help: &'static str,
}

/// One word of a [`Form`], or a place for something that the user chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Keyword(&'static str),
    /// A number, a string or a grid.
    Operand(Operand),
    /// What only a command of the REPL takes, by the name that the help gives it.
    #[cfg_attr(
        not(feature = "cli"),
        expect(dead_code, reason = "only the REPL has one")
    )]
    Argument(&'static str),
    /// A keyword and its operand, which may both be left out.
    Optional(&'static str, Operand),
    Query,
    Comparison,
    Layout,
    /// One hop or more.
    Hops,
}

/// A value in a statement or a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Row,
    Column,
    /// What a `P` puts in its cell.
    Tile,
    /// What an `expect` compares with: a number, a grid or `?`.
    Expected,
    Size,
    Grid,
    /// A number of keys or of swipes.
    Amount,
    Modulus,
    Keys,
    TestName,
}

impl Operand {
    /// What the help calls it.
    fn name(self) -> &'static str {
        match self {
            Self::Row => "ROW",
            Self::Column => "COLUMN",
            Self::Tile | Self::Expected => "VALUE",
            Self::Size => "ROWSxCOLUMNS",
            Self::Grid => "GRID",
            Self::Amount => "N",
            Self::Modulus => "M",
            Self::Keys => "KEYS",
            Self::TestName => "\"NAME\"",
        }
    }
}

pub(crate) const fn form(slots: &'static [Slot], help: &'static str) -> Form {
    Form { slots, help }
}

const ROW: Slot = Slot::Operand(Operand::Row);
const COLUMN: Slot = Slot::Operand(Operand::Column);
const N: Slot = Slot::Operand(Operand::Amount);
const FROM: Slot = Optional("from", Operand::Keys);
const COUNT: &[Slot] = &[
    Keyword("keypad"),
    N,
    FROM,
    Optional("mod", Operand::Modulus),
];

#[rustfmt::skip]
pub(crate) const STATEMENTS: &[Form] = &[
    form(&[Keyword("left")], "swipe left; also L, and run together as in LLUR"),
    form(&[Keyword("right")], "swipe right; also R"),
    form(&[Keyword("up")], "swipe up; also U"),
    form(&[Keyword("down")], "swipe down; also D"),
    form(&[Keyword("P"), ROW, COLUMN, Slot::Operand(Operand::Tile)], "set a cell, counted from 1, to a power of two or 0"),
    form(&[Keyword("init")], "start on the puzzle board, with a score of 0"),
    form(&[Keyword("init"), Keyword("empty")], "start on an empty 4x4 board"),
    form(&[Keyword("init"), Slot::Operand(Operand::Size)], "start on an empty board, as in init 3x5"),
    form(&[Keyword("init"), Slot::Operand(Operand::Grid)], "start on a given board, as in init [2 0 / 4 8]"),
    form(COUNT, "count the sequences of N keys"),
    form(&[Keyword("keypad"), Keyword("list"), N, FROM], "print those sequences"),
    form(&[Keyword("keypad"), Keyword("layout"), Layout], "remote, phone, or keys as in [1 2 / 3 .]"),
    form(&[Keyword("keypad"), Keyword("rule"), Hops], "stay, adjacent, diagonal, king, knight, rook, bishop or queen"),
    form(&[Keyword("print")], "print the board and its sum"),
    form(&[Keyword("print"), Query], "print a value"),
    form(&[Keyword("print"), Keyword("keypad")], "print the layout and the rule"),
    form(&[Keyword("expect"), Query, Comparison, Slot::Operand(Operand::Expected)], "check a value; OP is = != < <= > >="),
    form(&[Keyword("test"), Slot::Operand(Operand::TestName)], "start a case from the state before the first test"),
];

#[rustfmt::skip]
pub(crate) const QUERIES: &[Form] = &[
    form(&[Keyword("board")], "the grid"),
    form(&[Keyword("sum")], "the sum of the tiles"),
    form(&[Keyword("max")], "the largest tile"),
    form(&[Keyword("score")], "the sum of all merges since init"),
    form(&[Keyword("tiles")], "the number of tiles"),
    form(&[Keyword("moves")], "how many of the four swipes would change the board"),
    form(&[Keyword("best"), N], "the largest tile that at most N swipes can give"),
    form(&[Keyword("cell"), ROW, COLUMN], "one cell"),
    form(COUNT, "a count of key sequences"),
];

impl Form {
    fn first_keyword(&self) -> Option<&'static str> {
        self.keywords().next()
    }

    fn has_keyword(&self, word: &str) -> bool {
        self.keywords()
            .any(|keyword| keyword.eq_ignore_ascii_case(word))
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        self.slots.iter().filter_map(|slot| slot.keyword())
    }
}

impl Slot {
    /// The slot that follows the keyword of an optional part: `KEYS` in `[from KEYS]`.
    #[cfg(feature = "cli")]
    pub fn optional_value(self) -> Option<Self> {
        match self {
            Optional(_, operand) => Some(Self::Operand(operand)),
            _ => None,
        }
    }

    pub fn keyword(self) -> Option<&'static str> {
        match self {
            Keyword(word) | Optional(word, _) => Some(word),
            Self::Operand(_) | Self::Argument(_) | Query | Comparison | Layout | Hops => None,
        }
    }
}

/// Every keyword, once.
#[cfg(feature = "cli")]
pub(crate) fn all() -> Vec<&'static str> {
    distinct(STATEMENTS.iter().chain(QUERIES).flat_map(Form::keywords))
}

/// The forms that have `word` as a keyword, in any letter case.
pub(crate) fn forms_with(word: &str) -> impl Iterator<Item = &'static Form> {
    STATEMENTS
        .iter()
        .chain(QUERIES)
        .filter(move |form| form.has_keyword(word))
}

pub(crate) fn is_keyword(word: &str) -> bool {
    forms_with(word).next().is_some()
}

/// The words that start a statement. `P` is left out, as it is a letter like `L`.
pub(crate) fn statements() -> Vec<&'static str> {
    let first_words = STATEMENTS.iter().filter_map(Form::first_keyword);
    distinct(first_words.filter(|&word| word != "P"))
}

/// The words that start a query.
pub(crate) fn queries() -> Vec<&'static str> {
    distinct(QUERIES.iter().filter_map(Form::first_keyword))
}

/// The keywords that may directly follow the first word of a statement.
pub(crate) fn after(first: &str) -> Vec<&'static str> {
    let forms = STATEMENTS
        .iter()
        .filter(|form| form.first_keyword() == Some(first));
    distinct(forms.filter_map(|form| form.slots.get(1)?.keyword()))
}

/// Whether the language has this word: as a keyword, swipes, a hop or the name of a layout.
pub(crate) fn is_known(word: &str) -> bool {
    is_swipes(word)
        || is_keyword(word)
        || Hop::named(word).is_some()
        || is_among(word, &keypad::Layout::NAMES)
}

/// The direction that a word such as `left` names.
pub(crate) fn named_direction(word: &str) -> Option<Direction> {
    Direction::ALL
        .into_iter()
        .find(|direction| direction.name().eq_ignore_ascii_case(word))
}

pub(crate) fn arrow_direction(arrow: char) -> Option<Direction> {
    match arrow {
        '←' => Some(Direction::Left),
        '→' => Some(Direction::Right),
        '↑' => Some(Direction::Up),
        '↓' => Some(Direction::Down),
        _ => None,
    }
}

pub(crate) fn is_arrow(character: char) -> bool {
    arrow_direction(character).is_some()
}

/// Whether each letter of a word is a swipe, as in `LLUR`.
pub(crate) fn is_swipe_letters(word: &str) -> bool {
    word.bytes()
        .all(|letter| Direction::from_letter(letter).is_some())
}

/// Whether a word is one swipe or several: a name, letters or arrows.
pub(crate) fn is_swipes(word: &str) -> bool {
    if word.is_empty() {
        return false;
    }
    is_swipe_letters(word) || word.chars().all(is_arrow) || named_direction(word).is_some()
}

/// Whether a word is swipes or a `P`.
pub(crate) fn is_operation(word: &str) -> bool {
    is_swipes(word) || word.eq_ignore_ascii_case("P")
}

pub(crate) fn starts_statement(word: &str) -> bool {
    let mut first_words = STATEMENTS.iter().filter_map(Form::first_keyword);
    is_swipes(word) || first_words.any(|first| first.eq_ignore_ascii_case(word))
}

/// How the statements that have this keyword are written.
pub(crate) fn usage(keyword: &str) -> String {
    if is_swipes(keyword) {
        return "a swipe is its direction alone, as in `L` or `left`".to_owned();
    }
    let forms = STATEMENTS.iter().filter(|form| form.has_keyword(keyword));
    format!("write {}", one_of(forms))
}

/// The form of the query that starts with this keyword.
pub(crate) fn query_form(keyword: &str) -> Option<&'static Form> {
    QUERIES
        .iter()
        .find(|form| form.first_keyword() == Some(keyword))
}

/// The help for a place where no query stands.
pub(crate) fn query_usage() -> String {
    format!("a query is {}", one_of(QUERIES))
}

/// The help for a place where no statement starts.
pub(crate) fn statement_starts() -> String {
    let commands = statements().into_iter().filter(|word| !is_swipes(word));
    format!("a statement starts with a swipe, `P`, {}", one_of(commands))
}

/// Whether `word` is one of the `known` words, in any letter case.
pub(crate) fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// The words in their order, without repeats.
fn distinct(words: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for word in words {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    distinct
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.slots, " "))
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Keyword(word) | Self::Argument(word) => f.write_str(word),
            Self::Operand(operand) => f.write_str(operand.name()),
            Optional(keyword, operand) => write!(f, "[{keyword} {}]", operand.name()),
            Query => f.write_str("QUERY"),
            Comparison => f.write_str("OP"),
            Layout => f.write_str("LAYOUT"),
            Hops => f.write_str("HOP..."),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// A statement of this form, with `query` for its query.
    fn example(form: &Form, query: &str) -> String {
        joined(form.slots.iter().map(|&slot| example_of(slot, query)), " ")
    }

    fn example_of(slot: Slot, query: &str) -> String {
        let text = match slot {
            Keyword(word) => word,
            Optional(keyword, _) => return format!("{keyword} 2"),
            Slot::Operand(Operand::Size) => "3x5",
            Slot::Operand(Operand::Grid) => "[2 0 / 4 8]",
            Slot::Operand(Operand::Expected) if query == "board" => "[2 0 / 4 8]",
            Slot::Operand(Operand::TestName) => "\"a name\"",
            Slot::Operand(_) | Slot::Argument(_) => "2",
            Query => query,
            Comparison => "!=",
            Layout => "phone",
            Hops => "stay knight",
        };
        text.to_owned()
    }

    #[test]
    fn every_form_parses_with_every_query() {
        for form in STATEMENTS {
            let queries = QUERIES.iter().map(|query| example(query, ""));
            for query in queries.filter(|query| form.slots.contains(&Query) || query == "sum") {
                let text = example(form, &query);
                let statements = crate::parse(&text).unwrap_or_else(|error| panic!("{error}"));
                assert_eq!(statements.len(), 1, "{text}");
                assert!(statements[0].to_string().ends_with(&query) || !text.ends_with(&query));
            }
        }
    }

    #[test]
    fn every_keyword_of_the_grammar_has_a_form() {
        let grammar = include_str!("../../../grammar/ops.pest");
        let rules = grammar.split("---- Keywords ----").nth(1).unwrap();
        let defined = rules.split('"').skip(1).step_by(2);
        let defined: BTreeSet<_> = defined.chain(Direction::ALL.map(Direction::name)).collect();
        assert_eq!(defined, all().into_iter().collect());
    }
}
