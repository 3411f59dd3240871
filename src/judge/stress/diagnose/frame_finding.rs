//! Findings about the start board, `P`, and the ends of the input.

use super::frame::{Difference, Ends, Frame, start_differences, without_swipes};
use super::reader::Sample;
use crate::board::Operation;
use crate::judge::bugs::PutRule;
use crate::judge::case::Replay;
use crate::judge::stress::explanation::Explanation;
use crate::language::diagnostic::wording::joined;

const PUT_ADVICE: &str = "`P x y v` sets row x, column y to v. Rows and columns count from 1.";

/// What is wrong with a frame that fits the samples.
pub(super) fn findings(frame: &Frame, samples: &[Sample]) -> Vec<Explanation> {
    let mut findings = Vec::from_iter(frame.start.as_ref().and_then(|_| wrong_start(samples)));
    findings.extend(wrong_ends(frame.ends));
    // With two bugs in `P`, an example could be of either.
    let example = wrong_put(
        &Frame {
            put: PutRule::default(),
            ..frame.clone()
        },
        samples,
    )
    .filter(|_| frame.put.bugs().len() == 1);
    findings.extend(frame.put.bugs().into_iter().map(|bug| match &example {
        Some(example) => Explanation::of_bugs(&[bug]).with_example(example.clone()),
        None => Explanation::of_bugs(&[bug]),
    }));
    findings
}

/// What is wrong before any swipe, where no frame fits.
pub(super) fn symptom(samples: &[Sample]) -> Option<Explanation> {
    let finding = Explanation::new("wrong-put", "`P` is wrong", PUT_ADVICE);
    wrong_start(samples)
        .or_else(|| Some(finding.with_example(wrong_put(&Frame::default(), samples)?)))
}

/// A `P` on which the solution gives no answer.
pub(super) fn failing_put(samples: &[Sample]) -> Option<Explanation> {
    let failed = without_swipes(samples).filter(|sample| sample.outcome.is_err());
    let Sample {
        replay, verdict, ..
    } = failed.min_by_key(|it| own_puts(&it.replay).len())?;
    let put = *own_puts(replay).last().or(replay.operations.first())?;
    Some(Explanation::of_verdict(
        *verdict,
        &format!("on `{put}`"),
        PUT_ADVICE,
    ))
}

fn wrong_ends(ends: Ends) -> Option<Explanation> {
    let (name, claim, advice) = match ends {
        Ends::Right => return None,
        Ends::FirstIgnored => (
            "first-operation-ignored",
            "The first operation is ignored".to_owned(),
            "Check that no line is read before the loop, such as a count that the input lacks.",
        ),
        Ends::LastIgnored(count) => (
            "last-operation-ignored",
            match count {
                1 => "The last operation is ignored".to_owned(),
                _ => format!("The last {count} operations are ignored"),
            },
            "Check how many times the loop that reads the operations runs.",
        ),
        Ends::LastRepeated => (
            "last-operation-repeated",
            "The last operation is carried out twice".to_owned(),
            "Leave the loop as soon as a read fails. `while (!feof(stdin))` runs once too often.",
        ),
    };
    Some(Explanation::new(name, claim, advice))
}

fn wrong_start(samples: &[Sample]) -> Option<Explanation> {
    let advice = "Check how the start board is written or read, and how the board is printed.";
    let finding = Explanation::new("wrong-start", "The board is wrong before any swipe", advice);
    Some(finding.with_example(holdings(&start_differences(samples)?.1)))
}

/// The simplest `P`s after which the board is not what the frame gives, in words.
fn wrong_put(frame: &Frame, samples: &[Sample]) -> Option<String> {
    let all = without_swipes(samples).filter_map(|it| Some((&it.replay, frame.differences(it)?)));
    let wrong = all.filter(|(_, cells)| !cells.is_empty());
    let (replay, cells) = wrong.min_by_key(|(replay, _)| own_puts(replay).len())?;
    let puts = match (&own_puts(replay)[..], replay.operations.first()?) {
        ([], padding) => format!("`{padding}` several times"),
        (own, _) => format!("`{}`", joined(own, "; ")),
    };
    Some(format!("after {puts}, {}", holdings(&cells)))
}

/// The operations that are not padding, which is repeated.
fn own_puts(replay: &Replay) -> Vec<Operation> {
    let repeated = replay.operations.windows(2).find(|pair| pair[0] == pair[1]);
    let is_own = |operation: &Operation| repeated.is_none_or(|pair| pair[0] != *operation);
    replay.operations.iter().copied().filter(is_own).collect()
}

fn holdings(cells: &[Difference]) -> String {
    const SHOWN: usize = 2;
    let holding = |&(cell, expected, actual): &Difference| {
        format!(
            "row {}, column {} holds {actual}, not {expected}",
            cell.row(),
            cell.column()
        )
    };
    let more = (cells.len() > SHOWN).then(|| format!("in all, {} cells differ", cells.len()));
    joined(cells.iter().take(SHOWN).map(holding).chain(more), "; ")
}
