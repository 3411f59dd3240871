//! The words for findings about a board, other than its swipes.

use super::phrases::{of_bugs, play, script};
use crate::board::{Direction, Operation};
use crate::judge::bugs::Bug;
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::finding::{
    Misreading, NewTileFault, PutExample, WrongCell, WrongValue,
};
use crate::language::diagnostic::wording::joined;
use crate::language::syntax::Query;

const CELLS_SHOWN: usize = 2;

pub(super) fn wrong_start(cells: &[WrongCell]) -> Explanation {
    Explanation::new(
        "wrong-start",
        "The board is wrong before any swipe",
        "Check how the start board is written or read, and how the board is printed.",
    )
    .with_example(wrong_cells(cells))
}

pub(super) fn read_by_columns() -> Explanation {
    Explanation::new(
        "wrong-start",
        "The board starts with its columns as rows",
        "Read or write the start board row by row.",
    )
}

pub(super) fn printed_by_columns() -> Explanation {
    Explanation::new(
        "board-transposed",
        "The board is right, but is printed with its columns as rows",
        "Print the board row by row.",
    )
}

pub(super) fn misread(misreading: Misreading) -> Explanation {
    const LOOP_ADVICE: &str = "Check how many times the loop that reads the operations runs.";
    match misreading {
        Misreading::FirstIgnored => Explanation::new(
            "first-operation-ignored",
            "The first operation is ignored",
            "Check where the loop starts, and that no line is read before it, such as a count that \
             the input lacks.",
        ),
        Misreading::LastIgnored(1) => Explanation::new(
            "last-operation-ignored",
            "The last operation is ignored",
            LOOP_ADVICE,
        ),
        Misreading::LastIgnored(count) => Explanation::new(
            "last-operation-ignored",
            format!("The last {count} operations are ignored"),
            LOOP_ADVICE,
        ),
        Misreading::LastRepeated => Explanation::new(
            "last-operation-repeated",
            "The last operation is carried out twice",
            "Leave the loop as soon as a read fails. `while (!feof(stdin))` runs once too often.",
        ),
    }
}

pub(super) fn stray_swipe(puts: &[Operation], direction: Direction) -> Explanation {
    let letter = direction.letter();
    Explanation::new(
        "stray-swipe",
        "The board is swiped although the input has no swipe",
        format!(
            "Check what else reaches the code for {letter}: a line end that is read as a letter, \
             as by `scanf(\"%c\")` without a space, or a `P` that falls through to it."
        ),
    )
    .with_example(format!(
        "after {}, the tiles have moved as in {letter}",
        script(puts)
    ))
}

pub(super) fn wrong_put(bug: Option<&'static Bug>, example: Option<&PutExample>) -> Explanation {
    let explanation = match bug {
        Some(bug) => of_bugs(&[bug], &[]),
        None => Explanation::new(
            "wrong-put",
            "`P` is wrong",
            "`P x y v` sets row x, column y to v, and nothing else. Rows and columns count from 1.",
        ),
    };
    explanation.with_examples(example.map(put_example))
}

fn put_example(PutExample { puts, cells }: &PutExample) -> String {
    // "Several times" applies if there are two or more `P`s, and all are the same.
    let is_repeated = |put: &Operation| puts.len() > 1 && *put == puts[0];
    let times = if puts.iter().all(is_repeated) {
        " several times"
    } else {
        ""
    };
    format!("after {}{times}, {}", script(puts), wrong_cells(cells))
}

pub(super) fn wrong_value(wrong: &WrongValue) -> Explanation {
    let WrongValue {
        query,
        replay,
        expected,
        printed,
        has_board,
    } = wrong;
    let name = match query {
        Query::Sum => "wrong-sum",
        _ => "wrong-value",
    };
    let advice = if *has_board {
        "It does not fit the printed board, so check how it is computed, and the type that holds it."
    } else {
        "The answer has no board, so the fault may be in a swipe or in how this value is computed."
    };
    Explanation::new(name, format!("The printed {query} is wrong"), advice).with_example(format!(
        "for {} it is {printed}, not {expected}",
        play(replay)
    ))
}

pub(super) fn new_tile(
    fault: NewTileFault,
    direction: Direction,
    cell: Option<WrongCell>,
) -> Explanation {
    let explanation = match fault {
        NewTileFault::Missing => Explanation::new(
            "no-new-tile",
            "No new tile appears after a swipe that changes the board",
            "Count a merge as a change too, and look for the empty cells after the swipe.",
        ),
        NewTileFault::AfterIdleSwipe => Explanation::new(
            "tile-after-idle-swipe",
            "A new tile appears after a swipe that moves nothing",
            "Compare the board before and after the swipe, and add a tile only if it has changed.",
        ),
        NewTileFault::BadValue => Explanation::new(
            "bad-new-tile",
            "A new tile is neither 2 nor 4",
            "Check the random choice of the value, and whether cells hold tiles or exponents.",
        ),
        NewTileFault::Several => Explanation::new(
            "too-many-new-tiles",
            "More than one new tile appears",
            "Add one tile for each swipe, outside the loop over the rows or columns.",
        ),
        NewTileFault::OnAnotherTile => Explanation::new(
            "new-tile-on-tile",
            "A new tile takes the place of another",
            "Choose among the cells that are empty after the swipe, and keep row and column in order.",
        ),
    };
    let letter = direction.letter();
    let example = cell.map(|cell| format!("after {letter}, {}", wrong_cell(cell)));
    Explanation {
        swipes: vec![letter],
        ..explanation.with_examples(example)
    }
}

fn wrong_cells(cells: &[WrongCell]) -> String {
    let shown = cells.iter().take(CELLS_SHOWN).copied().map(wrong_cell);
    let text = joined(shown, "; ");
    if cells.len() > CELLS_SHOWN {
        format!("{text}; in all, {} cells differ", cells.len())
    } else {
        text
    }
}

fn wrong_cell(wrong: WrongCell) -> String {
    format!(
        "row {}, column {} is {}, not {}",
        wrong.cell.row(),
        wrong.cell.column(),
        wrong.printed,
        wrong.expected
    )
}
