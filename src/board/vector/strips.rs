//! A board of any size as vectors.
//!
//! The board is cut into strips of 32 columns, so that a row of a strip is one vector, with a column in
//! each lane. A swipe up then moves all the columns of a strip at once, row by row. The other swipes
//! are made by transposing the board or turning it upside down first.

use std::iter;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x16, u8x32};

use crate::board::MAX_SIDE;

/// The columns in a strip.
pub(super) const STRIP_WIDTH: usize = 32;
/// The side of the squares in which a board is transposed.
const BLOCK: usize = 16;

type StripRow = [u8; STRIP_WIDTH];

/// The edge that a swipe along the columns moves the tiles to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Top,
    Bottom,
}

/// The tiles' bytes, in strips. The last strip is padded on the right with empty cells, and the rows
/// below `height` may hold anything.
#[repr(align(64))]
pub(super) struct Strips {
    cells: [[StripRow; MAX_SIDE]; MAX_SIDE / STRIP_WIDTH],
    height: usize,
    width: usize,
}

/// What [`Strips::merge`] did.
#[derive(Clone, Copy)]
pub(super) struct Merges {
    /// The byte of the largest new tile, or 0 if nothing merged.
    pub largest: u8,
    /// Whether three equal tiles stood in line. If not, a swipe down merges the same pairs.
    pub had_triple: bool,
}

impl Default for Strips {
    fn default() -> Self {
        Self {
            cells: [[[0; STRIP_WIDTH]; MAX_SIDE]; MAX_SIDE / STRIP_WIDTH],
            height: 0,
            width: 0,
        }
    }
}

impl Strips {
    /// Takes the bytes of a board in reading order.
    #[inline(always)]
    pub fn load(&mut self, bytes: &[u8], width: usize) {
        self.height = bytes.len() / width;
        self.width = width;
        for (row, bytes) in bytes.chunks(width).enumerate() {
            for (strip, part) in iter::zip(&mut self.cells, bytes.chunks(STRIP_WIDTH)) {
                strip[row] = [0; STRIP_WIDTH];
                strip[row][..part.len()].copy_from_slice(part);
            }
        }
    }

    /// Appends the bytes in reading order.
    #[inline(always)]
    pub fn store(&self, bytes: &mut Vec<u8>) {
        for row in 0..self.height {
            let end = bytes.len() + self.width;
            // Copying whole vectors and cutting off the padding is faster than copying a part of one.
            for strip in self.strips() {
                bytes.extend_from_slice(&strip[row]);
            }
            bytes.truncate(end);
        }
    }

    /// The byte of a cell, whose row and column count from 0.
    pub fn cell_mut(&mut self, row: usize, column: usize) -> &mut u8 {
        &mut self.cells[column / STRIP_WIDTH][row][column % STRIP_WIDTH]
    }

    #[inline(always)]
    pub fn strips(&self) -> impl Iterator<Item = &[StripRow]> {
        self.cells[..self.width.div_ceil(STRIP_WIDTH)]
            .iter()
            .map(|strip| &strip[..self.height])
    }

    #[inline(always)]
    fn strips_mut(&mut self) -> impl Iterator<Item = &mut [StripRow]> {
        let height = self.height;
        self.cells[..self.width.div_ceil(STRIP_WIDTH)]
            .iter_mut()
            .map(move |strip| &mut strip[..height])
    }

