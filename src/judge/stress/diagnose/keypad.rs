//! Diagnosing a solution that counts key sequences, by fitting a wrong way of counting to it.

use std::ops::ControlFlow;

use super::hops::{Mistake, Table};
use super::reader::Reader;
use crate::judge::bugs::{self, Form, Subject};
use crate::judge::case::Case;
use crate::judge::stress::explanation::{Diagnosis, Explanation};
use crate::judge::stress::printed::fields;
use crate::judge::stress::run::Trial;
use crate::judge::stress::runner::{Runner, Stage};
use crate::judge::stress::shrink::Shrunk;
use crate::judge::stress::verdict::Verdict;
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::joined;
use crate::language::machine::WrongRule;
use crate::language::syntax::Count;
use crate::progress::unwatched;

/// The probes are so many of the lowest levels.
const PROBES: u64 = 12;
/// The mistakes are counted one hop at a time, so higher levels are not compared with them.
const MAX_LEVEL: u64 = 1000;
/// Exact counts are compared in their lowest bits, so that an overflow hides no other mistake.
const LOWEST_BITS: u64 = 1 << 32;
/// They are compared modulo this prime to tell whether the mistake is the only one.
const PRIME: u64 = (1 << 61) - 1;

/// A count that was asked for, and the digits that were printed for it.
struct Output<'a> {
    count: &'a Count,
    printed: String,
    is_right: bool,
}

pub(super) fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    shrunk: &Shrunk,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    let Case::Keypad(keypad, count) = &shrunk.cases[0] else { return Ok(()) };
    let levels = runner.format().length.clone().zip(0..PROBES).filter(|_| runner.options.probes);
    let probes =
        levels.map(|(level, _)| Case::Keypad(keypad.clone(), Count { level, ..count.clone() }));
    let probes: Vec<_> = probes.collect();
    runner.begin(Stage::Probing, usize::MAX, 1);
    runner.each(probes.into_iter(), |_, _| ControlFlow::Continue(()))?;

    let mut outputs: Vec<_> = runner.trials.iter().filter_map(|it| output(reader, it)).collect();
    outputs.sort_by_key(|output| (output.is_right, output.count.level));
    let finding = outputs
        .first()
        .filter(|output| !output.is_right)
        .and_then(|_| catalogued(keypad, &outputs).or_else(|| fitted(keypad, &outputs)));

    // The lowest level of each verdict that the finding, if there is one, says nothing about.
    let mut failures: Vec<_> = (runner.trials.iter())
        .filter_map(|trial| Some((reader.verdict(trial), count_of(trial)?.level)))
        .filter(|&(verdict, _)| {
            verdict != Verdict::Right && !(verdict.has_shape() && finding.is_some())
        })
        .collect();
    failures.sort_unstable();
    failures.dedup_by_key(|&mut (verdict, _)| verdict);
    diagnosis.bug =
        finding.as_ref().filter(|it| it.is_rule && failures.is_empty()).map(|it| it.name);
    diagnosis.findings.extend(finding);
    diagnosis.findings.extend(failures.into_iter().map(|(verdict, level)| {
        Explanation::new(
            verdict.finding_name(),
            format!(
                "The lowest level found at which the program {} is {level}",
                verdict.behaviour()
            ),
            "Compare its counts at the levels around that one with those of `ops -e 'keypad N'`.",
        )
    }));
    Ok(())
}

fn count_of(trial: &Trial) -> Option<&Count> {
    if let Case::Keypad(_, count) = &trial.case { Some(count) } else { None }
}

fn output<'a>(reader: &Reader, trial: &'a Trial) -> Option<Output<'a>> {
    let verdict = Some(reader.verdict(trial)).filter(|verdict| verdict.has_shape())?;
    let output = reader.corrected(&trial.attempt).output;
    let mut fields = fields(reader.answer(), 0, &output)?.into_iter();
    let (_, digits) = fields.find(|(field, _)| matches!(field, Piece::Field(Field::Total)))?;
    let printed = String::from_utf8(digits.concat()).ok()?;
    Some(Output { count: count_of(trial)?, printed, is_right: verdict == Verdict::Right })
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

fn fitted(keypad: &Keypad, outputs: &[Output]) -> Option<Explanation> {
    let outputs: Vec<_> = outputs.iter().filter(|output| output.count.level <= MAX_LEVEL).collect();
    outputs.first().filter(|output| !output.is_right)?;
    let table = Table::new(keypad);
    let fits = |mistake: Mistake, modulus_if_exact| {
        let table = table.with(mistake);
        outputs.iter().all(|Output { count, printed, .. }| {
            let modulus = count.modulus.unwrap_or(modulus_if_exact);
            remainder(printed, modulus) == Some(table.count(count, modulus))
        })
    };
    let mut fitting = table.mistakes();
    fitting.retain(|&mistake| fits(mistake, LOWEST_BITS));
    let (name, claim, advice) = fitting.first()?.words();
    let alike = fitting.iter().filter(|mistake| mistake.words().0 == name);
    let hops: Vec<_> = alike.filter_map(|&mistake| table.hop(mistake)).collect();
    let finding =
        Explanation { is_rule: fits(fitting[0], PRIME), ..Explanation::new(name, claim, advice) };
    Some(match &hops[..] {
        [] => finding,
        [hop] => finding.with_example(format!("it is the hop {hop}")),
        _ => finding.with_example(format!(
            "the counts cannot tell whether it is the hop {}",
            joined(&hops, ", or ")
        )),
    })
}

fn remainder(number: &str, modulus: u64) -> Option<u64> {
    let (sign, digits) = number.strip_prefix('-').map_or((1, number), |digits| (-1, digits));
    let append = |rest: i128, digit: char| {
        Some((10 * rest + sign * i128::from(digit.to_digit(10)?)).rem_euclid(modulus.into()))
    };
    digits.chars().try_fold(0, append)?.try_into().ok()
}
