//! Counting key sequences as a solution does: one hop at a time, from a table that may be wrong.

use crate::keypad::Keypad;
use crate::language::syntax::Count;

#[derive(Clone, Copy)]
pub(super) enum Mistake {
    /// Each key's count is the sum of those of the next keys, or else is added to them.
    InPlace {
        gathers: bool,
    },
    StayTwice,
    /// A row or a column before the first is the last one, as in a Python list.
    Wraps {
        rows: bool,
        columns: bool,
    },
    Missing(Hop),
    Added(Hop),
}

/// Its keys are places in reading order.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    from: usize,
    to: usize,
    is_both_ways: bool,
}

#[derive(Clone)]
pub(super) struct Table<'a> {
    keypad: &'a Keypad,
    /// For each key, those that may follow it. A key that is there twice counts twice.
    next: Vec<Vec<usize>>,
    /// Whether it gathers, if the counts are updated in place.
    in_place: Option<bool>,
}

impl<'a> Table<'a> {
    pub fn new(keypad: &'a Keypad) -> Self {
        Self { keypad, next: reached(keypad, 0, 0), in_place: None }
    }

    /// The mistakes that could be made with it, from the likeliest.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = vec![Mistake::StayTwice];
        mistakes.extend([true, false].map(|gathers| Mistake::InPlace { gathers }));
        let axes = [(true, true), (true, false), (false, true)];
        mistakes.extend(axes.map(|(rows, columns)| Mistake::Wraps { rows, columns }));
        let keys = || 0..self.next.len();
        let pairs = keys().flat_map(|from| keys().map(move |to| (from, to)));
        let hops = pairs.flat_map(|(from, to)| {
            [false, true].map(|is_both_ways| Hop { from, to, is_both_ways })
        });
        let hops: Vec<_> = hops.filter(|hop| !hop.is_both_ways || hop.from < hop.to).collect();
        let present = hops.iter().filter(|hop| self.next[hop.from].contains(&hop.to));
        mistakes.extend(present.copied().map(Mistake::Missing));
        mistakes.extend(hops.into_iter().map(Mistake::Added));
        mistakes
    }

    pub fn with(&self, mistake: Mistake) -> Self {
        let mut table = self.clone();
        match mistake {
            Mistake::InPlace { gathers } => table.in_place = Some(gathers),
            Mistake::StayTwice => {
                for (key, next) in table.next.iter_mut().enumerate() {
                    next.extend(next.contains(&key).then_some(key));
                }
            }
            Mistake::Wraps { rows, columns } => {
                let layout = self.keypad.layout();
                let height = if rows { layout.rows().count() } else { 0 };
                let width = if columns { layout.rows().next().map_or(0, <[_]>::len) } else { 0 };
                let mut shifts = vec![(0, 0), (0, width), (height, 0), (height, width)];
                shifts.sort_unstable();
                shifts.dedup();
                for &(up, left) in &shifts[1..] {
                    let more = reached(self.keypad, up, left);
                    table.next.iter_mut().zip(more).for_each(|(next, more)| next.extend(more));
                }
            }
            Mistake::Missing(hop) => {
                hop.ways().for_each(|(from, to)| table.next[from].retain(|&key| key != to));
            }
            Mistake::Added(hop) => hop.ways().for_each(|(from, to)| table.next[from].push(to)),
        }
        table
    }

    pub fn count(&self, count: &Count, modulus: u64) -> u64 {
        let add = |sum: u64, more: u64| (sum + more) % modulus;
        let is_start = |name: char| {
            let is_it = |start: char| start.eq_ignore_ascii_case(&name);
            count.from.as_ref().is_none_or(|keys| keys.names.chars().any(is_it))
        };
        // The sequences so far that end on each key.
        let mut ways: Vec<_> = self.keypad.keys().map(|name| u64::from(is_start(name))).collect();
        for _ in 1..count.level {
            let earlier = ways.clone();
            if self.in_place.is_none() {
                ways.fill(0);
            }
            for (key, next) in self.next.iter().enumerate() {
                match self.in_place {
                    None => next.iter().for_each(|&to| ways[to] = add(ways[to], earlier[key])),
                    Some(true) => ways[key] = next.iter().map(|&other| ways[other]).fold(0, add),
                    Some(false) => {
                        let others = next.iter().filter(|&&to| to != key);
                        others.for_each(|&to| ways[to] = add(ways[to], ways[key]));
                    }
                }
            }
        }
        ways.into_iter().fold(0, add)
    }

    /// The hop that a mistake is about, as in ``from `A` to `B` ``.
    pub fn hop(&self, mistake: Mistake) -> Option<String> {
        let (Mistake::Missing(hop) | Mistake::Added(hop)) = mistake else { return None };
        let (from, to) = (self.keypad.keys().nth(hop.from)?, self.keypad.keys().nth(hop.to)?);
        Some(if hop.is_both_ways {
            format!("between `{from}` and `{to}`")
        } else {
            format!("from `{from}` to `{to}`")
        })
    }
}

impl Mistake {
    /// Its name, what it means, and what to look at.
    pub fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::InPlace { .. } => (
                "updated-in-place",
                "The counts of a level are overwritten while the next level still needs them",
                "Compute each level into a new table, from the old one alone.",
            ),
            Self::StayTwice => (
                "stay-counted-twice",
                "A key that follows itself is counted twice",
                "Start each level's table from zero, or leave a key out of its own neighbours.",
            ),
            Self::Wraps { .. } => (
                "index-wraps",
                "A row or a column of -1 is taken for the last one, so hops wrap around the keypad",
                "Check that an index is at least 0 before you use it.",
            ),
            Self::Missing(_) => (
                "hop-missing",
                "The counts fit the rule with one hop missing",
                "Check the list of neighbours of those keys.",
            ),
            Self::Added(_) => (
                "hop-added",
                "The counts fit the rule with one hop too many",
                "Check the list of neighbours of those keys.",
            ),
        }
    }
}

impl Hop {
    fn ways(self) -> impl Iterator<Item = (usize, usize)> {
        [(self.from, self.to), (self.to, self.from)]
            .into_iter()
            .take(1 + usize::from(self.is_both_ways))
    }
}

/// For each key, those that it would reach in a copy of the layout that lies so far up and left.
fn reached(keypad: &Keypad, up: usize, left: usize) -> Vec<Vec<usize>> {
    let keys: Vec<_> = keypad.layout().keys().collect();
    let after = |from: usize| {
        let (row, column) = (keys[from].row + up, keys[from].column + left);
        let is_next = |&to: &usize| {
            keypad.rule().reaches(row.abs_diff(keys[to].row), column.abs_diff(keys[to].column))
        };
        (0..keys.len()).filter(is_next).collect()
    };
    (0..keys.len()).map(after).collect()
}
