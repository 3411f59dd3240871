//! A depth-first search of a few swipes for the largest tile.
//!
//! Turning a board, mirroring it or dropping an empty row at its edge does not change the tiles that
//! it can give. So a board stays as the last swipe left it, with that swipe pointing up.

use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::grid::Grid;
use crate::board::MAX_SIDE;

/// The most swipes that it looks ahead. The bound counts in bytes, so 8 would be too many.
pub(in crate::board) const LOOKAHEAD: u8 = 6;

/// Where a swipe along the columns moves the tiles.
#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Top,
    Bottom,
}

const BOTH: &[Edge] = &[Edge::Top, Edge::Bottom];

/// Raises `best`, which is at least the board's largest byte, to the largest within `swipes`.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, bytes: &[u8], columns: usize, swipes: u8, best: &AtomicU8) {
    let mut grids: Vec<_> = (0..2 * (swipes + 1)).map(|_| Grid::default()).collect();
    let [board, turned, spare @ ..] = &mut grids[..] else {
        unreachable!("there are at least two")
    };
    board.load(bytes, columns);
    let search = Search { simd, best };
    if search.is_promising(board, swipes) {
        turned.transpose_from(simd, board);
        for lines in [board, turned] {
            lines.close_gaps(simd);
            search.swipe_columns(lines, BOTH, swipes, spare);
        }
    }
}

#[derive(Clone, Copy)]
struct Search<'a, S> {
    simd: S,
    best: &'a AtomicU8,
}

impl<S: Simd> Search<'_, S> {
    /// Tries both swipes along columns that have no gaps, and all that follows. If nothing merges,
    /// only the swipes to `new_edges` give a board that is not tried elsewhere.
    fn swipe_columns(self, lines: &Grid, new_edges: &[Edge], swipes: u8, spare: &mut [Grid]) {
        self.simd.vectorize(
            #[inline(always)]
            || self.swipe_columns_inline(lines, new_edges, swipes - 1, spare),
        );
    }

    #[inline(always)]
    fn swipe_columns_inline(self, lines: &Grid, new_edges: &[Edge], left: u8, spare: &mut [Grid]) {
        let [child, turned, spare @ ..] = spare else {
            unreachable!("each swipe has two grids")
        };
        for &edge in BOTH {
            child.copy_from(lines, edge == Edge::Bottom);
            let merges = child.merge(self.simd);
            let has_merged = merges.largest > 0;
            if merges.largest > self.best() {
                self.best.fetch_max(merges.largest, Ordering::Relaxed);
            }
            if !has_merged && !new_edges.contains(&edge) {
                continue;
            }
            // Both swipes give the same tiles, so the bound on one holds for the other.
            if !self.is_promising(child, left) {
                return;
            }
            if has_merged || edge == Edge::Bottom {
                child.close_gaps(self.simd);
            }
            child.trim();
            if left == 1 {
                let best = self.best();
                if self.can_merge(child, best) {
                    self.best.fetch_max(best + 1, Ordering::Relaxed);
                }
                continue;
            }
            // Without a triple, the two children differ only in the edge that their tiles lie at.
            // Swiping one back then gives the other, and merging again gives the same from both.
            if merges.had_triple {
                self.swipe_columns(child, &[Edge::Bottom], left, spare);
            } else if has_merged && edge == Edge::Top {
                self.swipe_columns(child, &[], left, spare);
            }
            turned.transpose_from(self.simd, child);
            turned.close_gaps(self.simd);
            turned.trim();
            self.swipe_columns(turned, BOTH, left, spare);
        }
    }

    #[inline(always)]
    fn best(self) -> u8 {
        self.best.load(Ordering::Relaxed)
    }

    /// A tile doubles at most once a swipe, so only the larger ones can become part of a new best
    /// in time. This says whether they add up to one.
    #[inline(always)]
    fn is_promising(self, grid: &Grid, swipes: u8) -> bool {
        /// For each half of a vector: the value of a tile, in units of the smallest useful one.
        const VALUES: [[u8; 16]; 2] = [[0, 1, 2, 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0]; 2];
        let (simd, best) = (self.simd, self.best());
        let doublings = swipes.min(best);
        let too_small = u8x32::splat(simd, best - doublings);
        let values = u8x32::from_slice(simd, VALUES.as_flattened());
        let mut totals = u8x32::splat(simd, 0);
        for strip in grid.strips() {
            for row in strip {
                let sizes = u8x32::from_slice(simd, row).saturating_sub(too_small);
                totals = totals.saturating_add(values.swizzle_dyn_within_blocks(sizes));
            }
        }
        totals.pairwise_widening_add().reduce_sum() >= 1 << doublings
    }

    /// Whether some swipe merges two of this tile, on a grid whose columns have no gaps.
    #[inline(always)]
    fn can_merge(self, grid: &Grid, tile: u8) -> bool {
        let mut rows = [(0_u64, 0_u64); MAX_SIDE];
        let mut pairs = mask8x32::splat(self.simd, false);
        for (strip, first_column) in grid.strips().zip([0, 32]) {
            let mut is_above = mask8x32::splat(self.simd, false);
            for (row, (tiles, gaps)) in strip.iter().zip(&mut rows) {
                let row = u8x32::from_slice(self.simd, row);
                let is_tile = row.simd_eq(tile);
                pairs |= is_tile & is_above;
                is_above = is_tile;
                *tiles |= is_tile.to_bitmask() << first_column;
                *gaps |= row.simd_eq(0).to_bitmask() << first_column;
            }
        }
        // Adding a bit to a run of gaps carries it to the first tile after them.
        let has_pair = |&(tiles, gaps): &(u64, u64)| (tiles << 1).wrapping_add(gaps) & tiles != 0;
        pairs.any_true() || rows.iter().any(has_pair)
    }
}
