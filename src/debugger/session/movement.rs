//! The commands that move along the timeline, and what is shown after each.

use super::Session;
use crate::board::Board;
use crate::debugger::command::Move;
use crate::debugger::timeline::Hit;
use crate::debugger::view;
use crate::language::diagnostic::Diagnostic;

impl Session<'_> {
    pub(super) fn run_move(&mut self, movement: Move) -> Result<(), Diagnostic> {
        match movement {
            Move::Step(_) | Move::Continue if self.has_swipes_left() => {}
            Move::Step(_) | Move::Continue if self.solution.is_some() && self.path.is_none() => {
                return self.warn("the solution has no more swipes");
            }
            Move::Step(_) | Move::Continue | Move::Goto(_) => drop(self.require_script()?),
            Move::Back(_) | Move::Reverse | Move::Reset => {}
        }
        match movement {
            Move::Step(_) | Move::Back(_) => self.repeat = Some(movement),
            Move::Goto(_) | Move::Reset => self.solution = None,
            Move::Continue | Move::Reverse => {}
        }
        let (before, typed) = (self.timeline.now().clone(), self.timeline.typed_steps());
        let hits = self
            .go(movement)
            .or_else(|error| self.report(error).map(|()| Vec::new()))?;
        self.solution
            .take_if(|solution| self.timeline.position() < solution.start);

        self.host.show(&view::stop(
            &before,
            &self.timeline,
            &hits,
            self.host.style(),
        ))?;
        if before.position == 0 && matches!(movement, Move::Back(_) | Move::Reverse) {
            self.warn("there is no step to go back over")?;
        }
        // The swipes of a solution can be taken again, so they are not lost.
        if !self.has_swipes_left() {
            self.show_dropped(typed.saturating_sub(self.timeline.typed_steps()))?;
        }
        hits.iter()
            .try_for_each(|hit| self.warn(&view::hit(hit, &self.timeline)))?;
        self.show_position()
    }

    /// The position comes last, so that a tall board does not push it off the screen.
    pub(super) fn show_state(&mut self, before: Option<&Board>) -> Result<(), Diagnostic> {
        self.host.show(&view::board(
            self.timeline.machine(),
            before,
            &[],
            self.host.style(),
        ))?;
        self.show_position()
    }

    fn show_position(&mut self) -> Result<(), Diagnostic> {
        let (position, style) = (self.timeline.position(), self.host.style());
        let in_solution = self
            .solution
            .as_ref()
            .and_then(|it| it.position(position, style));
        let in_script = || {
            self.path
                .as_ref()
                .map(|_| view::position(&self.timeline, style))
        };
        self.host
            .show(&in_solution.or_else(in_script).unwrap_or_default())
    }

    /// Gives the breakpoints that ended the move.
    fn go(&mut self, movement: Move) -> Result<Vec<Hit>, Diagnostic> {
        match movement {
            Move::Step(count) if self.has_swipes_left() => return self.take_swipes(count, false),
            Move::Continue if self.has_swipes_left() => return self.take_swipes(usize::MAX, true),
            Move::Continue => return self.timeline.run_forward(&self.breakpoints, self.host),
            Move::Reverse => return self.timeline.run_backward(&self.breakpoints, self.host),
            Move::Step(count) => self.timeline.step(count, self.host)?,
            Move::Back(count) => {
                self.timeline
                    .back_to(self.timeline.position().saturating_sub(count));
            }
            Move::Goto(line) => self.timeline.go_to(line, self.host)?,
            Move::Reset => self.timeline.back_to(0),
        }
        Ok(Vec::new())
    }

    fn has_swipes_left(&self) -> bool {
        self.solution
            .as_ref()
            .is_some_and(|it| it.swipe_at(self.timeline.position()).is_some())
    }

    /// Takes swipes of the solution. If `watches`, it stops where a value hits a breakpoint.
    fn take_swipes(&mut self, mut count: usize, watches: bool) -> Result<Vec<Hit>, Diagnostic> {
        let mut hits = Vec::new();
        while count > 0
            && hits.is_empty()
            && let Some(solution) = &self.solution
            && let Some(swipe) = solution.swipe_at(self.timeline.position())
        {
            let mut before = self.timeline.now().clone();
            self.timeline.insert(swipe.clone())?;
            if watches {
                let (steps, end) = (&self.timeline.steps, self.timeline.position());
                hits = self
                    .breakpoints
                    .next_change(steps, &mut before, end, self.host)?;
            }
            count -= 1;
        }
        // One Enter too many must not run on into the script.
        if !self.has_swipes_left() {
            self.repeat = None;
        }
        Ok(hits)
    }
}
