//! Test suites: running their cases, filling in their expectations, and finding the bugs they miss.
//!
//! A file is read only once, since it may be a pipe. Each case gives a [`CaseResult`] to show, and a
//! [`FinishedCase`] from which it can be run again under a bug or sent to a solution.

mod answer;
mod coverage;
mod fresh_start;
mod input;
mod options;
mod rerun;
mod result;
pub(crate) mod script;
mod script_inputs;
mod script_run;
#[cfg(test)]
mod tests;
pub(crate) mod update;
mod usage;
mod wrong_answers;

pub(crate) use answer::AnswerFile;
pub(crate) use coverage::{BugCoverage, Coverage, CoverageTracker, SuggestedCase};
pub(crate) use fresh_start::FreshStartNote;
pub(crate) use input::InputFile;
pub(crate) use options::{Purpose, SuiteOptions};
pub(crate) use rerun::FinishedCase;
pub(crate) use result::{CaseResult, CaseStatus, HOW_TO_CHECK, case_title};
pub(crate) use script_inputs::ScriptInputs;
pub(crate) use wrong_answers::AnswerEvidence;
