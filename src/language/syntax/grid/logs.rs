//! Finding the boards in a game's log, which is no script.

use std::ops::Range;

use super::cell::Holds;
use super::meaning::{self, GridMeaning};
use super::text::GridText;
use super::token::GridToken;
use super::{headers, line};
use crate::board::Board;
use crate::language::syntax::grammar::Rule;

/// A part of a line.
pub(crate) struct Piece {
    pub kind: PieceKind,
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PieceKind {
    /// The whole line.
    Border,
    Open,
    Close,
    Separator,
    /// A number, or a mark for an empty cell.
    Value,
    Word,
}

/// The pieces of a line, without its spaces.
pub(crate) fn pieces(line: &str) -> impl Iterator<Item = Piece> {
    let first = GridToken::at_row_start(line, 0);
    std::iter::successors(Some(first), |last| Some(GridToken::at(line, last.end)))
        .take_while(|token| !token.is(Rule::EOI))
        .map(|token| Piece {
            kind: piece_kind(token, line),
            range: token.range(),
        })
}

fn piece_kind(token: GridToken, line: &str) -> PieceKind {
    match token.rule {
        Rule::border => PieceKind::Border,
        Rule::open => PieceKind::Open,
        Rule::close => PieceKind::Close,
        _ if token.is_separator() => PieceKind::Separator,
        _ if line::is_cell_like(token, line, Holds::Tiles) => PieceKind::Value,
        _ => PieceKind::Word,
    }
}

/// Every board that some rows may mean, with the likeliest first.
pub(crate) fn boards(rows: &str) -> Vec<Board> {
    let text = GridText {
        written: rows,
        plain: rows.to_owned(),
        holds: Holds::Tiles,
    };
    let readings = meaning::all_readings(&text);
    let mut meanings = meaning::of_readings(&readings, &text);
    if meanings.is_empty() {
        let without_extras = headers::readings_without_extras(&text, &readings);
        meanings = meaning::of_readings(&without_extras, &text);
    }
    meanings.iter().map(GridMeaning::board).collect()
}
