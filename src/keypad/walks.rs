//! Counting the walks along a keypad's hops. A sequence of `level` keys is a walk of `level - 1` hops.
//!
//! Short walks are counted one hop at a time: the walks from a key are those from each key that may
//! follow it, one hop shorter.
//!
//! Long walks use a `recurrence`, by which each count is a fixed weighted sum of the few before it.
//! Say that `c(n + 2) = c(n + 1) + c(n)`. Write `x^n` for `c(n)`, so that the recurrence reads
//! `x^2 = x + 1`. Using that again and again reduces any power to a *remainder* of low degree:
//! `x^5 = 5x + 3`, which says that `c(5) = 5 c(1) + 3 c(0)`. The remainder of `x^(2n)` is that of `x^n`
//! squared and reduced, so a million hops take only twenty squarings.
//!
//! `exact` does this with big numbers, by way of `squaring` and `decimal`. `modular` does it with
//! residues, in a `ring`.

mod decimal;
mod exact;
mod meter;
mod modular;
mod recurrence;
mod ring;
mod squaring;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use dashu_int::UBig;

use super::layout::{KeySet, keys_in};
use crate::progress::Progress;
use modular::ModularCounter;
use recurrence::Recurrence;
use squaring::Squaring;

/// Up to this level, stepping costs no more than finding a large keypad's recurrence.
const LAST_STEPPED_LEVEL: u64 = 128;

/// How many moduli are kept ready. Each takes up to 1.2 MB.
const MAX_MODULI: usize = 8;

/// The walks on one keypad, with all that has been worked out to count them.
#[derive(Debug)]
pub(crate) struct Walks {
    follows: Vec<KeySet>,
    /// `steps[hops][key]` is the number of walks of that many hops from that key. It grows as needed.
    steps: Mutex<Vec<Vec<UBig>>>,
    recurrence: OnceLock<Recurrence>,
    squaring: OnceLock<Squaring>,
    /// A counter for each recent modulus. All are dropped when one more than [`MAX_MODULI`] is needed.
    moduli: Mutex<BTreeMap<u64, ModularCounter>>,
}

impl Walks {
    /// Bit `j` of `follows[i]` says that key `j` may follow key `i`. There are 1 to 64 keys, and
    /// the relation is symmetric.
    pub(crate) fn new(follows: Vec<KeySet>) -> Self {
        Self {
            steps: Mutex::new(vec![vec![UBig::ONE; follows.len()]]),
            follows,
            recurrence: OnceLock::new(),
            squaring: OnceLock::new(),
            moduli: Mutex::default(),
        }
    }

    /// The decimal digits of the number of sequences of `level` keys, at least 1, that start on a
    /// key in `starts`.
    ///
    /// `progress` hears, on the calling thread, what fraction of the work is done. If it breaks,
    /// there is no count.
    pub(crate) fn exact(&self, starts: KeySet, level: u64, progress: Progress) -> Option<String> {
        if level <= LAST_STEPPED_LEVEL {
            return Some(self.stepped(starts, level).to_string());
        }
        let recurrence = self.recurrence();
        let squaring = self.squaring.get_or_init(|| Squaring::new(recurrence));
        exact::digits(recurrence, squaring, starts, level - 1, progress)
    }

    /// The same number modulo `modulus`, which is from 1 to 2^63.
    pub(crate) fn modular(&self, starts: KeySet, level: u64, modulus: u64) -> u64 {
        if level <= LAST_STEPPED_LEVEL {
            return self.stepped(starts, level) % modulus;
        }
        let mut moduli = self.moduli.lock().unwrap_or_else(PoisonError::into_inner);
        if moduli.len() == MAX_MODULI && !moduli.contains_key(&modulus) {
            moduli.clear();
        }
        let counter = moduli
            .entry(modulus)
            .or_insert_with(|| ModularCounter::new(self.recurrence(), modulus));
        counter.count(starts, level - 1)
    }

    /// The same number, or `u64::MAX` if it is larger.
    pub(crate) fn saturating(&self, starts: KeySet, level: u64) -> u64 {
        // From the second level on, a key's count stays the same or at least doubles in two hops.
        // So by this level it has either passed 2^64, or will never grow.
        const SATURATED_LEVEL: u64 = 130;
        self.stepped(starts, level.min(SATURATED_LEVEL))
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// The number of sequences, counted one hop at a time.
    fn stepped(&self, starts: KeySet, level: u64) -> UBig {
        let hops = usize::try_from(level - 1).expect("only low levels are stepped");
        sum_over_keys(&self.steps_up_to(hops)[hops], starts)
    }

    /// The table of steps, extended so that it has a row for `hops`.
    fn steps_up_to(&self, hops: usize) -> MutexGuard<'_, Vec<Vec<UBig>>> {
        let mut steps = self.steps.lock().unwrap_or_else(PoisonError::into_inner);
        for last in steps.len() - 1..hops {
            let next = self
                .follows
                .iter()
                .map(|&keys| sum_over_keys(&steps[last], keys))
                .collect();
            steps.push(next);
        }
        steps
    }

    fn recurrence(&self) -> &Recurrence {
        // The order is at most the number of keys, and twice as many counts determine the recurrence.
        let hops = 2 * self.follows.len();
        self.recurrence
            .get_or_init(|| Recurrence::new(&self.steps_up_to(hops)[..=hops]))
    }
}

/// The sum of the counts of these keys.
fn sum_over_keys(counts: &[UBig], keys: KeySet) -> UBig {
    keys_in(keys).map(|key| &counts[key]).sum()
}
