//! Making a failing case small: fewer operations, fewer and smaller tiles, a lower level.

mod board;

use super::Verdict;
use super::evidence::Evidence;
use super::runner::{Runner, Trial};
use crate::judge::generate::{Case, Puzzle};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Count;

/// The budget counts runs and not seconds, so that the result is the same every time.
const BUDGET: usize = 1500;
/// What a run that times out takes from the budget.
const TIMEOUT_COST: usize = BUDGET / 4;
/// A case costs one more run for this many operations, even if it is only considered.
const OPERATIONS_PER_RUN: usize = 200_000;
/// Up to here every level is tried, since a wrong count can be right again at the next one.
const LEVELS_TRIED_IN_TURN: u64 = 70;

pub(super) struct Shrunk {
    /// The small case, without its padding.
    pub case: Case,
    /// Its run, with the padding.
    pub trial: Trial,
}

/// Finds a small case with the verdict of `trial`, of which `is_wanted` also holds.
pub(super) fn shrink(
    runner: &Runner,
    evidence: &mut Evidence,
    trial: Trial,
    is_wanted: &dyn Fn(&Trial) -> bool,
) -> Result<Shrunk, Diagnostic> {
    let mut shrinker = Shrinker { runner, evidence, is_wanted, budget: BUDGET, best: trial };
    let case = match (shrinker.best.case.clone(), &runner.plan.puzzle) {
        (Case::Board(replay), Puzzle::Board(plan)) => {
            Case::Board(board::shrink(&mut shrinker, plan, replay)?)
        }
        _ => shrinker.lower_level()?,
    };
    Ok(Shrunk { case, trial: shrinker.best })
}

struct Shrinker<'a, 'e> {
    runner: &'a Runner<'a>,
    evidence: &'a mut Evidence<'e>,
    is_wanted: &'a dyn Fn(&Trial) -> bool,
    budget: usize,
    best: Trial,
}

impl Shrinker<'_, '_> {
    /// Tries a case, and keeps it if it fails as the first did.
    fn fails(&mut self, case: Case) -> Result<bool, Diagnostic> {
        if self.budget == 0 {
            return Ok(false);
        }
        let trial = self.runner.run(case)?;
        self.evidence.add(&trial);
        self.spend(if trial.verdict == Verdict::Timeout { TIMEOUT_COST } else { 1 });
        let fails = trial.verdict == self.best.verdict && (self.is_wanted)(&trial);
        if fails {
            self.best = trial;
        }
        Ok(fails)
    }

    fn spend(&mut self, runs: usize) {
        self.budget = self.budget.saturating_sub(runs);
    }

    fn lower_level(&mut self) -> Result<Case, Diagnostic> {
        if let Case::Keypad(keypad, count) = self.best.case.clone() {
            let least = *self.runner.plan.length.start();
            let (mut low, mut high) = (least, count.level);
            while low < high {
                let level =
                    if low < least + LEVELS_TRIED_IN_TURN { low } else { low.midpoint(high) };
                if self.fails(Case::Keypad(keypad.clone(), Count { level, ..count.clone() }))? {
                    high = level;
                } else {
                    low = level + 1;
                }
            }
        }
        Ok(self.best.case.clone())
    }
}
