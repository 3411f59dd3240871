//! What a solution did with one input, and what to call it.

use crate::judge::suite::tokens;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub output: String,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Right,
    WrongAnswer,
    WrongShape,
    Crash,
    Timeout,
    EndlessOutput,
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
}

impl Attempt {
    pub fn verdict(&self, answer: &str) -> Verdict {
        match self.end {
            End::Crashed(_) => Verdict::Crash,
            End::TimedOut { .. } => Verdict::Timeout,
            End::Flooded => Verdict::EndlessOutput,
            End::Finished if tokens::agree(answer, &self.output) => Verdict::Right,
            End::Finished if shape(answer).eq(shape(&self.output)) => Verdict::WrongAnswer,
            End::Finished => Verdict::WrongShape,
        }
    }

    /// The report, unless the attempt is right. It shows both answers, after the input.
    pub fn report(&self, input: &str, answer: &str) -> Option<Diagnostic> {
        let verdict = self.verdict(answer);
        let (code, detail) = match &self.end {
            End::Crashed(how) => (Code::Crash, format!("the command ended with {how}")),
            End::TimedOut { seconds } => {
                (Code::Timeout, format!("the command was still running after {seconds} s"))
            }
            End::Flooded => {
                (Code::EndlessOutput, "the command printed far more than the answer".to_owned())
            }
            End::Finished => {
                let code = if verdict == Verdict::WrongShape {
                    Code::WrongShape
                } else {
                    Code::WrongAnswer
                };
                (code, tokens::first_difference(answer, &self.output)?.describe())
            }
        };
        let mut report = Diagnostic::new(code, format!("{}: {detail}", verdict.name()));
        let errors = Some(self.errors.as_str()).filter(|errors| !errors.is_empty());
        for (caption, text) in [
            ("input", Some(input)),
            ("answer", Some(answer)),
            ("output", Some(&self.output)),
            ("standard error", errors),
        ] {
            report = text.into_iter().fold(report, |report, text| report.listing(caption, text));
        }
        if verdict == Verdict::WrongShape {
            let (printed, due) = (shape(&self.output).count(), shape(answer).count());
            let words = |text| shape(text).filter(|is_number| !is_number).count();
            let advice = match (words(&self.output) > words(answer), printed < due) {
                (true, true) => "part the values with spaces",
                (true, false) => "print only the answer, with no prompt or label",
                (false, _) => "print every value of the answer, and no other",
            };
            report = report.with_help(format!(
                "the output has {}, and the answer {due}; {advice}",
                counted(printed, "token")
            ));
        }
        Some(report)
    }
}

/// For each token, whether it is a number.
fn shape(text: &str) -> impl Iterator<Item = bool> {
    let is_digits =
        |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    text.split_whitespace().map(move |token| is_digits(token.strip_prefix('-').unwrap_or(token)))
}
