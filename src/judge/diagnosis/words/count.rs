//! The words for findings about a count of key sequences.

use super::phrases::of_bugs;
use crate::judge::bugs::{self, KeyPair, WrongCount, WrongTable};
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::finding::{ArithmeticFault, WrongLevel};
use crate::language::diagnostic::wording::{joined, shortened};

/// Every hop of a keypad shows in the counts up to this level, and no count there overflows.
const HIGHEST_LOW_LEVEL: u64 = 6;
const LONGEST_NUMBER: usize = 50;
const OVERFLOW_ADVICE: &str =
    "Use an integer of any size for every count, and check how it is printed.";

/// The rules are of one kind, and each gives every count.
pub(super) fn wrong_rules(rules: &[WrongCount]) -> Explanation {
    match rules[0] {
        WrongCount::OneKeyFewer => Explanation::new(
            "level-too-low",
            "Each count is that of the level below",
            "A sequence at level N has N keys, and so N - 1 hops. Check how often the loop runs.",
        ),
        WrongCount::Table(WrongTable::StayTwice) => Explanation::new(
            "stay-counted-twice",
            "A key that follows itself is counted twice",
            "Start each level's table from zero, or leave a key out of its own neighbours.",
        ),
        WrongCount::Table(WrongTable::GatheredInPlace | WrongTable::SpreadInPlace) => {
            Explanation::new(
                "updated-in-place",
                "The counts of a level are overwritten while the next level still needs them",
                "Compute each level into a new table, from the old one alone.",
            )
        }
        WrongCount::Table(WrongTable::IndexWraps { .. }) => Explanation::new(
            "index-wraps",
            "A row or a column of -1 is taken for the last one, so hops wrap around the keypad",
            "Check that an index is at least 0 before you use it.",
        ),
        WrongCount::Table(WrongTable::Hops { missing, added, .. }) => {
            wrong_hop(missing.is_some(), added.is_some()).with_example(which_hop(rules))
        }
        WrongCount::NoStay
        | WrongCount::HolesAreKeys
        | WrongCount::OneMoreKey
        | WrongCount::Wrap { .. } => of_bugs(&[bugs::of_count(rules[0])], &[]),
    }
}

fn wrong_hop(is_missing: bool, is_added: bool) -> Explanation {
    let (name, how) = match (is_missing, is_added) {
        (true, true) => ("hop-replaced", "in place of another"),
        (true, false) => ("hop-missing", "missing"),
        (false, _) => ("hop-added", "too many"),
    };
    Explanation::new(
        name,
        format!("The counts fit the rule with one hop {how}"),
        "Check the list of neighbours of those keys.",
    )
}

/// A keypad's symmetry can make several hops give the same counts.
fn which_hop(rules: &[WrongCount]) -> String {
    let mut choices = Vec::new();
    for rule in rules {
        if let &WrongCount::Table(WrongTable::Hops {
            missing,
            added,
            is_both_ways,
        }) = rule
        {
            let hops = added.into_iter().chain(missing);
            let hops = hops.map(|hop| hop_in_words(hop, is_both_ways));
            choices.push(joined(hops, " in place of that "));
        }
    }
    let doubt = match choices.len() {
        1 => "",
        _ => "the counts cannot tell whether ",
    };
    format!("{doubt}it is the hop {}", choices.join(", or "))
}

fn hop_in_words(KeyPair { from, to }: KeyPair, is_both_ways: bool) -> String {
    if is_both_ways {
        format!("between `{from}` and `{to}`")
    } else {
        format!("from `{from}` to `{to}`")
    }
}

pub(super) fn arithmetic(fault: ArithmeticFault) -> Explanation {
    match fault {
        ArithmeticFault::NotReduced(modulus) => Explanation::new(
            "count-not-reduced",
            format!(
                "The counts are right, but not always between 0 and {}",
                modulus - 1
            ),
            "Take the remainder of the final sum too.",
        ),
        ArithmeticFault::Reduced(modulus) => Explanation::new(
            "count-reduced",
            format!("The counts are right only modulo {modulus}"),
            "Print the exact count or, if the problem asks for a remainder, pass `--mod`.",
        ),
        ArithmeticFault::WrongModulus { asked, used } => Explanation::new(
            "wrong-modulus",
            format!("The counts are taken modulo {used}, not {asked}"),
            "Check the digits of the modulus.",
        ),
        ArithmeticFault::Overflows => Explanation::new(
            "count-overflows",
            "Large counts keep only their lowest bits",
            OVERFLOW_ADVICE,
        ),
        ArithmeticFault::Rounded => Explanation::new(
            "count-rounded",
            "Large counts are right only in their first digits, as in floating point",
            OVERFLOW_ADVICE,
        ),
    }
}

pub(super) fn wrong_level(wrong: &WrongLevel) -> Explanation {
    let level = wrong.count.level;
    let claim = if wrong.is_only_one {
        format!("The count is wrong at level {level}, and at no other that was tried")
    } else {
        format!("The lowest level at which the count was seen to be wrong is {level}")
    };
    let advice = if wrong.printed.starts_with('-') {
        "A negative count usually comes from a sum that overflows. Check the type of every sum, the \
         final one too."
            .to_owned()
    } else if wrong.printed == "0" {
        "A count of 0 usually means that this level was never computed. Check the bounds of the loop \
         over the levels, and which level's counts are added up."
            .to_owned()
    } else if level <= HIGHEST_LOW_LEVEL {
        format!(
            "Check the first level's counts, each key's neighbours and the final sum. To compare, run \
             `ops -e 'keypad {}'`, also with `from` and a key.",
            wrong.count
        )
    } else if wrong.are_low_levels_right {
        "The lowest levels are right, so look for a sum that overflows, a wrong modulus, or a \
         table that is too short."
            .to_owned()
    } else {
        String::new()
    };
    Explanation::new("wrong-answer", claim, advice).with_example(format!(
        "it is {}, not {}",
        shortened(&wrong.printed, LONGEST_NUMBER),
        shortened(&wrong.expected, LONGEST_NUMBER)
    ))
}
