//! Diagnosing a solution that swipes a board: probing it, and putting the findings together.

use super::frame::Frame;
use super::probes::{self, Coverage};
use super::reader::{Reader, Sample};
use super::swipe_finding::grouped;
use super::{dependence, frame_finding, model, search, sizes, swipes, values};
use crate::judge::format::{BoardFormat, Format};
use crate::judge::stress::explanation::Diagnosis;
use crate::judge::stress::runner::Runner;
use crate::language::diagnostic::Diagnostic;

pub(super) fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    limits: &BoardFormat,
) -> Result<Diagnosis, Diagnostic> {
    let format = runner.format;
    if let Some(depth) = format.search_depth().filter(|_| *format.length.end() == 0) {
        return search::diagnose(runner, reader, limits, depth);
    }
    if let Some(finding) = values::transposed(&reader.samples(&runner.record.trials)) {
        return Ok(finding.into());
    }
    let coverage = probes::probe(runner, reader, limits)?;
    let samples = reader.samples(&runner.record.trials);
    let mut diagnosis = describe(format, &samples, &coverage);
    // Swipes alone soon lock a board, so a wrong swipe may well show only in cases with a `P`.
    let blames_rule = diagnosis
        .findings
        .iter()
        .any(|it| it.is_rule || !it.swipes.is_empty());
    if !format.is_default_input() && !blames_rule {
        diagnosis
            .findings
            .splice(..0, sizes::only_with_put(&samples));
    }
    Ok(Diagnosis {
        notes: Vec::from_iter(coverage.note),
        ..diagnosis
    })
}

fn describe(format: &Format, samples: &[Sample], coverage: &Coverage) -> Diagnosis {
    if let Some(finding) = frame_finding::failing_put(samples) {
        return finding.into();
    }
    let frames = Frame::fitting(samples, format.varies_start());
    let model = model::fitting(&frames, samples);
    // Without the probes of `P`, a wrong frame is only a guess until all the outputs bear it out.
    let guess = frames
        .first()
        .filter(|&frame| coverage.has_puts || *frame == Frame::default());
    let Some(frame) = model.as_ref().map(|&(frame, _)| frame).or(guess) else {
        let symptom = frame_finding::symptom(samples).filter(|_| coverage.has_puts);
        return symptom.map(Diagnosis::from).unwrap_or_default();
    };

    let (seen, directions) = (frame.observations(samples), format.swipes.iter().copied());
    let mut findings = frame_finding::findings(frame, samples);
    findings.extend(grouped(
        directions
            .clone()
            .flat_map(|own| swipes::failures(&seen, own)),
    ));
    findings.extend(match &model {
        Some((_, rules)) => model::findings(rules, &seen, &format.swipes),
        None => grouped(
            directions
                .flat_map(|own| swipes::findings(&seen, own, coverage.complete.contains(&own))),
        ),
    });
    findings.extend(values::wrong_values(samples, findings.is_empty()));

    // A fault that no probe shows could be in any direction, unless a model fits every case.
    let has_all_outputs = samples.iter().all(|sample| sample.outcome.is_ok());
    let is_located = coverage.has_failed || (has_all_outputs && model.is_some());
    let has_history = findings
        .iter()
        .any(|finding| finding.name == dependence::ON_HISTORY);
    let mut right = if is_located && !has_history {
        coverage.complete.clone()
    } else {
        Vec::new()
    };
    right.retain(|&own| {
        let mut own = seen.iter().filter(|it| it.direction == own).peekable();
        own.peek().is_some() && own.all(|it| it.outcome.is_ok() && !it.is_wrong())
    });
    Diagnosis {
        findings,
        right,
        has_model: model.is_some(),
        ..Diagnosis::default()
    }
}
