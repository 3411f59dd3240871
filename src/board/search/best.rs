//! The largest tile within a number of swipes.
//!
//! The search works on the tiles' bytes, and treats 2^64 as one more tile. An overflow is then just the
//! largest result, which no order of searching can miss.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::seen::SeenBoards;
use super::{BOARDS_BETWEEN_REPORTS, MAX_MEGABYTES, SearchError, TileCounts, fraction, report};
use crate::board::vector::{LOOKAHEAD, look_ahead};
use crate::board::{Board, Tile};
use crate::progress::Progress;

/// The byte of 2^64.
const OVERFLOW: u8 = Tile::MAX.0 + 1;

/// The threads, which the first large search starts. If they cannot be started, searches use none.
static THREADS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// The largest tile that at most `swipes` swipes can give.
pub(crate) fn best(board: &Board, swipes: u64, progress: Progress) -> Result<Tile, SearchError> {
    best_within_memory(board, swipes, MAX_MEGABYTES, progress)
}

pub(super) fn best_within_memory(
    board: &Board,
    swipes: u64,
    megabytes: usize,
    progress: Progress,
) -> Result<Tile, SearchError> {
    /// Up to this many swipes the full search is quick, and finds a large tile early by itself.
    const SHALLOW: u64 = 10;
    let tiles = TileCounts::of(board);
    let mut search = BestSearch {
        columns: board.columns,
        best: tiles.largest_byte(),
        ceiling: tiles.fully_merged(swipes).largest_byte().min(OVERFLOW),
        progress,
    };
    if swipes > SHALLOW {
        search.follow_highest_scores(SeenBoards::new(board, megabytes), swipes)?;
    }
    search.try_every_swipe(SeenBoards::new(board, megabytes), swipes)?;
    if search.best >= OVERFLOW {
        return Err(SearchError::TileOverflow);
    }
    Ok(Tile(search.best))
}

struct BestSearch<'a> {
    columns: usize,
    /// The byte of the largest tile found so far.
    best: u8,
    /// No larger byte is possible, so the search ends if it finds this one.
    ceiling: u8,
    progress: Progress<'a>,
}

impl BestSearch<'_> {
    /// A beam search, which goes on from only the boards with the highest scores. It proves nothing,
    /// but the tile that it finds lets the full search pass over more boards, or all of them.
    fn follow_highest_scores(
        &mut self,
        mut seen: SeenBoards,
        swipes: u64,
    ) -> Result<(), SearchError> {
        const WIDTH: usize = 64;
        const MAX_BOARDS: usize = 50_000;
        let mut beam = vec![0];
        for swipes_left in (1..=swipes).rev() {
            if beam.is_empty() || seen.len() > MAX_BOARDS {
                break;
            }
            beam = self.expand(&mut seen, beam, swipes_left)?.collect();
            beam.sort_by_cached_key(|&number| Reverse(tile_counts(&seen, number).potential()));
            beam.truncate(WIDTH);
        }
        Ok(())
    }

    /// The full search. It starts breadth first, which never tries a board twice. The last swipes
    /// would take most of the memory, so they are tried depth first.
    fn try_every_swipe(&mut self, mut seen: SeenBoards, swipes: u64) -> Result<(), SearchError> {
        let last_swipes = u8::try_from(swipes).unwrap_or(u8::MAX).min(LOOKAHEAD);
        let mut level = 0..1;
        let mut swipes_left = swipes;
        while swipes_left > last_swipes.into() && !level.is_empty() {
            level = self.expand(&mut seen, level, swipes_left)?;
            swipes_left -= 1;
        }
        self.try_last_swipes(&seen, level, last_swipes)
    }

    /// Swipes those of the boards that could still give a larger tile, and gives the new boards.
    fn expand(
        &mut self,
        seen: &mut SeenBoards,
        parents: impl IntoIterator<Item = usize>,
        swipes_left: u64,
    ) -> Result<Range<usize>, SearchError> {
        let first = seen.len();
        for parent in parents {
            let upper_bound = tile_counts(seen, parent).fully_merged(swipes_left);
            if upper_bound.largest_byte().min(self.ceiling) <= self.best {
                continue;
            }
            for child in seen.expand(parent, self.progress)? {
                self.best = self.best.max(seen.largest(child));
            }
        }
        Ok(first..seen.len())
    }

    /// Tries the last swipes from each board of a level. Only this part is shared among threads, and it
    /// stores no boards, so whether the memory suffices does not depend on their number.
    fn try_last_swipes(
        &mut self,
        seen: &SeenBoards,
        level: Range<usize>,
        swipes: u8,
    ) -> Result<(), SearchError> {
        /// Fewer boards than this do not repay waking the threads.
        const MIN_THREADED_BOARDS: usize = 8;
        let best = AtomicU8::new(self.best);
        let search_from = |number| {
            if best.load(Ordering::Relaxed) < self.ceiling {
                look_ahead(
                    Level::new(),
                    seen.bytes(number),
                    self.columns,
                    swipes,
                    &best,
                );
            }
        };
        for first in level.clone().step_by(BOARDS_BETWEEN_REPORTS) {
            if best.load(Ordering::Relaxed) >= self.ceiling {
                break;
            }
            // The breadth-first part has reported up to its share of the memory; this part fills the rest.
            let done = fraction(first - level.start, level.len());
            report(
                self.progress,
                seen.fullness() + (1.0 - seen.fullness()) * done,
            )?;
            let batch = first..level.end.min(first + BOARDS_BETWEEN_REPORTS);
            if batch.len() >= MIN_THREADED_BOARDS
                && let Some(threads) = &*THREADS
            {
                threads.install(|| batch.into_par_iter().with_max_len(1).for_each(search_from));
            } else {
                batch.for_each(search_from);
            }
        }
        self.best = best.into_inner();
        Ok(())
    }
}

fn tile_counts(seen: &SeenBoards, number: usize) -> TileCounts {
    TileCounts::of_bytes(seen.bytes(number).iter().copied())
}
