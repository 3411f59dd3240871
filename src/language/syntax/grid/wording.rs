//! The words for each [`GridError`].

use super::Holds;
use super::cells::CELLS;
use super::error::{Ambiguity, Blank, Extra, GridError, Misplaced};
use super::lines::closer_of;
use crate::board::MAX_SIDE;
use crate::keypad::MAX_KEYS;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic, Span};

impl From<GridError> for Diagnostic {
    fn from(error: GridError) -> Self {
        match error {
            GridError::Token(error) | GridError::NotAPowerOfTwo(error) => error,
            GridError::TooLarge { start, has_too_many_cells } => {
                let limit = if has_too_many_cells { "64 rows and 64 columns" } else { "16 MiB" };
                Self::new(Code::Limit, format!("this grid is larger than {limit}"))
                    .at(&start, "it starts here")
            }
            GridError::TooMany(span, what) => {
                Self::new(Code::Limit, format!("a grid can have at most {MAX_SIDE} {what}"))
                    .at(&span, "the first one too many")
            }
            GridError::TooManyKeys(span) => {
                Self::new(Code::Limit, format!("a layout can have at most {MAX_KEYS} keys"))
                    .at(&span, "the first one too many")
            }
            GridError::Unclosed { opening, next_statement, is_in_comment, holds } => {
                Self::new(Code::UnclosedBracket, "this bracket is never closed")
                    .at(&opening, "it opens here")
                    .maybe_at(next_statement.as_ref(), "the next statement starts here")
                    .with_help(unclosed_help(closer_of(opening.as_str()), is_in_comment, holds))
            }
            GridError::Mismatched { opening, closing } => {
                let message = format!("{} is closed by {}", opening.quoted(), closing.quoted());
                let expected = format!("expected `{}`", closer_of(opening.as_str()));
                Self::new(Code::UnclosedBracket, message)
                    .at(&closing, expected)
                    .at(&opening, "it opens here")
            }
            GridError::Misplaced(span, what) => misplaced(&span, what),
            GridError::Wrapped(span) => {
                // A word in the place of `empty` or a size has a code of its own.
                let follows_init = span.before().trim_end().to_ascii_lowercase().ends_with("init");
                let is_word = span.as_str().starts_with(char::is_alphabetic);
                let code = if follows_init && is_word { Code::UnknownWord } else { Code::BadGrid };
                Self::new(code, format!("{} is not part of a grid", span.quoted()))
                    .at(&span, "only the rows are needed")
            }
            GridError::ForeignComment(span) => {
                Self::new(Code::BadGrid, "comments start with `#`").at(&span, "not a comment here")
            }
            GridError::UnquotedHash(comment) => {
                Self::new(Code::UnquotedHash, "this `#` starts a comment, but looks meant as a key")
                    .at(&comment.part(0, 1), "not a key unless it is quoted")
            }
            GridError::NoCells(span, Holds::Tiles) => {
                Self::new(Code::BadGrid, "this grid has no cells")
                    .at(&span, "here")
                    .with_help("for an empty board, write its size as in `init 4x4`, or its zeros")
            }
            GridError::NoCells(span, Holds::Keys) => {
                Self::new(Code::BadGrid, "this layout has no key")
                    .at(&span, "here")
                    .with_help("a layout must have at least one key")
            }
            GridError::Ragged { row, first, holds } => ragged(&row, &first, holds),
            GridError::Blank(span, blank, holds) => blank_cell(&span, blank, holds),
            GridError::DecimalComma(span) => {
                Self::new(Code::BadNumber, format!("{} may have a decimal comma", span.quoted()))
                    .at(&span, "one number, or two cells?")
                    .with_help("the other cells of this row are not separated by commas")
            }
            GridError::Ambiguous(span, ambiguity, _) => ambiguous(&span, ambiguity),
            GridError::Extra(span, extra, _) => extra_part(&span, extra),
            GridError::NeedsBrackets(span, _) => {
                Self::new(Code::BadGrid, "`;` separates rows only inside brackets")
                    .at(&span, "this ends the statement")
            }
            GridError::NotASize(span) => {
                // With a `by`, the code is that of the cell which is no tile.
                let code = match span.as_str() {
                    size if size.contains(" by") => Code::BadTile,
                    size if size.contains("by") => Code::BadNumber,
                    _ => Code::BadGrid,
                };
                Self::new(code, "a size is two numbers with an `x` between them")
                    .at(&span, "not a size")
                    .with_help("write it without spaces, as in `init 3x5`")
            }
            GridError::Exponents(span) => {
                Self::new(Code::BadTile, format!("{} is not a power of two", span.as_str()))
                    .at(&span, "no tile has this value")
                    .with_help(
                        "the grid looks like exponents, but a cell holds the tile itself: 8, not 3",
                    )
            }
            GridError::NotATile(span) => not_a_tile(&span),
            GridError::NotAKey(span, sign) => not_a_key(&span, sign),
            GridError::DuplicateKey { name, again, first } => {
                Self::new(Code::DuplicateKey, format!("the key `{name}` is there twice"))
                    .at(&again, "again here")
                    .at(&first, "first here")
                    .with_help("keys must be distinct, whatever their letter case; `.` is a hole")
            }
            GridError::FlatSquare(span, side) => {
                Self::new(Code::FlatGrid, format!("this grid is one row of {} cells", side * side))
                    .at(&span, format!("probably meant as {side}x{side}"))
                    .with_help("only 16 cells in one row are read as a square")
            }
        }
    }
}

