//! Looking ahead: what swipes can make of a board.
//!
//! The two searches, `best` and `shortest`, go breadth first through the boards that they have not
//! `seen`. They pass over a board only when [`TileCounts`] proves that it leads to neither a result
//! nor an overflow. So each ends as a plain exhaustive search would, unless it reaches the memory limit.

mod best;
mod long_run;
mod seen;
#[cfg(feature = "cli")]
mod shortest;
#[cfg(test)]
mod tests;
mod tile_counts;

pub(crate) use best::best;
pub(super) use long_run::play_long_run;
pub(crate) use seen::MAX_MEGABYTES;
#[cfg(feature = "cli")]
pub(crate) use shortest::{Goal, Shortest, shortest, swipes_to_best};
pub(crate) use tile_counts::TileCounts;

use crate::progress::Progress;

/// Why a search has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SearchError {
    /// A swipe would make a tile larger than 2^63.
    TileOverflow,
    /// The search has filled [`MAX_MEGABYTES`] with this many `boards`. They include every board
    /// within `swipes` swipes.
    Limit {
        boards: usize,
        swipes: usize,
    },
    Interrupted,
}

/// How many boards a search works on between two calls of its [`Progress`].
const BOARDS_BETWEEN_REPORTS: usize = 256;

/// Reports how much of a search is done, and fails if the search is to stop.
fn report(progress: Progress, fraction: f64) -> Result<(), SearchError> {
    if progress(fraction).is_break() {
        return Err(SearchError::Interrupted);
    }
    Ok(())
}

#[expect(
    clippy::cast_precision_loss,
    reason = "counts of boards fit in 32 bits"
)]
fn fraction(part: usize, whole: usize) -> f64 {
    part as f64 / whole as f64
}
