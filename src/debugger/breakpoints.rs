//! Breakpoints, and running a timeline to the nearest one. Whether a breakpoint is hit at a
//! position depends on the steps alone, so `:continue` and `:reverse` stop at the same positions.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::place::NamedPlace;
use super::timeline::{CHECKPOINT_STEPS, Snapshot, StepSequence, Timeline};
use crate::language::analysis::ValueCache;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Machine, Sink, Value};
use crate::language::syntax::{Condition, Query};

/// A query's value. It is `None` for a cell off the board, or a count from a key that the layout lacks.
type QueryValue = Option<Arc<Value>>;

#[derive(Clone)]
pub(super) enum Breakpoint {
    At(NamedPlace),
    When(Condition),
    Watch(Query),
}

impl Breakpoint {
    pub fn query(&self) -> Option<&Query> {
        match self {
            Self::At(_) => None,
            Self::When(condition) => Some(&condition.query),
            Self::Watch(query) => Some(query),
        }
    }

    /// Whether a step that takes the query from one value to the other hits this breakpoint.
    fn is_hit(&self, before: Option<&Value>, after: Option<&Value>) -> bool {
        match self {
            Self::At(_) => false,
            Self::When(condition) => {
                after.is_some_and(|value| condition.holds(value))
                    && !before.is_some_and(|value| condition.holds(value))
            }
            Self::Watch(_) => before != after,
        }
    }
}

/// A reason to stop at a position. The `number` is that of the breakpoint.
#[derive(Debug, PartialEq)]
pub(super) enum Hit {
    Change {
        number: usize,
        query: String,
        before: QueryValue,
        after: QueryValue,
    },
    Place {
        number: usize,
        place: String,
    },
    FailedExpect,
}

impl Hit {
    /// Whether the value that changed is the whole board.
    pub fn is_board_change(&self) -> bool {
        match self {
            Self::Change { before, .. } => matches!(before.as_deref(), Some(Value::Board(_))),
            Self::Place { .. } | Self::FailedExpect => false,
        }
    }
}

/// The breakpoints, each under a number that is never used again.
#[derive(Default)]
pub(super) struct Breakpoints {
    by_number: BTreeMap<usize, Breakpoint>,
    last_number: usize,
    cache: ValueCache,
}

/// A breakpoint on a query, with that query's latest value.
struct WatchedValue<'a> {
    number: usize,
    breakpoint: &'a Breakpoint,
    query: &'a Query,
    value: QueryValue,
}

impl Breakpoints {
    /// Returns the new breakpoint's number.
    pub fn add(&mut self, breakpoint: Breakpoint) -> usize {
        self.last_number += 1;
        self.by_number.insert(self.last_number, breakpoint);
        self.last_number
    }

    pub fn remove(&mut self, number: usize) -> Option<Breakpoint> {
        self.by_number.remove(&number)
    }

    /// Returns how many there were.
    pub fn remove_all(&mut self) -> usize {
        std::mem::take(&mut self.by_number).len()
    }

    pub fn by_number(&self) -> &BTreeMap<usize, Breakpoint> {
        &self.by_number
    }

    /// The number and the place of each breakpoint that is on a line or a case.
    pub fn places(&self) -> impl Iterator<Item = (usize, &NamedPlace)> {
        self.by_number
            .iter()
            .filter_map(|(&number, breakpoint)| match breakpoint {
                Breakpoint::At(place) => Some((number, place)),
                Breakpoint::When(_) | Breakpoint::Watch(_) => None,
            })
    }

    /// Goes forward to the next breakpoint and returns the hits there, or goes to the end.
    ///
    /// It looks ahead for a changed value without output, and then takes those steps with output.
    pub fn run_forward(
        &self,
        timeline: &mut Timeline,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let next_place = self
            .place_positions(timeline)
            .filter(|&position| position > timeline.position())
            .min()
            .unwrap_or(usize::MAX);
        let mut window = 1;
        loop {
            let mut end = next_place.min(timeline.position() + window);
            let mut ahead = timeline.now().clone();
            let changes = self.next_changes(timeline.steps(), &mut ahead, end, sink)?;
            if !changes.is_empty() {
                end = ahead.position;
            }
            while timeline.position() < end {
                if !timeline.advance(end, sink)? {
                    return Ok(Vec::new());
                }
                if timeline.has_failed_expect_at(timeline.position()) {
                    // An `expect` changes no value, so any changes lie further ahead.
                    return Ok(self.hits_here(timeline, Vec::new()));
                }
            }
            if !changes.is_empty() || end == next_place {
                return Ok(self.hits_here(timeline, changes));
            }
            window = widened(window);
        }
    }

