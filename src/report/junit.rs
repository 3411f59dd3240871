//! The results of `ops test`, for CI servers.

use std::collections::HashSet;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::results::{self, Summary};
use super::{OutputStyle, human};
use crate::judge::suite::{BugCoverage, CaseResult, Verdict};
use crate::language::diagnostic::{Diagnostic, visible};

/// Besides the cases, the report holds all else that makes a run fail: the errors that belong to
/// no case, and the bugs that were not caught.
pub(crate) fn junit(
    Summary {
        results,
        errors,
        grades,
    }: &Summary,
) -> String {
    let mut report = Report::new("ops");
    let files = results.chunk_by(|one, other| one.file == other.file);
    report.add_test_suites(files.map(|file| suite(&file[0].file, file.iter().map(test_case))));
    let errors = errors
        .iter()
        .map(|it| TestCase::new(&*visible(it.message()), failed(&[it])));
    let missed = grades
        .iter()
        .filter(|(_, grade)| matches!(grade, BugCoverage::Missed { .. }));
    let missed = missed.map(|(bug, grade)| {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message("not caught");
        status.set_description(results::grade(bug, grade, OutputStyle::PLAIN));
        TestCase::new(bug.name, status)
    });
    let others = [suite("ops test", errors), suite("ops test --bugs", missed)];
    report.add_test_suites(others.into_iter().filter(|suite| suite.tests > 0));
    // The schema of Jenkins's xUnit plugin does not allow this attribute on the root element.
    let skipped = format!(r#" skipped="{}""#, report.skipped);
    report
        .to_string()
        .expect("writing to memory cannot fail")
        .replacen(&skipped, "", 1)
}

/// Whether a file that starts with these bytes is a report, from `ops` or another test runner.
pub(crate) fn is_junit(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let rest = text
        .strip_prefix("<?xml")
        .and_then(|rest| rest.split_once("?>"));
    rest.map_or(&*text, |(_, rest)| rest)
        .trim_start()
        .starts_with("<testsuite")
}

fn suite(name: &str, cases: impl Iterator<Item = TestCase>) -> TestSuite {
    let (mut suite, mut names) = (TestSuite::new(&*visible(name)), HashSet::new());
    for (place, mut case) in (1..).zip(cases) {
        // GitLab keeps only the first of two cases with one name.
        while !names.insert(case.name.to_string()) {
            case.name = format!("{} (case {place})", case.name.as_str()).into();
        }
        // Jenkins and GitHub's reporters take all before the last dot for a Java package.
        case.set_classname(visible(name).replace('.', "_"));
        suite.add_test_case(case);
    }
    suite.set_time(suite.test_cases.iter().filter_map(|case| case.time).sum());
    suite
}

fn test_case(result: &CaseResult) -> TestCase {
    let reports: Vec<_> = result.all_reports().collect();
    let status = match reports.first() {
        None => TestCaseStatus::success(),
        Some(_) if result.verdict == Verdict::Passed => TestCaseStatus::success(),
        Some(warning) if warning.is_warning() => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(&*visible(warning.message()));
            status
        }
        Some(_) => failed(&reports),
    };
    let mut case = TestCase::new(
        &*visible(result.name.as_ref().unwrap_or(&result.file)),
        status,
    );
    case.set_time(result.time);
    // GitLab links a case to its file by this.
    case.extra
        .insert("file".into(), (*visible(&result.file)).into());
    let source = result
        .set_up
        .as_deref()
        .filter(|_| result.reports.is_empty())
        .unwrap_or(result);
    if !source.printed.is_empty() {
        case.set_system_out(source.printed.as_str());
    }
    case
}

fn failed(reports: &[&Diagnostic]) -> TestCaseStatus {
    let error = reports
        .iter()
        .find(|it| !it.details().code.is_difference() && !it.is_warning());
    let kind = if error.is_some() {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    };
    let mut status = TestCaseStatus::non_success(kind);
    if let Some(first) = error.or(reports.first()) {
        status
            .set_message(&*visible(first.message()))
            .set_type(first.code());
    }
    let texts: Vec<_> = reports
        .iter()
        .map(|report| human(report, OutputStyle::PLAIN))
        .collect();
    status.set_description(texts.join("\n"));
    status
}
