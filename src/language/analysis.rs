//! What can be learnt from a script's text, in the language's own terms.
//!
//! | Question | Function |
//! | --- | --- |
//! | What is wrong with it? | [`errors`] |
//! | What does it print, and which `expect`s fail? | `Evaluation::of` |
//! | What is the state at this place? | `step_at` |
//! | Which edits make this `expect` hold? | `fill_in` |
//! | What may come next? | `completions`, `hint` |
//! | What is each token? | `highlights` |
//! | Where are its cases and grids? | `outline` |

// The library's `ops::check` needs only these.
mod certainty;
mod check;
mod unused;

pub(crate) use check::errors;

// The rest serves the `ops` command.
#[cfg(feature = "cli")]
mod completion;
#[cfg(feature = "cli")]
mod error_count;
#[cfg(feature = "cli")]
mod evaluation;
#[cfg(feature = "cli")]
mod fill_in;
#[cfg(feature = "cli")]
mod outline;
#[cfg(feature = "cli")]
mod reduced_cases;
#[cfg(feature = "cli")]
mod step_states;
#[cfg(feature = "cli")]
mod value_cache;

#[cfg(feature = "cli")]
pub(crate) use certainty::subject;
#[cfg(feature = "cli")]
pub(crate) use check::{Checker, TestNames};
#[cfg(feature = "cli")]
pub(crate) use completion::{completions, hint};
#[cfg(feature = "cli")]
pub(crate) use error_count::ErrorCount;
#[cfg(feature = "cli")]
pub(crate) use evaluation::{EvaluatedStatement, Evaluation, Postponed, StatementResult};
#[cfg(feature = "cli")]
pub(crate) use fill_in::{fill_in, may_fill_in};
#[cfg(feature = "cli")]
pub(crate) use outline::{Section, SectionKind, outline};
#[cfg(feature = "cli")]
pub(crate) use reduced_cases::ReducedCases;
#[cfg(feature = "cli")]
pub(crate) use step_states::{StepStates, step_at};
#[cfg(feature = "cli")]
pub(crate) use value_cache::ValueCache;

#[cfg(feature = "cli")]
pub(crate) use crate::language::syntax::highlight::{Highlight, highlights};
