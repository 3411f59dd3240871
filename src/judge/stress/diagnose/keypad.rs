//! Diagnosing a solution that counts key sequences, by fitting a wrong way of counting to it.

use super::hops::{Table, mistakes};
use super::reader::Reader;
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{self, Form, Subject};
use crate::judge::case::Case;
use crate::judge::stress::explanation::{Diagnosis, Explanation};
use crate::judge::stress::printed::pieces;
use crate::judge::stress::run::Trial;
use crate::judge::stress::runner::Runner;
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Count;
use crate::progress::unwatched;

/// The probes are so many of the lowest levels.
const PROBES: usize = 12;
/// The mistakes are counted one hop at a time, so higher levels are not compared with them.
const MAX_LEVEL: u64 = 1000;
/// Exact counts are compared in their lowest bits, so that an overflow hides no other mistake.
const LOWEST_BITS: u64 = 1 << 32;
/// They are compared modulo this prime to tell whether the mistake is the only one.
const PRIME: u64 = (1 << 61) - 1;
const USUAL_MODULI: [u64; 2] = [1_000_000_007, 998_244_353];

/// A count that was asked for, with the digits that were printed and the right ones.
struct Output {
    count: Count,
    printed: String,
    right: String,
}

/// `failed` is the shrunk case.
pub(super) fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    failed: &Case,
) -> Result<Diagnosis, Diagnostic> {
    let Case::Keypad(keypad, count) = failed else {
        return Ok(Diagnosis::default());
    };
    if runner.options.probes {
        let probe = |level| {
            Case::Keypad(
                keypad.clone(),
                Count {
                    level,
                    ..count.clone()
                },
            )
        };
        let levels = runner.format.length.clone().take(PROBES);
        runner.each(levels.map(probe), |trial| {
            trial.attempt.end.fault().is_none()
        })?;
    }
    let trials = runner.record.trials.iter().map(|trial| reader.read(trial));
    let mut outputs: Vec<_> = trials.filter_map(|trial| output(reader, trial)).collect();
    outputs.sort_by_key(|output| (output.printed == output.right, output.count.level));
    if outputs.iter().all(|output| output.printed == output.right) {
        return Ok(Diagnosis::default());
    }
    let findings = Vec::from_iter(
        catalogued(keypad, &outputs)
            .or_else(|| inexact(&outputs))
            .or_else(|| fitted(keypad, outputs)),
    );
    Ok(Diagnosis {
        findings,
        has_model: true,
        ..Diagnosis::default()
    })
}

fn output(reader: &Reader, trial: Trial) -> Option<Output> {
    let total = |text| {
        let mut pieces = pieces(&reader.answer, 0, text)?.into_iter();
        let (_, digits) = pieces.find(|(piece, _)| matches!(piece, Piece::Field(Field::Total)))?;
        String::from_utf8(digits.concat()).ok()
    };
    let (printed, right) = (total(&trial.attempt.output)?, total(&trial.answer)?);
    let Case::Keypad(_, count) = trial.case else {
        return None;
    };
    trial.verdict.has_shape().then_some(Output {
        count,
        printed,
        right,
    })
}

fn catalogued(keypad: &Keypad, outputs: &[Output]) -> Option<Explanation> {
    let fits = |form: &Form| {
        outputs.iter().all(|Output { count, printed, .. }| {
            form.count(keypad, count, &mut unwatched)
                .is_some_and(|it| it.to_string() == *printed)
        })
    };
    let forms = bugs::forms().filter(|(_, form)| form.subject() == Subject::Count && fits(form));
    let mut bugs: Vec<_> = forms.map(|(bug, _)| bug).collect();
    bugs.dedup_by_key(|bug| bug.name);
    (!bugs.is_empty()).then(|| Explanation::of_bugs(&bugs))
}

/// The finding, if the rule is right and only the arithmetic is not.
fn inexact(outputs: &[Output]) -> Option<Explanation> {
    let all_agree = |modulus| {
        outputs
            .iter()
            .all(|it| remainder(&it.printed, modulus) == remainder(&it.right, modulus))
    };
    // A double holds 15 digits, and loses a few of them in a long sum.
    let is_rounded = |Output { printed, right, .. }: &Output| {
        printed == right
            || (right.len() > 15 && printed.len() == right.len() && printed[..12] == right[..12])
    };
    let wide = "Use an integer of any size for every count, and check how it is printed.";
    let (name, claim, advice) = match outputs[0].count.modulus {
        Some(modulus) if all_agree(modulus) => (
            "count-not-reduced",
            format!(
                "The counts are right, but not always between 0 and {}",
                modulus - 1
            ),
            "Take the remainder of the final sum too.",
        ),
        Some(_) => return None,
        None if all_agree(LOWEST_BITS) => (
            "count-overflows",
            "Large counts are right only in their lowest bits".to_owned(),
            wide,
        ),
        None if outputs.iter().all(is_rounded) => (
            "count-rounded",
            "Large counts are right only in their first digits, as in floating point".to_owned(),
            wide,
        ),
        None => (
            "count-reduced",
            format!(
                "The counts are right only modulo {}",
                USUAL_MODULI.into_iter().find(|&it| all_agree(it))?
            ),
            "Print the exact count or, if the problem asks for a remainder, pass `--mod`.",
        ),
    };
    Some(Explanation::of_rule(name, claim, advice))
}

fn fitted(keypad: &Keypad, mut outputs: Vec<Output>) -> Option<Explanation> {
    outputs.retain(|output| output.count.level <= MAX_LEVEL);
    outputs
        .first()
        .filter(|output| output.printed != output.right)?;
    let fits = |table: &Table, modulus_if_exact| {
        outputs.iter().all(|Output { count, printed, .. }| {
            let modulus = count.modulus.unwrap_or(modulus_if_exact);
            remainder(printed, modulus) == Some(table.count(keypad, count, modulus))
        })
    };
    let mut fitting = mistakes(keypad).filter(|mistake| fits(&mistake.table, LOWEST_BITS));
    let first = fitting.next()?;
    let alike = fitting.filter(|other| other.finding.name == first.finding.name);
    let hops: Vec<_> = first
        .hop
        .into_iter()
        .chain(alike.filter_map(|other| other.hop))
        .collect();
    let finding = Explanation {
        is_rule: fits(&first.table, PRIME),
        ..first.finding
    };
    let doubt = if hops.len() > 1 {
        "the counts cannot tell whether "
    } else {
        ""
    };
    let example = format!("{doubt}it is the hop {}", hops.join(", or "));
    Some(if hops.is_empty() {
        finding
    } else {
        finding.with_example(example)
    })
}

fn remainder(number: &str, modulus: u64) -> Option<u64> {
    let (sign, digits) = number
        .strip_prefix('-')
        .map_or((1, number), |digits| (-1, digits));
    let append = |rest: i128, digit: char| {
        Some((10 * rest + sign * i128::from(digit.to_digit(10)?)).rem_euclid(modulus.into()))
    };
    digits.chars().try_fold(0, append)?.try_into().ok()
}
