//! What a solution did with one input, and the report if that was wrong.

use super::matching::{Matching, is_number};
use super::verdict::Verdict;
use crate::judge::suite::tokens;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::{counted, quoted};

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub output: Vec<u8>,
    pub errors: String,
    pub end: End,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    Finished,
    /// With its exit status or signal, in words.
    Crashed(String),
    TimedOut {
        seconds: f64,
    },
    Flooded,
}

impl End {
    /// What the command did in place of finishing, as in `ended with exit status 3`.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Finished => None,
            Self::Crashed(how) => Some(format!("ended with {how}")),
            Self::TimedOut { seconds } => Some(format!("was still running after {seconds} s")),
            Self::Flooded => Some("printed far more than the answer".to_owned()),
        }
    }
}

impl Attempt {
    pub fn verdict(&self, answer: &[u8], matching: Matching) -> Verdict {
        match self.end {
            End::Crashed(_) => return Verdict::Crash,
            End::TimedOut { .. } => return Verdict::Timeout,
            End::Flooded => return Verdict::EndlessOutput,
            End::Finished => {}
        }
        let [expected, actual] = matching.words(answer, &self.output);
        let is_alike = |(one, other): (&&[u8], &&[u8])| {
            matching == Matching::Loose || is_number(one) == is_number(other)
        };
        let has_shape =
            expected.len() == actual.len() && expected.iter().zip(&actual).all(is_alike);
        if expected == actual {
            Verdict::Right
        } else if has_shape || self.has_byte_order_mark() {
            Verdict::WrongAnswer
        } else {
            Verdict::WrongShape
        }
    }

    /// The report, unless the attempt is right. It shows the input, the answer and the output.
    pub fn failure(&self, input: &[u8], answer: &[u8], matching: Matching) -> Option<Diagnostic> {
        let verdict = self.verdict(answer, matching);
        let has_mark = verdict == Verdict::WrongAnswer && self.has_byte_order_mark();
        let detail = match self.end.fault() {
            Some(fault) => format!("the command {fault}"),
            None if has_mark => "the output starts with a byte-order mark".to_owned(),
            None => difference(answer, &self.output, matching)?,
        };
        let mut report = Diagnostic::new(
            verdict.words().code,
            format!("{}: {detail}", verdict.name()),
        );
        let output = tokens::without_bom(&self.output);
        for (caption, text) in [("input", input), ("answer", answer), ("output", &output)] {
            report = report.listing(caption, &tokens::shown(text));
        }
        if !self.errors.is_empty() {
            report = report.listing("standard error", &self.errors);
        }
        if has_mark {
            return Some(report.with_help("judges compare bytes, so print UTF-8 without the mark"));
        }
        if self.verdict(answer, Matching::Loose) == Verdict::Right {
            report = report.with_note(
                "this output would pass under `--loose`, which compares only its last numbers",
            );
        }
        if verdict == Verdict::WrongShape && matching == Matching::Exact {
            report = report.with_help(shape_advice(answer, &self.output));
        }
        Some(report)
    }

    fn has_byte_order_mark(&self) -> bool {
        encoding_rs::Encoding::for_bom(&self.output).is_some()
    }
}

/// The first difference, in words.
fn difference(answer: &[u8], output: &[u8], matching: Matching) -> Option<String> {
    if matching.for_answer(answer) == Matching::Exact {
        return tokens::first_difference(answer, output).map(|first| first.describe());
    }
    let [expected, actual] = matching.words(answer, output);
    let count = expected.len();
    if actual.len() < count {
        let printed = counted(actual.len(), "number");
        return Some(format!(
            "the output has {printed}, and the answer has {count}"
        ));
    }
    let index = (0..count).find(|&index| expected[index] != actual[index])?;
    let [expected, actual] = [expected, actual].map(|all| quoted(&tokens::shown(all[index])));
    let number = match count {
        1 => "the last number".to_owned(),
        _ => format!("number {} of the last {count}", index + 1),
    };
    Some(format!(
        "{number} is {actual}, but the answer has {expected}"
    ))
}

fn shape_advice(answer: &[u8], output: &[u8]) -> String {
    let [expected, printed] = [answer, output].map(|text| tokens::split(text).count());
    let words = |text| {
        tokens::split(text)
            .filter(|token| !is_number(token))
            .count()
    };
    let advice = match (words(output) > words(answer), printed < expected) {
        (true, true) => "separate the values with spaces",
        (true, false) => "print only the answer, with no prompt or label",
        (false, _) => "print every value of the answer, and no other",
    };
    format!(
        "the output has {}, and the answer {expected}; {advice}",
        counted(printed, "token")
    )
}
