//! Working out what a solution does wrong.
//!
//! Each part is checked by itself: the form of the output, the start board, `P`, and the swipe in
//! each direction. What is found goes into a model, and a case that the model does not explain is
//! shrunk and looked at in turn.

mod investigation;
mod model;
mod output;
mod parts;
mod patterns;
mod probe_passing;
mod prober;
mod search;
mod setup;
mod swipes;
mod symmetry;

use std::time::Duration;

use investigation::Investigation;
use model::Model;
use parts::Parts;
pub(super) use probe_passing::probe_passing;

use super::evidence::Evidence;
use super::finding::{Explanation, Finding, Scope, SwipeFault, SwipeFinding, Untested};
use super::line::complexity;
use super::runner::Runner;
use super::shrink::Shrunk;
use super::symptom::Symptom;
use super::{Event, Matching, Stage, Verdict, overwrites_tile};
use crate::board::Direction;
use crate::judge::generate::{BoardPlan, Case, Puzzle, Replay, Style};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;

/// How long the probes may take before the program counts as slow, and gets fewer.
const PROBING_TIME: Duration = Duration::from_secs(20);
/// How many probes even a slow program gets.
const LEAST_PROBES: usize = 8;

#[derive(Default)]
pub(crate) struct Diagnosis {
    /// From the most useful.
    pub(super) findings: Vec<Finding>,
    pub(super) gaps: Vec<Untested>,
    /// The directions in which every probe was right.
    pub right: Vec<Direction>,
}

impl Diagnosis {
    pub fn explanations(&self) -> Vec<Explanation> {
        self.findings.iter().map(Finding::explain).collect()
    }

    /// What was not looked at.
    pub fn notes(&self) -> Vec<String> {
        self.gaps.iter().map(Untested::to_string).collect()
    }

    /// The name of the bug, if one is the whole story.
    pub fn bug(&self) -> Option<&'static str> {
        let faults =
            self.findings.iter().filter(|finding| !matches!(finding, Finding::OnlyWithPut));
        let mut names = faults.map(Finding::bug_name);
        let first = names.next()??;
        names.all(|name| name == Some(first)).then_some(first)
    }

    fn accounts_for(&self, verdict: Verdict) -> bool {
        self.findings.iter().any(|finding| finding.verdict() == Some(verdict))
    }
}

/// Diagnoses a solution that has failed. Without `probes` it goes by the outputs so far.
pub(super) fn diagnose(
    runner: &mut Runner,
    mut evidence: Evidence,
    shrunk: &Shrunk,
    probes: bool,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    let plan = runner.plan;
    let fails_only_with_put = fails_only_with_put(&evidence) && !plan.format.is_default_input();
    match &plan.puzzle {
        Puzzle::Board(board_plan) => {
            if has_extra_text(runner, &evidence, shrunk, board_plan, probes)? {
                diagnosis.findings.push(Finding::ExtraText);
                runner.matching = Matching::Loose;
                evidence.read_loosely();
            }
            let trial = runner.run(shrunk.trial.case.clone())?;
            let shrunk = Shrunk { case: shrunk.case.clone(), trial };

            diagnose_board(runner, &mut evidence, board_plan, shrunk, probes, diagnosis)?;
        }
        Puzzle::Keypad { .. } => diagnosis.findings.push(keypad_finding(&evidence, shrunk)),
    }
    if diagnosis.findings.is_empty() {
        let is_always =
            evidence.records.iter().all(|record| record.verdict == shrunk.trial.verdict);
        diagnosis.findings.push(match shrunk.trial.verdict {
            verdict if is_always && verdict != Verdict::WrongAnswer => Finding::Always(verdict),
            verdict => Finding::Unexplained(verdict, None),
        });
    } else if !diagnosis.accounts_for(Verdict::WrongAnswer) {
        // A bug that explains every answer is not the whole story if other cases gave none.
        let gave_none = |verdict: &Verdict| {
            *verdict > Verdict::WrongAnswer && !diagnosis.accounts_for(*verdict)
        };
        if let Some(record) = evidence.cases().find(|record| gave_none(&record.verdict)) {
            let case = evidence.replay(record).filter(|_| record.verdict != shrunk.trial.verdict);
            let case = case.map(|replay| Case::Board(replay.into_owned()));
            diagnosis.findings.push(Finding::Unexplained(record.verdict, case));
        }
    }
    diagnosis.findings.extend(fails_only_with_put.then_some(Finding::OnlyWithPut));
    diagnosis.findings.extend(least_failing_side(&evidence, shrunk).map(Finding::OnlyLargeBoards));
    diagnosis.findings.sort_by_cached_key(usefulness);
    Ok(())
}

