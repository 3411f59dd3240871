//! Typed statements and the commands that move, with what is shown after each.

use super::Session;
use super::command::Move;
use super::speaker::ReplSink;
use super::view::{self, Change};
use crate::debugger::timeline::{Halt, Hit};
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::machine::Machine;
use crate::language::syntax::{Command, Statement};
use crate::report::step_text;

/// After a longer move, naming every merge would say nothing.
const MAX_STEPS_WITH_MERGES: usize = 100;

impl Session<'_> {
    pub(super) fn enter(&mut self, statements: Vec<Statement>) -> Result<(), Diagnostic> {
        let touches_board = statements.iter().any(|statement| {
            matches!(statement.command(), None | Some(Command::Init(_) | Command::Test(_)))
        });
        let (position, before) = (self.timeline.position(), self.timeline.machine().clone());
        let outcome = self.timeline.enter(statements, &mut ReplSink::new(self.console));
        if self.timeline.position() == position {
            return outcome;
        }
        outcome.or_else(|error| self.complain(error))?;
        let (machine, style) = (self.timeline.machine(), self.console.stderr_style);
        let mut text = String::new();
        if touches_board {
            text += &view::board(machine, &Change::since(position, &self.timeline), style);
        }
        if !touches_board || machine.keypad() != before.keypad() {
            text += &view::keypad(machine, style);
        }
        self.show(&text)?;
        self.tell_of_inserted(self.timeline.position() - position)
    }

    pub(super) fn travel(&mut self, movement: Move) -> Result<(), Diagnostic> {
        if let Move::Step(_) | Move::Continue | Move::Goto(_) = movement {
            self.require_script()?;
        }
        if let Move::Step(_) | Move::Back(_) = movement {
            self.repeated = Some(movement);
        }
        let (position, typed) = (self.timeline.position(), self.timeline.typed_steps());
        let before = self.timeline.machine().clone();
        let hits = match self.make(movement) {
            Ok(Halt::Stopped(hits)) => hits,
            Ok(Halt::Arrived) => Vec::new(),
            Err(error) => self.complain(error).map(|()| Vec::new())?,
        };
        self.show_board_before(&hits)?;
        self.show_board(&self.change(position, &before, &hits))?;
        if self.timeline.machine().keypad() != before.keypad() {
            self.show(&view::keypad(self.timeline.machine(), self.console.stderr_style))?;
        }
        if position == 0 && matches!(movement, Move::Back(_) | Move::Reverse) {
            self.say("there is no step to go back over")?;
        }
        self.tell_of_dropped(typed - self.timeline.typed_steps())?;
        hits.iter().try_for_each(|hit| self.tell_of_hit(hit))?;
        self.show_position()
    }

    /// The position comes last, so that a tall board does not push it off the screen.
    pub(super) fn show_place(&mut self, change: &Change) -> Result<(), Diagnostic> {
        self.show_board(change)?;
        self.show_position()
    }

    fn show_board(&mut self, change: &Change) -> Result<(), Diagnostic> {
        self.show(&view::board(self.timeline.machine(), change, self.console.stderr_style))
    }

    fn show_position(&mut self) -> Result<(), Diagnostic> {
        if self.path.is_none() {
            return Ok(());
        }
        self.show(&view::position(&self.timeline, self.console.stderr_style))
    }

    /// In the middle of a script, `l` or `up` may have been meant for a debugger.
    pub(super) fn tell_of_inserted(&mut self, count: usize) -> Result<(), Diagnostic> {
        let next = self.timeline.script().span(self.timeline.script_steps());
        let (Some(next), Some((last, _)), 1..) = (next, self.timeline.last_step(), count) else {
            return Ok(());
        };
        let line = next.line();
        self.say(&if count == 1 {
            format!("inserted {} at line {line}; `:undo` drops it", quoted(&step_text(&last)))
        } else {
            format!("inserted {count} steps at line {line}; `:undo {count}` drops them")
        })
    }

    pub(super) fn tell_of_dropped(&mut self, count: usize) -> Result<(), Diagnostic> {
        if count == 0 {
            return Ok(());
        }
        self.note(&format!("dropped {}", counted(count, "typed step")))
    }

    fn make(&mut self, movement: Move) -> Result<Halt, Diagnostic> {
        let (timeline, speaker) = (&mut self.timeline, &mut ReplSink::new(self.console));
        match movement {
            Move::Step(count) => timeline.step(count, speaker)?,
            Move::Back(count) => timeline.back_to(timeline.position().saturating_sub(count)),
            Move::Continue => return timeline.proceed(&mut self.stops, speaker),
            Move::Reverse => return timeline.reverse(&mut self.stops, speaker),
            Move::Goto(line) => timeline.go_to(line, speaker)?,
            Move::Reset => timeline.back_to(0),
        }
        Ok(Halt::Arrived)
    }

    /// What a move from `start` did; or, if a value stopped it, what the step responsible did.
    fn change(&self, start: usize, before: &Machine, hits: &[Hit]) -> Change {
        let position = self.timeline.position();
        if hits.iter().any(|hit| matches!(hit, Hit::Change { .. })) {
            Change::since(position - 1, &self.timeline)
        } else if (start + 1..=start + MAX_STEPS_WITH_MERGES).contains(&position) {
            Change::since(start, &self.timeline)
        } else {
            Change { before: Some(before.board().clone()), merges: Vec::new() }
        }
    }
}
