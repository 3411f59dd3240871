//! The commands that move along the timeline, and what is shown after each.

use super::Session;
use crate::debugger::command::Move;
use crate::debugger::host::HostSink;
use crate::debugger::timeline::Hit;
use crate::debugger::view::{self, Change};
use crate::language::diagnostic::Diagnostic;

impl Session<'_> {
    pub(super) fn run_move(&mut self, movement: Move) -> Result<(), Diagnostic> {
        match movement {
            Move::Step(_) | Move::Continue if self.swipes_left() > 0 => {}
            Move::Step(_) | Move::Continue if self.solution.is_some() && self.path.is_none() => {
                return self.warn("the solution has no more swipes");
            }
            Move::Step(_) | Move::Continue | Move::Goto(_) => drop(self.require_script()?),
            Move::Back(_) | Move::Reverse | Move::Reset => {}
        }
        if let Move::Step(_) | Move::Back(_) = movement {
            self.repeat = Some(movement);
        }
        let (before, typed) = (self.timeline.now().clone(), self.timeline.typed_steps());
        let hits = self.go(movement).or_else(|error| self.report(error).map(|()| Vec::new()))?;
        let position = self.timeline.position();
        self.solution.take_if(|solution| position < solution.start);

        self.show_board_before(&hits)?;
        // When a value stopped the move, the step that changed it is what matters.
        let is_watched = hits.iter().any(|hit| matches!(hit, Hit::Change { .. }));
        let previous = is_watched.then(|| self.timeline.snapshot_at(position - 1));
        self.show_board(&Change::since(previous.as_ref().unwrap_or(&before), &self.timeline))?;
        if self.timeline.machine().keypad() != before.machine.keypad() {
            self.show_keypad()?;
        }
        if before.position == 0 && matches!(movement, Move::Back(_) | Move::Reverse) {
            self.warn("there is no step to go back over")?;
        }
        // The swipes of a solution can be taken again, so they are not lost.
        if self.swipes_left() == 0 {
            self.show_dropped(typed.saturating_sub(self.timeline.typed_steps()))?;
        }
        hits.iter().try_for_each(|hit| self.show_hit(hit))?;
        self.show_position()
    }

    /// The position comes last, so that a tall board does not push it off the screen.
    pub(super) fn show_state(&mut self, change: &Change) -> Result<(), Diagnostic> {
        self.show_board(change)?;
        self.show_position()
    }

    pub(super) fn show_board(&mut self, change: &Change) -> Result<(), Diagnostic> {
        self.host.eprint(&view::board(self.timeline.machine(), change, self.host.stderr_style()))
    }

    pub(super) fn show_position(&mut self) -> Result<(), Diagnostic> {
        let (position, style) = (self.timeline.position(), self.host.stderr_style());
        let in_solution = self.solution.as_ref().and_then(|it| it.position(position, style));
        let in_script = || self.path.as_ref().map(|_| view::position(&self.timeline, style));
        in_solution.or_else(in_script).map_or(Ok(()), |text| self.host.eprint(&text))
    }

    /// Gives the breakpoints that ended the move.
    fn go(&mut self, movement: Move) -> Result<Vec<Hit>, Diagnostic> {
        if let Move::Step(_) | Move::Continue = movement
            && self.swipes_left() > 0
        {
            return self.follow_solution(movement);
        }
        let (timeline, sink) = (&mut self.timeline, &mut HostSink::new(self.host));
        match movement {
            Move::Step(count) => timeline.step(count, sink)?,
            Move::Back(count) => timeline.back_to(timeline.position().saturating_sub(count)),
            Move::Continue => return timeline.run_forward(&self.breakpoints, sink),
            Move::Reverse => return timeline.run_backward(&self.breakpoints, sink),
            Move::Goto(line) => {
                self.solution = None;
                timeline.go_to(line, sink)?;
            }
            Move::Reset => {
                self.solution = None;
                timeline.back_to(0);
            }
        }
        Ok(Vec::new())
    }
}
