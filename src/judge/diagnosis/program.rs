//! Findings about how a program runs, whatever its puzzle is.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::attempt::{End, Verdict};
use super::finding::{Finding, NoAnswer, Occurrence};
use super::matching::Matching;
use super::observation::{CaseKey, CaseOutput, Observation, Weight};
use crate::board::{Direction, Operation};
use crate::judge::format::Format;
use crate::judge::tokens;

/// A program ignores its input if it prints the same for inputs with so many different answers.
const ANSWERS_TO_SHOW_IGNORING: usize = 3;
/// A direction is free of a crash or a timeout if so many cases with that swipe were answered.
const ANSWERS_TO_CLEAR_A_DIRECTION: usize = 12;

/// The finding, if every run finished without printing anything.
pub(super) fn no_output(observations: &[Observation]) -> Option<Finding> {
    let is_silent = observations
        .iter()
        .all(|one| one.attempt.end == End::Finished && one.attempt.printed_nothing());
    if !is_silent {
        return None;
    }
    Some(Finding::NoOutput {
        error: observations.first()?.attempt.error_line(),
    })
}

/// The finding, if inputs with several different answers all got one output.
pub(super) fn input_ignored(observations: &[Observation], matching: &Matching) -> Option<Finding> {
    let first = &observations.first()?.attempt;
    let is_constant = observations
        .iter()
        .all(|one| one.attempt.end == End::Finished && one.attempt.output == first.output);
    let answers: HashSet<_> = observations.iter().map(|one| &one.answer).collect();
    if !is_constant || answers.len() < ANSWERS_TO_SHOW_IGNORING {
        return None;
    }
    let right_for = observations
        .iter()
        .filter(|one| one.is_one_case() && one.verdict(matching) == Verdict::Right)
        .map(|one| &one.cases[0])
        .min_by_key(|case| Weight::of(case));
    Some(Finding::InputIgnored {
        right_for: right_for.cloned(),
    })
}

/// The finding, if one input had two different results.
pub(super) fn not_repeatable(observations: &[Observation], matching: &Matching) -> Option<Finding> {
    let mut first_runs: HashMap<Vec<CaseKey>, &Observation> = HashMap::new();
    for again in observations.iter().filter(|one| !one.cases.is_empty()) {
        let input = again.cases.iter().map(CaseKey::of).collect();
        let first = *first_runs.entry(input).or_insert(again);
        let verdicts = [first, again].map(|one| one.verdict(matching));
        if verdicts[0] != verdicts[1] && verdicts.contains(&Verdict::Right) {
            return Some(Finding::NotRepeatable {
                sometimes_passes: true,
            });
        }
        if verdicts == [Verdict::WrongAnswer; 2] && have_other_values(first, again, matching) {
            return Some(Finding::NotRepeatable {
                sometimes_passes: false,
            });
        }
    }
    None
}

fn have_other_values(one: &Observation, other: &Observation, matching: &Matching) -> bool {
    let [one, other] = [one, other].map(|run| matching.compare(&run.answer, &run.attempt.output));
    one.actual != other.actual
}

