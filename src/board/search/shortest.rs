//! The fewest swipes to a board that meets a goal.

use super::best::best;
use super::seen::SeenBoards;
use super::{MAX_MEGABYTES, SearchError, TileCounts, report};
use crate::board::{Board, Direction, Tile};
use crate::progress::Progress;

/// A search prunes nothing until it has seen this many boards, so that a small one that fails can say
/// that it has tried every board.
const SMALL_SEARCH: usize = 1000;

/// What a search for the fewest swipes is after.
pub(crate) trait Goal {
    fn is_met(&self, board: &Board, progress: Progress) -> Result<bool, SearchError>;

    /// Returns false to prune this board. It must return true if any board within `swipes` of this
    /// one meets the goal or makes [`Goal::is_met`] overflow.
    fn may_be_met(&self, board: &Board, tiles: &TileCounts, swipes: u64) -> bool;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shortest {
    Found(Vec<Direction>),
    Impossible {
        boards_tried: usize,
        /// Whether those are all the boards that any number of swipes can give.
        is_every_board: bool,
    },
}

/// The first list of at most `within` swipes, by length and then in the order L, R, U, D, that
/// meets the goal. It is an error if an earlier list overflows.
pub(crate) fn shortest(
    start: &Board,
    goal: &impl Goal,
    within: u64,
    progress: Progress,
) -> Result<Shortest, SearchError> {
    report(progress, 0.0)?;
    if meets(goal, start, 0.0, progress)? {
        return Ok(Shortest::Found(Vec::new()));
    }
    let mut seen = SeenBoards::new(start, MAX_MEGABYTES);
    // Each seen board is copied here in turn, which saves an allocation for it.
    let mut board = start.clone();
    // The indices in `seen` of the boards that the latest swipe found. At first that is only the start.
    let mut level = 0..1;
    let mut swipes_left = within;
    let mut has_pruned = false;
    while swipes_left > 0 && !level.is_empty() {
        for parent in level.clone() {
            seen.copy_to(parent, &mut board);
            if seen.len() >= SMALL_SEARCH && is_dead_end(&board, goal, swipes_left) {
                has_pruned = true;
                continue;
            }
            for child in seen.expand(parent, progress)? {
                if seen.has_overflowed(child) {
                    return Err(SearchError::TileOverflow);
                }
                seen.copy_to(child, &mut board);
                if meets(goal, &board, seen.fullness(), progress)? {
                    return Ok(Shortest::Found(seen.path(child)));
                }
            }
        }
        level = level.end..seen.len();
        swipes_left -= 1;
    }
    Ok(Shortest::Impossible {
        boards_tried: seen.len(),
        is_every_board: level.is_empty() && !has_pruned,
    })
}

/// Whether a board meets the goal. A goal may run a search of its own, whose progress says nothing
/// about this one, so `fraction` is reported in its place.
fn meets(
    goal: &impl Goal,
    board: &Board,
    fraction: f64,
    progress: Progress,
) -> Result<bool, SearchError> {
    goal.is_met(board, &mut |_| progress(fraction))
}

/// Whether the swipes can neither meet the goal nor overflow.
fn is_dead_end(board: &Board, goal: &impl Goal, swipes: u64) -> bool {
    let tiles = TileCounts::of(board);
    // `largest` is `None` if the merges could make a tile above 2^63.
    !goal.may_be_met(board, &tiles, swipes) && tiles.fully_merged(swipes).largest().is_some()
}

/// The first of the shortest lists of swipes that give the tile of [`best`].
pub(crate) fn swipes_to_best(
    board: &Board,
    swipes: u64,
    progress: Progress,
) -> Result<Vec<Direction>, SearchError> {
    let tile = best(board, swipes, progress)?;
    match shortest(board, &tile, swipes, progress)? {
        Shortest::Found(path) => Ok(path),
        Shortest::Impossible { .. } => unreachable!("`best` has made this tile"),
    }
}

/// The goal of making this tile.
impl Goal for Tile {
    fn is_met(&self, board: &Board, _: Progress) -> Result<bool, SearchError> {
        Ok(board.tiles.contains(self))
    }

    fn may_be_met(&self, _: &Board, tiles: &TileCounts, swipes: u64) -> bool {
        // A tile is stored as one byte, its length in bits, so bytes compare as their tiles do.
        tiles.fully_merged(swipes).largest_byte() >= self.0
    }
}
