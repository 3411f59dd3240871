//! Squares a remainder by evaluation and interpolation.
//!
//! That takes `2 * order - 1` squares of big numbers, where multiplying out would take about
//! `order^2 / 2` products. All the rest is big numbers times small ones.

use dashu_int::IBig;

use super::recurrence::{Recurrence, dot};
use super::workers::Workers;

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
        let points: Vec<IBig> = (1..2 * order)
            .map(|place| IBig::from(place) - order)
            .collect();
        let evaluation = (points.iter())
            .map(|point| (0..order).map(|exponent| point.pow(exponent)).collect())
            .collect();

        let denominator: IBig = (1..points.len()).map(IBig::from).product();
        let vanishing = with_roots(&points);
        let mut interpolation = vec![Vec::new(); order];
        for point in &points {
            // Lagrange's polynomial: 1 at this point, 0 at the others.
            let others = points.iter().filter(|&other| other != point);
            let scale = &denominator / others.map(|other| point - other).product::<IBig>();
            let basis = recurrence.reduce(without_root(&vanishing, point));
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

    /// The remainder of the square, which is `share` of the whole job.
    pub(super) fn square(
        &self,
        remainder: &[IBig],
        share: f64,
        workers: &mut Workers,
    ) -> Option<Vec<IBig>> {
        let values = workers.map(share / 2.0, &self.evaluation, |powers| {
            IBig::from(dot(powers, remainder).sqr())
        })?;
        workers.map(share / 2.0, &self.interpolation, |weights| {
            dot(weights, &values) / &self.denominator
        })
    }
}

/// The product of `x - root` over all the roots.
fn with_roots(roots: &[IBig]) -> Vec<IBig> {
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

/// The polynomial divided by `x - root`.
fn without_root(polynomial: &[IBig], root: &IBig) -> Vec<IBig> {
    let mut quotient = polynomial[1..].to_vec();
    for place in (1..quotient.len()).rev() {
        let term = &quotient[place] * root;
        quotient[place - 1] += term;
    }
    quotient
}
