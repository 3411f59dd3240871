//! Typing a key in the way that a game reads it.

use std::time::{Duration, Instant};

use super::screen::Screen;
use crate::language::diagnostic::Diagnostic;

/// How the game has been seen to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyboard {
    Lines,
    Keys,
    /// Key by key, but up to an Enter, as with `readline`.
    EditedLines,
}

impl Keyboard {
    pub fn press(
        &mut self,
        screen: &mut Screen,
        key: &str,
        patience: Duration,
    ) -> Result<(), Diagnostic> {
        // Many games switch the terminal to single keys only while they wait for one.
        let started = Instant::now();
        while *self != Self::Lines
            && screen.terminal.reads_lines()
            && !screen.terminal.is_closed
            && started.elapsed() < patience
        {
            screen.watch(Duration::from_millis(1), Duration::ZERO, |_| false)?;
        }
        if screen.terminal.reads_lines() {
            *self = Self::Lines;
        } else if *self == Self::Lines {
            *self = Self::Keys;
        }
        let enter = if *self == Self::Keys { "" } else { "\r" };
        screen.terminal.type_keys(&format!("{key}{enter}"));
        Ok(())
    }

    /// Presses Enter if the game has only echoed a key, and says whether it has.
    pub fn finish_line(&mut self, screen: &Screen, key: &str) -> bool {
        let is_waiting = *self == Self::Keys && screen.terminal.has_typed(key);
        if is_waiting {
            *self = Self::EditedLines;
            screen.terminal.type_keys("\r");
        }
        is_waiting
    }
}
