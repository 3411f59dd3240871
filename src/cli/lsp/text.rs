//! A document's text, and the conversions between three kinds of position: a byte offset, the
//! language's line and column, and the protocol's line and code unit.
//!
//! A position that is not in the text stands for the nearest one that is.

use std::ops::Range;

use gen_lsp_types as lsp;

use crate::language::diagnostic::{Position, Span};
use crate::language::source::Edit;

pub(super) struct Text {
    /// Every line end is an LF here, which moves no position.
    content: String,
    line_starts: Vec<usize>,
    /// The line end that the editor's text has.
    line_end: &'static str,
    /// Whether the editor's units are bytes, as they are in UTF-8 and in any ASCII text.
    counts_bytes: bool,
    /// If so, no conversion has to walk along a line.
    is_ascii: bool,
}

impl Text {
    pub fn new(text: &str, counts_bytes: bool) -> Self {
        let content = text.replace("\r\n", "\n").replace('\r', "\n");
        let after_line_ends = memchr::memchr_iter(b'\n', content.as_bytes()).map(|end| end + 1);
        Self {
            line_starts: std::iter::once(0).chain(after_line_ends).collect(),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            counts_bytes: counts_bytes || content.is_ascii(),
            is_ascii: content.is_ascii(),
            content,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The length of a text in the editor's units.
    pub fn width(&self, text: &str) -> u32 {
        saturated(if self.counts_bytes {
            text.len()
        } else {
            text.encode_utf16().count()
        })
    }

    pub fn offset(&self, position: lsp::Position) -> usize {
        let (line, units) = (
            self.line(position.line as usize),
            position.character as usize,
        );
        let text = &self.content[line.clone()];
        if self.counts_bytes {
            return line.start + text.floor_char_boundary(units);
        }
        let mut passed = 0;
        let is_beyond = |character: char| {
            passed += character.len_utf16();
            passed > units
        };
        line.start + text.find(is_beyond).unwrap_or(text.len())
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let line = self.line_of(offset);
        let character = self.width(&self.content[self.line_starts[line]..offset]);
        lsp::Position {
            line: saturated(line),
            character,
        }
    }

    pub fn range(&self, offsets: Range<usize>) -> lsp::Range {
        lsp::Range {
            start: self.position(offsets.start),
            end: self.position(offsets.end),
        }
    }

    /// The language's position for an offset.
    pub fn script_position(&self, offset: usize) -> Position {
        let line = self.line_of(offset);
        let start = self.script_line(line).start.min(offset);
        Position {
            line: line + 1,
            column: self.content[start..offset].chars().count() + 1,
        }
    }

    /// The protocol's range for a range of the language's positions.
    pub fn script_range(&self, range: Range<Position>) -> lsp::Range {
        let offset = |Position { line, column }| {
            let line = self.script_line(line - 1);
            let text = &self.content[line.clone()];
            let at = if self.is_ascii {
                Some(column - 1)
            } else {
                text.char_indices().nth(column - 1).map(|(at, _)| at)
            };
            line.start + at.unwrap_or(usize::MAX).min(text.len())
        };
        self.range(offset(range.start)..offset(range.end))
    }

    pub fn span_range(&self, span: &Span) -> lsp::Range {
        self.script_range(span.position()..span.chunk.position(span.range.end))
    }

    pub fn edit(&self, edit: &Edit) -> lsp::TextEdit {
        self.replacement(self.script_range(edit.range.clone()), &edit.replacement)
    }

    /// One edit, from the first difference to the last, that turns this text into `new`.
    pub fn edit_into(&self, new: &str) -> lsp::TextEdit {
        let old = self.as_str();
        let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs
                .take_while(|(one, other)| one == other)
                .map(|(one, _)| one.len_utf8())
                .sum()
        };
        let head = common(&mut old.chars().zip(new.chars()));
        let tail = common(&mut old[head..].chars().rev().zip(new[head..].chars().rev()));
        self.replacement(
            self.range(head..old.len() - tail),
            &new[head..new.len() - tail],
        )
    }

    /// The offset from which to read so as to know whether `line` is inside a grid.
    pub fn context_start(&self, line: u32) -> usize {
        const LINES: u32 = 200;
        self.script_line(line.saturating_sub(LINES) as usize).start
    }

    /// A line without its end, counted from 0.
    pub fn line(&self, index: usize) -> Range<usize> {
        let start = |index| self.line_starts.get(index).copied();
        let end = start(index + 1).map_or(self.content.len(), |next| next - 1);
        start(index).unwrap_or(end)..end
    }

    /// A line without the byte-order mark, which the language does not count as a column.
    fn script_line(&self, index: usize) -> Range<usize> {
        const MARK: &str = "\u{FEFF}";
        let line = self.line(index);
        if index == 0 && self.content.starts_with(MARK) {
            MARK.len()..line.end
        } else {
            line
        }
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    fn replacement(&self, range: lsp::Range, new: &str) -> lsp::TextEdit {
        lsp::TextEdit {
            range,
            new_text: new.replace('\n', self.line_end),
        }
    }
}

fn saturated(number: usize) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}
