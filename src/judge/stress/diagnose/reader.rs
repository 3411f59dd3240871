//! Reading a solution's outputs past a fault in how it gives them, so that its other bugs show.

use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::loose::{numbers, without_last_numbers};
use crate::judge::stress::printed::Printed;
use crate::judge::stress::run::Trial;
use crate::judge::stress::verdict::{Attempt, End, Matching, Verdict};
use crate::judge::suite::tokens;
use crate::judge::template::Template;
use crate::language::diagnostic::wording::counted;

const EMPTY_MARKS: [&str; 5] = [".", "-", "_", "*", "x"];
/// The most numbers that are looked for after the answer.
const MAX_NUMBERS_AFTER: usize = 4;
/// What a program may print in place of the whole answer.
const OTHER_ANSWERS: [(&str, &str); 4] = [
    (
        "board",
        "Print all of the answer or, if the problem asks only for this, pass `--answer '{board}'`.",
    ),
    (
        "sum",
        "Print all of the answer or, if the problem asks only for this, pass `--answer '{sum}'`.",
    ),
    (
        "max",
        "Print all of the answer or, if the problem asks only for this, pass `--answer '{max}'`.",
    ),
    (
        "score",
        "Print all of the answer or, if the problem asks only for this, pass `--answer '{score}'`.",
    ),
];

pub(super) struct Reader<'a> {
    format: &'a Format,
    matching: Matching,
    fault: Option<Fault>,
}

enum Fault {
    ByteOrderMark,
    /// There are prompts, labels or punctuation around the numbers.
    ExtraText,
    /// It ends with this exit status or signal, whatever it printed.
    BadExit(String),
    EmptyMark(&'static str),
    /// It prints so many numbers after the answer, as in `Done in 3 ms`.
    NumbersAfter(usize),
    /// It prints only this one of [`OTHER_ANSWERS`].
    OtherAnswer(usize, Template),
}

/// A case of the board, and what the solution printed for it.
pub(super) struct Sample {
    pub replay: Replay,
    /// How the run ended, if nothing can be read from it. A board that cannot be read is left out.
    pub outcome: Result<Printed, Verdict>,
    pub verdict: Verdict,
}

impl<'a> Reader<'a> {
    /// The reader under which the most outputs are right, and the simplest of those.
    pub fn fitting(format: &'a Format, matching: Matching, trials: &[Trial]) -> Self {
        /// The first trials are cases, and the last are small enough to be right despite a bug.
        const AT_EACH_END: usize = 100;
        let (first, others) = trials.split_at(trials.len().min(AT_EACH_END));
        let trials = || first.iter().chain(others.iter().rev().take(AT_EACH_END));

        let mut faults = vec![None, Some(Fault::ByteOrderMark)];
        if trials().any(|trial| trial.verdict == Verdict::WrongShape) {
            faults.push(Some(Fault::ExtraText));
            faults.extend(EMPTY_MARKS.map(|mark| Some(Fault::EmptyMark(mark))));
            faults.extend((1..=MAX_NUMBERS_AFTER).map(|count| Some(Fault::NumbersAfter(count))));
            let other = |(index, (name, _)): (usize, &(&str, &str))| {
                Some(Fault::OtherAnswer(index, format!("{{{name}}}").parse().ok()?))
            };
            faults.extend(
                OTHER_ANSWERS.iter().enumerate().map(other).filter(|_| format.has_standard_rule()),
            );
        }
        if trials().all(|trial| trial.verdict == Verdict::Crash)
            && let Some(End::Crashed(how)) = first.first().map(|trial| &trial.attempt.end)
        {
            faults.push(Some(Fault::BadExit(how.clone())));
        }
        let readers = faults.into_iter().rev().map(|fault| Self { format, matching, fault });
        let right = |reader: &Self| {
            trials().filter(|trial| reader.verdict(trial) == Verdict::Right).count()
        };
        readers.max_by_key(right).expect("one reader allows for no fault")
    }

