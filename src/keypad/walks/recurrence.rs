//! The shortest linear recurrence that the counts from every key obey.
//!
//! A polynomial is the list of its coefficients, the constant first.

use dashu_int::{IBig, UBig};

use crate::keypad::layout::keys_in;

#[derive(Debug)]
pub(super) struct Recurrence {
    /// The remainder of `x^order`: the weights by which `order` counts in a row give the next.
    pub(super) weights: Vec<IBig>,
    /// `early[hops][key]` walks start on `key`, for fewer than `2 * order` hops.
    pub(super) early: Vec<Vec<IBig>>,
    /// An estimate of how fast the counts grow.
    digits_per_hop: f64,
}

impl Recurrence {
    /// `steps` has each key's count for 0 hops, and so on up to twice as many as there are keys.
    pub(super) fn new(steps: &[Vec<UBig>]) -> Self {
        let keys = steps[0].len();
        let signed = |counts: &Vec<UBig>| counts.iter().cloned().map(IBig::from).collect();
        let mut early: Vec<Vec<IBig>> = steps.iter().map(signed).collect();
        let totals: Vec<IBig> = early.iter().map(|counts| counts.iter().sum()).collect();
        let weights = shortest_weights(&totals);
        early.truncate(2 * weights.len());
        // Over two hops, as the growth can alternate from one to the next.
        let [earlier, later] =
            [2 * keys - 2, 2 * keys].map(|hops| totals[hops].to_f64().value().max(1.0));
        Self {
            weights,
            early,
            digits_per_hop: (later / earlier).log10() / 2.0,
        }
    }

    /// About how many digits the largest count after `hops` hops has.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_precision_loss,
        clippy::cast_sign_loss,
        reason = "it is an estimate"
    )]
    pub(super) fn likely_digits(&self, hops: u64) -> usize {
        (hops as f64 * self.digits_per_hop) as usize
    }

    pub(super) fn order(&self) -> usize {
        self.weights.len()
    }

    /// The early counts of the walks that start on a key in `starts`.
    pub(super) fn early_from(&self, starts: u64) -> Vec<IBig> {
        let total = |counts: &Vec<IBig>| keys_in(starts).map(|key| &counts[key]).sum();
        self.early.iter().map(total).collect()
    }

    /// The remainder of a polynomial that has at least `order` coefficients.
    pub(super) fn reduce(&self, mut polynomial: Vec<IBig>) -> Vec<IBig> {
        while polynomial.len() > self.order()
            && let Some(leading) = polynomial.pop()
        {
            for (coefficient, weight) in polynomial.iter_mut().rev().zip(self.weights.iter().rev())
            {
                *coefficient += &leading * weight;
            }
        }
        polynomial
    }
}

/// The sum of the products of two lists, as far as the shorter goes.
pub(super) fn dot(left: &[IBig], right: &[IBig]) -> IBig {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

/// Lanczos's method, without fractions.
///
/// With `A` the matrix of hops and `u` all ones, `totals[k]` is `u·A^k u`. As `A` is symmetric,
/// the totals determine the inner product `p(A)u · q(A)u` of two polynomials. This builds
/// orthogonal polynomials of rising degree until one has no length. That one has `p(A)u = 0`, so
/// it holds for each key and not only for the totals.
///
/// Each polynomial is scaled to lead with the Hankel determinant of its degree, which makes every
/// division exact.
fn shortest_weights(totals: &[IBig]) -> Vec<IBig> {
    let mut previous = Vec::new();
    let mut current = vec![IBig::ONE];
    loop {
        let degree = previous.len();
        let (lower, leading) = (&current[..degree], &current[degree]);
        let next_leading = dot(&current, &totals[degree..]);
        if next_leading.is_zero() {
            return lower.iter().map(|term| -term / leading).collect();
        }

        let shifted_weight = leading * &next_leading;
        let current_weight = leading * dot(&current, &totals[degree + 1..])
            + &next_leading * lower.last().unwrap_or(&IBig::ZERO);
        let previous_weight = next_leading.sqr();
        let divisor = leading.sqr();

        let mut next = vec![IBig::ZERO];
        next.extend(current.iter().map(|term| term * &shifted_weight));
        for (sum, term) in next.iter_mut().zip(&current) {
            *sum -= term * &current_weight;
        }
        for (sum, term) in next.iter_mut().zip(&previous) {
            *sum -= term * &previous_weight;
        }
        previous = current;
        current = next.into_iter().map(|sum| sum / &divisor).collect();
    }
}

/// A number's binary digits, from its leading 1 down.
pub(super) fn bits_of(number: u64) -> impl Iterator<Item = bool> {
    let length = u64::BITS - number.leading_zeros();
    (0..length).rev().map(move |place| number >> place & 1 == 1)
}
