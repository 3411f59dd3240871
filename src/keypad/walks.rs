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
mod steps;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::{Mutex, OnceLock, PoisonError};

use dashu_int::UBig;

use super::layout::keys_in;
use crate::progress::Progress;
use modular::Moduli;
use recurrence::Recurrence;
use squaring::Squaring;
use steps::Steps;

/// Up to this level, stepping costs no more than finding a large keypad's recurrence.
const LAST_STEPPED_LEVEL: u64 = 128;

/// The walks along a keypad's hops.
#[derive(Debug)]
pub(crate) struct Walks {
    follows: Vec<u64>,
    recurrence: OnceLock<Recurrence>,
    squaring: OnceLock<Squaring>,
    moduli: Mutex<Moduli>,
}

impl Walks {
    /// Bit `j` of `follows[i]` says that key `j` may follow key `i`. There are 1 to 64 keys, and
    /// the relation is symmetric.
    pub(crate) fn new(follows: Vec<u64>) -> Self {
        let (recurrence, squaring, moduli) = Default::default();
        Self { follows, recurrence, squaring, moduli }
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
        moduli.count(self.recurrence(), starts, level - 1, modulus)
    }

    fn stepped(&self, starts: u64, level: u64) -> UBig {
        let mut steps = Steps::new(&self.follows);
        for _ in 1..level {
            steps.advance();
        }
        keys_in(starts).map(|key| steps.count_from(key)).sum()
    }

    fn recurrence(&self) -> &Recurrence {
        self.recurrence.get_or_init(|| Recurrence::new(&self.follows))
    }
}
