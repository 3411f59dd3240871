//! Choosing start boards and operations, in each style.

use super::{BoardPlan, PlanError, Replay, Rng, Style};
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};

/// Lines on which merge bugs show, from the edge that is swiped toward. A number is how often the
/// base tile is doubled.
const TRAPS: [&[u32]; 9] = [
    &[0, 0, 1],
    &[1, 0, 0],
    &[0, 0, 0],
    &[0, 0, 0, 0],
    &[0, 0, 1, 1],
    &[0, 1, 0],
    &[0, 1, 0, 1],
    &[2, 1, 0, 0],
    &[0, 0, 1, 2],
];

pub(super) struct Player<'a> {
    plan: &'a BoardPlan,
    swipes: &'a [Direction],
    rng: &'a mut Rng,
    game: Game,
    operations: Vec<Operation>,
}

impl<'a> Player<'a> {
    pub fn new(
        plan: &'a BoardPlan,
        swipes: &'a [Direction],
        start: Board,
        rng: &'a mut Rng,
    ) -> Self {
        Self { plan, swipes, rng, game: Game::new(start), operations: Vec::new() }
    }

    /// Makes up the start board. Most have few distinct tiles, so that one swipe merges many.
    pub fn deal(&mut self, needs_tile: bool) {
        let (base, kinds) = (self.tile(), 2 + self.rng.index(3));
        let odds_of_gap = 2 + self.rng.below(6);
        let tiles = (0..self.game.board.rows() * self.game.board.columns()).map(|_| {
            let doublings = self.rng.pick(&[0, 1, 2, 3][..kinds]).unwrap_or_default();
            match kinds {
                _ if self.rng.one_in(odds_of_gap) => Tile::EMPTY,
                4 => self.tile(),
                _ => self.doubled(base, doublings),
            }
        });
        let tiles = tiles.collect();
        self.game = Game::new(Board::new(self.game.board.columns(), tiles));
        if needs_tile && self.game.board.max() == 0 {
            self.deal(needs_tile);
        }
    }

    pub fn play(mut self, mut style: Style, length: usize) -> Result<Replay, PlanError> {
        let start = self.game.board.clone();
        while self.operations.len() < length {
            let left = length - self.operations.len();
            match style {
                Style::Game if self.take_turn() => {}
                Style::Game => style = Style::Random,
                Style::Tricky if self.rng.one_in(2) => self.spring_trap(left),
                Style::Random | Style::Tricky if self.rng.one_in(5) => self.put_anywhere(),
                _ if self.swipe(|_, _| true) => {}
                _ if self.plan.style == Style::Swipes => {
                    return Err(PlanError::EverySwipeOverflows);
                }
                _ => self.put_anywhere(),
            }
        }
        Ok(Replay { start, operations: self.operations })
    }

    /// One operation of a real game, unless it is over.
    fn take_turn(&mut self) -> bool {
        let has_swiped = self.operations.last().is_some_and(|last| last.is_swipe());
        if !has_swiped && self.game.board.max() > 0 {
            return self.swipe(Game::can_move);
        }
        let doublings = self.rng.one_in(10).into();
        let tile = self.doubled(Tile::with_bits(2), doublings);
        let empty = self.game.board.empty_cells();
        self.rng.pick(&empty).is_some_and(|cell| self.apply(Operation::Put(cell, tile)))
    }

    /// Lays a trap along a line, and swipes it if `left` operations are enough.
    fn spring_trap(&mut self, left: usize) {
        let (rows, columns) = (self.game.board.rows(), self.game.board.columns());
        let direction = self.swipes[self.rng.index(self.swipes.len())];
        let (row, column) = (1 + self.rng.index(rows), 1 + self.rng.index(columns));
        let (trap, base) = (TRAPS[self.rng.index(TRAPS.len())], self.tile());
        for (from_edge, &doublings) in trap.iter().enumerate().take(left - 1) {
            let cell = match direction {
                Direction::Left => Cell::new(row, 1 + from_edge),
                Direction::Right => Cell::new(row, columns.saturating_sub(from_edge)),
                Direction::Up => Cell::new(1 + from_edge, column),
                Direction::Down => Cell::new(rows.saturating_sub(from_edge), column),
            };
            self.apply(Operation::Put(cell, self.doubled(base, doublings)));
        }
        self.apply(Operation::Swipe(direction));
    }

    fn put_anywhere(&mut self) {
        let (row, column) =
            (self.rng.index(self.game.board.rows()), self.rng.index(self.game.board.columns()));
        let tile = self.tile();
        self.apply(Operation::Put(Cell::new(row + 1, column + 1), tile));
    }

    /// Makes any swipe that is allowed and can be done.
    fn swipe(&mut self, is_allowed: impl Fn(&Game, Direction) -> bool) -> bool {
        let (earlier, later) = self.swipes.split_at(self.rng.index(self.swipes.len()));
        later.iter().chain(earlier).any(|&direction| {
            is_allowed(&self.game, direction) && self.apply(Operation::Swipe(direction))
        })
    }

    /// Keeps the operation if it can be done.
    fn apply(&mut self, operation: Operation) -> bool {
        self.game.apply(operation).map(|()| self.operations.push(operation)).is_ok()
    }

    fn tile(&mut self) -> Tile {
        self.rng.tile(self.plan.max_tile)
    }

    fn doubled(&self, tile: Tile, times: u32) -> Tile {
        Tile::with_bits(tile.bits() + times).min(self.plan.max_tile)
    }
}

/// Whether swipes that move and new tiles alternate for as long as the game can go on.
pub(super) fn is_game(replay: &Replay, swipes: &[Direction]) -> bool {
    let mut game = Game::new(replay.start.clone());
    let mut is_swipe_due = game.board.max() > 0;
    for &operation in &replay.operations {
        if is_swipe_due && !swipes.iter().any(|&direction| game.can_move(direction)) {
            return true;
        }
        let is_due = match operation {
            Operation::Swipe(_) => is_swipe_due,
            Operation::Put(_, tile) => !is_swipe_due && tile.value() <= 4,
        };
        if !is_due || game.apply_strictly(operation).is_err() {
            return false;
        }
        is_swipe_due = !is_swipe_due;
    }
    true
}
