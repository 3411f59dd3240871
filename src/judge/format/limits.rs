//! Whether a case is within a format's limits.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::{BoardFormat, Size};
use super::definition::{Format, Puzzle, Stated};
use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::template::Field;
use crate::language::diagnostic::wording::counted;
use crate::language::syntax::Count;

/// Why a format cannot express a case. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inexpressible {
    BoardCase,
    KeypadCase,
    Size { actual: (usize, usize), allowed: Size },
    Tile { actual: Tile, least: Tile, most: Tile },
    EmptyBoard,
    OtherStart,
    Put,
    Swipe(Direction),
    Length { actual: usize, allowed: RangeInclusive<u64> },
    Unplayable,
    Batch { actual: usize, allowed: RangeInclusive<usize> },
    OtherKeypad,
    Level { actual: u64, allowed: RangeInclusive<u64> },
    StartKeys,
    NoStartKey,
    OtherModulus(Option<u64>),
}

type Checked = Result<(), Inexpressible>;

impl Format {
    /// Whether an input can hold the case as it is.
    pub fn check(&self, case: &Case) -> Checked {
        match (&self.puzzle, case) {
            (Puzzle::Board(board), Case::Board(replay)) => {
                self.check_replay(board, replay, self.stated)
            }
            (Puzzle::Keypad { keypad, modulus }, Case::Keypad(own, count)) => {
                require(own == keypad, || Inexpressible::OtherKeypad)?;
                require(count.modulus == *modulus, || Inexpressible::OtherModulus(count.modulus))?;
                self.check_start_key(count)?;
                self.check_level(count.level)
            }
            (Puzzle::Board(_), Case::Keypad(..)) => Err(Inexpressible::KeypadCase),
            (Puzzle::Keypad { .. }, Case::Board(_)) => Err(Inexpressible::BoardCase),
        }
    }

    pub fn check_replay(&self, board: &BoardFormat, replay: &Replay, stated: Stated) -> Checked {
        let Replay { start, operations } = replay;
        let size = (start.rows(), start.columns());
        self.check_size(board, size, stated)?;
        if self.varies_start() {
            let mut tiles = start.cells().map(|(_, tile)| tile).filter(|tile| !tile.is_empty());
            tiles.try_for_each(|tile| check_tile(board, tile, stated))?;
            check_filled(board, start)?;
        } else {
            let is_implied = board.implied_start(size).as_ref() == Some(start);
            require(is_implied, || Inexpressible::OtherStart)?;
        }
        for &operation in operations {
            match operation {
                Operation::Swipe(direction) => self.check_swipe(direction)?,
                Operation::Put(cell, tile) => {
                    require(self.allows_puts(), || Inexpressible::Put)?;
                    require(start.get(cell).is_some(), || Inexpressible::Unplayable)?;
                    check_tile(board, tile, stated)?;
                }
            }
        }
        let allowed = *self.length.start()..=*self.lengths(stated).end();
        require(allowed.contains(&(operations.len() as u64)), || Inexpressible::Length {
            actual: operations.len(),
            allowed: self.length.clone(),
        })?;
        let is_playable = !self.has_standard_rule() || replay.play(None).is_some();
        require(is_playable, || Inexpressible::Unplayable)
    }

    /// The numbers of operations, or the levels, that an input may have.
    pub(super) fn lengths(&self, stated: Stated) -> RangeInclusive<u64> {
        // Without its number, only the end of the input can end a list of any length.
        let is_free = matches!(self.puzzle, Puzzle::Keypad { .. })
            || self.input.has(Field::Count)
            || (self.allows_puts() && self.batch.is_none());
        if is_free && !stated.length { self.puzzle.lengths() } else { self.length.clone() }
    }

    pub(super) fn check_size(
        &self,
        board: &BoardFormat,
        actual: (usize, usize),
        stated: Stated,
    ) -> Checked {
        let (rows, columns) = (Some(actual.0), Some(actual.1));
        let told = implied_size(
            board,
            rows.filter(|_| self.input.has(Field::Rows)),
            columns.filter(|_| self.input.has(Field::Columns)),
        );
        let fits = told == actual && (board.size.contains(actual) || !stated.size);
        require(fits, || Inexpressible::Size { actual, allowed: board.size.clone() })
    }

    pub(super) fn check_swipe(&self, direction: Direction) -> Checked {
        require(self.swipes.contains(&direction), || Inexpressible::Swipe(direction))
    }

