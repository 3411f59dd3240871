//! How a program did on one input.

use std::time::Duration;

use crate::judge::diagnosis::Verdict;
use crate::language::diagnostic::Diagnostic;

#[derive(Clone)]
pub(crate) struct InputResult {
    pub verdict: Verdict,
    /// How many cases the input has, and how many of them are known to be answered rightly.
    pub(super) cases: usize,
    pub right_cases: usize,
    /// How many of its cases a broken batch left unanswered, and that were not sent again.
    pub unanswered_cases: usize,
    pub time: Duration,
    /// The input, its answer and the output, unless that is right.
    pub report: Option<Diagnostic>,
}
