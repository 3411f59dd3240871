//! The largest tile within a number of swipes.
//!
//! It works on the tiles' bytes, and treats 2^64 as one more tile. An overflow is then just the
//! largest result, which no order of searching can miss.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::seen::SeenBoards;
use super::{Goal, MAX_MEGABYTES, SearchError, Shortest, TileCounts, fraction, report, shortest};
use crate::board::vector::{LOOKAHEAD, look_ahead};
use crate::board::{Board, Direction, Tile};
use crate::progress::Progress;

const OVERFLOW: u8 = Tile::MAX.0 + 1;

/// Started by the first search that is large enough. Without threads, a search does without.
static THREADS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().build().ok());

/// The largest tile that at most `swipes` swipes can give.
pub(crate) fn best(board: &Board, swipes: u64, progress: Progress) -> Result<Tile, SearchError> {
    best_within_memory(board, swipes, MAX_MEGABYTES, progress)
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
        tiles.fully_merged(swipes).largest_byte() >= self.0
    }
}

pub(super) fn best_within_memory(
    board: &Board,
    swipes: u64,
    megabytes: usize,
    progress: Progress,
) -> Result<Tile, SearchError> {
    /// Up to here the full search is quick, and finds a large tile early by itself.
    const SHALLOW: u64 = 10;
    let tiles = TileCounts::of(board);
    let ceiling = tiles.fully_merged(swipes).largest_byte().min(OVERFLOW);
    let mut search = Search {
        board,
        ceiling,
        best: tiles.largest_byte(),
        progress,
    };
    if swipes > SHALLOW {
        search.follow_highest_scores(SeenBoards::new(board, megabytes), swipes)?;
    }
    search.try_every_swipe(SeenBoards::new(board, megabytes), swipes)?;
    (search.best < OVERFLOW)
        .then_some(Tile(search.best))
        .ok_or(SearchError::TileOverflow)
}

struct Search<'a> {
    board: &'a Board,
    /// The largest tile found so far.
    best: u8,
    /// Nothing larger is possible, so the search ends if it gets here.
    ceiling: u8,
    progress: Progress<'a>,
}

impl Search<'_> {
    /// A beam search. It proves nothing, but the tile that it finds lets the full search pass over
    /// more boards, or all of them.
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

    /// Breadth first, which never tries a board twice; but the last swipes, which would take most
    /// of the memory, depth first. Only those are shared among threads, so whether the memory
    /// suffices does not depend on them.
    fn try_every_swipe(&mut self, mut seen: SeenBoards, swipes: u64) -> Result<(), SearchError> {
        let last_swipes = u8::try_from(swipes).map_or(LOOKAHEAD, |swipes| swipes.min(LOOKAHEAD));
        let (mut level, mut swipes_left) = (0..1, swipes);
        while swipes_left > last_swipes.into() && !level.is_empty() {
            level = self.expand(&mut seen, level, swipes_left)?;
            swipes_left -= 1;
        }
        self.look_ahead(&seen, level, last_swipes)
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
            let bound = tile_counts(seen, parent)
                .fully_merged(swipes_left)
                .largest_byte();
            if bound.min(self.ceiling) > self.best {
                let children = seen.expand(parent, self.progress)?;
                self.best = children
                    .map(|child| seen.largest(child))
                    .fold(self.best, u8::max);
            }
        }
        Ok(first..seen.len())
    }

    fn look_ahead(
        &mut self,
        seen: &SeenBoards,
        level: Range<usize>,
        swipes: u8,
    ) -> Result<(), SearchError> {
        const BOARDS_BETWEEN_REPORTS: usize = 256;
        /// Fewer boards than this do not repay waking the threads.
        const FEW: usize = 8;
        let (best, ceiling, columns) = (AtomicU8::new(self.best), self.ceiling, self.board.columns);
        let is_open = || best.load(Ordering::Relaxed) < ceiling;
        let search_from = |number| {
            if is_open() {
                look_ahead(Level::new(), seen.bytes(number), columns, swipes, &best);
            }
        };
        for first in level
            .clone()
            .step_by(BOARDS_BETWEEN_REPORTS)
            .take_while(|_| is_open())
        {
            let done = fraction(first - level.start, level.len());
            report(
                self.progress,
                seen.fullness() + (1.0 - seen.fullness()) * done,
            )?;
            let batch = first..level.end.min(first + BOARDS_BETWEEN_REPORTS);
            if batch.len() >= FEW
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
