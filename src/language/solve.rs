//! The shortest list of swipes after which a condition holds, or the proof that there is none.

mod obstacle;
mod target;
#[cfg(test)]
mod tests;

use crate::board::Direction;
use crate::board::search::{self, Shortest, TileCounts};
use crate::language::diagnostic::wording::{counted, joined, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::syntax::{Condition, Query};
use crate::progress::Progress;
use obstacle::MAX_QUOTED_WIDTH;
pub(crate) use obstacle::{Obstacle, Reach};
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
    // This fails for a cell that is off the board, or a key that the keypad lacks.
    let question = machine.question(&condition.query)?;
    // No swipe changes a keypad count, so it is worked out only once.
    let keypad_count = match condition.query {
        Query::Count(_) => Some(machine.answer(&question, progress)?),
        _ => None,
    };
    let board = machine.board();
    let max_swipes = within.unwrap_or(u64::MAX);
    let target = Target::new(condition, machine.game(), keypad_count.as_ref());
    let found = search::shortest(board, &target, max_swipes, progress);
    // The search is over, so a progress bar may go.
    let _ = progress(1.0);
    Ok(match found? {
        Shortest::Found(swipes) => SearchResult::Solved(swipes),
        Shortest::Impossible {
            boards_tried,
            is_every_board,
        } => {
            let obstacle = target.obstacle(board, &TileCounts::of(board), max_swipes);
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

/// Swipes as a line of a script, such as `L U R`.
pub(crate) fn as_script(swipes: &[Direction]) -> String {
    joined(swipes.iter().map(|swipe| swipe.letter()), " ")
}

/// The proof that no swipes make a condition true.
#[derive(Clone, Debug)]
pub(crate) struct NoSolution {
    pub condition: Condition,
    pub within: Option<u64>,
    pub boards_tried: usize,
    /// Whether the boards tried are all the boards that any number of swipes can give.
    pub is_every_board: bool,
    /// The reason, if the first board alone shows one.
    pub obstacle: Option<Obstacle>,
}

impl From<Box<NoSolution>> for Diagnostic {
    fn from(proof: Box<NoSolution>) -> Self {
        let condition = shortened(&proof.condition.to_string(), MAX_QUOTED_WIDTH);
        let boards = counted(proof.boards_tried, "board");
        // Once every board has been tried, the bound on the swipes played no part.
        let limiting_bound = if proof.is_every_board {
            None
        } else {
            proof.within
        };
        let message = format!(
            "no solution{}: tried {boards}, and none has `{condition}`",
            within_phrase(limiting_bound)
        );
        let note = match (proof.is_every_board, limiting_bound) {
            (true, _) => "swipes lead to no other board",
            (false, Some(_)) => "every other board needs more swipes, or its tiles rule it out",
            (false, None) => "every other board is ruled out by its tiles",
        };
        let error = Self::new(Code::NoSolution, message).with_note(note);
        let premise = format!("however the tiles merge{}", within_phrase(proof.within));
        match (proof.obstacle, limiting_bound) {
            (Some(obstacle), _) => error.with_help(obstacle.reason(&proof.condition, &premise)),
            (None, Some(_)) => error.with_help("more swipes may give a solution"),
            (None, None) => error,
        }
    }
}

/// ` within 3 swipes`, or nothing if there is no bound.
fn within_phrase(within: Option<u64>) -> String {
    let Some(swipes) = within else {
        return String::new();
    };
    let swipes = usize::try_from(swipes).unwrap_or(usize::MAX);
    format!(" within {}", counted(swipes, "swipe"))
}
