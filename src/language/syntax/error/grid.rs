//! Errors in a grid.

use super::table::errors;
use crate::board::MAX_SIDE;
use crate::keypad::MAX_KEYS;
use crate::language::diagnostic::{Code, Diagnostic, Span};

errors! {
    GridError<'a>, |span, found| {
        // Limits.
        TooLarge => Limit: "this grid is too large",
            label "it starts here",
            help "a grid can have {MAX_SIDE} rows, {MAX_SIDE} columns and 16 MiB";
        /// At the first of the "rows" or "columns" past the limit.
        TooMany(what: &'static str) => Limit: "a grid can have at most {MAX_SIDE} {what}",
            label "the first one too many";
        TooManyKeys => Limit: "a layout can have at most {MAX_KEYS} keys",
            label "the first one too many";

        // What stands in or around the rows.
        Unclosed => UnclosedBracket: "this bracket is never closed",
            label "it opens here";
        Mismatched(due: char) => UnclosedBracket: "{found} closes a bracket of another kind",
            label "expected `{due}`";
        SpareBracket => Unexpected: "this {found} closes no bracket",
            label "one too many";
        Misplaced => BadGrid: "{found} is out of place in this grid",
            label "no form of a grid has this here",
            help "mark all the rows in one way, as in `[2 0 / 4 8]` or `[[2, 0], [4, 8]]`";
        Wrapper => BadGrid: "{found} is not part of a grid",
            label "only the rows are needed";
        Header => BadGrid: "this looks like a header, a label or a count",
            label "not a part of the grid";

        HashFrame => BadGrid: "this looks like a board that is drawn with `#`",
            label "a `#` makes a comment of the rest of its line",
            help "draw the board with `|` and `-`, or write only its cells";

        // The rows.
        Ambiguous(ways: usize) => BadGrid: "this grid can be read in {ways} ways",
            label "choose one below";
        AmbiguousBlanks(ways: usize) => BlankCell: "the blanks in this grid can be read in {ways} ways",
            label "choose one below",
            help "a grid that spells out its empty cells has only one reading";
        /// Only a form that is never taken for granted fits.
        Unclear => BadGrid: "it is not clear where the rows and cells of this grid end",
            label "in none of the usual forms";
        SetApart => BadGrid: "these rows are set apart from the rows before them",
            label "more of the same grid, or a second grid?",
            help "a second grid needs a statement of its own";
        RowOrSwipes => BadGrid: "this line may be operations or a row of the layout",
            label "operations, or keys?";
        SizeOrRow => BadGrid: "{found} is not written as a size or as a grid",
            label "the size of an empty board, or a row of tiles?";
        OneCell => BadGrid: "{found} is one cell, not a grid",
            label "expected rows of cells";
        NearlySixteen(cells: usize) => BadGrid: "this grid has {cells} cells, but a 4x4 board has 16",
            label "a miscounted 4x4 board, or one row?";
        Flat(cells: usize) => FlatGrid: "this grid is one row of {cells} cells",
            label "probably meant as a square",
            help "only 16 cells in one row are read as a square";
        NoCells => BadGrid: "this grid has no cells",
            label "here",
            help "for an empty board, write its size as in `init 4x4`, or its zeros";
        NoKeys => BadGrid: "this layout has no key",
            label "at least one is needed";
        Ragged(cells: &'a str, first: &'a str) => RaggedGrid: "a row has {cells}, but the first has {first}",
            label "this row has {cells}",
            help "make the rows equally long";
        Blank(mark: &'static str) => BlankCell: "a cell of this grid is left blank",
            label "it is not clear how many cells this stands for",
            help "write `{mark}` in each empty cell, or give every row the same number of separators";

        // A cell.
        NotATile => BadTile: "{found} is not a tile",
            label "not a plain number",
            help "a cell is a power of two, or `0`, `.`, `-` or `_` if it is empty";
        Ellipsis => BadTile: "{found} may stand for cells that were left out",
            label "one empty cell, or several unknown ones?",
            help "write every cell of the board";
        Exponents => BadTile: "this grid looks like exponents",
            label "not a power of two",
            help "a cell holds the tile itself: 8, not 3";
        NotAKey => BadKey: "{found} is not a key",
            label "not one letter, digit or `*`",
            help "a cell holds one key, as in `[1 2 / 3 .]`; any other sign needs quotes, and `.` is a hole";
        DuplicateKey => DuplicateKey: "the key {found} is there twice",
            label "again here",
            help "keys must be distinct, whatever their letter case; a hole is a `.` without quotes";
    }
}
