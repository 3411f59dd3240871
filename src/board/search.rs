//! Looking ahead: what swipes can make of a board.
//!
//! Both searches go breadth first through the boards that they have not seen, and pass over a board
//! only when [`TileCounts`] proves that it leads to neither a result nor an overflow. So each ends
//! as a plain exhaustive search would, unless it reaches the memory limit.

mod best;
mod replay;
mod seen;
mod shortest;
#[cfg(test)]
mod tests;
mod tile_counts;

pub(crate) use best::{best, swipes_to_best};
pub(super) use replay::replay_swipes;
pub(crate) use seen::MAX_MEGABYTES;
pub(crate) use shortest::{Goal, Shortest, shortest};
pub(crate) use tile_counts::TileCounts;

use crate::progress::Progress;

/// Why a search has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchError {
    /// A swipe would make a tile larger than 2^63.
    TileOverflow,
    /// It holds as many boards as fit in [`MAX_MEGABYTES`], among them all that `swipes` swipes
    /// can give.
    Limit {
        boards: usize,
        swipes: usize,
    },
    Interrupted,
}

fn report(progress: Progress, fraction: f64) -> Result<(), SearchError> {
    progress(fraction)
        .continue_value()
        .ok_or(SearchError::Interrupted)
}

/// How much of `whole` is done. Both are counts of boards, which fit in 32 bits.
#[expect(clippy::cast_precision_loss)]
fn fraction(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}
