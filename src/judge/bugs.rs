//! The catalogue of wrong rules. A fault in a script is an *error*; one in a solution is a *bug*.

mod catalogue;
mod counts;
mod rules;
#[cfg(test)]
mod tests;
mod variant;
mod wrong_rule;
mod wrong_slide;

pub(crate) use catalogue::{CATALOGUE, directions_swapped, of_count, variants};
pub(crate) use counts::{KeyPair, MAX_TABLE_LEVEL, WrongCount, WrongTable};
pub(crate) use rules::{PutRule, Rules, SwipeRule};
pub(crate) use variant::{Bug, Subject, Variant};
pub(crate) use wrong_rule::WrongRule;
pub(crate) use wrong_slide::WrongSlide;
