//! A board with its score, and the operations that change them.

use fearless_simd::Level;

use super::{Board, Direction, Operation, Tile, search, vector};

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
    /// Only in strict play.
    CellTaken,
    /// Only in strict play.
    IdleSwipe,
}

impl Game {
    pub fn new(board: Board) -> Self {
        Self { board, score: 0 }
    }

    pub fn apply(&mut self, operation: Operation) -> Result<(), OperationError> {
        match operation {
            Operation::Swipe(direction) => {
                self.score += self
                    .board
                    .swipe(direction)
                    .map_err(|_| OperationError::TileOverflow)?;
            }
            Operation::Put(cell, tile) => {
                *self.board.get_mut(cell).ok_or(OperationError::OffBoard)? = tile;
            }
        }
        Ok(())
    }

    /// Applies an operation only if the real game could.
    pub fn apply_strictly(&mut self, operation: Operation) -> Result<(), OperationError> {
        let is_taken = |cell| self.board.get(cell).is_some_and(|tile| !tile.is_empty());
        match operation {
            Operation::Swipe(direction) if !self.can_move(direction) => {
                Err(OperationError::IdleSwipe)
            }
            Operation::Put(cell, _) if is_taken(cell) => Err(OperationError::CellTaken),
            _ => self.apply(operation),
        }
    }

    /// Applies operations up to the first that fails, and gives its index.
    pub fn apply_all(&mut self, operations: &[Operation]) -> Result<(), (usize, OperationError)> {
        /// Short enough that the batch with an error in it is cheap to do again.
        const BATCH: usize = 4096;
        /// Fewer than this do not repay setting up the vectors.
        const FEW: usize = 4;
        let (done, gain) = search::replay_swipes(&mut self.board, operations);
        self.score += gain;
        for (first, batch) in (done..)
            .step_by(BATCH)
            .zip(operations[done..].chunks(BATCH))
        {
            if batch.len() >= FEW
                && let Some((board, gain)) = vector::play(Level::new(), &self.board, batch)
            {
                *self = Self {
                    board,
                    score: self.score + gain,
                };
                continue;
            }
            for (index, &operation) in (first..).zip(batch) {
                self.apply(operation).map_err(|error| (index, error))?;
            }
        }
        Ok(())
    }

    pub fn can_move(&self, direction: Direction) -> bool {
        self.board.can_move(direction)
    }

    /// How many of the four swipes would change the board.
    pub fn move_count(&self) -> usize {
        self.board.move_count()
    }

    /// One tile of each pair that a swipe would merge.
    pub fn merges(&self, direction: Direction) -> Vec<Tile> {
        self.board.merges(direction)
    }
}
