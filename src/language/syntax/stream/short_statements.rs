//! A hash table of the cached statements that are one operation in at most 16 bytes.
//!
//! The cache cannot look a statement up before it has found the end of the one before. This table
//! finds where all the statements in a block of 64 bytes end at once, with vector instructions, so
//! that the processor can overlap their look-ups.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use crate::board::{Direction, Operation};

/// How much text is searched at once. An [`OffsetSet`] has a bit for each of these bytes.
const BLOCK_BYTES: usize = 64;
/// The length of the longest statement in the table.
const KEY_BYTES: usize = 16;
/// How many bits of a hash choose the slot.
const SLOT_BITS: u32 = 12;
const SLOT_COUNT: usize = 1 << SLOT_BITS;

/// A block of text, and enough bytes after it to read a key that starts at its end.
type TextBlock = [u8; BLOCK_BYTES + KEY_BYTES];

/// Offsets in a block, as a bit for each.
type OffsetSet = u64;

#[derive(Default)]
pub(super) struct ShortStatements {
    /// Each slot holds the last statement that hashed to it. They are allocated on first use.
    slots: Option<Box<[StatementSlot; SLOT_COUNT]>>,
}

/// What the parser made of a statement.
#[derive(Clone, Copy, Debug)]
pub(super) struct KnownOperation {
    pub operation: Operation,
    /// The value of the parser's `is_joined` after it: whether the next operation follows it directly.
    pub is_joined: bool,
}

/// The last of the statements that were read from a text.
pub(super) struct LastStatement {
    pub range: Range<usize>,
    pub is_joined: bool,
}

#[derive(Clone, Copy, Debug)]
struct StatementSlot {
    key: StatementKey,
    known: KnownOperation,
}

/// How far the statements of a block are in the table.
struct KnownPrefix {
    count: usize,
    /// The ends of the first unknown statement and of those after it.
    unknown_ends: OffsetSet,
}

impl ShortStatements {
    pub fn is_in_use(&self) -> bool {
        self.slots.is_some()
    }

    /// Adds the statement that is the first `length` bytes of `text`, if it is short enough.
    pub fn insert(&mut self, text: &[u8], length: usize, known: KnownOperation) {
        if length > KEY_BYTES {
            return;
        }
        // A key is read from a whole block, which the very end of a text does not have.
        let Some(block) = text.first_chunk() else {
            return;
        };
        let slots = self.slots.get_or_insert_with(|| {
            // No key matches an unused slot, so it does not matter which operation that holds.
            let key = StatementKey::UNUSED;
            let slots = vec![StatementSlot { key, known }; SLOT_COUNT];
            slots.try_into().expect("the lengths are equal")
        });
        let key = StatementKey::new(block, 0, length);
        slots[key.slot()] = StatementSlot { key, known };
    }

    /// Adds the operations of the known statements that `text` starts with, until `operations` holds
    /// about `limit`. Gives the last of those statements, if there was any.
    pub fn read(
        &self,
        text: &[u8],
        operations: &mut Vec<Operation>,
        limit: usize,
    ) -> Option<LastStatement> {
        let slots = self.slots.as_deref()?;
        let mut found = [Operation::Swipe(Direction::Left); BLOCK_BYTES];
        let mut offset = 0;
        // The start of the last block that had a known statement, and the ends of those in it.
        let mut last_block_start = 0;
        let mut last_ends: OffsetSet = 0;
        while operations.len() < limit
            && let Some(block) = text[offset..].first_chunk()
        {
            let ends = statement_ends(block);
            let prefix = look_up_block(slots, block, ends, &mut found);
            let known_ends = ends & !prefix.unknown_ends;
            let Some(end) = highest_offset(known_ends) else {
                break;
            };
            operations.extend_from_slice(&found[..prefix.count]);
            last_block_start = offset;
            last_ends = known_ends;
            offset += end;
            if prefix.unknown_ends != 0 {
                break;
            }
        }

        // The last statement lies between the two highest ends, or else it starts its block. It is
        // looked up again here, so that the loop above need not keep track of `is_joined`.
        let end = highest_offset(last_ends)?;
        let start = highest_offset(last_ends & !(1 << end)).unwrap_or(0);
        let key = StatementKey::new(text[last_block_start..].first_chunk()?, start, end);
        Some(LastStatement {
            range: last_block_start + start..last_block_start + end,
            is_joined: slots[key.slot()].known.is_joined,
        })
    }
}

