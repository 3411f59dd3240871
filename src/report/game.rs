//! What `ops verify` found, for a person and for a program.

use std::fmt::Write;

use serde::Serialize;

use super::style::{OutputStyle, palette};
use super::{diagnosis, json};
use crate::judge::verify::{GameFinding, GameOutcome, GameVerdict, WrongMove};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;

#[derive(Serialize)]
struct JsonOutcome<'a> {
    verdict: GameVerdict,
    moves: usize,
    unchecked: usize,
    games: usize,
    undos: usize,
    score_checked: bool,
    wrong: &'a [WrongMove],
    findings: Vec<&'a GameFinding>,
    warnings: &'a [GameFinding],
    problems: usize,
    notes: Vec<&'a str>,
}

/// A report, and the text that follows it for a person.
pub(crate) struct ReportPart<'a> {
    pub report: &'a Diagnostic,
    pub explanation: String,
}

/// The reports on a game, in the order in which to show them.
pub(crate) fn parts(
    outcome: &GameOutcome,
    verdict: GameVerdict,
    style: OutputStyle,
) -> Vec<ReportPart<'_>> {
    let mut findings: Vec<_> = outcome.move_findings.iter().collect();
    findings.sort_by_key(|finding| finding.first_move);
    let mut parts = Vec::new();
    for finding in findings {
        parts.push(explained(finding, "later move", style));
    }
    for finding in outcome.game_findings.iter().chain(&outcome.warnings) {
        parts.push(explained(finding, "later game", style));
    }
    let mut others: Vec<&Diagnostic> = outcome.problems.iter().collect();
    // A doubt matters only if nothing else has decided the verdict.
    if verdict == GameVerdict::Unchecked {
        others.extend(&outcome.open_doubt);
    }
    for report in others {
        parts.push(ReportPart {
            report,
            explanation: String::new(),
        });
    }
    parts
}

/// A finding's report and explanation. `repeat` names a further case of it, as in `later move`.
fn explained<'a>(finding: &'a GameFinding, repeat: &str, style: OutputStyle) -> ReportPart<'a> {
    let mut explanation = diagnosis::finding(&finding.explanation, style);
    if finding.count > 1 {
        let others = counted(finding.count - 1, repeat);
        let _ = writeln!(explanation, "    The same is wrong with {others}.");
    }
    explanation.push('\n');
    ReportPart {
        report: &finding.report,
        explanation,
    }
}

/// A line for each finding, and then one such as `FAIL 945 moves checked, 18 wrong`.
pub(crate) fn summary(outcome: &GameOutcome, verdict: GameVerdict, style: OutputStyle) -> String {
    let mut text = String::new();
    for finding in &outcome.move_findings {
        let moves = counted(finding.count, "move");
        let _ = writeln!(text, "{}: {moves}", finding.explanation.name);
    }
    for finding in &outcome.game_findings {
        let _ = writeln!(text, "{}", finding.explanation.name);
    }
    let verdict = match verdict {
        GameVerdict::Pass => style.paint(palette::GOOD, "PASS"),
        GameVerdict::Fail => style.paint(palette::BAD, "FAIL"),
        GameVerdict::Unchecked => style.paint(palette::CAUTION, "UNCHECKED"),
    };
    let _ = write!(text, "{verdict} {} checked", counted(outcome.moves, "move"));
    if outcome.games > 1 {
        let _ = write!(text, " in {} games", outcome.games);
    }
    let _ = write!(text, ", {} wrong", outcome.wrong_count);
    let other_problems = outcome.problem_count + outcome.game_findings.len();
    for (count, noun) in [
        (outcome.unchecked_count, "unchecked move"),
        (outcome.undos, "undo"),
        (other_problems, "other problem"),
        (outcome.warnings.len(), "warning"),
    ] {
        if count > 0 {
            let _ = write!(text, ", {}", counted(count, noun));
        }
    }
    if outcome.is_score_checked == Some(false) {
        text.push_str(", no score checked");
    }
    text + "\n"
}

pub(crate) fn as_json(outcome: &GameOutcome, verdict: GameVerdict) -> String {
    json::line(&JsonOutcome::new(outcome, verdict))
}

/// The object for a game that could not be checked at all, with the reason as its note.
pub(crate) fn unchecked_as_json(reason: &Diagnostic) -> String {
    let outcome = GameOutcome {
        open_doubt: Some(reason.clone()),
        ..GameOutcome::default()
    };
    as_json(&outcome, GameVerdict::Unchecked)
}

impl<'a> JsonOutcome<'a> {
    fn new(outcome: &'a GameOutcome, verdict: GameVerdict) -> Self {
        let reports = outcome.problems.iter().chain(&outcome.open_doubt);
        let notes = outcome.notes.iter().map(String::as_str);
        Self {
            verdict,
            moves: outcome.moves,
            unchecked: outcome.unchecked_count,
            games: outcome.games,
            undos: outcome.undos,
            score_checked: outcome.is_score_checked == Some(true),
            wrong: &outcome.wrong,
            findings: outcome.findings().collect(),
            warnings: &outcome.warnings,
            problems: outcome.problem_count,
            notes: reports.map(Diagnostic::message).chain(notes).collect(),
        }
    }
}
