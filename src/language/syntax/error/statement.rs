//! Errors that the parser finds in the words of a statement and their order.

use super::wording::{Wording, wording};
use crate::language::diagnostic::{Diagnostic, Span};

/// A `&str` says what belongs at the place, as in "the row".
#[derive(Clone, Copy)]
pub(crate) enum SyntaxError<'a> {
    /// At the empty span where the statement ends.
    Missing(&'a str),
    /// At a word that the language does not have.
    UnknownWord(&'a str),
    /// At anything else.
    Expected(&'a str),
    /// After a complete "statement", "command" or "condition".
    Surplus(&'a str),
    NoKeys,
    CommandAfterOperation,
    OrderedBoards,
    BlankInequality,
}

impl SyntaxError<'_> {
    pub fn at(self, span: &Span) -> Diagnostic {
        self.wording(&span.quoted()).at(span)
    }

    fn wording(self, found: &str) -> Wording {
        match self {
            Self::Missing(what) => wording!(Missing, "{what} is missing", "expected here"),
            Self::UnknownWord(what) => {
                wording!(UnknownWord, "unknown word {found}", "expected {what}")
            }
            Self::Expected(what) => {
                wording!(Unexpected, "expected {what}, but found {found}", "{what} belongs here")
            }
            Self::Surplus(what) => {
                wording!(Unexpected, "unexpected {found}", "the {what} is complete before this")
            }
            Self::NoKeys => wording!(Missing, "the list of keys is empty", "no key"),
            Self::CommandAfterOperation => wording!(
                Unexpected,
                "only a swipe or a `P` may follow an operation directly",
                "another statement",
                "put a `;` or a line end before it"
            ),
            Self::OrderedBoards => wording!(
                Unexpected,
                "one board cannot be less or greater than another",
                "only for numbers",
                "compare boards with `=` or `!=`"
            ),
            Self::BlankInequality => wording!(
                Unexpected,
                "only `=` can be followed by `?`",
                "many values would fit here",
                "write the value, or `= ?` for `ops test --update` to fill in"
            ),
        }
    }
}
