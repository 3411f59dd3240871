//! A correction of a script, as edits.

use super::Span;

/// One way to correct a mistake.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    /// What it does, as an order: "write `print`".
    pub title: String,
    /// In order, and not overlapping. All are in the file of the diagnostic.
    pub edits: Vec<Replacement>,
    /// Whether this is clearly what was meant. Only such a fix is applied by `ops check --fix`,
    /// and a diagnostic has at most one.
    pub is_certain: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub span: Span,
    pub text: String,
}

impl Fix {
    /// The one correction that is clearly meant.
    pub fn certain(title: impl Into<String>) -> Self {
        Self { title: title.into(), edits: Vec::new(), is_certain: true }
    }

    /// A correction that the user must choose.
    pub fn possible(title: impl Into<String>) -> Self {
        Self { is_certain: false, ..Self::certain(title) }
    }

    /// Adds an edit after those so far. An empty span inserts, and an empty text deletes.
    pub fn replace(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.edits.push(Replacement { span: span.clone(), text: text.into() });
        self
    }
}
