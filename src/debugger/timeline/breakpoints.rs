//! Breakpoints. Where they are hit depends on the steps alone, so both directions find the same.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::steps::{Snapshot, Steps};
use crate::language::analysis::ValueCache;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Machine, Sink, Value};
use crate::language::syntax::{Condition, Query};

/// A line has no value, and neither has a cell off the board or a count from a missing key.
type QueryValue = Option<Arc<Value>>;

pub(crate) enum Breakpoint {
    Line(usize),
    When(Condition),
    Watch(Query),
}

/// A reason to stop at a position.
#[derive(Debug, PartialEq)]
pub(crate) enum Hit {
    /// With the breakpoint's number.
    Line(usize),
    Change {
        number: usize,
        before: QueryValue,
        after: QueryValue,
    },
    FailedExpect,
}

/// The breakpoints, each under a number that is never used again.
#[derive(Default)]
pub(crate) struct Breakpoints {
    by_number: BTreeMap<usize, Breakpoint>,
    last_number: usize,
    cache: ValueCache,
}

impl Breakpoints {
    /// Gives the breakpoint's number.
    pub fn add(&mut self, breakpoint: Breakpoint) -> usize {
        self.last_number += 1;
        self.by_number.insert(self.last_number, breakpoint);
        self.last_number
    }

    pub fn remove(&mut self, number: usize) -> Option<Breakpoint> {
        self.by_number.remove(&number)
    }

    /// Says how many there were.
    pub fn clear(&mut self) -> usize {
        std::mem::take(&mut self.by_number).len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Breakpoint)> {
        self.by_number.iter().map(|(&number, breakpoint)| (number, breakpoint))
    }

    pub fn get(&self, number: usize) -> Option<&Breakpoint> {
        self.by_number.get(&number)
    }

    pub(super) fn line_positions(&self, steps: &Steps) -> impl Iterator<Item = usize> {
        self.by_number.values().filter_map(|breakpoint| breakpoint.position(steps))
    }

    pub(super) fn has_query(&self) -> bool {
        self.by_number.values().any(|breakpoint| breakpoint.query().is_some())
    }

    /// Takes the snapshot to the next position, through `end`, at which a value hits a breakpoint.
    pub(super) fn next_change(
        &self,
        steps: &Steps,
        snapshot: &mut Snapshot,
        end: usize,
        sink: &mut dyn Sink,
    ) -> Result<Option<usize>, Diagnostic> {
        let mut values = self.values(&snapshot.machine, sink)?;
        while self.has_query()
            && snapshot.position < end.min(steps.len())
            && steps.apply_one(snapshot)
        {
            for (breakpoint, before) in self.by_number.values().zip(&mut values) {
                let after = self.value(breakpoint, &snapshot.machine, sink)?;
                if breakpoint.is_hit_by(before, &after) {
                    return Ok(Some(snapshot.position));
                }
                *before = after;
            }
        }
        Ok(None)
    }

    /// The breakpoints that are hit at a snapshot, given the machine one step before it.
    pub(super) fn hits(
        &self,
        steps: &Steps,
        before: &Machine,
        snapshot: &Snapshot,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let before = self.values(before, sink)?;
        let after = self.values(&snapshot.machine, sink)?;
        let hit = |((number, breakpoint), (before, after)): ((usize, &Breakpoint), _)| {
            if breakpoint.position(steps) == Some(snapshot.position) {
                return Some(Hit::Line(number));
            }
            breakpoint.is_hit_by(&before, &after).then_some(Hit::Change { number, before, after })
        };
        Ok(self.iter().zip(before.into_iter().zip(after)).filter_map(hit).collect())
    }

    /// A value for each breakpoint, in order.
    fn values(
        &self,
        machine: &Machine,
        sink: &mut dyn Sink,
    ) -> Result<Vec<QueryValue>, Diagnostic> {
        self.by_number.values().map(|breakpoint| self.value(breakpoint, machine, sink)).collect()
    }

    /// Fails if a count or a search cannot finish.
    fn value(
        &self,
        breakpoint: &Breakpoint,
        machine: &Machine,
        sink: &mut dyn Sink,
    ) -> Result<QueryValue, Diagnostic> {
        let Some(Ok(question)) = breakpoint.query().map(|query| machine.question(query)) else {
            return Ok(None);
        };
        self.cache.answer(machine, &question, &mut |fraction| sink.progress(fraction)).map(Some)
    }
}

impl Breakpoint {
    pub fn query(&self) -> Option<&Query> {
        match self {
            Self::Line(_) => None,
            Self::When(condition) => Some(&condition.query),
            Self::Watch(query) => Some(query),
        }
    }

    /// An edit may have left a line with no step after it.
    fn position(&self, steps: &Steps) -> Option<usize> {
        let Self::Line(line) = *self else { return None };
        Some(steps.position_of(line)).filter(|&position| position < steps.len())
    }

    fn is_hit_by(&self, before: &QueryValue, after: &QueryValue) -> bool {
        match self {
            Self::Line(_) => false,
            Self::When(condition) => {
                let holds =
                    |value: &QueryValue| value.as_deref().is_some_and(|it| condition.holds(it));
                holds(after) && !holds(before)
            }
            Self::Watch(_) => before != after,
        }
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "before line {line}"),
            Self::When(condition) => write!(f, "when {condition}"),
            Self::Watch(query) => write!(f, "when {query} changes"),
        }
    }
}
