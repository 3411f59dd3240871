//! The catalogue of wrong rules. A fault in a script is an *error*; one in a solution is a *bug*.

mod catalogue;
mod counts;
mod form;
mod rules;
#[cfg(test)]
mod tests;
mod wrong_rule;
mod wrong_slide;

pub(crate) use catalogue::{CATALOGUE, directions_swapped, forms, of_count};
pub(crate) use counts::{KeyPair, MAX_TABLE_LEVEL, WrongCount, WrongTable};
pub(crate) use form::{Bug, Form, Subject};
pub(crate) use rules::{PutRule, Rules, SwipeRule};
pub(crate) use wrong_rule::WrongRule;
pub(crate) use wrong_slide::WrongSlide;
