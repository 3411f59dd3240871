//! The results of `ops test`, for CI servers.

use std::collections::HashSet;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::results::{self, Summary};
use super::{OutputStyle, human};
use crate::judge::suite::{BugCoverage, CaseResult};
use crate::language::diagnostic::{Diagnostic, visible};

/// Besides the cases, the report holds all else that makes a run fail: the errors that belong to
/// no case, and the bugs that were not caught.
pub(crate) fn junit(Summary { results, errors, grades }: &Summary) -> String {
    let mut report = Builder { report: Report::new("ops"), taken_names: HashSet::new() };
    for file in results.chunk_by(|one, other| one.file == other.file) {
        report.add_suite(&file[0].file, file.iter().map(test_case));
    }
    report.add_suite(
        "ops test",
        errors.iter().map(|error| TestCase::new(&*visible(error.message()), failed(&[error]))),
    );
    let missed = grades.iter().filter(|(_, grade)| matches!(grade, BugCoverage::Missed { .. }));
    report.add_suite(
        "ops test --bugs",
        missed.map(|(bug, grade)| {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message("not caught");
            status.set_description(results::grade(bug, grade, OutputStyle::PLAIN));
            TestCase::new(bug.name, status)
        }),
    );
    // The schema of Jenkins's xUnit plugin does not allow this attribute on the root element.
    let skipped = format!(r#" skipped="{}""#, report.report.skipped);
    report.report.to_string().expect("writing to memory cannot fail").replacen(&skipped, "", 1)
}

/// Whether a file that starts with these bytes is a report, from `ops` or another test runner.
pub(crate) fn is_junit(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let rest = text.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    rest.map_or(&*text, |(_, rest)| rest).trim_start().starts_with("<testsuite")
}

struct Builder {
    report: Report,
    /// Each with its class name.
    taken_names: HashSet<(String, String)>,
}

impl Builder {
    fn add_suite(&mut self, name: &str, cases: impl Iterator<Item = TestCase>) {
        let mut suite = TestSuite::new(&*visible(name));
        // Jenkins and GitHub's reporters take all before the last dot for a Java package.
        let class = visible(name).replace('.', "_");
        for mut case in cases {
            // GitLab keeps only the first of two cases with one name.
            let mut unique = case.name.to_string();
            while !self.taken_names.insert((class.clone(), unique.clone())) {
                let place = suite.test_cases.len() + 1;
                unique = format!("{unique} (case {place})");
            }
            case.name = unique.into();
            case.set_classname(class.as_str());
            suite.add_test_case(case);
        }
        if !suite.test_cases.is_empty() {
            suite.set_time(suite.test_cases.iter().filter_map(|case| case.time).sum());
            self.report.add_test_suite(suite);
        }
    }
}

fn test_case(result: &CaseResult) -> TestCase {
    let reports: Vec<_> = result.all_reports().collect();
    let status = match reports.first() {
        None => TestCaseStatus::success(),
        Some(warning) if warning.is_warning() => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(&*visible(warning.message()));
            status
        }
        Some(_) => failed(&reports),
    };
    let mut case = TestCase::new(&*visible(result.name.as_ref().unwrap_or(&result.file)), status);
    case.set_time(result.time);
    // GitLab links a case to its file by this.
    case.extra.insert("file".into(), (*visible(&result.file)).into());
    let source = result.set_up.as_deref().filter(|_| result.reports.is_empty()).unwrap_or(result);
    if !source.printed.is_empty() {
        case.set_system_out(source.printed.as_str());
    }
    case
}

fn failed(reports: &[&Diagnostic]) -> TestCaseStatus {
    let error = reports.iter().find(|report| !report.details().code.is_difference());
    let kind = if error.is_some() { NonSuccessKind::Error } else { NonSuccessKind::Failure };
    let mut status = TestCaseStatus::non_success(kind);
    if let Some(first) = error.or(reports.first()) {
        status.set_message(&*visible(first.message())).set_type(first.code());
    }
    let texts: Vec<_> = reports.iter().map(|report| human(report, OutputStyle::PLAIN)).collect();
    status.set_description(texts.join("\n"));
    status
}
