//! Which parts of the puzzles a case uses. Only a bug in one of those parts could change its result.

use crate::board::Operation;
use crate::judge::bugs::Subject;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::keypad::Keypad;
use crate::language::syntax::{Count, Item, Query};

/// A failed case with more steps than this is not searched for a bug, which would take too long.
pub(super) const MAX_STEPS: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct PuzzleUsage {
    /// The number of statements, where `best N` counts as 4^N of them.
    pub steps: usize,
    has_swipes: bool,
    has_puts: bool,
    /// In the order of their first use.
    pub keypads: Vec<UsedKeypad>,
}

#[derive(Clone)]
pub(super) struct UsedKeypad {
    pub keypad: Keypad,
    /// Whether some count on it has no modulus, so that an overflow could show.
    pub has_exact_count: bool,
}

impl PuzzleUsage {
    /// What a solution must do to answer these cases.
    pub fn of_input(cases: &[Case], format: &Format) -> Self {
        let mut usage = Self::default();
        for case in cases {
            match case {
                Case::Board(replay) => usage.add_operations(&replay.operations),
                Case::Keypad(keypad, count) => usage.add_count(keypad, count),
            }
            for query in format.answer.queries() {
                usage.add_board_query(&query);
            }
        }
        usage
    }

    /// Adds an item of a script, which ran on this keypad.
    pub fn add_item(&mut self, item: &Item, keypad: &Keypad) {
        match item {
            Item::Operations(operations) => self.add_operations(operations.list()),
            Item::Command(statement) => {
                self.add_steps(1);
                if let Some(count) = statement.count() {
                    self.add_count(keypad, count);
                } else if let Some(query) = statement.query() {
                    self.add_board_query(query);
                }
            }
            Item::Error(..) => {}
        }
    }

    /// Adds the parts that another case uses, but not its steps.
    pub fn merge(&mut self, other: &Self) {
        self.has_swipes |= other.has_swipes;
        self.has_puts |= other.has_puts;
        for used in &other.keypads {
            self.add_keypad(&used.keypad, used.has_exact_count);
        }
    }

    pub fn involves(&self, subject: Subject) -> bool {
        match subject {
            Subject::Swipe => self.has_swipes,
            Subject::Put => self.has_puts,
            Subject::Count => !self.keypads.is_empty(),
        }
    }

    pub fn subjects(&self) -> Vec<Subject> {
        let mut subjects = vec![Subject::Swipe, Subject::Put, Subject::Count];
        subjects.retain(|&subject| self.involves(subject));
        subjects
    }

    pub fn is_short(&self) -> bool {
        self.steps <= MAX_STEPS
    }

    fn add_steps(&mut self, steps: usize) {
        self.steps = self.steps.saturating_add(steps);
    }

    fn add_operations(&mut self, operations: &[Operation]) {
        self.add_steps(operations.len());
        if !self.has_swipes {
            self.has_swipes = operations.iter().any(|operation| operation.is_swipe());
        }
        if !self.has_puts {
            self.has_puts = operations.iter().any(|operation| operation.is_put());
        }
    }

    /// `moves` and `best N` try swipes of their own.
    fn add_board_query(&mut self, query: &Query) {
        match query {
            Query::Moves => self.has_swipes = true,
            &Query::Best(depth) => {
                let exponent = depth.try_into().unwrap_or(u32::MAX);
                self.add_steps(4_usize.saturating_pow(exponent));
                self.has_swipes |= depth > 0;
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

    fn add_count(&mut self, keypad: &Keypad, count: &Count) {
        self.add_keypad(keypad, count.modulus.is_none());
    }

    fn add_keypad(&mut self, keypad: &Keypad, has_exact_count: bool) {
        match self.keypads.iter_mut().find(|used| used.keypad == *keypad) {
            Some(used) => used.has_exact_count |= has_exact_count,
            None => self.keypads.push(UsedKeypad {
                keypad: keypad.without_caches(),
                has_exact_count,
            }),
        }
    }
}
