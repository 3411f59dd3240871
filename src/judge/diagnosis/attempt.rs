//! What a program did with one input, the verdict on that, and the report if it was wrong.

use std::time::Duration;

use super::matching::{Compared, Matching};
use crate::judge::tokens;
use crate::language::diagnostic::wording::{counted, quoted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: String,
    pub end: End,
    pub time: Duration,
}

/// How a program's run ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum End {
    Finished,
    /// With its exit status or signal, in words.
    Crashed(String),
    TimedOut {
        seconds: f64,
    },
    /// It was stopped for printing too much.
    Flooded,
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
    /// What the program did in place of finishing, as in `ended with exit status 3`.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Finished => None,
            Self::Crashed(how) => Some(format!("ended with {how}")),
            Self::TimedOut { seconds } => Some(format!("was still running after {seconds} s")),
            Self::Flooded => Some("printed far more than the answer".to_owned()),
        }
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

    /// The code of a report with this verdict.
    pub fn code(self) -> Code {
        match self {
            Self::Right | Self::WrongAnswer => Code::WrongAnswer,
            Self::WrongShape => Code::WrongShape,
            Self::Crash => Code::Crash,
            Self::Timeout => Code::Timeout,
            Self::EndlessOutput => Code::EndlessOutput,
        }
    }

    /// Whether the output can be read as an answer, right or wrong.
    pub fn is_answer(self) -> bool {
        matches!(self, Self::Right | Self::WrongAnswer)
    }
}

impl Attempt {
    /// A run that printed this, and finished.
    pub fn printing(output: impl Into<Vec<u8>>) -> Self {
        Self {
            output: output.into(),
            errors: String::new(),
            end: End::Finished,
            time: Duration::ZERO,
        }
    }

    pub fn verdict(&self, answer: &[u8], matching: &Matching) -> Verdict {
        match self.end {
            End::Crashed(_) => return Verdict::Crash,
            End::TimedOut { .. } => return Verdict::Timeout,
            End::Flooded => return Verdict::EndlessOutput,
            End::Finished => {}
        }
        let words = matching.compare(answer, &self.output);
        if words.expected == words.actual {
            Verdict::Right
        } else if has_same_shape(&words, matching, answer) || self.has_byte_order_mark() {
            Verdict::WrongAnswer
        } else {
            Verdict::WrongShape
        }
    }

    /// The report, unless the attempt is right. It shows the input, the answer and the output.
    pub fn failure(&self, input: &[u8], answer: &[u8], matching: &Matching) -> Option<Diagnostic> {
        let verdict = self.verdict(answer, matching);
        let has_mark = verdict == Verdict::WrongAnswer && self.has_byte_order_mark();
        let detail = match self.end.fault() {
            Some(fault) => format!("the command {fault}"),
            None if has_mark => "the output starts with a byte-order mark".to_owned(),
            None if verdict == Verdict::WrongShape && self.printed_nothing() => {
                "the command printed nothing".to_owned()
            }
            None => first_difference(answer, &self.output, matching)?,
        };
        let mut report = Diagnostic::new(verdict.code(), format!("{}: {detail}", verdict.name()))
            .listing("input", &tokens::shown(input))
            .listing("answer", &tokens::shown(answer))
            .listing("output", &tokens::shown(&tokens::without_bom(&self.output)));
        if !self.errors.is_empty() {
            report = report.listing("standard error", &self.errors);
        }
        if has_mark {
            return Some(report.with_help("judges compare bytes, so print UTF-8 without the mark"));
        }
        if self.verdict(answer, &matching.loosened()) == Verdict::Right {
            report = report.with_note(
                "this output would pass under `--loose`, which compares only its last numbers",
            );
        }
        Some(report)
    }

    pub(super) fn printed_nothing(&self) -> bool {
        tokens::split(&self.output).next().is_none()
    }

    pub(super) fn has_byte_order_mark(&self) -> bool {
        encoding_rs::Encoding::for_bom(&self.output).is_some()
    }

    /// The line of standard error that names the error, as in a Python or a Java trace. If none
    /// does, it is the last line.
    pub(super) fn error_line(&self) -> Option<String> {
        const LONGEST: usize = 200;
        let lines: Vec<&str> = self
            .errors
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with("note:"))
            .collect();
        let line = lines
            .iter()
            .rfind(|line| names_error(line))
            .or(lines.last())?;
        Some(shortened(line.trim(), LONGEST))
    }
}

/// The indented lines of a trace quote the program's source, which may hold any word.
fn names_error(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    !line.starts_with([' ', '\t']) && (lower.contains("error") || lower.contains("exception"))
}

/// Whether the output has as many words as the answer, and values just where that has them.
fn has_same_shape(words: &Compared, matching: &Matching, answer: &[u8]) -> bool {
    if words.expected.len() != words.actual.len() {
        return false;
    }
    let mut pairs = words.expected.iter().zip(&words.actual);
    matching.is_loose_for(answer)
        || pairs.all(|(expected, actual)| matching.is_value(expected) == matching.is_value(actual))
}

/// The first difference between an answer and an output, in words.
fn first_difference(answer: &[u8], output: &[u8], matching: &Matching) -> Option<String> {
    if !matching.is_loose_for(answer) {
        return Some(tokens::first_difference(answer, output)?.describe());
    }
    let Compared { expected, actual } = matching.compare(answer, output);
    let count = expected.len();
    if actual.len() < count {
        let printed = counted(actual.len(), "number");
        return Some(format!(
            "the output has {printed}, and the answer has {count}"
        ));
    }
    let index = (0..count).find(|&index| expected[index] != actual[index])?;
    let place = match count {
        1 => "the last number".to_owned(),
        _ => format!("number {} of the last {count}", index + 1),
    };
    Some(format!(
        "{place} is {}, but the answer has {}",
        quoted(&tokens::shown(actual[index])),
        quoted(&tokens::shown(expected[index]))
    ))
}
