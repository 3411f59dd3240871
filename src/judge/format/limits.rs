//! Whether a case is within a format's limits.

use std::fmt;
use std::ops::RangeInclusive;

use super::puzzle::{BoardFormat, Puzzle, Style};
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::template::{Field, Template};
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::counted;
use crate::language::syntax::Count;

/// The most cells that the boards of an input may have in all, if `ops` is to make that input.
pub(crate) const MAX_CELLS: usize = 10_000_000;

/// The parts of a format that say which cases an input can hold.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub puzzle: &'a Puzzle,
    pub input: &'a Template,
    pub length: &'a RangeInclusive<u64>,
    /// Whether `length` is a limit of the problem, and not only a default for generating.
    pub is_length_stated: bool,
    pub batch: Option<&'a RangeInclusive<usize>>,
    pub swipes: &'a [Direction],
    pub has_standard_rule: bool,
}

/// Why a format cannot express a case. It displays as a clause, such as "it needs a `P`, but the
/// format has none".
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Inexpressible {
    reason: String,
    /// The index of the operation at fault, if one is.
    pub(super) operation: Option<usize>,
}

impl Limits<'_> {
    /// Whether an input may hold a `P`.
    pub fn allows_puts(self) -> bool {
        match self.puzzle {
            Puzzle::Board(board) => board.style != Style::Swipes && *self.length.end() > 0,
            Puzzle::Keypad { .. } => false,
        }
    }

    /// Whether an input has `{rows}` or `{cols}`.
    pub fn gives_size(self) -> bool {
        self.input.has(Field::Rows) || self.input.has(Field::Columns)
    }

    /// The fewest cases in one input.
    pub fn min_batch(self) -> usize {
        self.batch.map_or(1, |batch| *batch.start())
    }

    /// The numbers of operations, or the levels, that an input may have. A length that is only a
    /// default does not limit an input, provided that the input itself shows its length.
    pub fn lengths(self) -> RangeInclusive<u64> {
        // The length shows in a `{level}`, in a `{count}`, or in where the only case ends.
        let shows_length = matches!(self.puzzle, Puzzle::Keypad { .. })
            || self.input.has(Field::Count)
            || (self.allows_puts() && self.batch.is_none());
        if shows_length && !self.is_length_stated {
            self.puzzle.lengths()
        } else {
            self.length.clone()
        }
    }

    /// Checks that an input can hold the case as it is.
    pub fn check(self, case: &Case) -> Result<(), Inexpressible> {
        match (self.puzzle, case) {
            (Puzzle::Board(board), Case::Board(replay)) => self.check_replay(board, replay),
            (Puzzle::Keypad { keypad, modulus }, Case::Keypad(own_keypad, count)) => {
                check_keypad(keypad, own_keypad)?;
                self.check_count(*modulus, count)
            }
            (_, Case::Keypad(..)) => Err(conflict("it is about the keypad", "is not", "puzzle")),
            (_, Case::Board(_)) => Err(conflict("it is about the board", "is not", "puzzle")),
        }
    }

    /// Checks a replay that `ops` has made, which must also keep to the defaults for generating.
    pub fn check_generated(
        self,
        board: &BoardFormat,
        replay: &Replay,
    ) -> Result<(), Inexpressible> {
        self.check_replay(board, replay)?;
        if self.input.has_board() {
            check_has_tile(&replay.start, board.allows_empty)?;
        }
        let largest = self.largest_written_tile(replay);
        if largest > board.max_tile {
            return Err(tile_conflict(largest, &(board.min_tile()..=board.max_tile)));
        }
        Ok(())
    }

    /// The largest tile in the input of a replay: on its `{board}`, or in a `P`.
    fn largest_written_tile(self, replay: &Replay) -> Tile {
        let mut largest = Tile::EMPTY;
        if self.input.has_board() {
            for (_, tile) in replay.start.cells() {
                largest = largest.max(tile);
            }
        }
        for operation in &replay.operations {
            if let Operation::Put(_, tile) = *operation {
                largest = largest.max(tile);
            }
        }
        largest
    }

    pub fn check_batch(self, count: usize) -> Result<(), Inexpressible> {
        match self.batch {
            Some(allowed) if !allowed.contains(&count) => {
                let of_case = format!("it has {}", counted(count, "case"));
                Err(out_of_range(&of_case, allowed, "batch"))
            }
            _ => Ok(()),
        }
    }

    pub fn check_length(self, length: usize) -> Result<(), Inexpressible> {
        let allowed = self.lengths();
        if allowed.contains(&(length as u64)) {
            return Ok(());
        }
        let of_case = format!("it has {}", counted(length, "operation"));
        // If the case is too short, this index lies past its end, where an operation is missing.
        let first_surplus = to_usize(*allowed.end());
        Err(out_of_range(&of_case, &allowed, "length").at_operation(first_surplus))
    }

    /// Checks that a size is allowed, and that a solution could tell it from the input.
    pub fn check_size(
        self,
        board: &BoardFormat,
        (rows, columns): (usize, usize),
    ) -> Result<(), Inexpressible> {
        let written_rows = self.input.has(Field::Rows).then_some(rows);
        let written_columns = self.input.has(Field::Columns).then_some(columns);
        let size_read = board.implied_size(written_rows, written_columns);
        if size_read == (rows, columns) && board.accepted.size.contains(size_read) {
            return Ok(());
        }
        let size = &board.size;
        let of_format = if size.is_square && size.varies() {
            format!("has square boards of size {size}")
        } else {
            format!("has boards of size {size}")
        };
        let of_case = format!("its board is {rows}x{columns}");
        Err(conflict(&of_case, &of_format, "size"))
    }

    pub fn check_swipe(self, direction: Direction) -> Result<(), Inexpressible> {
        if self.swipes.contains(&direction) {
            return Ok(());
        }
        let of_case = format!("it swipes {}", direction.name());
        Err(conflict(&of_case, "never does", "swipes"))
    }

    fn check_replay(self, board: &BoardFormat, replay: &Replay) -> Result<(), Inexpressible> {
        let Replay { start, operations } = replay;
        self.check_start(board, start)?;
        let allows_puts = self.allows_puts();
        for (index, &operation) in operations.iter().enumerate() {
            match operation {
                Operation::Swipe(direction) => self.check_swipe(direction)?,
                Operation::Put(..) if !allows_puts => {
                    return Err(conflict("it needs a `P`", "has none", "style"));
                }
                Operation::Put(cell, tile) => {
                    self.check_cell(start, cell)
                        .map_err(|fault| fault.at_operation(index))?;
                    check_tile(board, tile)?;
                }
            }
        }
        self.check_length(operations.len())?;
        if self.has_standard_rule
            && let Err((index, _)) = Game::new(start.clone()).apply_all(operations)
        {
            let fault = Inexpressible::new("a swipe would make a tile larger than 2^63");
            return Err(fault.at_operation(index));
        }
        Ok(())
    }

    fn check_start(self, board: &BoardFormat, start: &Board) -> Result<(), Inexpressible> {
        let size = (start.rows(), start.columns());
        self.check_size(board, size)?;
        if !self.input.has_board() {
            if board.implied_start(size).as_ref() != Some(start) {
                return Err(Inexpressible::own_start_board());
            }
            return Ok(());
        }
        for (_, tile) in start.cells() {
            if !tile.is_empty() {
                check_tile(board, tile)?;
            }
        }
        check_has_tile(start, board.accepted.may_be_empty)
    }

    /// Checks that the cell of a `P` is on the board.
    fn check_cell(self, start: &Board, cell: Cell) -> Result<(), Inexpressible> {
        if start.get(cell).is_some() {
            return Ok(());
        }
        let mut reason = format!("a `P` is off the {} board", start.size_label());
        if !self.gives_size() {
            reason.push_str(" (see `--size`)");
        }
        Err(Inexpressible::new(reason))
    }

    fn check_count(self, modulus: Option<u64>, count: &Count) -> Result<(), Inexpressible> {
        if count.modulus != modulus {
            let reason = "its modulus is not the format's (see `--mod`)";
            return Err(Inexpressible::new(reason));
        }
        let start_keys = match &count.from {
            Some(keys) => keys.names.chars().count(),
            None => 0,
        };
        if start_keys != usize::from(self.input.has(Field::From)) {
            let reason = "it must start on one key if the input has `{from}`, and otherwise on any";
            return Err(Inexpressible::new(reason));
        }
        let levels = self.lengths();
        if !levels.contains(&count.level) {
            let of_case = format!("its level is {}", count.level);
            return Err(out_of_range(&of_case, &levels, "length"));
        }
        Ok(())
    }
}