impl Extra {
    pub fn removal(self) -> &'static str {
        match self {
            Self::Header | Self::BlankHeader => "remove the header",
            Self::Labels => "remove the labels",
            Self::Size => "remove the size",
            Self::Count => "remove the count",
            Self::BlankRow => "remove the row",
        }
    }
}

fn unclosed_help(closer: &str, is_in_comment: bool, holds: Holds) -> String {
    let hidden = format!("a `#` made a comment of the `{closer}`");
    match (is_in_comment, holds) {
        (true, Holds::Keys) => format!("{hidden}; as a key it needs quotes: `\"#\"`"),
        (true, Holds::Tiles) => hidden,
        (false, _) => format!("add the missing `{closer}`"),
    }
}

fn misplaced(span: &Span, what: Misplaced) -> Diagnostic {
    const ONE_WAY: &str = "mark the rows in one way: `[[2 0] [4 8]]` or `[2 0 / 4 8]`";
    let sign = span.quoted();
    let (message, help) = match what {
        Misplaced::Bracket => (
            "this bracket has no place here".to_owned(),
            "put one pair of brackets around the whole grid, or none",
        ),
        Misplaced::SpareBracket => {
            (format!("this {sign} closes no bracket"), "brackets must come in pairs")
        }
        Misplaced::ThirdBracket => (
            "brackets can be nested only two deep".to_owned(),
            "write one pair for the grid, and one for each row",
        ),
        Misplaced::SlashInList => {
            (format!("{sign} cannot start a row inside the brackets of a row"), ONE_WAY)
        }
        Misplaced::CellOutsideList => {
            ("this cell is outside the brackets of every row".to_owned(), ONE_WAY)
        }
        Misplaced::SecondValue => (
            "this cell of the table holds more than one value".to_owned(),
            "put a separator between each two cells",
        ),
        Misplaced::Mark if span.as_str() == "//" => (
            format!("{sign} has no place in a grid"),
            "one `/` separates rows, and comments start with `#`",
        ),
        Misplaced::Mark => (
            format!("{sign} has no place in a grid"),
            "spaces or commas separate cells; as a key, this sign needs quotes",
        ),
    };
    let code =
        if matches!(what, Misplaced::SpareBracket) { Code::Unexpected } else { Code::BadGrid };
    Diagnostic::new(code, message).at(span, "here").with_help(help)
}

fn ragged(row: &(Span, usize), first: &(Span, usize), holds: Holds) -> Diagnostic {
    let has_comment = |span: &Span| span.after().trim_start_matches(' ').starts_with('#');
    let help = if holds == Holds::Keys && (has_comment(&row.0) || has_comment(&first.0)) {
        "a `#` starts a comment; as a key it needs quotes: `\"#\"`".to_owned()
    } else {
        format!("make the rows equally long; {}", how_to_write_nothing(holds))
    };
    let [own, due] = [row.1, first.1].map(|cells| counted(cells, "cell"));
    Diagnostic::new(Code::RaggedGrid, format!("a row has {own}, but the first has {due}"))
        .at(&row.0, format!("this row has {own}"))
        .at(&first.0, format!("the first row has {due}"))
        .with_help(help)
}

fn blank_cell(span: &Span, blank: Blank, holds: Holds) -> Diagnostic {
    let label = match blank {
        Blank::Separator => format!("no cell before this {}", span.quoted()),
        Blank::TwoTabs => "two tabs leave a cell blank".to_owned(),
        Blank::LeadingTab => "this tab leaves the first cell blank".to_owned(),
        Blank::Row => "these tabs make a row of blank cells".to_owned(),
        Blank::Spaces => "nothing shows how many cells these spaces stand for".to_owned(),
    };
    Diagnostic::new(Code::BlankCell, "a cell of this grid is left blank")
        .at(span, label)
        .with_note(
            "a cell can be blank only in plain rows that all have the same number of separators",
        )
        .with_help(how_to_write_nothing(holds))
}

fn how_to_write_nothing(holds: Holds) -> &'static str {
    match holds {
        Holds::Tiles => "write `0` for each empty cell",
        Holds::Keys => "write `.` where there is no key",
    }
}