fn diagnose_board(
    runner: &Runner,
    evidence: &mut Evidence,
    board_plan: &BoardPlan,
    shrunk: Shrunk,
    probes: bool,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    let plan = runner.plan;
    if let Some(depth) = plan.format.search_depth().filter(|_| *plan.length.end() == 0) {
        let is_worth_probing = probes && evidence.parsed_outputs().next().is_some();
        let probes = if is_worth_probing { search::probes(plan, board_plan) } else { Vec::new() };
        return search::diagnose(runner, evidence, &probes, depth, diagnosis);
    }
    diagnosis.findings.extend(output::has_wrong_text(evidence).then_some(Finding::WrongText));
    if output::is_transposed(evidence) {
        diagnosis.findings.push(Finding::Transposed);
        return Ok(());
    }
    if let Some(findings) = Model::repeated_last(evidence) {
        diagnosis.findings.extend(findings);
        return Ok(());
    }
    if !probes || *plan.length.end() == 0 {
        let bug = Model::correct().missing_bug(evidence);
        let values = output::wrong_values(&plan.format, evidence, &[], bug.is_none());
        diagnosis.findings.extend(bug.into_iter().chain(values));
        return Ok(());
    }

    (runner.notify)(Event::Started(Stage::Probing, None));
    let mut parts = Parts::unchecked();
    if plan.allows_puts() && plan.format.answer.has(Field::Board) {
        // Legal play has no `P` onto a full cell, so that is checked only if the failure has one.
        let may_overwrite = board_plan.style != Style::Game
            || matches!(&shrunk.case, Case::Board(replay) if overwrites_tile(replay));
        parts = Parts::check(runner, board_plan, may_overwrite)?;
    }
    let has_never_answered = !parts.is_modelled
        && parts.findings.iter().all(|finding| finding.verdict().is_some())
        && evidence.parsed_outputs().next().is_none();
    if has_never_answered && !plan.varies_start() {
        return Ok(());
    }
    Investigation::run(runner, evidence, board_plan, parts, shrunk, diagnosis)
}

fn keypad_finding(evidence: &Evidence, shrunk: &Shrunk) -> Finding {
    let Shrunk { case, trial } = shrunk;
    match evidence.count_bugs() {
        bugs if !bugs.is_empty() => Finding::Fits(bugs),
        _ if trial.attempt.verdict(trial.answer.as_bytes(), Matching::Loose) == Verdict::Right => {
            Finding::ExtraText
        }
        _ => Finding::Unexplained(trial.verdict, Some(case.clone())),
    }
}

fn fails_only_with_put(evidence: &Evidence) -> bool {
    let mut without_put = evidence.cases().filter(|record| !record.has_put).peekable();
    let has_failure = evidence.cases().any(|record| record.verdict != Verdict::Right);
    has_failure
        && without_put.peek().is_some()
        && without_put.all(|record| record.verdict == Verdict::Right)
}

/// The side of the shrunk board, if every smaller case passes, and no other.
fn least_failing_side(evidence: &Evidence, shrunk: &Shrunk) -> Option<usize> {
    /// A wrong swipe may need a line as long as this to show.
    const USUAL_SIDE: usize = 4;
    let side = shrunk.trial.replay()?.start.rows();
    let is_as_said = |record| {
        let rows = evidence.replay(record).map_or(side, |replay| replay.start.rows());
        (rows < side) == (record.verdict == Verdict::Right)
    };
    let has_pass = evidence.cases().any(|record| record.verdict == Verdict::Right);
    (side > USUAL_SIDE && has_pass && evidence.cases().all(is_as_said)).then_some(side)
}

