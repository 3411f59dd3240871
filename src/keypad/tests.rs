use proptest::prelude::*;
use proptest::sample::subsequence;

use super::*;
use crate::progress::unwatched;
use crate::testing::seeded;

fn keypad() -> impl Strategy<Value = Keypad> {
    let places = (1..5_usize, 1..5_usize).prop_flat_map(|(rows, columns)| {
        (
            Just(columns),
            prop::collection::vec(prop::bool::weighted(0.7), rows * columns),
        )
    });
    let places = places.prop_filter("no key", |(_, is_key)| is_key.contains(&true));
    (places, subsequence(&Hop::ALL[..], 1..4)).prop_map(|((columns, is_key), hops)| {
        let places = ('a'..)
            .zip(is_key)
            .map(|(name, is_key)| is_key.then_some(name));
        Keypad::new(
            Layout::new(columns, places.collect()),
            hops.into_iter().collect(),
        )
    })
}

/// The hops again, as lists of offsets.
fn offsets(hop: Hop) -> Vec<(usize, usize)> {
    let straight = (1..4).flat_map(|far| [(0, far), (far, 0)]);
    let slanted = (1..4).map(|far| (far, far));
    match hop {
        Hop::Stay => vec![(0, 0)],
        Hop::Adjacent => vec![(0, 1), (1, 0)],
        Hop::Diagonal => vec![(1, 1)],
        Hop::King => vec![(0, 1), (1, 0), (1, 1)],
        Hop::Knight => vec![(1, 2), (2, 1)],
        Hop::Rook => straight.collect(),
        Hop::Bishop => slanted.collect(),
        Hop::Queen => straight.chain(slanted).collect(),
    }
}

fn brute_force(keypad: &Keypad, starts: KeySet, level: u64) -> Vec<String> {
    let keys: Vec<_> = keypad.layout.keys().collect();
    let offsets: Vec<_> = keypad.rule.hops().flat_map(offsets).collect();
    let first = keys
        .iter()
        .enumerate()
        .filter(|(index, _)| starts >> index & 1 == 1);
    let mut walks: Vec<_> = first.map(|(_, key)| (key.name.to_string(), key)).collect();
    for _ in 1..level {
        let pairs = walks
            .iter()
            .flat_map(|walk| keys.iter().map(move |to| (walk, to)));
        walks = pairs
            .filter(|((_, from), to)| {
                offsets.contains(&(from.row.abs_diff(to.row), from.column.abs_diff(to.column)))
            })
            .map(|((names, _), to)| (format!("{names}{}", to.name), to))
            .collect();
    }
    walks.into_iter().map(|(names, _)| names).collect()
}

fn count(keypad: &Keypad, starts: KeySet, level: u64) -> String {
    keypad.count(starts, level, &mut unwatched).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn counts_and_lists_equal_brute_force(keypad in keypad(), starts: u64, level in 1..5_u64) {
        let starts = (starts & keypad.layout.all_keys()).max(1);
        let walks = brute_force(&keypad, starts, level);
        prop_assert_eq!(count(&keypad, starts, level), walks.len().to_string());
        let keys = walks.len() as u64 * level;
        prop_assert!(keys == 0 || keypad.list(starts, level, keys - 1).is_none());
        prop_assert_eq!(keypad.list(starts, level, keys).unwrap().collect::<Vec<_>>(), walks);
    }

    #[test]
    fn a_count_modulo_is_the_exact_count_reduced(
        keypad in keypad(),
        level in 1..600_u64,
        modulus in prop_oneof![1..100_u64, 1..=1_u64 << 63],
    ) {
        let starts = keypad.layout.all_keys();
        let append = |rest, digit| (rest * 10 + u128::from(digit - b'0')) % u128::from(modulus);
        let reduced = count(&keypad, starts, level).bytes().fold(0, append);
        prop_assert_eq!(u128::from(keypad.count_modulo(starts, level, modulus)), reduced);
    }
}
