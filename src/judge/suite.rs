//! Test cases: running them, grading them, and filling in their expectations.
//!
//! A file is read once. Each case gives a [`CaseResult`], and a [`Recording`] from which it can run
//! again under a bug or be sent to a solution.

mod answer;
mod formatted;
mod grade;
mod inputs;
mod options;
mod recorder;
mod recording;
mod result;
pub(crate) mod script;
#[cfg(test)]
mod tests;
pub(crate) mod update;
mod usage;

pub(crate) use super::tokens;
pub(crate) use answer::Answer;
pub(crate) use formatted::Input;
pub(crate) use grade::{BugCoverage, Example, Grader};
pub(crate) use inputs::Inputs;
pub(crate) use options::{Options, Purpose};
pub(crate) use recording::{Listener, Recording};
pub(crate) use result::{CaseResult, HOW_TO_CHECK, Verdict, title};
