//! The state of a run, and the one way to take a step. It returns values and prints nothing.
//!
//! A step leaves an [`Effect`]: the questions that it prints or checks. A [`Sink`] decides which of
//! them are answered, and receives the results.

mod expectation;
mod interpreter;
mod off_board;
mod question;
mod refusal;
mod state;
mod value;
mod working_fixes;

#[cfg(feature = "cli")]
pub(crate) use interpreter::FAILURES_SHOWN;
pub use interpreter::Machine;
pub(crate) use interpreter::{Effect, Sink};
pub(crate) use question::Question;
pub use value::Value;