    pub(super) fn check_level(&self, actual: u64) -> Checked {
        let allowed = self.lengths(self.stated);
        require(allowed.contains(&actual), || Inexpressible::Level { actual, allowed })
    }

    fn check_start_key(&self, count: &Count) -> Checked {
        let keys = count.from.as_ref().map(|keys| keys.names.chars().count());
        match (self.input.has(Field::From), keys) {
            (true, Some(1)) | (false, None) => Ok(()),
            (true, _) => Err(Inexpressible::NoStartKey),
            (false, Some(_)) => Err(Inexpressible::StartKeys),
        }
    }
}

/// The size of the board in an input that gives these of its sides.
pub(super) fn implied_size(
    board: &BoardFormat,
    rows: Option<usize>,
    columns: Option<usize>,
) -> (usize, usize) {
    let side = rows.or(columns).filter(|_| board.size.is_square);
    (rows.or(side).unwrap_or(board.start.rows()), columns.or(side).unwrap_or(board.start.columns()))
}

/// Checks a tile of a start board or of a `P`.
pub(super) fn check_tile(board: &BoardFormat, actual: Tile, stated: Stated) -> Checked {
    require(board.could_place(actual) || !stated.max_tile, || Inexpressible::Tile {
        actual,
        least: board.min_tile(),
        most: board.max_tile,
    })
}

pub(super) fn check_filled(board: &BoardFormat, start: &Board) -> Checked {
    require(board.allows_empty || start.max() > 0, || Inexpressible::EmptyBoard)
}

pub(super) fn require(holds: bool, reason: impl FnOnce() -> Inexpressible) -> Checked {
    if holds { Ok(()) } else { Err(reason()) }
}

/// `exactly 1`, `5 to 9`.
pub(super) fn amount<T: fmt::Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let (least, most) = (range.start(), range.end());
    if least == most { format!("exactly {most}") } else { format!("{least} to {most}") }
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::BoardCase => "it is about the board, but the format is for the keypad".to_owned(),
            Self::KeypadCase => {
                "it is about the keypad, but the format is for the board (see `--puzzle`)"
                    .to_owned()
            }
            Self::Size { actual: (rows, columns), allowed } => {
                let shape = if allowed.is_square && allowed.varies() { "a square of side " } else { "" };
                format!(
                    "its board is {rows}x{columns}, but the format's is {shape}{allowed} (see `--size`)"
                )
            }
            Self::Tile { actual, .. } if actual.is_empty() => {
                "a `P` empties a cell, but in the format it always places a tile".to_owned()
            }
            Self::Tile { actual, least, .. } if actual < least => {
                format!("it has the tile {actual}, but the format's smallest is {least}")
            }
            Self::Tile { actual, most, .. } => format!(
                "it has the tile {actual}, but the format's largest is {most} (see `--max-tile`)"
            ),
            Self::EmptyBoard => {
                "its board is empty, but the format's never is (see `--empty-board`)".to_owned()
            }
            Self::OtherStart => {
                "it has a start board of its own, but the input has no `{board}`".to_owned()
            }
            Self::Put => "it needs a `P`, but the format has none".to_owned(),
            Self::Swipe(direction) => {
                format!(
                    "it swipes {}, but the format never does (see `--swipes`)",
                    direction.name()
                )
            }
            Self::Length { actual, allowed } => format!(
                "it has {}, but the format has {} (see `--length`)",
                counted(*actual, "operation"),
                amount(allowed)
            ),
            Self::Unplayable => "one of its operations cannot be done".to_owned(),
            Self::Batch { actual, allowed } => format!(
                "it has {}, but the format has {} (see `--batch`)",
                counted(*actual, "case"),
                amount(allowed)
            ),
            Self::OtherKeypad => {
                "its layout or rule is not the format's (see `--setup`)".to_owned()
            }
            Self::Level { actual, allowed } => format!(
                "its level is {actual}, but the format's is {} (see `--length`)",
                amount(allowed)
            ),
            Self::StartKeys => "it counts with `from`, but the input has no `{from}`".to_owned(),
            Self::NoStartKey => "it does not start on one key, as `{from}` requires".to_owned(),
            Self::OtherModulus(Some(modulus)) => {
                format!("it counts modulo {modulus}, but the format does not (see `--mod`)")
            }
            Self::OtherModulus(None) => {
                "it counts exactly, but the format has a modulus (see `--mod`)".to_owned()
            }
        })
    }
}
