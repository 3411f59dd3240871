//! Diagnosing a program that counts key sequences, by fitting a wrong way of counting to it.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::finding::{ArithmeticFault, Finding, WrongLevel};
use super::observation::CaseOutput;
use super::printed::total_in;
use super::rules::distinct_bugs;
use crate::judge::bugs::{self, MAX_TABLE_LEVEL, Subject, WrongCount, WrongRule, WrongTable};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::keypad::Keypad;
use crate::language::syntax::Count;
use crate::progress::unwatched;

/// Exact counts are compared in their lowest bits, so that an overflow hides no other mistake.
const LOWEST_BITS: u64 = 1 << 32;
/// They are compared modulo this prime to tell whether they overflow as well.
const LARGE_PRIME: u64 = 999_999_999_999_999_989;
const USUAL_MODULI: [u64; 2] = [1_000_000_007, 998_244_353];
/// A double holds 15 digits, and loses a few of them in a long sum.
const DIGITS_OF_A_DOUBLE: usize = 15;
const DIGITS_THAT_SURVIVE: usize = 12;
/// The lowest count that a wrong modulus changes is at most so many times that modulus.
const MAX_QUOTIENT: u64 = 16;
/// So many right levels show that the keys and their hops are right.
const ENOUGH_LEVELS: usize = 3;

/// A count that was asked for, with the digits that were printed and the right ones.
struct SeenCount<'a> {
    count: &'a Count,
    printed: String,
    expected: String,
}

pub(super) fn findings(format: &Format, keypad: &Keypad, outputs: &[CaseOutput]) -> Vec<Finding> {
    let mut counts: Vec<SeenCount> = outputs
        .iter()
        .filter_map(|output| SeenCount::read(format, output))
        .collect();
    // The lowest wrong levels rule out most guesses at once.
    counts.sort_by_key(|seen| (seen.is_right(), seen.count.level));
    if counts.iter().all(SeenCount::is_right) {
        return Vec::new();
    }
    if let Some(finding) = catalogued_bugs(keypad, &counts) {
        return vec![finding];
    }
    if let Some(fault) = arithmetic_fault(&counts).or_else(|| wrong_modulus(keypad, &counts)) {
        return vec![Finding::Arithmetic(fault)];
    }
    rule_findings(keypad, &counts).unwrap_or_else(|| vec![lowest_wrong_level(&counts)])
}

impl<'a> SeenCount<'a> {
    fn read(format: &Format, output: &'a CaseOutput) -> Option<Self> {
        let Case::Keypad(_, count) = &output.case else {
            return None;
        };
        if !output.verdict.is_answer() {
            return None;
        }
        Some(Self {
            count,
            printed: total_in(&format.answer, &output.attempt.output)?,
            expected: total_in(&format.answer, &output.answer)?,
        })
    }

    fn is_right(&self) -> bool {
        self.printed == self.expected
    }

    fn is_right_modulo(&self, modulus: u64) -> bool {
        remainder(&self.printed, modulus) == remainder(&self.expected, modulus)
    }

    fn is_right_but_for_rounding(&self) -> bool {
        let length = self.expected.len();
        self.is_right()
            || (length > DIGITS_OF_A_DOUBLE
                && self.printed.len() == length
                && self.printed[..DIGITS_THAT_SURVIVE] == self.expected[..DIGITS_THAT_SURVIVE])
    }

    /// The right count under this modulus or none, if it fits in 64 bits.
    fn right_count(&self, keypad: &Keypad, modulus: Option<u64>) -> Option<u64> {
        let count = Count {
            modulus,
            ..self.count.clone()
        };
        count.value_on(keypad, &mut unwatched)?.to_u64()
    }

    /// Whether a wrong rule gives the printed count. An exact one is compared modulo `modulus`.
    fn follows(&self, rule: WrongCount, keypad: &Keypad, modulus: u64) -> bool {
        // A program that starts one level too low can print anything for the first level.
        if rule == WrongCount::OneKeyFewer && self.count.level == 1 {
            return true;
        }
        let modulus = self.count.modulus.unwrap_or(modulus);
        let count = Count {
            modulus: Some(modulus),
            ..self.count.clone()
        };
        rule.count(keypad, &count, &mut unwatched)
            .is_some_and(|wrong| wrong.to_u64() == remainder(&self.printed, modulus))
    }
}

fn catalogued_bugs(keypad: &Keypad, counts: &[SeenCount]) -> Option<Finding> {
    let fitting = bugs::variants().filter(|(_, variant)| {
        variant.subject() == Subject::Count
            && counts.iter().all(|seen| {
                let wrong = variant.count(keypad, seen.count, &mut unwatched);
                wrong.is_some_and(|wrong| wrong.to_string() == seen.printed)
            })
    });
    let bugs = distinct_bugs(fitting.map(|(bug, _)| bug));
    if bugs.is_empty() {
        None
    } else {
        Some(Finding::CountBugs(bugs))
    }
}

