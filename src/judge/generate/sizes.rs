//! Choosing among the sizes that a format allows.

use super::line_patterns::PATTERN_LENGTH;
use crate::judge::format::Size;

/// The rows and the columns of a board.
pub(super) type Sides = (usize, usize);

/// A board is *tiny* if no side is longer than this. There are so few that each can be a case.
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

/// The smallest of the *roomy* sizes, which designed boards take. Their sides are in the upper half of
/// their ranges, and long enough for a line pattern: for sides from 1 to 20, this is 11x11.
pub(super) fn smallest_roomy_size(sizes: &Size) -> Sides {
    let [rows, columns] = [&sizes.rows, &sizes.columns].map(|sides| {
        let roomy = (sides.end() / 2 + 1).max(PATTERN_LENGTH);
        roomy.clamp(*sides.start(), *sides.end())
    });
    (rows, columns)
}
