//! A board with its score, and the operations that change them.

use fearless_simd::Level;

#[cfg(feature = "cli")]
use super::Tile;
use super::{Board, Direction, Operation, search, vector};

/// How many operations the vector code gets at a time. If one fails, its whole batch is played
/// again without vectors, to find which.
const BATCH: usize = 4096;
/// Fewer operations than this do not repay setting up the vectors.
const MIN_VECTOR_BATCH: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub board: Board,
    pub score: u128,
}

/// Why an operation cannot happen. It has then changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OperationError {
    OffBoard,
    TileOverflow,
    /// In strict play, a `P` is onto a tile.
    CellTaken,
    /// In strict play, a swipe moves nothing.
    IdleSwipe,
}

impl Game {
    pub fn new(board: Board) -> Self {
        Self { board, score: 0 }
    }

    pub fn apply(&mut self, operation: Operation) -> Result<(), OperationError> {
        match operation {
            Operation::Swipe(direction) => {
                let gain = self.board.swipe(direction);
                self.score += gain.map_err(|_| OperationError::TileOverflow)?;
            }
            Operation::Put(cell, tile) => {
                *self.board.get_mut(cell).ok_or(OperationError::OffBoard)? = tile;
            }
        }
        Ok(())
    }

    /// Applies an operation only if the real game could.
    pub fn apply_strictly(&mut self, operation: Operation) -> Result<(), OperationError> {
        match operation {
            Operation::Swipe(direction) => {
                if !self.can_move(direction) {
                    return Err(OperationError::IdleSwipe);
                }
            }
            Operation::Put(cell, _) => {
                if self.board.get(cell).is_some_and(|tile| !tile.is_empty()) {
                    return Err(OperationError::CellTaken);
                }
            }
        }
        self.apply(operation)
    }

    /// Applies operations up to the first that fails, and gives that one's index with its error.
    ///
    /// Two fast paths come first. Each gives up on what it cannot do, and leaves that to [`Self::apply`].
    pub fn apply_all(&mut self, operations: &[Operation]) -> Result<(), (usize, OperationError)> {
        let (mut played, gain) = search::play_long_run(&mut self.board, operations);
        self.score += gain;
        for batch in operations[played..].chunks(BATCH) {
            if batch.len() >= MIN_VECTOR_BATCH
                && let Some((board, gain)) = vector::play(Level::new(), &self.board, batch)
            {
                self.board = board;
                self.score += gain;
            } else {
                for (index, &operation) in (played..).zip(batch) {
                    self.apply(operation).map_err(|error| (index, error))?;
                }
            }
            played += batch.len();
        }
        Ok(())
    }

    pub fn can_move(&self, direction: Direction) -> bool {
        self.board.can_move(direction)
    }

    /// How many of the four swipes would change the board.
    #[cfg(feature = "cli")]
    pub fn move_count(&self) -> usize {
        self.board.move_count()
    }

    /// One tile of each pair that a swipe would merge.
    #[cfg(feature = "cli")]
    pub fn merges(&self, direction: Direction) -> Vec<Tile> {
        self.board.merges(direction)
    }
}
