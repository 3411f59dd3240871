//! Choosing operations, in each style.

use super::maker::Maker;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;
use crate::judge::format::Style;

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

struct Player<'a, 'f> {
    maker: &'a mut Maker<'f>,
    game: Game,
    operations: Vec<Operation>,
}

/// A case that is only random, within its style. It fails only if every swipe would overflow.
pub(super) fn ordinary(
    maker: &mut Maker,
    style: Style,
    start: &Board,
    length: usize,
) -> Option<Replay> {
    let start = if maker.format.varies_start() {
        maker.deal(start)
    } else {
        start.clone()
    };
    let player = Player {
        maker,
        game: Game::new(start.clone()),
        operations: Vec::new(),
    };
    Some(Replay {
        operations: player.play(style, length)?,
        start,
    })
}

/// A replay with random swipes added, up to this length.
pub(super) fn swipe_on(maker: &mut Maker, replay: Replay, length: usize) -> Option<Replay> {
    let player = Player {
        maker,
        game: replay.play(None)?,
        operations: replay.operations,
    };
    Some(Replay {
        start: replay.start,
        operations: player.play(Style::Swipes, length)?,
    })
}

impl Player<'_, '_> {
    /// Plays on until the case has this length.
    fn play(mut self, mut style: Style, length: usize) -> Option<Vec<Operation>> {
        while self.operations.len() < length {
            let left = length - self.operations.len();
            match style {
                Style::Game if !self.maker.has_words() && self.take_turn() => {}
                Style::Game => style = Style::Random,
                Style::Tricky if self.maker.rng.one_in(2) => self.spring_trap(left),
                Style::Random | Style::Tricky if self.maker.rng.one_in(5) => self.put_anywhere(),
                _ if self.swipe(|_, _| true) => {}
                _ if self.maker.board.style == Style::Swipes => return None,
                _ => self.put_anywhere(),
            }
        }
        Some(self.operations)
    }

    /// One operation of a real game, unless it is over.
    fn take_turn(&mut self) -> bool {
        let has_swiped = self.operations.last().is_some_and(|last| last.is_swipe());
        if !has_swiped && self.game.board.max() > 0 {
            return self.swipe(Game::can_move);
        }
        let doublings = self.maker.rng.one_in(10).into();
        let tile = self.maker.doubled(Tile::with_bits(2), doublings);
        let empty = self.game.board.empty_cells();
        self.maker
            .rng
            .pick(&empty)
            .is_some_and(|cell| self.apply(Operation::Put(cell, tile)))
    }

    /// Lays a trap along a line, and swipes it if `left` operations are enough.
    fn spring_trap(&mut self, left: usize) {
        let (rows, columns) = (self.game.board.rows(), self.game.board.columns());
        let Maker { format, rng, .. } = &mut *self.maker;
        let direction = format.swipes[rng.index(format.swipes.len())];
        let (row, column) = (1 + rng.index(rows), 1 + rng.index(columns));
        let (trap, base) = (TRAPS[rng.index(TRAPS.len())], self.maker.tile());
        for (from_edge, &doublings) in trap.iter().enumerate().take(left - 1) {
            let cell = match direction {
                Direction::Left => Cell::new(row, 1 + from_edge),
                Direction::Right => Cell::new(row, columns.saturating_sub(from_edge)),
                Direction::Up => Cell::new(1 + from_edge, column),
                Direction::Down => Cell::new(rows.saturating_sub(from_edge), column),
            };
            self.apply(Operation::Put(cell, self.maker.doubled(base, doublings)));
        }
        self.apply(Operation::Swipe(direction));
    }

    fn put_anywhere(&mut self) {
        let put = Operation::Put(self.maker.rng.cell(&self.game.board), self.maker.tile());
        self.apply(put);
    }

    /// Makes any swipe that is allowed and can be done.
    fn swipe(&mut self, is_allowed: impl Fn(&Game, Direction) -> bool) -> bool {
        let swipes = &self.maker.format.swipes;
        let (earlier, later) = swipes.split_at(self.maker.rng.index(swipes.len()));
        later.iter().chain(earlier).any(|&direction| {
            is_allowed(&self.game, direction) && self.apply(Operation::Swipe(direction))
        })
    }

    /// Keeps the operation if it can be done.
    fn apply(&mut self, operation: Operation) -> bool {
        self.game
            .apply(operation)
            .map(|()| self.operations.push(operation))
            .is_ok()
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
