//! Wrong ways to count key sequences.

use crate::keypad::{Hop, Keypad};
use crate::language::syntax::{Count, Number};
use crate::progress::Progress;

/// A wrong table is counted one level at a time, so higher levels would take too long.
pub(crate) const MAX_TABLE_LEVEL: u64 = 1000;
/// A larger keypad has too many single hops to try each of them.
const MAX_KEYS_FOR_SINGLE_HOPS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongCount {
    NoStay,
    HolesAreKeys,
    OneMoreKey,
    OneKeyFewer,
    Wrap { bits: u32, is_signed: bool },
    Table(WrongTable),
}

/// A mistake in the table of neighbours, or in how the next level is computed from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongTable {
    StayTwice,
    /// Each key's count is replaced by the sum of its neighbours', in place.
    GatheredInPlace,
    /// Each key's count is added to its neighbours', in place.
    SpreadInPlace,
    /// The index -1 means the last row or column, as it does in Python.
    IndexWraps {
        rows: bool,
        columns: bool,
    },
    /// One hop is missing, one is added, or one stands in place of another.
    Hops {
        missing: Option<KeyPair>,
        added: Option<KeyPair>,
        is_both_ways: bool,
    },
}

/// A key, and one that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyPair {
    pub from: char,
    pub to: char,
}

/// For each key in reading order, the keys that may follow it. One listed twice counts twice.
type Neighbours = Vec<Vec<usize>>;

impl WrongCount {
    /// The wrong rules that a solution for this keypad could have, the likeliest first.
    pub fn rules_for(keypad: &Keypad) -> Vec<Self> {
        let mut tables = vec![
            WrongTable::StayTwice,
            WrongTable::GatheredInPlace,
            WrongTable::SpreadInPlace,
        ];
        for (rows, columns) in [(true, true), (true, false), (false, true)] {
            tables.push(WrongTable::IndexWraps { rows, columns });
        }
        if keypad.keys().count() <= MAX_KEYS_FOR_SINGLE_HOPS {
            tables.extend(single_hops(keypad));
        }
        let mut rules = vec![
            Self::NoStay,
            Self::HolesAreKeys,
            Self::OneMoreKey,
            Self::OneKeyFewer,
        ];
        rules.extend(tables.into_iter().map(Self::Table));
        rules
    }

    /// The count under this mistake, or `None` where the mistake cannot be made. A wrong table
    /// needs a modulus, and a level up to [`MAX_TABLE_LEVEL`].
    pub fn count(self, keypad: &Keypad, count: &Count, progress: Progress) -> Option<Number> {
        let at_level = |level| Count {
            level,
            ..count.clone()
        };
        match self {
            Self::NoStay => {
                let hops = keypad.rule().hops().filter(|&hop| hop != Hop::Stay);
                let keypad = Keypad::new(keypad.layout().clone(), hops.collect());
                count.value_on(&keypad, progress)
            }
            Self::HolesAreKeys => {
                let keypad = Keypad::new(keypad.layout().without_holes()?, keypad.rule());
                count.value_on(&keypad, progress)
            }
            Self::OneMoreKey => at_level(count.level + 1).value_on(keypad, progress),
            Self::OneKeyFewer => at_level((count.level - 1).max(1)).value_on(keypad, progress),
            Self::Wrap { .. } if count.modulus.is_some() => None,
            Self::Wrap { bits, is_signed } => {
                let exact = count.value_on(keypad, progress)?;
                Some(wrapped(&exact, bits, is_signed))
            }
            Self::Table(_) if count.level > MAX_TABLE_LEVEL => None,
            Self::Table(table) => Some(table.count(keypad, count, count.modulus?).into()),
        }
    }
}

impl WrongTable {
    fn count(self, keypad: &Keypad, count: &Count, modulus: u64) -> u128 {
        let modulus = u128::from(modulus);
        let neighbours = self.neighbours(keypad);
        // The number of sequences so far that end on each key.
        let mut ways: Vec<u128> = keypad
            .keys()
            .map(|key| may_start_on(count, key).into())
            .collect();
        for _ in 1..count.level {
            ways = self.next_level(&neighbours, ways, modulus);
        }
        ways.iter().sum::<u128>() % modulus
    }

    fn next_level(self, neighbours: &Neighbours, mut ways: Vec<u128>, modulus: u128) -> Vec<u128> {
        match self {
            Self::GatheredInPlace => {
                for (key, next) in neighbours.iter().enumerate() {
                    ways[key] = next.iter().map(|&other| ways[other]).sum::<u128>() % modulus;
                }
                ways
            }
            Self::SpreadInPlace => {
                for (key, next) in neighbours.iter().enumerate() {
                    for &other in next.iter().filter(|&&other| other != key) {
                        ways[other] = (ways[other] + ways[key]) % modulus;
                    }
                }
                ways
            }
            Self::StayTwice | Self::IndexWraps { .. } | Self::Hops { .. } => {
                let mut new_ways = vec![0; ways.len()];
                for (key, next) in neighbours.iter().enumerate() {
                    for &other in next {
                        new_ways[other] = (new_ways[other] + ways[key]) % modulus;
                    }
                }
                new_ways
            }
        }
    }

