//! A board of any size as vectors. Every swipe is made a swipe up, in which a strip of columns
//! moves at once and each of its rows is one vector.

use std::iter;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32};

use crate::board::MAX_SIDE;

/// The columns in a strip.
const STRIP: usize = 32;
/// The side of the squares in which a grid is transposed.
const BLOCK: usize = 16;

type Row = [u8; STRIP];

/// The tiles' bytes. A strip is padded on the right with empty cells, and rows below the last hold
/// anything.
#[repr(align(64))]
pub(super) struct Grid {
    strips: [[Row; MAX_SIDE]; MAX_SIDE / STRIP],
    height: usize,
    width: usize,
}

/// What [`Grid::merge`] did.
#[derive(Clone, Copy)]
pub(super) struct Merges {
    /// The byte of the largest new tile, or 0 if nothing merged.
    pub largest: u8,
    /// Whether three equal tiles stood in line. If not, a swipe down merges the same pairs.
    pub had_triple: bool,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            strips: [[[0; STRIP]; MAX_SIDE]; MAX_SIDE / STRIP],
            height: 0,
            width: 0,
        }
    }
}

impl Grid {
    /// Takes the bytes of a board in reading order.
    #[inline(always)]
    pub fn load(&mut self, bytes: &[u8], width: usize) {
        (self.height, self.width) = (bytes.len() / width, width);
        for (row, bytes) in bytes.chunks(width).enumerate() {
            for (strip, part) in iter::zip(&mut self.strips, bytes.chunks(STRIP)) {
                strip[row] = [0; STRIP];
                strip[row][..part.len()].copy_from_slice(part);
            }
        }
    }

    /// Appends the bytes in reading order.
    #[inline(always)]
    pub fn store(&self, bytes: &mut Vec<u8>) {
        for row in 0..self.height {
            let end = bytes.len() + self.width;
            self.strips()
                .for_each(|strip| bytes.extend_from_slice(&strip[row]));
            bytes.truncate(end);
        }
    }

    /// Both count from 0.
    pub fn cell_mut(&mut self, row: usize, column: usize) -> &mut u8 {
        &mut self.strips[column / STRIP][row][column % STRIP]
    }

    #[inline(always)]
    pub fn strips(&self) -> impl Iterator<Item = &[Row]> {
        self.strips[..self.width.div_ceil(STRIP)]
            .iter()
            .map(|strip| &strip[..self.height])
    }

    #[inline(always)]
    fn strips_mut(&mut self) -> impl Iterator<Item = &mut [Row]> {
        let height = self.height;
        self.strips[..self.width.div_ceil(STRIP)]
            .iter_mut()
            .map(move |strip| &mut strip[..height])
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self, is_upside_down: bool) {
        (self.height, self.width) = (other.height, other.width);
        for (strip, source) in iter::zip(self.strips_mut(), other.strips()) {
            if is_upside_down {
                iter::zip(strip, source.iter().rev()).for_each(|(row, source)| *row = *source);
            } else {
                strip.copy_from_slice(source);
            }
        }
    }

    #[inline(always)]
    pub fn transpose_from<S: Simd>(&mut self, simd: S, other: &Self) {
        (self.height, self.width) = (other.width, other.height);
        for strip in self.strips_mut() {
            strip.fill([0; STRIP]);
        }
        for top in (0..other.height).step_by(BLOCK) {
            for left in (0..other.width).step_by(BLOCK) {
                let mut block = [u8x16::splat(simd, 0); BLOCK];
                let source = &other.strips[left / STRIP][top..other.height];
                for (vector, row) in iter::zip(&mut block, source) {
                    *vector = u8x16::from_slice(simd, &row[left % STRIP..][..BLOCK]);
                }
                let block = interleave(interleave(interleave(interleave(block))));
                for (vector, row) in
                    iter::zip(block, &mut self.strips[top / STRIP][left..][..BLOCK])
                {
                    vector.store_slice(&mut row[top % STRIP..][..BLOCK]);
                }
            }
        }
    }

