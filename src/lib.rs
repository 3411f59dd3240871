//! An interpreter for two puzzles: replaying swipes on a 2048 board, and counting key sequences on
//! a keypad.
//!
//! [`run`] runs a whole script and gives what it prints:
//!
//! ```
//! let values = ops::run("init [2 2 / 0 4]; L; print board; keypad 2")?;
//! let output: String = values.iter().map(ToString::to_string).collect();
//! assert_eq!(output, "4 0\n4 0\n36\n");
//! # Ok::<(), ops::Diagnostic>(())
//! ```
//!
//! [`check`] finds a script's errors without running it. A [`Board`] and a [`Keypad`] can also be
//! used directly. With `default-features = false` the package builds without the `ops` command and
//! its terminal and process libraries.
//!
//! [`parse`] and a [`Machine`] take it one step at a time:
//!
//! ```
//! let mut machine = ops::Machine::new();
//! for statement in ops::parse("U L D L U R D")? {
//!     machine.step(&statement)?;
//! }
//! assert_eq!(machine.board().max(), 64);
//!
//! let error = machine.step(&ops::parse("P 5 1 2")?[0]).unwrap_err();
//! assert_eq!(error.code(), "ops::off_board");
//! assert_eq!(error.message(), "row 5 is off the 4x4 board");
//! # Ok::<(), ops::Diagnostic>(())
//! ```

// For the code that pest generates.
extern crate alloc;

// The interpreter.
mod board;
mod keypad;
mod language;
mod progress;

// The `ops` command and its tools.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod debugger;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod parallel;
#[cfg(feature = "cli")]
mod random;
#[cfg(feature = "cli")]
mod report;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub mod fuzz;
#[cfg(test)]
mod testing;

pub use board::{Board, BoardError, Direction};
#[cfg(feature = "cli")]
pub use cli::main;
pub use keypad::{Keypad, Sequences};
pub use language::api::{check, run};
pub use language::diagnostic::Diagnostic;
pub use language::machine::{Machine, Value};
pub use language::syntax::{Number, Statement, parse};
