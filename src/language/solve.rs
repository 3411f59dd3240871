//! The shortest list of swipes after which a condition holds.

mod obstacle;
mod proof;
mod target;
#[cfg(test)]
mod tests;

use crate::board::Direction;
use crate::board::search::{self, Shortest, TileCounts};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::joined;
use crate::language::machine::Machine;
use crate::language::syntax::{Condition, Query};
use crate::progress::Progress;
pub(crate) use obstacle::{Obstacle, Reach};
pub(crate) use proof::NoSolution;
use target::Target;

pub(crate) enum SearchResult {
    /// The first of the shortest lists, in the order L, R, U, D. Each of its swipes moves a tile.
    Solved(Vec<Direction>),
    Impossible(Box<NoSolution>),
}

/// Searches from the machine's board for at most `within` swipes that make the condition true.
pub(crate) fn solve(
    machine: &Machine,
    condition: &Condition,
    within: Option<u64>,
    progress: Progress,
) -> Result<SearchResult, Diagnostic> {
    // Asking reports a cell that is off the board, or a key that the keypad lacks.
    let question = machine.question(&condition.query)?;
    let count = match condition.query {
        Query::Count(_) => Some(machine.answer(&question, progress)?),
        _ => None,
    };
    let (board, swipes) = (machine.board(), within.unwrap_or(u64::MAX));
    let target = Target::new(condition, machine.game(), count.as_ref());
    let found = search::shortest(board, &target, swipes, progress);
    let _ = progress(1.0);
    Ok(match found? {
        Shortest::Found(swipes) => SearchResult::Solved(swipes),
        Shortest::Impossible { boards_tried, is_every_board } => {
            let obstacle = target.obstacle(board, &TileCounts::of(board), swipes);
            let condition = condition.clone();
            SearchResult::Impossible(Box::new(NoSolution {
                condition,
                within,
                boards_tried,
                is_every_board,
                obstacle,
            }))
        }
    })
}

/// `L U R`.
pub(crate) fn as_script(swipes: &[Direction]) -> String {
    joined(swipes.iter().map(|swipe| swipe.letter()), " ")
}
