//! Phrases that the words of several findings share.

use std::fmt::Display;

use crate::board::{Board, Direction, Operation, one_line_grid};
use crate::judge::bugs::Bug;
use crate::judge::case::{Case, Replay};
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::observation::without_repeats;
use crate::judge::diagnosis::printed::PrintedNumber;
use crate::language::diagnostic::wording::{joined, one_of, shortened};

const LONGEST_GRID: usize = 160;
const LONGEST_SCRIPT: usize = 100;

/// The explanation of the first of these bugs, which all fit, in these directions if any.
pub(super) fn of_bugs(bugs: &[&'static Bug], directions: &[Direction]) -> Explanation {
    let (likeliest, others) = bugs.split_first().expect("a bug fits");
    let mut claim = sentence(&in_directions(directions), likeliest.explanation);
    if !others.is_empty() {
        let names = one_of(others.iter().map(|bug| bug.name));
        claim = format!("{claim} (the bug {names} would give the same outputs)");
    }
    Explanation::new(likeliest.name, claim, likeliest.advice)
}

/// A clause after the start of a sentence, or with a capital if there is no such start.
fn sentence(start: &str, clause: &str) -> String {
    if !start.is_empty() {
        return format!("{start}{clause}");
    }
    let (first, rest) = clause.split_at(1);
    first.to_ascii_uppercase() + rest
}

/// `In L and U, `, or nothing if there are no directions.
pub(super) fn in_directions(directions: &[Direction]) -> String {
    if directions.is_empty() {
        return String::new();
    }
    format!("In {}, ", letters(directions))
}

/// `L`, `L and U`, `L, R and U`.
pub(crate) fn letters(directions: &[Direction]) -> String {
    let in_order = Direction::ALL
        .into_iter()
        .filter(|direction| directions.contains(direction));
    listed(in_order.map(Direction::letter))
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn grid(board: &Board) -> String {
    format!("`{}`", shortened(&board.one_line_grid(), LONGEST_GRID))
}

pub(super) fn printed_grid(columns: usize, cells: &[PrintedNumber]) -> String {
    let cells: Vec<String> = cells.iter().map(ToString::to_string).collect();
    let text = one_line_grid(columns, &cells);
    format!("`{}`", shortened(&text, LONGEST_GRID))
}

/// Operations as a script writes them, without the padding in front.
pub(super) fn script(operations: &[Operation]) -> String {
    let mut shown: Vec<Operation> = without_repeats(operations, 1).collect();
    let is_padded = matches!(operations, [first, second, ..] if first.is_put() && first == second);
    if is_padded && shown.len() > 1 {
        shown.remove(0);
    }
    format!("`{}`", shortened(&joined(shown, "; "), LONGEST_SCRIPT))
}

/// A board, and what is done to it.
pub(super) fn play(Replay { start, operations }: &Replay) -> String {
    match operations[..] {
        [] => grid(start),
        [Operation::Swipe(direction)] => format!("{} {}", grid(start), direction.letter()),
        _ if *start == Board::puzzle() => script(operations),
        _ => format!("{} from {}", script(operations), grid(start)),
    }
}

pub(super) fn case_in_words(case: &Case) -> String {
    match case {
        Case::Board(replay) => play(replay),
        Case::Keypad(_, count) => match &count.from {
            Some(keys) => format!("level {} from `{}`", count.level, keys.names),
            None => format!("level {}", count.level),
        },
    }
}
