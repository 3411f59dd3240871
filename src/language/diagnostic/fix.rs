//! A correction of a script, as edits.

use super::span::Span;
use super::wording::quoted;

/// One way to correct a mistake.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    /// What it does, as an order: "write `print`". Editors and `--fix` show it without the lines.
    pub title: String,
    /// What a report says above the corrected lines. There is none if they speak for themselves.
    pub caption: Option<String>,
    /// In order, and not overlapping. All are in the file of the diagnostic.
    pub edits: Vec<Replacement>,
    /// Whether this is clearly what was meant. Only such a fix is applied by `ops check --fix`,
    /// and a diagnostic has at most one.
    pub is_certain: bool,
}

/// One edit of a fix. An empty span inserts, and an empty text deletes.
#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub span: Span,
    pub text: String,
}

impl Fix {
    /// The one correction that is clearly meant.
    pub fn certain(title: impl Into<String>) -> Self {
        Self::possible(title).certain_if(true)
    }

    /// A correction that the user must choose.
    pub fn possible(title: impl Into<String>) -> Self {
        let title = title.into();
        Self {
            caption: Some(title.clone()),
            title,
            edits: Vec::new(),
            is_certain: false,
        }
    }

    /// The possible fix that writes `text` in place of `span`.
    pub fn rewrite(span: &Span, text: &str) -> Self {
        Self::writing(text).replace(span, text)
    }

    /// A possible fix, still without edits, whose result is `text`.
    pub fn writing(text: &str) -> Self {
        Self {
            caption: None,
            ..Self::possible(format!("write {}", quoted(text.trim())))
        }
    }

    /// Makes it one of several readings. The assumption completes "if", as in "rows count from 0".
    pub fn assuming(self, assumption: &str) -> Self {
        let caption = match self.caption {
            Some(caption) => format!("if {assumption}, {caption}"),
            None => format!("if {assumption}"),
        };
        Self {
            title: format!("if {assumption}, {}", self.title),
            caption: Some(caption),
            edits: self.edits,
            is_certain: false,
        }
    }

    pub fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    /// Adds an edit after those so far.
    pub fn replace(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.edits.push(Replacement {
            span: span.clone(),
            text: text.into(),
        });
        self
    }

    pub fn delete(mut self, spans: &[Span]) -> Self {
        for span in spans {
            self = self.replace(span, "");
        }
        self
    }
}
