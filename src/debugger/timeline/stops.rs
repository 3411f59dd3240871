//! The places where a run waits. They depend on the steps alone, so both directions find the same.

use std::fmt;
use std::rc::Rc;

use super::Observer;
use super::steps::{Snapshot, Steps};
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::{Machine, Value};
use crate::language::syntax::Condition;
use crate::language::syntax::Query;

pub(crate) enum Stop {
    Line(usize),
    When(Condition),
    Watch(Query),
}

/// A query's value. A cell off the board has none, and neither has a count from a missing key.
pub(crate) type Reading = Option<Rc<Value>>;

/// A reason to wait at a position.
#[derive(Debug, PartialEq)]
pub(crate) enum Hit {
    /// With the stop's number.
    Line(usize),
    Change {
        number: usize,
        before: Reading,
        after: Reading,
    },
    FailedExpect,
}

/// The stops, each under a number that is never used again.
#[derive(Default)]
pub(crate) struct Breakpoints {
    entries: Vec<Entry>,
    last_number: usize,
}

struct Entry {
    number: usize,
    stop: Stop,
    /// A count is slow, and holds for as long as the keypad does.
    count: Option<(Keypad, Reading)>,
}

impl Breakpoints {
    /// Gives the stop's number.
    pub fn add(&mut self, stop: Stop) -> usize {
        self.last_number += 1;
        self.entries.push(Entry { number: self.last_number, stop, count: None });
        self.last_number
    }

    pub fn remove(&mut self, number: usize) -> Option<Stop> {
        let index = self.entries.iter().position(|entry| entry.number == number)?;
        Some(self.entries.remove(index).stop)
    }

    /// Says how many there were.
    pub fn clear(&mut self) -> usize {
        self.entries.drain(..).count()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Stop)> {
        self.entries.iter().map(|entry| (entry.number, &entry.stop))
    }

    pub fn get(&self, number: usize) -> Option<&Stop> {
        self.iter().find_map(|(own, stop)| (own == number).then_some(stop))
    }

    /// The positions of the stops at lines.
    pub(super) fn lines(&self, steps: &Steps) -> impl Iterator<Item = usize> {
        self.iter().filter_map(|(_, stop)| stop.position(steps))
    }

    /// Tells `found` of each position after `start`, through `end`, at which a value makes the run
    /// wait, for as long as it asks for more.
    pub(super) fn scan(
        &mut self,
        steps: &Steps,
        start: &Snapshot,
        end: usize,
        observer: &mut dyn Observer,
        found: &mut dyn FnMut(usize) -> bool,
    ) -> Result<(), Diagnostic> {
        if self.iter().all(|(_, stop)| stop.query().is_none()) {
            return Ok(());
        }
        let mut snapshot = start.clone();
        let mut readings = self.read(&snapshot.machine, observer)?;
        while snapshot.position < end.min(steps.len()) && steps.skim(&mut snapshot) {
            let mut is_hit = false;
            for (entry, before) in self.entries.iter_mut().zip(&mut readings) {
                let after = entry.read(&snapshot.machine, observer)?;
                is_hit |= entry.stop.is_set_off(before, &after);
                *before = after;
            }
            if is_hit && !found(snapshot.position) {
                break;
            }
        }
        Ok(())
    }

    /// The stops that hold at a moment, given the machine one step before it.
    pub(super) fn hits(
        &mut self,
        steps: &Steps,
        before: &Machine,
        snapshot: &Snapshot,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Hit>, Diagnostic> {
        let (before, after) =
            (self.read(before, observer)?, self.read(&snapshot.machine, observer)?);
        let hit = |((number, stop), (before, after)): ((usize, &Stop), _)| {
            if stop.position(steps) == Some(snapshot.position) {
                return Some(Hit::Line(number));
            }
            stop.is_set_off(&before, &after).then_some(Hit::Change { number, before, after })
        };
        Ok(self.iter().zip(before.into_iter().zip(after)).filter_map(hit).collect())
    }

    fn read(
        &mut self,
        machine: &Machine,
        observer: &mut dyn Observer,
    ) -> Result<Vec<Reading>, Diagnostic> {
        self.entries.iter_mut().map(|entry| entry.read(machine, observer)).collect()
    }
}

impl Entry {
    /// Fails only if it is interrupted.
    fn read(
        &mut self,
        machine: &Machine,
        observer: &mut dyn Observer,
    ) -> Result<Reading, Diagnostic> {
        let Some(query) = self.stop.query() else { return Ok(None) };
        if let Some((keypad, reading)) = &self.count
            && keypad == machine.keypad()
        {
            return Ok(reading.clone());
        }
        let answer = |question| machine.answer(&question, &mut |done| observer.progress(done));
        let reading = machine.question(query).ok().map(answer).transpose()?.map(Rc::new);
        if let Query::Count(_) = query {
            self.count = Some((machine.keypad().clone(), reading.clone()));
        }
        Ok(reading)
    }
}

impl Stop {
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

    fn is_set_off(&self, before: &Reading, after: &Reading) -> bool {
        match self {
            Self::Line(_) => false,
            Self::When(condition) => {
                let holds = |reading: &Reading| {
                    reading.as_deref().is_some_and(|value| condition.holds(value))
                };
                holds(after) && !holds(before)
            }
            Self::Watch(_) => before != after,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "before line {line}"),
            Self::When(condition) => write!(f, "when {condition}"),
            Self::Watch(query) => write!(f, "when {query} changes"),
        }
    }
}
