//! Choosing start boards and operations, in each style.

use super::error::PlanError;
use super::rng::Rng;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;
use crate::judge::format::{BoardFormat, Format, Style};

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
    board: &'a BoardFormat,
    swipes: &'a [Direction],
    /// Whether the tiles stand for the words of `--tiles`.
    has_words: bool,
    rng: &'a mut Rng,
    start: Board,
    game: Game,
    operations: Vec<Operation>,
}

/// A case that is only random, within its style.
pub(super) fn ordinary(
    format: &Format,
    board: &BoardFormat,
    style: Style,
    start: &Board,
    length: usize,
    rng: &mut Rng,
) -> Result<Replay, PlanError> {
    let mut player = Player::new(format, board, start.clone(), rng);
    if format.varies_start() {
        player.deal();
    }
    player.play(style, length)
}

impl<'a> Player<'a> {
    fn new(format: &'a Format, board: &'a BoardFormat, start: Board, rng: &'a mut Rng) -> Self {
        let (swipes, has_words, game) =
            (&format.swipes, format.tiles.is_some(), Game::new(start.clone()));
        Self { board, swipes, has_words, rng, start, game, operations: Vec::new() }
    }

    /// A player that goes on from the end of a replay, if that can be played.
    pub fn resume(
        format: &'a Format,
        board: &'a BoardFormat,
        replay: Replay,
        rng: &'a mut Rng,
    ) -> Option<Self> {
        let game = replay.play(None)?;
        let Replay { start, operations } = replay;
        Some(Self { game, operations, ..Self::new(format, board, start, rng) })
    }

    /// Makes up the start board.
    fn deal(&mut self) {
        let cells = self.start.rows() * self.start.columns();
        let tiles = if self.has_words { self.deal_words(cells) } else { self.deal_tiles(cells) };
        self.start = Board::new(self.start.columns(), tiles);
        self.game = Game::new(self.start.clone());
        if !self.board.allows_empty && self.start.max() == 0 {
            self.deal();
        }
    }

    /// Most boards have few distinct tiles, so that one swipe merges many.
    fn deal_tiles(&mut self, cells: usize) -> Vec<Tile> {
        let (base, kinds) = (self.tile(), 2 + self.rng.index(3));
        let odds_of_gap = 2 + self.rng.below(6);
        let tile = |_| {
            let doublings = self.rng.pick(&[0, 1, 2, 3][..kinds]).unwrap_or_default();
            match kinds {
                _ if self.rng.one_in(odds_of_gap) => Tile::EMPTY,
                4 => self.tile(),
                _ => self.doubled(base, doublings),
            }
        };
        (0..cells).map(tile).collect()
    }

    /// Boards from sparse to full, mostly of two consecutive words. Any word may stand among them,
    /// and the last does most often, since a special one such as a wall is the least simple.
    fn deal_words(&mut self, cells: usize) -> Vec<Tile> {
        let (base, quarters_filled) = (self.tile(), 1 + self.rng.below(4));
        let tile = |_| match self.rng.below(6) {
            _ if self.rng.below(4) >= quarters_filled => Tile::EMPTY,
            0 => self.board.max_tile,
            1 => self.tile(),
            2 | 3 => self.doubled(base, 1),
            _ => base,
        };
        (0..cells).map(tile).collect()
    }

    /// Plays on until the case has this length.
    pub fn play(mut self, mut style: Style, length: usize) -> Result<Replay, PlanError> {
        while self.operations.len() < length {
            let left = length - self.operations.len();
            match style {
                Style::Game if !self.has_words && self.take_turn() => {}
                Style::Game => style = Style::Random,
                Style::Tricky if self.rng.one_in(2) => self.spring_trap(left),
                Style::Random | Style::Tricky if self.rng.one_in(5) => self.put_anywhere(),
                _ if self.swipe(|_, _| true) => {}
                _ if self.board.style == Style::Swipes => {
                    return Err(PlanError::EverySwipeOverflows);
                }
                _ => self.put_anywhere(),
            }
        }
        Ok(Replay { start: self.start, operations: self.operations })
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
        if self.has_words {
            return self.rng.pick(&self.board.tiles()).unwrap_or(self.board.max_tile);
        }
        self.rng.tile(self.board.max_tile)
    }

    fn doubled(&self, tile: Tile, times: u32) -> Tile {
        Tile::with_bits(tile.bits() + times).min(self.board.max_tile)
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
