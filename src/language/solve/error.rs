//! The wording of a proof that there is no solution.

use super::{NoSolution, Obstacle};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};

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
        match (proof.obstacle, within) {
            (Some(obstacle), _) => error.with_help(reason(obstacle, &proof)),
            (None, Some(_)) => error.with_help("more swipes may give a solution"),
            (None, None) => error,
        }
    }
}

fn bound(within: Option<u64>) -> String {
    let swipes = |within: u64| counted(within.try_into().unwrap_or(usize::MAX), "swipe");
    within.map(|within| format!(" within {}", swipes(within))).unwrap_or_default()
}

fn reason(obstacle: Obstacle, proof: &NoSolution) -> String {
    let (query, within) = (shortened(&proof.condition.query.to_string(), 60), bound(proof.within));
    match obstacle {
        Obstacle::Constant => format!("no swipe changes `{query}`"),
        Obstacle::OutOfRange { least, most } if least == most => {
            format!("however the tiles merge{within}, `{query}` stays {least}")
        }
        Obstacle::OutOfRange { least, most } => {
            format!("however the tiles merge{within}, `{query}` stays between {least} and {most}")
        }
        Obstacle::NoSuchTile => {
            format!("no tile on this board is or can become {}", proof.condition.value)
        }
        Obstacle::ScoreStep(step) => format!("every merge here scores a multiple of {step}"),
        Obstacle::DifferentSize => "the grid is not the size of the board".to_owned(),
        Obstacle::DifferentSum { board, grid } => {
            format!(
                "no swipe changes the sum, which is {board} on the board and {grid} in the grid"
            )
        }
        Obstacle::DifferentTiles => {
            format!("the board's tiles cannot merge into the grid's{within}")
        }
    }
}
