//! Moving along a timeline: by steps, to a line, or to the next breakpoint in either direction.
//! A move that fails has ended just before the step at fault.

use super::steps::CHECKPOINT_STEPS;
use super::{Breakpoints, Hit, Timeline};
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
        self.now = self.snapshot_at(target.min(self.furthest));
        self.step(target - self.position(), sink)?;
        let in_the_way = self
            .script()
            .error
            .as_ref()
            .filter(|error| error.line() < Some(line));
        in_the_way.cloned().map_or(Ok(()), Err)
    }

    /// Goes forward to the next breakpoint and gives the hits there, or goes to the end.
    pub fn run_forward(
        &mut self,
        breakpoints: &Breakpoints,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let lines = self.line_hits(breakpoints).map(|(at, _)| at);
        let next_line = lines
            .filter(|&at| at > self.position())
            .min()
            .unwrap_or(usize::MAX);
        let mut window = 1;
        loop {
            let (mut ahead, end) = (self.now.clone(), self.position() + widen(&mut window));
            let changes =
                breakpoints.next_change(&self.steps, &mut ahead, end.min(next_line), sink)?;
            let end = if changes.is_empty() {
                end.min(next_line)
            } else {
                ahead.position
            };
            while self.position() < end {
                if !self.advance(end, sink)? {
                    return Ok(Vec::new());
                }
                // An `expect` changes no value.
                if self.failures.contains(&self.position()) {
                    return Ok(self.hits_here(Vec::new(), breakpoints));
                }
            }
            if !changes.is_empty() || end == next_line {
                return Ok(self.hits_here(changes, breakpoints));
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
        let lines = self.line_hits(breakpoints).map(|(at, _)| at);
        let stops = lines.chain(self.failures.iter().copied());
        let mut target = stops.filter(|&at| at < self.position()).max().unwrap_or(0);
        // The step that leads to that stop may have changed a value too.
        let (floor, mut end) = (target.saturating_sub(1), self.position().saturating_sub(1));
        let (mut changes, mut window) = (Vec::new(), 1);
        while breakpoints.has_query() && changes.is_empty() && end > floor {
            sink.check_interrupt()?;
            let checkpoint = self.checkpoint_at(end - 1).position;
            let start = end
                .saturating_sub(widen(&mut window))
                .max(checkpoint)
                .max(floor);
            let mut snapshot = self.snapshot_at(start);
            while let hits = breakpoints.next_change(&self.steps, &mut snapshot, end, sink)?
                && !hits.is_empty()
            {
                (target, changes) = (snapshot.position, hits);
            }
            end = start;
        }
        sink.check_interrupt()?;
        self.back_to(target);
        Ok(self.hits_here(changes, breakpoints))
    }

    /// The changes, and the other reasons to stop at the present position.
    fn hits_here(&self, mut hits: Vec<Hit>, breakpoints: &Breakpoints) -> Vec<Hit> {
        let lines = self
            .line_hits(breakpoints)
            .filter(|&(at, _)| at == self.position());
        hits.extend(lines.map(|(_, hit)| hit));
        hits.extend(
            self.failures
                .contains(&self.position())
                .then_some(Hit::FailedExpect),
        );
        hits
    }

    /// Where each breakpoint on a line is hit. An edit may have left one with no step after it.
    fn line_hits(&self, breakpoints: &Breakpoints) -> impl Iterator<Item = (usize, Hit)> {
        let hit = |(number, line)| (self.steps.position_of(line), Hit::Line { number, line });
        breakpoints
            .lines()
            .map(hit)
            .filter(|&(at, _)| at < self.steps.len())
    }

    /// Takes some operations or one command, not past `end`. Says whether there was a step to take.
    fn advance(&mut self, end: usize, sink: &mut dyn Sink) -> Result<bool, Diagnostic> {
        sink.check_interrupt()?;
        let end = end.min(self.next_checkpoint());
        self.steps.apply_operations(&mut self.now, end);
        let Some(statement) = self.steps.statement(self.position()) else {
            return self.script().error.clone().map_or(Ok(false), Err);
        };
        let outcome = self.execute(&statement, sink);
        match outcome {
            Ok(has_held) => {
                self.now.position += 1;
                self.failures
                    .extend((has_held == Some(false)).then_some(self.now.position));
            }
            // The operation before this one may have been in a batch, which left no record of it.
            Err(_) => self.now = self.snapshot_at(self.position()),
        }
        self.record();
        outcome.map(|_| true)
    }
}

/// How many steps to scan next for a changed value. The first scans are short, so that a near stop
/// does not cost a thousand searches for `best N`.
fn widen(window: &mut usize) -> usize {
    std::mem::replace(window, CHECKPOINT_STEPS.min(2 * *window))
}
