//! Listing key sequences.

use super::layout::{KeySet, key_set, keys_in};

/// The key sequences of a `keypad list`, ordered by the keys' places in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequences {
    names: Vec<char>,
    /// For each key, those that may follow it.
    follows: Vec<KeySet>,
    level: usize,
    /// The indices of the keys in the latest sequence. They are bytes, as a sequence may be very long.
    path: Vec<u8>,
    /// The start keys whose sequences are still to begin.
    starts_left: KeySet,
}

impl Sequences {
    pub(super) fn new(names: Vec<char>, follows: Vec<KeySet>, starts: KeySet, level: u64) -> Self {
        // Every hop can be taken backward, so a walk is stuck at its first key or never.
        let usable_starts = keys_in(starts).filter(|&key| level == 1 || follows[key] != 0);
        Self {
            starts_left: key_set(usable_starts),
            names,
            follows,
            level: level.try_into().unwrap_or(usize::MAX),
            path: Vec::new(),
        }
    }

    /// Moves on to the beginning of the next sequence, as an odometer would: the last key that can be
    /// replaced by a later one is, and the keys after it are dropped. If there is none, the next start
    /// key begins a new path. It gives `false` when the start keys are used up too.
    fn advance(&mut self) -> bool {
        while let Some(key) = self.path.pop()
            && let Some(&previous) = self.path.last()
        {
            // One shift by `key + 1` would overflow for the 64th key.
            let later_keys = (KeySet::MAX << key) << 1;
            if let Some(next) = first_key(self.follows[usize::from(previous)] & later_keys) {
                self.path.push(next);
                return true;
            }
        }
        let Some(start) = first_key(self.starts_left) else {
            return false;
        };
        self.starts_left ^= 1 << start;
        self.path.push(start);
        true
    }
}

impl Iterator for Sequences {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        if !self.advance() {
            return None;
        }
        while self.path.len() < self.level {
            let last = usize::from(*self.path.last()?);
            self.path.push(first_key(self.follows[last])?);
        }
        let names = self.path.iter().map(|&key| self.names[usize::from(key)]);
        Some(names.collect())
    }
}

fn first_key(set: KeySet) -> Option<u8> {
    let index = keys_in(set).next()?;
    u8::try_from(index).ok()
}