    /// Swipes up or down, and gives the byte of the largest new tile.
    #[inline(always)]
    pub fn swipe<S: Simd>(&mut self, simd: S, is_down: bool) -> u8 {
        if is_down {
            self.turn_upside_down();
        }
        self.close_gaps(simd);
        let largest = self.merge(simd).largest;
        if largest > 0 {
            self.close_gaps(simd);
        }
        if is_down {
            self.turn_upside_down();
        }
        largest
    }

    #[inline(always)]
    fn turn_upside_down(&mut self) {
        self.strips_mut().for_each(<[Row]>::reverse);
    }

    /// Slides every column up. The lowest gap goes first, so the others stay in place.
    #[inline(always)]
    pub fn close_gaps<S: Simd>(&mut self, simd: S) {
        for rows in self.strips_mut() {
            // A gap in the last row is closed already.
            let mut gaps = rows.len() - 1;
            while gaps >= 4 {
                gaps -= 4;
                close_first_gaps::<S, 4>(simd, &mut rows[gaps..]);
            }
            for gap in (0..gaps).rev() {
                close_first_gaps::<S, 1>(simd, &mut rows[gap..]);
            }
        }
    }

    /// Merges the pairs in columns that have no gap between tiles, and leaves a gap for each.
    #[inline(always)]
    pub fn merge<S: Simd>(&mut self, simd: S) -> Merges {
        let empty = u8x32::splat(simd, 0);
        let (mut largest, mut triples) = (empty, mask8x32::splat(simd, false));
        for rows in self.strips_mut() {
            let mut above = u8x32::from_slice(simd, &rows[0]);
            let mut was_pair = mask8x32::splat(simd, false);
            for lower in 1..rows.len() {
                let below = u8x32::from_slice(simd, &rows[lower]);
                let is_equal = above.simd_eq(below) & below.simd_ne(0);
                let is_pair = is_equal & !was_pair;
                let doubled = is_pair.select(above + 1, empty);
                was_pair
                    .select(empty, above)
                    .max(doubled)
                    .store_slice(&mut rows[lower - 1]);
                largest = largest.max(doubled);
                triples |= is_equal & was_pair;
                (above, was_pair) = (below, is_pair);
            }
            was_pair
                .select(empty, above)
                .store_slice(&mut rows[rows.len() - 1]);
        }
        Merges {
            largest: largest.reduce_max(),
            had_triple: triples.any_true(),
        }
    }

    /// Drops the empty rows at the bottom.
    #[inline(always)]
    pub fn trim(&mut self) {
        while self.height > 1
            && self
                .strips()
                .all(|strip| strip[self.height - 1] == [0; STRIP])
        {
            self.height -= 1;
        }
    }
}

/// Closes the gaps in the first `N` rows, in one pass over them all.
#[inline(always)]
fn close_first_gaps<S: Simd, const N: usize>(simd: S, rows: &mut [Row]) {
    let mut is_gap = [mask8x32::splat(simd, false); N];
    for (is_gap, row) in iter::zip(&mut is_gap, &*rows) {
        *is_gap = u8x32::from_slice(simd, row).simd_eq(0);
    }
    // For each gap, the row below as it was before that gap closed.
    let mut below = [u8x32::splat(simd, 0); N];
    let mut shift = |row: &mut Row, gaps: usize| {
        let mut tiles = u8x32::from_slice(simd, row);
        for gap in (0..gaps).rev() {
            (tiles, below[gap]) = (is_gap[gap].select(below[gap], tiles), tiles);
        }
        tiles.store_slice(row);
    };
    let (first, rest) = rows.split_at_mut(N);
    for row in rest.iter_mut().rev() {
        shift(row, N);
    }
    for index in (0..N).rev() {
        shift(&mut first[index], index + 1);
    }
}

/// Interleaves the upper rows with the lower ones. Doing so four times transposes the block.
#[inline(always)]
fn interleave<S: Simd>(block: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    let mut result = block;
    for row in 0..BLOCK / 2 {
        (result[2 * row], result[2 * row + 1]) = block[row].interleave(block[row + BLOCK / 2]);
    }
    result
}
