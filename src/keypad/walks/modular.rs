//! The count of long walks modulo a number.

use std::iter::successors;

use super::recurrence::Recurrence;
use super::ring::{Modulus, Ring};
use crate::keypad::layout::keys_in;

/// This many counts cost about as much as the table that would have saved them.
pub(super) const COUNTS_BEFORE_TABLE: usize = 32;

/// Counts modulo one number.
#[derive(Debug)]
pub(super) struct Counter {
    ring: Ring,
    /// The residues of the recurrence's first `order` early counts.
    early: Vec<Vec<u64>>,
    untabled_counts: usize,
    /// `table[place][byte]` is the remainder of `x^(byte * 256^place)`. It starts out empty.
    table: Vec<Vec<Vec<u64>>>,
}

impl Counter {
    pub(super) fn new(recurrence: &Recurrence, modulus: u64) -> Self {
        let modulus = Modulus(modulus);
        let early = recurrence.early[..recurrence.order()]
            .iter()
            .map(|counts| counts.iter().map(|count| modulus.residue(count)).collect())
            .collect();
        let ring = Ring::new(&recurrence.weights, modulus);
        Self {
            ring,
            early,
            untabled_counts: 0,
            table: Vec::new(),
        }
    }

    /// The number of walks of `hops` hops from `starts`.
    pub(super) fn count(&mut self, starts: u64, hops: u64) -> u64 {
        let modulus = self.ring.modulus;
        let remainder = self.power_of_x(hops);
        let early: Vec<u64> = (self.early.iter())
            .map(|counts| modulus.reduce(keys_in(starts).map(|key| u128::from(counts[key])).sum()))
            .collect();
        modulus.dot(0, remainder.iter().zip(&early))
    }

    fn power_of_x(&mut self, exponent: u64) -> Vec<u64> {
        let ring = &self.ring;
        if self.untabled_counts < COUNTS_BEFORE_TABLE {
            self.untabled_counts += 1;
            return ring.power_of_x(exponent);
        }
        if self.table.is_empty() {
            self.table = (0..8).map(|place| table_row(ring, place)).collect();
        }
        let [lowest, higher @ ..] = exponent.to_le_bytes().map(usize::from);
        (self.table[1..].iter().zip(higher))
            .filter(|&(_, byte)| byte != 0)
            .fold(self.table[0][lowest].clone(), |power, (row, byte)| {
                ring.multiply(&power, &row[byte])
            })
    }
}

fn table_row(ring: &Ring, place: u32) -> Vec<Vec<u64>> {
    let base = ring.power_of_x(256_u64.pow(place));
    successors(Some(ring.power_of_x(0)), |power| {
        Some(ring.multiply(power, &base))
    })
    .take(256)
    .collect()
}
