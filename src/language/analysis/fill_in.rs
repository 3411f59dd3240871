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
    if !may_fill_in(expectation) || expectation.condition.holds(actual) {
        return Vec::new();
    }
    let written = &expectation.value_span;
    match actual {
        Value::Board(board) => syntax::rewrite_grid(written, board, span.indent().unwrap_or("")),
        _ => vec![Edit::new(written, actual.on_one_line())],
    }
}
