//! The exact count of long walks.

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};

use super::decimal::Printer;
use super::recurrence::{Recurrence, bits_of, dot};
use super::squaring::Squaring;
use super::workers::Workers;
use crate::progress::Progress;

/// From a remainder of this many bits in all, a squaring repays the start of a thread.
const THREADED_BITS: usize = 100_000;

/// From a count of this many digits, so does printing.
pub(super) const THREADED_DIGITS: usize = 10_000;

/// Roughly how much of the time goes into printing, where a count is slow enough to be watched.
const PRINTING_SHARE: f64 = 0.1;

/// Roughly how much of the arithmetic's time goes into the last products, not into squarings.
const PRODUCTS_SHARE: f64 = 0.25;

/// The digits of the number of walks of `hops` hops from `starts`, unless `progress` breaks.
pub(super) fn digits(
    recurrence: &Recurrence,
    squaring: &Squaring,
    starts: u64,
    hops: u64,
    progress: Progress,
) -> Option<String> {
    let mut workers = Workers::new(progress);
    let mut count = |share: f64| {
        let squarings_share = share * (1.0 - PRODUCTS_SHARE);
        let half = power_of_x(
            recurrence,
            squaring,
            hops / 2,
            squarings_share,
            &mut workers,
        )?;
        let early = recurrence.early_from(starts);
        let early = &early[usize::from(hops % 2 == 1)..];
        weigh_square(&half, early, share * PRODUCTS_SHARE, &mut workers)
    };

    let digits = recurrence.likely_digits(hops);
    if digits < THREADED_DIGITS {
        return count(1.0).map(|count| count.to_string());
    }
    let mut printer = None;
    let count = rayon::in_place_scope(|scope| {
        scope.spawn(|_| printer = Some(Printer::new(digits)));
        count(1.0 - PRINTING_SHARE)
    });
    workers.is_parallel = true;
    printer?.print(count?, PRINTING_SHARE, &mut workers)
}

/// The remainder of `x^exponent`.
fn power_of_x(
    recurrence: &Recurrence,
    squaring: &Squaring,
    exponent: u64,
    share: f64,
    workers: &mut Workers,
) -> Option<Vec<IBig>> {
    let mut remainder = vec![IBig::ZERO; recurrence.order()];
    remainder[0] = IBig::ONE;
    // Each squaring costs about as much as all before it.
    let mut share = bits_of(exponent).fold(share, |share, _| share / 2.0);
    for bit in bits_of(exponent) {
        remainder = squaring.square(&remainder, share, workers)?;
        if bit {
            remainder.insert(0, IBig::ZERO);
            remainder = recurrence.reduce(remainder);
        }
        workers.is_parallel =
            remainder.iter().map(BitTest::bit_len).sum::<usize>() >= THREADED_BITS;
        share *= 2.0;
    }
    Some(remainder)
}

/// The sum of all `half[i] * half[j] * early[i + j]`.
///
/// It takes the place of the last and dearest squaring, with only `order` big products.
fn weigh_square(half: &[IBig], early: &[IBig], share: f64, workers: &mut Workers) -> Option<UBig> {
    let rows: Vec<_> = half.iter().zip(early.windows(half.len())).collect();
    let products = workers.map(share, &rows, |&(coefficient, counts)| {
        coefficient * dot(counts, half)
    })?;
    Some(products.into_iter().sum::<IBig>().unsigned_abs())
}
