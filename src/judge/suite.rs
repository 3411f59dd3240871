//! Test cases: running them, grading them, and filling in their expectations.

mod answer;
mod error;
mod file;
mod formatted;
mod grade;
mod inputs;
mod options;
mod recorder;
mod result;
mod script;
mod suspects;
#[cfg(test)]
mod tests;
pub(crate) mod tokens;
pub(crate) mod update;
mod usage;

pub(crate) use answer::Answer;
pub(crate) use error::SuiteError;
pub(crate) use file::TestFile;
pub(crate) use grade::{BugCoverage, Example, grade};
pub(crate) use options::Options;
pub(crate) use result::{CaseResult, Verdict, title};
pub(crate) use script::is_silent_suite;
pub(crate) use suspects::explain_failure;
