//! Counts the walks along a keypad's hops.
//!
//! Short walks are counted step by step. For long ones, the counts obey a linear recurrence:
//! if `x^hops` leaves the remainder `r` modulo its polynomial, the count after `hops` hops is the
//! sum of `r[i]` times the count after `i` hops. Repeated squaring finds `r`.

mod decimal;
mod exact;
mod modular;
mod recurrence;
mod ring;
mod squaring;
#[cfg(test)]
mod tests;
mod workers;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dashu_int::UBig;

use super::layout::keys_in;
use crate::progress::Progress;
use modular::Counter;
use recurrence::Recurrence;
use squaring::Squaring;

/// Up to this level, stepping costs no more than finding a large keypad's recurrence.
const LAST_STEPPED_LEVEL: u64 = 128;

/// A modulus takes up to 1.2 MB.
const MAX_MODULI: usize = 8;

/// The walks along a keypad's hops.
#[derive(Debug)]
pub(crate) struct Walks {
    follows: Vec<u64>,
    /// `steps[hops][key]` walks start on `key`. It grows as far as it is needed.
    steps: Mutex<Vec<Vec<UBig>>>,
    recurrence: OnceLock<Recurrence>,
    squaring: OnceLock<Squaring>,
    /// What is kept for each of the latest moduli.
    moduli: Mutex<BTreeMap<u64, Counter>>,
}

impl Walks {
    /// Bit `j` of `follows[i]` says that key `j` may follow key `i`. There are 1 to 64 keys, and
    /// the relation is symmetric.
    pub(crate) fn new(follows: Vec<u64>) -> Self {
        let (recurrence, squaring, moduli) = Default::default();
        let steps = Mutex::new(vec![vec![UBig::ONE; follows.len()]]);
        Self {
            follows,
            steps,
            recurrence,
            squaring,
            moduli,
        }
    }

    /// The decimal digits of the number of sequences of `level` keys, at least 1, that start on a
    /// key in the mask `starts`.
    ///
    /// `progress` hears, on the calling thread, what fraction of the work is done. If it breaks,
    /// there is no count.
    pub(crate) fn exact(&self, starts: u64, level: u64, progress: Progress) -> Option<String> {
        if level <= LAST_STEPPED_LEVEL {
            return Some(self.stepped(starts, level).to_string());
        }
        let recurrence = self.recurrence();
        let squaring = self.squaring.get_or_init(|| Squaring::new(recurrence));
        exact::digits(recurrence, squaring, starts, level - 1, progress)
    }

    /// The same number modulo `modulus`, which is from 1 to 2^63.
    pub(crate) fn modular(&self, starts: u64, level: u64, modulus: u64) -> u64 {
        if level <= LAST_STEPPED_LEVEL {
            return self.stepped(starts, level) % modulus;
        }
        let mut moduli = self.moduli.lock().unwrap_or_else(PoisonError::into_inner);
        if moduli.len() == MAX_MODULI && !moduli.contains_key(&modulus) {
            moduli.clear();
        }
        let new = || Counter::new(self.recurrence(), modulus);
        moduli
            .entry(modulus)
            .or_insert_with(new)
            .count(starts, level - 1)
    }

    /// The same number, or `u64::MAX` if it is larger.
    pub(crate) fn saturating(&self, starts: u64, level: u64) -> u64 {
        // From the second level on, a key's count stays the same or at least doubles in two hops.
        const SATURATED_LEVEL: u64 = 130;
        self.stepped(starts, level.min(SATURATED_LEVEL))
            .try_into()
            .unwrap_or(u64::MAX)
    }

    fn stepped(&self, starts: u64, level: u64) -> UBig {
        let hops = usize::try_from(level - 1).expect("only low levels are stepped");
        total(&self.steps_up_to(hops)[hops], starts)
    }

    fn steps_up_to(&self, hops: usize) -> MutexGuard<'_, Vec<Vec<UBig>>> {
        let mut steps = self.steps.lock().unwrap_or_else(PoisonError::into_inner);
        for last in steps.len() - 1..hops {
            let next = self
                .follows
                .iter()
                .map(|&keys| total(&steps[last], keys))
                .collect();
            steps.push(next);
        }
        steps
    }

    fn recurrence(&self) -> &Recurrence {
        let hops = 2 * self.follows.len();
        self.recurrence
            .get_or_init(|| Recurrence::new(&self.steps_up_to(hops)[..=hops]))
    }
}

fn total(counts: &[UBig], keys: u64) -> UBig {
    keys_in(keys).map(|key| &counts[key]).sum()
}
