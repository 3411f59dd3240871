//! The results of `ops test`, as lines of text and as JSON.

use std::fmt::{self, Write};

use serde_json::{Value as Json, json};

use super::json::JsonDiagnostic;
use super::style::{OutputStyle, palette};
use crate::judge::diagnosis::Diagnosis;
use crate::judge::suite::{BugCoverage, CaseResult, CaseStatus, Coverage, SuggestedCase};
use crate::language::diagnostic::wording::{counted, joined, one_of, shortened};
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::syntax::string_literal;

const MAX_NAME_CHARACTERS: usize = 100;
/// How much of a failed case's output is shown.
const MAX_PRINTED_LINES: usize = 30;
const MAX_LINE_CHARACTERS: usize = 200;

/// All that a run of `ops test` has found.
#[derive(Default)]
pub(crate) struct SuiteSummary {
    pub results: Vec<CaseResult>,
    /// The errors that belong to no case.
    pub errors: Vec<Diagnostic>,
    /// It is empty without `--bugs`.
    pub coverage: Vec<BugCoverage>,
    /// What is wrong with the command, or with the program that wrote the answer files.
    pub diagnosis: Diagnosis,
}

/// It displays as in `3 passed, 1 failed`.
#[derive(Clone, Copy, Default)]
pub(crate) struct CaseCounts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl CaseCounts {
    pub fn of(results: &[CaseResult]) -> Self {
        let mut counts = Self::default();
        for result in results {
            match result.status {
                CaseStatus::Passed => counts.passed += 1,
                CaseStatus::Failed => counts.failed += 1,
                CaseStatus::Skipped => counts.skipped += 1,
            }
        }
        counts
    }
}

impl fmt::Display for CaseCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

/// As in `FAIL merges.ops (1 of 2 cases)`.
pub(crate) fn file_line(file: &str, counts: CaseCounts, style: OutputStyle) -> String {
    let status = if counts.failed > 0 {
        style.paint(palette::BAD, "FAIL")
    } else if counts.passed > 0 {
        style.paint(palette::GOOD, "ok  ")
    } else {
        style.paint(palette::CAUTION, "skip")
    };
    let total = counts.passed + counts.failed + counts.skipped;
    let mut cases = counted(total, "case");
    if counts.failed > 0 && total > 1 {
        cases = format!("{} of {cases}", counts.failed);
    }
    format!("{status} {} ({cases})\n", visible(file))
}

/// What goes before the reports of a failed set-up. `cases` is the number that fail with it.
pub(crate) fn set_up_lines(failure: &CaseResult, cases: usize, style: OutputStyle) -> String {
    format!(
        "  {} fails, and with it {}\n{}",
        style.paint(palette::STRONG, "the set-up"),
        counted(cases, "case"),
        printed_lines(failure)
    )
}

/// What goes before the reports of a failed case: its name, and what it printed.
pub(crate) fn failure_lines(failure: &CaseResult, style: OutputStyle) -> String {
    let subject = case_subject(failure, style);
    let heading = if !failure.suspects.is_empty() {
        let bugs = one_of(&failure.suspects);
        format!("  {subject} fails, but would pass under the bug {bugs}\n")
    } else if failure.name.is_some() {
        format!("  {subject} fails\n")
    } else {
        // The case is the whole file, whose `FAIL` line has just been shown.
        String::new()
    };
    heading + &printed_lines(failure)
}

pub(crate) fn pass_line(result: &CaseResult, style: OutputStyle) -> String {
    format!("  {} passes\n", case_subject(result, style))
}

/// As in `case "three in a row"`.
fn case_subject(result: &CaseResult, style: OutputStyle) -> String {
    let Some(name) = &result.name else {
        return style.paint(palette::STRONG, "the case");
    };
    let name = shortened(name, MAX_NAME_CHARACTERS);
    style.paint(palette::STRONG, format!("case \"{}\"", visible(&name)))
}

fn printed_lines(failure: &CaseResult) -> String {
    if failure.printed.is_empty() {
        return String::new();
    }
    let mut text = "  it printed:\n".to_owned();
    for (index, line) in failure.printed.lines().enumerate() {
        if index == MAX_PRINTED_LINES {
            text += "    …\n";
            break;
        }
        let _ = writeln!(text, "    {}", shortened(line, MAX_LINE_CHARACTERS));
    }
    text
}

