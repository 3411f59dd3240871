//! Working out from its rows how a log lays out its boards.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::rows::Row;
use crate::board::{Board, MAX_SIDE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Size,
    /// The most blank lines between two rows of one board.
    pub gap: usize,
    /// In a table with tall cells, a row has several lines, of which all but one are empty.
    pub row_height: usize,
}

impl Layout {
    /// The commonest layout. `is_one_board` says that rows with nothing between them are one board.
    pub fn of(sample: &[Row], size: Option<Size>, is_one_board: bool) -> Option<Self> {
        // Rows with text beside them are more often a menu or a score.
        let weight =
            |row: &Row| row.cells.rows() * row.cells.columns() * if row.has_text() { 1 } else { 4 };
        let shape = size
            .or_else(|| commonest(sample.iter().map(|row| (Size::of(&row.cells), weight(row)))))?;
        let mut layout = Self { size: shape, gap: usize::MAX, row_height: 1 };
        let pairs = sample.windows(2).filter(|pair| layout.joins(&pair[0], &pair[1]));
        let gaps =
            pairs.filter(|pair| layout.fits(&pair[1])).filter_map(|pair| Some((pair[1].gap?, 1)));
        layout.gap = commonest(gaps).unwrap_or(0);

        let blocks = sample.chunk_by(|one, next| layout.joins(one, next));
        let blocks: Vec<_> = blocks.filter(|block| layout.fits(&block[0])).collect();
        let Some(lines) = commonest(blocks.iter().map(|block| (block.len(), block.len()))) else {
            return Some(layout);
        };
        let blocks: Vec<_> = blocks.into_iter().filter(|block| block.len() == lines).collect();
        let rows = size.map_or(shape.columns, |size| size.rows);
        if has_tall_cells(&blocks, rows) {
            (layout.size.rows, layout.row_height) = (rows, lines / rows);
        } else if size.is_none() && shape.rows == 1 {
            let is_several = !is_one_board && lines >= 2 * shape.columns;
            layout.size.rows =
                if is_several { period(&blocks, shape.columns) } else { lines.min(MAX_SIDE) };
        }
        Some(layout)
    }

    /// Whether a line holds one row of a board.
    pub fn fits(self, row: &Row) -> bool {
        row.cells.rows() == 1 && row.tiles(self.size.columns).len() == self.size.columns
    }

    /// Whether two lines are neighbouring rows of a board, of this size or another.
    pub fn joins(self, one: &Row, next: &Row) -> bool {
        let width = |row: &Row| (row.cells.rows() == 1).then(|| row.tiles(self.size.columns).len());
        next.gap.is_some_and(|gap| gap <= self.gap)
            && width(one).is_some()
            && width(one) == width(next)
    }
}

/// The value with the most weight, and of two such the smaller.
fn commonest<T: Ord>(weighted: impl Iterator<Item = (T, usize)>) -> Option<T> {
    let mut totals = BTreeMap::new();
    for (value, weight) in weighted {
        *totals.entry(value).or_insert(0) += weight;
    }
    totals.into_iter().rev().max_by_key(|&(_, total)| total).map(|(value, _)| value)
}

/// Whether blocks of equal length have several lines for each of `rows`, all blank but one.
fn has_tall_cells(blocks: &[&[Row]], rows: usize) -> bool {
    let height = blocks[0].len() / rows;
    let is_blank =
        |row: &Row| row.cells.tile_count() == 0 && row.pattern.empty_mark.as_deref() == Some("");
    let lines = blocks.iter().flat_map(|block| block.iter().enumerate());
    let mut places = lines.filter(|(_, row)| !is_blank(row)).map(|(line, _)| line % height);
    blocks[0].len().is_multiple_of(rows)
        && (2..=5).contains(&height)
        && places.next().is_some_and(|first| places.all(|place| place == first))
}

/// The rows in each of several boards that nothing separates. A move adds little to the sum, so it
/// is the height at which the most sums are close to the one before, and in doubt a square.
fn period(blocks: &[&[Row]], columns: usize) -> usize {
    let rows: Vec<_> = blocks.iter().copied().flatten().map(|row| row.cells.sum()).collect();
    let closeness = |height: usize| {
        let sums: Vec<u128> = rows.chunks_exact(height).map(|board| board.iter().sum()).collect();
        let close =
            sums.windows(2).filter(|pair| (pair[0]..=pair[0] + 4).contains(&pair[1])).count();
        let bonus = usize::from(height == columns);
        (close + bonus) * 100 / sums.len().max(1) + bonus
    };
    (2..=(3 * columns).min(MAX_SIDE)).max_by_key(|&height| closeness(height)).unwrap_or(columns)
}

impl Size {
    pub fn of(board: &Board) -> Self {
        Self { rows: board.rows(), columns: board.columns() }
    }
}

impl FromStr for Size {
    type Err = String;

    /// `3x5`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, String> {
        let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let parse =
            |text: &str, least| text.parse().ok().filter(|side| (least..=MAX_SIDE).contains(side));
        let size =
            parse(rows, 1).zip(parse(columns, 2)).map(|(rows, columns)| Self { rows, columns });
        size.ok_or_else(|| {
            format!("write rows and columns as in `4x4`, from 1x2 to {MAX_SIDE}x{MAX_SIDE}")
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}
