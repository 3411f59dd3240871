//! What `ops stress` found, for a person and for a program.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{OutputStyle, json, palette};
use crate::judge::stress::{Diagnosis, Explanation, Summary, Verdict, letters};
use crate::judge::suite::tokens;
use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::{counted, joined};

/// So many findings fit on a screen beside the failing case.
const MAX_FINDINGS: usize = 5;
/// Advice is given for the first findings only, for the same reason.
const MAX_ADVICE: usize = 2;

#[derive(Serialize)]
struct JsonSummary<'a> {
    passed: usize,
    cases: usize,
    verdict: String,
    bug: Option<&'static str>,
    input: Option<&'a String>,
    answer: Option<&'a String>,
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    standard_error: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_wrong_line: Option<usize>,
    right_swipes: Vec<char>,
    findings: &'a [Explanation],
    notes: &'a [String],
}

/// The findings, each with its example, and then the directions that are right.
pub(crate) fn findings(diagnosis: &Diagnosis, style: OutputStyle) -> String {
    let all = &diagnosis.findings;
    let shown = most_telling(all);
    let mut text = String::new();
    let mut advice_given = BTreeSet::new();
    for &explanation in &shown {
        let has_advice =
            advice_given.len() < MAX_ADVICE && advice_given.insert(&explanation.advice);
        text += &if has_advice {
            finding(explanation, style)
        } else {
            claim(explanation, style)
        };
    }
    if all.len() > shown.len() {
        let more = counted(all.len() - shown.len(), "more finding");
        text += &wrapped(&format!("`--json` lists {more}."), "", style);
    }
    if !diagnosis.right.is_empty() {
        let verb = if diagnosis.right.len() == 1 {
            "is"
        } else {
            "are"
        };
        text += &style.paint(
            palette::GOOD,
            format!("{} {verb} right.", letters(&diagnosis.right)),
        );
        text.push('\n');
    }
    text
}

/// A finding with its example and its advice.
pub(crate) fn finding(finding: &Explanation, style: OutputStyle) -> String {
    claim(finding, style) + &wrapped(&finding.advice, "    ", style)
}

fn claim(finding: &Explanation, style: OutputStyle) -> String {
    let name = style.paint(palette::BAD, format!("{}:", finding.name));
    let Some(example) = &finding.example else {
        return wrapped(&format!("{name} {}.", finding.claim), "", style);
    };
    let example = style.paint(palette::STRONG, format!("{}.", visible(example)));
    wrapped(&format!("{name} {}:", finding.claim), "", style) + &wrapped(&example, "    ", style)
}

/// The first findings, but with at least one about each direction that is wrong.
fn most_telling(all: &[Explanation]) -> Vec<&Explanation> {
    let mut directions = BTreeSet::<char>::new();
    let is_needed: Vec<_> = all
        .iter()
        .map(|finding| {
            let known = directions.len();
            directions.extend(&finding.swipes);
            finding.swipes.is_empty() || directions.len() > known
        })
        .collect();
    let mut room =
        MAX_FINDINGS.saturating_sub(is_needed.iter().filter(|&&is_needed| is_needed).count());
    let mut take_room = || room.checked_sub(1).map(|left| room = left).is_some();
    let shown = all
        .iter()
        .zip(is_needed)
        .filter(|&(_, is_needed)| is_needed || take_room());
    shown.map(|(finding, _)| finding).collect()
}

fn wrapped(text: &str, indent: &str, style: OutputStyle) -> String {
    let width = if style.is_terminal {
        style.width
    } else {
        usize::MAX
    };
    let options = textwrap::Options::new(width)
        .initial_indent(indent)
        .subsequent_indent("    ");
    textwrap::fill(text, options.break_words(false)) + "\n"
}

/// How many cases got each verdict, and then `PASS 100/100` or `FAIL 33/100 wrong-pair`.
pub(crate) fn summary(summary: &Summary, style: OutputStyle) -> String {
    let (passed, cases) = (summary.passed(), summary.cases);
    if summary.failure.is_none() {
        return format!("{} {passed}/{cases}\n", style.paint(palette::GOOD, "PASS"));
    }
    let failures = summary
        .verdicts
        .iter()
        .filter(|&(&verdict, _)| verdict != Verdict::Right);
    let failures =
        failures.map(|(verdict, &count)| format!("{}: {}", verdict.name(), counted(count, "case")));
    let not_run = Some(cases - summary.verdicts.values().sum::<usize>()).filter(|&count| count > 0);
    let not_run = not_run.map(|count| {
        format!(
            "not run, since the command keeps timing out: {}",
            counted(count, "case")
        )
    });
    let bug = summary
        .diagnosis
        .bug
        .map(|name| format!(" {name}"))
        .unwrap_or_default();
    let last = format!(
        "{} {passed}/{cases}{bug}\n",
        style.paint(palette::BAD, "FAIL")
    );
    joined(failures.chain(not_run).chain([last]), "\n")
}

pub(crate) fn as_json(summary: &Summary, first_wrong_line: Option<usize>) -> String {
    let (failure, diagnosis) = (summary.failure.as_ref(), &summary.diagnosis);
    json::line(&JsonSummary {
        passed: summary.passed(),
        cases: summary.cases,
        verdict: failure
            .map_or(Verdict::Right, |failure| failure.verdict)
            .name(),
        bug: diagnosis.bug,
        input: failure.map(|failure| &failure.input),
        answer: failure.map(|failure| &failure.answer),
        output: failure.map(|failure| tokens::shown(&failure.attempt.output)),
        standard_error: failure
            .map(|it| &it.attempt.errors)
            .filter(|text| !text.is_empty()),
        first_wrong_line,
        right_swipes: diagnosis
            .right
            .iter()
            .map(|direction| direction.letter())
            .collect(),
        findings: &diagnosis.findings,
        notes: &diagnosis.notes,
    })
}