/// The fault, if the rule is right and only the arithmetic is not.
fn arithmetic_fault(counts: &[SeenCount]) -> Option<ArithmeticFault> {
    let is_right_modulo = |modulus| counts.iter().all(|seen| seen.is_right_modulo(modulus));
    match counts[0].count.modulus {
        Some(modulus) if is_right_modulo(modulus) => Some(ArithmeticFault::NotReduced(modulus)),
        Some(_) => None,
        None if is_right_modulo(LOWEST_BITS) => Some(ArithmeticFault::Overflows),
        None if counts.iter().all(SeenCount::is_right_but_for_rounding) => {
            Some(ArithmeticFault::Rounded)
        }
        None => USUAL_MODULI
            .into_iter()
            .find(|&modulus| is_right_modulo(modulus))
            .map(ArithmeticFault::Reduced),
    }
}

/// The fault, if every count is right under another modulus than the one that was asked for. That
/// modulus divides the difference between an exact count and the printed one.
fn wrong_modulus(keypad: &Keypad, counts: &[SeenCount]) -> Option<ArithmeticFault> {
    let lowest = &counts[0];
    let asked = lowest.count.modulus?;
    // One wrong count fits some modulus whatever its cause is.
    let is_another_level_wrong = counts
        .iter()
        .any(|seen| !seen.is_right() && seen.count.level != lowest.count.level);
    if !is_another_level_wrong || lowest.count.level > MAX_TABLE_LEVEL {
        return None;
    }
    let exact = lowest.right_count(keypad, None)?;
    let difference = exact.checked_sub(lowest.printed.parse().ok()?)?;
    let gives_all = |modulus| {
        counts.iter().all(|seen| {
            let count = seen.right_count(keypad, Some(modulus));
            count.is_some_and(|count| count.to_string() == seen.printed)
        })
    };
    let used = (1..=MAX_QUOTIENT)
        .map(|quotient| difference / quotient)
        .find(|&modulus| modulus > 1 && gives_all(modulus))?;
    Some(ArithmeticFault::WrongModulus { asked, used })
}

/// The likeliest kind of wrong rule that gives the counts, and an overflow if there is one too.
fn rule_findings(keypad: &Keypad, counts: &[SeenCount]) -> Option<Vec<Finding>> {
    let low_counts: Vec<&SeenCount> = counts
        .iter()
        .filter(|seen| seen.count.level <= MAX_TABLE_LEVEL)
        .collect();
    if !low_counts
        .iter()
        .any(|seen| seen.count.level > 1 && !seen.is_right())
    {
        return None;
    }
    let fits = |rule, modulus| {
        low_counts
            .iter()
            .all(|seen| seen.follows(rule, keypad, modulus))
    };
    let mut rules = WrongCount::rules_for(keypad);
    rules.retain(|&rule| fits(rule, LOWEST_BITS));
    let likeliest = *rules.first()?;
    rules.retain(|&rule| is_same_kind(rule, likeliest));

    let mut findings = vec![Finding::CountRules(rules)];
    if !fits(likeliest, LARGE_PRIME) {
        findings.push(Finding::Arithmetic(ArithmeticFault::Overflows));
    }
    Some(findings)
}

/// Whether two rules differ at most in which hop they get wrong.
fn is_same_kind(one: WrongCount, other: WrongCount) -> bool {
    match [one, other] {
        [
            WrongCount::Table(WrongTable::Hops { missing, added, .. }),
            WrongCount::Table(WrongTable::Hops {
                missing: other_missing,
                added: other_added,
                ..
            }),
        ] => {
            discriminant(&missing) == discriminant(&other_missing)
                && discriminant(&added) == discriminant(&other_added)
        }
        _ => one == other,
    }
}

fn lowest_wrong_level(counts: &[SeenCount]) -> Finding {
    let lowest = &counts[0];
    let level = lowest.count.level;
    let lower_levels: BTreeSet<u64> = counts
        .iter()
        .map(|seen| seen.count.level)
        .filter(|&other| other < level)
        .collect();
    Finding::WrongLevel(WrongLevel {
        count: lowest.count.clone(),
        expected: lowest.expected.clone(),
        printed: lowest.printed.clone(),
        is_only_one: counts
            .iter()
            .all(|seen| seen.is_right() || seen.count.level == level),
        are_low_levels_right: lower_levels.len() >= ENOUGH_LEVELS,
    })
}

/// The remainder of a whole number of any size, which may be negative.
fn remainder(number: &str, modulus: u64) -> Option<u64> {
    let modulus = i128::from(modulus);
    let mut remainder = 0;
    for digit in number.trim_start_matches('-').chars() {
        remainder = (10 * remainder + i128::from(digit.to_digit(10)?)) % modulus;
    }
    if number.starts_with('-') {
        remainder = (modulus - remainder) % modulus;
    }
    remainder.try_into().ok()
}
