//! The results of `ops grade`: a table, CSV, JSON, and the feedback for one program.

use std::fmt::Write;

use serde_json::{Value as Json, json};
use textwrap::core::display_width;

use super::{OutputStyle, diagnosis, game, human, palette};
use crate::board::Direction;
use crate::judge::diagnosis::{Explanation, Verdict};
use crate::judge::grade::{Assessment, Grade, Score};
use crate::judge::stress::Judgement;
use crate::judge::verify::{GameFinding, GameOutcome, GameVerdict};
use crate::language::diagnostic::wording::{counted, joined, shortened};
use crate::language::diagnostic::{Diagnostic, visible};

/// A message is cut to this length in a row.
const MAX_REMARK_CHARACTERS: usize = 80;

/// A row for each program, and then how many got their expected verdicts.
pub(crate) fn table(grades: &[Grade], style: OutputStyle) -> String {
    let mut heading = vec!["program", "verdict", "right"];
    heading.extend(group_names(grades));
    heading.extend(["slowest", "remarks"]);
    let heading = heading
        .iter()
        .map(|name| style.paint(palette::FAINT, visible(name)));
    let mut rows = vec![heading.collect()];
    rows.extend(grades.iter().map(|grade| table_row(grade, style)));

    let as_expected = grades.iter().filter(|grade| grade.is_as_expected()).count();
    let programs = counted(grades.len(), "program");
    let result = if grades.iter().all(|grade| grade.expected == Verdict::Right) {
        "right"
    } else {
        "as expected"
    };
    format!("{}{as_expected} of {programs} {result}\n", aligned(&rows))
}

/// Every program has the same groups.
fn group_names(grades: &[Grade]) -> impl Iterator<Item = &str> {
    let first = grades.iter().take(1);
    first.flat_map(|grade| grade.group_scores.keys().map(String::as_str))
}

fn table_row(grade: &Grade, style: OutputStyle) -> Vec<String> {
    let color = if grade.is_as_expected() {
        palette::GOOD
    } else {
        palette::BAD
    };
    let mut row = vec![
        visible(&grade.file).into_owned(),
        style.paint(color, verdict_name(grade)),
        fraction(grade.score),
    ];
    row.extend(grade.group_scores.values().copied().map(fraction));
    row.push(match grade.slowest() {
        Some(time) => format!("{:.2} s", time.as_secs_f64()),
        None => String::new(),
    });
    row.push(visible(&remarks(grade)).into_owned());
    row
}

/// Pads each cell to the width of its column.
fn aligned(rows: &[Vec<String>]) -> String {
    let mut widths = vec![0; rows[0].len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = display_width(cell).max(*width);
        }
    }
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(row) {
            let padding = " ".repeat(width - display_width(cell));
            let _ = write!(line, "{cell}{padding}  ");
        }
        let _ = writeln!(text, "{}", line.trim_end());
    }
    text
}

/// Each count has a column of its own, since a spreadsheet would take `3/10` for a date.
pub(crate) fn csv(grades: &[Grade]) -> String {
    let mut heading = vec!["program", "verdict", "passed", "cases"];
    heading.extend(group_names(grades));
    heading.extend(["seconds", "remarks"]);
    let mut rows = vec![heading.into_iter().map(spreadsheet_text).collect()];
    rows.extend(grades.iter().map(csv_row));

    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row)
            .expect("the rows have one length, and go to memory");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the cells are text")
}

fn csv_row(grade: &Grade) -> Vec<String> {
    let mut row = vec![
        spreadsheet_text(&grade.file),
        verdict_name(grade).to_owned(),
        grade.score.passed.to_string(),
        grade.score.cases.to_string(),
    ];
    for score in grade.group_scores.values() {
        row.push(score.passed.to_string());
    }
    row.push(seconds(grade).map_or(String::new(), |seconds| seconds.to_string()));
    row.push(spreadsheet_text(&remarks(grade)));
    row
}

