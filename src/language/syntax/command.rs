//! The statements other than swipes and `P`s, as data and as text.

use std::cmp::Ordering;
use std::fmt;

use super::number::Number;
use crate::board::{Board, Cell, Operation, Tile};
use crate::keypad::{Layout, Rule};
use crate::language::diagnostic::{Fix, Span};

/// The longest sequences that are counted without `mod`.
pub(crate) const MAX_EXACT_LEVEL: u64 = 1_000_000;
/// The longest sequences that are counted with `mod`, and the largest modulus.
pub(crate) const MAX_WITH_MODULUS: u64 = 1 << 63;

/// A statement that is neither a swipe nor a `P`.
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

/// The board that an `init` sets.
#[derive(Clone, Debug)]
pub(crate) enum Start {
    Puzzle,
    Empty { rows: usize, columns: usize },
    Grid(Board),
}

/// A value that `print` shows, or that `expect` checks.
#[derive(Clone, Debug)]
pub(crate) enum Query {
    Board,
    Sum,
    Max,
    Score,
    Tiles,
    Moves,
    /// `best N`, where `N` is the most swipes that the search may make.
    Best(u64),
    Cell(Place),
    Count(Count),
}

/// A cell, and where its row and its column are written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub cell: Cell,
    pub row_span: Span,
    pub column_span: Span,
}

/// What follows `keypad` in `keypad 16 from AB mod 97`.
#[derive(Clone, Debug)]
pub(crate) struct Count {
    /// The number of keys in a sequence.
    pub level: u64,
    pub from: Option<Keys>,
    pub modulus: Option<u64>,
}

/// The keys after `from`.
#[derive(Clone, Debug)]
pub(crate) struct Keys {
    /// One character for each key.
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
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    pub fn from_sign(sign: &str) -> Option<Self> {
        if sign == "==" {
            return Some(Self::Equal);
        }
        Self::ALL.into_iter().find(|known| known.sign() == sign)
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

    /// The comparison that holds exactly when this one does not.
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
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

/// The condition of an `expect`, and where its value is written.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub condition: Condition,
    pub value_span: Span,
}

/// The right side of a condition.
#[derive(Clone, Debug)]
pub(crate) enum Expected {
    /// A `?`, for `ops test --update` to fill in.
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

impl Place {
    /// The fix that reads a `P` with its value first, as `P 16 2 3` for `P 2 3 16`. `put` is the
    /// whole statement, and `last` is its third number.
    pub fn value_first(&self, put: &Span, last: &str) -> Option<Fix> {
        let value = self.row_span.as_str().parse().ok()?;
        let cell = Cell::new(self.cell.column(), last.parse().ok()?);
        // A first 0 or 1 is far more likely a row than a value.
        if value < 2 {
            return None;
        }
        let meant = Operation::Put(cell, Tile::new(value)?);
        Some(Fix::rewrite(put, &meant.to_string()).assuming("the value came first"))
    }
}

/// The text in quotes, as a script writes it.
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
        if let Some(Keys { names, .. }) = &self.from {
            if names.chars().all(|name| name.is_ascii_alphanumeric()) {
                write!(f, " from {names}")?;
            } else {
                write!(f, " from {}", string_literal(names))?;
            }
        }
        if let Some(modulus) = self.modulus {
            write!(f, " mod {modulus}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = self.comparison.sign();
        write!(f, "{} {sign} {}", self.query, self.value)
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
