//! Remainders of the recurrence's polynomial, with coefficients modulo a number.

use std::iter::successors;

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use super::recurrence::bits_of;

/// A number from 1 to 2^63.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Modulus(pub(super) u64);

impl Modulus {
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
        self.reduce(if self.0 <= 1 << 60 {
            u128::from(first) + products.sum::<u128>()
        } else {
            // Staying below this multiple of the modulus leaves room for the next product.
            let multiple = u128::from(self.0) << 64;
            products.fold(first.into(), |sum, product| {
                (sum + product)
                    .checked_sub(multiple)
                    .unwrap_or(sum + product)
            })
        })
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "a residue is less than the modulus"
    )]
    pub(super) fn reduce(self, number: u128) -> u64 {
        // With the usual moduli the number fits, and one instruction does.
        u64::try_from(number).map_or_else(
            |_| (number % u128::from(self.0)) as u64,
            |number| number % self.0,
        )
    }
}

#[derive(Debug)]
pub(super) struct Ring {
    pub(super) modulus: Modulus,
    /// `folds[i][j]` is the coefficient of `x^i` in the remainder of `x^(order + j)`.
    folds: Vec<Vec<u64>>,
}

impl Ring {
    /// The ring in which `x^order` is the polynomial `weights`.
    pub(super) fn new(weights: &[IBig], modulus: Modulus) -> Self {
        let folds = weights
            .iter()
            .map(|weight| vec![modulus.residue(weight)])
            .collect();
        let mut ring = Self { modulus, folds };
        let first: Vec<u64> = ring.folds.iter().map(|fold| fold[0]).collect();
        let powers: Vec<_> = successors(Some(first), |power| Some(ring.times_x(power)))
            .take(weights.len())
            .collect();
        for (place, fold) in ring.folds.iter_mut().enumerate() {
            *fold = powers.iter().map(|power| power[place]).collect();
        }
        ring
    }

    pub(super) fn power_of_x(&self, exponent: u64) -> Vec<u64> {
        let mut one = vec![0; self.folds.len()];
        one[0] = self.modulus.reduce(1);
        bits_of(exponent).fold(one, |power, bit| {
            let square = self.multiply(&power, &power);
            if bit { self.times_x(&square) } else { square }
        })
    }

    pub(super) fn multiply(&self, left: &[u64], right: &[u64]) -> Vec<u64> {
        let order = self.folds.len();
        let mut product = Vec::with_capacity(2 * order - 1);
        for degree in 0..2 * order - 1 {
            let places = (degree + 1).saturating_sub(order)..order.min(degree + 1);
            let pairs = left[places.clone()].iter().zip(right[places].iter().rev());
            product.push(self.modulus.dot(0, pairs));
        }
        self.reduce(product)
    }

    fn times_x(&self, remainder: &[u64]) -> Vec<u64> {
        self.reduce([&[0], remainder].concat())
    }

    fn reduce(&self, mut polynomial: Vec<u64>) -> Vec<u64> {
        let (low, high) = polynomial.split_at_mut(self.folds.len());
        for (coefficient, fold) in low.iter_mut().zip(&self.folds) {
            *coefficient = self.modulus.dot(*coefficient, fold.iter().zip(&*high));
        }
        polynomial.truncate(self.folds.len());
        polynomial
    }
}