    /// Goes back to the last breakpoint and returns the hits there, or goes to the start. If it
    /// fails, the timeline has not moved.
    ///
    /// Steps cannot be undone, so it replays ever earlier windows of them to find a changed value.
    pub fn run_backward(
        &self,
        timeline: &mut Timeline,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let mut target = self
            .place_positions(timeline)
            .filter(|&position| position < timeline.position())
            .chain(timeline.last_failed_expect_before(timeline.position()))
            .max()
            .unwrap_or(0);
        // The step that leads to that target may have changed a value too.
        let earliest = target.saturating_sub(1);
        // A change in the step that led here is passed over, or the move would not leave this position.
        let mut end = timeline.position().saturating_sub(1);
        let mut changes = Vec::new();
        let mut window = 1;
        while self.has_query() && changes.is_empty() && end > earliest {
            sink.check_interrupt()?;
            let checkpoint = timeline.checkpoint_at(end - 1).position;
            let start = end.saturating_sub(window).max(checkpoint).max(earliest);
            let mut snapshot = timeline.snapshot_at(start);
            // The window may hold several changes, of which the last is the nearest.
            loop {
                let found = self.next_changes(timeline.steps(), &mut snapshot, end, sink)?;
                if found.is_empty() {
                    break;
                }
                target = snapshot.position;
                changes = found;
            }
            end = start;
            window = widened(window);
        }
        sink.check_interrupt()?;
        timeline.back_to(target);
        Ok(self.hits_here(timeline, changes))
    }

    /// Takes a snapshot forward until a step hits breakpoints on queries, and returns those hits.
    /// There are none if it reaches `end`, or a step that fails.
    pub fn next_changes(
        &self,
        steps: &StepSequence,
        snapshot: &mut Snapshot,
        end: usize,
        sink: &mut dyn Sink,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let mut watched_values = self.watched_values(&snapshot.machine, sink)?;
        let mut hits = Vec::new();
        if watched_values.is_empty() {
            return Ok(hits);
        }
        let end = end.min(steps.len());
        while hits.is_empty() && snapshot.position < end {
            if !steps.take_quickly(snapshot) {
                break;
            }
            for watched in &mut watched_values {
                let after = self.value(watched.query, &snapshot.machine, sink)?;
                let before = watched.value.take();
                if watched
                    .breakpoint
                    .is_hit(before.as_deref(), after.as_deref())
                {
                    hits.push(Hit::Change {
                        number: watched.number,
                        query: watched.query.to_string(),
                        before,
                        after: after.clone(),
                    });
                }
                watched.value = after;
            }
        }
        Ok(hits)
    }

    fn has_query(&self) -> bool {
        self.by_number
            .values()
            .any(|breakpoint| breakpoint.query().is_some())
    }

    fn watched_values(
        &self,
        machine: &Machine,
        sink: &mut dyn Sink,
    ) -> Result<Vec<WatchedValue<'_>>, Diagnostic> {
        let mut watched_values = Vec::new();
        for (&number, breakpoint) in &self.by_number {
            if let Some(query) = breakpoint.query() {
                watched_values.push(WatchedValue {
                    number,
                    breakpoint,
                    query,
                    value: self.value(query, machine, sink)?,
                });
            }
        }
        Ok(watched_values)
    }

    /// Fails if a count or a search cannot finish.
    fn value(
        &self,
        query: &Query,
        machine: &Machine,
        sink: &mut dyn Sink,
    ) -> Result<QueryValue, Diagnostic> {
        let Ok(question) = machine.question(query) else {
            return Ok(None);
        };
        let value = self
            .cache
            .answer(machine, &question, &mut |fraction| sink.progress(fraction))?;
        Ok(Some(value))
    }

    /// All the reasons to stop at the present position, given the values that changed there.
    fn hits_here(&self, timeline: &Timeline, changes: Vec<Hit>) -> Vec<Hit> {
        let mut hits = changes;
        for (number, place) in self.places() {
            if place.breakpoint_position(timeline.steps()) == Some(timeline.position()) {
                let place = place.to_string();
                hits.push(Hit::Place { number, place });
            }
        }
        if timeline.has_failed_expect_at(timeline.position()) {
            hits.push(Hit::FailedExpect);
        }
        hits
    }

    fn place_positions(&self, timeline: &Timeline) -> impl Iterator<Item = usize> {
        self.places()
            .filter_map(|(_, place)| place.breakpoint_position(timeline.steps()))
    }
}

/// A window is the number of steps that are scanned at a time for a changed value. It starts at one
/// and doubles, so that a stop nearby does not cost a thousand searches for `best N`.
fn widened(window: usize) -> usize {
    CHECKPOINT_STEPS.min(2 * window)
}
