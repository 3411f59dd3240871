//! What is known of the positions that have been passed. It holds until an earlier step changes.

use std::collections::BTreeMap;

use super::steps::{Snapshot, Steps};
use crate::language::syntax::Statement;

/// Every list is in the order of its positions.
pub(super) struct VisitedPositions {
    pub furthest: usize,
    snapshots: Vec<Snapshot>,
    /// The position just after each `expect` of the script that failed.
    failures: Vec<usize>,
    /// The typed `expect`s that passed at each position, as lines of a script.
    expectations: BTreeMap<usize, String>,
}

impl VisitedPositions {
    pub fn new(start: Snapshot) -> Self {
        let expectations = BTreeMap::new();
        Self { furthest: 0, snapshots: vec![start], failures: Vec::new(), expectations }
    }

    pub fn at_or_before(&self, position: usize) -> &Snapshot {
        &self.snapshots[self.snapshots.partition_point(|own| own.position <= position) - 1]
    }

    /// The position of the next new checkpoint, which a run must not jump over.
    pub fn next_due(&self, steps: &Steps) -> usize {
        steps.checkpoint_after(self.snapshots.last().map_or(0, |last| last.position))
    }

    /// Notes that a position was reached, and keeps its snapshot if a checkpoint is due.
    pub fn record(&mut self, snapshot: &Snapshot, steps: &Steps) {
        self.furthest = self.furthest.max(snapshot.position);
        if snapshot.position >= self.next_due(steps) {
            self.snapshots.push(snapshot.clone());
        }
    }

    pub fn add_failure(&mut self, position: usize) {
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

    pub fn add_expectation(&mut self, position: usize, expectation: &Statement) {
        self.expectations.entry(position).or_default().extend([&expectation.to_string(), "\n"]);
    }

    pub fn expectations_at(&self, position: usize) -> &str {
        self.expectations.get(&position).map_or("", String::as_str)
    }

    pub fn forget_after(&mut self, position: usize) {
        self.furthest = position;
        self.snapshots.truncate(self.snapshots.partition_point(|own| own.position <= position));
        self.failures.truncate(self.failures.partition_point(|&own| own <= position));
        self.expectations.split_off(&(position + 1));
    }
}
