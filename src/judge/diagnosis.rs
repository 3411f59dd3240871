//! Working out what is wrong with a program, from what it was asked and what came back.
//!
//! Start with [`diagnose`], which starts no process. It returns [`Finding`]s, and `words`
//! puts them into words.

mod attempt;
mod boards;
mod counts;
mod diagnose;
mod explanation;
mod finding;
mod matching;
mod moves;
mod observation;
mod patterns;
mod printed;
mod printing;
mod program;
mod rules;
mod search;
mod seen;
mod setup;
mod sizes;
mod swipes;
mod symptom;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod words;

pub(crate) use attempt::{Attempt, End, Verdict};
pub(crate) use diagnose::{Evidence, diagnose};
pub(crate) use explanation::Explanation;
pub(crate) use finding::Finding;
pub(crate) use matching::Matching;
pub(crate) use moves::Move;
pub(crate) use observation::{CaseKey, CaseOutput, Observation, Weight};
pub(crate) use printed::Printed;
pub(crate) use words::letters;

use crate::board::{Direction, Operation};

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// One for each cause, in the order in which to mend them.
    pub findings: Vec<Finding>,
    /// The directions that were tried thoroughly, and were always right.
    pub right: Vec<Direction>,
    /// What could not be checked, and other remarks.
    pub notes: Vec<String>,
}

impl Diagnosis {
    fn of(findings: Vec<Finding>) -> Self {
        Self {
            findings,
            ..Self::default()
        }
    }

    /// The name of the one wrong rule that gives every output, if there is one.
    pub fn bug(&self) -> Option<&'static str> {
        match &self.findings[..] {
            [only] if only.is_one_rule() => Some(Explanation::of(only).name),
            _ => None,
        }
    }

    pub fn explanations(&self) -> Vec<Explanation> {
        self.findings.iter().map(Explanation::of).collect()
    }

    /// The index of the finding that explains a wrong move, and the operation that it takes the
    /// move for. Every wrong move of the evidence has one.
    pub fn blame(&self, wrong_move: &Move) -> Option<(usize, Operation)> {
        moves::blame(&self.findings, wrong_move)
    }
}
