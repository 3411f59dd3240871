//! What is known of the positions that have been passed. It holds until an earlier step changes.

use super::steps::{Snapshot, Steps};
use crate::language::syntax::Statement;

/// Every list is in the order of its positions.
pub(super) struct Checkpoints {
    pub furthest: usize,
    checkpoints: Vec<Snapshot>,
    /// The position just after each `expect` of the script that failed.
    failures: Vec<usize>,
    /// Each typed `expect` that passed.
    kept: Vec<(usize, Statement)>,
}

impl Checkpoints {
    pub fn new(start: Snapshot) -> Self {
        Self { furthest: 0, checkpoints: vec![start], failures: Vec::new(), kept: Vec::new() }
    }

    /// The last checkpoint at or before a position.
    pub fn checkpoint(&self, position: usize) -> &Snapshot {
        &self.checkpoints[self.checkpoints.partition_point(|own| own.position <= position) - 1]
    }

    /// The position of the next new checkpoint, which a run must not jump over.
    pub fn due(&self, steps: &Steps) -> usize {
        steps.stretch_end(self.checkpoints.last().map_or(0, |last| last.position))
    }

    pub fn reach(&mut self, snapshot: &Snapshot, steps: &Steps) {
        self.furthest = self.furthest.max(snapshot.position);
        if snapshot.position >= self.due(steps) {
            self.checkpoints.push(snapshot.clone());
        }
    }

    pub fn note_failure(&mut self, position: usize) {
        if position > self.furthest {
            self.failures.push(position);
        }
    }

    pub fn has_failure_at(&self, position: usize) -> bool {
        self.failures.binary_search(&position).is_ok()
    }

    pub fn failure_before(&self, position: usize) -> Option<usize> {
        self.failures[..self.failures.partition_point(|&own| own < position)].last().copied()
    }

    pub fn keep(&mut self, position: usize, expectation: Statement) {
        self.kept.insert(self.kept_through(position), (position, expectation));
    }

    pub fn kept(&self) -> &[(usize, Statement)] {
        &self.kept
    }

    /// Removes and gives all that lies after a position.
    pub fn split_off(&mut self, position: usize) -> Self {
        let checkpoints = self.checkpoints.partition_point(|own| own.position <= position);
        let failures = self.failures.partition_point(|&own| own <= position);
        Self {
            furthest: std::mem::replace(&mut self.furthest, position),
            checkpoints: self.checkpoints.split_off(checkpoints),
            failures: self.failures.split_off(failures),
            kept: self.kept.split_off(self.kept_through(position)),
        }
    }

    /// Undoes [`Self::split_off`].
    pub fn append(&mut self, ahead: Self) {
        self.furthest = ahead.furthest;
        self.checkpoints.extend(ahead.checkpoints);
        self.failures.extend(ahead.failures);
        self.kept.extend(ahead.kept);
    }

    fn kept_through(&self, position: usize) -> usize {
        self.kept.partition_point(|(own, _)| *own <= position)
    }
}
