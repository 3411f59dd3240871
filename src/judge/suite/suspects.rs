//! Finding the bugs under which a failed case would pass.

use std::cell::{OnceCell, RefCell};

use super::options::Options;
use super::recorder::Recorder;
use super::result::CaseResult;
use super::usage::MAX_STEPS;
use crate::judge::bugs::{self, Bug, Form};
use crate::language::diagnostic::Code;
use crate::language::diagnostic::wording::one_of;
use crate::language::syntax::Item;
use crate::progress::Progress;

/// A file's set-up as it ends under each form of each bug. Each runs once, when a case needs it.
pub(super) struct Suspects<'a> {
    set_up: &'a [Item],
    under_forms: Vec<OnceCell<Recorder<'a>>>,
}

impl<'a> Suspects<'a> {
    pub fn after(set_up: &'a [Item]) -> Self {
        Self { set_up, under_forms: bugs::forms().map(|_| OnceCell::new()).collect() }
    }

    /// The bugs under which every `expect` of the set-up and of the case holds, and `ends_well` too.
    /// An expected board may have a new tile, unless that alone explains the failure.
    pub fn of(
        &self,
        case: &Recorder<'a>,
        ends_well: impl Fn(&mut Recorder) -> bool,
    ) -> Vec<&'static Bug> {
        let has_blank = case.log.reports.iter().any(|report| report.is(Code::ExpectBlank));
        if case.has_error() || has_blank || case.usage.steps > MAX_STEPS {
            return Vec::new();
        }
        let set_up_under = |bug: Option<&'static Form>| {
            let mut set_up =
                Recorder::new(Options { bug, ..case.log.options }, case.log.output_limit);
            set_up.log.allows_new_tile = true;
            set_up.feed_again(self.set_up);
            set_up
        };
        let passes_after = |set_up: &Recorder| {
            let mut trial = set_up.for_case();
            !set_up.has_failed() && {
                trial.feed_again(&case.items);
                !trial.has_failed() && ends_well(&mut trial)
            }
        };
        let forms = bugs::forms().zip(&self.under_forms).filter(|((_, form), set_up)| {
            case.usage.involves(form.subject())
                && passes_after(set_up.get_or_init(|| set_up_under(Some(form))))
        });
        let suspects: Vec<_> = forms.map(|((bug, _), _)| bug).collect();
        if suspects.is_empty() || passes_after(&set_up_under(None)) { Vec::new() } else { suspects }
    }
}

/// The help for a failed case, if a bug explains it. The items are the set-up and then the case.
pub(crate) fn explain_failure(items: &[Item], progress: Progress) -> Option<String> {
    let progress = RefCell::new(progress);
    let meter = |fraction| progress.borrow_mut()(fraction);
    let mut case = Recorder::new(Options { meter: Some(&meter), ..Options::default() }, 0);
    case.feed_again(items);
    let mut suspects = Suspects::after(&[]).of(&case, |_| true);
    help(&mut suspects)
}

/// Records the suspects, and names them in the last report.
pub(super) fn blame(result: &mut CaseResult, mut suspects: Vec<&'static Bug>) {
    if let Some(help) = help(&mut suspects) {
        let last = result.reports.pop().map(|last| last.with_default_help(help));
        result.reports.extend(last);
    }
    result.suspects = suspects;
}

/// It leaves each bug in the list once, however many of its forms fit.
fn help(suspects: &mut Vec<&Bug>) -> Option<String> {
    suspects.dedup_by_key(|bug| bug.name);
    let bugs = match &suspects[..] {
        [] => return None,
        [bug] => format!("`{}`, where {}", bug.name, bug.explanation),
        several => one_of(several.iter().map(|bug| bug.name)),
    };
    Some(format!(
        "the answer may have come from a wrong program: this case would pass under the bug {bugs}"
    ))
}
