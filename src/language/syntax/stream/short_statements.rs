//! A table of the cached statements that are one operation in at most 16 bytes. It finds all the
//! statements of a block of text at once, so that no look-up waits for the one before it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::{Direction, Operation};

const BLOCK: usize = 64;
const KEY_BYTES: usize = 16;
const SLOT_BITS: u32 = 12;

/// A block, and enough after it to read a key that starts at its end.
type Window = [u8; BLOCK + KEY_BYTES];
type Slots = [Slot; 1 << SLOT_BITS];

/// Each slot holds the last statement that was put in it.
#[derive(Default)]
pub(super) struct ShortStatements(Option<Box<Slots>>);

#[derive(Clone, Copy, Debug)]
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
        let Some(window) = text.first_chunk().filter(|_| length <= KEY_BYTES) else {
            return;
        };
        let slots = self.0.get_or_insert_with(|| {
            let empty = Slot {
                key: Key::NONE,
                operation,
                is_joined,
            };
            vec![empty; 1 << SLOT_BITS]
                .try_into()
                .expect("the lengths are equal")
        });
        let key = Key::new(window, 0, length);
        slots[key.slot()] = Slot {
            key,
            operation,
            is_joined,
        };
    }

    /// Adds the operations of the known statements that `text` starts with, until there are about
    /// `most`.
    pub fn read(&self, text: &[u8], operations: &mut Vec<Operation>, most: usize) -> Option<Run> {
        let slots = self.0.as_deref()?;
        let (mut offset, mut last) = (0, None);
        let mut found = [Operation::Swipe(Direction::Left); BLOCK];
        while operations.len() < most
            && let Some(window) = text[offset..].first_chunk()
        {
            let ends = statement_ends(window);
            let (count, missed) = look_up(slots, window, ends, &mut found);
            operations.extend_from_slice(&found[..count]);
            let Some(end) = (ends & !missed).checked_ilog2() else {
                break;
            };
            last = Some((offset, window, ends & !missed));
            offset += end as usize;
            if missed != 0 {
                break;
            }
        }
        let (first, window, ends) = last?;
        let end = offset - first;
        let start = (ends & !(1 << end)).checked_ilog2().unwrap_or(0) as usize;
        let is_joined = slots[Key::new(window, start, end).slot()].is_joined;
        Some(Run {
            last: first + start..offset,
            is_joined,
        })
    }
}

/// Puts the operations of a block's statements in `found`, up to the first that is not known. Gives
/// their number, and the `ends` that are left.
fn look_up(
    slots: &Slots,
    window: &Window,
    mut ends: u64,
    found: &mut [Operation; BLOCK],
) -> (usize, u64) {
    let (mut start, mut count) = (0, 0);
    while ends != 0 {
        let end = ends.trailing_zeros() as usize;
        let key = Key::new(window, start, end);
        let slot = &slots[key.slot()];
        if slot.key != key {
            break;
        }
        found[count % BLOCK] = slot.operation;
        (start, count, ends) = (end, count + 1, ends & (ends - 1));
    }
    (count, ends)
}

/// A bit for each place in the block, but the first, where a word or a line starts.
fn statement_ends(window: &Window) -> u64 {
    let (letters, line_ends) = dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::from_slice(simd, &window[..BLOCK]);
        let place_in_alphabet = (bytes | 0x20) - b'a';
        let is_letter = place_in_alphabet.min(u8x64::splat(simd, 25)).simd_eq(place_in_alphabet);
        (is_letter.to_bitmask(), bytes.simd_eq(b'\n').to_bitmask())
    });
    (letters & !(letters << 1) | line_ends << 1) & !1
}

/// The bytes of a statement, padded with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key([u64; 2]);

impl Key {
    /// No text gives this, as UTF-8 never holds 0xFE either.
    const NONE: Self = Self([0xFE; 2]);

    /// A statement that is too long is all padding, and so is in no slot.
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the key is split in halves"
    )]
    fn new(window: &Window, start: usize, end: usize) -> Self {
        static PADDING: [u128; BLOCK] = {
            let (mut padding, mut length) = ([u128::MAX; BLOCK], 1);
            while length <= KEY_BYTES {
                padding[length] = u128::MAX.unbounded_shl(8 * length as u32);
                length += 1;
            }
            padding
        };
        // The remainders change nothing, but spare the checks of the bounds.
        let bytes = window[start % BLOCK..]
            .first_chunk()
            .expect("the window has room");
        let key = u128::from_le_bytes(*bytes) | PADDING[(end - start) % BLOCK];
        Self([key as u64, (key >> 64) as u64])
    }

    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let [low, high] = self.0;
        ((low ^ high.rotate_left(12)).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOT_BITS)) as usize
    }
}
