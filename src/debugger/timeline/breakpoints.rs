//! Breakpoints. Where they are hit depends on the steps alone, so both directions find the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::steps::{Snapshot, Steps};
use crate::language::analysis::ValueCache;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Machine, Sink, Value};
use crate::language::syntax::{Condition, Query};

/// A line has no value, and neither has a cell off the board or a count from a missing key.
type QueryValue = Option<Arc<Value>>;

#[derive(Clone)]
pub(crate) enum Breakpoint {
    Line(usize),
    When(Condition),
    Watch(Query),
}

/// A reason to stop at a position, with the number of its breakpoint.
#[derive(Debug, PartialEq)]
pub(crate) enum Hit {
    Change {
        number: usize,
        query: String,
        before: QueryValue,
        after: QueryValue,
    },
    Line {
        number: usize,
        line: usize,
    },
    FailedExpect,
}

/// The breakpoints, each under a number that is never used again.
#[derive(Default)]
pub(crate) struct Breakpoints {
    pub by_number: BTreeMap<usize, Breakpoint>,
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

    /// The number and the line of each breakpoint that has one.
    pub fn lines(&self) -> impl Iterator<Item = (usize, usize)> {
        self.by_number
            .iter()
            .filter_map(|(&number, breakpoint)| match breakpoint {
                Breakpoint::Line(line) => Some((number, *line)),
                Breakpoint::When(_) | Breakpoint::Watch(_) => None,
            })
    }

    pub fn has_query(&self) -> bool {
        self.lines().count() < self.by_number.len()
    }

    /// Takes the snapshot on until values hit breakpoints, but not past `end`, and gives those hits.
    pub fn next_change(
        &self,
        steps: &Steps,
        snapshot: &mut Snapshot,
        end: usize,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let values = self
            .by_number
            .values()
            .map(|it| self.value(it, &snapshot.machine, sink));
        let (mut values, mut hits) = (values.collect::<Result<Vec<_>, _>>()?, Vec::new());
        let end = if self.has_query() {
            end.min(steps.len())
        } else {
            0
        };
        while hits.is_empty() && snapshot.position < end && steps.apply_one(snapshot) {
            for ((&number, breakpoint), value) in self.by_number.iter().zip(&mut values) {
                let after = self.value(breakpoint, &snapshot.machine, sink)?;
                let before = std::mem::replace(value, after);
                if let Some(query) = breakpoint
                    .query()
                    .filter(|_| breakpoint.is_hit(&before, value))
                {
                    let (query, after) = (query.to_string(), value.clone());
                    hits.push(Hit::Change {
                        number,
                        query,
                        before,
                        after,
                    });
                }
            }
        }
        Ok(hits)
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
        self.cache
            .answer(machine, &question, &mut |fraction| sink.progress(fraction))
            .map(Some)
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

    fn is_hit(&self, before: &QueryValue, after: &QueryValue) -> bool {
        let Self::When(condition) = self else {
            return before != after;
        };
        let holds = |value: &QueryValue| value.as_deref().is_some_and(|it| condition.holds(it));
        holds(after) && !holds(before)
    }
}

impl Hit {
    /// Whether the value that changed is the whole board.
    pub fn is_of_board(&self) -> bool {
        matches!(self, Self::Change { before: Some(value), .. } if matches!(**value, Value::Board(_)))
    }
}
