//! Steps that are not the script's: typed statements and `:play`.

use std::hash::{BuildHasher, RandomState};

use super::Session;
use crate::debugger::Play;
use crate::debugger::error::DebuggerError;
use crate::debugger::host::HostSink;
use crate::debugger::view::{self, Change};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::syntax::{Command, Item};
use crate::report::step_text;

impl Session<'_> {
    /// Runs a line of statements. [`Self::show_typed_change`] draws the result.
    pub(super) fn enter(&mut self, items: Vec<Item>) -> Result<(), Diagnostic> {
        let sets_board = items.iter().any(|item| match item {
            Item::Command(statement) => {
                matches!(statement.command(), Some(Command::Init(_) | Command::Test(_)))
            }
            _ => true,
        });
        let before = self.timeline.now().clone();
        let outcome = self.timeline.enter(items, &mut HostSink::new(self.host));
        if self.timeline.position() > before.position {
            self.cancel_stepping();
            self.undrawn.get_or_insert((before, false)).1 |= sets_board;
        }
        outcome
    }

    pub(super) fn show_typed_change(&mut self) -> Result<(), Diagnostic> {
        let Some((before, sets_board)) = self.undrawn.take() else { return Ok(()) };
        if sets_board {
            self.show_board(&Change::since(&before, &self.timeline))?;
        }
        if !sets_board || self.timeline.machine().keypad() != before.machine.keypad() {
            self.show_keypad()?;
        }
        self.show_inserted(self.timeline.position() - before.position)
    }

    pub(super) fn play(&mut self) -> Result<(), Diagnostic> {
        if !self.host.can_play() {
            return Err(DebuggerError::PlayNeedsTerminal.into());
        }
        self.cancel_stepping();
        let start = self.timeline.position();
        self.host.play(&mut Play::new(&mut self.timeline, RandomState::new().hash_one(())))?;
        self.show_state(&Change::default())?;
        let steps = self.timeline.position() - start;
        self.info(&format!("played {}; `:save FILE` writes the game", counted(steps, "step")))?;
        self.show_inserted(steps)
    }

    pub(super) fn show_keypad(&mut self) -> Result<(), Diagnostic> {
        self.host.eprint(&view::keypad(self.timeline.machine(), self.host.stderr_style()))
    }

    pub(super) fn show_dropped(&mut self, count: usize) -> Result<(), Diagnostic> {
        if count == 0 {
            return Ok(());
        }
        self.info(&format!("dropped {}", counted(count, "typed step")))
    }

    /// After a step of the user's own, an empty line must not undo it, and the rest of a solution
    /// no longer solves anything.
    pub(super) fn cancel_stepping(&mut self) {
        (self.repeat, self.solution) = (None, None);
    }

    /// In the middle of a script, `l` or `up` may have been meant as a debugger's command.
    fn show_inserted(&mut self, count: usize) -> Result<(), Diagnostic> {
        let next = self.timeline.script().span(self.timeline.script_steps());
        let (Some(next), Some(last), 1..) = (next, self.timeline.last_step(), count) else {
            return Ok(());
        };
        let line = next.line();
        self.warn(&if count == 1 {
            format!("inserted {} at line {line}; `:undo` drops it", quoted(&step_text(&last)))
        } else {
            format!("inserted {count} steps at line {line}; `:undo {count}` drops them")
        })
    }
}
