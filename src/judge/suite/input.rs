//! An input file that a format reads, and checking its answer file.

use std::ops::ControlFlow;

use super::answer::AnswerFile;
use super::options::SuiteOptions;
use super::rerun::{CaseContent, CaseListener, FinishedCase};
use super::result::{CaseResult, file_checks_nothing};
use super::usage::PuzzleUsage;
use crate::judge::case::Case;
use crate::judge::format::{Format, UnusualInput};
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;

/// An input that is within its format's limits.
pub(crate) struct InputFile<'a> {
    file: &'a str,
    bytes: &'a [u8],
    format: &'a Format,
    cases: Vec<Case>,
}

impl<'a> InputFile<'a> {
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

    /// How the file differs from what the format would write for the same cases, if it does.
    pub fn unusual_input(&self) -> Option<UnusualInput> {
        UnusualInput::find(self.format, self.file, self.bytes, &self.cases)
    }

    /// Compares the answer file with the right answer, and gives the listener the result.
    pub fn check(
        &self,
        answer: Option<&AnswerFile>,
        listener: CaseListener,
    ) -> Result<ControlFlow<()>, Diagnostic> {
        let mut result = CaseResult::of_file(self.file);
        // Without an answer file, a reference is not even asked.
        let mut right_answer = String::new();
        if let Some(answer) = answer {
            right_answer = self.right_answer()?;
            if let Some(report) = answer.difference_from(&right_answer) {
                result = result.failed(report.listing("the right answer", &right_answer));
            }
        } else {
            result = result.skipped(file_checks_nothing(self.file));
        }
        let finished = FinishedCase {
            usage: &PuzzleUsage::of_input(&self.cases, self.format),
            content: CaseContent::Input {
                format: self.format,
                cases: &self.cases,
                right_answer: &right_answer,
            },
            answer,
            options: SuiteOptions::default(),
        };
        Ok(listener(result, &finished))
    }
}
