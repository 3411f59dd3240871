//! Making test cases.
//!
//! A [`Plan`] makes each case from the format, the seed and the case's number alone, and the same on
//! every platform. By default it follows a `schedule` of designed and random cases. The styles
//! `random` and `game` make only random ones, and `until` searches for cases that end in a chosen way.

mod beam;
mod case_kinds;
mod designed_board;
mod largest_tile;
mod lay_out;
mod line_patterns;
mod plan;
mod probes;
mod random_board;
mod random_case;
mod schedule;
mod search_board;
mod single_solution;
mod sizes;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod until;

pub(crate) use lay_out::lay_out;
pub(crate) use line_patterns::line_patterns;
pub(crate) use plan::Plan;
