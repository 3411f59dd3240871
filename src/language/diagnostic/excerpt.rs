//! One line of a script, clipped around its marked places and made safe for the terminal.

use std::ops::Range;

use super::character::visible;
use super::span::Span;

/// The fewest characters shown on each side of a label.
const MIN_MARGIN: usize = 4;

/// One line as it is shown, and where the labelled spans are in it.
pub(crate) struct Excerpt {
    pub text: String,
    pub ranges: Vec<Range<usize>>,
}

impl Excerpt {
    /// The line of some spans, in order, within about `width` characters.
    pub fn new(spans: &[&Span], width: usize) -> Self {
        let content = spans[0].chunk.content();
        let ranges: Vec<_> = spans.iter().map(|span| first_line(span)).collect();
        let kept_with = |margin| kept(content, &ranges, margin);
        let fits = |kept: &Vec<Range<usize>>| {
            kept.iter()
                .map(|range| content[range.clone()].chars().count() + 1)
                .sum::<usize>()
                <= width
        };
        let margins = std::iter::successors(Some(width), |margin| Some(margin * 7 / 8));
        let kept = margins
            .take_while(|&margin| margin > MIN_MARGIN)
            .map(kept_with)
            .find(fits);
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
        let is_whole = content[done..].starts_with(['\r', '\n']) || done == content.len();
        text.push(if is_whole { ' ' } else { '…' });
        let place = |offset| {
            places
                .iter()
                .find(|&&(at, _)| at == offset)
                .map_or(0, |&(_, place)| place)
        };
        let ranges = ranges
            .iter()
            .map(|range| place(range.start)..place(range.end))
            .collect();
        Self { text, ranges }
    }
}

/// The parts of a line within `margin` characters of either end of a span, in order and apart.
fn kept(content: &str, ranges: &[Range<usize>], margin: usize) -> Vec<Range<usize>> {
    let mut ends: Vec<_> = ranges
        .iter()
        .flat_map(|range| [range.start, range.end])
        .collect();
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

/// A span's range, cut at the end of the line that it starts on.
fn first_line(span: &Span) -> Range<usize> {
    let length = span.as_str().find(['\r', '\n']).unwrap_or(span.range.len());
    span.range.start..span.range.start + length
}

/// Up to `most` characters on each side of an offset, within its line.
fn reach(content: &str, offset: usize, most: usize) -> Range<usize> {
    let length = |characters: &mut dyn Iterator<Item = char>| -> usize {
        let in_line = characters
            .take(most)
            .take_while(|next| !matches!(next, '\r' | '\n'));
        in_line.map(char::len_utf8).sum()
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
