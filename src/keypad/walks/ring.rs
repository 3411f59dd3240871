//! Arithmetic on the remainders of a recurrence, with coefficients modulo a number.
//!
//! Dividing is the slow step, so products are added up in 128 bits, and each sum is reduced once.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::recurrence::bits_of;

/// A number from 1 to 2^63.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Modulus(pub(super) u64);

impl Modulus {
    /// Up to this modulus, the sum of 64 products of residues fits in 128 bits.
    const MAX_FOR_PLAIN_SUM: u64 = 1 << 60;

    /// The residue of a number of either sign.
    pub(super) fn residue(self, number: &IBig) -> u64 {
        let residue = number.unsigned_abs() % self.0;
        if *number < IBig::ZERO && residue != 0 {
            self.0 - residue
        } else {
            residue
        }
    }

    /// The residue of `first` plus the products of up to 64 pairs of residues.
    pub(super) fn dot<'a>(
        self,
        first: u64,
        pairs: impl Iterator<Item = (&'a u64, &'a u64)>,
    ) -> u64 {
        let products = pairs.map(|(&left, &right)| u128::from(left) * u128::from(right));
        let mut sum = u128::from(first);
        if self.0 <= Self::MAX_FOR_PLAIN_SUM {
            sum += products.sum::<u128>();
        } else {
            // Staying below this multiple of the modulus leaves room for the next product.
            let multiple = u128::from(self.0) << 64;
            for product in products {
                sum += product;
                sum = sum.checked_sub(multiple).unwrap_or(sum);
            }
        }
        self.reduce(sum)
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "a residue is less than the modulus"
    )]
    pub(super) fn reduce(self, number: u128) -> u64 {
        match u64::try_from(number) {
            // With the usual moduli the number fits in 64 bits, where dividing is one instruction.
            Ok(number) => number % self.0,
            Err(_) => (number % u128::from(self.0)) as u64,
        }
    }
}

/// The remainders of one recurrence under one modulus. Each has `order` coefficients, the constant first.
#[derive(Debug)]
pub(super) struct Ring {
    pub(super) modulus: Modulus,
    /// `high_powers[i][j]` is the coefficient of `x^i` in the remainder of `x^(order + j)`.
    high_powers: Vec<Vec<u64>>,
}

impl Ring {
    /// The ring in which `x^order` is the polynomial `weights`.
    pub(super) fn new(weights: &[IBig], modulus: Modulus) -> Self {
        let mut ring = Self {
            modulus,
            high_powers: vec![Vec::new(); weights.len()],
        };
        // Multiplying by `x` needs only the first of the high powers, so it can find the others.
        let mut power: Vec<u64> = weights
            .iter()
            .map(|weight| modulus.residue(weight))
            .collect();
        for _ in 0..weights.len() {
            for (coefficients, &coefficient) in ring.high_powers.iter_mut().zip(&power) {
                coefficients.push(coefficient);
            }
            power = ring.times_x(&power);
        }
        ring
    }

    /// The remainder of `x^exponent`, by repeated squaring.
    pub(super) fn power_of_x(&self, exponent: u64) -> Vec<u64> {
        let mut power = vec![0; self.order()];
        power[0] = self.modulus.reduce(1);
        for is_one in bits_of(exponent) {
            power = self.multiply(&power, &power);
            if is_one {
                power = self.times_x(&power);
            }
        }
        power
    }

    pub(super) fn multiply(&self, left: &[u64], right: &[u64]) -> Vec<u64> {
        let order = self.order();
        let mut product = Vec::with_capacity(2 * order - 1);
        for degree in 0..2 * order - 1 {
            // This coefficient is the sum of `left[i] * right[degree - i]`, for each `i` that fits both.
            let places = (degree + 1).saturating_sub(order)..order.min(degree + 1);
            let pairs = left[places.clone()].iter().zip(right[places].iter().rev());
            product.push(self.modulus.dot(0, pairs));
        }
        self.remainder_of(product)
    }

    fn order(&self) -> usize {
        self.high_powers.len()
    }

    fn times_x(&self, remainder: &[u64]) -> Vec<u64> {
        self.remainder_of([&[0], remainder].concat())
    }

    /// Replaces each term from `x^order` on by its remainder.
    fn remainder_of(&self, mut polynomial: Vec<u64>) -> Vec<u64> {
        let (low, high) = polynomial.split_at_mut(self.order());
        for (coefficient, weights) in low.iter_mut().zip(&self.high_powers) {
            *coefficient = self.modulus.dot(*coefficient, weights.iter().zip(&*high));
        }
        polynomial.truncate(self.order());
        polynomial
    }
}
