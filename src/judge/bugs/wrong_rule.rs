//! Rules to run in place of the right ones, to see what a solution with a bug would do.

use foldhash::HashSet;

use crate::board::{Board, Direction, Game, Operation, OperationError, Tile};
use crate::keypad::Keypad;
use crate::language::machine::Value;
use crate::language::syntax::{Count, Number, Query};
use crate::progress::Progress;

/// What the boards that one `best N` keeps may cost in all. Each costs its number of cells, but no
/// less than [`LEAST_BOARD_COST`].
const MAX_SEARCH_COST: usize = 1 << 26;
const LEAST_BOARD_COST: usize = 256;

pub(crate) trait WrongRule: std::fmt::Debug + Sync + std::panic::RefUnwindSafe {
    fn apply(&self, game: &mut Game, operation: Operation) -> Result<(), OperationError>;

    /// The count of key sequences, or `None` if the rule leaves that right.
    fn count(&self, _keypad: &Keypad, _count: &Count, _progress: Progress) -> Option<Number> {
        None
    }

    /// The value of a query that tries swipes of its own, or `None` if the rule leaves it right.
    fn value(&self, query: &Query, board: &Board) -> Option<Value> {
        let number = match query {
            Query::Moves => self.move_count(board) as u128,
            Query::Best(swipes) => self.best(board, *swipes)?.value().into(),
            Query::Board
            | Query::Sum
            | Query::Max
            | Query::Score
            | Query::Tiles
            | Query::Cell(_)
            | Query::Count(_) => return None,
        };
        Some(Value::Number(number.into()))
    }

    /// The board after a swipe, unless the swipe fails.
    fn swiped(&self, board: &Board, direction: Direction) -> Option<Board> {
        let mut game = Game::new(board.clone());
        self.apply(&mut game, Operation::Swipe(direction)).ok()?;
        Some(game.board)
    }

    /// How many of the four swipes would change the board.
    fn move_count(&self, board: &Board) -> usize {
        Direction::ALL
            .into_iter()
            .filter(|&direction| self.swiped(board, direction).as_ref() != Some(board))
            .count()
    }

    /// The largest tile that at most `swipes` swipes give, or `None` if that cannot be found.
    fn best(&self, board: &Board, swipes: u64) -> Option<Tile> {
        let max_boards = MAX_SEARCH_COST / board.cell_count().max(LEAST_BOARD_COST);
        self.search(board, swipes, Tile::MAX, max_boards)
    }

    /// Like [`WrongRule::best`], but it stops at a tile that is `enough`, and gives up after seeing
    /// `max_boards`. It tries every swipe, since the cuts of the fast search need the right rule.
    fn search(&self, start: &Board, swipes: u64, enough: Tile, max_boards: usize) -> Option<Tile> {
        let mut seen = HashSet::from_iter([start.clone()]);
        let mut frontier = vec![start.clone()];
        let mut best = start.max();
        // No slide, right or wrong, changes the sum, so a tile above half of it cannot be doubled.
        let half_of_sum = start.sum() / 2;
        for _ in 0..swipes {
            if frontier.is_empty() {
                break;
            }
            for board in std::mem::take(&mut frontier) {
                if best >= enough.value() || u128::from(best) > half_of_sum {
                    return Tile::new(best);
                }
                if seen.len() > max_boards {
                    return None;
                }
                for direction in Direction::ALL {
                    let next = self.swiped(&board, direction)?;
                    best = best.max(next.max());
                    if seen.insert(next.clone()) {
                        frontier.push(next);
                    }
                }
            }
        }
        Tile::new(best)
    }
}
