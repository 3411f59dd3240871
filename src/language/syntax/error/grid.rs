//! Errors in a grid.

use super::wording::{Wording, wording};
use crate::board::MAX_SIDE;
use crate::keypad::MAX_KEYS;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, Span};

#[derive(Clone, Copy)]
pub(crate) enum GridError {
    // Limits.
    TooLarge,
    /// At the first of the "rows" or "columns" past the limit.
    TooMany(&'static str),
    TooManyKeys,
    // What stands in or around the rows.
    Unclosed,
    /// With the bracket that was due.
    Mismatched(char),
    SpareBracket,
    Misplaced,
    Wrapper,
    Header,
    // The rows.
    /// With the number of readings.
    Ambiguous(usize),
    /// The same, where they differ in blank cells.
    AmbiguousBlanks(usize),
    /// Only a form that is never taken for granted fits.
    Unclear,
    SetApart,
    RowOrSwipes,
    SizeOrRow,
    OneCell,
    /// With the number of cells.
    NearlySixteen(usize),
    /// The same, as a warning. It is also for a number that is a square.
    Flat(usize),
    NoCells,
    NoKeys,
    Ragged {
        cells: usize,
        first: usize,
    },
    /// With the way to write an empty cell.
    Blank(&'static str),
    // A cell.
    NotATile,
    Ellipsis,
    Exponents,
    NotAKey,
    DuplicateKey,
}

impl GridError {
    pub fn at(self, span: &Span) -> Diagnostic {
        self.wording(&span.quoted()).at(span)
    }

    #[expect(clippy::too_many_lines, reason = "it is a table")]
    fn wording(self, found: &str) -> Wording {
        match self {
            Self::TooLarge => wording!(
                Limit,
                "this grid is too large",
                "it starts here",
                "a grid can have {MAX_SIDE} rows, {MAX_SIDE} columns and 16 MiB"
            ),
            Self::TooMany(what) => wording!(
                Limit,
                "a grid can have at most {MAX_SIDE} {what}",
                "the first one too many"
            ),
            Self::TooManyKeys => wording!(
                Limit,
                "a layout can have at most {MAX_KEYS} keys",
                "the first one too many"
            ),
            Self::Unclosed => {
                wording!(UnclosedBracket, "this bracket is never closed", "it opens here")
            }
            Self::Mismatched(due) => wording!(
                UnclosedBracket,
                "{found} closes a bracket of another kind",
                "expected `{due}`"
            ),
            Self::SpareBracket => {
                wording!(Unexpected, "this {found} closes no bracket", "one too many")
            }
            Self::Misplaced => wording!(
                BadGrid,
                "{found} is out of place in this grid",
                "no form of a grid has this here",
                "mark all the rows in one way, as in `[2 0 / 4 8]` or `[[2, 0], [4, 8]]`"
            ),
            Self::Wrapper => {
                wording!(BadGrid, "{found} is not part of a grid", "only the rows are needed")
            }
            Self::Header => wording!(
                BadGrid,
                "this looks like a header, a label or a count",
                "not a part of the grid"
            ),
            Self::Ambiguous(ways) => {
                wording!(BadGrid, "this grid can be read in {ways} ways", "choose one below")
            }
            Self::AmbiguousBlanks(ways) => wording!(
                BlankCell,
                "the blanks in this grid can be read in {ways} ways",
                "choose one below",
                "a grid that spells out its empty cells has only one reading"
            ),
            Self::Unclear => wording!(
                BadGrid,
                "it is not clear where the rows and cells of this grid end",
                "in none of the usual forms"
            ),
            Self::SetApart => wording!(
                BadGrid,
                "these rows are set apart from the rows before them",
                "more of the same grid, or a second grid?",
                "a second grid needs a statement of its own"
            ),
            Self::RowOrSwipes => wording!(
                BadGrid,
                "this line may be operations or a row of the layout",
                "operations, or keys?"
            ),
            Self::SizeOrRow => wording!(
                BadGrid,
                "{found} is not written as a size or as a grid",
                "the size of an empty board, or a row of tiles?"
            ),
            Self::OneCell => {
                wording!(BadGrid, "{found} is one cell, not a grid", "expected rows of cells")
            }
            Self::NearlySixteen(cells) => wording!(
                BadGrid,
                "this grid has {cells} cells, but a 4x4 board has 16",
                "a miscounted 4x4 board, or one row?"
            ),
            Self::Flat(cells) => wording!(
                FlatGrid,
                "this grid is one row of {cells} cells",
                "probably meant as a square",
                "only 16 cells in one row are read as a square"
            ),
            Self::NoCells => wording!(
                BadGrid,
                "this grid has no cells",
                "here",
                "for an empty board, write its size as in `init 4x4`, or its zeros"
            ),
            Self::NoKeys => wording!(BadGrid, "this layout has no key", "at least one is needed"),
            Self::Ragged { cells, first } => {
                let [cells, first] = [cells, first].map(|count| counted(count, "cell"));
                wording!(
                    RaggedGrid,
                    "a row has {cells}, but the first has {first}",
                    "this row has {cells}",
                    "make the rows equally long"
                )
            }
            Self::Blank(mark) => wording!(
                BlankCell,
                "a cell of this grid is left blank",
                "it is not clear how many cells this stands for",
                "write `{mark}` in each empty cell, or give every row the same number of separators"
            ),
            Self::NotATile => wording!(
                BadTile,
                "{found} is not a tile",
                "not a plain number",
                "a cell is a power of two, or `0`, `.`, `-` or `_` if it is empty"
            ),
            Self::Ellipsis => wording!(
                BadTile,
                "{found} may stand for cells that were left out",
                "one empty cell, or several unknown ones?",
                "write every cell of the board"
            ),
            Self::Exponents => wording!(
                BadTile,
                "this grid looks like exponents",
                "not a power of two",
                "a cell holds the tile itself: 8, not 3"
            ),
            Self::NotAKey => wording!(
                BadKey,
                "{found} is not a key",
                "not one letter, digit or `*`",
                "a cell holds one key, as in `[1 2 / 3 .]`; any other sign needs quotes, and `.` is a hole"
            ),
            Self::DuplicateKey => wording!(
                DuplicateKey,
                "the key {found} is there twice",
                "again here",
                "keys must be distinct, whatever their letter case; a hole is a `.` without quotes"
            ),
        }
    }
}
