//! Putting a case that was not generated into the form that a solution expects.

use super::board::BoardFormat;
use super::definition::{Format, Puzzle};
use super::limits::{Inexpressible, other_start, require};
use crate::board::Operation;
use crate::judge::case::{Case, Replay, to_usize};

impl Format {
    /// The case as an input of this format gives it, with the same answer.
    pub fn express(&self, case: &Case) -> Result<Case, Inexpressible> {
        let case = match (&self.puzzle, case) {
            (Puzzle::Board(board), Case::Board(replay)) => {
                let replay = self.with_own_start(board, replay)?;
                Case::Board(self.padded(&replay).unwrap_or(replay))
            }
            _ => case.clone(),
        };
        self.check(&case).map(|()| case)
    }

    /// The case, repeated as often as an input must hold one.
    pub fn smallest_batch(&self, case: &Case) -> Vec<Case> {
        vec![case.clone(); self.batch.as_ref().map_or(1, |batch| *batch.start())]
    }

    /// The same format, for cases that may be as short as they like.
    pub fn unpadded(&self) -> Self {
        let least = if self.allows_puts() {
            0
        } else {
            *self.length.start()
        };
        Self {
            length: least..=*self.length.end(),
            ..self.clone()
        }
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
            (Operation::Put(_, tile), Puzzle::Board(board)) => board.could_place(tile),
            _ => replay.start.max() == 0,
        };
        let swipe = self.swipes.first().copied().map(Operation::Swipe);
        let choices = [
            smallest(true),
            replay.operations.first().copied(),
            smallest(false),
            swipe,
        ];
        let ordinary = choices.into_iter().flatten().find(is_ordinary);
        ordinary.or(choices[0]).expect("a board has a corner")
    }

    /// The same game from a start board that an input can give.
    fn with_own_start(
        &self,
        board: &BoardFormat,
        replay: &Replay,
    ) -> Result<Replay, Inexpressible> {
        let size = (replay.start.rows(), replay.start.columns());
        self.check_size(board, size)?;
        if self.varies_start() {
            let has_room = replay.operations.len() as u64 <= *self.length.end();
            let keeps_puts = self.allows_puts() && has_room;
            return Ok(if keeps_puts {
                replay.clone()
            } else {
                with_first_puts_on_board(replay)
            });
        }
        let start = board.implied_start(size).ok_or_else(other_start)?;
        let changed: Vec<_> = replay
            .start
            .cells()
            .filter(|&(cell, tile)| start.get(cell) != Some(tile))
            .collect();
        // No problem promises that a `P` can empty a cell.
        let can_be_put = changed
            .iter()
            .all(|(_, tile)| self.allows_puts() && !tile.is_empty());
        require(can_be_put, other_start)?;
        let puts = changed
            .into_iter()
            .map(|(cell, tile)| Operation::Put(cell, tile));
        Ok(Replay {
            start,
            operations: puts.chain(replay.operations.iter().copied()).collect(),
        })
    }
}

/// The same game, with the `P`s before its first swipe made part of the start board.
fn with_first_puts_on_board(replay: &Replay) -> Replay {
    let puts = replay
        .operations
        .iter()
        .take_while(|operation| operation.is_put())
        .count();
    match replay.prefix(puts).play(None) {
        Some(game) => Replay {
            start: game.board,
            operations: replay.operations[puts..].to_vec(),
        },
        None => replay.clone(),
    }
}
