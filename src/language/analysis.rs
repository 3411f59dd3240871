//! What can be learnt from a script's text, in the language's own terms.
//!
//! | Question | Function |
//! | --- | --- |
//! | What is wrong with it? | [`errors`] |
//! | What does it print, and which `expect`s fail? | [`Evaluation::of`] |
//! | What is the state at this place? | [`step_at`] |
//! | Which edits make this `expect` hold? | [`fill_in`] |
//! | What may come next? | [`completions`], [`hint`] |
//! | What is each token? | [`highlights`] |
//! | Where are its cases and grids? | [`outline`] |

mod cache;
mod check;
mod completion;
mod evaluation;
mod fill;
mod outline;
mod state;
mod unused;

pub(crate) use cache::ValueCache;
pub(crate) use check::{Checker, ErrorCount, TestNames, subject};
pub(crate) use completion::{completions, hint};
pub(crate) use evaluation::{Evaluated, Evaluation, Postponed};
pub(crate) use fill::{fill_in, may_fill_in};
pub(crate) use outline::{Section, SectionKind, checked_cases, outline};
pub(crate) use state::{Step, step_at};

use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Machine;
use crate::language::source::Source;
use crate::language::syntax;
pub(crate) use crate::language::syntax::highlight::{Highlight, Highlighted, highlights};

/// Every error and warning of a script that starts on `machine`, in order. Nothing is counted or
/// searched, and no `expect` is checked.
pub(crate) fn errors(source: Source, machine: Machine) -> impl Iterator<Item = Diagnostic> {
    let (mut items, mut checker) = (syntax::items(source), Checker::new(machine));
    std::iter::from_fn(move || items.next_item(&mut || {}))
        .flat_map(move |item| checker.errors(&item))
}
