//! The shortest linear recurrence that the counts from every key obey.
//!
//! Its *order* is the number of earlier counts that give the next. A polynomial is the list of its
//! coefficients, the constant first.

use dashu_int::{IBig, UBig};

use crate::keypad::layout::{KeySet, keys_in};

#[derive(Debug)]
pub(super) struct Recurrence {
    /// The remainder of `x^order`: the weights by which `order` counts in a row give the next.
    pub(super) weights: Vec<IBig>,
    /// `early[hops][key]` is the number of walks from `key`, for fewer than `2 * order` hops.
    pub(super) early: Vec<Vec<IBig>>,
    /// An estimate of how fast the counts grow.
    digits_per_hop: f64,
}

impl Recurrence {
    /// `steps` has each key's count for 0 hops, and so on up to twice as many as there are keys.
    pub(super) fn new(steps: &[Vec<UBig>]) -> Self {
        let mut early: Vec<Vec<IBig>> = Vec::new();
        for counts in steps {
            early.push(counts.iter().cloned().map(IBig::from).collect());
        }
        let totals: Vec<IBig> = early.iter().map(|counts| counts.iter().sum()).collect();
        let weights = shortest_weights(&totals);
        early.truncate(2 * weights.len());
        Self {
            weights,
            early,
            digits_per_hop: digits_per_hop(&totals),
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
    pub(super) fn early_from(&self, starts: KeySet) -> Vec<IBig> {
        self.early
            .iter()
            .map(|counts| keys_in(starts).map(|key| &counts[key]).sum())
            .collect()
    }

    /// The remainder of a polynomial that has at least `order` coefficients. The recurrence replaces
    /// its leading term by the `order` terms below, until no more than those are left.
    pub(super) fn reduce(&self, mut polynomial: Vec<IBig>) -> Vec<IBig> {
        while polynomial.len() > self.order()
            && let Some(leading) = polynomial.pop()
        {
            let first_below = polynomial.len() - self.order();
            for (coefficient, weight) in polynomial[first_below..].iter_mut().zip(&self.weights) {
                *coefficient += &leading * weight;
            }
        }
        polynomial
    }
}

/// How many digits the last of these totals gain with a hop. The growth is measured over two hops, as
/// it can alternate from one to the next.
fn digits_per_hop(totals: &[IBig]) -> f64 {
    let last = totals.len() - 1;
    let earlier = totals[last - 2].to_f64().value().max(1.0);
    let later = totals[last].to_f64().value().max(1.0);
    (later / earlier).log10() / 2.0
}

/// The sum of the products of two lists, as far as the shorter goes.
pub(super) fn dot(left: &[IBig], right: &[IBig]) -> IBig {
    left.iter()
        .zip(right)
        .map(|(left, right)| left * right)
        .sum()
}

/// The weights of the shortest recurrence, from the total counts after 0 hops, 1 hop and so on. This
/// is Lanczos's method, without fractions.
///
/// Let `A` be the matrix of hops and `u` a vector of ones, so that `A^k u` holds each key's count after
/// `k` hops. A recurrence for all the keys is a polynomial `p` with `p(A)u = 0`. To find the first one,
/// give two polynomials the inner product `p(A)u · q(A)u`. As `A` is symmetric, that of `x^i` and `x^j`
/// is `totals[i + j]`. Now build polynomials of rising degree, each orthogonal to all before it. The
/// first whose length is 0 is the recurrence.
///
/// As with any orthogonal polynomials, the next is `x` times the current one, less multiples of the
/// current and the previous one. Each is scaled to lead with the determinant of the matrix of
/// `totals[i + j]` below its degree, which makes every division exact.
fn shortest_weights(totals: &[IBig]) -> Vec<IBig> {
    let mut previous = Vec::new();
    let mut current = vec![IBig::ONE];
    loop {
        let degree = previous.len();
        let lower_terms = &current[..degree];
        let leading = &current[degree];
        // The inner product with `x^degree` is the next determinant, and is 0 just when the length is.
        let next_leading = dot(&current, &totals[degree..]);
        if next_leading.is_zero() {
            return lower_terms.iter().map(|term| -term / leading).collect();
        }

        let shifted_weight = leading * &next_leading;
        let current_weight = leading * dot(&current, &totals[degree + 1..])
            + &next_leading * lower_terms.last().unwrap_or(&IBig::ZERO);
        let previous_weight = next_leading.sqr();
        let divisor = leading.sqr();

        // Starting with a zero shifts the coefficients, which multiplies by `x`.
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
