//! What a reading makes of one screen.

use crate::board::Board;

/// What stands on a screen in the place of the board.
#[derive(Clone)]
pub(crate) enum Sight {
    Board(Board),
    /// A board with this number in it, which is no tile.
    BadTile(String),
    /// Some rows, which make no board.
    Ragged,
    Nothing,
}
