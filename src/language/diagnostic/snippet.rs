//! The script lines of a report, made safe for miette and for the terminal.
//!
//! miette panics on a label far into a line, clips nothing, passes control characters through, and
//! counts columns in bytes. So it gets a small made-up source: only the labelled lines, clipped and
//! made visible, with their true positions on the side.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{Code, Diagnostic, Position, Span, visible};

/// The fewest characters shown on each side of a label.
const MIN_MARGIN: usize = 4;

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

/// One line as it is shown, and where the labelled spans are in it.
pub(crate) struct Excerpt {
    pub text: String,
    pub ranges: Vec<Range<usize>>,
}

impl Snippet {
    pub fn new(diagnostic: &Diagnostic, width: usize) -> Self {
        // A binary file has no lines worth showing.
        let labels =
            if diagnostic.is(Code::NotText) { &[] } else { &diagnostic.details().labels[..] };
        let mut ordered: Vec<_> = labels.iter().enumerate().collect();
        let file = labels.first().map(|label| label.span.file());
        ordered.sort_by_key(|(_, label)| (Some(label.span.file()) == file, label.span.position()));
        let mut snippet = Self { text: String::new(), windows: Vec::new(), labels: Vec::new() };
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
                snippet.labels.push((new(text, range), label.span.position()));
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
                lines: Range { start: line, end: line + 1 },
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
        let window = self.windows.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let named = self.labels.iter().find(|(label, _)| context == 0 && label.inner() == range);
        let start = Position { line: window.lines.start, column: 1 };
        let Position { line, column } = named.map_or(start, |&(_, position)| position);
        let data = &self.text.as_bytes()[window.range.clone()];
        let (name, range) = (window.file.clone(), window.range.clone().into());
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            data,
            range,
            line - 1,
            column - 1,
            window.lines.len(),
        )))
    }
}

impl Excerpt {
    /// The line of some spans, in order, within about `width` characters.
    pub fn new(spans: &[&Span], width: usize) -> Self {
        let content = spans[0].chunk.content();
        let ranges: Vec<_> = spans.iter().map(|span| first_line(span)).collect();
        let kept_with = |margin| kept(content, &ranges, margin);
        let fits = |kept: &Vec<Range<usize>>| {
            kept.iter().map(|range| content[range.clone()].chars().count() + 1).sum::<usize>()
                <= width
        };
        let margins = std::iter::successors(Some(width), |margin| Some(margin * 7 / 8));
        let kept = margins.take_while(|&margin| margin > MIN_MARGIN).map(kept_with).find(fits);
        let kept = kept.unwrap_or_else(|| kept_with(MIN_MARGIN));

        let mut text = String::new();
        let mut places = Vec::new();
        let mut done = kept[0].start;
        if !content[..done].is_empty() && !content[..done].ends_with('\n') {
            text.push('…');
        }
        for range in kept {
            if range.start > done {
                text.push('…');
                done = range.start;
            }
            for character in content[done..range.end].chars() {
                places.push((done, text.len()));
                text.push_str(&shown(character));
                done += character.len_utf8();
            }
            places.push((done, text.len()));
        }
        // A label on the line end needs something to stand under.
        text.push(if content[done..].starts_with(['\r', '\n']) || done == content.len() {
            ' '
        } else {
            '…'
        });
        let place =
            |offset| places.iter().find(|&&(at, _)| at == offset).map_or(0, |&(_, place)| place);
        let ranges = ranges.iter().map(|range| place(range.start)..place(range.end)).collect();
        Self { text, ranges }
    }
}

/// The parts of a line within `margin` characters of either end of a span, in order and apart.
fn kept(content: &str, ranges: &[Range<usize>], margin: usize) -> Vec<Range<usize>> {
    let mut ends: Vec<_> = ranges.iter().flat_map(|range| [range.start, range.end]).collect();
    ends.sort_unstable();
    let mut kept: Vec<Range<usize>> = Vec::new();
    for around in ends.into_iter().map(|end| reach(content, end, margin)) {
        match kept.last_mut() {
            Some(last) if around.start <= last.end => last.end = around.end,
            _ => kept.push(around),
        }
    }
    kept
}

/// A span's span, cut at the end of the line that it starts on.
fn first_line(span: &Span) -> Range<usize> {
    let length = span.as_str().find(['\r', '\n']).unwrap_or(span.range.len());
    span.range.start..span.range.start + length
}

/// Up to `most` characters on each side of an offset, within its line.
fn reach(content: &str, offset: usize, most: usize) -> Range<usize> {
    let length = |characters: &mut dyn Iterator<Item = char>| -> usize {
        characters
            .take(most)
            .take_while(|next| !matches!(next, '\r' | '\n'))
            .map(char::len_utf8)
            .sum()
    };
    let (before, after) = content.split_at(offset);
    offset - length(&mut before.chars().rev())..offset + length(&mut after.chars())
}

fn shown(character: char) -> String {
    match character {
        '\t' => "    ".to_owned(),
        _ => visible(character.encode_utf8(&mut [0; 4])).into_owned(),
    }
}
