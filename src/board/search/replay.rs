//! A long run of swipes. With no new tiles it soon goes round among a few boards, so each swipe of
//! each board is worked out once, and then looked up.

use super::MAX_MEGABYTES;
use super::seen::SeenBoards;
use crate::board::{Board, Operation, Tile};

/// A shorter run does not repay the table.
const MIN_SWIPES: usize = 1024;
/// A new board costs about as much as this many swipes, so it gives up if it finds them more often.
const SWIPES_PER_BOARD: usize = 32;
/// A few megabytes of the largest boards.
const MAX_BOARDS: usize = 4096;

/// Applies swipes from the start of `operations` for as long as that is quick and none can fail,
/// and says how many, and what they score.
pub(in crate::board) fn replay_swipes(
    board: &mut Board,
    operations: &[Operation],
) -> (usize, u128) {
    if !operations
        .get(..MIN_SWIPES)
        .is_some_and(|first| first.iter().all(|one| one.is_swipe()))
    {
        return (0, 0);
    }
    let max_boards = MAX_BOARDS.min(operations.len() / SWIPES_PER_BOARD);
    let mut seen = SeenBoards::new(board, MAX_MEGABYTES);
    let mut children: Vec<Option<[u32; 4]>> = vec![None];
    let (mut current, mut done) = (0, 0);
    while let Some(&Operation::Swipe(direction)) = operations.get(done) {
        if let Some(known) = &children[current] {
            (current, done) = (known[direction as usize] as usize, done + 1);
            continue;
        }
        let found = seen.children(current);
        let overflows = |&child: &u32| seen.largest(child as usize) > Tile::MAX.0;
        if seen.len() > max_boards || found.iter().any(overflows) {
            break;
        }
        children.resize(seen.len(), None);
        children[current] = Some(found);
    }
    let potential_before = board.potential();
    seen.copy_to(current, board);
    (done, board.potential() - potential_before)
}
