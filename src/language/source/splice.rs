//! Edits on a script's original bytes. Decoding loses bytes, so a changed script is never encoded anew.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::language::diagnostic::{Position, Span};

#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub range: Range<Position>,
    /// Each LF in it becomes the line end that the file has nearby.
    pub replacement: String,
}

impl Edit {
    pub fn new(span: &Span, replacement: String) -> Self {
        Self {
            range: span.position()..span.end_position(),
            replacement,
        }
    }
}

/// The file with the edits made. They are in order, and do not overlap.
pub(crate) fn splice(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let (encoding, mark_length) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let first_line_end = Walk::new(original, encoding, mark_length).first_line_end();
    let mut walk = Walk::new(original, encoding, mark_length);
    let (mut spliced, mut copied) = (Vec::new(), 0);
    for edit in edits {
        spliced.extend_from_slice(&original[copied..walk.offset_of(edit.range.start)]);
        copied = walk.offset_of(edit.range.end);
        let text = edit
            .replacement
            .replace('\n', walk.line_end.unwrap_or(first_line_end));
        match encoding {
            utf8 if utf8 == UTF_8 => spliced.extend(text.bytes()),
            big if big == UTF_16BE => {
                spliced.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
            }
            _ => spliced.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        }
    }
    spliced.extend_from_slice(&original[copied..]);
    spliced
}

/// Goes through the bytes, counting lines and columns as the reader does.
struct Walk<'a> {
    /// Each character with its length in the file.
    characters: std::iter::Peekable<Box<dyn Iterator<Item = (char, usize)> + 'a>>,
    offset: usize,
    position: Position,
    /// The last one passed.
    line_end: Option<&'static str>,
}

impl<'a> Walk<'a> {
    fn new(original: &'a [u8], encoding: &'static Encoding, offset: usize) -> Self {
        let bytes = &original[offset..];
        let characters: Box<dyn Iterator<Item = _>> = if encoding == UTF_8 {
            Box::new(bytes.utf8_chunks().flat_map(|chunk| {
                let invalid = Some((char::REPLACEMENT_CHARACTER, chunk.invalid().len()));
                let valid = chunk
                    .valid()
                    .chars()
                    .map(|character| (character, character.len_utf8()));
                valid.chain(invalid.filter(|&(_, length)| length > 0))
            }))
        } else {
            let unit = if encoding == UTF_16BE {
                u16::from_be_bytes
            } else {
                u16::from_le_bytes
            };
            let decoded = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit));
            let characters =
                decoded.map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER));
            Box::new(characters.map(|character| (character, 2 * character.len_utf16())))
        };
        Self {
            characters: characters.peekable(),
            offset,
            position: Position::START,
            line_end: None,
        }
    }

    fn offset_of(&mut self, position: Position) -> usize {
        while self.position < position
            && let Some((character, length)) = self.characters.next()
        {
            self.offset += length;
            self.position.column += 1;
            self.line_end = Some(match character {
                '\n' => "\n",
                '\r' if self.characters.next_if(|&(next, _)| next == '\n').is_none() => "\r",
                '\r' => {
                    self.offset += length;
                    "\r\n"
                }
                _ => continue,
            });
            self.position = Position {
                line: self.position.line + 1,
                column: 1,
            };
        }
        self.offset
    }

    fn first_line_end(mut self) -> &'static str {
        self.offset_of(Position { line: 2, column: 1 });
        self.line_end.unwrap_or("\n")
    }
}
