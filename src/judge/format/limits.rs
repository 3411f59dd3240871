//! Whether a case is within a format's limits.

use std::fmt;
use std::ops::RangeInclusive;

use super::board::{BoardFormat, Size};
use super::definition::{Format, Puzzle};
use crate::board::{Direction, Game, MAX_SIDE, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::template::Field;
use crate::language::diagnostic::wording::counted;

/// Why a format cannot express a case. It displays as a clause.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Inexpressible {
    reason: String,
    /// The index of the operation at fault, if it is one.
    pub(super) operation: Option<usize>,
}

type Checked = Result<(), Inexpressible>;

impl Format {
    /// Whether an input can hold the case as it is.
    pub fn check(&self, case: &Case) -> Checked {
        match (&self.puzzle, case) {
            (Puzzle::Board(board), Case::Board(replay)) => self.check_replay(board, replay),
            (Puzzle::Keypad { keypad, modulus }, Case::Keypad(own, count)) => {
                require(
                    own == keypad,
                    || "its layout or rule is not the format's (see `--setup`)",
                )?;
                require(
                    count.modulus == *modulus,
                    || "its modulus is not the format's (see `--mod`)",
                )?;
                let keys = count
                    .from
                    .as_ref()
                    .map_or(0, |keys| keys.names.chars().count());
                let rule =
                    "it must start on one key if the input has `{from}`, and otherwise on any";
                require(keys == usize::from(self.input.has(Field::From)), || rule)?;
                in_range(count.level, self.lengths(), "length", |it| {
                    format!("its level is {it}")
                })
            }
            (_, Case::Keypad(..)) => Err(but("it is about the keypad", "is not", "puzzle").into()),
            (_, Case::Board(_)) => Err(but("it is about the board", "is not", "puzzle").into()),
        }
    }

    pub fn check_replay(&self, board: &BoardFormat, replay: &Replay) -> Checked {
        let Replay { start, operations } = replay;
        let size = (start.rows(), start.columns());
        self.check_size(board, size)?;
        if self.varies_start() {
            let mut tiles = start
                .cells()
                .map(|(_, tile)| tile)
                .filter(|tile| !tile.is_empty());
            tiles.try_for_each(|tile| check_tile(board, tile))?;
            let is_empty = || but("its board is empty", "always has a tile", "empty-board");
            require(board.allows_empty || start.max() > 0, is_empty)?;
        } else {
            require(
                board.implied_start(size).as_ref() == Some(start),
                other_start,
            )?;
        }
        for (index, &operation) in operations.iter().enumerate() {
            match operation {
                Operation::Swipe(direction) => self.check_swipe(direction)?,
                Operation::Put(cell, tile) => {
                    require(self.allows_puts(), || {
                        but("it needs a `P`", "has none", "style")
                    })?;
                    let hint = || {
                        if self.gives_size() {
                            ""
                        } else {
                            " (see `--size`)"
                        }
                    };
                    let off_board =
                        || format!("a `P` is off the {} board{}", start.size_label(), hint());
                    require(start.get(cell).is_some(), off_board).map_err(|it| it.at(index))?;
                    check_tile(board, tile)?;
                }
            }
        }
        self.check_length(operations.len())?;
        if !self.has_standard_rule() {
            return Ok(());
        }
        let played = Game::new(start.clone()).apply_all(operations);
        let overflow = "a swipe would make a tile larger than 2^63";
        played.map_err(|(index, _)| Inexpressible::from(overflow.to_owned()).at(index))
    }

    /// The numbers of operations, or the levels, that an input may have.
    pub(super) fn lengths(&self) -> RangeInclusive<u64> {
        // Without its number, only the end of the input can end a list of any length.
        let can_vary = matches!(self.puzzle, Puzzle::Keypad { .. })
            || self.input.has(Field::Count)
            || (self.allows_puts() && self.batch.is_none());
        if can_vary && !self.limits_length {
            self.puzzle.lengths()
        } else {
            self.length.clone()
        }
    }

    pub(super) fn check_length(&self, actual: usize) -> Checked {
        let case = |_| format!("it has {}", counted(actual, "operation"));
        let checked = in_range(actual as u64, self.lengths(), "length", case);
        checked.map_err(|it| it.at(to_usize(*self.lengths().end())))
    }

    pub(super) fn check_size(&self, board: &BoardFormat, actual: (usize, usize)) -> Checked {
        let rows = self.input.has(Field::Rows).then_some(actual.0);
        let columns = self.input.has(Field::Columns).then_some(actual.1);
        let any = Size::rectangles(1..=MAX_SIDE, 1..=MAX_SIDE);
        let allowed = if board.limits_size { &board.size } else { &any };
        let fits = board.implied_size(rows, columns) == actual && allowed.contains(actual);
        require(fits, || {
            let ((rows, columns), size) = (actual, &board.size);
            let shape = if size.is_square && size.varies() {
                "square "
            } else {
                ""
            };
            let format = format!("has {shape}boards of size {size}");
            but(&format!("its board is {rows}x{columns}"), &format, "size")
        })
    }

    pub(super) fn check_swipe(&self, direction: Direction) -> Checked {
        let reason = || {
            but(
                &format!("it swipes {}", direction.name()),
                "never does",
                "swipes",
            )
        };
        require(self.swipes.contains(&direction), reason)
    }
}

/// Checks a tile of a start board or of a `P`.
pub(super) fn check_tile(board: &BoardFormat, actual: Tile) -> Checked {
    if !board.limits_tiles {
        return Ok(());
    }
    let empties = "a `P` empties a cell, but in the format it always places a tile";
    require(!actual.is_empty(), || empties)?;
    let allowed = board.min_tile()..=board.max_tile;
    in_range(actual, allowed, "max-tile", |tile| {
        format!("it has the tile {tile}")
    })
}

/// Checks a value against the range that an option sets. `case` words the value as a clause.
pub(super) fn in_range<T: fmt::Display + PartialOrd + Copy>(
    actual: T,
    allowed: RangeInclusive<T>,
    option: &str,
    case: impl FnOnce(T) -> String,
) -> Checked {
    let (least, most) = allowed.into_inner();
    require(least <= actual && actual <= most, || {
        let lead = if least == most {
            "exactly".to_owned()
        } else {
            format!("{least} to")
        };
        but(&case(actual), &format!("has {lead} {most}"), option)
    })
}

pub(super) fn require<R: Into<String>>(holds: bool, reason: impl FnOnce() -> R) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(reason().into().into())
    }
}

pub(super) fn other_start() -> String {
    but(
        "it has a start board of its own",
        "has no `{board}`",
        "input",
    )
}

fn but(case: &str, format: &str, option: &str) -> String {
    format!("{case}, but the format {format} (see `--{option}`)")
}

impl Inexpressible {
    fn at(self, operation: usize) -> Self {
        Self {
            operation: Some(operation),
            ..self
        }
    }
}

impl From<String> for Inexpressible {
    fn from(reason: String) -> Self {
        Self {
            reason,
            operation: None,
        }
    }
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}
