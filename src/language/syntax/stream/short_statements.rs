//! A table of the cached statements that are one operation in at most 16 bytes. It finds all the
//! statements of a block of text at once, so that no look-up waits for the one before it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::Operation;

const BLOCK: usize = 64;
const SLOT_BITS: u32 = 12;

/// Each slot holds the last statement that was put in it.
#[derive(Default)]
pub(super) struct ShortStatements(Option<Box<[Option<Slot>; 1 << SLOT_BITS]>>);

#[derive(Clone, Copy)]
struct Slot {
    key: Key,
    operation: Operation,
    is_joined: bool,
}

/// The last of the statements that were read.
pub(super) struct Run {
    pub last: Range<usize>,
    pub is_joined: bool,
}

impl ShortStatements {
    pub fn is_in_use(&self) -> bool {
        self.0.is_some()
    }

    /// Adds the statement that is the first `length` bytes of `text`, if it is short enough.
    pub fn insert(&mut self, text: &[u8], length: usize, operation: Operation, is_joined: bool) {
        if let Some(key) = Key::new(text, length) {
            let slots = self.0.get_or_insert_with(|| {
                vec![None; 1 << SLOT_BITS].try_into().ok().expect("the lengths are equal")
            });
            slots[key.slot()] = Some(Slot { key, operation, is_joined });
        }
    }

    /// Adds the operations of the known statements that `text` starts with, until there are about
    /// `most`.
    pub fn read(&self, text: &[u8], operations: &mut Vec<Operation>, most: usize) -> Option<Run> {
        let slots = self.0.as_deref()?;
        let mut run = Run { last: 0..0, is_joined: false };
        // No statement ends at the very start, even if a word starts there.
        let mut before = Marks { letters: u64::MAX, line_ends: 0 };
        'blocks: for (first, block) in (0..).step_by(BLOCK).zip(text.as_chunks().0) {
            let marks = Marks::of(block);
            let mut ends = marks.statement_starts(before);
            if ends == 0 || operations.len() >= most {
                break;
            }
            while ends != 0 {
                let (start, end) = (run.last.end, first + ends.trailing_zeros() as usize);
                let Some(key) = Key::new(&text[start..], end - start) else { break 'blocks };
                let Some(slot) = slots[key.slot()].filter(|slot| slot.key == key) else {
                    break 'blocks;
                };
                operations.push(slot.operation);
                run = Run { last: start..end, is_joined: slot.is_joined };
                ends &= ends - 1;
            }
            before = marks;
        }
        (!run.last.is_empty()).then_some(run)
    }
}

/// A bit for each byte of a block.
#[derive(Clone, Copy)]
struct Marks {
    letters: u64,
    line_ends: u64,
}

impl Marks {
    fn of(block: &[u8; BLOCK]) -> Self {
        dispatch!(Level::baseline(), simd => {
            let bytes = u8x64::from_slice(simd, block);
            let place_in_alphabet = (bytes | 0x20) - b'a';
            Self {
                letters: place_in_alphabet.min(u8x64::splat(simd, 25)).simd_eq(place_in_alphabet).to_bitmask(),
                line_ends: bytes.simd_eq(b'\n').to_bitmask(),
            }
        })
    }

    /// Where a word or a line starts, given the block before this one.
    fn statement_starts(self, before: Self) -> u64 {
        let follows = |bits: u64, earlier: u64| bits << 1 | earlier >> 63;
        self.letters & !follows(self.letters, before.letters)
            | follows(self.line_ends, before.line_ends)
    }
}

/// Up to 16 bytes, padded with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key([u64; 2]);

impl Key {
    /// The first `length` bytes of `text`, if there are 16 to read.
    fn new(text: &[u8], length: usize) -> Option<Self> {
        const PADDING: &[u8] = [[0; 16], [u8::MAX; 16]].as_flattened();
        let halves = |bytes: &[u8]| {
            Some([*bytes.first_chunk()?, *bytes[8..].first_chunk()?].map(u64::from_le_bytes))
        };
        let ([low, high], [low_padding, high_padding]) =
            (halves(text)?, halves(&PADDING[16_usize.checked_sub(length)?..])?);
        Some(Self([low | low_padding, high | high_padding]))
    }

    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let [low, high] = self.0;
        ((low ^ high.rotate_left(12)).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize
    }
}