/// Checks a tile of a start board or of a `P`.
pub(super) fn check_tile(board: &BoardFormat, tile: Tile) -> Result<(), Inexpressible> {
    let accepted = &board.accepted.tiles;
    if accepted.contains(&tile) {
        Ok(())
    } else if tile.is_empty() {
        let reason = "a `P` empties a cell, but in the format it always places a tile";
        Err(Inexpressible::new(reason))
    } else {
        Err(tile_conflict(tile, accepted))
    }
}

fn check_has_tile(start: &Board, may_be_empty: bool) -> Result<(), Inexpressible> {
    if may_be_empty || start.tile_count() > 0 {
        return Ok(());
    }
    let of_case = "its board is empty";
    Err(conflict(of_case, "always has a tile", "empty-board"))
}

fn check_keypad(expected: &Keypad, actual: &Keypad) -> Result<(), Inexpressible> {
    if actual == expected {
        return Ok(());
    }
    let reason = "its layout or rule is not the format's (see `--setup`)";
    Err(Inexpressible::new(reason))
}

fn tile_conflict(tile: Tile, allowed: &RangeInclusive<Tile>) -> Inexpressible {
    let of_case = format!("it has the tile {tile}");
    if *allowed.end() == Tile::MAX {
        let of_format = format!("has none below {}", allowed.start());
        return conflict(&of_case, &of_format, "max-tile");
    }
    out_of_range(&of_case, allowed, "max-tile")
}

/// As in "it has 101 cases, but the format has 1 to 100 (see `--batch`)".
fn out_of_range<T: fmt::Display + PartialEq>(
    of_case: &str,
    allowed: &RangeInclusive<T>,
    option: &str,
) -> Inexpressible {
    let of_format = if allowed.start() == allowed.end() {
        format!("has exactly {}", allowed.end())
    } else {
        format!("has {} to {}", allowed.start(), allowed.end())
    };
    conflict(of_case, &of_format, option)
}

/// Joins what is true of the case, such as "it needs a `P`", what is true of the format, such as
/// "has none", and the name of the option that decides it.
fn conflict(of_case: &str, of_format: &str, option: &str) -> Inexpressible {
    Inexpressible::new(format!(
        "{of_case}, but the format {of_format} (see `--{option}`)"
    ))
}

impl Inexpressible {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self {
            reason: reason.into(),
            operation: None,
        }
    }

    /// The case starts on a board that the input has no way to give.
    pub(super) fn own_start_board() -> Self {
        let of_case = "it has a start board of its own";
        conflict(of_case, "has no `{board}`", "input")
    }

    fn at_operation(mut self, index: usize) -> Self {
        self.operation = Some(index);
        self
    }
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}
