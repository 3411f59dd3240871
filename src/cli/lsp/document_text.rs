//! A document's text, and the conversions between three kinds of position: a byte offset, the
//! language's line and column (from 1), and the protocol's line and code unit (from 0).
//!
//! A position that is not in the text stands for the nearest one that is.

use std::ops::{Range, RangeInclusive};

use gen_lsp_types as lsp;

use super::capabilities::PositionEncoding;
use crate::language::diagnostic::{Position, Span};
use crate::language::source::Edit;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// How many lines above a line are read to find out whether it is inside a grid.
const CONTEXT_LINES: u32 = 200;

pub(super) struct DocumentText {
    /// Every line end is an LF here, which changes no line and no column.
    content: String,
    line_starts: Vec<usize>,
    /// The line end that the editor's text has.
    line_end: &'static str,
    encoding: PositionEncoding,
    /// In ASCII text every unit is a byte, so no conversion has to walk along a line.
    is_ascii: bool,
}

impl DocumentText {
    pub fn new(text: &str, encoding: PositionEncoding) -> Self {
        let content = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut line_starts = vec![0];
        line_starts.extend(memchr::memchr_iter(b'\n', content.as_bytes()).map(|end| end + 1));
        Self {
            line_starts,
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            encoding,
            is_ascii: content.is_ascii(),
            content,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// The length of a part of the text, in the editor's units.
    pub fn width(&self, part: &str) -> u32 {
        if self.counts_bytes() {
            saturating_u32(part.len())
        } else {
            saturating_u32(part.encode_utf16().count())
        }
    }

    /// The offset for one of the protocol's positions.
    pub fn offset(&self, position: lsp::Position) -> usize {
        let line = self.line(position.line as usize);
        let text = &self.content[line.clone()];
        let units = position.character as usize;
        if self.counts_bytes() {
            return line.start + text.floor_char_boundary(units);
        }
        let mut units_passed = 0;
        for (offset, character) in text.char_indices() {
            units_passed += character.len_utf16();
            if units_passed > units {
                return line.start + offset;
            }
        }
        line.end
    }

    /// The protocol's range for a range of offsets.
    pub fn range(&self, offsets: Range<usize>) -> lsp::Range {
        lsp::Range {
            start: self.position(offsets.start),
            end: self.position(offsets.end),
        }
    }

    /// The language's position for an offset.
    pub fn script_position(&self, offset: usize) -> Position {
        let index = self.line_index(offset);
        let start = self.script_line(index).start.min(offset);
        Position {
            line: index + 1,
            column: self.content[start..offset].chars().count() + 1,
        }
    }

    /// The protocol's range for a range of the language's positions.
    pub fn script_range(&self, range: Range<Position>) -> lsp::Range {
        self.range(self.script_offset(range.start)..self.script_offset(range.end))
    }

    pub fn span_range(&self, span: &Span) -> lsp::Range {
        self.script_range(span.position()..span.end_position())
    }

    /// The protocol's form of edits.
    pub fn edits(&self, edits: impl IntoIterator<Item = Edit>) -> Vec<lsp::TextEdit> {
        edits
            .into_iter()
            .map(|edit| self.replacement(self.script_range(edit.range), &edit.replacement))
            .collect()
    }

    /// One edit, from the first difference to the last, that turns this text into `new`.
    pub fn edit_into(&self, new: &str) -> lsp::TextEdit {
        let old = self.as_str();
        let head = common_bytes(old.chars(), new.chars());
        let tail = common_bytes(old[head..].chars().rev(), new[head..].chars().rev());
        let range = self.range(head..old.len() - tail);
        self.replacement(range, &new[head..new.len() - tail])
    }

    /// The offset from which to read, so as to know whether the protocol's `line` is inside a grid.
    pub fn context_start(&self, line: u32) -> usize {
        let first = line.saturating_sub(CONTEXT_LINES);
        self.script_line(first as usize).start
    }

    /// The offset at which one of the protocol's lines starts.
    pub fn line_start(&self, line: u32) -> usize {
        self.line(line as usize).start
    }

    fn counts_bytes(&self) -> bool {
        self.is_ascii || matches!(self.encoding, PositionEncoding::Utf8)
    }

    fn position(&self, offset: usize) -> lsp::Position {
        let index = self.line_index(offset);
        lsp::Position {
            line: saturating_u32(index),
            character: self.width(&self.content[self.line_starts[index]..offset]),
        }
    }

    fn script_offset(&self, position: Position) -> usize {
        let line = self.script_line(position.line - 1);
        let characters = position.column - 1;
        if self.is_ascii {
            return line.end.min(line.start + characters);
        }
        match self.content[line.clone()].char_indices().nth(characters) {
            Some((offset, _)) => line.start + offset,
            None => line.end,
        }
    }

    /// The offsets of a line, counted from 0, without its line end.
    fn line(&self, index: usize) -> Range<usize> {
        let end = match self.line_starts.get(index + 1) {
            Some(next_start) => next_start - 1,
            None => self.content.len(),
        };
        let start = self.line_starts.get(index).copied().unwrap_or(end);
        start..end
    }

    /// Like [`Self::line`], but without a byte-order mark, which the language does not count as a column.
    fn script_line(&self, index: usize) -> Range<usize> {
        let mut line = self.line(index);
        if index == 0 && self.content.starts_with(BYTE_ORDER_MARK) {
            line.start = BYTE_ORDER_MARK.len();
        }
        line
    }

    fn line_index(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    fn replacement(&self, range: lsp::Range, new: &str) -> lsp::TextEdit {
        lsp::TextEdit {
            range,
            new_text: new.replace('\n', self.line_end),
        }
    }
}

/// The length in bytes of the characters that two sequences start with alike.
fn common_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .map(|(character, _)| character.len_utf8())
        .sum()
}

/// The lines that one of the protocol's ranges touches, as the language counts them.
pub(super) fn script_lines(range: lsp::Range) -> RangeInclusive<usize> {
    let first = range.start.line as usize + 1;
    let last = range.end.line as usize + 1;
    first..=last
}

pub(super) fn saturating_u32(number: usize) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}
