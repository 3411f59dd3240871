//! The results of `ops test`, as lines of text and as JSON.

use std::fmt;

use serde_json::{Value as Json, json};

use super::style::{OutputStyle, palette};
use crate::judge::bugs::Bug;
use crate::judge::suite::{BugCoverage, CaseResult, Example, Verdict};
use crate::language::diagnostic::wording::{counted, joined, one_of, shortened};
use crate::language::diagnostic::{Diagnostic, visible};
use crate::language::syntax::string_literal;

/// All that decides whether a run passes.
#[derive(Default)]
pub(crate) struct Summary {
    pub results: Vec<CaseResult>,
    /// Those that belong to no case.
    pub errors: Vec<Diagnostic>,
    pub grades: Vec<(&'static Bug, BugCoverage)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn of(results: &[CaseResult]) -> Self {
        let count = |verdict| {
            results
                .iter()
                .filter(|result| result.verdict == verdict)
                .count()
        };
        let [passed, failed, skipped] =
            [Verdict::Passed, Verdict::Failed, Verdict::Skipped].map(count);
        Self {
            passed,
            failed,
            skipped,
        }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)
        } else {
            Ok(())
        }
    }
}

pub(crate) fn file_line(file: &str, counts: Counts, style: OutputStyle) -> String {
    let Counts {
        passed,
        failed,
        skipped,
    } = counts;
    let verdict = match (passed, failed) {
        (0, 0) => style.paint(palette::CAUTION, "skip"),
        (_, 0) => style.paint(palette::GOOD, "ok  "),
        _ => style.paint(palette::BAD, "FAIL"),
    };
    let all = passed + failed + skipped;
    let part = if failed > 0 && all > 1 {
        format!("{failed} of ")
    } else {
        String::new()
    };
    format!(
        "{verdict} {} ({part}{})\n",
        visible(file),
        counted(all, "case")
    )
}

/// What goes before the reports of a failed set-up, which `cases` cases share.
pub(crate) fn set_up_lines(failure: &CaseResult, cases: usize, style: OutputStyle) -> String {
    let subject = style.paint(palette::STRONG, "the set-up");
    format!(
        "  {subject} fails, and with it {}\n{}",
        counted(cases, "case"),
        printed_lines(failure)
    )
}

/// What goes before the reports of a failed case: its name, and what it printed.
pub(crate) fn failure_lines(result: &CaseResult, style: OutputStyle) -> String {
    let name = result
        .name
        .as_ref()
        .map(|name| format!("case \"{}\"", visible(&shortened(name, 100))));
    let subject = style.paint(palette::STRONG, name.as_deref().unwrap_or("the case"));
    let heading = match result.suspects.as_slice() {
        [] if name.is_none() => String::new(),
        [] => format!("  {subject} fails\n"),
        bugs => {
            let bugs = one_of(bugs.iter().map(|bug| bug.name));
            format!("  {subject} fails, but would pass under the bug {bugs}\n")
        }
    };
    heading + &printed_lines(result)
}

fn printed_lines(failure: &CaseResult) -> String {
    const MAX_LINES: usize = 30;
    if failure.printed.is_empty() {
        return String::new();
    }
    let lines = failure
        .printed
        .lines()
        .take(MAX_LINES)
        .map(|line| shortened(line, 200));
    let more = failure
        .printed
        .lines()
        .nth(MAX_LINES)
        .map(|_| "…".to_owned());
    format!(
        "  it printed:\n    {}\n",
        joined(lines.chain(more), "\n    ")
    )
}

/// The table of `ops test --bugs`.
pub(crate) fn grades(grades: &[(&Bug, BugCoverage)], style: OutputStyle) -> String {
    let width = grades
        .iter()
        .map(|(bug, _)| bug.name.len())
        .max()
        .unwrap_or(0);
    let lines = grades
        .iter()
        .map(|(bug, own)| format!("{:width$}  {}", bug.name, grade(bug, own, style)));
    let caught = grades
        .iter()
        .filter(|(_, grade)| matches!(grade, BugCoverage::Caught(_)))
        .count();
    let relevant = grades
        .iter()
        .filter(|(_, grade)| !matches!(grade, BugCoverage::Irrelevant))
        .count();
    format!(
        "{}\n{caught} of {} caught\n",
        joined(lines, "\n"),
        counted(relevant, "bug")
    )
}

pub(super) fn grade(bug: &Bug, grade: &BugCoverage, style: OutputStyle) -> String {
    let (varieties, examples) = match grade {
        BugCoverage::Irrelevant => return style.paint(palette::FAINT, "does not apply"),
        BugCoverage::Caught(cases) => {
            let caught = style.paint(palette::GOOD, "caught");
            return format!("{caught} by {}", visible(&joined(cases, " and ")));
        }
        BugCoverage::Missed {
            varieties,
            examples,
        } => (varieties, examples),
    };
    let forms = match varieties.len() {
        0 => String::new(),
        _ => format!(" in the form: {}", varieties.join("; ")),
    };
    let mut text = style.paint(palette::BAD, "not caught") + &forms;
    for (number, example) in (1..).zip(examples) {
        let (advice, lines) = match example {
            Example::Case(statements) => {
                let suffix = if number == 1 {
                    String::new()
                } else {
                    format!(" {number}")
                };
                let name = string_literal(&format!("catches {}{suffix}", bug.name));
                (
                    if number == 1 { "; add this:" } else { "" },
                    format!("test {name}\n{statements}"),
                )
            }
            Example::Input(input) => (
                if number == 1 {
                    "; add this input:"
                } else {
                    "\n  and this one:"
                },
                input.clone(),
            ),
        };
        text = format!("{text}{advice}\n    {}", joined(lines.lines(), "\n    "));
    }
    text
}

/// The object of `ops test --json`.
pub(crate) fn json(
    Summary {
        results,
        errors,
        grades,
    }: &Summary,
) -> String {
    let report = |report| json!(super::json::JsonDiagnostic::of(report));
    let cases = results.iter().map(|result| {
        json!({
            "file": result.file,
            "name": result.name,
            "result": result.verdict,
            "reports": result.all_reports().map(report).collect::<Json>(),
            "suspects": result.suspects.iter().map(|bug| bug.name).collect::<Json>(),
        })
    });
    let bugs = grades.iter().filter_map(|(bug, grade)| match grade {
        BugCoverage::Irrelevant => None,
        BugCoverage::Caught(cases) => {
            Some(json!({ "name": bug.name, "caught": true, "by": cases }))
        }
        BugCoverage::Missed { .. } => Some(json!({ "name": bug.name, "caught": false, "by": [] })),
    });
    let Counts {
        passed,
        failed,
        skipped,
    } = Counts::of(results);
    super::json::line(&json!({
        "passed": passed,
        "failed": failed,
        "skipped": skipped,
        "cases": cases.collect::<Json>(),
        "errors": errors.iter().map(report).collect::<Json>(),
        "bugs": bugs.collect::<Json>(),
    }))
}
