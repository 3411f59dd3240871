//! The default cases fail every mechanical mutant of a plain solution, whatever the seed.

use super::plain_solution::{Border, ConditionInSwipe, NumberInSwipe, PlainSolution, Scope, Slip};
use super::replays;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, Operation, Tile, search};
use crate::judge::case::{Case, Replay};
use crate::judge::generate::Plan;
use crate::judge::generate::random_board::random_board;
use crate::progress::unwatched;
use crate::random::Rng;

const SEEDS: u64 = 10;
const BORDERS: [Border; 4] = [Border::Top, Border::Bottom, Border::Left, Border::Right];

/// Every number of a swipe off by one, every condition always or never true, and so on, in each scope.
fn slips_in_a_swipe(scopes: &[Scope]) -> Vec<Slip> {
    use ConditionInSwipe as Condition;
    use NumberInSwipe as Number;
    let numbers = [
        Number::FirstLine,
        Number::EndOfLines,
        Number::FirstPlace,
        Number::EndOfPlaces,
        Number::LineToRead,
        Number::PlaceToRead,
        Number::FirstFreePlace,
        Number::PlaceOfMerge,
        Number::PlaceOfTile,
        Number::MergeFactor,
        Number::Advance,
    ];
    let conditions = [
        Condition::IsEmpty,
        Condition::Merges,
        Condition::ClearsCell,
        Condition::MergedTileIsClosed,
        Condition::PlacedTileIsOpen,
        Condition::LineStartsClosed,
    ];
    let mut slips = vec![Slip::ArrayWidth(16), Slip::ArrayWidth(19)];
    slips.extend(BORDERS.map(Slip::ChangeSkips));
    for &scope in scopes {
        for number in numbers {
            slips.extend([-1, 1].map(|error| Slip::OffBy(error, number, scope)));
        }
        for condition in conditions {
            slips.extend([false, true].map(|value| Slip::Always(value, condition, scope)));
        }
        slips.push(Slip::MergeStopsShort(scope));
        slips.push(Slip::MergesPastEdge(scope));
        slips.extend([16, 18].map(|reach| Slip::MergesWithin(reach, scope)));
    }
    slips
}

fn slips_in_a_search() -> Vec<Slip> {
    let mut slips = vec![
        Slip::DepthOffBy(-1),
        Slip::DepthOffBy(1),
        Slip::MaxSkipsLastOfLine,
    ];
    slips.extend(BORDERS.map(Slip::MaxSkips));
    slips.extend((1..=4).map(Slip::GivesUpAfter));
    for times in [2, 3] {
        let repeats = Direction::ALL.map(|direction| vec![direction; times]);
        slips.push(Slip::NeverPlays(repeats.to_vec()));
    }
    for first in Direction::ALL {
        slips.push(Slip::NeverPlays(vec![vec![first]]));
        for second in Direction::ALL {
            slips.push(Slip::NeverPlays(vec![vec![first, second]]));
            for third in Direction::ALL {
                slips.push(Slip::NeverPlays(vec![vec![first, second, third]]));
            }
        }
    }
    slips
}

fn direction_scopes() -> Vec<Scope> {
    let mut scopes = vec![Scope::Everywhere];
    scopes.extend([Left, Right, Up, Down].map(Scope::Toward));
    scopes
}

/// The slips that make a swipe wrong on a board of this side. Some never do, such as reading one cell
/// too many where that is always empty. Boards that owe nothing to the default cases decide it.
fn harmful(mut slips: Vec<Slip>, side: usize) -> Vec<Slip> {
    let mut rng = Rng::new(0, 0);
    let tiles = [2, 3, 4].map(Tile::with_bits);
    let mut boards = vec![Board::empty(side, side).mapped(|_| Tile::TWO)];
    boards.extend((0..160 / side).map(|_| random_board((side, side), &tiles, &mut rng)));
    let mut witnesses = Vec::new();
    for board in boards {
        witnesses.extend(Direction::ALL.map(|direction| Replay {
            start: board.clone(),
            operations: vec![Operation::Swipe(direction)],
        }));
    }
    slips.retain(|slip| {
        // Random boards rarely show these, but they are known to be wrong at this size.
        let is_known = match slip {
            Slip::ChangeSkips(_) | Slip::MergeStopsShort(_) => true,
            Slip::MergesWithin(..)
            | Slip::MergesPastEdge(Scope::Everywhere | Scope::Toward(Left | Right)) => side == 20,
            _ => false,
        };
        is_known || witnesses.iter().any(|case| fails_swipe(slip, case))
    });
    slips
}

fn fails_swipe(slip: &Slip, case: &Replay) -> bool {
    let [Operation::Swipe(direction)] = case.operations[..] else {
        panic!("the case is one swipe");
    };
    let right = case.end().board;
    let printed = PlainSolution::new(slip, &case.start).swiped(direction);
    !right.cells().map(|(_, tile)| tile.value()).eq(printed)
}

