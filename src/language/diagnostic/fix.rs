//! A correction of a script, as edits.

use std::ops::Range;
use std::sync::Arc;

use super::chunk::SourceChunk;
use super::excerpt::Excerpt;
use super::span::Span;
use super::wording::quoted;

/// A report shows no more lines of one fix than this.
const MAX_LINES_SHOWN: usize = 8;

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
    /// Whether the title only quotes the new text, so that it adds nothing to the corrected line.
    pub is_rewrite: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Replacement {
    pub span: Span,
    pub text: String,
}

/// A line as a fix would leave it, ready to be shown.
pub(crate) struct CorrectedLine {
    pub number: usize,
    pub text: String,
    /// The parts of `text` that are new.
    pub changes: Vec<Range<usize>>,
}

impl Fix {
    /// The one correction that is clearly meant.
    pub fn certain(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            edits: Vec::new(),
            is_certain: true,
            is_rewrite: false,
        }
    }

    /// A correction that the user must choose.
    pub fn possible(title: impl Into<String>) -> Self {
        Self {
            is_certain: false,
            ..Self::certain(title)
        }
    }

    /// The possible fix that writes `text` in place of `span`.
    pub fn rewrite(span: &Span, text: &str) -> Self {
        Self::writing(text).replace(span, text)
    }

    /// A possible fix, still without edits, whose result is `text`.
    pub fn writing(text: &str) -> Self {
        Self {
            is_rewrite: true,
            ..Self::possible(format!("write {}", quoted(text.trim())))
        }
    }

    pub fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    /// Adds an edit after those so far. An empty span inserts, and an empty text deletes.
    pub fn replace(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.edits.push(Replacement {
            span: span.clone(),
            text: text.into(),
        });
        self
    }

    pub fn delete(self, spans: &[Span]) -> Self {
        spans.iter().fold(self, |fix, span| fix.replace(span, ""))
    }

    /// The first lines that it changes, each clipped to about `width` characters. A line that it
    /// deletes is not among them.
    pub fn corrected_lines(&self, width: usize) -> Vec<CorrectedLine> {
        let changes = self.changes();
        let lines = changes.chunk_by(|one, other| one.line() == other.line());
        let line = |changes: &[Span]| {
            // More than fit on the line would defeat the clipping.
            let shown: Vec<_> = changes.iter().take(width / 4 + 1).collect();
            let Excerpt { text, ranges } = Excerpt::new(&shown, width);
            CorrectedLine {
                number: changes[0].line(),
                text,
                changes: ranges,
            }
        };
        lines
            .map(line)
            .filter(|line| !line.text.trim().is_empty())
            .take(MAX_LINES_SHOWN)
            .collect()
    }

    /// The new text as spans of the corrected lines, split at line ends.
    fn changes(&self) -> Vec<Span> {
        let Some(first) = self.edits.first().map(|edit| &edit.span) else {
            return Vec::new();
        };
        let edits = self
            .edits
            .iter()
            .filter(|edit| edit.span.chunk.starts_with_same_line(&first.chunk));
        let (mut text, mut changes) = (String::new(), Vec::new());
        let (mut chunk, mut copied) = (
            &first.chunk,
            first.chunk.line_around(first.range.start).start,
        );
        for Replacement { span, text: new } in edits {
            chunk = &span.chunk;
            text += chunk
                .content()
                .get(copied..span.range.start)
                .unwrap_or_default();
            let is_at_line_start = text.is_empty() || text.ends_with('\n');
            if new.is_empty() && !(is_at_line_start && span.as_str().ends_with('\n')) {
                changes.push(text.len()..text.len());
            }
            for line in new.split_inclusive('\n') {
                changes.push(text.len()..text.len() + line.trim_end_matches('\n').len());
                text += line;
            }
            copied = span.range.end;
        }
        text += &chunk.content()[copied..chunk.line_around(copied).end];
        let corrected = Arc::new(SourceChunk::new(
            first.file().into(),
            first.line(),
            text + "\n",
        ));
        changes
            .into_iter()
            .map(|range| Span::new(&corrected, range))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corrected(text: &str, edits: &[(Range<usize>, &str)]) -> Vec<(usize, String)> {
        let chunk = Arc::new(SourceChunk::new("a.ops".into(), 1, text.to_owned()));
        let add = |fix: Fix, (range, new): &(Range<usize>, &str)| {
            fix.replace(&Span::new(&chunk, range.clone()), *new)
        };
        let lines = edits.iter().fold(Fix::certain(""), add).corrected_lines(40);
        lines
            .into_iter()
            .map(|line| (line.number, line.text.trim_end().to_owned()))
            .collect()
    }

    #[test]
    fn only_the_changed_lines_are_shown() {
        let line = |number, text: &str| (number, text.to_owned());
        assert_eq!(
            corrected("L\nprint(sum)\r\nR\n", &[(7..8, " "), (11..12, "")]),
            [line(2, "print sum")]
        );
        assert_eq!(
            corrected("print a, b\n", &[(7..9, "\nprint ")]),
            [line(1, "print a"), line(2, "print b")]
        );
        assert_eq!(corrected("L\n3\nR\n", &[(2..4, "")]), []);
        assert_eq!(corrected("a\tb\n", &[(0..1, "P")]), [line(1, "P    b")]);
    }
}
