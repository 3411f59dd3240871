//! The public functions that run or check a script's text, and those that count key sequences.

use std::str::FromStr;

use super::analysis;
use super::diagnostic::Diagnostic;
use super::machine::{Machine, Value};
use super::run::Run;
use super::source::Source;
use super::syntax::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS, Number};
use crate::keypad::Keypad;
use crate::progress::unwatched;

fn source(script: &str) -> Source {
    Source::from_bytes("<script>", script)
}

/// Runs a script from the puzzle board, and gives the values that it prints.
///
/// # Errors
///
/// The first error, or the first `expect` that fails.
pub fn run(script: &str) -> Result<Vec<Value>, Diagnostic> {
    let mut run = Run::default();
    let mut values = Vec::new();
    run.source(source(script), &mut values)?;
    run.finish(&mut values)?;
    Ok(values)
}

/// The errors and warnings of a script, in order, as `ops check` finds them. It computes no count
/// and no search, so it does not tell whether an `expect` holds.
///
/// ```
/// let errors = ops::check("L\npritn\nP 5 1 2");
/// let found: Vec<_> = errors.map(|error| (error.line(), error.code())).collect();
/// assert_eq!(found, [(Some(2), "ops::unknown_word"), (Some(3), "ops::off_board")]);
/// ```
pub fn check(script: &str) -> impl Iterator<Item = Diagnostic> + use<> {
    analysis::errors(source(script), Machine::new())
}

impl Keypad {
    /// The number of sequences of `length` keys, or `None` unless that is from 1 to 1,000,000.
    ///
    /// ```
    /// let keypad: ops::Keypad = "keypad layout phone; keypad rule knight".parse()?;
    /// assert_eq!(keypad.count_sequences(2), Some(20.into()));
    /// # Ok::<(), ops::Diagnostic>(())
    /// ```
    #[must_use]
    pub fn count_sequences(&self, length: u64) -> Option<Number> {
        if !(1..=MAX_EXACT_LEVEL).contains(&length) {
            return None;
        }
        let digits = self.count(self.layout().all_keys(), length, &mut unwatched)?;
        Some(Number::from_digits(&digits))
    }

    /// The same number modulo `modulus`, or `None` unless both are from 1 to 2^63.
    ///
    /// ```
    /// let remote = ops::Machine::new().keypad().clone();
    /// assert_eq!(remote.count_sequences_modulo(16, 1000), Some(48));
    /// assert_eq!(remote.count_sequences_modulo(16, 0), None);
    /// ```
    #[must_use]
    pub fn count_sequences_modulo(&self, length: u64, modulus: u64) -> Option<u64> {
        let allowed = 1..=MAX_WITH_MODULUS;
        if !allowed.contains(&length) || !allowed.contains(&modulus) {
            return None;
        }
        Some(self.count_modulo(self.layout().all_keys(), length, modulus))
    }
}

/// Runs a script, such as `keypad layout phone; keypad rule knight`, and gives the keypad that it
/// leaves. This reads back what a keypad displays as.
impl FromStr for Keypad {
    type Err = Diagnostic;

    fn from_str(script: &str) -> Result<Self, Diagnostic> {
        let mut machine = Machine::new();
        for statement in super::syntax::parse(script)? {
            machine.execute(&statement)?;
        }
        Ok(machine.keypad().clone())
    }
}