    /// Becomes a copy of `other` that has its `edge` at the top.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self, edge: Edge) {
        self.height = other.height;
        self.width = other.width;
        for (strip, source) in iter::zip(self.strips_mut(), other.strips()) {
            match edge {
                Edge::Top => strip.copy_from_slice(source),
                Edge::Bottom => {
                    for (row, source_row) in iter::zip(strip, source.iter().rev()) {
                        *row = *source_row;
                    }
                }
            }
        }
    }

    /// Becomes `other` with its rows as columns. Each 16x16 block is transposed in registers.
    #[inline(always)]
    pub fn transpose_from<S: Simd>(&mut self, simd: S, other: &Self) {
        self.height = other.width;
        self.width = other.height;
        for strip in self.strips_mut() {
            strip.fill([0; STRIP_WIDTH]);
        }
        for top in (0..other.height).step_by(BLOCK) {
            for left in (0..other.width).step_by(BLOCK) {
                let mut block = [u8x16::splat(simd, 0); BLOCK];
                let source = &other.cells[left / STRIP_WIDTH][top..other.height];
                for (vector, row) in iter::zip(&mut block, source) {
                    *vector = u8x16::from_slice(simd, &row[left % STRIP_WIDTH..][..BLOCK]);
                }
                let transposed = interleave(interleave(interleave(interleave(block))));
                let target = &mut self.cells[top / STRIP_WIDTH][left..][..BLOCK];
                for (vector, row) in iter::zip(transposed, target) {
                    vector.store_slice(&mut row[top % STRIP_WIDTH..][..BLOCK]);
                }
            }
        }
    }

    /// Swipes toward an edge, and gives the byte of the largest new tile.
    #[inline(always)]
    pub fn swipe<S: Simd>(&mut self, simd: S, edge: Edge) -> u8 {
        if edge == Edge::Bottom {
            self.turn_upside_down();
        }
        self.close_gaps(simd);
        let largest = self.merge(simd).largest;
        if largest > 0 {
            self.close_gaps(simd);
        }
        if edge == Edge::Bottom {
            self.turn_upside_down();
        }
        largest
    }

    #[inline(always)]
    fn turn_upside_down(&mut self) {
        for strip in self.strips_mut() {
            strip.reverse();
        }
    }

    /// Slides every column up. It deals with the gaps of each row in turn, from the bottom, so that
    /// those above stay where they are. Four rows at a time take fewer passes over the rows below.
    #[inline(always)]
    pub fn close_gaps<S: Simd>(&mut self, simd: S) {
        for rows in self.strips_mut() {
            // A gap in the last row has nothing below it to move up.
            let mut rows_to_do = rows.len() - 1;
            while rows_to_do >= 4 {
                rows_to_do -= 4;
                close_first_gaps::<S, 4>(simd, &mut rows[rows_to_do..]);
            }
            for row in (0..rows_to_do).rev() {
                close_first_gaps::<S, 1>(simd, &mut rows[row..]);
            }
        }
    }

    /// Merges the pairs in columns that have no gap between tiles. The upper tile of a pair doubles,
    /// and the lower one leaves a gap.
    #[inline(always)]
    pub fn merge<S: Simd>(&mut self, simd: S) -> Merges {
        let empty = u8x32::splat(simd, 0);
        let mut largest = empty;
        let mut triples = mask8x32::splat(simd, false);
        for rows in self.strips_mut() {
            let mut upper = u8x32::from_slice(simd, &rows[0]);
            // The columns in which `upper` has merged into the tile above it.
            let mut is_used = mask8x32::splat(simd, false);
            for row in 1..rows.len() {
                let lower = u8x32::from_slice(simd, &rows[row]);
                let is_equal = upper.simd_eq(lower) & lower.simd_ne(0);
                let is_pair = is_equal & !is_used;
                let doubled = is_pair.select(upper + 1, empty);
                let kept = is_used.select(empty, upper);
                kept.max(doubled).store_slice(&mut rows[row - 1]);
                largest = largest.max(doubled);
                triples |= is_equal & is_used;
                upper = lower;
                is_used = is_pair;
            }
            let kept = is_used.select(empty, upper);
            kept.store_slice(&mut rows[rows.len() - 1]);
        }
        Merges {
            largest: largest.reduce_max(),
            had_triple: triples.any_true(),
        }
    }

    /// Drops the empty rows at the bottom.
    #[inline(always)]
    pub fn trim_empty_rows(&mut self) {
        while self.height > 1 && self.is_empty_row(self.height - 1) {
            self.height -= 1;
        }
    }

    #[inline(always)]
    fn is_empty_row(&self, row: usize) -> bool {
        self.strips().all(|strip| strip[row] == [0; STRIP_WIDTH])
    }
}

/// Closes the gaps in the first `N` rows.
///
/// Closing the gaps of one row takes a pass from the bottom up to that row, in which each column with
/// a gap there takes the tile from below. This makes `N` such passes as one: each row is read once,
/// goes through all the passes that reach it, and is written once.
#[inline(always)]
fn close_first_gaps<S: Simd, const N: usize>(simd: S, rows: &mut [StripRow]) {
    let mut is_gap = [mask8x32::splat(simd, false); N];
    for (mask, row) in iter::zip(&mut is_gap, &*rows) {
        *mask = u8x32::from_slice(simd, row).simd_eq(0);
    }
    let mut below = [u8x32::splat(simd, 0); N];
    let (first_rows, other_rows) = rows.split_at_mut(N);
    for row in other_rows.iter_mut().rev() {
        move_up(simd, row, N, &is_gap, &mut below);
    }
    for index in (0..N).rev() {
        move_up(simd, &mut first_rows[index], index + 1, &is_gap, &mut below);
    }
}

/// Takes a row through the passes for the first `passes` rows of `is_gap`, the lowest first. For each
/// pass, `below` holds the row below as that pass found it, and is given this row in its place.
#[inline(always)]
fn move_up<S: Simd, const N: usize>(
    simd: S,
    row: &mut StripRow,
    passes: usize,
    is_gap: &[mask8x32<S>; N],
    below: &mut [u8x32<S>; N],
) {
    let mut tiles = u8x32::from_slice(simd, row);
    for pass in (0..passes).rev() {
        let moved = is_gap[pass].select(below[pass], tiles);
        below[pass] = tiles;
        tiles = moved;
    }
    tiles.store_slice(row);
}

/// Interleaves the upper rows with the lower ones, as in a riffle shuffle. That rotates the eight bits
/// of each cell's index by one, so four times exchange the bits of its row and of its column.
#[inline(always)]
fn interleave<S: Simd>(block: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    let mut result = block;
    for row in 0..BLOCK / 2 {
        (result[2 * row], result[2 * row + 1]) = block[row].interleave(block[row + BLOCK / 2]);
    }
    result
}
