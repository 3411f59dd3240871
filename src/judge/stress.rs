//! Trying a solution on cases, shrinking one that it fails, and working out what is wrong.
//!
//! Only the cases decide the verdict. Whatever runs after them is there to explain a failure.

mod attempt;
mod diagnose;
mod explanation;
mod failure;
mod first_wrong;
mod matching;
mod printed;
mod record;
mod run;
mod runner;
mod shrink;
mod simpler;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod verdict;

use std::collections::BTreeMap;

pub(crate) use attempt::{Attempt, End};
pub(crate) use diagnose::explain_swipe;
pub(crate) use explanation::{Diagnosis, Explanation, letters};
pub(crate) use failure::Failure;
pub(crate) use first_wrong::FirstWrong;
pub(crate) use matching::Matching;
use run::Run;
use runner::Runner;
pub(crate) use runner::{Event, Options, Turn};
use shrink::Shrunk;
pub(crate) use verdict::Verdict;

use crate::judge::case::Case;
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;

/// After this many timeouts in a row, the other cases are not waited for.
const TIMEOUTS_TO_GIVE_UP: usize = 3;

#[derive(Default)]
pub(crate) struct Summary {
    pub cases: usize,
    /// How many cases got each verdict. They add up to fewer than all if the run ended early.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// Where a replayed input first goes wrong.
    pub first_wrong: Option<FirstWrong>,
    pub failure: Option<Failure>,
    pub diagnosis: Diagnosis,
}

impl Summary {
    pub fn passed(&self) -> usize {
        self.verdicts.get(&Verdict::Right).copied().unwrap_or(0)
    }
}

/// Tries the cases of the plan.
pub(crate) fn stress(plan: &Plan, options: &Options) -> Result<Summary, Diagnostic> {
    let mut runner = Runner::new(plan, options);
    let mut summary = Summary {
        cases: plan.cases,
        ..Summary::default()
    };
    let mut failed: Option<(usize, Run)> = None;
    let (mut number, mut timeouts) = (0, 0);
    runner.run_cases(|run| {
        number += 1;
        *summary.verdicts.entry(run.verdict).or_default() += 1;
        timeouts = if run.verdict == Verdict::Timeout {
            timeouts + 1
        } else {
            0
        };
        if !run.is_right()
            && failed
                .as_ref()
                .is_none_or(|(_, other)| run.is_simpler_than(other))
        {
            failed = Some((number, run));
        }
        timeouts < TIMEOUTS_TO_GIVE_UP
    })?;
    if let Some((number, run)) = failed {
        let cases = run.cases.clone();
        let start = Shrunk {
            cases: cases.clone(),
            run,
        };
        let (shrunk, diagnosis) = diagnose::shrink_and_diagnose(&mut runner, start)?;
        summary.failure = Some(Failure::new(
            &runner,
            shrunk,
            &format!("case {number}"),
            &cases,
        ));
        summary.diagnosis = diagnosis;
    }
    Ok(summary)
}

/// Tries one input, which is given as its cases without their padding.
pub(crate) fn replay(
    plan: &Plan,
    options: &Options,
    cases: &[Case],
) -> Result<Summary, Diagnostic> {
    let mut runner = Runner::new(plan, options);
    let padded = cases
        .iter()
        .map(|case| runner.padded(case).unwrap_or_else(|| case.clone()));
    let run = runner.run(padded.collect())?;
    let mut summary = Summary {
        cases: 1,
        verdicts: [(run.verdict, 1)].into(),
        ..Summary::default()
    };
    if !run.is_right() {
        let mut start = Shrunk {
            cases: cases.to_vec(),
            run,
        };
        summary.first_wrong = first_wrong::find(&mut runner, &mut start)?;
        let (shrunk, diagnosis) = diagnose::shrink_and_diagnose(&mut runner, start)?;
        summary.failure = Some(Failure::new(&runner, shrunk, "the replayed input", cases));
        summary.diagnosis = diagnosis;
    }
    Ok(summary)
}
