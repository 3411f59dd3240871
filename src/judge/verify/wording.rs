//! Wrong moves in words.

use super::turn::{Fault, SwipeFault, Turn, swiped};
use crate::board::{Board, Direction, Operation};
use crate::judge::bugs::{self, PutRule};
use crate::judge::stress::{Explanation, explain_swipe};
use crate::language::diagnostic::wording::joined;

impl Fault {
    pub fn name(self, turn: &Turn) -> &'static str {
        match self {
            // The commonest by far, and wording them is slow.
            Self::Swipe(_, SwipeFault::Slide(slide)) => slide.bug().name,
            Self::Swipe(..) | Self::Put(..) => self.explain(turn).name,
        }
    }

    pub fn explain(self, turn: &Turn) -> Explanation {
        match self {
            Self::Swipe(direction, fault) => {
                Explanation { swipes: vec![direction.letter()], ..fault.explain(turn, direction) }
            }
            Self::Put(put, rule) => explain_put(put, rule),
        }
    }
}

impl SwipeFault {
    fn explain(self, turn: &Turn, direction: Direction) -> Explanation {
        let right = swiped(&turn.before, direction);
        let (name, claim, advice) = match self {
            Self::TileAfterIdleSwipe => (
                "tile-after-idle-swipe",
                "A new tile appears after a swipe that moves nothing",
                "Compare the board before and after the swipe, and add a tile only if it has changed.",
            ),
            Self::NoNewTile => (
                "no-new-tile",
                "No new tile appears after a swipe that changes the board",
                "Count a merge as a change too, and look for the empty cells after the swipe.",
            ),
            Self::TooManyNewTiles => (
                "too-many-new-tiles",
                "More than one new tile appears",
                "Add one tile for each swipe, outside the loop over the rows or columns.",
            ),
            Self::BadNewTile => (
                "bad-new-tile",
                "A new tile is neither 2 nor 4",
                "Check the random choice of the value, and whether cells hold tiles or exponents.",
            ),
            Self::NewTileOnTile => (
                "new-tile-on-tile",
                "A new tile takes the place of another",
                "Choose among the cells that are empty after the swipe, and keep row and column in order.",
            ),
            Self::Turned(toward) => return explain_turned(direction, toward),
            Self::Slide(slide) => {
                let wrong = slide.swiped(&turn.before, direction);
                let explanation = explain_swipe(&turn.before, direction, &wrong, Some(slide));
                return explanation.expect("a slide is a fault only where it is wrong");
            }
            Self::Unknown => {
                let wrong = turn.without_new_tile(&right);
                let explanation = explain_swipe(&turn.before, direction, &wrong, None);
                return explanation.expect("a right swipe has a fault of its new tile");
            }
        };
        let explanation = Explanation::new(name, claim, advice);
        match new_tiles(&right, &turn.after) {
            tiles if tiles.is_empty() => explanation,
            tiles => explanation.with_example(format!("after {}, {tiles}", direction.letter())),
        }
    }
}

/// `row 1, column 2 is 4, not 0`, for the first few cells that differ.
fn new_tiles(right: &Board, actual: &Board) -> String {
    let cells = right.differences(actual).into_iter().take(3).filter_map(|cell| {
        let (row, column) = (cell.row(), cell.column());
        Some(format!(
            "row {row}, column {column} is {}, not {}",
            actual.get(cell)?,
            right.get(cell)?
        ))
    });
    joined(cells, "; ")
}

fn explain_turned(direction: Direction, toward: Direction) -> Explanation {
    let (swapped, letter) = (bugs::directions_swapped(), direction.letter());
    if direction.is_horizontal() == toward.is_horizontal() {
        let claim = format!("In {letter}, the tiles go the opposite way");
        Explanation::new(swapped.name, claim, swapped.advice)
    } else {
        let claim = format!("In {letter}, the tiles go {}", toward.name());
        Explanation::new("wrong-direction", claim, swapped.advice)
    }
}

fn explain_put(put: Operation, rule: Option<PutRule>) -> Explanation {
    match rule.and_then(|rule| rule.bugs().next()) {
        Some(bug) => {
            Explanation::new(bug.name, format!("In `{put}`, {}", bug.explanation), bug.advice)
        }
        None => Explanation::new(
            "wrong-put",
            format!("`{put}` is wrong"),
            "A `P` sets one cell, and leaves the others alone. Rows and columns count from 1.",
        ),
    }
}
