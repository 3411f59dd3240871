//! What the check of a game is asked for, and what it finds.

use serde::Serialize;

use super::size::BoardSize;
use crate::judge::diagnosis::Explanation;
use crate::language::diagnostic::Diagnostic;

#[derive(Clone, Default)]
pub(crate) struct CheckOptions {
    pub size: Option<BoardSize>,
    /// The word that labels the score, if it is not `score`.
    pub score_label: Option<String>,
    /// Whether to fill [`GameOutcome::wrong`], which takes memory for every wrong move.
    pub lists_wrong_moves: bool,
    /// Whether to fill [`GameOutcome::script`], which takes memory for every move.
    pub writes_script: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GameVerdict {
    Pass,
    Fail,
    /// Nothing is known to be wrong, but the game could not be checked well enough to pass.
    Unchecked,
}

#[derive(Default)]
pub(crate) struct GameOutcome {
    /// How many moves were checked.
    pub moves: usize,
    pub wrong_count: usize,
    /// How many moves were played, but could not be judged.
    pub unchecked_count: usize,
    pub games: usize,
    pub undos: usize,
    /// It is `None` if no score was looked for.
    pub is_score_checked: Option<bool>,
    /// The causes of the wrong moves, from the most frequent.
    pub move_findings: Vec<GameFinding>,
    /// What is wrong with the score, or with the way in which the game ends.
    pub game_findings: Vec<GameFinding>,
    /// The game's house rules.
    pub warnings: Vec<GameFinding>,
    /// The first reports of other faults, such as a crash or a board that cannot be read.
    pub problems: Vec<Diagnostic>,
    pub problem_count: usize,
    /// Why the game cannot pass, even if nothing is wrong with it.
    pub open_doubt: Option<Diagnostic>,
    pub notes: Vec<String>,
    pub wrong: Vec<WrongMove>,
    /// The game as a script, whose `expect` fails at each wrong move.
    pub script: String,
}

#[derive(Clone, Serialize)]
pub(crate) struct GameFinding {
    #[serde(flatten)]
    pub explanation: Explanation,
    pub count: usize,
    /// The number of its first move, or 0 if it is about the whole game.
    #[serde(skip)]
    pub first_move: usize,
    #[serde(skip)]
    pub report: Diagnostic,
}

#[derive(Serialize)]
pub(crate) struct WrongMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub line: Option<usize>,
    pub name: &'static str,
}

impl GameFinding {
    /// A finding about the whole game.
    pub(super) fn once(explanation: Explanation, report: Diagnostic) -> Self {
        Self {
            explanation,
            count: 1,
            first_move: 0,
            report,
        }
    }
}

impl GameOutcome {
    pub fn verdict(&self, denies_warnings: bool) -> GameVerdict {
        let has_fault = self.wrong_count + self.problem_count + self.game_findings.len() > 0;
        if has_fault || (denies_warnings && !self.warnings.is_empty()) {
            GameVerdict::Fail
        } else if self.open_doubt.is_some() {
            GameVerdict::Unchecked
        } else {
            GameVerdict::Pass
        }
    }

    /// The findings that fail the game: those about its moves, and then the others.
    pub fn findings(&self) -> impl Iterator<Item = &GameFinding> {
        self.move_findings.iter().chain(&self.game_findings)
    }

    pub(super) fn add_problem(&mut self, problem: Diagnostic) {
        const MAX_REPORTS: usize = 3;
        self.problem_count += 1;
        if self.problems.len() < MAX_REPORTS {
            self.problems.push(problem);
        }
    }
}
