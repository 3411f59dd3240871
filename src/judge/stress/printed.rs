//! The board and the other results that a solution printed.

use super::matching::numbers;
use crate::board::{Board, Game, Tile};
use crate::judge::template::{Field, Piece, Template};
use crate::language::syntax::Query;
use crate::progress::unwatched;

/// A number as a solution printed it, which need not be a tile.
pub(super) type PrintedNumber = i128;
type Numbers<'a> = Vec<&'a [u8]>;

#[derive(Clone, Default)]
pub(super) struct Printed {
    /// The board in reading order, if the answer has one.
    pub cells: Option<Vec<PrintedNumber>>,
    /// The other results, such as the sum.
    pub values: Vec<(Query, PrintedNumber)>,
}

impl Printed {
    /// Reads the last numbers of an output as the results of an answer about a board of this size.
    pub fn read(answer: &Template, size: &Board, output: &[u8]) -> Option<Self> {
        let parse = |digits: &&[u8]| str::from_utf8(digits).ok()?.parse().ok();
        let mut printed = Self::default();
        for (piece, digits) in pieces(answer, size.cell_count(), output)? {
            match piece {
                Piece::Query(Query::Board) => {
                    printed.cells = Some(digits.iter().map(parse).collect::<Option<_>>()?);
                }
                Piece::Query(query) => printed.values.push((query.clone(), parse(&digits[0])?)),
                Piece::Field(_) | Piece::Text(_) => {}
            }
        }
        Some(printed)
    }

    /// Whether it shows this game. With a board, only the board counts: a wrong sum is another bug.
    pub fn shows(&self, game: &Game) -> bool {
        match &self.cells {
            Some(cells) => *cells == cells_of(&game.board),
            None => self
                .values
                .iter()
                .all(|(query, value)| value_of(query, game) == Some(*value)),
        }
    }

    /// The board, if every number in it is a tile.
    pub fn board(&self, columns: usize) -> Option<Board> {
        let tiles = self.cells.as_ref()?.iter().map(|&cell| as_tile(cell));
        Some(Board::new(columns, tiles.collect::<Option<_>>()?))
    }
}

/// Each piece of an answer with its numbers, which are the last of the output.
pub(super) fn pieces<'a>(
    answer: &'a Template,
    cells: usize,
    output: &'a [u8],
) -> Option<Vec<(&'a Piece, Numbers<'a>)>> {
    if answer.has(Field::Operations) {
        return None;
    }
    let width = |piece: &Piece| match piece {
        Piece::Text(text) => numbers(text.as_bytes()).len(),
        Piece::Field(Field::Changed) => 0,
        Piece::Query(Query::Board) => cells,
        Piece::Query(_) | Piece::Field(_) => 1,
    };
    let printed = numbers(output);
    let extra = printed
        .len()
        .checked_sub(answer.pieces().iter().map(width).sum())?;
    let mut printed = printed.into_iter().skip(extra);
    let with_numbers = |piece| (piece, printed.by_ref().take(width(piece)).collect());
    Some(answer.pieces().iter().map(with_numbers).collect())
}

pub(super) fn as_tile(printed: PrintedNumber) -> Option<Tile> {
    Tile::new(printed.try_into().ok()?)
}

pub(super) fn cells_of(board: &Board) -> Vec<PrintedNumber> {
    board.cells().map(|(_, tile)| tile.value().into()).collect()
}

pub(super) fn value_of(query: &Query, game: &Game) -> Option<PrintedNumber> {
    query
        .number(&game.board, game.score, &mut unwatched)
        .ok()??
        .try_into()
        .ok()
}

/// The sum of numbers that may be garbage.
pub(super) fn sum_of(cells: &[PrintedNumber]) -> PrintedNumber {
    cells.iter().copied().fold(0, PrintedNumber::saturating_add)
}
