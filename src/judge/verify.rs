//! `ops verify`: checking a whole game, new tiles and all.

mod boards;
mod choice;
mod fault;
mod layout;
mod log;
mod pattern;
mod rows;
mod script;
mod size;
mod tally;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use boards::{Found, ScreenReader};
pub(crate) use choice::Chooser;
pub(crate) use log::check_log;
pub(crate) use script::check_script;
pub(crate) use size::Size;
pub(crate) use tally::{Finding, Keep, Outcome, Tally, WrongMove};
pub(crate) use turn::{Turn, outcomes};