fn highest_offset(offsets: OffsetSet) -> Option<usize> {
    Some(offsets.checked_ilog2()? as usize)
}

/// Puts the operations of a block's statements in `found`, up to the first that is not in the table.
fn look_up_block(
    slots: &[StatementSlot; SLOT_COUNT],
    block: &TextBlock,
    mut ends: OffsetSet,
    found: &mut [Operation; BLOCK_BYTES],
) -> KnownPrefix {
    let mut start = 0;
    let mut count = 0;
    while ends != 0 {
        let end = ends.trailing_zeros() as usize;
        let key = StatementKey::new(block, start, end);
        let slot = &slots[key.slot()];
        if slot.key != key {
            break;
        }
        // The remainder changes nothing, but it spares a bounds check.
        found[count % BLOCK_BYTES] = slot.known.operation;
        count += 1;
        start = end;
        // This clears the lowest bit.
        ends &= ends - 1;
    }
    KnownPrefix {
        count,
        unknown_ends: ends,
    }
}

/// The offsets in a block at which a statement may end: where a word or a line starts, except at 0.
fn statement_ends(block: &TextBlock) -> OffsetSet {
    const LOWER_CASE_BIT: u8 = b'a' - b'A';
    let (letters, line_feeds) = dispatch!(Level::baseline(), simd => {
        let bytes = u8x64::from_slice(simd, &block[..BLOCK_BYTES]);
        // The subtraction wraps around, so only a letter has a place of at most that of `z`.
        let place_in_alphabet = (bytes | LOWER_CASE_BIT) - b'a';
        let last_place = u8x64::splat(simd, b'z' - b'a');
        let is_letter = place_in_alphabet.min(last_place).simd_eq(place_in_alphabet);
        (is_letter.to_bitmask(), bytes.simd_eq(b'\n').to_bitmask())
    });
    // A shift by one moves each bit to the next byte: a word starts at a letter that follows none.
    let word_starts = letters & !(letters << 1);
    let line_starts = line_feeds << 1;
    (word_starts | line_starts) & !1
}

/// The bytes of a statement, padded with 0xFF, which UTF-8 never holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct StatementKey([u64; 2]);

/// For each length of a statement, the mask that sets the bytes after it to 0xFF. A statement that
/// is too long becomes all padding, which is the key of no slot.
static KEY_PADDING: [u128; BLOCK_BYTES] = {
    let mut padding = [u128::MAX; BLOCK_BYTES];
    let mut length = 1;
    while length < KEY_BYTES {
        padding[length] = u128::MAX << (8 * length);
        length += 1;
    }
    padding[KEY_BYTES] = 0;
    padding
};

impl StatementKey {
    /// The key of an unused slot. No text gives it, since UTF-8 never holds 0xFE either.
    const UNUSED: Self = Self([0xFE; 2]);

    #[expect(
        clippy::cast_possible_truncation,
        reason = "the key is split in halves"
    )]
    fn new(block: &TextBlock, start: usize, end: usize) -> Self {
        // The remainders change nothing, but they spare the bounds checks.
        let bytes = block[start % BLOCK_BYTES..]
            .first_chunk()
            .expect("a block has room for a key at its end");
        let key = u128::from_le_bytes(*bytes) | KEY_PADDING[(end - start) % BLOCK_BYTES];
        Self([key as u64, (key >> u64::BITS) as u64])
    }

    /// The index of its slot, by Fibonacci hashing.
    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        // A rotation by a byte and a half keeps equal digits in the two halves from cancelling out.
        const ROTATION: u32 = 12;
        let [low, high] = self.0;
        let hash = (low ^ high.rotate_left(ROTATION)).wrapping_mul(GOLDEN_RATIO);
        (hash >> (u64::BITS - SLOT_BITS)) as usize
    }
}
