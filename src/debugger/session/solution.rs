//! `:solve`, and stepping through the swipes that it finds.

use super::Session;
use crate::debugger::command::Move;
use crate::debugger::host::HostSink;
use crate::debugger::solution::Solution;
use crate::debugger::timeline::Hit;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::machine::Sink;
use crate::language::solve::{self, SearchResult};
use crate::language::syntax::Condition;

impl Session<'_> {
    pub(super) fn solve(&mut self, condition: &Condition) -> Result<(), Diagnostic> {
        let mut sink = HostSink::new(self.host);
        let progress = &mut |fraction| sink.progress(fraction);
        let swipes = match solve::solve(self.timeline.machine(), condition, None, progress)? {
            SearchResult::Solved(swipes) => swipes,
            SearchResult::Impossible(proof) => return Err(proof.into()),
        };
        self.cancel_stepping();
        // As from `ops solve`, a program gets one line, even if it is empty.
        if !swipes.is_empty() || !self.host.stdout_style().is_terminal {
            self.host.print(&(solve::as_script(&swipes) + "\n"))?;
        }
        let condition = shortened(&condition.to_string(), 60);
        if swipes.is_empty() {
            return self.info(&format!("{condition} is already true"));
        }
        let count = counted(swipes.len(), "swipe");
        self.solution = Some(Solution::new(self.timeline.position(), &swipes, condition));
        self.repeat = Some(Move::Step(1));
        self.info(&format!("{count}; Enter takes the next, and `:continue` takes all"))
    }

    pub(super) fn swipes_left(&self) -> usize {
        let end = self.solution.as_ref().map_or(0, |it| it.start + it.swipes.len());
        end.saturating_sub(self.timeline.position())
    }

    /// Takes swipes for `:step` or `:continue`. Gives the breakpoints that ended the move.
    pub(super) fn follow_solution(&mut self, movement: Move) -> Result<Vec<Hit>, Diagnostic> {
        let Some(solution) = &self.solution else { return Ok(Vec::new()) };
        let count = if let Move::Step(count) = movement { count } else { usize::MAX };
        let mut hits = Vec::new();
        for swipe in solution.swipes[self.timeline.position() - solution.start..].iter().take(count)
        {
            self.timeline.insert(swipe)?;
            if let Move::Continue = movement {
                let (now, sink) = (self.timeline.position(), &mut HostSink::new(self.host));
                hits = self.timeline.hits_at(now, &self.breakpoints, sink)?;
                hits.retain(|hit| matches!(hit, Hit::Change { .. }));
            }
            if !hits.is_empty() {
                break;
            }
        }
        // One Enter too many must not run on into the script.
        if self.swipes_left() == 0 {
            self.repeat = None;
        }
        Ok(hits)
    }
}
