//! The exact count of long walks.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::decimal::DecimalPrinter;
use super::meter::{Meter, Threads};
use super::recurrence::{Recurrence, bits_of, dot};
use super::squaring::Squaring;
use crate::keypad::layout::KeySet;
use crate::progress::Progress;

/// From a count of this many digits on, printing repays the use of threads.
pub(super) const THREADED_DIGITS: usize = 10_000;

/// Roughly how much of the time goes into printing, where a count is slow enough to be watched.
const PRINTING_SHARE: f64 = 0.1;

/// Roughly how much of the arithmetic's time goes into the last products, not into squarings.
const PRODUCTS_SHARE: f64 = 0.25;

/// The digits of the number of walks of `hops` hops from `starts`, unless `progress` says to stop.
pub(super) fn digits(
    recurrence: &Recurrence,
    squaring: &Squaring,
    starts: KeySet,
    hops: u64,
    progress: Progress,
) -> Option<String> {
    let mut counter = ExactCounter {
        recurrence,
        squaring,
        meter: Meter::new(progress),
    };
    let likely_digits = recurrence.likely_digits(hops);
    if likely_digits < THREADED_DIGITS {
        return Some(counter.count(starts, hops, 1.0)?.to_string());
    }
    // Another thread prepares the printer's divisors while this one counts.
    let mut printer = None;
    let count = rayon::in_place_scope(|scope| {
        scope.spawn(|_| printer = Some(DecimalPrinter::new(likely_digits)));
        counter.count(starts, hops, 1.0 - PRINTING_SHARE)
    });
    printer?.print(count?, PRINTING_SHARE, &mut counter.meter)
}

/// One count under way. Each method is told what `share` of the whole it is, and gives `None` if the
/// meter says to stop.
struct ExactCounter<'a, 'p> {
    recurrence: &'a Recurrence,
    squaring: &'a Squaring,
    meter: Meter<'p>,
}

impl ExactCounter<'_, '_> {
    /// The last squaring would be the dearest, so it is left out. If `half` is the remainder of
    /// `x^(hops / 2)`, the count is the sum of all `half[i] * half[j] * early[i + j]`. Summed over `j`
    /// first, that takes only one big product for each `i`.
    fn count(&mut self, starts: KeySet, hops: u64, share: f64) -> Option<UBig> {
        let half = self.power_of_x(hops / 2, share * (1.0 - PRODUCTS_SHARE))?;
        let mut early = self.recurrence.early_from(starts);
        // Halving an odd number of hops loses one, so each early count is taken one hop later.
        if hops % 2 == 1 {
            early.remove(0);
        }
        let terms: Vec<_> = half.iter().zip(early.windows(half.len())).collect();
        let products = self.meter.map(
            share * PRODUCTS_SHARE,
            Threads::for_numbers(&half),
            &terms,
            |&(coefficient, counts)| coefficient * dot(counts, &half),
        )?;
        Some(products.into_iter().sum::<IBig>().unsigned_abs())
    }

    /// The remainder of `x^exponent`. Each binary digit of the exponent squares it, and a 1 also
    /// multiplies it by `x`.
    fn power_of_x(&mut self, exponent: u64, share: f64) -> Option<Vec<IBig>> {
        let mut remainder = vec![IBig::ZERO; self.recurrence.order()];
        remainder[0] = IBig::ONE;
        // Each squaring costs about as much as all before it, so the shares double up to a half.
        let mut share_of_squaring = share;
        for _ in bits_of(exponent) {
            share_of_squaring /= 2.0;
        }
        for is_one in bits_of(exponent) {
            remainder = self
                .squaring
                .square(&remainder, share_of_squaring, &mut self.meter)?;
            if is_one {
                remainder.insert(0, IBig::ZERO);
                remainder = self.recurrence.reduce(remainder);
            }
            share_of_squaring *= 2.0;
        }
        Some(remainder)
    }
}
