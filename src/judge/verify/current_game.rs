//! What is known of the game that is being played: its board, and the keys that await a judgement.

use super::moves::{
    USUAL_START_TILES, has_only_new_tiles, is_legal, may_lock, only_gains_tiles, swiped,
};
use super::reading::Sight;
use crate::board::{Board, Direction, Operation};
use crate::judge::diagnosis::Move;

/// A game may notice its win this many moves after the winning tile.
const MAX_WIN_DELAY: usize = 1;

#[derive(Default)]
pub(super) struct CurrentGame {
    /// The last board that was shown.
    pub board: Option<Board>,
    /// Whether the next move to be judged starts from the game's very first board.
    pub is_at_start: bool,
    /// Whether the game may have got further than `board` without showing it yet.
    pub may_be_ahead: bool,
    /// The move that gave `board`, which has not been judged yet.
    pub last_move: Option<PlayedMove>,
    /// The keys since then, none of which has brought another board.
    pub unanswered: Vec<UnansweredKey>,
    /// Whether the program has begun a new game by itself.
    pub has_restarted: bool,
    pub moves_since_largest_tile: usize,
}

pub(super) struct PlayedMove {
    pub before: Board,
    pub direction: Direction,
    pub after: Board,
    /// Whether the game was surely at `before` when it got the key, and got the key once.
    pub is_start_sure: bool,
    /// Whether the player waited long enough for a legal board to replace `after`.
    pub is_result_sure: bool,
}

pub(super) struct UnansweredKey {
    pub direction: Direction,
    pub sight: Sight,
    pub has_drawn: bool,
    pub was_repeated: bool,
}

impl PlayedMove {
    pub fn is_legal(&self) -> bool {
        is_legal(&self.before, self.direction, &self.after)
    }

    /// Whether it may only look wrong, because a message about the game's end hides some tiles.
    pub fn may_be_hidden_end(&self) -> bool {
        !self.is_legal() && may_lock(&self.before, self.direction)
    }

    pub fn into_move(self) -> Move {
        Move {
            before: self.before,
            operation: Some(Operation::Swipe(self.direction)),
            after: self.after,
            has_new_tile: true,
        }
    }
}

impl CurrentGame {
    pub fn is_largest_tile_new(&self) -> bool {
        self.moves_since_largest_tile <= MAX_WIN_DELAY
    }

    /// The directions whose keys have not gone unanswered on this board.
    pub fn untried_directions(&self) -> Vec<Direction> {
        let mut directions = Direction::ALL.to_vec();
        for key in &self.unanswered {
            directions.retain(|&direction| direction != key.direction);
        }
        directions
    }

    /// What is in the place of the board, if the last key has brought no other board.
    pub fn last_sight(&self) -> Option<&Sight> {
        self.unanswered.last().map(|key| &key.sight)
    }

    /// Whether `after` may be the game's real first board, and `before` a picture on its title page.
    pub fn may_start_with(&self, before: &Board, direction: Direction, after: &Board) -> bool {
        let is_first_key = self.last_move.is_none() && self.is_at_start;
        let looks_new = after.tile_count() <= USUAL_START_TILES && has_only_new_tiles(after);
        is_first_key && looks_new && after != before && !is_legal(before, direction, after)
    }

    /// Whether `shown`, a board that came and went during a wrong move, is the one that the move
    /// really started from. The move must be legal from it. And it must be a late result of the
    /// move before: a right one, or the one that was seen with a tile too many.
    pub fn is_missed_board(&self, shown: &Board, played: &PlayedMove) -> bool {
        if !is_legal(shown, played.direction, &played.after) {
            return false;
        }
        let has_moved_on = *shown != played.after;
        match &self.last_move {
            Some(last) if is_legal(&last.before, last.direction, shown) => {
                has_moved_on || !last.is_legal()
            }
            _ => has_moved_on && only_gains_tiles(&played.before, shown),
        }
    }

    /// Whether a key has gone unanswered that may have locked the game, or made the tile `goal`.
    pub fn is_likely_over(&self, goal: Option<u64>) -> bool {
        let (Some(board), Some(key)) = (&self.board, self.unanswered.first()) else {
            return false;
        };
        (key.has_drawn && may_lock(board, key.direction))
            || goal == Some(swiped(board, key.direction).max())
    }
}
