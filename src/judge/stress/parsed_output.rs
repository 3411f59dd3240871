//! The board and the other values that a solution printed.

use super::loose::{last_numbers, numbers};
use super::runner::Trial;
use super::{End, Verdict};
use crate::board::{Board, Game, Tile};
use crate::judge::generate::Format;
use crate::judge::template::Field;

/// A number as a solution printed it, which need not be a tile.
pub(super) type PrintedNumber = i128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ParsedOutput {
    /// The board in reading order, if the answer has one.
    pub cells: Option<Vec<PrintedNumber>>,
    /// The other results, such as the sum.
    pub values: Vec<(Field, PrintedNumber)>,
}

/// What a run printed, or how it ended if nothing can be read from it.
pub(super) type RunResult = Result<ParsedOutput, Verdict>;

pub(super) fn run_result(
    verdict: Verdict,
    parse: impl FnOnce() -> Option<ParsedOutput>,
) -> RunResult {
    match verdict {
        Verdict::Right | Verdict::WrongAnswer => parse().ok_or(Verdict::WrongShape),
        verdict => Err(verdict),
    }
}

impl Trial {
    pub fn outcome(&self, format: &Format) -> RunResult {
        run_result(self.verdict, || self.parsed_output(format))
    }

    /// Reads the last numbers of the output as the fields of the answer, whatever the verdict.
    pub fn parsed_output(&self, format: &Format) -> Option<ParsedOutput> {
        let replay = self.replay().filter(|_| self.attempt.end == End::Finished)?;
        let width = |field| match field {
            Field::Board => replay.start.rows() * replay.start.columns(),
            _ => 1,
        };
        // The numbers that come before a field, or all of them if the answer lacks it.
        let offset = |wanted| {
            let filler =
                |field| if field == wanted { "\0".to_owned() } else { "0 ".repeat(width(field)) };
            let text = format.answer.fill(|field| Some(filler(field)));
            numbers(text.split('\0').next().unwrap_or_default().as_bytes()).len()
        };
        let count = numbers(self.answer.as_bytes()).len();
        if format.answer.has(Field::Operations) || offset(Field::Operations) != count {
            return None;
        }
        let printed = last_numbers(&self.attempt.output, count)?;
        let parse = |digits: &&[u8]| str::from_utf8(digits).ok()?.parse().ok();
        let mut parsed = ParsedOutput { cells: None, values: Vec::new() };
        for field in format.answer.fields().filter(|field| field.is_query()) {
            let own = printed[offset(field)..][..width(field)].iter().map(parse);
            let own: Vec<_> = own.collect::<Option<_>>()?;
            match field {
                Field::Board => parsed.cells = Some(own),
                _ => parsed.values.push((field, own[0])),
            }
        }
        Some(parsed)
    }
}

impl ParsedOutput {
    /// Whether it shows this game. With a board, only the board counts: a wrong sum is another bug.
    pub fn shows(&self, game: &Game) -> bool {
        match &self.cells {
            Some(cells) => *cells == cells_of(&game.board),
            None => self.values.iter().all(|&(field, value)| value_of(field, game) == Some(value)),
        }
    }

    /// The board, if every number in it is a tile.
    pub fn board(&self, columns: usize) -> Option<Board> {
        let tile = |&cell: &PrintedNumber| Tile::new(cell.try_into().ok()?);
        Some(Board::new(columns, self.cells.as_ref()?.iter().map(tile).collect::<Option<_>>()?))
    }
}

pub(super) fn cells_of(board: &Board) -> Vec<PrintedNumber> {
    board.cells().map(|(_, tile)| tile.value().into()).collect()
}

pub(super) fn value_of(field: Field, game: &Game) -> Option<PrintedNumber> {
    field.of(game)?.parse().ok()
}

/// The sum of numbers that may be garbage.
pub(super) fn sum_of(cells: &[PrintedNumber]) -> PrintedNumber {
    cells.iter().copied().fold(0, PrintedNumber::saturating_add)
}
