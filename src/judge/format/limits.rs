//! Whether a case is within a format's limits.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::{BoardFormat, Size};
use super::definition::{Format, Puzzle};
use crate::board::{Direction, Game, MAX_SIDE, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::template::Field;
use crate::language::diagnostic::wording::counted;

/// Why a format cannot express a case. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inexpressible {
    OtherPuzzle { actual: &'static str },
    Size { actual: (usize, usize), allowed: Size },
    Tile { actual: Tile, allowed: RangeInclusive<Tile> },
    EmptyBoard,
    OtherStart,
    Put,
    Swipe(Direction),
    Length { actual: usize, allowed: RangeInclusive<u64> },
    OffBoard { operation: usize, size: String },
    Overflow { operation: usize },
    Batch { actual: usize, allowed: RangeInclusive<usize> },
    OtherKeypad,
    Level { actual: u64, allowed: RangeInclusive<u64> },
    StartKeys,
    OtherModulus,
}

type Checked = Result<(), Inexpressible>;

impl Format {
    /// Whether an input can hold the case as it is.
    pub fn check(&self, case: &Case) -> Checked {
        match (&self.puzzle, case) {
            (Puzzle::Board(board), Case::Board(replay)) => self.check_replay(board, replay),
            (Puzzle::Keypad { keypad, modulus }, Case::Keypad(own, count)) => {
                require(own == keypad, || Inexpressible::OtherKeypad)?;
                require(count.modulus == *modulus, || Inexpressible::OtherModulus)?;
                let keys = count.from.as_ref().map_or(0, |keys| keys.names.chars().count());
                let due = usize::from(self.input.has(Field::From));
                require(keys == due, || Inexpressible::StartKeys)?;
                let (actual, allowed) = (count.level, self.lengths());
                require(allowed.contains(&actual), || Inexpressible::Level { actual, allowed })
            }
            (_, Case::Keypad(..)) => Err(Inexpressible::OtherPuzzle { actual: "keypad" }),
            (_, Case::Board(_)) => Err(Inexpressible::OtherPuzzle { actual: "board" }),
        }
    }

    pub fn check_replay(&self, board: &BoardFormat, replay: &Replay) -> Checked {
        let Replay { start, operations } = replay;
        let size = (start.rows(), start.columns());
        self.check_size(board, size)?;
        if self.varies_start() {
            let mut tiles = start.cells().map(|(_, tile)| tile).filter(|tile| !tile.is_empty());
            tiles.try_for_each(|tile| check_tile(board, tile))?;
            require(board.allows_empty || start.max() > 0, || Inexpressible::EmptyBoard)?;
        } else {
            let is_implied = board.implied_start(size).as_ref() == Some(start);
            require(is_implied, || Inexpressible::OtherStart)?;
        }
        for (index, &operation) in operations.iter().enumerate() {
            match operation {
                Operation::Swipe(direction) => self.check_swipe(direction)?,
                Operation::Put(cell, tile) => {
                    require(self.allows_puts(), || Inexpressible::Put)?;
                    let off_board =
                        || Inexpressible::OffBoard { operation: index, size: start.size() };
                    require(start.get(cell).is_some(), off_board)?;
                    check_tile(board, tile)?;
                }
            }
        }
        self.check_length(operations.len())?;
        if !self.has_standard_rule() {
            return Ok(());
        }
        let played = Game::new(start.clone()).apply_all(operations);
        played.map_err(|(operation, _)| Inexpressible::Overflow { operation })
    }

    /// The numbers of operations, or the levels, that an input may have.
    pub(super) fn lengths(&self) -> RangeInclusive<u64> {
        // Without its number, only the end of the input can end a list of any length.
        let can_vary = matches!(self.puzzle, Puzzle::Keypad { .. })
            || self.input.has(Field::Count)
            || (self.allows_puts() && self.batch.is_none());
        if can_vary && !self.limits_length { self.puzzle.lengths() } else { self.length.clone() }
    }

    pub(super) fn check_length(&self, actual: usize) -> Checked {
        let allowed = self.lengths();
        require(allowed.contains(&(actual as u64)), || Inexpressible::Length { actual, allowed })
    }

    pub(super) fn check_size(&self, board: &BoardFormat, actual: (usize, usize)) -> Checked {
        let rows = self.input.has(Field::Rows).then_some(actual.0);
        let columns = self.input.has(Field::Columns).then_some(actual.1);
        let any = Size::rectangles(1..=MAX_SIDE, 1..=MAX_SIDE);
        let allowed = if board.limits_size { &board.size } else { &any };
        let fits = board.implied_size(rows, columns) == actual && allowed.contains(actual);
        require(fits, || Inexpressible::Size { actual, allowed: board.size.clone() })
    }

    pub(super) fn check_swipe(&self, direction: Direction) -> Checked {
        require(self.swipes.contains(&direction), || Inexpressible::Swipe(direction))
    }
}

/// Checks a tile of a start board or of a `P`.
pub(super) fn check_tile(board: &BoardFormat, actual: Tile) -> Checked {
    let broken = || Inexpressible::Tile { actual, allowed: board.min_tile()..=board.max_tile };
    require(board.could_place(actual) || !board.limits_tiles, broken)
}

pub(super) fn require(holds: bool, reason: impl FnOnce() -> Inexpressible) -> Checked {
    if holds { Ok(()) } else { Err(reason()) }
}

/// `exactly 1`, `5 to 9`.
fn amount<T: fmt::Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let (least, most) = (range.start(), range.end());
    if least == most { format!("exactly {most}") } else { format!("{least} to {most}") }
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut but = |case: &str, format: &str, option: &str| {
            write!(f, "{case}, but the format {format} (see `--{option}`)")
        };
        match self {
            Self::OtherPuzzle { actual } => {
                but(&format!("it is about the {actual}"), "is not", "puzzle")
            }
            Self::Size { actual: (rows, columns), allowed } => {
                let shape = if allowed.is_square && allowed.varies() { "square " } else { "" };
                let format = format!("has {shape}boards of size {allowed}");
                but(&format!("its board is {rows}x{columns}"), &format, "size")
            }
            Self::Tile { actual, .. } if actual.is_empty() => {
                f.write_str("a `P` empties a cell, but in the format it always places a tile")
            }
            Self::Tile { actual, allowed } => but(
                &format!("it has the tile {actual}"),
                &format!("has {}", amount(allowed)),
                "max-tile",
            ),
            Self::EmptyBoard => but("its board is empty", "always has a tile", "empty-board"),
            Self::OtherStart => but("it has a start board of its own", "has no `{board}`", "input"),
            Self::Put => but("it needs a `P`", "has none", "style"),
            Self::Swipe(swipe) => {
                but(&format!("it swipes {}", swipe.name()), "never does", "swipes")
            }
            Self::Length { actual, allowed } => {
                let case = format!("it has {}", counted(*actual, "operation"));
                but(&case, &format!("has {}", amount(allowed)), "length")
            }
            Self::OffBoard { size, .. } => write!(f, "a `P` is off the {size} board"),
            Self::Overflow { .. } => f.write_str("a swipe would make a tile larger than 2^63"),
            Self::Batch { actual, allowed } => {
                let case = format!("it has {}", counted(*actual, "case"));
                but(&case, &format!("has {}", amount(allowed)), "batch")
            }
            Self::OtherKeypad => {
                f.write_str("its layout or rule is not the format's (see `--setup`)")
            }
            Self::Level { actual, allowed } => but(
                &format!("its level is {actual}"),
                &format!("has {}", amount(allowed)),
                "length",
            ),
            Self::StartKeys => f.write_str(
                "it must start on one key if the input has `{from}`, and otherwise on any",
            ),
            Self::OtherModulus => f.write_str("its modulus is not the format's (see `--mod`)"),
        }
    }
}