    fn neighbours(self, keypad: &Keypad) -> Neighbours {
        let mut neighbours = reached(keypad, 0, 0);
        match self {
            Self::GatheredInPlace | Self::SpreadInPlace => {}
            Self::StayTwice => {
                for (key, next) in neighbours.iter_mut().enumerate() {
                    if next.contains(&key) {
                        next.push(key);
                    }
                }
            }
            Self::IndexWraps { rows, columns } => {
                let height = keypad.layout().rows().count();
                let width = keypad.layout().rows().next().map_or(0, <[_]>::len);
                // A hop to index -1 is one into a copy of the keypad that lies above or to the left.
                // Each copy is given as whether it is used, and how far up and left it lies.
                let copies = [
                    (rows, height, 0),
                    (columns, 0, width),
                    (rows && columns, height, width),
                ];
                for (_, up, left) in copies.into_iter().filter(|&(wraps, ..)| wraps) {
                    for (next, more) in neighbours.iter_mut().zip(reached(keypad, up, left)) {
                        next.extend(more);
                    }
                }
            }
            Self::Hops {
                missing,
                added,
                is_both_ways,
            } => {
                for (from, to) in places(keypad, missing, is_both_ways) {
                    neighbours[from].retain(|&key| key != to);
                }
                for (from, to) in places(keypad, added, is_both_ways) {
                    neighbours[from].push(to);
                }
            }
        }
        neighbours
    }
}

/// Every table with one hop missing, added or replaced, in that order.
fn single_hops(keypad: &Keypad) -> Vec<WrongTable> {
    let mut every_pair = Vec::new();
    let mut hops = Vec::new();
    for from in keypad.keys() {
        every_pair.extend(keypad.keys().map(|to| KeyPair { from, to }));
        let next = keypad.keys_after(from).unwrap_or_default();
        hops.extend(next.into_iter().map(|to| KeyPair { from, to }));
    }

    let table = |missing, added, is_both_ways| WrongTable::Hops {
        missing,
        added,
        is_both_ways,
    };
    let mut tables = Vec::new();
    for is_both_ways in [false, true] {
        let is_listed_once = |pair: &&KeyPair| !is_both_ways || pair.from < pair.to;
        for &hop in hops.iter().filter(is_listed_once) {
            tables.push(table(Some(hop), None, is_both_ways));
        }
        for &pair in every_pair.iter().filter(is_listed_once) {
            tables.push(table(None, Some(pair), is_both_ways));
        }
    }
    for &hop in &hops {
        for to in keypad.keys().filter(|&to| to != hop.to) {
            tables.push(table(Some(hop), Some(KeyPair { to, ..hop }), false));
        }
    }
    tables
}

/// The places in reading order of a hop's two keys, and perhaps those of the hop back.
fn places(keypad: &Keypad, hop: Option<KeyPair>, is_both_ways: bool) -> Vec<(usize, usize)> {
    let Some(hop) = hop else {
        return Vec::new();
    };
    let [from, to] = [hop.from, hop.to].map(|key| keypad.layout().find(key).unwrap_or_default());
    if is_both_ways {
        vec![(from, to), (to, from)]
    } else {
        vec![(from, to)]
    }
}

/// The keys that each key reaches in a copy of the layout that lies so far up and to the left.
fn reached(keypad: &Keypad, up: usize, left: usize) -> Neighbours {
    let keys: Vec<_> = keypad.layout().keys().collect();
    let mut neighbours = vec![Vec::new(); keys.len()];
    for (from, next) in keys.iter().zip(&mut neighbours) {
        for (place, to) in keys.iter().enumerate() {
            let rows = (from.row + up).abs_diff(to.row);
            let columns = (from.column + left).abs_diff(to.column);
            if keypad.rule().reaches(rows, columns) {
                next.push(place);
            }
        }
    }
    neighbours
}

fn may_start_on(count: &Count, key: char) -> bool {
    let Some(keys) = &count.from else {
        return true;
    };
    keys.names
        .chars()
        .any(|start| start.eq_ignore_ascii_case(&key))
}

/// What an integer of so many bits holds in place of the number.
fn wrapped(number: &Number, bits: u32, is_signed: bool) -> Number {
    let mut lowest_bits: u64 = 0;
    for digit in number.to_string().bytes() {
        lowest_bits = lowest_bits
            .wrapping_mul(10)
            .wrapping_add((digit - b'0').into());
    }
    // Shifting up and down again drops the higher bits, and copies the sign into them.
    let unused = u64::BITS - bits;
    let at_the_top = lowest_bits << unused;
    if is_signed {
        Number::signed(at_the_top.cast_signed() >> unused)
    } else {
        u128::from(at_the_top >> unused).into()
    }
}
