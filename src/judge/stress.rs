//! Trying a solution on cases, shrinking the first that it fails, and working out what is wrong.

mod diagnose;
mod evidence;
mod failure;
mod finding;
mod first_wrong;
mod line;
mod loose;
mod output_fault;
mod parsed_output;
mod runner;
mod shrink;
mod symptom;
#[cfg(test)]
mod tests;
mod verdict;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub(crate) use diagnose::Diagnosis;
use evidence::Evidence;
pub(crate) use failure::Failure;
use failure::{Origin, Size};
use finding::Finding;
pub(crate) use finding::{Explanation, explain_swipe, letters};
use output_fault::OutputFault;
use runner::{Runner, Trial};
use shrink::Shrunk;
pub(crate) use verdict::{Attempt, End, Matching, Verdict};

use crate::board::{Game, Operation};
use crate::judge::generate::{Case, Plan, Replay};
use crate::language::diagnostic::Diagnostic;

/// After this many timeouts in a row, the other cases are not waited for.
const TIMEOUTS_TO_GIVE_UP: usize = 3;
/// How often a failing case is run again, to see whether the failure repeats.
const REPEATS: usize = 3;
/// If a search fails on a board with a longer side, a failing probe is shrunk in its place.
const SMALL_SIDE: usize = 5;

/// Runs a solution on an input, and lets it print as much as an answer of so many bytes warrants.
pub(crate) type Solution<'a> = &'a (dyn Fn(&[u8], usize) -> Result<Attempt, Diagnostic> + Sync);

pub(crate) struct Options<'a> {
    pub jobs: usize,
    pub matching: Matching,
    pub probes: bool,
    /// The one case to try, in place of those of the plan.
    pub replayed: Option<&'a Case>,
    pub notify: &'a (dyn Fn(Event) + Sync),
}

/// What a progress bar needs to know.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// With the number of runs that the stage takes, if that is known.
    Started(Stage, Option<usize>),
    Ran,
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Cases,
    Prefixes,
    Shrinking,
    Probing,
}

pub(crate) struct Summary {
    pub cases: usize,
    /// How many cases got each verdict. They add up to fewer than all if the run ended early.
    pub verdicts: BTreeMap<Verdict, usize>,
    /// For a replayed case, after how many of its operations the solution is first wrong.
    pub first_wrong: Option<usize>,
    pub failure: Option<Failure>,
    pub diagnosis: Diagnosis,
}

impl Summary {
    pub fn passed(&self) -> usize {
        self.verdicts.get(&Verdict::Right).copied().unwrap_or(0)
    }
}

pub(crate) fn stress(
    plan: &Plan,
    solution: Solution,
    options: &Options,
) -> Result<Summary, Diagnostic> {
    let mut runner = Runner::new(plan, solution, options);
    let mut evidence = Evidence::new(plan, options.matching);
    let mut summary = Summary {
        cases: options.replayed.map_or(plan.cases, |_| 1),
        verdicts: BTreeMap::new(),
        first_wrong: None,
        failure: None,
        diagnosis: Diagnosis::default(),
    };
    (options.notify)(Event::Started(Stage::Cases, Some(summary.cases)));
    let mut failed = match options.replayed {
        Some(case) => try_replayed(&runner, case, &mut evidence, &mut summary)?,
        None => try_generated(&runner, &mut evidence, &mut summary)?,
    };
    if failed.is_none() && options.probes {
        let trial = diagnose::probe_passing(&runner, &mut evidence, &mut summary.diagnosis)?;
        failed = trial.map(|trial| (Origin::Probe, trial));
    }
    // A search fails on a large board by a long chain of merges, which shrinking tends to break.
    let is_large_search = |trial: &Trial| {
        let is_large = trial.replay().is_some_and(|replay| replay.start.rows() > SMALL_SIDE);
        is_large && trial.verdict == Verdict::WrongAnswer && *plan.length.end() == 0
    };
    if options.probes
        && matches!(&failed, Some((Origin::Generated(_), trial)) if is_large_search(trial))
        && let Some(trial) =
            diagnose::probe_passing(&runner, &mut evidence, &mut Diagnosis::default())?
        && trial.verdict == Verdict::WrongAnswer
    {
        failed = Some((Origin::Probe, trial));
    }
    let Some((origin, trial)) = failed else { return Ok(summary) };

    let original = Size::of(options.replayed.unwrap_or(&trial.case), plan);
    let repetition = repeat(&runner, &trial)?;
    let shrunk = if let Some(finding @ Finding::Intermittent { .. }) = repetition {
        summary.diagnosis.findings.push(finding);
        Shrunk { case: trial.case.clone(), trial }
    } else {
        summary.diagnosis.findings.extend(repetition);
        (options.notify)(Event::Started(Stage::Shrinking, None));
        let shrunk = shrink::shrink(&runner, &mut evidence, trial, &|_| true)?;
        let diagnosis = &mut summary.diagnosis;
        match output_fault(plan, &mut evidence, &shrunk.trial) {
            Some(fault) => *diagnosis = diagnose_corrected(plan, solution, options, fault)?,
            None => diagnose::diagnose(&mut runner, evidence, &shrunk, options.probes, diagnosis)?,
        }
        shrunk
    };
    summary.failure = Some(Failure { shrunk, origin, original, matching: options.matching });
    Ok(summary)
}

