//! What is found out about a broken statement.

use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::statement::Part;

pub(crate) struct Cause {
    /// With its fixes.
    pub error: Diagnostic,
    /// What the corrected statement would set.
    pub part: Option<Part>,
    /// Text in which further errors would only repeat this one.
    pub covered: Vec<Span>,
}

impl From<Diagnostic> for Cause {
    fn from(error: Diagnostic) -> Self {
        Self {
            error,
            part: None,
            covered: Vec::new(),
        }
    }
}

impl Cause {
    pub(super) fn covering(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.covered.extend(spans);
        self
    }

    pub(super) fn setting(self, part: Option<Part>) -> Self {
        Self { part, ..self }
    }
}

/// Free text may hold an operation or a check, so this is never certain.
pub(super) fn commenting_out(text: &Span) -> Fix {
    let (title, marker) = match text.indent() {
        Some(_) => ("make it a comment", "# "),
        None if text.before().ends_with(' ') => ("make the rest a comment", "# "),
        None => ("make the rest a comment", " # "),
    };
    Fix::possible(title).replace(&text.part(0, 0), marker)
}