/// Whether the outputs should be read by their last numbers. One must be right when read so, or the
/// numbers might be something else.
fn has_extra_text(
    runner: &Runner,
    evidence: &Evidence,
    shrunk: &Shrunk,
    board_plan: &BoardPlan,
    probes: bool,
) -> Result<bool, Diagnostic> {
    let is_word =
        |byte: &u8| !byte.is_ascii_whitespace() && !byte.is_ascii_digit() && *byte != b'-';
    let is_misshapen = |verdict| verdict == Verdict::WrongShape;
    let is_always_misshapen = evidence.cases().all(|record| record.verdict >= Verdict::WrongShape);
    if runner.matching == Matching::Loose
        || !is_misshapen(shrunk.trial.verdict)
        || !(is_always_misshapen || shrunk.trial.attempt.output.iter().any(is_word))
    {
        return Ok(false);
    }
    if evidence
        .records
        .iter()
        .any(|record| is_misshapen(record.verdict) && record.loose_verdict == Verdict::Right)
    {
        return Ok(true);
    }
    let plan = runner.plan;
    for &direction in plan.format.swipes.iter().filter(|_| probes && plan.varies_start()) {
        let boards = patterns::boards(
            &board_plan.start,
            direction,
            &plan.format.swipes,
            board_plan.max_tile,
        );
        let locked = Replay { start: boards[0].clone(), operations: Vec::new() };
        let Some(input) = plan.padded(&setup::then_swipe(locked, direction)) else { break };
        let trial = runner.run(Case::Board(input))?;
        if trial.attempt.verdict(trial.answer.as_bytes(), Matching::Loose) == Verdict::Right {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Joins the findings that say the same of several directions.
fn grouped(findings: Vec<SwipeFinding>) -> Vec<SwipeFinding> {
    let essence = |finding: &SwipeFinding| {
        let example = &finding.example;
        if let SwipeFault::Interference(_) | SwipeFault::History(_) = finding.fault {
            return (finding.claim("").claim, None);
        }
        let place = (example.scope != Scope::Line).then_some(example.index);
        let is_on_board = example.scope == Scope::Board;
        let board =
            is_on_board.then(|| example.observation.lines().split(&example.observation.before));
        (finding.claim("").claim, Some((example.line(), example.actual(), place, board)))
    };
    let mut groups: Vec<SwipeFinding> = Vec::new();
    for finding in findings {
        match groups.iter_mut().find(|group| essence(group) == essence(&finding)) {
            Some(group) => group.directions.extend(finding.directions),
            None => groups.push(finding),
        }
    }
    groups
}

/// What hides other faults comes first, then what has a known cause, and then the simplest.
fn usefulness(finding: &Finding) -> impl Ord + use<> {
    let rank = match finding {
        Finding::Swipe(swipe) => match swipe.fault {
            SwipeFault::Fails(_) => 2,
            // A new tile lands in any line, so it looks like interference too.
            SwipeFault::Symptom(Symptom::TileAdded, _)
            | SwipeFault::ActsAs(_)
            | SwipeFault::Slide(_)
            | SwipeFault::Reversed(..)
            | SwipeFault::Inferred { .. } => 3,
            SwipeFault::Interference(_) | SwipeFault::History(_) => 4,
            SwipeFault::Symptom(..) | SwipeFault::Values => 5,
        },
        Finding::Value { .. } => 6,
        Finding::Unexplained(..) => 7,
        Finding::OnlyWithPut | Finding::OnlyLargeBoards(_) => 0,
        _ => 1,
    };
    let example = match finding {
        Finding::Swipe(swipe) => {
            Some((complexity(&swipe.example.line()), std::cmp::Reverse(swipe.directions.len())))
        }
        _ => None,
    };
    (rank, example)
}
