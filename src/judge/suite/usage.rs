//! What test cases ask of a solution, which decides the bugs that they could catch.

use std::collections::HashSet;

use crate::board::Operation;
use crate::judge::bugs::Subject;
use crate::judge::generate::{Case, Format};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::syntax::{Command, Count, Query, Statement};

#[derive(Default)]
pub(super) struct Usage {
    swipes: bool,
    puts: bool,
    /// In the order of their first use.
    keypads: Vec<CountedKeypad>,
    known_keypads: HashSet<CountedKeypad>,
}

/// A keypad on which a case counts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct CountedKeypad {
    pub keypad: Keypad,
    /// Whether it is counted on without a modulus.
    pub is_exact: bool,
}

/// The query that a statement prints or checks.
pub(super) fn query_of(statement: &Statement) -> Option<&Query> {
    match statement.command()? {
        Command::Print(query) => Some(query),
        Command::Expect(expectation) => Some(&expectation.condition.query),
        _ => None,
    }
}

impl Usage {
    pub fn note_operations(&mut self, operations: &[Operation]) {
        self.swipes = self.swipes || operations.iter().any(|operation| operation.is_swipe());
        self.puts = self.puts || operations.iter().any(|operation| operation.is_put());
    }

    pub fn note_statement(&mut self, statement: &Statement, keypad: &Keypad) {
        match query_of(statement) {
            Some(Query::Count(count)) => self.note_count(keypad, count),
            // Both try swipes of their own.
            Some(Query::Best(1..) | Query::Moves) => self.swipes = true,
            _ => {}
        }
    }

    pub fn note_input(&mut self, case: &Case, format: &Format) {
        match case {
            Case::Board(replay) => self.note_operations(&replay.operations),
            Case::Keypad(keypad, count) => self.note_count(keypad, count),
        }
        self.swipes |= format.search_depth().is_some() || format.answer.has(Field::Moves);
    }

    pub fn merge(&mut self, other: &Self) {
        self.swipes |= other.swipes;
        self.puts |= other.puts;
        other.keypads.iter().for_each(|used| self.add(used.clone()));
    }

    pub fn involves(&self, subject: Subject) -> bool {
        match subject {
            Subject::Swipe => self.swipes,
            Subject::Put => self.puts,
            Subject::Count => !self.keypads.is_empty(),
        }
    }

    pub fn keypads(&self) -> &[CountedKeypad] {
        &self.keypads
    }

    fn note_count(&mut self, keypad: &Keypad, count: &Count) {
        self.add(CountedKeypad {
            keypad: keypad.without_caches(),
            is_exact: count.modulus.is_none(),
        });
    }

    fn add(&mut self, used: CountedKeypad) {
        if self.known_keypads.insert(used.clone()) {
            self.keypads.push(used);
        }
    }
}
