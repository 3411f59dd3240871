//! An input that is read by a format, and compared with its answer file.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::recording::{Fit, Listener, Recording};
use super::result::CaseResult;
use super::tokens::{self, Difference};
use super::usage::Usage;
use crate::judge::bugs::Form;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

/// An input that is within its format's limits.
pub(crate) struct Input<'a> {
    file: &'a str,
    bytes: &'a [u8],
    format: &'a Format,
    cases: Vec<Case>,
}

impl<'a> Input<'a> {
    pub fn read(file: &'a str, bytes: &'a [u8], format: &'a Format) -> Result<Self, Diagnostic> {
        let cases = format.read_input(Source::from_bytes(file, bytes))?;
        Ok(Self {
            file,
            bytes,
            format,
            cases,
        })
    }

    /// A reference gets the file's own bytes, as every other solution will.
    pub fn right_answer(&self) -> Result<String, Diagnostic> {
        let answer = match &self.format.reference {
            Some(reference) => reference(self.bytes),
            None => self.format.write_answer(&self.cases),
        };
        answer.map_err(|error| error.in_file(self.file))
    }

    pub fn run(
        &self,
        answer: Option<&Answer>,
        listener: Listener,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let Self {
            file,
            format,
            cases,
            ..
        } = self;
        let under = &|form: Option<&'static Form>| match form.zip(answer) {
            Some((form, answer)) => fit(form, format, cases, |output| answer.matches(output)),
            None => Fit::Unknown,
        };
        let recording = Recording {
            usage: &Usage::of_input(cases, format),
            items: [&[], &[]],
            under,
        };
        let mut result = CaseResult::of_file(file);
        if let Some(answer) = answer {
            let right = self.right_answer()?;
            if let Some(report) = answer.compare(&right) {
                result = recording.blame(result.failed(report.listing("the right answer", &right)));
            }
        } else {
            result = result.unchecked();
        }
        result.reports.extend(self.unusual_token());
        Ok(listener(result, &recording))
    }

    /// A warning about the first token that the format would write otherwise.
    fn unusual_token(&self) -> Option<Diagnostic> {
        let (file, written) = (self.file, self.format.write_input(&self.cases));
        let Difference {
            place,
            expected,
            actual,
        } = tokens::first_difference(&written, self.bytes)?;
        let [usual, own] = [expected, actual]
            .map(|token| token.map_or("nothing".to_owned(), |it| quoted(&tokens::shown(it))));
        let message = format!("{file} has {own} at token {place}, where the format writes {usual}");
        let help = "a solution gets the file as it is, and may not read this";
        Some(
            Diagnostic::new(Code::UnusualInput, message)
                .in_file(file)
                .with_help(help),
        )
    }
}

/// How a solution with a bug does on an input.
pub(super) fn fit(
    form: &Form,
    format: &Format,
    cases: &[Case],
    is_right: impl Fn(&str) -> bool,
) -> Fit {
    let crashes =
        |case: &Case| matches!(case, Case::Board(replay) if replay.play(Some(form)).is_none());
    match format
        .has_standard_rule()
        .then(|| format.answer_under(cases, form))
    {
        Some(Some(output)) if is_right(&output) => Fit::Passes,
        Some(Some(_)) => Fit::Fails,
        Some(None) if cases.iter().any(crashes) => Fit::Fails,
        Some(None) | None => Fit::Unknown,
    }
}
