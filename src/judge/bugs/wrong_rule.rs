//! Rules to run in place of the right ones, to see what a solution with a bug would do.

use foldhash::HashSet;

use crate::board::{Board, Direction, Game, Operation, OperationError, Tile};
use crate::keypad::Keypad;
use crate::language::machine::Value;
use crate::language::syntax::{Count, Number, Query};
use crate::progress::Progress;

/// What the boards that one `best N` keeps may cost. Each costs its cells, and at least 256.
const MAX_SEARCH_COST: usize = 1 << 26;

pub(crate) trait WrongRule: std::fmt::Debug + Sync + std::panic::RefUnwindSafe {
    fn apply(&self, game: &mut Game, operation: Operation) -> Result<(), OperationError>;

    /// `None` leaves the count right.
    fn count(&self, _keypad: &Keypad, _count: &Count, _progress: Progress) -> Option<Number> {
        None
    }

    /// The value of a query that tries swipes of its own. `None` leaves the value right.
    fn value(&self, query: &Query, board: &Board) -> Option<Value> {
        let number = match query {
            Query::Moves => self.move_count(board) as u128,
            Query::Best(swipes) => self.best(board, *swipes)?.value().into(),
            _ => return None,
        };
        Some(Value::Number(number.into()))
    }

    /// The board after a swipe, unless the swipe fails.
    fn swiped(&self, board: &Board, direction: Direction) -> Option<Board> {
        let mut game = Game::new(board.clone());
        self.apply(&mut game, Operation::Swipe(direction))
            .ok()
            .map(|()| game.board)
    }

    /// How many of the four swipes would change the board.
    fn move_count(&self, board: &Board) -> usize {
        let changes =
            |&direction: &Direction| self.swiped(board, direction).as_ref() != Some(board);
        Direction::ALL.into_iter().filter(changes).count()
    }

    /// The largest tile that at most `swipes` swipes give, or `None` if that cannot be found.
    fn best(&self, board: &Board, swipes: u64) -> Option<Tile> {
        let max_boards = MAX_SEARCH_COST / (board.rows() * board.columns()).max(256);
        self.search(board, swipes, Tile::MAX, max_boards)
    }

    /// Like [`WrongRule::best`], but it stops at a tile that is `enough`, and gives up after seeing
    /// `max_boards`. It tries every swipe, since the cuts of the fast search need the right rule.
    fn search(&self, start: &Board, swipes: u64, enough: Tile, max_boards: usize) -> Option<Tile> {
        let mut seen: HashSet<_> = [start.clone()].into_iter().collect();
        let (mut frontier, mut best) = (vec![start.clone()], start.max());
        // No slide, right or wrong, changes the sum.
        let sum = start.sum();
        for _ in 0..swipes {
            if frontier.is_empty() {
                break;
            }
            for board in std::mem::take(&mut frontier) {
                if best >= enough.value() || 2 * u128::from(best) > sum {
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
