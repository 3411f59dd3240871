//! The words for findings about a search for the best tile.

use super::phrases::{grid, letters};
use crate::board::Direction;
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::finding::WrongBest;
use crate::language::solve::as_script;

pub(super) fn depth(expected: u64, actual: u64) -> Explanation {
    let name = if actual < expected {
        "search-too-shallow"
    } else {
        "search-too-deep"
    };
    Explanation::new(
        name,
        format!("Every output fits a search to a depth of {actual}, not {expected}"),
        "Check at which depth the search starts and stops, and whether it looks at the last board.",
    )
}

pub(super) fn never_tried(directions: &[Direction]) -> Explanation {
    let explanation = Explanation::new(
        "direction-never-tried",
        format!(
            "Every output fits a search that never tries {}",
            letters(directions)
        ),
        "Check that the search tries all four swipes, and that each changes the board.",
    );
    Explanation {
        swipes: directions.iter().map(|one| one.letter()).collect(),
        ..explanation
    }
}

pub(super) fn wrong_best(wrong: &WrongBest) -> Explanation {
    let is_low = wrong.printed < wrong.expected;
    let (claim, advice) = if wrong.errs_both_ways {
        (
            "The program prints too small a tile for some boards, and too large a one for others",
            "Check that each swipe starts from its own copy of the board, and try the swipes \
             themselves on the board shown.",
        )
    } else if !is_low {
        (
            "The program prints a larger tile than the swipes can make",
            "Check that each swipe starts from its own copy of the board, and that a tile merges \
             only once in a swipe.",
        )
    } else if wrong.only_misses_start {
        (
            "The program prints too small a tile, but only where no swipe makes a larger one",
            "Count the tiles of the start board too, in every cell, and not only those made by a merge.",
        )
    } else if wrong.swipes.as_ref().is_some_and(Vec::is_empty) {
        (
            "The program overlooks a tile",
            "Check that the code which finds the largest tile looks at every row and column, and at \
             the start board too.",
        )
    } else {
        (
            "The program misses a tile that the swipes can make",
            "Follow those swipes through the program, to see whether the search skips one, a swipe \
             goes wrong, or the tile is overlooked.",
        )
    };
    let name = if is_low {
        "best-too-low"
    } else {
        "best-too-high"
    };
    let way = match wrong.swipes.as_deref() {
        None => String::new(),
        Some([]) => ", which the board has from the start".to_owned(),
        Some(swipes) => format!(", which `{}` makes", as_script(swipes)),
    };
    Explanation::new(name, claim, advice).with_example(format!(
        "for {} it prints {}, not {}{way}",
        grid(&wrong.board),
        wrong.printed,
        wrong.expected
    ))
}
