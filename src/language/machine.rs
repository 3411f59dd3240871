//! The state of a run, and the one way to take a step. It returns values and prints nothing.

mod error;
mod expectation;
mod from_zero;
mod question;
mod sink;
mod state;
mod step;
mod value;

pub(crate) use question::Question;
pub(crate) use sink::{Effect, FAILURES_SHOWN, Sink};
pub use state::Machine;
pub use value::Value;
