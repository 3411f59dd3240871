//! The results of `ops test`, for CI servers.

use std::collections::HashSet;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::results::{SuiteSummary, coverage_text};
use super::{OutputStyle, human};
use crate::judge::suite::{BugCoverage, CaseResult, CaseStatus, Coverage};
use crate::language::diagnostic::wording::joined;
use crate::language::diagnostic::{Diagnostic, visible};

/// Besides the cases, the report holds all else that makes a run fail: the errors that belong to
/// no case, and the bugs that were not caught.
pub(crate) fn junit(summary: &SuiteSummary) -> String {
    let mut report = Report::new("ops");
    for results in summary.results.chunk_by(|one, next| one.file == next.file) {
        report.add_test_suite(suite(&results[0].file, results.iter().map(test_case)));
    }
    let errors = suite("ops test", summary.errors.iter().map(error_case));
    let missed_bugs = summary.coverage.iter().filter_map(missed_bug_case);
    for extra in [errors, suite("ops test --bugs", missed_bugs)] {
        if extra.tests > 0 {
            report.add_test_suite(extra);
        }
    }
    let xml = report.to_string().expect("writing to memory cannot fail");
    // The schema of Jenkins's xUnit plugin does not allow this attribute on the root element.
    xml.replacen(&format!(r#" skipped="{}""#, report.skipped), "", 1)
}

/// Whether a file that starts with these bytes is a report, from `ops` or another test runner.
pub(crate) fn is_junit(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let after_declaration = match text.split_once("?>") {
        Some((_, rest)) if text.starts_with("<?xml") => rest,
        _ => &text,
    };
    after_declaration.trim_start().starts_with("<testsuite")
}

fn suite(name: &str, cases: impl Iterator<Item = TestCase>) -> TestSuite {
    let mut suite = TestSuite::new(&*visible(name));
    let mut names = HashSet::new();
    for (number, mut case) in (1..).zip(cases) {
        // GitLab keeps only the first of two cases with one name.
        while !names.insert(case.name.to_string()) {
            case.name = format!("{} (case {number})", case.name.as_str()).into();
        }
        // Jenkins and GitHub's reporters take all before the last dot for a Java package.
        case.set_classname(visible(name).replace('.', "_"));
        suite.add_test_case(case);
    }
    suite.set_time(suite.test_cases.iter().filter_map(|case| case.time).sum());
    suite
}

fn test_case(result: &CaseResult) -> TestCase {
    let name = result.name.as_ref().unwrap_or(&result.file);
    let mut case = TestCase::new(&*visible(name), status_of(result));
    case.set_time(result.time);
    // GitLab links a case to its file by this.
    case.extra
        .insert("file".into(), (*visible(&result.file)).into());
    // A case without a report of its own failed in the set-up, and shows what that printed.
    let printed = match &result.set_up_failure {
        Some(set_up) if result.reports.is_empty() => &set_up.printed,
        Some(_) | None => &result.printed,
    };
    if !printed.is_empty() {
        case.set_system_out(printed.as_str());
    }
    case
}

fn status_of(result: &CaseResult) -> TestCaseStatus {
    let reports: Vec<_> = result.all_reports().collect();
    match result.status {
        CaseStatus::Passed => TestCaseStatus::success(),
        CaseStatus::Failed => failure(&reports),
        // An input without an answer is skipped, but it fails the run.
        CaseStatus::Skipped if reports.iter().any(|report| is_error(report)) => failure(&reports),
        CaseStatus::Skipped => {
            let mut status = TestCaseStatus::skipped();
            if let Some(warning) = reports.first() {
                status.set_message(&*visible(warning.message()));
            }
            status
        }
    }
}

fn error_case(error: &Diagnostic) -> TestCase {
    TestCase::new(&*visible(error.message()), failure(&[error]))
}

fn missed_bug_case(entry: &BugCoverage) -> Option<TestCase> {
    let Coverage::Missed { .. } = entry.coverage else {
        return None;
    };
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message("not caught");
    status.set_description(coverage_text(entry, OutputStyle::PLAIN));
    Some(TestCase::new(entry.bug.name, status))
}

/// The XML has "errors", where a case could not run, and "failures", where a check did not hold.
fn failure(reports: &[&Diagnostic]) -> TestCaseStatus {
    let error = reports.iter().find(|report| is_error(report));
    let mut status = TestCaseStatus::non_success(match error {
        Some(_) => NonSuccessKind::Error,
        None => NonSuccessKind::Failure,
    });
    if let Some(main) = error.or(reports.first()) {
        status.set_message(&*visible(main.message()));
        status.set_type(main.code());
    }
    let texts = reports
        .iter()
        .map(|report| human(report, OutputStyle::PLAIN));
    status.set_description(joined(texts, "\n"));
    status
}

/// Whether a report says that a case could not run, and not that some value differs.
fn is_error(report: &Diagnostic) -> bool {
    !report.is_warning() && !report.details().code.is_difference()
}
