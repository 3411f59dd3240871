//! What a solution did with one input, and what to call it.

use super::loose::{agrees_loosely, last_numbers, numbers};
use crate::judge::suite::tokens;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

const MARK_ADVICE: &str = "judges compare bytes, so print UTF-8 without the mark";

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

/// How an output is compared with the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    /// Token by token.
    Exact,
    /// Only its last numbers, as many as the answer has.
    Loose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Right,
    WrongAnswer,
    WrongShape,
    Crash,
    Timeout,
    EndlessOutput,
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

impl Matching {
    pub fn loose_if(is_loose: bool) -> Self {
        if is_loose { Self::Loose } else { Self::Exact }
    }

    /// The verdict on the output of a run that finished.
    fn verdict(self, answer: &[u8], output: &[u8]) -> Verdict {
        let has_shape = match self.for_answer(answer) {
            Self::Exact if tokens::agree(answer, output) => return Verdict::Right,
            Self::Loose if agrees_loosely(answer, output) => return Verdict::Right,
            Self::Exact if starts_with_mark(output) => true,
            Self::Exact => shape(answer).eq(shape(output)),
            Self::Loose => numbers(output).len() >= numbers(answer).len(),
        };
        if has_shape { Verdict::WrongAnswer } else { Verdict::WrongShape }
    }

    /// An answer without numbers would let every output pass loosely.
    pub(super) fn for_answer(self, answer: &[u8]) -> Self {
        if answer.iter().any(u8::is_ascii_digit) { self } else { Self::Exact }
    }

    /// The first difference, in words.
    fn difference(self, answer: &[u8], output: &[u8]) -> Option<String> {
        if self.for_answer(answer) == Self::Exact {
            return tokens::first_difference(answer, output).map(|first| first.describe());
        }
        let expected = numbers(answer);
        let count = expected.len();
        let Some(actual) = last_numbers(output, count) else {
            let printed = counted(numbers(output).len(), "number");
            return Some(format!("the output has {printed}, and the answer has {count}"));
        };
        let index = (0..count).find(|&index| expected[index] != actual[index])?;
        let [expected, actual] = [expected, actual].map(|all| quoted(&tokens::shown(all[index])));
        let number = match count {
            1 => "the last number".to_owned(),
            _ => format!("number {} of the last {count}", index + 1),
        };
        Some(format!("{number} is {actual}, but the answer has {expected}"))
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::WrongAnswer => "wrong answer",
            Self::WrongShape => "wrong shape",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::EndlessOutput => "endless output",
        }
    }

    /// Whether the output can be read as an answer, right or wrong.
    pub(super) fn has_shape(self) -> bool {
        matches!(self, Self::Right | Self::WrongAnswer)
    }

    pub(super) fn finding_name(self) -> &'static str {
        match self {
            Self::Right | Self::WrongAnswer => "wrong-answer",
            Self::WrongShape => "wrong-shape",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::EndlessOutput => "endless-output",
        }
    }

    /// What the program does, as a verb phrase.
    pub(super) fn behaviour(self) -> &'static str {
        match self {
            Self::Right | Self::WrongAnswer => "gives a wrong answer",
            Self::WrongShape => "prints output of the wrong shape",
            Self::Crash => "crashes",
            Self::Timeout => "runs out of time",
            Self::EndlessOutput => "prints without end",
        }
    }

    pub(super) fn code(self) -> Option<Code> {
        match self {
            Self::Right => None,
            Self::WrongAnswer => Some(Code::WrongAnswer),
            Self::WrongShape => Some(Code::WrongShape),
            Self::Crash => Some(Code::Crash),
            Self::Timeout => Some(Code::Timeout),
            Self::EndlessOutput => Some(Code::EndlessOutput),
        }
    }
}

impl Attempt {
    pub fn verdict(&self, answer: &[u8], matching: Matching) -> Verdict {
        match self.end {
            End::Crashed(_) => Verdict::Crash,
            End::TimedOut { .. } => Verdict::Timeout,
            End::Flooded => Verdict::EndlessOutput,
            End::Finished => matching.verdict(answer, &self.output),
        }
    }

    /// Whether both finished, with outputs that are not the same.
    pub(super) fn differs_from(&self, other: &Self, matching: Matching) -> bool {
        [&self.end, &other.end] == [&End::Finished; 2]
            && self.verdict(&other.output, matching) != Verdict::Right
    }

    /// The report, unless the attempt is right. It shows the input, the answer and the output.
    pub fn failure(&self, input: &[u8], answer: &[u8], matching: Matching) -> Option<Diagnostic> {
        let verdict = self.verdict(answer, matching);
        let code = verdict.code()?;
        let has_mark = verdict == Verdict::WrongAnswer && starts_with_mark(&self.output);
        let detail = match self.end.fault() {
            Some(fault) => format!("the command {fault}"),
            None if has_mark => "the output starts with a byte-order mark".to_owned(),
            None => matching.difference(answer, &self.output)?,
        };
        let mut report = Diagnostic::new(code, format!("{}: {detail}", verdict.name()));
        let output = tokens::without_bom(&self.output);
        for (caption, text) in [("input", input), ("answer", answer), ("output", &output)] {
            report = report.listing(caption, &tokens::shown(text));
        }
        if !self.errors.is_empty() {
            report = report.listing("standard error", &self.errors);
        }
        if has_mark {
            return Some(report.with_help(MARK_ADVICE));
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
}

fn starts_with_mark(output: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(output).is_some()
}

fn shape_advice(answer: &[u8], output: &[u8]) -> String {
    let (printed, expected) = (shape(output).count(), shape(answer).count());
    let words = |text| shape(text).filter(|is_number| !is_number).count();
    let advice = match (words(output) > words(answer), printed < expected) {
        (true, true) => "separate the values with spaces",
        (true, false) => "print only the answer, with no prompt or label",
        (false, _) => "print every value of the answer, and no other",
    };
    format!("the output has {}, and the answer {expected}; {advice}", counted(printed, "token"))
}

/// For each token, whether it is a number.
fn shape(text: &[u8]) -> impl Iterator<Item = bool> {
    tokens::split(text).map(|token| {
        let digits = token.strip_prefix(b"-").unwrap_or(token);
        !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    })
}
