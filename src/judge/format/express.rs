//! Putting a case that was not generated into the form that a solution expects.

use std::fmt;
use std::ops::RangeInclusive;

use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::generate::{BoardPlan, Case, Plan, Puzzle, Replay, Style, to_usize};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::wording::counted;
use crate::language::syntax::Count;

/// Why a format cannot express a case. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Inexpressible {
    BoardCase,
    KeypadCase,
    Size { actual: String, expected: String },
    NotSquare(String),
    OtherStart,
    Put,
    Swipe(Direction),
    Length { actual: usize, allowed: RangeInclusive<u64> },
    OtherKeypad,
    StartKeys,
    OtherModulus(Option<u64>),
}

impl Plan {
    /// The case as an input of this format gives it, with the same answer.
    pub fn express(&self, case: &Case) -> Result<Case, Inexpressible> {
        match (&self.puzzle, case) {
            (Puzzle::Board(plan), Case::Board(replay)) => {
                self.express_replay(plan, replay).map(Case::Board)
            }
            (Puzzle::Keypad { keypad, modulus }, Case::Keypad(own, count)) => {
                check_count(keypad, *modulus, own, count).map(|()| case.clone())
            }
            (Puzzle::Board(_), Case::Keypad(..)) => Err(Inexpressible::KeypadCase),
            (Puzzle::Keypad { .. }, Case::Board(_)) => Err(Inexpressible::BoardCase),
        }
    }

    /// Whether an input may hold a `P`.
    pub fn allows_puts(&self) -> bool {
        let has_puts = matches!(&self.puzzle, Puzzle::Board(plan) if plan.style != Style::Swipes);
        has_puts && *self.length.end() > 0
    }

    /// The replay with padding in front, up to the least length. Only a format with `P` has padding.
    pub fn padded(&self, replay: &Replay) -> Option<Replay> {
        let lacking = to_usize(*self.length.start()).saturating_sub(replay.operations.len());
        let padding = std::iter::repeat_n(self.padding(replay), lacking);
        (lacking == 0 || self.allows_puts()).then(|| Replay {
            start: replay.start.clone(),
            operations: padding.chain(replay.operations.iter().copied()).collect(),
        })
    }

    /// An operation that changes nothing when it comes before those of the replay.
    ///
    /// The first choice is a `P` on the diagonal, which is right even for a solution that swaps
    /// rows and columns. One that a generated case could hold is better than one that it could not.
    pub fn padding(&self, replay: &Replay) -> Operation {
        let smallest = |only_diagonal: bool| {
            let cells = replay.start.cells();
            let cells = cells.filter(|(cell, _)| !only_diagonal || cell.row() == cell.column());
            let (cell, tile) = cells.min_by_key(|&(_, tile)| (tile.is_empty(), tile))?;
            Some(Operation::Put(cell, tile))
        };
        let is_ordinary = |&operation: &Operation| match (operation, &self.puzzle) {
            (Operation::Put(_, tile), Puzzle::Board(plan)) => plan.could_place(tile),
            _ => replay.start.max() == 0,
        };
        let swipe = self.format.swipes.first().copied().map(Operation::Swipe);
        let choices = [smallest(true), replay.operations.first().copied(), smallest(false), swipe];
        let ordinary = choices.into_iter().flatten().find(is_ordinary);
        ordinary.or(choices[0]).expect("a board has a corner")
    }

    /// Whether an input can give a board of this size.
    fn check_size(&self, plan: &BoardPlan, board: &Board) -> Result<(), Inexpressible> {
        let [has_rows, has_columns] =
            [Field::Rows, Field::Columns].map(|field| self.format.input.has(field));
        let is_square = |board: &Board| board.rows() == board.columns();
        if has_rows != has_columns && is_square(&plan.start) {
            return if is_square(board) {
                Ok(())
            } else {
                Err(Inexpressible::NotSquare(board.size()))
            };
        }
        if (has_rows || board.rows() == plan.start.rows())
            && (has_columns || board.columns() == plan.start.columns())
        {
            return Ok(());
        }
        Err(Inexpressible::Size { actual: board.size(), expected: plan.start.size() })
    }

    /// The start board of an input that gives at most its size.
    pub(super) fn implied_start(plan: &BoardPlan, rows: usize, columns: usize) -> Option<Board> {
        if (rows, columns) == (plan.start.rows(), plan.start.columns()) {
            Some(plan.start.clone())
        } else {
            (plan.start.max() == 0).then(|| Board::empty(rows, columns))
        }
    }

