//! `ops verify`: checking a whole game, new tiles and all.
//!
//! `reading` finds the boards in a game's text. `log`, `script` and `referee` make moves of them,
//! for a log, for a log of a script, and for a game that is being played. `tally` counts the moves
//! and has the wrong ones diagnosed.

mod current_game;
mod ending;
mod house_rules;
mod log;
mod log_reader;
mod moves;
mod outcome;
mod playthrough;
mod reading;
mod record;
mod referee;
mod score;
mod score_label;
mod script;
mod size;
mod strategy;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use log::check_log;
pub(crate) use outcome::{CheckOptions, GameFinding, GameOutcome, GameVerdict, WrongMove};
pub(crate) use playthrough::{NextAction, Playthrough};
pub(crate) use reading::may_show_board;
pub(crate) use record::{EndKind, GameEnd, GameStart, KeyPress};
pub(crate) use referee::{ExpectedAnswer, PlannedSwipe, Referee};
pub(crate) use script::check_script;
pub(crate) use size::BoardSize;
