//! What is wrong with the result of a swipe, whatever bug is behind it.

use std::cmp::Ordering;

use super::printed::{PrintedNumber, sum_of};
use super::seen::SeenLine;
use crate::board::Board;

/// How a wrong line compares with the line before the swipe. The first that fits is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symptom {
    TileLost,
    TileAdded,
    OutOfOrder,
    MergedTooMuch,
    MergeMissed,
    OtherPair,
    GapLeft,
}

/// A way to mirror or turn a board. Many programs turn it so that one slide serves every direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    LeftToRight,
    UpsideDown,
    Transposed,
    Clockwise,
    Anticlockwise,
    HalfTurn,
    /// Mirrored in the diagonal that rises to the right.
    AntiTransposed,
}

impl Symptom {
    /// `None` if the line is right.
    pub(super) fn of(line: &SeenLine) -> Option<Self> {
        if !line.is_wrong() {
            return None;
        }
        let before = without_gaps(&line.before_values());
        let expected = without_gaps(&line.expected());
        let actual = without_gaps(&line.after);
        match sum_of(&actual).cmp(&sum_of(&before)) {
            Ordering::Less => return Some(Self::TileLost),
            Ordering::Greater => return Some(Self::TileAdded),
            Ordering::Equal => {}
        }
        let Some(merged) = groups_with_sums(&before, &actual) else {
            return Some(Self::OutOfOrder);
        };
        Some(if !merged.iter().all(|group| is_tile_or_pair(group)) {
            Self::MergedTooMuch
        } else if actual.len() > expected.len() {
            Self::MergeMissed
        } else if actual != expected {
            Self::OtherPair
        } else {
            Self::GapLeft
        })
    }
}

impl Flip {
    pub(super) const ALL: [Self; 7] = [
        Self::LeftToRight,
        Self::UpsideDown,
        Self::Transposed,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::HalfTurn,
        Self::AntiTransposed,
    ];

    pub fn apply(self, board: &Board) -> Board {
        match self {
            Self::LeftToRight => board.mirrored(),
            Self::UpsideDown => board.transposed().mirrored().transposed(),
            Self::Transposed => board.transposed(),
            Self::Clockwise => board.transposed().mirrored(),
            Self::Anticlockwise => board.mirrored().transposed(),
            Self::HalfTurn => Self::UpsideDown.apply(board).mirrored(),
            Self::AntiTransposed => board.mirrored().transposed().mirrored(),
        }
    }
}

/// Whether a line has its tiles in the right cells, and only those made by a merge may be wrong.
pub(super) fn is_only_merged_value_wrong(line: &SeenLine) -> bool {
    let mut tiles = without_gaps(&line.before_values()).into_iter();
    for (expected, &actual) in line.expected().into_iter().zip(&line.after) {
        let is_merged = tiles.next().is_some_and(|first| first != expected);
        if is_merged {
            tiles.next();
        }
        let fits = if is_merged {
            actual != 0
        } else {
            actual == expected
        };
        if !fits {
            return false;
        }
    }
    true
}

/// Whether a line has a number such as `22` or `1616`, where it had two of that tile.
pub(super) fn has_tiles_joined_as_text(line: &SeenLine) -> bool {
    let tiles = without_gaps(&line.before_values());
    tiles.windows(2).any(|pair| {
        let joined = format!("{}{}", pair[0], pair[1]);
        pair[0] == pair[1] && line.after.iter().any(|cell| cell.to_string() == joined)
    })
}

fn without_gaps(cells: &[PrintedNumber]) -> Vec<PrintedNumber> {
    cells.iter().copied().filter(|&cell| cell != 0).collect()
}

fn is_tile_or_pair(tiles: &[PrintedNumber]) -> bool {
    match tiles {
        [_] => true,
        [one, other] => one == other,
        _ => false,
    }
}

/// Cuts `tiles` into groups of neighbours with these sums: `2 2 4` and `4 4` give `2 2` and `4`.
fn groups_with_sums<'a>(
    mut tiles: &'a [PrintedNumber],
    sums: &[PrintedNumber],
) -> Option<Vec<&'a [PrintedNumber]>> {
    let mut groups = Vec::new();
    for &sum in sums {
        let length = (1..=tiles.len()).find(|&length| sum_of(&tiles[..length]) == sum)?;
        groups.push(tiles.split_off(..length)?);
    }
    Some(groups)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Direction, Tile};

    #[test]
    fn a_wrong_line_has_the_first_symptom_that_fits() {
        let lines = [
            ([2, 2, 4, 0], [4, 4, 0, 0], None),
            ([2, 2, 4, 0], [4, 0, 0, 0], Some(Symptom::TileLost)),
            ([0, 0, 0, 0], [0, 0, 0, 3], Some(Symptom::TileAdded)),
            ([0, 2, 4, 0], [4, 2, 0, 0], Some(Symptom::OutOfOrder)),
            ([0, 2, 0, 0], [4, -2, 0, 0], Some(Symptom::OutOfOrder)),
            ([2, 2, 4, 0], [8, 0, 0, 0], Some(Symptom::MergedTooMuch)),
            ([2, 4, 0, 0], [6, 0, 0, 0], Some(Symptom::MergedTooMuch)),
            ([2, 2, 2, 2], [2, 4, 2, 0], Some(Symptom::MergeMissed)),
            ([2, 2, 2, 0], [2, 4, 0, 0], Some(Symptom::OtherPair)),
            ([2, 2, 2, 0], [4, 0, 2, 0], Some(Symptom::GapLeft)),
        ];
        for (before, after, symptom) in lines {
            let line = SeenLine {
                direction: Direction::Left,
                index: 0,
                line_count: 1,
                before: before.map(|value| Tile::new(value).unwrap()).to_vec(),
                after: after.to_vec(),
            };
            assert_eq!(Symptom::of(&line), symptom, "{before:?} gives {after:?}");
        }
    }

    #[test]
    fn each_flip_moves_the_cells_as_its_name_says() {
        let board = Board::from_rows(&[[2, 4], [8, 16]]).unwrap();
        let flipped = Flip::ALL.map(|flip| flip.apply(&board).one_line_grid());
        let expected = [
            "[4 2 / 16 8]",
            "[8 16 / 2 4]",
            "[2 8 / 4 16]",
            "[8 2 / 16 4]",
            "[4 16 / 2 8]",
            "[16 8 / 4 2]",
            "[16 4 / 8 2]",
        ];
        assert_eq!(flipped, expected);
    }
}
