//! Trying a solution on cases, shrinking one that it fails, and working out what is wrong.
//!
//! Only the cases decide the verdict. Whatever runs after them is there to explain a failure.

mod diagnose;
mod explanation;
mod failure;
mod first_wrong;
mod line;
mod loose;
mod observation;
mod parallel;
mod printed;
mod run;
mod runner;
mod shrink;
mod simpler;
mod swipe_finding;
mod symptom;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod verdict;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub(crate) use explanation::{Diagnosis, Explanation, letters};
pub(crate) use failure::Failure;
use failure::Origin;
pub(crate) use first_wrong::FirstWrong;
use run::Run;
use runner::Runner;
pub(crate) use runner::{Event, Options, Stage, Turn};
use shrink::Shrunk;
pub(crate) use swipe_finding::explain_swipe;
pub(crate) use verdict::{Attempt, End, Matching, Verdict};

use crate::judge::case::Case;
use crate::judge::generate::Plan;
use crate::language::diagnostic::Diagnostic;

/// After this many timeouts in a row, the other cases are not waited for.
const TIMEOUTS_TO_GIVE_UP: usize = 3;
/// How often a failing input is run again, to see whether the failure repeats.
const REPEATS: usize = 3;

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
    let mut summary = Summary { cases: plan.cases, ..Summary::default() };
    let mut failed: Option<(usize, Run)> = None;
    let (mut number, mut timeouts) = (0, 0);
    runner.run_cases(plan.cases, &|index| plan.batch(index), |run| {
        number += 1;
        *summary.verdicts.entry(run.verdict).or_default() += 1;
        timeouts = if run.verdict == Verdict::Timeout { timeouts + 1 } else { 0 };
        if !run.is_right() && failed.as_ref().is_none_or(|(_, other)| is_simpler(&run, other)) {
            failed = Some((number, run));
        }
        if timeouts < TIMEOUTS_TO_GIVE_UP {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    if let Some((number, run)) = failed {
        let origin = Origin { number: Some(number), cases: run.cases.clone() };
        let start = Shrunk::new(run.cases.clone(), run);
        explain(&mut runner, origin, start, &mut summary)?;
    }
    Ok(summary)
}

/// Tries one input, which is given as its cases without their padding.
pub(crate) fn replay(
    plan: &Plan,
    options: &Options,
    cases: Vec<Case>,
) -> Result<Summary, Diagnostic> {
    let mut runner = Runner::new(plan, options);
    let mut summary = Summary { cases: 1, ..Summary::default() };
    let padded: Vec<_> =
        cases.iter().map(|case| runner.padded(case).unwrap_or_else(|| case.clone())).collect();
    let mut failed = None;
    runner.run_cases(1, &|_| Ok(padded.clone()), |run| {
        summary.verdicts.insert(run.verdict, 1);
        failed = (!run.is_right()).then_some(run);
        ControlFlow::Continue(())
    })?;
    if let Some(run) = failed {
        let mut start = Shrunk::new(cases.clone(), run);
        summary.first_wrong = first_wrong::find(&mut runner, &mut start)?;
        explain(&mut runner, Origin { number: None, cases }, start, &mut summary)?;
    }
    Ok(summary)
}

/// Whether a run fails as another does, and is the better one to start shrinking from.
fn is_simpler(run: &Run, other: &Run) -> bool {
    let weight = |run: &Run| simpler::weight(&run.cases[run.suspect()]);
    run.verdict == other.verdict && weight(run) < weight(other)
}

fn explain(
    runner: &mut Runner,
    origin: Origin,
    start: Shrunk,
    summary: &mut Summary,
) -> Result<(), Diagnostic> {
    let is_costly = start.run.verdict == Verdict::Timeout || runner.capacity() > 1;
    let repeats = if is_costly { 1 } else { REPEATS };
    let (mut passes, mut varies) = (0, false);
    for _ in 0..repeats {
        let again = runner.run(start.run.cases.clone())?;
        passes += usize::from(again.is_right());
        varies |= again.attempt.differs_from(&start.run.attempt, runner.matching());
    }

    let shrunk = if passes > 0 {
        summary.diagnosis.findings.push(diagnose::intermittent(passes, repeats + 1));
        start
    } else {
        let shrunk = shrink::shrink(runner, start)?;
        summary.diagnosis = diagnose::diagnose(runner, &shrunk, varies)?;
        shrunk
    };
    summary.failure = Some(Failure { shrunk, origin, matching: runner.matching() });
    Ok(())
}
