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
            help "keep a grid within {MAX_SIDE} rows, {MAX_SIDE} columns and 16 MiB";
        /// Points at the first row or column past the limit. `what` is "rows" or "columns".
        TooMany(what: &'static str) => Limit: "a grid can have at most {MAX_SIDE} {what}",
            label "remove the {what} from here on";
        TooManyKeys => Limit: "a layout can have at most {MAX_KEYS} keys",
            label "remove the keys from here on";

        // What stands in or around the rows.
        Unclosed => UnclosedBracket: "this bracket is never closed",
            label "close it after the last row";
        Mismatched(expected: char) => UnclosedBracket: "{found} closes a bracket of another kind",
            label "write `{expected}` here";
        SpareBracket => Unexpected: "this {found} closes no bracket",
            label "remove it, or add the bracket that it closes";
        Misplaced => BadGrid: "{found} is out of place in this grid",
            label "it is neither a cell nor a separator",
            help "write only cells and separators, as in `[2 0 / 4 8]` or `[[2, 0], [4, 8]]`";
        MisplacedInLayout => BadGrid: "{found} is out of place in this layout",
            label "it is neither a key nor a separator",
            help "remove it, or put it in quotes if it is a key";
        Wrapper => BadGrid: "remove {found} from this grid",
            label "a grid is only its rows, without code or labels";
        Header => BadGrid: "this looks like a header, a label or a count",
            label "remove it, and keep only the cells";
        HashFrame => BadGrid: "this looks like a board that is drawn with `#`",
            label "a `#` makes a comment of the rest of its line",
            help "draw the board with `|` and `-`, or write only its cells";

        // The rows.
        Ambiguous(ways: usize) => BadGrid: "this grid can be read in {ways} ways",
            label "write it in one of the ways below";
        AmbiguousBlanks(ways: usize) => BlankCell: "the blanks in this grid can be read in {ways} ways",
            label "write it in one of the ways below";
        /// The text is in no valid form of a grid, though it may be possible to guess its rows.
        Unclear => BadGrid: "it is not clear where the rows and cells of this grid end",
            label "write all its rows in one way, as in `[2 0 / 4 8]`";
        SetApart => BadGrid: "these rows are set apart from the rows before them",
            label "more of the same grid, or a second grid?",
            help "give a second grid a statement of its own, such as `expect board =`";
        RowOrSwipes => BadGrid: "this line may be operations or a row of the layout",
            label "put the layout in brackets, to show where it ends";
        SizeOrRow => BadGrid: "{found} is not written as a size or as a grid",
            label "the size of an empty board, or a row of tiles?";
        NotAGrid => BadGrid: "{found} is not a grid",
            label "write the rows of the board, as in `[2 0 / 4 8]`";
        OneCell => BadGrid: "{found} is one cell, not a grid",
            label "write the rows of the board, as in `[2 0 / 4 8]`";
        NearlySixteen(cells: usize) => BadGrid: "this grid has {cells} cells, but a 4x4 board has 16",
            label "a miscounted 4x4 board, or one row?";
        Flat(cells: usize) => FlatGrid: "this grid is one row of {cells} cells",
            label "if it is meant as a square, end each row with `/`",
            help "only 16 cells in one row are read as a square";
        NoCells => BadGrid: "this grid has no cells",
            label "write its rows here",
            help "for an empty board, write its size as in `init 4x4`, or its zeros";
        NoKeys => BadGrid: "this layout has no key",
            label "write at least one letter, digit or `*`";
        /// Points at the first row whose length differs from the top row's. `cells` is as in "3 cells".
        Ragged(cells: &'a str) => RaggedGrid: "the rows of this grid differ in length",
            label "this row has {cells}",
            help "give every row the same number of cells";
        Blank(mark: &'static str) => BlankCell: "a cell of this grid is left blank",
            label "it is not clear how many cells this stands for",
            help "write `{mark}` in each empty cell, or give every row the same number of separators";

        // A cell.
        NotATile => BadTile: "{found} is not a tile",
            label "write a power of two, or `0` for an empty cell";
        Ellipsis => BadTile: "{found} may stand for cells that were left out",
            label "one empty cell, or several unknown ones?",
            help "write every cell of the board";
        Exponents => BadTile: "this grid looks like exponents",
            label "this is no power of two",
            help "write the tile itself in each cell: 8, not 3";
        NotAKey => BadKey: "{found} is not a key",
            label "write one letter, digit or `*`",
            help "put any other sign in quotes, and write `.` for a hole, as in `[1 \"+\" / 3 .]`";
        DuplicateKey => DuplicateKey: "the key {found} is there twice",
            label "write another key here, or `.` for a hole",
            help "keys must be distinct, whatever their letter case";
    }
}
