//! Playing a long run of swipes. With no new tiles a game soon goes round among a few boards, so the
//! swipes of each board are worked out once, and then looked up.

use super::MAX_MEGABYTES;
use super::seen::SeenBoards;
use crate::board::{Board, Operation};

/// A shorter run does not repay the table.
const MIN_SWIPES: usize = 1024;
/// A new board costs about as much as this many swipes, so a run may find one board for each
/// such number of swipes. With more boards than that, the table is given up.
const SWIPES_PER_BOARD: usize = 32;
/// This many of the largest boards take 16 MB.
const MAX_BOARDS: usize = 4096;

/// Plays the swipes at the start of `operations` for as long as that is quick and none fails. It gives
/// how many it has played, and what they score.
pub(in crate::board) fn play_long_run(
    board: &mut Board,
    operations: &[Operation],
) -> (usize, u128) {
    let Some(first_operations) = operations.get(..MIN_SWIPES) else {
        return (0, 0);
    };
    if first_operations.iter().any(|operation| operation.is_put()) {
        return (0, 0);
    }
    let max_boards = MAX_BOARDS.min(operations.len() / SWIPES_PER_BOARD);
    let mut seen = SeenBoards::new(board, MAX_MEGABYTES);
    // For each seen board, the numbers of the boards after `L`, `R`, `U` and `D`, once they are known.
    let mut table: Vec<Option<[u32; 4]>> = vec![None];
    let mut current = 0;
    let mut played = 0;
    while let Some(&Operation::Swipe(direction)) = operations.get(played) {
        if let Some(children) = &table[current] {
            current = children[direction as usize] as usize;
            played += 1;
            continue;
        }
        let children = seen.add_children(current);
        let may_overflow = children
            .iter()
            .any(|&child| seen.has_overflowed(child as usize));
        if may_overflow || seen.len() > max_boards {
            break;
        }
        table.resize(seen.len(), None);
        table[current] = Some(children);
    }
    let potential_before = board.potential();
    seen.copy_to(current, board);
    (played, board.potential() - potential_before)
}