fn ambiguous(span: &Span, ambiguity: Ambiguity) -> Diagnostic {
    let text = span.quoted();
    let (message, label) = match ambiguity {
        Ambiguity::SizeOrRow => (
            format!("{text} is not written as a size or as a grid"),
            "the size of an empty board, or a row of tiles?",
        ),
        Ambiguity::OneCell => (
            format!("{text} is one cell, not a grid"),
            "expected rows of cells, or a size such as `4x4` after `init`",
        ),
        Ambiguity::NearlySixteen(cells) => (
            format!("this grid has {cells} cells, but a 4x4 board has 16"),
            "a miscounted 4x4 board, or one row?",
        ),
        Ambiguity::RowOrColumn => (
            format!("{text} may be one row or one column"),
            "does the separator end a cell, or a row?",
        ),
        Ambiguity::RowsOrCells => (
            "the rows of this grid can be read in two ways".to_owned(),
            "does the separator end a cell, or a row?",
        ),
        Ambiguity::RuleOrRow => (
            "this line may be a Markdown rule or a row of empty cells".to_owned(),
            "a rule, or a row?",
        ),
        Ambiguity::Unspaced => (
            "each row of this grid is written without spaces".to_owned(),
            "one cell for each character, or one cell in all?",
        ),
        Ambiguity::BlankEdge => (
            "every row of this grid starts or ends with a blank cell".to_owned(),
            "empty columns of the board, or only spare separators?",
        ),
        Ambiguity::Doubled => (
            "every second column of this grid is blank".to_owned(),
            "empty columns of the board, or doubled separators?",
        ),
        Ambiguity::TwoGrids => (
            "these rows are set apart from the rows before them".to_owned(),
            "more of the same grid, or a second grid?",
        ),
    };
    let code = match ambiguity {
        Ambiguity::BlankEdge | Ambiguity::Doubled => Code::BlankCell,
        Ambiguity::Unspaced => Code::BadTile,
        _ => Code::BadGrid,
    };
    let error = Diagnostic::new(code, message);
    match ambiguity {
        Ambiguity::TwoGrids => error
            .at(span, label)
            .with_help("a second grid needs its own `init` or `expect board =`"),
        _ => error.at(span, label),
    }
}

fn extra_part(span: &Span, extra: Extra) -> Diagnostic {
    let (code, message, label) = match extra {
        Extra::Header => {
            (Code::BadTile, "this row looks like a header", "names of columns, not cells")
        }
        Extra::BlankHeader => (
            Code::BadTile,
            "the header of this Markdown table is blank",
            "a header, or a row of empty cells?",
        ),
        Extra::Labels => (
            Code::BadTile,
            "the first column looks like labels or bullets",
            "a mark before the row, not a cell",
        ),
        Extra::BlankRow => (
            Code::BlankCell,
            "the last row is blank, but the others spell out their empty cells",
            "a row of empty cells, or a blank line?",
        ),
        Extra::Size => (
            Code::RaggedGrid,
            "this line looks like the size of the board",
            "the rows give the size",
        ),
        Extra::Count => (
            Code::RaggedGrid,
            "this line has one number, but the rows have more",
            "a count of operations, or an incomplete row?",
        ),
    };
    Diagnostic::new(code, message).at(span, label)
}

fn not_a_tile(span: &Span) -> Diagnostic {
    let (text, cell) = (span.as_str(), span.quoted());
    let unsigned = text.trim_start_matches(['+', '-']);
    if !unsigned.trim_start_matches(['.', '_']).starts_with(|first: char| first.is_ascii_digit()) {
        let label =
            if text.starts_with(['"', '\'']) { "tiles take no quotes" } else { "not a number" };
        return Diagnostic::new(Code::BadTile, format!("{cell} is not a tile"))
            .at(span, label)
            .with_help(CELLS);
    }
    let problem = match text {
        _ if unsigned != text => "has a sign",
        _ if text.contains('.') => "has a decimal point",
        _ => "is not a number",
    };
    let error = Diagnostic::new(Code::BadNumber, format!("{cell} {problem}"));
    error.at(span, "not a whole number").with_help(CELLS)
}

fn not_a_key(span: &Span, sign: Option<char>) -> Diagnostic {
    let help = match sign {
        Some('-' | '_') => "write `.` where there is no key, or put this key in quotes".to_owned(),
        Some(key) => {
            format!("put it in quotes: {}", quoted(&format!("\"{}\"", key.escape_debug())))
        }
        None => "a key is one character, and `.` is a hole".to_owned(),
    };
    Diagnostic::new(Code::BadKey, format!("{} is not a key", span.quoted()))
        .at(span, "not one letter, digit or `*`")
        .with_help(help)
}
