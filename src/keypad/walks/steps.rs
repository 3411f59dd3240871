//! Counting one hop at a time.

use dashu_int::UBig;

use crate::keypad::layout::keys_in;

/// A limb leaves its top byte spare, so 64 of them add up with no carrying in between.
const LIMB_BYTES: usize = 7;
const LIMB_BITS: usize = 8 * LIMB_BYTES;

/// Limbs that are added together, as vectors.
type Block = [u64; 4];

/// How many walks of the current length start on each key.
///
/// A hop makes thousands of small additions, which cost several times as much in `UBig`.
pub(super) struct Steps<'a> {
    follows: &'a [u64],
    /// Each plane has one block of every key's count. The least significant comes first.
    planes: Vec<Vec<Block>>,
}

impl<'a> Steps<'a> {
    /// Starts at the walks of no hops.
    pub(super) fn new(follows: &'a [u64]) -> Self {
        let planes = vec![vec![[1, 0, 0, 0]; follows.len()]];
        Self { follows, planes }
    }

    pub(super) fn advance(&mut self) {
        let mut carries = vec![0; self.follows.len()];
        for plane in &mut self.planes {
            *plane = (self.follows.iter().zip(&mut carries))
                .map(|(&keys, carry)| add_up(plane, keys, carry))
                .collect();
        }
        if carries.iter().any(|&carry| carry != 0) {
            let plane = carries.iter().map(|&carry| [carry, 0, 0, 0]).collect();
            self.planes.push(plane);
        }
    }

    pub(super) fn count_from(&self, key: usize) -> UBig {
        let mut bytes = Vec::with_capacity(self.planes.len() * size_of::<Block>());
        for limb in self.planes.iter().flat_map(|plane| plane[key]) {
            bytes.extend_from_slice(&limb.to_le_bytes()[..LIMB_BYTES]);
        }
        UBig::from_le_bytes(&bytes)
    }
}

/// The sum of the blocks of `keys` and of `carry`, which is left with what does not fit.
fn add_up(plane: &[Block], keys: u64, carry: &mut u64) -> Block {
    let mut sum = Block::default();
    for key in keys_in(keys) {
        for (total, limb) in sum.iter_mut().zip(plane[key]) {
            *total += limb;
        }
    }
    for limb in &mut sum {
        *limb += *carry;
        *carry = *limb >> LIMB_BITS;
        *limb %= 1 << LIMB_BITS;
    }
    sum
}
