//! The results of `ops test`, as lines of text.

use std::fmt;

use super::{OutputStyle, palette};
use crate::judge::bugs::Bug;
use crate::judge::suite::{CaseResult, Failure, Grade, Outcome};
use crate::language::diagnostic::visible;
use crate::language::diagnostic::wording::{counted, joined, one_of, shortened};

#[derive(Clone, Copy)]
pub(crate) struct Counts {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Counts {
    pub fn of(results: &[CaseResult]) -> Self {
        let passed =
            results.iter().filter(|result| matches!(result.outcome, Outcome::Passed)).count();
        let failed = results.iter().filter_map(CaseResult::failure).count();
        Self { passed, failed, skipped: results.len() - passed - failed }
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 { write!(f, ", {} skipped", self.skipped) } else { Ok(()) }
    }
}

pub(crate) fn file_line(
    file: &str,
    Counts { passed, failed, skipped }: Counts,
    style: OutputStyle,
) -> String {
    let verdict = match (passed, failed) {
        (0, 0) => style.paint(palette::CAUTION, "skip"),
        (_, 0) => style.paint(palette::GOOD, "ok  "),
        _ => style.paint(palette::BAD, "FAIL"),
    };
    let cases = counted(passed + failed + skipped, "case");
    let cases = if failed > 0 && passed + failed + skipped > 1 {
        format!("{failed} of {cases}")
    } else {
        cases
    };
    format!("{verdict} {} ({cases})\n", visible(file))
}

/// What goes before the reports of a failed case: its name, and what it printed.
pub(crate) fn failure_lines(result: &CaseResult, failure: &Failure, style: OutputStyle) -> String {
    const MAX_LINES: usize = 30;
    let name =
        result.name.as_ref().map(|name| format!("case \"{}\"", visible(&shortened(name, 100))));
    let cause = match failure.suspects.as_slice() {
        _ if failure.is_repeat => " with the set-up".to_owned(),
        [] => String::new(),
        bugs => {
            format!(", but would pass under the bug {}", one_of(bugs.iter().map(|bug| bug.name)))
        }
    };
    let mut lines = Vec::new();
    if name.is_some() || !cause.is_empty() {
        lines.push(format!(
            "  {} fails{cause}",
            style.paint(palette::STRONG, name.as_deref().unwrap_or("the case"))
        ));
    }
    if !failure.printed.is_empty() {
        lines.push("  it printed:".to_owned());
        lines.extend(
            failure
                .printed
                .lines()
                .take(MAX_LINES)
                .map(|line| format!("    {}", shortened(line, 200))),
        );
        lines.extend(failure.printed.lines().nth(MAX_LINES).map(|_| "    …".to_owned()));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// The table of `ops test --bugs`.
pub(crate) fn grades(grades: &[(&Bug, Grade)], style: OutputStyle) -> String {
    let width = grades.iter().map(|(bug, _)| bug.name.len()).max().unwrap_or(0);
    let (mut lines, mut caught, mut relevant) = (Vec::new(), 0, 0);
    for (bug, grade) in grades {
        let verdict = match grade {
            Grade::Irrelevant => style.paint(palette::FAINT, "does not apply"),
            Grade::Caught(cases) => format!(
                "{} by {}",
                style.paint(palette::GOOD, "caught"),
                visible(&joined(cases, " and "))
            ),
            Grade::Missed { varieties, cases } => {
                let forms = if varieties.is_empty() {
                    String::new()
                } else {
                    format!(" in the form: {}", varieties.join("; "))
                };
                let cases = joined(cases, "\n").replace('\n', "\n    ");
                format!(
                    "{}{forms}; add this:\n    {cases}",
                    style.paint(palette::BAD, "not caught")
                )
            }
        };
        lines.push(format!("{:width$}  {verdict}", bug.name));
        caught += usize::from(matches!(grade, Grade::Caught(_)));
        relevant += usize::from(!matches!(grade, Grade::Irrelevant));
    }
    format!("{}\n{caught} of {} caught\n", lines.join("\n"), counted(relevant, "bug"))
}
