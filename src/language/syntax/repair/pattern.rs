//! The patterns that a broken statement is matched against: the forms of the language, and the
//! foreign forms that people write in their place.

use std::sync::LazyLock;

use crate::language::syntax::error::Habit::{self, LeftOut};
use crate::language::syntax::keywords::{self, Form, Operand, Slot};
use Element::{Comparison, Hops, Keyword, LargeTile, Layout, Query, ReversedComparison, Swipes};

/// One part of a pattern.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Element {
    /// A word as it is, by another name, or misspelt.
    Keyword(&'static str),
    Value(Operand),
    /// A number too large to be a row of the puzzle board.
    LargeTile,
    Swipes,
    Query,
    Comparison,
    /// A comparison whose sides are to change places, so that `<` is written as `>`.
    ReversedComparison,
    Layout,
    /// One hop or more.
    Hops,
}

/// The patterns of the language's own statements.
pub(super) static STATEMENTS: LazyLock<Vec<Vec<Element>>> =
    LazyLock::new(|| keywords::STATEMENTS.iter().flat_map(patterns).collect());

pub(super) static QUERIES: LazyLock<Vec<Vec<Element>>> =
    LazyLock::new(|| keywords::QUERIES.iter().flat_map(patterns).collect());

/// A pattern for each choice and each order of a form's optional parts, which come last.
fn patterns(form: &Form) -> Vec<Vec<Element>> {
    let mut required = Vec::new();
    let mut optional = Vec::new();
    for &slot in form.slots {
        match slot {
            Slot::Keyword(word) => required.push(Keyword(word)),
            Slot::Operand(operand) => required.push(Element::Value(operand)),
            Slot::Optional(word, operand) => {
                optional.push([Keyword(word), Element::Value(operand)]);
            }
            Slot::Argument(_) => unreachable!("only the REPL's commands have these"),
            Slot::Query => required.push(Query),
            Slot::Comparison => required.push(Comparison),
            Slot::Layout => required.push(Layout),
            Slot::Hops => required.push(Hops),
        }
    }
    with_options(required, &optional)
}

/// `start`, followed by each selection of the options in each order.
fn with_options(start: Vec<Element>, options: &[[Element; 2]]) -> Vec<Vec<Element>> {
    let mut patterns = Vec::new();
    for index in 0..options.len() {
        let mut others = options.to_vec();
        let option = others.remove(index);
        patterns.extend(with_options([&start[..], &option].concat(), &others));
    }
    patterns.push(start);
    patterns
}

/// A form that people write and the language lacks.
pub(super) struct ForeignForm {
    pub pattern: &'static [Element],
    /// The statements that it stands for. `$2` is what the element with that index has matched.
    meant: &'static str,
    pub habit: Habit,
    /// The index of the element at which the report points.
    pub blamed: usize,
    /// What must be true for this to be meant. A form that assumes nothing is certain.
    pub assumption: Option<&'static str>,
}

impl ForeignForm {
    /// The statements that are meant, given what each element has matched.
    pub fn statements<'a>(&self, matched: impl Fn(usize) -> &'a str) -> String {
        let mut parts = self.meant.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (index, rest) = part.split_at(1);
            text += matched(index.parse().expect("a digit follows each `$`"));
            text += rest;
        }
        text
    }

    const fn assuming(mut self, assumption: &'static str) -> Self {
        self.assumption = Some(assumption);
        self
    }
}

const fn foreign(
    pattern: &'static [Element],
    meant: &'static str,
    habit: Habit,
    blamed: usize,
) -> ForeignForm {
    ForeignForm {
        pattern,
        meant,
        habit,
        blamed,
        assumption: None,
    }
}

const BOARD: Element = Keyword("board");
const EMPTY: Element = Keyword("empty");
const EXPECT: Element = Keyword("expect");
const FROM: Element = Keyword("from");
const INIT: Element = Keyword("init");
const KEYPAD: Element = Keyword("keypad");
const LIST: Element = Keyword("list");
const P: Element = Keyword("P");
const PRINT: Element = Keyword("print");

