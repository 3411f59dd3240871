//! The results of `ops test`, for CI servers.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{OutputStyle, human};
use crate::judge::suite::{CaseResult, Outcome};
use crate::language::diagnostic::visible;

pub(crate) fn junit(results: &[CaseResult]) -> String {
    let mut report = Report::new("ops");
    for file in results.chunk_by(|one, other| one.file == other.file) {
        let mut suite = TestSuite::new(&*visible(&file[0].file));
        suite.add_test_cases(file.iter().map(test_case));
        suite.set_time(file.iter().map(|result| result.time).sum());
        report.add_test_suite(suite);
    }
    report.to_string().expect("writing to memory cannot fail")
}

fn test_case(result: &CaseResult) -> TestCase {
    let status = match &result.outcome {
        Outcome::Passed => TestCaseStatus::success(),
        Outcome::Skipped(warning) => {
            let mut status = TestCaseStatus::skipped();
            status.set_message(&*visible(warning.message()));
            status
        }
        Outcome::Failed(failure) => {
            let error =
                failure.reports.iter().find(|report| !report.details().code.is_difference());
            let mut status = TestCaseStatus::non_success(
                error.map_or(NonSuccessKind::Failure, |_| NonSuccessKind::Error),
            );
            if let Some(first) = error.or(failure.reports.first()) {
                status.set_message(&*visible(first.message())).set_type(first.code());
            }
            let reports: Vec<_> =
                failure.reports.iter().map(|report| human(report, OutputStyle::PLAIN)).collect();
            status.set_description(reports.join("\n"));
            status
        }
    };
    let mut case = TestCase::new(&*visible(result.name.as_ref().unwrap_or(&result.file)), status);
    case.set_classname(&*visible(&result.file)).set_time(result.time);
    if let Some(failure) = result.failure().filter(|failure| !failure.printed.is_empty()) {
        case.set_system_out(failure.printed.as_str());
    }
    case
}
