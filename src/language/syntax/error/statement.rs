//! Errors that the parser finds in the words of a statement and their order.

use super::table::errors;
use crate::language::diagnostic::{Code, Diagnostic, Span};

// A `&str` says what belongs at the place, as in "the row".
errors! {
    SyntaxError<'a>, |span, found| {
        /// At the empty span where the statement ends.
        Missing(what: &'a str) => Missing: "{what} is missing",
            label "expected here";
        /// At a word that the language does not have.
        UnknownWord(what: &'a str) => UnknownWord: "unknown word {found}",
            label "expected {what}";
        /// At anything else.
        Expected(what: &'a str) => Unexpected: "expected {what}, but found {found}",
            label "{what} belongs here";
        /// After a complete "statement", "command" or "condition".
        Surplus(what: &'a str) => Unexpected: "unexpected {found}",
            label "the {what} is complete before this";
        NoKeys => Missing: "the list of keys is empty",
            label "no key";
        CommandAfterOperation => Unexpected: "only a swipe or a `P` may follow an operation directly",
            label "another statement",
            help "put a `;` or a line end before it";
        OrderedBoards => Unexpected: "one board cannot be less or greater than another",
            label "only for numbers",
            help "compare boards with `=` or `!=`";
        BlankInequality => Unexpected: "only `=` can be followed by `?`",
            label "many values would fit here",
            help "write the value, or `= ?` for `ops test --update` to fill in";
    }
}
