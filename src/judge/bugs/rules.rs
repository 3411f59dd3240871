//! The rules of the board as a solution has them, with any number of bugs.

use super::wrong_rule::WrongRule;
use super::wrong_slide::WrongSlide;
use crate::board::{Board, Cell, Direction, Game, Operation, OperationError};

/// What a solution does for one swipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SwipeRule {
    /// Where the tiles go.
    pub toward: Direction,
    /// `None` if they slide rightly.
    pub slide: Option<WrongSlide>,
}

/// What a solution does for a `P`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PutRule {
    pub swaps_row_and_column: bool,
    pub keeps_tile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    /// For `L`, `R`, `U` and `D`.
    pub swipes: [SwipeRule; 4],
    pub put: PutRule,
}

impl SwipeRule {
    pub fn correct(toward: Direction) -> Self {
        Self {
            toward,
            slide: None,
        }
    }

    pub fn apply(self, game: &mut Game) -> Result<(), OperationError> {
        match self.slide {
            Some(slide) => slide.swipe(game, self.toward),
            None => game.apply(Operation::Swipe(self.toward))?,
        }
        Ok(())
    }

    /// The board after the swipe, unless a tile would grow too large.
    pub fn swiped(self, board: &Board) -> Option<Board> {
        let mut game = Game::new(board.clone());
        self.apply(&mut game).ok()?;
        Some(game.board)
    }
}

impl PutRule {
    /// The right rule, and then the wrong ones.
    pub const ALL: [Self; 4] = [
        Self {
            swaps_row_and_column: false,
            keeps_tile: false,
        },
        Self {
            swaps_row_and_column: true,
            keeps_tile: false,
        },
        Self {
            swaps_row_and_column: false,
            keeps_tile: true,
        },
        Self {
            swaps_row_and_column: true,
            keeps_tile: true,
        },
    ];

    /// The cell that a `P` onto `cell` changes.
    fn target(self, cell: Cell) -> Cell {
        if self.swaps_row_and_column {
            Cell::new(cell.column(), cell.row())
        } else {
            cell
        }
    }
}

impl Rules {
    pub fn correct() -> Self {
        Self {
            swipes: Direction::ALL.map(SwipeRule::correct),
            put: PutRule::default(),
        }
    }

    /// The correct rules, except that lines slide wrongly in some directions.
    pub fn with_slide(slide: WrongSlide, directions: &[Direction]) -> Self {
        let mut rules = Self::correct();
        for &direction in directions {
            rules.swipes[direction as usize].slide = Some(slide);
        }
        rules
    }
}

impl WrongRule for Rules {
    fn apply(&self, game: &mut Game, operation: Operation) -> Result<(), OperationError> {
        match operation {
            Operation::Swipe(direction) => self.swipes[direction as usize].apply(game),
            Operation::Put(cell, tile) => {
                let cell = self.put.target(cell);
                let is_full = game.board.get(cell).is_some_and(|held| !held.is_empty());
                if is_full && self.put.keeps_tile {
                    return Ok(());
                }
                game.apply(Operation::Put(cell, tile))
            }
        }
    }
}
