//! What can be wrong with a grid.

use super::Holds;
use crate::language::diagnostic::{Diagnostic, Span};

pub(super) enum GridError {
    TooLarge {
        start: Span,
        has_too_many_cells: bool,
    },
    /// The first of the "rows" or "columns" past the limit.
    TooMany(Span, &'static str),
    TooManyKeys(Span),
    Unclosed {
        opening: Span,
        next_statement: Option<Span>,
        is_in_comment: bool,
        holds: Holds,
    },
    Mismatched {
        opening: Span,
        closing: Span,
    },
    Misplaced(Span, Misplaced),
    /// Code around the grid or its rows, such as `np.array`.
    Wrapped(Span),
    ForeignComment(Span),
    UnquotedHash(Span),
    NoCells(Span, Holds),
    /// Two rows, each with its number of cells.
    Ragged {
        row: (Span, usize),
        first: (Span, usize),
        holds: Holds,
    },
    Blank(Span, Blank, Holds),
    DecimalComma(Span),
    Ambiguous(Span, Ambiguity, Vec<Reading>),
    Extra(Span, Extra, Vec<Reading>),
    /// Rows that a `;` separates, outside brackets.
    NeedsBrackets(Span, Reading),
    /// `init 4 x 4`.
    NotASize(Span),
    NotATile(Span),
    NotAPowerOfTwo(Diagnostic),
    /// The first number that is no tile, in a grid of small numbers.
    Exponents(Span),
    /// With the character, if it is only one.
    NotAKey(Span, Option<char>),
    DuplicateKey {
        name: char,
        again: Span,
        first: Span,
    },
    /// A warning: one row with the square of this number of cells.
    FlatSquare(Span, usize),
    /// A mistake in a number or a string, which is the same as anywhere else.
    Token(Diagnostic),
}

#[derive(Clone, Copy)]
pub(super) enum Misplaced {
    Bracket,
    SpareBracket,
    ThirdBracket,
    SlashInList,
    CellOutsideList,
    SecondValue,
    Mark,
}

/// What shows a cell to be blank.
#[derive(Clone, Copy)]
pub(super) enum Blank {
    Separator,
    TwoTabs,
    LeadingTab,
    Row,
    Spaces,
}

#[derive(Clone, Copy)]
pub(super) enum Ambiguity {
    /// `init 4 4`.
    SizeOrRow,
    /// `init 222`.
    OneCell,
    /// This many cells, which is one more or less than a 4x4 board has.
    NearlySixteen(usize),
    /// `[2;0]`.
    RowOrColumn,
    RowsOrCells,
    RuleOrRow,
    /// `0020`.
    Unspaced,
    BlankEdge,
    Doubled,
    TwoGrids,
}

/// A part of a pasted table that is not a part of the board.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    Header,
    BlankHeader,
    Labels,
    Size,
    Count,
    BlankRow,
}

/// One thing that a grid may mean.
pub(super) struct Reading {
    pub title: &'static str,
    /// How to write it, unless its rows make no rectangle.
    pub grid: Option<String>,
    pub is_certain: bool,
}

impl From<Diagnostic> for GridError {
    fn from(error: Diagnostic) -> Self {
        Self::Token(error)
    }
}
