//! Rules to run in place of the right ones, to see what a solution with a bug would do.

use std::collections::HashSet;

use crate::board::{Board, Direction, Game, Operation, OperationError, Tile};
use crate::keypad::Keypad;
use crate::language::syntax::{Count, Number};
use crate::progress::Progress;

/// A search under a wrong rule has no bounds to prune with, so it gives up when it has seen this
/// many cells. A small board counts as 256, for what it costs to keep one.
const MAX_SEARCHED_CELLS: usize = 1 << 26;

pub(crate) trait WrongRule: std::fmt::Debug + Sync + std::panic::RefUnwindSafe {
    fn apply(&self, game: &mut Game, operation: Operation) -> Result<(), OperationError>;

    /// `None` leaves the count right.
    fn count(&self, keypad: &Keypad, count: &Count, progress: Progress) -> Option<Number>;

    /// The board after a swipe, unless the swipe fails.
    fn swiped(&self, board: &Board, direction: Direction) -> Option<Board> {
        let mut game = Game::new(board.clone());
        self.apply(&mut game, Operation::Swipe(direction)).ok().map(|()| game.board)
    }

    fn move_count(&self, board: &Board) -> usize {
        let changes =
            |&direction: &Direction| self.swiped(board, direction).as_ref() != Some(board);
        Direction::ALL.into_iter().filter(changes).count()
    }

    /// The largest tile that at most `swipes` swipes give, or `None` if that cannot be found.
    fn best(&self, board: &Board, swipes: u64) -> Option<Tile> {
        let mut seen = HashSet::from([board.clone()]);
        let mut frontier = vec![board.clone()];
        for _ in 0..swipes {
            if frontier.is_empty() {
                break;
            }
            if seen.len() * (board.rows() * board.columns()).max(256) > MAX_SEARCHED_CELLS {
                return None;
            }
            for board in std::mem::take(&mut frontier) {
                for direction in Direction::ALL {
                    let next = self.swiped(&board, direction)?;
                    if seen.insert(next.clone()) {
                        frontier.push(next);
                    }
                }
            }
        }
        Tile::new(seen.iter().map(Board::max).max()?)
    }
}
