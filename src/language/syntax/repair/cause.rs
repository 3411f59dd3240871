//! What is found out about a broken statement.

use crate::language::diagnostic::{Diagnostic, Fix, Span};
use crate::language::syntax::statement::Part;

/// The mistake in a broken statement.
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
    /// Adds to the text in which further errors are not reported.
    pub(super) fn covering(mut self, spans: impl IntoIterator<Item = Span>) -> Self {
        self.covered.extend(spans);
        self
    }

    /// Says what the corrected statement would set.
    pub(super) fn setting(self, part: Option<Part>) -> Self {
        Self { part, ..self }
    }
}

/// The fix that makes a comment of some text. Free text may hold an operation or a check, so this
/// is never certain.
pub(super) fn commenting_out(text: &Span) -> Fix {
    let fix = if text.starts_line() {
        Fix::possible("make it a comment")
    } else {
        Fix::possible("make the rest a comment")
    };
    let needs_space = !text.starts_line() && !text.before().ends_with(' ');
    let marker = if needs_space { " # " } else { "# " };
    fix.replace(&text.start(), marker)
        .assuming("it is a remark")
}
