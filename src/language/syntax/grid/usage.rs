//! The statements that end in a grid.

use super::{Grid, Holds};
use crate::board::Board;
use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::grammar::{self, Node, Rule};
use crate::language::syntax::lower::EXPECT_USAGE;
use crate::language::syntax::{
    Command, Comparison, Condition, Expectation, Expected, Query, Start, mistake,
};

/// The statement that a grid belongs to.
#[derive(Clone, Copy)]
pub(crate) enum GridUse {
    Init,
    Layout,
    Expect(Comparison),
}

impl GridUse {
    /// Reads the grid at the cursor, and completes the statement with it.
    pub fn read(
        self,
        cursor: &mut Cursor,
        before_read: &mut dyn FnMut(),
    ) -> Result<Command, Diagnostic> {
        Ok(match self {
            Self::Init => {
                let first = grammar::token(&cursor.chunk, cursor.offset);
                if first.is(Rule::stop) {
                    return Ok(Command::Init(Start::Puzzle));
                }
                not_a_grid(&first).map_or(Ok(()), Err)?;
                let grid = Grid::read(cursor, Holds::Tiles, before_read)?;
                Command::Init(Start::Grid(grid.board("init")?))
            }
            Self::Layout => {
                Command::Layout(Grid::read(cursor, Holds::Keys, before_read)?.layout()?)
            }
            Self::Expect(comparison) => {
                let (board, value_span) = compared_board(cursor, EXPECT_USAGE, before_read)?;
                let condition =
                    Condition { query: Query::Board, comparison, value: Expected::Board(board) };
                Command::Expect(Expectation { condition, value_span })
            }
        })
    }
}

/// The grid after `board =`, and where it is written.
pub(crate) fn compared_board(
    cursor: &mut Cursor,
    usage: &str,
    before_read: &mut dyn FnMut(),
) -> Result<(Board, Span), Diagnostic> {
    let first = grammar::token(&cursor.chunk, cursor.offset);
    if first.is(Rule::stop) {
        return Err(mistake::missing(&first, "the grid").with_default_help(usage));
    }
    let grid = Grid::read(cursor, Holds::Tiles, before_read)?;
    Ok((grid.board("expect board =")?, grid.span))
}

/// After `init`, a word that is better explained as a wrong size or name than as a wrong cell.
fn not_a_grid(first: &Node) -> Option<Diagnostic> {
    const USAGE: &str =
        "write `init`, `init empty`, a size as in `init 3x5`, or a grid in brackets";
    let (word, next) = (first.as_str(), first.next_token());
    if first.is(Rule::word) && word.starts_with(char::is_alphabetic) {
        let error = mistake::unknown_word(&first.span(), "board", &["empty"]);
        let is_explained = error.is(Code::OddCharacter) || closest(word, ["empty"]).is_some();
        return Some(if is_explained { error } else { error.with_help(USAGE) });
    }
    let has_times = |token: &Node| token.is(Rule::word) && token.as_str().contains(['x', 'X']);
    let times =
        [Some(first), next.as_ref()].into_iter().flatten().find(|token| has_times(token))?;
    let error = Diagnostic::new(Code::BadGrid, "a size is two numbers with an `x` between them");
    Some(
        error
            .at(&first.span().through(&times.span()), "not a size")
            .with_help("write it without spaces, as in `init 3x5`"),
    )
}
