//! What is wrong with the result of one line, whatever bug is behind it.

use super::line::{swiped, values};
use crate::board::Tile;
use crate::judge::stress::printed::{PrintedNumber, sum_of};

/// How a wrong line compares with the line before the swipe. The first that fits is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Symptom {
    TileLost,
    TileAdded,
    OutOfOrder,
    MergedTooMuch,
    MergeMissed,
    OtherPair,
    GapLeft,
}

impl Symptom {
    /// `None` if the result is correct.
    pub fn of(line: &[Tile], actual: &[PrintedNumber]) -> Option<Self> {
        let expected = swiped(line);
        if actual == expected {
            return None;
        }
        let tiles =
            |cells: &[PrintedNumber]| cells.iter().copied().filter(|&cell| cell != 0).collect();
        let [before, expected, actual]: [Vec<_>; 3] =
            [&values(line)[..], &expected, actual].map(tiles);
        Some(
            match (
                sum_of(&actual).cmp(&sum_of(&before)),
                runs(&before, &actual),
            ) {
                (std::cmp::Ordering::Less, _) => Self::TileLost,
                (std::cmp::Ordering::Greater, _) => Self::TileAdded,
                (_, None) => Self::OutOfOrder,
                (_, Some(runs))
                    if runs
                        .iter()
                        .any(|run| run.len() > 2 || run[0] != run[run.len() - 1]) =>
                {
                    Self::MergedTooMuch
                }
                _ if actual.len() > expected.len() => Self::MergeMissed,
                _ if actual != expected => Self::OtherPair,
                _ => Self::GapLeft,
            },
        )
    }

    /// Its name, what it means, and what to look at.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::TileLost => (
                "tile-lost",
                "a tile is lost or becomes smaller",
                "Look for a cell that is overwritten or cleared while it still holds a tile.",
            ),
            Self::TileAdded => (
                "tile-added",
                "a tile appears or becomes larger",
                "Clear the cell that a tile moves or merges from, and add no new tile.",
            ),
            Self::OutOfOrder => (
                "out-of-order",
                "tiles end up out of order",
                "A tile must stop at the next tile, and must not wrap around the edge.",
            ),
            Self::MergedTooMuch => (
                "merged-too-much",
                "a tile is made of three or more tiles, or of two unequal ones",
                "Merge only two equal neighbours, and leave the new tile alone for the rest of the swipe.",
            ),
            Self::MergeMissed => (
                "merge-missed",
                "two equal tiles that should merge stay apart",
                "Slide the tiles together first, and then check every pair up to the end of the line.",
            ),
            Self::OtherPair => (
                "other-pair",
                "the wrong two tiles merge",
                "Look for pairs starting at the edge that the tiles move toward.",
            ),
            Self::GapLeft => (
                "gap-left",
                "the right tiles end up in the wrong cells",
                "After merging, move every tile as far toward the edge as it can go.",
            ),
        }
    }
}

/// Whether a result has tiles in the right cells, and only those made by a merge may be wrong.
pub(super) fn is_only_merged_value_wrong(line: &[Tile], actual: &[PrintedNumber]) -> bool {
    let mut unused = values(line).into_iter().filter(|&tile| tile != 0);
    swiped(line)
        .into_iter()
        .zip(actual)
        .all(|(expected, &actual)| {
            let is_merged = unused.next().is_some_and(|first| first != expected);
            if is_merged {
                unused.next().is_some() && actual != 0
            } else {
                actual == expected
            }
        })
}

/// Cuts `tiles` into runs of neighbours with these sums.
fn runs<'a>(
    mut tiles: &'a [PrintedNumber],
    sums: &[PrintedNumber],
) -> Option<Vec<&'a [PrintedNumber]>> {
    let mut runs = Vec::new();
    for &sum in sums {
        let length = (1..=tiles.len()).find(|&length| sum_of(&tiles[..length]) == sum)?;
        runs.push(tiles.split_off(..length)?);
    }
    Some(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_line_has_the_first_symptom_that_fits() {
        let symptom = |line: [u64; 4], actual: [PrintedNumber; 4]| {
            Symptom::of(&line.map(|value| Tile::new(value).unwrap()), &actual)
        };
        assert_eq!(symptom([2, 2, 4, 0], [4, 4, 0, 0]), None);
        assert_eq!(symptom([2, 2, 4, 0], [4, 0, 0, 0]), Some(Symptom::TileLost));
        assert_eq!(
            symptom([0, 0, 0, 0], [0, 0, 0, 3]),
            Some(Symptom::TileAdded)
        );
        assert_eq!(
            symptom([0, 2, 4, 0], [4, 2, 0, 0]),
            Some(Symptom::OutOfOrder)
        );
        assert_eq!(
            symptom([0, 2, 0, 0], [4, -2, 0, 0]),
            Some(Symptom::OutOfOrder)
        );
        assert_eq!(
            symptom([2, 2, 4, 0], [8, 0, 0, 0]),
            Some(Symptom::MergedTooMuch)
        );
        assert_eq!(
            symptom([2, 4, 0, 0], [6, 0, 0, 0]),
            Some(Symptom::MergedTooMuch)
        );
        assert_eq!(
            symptom([2, 2, 2, 2], [2, 4, 2, 0]),
            Some(Symptom::MergeMissed)
        );
        assert_eq!(
            symptom([2, 2, 2, 0], [2, 4, 0, 0]),
            Some(Symptom::OtherPair)
        );
        assert_eq!(symptom([2, 2, 2, 0], [4, 0, 2, 0]), Some(Symptom::GapLeft));
    }
}
