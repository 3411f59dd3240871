//! Making test cases.
//!
//! A plan gives the same cases on every platform. Those of `--style random` also stay the same in
//! every release, so nothing may change which random numbers they draw, or in which order.

mod design;
mod distinct;
mod error;
mod file;
mod fit;
mod growth;
mod lines;
mod options;
mod picture;
mod plan;
mod play;
mod rng;
mod search_board;
mod settings;
mod staging;
mod steer;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use file::{BUILT_IN, built_in, fitting_formats};
pub(crate) use options::{OPTIONS, ProblemOption, Shown};
pub(crate) use plan::Plan;
pub(crate) use rng::Rng;
pub(crate) use settings::Settings;
pub(crate) use values::{positive, range, seconds};
