//! Squaring a remainder by evaluation and interpolation.
//!
//! The square of a polynomial with `order` coefficients has `2 * order - 1`, so its values at that many
//! points determine it. Each of those values is just the square of the polynomial's own value there.
//! That makes `2 * order - 1` squares of big numbers, where multiplying out would take about
//! `order^2 / 2` products. All the rest is big numbers times small ones, which is cheap.

use dashu_int::IBig;

use super::meter::{Meter, Threads};
use super::recurrence::{Recurrence, dot};

/// The two tables that take a remainder to its values, and the squared values back to a remainder.
#[derive(Debug)]
pub(super) struct Squaring {
    /// For each point, its powers.
    evaluation: Vec<Vec<IBig>>,
    /// For each coefficient of the reduced square, the weight of each point's value.
    interpolation: Vec<Vec<IBig>>,
    /// The denominator of all those weights.
    denominator: IBig,
}

impl Squaring {
    pub(super) fn new(recurrence: &Recurrence) -> Self {
        let order = recurrence.order();
        // The integers around 0 have the smallest powers.
        let points: Vec<IBig> = (1..2 * order)
            .map(|place| IBig::from(place) - order)
            .collect();
        let mut evaluation = Vec::new();
        for point in &points {
            evaluation.push((0..order).map(|exponent| point.pow(exponent)).collect());
        }

        // This factorial is a multiple of each point's product of distances to the others.
        let denominator: IBig = (1..points.len()).map(IBig::from).product();
        // This polynomial is 0 at every point.
        let vanishing = polynomial_with_roots(&points);
        let mut interpolation = vec![Vec::new(); order];
        for point in &points {
            // Lagrange's polynomial for a point is 1 there and 0 at the others. Reducing it now saves
            // reducing each square.
            let others = points.iter().filter(|&other| other != point);
            let scale = &denominator / others.map(|other| point - other).product::<IBig>();
            let basis = recurrence.reduce(divided_by_root(&vanishing, point));
            for (weights, coefficient) in interpolation.iter_mut().zip(basis) {
                weights.push(coefficient * &scale);
            }
        }
        Self {
            evaluation,
            interpolation,
            denominator,
        }
    }

    /// The remainder of the square, unless the meter says to stop. It is `share` of the whole count.
    pub(super) fn square(
        &self,
        remainder: &[IBig],
        share: f64,
        meter: &mut Meter,
    ) -> Option<Vec<IBig>> {
        let threads = Threads::for_numbers(remainder);
        let squared_values = meter.map(share / 2.0, threads, &self.evaluation, |powers| {
            IBig::from(dot(powers, remainder).sqr())
        })?;
        meter.map(share / 2.0, threads, &self.interpolation, |weights| {
            dot(weights, &squared_values) / &self.denominator
        })
    }
}

/// The product of `x - root` over all the roots.
fn polynomial_with_roots(roots: &[IBig]) -> Vec<IBig> {
    let mut product = vec![IBig::ONE];
    for root in roots {
        product.insert(0, IBig::ZERO);
        for place in 1..product.len() {
            let term = &product[place] * root;
            product[place - 1] -= term;
        }
    }
    product
}

/// The polynomial divided by `x - root`, by Horner's scheme.
fn divided_by_root(polynomial: &[IBig], root: &IBig) -> Vec<IBig> {
    let mut quotient = polynomial[1..].to_vec();
    for place in (1..quotient.len()).rev() {
        let term = &quotient[place] * root;
        quotient[place - 1] += term;
    }
    quotient
}
