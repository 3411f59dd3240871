//! What test cases ask of a solution, which decides the bugs that they could catch.

use crate::board::Operation;
use crate::judge::bugs::Subject;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::keypad::Keypad;
use crate::language::syntax::{Count, Query};

/// A case with more steps is not run again under each bug.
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
                Case::Keypad(keypad, count) => usage.note_count(keypad, count),
            }
            format.answer.queries().for_each(|query| usage.note_query(&query));
        }
        usage
    }

    pub fn note_operations(&mut self, operations: &[Operation]) {
        self.steps = self.steps.saturating_add(operations.len());
        self.swipes = self.swipes || operations.iter().any(|operation| operation.is_swipe());
        self.puts = self.puts || operations.iter().any(|operation| operation.is_put());
    }

    /// `moves` and `best N` try swipes of their own.
    pub fn note_query(&mut self, query: &Query) {
        let depth = if let Query::Best(depth) = *query { depth } else { 0 };
        let steps = 4_usize.saturating_pow(depth.try_into().unwrap_or(u32::MAX));
        self.steps = self.steps.saturating_add(steps);
        self.swipes |= depth > 0 || matches!(query, Query::Moves);
    }

    pub fn note_count(&mut self, keypad: &Keypad, count: &Count) {
        self.note_keypad(keypad, count.modulus.is_none());
    }

    pub fn merge(&mut self, other: &Self) {
        self.swipes |= other.swipes;
        self.puts |= other.puts;
        other.keypads.iter().for_each(|(keypad, is_exact)| self.note_keypad(keypad, *is_exact));
    }

    pub fn involves(&self, subject: Subject) -> bool {
        match subject {
            Subject::Swipe => self.swipes,
            Subject::Put => self.puts,
            Subject::Count => !self.keypads.is_empty(),
        }
    }

    fn note_keypad(&mut self, keypad: &Keypad, is_exact: bool) {
        match self.keypads.iter_mut().find(|(known, _)| known == keypad) {
            Some((_, was_exact)) => *was_exact |= is_exact,
            None => self.keypads.push((keypad.without_caches(), is_exact)),
        }
    }
}
