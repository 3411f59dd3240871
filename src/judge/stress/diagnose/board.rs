//! Diagnosing a solution that swipes a board: probing it, and putting the findings together.

use std::collections::BTreeSet;

use super::frame::{self, Frame};
use super::model::Model;
use super::patterns::LARGEST_PATTERN_TILE;
use super::probes::{self, Prober};
use super::reader::{Reader, Sample};
use super::{search, sizes, swipes, values};
use crate::board::Direction;
use crate::judge::bugs::SwipeRule;
use crate::judge::format::{BoardFormat, Format};
use crate::judge::stress::explanation::{Diagnosis, Explanation, letters, play};
use crate::judge::stress::runner::{Runner, Stage};
use crate::judge::stress::shrink::Shrunk;
use crate::judge::stress::simpler::replay_weight;
use crate::judge::stress::swipe_finding::Scope;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::Diagnostic;

/// All the probes together may run out of time this often.
const TIMEOUTS: usize = 12;

/// What the probes have covered.
#[derive(Default)]
struct Coverage {
    has_puts: bool,
    /// The directions in which all of them ran.
    directions: Vec<Direction>,
    /// Whether they had every pattern of a line, and showed the result.
    has_all_lines: bool,
    /// Whether a probe of the swipes failed.
    has_failed: bool,
}

pub(super) fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    limits: &BoardFormat,
    shrunk: &Shrunk,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    let format = runner.format();
    let cases = reader.samples(&runner.trials[..runner.case_trials]);
    runner.begin(Stage::Probing, usize::MAX, TIMEOUTS);
    if let Some(depth) = format.search_depth().filter(|_| *format.length.end() == 0) {
        search::diagnose(runner, reader, limits, depth, diagnosis)?;
    } else if let Some(finding) = values::transposed(&reader.samples(&runner.trials)) {
        diagnosis.findings.push(finding);
    } else {
        let coverage = probe(runner, reader, limits, &mut diagnosis.notes)?;
        describe(format, reader, &reader.samples(&runner.trials), &coverage, diagnosis);
    }

    let samples = reader.samples(&runner.trials);
    if let Some(finding) = sizes::assumed_size(&samples, &limits.start) {
        *diagnosis = Diagnosis { findings: vec![finding], ..Diagnosis::default() };
        return Ok(());
    }
    let others = unexplained(&samples, shrunk, diagnosis);
    if !others.is_empty() {
        diagnosis.right.clear();
        diagnosis.findings.extend(others);
    }
    diagnosis.bug = only_rule(&diagnosis.findings);
    // Swipes alone soon lock a board, so a wrong swipe may well show only in cases with a `P`.
    let blames_swipes = diagnosis.findings.iter().any(|finding| !finding.swipes.is_empty());
    let may_lack_put = !format.is_default_input() && !blames_swipes;
    let with_put = sizes::only_with_put(&samples).filter(|_| may_lack_put);
    let large = sizes::only_large(&samples, &cases).filter(|_| diagnosis.bug.is_none());
    diagnosis.findings.splice(..0, with_put.into_iter().chain(large));
    Ok(())
}

fn probe(
    runner: &mut Runner,
    reader: &Reader,
    limits: &BoardFormat,
    notes: &mut Vec<String>,
) -> Result<Coverage, Diagnostic> {
    let (format, mut coverage) = (runner.format(), Coverage::default());
    if !runner.options.probes || *format.length.end() == 0 {
        return Ok(coverage);
    }
    if format.allows_puts() {
        let before = runner.trials.len();
        probes::send(runner, probes::puts(format, limits))?;
        coverage.has_puts = runner.trials.len() > before;
    }
    let samples = reader.samples(&runner.trials);
    let frames = Frame::fitting(&samples, format.varies_start());
    let Some(frame) = frames.first().filter(|_| frame::failing_put(&samples).is_none()) else {
        notes
            .push("the swipes were not probed, since the program is wrong before any swipe".into());
        return Ok(coverage);
    };

    let prober = Prober::new(runner, reader, limits, frame)?;
    let before = runner.trials.len();
    coverage.directions = prober.sweep(runner)?;
    let swept = &runner.trials[before..];
    coverage.has_failed = swept.iter().any(|trial| reader.verdict(trial) != Verdict::Right);
    coverage.has_all_lines = prober.reaches_all() && reader.answer().has_board();
    let mut lacking = format.swipes.clone();
    lacking.retain(|direction| !coverage.directions.contains(direction));
    if swept.is_empty() && runner.may_start() {
        notes.push("the swipes were not probed, since no input of this format is a chosen board and one swipe".into());
    } else if !lacking.is_empty() {
        notes.push(format!("not every probe of {} could be run", letters(&lacking)));
    } else if !reader.answer().has_board() {
        notes.push("the answer holds no `{board}`, so single lines could not be checked".into());
    } else if !prober.reaches_all() {
        notes.push(
            "the program could not be brought to every board, so some lines were not probed".into(),
        );
    } else if limits.max_tile.bits() < LARGEST_PATTERN_TILE {
        notes.push(format!("lines with a tile above {} were not probed", limits.max_tile));
    }

    let seen = frame.observations(&reader.samples(&runner.trials));
    let mut again = Vec::new();
    for &direction in &format.swipes {
        let has_rule = swipes::fitting_rule(&seen, direction).is_some();
        let examples = swipes::examples(&seen, direction).into_iter();
        let examples = examples.filter(|line| !has_rule || line.actual.is_none());
        again.extend(examples.flat_map(|line| prober.isolating(format, &line)));
    }
    probes::send(runner, again)?;
    Ok(coverage)
}

