//! What can be learnt from a script's text without running it for its output.

mod check;
mod completion;
mod highlight;

pub(crate) use check::{Checker, ErrorCount, TestNames};
pub(crate) use completion::{completions, hint};
pub(crate) use highlight::{Highlight, Highlighted, highlights};

use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax;

/// Every error and warning of a script that starts on `machine`, in order. Nothing is counted or
/// searched, and no `expect` is checked.
pub(crate) fn errors(source: Source, machine: Machine) -> impl Iterator<Item = Diagnostic> {
    let (mut items, mut checker) = (syntax::items(source), Checker::new(machine));
    std::iter::from_fn(move || items.next_item(&mut || {}))
        .flat_map(move |item| checker.errors(&item))
}