/// A `'` keeps a spreadsheet from running a name such as `=cmd()` as a formula. One goes after a `;`
/// too, since in some countries that is where a spreadsheet starts a new cell.
fn spreadsheet_text(text: &str) -> String {
    let text = text.replace(['\t', '\r', '\n'], " ");
    let text = visible(&text);
    let parts = text.split(';').map(|part| {
        let start = part.trim_start_matches([' ', '"']);
        if start.starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    });
    joined(parts, ";")
}

pub(crate) fn json(grades: &[Grade]) -> String {
    let programs = grades.iter().map(program_json);
    super::json::line(&json!({ "programs": programs.collect::<Json>() }))
}

fn program_json(grade: &Grade) -> Json {
    let groups = grade
        .group_scores
        .iter()
        .map(|(name, score)| json!({ "name": name, "passed": score.passed, "cases": score.cases }));
    let input_to_add = match &grade.assessment {
        Assessment::Survived { generated, .. } => generated.failure.as_ref(),
        _ => None,
    };
    json!({
        "file": grade.file,
        "verdict": verdict_name(grade),
        "expected": grade.expected.name(),
        "passed": grade.score.passed,
        "cases": grade.score.cases,
        "seconds": seconds(grade),
        "groups": groups.collect::<Json>(),
        "findings": findings(grade),
        "warnings": warnings(grade),
        "input_to_add": input_to_add.map(|failure| &failure.input),
    })
}

/// All that is known about one program, without colour, for its author.
pub(crate) fn feedback(grade: &Grade) -> String {
    let style = OutputStyle::PLAIN;
    let mut text = format!("{}: {}\n", visible(&grade.file), verdict_name(grade));
    let cases = counted(grade.score.cases, "case");
    let _ = writeln!(text, "{} of {cases} right", grade.score.passed);
    if let Assessment::Judged(judgement) = &grade.assessment {
        for remark in unjudged(judgement) {
            let _ = writeln!(text, "{remark}");
        }
    }
    for (name, score) in &grade.group_scores {
        let _ = writeln!(text, "  {}: {}", visible(name), fraction(*score));
    }
    let details = match &grade.assessment {
        Assessment::NotBuilt(report) => human(report, style),
        Assessment::Judged(judgement) => diagnosis::failure(judgement, style),
        Assessment::Survived { .. } => input_to_add(grade, style).unwrap_or_default(),
        Assessment::Played { outcome, verdict } => game_report(outcome, *verdict),
    };
    format!("{text}\n{details}").trim_end().to_owned() + "\n"
}

/// What `ops verify` would say.
fn game_report(outcome: &GameOutcome, verdict: GameVerdict) -> String {
    let style = OutputStyle::PLAIN;
    let mut text = String::new();
    for part in game::parts(outcome, verdict, style) {
        let _ = write!(text, "{}\n{}", human(part.report, style), part.explanation);
    }
    for note in &outcome.notes {
        let _ = writeln!(text, "note: {}", visible(note));
    }
    text + &game::summary(outcome, verdict, style)
}

/// For a wrong program that passes the data, the report on a generated input that it fails.
pub(crate) fn input_to_add(grade: &Grade, style: OutputStyle) -> Option<String> {
    let Assessment::Survived { generated, .. } = &grade.assessment else {
        return None;
    };
    generated.failure.as_ref()?;
    Some(format!(
        "{} passes the data, but not this input. Add it to the data:\n{}",
        visible(&grade.file),
        diagnosis::failure(generated, style)
    ))
}

/// The cause and the warnings in a few words, as in `wrong-pair in R, D`.
fn remarks(grade: &Grade) -> String {
    let mut remarks = Vec::new();
    if grade.expected != Verdict::Right && !grade.is_as_expected() {
        remarks.push(format!("expected {}", grade.expected.name()));
    }
    match &grade.assessment {
        Assessment::NotBuilt(report) => {
            remarks.push(shortened(report.message(), MAX_REMARK_CHARACTERS));
        }
        Assessment::Survived { generated, .. } if generated.failure.is_some() => {
            remarks.push("the data misses its fault".to_owned());
        }
        Assessment::Survived { .. } => remarks.push("passes generated cases too".to_owned()),
        Assessment::Judged(judgement) => {
            remarks.extend(findings(grade).iter().map(in_brief));
            remarks.extend(unjudged(judgement));
        }
        Assessment::Played { outcome, verdict } => remarks.extend(game_remarks(outcome, *verdict)),
    }
    remarks.join("; ")
}

