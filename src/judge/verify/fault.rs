//! What may be wrong with a move that is not legal.

use std::sync::LazyLock;

use super::turn::{Turn, applied, swiped};
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{self, PutRule, Rules, WrongSlide};
use crate::judge::stress::{Explanation, explain_swipe};

pub(super) static SLIDES: LazyLock<Vec<WrongSlide>> = LazyLock::new(WrongSlide::all);

/// One explanation of a wrong move, with the operation that it takes the move for.
pub(super) struct Fault {
    pub operation: Operation,
    pub explanation: Explanation,
    /// If not, no known bug fits, and only its symptom is named.
    pub is_known: bool,
}

/// All that fits the move, the likeliest first. There is at least one.
pub(super) fn faults(turn: Turn) -> Vec<Fault> {
    let mut swipes = Vec::new();
    for (operation, right) in turn.results() {
        let Operation::Swipe(direction) = operation else {
            return vec![Fault {
                operation,
                explanation: wrong_put(turn, operation),
                is_known: true,
            }];
        };
        swipes.push((direction, right));
    }
    let fault = |direction: Direction, explanation, is_known| {
        let explanation = Explanation {
            swipes: vec![direction.letter()],
            ..explanation
        };
        Fault {
            operation: Operation::Swipe(direction),
            explanation,
            is_known,
        }
    };
    let known = |explain: &dyn Fn(Direction, &Board) -> Option<Explanation>| -> Vec<Fault> {
        swipes
            .iter()
            .filter_map(|(to, right)| Some(fault(*to, explain(*to, right)?, true)))
            .collect()
    };
    let mut faults = known(&|direction, right| wrong_new_tile(turn, direction, right));
    for &slide in SLIDES.iter() {
        faults.extend(known(&|direction, right| {
            wrong_slide(turn, direction, right, slide)
        }));
    }
    faults.extend(known(&|direction, _| wrong_direction(turn, direction)));
    if faults.is_empty() {
        // A swipe that moves nothing is seldom the one that was made.
        let results = swipes
            .iter()
            .map(|(to, right)| (*to, right, without_new_tile(turn, *to)));
        let nearest = results.min_by_key(|(_, right, wrong)| {
            (*right == turn.before, wrong.differences(right).len())
        });
        let (direction, _, wrong) = nearest.expect("a move has an operation");
        let symptom = explain_swipe(turn.before, direction, &wrong, None);
        faults.push(fault(
            direction,
            symptom.expect("a right swipe has a wrong new tile"),
            false,
        ));
    }
    faults
}

/// What is wrong with the new tile, if the swipe rightly gave `right`.
fn wrong_new_tile(turn: Turn, direction: Direction, right: &Board) -> Option<Explanation> {
    let changed = right.differences(turn.after);
    let were_empty = changed
        .iter()
        .all(|&cell| right.get(cell) == Some(Tile::EMPTY));
    let (name, claim, advice) = match (&changed[..], were_empty) {
        _ if !turn.has_new_tile => return None,
        ([], _) => (
            "no-new-tile",
            "No new tile appears after a swipe that changes the board",
            "Count a merge as a change too, and look for the empty cells after the swipe.",
        ),
        (_, true) if right == turn.before => (
            "tile-after-idle-swipe",
            "A new tile appears after a swipe that moves nothing",
            "Compare the board before and after the swipe, and add a tile only if it has changed.",
        ),
        ([_], true) => (
            "bad-new-tile",
            "A new tile is neither 2 nor 4",
            "Check the random choice of the value, and whether cells hold tiles or exponents.",
        ),
        (_, true) => (
            "too-many-new-tiles",
            "More than one new tile appears",
            "Add one tile for each swipe, outside the loop over the rows or columns.",
        ),
        (&[cell], false) if matches!(turn.after.get(cell)?.value(), 2 | 4) => (
            "new-tile-on-tile",
            "A new tile takes the place of another",
            "Choose among the cells that are empty after the swipe, and keep row and column in order.",
        ),
        (_, false) => return None,
    };
    let explanation = Explanation::new(name, claim, advice);
    let Some(&cell) = changed.first() else {
        return Some(explanation);
    };
    let (row, column, letter) = (cell.row(), cell.column(), direction.letter());
    let (actual, expected) = (turn.after.get(cell)?, right.get(cell)?);
    let example = format!("after {letter}, row {row}, column {column} is {actual}, not {expected}");
    Some(if changed.len() == 1 {
        explanation.with_example(example)
    } else {
        explanation
    })
}

/// A game with a wrong slide may also misjudge whether anything moved, so its tile is optional.
fn wrong_slide(
    turn: Turn,
    direction: Direction,
    right: &Board,
    slide: WrongSlide,
) -> Option<Explanation> {
    let wrong = Some(slide.swiped(turn.before, direction)).filter(|wrong| wrong != right)?;
    let fits = wrong == *turn.after || (turn.has_new_tile && wrong.new_tile(turn.after).is_some());
    fits.then(|| explain_swipe(turn.before, direction, &wrong, Some(slide)))?
}

fn wrong_direction(turn: Turn, direction: Direction) -> Option<Explanation> {
    let mut moving = Direction::ALL
        .into_iter()
        .filter(|&it| turn.before.can_move(it));
    let toward = moving.find(|&it| turn.follows(&swiped(turn.before, it)))?;
    let swapped = bugs::directions_swapped();
    let (name, way) = if direction.is_horizontal() == toward.is_horizontal() {
        (swapped.name, "the opposite way")
    } else {
        ("wrong-direction", toward.name())
    };
    let claim = format!("In {}, the tiles go {way}", direction.letter());
    Some(Explanation::new(name, claim, swapped.advice))
}

fn wrong_put(turn: Turn, put: Operation) -> Explanation {
    let fits = |&rule: &PutRule| {
        let (mut game, rules) = (
            Game::new(turn.before.clone()),
            Rules {
                put: rule,
                ..Rules::correct()
            },
        );
        rules.apply(&mut game, put).is_ok() && game.board == *turn.after
    };
    let Some(bug) = PutRule::WRONG
        .into_iter()
        .filter(fits)
        .flat_map(PutRule::bugs)
        .next()
    else {
        let advice =
            "A `P` sets one cell, and leaves the others alone. Rows and columns count from 1.";
        return Explanation::new("wrong-put", format!("`{put}` is wrong"), advice);
    };
    Explanation::new(
        bug.name,
        format!("In `{put}`, {}", bug.explanation),
        bug.advice,
    )
}

fn without_new_tile(turn: Turn, direction: Direction) -> Board {
    let removal = turn
        .likeliest_new_tile(direction)
        .map(|(cell, _)| Operation::Put(cell, Tile::EMPTY));
    removal.map_or_else(
        || turn.after.clone(),
        |removal| applied(turn.after, removal),
    )
}