/// The table of `ops test --bugs`.
pub(crate) fn coverage_table(entries: &[BugCoverage], style: OutputStyle) -> String {
    let names = entries.iter().map(|entry| entry.bug.name);
    let width = names.map(str::len).max().unwrap_or(0);
    let mut table = String::new();
    let mut caught = 0;
    let mut missed = 0;
    for entry in entries {
        let text = coverage_text(entry, style);
        let _ = writeln!(table, "{:width$}  {text}", entry.bug.name);
        match entry.coverage {
            Coverage::Caught(_) => caught += 1,
            Coverage::Missed { .. } => missed += 1,
            Coverage::Irrelevant => {}
        }
    }
    let relevant = counted(caught + missed, "bug");
    format!("{table}{caught} of {relevant} caught\n")
}

/// What follows a bug's name in the table.
pub(super) fn coverage_text(entry: &BugCoverage, style: OutputStyle) -> String {
    match &entry.coverage {
        Coverage::Irrelevant => style.paint(palette::FAINT, "does not apply"),
        Coverage::Caught(cases) => {
            let caught = style.paint(palette::GOOD, "caught");
            format!("{caught} by {}", visible(&cases.join(" and ")))
        }
        Coverage::Missed {
            varieties,
            suggestions,
        } => {
            let mut text = style.paint(palette::BAD, "not caught");
            if !varieties.is_empty() {
                let _ = write!(text, " in the form: {}", varieties.join("; "));
            }
            for (number, suggestion) in (1..).zip(suggestions) {
                text += &suggestion_text(entry.bug.name, number, suggestion);
            }
            text
        }
    }
}

/// A suggestion, indented and ready to be pasted, after any words that introduce it. `number` counts
/// the suggestions for one bug from 1.
fn suggestion_text(bug: &str, number: usize, suggestion: &SuggestedCase) -> String {
    match suggestion {
        SuggestedCase::Test(statements) if number == 1 => {
            let name = string_literal(&format!("catches {bug}"));
            format!("; add this:\n    test {name}\n{}", indented(statements))
        }
        SuggestedCase::Test(statements) => {
            let name = string_literal(&format!("catches {bug} {number}"));
            format!("\n    test {name}\n{}", indented(statements))
        }
        SuggestedCase::Input(input) if number == 1 => {
            format!("; add this input:\n{}", indented(input))
        }
        SuggestedCase::Input(input) => format!("\n  and this one:\n{}", indented(input)),
    }
}

fn indented(text: &str) -> String {
    joined(text.lines().map(|line| format!("    {line}")), "\n")
}

/// The object of `ops test --json`.
pub(crate) fn json(summary: &SuiteSummary) -> String {
    let counts = CaseCounts::of(&summary.results);
    super::json::line(&json!({
        "passed": counts.passed,
        "failed": counts.failed,
        "skipped": counts.skipped,
        "cases": summary.results.iter().map(case_json).collect::<Json>(),
        "errors": summary.errors.iter().map(report_json).collect::<Json>(),
        "bugs": summary.coverage.iter().filter_map(coverage_json).collect::<Json>(),
        "findings": summary.diagnosis.explanations(),
    }))
}

fn case_json(result: &CaseResult) -> Json {
    json!({
        "file": result.file,
        "name": result.name,
        "result": result.status,
        "reports": result.all_reports().map(report_json).collect::<Json>(),
        "suspects": result.suspects,
    })
}

fn report_json(report: &Diagnostic) -> Json {
    json!(JsonDiagnostic::of(report))
}

fn coverage_json(entry: &BugCoverage) -> Option<Json> {
    let name = entry.bug.name;
    match &entry.coverage {
        Coverage::Irrelevant => None,
        Coverage::Caught(cases) => Some(json!({ "name": name, "caught": true, "by": cases })),
        Coverage::Missed { .. } => Some(json!({ "name": name, "caught": false, "by": [] })),
    }
}
