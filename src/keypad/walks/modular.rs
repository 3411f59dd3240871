//! The count of long walks modulo a number.
//!
//! The first counts each take up to 63 squarings. If more are asked for, a table of powers is built,
//! with which a count takes one product for each byte of its number of hops.

use super::recurrence::Recurrence;
use super::ring::{Modulus, Ring};
use crate::keypad::layout::{KeySet, keys_in};

/// This many counts cost about as much as the table that would have saved them.
pub(super) const COUNTS_BEFORE_TABLE: usize = 32;

/// Counts walks modulo one number.
#[derive(Debug)]
pub(super) struct ModularCounter {
    ring: Ring,
    /// `early[hops][key]` is the residue of the number of walks from `key`, for fewer than `order` hops.
    early: Vec<Vec<u64>>,
    counts_without_table: usize,
    /// `table[place][byte]` is the remainder of `x^(byte * 256^place)`. It starts out empty.
    table: Vec<Vec<Vec<u64>>>,
}

impl ModularCounter {
    pub(super) fn new(recurrence: &Recurrence, modulus: u64) -> Self {
        let modulus = Modulus(modulus);
        let mut early = Vec::new();
        for counts in &recurrence.early[..recurrence.order()] {
            early.push(counts.iter().map(|count| modulus.residue(count)).collect());
        }
        Self {
            ring: Ring::new(&recurrence.weights, modulus),
            early,
            counts_without_table: 0,
            table: Vec::new(),
        }
    }

    /// The residue of the number of walks of `hops` hops from `starts`.
    pub(super) fn count(&mut self, starts: KeySet, hops: u64) -> u64 {
        let modulus = self.ring.modulus;
        let remainder = self.power_of_x(hops);
        let mut early = Vec::with_capacity(self.early.len());
        for counts in &self.early {
            let total = keys_in(starts).map(|key| u128::from(counts[key])).sum();
            early.push(modulus.reduce(total));
        }
        modulus.dot(0, remainder.iter().zip(&early))
    }

    fn power_of_x(&mut self, exponent: u64) -> Vec<u64> {
        if self.counts_without_table < COUNTS_BEFORE_TABLE {
            self.counts_without_table += 1;
            return self.ring.power_of_x(exponent);
        }
        if self.table.is_empty() {
            let places = 0..u64::BITS / u8::BITS;
            self.table = places.map(|place| table_row(&self.ring, place)).collect();
        }
        let [lowest_byte, higher_bytes @ ..] = exponent.to_le_bytes().map(usize::from);
        let mut power = self.table[0][lowest_byte].clone();
        for (row, byte) in self.table[1..].iter().zip(higher_bytes) {
            if byte != 0 {
                power = self.ring.multiply(&power, &row[byte]);
            }
        }
        power
    }
}

/// The remainders of the first 256 powers of `x^(256^place)`.
fn table_row(ring: &Ring, place: u32) -> Vec<Vec<u64>> {
    let base = ring.power_of_x(256_u64.pow(place));
    let mut row = vec![ring.power_of_x(0)];
    for byte in 1..256 {
        row.push(ring.multiply(&row[byte - 1], &base));
    }
    row
}
