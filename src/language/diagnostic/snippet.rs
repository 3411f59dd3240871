//! The script lines of a report, made safe for miette and for the terminal.
//!
//! miette panics on a label far into a line, clips nothing, passes control characters through, and
//! counts columns in bytes. So it gets a small made-up source: only the labelled lines, clipped and
//! made visible, with their true positions on the side.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::character::visible;
use super::chunk::Position;
use super::excerpt::Excerpt;
use super::span::{Label, Span};

/// The made-up source of one report.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snippet {
    text: String,
    windows: Vec<Window>,
    labels: Vec<PlacedLabel>,
}

/// Lines that follow one another in one file. miette draws a frame around each window.
#[derive(Clone, Debug)]
struct Window {
    file: String,
    first_line: usize,
    line_count: usize,
    /// Where its lines are in the text of the snippet.
    range: Range<usize>,
}

#[derive(Clone, Debug)]
struct PlacedLabel {
    in_snippet: LabeledSpan,
    in_script: Position,
}

impl Snippet {
    /// The first label is where the error is, so its window comes first.
    pub(super) fn new(labels: &[Label], width: usize) -> Self {
        let mut snippet = Self::default();
        let Some(primary) = labels.first() else {
            return snippet;
        };
        let mut ordered = Vec::from_iter(labels);
        ordered.sort_by_key(|label| (label.span.file(), label.span.position()));
        let mut windows: Vec<&[&Label]> = ordered
            .chunk_by(|label, next| share_a_window(&label.span, &next.span))
            .collect();
        // `false` sorts first, and the others keep their order.
        windows.sort_by_key(|window| !window.iter().any(|&label| std::ptr::eq(label, primary)));
        for window in windows {
            snippet.add_window(window, primary, width);
        }
        snippet
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|label| label.in_snippet.clone())
    }

    fn add_window(&mut self, labels: &[&Label], primary: &Label, width: usize) {
        let start = self.text.len();
        let mut line_count = 0;
        for line in labels.chunk_by(|label, next| label.span.line() == next.span.line()) {
            self.add_line(line, primary, width);
            line_count += 1;
        }
        self.windows.push(Window {
            file: visible(labels[0].span.file()).into_owned(),
            first_line: labels[0].span.line(),
            line_count,
            range: start..self.text.len(),
        });
    }

    fn add_line(&mut self, labels: &[&Label], primary: &Label, width: usize) {
        let spans: Vec<_> = labels.iter().map(|label| &label.span).collect();
        let excerpt = Excerpt::new(&spans, width);
        let start = self.text.len();
        self.text += &excerpt.text;
        self.text.push('\n');
        for (&label, range) in labels.iter().zip(excerpt.ranges) {
            let text = match label.text.as_str() {
                "" => None,
                text => Some(visible(text).into_owned()),
            };
            let range = start + range.start..start + range.end;
            let in_snippet = if std::ptr::eq(label, primary) {
                LabeledSpan::new_primary_with_span(text, range)
            } else {
                LabeledSpan::new_with_span(text, range)
            };
            self.labels.push(PlacedLabel {
                in_snippet,
                in_script: label.span.position(),
            });
        }
    }
}

/// Whether `next` is on the line of `span`, in the same text, or on the line below it.
fn share_a_window(span: &Span, next: &Span) -> bool {
    if span.line() == next.line() {
        span.chunk.starts_with_same_line(&next.chunk)
    } else {
        span.file() == next.file() && span.line() + 1 == next.line()
    }
}

impl SourceCode for Snippet {
    /// miette calls this twice: with lines of context to get the text of a frame, and without them
    /// to get the position in its heading.
    fn read_span<'a>(
        &'a self,
        asked: &SourceSpan,
        lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let end = asked.offset() + asked.len();
        let window = self
            .windows
            .iter()
            .find(|window| window.range.contains(&asked.offset()) && end <= window.range.end)
            .ok_or(MietteError::OutOfBounds)?;
        let label = self
            .labels
            .iter()
            .find(|label| label.in_snippet.inner() == asked);
        let position = match label {
            Some(label) if lines_before == 0 => label.in_script,
            _ => Position::start_of_line(window.first_line),
        };
        // miette counts lines and columns from 0.
        Ok(Box::new(MietteSpanContents::new_named(
            window.file.clone(),
            &self.text.as_bytes()[window.range.clone()],
            window.range.clone().into(),
            position.line - 1,
            position.column - 1,
            window.line_count,
        )))
    }
}
