//! How a test file is run.

use std::ops::ControlFlow;

use crate::judge::template::Template;

#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'a> {
    pub purpose: Purpose,
    /// Only the cases whose name or path contains this are run.
    pub filter: Option<&'a str>,
    /// What the answer file of a script holds, if not its output.
    pub template: Option<&'a Template>,
    /// Is told how much of a count or a search is done, and may stop it.
    pub meter: Option<&'a dyn Fn(f64) -> ControlFlow<()>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Only a short case is recorded, to look for a bug if it fails.
    #[default]
    Check,
    /// Every case is recorded, to run under each bug.
    Grade,
    /// Every case is recorded, to be sent to a solution. Its answer is computed, so `= ?` may stay.
    Judge,
}

impl Options<'_> {
    pub fn picks(&self, file: &str, name: Option<&str>) -> bool {
        self.filter
            .is_none_or(|text| file.contains(text) || name.is_some_and(|name| name.contains(text)))
    }

    pub(super) fn progress(&self, fraction: f64) -> ControlFlow<()> {
        self.meter
            .map_or(ControlFlow::Continue(()), |meter| meter(fraction))
    }
}