const ROW: Element = Element::Value(Operand::Row);
const COLUMN: Element = Element::Value(Operand::Column);
const TILE: Element = Element::Value(Operand::Tile);
const N: Element = Element::Value(Operand::Amount);
const KEYS: Element = Element::Value(Operand::Keys);
const GRID: Element = Element::Value(Operand::Grid);
const SIZE: Element = Element::Value(Operand::Size);
pub(super) const EXPECTED: Element = Element::Value(Operand::Expected);

const SWIPES_FIRST: &str = "the swipes come first";
const SETTING_FIRST: &str = "the count is for that keypad";

/// Each row has the pattern, the statements meant, the habit, and the index of the element to blame.
#[rustfmt::skip]
pub(super) const FOREIGN_FORMS: &[ForeignForm] = &[
    // Checks.
    foreign(&[EXPECT, Query, EXPECTED], "expect $1 = $2", LeftOut("the comparison"), 2),
    foreign(&[EXPECT, GRID], "expect board = $1", LeftOut("`board =`"), 1),
    foreign(&[EXPECT, Comparison, GRID], "expect board $1 $2", LeftOut("`board`"), 1),
    foreign(&[EXPECT, N, ReversedComparison, Query], "expect $3 $2 $1", Habit::Order, 1),
    foreign(&[EXPECT, N, ReversedComparison, Query, Comparison, N], "expect $3 $2 $1; expect $3 $4 $5", Habit::ChainedComparison, 4),
    foreign(&[EXPECT, Query, Comparison, N, Keyword("and"), Comparison, N], "expect $1 $2 $3; expect $1 $5 $6", Habit::ChainedComparison, 5),
    foreign(&[EXPECT, Query, Keyword("between"), N, Keyword("and"), N], "expect $1 >= $3; expect $1 <= $5", Habit::ChainedComparison, 2)
        .assuming("both bounds are allowed"),
    foreign(&[EXPECT, BOARD, Keyword("contains"), TILE], "expect max >= $3", Habit::Comparison("max >="), 2)
        .assuming("a larger tile would do too"),
    foreign(&[EXPECT, ROW, COLUMN, Comparison, EXPECTED], "expect cell $1 $2 $3 $4", LeftOut("`cell`"), 1)
        .assuming("it checks one cell"),
    foreign(&[EXPECT, Swipes, Comparison, GRID], "$1; expect board $2 $3", Habit::SwipeAsQuery, 1)
        .assuming(SWIPES_FIRST),
    foreign(&[EXPECT, Query, Comparison, EXPECTED, Keyword("after"), Swipes], "$5; expect $1 $2 $3", Habit::Order, 0)
        .assuming(SWIPES_FIRST),
    foreign(&[Query, Comparison, EXPECTED], "expect $0 $1 $2", Habit::NoExpect, 0)
        .assuming("it is a check"),

    // Printing.
    foreign(&[PRINT, Keyword("best"), N, Keyword("moves")], "print best $2", Habit::ExtraWord, 3),
    foreign(&[Query], "print $0", Habit::NoPrint, 0)
        .assuming("it asks for that value"),
    foreign(&[PRINT, Swipes], "$1; print", Habit::SwipeAsQuery, 1)
        .assuming(SWIPES_FIRST),
    foreign(&[PRINT, Query, Keyword("after"), Swipes], "$3; print $1", Habit::Order, 0)
        .assuming(SWIPES_FIRST),

    // The keypad.
    foreign(&[KEYPAD, Hops], "keypad rule $1", LeftOut("`rule`"), 1),
    foreign(&[KEYPAD, Layout], "keypad layout $1", LeftOut("`layout`"), 1),
    foreign(&[Keyword("rule"), Hops], "keypad rule $1", LeftOut("`keypad`"), 0),
    foreign(&[Keyword("layout"), Layout], "keypad layout $1", LeftOut("`keypad`"), 0),
    foreign(&[KEYPAD, N, LIST], "keypad list $1", Habit::Order, 1),
    foreign(&[KEYPAD, N, LIST, FROM, KEYS], "keypad list $1 from $4", Habit::Order, 1),
    foreign(&[KEYPAD, N, FROM, KEYS, LIST], "keypad list $1 from $3", Habit::Order, 1),
    foreign(&[KEYPAD, FROM, KEYS, N], "keypad $3 from $2", Habit::Order, 1),
    foreign(&[LIST, N], "keypad list $1", LeftOut("`keypad`"), 0)
        .assuming("it lists key sequences"),
    foreign(&[KEYPAD, N, Hops], "keypad rule $2; keypad $1", Habit::SettingInCount, 2)
        .assuming(SETTING_FIRST),
    foreign(&[KEYPAD, Hops, N], "keypad rule $1; keypad $2", Habit::SettingInCount, 1)
        .assuming(SETTING_FIRST),
    foreign(&[KEYPAD, N, Layout], "keypad layout $2; keypad $1", Habit::SettingInCount, 2)
        .assuming(SETTING_FIRST),
    foreign(&[KEYPAD, Layout, N], "keypad layout $1; keypad $2", Habit::SettingInCount, 1)
        .assuming(SETTING_FIRST),
    foreign(&[KEYPAD, N, KEYS], "keypad $1 from $2", LeftOut("`from`"), 2)
        .assuming("the sequences start on those keys"),

    // The board.
    foreign(&[INIT, EMPTY, SIZE], "init $2", Habit::ExtraWord, 1),
    foreign(&[INIT, SIZE, EMPTY], "init $1", Habit::ExtraWord, 2),
    foreign(&[INIT, SIZE, GRID], "init $2", Habit::SizeAndGrid, 1)
        .assuming("the grid is the whole board"),
    foreign(&[P, TILE, Keyword("at"), ROW, COLUMN], "P $3 $4 $1", Habit::Order, 1),
    foreign(&[SIZE], "init $0", LeftOut("`init`"), 0)
        .assuming("it is the size of an empty board"),
    foreign(&[INIT, ROW, COLUMN], "init $1x$2", Habit::SpacedSize, 1)
        .assuming("it is the size of an empty board"),
    foreign(&[INIT, N], "init $1x$1", Habit::SpacedSize, 1)
        .assuming("it is the side of an empty square board"),
    foreign(&[INIT, Keyword("game")], "init", Habit::ExtraWord, 1)
        .assuming("the puzzle board is meant"),
    foreign(&[INIT, Keyword("game")], "init empty", Habit::ExtraWord, 1)
        .assuming("an empty 4x4 board is meant"),
    foreign(&[P, ROW, COLUMN, TILE, ROW, COLUMN, TILE], "P $1 $2 $3; P $4 $5 $6", LeftOut("a second `P`"), 4)
        .assuming("it sets two cells"),
    foreign(&[Keyword("clear")], "init empty", Habit::OtherName("init empty"), 0)
        .assuming("it empties the board"),
    foreign(&[P, LargeTile, ROW, COLUMN], "P $2 $3 $1", Habit::Order, 1)
        .assuming("the value came first"),
    foreign(&[Keyword("clear"), ROW, COLUMN], "P $1 $2 0", Habit::OtherName("P ROW COLUMN 0"), 0)
        .assuming("it empties that cell"),
    foreign(&[Keyword("cell"), ROW, COLUMN, Keyword("="), TILE], "P $1 $2 $4", LeftOut("`P` or `expect`"), 0)
        .assuming("it sets the cell"),
    foreign(&[Keyword("cell"), ROW, COLUMN, TILE], "P $1 $2 $3", Habit::OtherName("P"), 0)
        .assuming("it sets the cell"),
    foreign(&[BOARD, ROW, COLUMN, Keyword("="), TILE], "P $1 $2 $4", Habit::Indexing, 0)
        .assuming("it sets the cell"),
];
