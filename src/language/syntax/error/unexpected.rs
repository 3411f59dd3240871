//! What the parser says of a statement's words and their order: mostly, what it expected at a place.

use super::number::NumberError;
use super::table::errors;
use super::text::{TextError, odd_character};
use crate::language::diagnostic::wording::suggestion;
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::grammar::{Node, Rule};
use crate::language::syntax::keywords;

// A `&str` says what belongs at the place, as in "the row".
errors! {
    SyntaxError<'a>, |span, found| {
        /// At the empty span where the statement ends.
        Missing(what: &'a str) => Missing: "{what} is missing",
            label "write it here";
        /// At a word that the language does not have.
        UnknownWord(what: &'a str) => UnknownWord: "unknown word {found}",
            label "expected {what}";
        /// At anything else.
        Expected(what: &'a str) => Unexpected: "expected {what}, but found {found}",
            label "write {what} here";
        /// After a complete "statement", "command" or "condition".
        Surplus(what: &'a str) => Unexpected: "unexpected {found}",
            label "the {what} is complete before this";
        NoKeys => Missing: "the list of keys is empty",
            label "name at least one";
        /// Signs such as `<>` or `=>`.
        NotAComparison => Unexpected: "{found} is not a comparison",
            label "write `=`, `!=`, `<`, `<=`, `>` or `>=`";
        CommandAfterOperation => Unexpected: "only a swipe or a `P` may follow an operation directly",
            label "put a `;` or a line end before this";
        OrderedBoards => Unexpected: "one board cannot be less or greater than another",
            label "compare boards with `=` or `!=`";
        BlankInequality => Unexpected: "only `=` can be followed by `?`",
            label "many values would fit here",
            help "write the value, or `= ?` for `ops test --update` to fill in";
    }
}

/// `what` should be where `found` is.
pub(crate) fn expected(found: &Node, what: &str, help: &str) -> Diagnostic {
    if let Some(error) = bad_token(found) {
        return error;
    }
    let span = found.span();
    let word = found.as_str();
    let error = if found.is(Rule::stop) {
        let end = span.before().trim_end_matches([' ', '\t']).len();
        SyntaxError::Missing(what).at(&span.with_range(end..end))
    } else if word.starts_with(char::is_alphabetic) && !keywords::is_known(word) {
        SyntaxError::UnknownWord(what).at(&span)
    } else {
        SyntaxError::Expected(what).at(&span)
    };
    if help.is_empty() {
        error
    } else {
        error.with_help(help)
    }
}

/// A number should be where `found` is.
pub(crate) fn expected_number(found: &Node, what: &str, help: &str) -> Diagnostic {
    if found.is(Rule::word)
        && let Some(error) = bad_number(&found.span())
    {
        return error;
    }
    expected(found, what, help)
}

/// One of the `known` words should be where `found` is.
pub(crate) fn expected_word(found: &Node, what: &str, known: &[&str]) -> Diagnostic {
    expected(found, what, &suggestion(found.as_str(), known))
}

/// `found` follows a complete statement.
pub(crate) fn after_statement(found: &Node, help: &str) -> Diagnostic {
    let span = found.span();
    bad_token(found)
        .or_else(|| spaced_number(&span))
        .unwrap_or_else(|| SyntaxError::Surplus("statement").at(&span).with_help(help))
}

/// The error of a word that starts like a number and is none.
pub(crate) fn bad_number(word: &Span) -> Option<Diagnostic> {
    let text = word.as_str();
    let unsigned = text.trim_start_matches(['+', '-']);
    let first_digit = unsigned.trim_start_matches(['.', '_']);
    if !first_digit.starts_with(is_digit) {
        return None;
    }
    if let Some(error) = odd_character(word) {
        return Some(error);
    }
    let has_negative_exponent = ["e-", "E-", "^-"].iter().any(|sign| text.contains(sign));
    let error = if unsigned != text {
        NumberError::Signed
    } else if has_negative_exponent {
        NumberError::Fraction
    } else {
        match text.split_once('.') {
            Some((_, zeros)) if zeros.bytes().all(|digit| digit == b'0') => {
                NumberError::DecimalPoint
            }
            Some((_, decimals)) if decimals.starts_with(is_digit) => NumberError::Fraction,
            _ => NumberError::Malformed,
        }
    };
    Some(error.at(word))
}

/// What is wrong with a token wherever it stands.
fn bad_token(found: &Node) -> Option<Diagnostic> {
    match found.rule() {
        Rule::stop | Rule::string => None,
        Rule::open_string => Some(TextError::UnclosedString.at(&found.span())),
        _ => odd_character(&found.span()),
    }
}

/// A sign between two numbers, as in `1e9 + 7`, which shows that the first was meant to go on.
fn spaced_number(word: &Span) -> Option<Diagnostic> {
    let after_sign = match word.as_str().strip_prefix(['+', '-', '*', '^'])? {
        "" => word.after().trim_start_matches(' '),
        rest => rest,
    };
    if word.before().trim_end().ends_with(is_digit) && after_sign.starts_with(is_digit) {
        Some(NumberError::Spaced.at(word))
    } else {
        None
    }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
