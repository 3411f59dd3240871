//! Working out from its rows how a log lays out its boards.

use std::collections::{BTreeMap, BTreeSet};

use super::pattern::Pattern;
use super::rows::Row;
use super::size::Size;
use crate::board::MAX_SIDE;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Size,
    /// The most blank lines between two rows of one board.
    gap: usize,
    /// In a table with tall cells, a row has several lines, of which all but one are blank.
    pub row_height: usize,
    /// Whether most boards take several lines.
    pub has_rows: bool,
}

impl Layout {
    /// The commonest layout. `is_screen` says that rows with nothing between them are one board.
    pub fn of(sample: &[Row], size: Option<Size>, is_screen: bool) -> Option<Self> {
        let line = size.or_else(|| commonest(sample.iter().flat_map(votes)))?;
        let mut layout = Self {
            size: line,
            gap: usize::MAX,
            row_height: 1,
            has_rows: false,
        };
        let pairs = sample
            .array_windows()
            .filter(|[one, next]| layout.fits(one) && layout.fits(next));
        layout.gap = commonest(pairs.filter_map(|[_, next]| Some((next.gap?, 1)))).unwrap_or(0);

        let blocks = sample.chunk_by(|one, next| layout.joins(one, next));
        let mut blocks: Vec<_> = blocks.filter(|block| layout.fits(&block[0])).collect();
        let lines = commonest(blocks.iter().map(|block| (block.len(), block.len()))).unwrap_or(1);
        blocks.retain(|block| block.len() == lines);
        layout.has_rows = lines > 1;
        let rows = size.map_or(line.columns, |size| size.rows);
        let is_tall =
            |height: &usize| lines.is_multiple_of(rows * height) && has_rows_of(&blocks, *height);
        let root = line.columns.isqrt();
        let is_flat_square = root * root == line.columns && (root > 3 || (root == 3 && lines == 1));
        if let Some(height) = (2..=5).rfind(is_tall) {
            (layout.size.rows, layout.row_height) = (rows, height);
        } else if size.is_none() && line.rows == 1 && is_flat_square {
            layout.size = Size {
                rows: root,
                columns: root,
            };
        } else if size.is_none() && line.rows == 1 {
            let is_several = !is_screen && lines >= 2 * line.columns;
            layout.size.rows = if is_several {
                period(&blocks, line.columns)
            } else {
                lines.min(MAX_SIDE)
            };
        }
        Some(layout)
    }

    /// How many lines a board has, unless it is on one.
    pub fn lines(self) -> usize {
        self.size.rows * self.row_height
    }

    /// Whether a line holds one row of a board.
    pub fn fits(self, row: &Row) -> bool {
        row.cells(Size::row(self.size.columns)).is_some()
    }

    /// Whether two lines are neighbouring rows of a board, of this size or another.
    pub fn joins(self, one: &Row, next: &Row) -> bool {
        let size = |row| {
            if self.fits(row) {
                Size::row(self.size.columns)
            } else {
                row.pattern.size
            }
        };
        let is_part =
            size(one).rows == 1 && (self.fits(one) || size(one).cells() != self.size.cells());
        is_part && size(one) == size(next) && next.gap.is_some_and(|gap| gap <= self.gap)
    }
}

/// The sizes that a line may have, each with a weight. The likeliest weighs a little more than the
/// others, and a line with text much less, as it is more often a menu or a score.
fn votes(row: &Row) -> impl Iterator<Item = (Size, usize)> {
    let Pattern {
        shapes,
        size: likeliest,
        has_text,
        ..
    } = &*row.pattern;
    let weight = move |size| if *has_text { 0 } else { 7 } + usize::from(size == *likeliest);
    let sizes: BTreeSet<_> = shapes.iter().map(|shape| shape.size).collect();
    sizes
        .into_iter()
        .map(move |size| (size, weight(size) * likeliest.cells()))
}

/// The value with the most weight, and of two such the smaller.
fn commonest<T: Ord>(weighted: impl Iterator<Item = (T, usize)>) -> Option<T> {
    let mut totals = BTreeMap::new();
    for (value, weight) in weighted {
        *totals.entry(value).or_insert(0) += weight;
    }
    totals
        .into_iter()
        .rev()
        .max_by_key(|&(_, total)| total)
        .map(|(value, _)| value)
}

/// Whether, of every `height` lines, the same one alone is ever written on.
fn has_rows_of(blocks: &[&[Row]], height: usize) -> bool {
    let is_blank = |row: &Row| !row.has_tile() && row.pattern.empty_mark.as_deref() == Some("");
    let lines = blocks.iter().copied().flatten().enumerate();
    let places = lines
        .filter(|(_, row)| !is_blank(row))
        .map(|(line, _)| line % height);
    places.collect::<BTreeSet<_>>().len() == 1
}

/// The rows in each of several boards that nothing separates. A move adds little to the sum, so it
/// is the height at which the most sums are close to the one before, and in doubt a square.
fn period(blocks: &[&[Row]], columns: usize) -> usize {
    let rows: Vec<_> = blocks.iter().copied().flatten().map(Row::sum).collect();
    let closeness = |&height: &usize| {
        let sums: Vec<u128> = rows
            .chunks_exact(height)
            .map(|board| board.iter().sum())
            .collect();
        let close = sums
            .array_windows()
            .filter(|&&[one, next]| (one..=one + 4).contains(&next));
        let bonus = usize::from(height == columns);
        (close.count() + bonus) * 100 / sums.len().max(1) + bonus
    };
    (2..=(3 * columns).min(MAX_SIDE))
        .max_by_key(closeness)
        .unwrap_or(columns)
}
