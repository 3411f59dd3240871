//! Choosing among the sizes that a format allows.

use super::line_patterns::PATTERN_LENGTH;
use crate::judge::format::Size;

/// The rows and the columns of a board.
pub(super) type Sides = (usize, usize);

/// Boards up to this side are few enough to take them all.
pub(super) const TINY_SIDE: usize = 2;

/// The allowed size that is nearest to a square of this side.
pub(super) fn nearest_size(sizes: &Size, side: usize) -> Sides {
    let rows = side.clamp(*sizes.rows.start(), *sizes.rows.end());
    let columns = side.clamp(*sizes.columns.start(), *sizes.columns.end());
    (rows, columns)
}

/// The smallest size that is not tiny and the largest, or just one if they are the same.
pub(super) fn extreme_sizes(sizes: &Size) -> Vec<Sides> {
    let mut extremes = vec![nearest_size(sizes, TINY_SIDE + 1), sizes.largest()];
    extremes.dedup();
    extremes
}

/// A size is roomy if its sides are in the upper half of their ranges, and can hold a pattern.
pub(super) fn least_roomy(sizes: &Size) -> Sides {
    let [rows, columns] = [&sizes.rows, &sizes.columns].map(|sides| {
        let roomy = (sides.end() / 2 + 1).max(PATTERN_LENGTH);
        roomy.clamp(*sides.start(), *sides.end())
    });
    (rows, columns)
}
