//! What pest made of lines that it has seen. A real script has few distinct lines, so this spares
//! nearly every parse, while knowing nothing of the syntax but where a line and a comment start.

use std::collections::HashMap;

use crate::board::Operation;

const SLOT_BITS: u32 = 12;
/// For less text than this, setting up the slots costs more than they save.
const BYTES_WORTH_SLOTS: usize = 16 << 10;
const LONGEST_KEY: usize = 128;
const MOST_LINES: usize = 1 << 15;

/// Remembers only lines that hold nothing but operations.
#[derive(Default)]
pub(super) struct LineMemory {
    /// By their text up to the line end or the comment.
    lines: HashMap<Box<[u8]>, Box<[Operation]>>,
    /// A quicker way to the short lines among them that hold one operation.
    slots: Vec<Option<(ShortLine, Operation)>>,
}

impl LineMemory {
    /// `text` starts with the line.
    pub fn remember(&mut self, text: &[u8], operations: &[Operation]) {
        if self.lines.len() == MOST_LINES {
            self.lines.clear();
        }
        if let Some(key) = key(text) {
            self.lines.insert(key.into(), operations.into());
        }
    }

    /// Adds the operations of the known lines that `text` starts with, and gives their length.
    pub fn recall(&mut self, text: &[u8], operations: &mut Vec<Operation>, most: usize) -> usize {
        let mut rest = text;
        loop {
            rest = self.recall_short(rest, operations, most);
            let known = key(rest).and_then(|key| self.lines.get(key));
            let Some(known) = known.filter(|_| operations.len() < most) else {
                return text.len() - rest.len();
            };
            operations.extend_from_slice(known);
            if let (&[operation], Some((line, _))) = (&**known, ShortLine::starting(rest))
                && (text.len() >= BYTES_WORTH_SLOTS || !self.slots.is_empty())
            {
                self.slots.resize(1 << SLOT_BITS, None);
                self.slots[line.slot()] = Some((line, operation));
            }
            rest = &rest[memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1)..];
        }
    }

    fn recall_short<'a>(
        &self,
        mut text: &'a [u8],
        operations: &mut Vec<Operation>,
        most: usize,
    ) -> &'a [u8] {
        while operations.len() < most
            && let Some((line, length)) = ShortLine::starting(text)
            && let Some(&Some((known, operation))) = self.slots.get(line.slot())
            && known == line
        {
            operations.push(operation);
            text = &text[length..];
        }
        text
    }
}

/// A line through its LF or its first `#`. With no string on the line, that starts its comment.
pub(super) fn key(text: &[u8]) -> Option<&[u8]> {
    let end = memchr::memchr2(b'\n', b'#', &text[..text.len().min(LONGEST_KEY)])?;
    Some(&text[..=end])
}

/// A line of up to 16 bytes with its LF, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShortLine([u64; 2]);

impl ShortLine {
    /// The line that `text` starts with, and its length.
    fn starting(text: &[u8]) -> Option<(Self, usize)> {
        const ONES: u128 = u128::MAX / 0xFF;
        let bytes = u128::from_le_bytes(*text.first_chunk()?);
        // The lowest bit of `ends` is the top bit of the first LF.
        let others = bytes ^ (ONES * u128::from(b'\n'));
        let ends = others.wrapping_sub(ONES) & !others & (ONES << 7);
        let line = bytes & (ends ^ ends.checked_sub(1)?);
        #[expect(clippy::cast_possible_truncation, reason = "this splits it in two")]
        let halves = [line as u64, (line >> 64) as u64];
        Some((Self(halves), ends.trailing_zeros() as usize / 8 + 1))
    }

    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let [low, high] = self.0;
        ((low ^ high.rotate_left(12)).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize
    }
}
