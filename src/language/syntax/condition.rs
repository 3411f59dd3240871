//! A query compared with a value, as in `max >= 64`.

use std::cmp::Ordering;
use std::fmt;

use super::error::{Habit, SyntaxError};
use super::grammar::{Node, Rule};
use super::{Expected, Query, mistake};
use crate::language::diagnostic::{Code, Diagnostic};

/// What `expect`, `:break when` and `--until` take.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub query: Query,
    pub comparison: Comparison,
    pub value: Expected,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub fn sign(self) -> &'static str {
        ["=", "!=", "<", "<=", ">", ">="][self as usize]
    }

    /// Whether it holds, given how the actual value compares with the expected one.
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }

    /// The comparison that means the same when its two sides change places.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }

    /// The comparison written after `query`.
    pub(super) fn lower(node: &Node, query: &Query) -> Result<Self, Diagnostic> {
        if node.is(Rule::missing) {
            return Err(mistake::no_comparison(&node.token()));
        }
        if node.as_str() == "=" && node.span().after().starts_with(['<', '>']) {
            return Err(Habit::Comparison.at(&node.span().part(0, 2), Code::Missing));
        }
        let sign = node.as_str().replace("==", "=");
        let known = Self::ALL.into_iter().find(|known| known.sign() == sign);
        let comparison = known.expect("the grammar has only these signs");
        if matches!(query, Query::Board) && !matches!(comparison, Self::Equal | Self::NotEqual) {
            return Err(SyntaxError::OrderedBoards.at(&node.span()));
        }
        Ok(comparison)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.query, self.comparison.sign(), self.value)
    }
}
