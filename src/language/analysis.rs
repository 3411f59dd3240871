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
mod completion;
mod error_count;
mod evaluation;
mod fill_in;
mod outline;
mod reduced_cases;
mod step_states;
mod value_cache;

pub(crate) use certainty::subject;
pub(crate) use check::{Checker, TestNames};
pub(crate) use completion::{completions, hint};
pub(crate) use error_count::ErrorCount;
pub(crate) use evaluation::{EvaluatedStatement, Evaluation, Postponed, StatementResult};
pub(crate) use fill_in::{fill_in, may_fill_in};
pub(crate) use outline::{Section, SectionKind, outline};
pub(crate) use reduced_cases::ReducedCases;
pub(crate) use step_states::{StepStates, step_at};
pub(crate) use value_cache::ValueCache;

pub(crate) use crate::language::syntax::highlight::{Highlight, highlights};