fn describe(
    format: &Format,
    reader: &Reader,
    samples: &[Sample],
    coverage: &Coverage,
    diagnosis: &mut Diagnosis,
) {
    let Diagnosis { findings, right, .. } = diagnosis;
    findings.extend(values::wrong_text(reader.answer(), samples));
    let frames = Frame::fitting(samples, format.varies_start());
    let model = Model::fitting(&frames, samples);
    // Without the probes of `P`, a wrong frame is only a guess until all the outputs bear it out.
    let guess = frames.first().filter(|&frame| coverage.has_puts || *frame == Frame::default());
    let failing_put = frame::failing_put(samples);
    let frame = model.as_ref().map(|model| &model.frame).or(guess);
    let Some(frame) = frame.filter(|_| failing_put.is_none()) else {
        findings
            .extend(failing_put.or_else(|| frame::symptom(samples).filter(|_| coverage.has_puts)));
        return;
    };
    findings.extend(frame.findings(samples));

    let seen = frame.observations(samples);
    let (mut failures, mut others) = (Vec::new(), Vec::new());
    for &direction in &format.swipes {
        failures.extend(swipes::failures(&seen, direction));
        match swipes::fitting_rule(&seen, direction) {
            _ if model.is_some() => {}
            Some(rule) if rule == SwipeRule::correct(direction) => {}
            Some(rule) if coverage.directions.contains(&direction) && coverage.has_all_lines => {
                others.extend(swipes::rule_finding(&seen, direction, rule, Scope::Line));
            }
            _ => others.extend(swipes::symptoms(&seen, direction)),
        }
    }
    findings.extend(swipes::grouped(failures));
    let others = match &model {
        Some(model) => model.findings(&seen, &format.swipes),
        None => swipes::grouped(others),
    };
    let trusts_play = model.is_some() && others.is_empty();
    let has_history = others.iter().any(|finding| finding.name == "depends-on-history");
    findings.extend(others);
    findings.extend(values::wrong_values(reader.answer(), samples, trusts_play));
    diagnosis.has_model = model.is_some();

    // A fault that shows only in longer play could be in any direction.
    let shows_all = model.is_some() || *format.length.end() == 1 || coverage.has_failed;
    if coverage.has_all_lines && shows_all && !has_history {
        right.clone_from(&coverage.directions);
        right.retain(|&own| {
            let mut own = seen.iter().filter(|it| it.direction == own).peekable();
            own.peek().is_some() && own.all(|it| it.is_right())
        });
    }
}

/// A finding for each verdict that the others do not account for.
fn unexplained(samples: &[Sample], shrunk: &Shrunk, diagnosis: &Diagnosis) -> Vec<Explanation> {
    let findings = &diagnosis.findings;
    let mut verdicts: BTreeSet<_> = samples.iter().map(|sample| sample.verdict).collect();
    verdicts.extend(samples.is_empty().then_some(shrunk.run.verdict));
    let is_explained = |verdict: Verdict| match verdict {
        Verdict::Right => true,
        Verdict::WrongAnswer => {
            // A rule predicts the answers, but a symptom may account for any of them.
            let is_symptom = |finding: &Explanation| {
                !finding.is_rule && verdicts.iter().all(|it| it.finding_name() != finding.name)
            };
            (diagnosis.has_model && !findings.is_empty()) || findings.iter().any(is_symptom)
        }
        _ => findings.iter().any(|finding| finding.name == verdict.finding_name()),
    };
    let finding = |verdict: Verdict| {
        let (name, behaviour) = (verdict.finding_name(), verdict.behaviour());
        let advice = "Step through that case: it is the smallest one found that fails in this way.";
        if verdict == Verdict::WrongAnswer && findings.iter().any(|finding| finding.is_rule) {
            let advice = "Mend the other findings first, and then run this again.";
            return Explanation::new(name, "Some wrong answers have another cause too", advice);
        }
        let own = samples.iter().filter(|sample| sample.verdict == verdict);
        match own.min_by_key(|sample| replay_weight(&sample.replay)) {
            Some(Sample { replay, .. }) if verdict != shrunk.run.verdict => {
                Explanation::new(name, format!("The program also {behaviour}"), advice)
                    .with_example(play(&replay.start, &replay.operations))
            }
            _ => {
                let claim =
                    format!("The program {behaviour} on the shrunk input, and no known cause fits");
                Explanation::new(name, claim, advice)
            }
        }
    };
    verdicts.iter().copied().filter(|&verdict| !is_explained(verdict)).map(finding).collect()
}

/// The name of the findings, if they are all about one wrong rule.
fn only_rule(findings: &[Explanation]) -> Option<&'static str> {
    let name = findings.first()?.name;
    findings.iter().all(|finding| finding.is_rule && finding.name == name).then_some(name)
}
