//! Working out what a solution that has failed does wrong.
//!
//! One model is fitted to all its outputs: how it prints them (`reader`), what it does besides
//! swiping (`frame`), and its swipes (`model`). What no model fits is described by its symptoms.

mod board;
mod dependence;
mod frame;
mod frame_finding;
mod hops;
mod keypad;
mod layer;
mod line;
mod model;
mod observation;
mod patterns;
mod probes;
mod reader;
mod rule;
mod search;
mod sizes;
mod swipe_finding;
mod swipes;
mod symptom;
mod values;
mod whole;

use reader::Reader;
pub(crate) use swipes::explain_swipe;

use super::explanation::{Diagnosis, Explanation, play};
use super::run::Trial;
use super::runner::Runner;
use super::shrink::{Shrunk, shrink};
use super::simpler::weight;
use super::verdict::Verdict;
use crate::judge::case::Case;
use crate::judge::format::Puzzle;
use crate::language::diagnostic::Diagnostic;

/// How often a failing input is run again, unless that is slow, to see whether the failure repeats.
const REPEATS: usize = 3;
/// All the probes together may run out of time this often.
const PROBE_TIMEOUTS: usize = 12;

pub(super) fn shrink_and_diagnose(
    runner: &mut Runner,
    start: Shrunk,
) -> Result<(Shrunk, Diagnosis), Diagnostic> {
    let (first, matching) = (&start.run, runner.options.matching);
    let repeats = if first.verdict == Verdict::Timeout || runner.capacity > 1 {
        1
    } else {
        REPEATS
    };
    let (mut passes, mut varies) = (0, false);
    for _ in 0..repeats {
        let again = runner.run(first.cases.clone())?;
        passes += usize::from(again.is_right());
        let [one, other] = matching.words(&first.attempt.output, &again.attempt.output);
        varies |= one != other && first.attempt.end.fault().is_none();
    }
    if passes > 0 {
        return Ok((start, whole::intermittent(passes, repeats + 1).into()));
    }
    let shrunk = shrink(runner, start)?;
    runner.begin("probing", usize::MAX, PROBE_TIMEOUTS);
    if let Puzzle::Board(limits) = &runner.format.puzzle
        && runner.options.probes
        && limits.size.varies()
        && !shrunk.run.verdict.has_shape()
    {
        // A program that seems never to answer may be written for the usual size alone.
        probes::send_sizes(runner, limits, [limits.size.usual()].into_iter())?;
    }
    let reader = Reader::fitting(runner.format, matching, &runner.record.trials);
    let diagnosis = match whole::finding(&runner.record, &reader, &shrunk.run, varies) {
        Some(finding) => finding.into(),
        None => diagnose(runner, &reader, &shrunk)?,
    };
    Ok((shrunk, diagnosis))
}

fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    shrunk: &Shrunk,
) -> Result<Diagnosis, Diagnostic> {
    if !runner.format.has_standard_rule() {
        // The bugs of the standard rule say nothing about another one.
        return Ok(reader
            .finding
            .clone()
            .map(Diagnosis::from)
            .unwrap_or_default());
    }
    if reader.finding.is_some() && !shrunk.run.verdict.has_shape() {
        // With something extra in an output, the cases of a batch cannot be told apart.
        runner.capacity = 1;
    }
    let mut diagnosis = match &runner.format.puzzle {
        Puzzle::Board(limits) => board::diagnose(runner, reader, limits)?,
        Puzzle::Keypad { .. } => keypad::diagnose(runner, reader, &shrunk.cases[0])?,
    };
    let trials = runner.record.trials.iter().chain(&shrunk.run.trials);
    let others = unexplained(trials.map(|trial| reader.read(trial)).collect(), &diagnosis);
    let is_explained = diagnosis.findings.iter().all(|it| it.is_rule) && others.is_empty();
    if let Some(finding) = sizes::finding(runner, reader).filter(|_| !is_explained) {
        diagnosis = finding.into();
    } else if !others.is_empty() {
        diagnosis.right.clear();
        diagnosis.findings.extend(others);
    }
    let findings = &mut diagnosis.findings;
    findings.splice(..0, reader.finding.clone());
    let is_only_rule = |&name: &&str| findings.iter().all(|it| it.is_rule && it.name == name);
    diagnosis.bug = findings
        .first()
        .map(|first| first.name)
        .filter(is_only_rule);
    Ok(diagnosis)
}

/// For each verdict that the findings do not account for, the simplest case that has it.
fn unexplained(mut trials: Vec<Trial>, diagnosis: &Diagnosis) -> Vec<Explanation> {
    trials.retain(|trial| !trial.is_right());
    trials.sort_by_cached_key(|trial| (trial.verdict, weight(&trial.case)));
    trials.dedup_by_key(|trial| trial.verdict);
    let names: Vec<_> = trials
        .iter()
        .map(|trial| trial.verdict.words().finding)
        .collect();
    // A rule accounts only for the answers that it predicts, but a symptom may for any.
    let explains_answers = |finding: &Explanation| {
        !names.contains(&finding.name) && (diagnosis.has_model || !finding.is_rule)
    };
    let finding = |Trial { case, verdict, .. }: &Trial| {
        let mut findings = diagnosis.findings.iter();
        let is_explained = match verdict {
            Verdict::WrongAnswer => findings.clone().any(explains_answers),
            _ => findings.any(|finding| finding.name == verdict.words().finding),
        };
        if is_explained {
            return None;
        }
        if *verdict == Verdict::WrongAnswer && findings.any(|finding| finding.is_rule) {
            let advice = "Mend the other findings first, and then run this again.";
            return Some(Explanation::of_verdict(
                *verdict,
                "for another cause too",
                advice,
            ));
        }
        let (example, advice) = match case {
            Case::Board(replay) => (play(replay), "Step through that case.".to_owned()),
            Case::Keypad(_, count) => (
                format!("level {}", count.level),
                format!(
                    "Compare with `ops -e 'keypad {count}'`. At a high level, look for a sum that overflows; at a low one, check the keys and their hops."
                ),
            ),
        };
        let finding =
            Explanation::of_verdict(*verdict, "in a way that fits no known cause", &advice);
        Some(finding.with_example(format!("the simplest such case found is {example}")))
    };
    trials.iter().filter_map(finding).collect()
}
