//! Finding the bugs under which a failed case would pass.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::ptr;

use super::recorder::OutputPrefix;
use super::{Failure, Options};
use crate::judge::bugs::{self, Bug, Form};
use crate::language::diagnostic::wording::one_of;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::machine::{Machine, Question, Sink, Value};
use crate::language::run::Run;
use crate::language::syntax::{Item, Query};
use crate::progress::Progress;

/// A longer case or set-up is not run again under each bug.
pub(super) const MAX_STEPS: usize = 100_000;

/// A file's set-up as it ends under each bug, so that it runs once and not once for each case.
#[derive(Default)]
pub(super) struct SetUpCache(HashMap<*const Form, Option<Run>>);

impl SetUpCache {
    /// Whether every `expect` of the set-up and of the case holds under a bug.
    pub fn passes(
        &mut self,
        form: &'static Form,
        [set_up, case]: [&[Item]; 2],
        progress: Progress,
    ) -> bool {
        let start = self.0.entry(ptr::from_ref(form)).or_insert_with(|| {
            let mut run = Run::new(Machine::new().under(form));
            passes(&mut run, set_up, &mut OutputPrefix::new(0), progress).then_some(run)
        });
        start
            .clone()
            .is_some_and(|mut run| passes(&mut run, case, &mut OutputPrefix::new(0), progress))
    }
}

/// How many steps an item counts as.
pub(super) fn steps(item: &Item) -> usize {
    match item {
        Item::Operations(operations) => operations.list().len(),
        Item::Command(statement) => match super::usage::query_of(statement) {
            Some(&Query::Best(depth)) => search_steps(depth),
            _ => usize::from(statement.test_name().is_none()),
        },
        Item::Error(..) => 0,
    }
}

pub(super) fn search_steps(depth: u64) -> usize {
    4_usize.saturating_pow(depth.try_into().unwrap_or(u32::MAX))
}

/// The bugs that have a form for which `passes_under` holds.
pub(super) fn among(
    options: Options,
    mut passes_under: impl FnMut(&'static Form) -> bool,
) -> Vec<&'static Bug> {
    let forms = bugs::forms().filter(|&(_, form)| options.counts(form) && passes_under(form));
    let mut suspects: Vec<_> = forms.map(|(bug, _)| bug).collect();
    suspects.dedup_by_key(|bug| bug.name);
    suspects
}

/// Runs the items, and says whether every `expect` held.
pub(super) fn passes(
    run: &mut Run,
    items: &[Item],
    printed: &mut OutputPrefix,
    progress: Progress,
) -> bool {
    let mut sink = Rerun { printed, progress };
    items.iter().all(|item| run.item(item, &mut sink).is_ok())
}

/// The help for a failed case, if a bug explains it. The items are the set-up and then the case.
pub(crate) fn explain_failure(items: &[Item], progress: Progress) -> Option<String> {
    if items.iter().map(steps).fold(0, usize::saturating_add) > MAX_STEPS {
        return None;
    }
    let mut is_stopped = false;
    let suspects = among(Options::default(), |form| {
        is_stopped = is_stopped || progress(0.0).is_break();
        let mut run = Run::new(Machine::new().under(form));
        !is_stopped && passes(&mut run, items, &mut OutputPrefix::new(0), progress)
    });
    help(&suspects).filter(|_| !is_stopped && progress(1.0).is_continue())
}

fn help(suspects: &[&Bug]) -> Option<String> {
    let bugs = match suspects {
        [] => return None,
        [bug] => format!("`{}`, where {}", bug.name, bug.explanation),
        several => one_of(several.iter().map(|bug| bug.name)),
    };
    Some(format!(
        "the answer may have come from a wrong program: this case would pass under the bug {bugs}"
    ))
}

impl Failure {
    /// Records the suspects, and names them in the last report.
    pub(super) fn blame(&mut self, suspects: Vec<&'static Bug>) {
        if let Some(help) = help(&suspects) {
            let last = self.reports.pop().map(|last| last.with_default_help(help));
            self.reports.extend(last);
        }
        self.suspects = suspects;
    }
}

/// Stops at the first failed `expect`.
struct Rerun<'a, 'b> {
    printed: &'a mut OutputPrefix,
    progress: Progress<'b>,
}

impl Sink for Rerun<'_, '_> {
    fn wants_values(&self) -> bool {
        !self.printed.is_full()
    }

    fn print(&mut self, question: &Question, value: Value, span: &Span) -> Result<(), Diagnostic> {
        self.printed.print(question, value, span)
    }

    fn checked(&mut self, failure: Option<Diagnostic>) -> Result<(), Diagnostic> {
        failure.map_or(Ok(()), Err)
    }

    fn progress(&mut self, fraction: f64) -> ControlFlow<()> {
        (self.progress)(fraction)
    }
}
