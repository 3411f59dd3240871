//! A case that has run, and the bugs under which it would pass.

use std::ops::ControlFlow;

use super::result::CaseResult;
use super::usage::{MAX_STEPS, Usage};
use crate::judge::bugs::{self, Bug, Form};
use crate::language::diagnostic::Code;
use crate::language::diagnostic::wording::one_of;
use crate::language::syntax::Item;

/// Is called after each case, and may stop the run.
pub(crate) type Listener<'a> = &'a mut dyn FnMut(CaseResult, &Recording) -> ControlFlow<()>;

pub(crate) struct Recording<'a> {
    pub(super) usage: &'a Usage,
    /// Those of a script's set-up, and those of the case.
    pub(super) items: [&'a [Item]; 2],
    /// Runs it again under a bug, or under the right rule.
    pub(super) under: &'a dyn Fn(Option<&'static Form>) -> Fit,
}

/// How a case does under some rule, from best to worst.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    #[default]
    Passes,
    /// It would pass if a swipe added a tile, as in the real game.
    NeedsNewTile,
    Fails,
    /// It has no answer, or its search is too large under this rule.
    Unknown,
}

impl Recording<'_> {
    /// The bugs under which a failed case would pass. An expected board may have a new tile, unless
    /// that alone explains the failure.
    pub(super) fn suspects(&self) -> Vec<&'static Bug> {
        if self.usage.steps > MAX_STEPS {
            return Vec::new();
        }
        let passes = |form| (self.under)(form) <= Fit::NeedsNewTile;
        let forms = bugs::forms().filter(|(_, form)| self.usage.involves(form.subject()));
        let mut suspects: Vec<_> = forms
            .filter(|&(_, form)| passes(Some(form)))
            .map(|(bug, _)| bug)
            .collect();
        suspects.dedup_by_key(|bug| bug.name);
        if suspects.is_empty() || passes(None) {
            Vec::new()
        } else {
            suspects
        }
    }

    /// If a case failed on wrong values alone, names the suspects in its last report.
    pub(super) fn blame(&self, mut result: CaseResult) -> CaseResult {
        let mut codes = result.reports.iter().map(|report| report.details().code);
        if !result.reports.is_empty()
            && codes.all(|code| code.is_difference() && code != Code::ExpectBlank)
        {
            result.suspects = self.suspects();
        }
        if let Some(help) = help(&result.suspects) {
            let last = result
                .reports
                .pop()
                .map(|last| last.with_default_help(help));
            result.reports.extend(last);
        }
        result
    }
}

pub(super) fn help(suspects: &[&Bug]) -> Option<String> {
    let bugs = match suspects {
        [] => return None,
        [bug] => format!("`{}`, where {}", bug.name, bug.explanation),
        several => one_of(several.iter().map(|bug| bug.name)),
    };
    Some(format!(
        "the answer may have come from a wrong program: this case would pass under the bug {bugs}"
    ))
}
