//! What test cases ask of a solution, which decides the bugs that they could catch.

use crate::board::Operation;
use crate::judge::bugs::Subject;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::keypad::Keypad;
use crate::language::syntax::{Command, Item, Query};

/// A failed case with more steps is not run again under each bug.
pub(super) const MAX_STEPS: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Usage {
    /// `best N` counts as 4^N of them.
    pub steps: usize,
    swipes: bool,
    puts: bool,
    /// In the order of their first use, each with whether it is counted on without a modulus.
    pub keypads: Vec<(Keypad, bool)>,
}

impl Usage {
    pub fn of_input(cases: &[Case], format: &Format) -> Self {
        let mut usage = Self::default();
        for case in cases {
            match case {
                Case::Board(replay) => usage.note_operations(&replay.operations),
                Case::Keypad(keypad, count) => usage.note_keypad(keypad, count.modulus.is_none()),
            }
            format
                .answer
                .queries()
                .for_each(|query| usage.note_query(&query));
        }
        usage
    }

    pub fn note(&mut self, item: &Item, keypad: &Keypad) {
        match item {
            Item::Operations(operations) => self.note_operations(operations.list()),
            Item::Command(statement) => {
                self.steps = self.steps.saturating_add(1);
                if let Some(count) = statement.count() {
                    self.note_keypad(keypad, count.modulus.is_none());
                } else if let Some(Command::Print(query)) = statement.command() {
                    self.note_query(query);
                } else if let Some(Command::Expect(expectation)) = statement.command() {
                    self.note_query(&expectation.condition.query);
                }
            }
            Item::Error(..) => {}
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.swipes |= other.swipes;
        self.puts |= other.puts;
        other
            .keypads
            .iter()
            .for_each(|(keypad, is_exact)| self.note_keypad(keypad, *is_exact));
    }

    pub fn involves(&self, subject: Subject) -> bool {
        match subject {
            Subject::Swipe => self.swipes,
            Subject::Put => self.puts,
            Subject::Count => !self.keypads.is_empty(),
        }
    }

    fn note_operations(&mut self, operations: &[Operation]) {
        self.steps = self.steps.saturating_add(operations.len());
        self.swipes = self.swipes || operations.iter().any(|operation| operation.is_swipe());
        self.puts = self.puts || operations.iter().any(|operation| operation.is_put());
    }

    /// Some queries try swipes of their own.
    fn note_query(&mut self, query: &Query) {
        match query {
            Query::Moves => self.swipes = true,
            &Query::Best(depth) => {
                let steps = 4_usize.saturating_pow(depth.try_into().unwrap_or(u32::MAX));
                self.steps = self.steps.saturating_add(steps);
                self.swipes |= depth > 0;
            }
            Query::Board
            | Query::Sum
            | Query::Max
            | Query::Score
            | Query::Tiles
            | Query::Cell(_)
            | Query::Count(_) => {}
        }
    }

    fn note_keypad(&mut self, keypad: &Keypad, is_exact: bool) {
        match self.keypads.iter_mut().find(|(known, _)| known == keypad) {
            Some((_, was_exact)) => *was_exact |= is_exact,
            None => self.keypads.push((keypad.without_caches(), is_exact)),
        }
    }
}
