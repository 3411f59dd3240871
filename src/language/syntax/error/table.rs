//! The parts of a report's text.

use crate::language::diagnostic::{Code, Diagnostic, Span};

pub(super) struct Wording {
    pub code: Code,
    pub message: String,
    pub label: String,
    /// It is left out if it is empty.
    pub help: String,
}

/// A code, and the format strings of the message, the label and the help.
macro_rules! wording {
    ($code:ident, $message:literal, $label:literal) => {
        wording!($code, $message, $label, "")
    };
    ($code:ident, $message:literal, $label:literal, $help:literal) => {
        $crate::language::syntax::error::wording::Wording {
            code: $crate::language::diagnostic::Code::$code,
            message: format!($message),
            label: format!($label),
            help: format!($help),
        }
    };
}
pub(super) use wording;

impl Wording {
    pub fn at(self, span: &Span) -> Diagnostic {
        let error = Diagnostic::new(self.code, self.message).at(span, self.label);
        if self.help.is_empty() { error } else { error.with_help(self.help) }
    }
}
