//! Making test cases.
//!
//! A plan gives the same cases on every platform. Those of `--style random` also stay the same in
//! every release, so nothing may change which random numbers they draw, or in which order.

mod beam;
mod design;
mod distinct;
mod growth;
mod lines;
mod maker;
mod picture;
mod plan;
mod play;
mod search_board;
mod staging;
mod steer;
#[cfg(all(test, feature = "cli"))]
mod tests;

pub(crate) use plan::Plan;
pub(crate) use staging::clear;
