//! Everything that can be wrong with a statement outside a grid, and how each report is worded.
//!
//! The parser only chooses a variant and a span. `at` turns the two into a [`Diagnostic`].

mod habit;
mod number;
mod statement;
mod text;

pub(super) use habit::Habit;
pub(super) use number::NumberError;
pub(super) use statement::{Advice, Extra, SwipeAdvice, SyntaxError};
pub(super) use text::TextError;

use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};

/// A report with one label. An empty `help` is left out.
fn report(code: Code, message: &str, span: &Span, label: &str, help: &str) -> Diagnostic {
    let error = Diagnostic::new(code, message).at(span, label);
    if help.is_empty() { error } else { error.with_help(help) }
}

/// The fix that writes `text` in place of `span`.
pub(super) fn rewrite(span: &Span, text: &str, is_certain: bool) -> Fix {
    let title = format!("write {}", quoted(&text.trim().replace('\t', " ")));
    Fix { is_certain, ..Fix::possible(title).replace(span, text) }
}
