//! What `ops verify` found, for a person and for a program.

use serde::Serialize;

use super::style::{OutputStyle, palette};
use super::{diagnosis, json};
use crate::judge::verify::{Finding, Outcome, WrongMove};
use crate::language::diagnostic::wording::{counted, joined};

#[derive(Serialize)]
struct JsonOutcome<'a> {
    moves: usize,
    wrong: &'a [WrongMove],
    findings: &'a [Finding],
    problems: usize,
}

/// What follows the report of a finding's first move.
pub(crate) fn finding(finding: &Finding, style: OutputStyle) -> String {
    let text = diagnosis::finding(&finding.explanation, style);
    match finding.count - 1 {
        0 => text + "\n",
        more => format!(
            "{text}    The same is wrong with {}.\n\n",
            counted(more, "later move")
        ),
    }
}

/// How many moves each finding has, and then `FAIL 945 moves checked, 18 wrong`.
pub(crate) fn summary(outcome: &Outcome, style: OutputStyle) -> String {
    let counts = outcome.findings.iter().map(|finding| {
        format!(
            "{}: {}",
            finding.explanation.name,
            counted(finding.count, "move")
        )
    });
    let (moves, wrong) = (counted(outcome.moves, "move"), outcome.wrong_count);
    let verdict = match wrong + outcome.problem_count {
        0 => style.paint(palette::GOOD, "PASS"),
        _ => style.paint(palette::BAD, "FAIL"),
    };
    let games = match outcome.games {
        0 | 1 => String::new(),
        games => format!(" in {games} games"),
    };
    let problems = match outcome.problem_count {
        0 => String::new(),
        count => format!(", and {}", counted(count, "other problem")),
    };
    let last = format!("{verdict} {moves} checked{games}, {wrong} wrong{problems}\n");
    joined(counts.chain([last]), "\n")
}

pub(crate) fn as_json(outcome: &Outcome) -> String {
    let Outcome {
        moves,
        wrong,
        findings,
        problem_count,
        ..
    } = outcome;
    json::line(&JsonOutcome {
        moves: *moves,
        wrong,
        findings,
        problems: *problem_count,
    })
}
