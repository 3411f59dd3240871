//! A depth-first search of a few swipes for the largest tile.
//!
//! Turning a board, mirroring it or dropping an empty row at its edge does not change the tiles that
//! it can give. So a board stays as the last swipe left it, with that swipe pointing up.

use std::sync::atomic::{AtomicU8, Ordering};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

use super::strips::{Edge, STRIP_WIDTH, Strips};
use crate::board::MAX_SIDE;

/// The most swipes that are looked ahead. [`Lookahead::is_promising`] adds up to `2^swipes` in a byte,
/// so 8 would be too many.
pub(in crate::board) const LOOKAHEAD: u8 = 6;

const BOTH_EDGES: &[Edge] = &[Edge::Top, Edge::Bottom];

/// Raises `best`, which is at least the board's largest byte, to the largest within `swipes`.
#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, bytes: &[u8], columns: usize, swipes: u8, best: &AtomicU8) {
    // The start and each swipe have room for a board and its transpose.
    let mut room: Vec<_> = (0..2 * (swipes + 1)).map(|_| Strips::default()).collect();
    let [board, transposed, spare @ ..] = &mut room[..] else {
        unreachable!("the start has room for two boards")
    };
    board.load(bytes, columns);
    let lookahead = Lookahead { simd, best };
    if !lookahead.is_promising(board, swipes) {
        return;
    }
    transposed.transpose_from(simd, board);
    for start in [board, transposed] {
        start.close_gaps(simd);
        lookahead.swipe_columns(start, BOTH_EDGES, swipes, spare);
    }
}

#[derive(Clone, Copy)]
struct Lookahead<'a, S> {
    simd: S,
    /// The byte of the largest tile that any thread has found.
    best: &'a AtomicU8,
}

impl<S: Simd> Lookahead<'_, S> {
    /// Tries both swipes along the columns of a board whose tiles lie at the top, and all that follows
    /// within `swipes`. A swipe that merges nothing only slides the tiles, which often gives a board
    /// that another call tries too. So it is followed only if its edge is among `slide_edges`.
    fn swipe_columns(self, board: &Strips, slide_edges: &[Edge], swipes: u8, spare: &mut [Strips]) {
        // A recursive function cannot be inlined, so each call turns the instruction set on again.
        self.simd.vectorize(
            #[inline(always)]
            || self.swipe_columns_inline(board, slide_edges, swipes - 1, spare),
        );
    }

    #[inline(always)]
    fn swipe_columns_inline(
        self,
        board: &Strips,
        slide_edges: &[Edge],
        swipes_after: u8,
        spare: &mut [Strips],
    ) {
        let [child, transposed, spare @ ..] = spare else {
            unreachable!("each swipe has room for two boards")
        };
        for &edge in BOTH_EDGES {
            child.copy_from(board, edge);
            let merges = child.merge(self.simd);
            let has_merged = merges.largest > 0;
            if merges.largest > self.best() {
                self.best.fetch_max(merges.largest, Ordering::Relaxed);
            }
            if !has_merged && !slide_edges.contains(&edge) {
                continue;
            }
            // Both swipes give the same tiles, so the bound on one holds for the other.
            if !self.is_promising(child, swipes_after) {
                return;
            }
            if has_merged || edge == Edge::Bottom {
                child.close_gaps(self.simd);
            }
            child.trim_empty_rows();
            // One last swipe can beat the best tile only by merging two of it.
            if swipes_after == 1 {
                let best = self.best();
                if self.can_merge(child, best) {
                    self.best.fetch_max(best + 1, Ordering::Relaxed);
                }
                continue;
            }
            // Next come the swipes along the same columns. Without a triple, the two children differ
            // only in the edge that their tiles lie at. Swiping one back then gives the other, and
            // merging again gives the same from both, so one child is enough.
            if merges.had_triple {
                self.swipe_columns(child, &[Edge::Bottom], swipes_after, spare);
            } else if has_merged && edge == Edge::Top {
                self.swipe_columns(child, &[], swipes_after, spare);
            }
            // Then come the swipes across them.
            transposed.transpose_from(self.simd, child);
            transposed.close_gaps(self.simd);
            transposed.trim_empty_rows();
            self.swipe_columns(transposed, BOTH_EDGES, swipes_after, spare);
        }
    }

    #[inline(always)]
    fn best(self) -> u8 {
        self.best.load(Ordering::Relaxed)
    }

    /// Whether the tiles that could become part of a new best tile add up to one.
    ///
    /// A tile doubles at most once in a swipe. So to beat 64 in three swipes, only the tiles from 16 on
    /// are of use, and they must add up to 128, which is eight times the smallest of them.
    #[inline(always)]
    fn is_promising(self, board: &Strips, swipes: u8) -> bool {
        /// A tile's worth in smallest useful tiles, by how many sizes it is above the useless ones. The
        /// lookup works within each half of a vector, so each half has a copy.
        const WORTHS: [[u8; 16]; 2] = [[0, 1, 2, 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0]; 2];
        let simd = self.simd;
        let best = self.best();
        // With a small best tile, every tile is of use, and the byte below must not go under 0.
        let doublings = swipes.min(best);
        let largest_useless = u8x32::splat(simd, best - doublings);
        let worths = u8x32::from_slice(simd, WORTHS.as_flattened());
        let mut totals = u8x32::splat(simd, 0);
        for strip in board.strips() {
            for row in strip {
                let sizes_above = u8x32::from_slice(simd, row).saturating_sub(largest_useless);
                totals = totals.saturating_add(worths.swizzle_dyn_within_blocks(sizes_above));
            }
        }
        totals.pairwise_widening_add().reduce_sum() >= 1 << doublings
    }

    /// Whether some swipe merges two of this tile, on a board whose columns have no gaps.
    #[inline(always)]
    fn can_merge(self, board: &Strips, tile: u8) -> bool {
        let mut rows = [RowBits::default(); MAX_SIDE];
        let mut pairs_in_columns = mask8x32::splat(self.simd, false);
        for (strip, first_column) in board.strips().zip([0, STRIP_WIDTH]) {
            let mut is_above = mask8x32::splat(self.simd, false);
            for (row, bits) in strip.iter().zip(&mut rows) {
                let row = u8x32::from_slice(self.simd, row);
                let is_tile = row.simd_eq(tile);
                pairs_in_columns |= is_tile & is_above;
                is_above = is_tile;
                bits.tiles |= is_tile.to_bitmask() << first_column;
                bits.gaps |= row.simd_eq(0).to_bitmask() << first_column;
            }
        }
        pairs_in_columns.any_true() || rows.iter().any(|row| row.has_pair())
    }
}

/// A row as one bit for each column, the first column lowest.
#[derive(Clone, Copy, Default)]
struct RowBits {
    /// The columns that hold a certain tile.
    tiles: u64,
    /// The columns that are empty.
    gaps: u64,
}

impl RowBits {
    /// Whether two of the tiles have only gaps between them.
    #[inline(always)]
    fn has_pair(self) -> bool {
        // The shift puts a bit just after each tile. Adding the gaps carries that bit over any run of
        // them, to the next cell that is not empty.
        let next_cells = (self.tiles << 1).wrapping_add(self.gaps);
        next_cells & self.tiles != 0
    }
}
