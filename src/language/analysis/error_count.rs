//! Counting a file's errors, so that only the first few are shown.

use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

const SHOWN_BY_DEFAULT: usize = 20;

/// A file with this many errors is no script, and finding the rest could take minutes.
const MAX_COUNTED: usize = 10_000;

#[derive(Clone)]
pub(crate) struct ErrorCount {
    count: usize,
    max_shown: usize,
}

impl Default for ErrorCount {
    fn default() -> Self {
        Self::showing(SHOWN_BY_DEFAULT)
    }
}

impl ErrorCount {
    pub fn showing(max_shown: usize) -> Self {
        Self {
            count: 0,
            max_shown,
        }
    }

    /// Counts one more error, and says whether to show it.
    pub fn count_and_admit(&mut self) -> bool {
        self.count += 1;
        self.count <= self.max_shown
    }

    /// Whether a check may stop looking for more.
    pub fn is_enough(&self) -> bool {
        self.count >= MAX_COUNTED
    }

    /// The report that stands for the errors that were not shown, if there are any.
    pub fn remainder(&self, file: &str) -> Option<Diagnostic> {
        if self.count <= self.max_shown {
            return None;
        }
        let more = counted(self.count - self.max_shown, "more error");
        // A check stops at exactly the limit. A run, which counts on past it, has the true number.
        let message = if self.count == MAX_COUNTED {
            format!("at least {more} in {file}")
        } else {
            format!("{more} in {file}")
        };
        Some(Diagnostic::new(Code::MoreErrors, message).in_file(file))
    }
}
