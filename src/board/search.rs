//! Looking ahead: what swipes can make of a board.

use super::{Board, Direction, Game, Operation, Tile};
use crate::progress::Progress;

/// Why a search has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchError {
    /// A swipe would make a tile larger than 2^63.
    TileOverflow,
    Interrupted,
}

/// The largest tile that at most `swipes` swipes can give.
pub(crate) fn best(board: &Board, swipes: u64, progress: Progress) -> Result<Tile, SearchError> {
    let mut seen = std::collections::HashSet::from([board.clone()]);
    let mut boards = vec![board.clone()];
    for _ in 0..swipes {
        if boards.is_empty() {
            break;
        }
        if progress(0.0).is_break() {
            return Err(SearchError::Interrupted);
        }
        for board in std::mem::take(&mut boards) {
            for direction in Direction::ALL {
                let mut game = Game::new(board.clone());
                game.apply(Operation::Swipe(direction)).map_err(|_| SearchError::TileOverflow)?;
                if seen.insert(game.board.clone()) {
                    boards.push(game.board);
                }
            }
        }
    }
    Ok(seen.iter().flat_map(|board| &board.tiles).copied().max().unwrap_or(Tile::EMPTY))
}
