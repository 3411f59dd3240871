//! Faults in how a solution gives its answer, which would make every result look wrong.
//!
//! One is recognised if correcting it makes more outputs right. The solution is then diagnosed again
//! with its outputs corrected, so that its other bugs still show.

use super::loose::{numbers, without_last_numbers};
use super::{Attempt, End, Matching, Verdict};
use crate::judge::generate::Format;
use crate::judge::suite::tokens;
use crate::judge::template::Field;

const EMPTY_MARKS: [&str; 5] = [".", "-", "_", "*", "x"];
/// The most numbers that are looked for after the answer.
const MAX_NUMBERS_AFTER: usize = 4;

#[derive(Clone)]
pub(super) enum OutputFault {
    /// It ends with this exit status or signal, whatever it printed.
    BadExit(String),
    /// It prints this for an empty cell.
    EmptyMark(&'static str),
    /// It prints so many numbers after the answer, as in `Done in 3 ms`.
    NumbersAfter(usize),
    /// It leaves out this value, which ends the answer.
    LacksValue(Field),
}

impl OutputFault {
    /// `samples` are failed attempts, each with its answer.
    pub fn find(
        format: &Format,
        samples: &[(String, Attempt)],
        always_crashes: bool,
    ) -> Option<Self> {
        let mut faults: Vec<_> = EMPTY_MARKS.map(Self::EmptyMark).into();
        faults.extend((1..=MAX_NUMBERS_AFTER).map(Self::NumbersAfter));
        let last = format.answer.fields().last().filter(|_| format.answer.has(Field::Board));
        faults.extend(last.filter(|&last| last != Field::Board).map(Self::LacksValue));
        if let (Some((_, Attempt { end: End::Crashed(how), .. })), true) =
            (samples.first(), always_crashes)
        {
            faults.push(Self::BadExit(how.clone()));
        }
        let as_it_is = samples.iter().filter(|(answer, attempt)| is_right(answer, attempt)).count();
        let corrected = |fault: &Self| {
            samples.iter().filter(|(answer, attempt)| fault.explains(answer, attempt)).count()
        };
        // Of equally good ones, the first is the simplest.
        let best = faults.into_iter().rev().max_by_key(corrected)?;
        (corrected(&best) > as_it_is).then_some(best)
    }

    /// The attempt as it would be without this fault. A value that it lacks becomes 0.
    pub fn corrected(&self, mut attempt: Attempt) -> Attempt {
        match self {
            Self::BadExit(how) if attempt.end == End::Crashed(how.clone()) => {
                attempt.end = End::Finished;
            }
            Self::BadExit(_) => {}
            Self::EmptyMark(mark) => {
                let plain = tokens::split(&attempt.output)
                    .map(|token| if token == mark.as_bytes() { b"0" } else { token });
                attempt.output = plain.collect::<Vec<_>>().join(&b' ');
            }
            Self::NumbersAfter(count) => {
                attempt.output = without_last_numbers(&attempt.output, *count);
            }
            Self::LacksValue(_) => attempt.output.extend(b" 0"),
        }
        attempt
    }

    fn explains(&self, answer: &str, attempt: &Attempt) -> bool {
        match (self, numbers(answer.as_bytes()).split_last()) {
            (Self::LacksValue(_), Some((_, others))) => {
                attempt.end == End::Finished && numbers(&attempt.output) == others
            }
            _ => is_right(answer, &self.corrected(attempt.clone())),
        }
    }
}

fn is_right(answer: &str, attempt: &Attempt) -> bool {
    attempt.verdict(answer.as_bytes(), Matching::Loose) == Verdict::Right
}
