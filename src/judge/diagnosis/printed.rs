//! The board and the other values that a program printed.

use super::matching::numbers;
use crate::board::{Board, Game, Tile};
use crate::judge::template::{Field, Piece, Template};
use crate::language::syntax::Query;
use crate::progress::unwatched;

/// A number as a program printed it, which need not be a tile.
pub(super) type PrintedNumber = i128;
/// Some numbers of an output, each as its digits.
type Numerals<'a> = Vec<&'a [u8]>;

#[derive(Clone, Default)]
pub(crate) struct Printed {
    /// The board in reading order, if the answer has one.
    pub(super) cells: Option<Vec<PrintedNumber>>,
    /// The other values, such as the sum.
    pub(super) values: Vec<(Query, PrintedNumber)>,
}

impl Printed {
    /// Reads an output as an answer about a board of the same size as `board`.
    pub fn read(answer: &Template, board: &Board, output: &[u8]) -> Option<Self> {
        let mut printed = Self::default();
        for (piece, digits) in numbers_of_pieces(answer, board.cell_count(), output)? {
            match piece {
                Piece::Query(Query::Board) => {
                    printed.cells = Some(digits.into_iter().map(parse).collect::<Option<_>>()?);
                }
                Piece::Query(query) => printed.values.push((query.clone(), parse(digits[0])?)),
                Piece::Field(_) | Piece::Text(_) => {}
            }
        }
        Some(printed)
    }

    /// Whether it shows this game. With a board, only the board counts: a wrong sum is another bug.
    pub(super) fn shows(&self, game: &Game) -> bool {
        if let Some(cells) = &self.cells {
            return is_board(cells, &game.board);
        }
        self.values
            .iter()
            .all(|(query, value)| value_of(query, game) == Some(*value))
    }

    /// The board, if every number in it is a tile.
    pub fn board(&self, columns: usize) -> Option<Board> {
        let tiles = self.cells.as_ref()?.iter().map(|&cell| as_tile(cell));
        Some(Board::new(columns, tiles.collect::<Option<_>>()?))
    }
}

/// The digits of the `{total}` in an answer or an output. A count can be too large for any integer.
pub(super) fn total_in(answer: &Template, text: &[u8]) -> Option<String> {
    let (_, digits) = numbers_of_pieces(answer, 0, text)?
        .into_iter()
        .find(|(piece, _)| matches!(piece, Piece::Field(Field::Total)))?;
    String::from_utf8(digits.concat()).ok()
}

/// Each piece of an answer with its numbers, which are the last ones of the output.
fn numbers_of_pieces<'a>(
    answer: &'a Template,
    cells: usize,
    output: &'a [u8],
) -> Option<Vec<(&'a Piece, Numerals<'a>)>> {
    if answer.has(Field::Operations) {
        return None;
    }
    let mut printed = numbers(output);
    let mut pieces = Vec::new();
    for piece in answer.pieces().iter().rev() {
        let count = match piece {
            Piece::Text(text) => numbers(text.as_bytes()).len(),
            Piece::Field(Field::Changed) => 0,
            Piece::Query(Query::Board) => cells,
            Piece::Query(_) | Piece::Field(_) => 1,
        };
        pieces.push((piece, printed.split_off(printed.len().checked_sub(count)?)));
    }
    pieces.reverse();
    Some(pieces)
}

fn parse(digits: &[u8]) -> Option<PrintedNumber> {
    str::from_utf8(digits).ok()?.parse().ok()
}

pub(super) fn as_tile(printed: PrintedNumber) -> Option<Tile> {
    Tile::new(printed.try_into().ok()?)
}

pub(super) fn cells_of(board: &Board) -> Vec<PrintedNumber> {
    board.cells().map(|(_, tile)| tile.value().into()).collect()
}

/// Whether the numbers are those of this board, in reading order.
pub(super) fn is_board(cells: &[PrintedNumber], board: &Board) -> bool {
    let values = board.tile_rows().flatten().map(|tile| tile.value().into());
    cells.iter().copied().eq(values)
}

pub(super) fn value_of(query: &Query, game: &Game) -> Option<PrintedNumber> {
    let number = query.number(&game.board, game.score, &mut unwatched).ok()?;
    number?.try_into().ok()
}

/// The sum of numbers that may be garbage.
pub(super) fn sum_of(cells: &[PrintedNumber]) -> PrintedNumber {
    cells.iter().copied().fold(0, PrintedNumber::saturating_add)
}
