//! The order of play in a real game, where swipes and new tiles alternate.

use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;

/// Which operation comes next in a real game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Due {
    Swipe,
    NewTile,
}

impl Due {
    /// What is due after `played` operations from a start board. An empty one needs a tile first.
    pub fn after(played: usize, start: &Board) -> Self {
        let first = if start.max() > 0 {
            Self::Swipe
        } else {
            Self::NewTile
        };
        if played.is_multiple_of(2) {
            first
        } else {
            first.next()
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Swipe => Self::NewTile,
            Self::NewTile => Self::Swipe,
        }
    }
}

/// Whether swipes that move and new tiles alternate for as long as the game can go on.
pub(super) fn is_legal_game(replay: &Replay, swipes: &[Direction]) -> bool {
    let mut game = Game::new(replay.start.clone());
    let mut due = Due::after(0, &replay.start);
    for &operation in &replay.operations {
        if due == Due::Swipe && !swipes.iter().any(|&direction| game.can_move(direction)) {
            return true;
        }
        let is_due = match operation {
            Operation::Swipe(_) => due == Due::Swipe,
            Operation::Put(_, tile) => due == Due::NewTile && tile <= Tile::FOUR,
        };
        if !is_due || game.apply_strictly(operation).is_err() {
            return false;
        }
        due = due.next();
    }
    true
}
