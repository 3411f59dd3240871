//! What pest made of lines that it has seen. A real script has few distinct lines, so this spares
//! nearly every parse, while knowing nothing of the syntax but where a line and a comment start.

use std::collections::HashMap;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::Operation;

const BLOCK: usize = 64;
const SLOT_BITS: u32 = 12;
/// For less text than this, setting up the slots costs more than they save.
const BYTES_WORTH_SLOTS: usize = 16 << 10;
const LONGEST_KEY: usize = 128;
const MAX_LINES: usize = 1 << 15;

/// Remembers only lines that hold nothing but operations.
#[derive(Default)]
pub(super) struct LineCache {
    /// By their text up to the line end or the comment.
    lines: HashMap<Box<[u8]>, Box<[Operation]>>,
    /// A quicker way to the short lines among them that hold one operation.
    slots: Vec<Option<(ShortLine, Operation)>>,
}

impl LineCache {
    /// `text` starts with the line.
    pub fn remember(&mut self, text: &[u8], operations: &[Operation]) {
        if self.lines.len() == MAX_LINES {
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
            let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |end| end + 1);
            if let (&[operation], Some(line)) = (&**known, ShortLine::new(rest, length))
                && (text.len() >= BYTES_WORTH_SLOTS || !self.slots.is_empty())
            {
                self.slots.resize(1 << SLOT_BITS, None);
                self.slots[line.slot()] = Some((line, operation));
            }
            rest = &rest[length..];
        }
    }

    /// Finds the line ends of a whole block at once, so that no line waits for the one before it.
    fn recall_short<'a>(
        &self,
        text: &'a [u8],
        operations: &mut Vec<Operation>,
        most: usize,
    ) -> &'a [u8] {
        let mut start = 0;
        for (first, block) in (0..).step_by(BLOCK).zip(text.as_chunks().0) {
            let mut ends = line_ends(block);
            if ends == 0 || operations.len() >= most {
                break;
            }
            while ends != 0 {
                let end = first + ends.trailing_zeros() as usize + 1;
                let line = ShortLine::new(&text[start..], end - start);
                match line.and_then(|line| {
                    self.slots.get(line.slot())?.filter(|&(known, _)| known == line)
                }) {
                    Some((_, operation)) => operations.push(operation),
                    None => return &text[start..],
                }
                (start, ends) = (end, ends & (ends - 1));
            }
        }
        &text[start..]
    }
}

/// A bit for each LF.
fn line_ends(block: &[u8; BLOCK]) -> u64 {
    dispatch!(Level::baseline(), simd => u8x64::from_slice(simd, block).simd_eq(b'\n').to_bitmask())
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
    /// The first `length` bytes of `text`, if there are 16 to read.
    fn new(text: &[u8], length: usize) -> Option<Self> {
        const MASK: &[u8] = [[u8::MAX; 16], [0; 16]].as_flattened();
        let halves = |bytes: &[u8]| {
            Some([*bytes.first_chunk()?, *bytes[8..].first_chunk()?].map(u64::from_le_bytes))
        };
        let ([low, high], [low_mask, high_mask]) =
            (halves(text)?, halves(&MASK[16_usize.checked_sub(length)?..])?);
        Some(Self([low & low_mask, high & high_mask]))
    }

    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let [low, high] = self.0;
        ((low ^ high.rotate_left(12)).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize
    }
}
