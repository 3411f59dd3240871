//! The decimal digits of a big number, by halving it until the pieces are small.
//!
//! `UBig` prints in the same way, but on one thread and with no pause for Ctrl-C. It also divides by
//! powers of ten, which are 43% longer than the powers of five that are enough.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::DivRem;

use super::meter::{Meter, Threads};

/// `UBig` prints a piece of this many digits as fast as more halving would.
const PIECE_DIGITS: usize = 1000;

/// The divisors for printing, which can be prepared before the number is known.
pub(super) struct DecimalPrinter {
    piece_digits: usize,
    /// The cuts that halve the number, then its halves, and so on.
    cuts: Vec<Cut>,
}

impl DecimalPrinter {
    /// A printer for any number, which is fastest for one of about `digits` digits.
    pub(super) fn new(digits: usize) -> Self {
        // 5000 digits take three halvings, into eight pieces of 625: cuts of 2500, 1250 and 625.
        let halvings = digits.div_ceil(PIECE_DIGITS).next_power_of_two().ilog2();
        let piece_digits = digits.div_ceil(1 << halvings);
        let cuts = (0..halvings)
            .rev()
            .map(|doublings| Cut::new(piece_digits << doublings))
            .collect();
        Self { piece_digits, cuts }
    }

    /// The number's digits, unless the meter says to stop. `share` is the fraction of the meter's
    /// progress that printing stands for; it is split evenly among the cuts and the final formatting.
    pub(super) fn print(&self, number: UBig, share: f64, meter: &mut Meter) -> Option<String> {
        #[expect(clippy::cast_precision_loss, reason = "there are few cuts")]
        let share = share / (self.cuts.len() + 1) as f64;
        let mut pieces = vec![number];
        for cut in &self.cuts {
            let halves = meter.map(share, Threads::All, &pieces, |piece| cut.split(piece))?;
            pieces = halves.into_flattened();
        }
        let width = self.piece_digits;
        let padded = meter.map(share, Threads::All, &pieces, |piece| {
            format!("{piece:0width$}")
        })?;
        match padded.concat().trim_start_matches('0') {
            "" => Some("0".to_owned()),
            digits => Some(digits.to_owned()),
        }
    }
}

/// Cuts off a number's last `digits` digits.
struct Cut {
    digits: usize,
    /// `5^digits`. The other factor of `10^digits` is a power of two, which takes only a shift.
    divisor: ConstDivisor,
}

impl Cut {
    fn new(digits: usize) -> Self {
        let divisor = ConstDivisor::new_with_reciprocal(UBig::from(5_u8).pow(digits));
        Self { digits, divisor }
    }

    /// The high digits and the low digits.
    fn split(&self, number: &UBig) -> [UBig; 2] {
        // Dividing by 10^digits is a shift by `digits` bits, and then a division by 5^digits.
        let (low_bits, high_bits) = number.clone().split_bits(self.digits);
        let (quotient, remainder) = high_bits.div_rem(&self.divisor);
        [quotient, (remainder << self.digits) | low_bits]
    }
}
