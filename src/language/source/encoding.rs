//! The encodings of a script: UTF-8, or UTF-16 behind a byte-order mark.

use encoding_rs::{Encoding, UTF_8};

const MARKS: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF"];

/// Turns a stream into UTF-8. Invalid UTF-8 passes through, so that limits count the file's bytes.
pub(super) enum Decoder {
    /// The first bytes, while they may still become a byte-order mark.
    Undecided(Vec<u8>),
    Utf8,
    Utf16(encoding_rs::Decoder),
}

impl Default for Decoder {
    fn default() -> Self {
        Self::Undecided(Vec::new())
    }
}

impl Decoder {
    /// Appends to `output`. No `bytes` means that the stream has ended.
    pub fn decode(&mut self, bytes: &[u8], output: &mut Vec<u8>) {
        let is_last = bytes.is_empty();
        match self {
            Self::Utf8 => output.extend_from_slice(bytes),
            Self::Utf16(decoder) => {
                let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
                let mut text = String::with_capacity(room);
                let _ = decoder.decode_to_string(bytes, &mut text, is_last);
                output.extend_from_slice(text.as_bytes());
            }
            Self::Undecided(start) => {
                start.extend_from_slice(bytes);
                if !is_last && MARKS.iter().any(|mark| mark.starts_with(start)) {
                    return;
                }
                let start = std::mem::take(start);
                let (encoding, mark_length) = Encoding::for_bom(&start).unwrap_or((UTF_8, 0));
                *self = if encoding == UTF_8 {
                    Self::Utf8
                } else {
                    Self::Utf16(encoding.new_decoder_without_bom_handling())
                };
                self.decode(&start[mark_length..], output);
            }
        }
    }
}