fn fails_best_5(slip: &Slip, case: &Replay) -> bool {
    let right = search::best(&case.start, 5, &mut unwatched).unwrap();
    PlainSolution::new(slip, &case.start).best(5) != right.value()
}

/// Asserts that on each seed, each slip fails some case that the solution passes without it.
fn assert_all_fail(options: &str, seeds: u64, slips: &[Slip], fails: fn(&Slip, &Replay) -> bool) {
    // To save time, a slip first meets the case whose number failed it on the seed before.
    let mut failed_at: Vec<Option<usize>> = vec![None; slips.len()];
    for seed in 0..seeds {
        let cases = replays(&Plan::of(&format!("{options}; seed = {seed}")));
        let mut cheapest_first: Vec<usize> = (0..cases.len()).collect();
        cheapest_first.sort_by_cached_key(|&number| cost_of_search(&cases[number].start));
        let mut survivors = Vec::new();
        for (slip, last) in slips.iter().zip(&mut failed_at) {
            let mut numbers = last.iter().chain(&cheapest_first).copied();
            *last = numbers.find(|&number| fails(slip, &cases[number]));
            if last.is_none() {
                survivors.push(slip);
            }
        }
        assert!(
            survivors.is_empty(),
            "{options}, seed {seed}: {survivors:?}"
        );
        for (number, case) in cases.iter().enumerate() {
            if failed_at.contains(&Some(number)) {
                assert!(!fails(&Slip::None, case), "{case:?}");
            }
        }
    }
}

/// A rough measure, by which small, sparse and locked boards come first.
fn cost_of_search(board: &Board) -> usize {
    board.rows() * board.tile_count() * board.move_count()
}

#[test]
fn one_swipe_fails_every_mutant() {
    let mut scopes = direction_scopes();
    scopes.extend([Scope::FirstLine, Scope::LastLine]);
    let formats = [
        ("format = 'kattis'", 4),
        ("format = 'kickstart'; cases = 1", 20),
    ];
    for (options, side) in formats {
        let slips = harmful(slips_in_a_swipe(&scopes), side);
        assert!(slips.len() > 150, "{}", slips.len());
        assert_all_fail(options, SEEDS, &slips, fails_swipe);
    }
}

/// Searching 20x20 boards without optimisation is slow, so this takes fewer seeds.
#[test]
fn the_best_tile_fails_every_mutant_of_the_swipe() {
    let slips = harmful(slips_in_a_swipe(&direction_scopes()), 20);
    assert!(slips.len() > 150, "{}", slips.len());
    assert_all_fail("format = 'boj-12100'", 2, &slips, fails_best_5);
}

/// These slips are the same at any size, and the first cases are enough for them.
#[test]
fn the_best_tile_fails_every_mutant_of_the_search() {
    let options = "format = 'boj-12100'; size = '1..4'; cases = 74";
    assert_all_fail(options, SEEDS, &slips_in_a_search(), fails_best_5);
}

/// The remote's count modulo 10^9 + 7, by a solution whose sums wrap around where `wrap` says.
fn count_modulo(keypad: &crate::Keypad, level: u64, wrap: fn(u64) -> u64) -> u64 {
    const MODULUS: u64 = 1_000_000_007;
    let keys: Vec<char> = keypad.keys().collect();
    let mut neighbours: Vec<Vec<usize>> = Vec::new();
    for &key in &keys {
        let after = keypad.keys_after(key).unwrap();
        neighbours.push(
            (0..keys.len())
                .filter(|&to| after.contains(&keys[to]))
                .collect(),
        );
    }
    let mut counts = vec![1; keys.len()];
    for _ in 1..level {
        counts = neighbours
            .iter()
            .map(|next| wrap(next.iter().map(|&key| counts[key]).sum()) % MODULUS)
            .collect();
    }
    counts.iter().sum::<u64>() % MODULUS
}

#[test]
fn the_levels_under_a_modulus_fail_a_32_bit_count() {
    for seed in 0..SEEDS {
        let plan = Plan::of(&format!(
            "puzzle = 'keypad'; mod = 1000000007; seed = {seed}"
        ));
        let is_exposed = (0..plan.cases).any(|number| {
            let Case::Keypad(keypad, count) = plan.case(number).unwrap() else {
                panic!("the plan is for the keypad");
            };
            let right = keypad.count_modulo(keypad.layout().all_keys(), count.level, 1_000_000_007);
            assert_eq!(count_modulo(&keypad, count.level, |sum| sum), right);
            count_modulo(&keypad, count.level, |sum| sum % (1 << 32)) != right
        });
        assert!(is_exposed, "seed {seed}");
    }
}
