//! Keypads: layouts, rules and counting.

mod layout;
mod rule;
mod sequences;
mod walks;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

pub(crate) use layout::{KeySet, Layout, MAX_KEYS};
use layout::{PlacedKey, key_set, keys_in};
pub(crate) use rule::{Hop, Rule};
pub use sequences::Sequences;
use walks::Walks;

use crate::progress::Progress;

/// A layout of keys, and the rule for which key may follow which.
///
/// It displays as the two statements that would set it.
#[derive(Clone, Debug)]
pub struct Keypad {
    layout: Layout,
    rule: Rule,
    /// What the counts so far have worked out. Clones share it.
    walks: Arc<OnceLock<Walks>>,
}

impl Keypad {
    /// The keys, in reading order.
    pub fn keys(&self) -> impl Iterator<Item = char> {
        self.layout.keys().map(|key| key.name)
    }

    /// The keys that may follow `key`, or `None` if there is no such key.
    #[must_use]
    pub fn keys_after(&self, key: char) -> Option<Vec<char>> {
        let next = self.follows()[self.layout.find(key)?];
        let names: Vec<char> = self.keys().collect();
        Some(keys_in(next).map(|index| names[index]).collect())
    }

    pub(crate) fn new(layout: Layout, rule: Rule) -> Self {
        Self {
            layout,
            rule,
            walks: Arc::default(),
        }
    }

    /// The keypad that a script starts with.
    pub(crate) fn remote() -> Self {
        Self::new(
            Layout::remote(),
            Rule::from_iter([Hop::Stay, Hop::Adjacent]),
        )
    }

    /// A copy that is cheap to keep, since it holds nothing of earlier counts.
    #[cfg(feature = "cli")]
    pub(crate) fn without_caches(&self) -> Self {
        Self::new(self.layout.clone(), self.rule)
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    /// The digits of the number of sequences of `level` keys that start on one of `starts`, or `None`
    /// if `progress` stopped the count.
    pub(crate) fn count(&self, starts: KeySet, level: u64, progress: Progress) -> Option<String> {
        self.walks().exact(starts, level, progress)
    }

    pub(crate) fn count_modulo(&self, starts: KeySet, level: u64, modulus: u64) -> u64 {
        self.walks().modular(starts, level, modulus)
    }

    /// The sequences, or `None` if they hold more than `most_keys` keys in all.
    pub(crate) fn list(&self, starts: KeySet, level: u64, most_keys: u64) -> Option<Sequences> {
        let count = self.walks().saturating(starts, level);
        if count.saturating_mul(level) > most_keys {
            return None;
        }
        let names = self.keys().collect();
        Some(Sequences::new(names, self.follows(), starts, level))
    }

    fn walks(&self) -> &Walks {
        self.walks.get_or_init(|| Walks::new(self.follows()))
    }

    /// For each key, those that may follow it.
    fn follows(&self) -> Vec<KeySet> {
        let keys: Vec<_> = self.layout.keys().collect();
        let mut follows = Vec::new();
        for from in &keys {
            let reached = (0..keys.len()).filter(|&index| self.can_hop(*from, keys[index]));
            follows.push(key_set(reached));
        }
        follows
    }

    fn can_hop(&self, from: PlacedKey, to: PlacedKey) -> bool {
        let rows = from.row.abs_diff(to.row);
        let columns = from.column.abs_diff(to.column);
        self.rule.reaches(rows, columns)
    }
}

impl PartialEq for Keypad {
    fn eq(&self, other: &Self) -> bool {
        self.layout == other.layout && self.rule == other.rule
    }
}

impl Eq for Keypad {}

impl Hash for Keypad {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.layout, self.rule).hash(state);
    }
}

impl fmt::Display for Keypad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "keypad layout {}\nkeypad rule {}",
            self.layout, self.rule
        )
    }
}

#[cfg(test)]
mod tests;
