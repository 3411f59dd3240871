//! The proof that there is no solution, and its wording.

use super::obstacle::Obstacle;
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::Condition;

/// The proof that no swipes make a condition true.
#[derive(Clone, Debug)]
pub(crate) struct NoSolution {
    pub condition: Condition,
    pub within: Option<u64>,
    pub boards_tried: usize,
    /// Whether those are all the boards that any number of swipes can give.
    pub is_every_board: bool,
    /// The reason, if the first board alone shows one.
    pub obstacle: Option<Obstacle>,
}

impl From<Box<NoSolution>> for Diagnostic {
    fn from(proof: Box<NoSolution>) -> Self {
        let condition = shortened(&proof.condition.to_string(), 60);
        let boards = counted(proof.boards_tried, "board");
        // Once every board has been tried, the bound on the swipes played no part.
        let within = proof.within.filter(|_| !proof.is_every_board);
        let message =
            format!("no solution{}: tried {boards}, and none has `{condition}`", bound(within));
        let note = match (proof.is_every_board, within) {
            (true, _) => "swipes lead to no other board",
            (false, Some(_)) => "every other board needs more swipes, or its tiles rule it out",
            (false, None) => "every other board is ruled out by its tiles",
        };
        let error = Self::new(Code::NoSolution, message).with_note(note);
        let premise = format!("however the tiles merge{}", bound(proof.within));
        match (proof.obstacle, within) {
            (Some(obstacle), _) => error.with_help(obstacle.reason(&proof.condition, &premise)),
            (None, Some(_)) => error.with_help("more swipes may give a solution"),
            (None, None) => error,
        }
    }
}

fn bound(within: Option<u64>) -> String {
    let swipes = |within: u64| counted(within.try_into().unwrap_or(usize::MAX), "swipe");
    within.map(|within| format!(" within {}", swipes(within))).unwrap_or_default()
}