    fn express_replay(&self, plan: &BoardPlan, replay: &Replay) -> Result<Replay, Inexpressible> {
        self.check_size(plan, &replay.start)?;
        let replay = if !self.varies_start() {
            with_implied_start(plan, replay)?
        } else if self.allows_puts() && replay.operations.len() as u64 <= *self.length.end() {
            replay.clone()
        } else {
            with_first_puts_on_board(replay)
        };
        for &operation in &replay.operations {
            match operation {
                Operation::Put(..) if !self.allows_puts() => return Err(Inexpressible::Put),
                Operation::Swipe(direction) if !self.format.swipes.contains(&direction) => {
                    return Err(Inexpressible::Swipe(direction));
                }
                _ => {}
            }
        }
        let (actual, allowed) = (replay.operations.len(), self.length.clone());
        let padded = self.padded(&replay).filter(|_| actual as u64 <= *allowed.end());
        padded.ok_or(Inexpressible::Length { actual, allowed })
    }
}

/// The same game from the start board that the solution assumes, with `P`s that make up the rest.
fn with_implied_start(plan: &BoardPlan, replay: &Replay) -> Result<Replay, Inexpressible> {
    let wanted = &replay.start;
    let start = Plan::implied_start(plan, wanted.rows(), wanted.columns())
        .ok_or(Inexpressible::OtherStart)?;
    let changed: Vec<_> =
        wanted.cells().filter(|&(cell, tile)| start.get(cell) != Some(tile)).collect();
    // No problem promises that a `P` can empty a cell.
    if changed.iter().any(|&(_, tile)| tile == Tile::EMPTY)
        || (plan.style == Style::Swipes && !changed.is_empty())
    {
        return Err(Inexpressible::OtherStart);
    }
    let puts = changed.into_iter().map(|(cell, tile)| Operation::Put(cell, tile));
    Ok(Replay { start, operations: puts.chain(replay.operations.iter().copied()).collect() })
}

/// The same game, with the `P`s before its first swipe made part of the start board.
fn with_first_puts_on_board(replay: &Replay) -> Replay {
    let puts = replay.operations.iter().take_while(|operation| operation.is_put()).count();
    match replay.prefix(puts).play(None) {
        Some(game) => Replay { start: game.board, operations: replay.operations[puts..].to_vec() },
        None => replay.clone(),
    }
}

fn check_count(
    keypad: &Keypad,
    modulus: Option<u64>,
    own_keypad: &Keypad,
    count: &Count,
) -> Result<(), Inexpressible> {
    if own_keypad != keypad {
        Err(Inexpressible::OtherKeypad)
    } else if count.from.is_some() {
        Err(Inexpressible::StartKeys)
    } else if count.modulus != modulus {
        Err(Inexpressible::OtherModulus(count.modulus))
    } else {
        Ok(())
    }
}

/// `exactly 1 operation`, `5 to 9 operations`.
pub(super) fn operations_allowed(length: &RangeInclusive<u64>) -> String {
    match (*length.start(), *length.end()) {
        (_, 0) => "no operations".to_owned(),
        (1, 1) => "exactly 1 operation".to_owned(),
        (least, most) if least == most => format!("exactly {most} operations"),
        (least, most) => format!("{least} to {most} operations"),
    }
}

impl fmt::Display for Inexpressible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::BoardCase => "it is about the board, but the format is for the keypad".to_owned(),
            Self::KeypadCase => {
                "it is about the keypad, but the format is for the board (see `--puzzle`)"
                    .to_owned()
            }
            Self::Size { actual, expected } => {
                format!("its board is {actual}, but the format's is {expected} (see `--size`)")
            }
            Self::NotSquare(size) => format!("its board is {size}, but the format's is square"),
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
                operations_allowed(allowed)
            ),
            Self::OtherKeypad => {
                "its layout or rule is not the format's (see `--setup`)".to_owned()
            }
            Self::StartKeys => {
                "it counts with `from`, but an input gives only the level".to_owned()
            }
            Self::OtherModulus(Some(modulus)) => {
                format!("it counts modulo {modulus}, but the format does not (see `--mod`)")
            }
            Self::OtherModulus(None) => {
                "it counts exactly, but the format has a modulus (see `--mod`)".to_owned()
            }
        })
    }
}
