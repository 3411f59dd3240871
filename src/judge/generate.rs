//! Making test cases.
//!
//! A [`Plan`] makes each case from the format, the seed and the case's number alone, and the same on
//! every platform. By default it follows a `schedule` of designed and random cases. The styles
//! `random` and `game` make only random ones, and `until` searches for cases that end in a chosen way.
//!
//! With `--tiles`, a puzzle writes its tiles as *words* of its own, and has a rule of its own. Here
//! those words are stood in for by ordinary tiles, the first word by the smallest.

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
mod real_game;
mod schedule;
mod sizes;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod unique_path;
mod until;
mod wrong_search;

pub(crate) use lay_out::lay_out;
pub(crate) use line_patterns::line_patterns;
pub(crate) use plan::Plan;
