//! Making edits in the original bytes of a script.
//!
//! Decoding loses the bytes that are not valid text, so a changed script is never encoded anew.

use std::iter::Peekable;
use std::ops::Range;
use std::str::Utf8Chunk;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::language::diagnostic::{Position, Span};

/// New text for a part of a script.
#[derive(Clone, Debug)]
pub(crate) struct Edit {
    pub range: Range<Position>,
    /// Each LF in this text is written as the line end that the file has nearby.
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

/// The bytes of a file with edits made. The edits are in order, and do not overlap.
pub(crate) fn splice(original: &[u8], edits: &[Edit]) -> Vec<u8> {
    let first_line_end = OffsetFinder::new(original).first_line_end();
    let mut finder = OffsetFinder::new(original);
    let mut spliced = Vec::new();
    let mut copied_up_to = 0;
    for edit in edits {
        let start = finder.offset_of(edit.range.start);
        spliced.extend_from_slice(&original[copied_up_to..start]);
        copied_up_to = finder.offset_of(edit.range.end);

        // New lines end as the line above does, or as the first line does if there is none above.
        let line_end = finder.last_line_end.unwrap_or(first_line_end);
        let text = edit.replacement.replace('\n', line_end);
        spliced.extend(encode(&text, finder.encoding));
    }
    spliced.extend_from_slice(&original[copied_up_to..]);
    spliced
}

/// A text in UTF-8 or UTF-16. `encoding_rs` cannot write the latter.
fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    if encoding == UTF_8 {
        text.as_bytes().to_vec()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }
}

/// A character of a file, with the number of bytes that it takes there.
struct StoredChar {
    character: char,
    length: usize,
}

type StoredChars<'a> = Box<dyn Iterator<Item = StoredChar> + 'a>;

/// Goes through a file to find the offsets of positions. It counts lines and columns as a
/// [`Source`](super::Source) does.
struct OffsetFinder<'a> {
    encoding: &'static Encoding,
    characters: Peekable<StoredChars<'a>>,
    offset: usize,
    position: Position,
    last_line_end: Option<&'static str>,
}

impl<'a> OffsetFinder<'a> {
    fn new(file: &'a [u8]) -> Self {
        let (encoding, bom_length) = Encoding::for_bom(file).unwrap_or((UTF_8, 0));
        let bytes = &file[bom_length..];
        let characters: StoredChars = if encoding == UTF_8 {
            Box::new(bytes.utf8_chunks().flat_map(|chunk| utf8_chars(&chunk)))
        } else if encoding == UTF_16BE {
            Box::new(utf16_chars(bytes, u16::from_be_bytes))
        } else {
            Box::new(utf16_chars(bytes, u16::from_le_bytes))
        };
        Self {
            encoding,
            characters: characters.peekable(),
            offset: bom_length,
            position: Position::START,
            last_line_end: None,
        }
    }

    /// Moves on to a position, and gives its offset in the file.
    fn offset_of(&mut self, position: Position) -> usize {
        while self.position < position
            && let Some(next) = self.characters.next()
        {
            self.offset += next.length;
            match next.character {
                '\n' => self.end_line("\n"),
                '\r' => match self.characters.next_if(|after| after.character == '\n') {
                    Some(line_feed) => {
                        self.offset += line_feed.length;
                        self.end_line("\r\n");
                    }
                    None => self.end_line("\r"),
                },
                _ => self.position.column += 1,
            }
        }
        self.offset
    }

    fn end_line(&mut self, line_end: &'static str) {
        self.last_line_end = Some(line_end);
        self.position.line += 1;
        self.position.column = 1;
    }

    fn first_line_end(mut self) -> &'static str {
        self.offset_of(Position { line: 2, column: 1 });
        self.last_line_end.unwrap_or("\n")
    }
}

/// The valid characters of a chunk, and one U+FFFD for the invalid bytes after them.
fn utf8_chars<'a>(chunk: &Utf8Chunk<'a>) -> impl Iterator<Item = StoredChar> + use<'a> {
    let valid = chunk.valid().chars().map(|character| StoredChar {
        character,
        length: character.len_utf8(),
    });
    let invalid = match chunk.invalid().len() {
        0 => None,
        length => Some(StoredChar {
            character: char::REPLACEMENT_CHARACTER,
            length,
        }),
    };
    valid.chain(invalid)
}

fn utf16_chars(bytes: &[u8], to_unit: fn([u8; 2]) -> u16) -> impl Iterator<Item = StoredChar> {
    let (pairs, _) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(to_unit)).map(|decoded| {
        let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        StoredChar {
            character,
            length: character.len_utf16() * size_of::<u16>(),
        }
    })
}
