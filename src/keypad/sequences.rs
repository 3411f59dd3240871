//! Listing key sequences.

use super::layout::{KeySet, keys_in};

/// The key sequences of a `keypad list`, ordered by the keys' places in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequences {
    names: Vec<char>,
    follows: Vec<KeySet>,
    level: usize,
    /// The keys of the latest sequence.
    path: Vec<u8>,
    starts_left: KeySet,
}

impl Sequences {
    pub(super) fn new(names: Vec<char>, follows: Vec<KeySet>, starts: KeySet, level: u64) -> Self {
        // Hops can be undone, so a walk is stuck at its first key or never.
        let live = keys_in(starts).filter(|&key| level == 1 || follows[key] != 0);
        let starts_left = live.fold(0, |set, key| set | 1 << key);
        let level = level.try_into().unwrap_or(usize::MAX);
        Self {
            names,
            follows,
            level,
            path: Vec::new(),
            starts_left,
        }
    }

    /// Turns the last key that has a later choice, like an odometer, and drops the keys after it.
    fn turn(&mut self) -> Option<()> {
        while let (Some(key), Some(&previous)) = (self.path.pop(), self.path.last()) {
            let later = self.follows[usize::from(previous)] & (!1 << key);
            if let Some(next) = first(later) {
                self.path.push(next);
                return Some(());
            }
        }
        self.path.push(first(self.starts_left)?);
        self.starts_left &= self.starts_left - 1;
        Some(())
    }
}

impl Iterator for Sequences {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.turn()?;
        while self.path.len() < self.level {
            let last = usize::from(*self.path.last()?);
            self.path.push(first(self.follows[last])?);
        }
        Some(
            self.path
                .iter()
                .map(|&key| self.names[usize::from(key)])
                .collect(),
        )
    }
}

fn first(set: KeySet) -> Option<u8> {
    u8::try_from(set.trailing_zeros()).ok().filter(|_| set != 0)
}