fn output_fault(plan: &Plan, evidence: &mut Evidence, shrunk: &Trial) -> Option<OutputFault> {
    shrunk.replay().filter(|_| matches!(shrunk.verdict, Verdict::WrongShape | Verdict::Crash))?;
    evidence.unreadable.push((shrunk.answer.clone(), shrunk.attempt.clone()));
    let always_crashes = evidence.records.iter().all(|record| record.verdict == Verdict::Crash);
    OutputFault::find(&plan.format, &evidence.unreadable, always_crashes)
}

/// The fault, and what else is wrong with the solution once its outputs are corrected.
fn diagnose_corrected(
    plan: &Plan,
    solution: Solution,
    options: &Options,
    fault: OutputFault,
) -> Result<Diagnosis, Diagnostic> {
    let corrected = |input: &[u8], bytes| Ok(fault.corrected(solution(input, bytes)?));
    let is_exact = options.matching == Matching::Exact && matches!(fault, OutputFault::BadExit(_));
    let options = Options { matching: Matching::loose_if(!is_exact), ..*options };
    let mut diagnosis = stress(plan, &corrected, &options)?.diagnosis;
    if let OutputFault::LacksValue(lacking) = fault {
        diagnosis.findings.retain(
            |finding| !matches!(finding, Finding::Value { field, .. } if *field == lacking),
        );
    }
    diagnosis.findings.insert(0, Finding::Output(fault));
    Ok(diagnosis)
}

fn try_generated(
    runner: &Runner,
    evidence: &mut Evidence,
    summary: &mut Summary,
) -> Result<Option<(Origin, Trial)>, Diagnostic> {
    let (mut first_failure, mut timeouts) = (None, 0);
    let run = |index| runner.run_uncached(runner.plan.case(index)?);
    runner.each(summary.cases, &run, |index, trial| {
        *summary.verdicts.entry(trial.verdict).or_default() += 1;
        evidence.add_case(&trial, Some(index));
        timeouts = if trial.verdict == Verdict::Timeout { timeouts + 1 } else { 0 };
        if !trial.is_right() {
            first_failure.get_or_insert((Origin::Generated(index + 1), trial));
        }
        if timeouts < TIMEOUTS_TO_GIVE_UP {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    })?;
    Ok(first_failure)
}

fn try_replayed(
    runner: &Runner,
    case: &Case,
    evidence: &mut Evidence,
    summary: &mut Summary,
) -> Result<Option<(Origin, Trial)>, Diagnostic> {
    let replay = if let Case::Board(replay) = case { Some(replay) } else { None };
    let padded = replay.and_then(|replay| runner.plan.padded(replay));
    let mut trial = runner.run_uncached(padded.map_or_else(|| case.clone(), Case::Board))?;
    summary.verdicts.insert(trial.verdict, 1);
    evidence.add_case(&trial, None);
    if let Some(replay) = replay
        && let Some(first) = first_wrong::first_wrong(runner, replay, &trial)?
    {
        summary.first_wrong = Some(first.operations);
        summary.diagnosis.gaps.extend((!first.is_certain).then_some(finding::Untested::Prefixes));
        trial = first.trial;
        evidence.add(&trial);
    }
    Ok((!trial.is_right()).then_some((Origin::Replayed, trial)))
}

/// Runs a failed case again, and tells if the solution does not do the same every time.
fn repeat(runner: &Runner, trial: &Trial) -> Result<Option<Finding>, Diagnostic> {
    let repeats = if trial.verdict == Verdict::Timeout { 1 } else { REPEATS };
    let (mut passes, mut differs) = (0, false);
    for _ in 0..repeats {
        let again = runner.run_uncached(trial.case.clone())?;
        passes += usize::from(again.is_right());
        let is_finished = |trial: &Trial| trial.attempt.end == End::Finished;
        differs |= is_finished(trial)
            && is_finished(&again)
            && again.attempt.verdict(&trial.attempt.output, runner.matching) != Verdict::Right;
    }
    Ok(match passes {
        0 => differs.then_some(Finding::OutputVaries),
        _ => Some(Finding::Intermittent { passes, runs: repeats + 1 }),
    })
}

/// Whether a `P` of the replay lands on a full cell, which legal play never has.
fn overwrites_tile(replay: &Replay) -> bool {
    let mut game = Game::new(replay.start.clone());
    replay.operations.iter().any(|&operation| {
        let is_full = |cell| game.board.get(cell).is_some_and(|tile| !tile.is_empty());
        let overwrites = matches!(operation, Operation::Put(cell, _) if is_full(cell));
        game.apply(operation).is_ok() && overwrites
    })
}
