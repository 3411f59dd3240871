//! What a diagnosis finds, as a person or a program gets it.

use std::fmt::Display;

use serde::Serialize;

use super::printed::PrintedNumber;
use super::verdict::Verdict;
use crate::board::{Board, Direction, Operation};
use crate::judge::bugs::Bug;
use crate::judge::case::Replay;
use crate::language::diagnostic::wording::{joined, one_of, shortened};

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// From the most useful.
    pub findings: Vec<Explanation>,
    /// The name of the one wrong rule that explains every output.
    pub bug: Option<&'static str>,
    /// Whether some wrong rules together predict every answer.
    pub(super) has_model: bool,
    /// The directions in which every probe ran, and was right.
    pub right: Vec<Direction>,
    /// What was not looked at.
    pub notes: Vec<String>,
}

/// One thing that is wrong with a solution.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Explanation {
    pub name: &'static str,
    /// The claim and the example, as a sentence.
    pub message: String,
    pub advice: String,
    #[serde(skip)]
    pub claim: String,
    #[serde(skip)]
    pub example: Option<String>,
    /// Whether it names a wrong rule, which predicts what the solution prints.
    #[serde(skip)]
    pub is_rule: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swipes: Vec<char>,
    /// The example's line in reading order, for the first of the swipes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<PrintedNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Vec<PrintedNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<Vec<PrintedNumber>>,
    /// The rows or columns in which it was seen, from 1, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<usize>>,
}

impl From<Explanation> for Diagnosis {
    fn from(finding: Explanation) -> Self {
        Self {
            findings: vec![finding],
            ..Self::default()
        }
    }
}

impl Explanation {
    /// `claim` is a sentence without its full stop.
    pub fn new(name: &'static str, claim: impl Into<String>, advice: impl Into<String>) -> Self {
        let (claim, advice) = (claim.into(), advice.into());
        Self {
            name,
            message: format!("{claim}."),
            advice,
            claim,
            ..Self::default()
        }
    }

    pub fn with_example(mut self, example: String) -> Self {
        self.message = format!("{}: {example}.", self.claim);
        self.example = Some(example);
        self
    }

    pub(super) fn of_rule(name: &'static str, claim: String, advice: &str) -> Self {
        Self {
            is_rule: true,
            ..Self::new(name, claim, advice)
        }
    }

    /// `The program crashes on every input`, where `when` is the last three words.
    pub(super) fn of_verdict(verdict: Verdict, when: &str, advice: &str) -> Self {
        let words = verdict.words();
        Self::new(
            words.finding,
            format!("The program {} {when}", words.behaviour),
            advice,
        )
    }

    /// Each of these bugs explains every output.
    pub(super) fn of_bugs(bugs: &[&'static Bug]) -> Self {
        let [bug] = bugs else {
            return Self::new(
                "several-bugs-fit",
                format!(
                    "Every output fits the bug {}",
                    one_of(bugs.iter().map(|bug| bug.name))
                ),
                "More cases may tell them apart.",
            );
        };
        let (first, rest) = bug.explanation.split_at(1);
        Self::of_rule(bug.name, first.to_ascii_uppercase() + rest, bug.advice)
    }
}

/// `L`, `L and U`, `L, R and U`.
pub(crate) fn letters(directions: &[Direction]) -> String {
    let in_order = Direction::ALL
        .into_iter()
        .filter(|direction| directions.contains(direction));
    listed(in_order.map(Direction::letter))
}

pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn grid(board: &Board) -> String {
    format!("`{}`", shortened(&board.one_line_grid(), 160))
}

/// A board, and what is done to it.
pub(super) fn play(Replay { start, operations }: &Replay) -> String {
    match operations[..] {
        [] => grid(start),
        [Operation::Swipe(swipe)] => format!("{} {}", grid(start), swipe.letter()),
        _ => format!("{} from {}", script(operations), grid(start)),
    }
}

pub(super) fn script(operations: &[Operation]) -> String {
    let mut operations = operations.to_vec();
    operations.dedup_by(|one, other| one.is_put() && one == other);
    format!("`{}`", shortened(&joined(operations, "; "), 100))
}