    pub fn verdict(&self, trial: &Trial) -> Verdict {
        let matching = match &self.fault {
            None => return trial.verdict,
            Some(Fault::OtherAnswer(_, answer)) if trial.attempt.end == End::Finished => {
                return other_verdict(answer, trial).unwrap_or(Verdict::WrongShape);
            }
            Some(Fault::ByteOrderMark | Fault::BadExit(_) | Fault::OtherAnswer(..)) => {
                self.matching
            }
            Some(Fault::ExtraText | Fault::EmptyMark(_) | Fault::NumbersAfter(_)) => {
                Matching::Loose
            }
        };
        self.corrected(&trial.attempt).verdict(trial.answer.as_bytes(), matching)
    }

    /// The template that the outputs follow.
    pub fn answer(&self) -> &Template {
        match &self.fault {
            Some(Fault::OtherAnswer(_, answer)) => answer,
            _ => &self.format.answer,
        }
    }

    pub fn samples(&self, trials: &[Trial]) -> Vec<Sample> {
        let sample = |trial: &Trial| {
            let Case::Board(replay) = &trial.case else { return None };
            let (verdict, output) = (self.verdict(trial), self.corrected(&trial.attempt).output);
            let outcome = if verdict.has_shape() {
                Ok(Printed::read(self.answer(), &replay.start, &output)?)
            } else {
                Err(verdict)
            };
            Some(Sample { replay: replay.clone(), outcome, verdict })
        };
        trials.iter().filter_map(sample).collect()
    }

    /// The attempt as it would be without the fault.
    pub fn corrected(&self, attempt: &Attempt) -> Attempt {
        let (mut output, mut end) = (attempt.output.clone(), attempt.end.clone());
        match &self.fault {
            Some(Fault::ByteOrderMark) => output = tokens::without_bom(&output),
            Some(Fault::BadExit(how)) if end == End::Crashed(how.clone()) => end = End::Finished,
            Some(Fault::EmptyMark(mark)) => {
                let plain = |token| if token == mark.as_bytes() { &b"0"[..] } else { token };
                output = tokens::split(&attempt.output).map(plain).collect::<Vec<_>>().join(&b' ');
            }
            Some(Fault::NumbersAfter(count)) => output = without_last_numbers(&output, *count),
            Some(Fault::BadExit(_) | Fault::ExtraText | Fault::OtherAnswer(..)) | None => {}
        }
        Attempt { output, errors: String::new(), end }
    }

    pub fn finding(&self) -> Option<Explanation> {
        Some(match self.fault.as_ref()? {
            Fault::ByteOrderMark => Explanation::new(
                "byte-order-mark",
                "The output starts with a byte-order mark, which a judge takes for part of it",
                "Print UTF-8 without the mark.",
            ),
            Fault::ExtraText => Explanation::new(
                "extra-output",
                "The program prints more than the answer, such as a prompt, a label or brackets",
                "Print only the answer, or pass `--loose` to compare only the last numbers.",
            ),
            Fault::BadExit(how) => Explanation::new(
                Verdict::Crash.finding_name(),
                format!("The program prints its answer, but then ends with {how}"),
                "End with the exit status 0, as `return 0` in `main` does.",
            ),
            Fault::EmptyMark(mark) => Explanation::new(
                "wrong-text",
                format!("The program prints `{mark}` for an empty cell"),
                "Print 0 for an empty cell.",
            ),
            Fault::NumbersAfter(count) => Explanation::new(
                "extra-output",
                format!("The program prints {} after the answer", counted(*count, "more number")),
                "Print nothing after the answer. Even `--loose` would take those numbers for its end.",
            ),
            Fault::OtherAnswer(index, _) => {
                let (name, advice) = OTHER_ANSWERS[*index];
                let claim = format!("The program prints only the {name}");
                Explanation::new(Verdict::WrongShape.finding_name(), claim, advice)
            }
        })
    }
}

/// The verdict on an output that should follow another template, if it has the numbers for it.
fn other_verdict(answer: &Template, Trial { case, attempt, .. }: &Trial) -> Option<Verdict> {
    let Case::Board(replay) = case else { return None };
    let printed = Printed::read(answer, &replay.start, &attempt.output)?;
    let count = printed.cells.as_ref().map_or(1, Vec::len);
    let is_only_result =
        tokens::split(&attempt.output).count() == count && numbers(&attempt.output).len() == count;
    let is_right = is_only_result.then(|| printed.shows(&replay.end()))?;
    Some(if is_right { Verdict::Right } else { Verdict::WrongAnswer })
}
