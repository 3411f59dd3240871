//! The statements that are no operation, as data and as text.

use std::cmp::Ordering;
use std::fmt;

use super::number::Number;
use crate::board::{Board, Cell};
use crate::keypad::{Layout, Rule};
use crate::language::diagnostic::Span;

pub(crate) const MAX_EXACT_LEVEL: u64 = 1_000_000;
pub(crate) const MAX_WITH_MODULUS: u64 = 1 << 63;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Init(Start),
    Layout(Layout),
    Rule(Rule),
    /// A bare `print`: the board, then its sum.
    PrintAll,
    PrintKeypad,
    /// `print QUERY`, or a count on its own.
    Print(Query),
    List(Count),
    Expect(Expectation),
    Test(String),
}

#[derive(Clone, Debug)]
pub(crate) enum Start {
    Puzzle,
    Empty { rows: usize, columns: usize },
    Grid(Board),
}

#[derive(Clone, Debug)]
pub(crate) enum Query {
    Board,
    Sum,
    Max,
    Score,
    Tiles,
    Moves,
    /// With the most swipes that the search may make.
    Best(u64),
    Cell(Place),
    Count(Count),
}

/// A cell, and where its row and its column are written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub cell: Cell,
    pub spans: [Span; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub level: u64,
    pub from: Option<Keys>,
    pub modulus: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Keys {
    pub names: String,
    pub span: Span,
}

/// What `expect`, `:break when` and `--until` take.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub query: Query,
    pub comparison: Comparison,
    pub value: Expected,
}

/// The sign between a query and a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub const ALL: [Self; 6] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::AtMost,
        Self::Greater,
        Self::AtLeast,
    ];

    pub fn sign(self) -> &'static str {
        ["=", "!=", "<", "<=", ">", ">="][self as usize]
    }

    pub fn from_sign(sign: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|known| known.sign() == sign.replace("==", "="))
    }

    /// Whether it holds, given how the actual value compares with the expected one.
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }

    /// The comparison that means the same when its two sides change places.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub condition: Condition,
    pub value_span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Expected {
    Blank,
    Board(Board),
    Number(Number),
}

impl Start {
    pub fn board(&self) -> Board {
        match self {
            Self::Puzzle => Board::puzzle(),
            Self::Empty { rows, columns } => Board::empty(*rows, *columns),
            Self::Grid(board) => board.clone(),
        }
    }
}

pub(crate) fn string_literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Init(Start::Puzzle) => write!(f, "init"),
            Self::Init(Start::Empty { rows, columns }) => write!(f, "init {rows}x{columns}"),
            Self::Init(Start::Grid(board)) => write!(f, "init {}", board.one_line_grid()),
            Self::Layout(layout) => write!(f, "keypad layout {layout}"),
            Self::Rule(rule) => write!(f, "keypad rule {rule}"),
            Self::PrintAll => write!(f, "print"),
            Self::PrintKeypad => write!(f, "print keypad"),
            Self::Print(query @ Query::Count(_)) => write!(f, "{query}"),
            Self::Print(query) => write!(f, "print {query}"),
            Self::List(count) => write!(f, "keypad list {count}"),
            Self::Expect(expectation) => write!(f, "expect {}", expectation.condition),
            Self::Test(name) => write!(f, "test {}", string_literal(name)),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board => write!(f, "board"),
            Self::Sum => write!(f, "sum"),
            Self::Max => write!(f, "max"),
            Self::Score => write!(f, "score"),
            Self::Tiles => write!(f, "tiles"),
            Self::Moves => write!(f, "moves"),
            Self::Best(swipes) => write!(f, "best {swipes}"),
            Self::Cell(Place { cell, .. }) => write!(f, "cell {} {}", cell.row(), cell.column()),
            Self::Count(count) => write!(f, "keypad {count}"),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.level)?;
        match self.from.as_ref().map(|keys| keys.names.as_str()) {
            Some(names) if names.chars().all(|name| name.is_ascii_alphanumeric()) => {
                write!(f, " from {names}")?;
            }
            Some(names) => write!(f, " from {}", string_literal(names))?,
            None => {}
        }
        self.modulus
            .map_or(Ok(()), |modulus| write!(f, " mod {modulus}"))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            self.query,
            self.comparison.sign(),
            self.value
        )
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => write!(f, "?"),
            Self::Board(board) => write!(f, "{}", board.one_line_grid()),
            Self::Number(number) => write!(f, "{number}"),
        }
    }
}
