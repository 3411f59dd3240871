//! Moving along a timeline: by steps, to a line, or to the next stop in either direction.

use super::steps::STRETCH_STEPS;
use super::{Breakpoints, Hit, Observer, Timeline, check_interrupt, take};
use crate::language::diagnostic::Diagnostic;

/// Why a move ended. A move that fails has ended just before the step at fault.
pub(crate) enum Halt {
    /// It went as far as it was asked to, or as far as there are steps.
    Arrived,
    Stopped(Vec<Hit>),
}

impl Timeline {
    pub fn step(&mut self, count: usize, observer: &mut dyn Observer) -> Result<(), Diagnostic> {
        let end = self.position().saturating_add(count);
        while self.position() < end && self.stride(end, observer)? {}
        Ok(())
    }

    /// Goes to just before a line's first step. Steps that were passed before are silent.
    pub fn go_to(&mut self, line: usize, observer: &mut dyn Observer) -> Result<(), Diagnostic> {
        let target = self.steps.position_of(line);
        if target < self.position() {
            self.back_to(target);
            return Ok(());
        }
        self.now = self.snapshot_at(target.min(self.checkpoints.furthest));
        self.step(target - self.position(), observer)?;
        let in_the_way = self.script().error().filter(|error| error.line() < Some(line));
        in_the_way.cloned().map_or(Ok(()), Err)
    }

    /// Goes forward to the next stop, or to the end.
    pub fn proceed(
        &mut self,
        stops: &mut Breakpoints,
        observer: &mut dyn Observer,
    ) -> Result<Halt, Diagnostic> {
        let next_line = stops.lines(&self.steps).filter(|&at| at > self.position()).min();
        loop {
            let end = (self.position() + STRETCH_STEPS).min(next_line.unwrap_or(usize::MAX));
            let mut change = None;
            stops.scan(&self.steps, &self.now, end, observer, &mut |at| {
                change = Some(at);
                false
            })?;
            let end = change.unwrap_or(end);
            while self.position() < end {
                if !self.stride(end, observer)? {
                    return Ok(Halt::Arrived);
                }
                if self.checkpoints.has_failure_at(self.position()) {
                    return self.stopped(stops, observer);
                }
            }
            if change.is_some() || next_line == Some(end) {
                return self.stopped(stops, observer);
            }
        }
    }

    /// Goes back to the last stop, or to the start. If it is interrupted, it has not moved.
    pub fn reverse(
        &mut self,
        stops: &mut Breakpoints,
        observer: &mut dyn Observer,
    ) -> Result<Halt, Diagnostic> {
        let lines = stops.lines(&self.steps).filter(|&at| at < self.position());
        let floor =
            lines.chain(self.checkpoints.failure_before(self.position())).max().unwrap_or(0);
        let mut end = self.position().saturating_sub(1);
        let mut change = None;
        while change.is_none() && end > floor {
            check_interrupt(observer)?;
            let checkpoint = self.checkpoints.checkpoint(end - 1);
            stops.scan(&self.steps, checkpoint, end, observer, &mut |at| {
                change = Some(at);
                true
            })?;
            end = checkpoint.position;
        }
        let target = change.unwrap_or(0).max(floor);
        let hits = self.hits_at(target, stops, observer)?;
        self.back_to(target);
        Ok(if hits.is_empty() { Halt::Arrived } else { Halt::Stopped(hits) })
    }

    /// Takes some operations or one command, not past `end`. Says whether there was a step to take.
    fn stride(&mut self, end: usize, observer: &mut dyn Observer) -> Result<bool, Diagnostic> {
        check_interrupt(observer)?;
        let end = end.min(self.checkpoints.due(&self.steps));
        self.steps.hurry(&mut self.now, end);
        let Some(statement) = self.steps.statement(self.position()) else {
            return self.script().error().cloned().map_or(Ok(false), Err);
        };
        let outcome = take(&mut self.now.machine, &statement, observer);
        match outcome {
            Ok(verdict) => {
                self.now.position += 1;
                if verdict == Some(false) {
                    self.checkpoints.note_failure(self.position());
                }
            }
            // The operation before this one may have been hurried over.
            Err(_) => self.now = self.snapshot_at(self.position()),
        }
        self.checkpoints.reach(&self.now, &self.steps);
        outcome.map(|_| true)
    }

    fn stopped(
        &self,
        stops: &mut Breakpoints,
        observer: &mut dyn Observer,
    ) -> Result<Halt, Diagnostic> {
        self.hits_at(self.position(), stops, observer).map(Halt::Stopped)
    }

    fn hits_at(
        &self,
        position: usize,
        stops: &mut Breakpoints,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let before = self.snapshot_at(position.saturating_sub(1));
        let mut after = before.clone();
        self.steps.replay(&mut after, position);
        let mut hits = stops.hits(&self.steps, &before.machine, &after, observer)?;
        hits.extend(self.checkpoints.has_failure_at(position).then_some(Hit::FailedExpect));
        Ok(hits)
    }
}
