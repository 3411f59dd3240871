//! Diagnosing a solution that counts key sequences, by fitting a wrong way of counting to it.

use super::hops::{Table, mistakes};
use super::reader::Reader;
use crate::judge::bugs::{self, Form, Subject};
use crate::judge::case::Case;
use crate::judge::stress::explanation::{Diagnosis, Explanation};
use crate::judge::stress::printed::pieces;
use crate::judge::stress::run::Trial;
use crate::judge::stress::runner::Runner;
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::WrongRule;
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
    let Case::Keypad(keypad, count) = failed else { return Ok(Diagnosis::default()) };
    if runner.options.probes {
        let probe = |level| Case::Keypad(keypad.clone(), Count { level, ..count.clone() });
        let levels = runner.format.length.clone().take(PROBES);
        runner.each(levels.map(probe), |trial| trial.attempt.end.fault().is_none())?;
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
    Ok(Diagnosis { findings, has_model: true, ..Diagnosis::default() })
}

fn output(reader: &Reader, trial: Trial) -> Option<Output> {
    let total = |text| {
        let mut pieces = pieces(&reader.answer, 0, text)?.into_iter();
        let (_, digits) = pieces.find(|(piece, _)| matches!(piece, Piece::Field(Field::Total)))?;
        String::from_utf8(digits.concat()).ok()
    };
    let (printed, right) = (total(&trial.attempt.output)?, total(&trial.answer)?);
    let Case::Keypad(_, count) = trial.case else { return None };
    trial.verdict.has_shape().then_some(Output { count, printed, right })
}

fn catalogued(keypad: &Keypad, outputs: &[Output]) -> Option<Explanation> {
    let fits = |form: &Form| {
        outputs.iter().all(|Output { count, printed, .. }| {
            form.count(keypad, count, &mut unwatched).is_some_and(|it| it.to_string() == *printed)
        })
    };
    let forms = bugs::forms().filter(|(_, form)| form.subject() == Subject::Count && fits(form));
    let mut bugs: Vec<_> = forms.map(|(bug, _)| bug).collect();
    bugs.dedup_by_key(|bug| bug.name);
    (!bugs.is_empty()).then(|| Explanation::of_bugs(&bugs))
}

/// The finding, if the right counts are printed modulo a usual prime, or in floating point.
fn inexact(outputs: &[Output]) -> Option<Explanation> {
    let is_reduced = |modulus: &u64| {
        outputs.iter().all(|it| remainder(&it.right, *modulus) == it.printed.parse().ok())
    };
    if let Some(modulus) = [1_000_000_007, 998_244_353].into_iter().find(is_reduced) {
        let advice = format!(
            "Print the exact count or, if the problem asks for this, pass `--mod {modulus}`."
        );
        return Some(Explanation::of_rule(
            "count-reduced",
            format!("The counts are printed modulo {modulus}"),
            &advice,
        ));
    }
    // A double holds 15 digits, and loses a few of them in a long sum.
    let is_rounded = |Output { printed, right, .. }: &Output| {
        printed == right
            || (right.len() > 15 && printed.len() == right.len() && printed[..12] == right[..12])
    };
    let claim = "Large counts are right only in their first digits, as in floating point";
    let finding =
        Explanation::of_rule("count-rounded", claim.to_owned(), "Use an integer of any size.");
    outputs.iter().all(is_rounded).then_some(finding)
}

fn fitted(keypad: &Keypad, mut outputs: Vec<Output>) -> Option<Explanation> {
    outputs.retain(|output| output.count.level <= MAX_LEVEL);
    outputs.first().filter(|output| output.printed != output.right)?;
    let fits = |table: &Table, modulus_if_exact| {
        outputs.iter().all(|Output { count, printed, .. }| {
            let modulus = count.modulus.unwrap_or(modulus_if_exact);
            remainder(printed, modulus) == Some(table.count(keypad, count, modulus))
        })
    };
    let mut fitting = mistakes(keypad).filter(|mistake| fits(&mistake.table, LOWEST_BITS));
    let first = fitting.next()?;
    let alike = fitting.filter(|other| other.finding.name == first.finding.name);
    let hops: Vec<_> = first.hop.into_iter().chain(alike.filter_map(|other| other.hop)).collect();
    let finding = Explanation { is_rule: fits(&first.table, PRIME), ..first.finding };
    let doubt = if hops.len() > 1 { "the counts cannot tell whether " } else { "" };
    let example = format!("{doubt}it is the hop {}", hops.join(", or "));
    Some(if hops.is_empty() { finding } else { finding.with_example(example) })
}

fn remainder(number: &str, modulus: u64) -> Option<u64> {
    let (sign, digits) = number.strip_prefix('-').map_or((1, number), |digits| (-1, digits));
    let append = |rest: i128, digit: char| {
        Some((10 * rest + sign * i128::from(digit.to_digit(10)?)).rem_euclid(modulus.into()))
    };
    digits.chars().try_fold(0, append)?.try_into().ok()
}