/// The finding, if a case that is right in one input fails after other cases in another. The outputs
/// of such a program say nothing certain about its swipes.
pub(super) fn depends_on_earlier_cases(
    format: &Format,
    matching: &Matching,
    observations: &[Observation],
    outputs: &[CaseOutput],
) -> Option<Finding> {
    let right_cases: HashSet<_> = outputs
        .iter()
        .filter(|output| output.is_right())
        .map(|output| CaseKey::of(&output.case))
        .collect();
    let fails_alone_too = outputs
        .iter()
        .any(|one| one.position == 0 && !one.is_right());
    if fails_alone_too {
        let simplest = outputs
            .iter()
            .filter(|one| one.position > 0 && one.verdict == Verdict::WrongAnswer)
            .filter(|one| right_cases.contains(&CaseKey::of(&one.case)))
            .min_by_key(|one| Weight::of(&one.case))?;
        return Some(Finding::WrongAfterOtherCases(simplest.case.clone()));
    }

    let mut failed: Vec<&Observation> = observations
        .iter()
        .filter(|one| one.cases.len() > 1 && one.verdict(matching) != Verdict::Right)
        .collect();
    failed.sort_by_key(|one| one.cases.len());

    for observation in failed {
        let parts = observation.split(format, matching);
        let first_doubtful = parts.iter().take_while(|part| part.is_right()).count();
        let verdict = observation.verdict(matching);
        // Where the output breaks off, any of the remaining cases could be at fault.
        let suspects = match verdict {
            Verdict::WrongAnswer => observation.cases.get(first_doubtful..=first_doubtful)?,
            _ => &observation.cases[first_doubtful..],
        };
        if suspects
            .iter()
            .all(|case| right_cases.contains(&CaseKey::of(case)))
        {
            return Some(Finding::DependsOnEarlierCases {
                verdict,
                cases: observation.cases.len(),
                error: observation.attempt.error_line(),
            });
        }
    }
    None
}

/// One finding for each way in which the program gave no answer, such as a crash.
pub(super) fn unanswered(
    format: &Format,
    matching: &Matching,
    observations: &[Observation],
    outputs: &[CaseOutput],
) -> Vec<Finding> {
    let verdicts: Vec<Verdict> = observations
        .iter()
        .map(|observation| observation.verdict(matching))
        .collect();
    let mut findings = Vec::new();
    let different_verdicts: BTreeSet<Verdict> = verdicts.iter().copied().collect();
    for verdict in different_verdicts {
        if verdict.is_answer() {
            continue;
        }
        let (simplest, _) = observations
            .iter()
            .zip(&verdicts)
            .filter(|&(_, own)| *own == verdict)
            .min_by_key(|(one, _)| (one.cases.len(), one.cases.first().map(Weight::of)))
            .expect("an observation has this verdict");
        let occurrence = if verdicts.iter().all(|&other| other == verdict) {
            Occurrence::Always
        } else {
            occurrence(format, outputs, verdict)
        };
        let mut case = None;
        if simplest.is_one_case() {
            case = Some(simplest.cases[0].clone());
        }
        findings.push(Finding::NoAnswer(NoAnswer {
            verdict,
            occurrence,
            case,
            end: simplest.attempt.end.clone(),
            error: simplest.attempt.error_line(),
            expected_tokens: tokens::split(&simplest.answer).count(),
            printed_tokens: tokens::split(&simplest.attempt.output).count(),
        }));
    }
    findings
}

/// The directions of the cases that fail with one swipe, if every failing case has one of them,
/// and every other direction was answered often enough to be free of the fault.
fn occurrence(format: &Format, outputs: &[CaseOutput], verdict: Verdict) -> Occurrence {
    let failing: Vec<Vec<Direction>> = outputs
        .iter()
        .filter(|output| output.verdict == verdict)
        .map(swipes_of)
        .collect();
    let (faulty, others): (Vec<Direction>, Vec<Direction>) = format
        .swipes
        .iter()
        .partition(|&&direction| failing.contains(&vec![direction]));
    let explains_all = failing
        .iter()
        .all(|swipes| faulty.iter().any(|direction| swipes.contains(direction)));
    let are_others_cleared = others.iter().all(|direction| {
        let answered = outputs
            .iter()
            .filter(|output| output.verdict.is_answer() && swipes_of(output).contains(direction));
        answered.count() >= ANSWERS_TO_CLEAR_A_DIRECTION
    });
    if explains_all && are_others_cleared && !faulty.is_empty() && !others.is_empty() {
        Occurrence::InSwipes(faulty)
    } else {
        Occurrence::Sometimes
    }
}

fn swipes_of(output: &CaseOutput) -> Vec<Direction> {
    let operations = output.replay().map_or(&[][..], |replay| &replay.operations);
    let directions = operations.iter().filter_map(|&operation| match operation {
        Operation::Swipe(direction) => Some(direction),
        Operation::Put(..) => None,
    });
    directions.collect()
}
