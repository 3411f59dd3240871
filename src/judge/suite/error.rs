//! What can be wrong with a test file, apart from the errors of its script.

use super::tokens::{Difference, shown};
use crate::language::diagnostic::wording::quoted;
use crate::language::diagnostic::{Code, Diagnostic, Span};

const HOW_TO_CHECK: &str =
    "a case needs an `expect`, or a `.ans` file of the same name; `--update` fills in an empty one";

pub(crate) enum SuiteError<'a> {
    FileChecksNothing(&'a str),
    /// With the case's name, and its `test` statement.
    CaseChecksNothing {
        file: &'a str,
        name: &'a str,
        span: Option<&'a Span>,
    },
    NothingChecked,
    TooManyErrors(&'a str),
    EmptyAnswer(&'a str),
    /// With the place in the answer file.
    AnswerDiffers(Difference<'a>, Span),
    /// A file that reads as an input, and its first token that the format writes otherwise.
    UnusualInput(&'a str, Difference<'a>),
    OutputTooLong {
        file: &'a str,
        max_bytes: usize,
    },
}

impl From<SuiteError<'_>> for Diagnostic {
    fn from(error: SuiteError) -> Self {
        match error {
            SuiteError::FileChecksNothing(file) => {
                Self::new(Code::ChecksNothing, format!("{file} checks nothing"))
                    .in_file(file)
                    .with_help(HOW_TO_CHECK)
            }
            SuiteError::CaseChecksNothing { file, name, span } => {
                Self::new(Code::ChecksNothing, format!("{file}: {name} checks nothing"))
                    .maybe_at(span, "this case is skipped")
                    .in_file(file)
                    .with_help("give it an `expect`")
            }
            SuiteError::NothingChecked => {
                Self::new(Code::NothingChecked, "no case checked anything").with_help(HOW_TO_CHECK)
            }
            SuiteError::TooManyErrors(file) => {
                let message =
                    format!("{file} has too many errors, so its later cases were not run");
                Self::new(Code::MoreErrors, message)
                    .in_file(file)
                    .with_help("`ops check` lists the first of them")
            }
            SuiteError::EmptyAnswer(file) => {
                Self::new(Code::ExpectBlank, format!("{file} is empty"))
                    .in_file(file)
                    .with_help("`ops test --update` fills it in")
            }
            SuiteError::AnswerDiffers(difference, span) => {
                Self::new(Code::AnswerDiffers, difference.describe())
                    .at(&span, "the first difference")
            }
            SuiteError::UnusualInput(file, Difference { place, expected, actual }) => {
                let [usual, own] = [expected, actual]
                    .map(|token| token.map_or("nothing".to_owned(), |it| quoted(&shown(it))));
                let message =
                    format!("{file} has {own} at token {place}, where the format writes {usual}");
                Self::new(Code::UnusualInput, message)
                    .in_file(file)
                    .with_help("a solution gets the file as it is, and may not read this")
            }
            SuiteError::OutputTooLong { file, max_bytes } => {
                let limit = max_bytes >> 20;
                let message =
                    format!("{file} prints more than the {limit} MiB that `--update` writes");
                Self::new(Code::Limit, message)
                    .in_file(file)
                    .with_help("redirect the output of `ops run` into the answer file instead")
            }
        }
    }
}
