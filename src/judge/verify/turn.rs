//! One move of a game, and whether it is legal.

use crate::board::{Board, Cell, Direction, Game, MAX_SIDE, Operation, Tile};

/// A change from one board to the next.
#[derive(Clone, Copy)]
pub(crate) struct Turn<'a> {
    pub before: &'a Board,
    pub after: &'a Board,
    /// In a log it is not known, and may be any swipe.
    pub operation: Option<Operation>,
    /// Whether a new tile is due after a swipe that moves something.
    pub has_new_tile: bool,
}

impl<'a> Turn<'a> {
    /// A move of the real game.
    pub fn new(before: &'a Board, direction: Option<Direction>, after: &'a Board) -> Self {
        Self {
            before,
            after,
            operation: direction.map(Operation::Swipe),
            has_new_tile: true,
        }
    }

    pub fn is_legal(self) -> bool {
        self.legal_operations().next().is_some()
    }

    /// Each operation that it may be, with the board that this rightly gives.
    pub(super) fn results(self) -> impl Iterator<Item = (Operation, Board)> {
        let unknown = Direction::ALL
            .into_iter()
            .filter(move |_| self.operation.is_none());
        let operations = self
            .operation
            .into_iter()
            .chain(unknown.map(Operation::Swipe));
        operations.map(move |operation| (operation, applied(self.before, operation)))
    }

    pub(super) fn legal_operations(self) -> impl Iterator<Item = (Operation, Board)> {
        self.results()
            .filter(move |(_, result)| self.follows(result))
    }

    pub(super) fn is_tile_due(self, result: &Board) -> bool {
        self.has_new_tile && result != self.before
    }

    /// Whether the move is legal for an operation that gives `result`.
    pub(super) fn follows(self, result: &Board) -> bool {
        if self.is_tile_due(result) {
            result.new_tile(self.after).is_some()
        } else {
            result == self.after
        }
    }

    /// The tile that is likeliest to be new after a swipe: one that its line has gained.
    pub(super) fn likeliest_new_tile(self, direction: Direction) -> Option<(Cell, Tile)> {
        let result = swiped(self.before, direction);
        let line = |cell: Cell| {
            if direction.is_horizontal() {
                cell.row()
            } else {
                cell.column()
            }
        };
        let mut gains = [0; MAX_SIDE + 1];
        for ((cell, printed), (_, right)) in self.after.cells().zip(result.cells()) {
            gains[line(cell)] += i128::from(printed.value()) - i128::from(right.value());
        }
        let signs = |&(cell, tile): &(Cell, Tile)| {
            let is_gain = gains[line(cell)] == i128::from(tile.value());
            [
                is_gain,
                result.get(cell) == Some(Tile::EMPTY),
                result.get(cell) != Some(tile),
            ]
        };
        let tiles = self
            .after
            .cells()
            .filter(|(_, tile)| matches!(tile.value(), 2 | 4));
        tiles
            .max_by_key(signs)
            .filter(|it| self.has_new_tile && signs(it).contains(&true))
    }

    /// The move as statements, whose `expect` fails if it is wrong. A script then goes on from the
    /// printed board, as the game did.
    pub(super) fn as_script(self, operation: Operation) -> String {
        let (result, after) = (applied(self.before, operation), self.after.one_line_grid());
        let is_new = |&(cell, tile): &(Cell, Tile)| {
            matches!(tile.value(), 2 | 4) && result.get(cell) == Some(Tile::EMPTY)
        };
        let put = self
            .after
            .cells()
            .find(is_new)
            .filter(|_| self.is_tile_due(&result));
        let put = put
            .map(|(cell, tile)| format!("{}\n", Operation::Put(cell, tile)))
            .unwrap_or_default();
        let steps = format!("{operation}\n{put}expect board = {after}\n");
        if self.follows(&result) {
            steps
        } else if result == *self.after {
            format!("{steps}expect sum > {} # a new tile is due\n", result.sum())
        } else {
            format!("{steps}init {after}\n")
        }
    }
}

/// The board after an operation, or as it was if the operation cannot be done.
pub(super) fn applied(board: &Board, operation: Operation) -> Board {
    let mut game = Game::new(board.clone());
    let _ = game.apply(operation);
    game.board
}

pub(super) fn swiped(board: &Board, direction: Direction) -> Board {
    applied(board, Operation::Swipe(direction))
}

/// Every board that a swipe and its new tile can give.
pub(crate) fn outcomes(board: &Board, direction: Direction) -> Vec<Board> {
    let result = swiped(board, direction);
    let tiles = [2, 4].into_iter().filter_map(Tile::new);
    let puts = tiles.flat_map(|tile| {
        result
            .empty_cells()
            .into_iter()
            .map(move |cell| Operation::Put(cell, tile))
    });
    puts.map(|put| applied(&result, put)).collect()
}