fn game_remarks(outcome: &GameOutcome, verdict: GameVerdict) -> Vec<String> {
    let mut remarks = Vec::new();
    if outcome.wrong_count > 0 {
        let moves = counted(outcome.moves, "move");
        remarks.push(format!("{} of {moves} wrong", outcome.wrong_count));
    }
    for finding in outcome.findings() {
        remarks.push(finding.explanation.name.to_owned());
    }
    for warning in &outcome.warnings {
        remarks.push(format!("warning: {}", warning.explanation.name));
    }
    let messages: Vec<_> = match verdict {
        // The notes say what was not tested, so that `right` does not claim too much.
        GameVerdict::Pass => outcome.notes.iter().map(String::as_str).collect(),
        GameVerdict::Fail => outcome
            .problems
            .iter()
            .take(1)
            .map(Diagnostic::message)
            .collect(),
        GameVerdict::Unchecked => outcome.open_doubt.iter().map(Diagnostic::message).collect(),
    };
    for message in messages {
        remarks.push(shortened(message, MAX_REMARK_CHARACTERS));
    }
    remarks
}

/// What counts as wrong without having been judged, as in `27 inputs not run after timeouts`.
fn unjudged(judgement: &Judgement) -> Vec<String> {
    let mut remarks = Vec::new();
    let inputs = judgement.inputs - judgement.results.len();
    if inputs > 0 {
        remarks.push(format!(
            "{} not run after timeouts",
            counted(inputs, "input")
        ));
    }
    let cases = judgement
        .results
        .iter()
        .map(|result| result.unanswered_cases)
        .sum();
    if cases > 0 {
        remarks.push(format!("{} not reached", counted(cases, "case")));
    }
    remarks
}

/// A finding's name, with its directions unless it has all four. The name `crash` would only repeat
/// the verdict, so the program's error message stands in for it.
fn in_brief(finding: &Explanation) -> String {
    let has_some_directions = (1..Direction::ALL.len()).contains(&finding.swipes.len());
    if has_some_directions {
        return format!("{} in {}", finding.name, joined(&finding.swipes, ", "));
    }
    match finding.examples.last() {
        Some(error) if finding.name == Verdict::Crash.name() => {
            shortened(error, MAX_REMARK_CHARACTERS)
        }
        // Only the person who grades can decide to let a prompt pass.
        _ if finding.name == "extra-output" => format!("{} (see --loose)", finding.name),
        _ => finding.name.to_owned(),
    }
}

fn findings(grade: &Grade) -> Vec<Explanation> {
    match &grade.assessment {
        Assessment::NotBuilt(report) => {
            let advice = report.help().unwrap_or_default();
            vec![Explanation::new("build-failed", report.message(), advice)]
        }
        Assessment::Judged(judgement) => judgement.diagnosis.explanations(),
        Assessment::Survived { generated, .. } => generated.diagnosis.explanations(),
        Assessment::Played { outcome, .. } => explanations(outcome.findings()),
    }
}

fn warnings(grade: &Grade) -> Vec<Explanation> {
    match &grade.assessment {
        Assessment::Played { outcome, .. } => explanations(&outcome.warnings),
        Assessment::NotBuilt(_) | Assessment::Judged(_) | Assessment::Survived { .. } => Vec::new(),
    }
}

fn explanations<'a>(findings: impl IntoIterator<Item = &'a GameFinding>) -> Vec<Explanation> {
    let findings = findings.into_iter();
    findings
        .map(|finding| finding.explanation.clone())
        .collect()
}

fn verdict_name(grade: &Grade) -> &'static str {
    grade.assessment.verdict().name()
}

fn fraction(score: Score) -> String {
    format!("{}/{}", score.passed, score.cases)
}

/// The slowest time, to the millisecond.
fn seconds(grade: &Grade) -> Option<f64> {
    let time = grade.slowest()?;
    Some((time.as_secs_f64() * 1000.0).round() / 1000.0)
}
