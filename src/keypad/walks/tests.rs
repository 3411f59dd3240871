use std::ops::ControlFlow;
use std::thread;

use dashu_int::UBig;
use proptest::collection::vec;
use proptest::prelude::*;

use super::decimal::DecimalPrinter;
use super::exact::THREADED_DIGITS;
use super::meter::Meter;
use super::modular::COUNTS_BEFORE_TABLE;
use super::{LAST_STEPPED_LEVEL, Walks};
use crate::testing::seeded;

const REMOTE: [u64; 10] = [
    0x00b, 0x017, 0x026, 0x059, 0x0ba, 0x134, 0x0c8, 0x3d0, 0x1a0, 0x280,
];

/// A symmetric relation, from empty to full, and a mask of starting keys.
fn keypads(keys: impl Strategy<Value = usize>) -> impl Strategy<Value = (Vec<u64>, u64)> {
    (keys, 1..=8_u8).prop_flat_map(|(keys, density)| {
        let follows = vec(0..8_u8, keys * keys).prop_map(move |draws| {
            let joined =
                |from: usize, to: usize| draws[from.min(to) * keys + from.max(to)] < density;
            (0..keys)
                .map(|from| (0..keys).map(|to| u64::from(joined(from, to)) << to).sum())
                .collect()
        });
        (follows, 1..=u64::MAX >> (64 - keys))
    })
}

fn moduli() -> impl Strategy<Value = u64> {
    let edges = vec![
        1,
        2,
        1_000_000_007,
        1 << 60,
        (1 << 60) + 1,
        (1 << 63) - 1,
        1 << 63,
    ];
    prop_oneof![prop::sample::select(edges), 1..100_u64, 1..=1_u64 << 63]
}

fn plain_count(follows: &[u64], starts: u64, level: u64) -> UBig {
    let total = |counts: &[UBig], mask: u64| -> UBig {
        (0..counts.len())
            .filter(|key| mask >> key & 1 == 1)
            .map(|key| &counts[key])
            .sum()
    };
    let mut ending_on: Vec<_> = (0..follows.len())
        .map(|key| UBig::from(starts >> key & 1))
        .collect();
    for _ in 1..level {
        ending_on = follows
            .iter()
            .map(|&mask| total(&ending_on, mask))
            .collect();
    }
    total(&ending_on, u64::MAX)
}

/// For levels that no stepping reaches: squares the matrix of hops.
fn matrix_count(follows: &[u64], starts: u64, level: u64, modulus: u64) -> u128 {
    let modulus = u128::from(modulus);
    let row = |mask: u64| {
        (0..follows.len())
            .map(|key| u128::from(mask >> key & 1))
            .collect()
    };
    let times = |row: &Vec<u128>, matrix: &[Vec<u128>]| -> Vec<u128> {
        let entry = |to| {
            (0..row.len())
                .map(|via| row[via] * matrix[via][to] % modulus)
                .sum::<u128>()
        };
        (0..row.len())
            .map(|to: usize| entry(to) % modulus)
            .collect()
    };
    let mut counts: Vec<u128> = row(starts);
    let mut matrix: Vec<Vec<u128>> = follows.iter().copied().map(row).collect();
    for place in 0..64 {
        if (level - 1) >> place & 1 == 1 {
            counts = times(&counts, &matrix);
        }
        matrix = matrix.iter().map(|row| times(row, &matrix)).collect();
    }
    counts.iter().sum::<u128>() % modulus
}

fn exact(walks: &Walks, starts: u64, level: u64) -> String {
    walks
        .exact(starts, level, &mut |_| ControlFlow::Continue(()))
        .unwrap()
}

