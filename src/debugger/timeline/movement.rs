//! Moving along a timeline: by steps, to a line, or to the next breakpoint in either direction.
//! A move that fails has ended just before the step at fault.

use super::steps::CHECKPOINT_STEPS;
use super::{Breakpoints, Hit, Timeline};
use crate::debugger::error::check_interrupt;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::Sink;

impl Timeline {
    pub fn step(&mut self, count: usize, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let end = self.position().saturating_add(count);
        while self.position() < end && self.advance(end, sink)? {}
        Ok(())
    }

    /// Goes to just before a line's first step. Steps that were passed before are silent.
    pub fn go_to(&mut self, line: usize, sink: &mut dyn Sink) -> Result<(), Diagnostic> {
        let target = self.steps.position_of(line);
        if target < self.position() {
            self.back_to(target);
            return Ok(());
        }
        self.now = self.snapshot_at(target.min(self.visited.furthest));
        self.step(target - self.position(), sink)?;
        let in_the_way = self.script().error().filter(|error| error.line() < Some(line));
        in_the_way.cloned().map_or(Ok(()), Err)
    }

    /// Goes forward to the next breakpoint and gives the hits there, or goes to the end.
    pub fn run_forward(
        &mut self,
        breakpoints: &Breakpoints,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let lines = breakpoints.line_positions(&self.steps);
        let next_line = lines.filter(|&at| at > self.position()).min();
        let mut window = 1;
        loop {
            let end = (self.position() + widen(&mut window)).min(next_line.unwrap_or(usize::MAX));
            let change = breakpoints.next_change(&self.steps, &mut self.now.clone(), end, sink)?;
            let end = change.unwrap_or(end);
            while self.position() < end {
                if !self.advance(end, sink)? {
                    return Ok(Vec::new());
                }
                if self.visited.has_failure_at(self.position()) {
                    return self.hits_at(self.position(), breakpoints, sink);
                }
            }
            if change.is_some() || next_line == Some(end) {
                return self.hits_at(self.position(), breakpoints, sink);
            }
        }
    }

    /// Goes back to the last breakpoint and gives the hits there, or goes to the start. If it
    /// fails, it has not moved.
    pub fn run_backward(
        &mut self,
        breakpoints: &Breakpoints,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let lines = breakpoints.line_positions(&self.steps).filter(|&at| at < self.position());
        let failure = self.visited.failure_before(self.position());
        let floor = lines.chain(failure).max().unwrap_or(0);
        let (mut end, mut change) = (self.position().saturating_sub(1), None);
        let mut window = 1;
        check_interrupt(sink)?;
        while breakpoints.has_query() && change.is_none() && end > floor {
            let checkpoint = self.visited.at_or_before(end - 1).position;
            let start = end.saturating_sub(widen(&mut window)).max(checkpoint).max(floor);
            let mut snapshot = self.snapshot_at(start);
            while let Some(at) = breakpoints.next_change(&self.steps, &mut snapshot, end, sink)? {
                change = Some(at);
            }
            check_interrupt(sink)?;
            end = start;
        }
        let target = change.unwrap_or(floor);
        let hits = self.hits_at(target, breakpoints, sink)?;
        self.back_to(target);
        Ok(hits)
    }

    /// The breakpoints that are hit at a position that has been reached.
    pub fn hits_at(
        &self,
        position: usize,
        breakpoints: &Breakpoints,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let before = self.snapshot_at(position.saturating_sub(1));
        let mut after = before.clone();
        self.steps.replay(&mut after, position);
        let mut hits = breakpoints.hits(&self.steps, &before.machine, &after, sink)?;
        hits.extend(self.visited.has_failure_at(position).then_some(Hit::FailedExpect));
        Ok(hits)
    }

    /// Takes some operations or one command, not past `end`. Says whether there was a step to take.
    fn advance(&mut self, end: usize, sink: &mut dyn Sink) -> Result<bool, Diagnostic> {
        check_interrupt(sink)?;
        let end = end.min(self.visited.next_due(&self.steps));
        self.steps.apply_operations(&mut self.now, end);
        let Some(statement) = self.steps.statement(self.position()) else {
            return self.script().error().cloned().map_or(Ok(false), Err);
        };
        let outcome = self.execute(&statement, sink);
        match outcome {
            Ok(has_held) => {
                self.now.position += 1;
                if has_held == Some(false) {
                    self.visited.add_failure(self.position());
                }
            }
            // The operation before this one may have been in a batch, which left no record of it.
            Err(_) => self.now = self.snapshot_at(self.position()),
        }
        self.visited.record(&self.now, &self.steps);
        outcome.map(|_| true)
    }
}

/// How many steps to scan next for a changed value. The first scans are short, so that a near stop
/// does not cost a thousand searches for `best N`.
fn widen(window: &mut usize) -> usize {
    std::mem::replace(window, CHECKPOINT_STEPS.min(2 * *window))
}
