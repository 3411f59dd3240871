//! What a judged program got wrong, for a person and for another program.

use std::collections::BTreeMap;

use serde::Serialize;

use super::human::human;
use super::json;
use super::style::{OutputStyle, palette};
use crate::judge::diagnosis::{Diagnosis, Explanation, Verdict, letters};
use crate::judge::stress::Judgement;
use crate::judge::tokens;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, visible};

const INDENT: &str = "    ";

#[derive(Serialize)]
struct JsonJudgement<'a> {
    passed: usize,
    cases: usize,
    verdict: &'static str,
    bug: Option<&'static str>,
    input: Option<&'a String>,
    answer: Option<&'a String>,
    output: Option<String>,
    standard_error: Option<&'a String>,
    first_wrong_line: Option<usize>,
    right_swipes: Vec<char>,
    findings: Vec<Explanation>,
    notes: &'a [String],
}

/// The report of the shrunk failure, which names the bug if one gives every output.
pub(crate) fn failure_report(judgement: &Judgement) -> Option<Diagnostic> {
    let report = judgement.failure.as_ref()?.report.clone();
    Some(match judgement.diagnosis.bug() {
        Some(name) => report.with_help(format!("every output fits the bug `{name}`")),
        None => report,
    })
}

/// The report of the shrunk failure, and then the findings. It is empty for a pass.
pub(crate) fn failure(judgement: &Judgement, style: OutputStyle) -> String {
    match failure_report(judgement) {
        Some(report) => human(&report, style) + "\n" + &findings(&judgement.diagnosis, style),
        None => String::new(),
    }
}

/// The findings, the directions that are right, and the notes.
pub(crate) fn findings(diagnosis: &Diagnosis, style: OutputStyle) -> String {
    let mut text = String::new();
    for explanation in diagnosis.explanations() {
        text += &finding(&explanation, style);
    }
    if !diagnosis.right.is_empty() {
        let verb = match diagnosis.right.len() {
            1 => "is",
            _ => "are",
        };
        let sentence = format!("{} {verb} right.", letters(&diagnosis.right));
        text += &style.paint(palette::GOOD, sentence);
        text.push('\n');
    }
    for note in &diagnosis.notes {
        text += &style.paint(palette::FAINT, format!("note: {note}"));
        text.push('\n');
    }
    text
}

/// A finding's claim, then each example on a line of its own, and then its advice.
pub(crate) fn finding(finding: &Explanation, style: OutputStyle) -> String {
    let name = style.paint(palette::BAD, format!("{}:", finding.name));
    let claim = visible(&finding.claim);
    let end = if finding.examples.is_empty() {
        '.'
    } else {
        ':'
    };
    let mut text = wrapped(&format!("{name} {claim}{end}"), "", style);
    for (number, example) in (1..).zip(&finding.examples) {
        let end = if number == finding.examples.len() {
            '.'
        } else {
            ';'
        };
        let example = style.paint(palette::STRONG, format!("{}{end}", visible(example)));
        text += &wrapped(&example, INDENT, style);
    }
    if !finding.advice.is_empty() {
        text += &wrapped(&finding.advice, INDENT, style);
    }
    text
}

/// A paragraph whose first line has this indent. It is wrapped only on a terminal.
fn wrapped(text: &str, indent: &str, style: OutputStyle) -> String {
    let width = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent(INDENT)
        .break_words(false);
    textwrap::fill(text, options) + "\n"
}

/// How many inputs got each verdict, and then `PASS 100/100` or `FAIL 33/100 wrong-pair`.
pub(crate) fn summary(judgement: &Judgement, style: OutputStyle) -> String {
    let score = format!("{}/{}", judgement.passed(), judgement.inputs);
    if judgement.failure.is_none() {
        return format!("{} {score}\n", style.paint(palette::GOOD, "PASS"));
    }

    let mut failures: BTreeMap<Verdict, usize> = BTreeMap::new();
    for result in &judgement.results {
        if result.verdict != Verdict::Right {
            *failures.entry(result.verdict).or_default() += 1;
        }
    }
    let mut lines = Vec::new();
    for (verdict, count) in failures {
        lines.push(format!("{}: {}", verdict.name(), counted(count, "case")));
    }
    let not_run = judgement.inputs - judgement.results.len();
    if not_run > 0 {
        let cases = counted(not_run, "case");
        lines.push(format!(
            "not run, since the command keeps timing out: {cases}"
        ));
    }
    let fail = style.paint(palette::BAD, "FAIL");
    lines.push(match judgement.diagnosis.bug() {
        Some(name) => format!("{fail} {score} {name}"),
        None => format!("{fail} {score}"),
    });
    lines.join("\n") + "\n"
}

pub(crate) fn as_json(judgement: &Judgement, first_wrong_line: Option<usize>) -> String {
    let failure = judgement.failure.as_ref();
    let diagnosis = &judgement.diagnosis;
    json::line(&JsonJudgement {
        passed: judgement.passed(),
        cases: judgement.inputs,
        verdict: judgement.verdict().name(),
        bug: diagnosis.bug(),
        input: failure.map(|failure| &failure.input),
        answer: failure.map(|failure| &failure.answer),
        output: failure.map(|failure| tokens::shown(&failure.attempt.output)),
        standard_error: failure.map(|failure| &failure.attempt.errors),
        first_wrong_line,
        right_swipes: diagnosis.right.iter().map(|one| one.letter()).collect(),
        findings: diagnosis.explanations(),
        notes: &diagnosis.notes,
    })
}