fn check(follows: &[u64], starts: u64, level: u64, modulus: u64) {
    let expected = plain_count(follows, starts, level);
    let walks = Walks::new(follows.to_vec());
    assert_eq!(exact(&walks, starts, level), expected.to_string());
    assert_eq!(
        walks.saturating(starts, level),
        u64::try_from(&expected).unwrap_or(u64::MAX)
    );
    assert_eq!(walks.modular(starts, level, modulus), expected % modulus);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn small_keypads(
        (follows, starts) in keypads(1..=10_usize),
        level in 1..400_u64,
        modulus in moduli(),
    ) {
        check(&follows, starts, level, modulus);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn large_keypads(
        (follows, starts) in keypads(prop_oneof![11..64_usize, Just(64)]),
        modulus in moduli(),
    ) {
        check(&follows, starts, LAST_STEPPED_LEVEL, modulus);
        check(&follows, starts, LAST_STEPPED_LEVEL + 1, modulus);
    }
}

proptest! {
    #![proptest_config(seeded(2))]

    #[test]
    fn counts_long_enough_for_threads(
        (follows, starts) in keypads(Just(8)),
        level in 17_000..18_000_u64,
        modulus in moduli(),
    ) {
        let walks = Walks::new(follows.clone());
        let recurrence = walks.recurrence();
        prop_assume!(recurrence.order() == 8 && recurrence.likely_digits(level) > THREADED_DIGITS);
        check(&follows, starts, level, modulus);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_modulus_counts_alike_with_its_table(
        (follows, starts) in keypads(1..=8_usize),
        modulus in moduli(),
        near in 129..600_u64,
        far in prop_oneof![129..=1_u64 << 63, Just(1 << 63)],
    ) {
        let near_count = plain_count(&follows, starts, near) % modulus;
        let far_count = matrix_count(&follows, starts, far, modulus);
        let walks = Walks::new(follows);
        for _ in 0..=COUNTS_BEFORE_TABLE / 2 {
            prop_assert_eq!(walks.modular(starts, near, modulus), near_count);
            prop_assert_eq!(u128::from(walks.modular(starts, far, modulus)), far_count);
        }
    }

    #[test]
    fn moduli_come_and_go((follows, starts) in keypads(1..=8_usize), moduli in vec(1..14_u64, 60)) {
        let expected = plain_count(&follows, starts, 200);
        let walks = Walks::new(follows);
        for modulus in moduli {
            prop_assert_eq!(walks.modular(starts, 200, modulus), &expected % modulus);
        }
    }

    #[test]
    fn runs_of_nines_and_zeros_print(length in 1..40_000_usize, guess in 1..40_000_usize) {
        let power = UBig::from(10_u8).pow(length);
        let mut progress = |_| ControlFlow::Continue(());
        let printer = DecimalPrinter::new(guess);
        let mut print = |number| printer.print(number, 1.0, &mut Meter::new(&mut progress));
        prop_assert_eq!(print(UBig::ZERO), Some("0".to_owned()));
        prop_assert_eq!(print(&power - 1_u8), Some("9".repeat(length)));
        prop_assert_eq!(print(power), Some(format!("1{}", "0".repeat(length))));
    }
}

#[test]
fn the_remote_has_its_known_counts_and_order() {
    let walks = Walks::new(REMOTE.to_vec());
    assert_eq!(exact(&walks, 0x3ff, 16), "6140331048");
    assert_eq!(walks.recurrence().order(), 7);
}

#[test]
fn the_emptiest_and_fullest_keypads_count() {
    for level in [1, 2, LAST_STEPPED_LEVEL, LAST_STEPPED_LEVEL + 2] {
        check(&[0], 1, level, 7);
        // Three keys in a row have the slowest growth.
        check(&[0b010, 0b101, 0b010], 1, 3 * level, 7);
        check(&[u64::MAX; 64], u64::MAX, level, (1 << 63) - 1);
    }
}

#[test]
fn progress_rises_on_the_calling_thread() {
    let caller = thread::current().id();
    let mut latest = 0.0;
    Walks::new(REMOTE.to_vec()).exact(1, 100_000, &mut |fraction| {
        assert_eq!(thread::current().id(), caller);
        assert!((latest..=1.0).contains(&fraction));
        latest = fraction;
        ControlFlow::Continue(())
    });
    assert!(latest > 0.0);
}

#[test]
fn a_break_ends_the_count() {
    let walks = Walks::new(REMOTE.to_vec());
    for limit in [0.0, 0.1, 0.3, 0.6] {
        let mut breaks = 0;
        let count = walks.exact(1, 100_000, &mut |fraction| {
            if fraction < limit {
                return ControlFlow::Continue(());
            }
            breaks += 1;
            ControlFlow::Break(())
        });
        assert_eq!((count, breaks), (None, 1));
    }
}

#[test]
fn an_isolated_key_counts_zero_beside_long_counts() {
    let walks = Walks::new(vec![0b011, 0b011, 0]);
    assert_eq!(exact(&walks, 0b100, 50_000), "0");
}
