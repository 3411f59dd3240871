//! One line of a script, clipped around its marked places and made safe for the terminal.

use std::collections::HashMap;
use std::ops::Range;

use super::character::visible;
use super::span::Span;

/// The fewest characters shown on each side of a label.
const MIN_MARGIN: usize = 4;
const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// One line as it is shown, and where the labelled spans are in it.
pub(crate) struct Excerpt {
    pub text: String,
    pub ranges: Vec<Range<usize>>,
}

impl Excerpt {
    /// The line of some spans, which are in order, within about `width` characters.
    pub fn new(spans: &[&Span], width: usize) -> Self {
        let content = spans[0].chunk.content();
        let marked: Vec<_> = spans.iter().map(|span| first_line_of(span)).collect();
        let parts = parts_that_fit(content, &marked, width);

        let mut text = String::new();
        // Where each offset of the script is in `text`.
        let mut places = HashMap::new();
        for part in &parts {
            let starts_line = part.start == 0 || content[..part.start].ends_with('\n');
            if !starts_line {
                text.push('…');
            }
            for (offset, character) in content[part.clone()].char_indices() {
                places.insert(part.start + offset, text.len());
                push_visibly(&mut text, character);
            }
            places.insert(part.end, text.len());
        }
        let rest = &content[parts[parts.len() - 1].end..];
        if rest.is_empty() || rest.starts_with(LINE_ENDS) {
            // A label on the line end needs something to stand under.
            text.push(' ');
        } else {
            text.push('…');
        }

        let ranges = marked
            .iter()
            .map(|range| places[&range.start]..places[&range.end])
            .collect();
        Self { text, ranges }
    }
}

/// A span's range, cut at the end of the line that it starts on.
fn first_line_of(span: &Span) -> Range<usize> {
    let length = span.as_str().find(LINE_ENDS).unwrap_or(span.range.len());
    span.range.start..span.range.start + length
}

/// The parts of the line to show. The margin around the marks shrinks until they fit the width.
fn parts_that_fit(content: &str, marked: &[Range<usize>], width: usize) -> Vec<Range<usize>> {
    let mut margin = width;
    while margin > MIN_MARGIN {
        let parts = parts_near(content, marked, margin);
        // Each part is followed by a `…` or a space.
        let length: usize = parts
            .iter()
            .map(|part| content[part.clone()].chars().count() + 1)
            .sum();
        if length <= width {
            return parts;
        }
        // Small steps keep the line nearly as wide as it may be.
        margin = margin * 7 / 8;
    }
    parts_near(content, marked, MIN_MARGIN)
}

/// The parts of a line within `margin` characters of either end of a mark, in order and apart.
fn parts_near(content: &str, marked: &[Range<usize>], margin: usize) -> Vec<Range<usize>> {
    let mut ends: Vec<usize> = marked
        .iter()
        .flat_map(|range| [range.start, range.end])
        .collect();
    ends.sort_unstable();
    let mut parts: Vec<Range<usize>> = Vec::new();
    for offset in ends {
        let (before, after) = content.split_at(offset);
        let start = offset - bytes_within_line(before.chars().rev().take(margin));
        let end = offset + bytes_within_line(after.chars().take(margin));
        match parts.last_mut() {
            Some(last) if start <= last.end => last.end = end,
            _ => parts.push(start..end),
        }
    }
    parts
}

/// The length of the characters before the first line end among them.
fn bytes_within_line(characters: impl Iterator<Item = char>) -> usize {
    characters
        .take_while(|character| !LINE_ENDS.contains(character))
        .map(char::len_utf8)
        .sum()
}

fn push_visibly(text: &mut String, character: char) {
    if character == '\t' {
        text.push_str("    ");
    } else {
        text.push_str(&visible(character.encode_utf8(&mut [0; 4])));
    }
}
