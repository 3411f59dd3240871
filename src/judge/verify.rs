//! `ops verify`: checking a whole game, new tiles and all.

mod boards;
mod choice;
mod layout;
mod line;
mod log;
mod rows;
mod saving;
mod script;
mod tally;
#[cfg(test)]
mod tests;
mod turn;
mod wording;

pub(crate) use boards::{Found, ScreenReader};
pub(crate) use choice::Chooser;
pub(crate) use layout::Size;
pub(crate) use log::check_log;
pub(crate) use script::check_script;
pub(crate) use tally::{Finding, Keep, Outcome, Tally, WrongMove};
pub(crate) use turn::{Turn, outcomes};
