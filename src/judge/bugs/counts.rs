//! Wrong ways to count key sequences.

use crate::keypad::{Hop, Keypad};
use crate::language::syntax::{Count, Number};
use crate::progress::Progress;

#[derive(Clone, Copy, Debug)]
pub(super) enum WrongCount {
    NoStay,
    HolesAreKeys,
    OneMoreKey,
    Wrap { bits: u32, is_signed: bool },
}

impl WrongCount {
    /// `None` where the mistake cannot be made.
    pub fn count(self, keypad: &Keypad, count: &Count, progress: Progress) -> Option<Number> {
        let (layout, rule) = (keypad.layout(), keypad.rule());
        match self {
            Self::NoStay => {
                let rule = rule.hops().filter(|&hop| hop != Hop::Stay).collect();
                count.on(&Keypad::new(layout.clone(), rule), progress)
            }
            Self::HolesAreKeys => count.on(&Keypad::new(layout.without_holes()?, rule), progress),
            Self::OneMoreKey => Count {
                level: count.level + 1,
                ..count.clone()
            }
            .on(keypad, progress),
            Self::Wrap { .. } if count.modulus.is_some() => None,
            Self::Wrap { bits, is_signed } => {
                Some(wrapped(&count.on(keypad, progress)?, bits, is_signed))
            }
        }
    }
}

fn wrapped(number: &Number, bits: u32, is_signed: bool) -> Number {
    let append = |low: u64, digit: u8| low.wrapping_mul(10).wrapping_add((digit - b'0').into());
    let unused = u64::BITS - bits;
    let at_the_top = number.to_string().bytes().fold(0, append) << unused;
    if is_signed {
        Number::signed(at_the_top.cast_signed() >> unused)
    } else {
        u128::from(at_the_top >> unused).into()
    }
}
