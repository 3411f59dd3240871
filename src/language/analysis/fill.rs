//! Writing the actual value into an `expect`, for `ops test --update` and for editors.

use crate::language::diagnostic::Span;
use crate::language::machine::Value;
use crate::language::source::Edit;
use crate::language::syntax::{self, Comparison, Expectation};

/// Only `=` names one right value. Any other comparison is a bound that the author chose.
pub(crate) fn may_fill_in(expectation: &Expectation) -> bool {
    expectation.condition.comparison == Comparison::Equal
}

/// The edits that make the `expect` at `span` hold. There are none if it holds already, or if its
/// value must not be rewritten.
pub(crate) fn fill_in(expectation: &Expectation, span: &Span, actual: &Value) -> Vec<Edit> {
    let Expectation {
        condition,
        value_span,
    } = expectation;
    match actual {
        _ if !may_fill_in(expectation) || condition.holds(actual) => Vec::new(),
        Value::Board(board) => {
            syntax::rewrite_grid(value_span, board, span.indent().unwrap_or_default())
        }
        _ => vec![Edit::new(value_span, actual.on_one_line())],
    }
}
