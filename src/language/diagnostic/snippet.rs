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

#[derive(Clone, Debug)]
pub(crate) struct Snippet {
    text: String,
    windows: Vec<Window>,
    labels: Vec<(LabeledSpan, Position)>,
}

/// Lines that follow one another in one file.
#[derive(Clone, Debug)]
struct Window {
    file: String,
    lines: Range<usize>,
    range: Range<usize>,
}

impl Snippet {
    pub(super) fn new(labels: &[Label], width: usize) -> Self {
        let mut ordered: Vec<_> = labels.iter().enumerate().collect();
        let file = labels.first().map(|label| label.span.file());
        ordered.sort_by_key(|(_, label)| (Some(label.span.file()) == file, label.span.position()));
        let mut snippet = Self {
            text: String::new(),
            windows: Vec::new(),
            labels: Vec::new(),
        };
        for group in ordered.chunk_by(|(_, one), (_, other)| share_a_line(&one.span, &other.span)) {
            let spans: Vec<_> = group.iter().map(|(_, label)| &label.span).collect();
            let excerpt = Excerpt::new(&spans, width);
            let start = snippet.add_line(spans[0], &excerpt.text);
            for (&(index, label), range) in group.iter().zip(excerpt.ranges) {
                let text = Some(visible(&label.text).into_owned()).filter(|text| !text.is_empty());
                let range = start + range.start..start + range.end;
                let new = if index == 0 {
                    LabeledSpan::new_primary_with_span
                } else {
                    LabeledSpan::new_with_span
                };
                snippet
                    .labels
                    .push((new(text, range), label.span.position()));
            }
        }
        snippet
    }

    pub fn labels(&self) -> impl Iterator<Item = LabeledSpan> {
        self.labels.iter().map(|(label, _)| label.clone())
    }

    /// Gives the offset at which the line starts.
    fn add_line(&mut self, span: &Span, text: &str) -> usize {
        let (file, line, start) = (visible(span.file()), span.line(), self.text.len());
        self.text.extend([text, "\n"]);
        let end = self.text.len();
        match self.windows.last_mut() {
            Some(last) if last.file == file && last.lines.end == line => {
                (last.lines.end, last.range.end) = (line + 1, end);
            }
            _ => self.windows.push(Window {
                file: file.into(),
                lines: Range {
                    start: line,
                    end: line + 1,
                },
                range: start..end,
            }),
        }
        start
    }
}

fn share_a_line(one: &Span, other: &Span) -> bool {
    one.chunk.starts_with_same_line(&other.chunk) && one.line() == other.line()
}

impl SourceCode for Snippet {
    /// miette asks with lines of context for what to show, and without for the position to name.
    fn read_span<'a>(
        &'a self,
        range: &SourceSpan,
        context: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |window: &&Window| {
            window.range.contains(&range.offset())
                && range.offset() + range.len() <= window.range.end
        };
        let window = self
            .windows
            .iter()
            .find(holds)
            .ok_or(MietteError::OutOfBounds)?;
        let named = self
            .labels
            .iter()
            .find(|(label, _)| context == 0 && label.inner() == range);
        let start = Position {
            line: window.lines.start,
            column: 1,
        };
        let Position { line, column } = named.map_or(start, |&(_, position)| position);
        let data = &self.text.as_bytes()[window.range.clone()];
        let (name, range) = (window.file.clone(), window.range.clone().into());
        let (line, column, count) = (line - 1, column - 1, window.lines.len());
        Ok(Box::new(MietteSpanContents::new_named(
            name, data, range, line, column, count,
        )))
    }
}
