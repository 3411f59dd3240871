//! The errors and warnings of `ops test` that do not come from a test file's content.

use std::path::{Path, PathBuf};

use crate::judge::suite::CaseResult;
use crate::language::diagnostic::wording::{counted, one_of, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) enum TestError<'a> {
    ReportIsTestFile(&'a Path),
    FieldNeedsFormat(String),
    /// A word after `--bugs` that names bugs, and no file.
    BugsAsPath(&'a str),
    /// What a report says until its run ends.
    Unfinished,
    FilterMatchesNothing(&'a str),
    NothingToGrade,
    /// With their number.
    WarningsDenied(usize),
    /// `other` is a file beside it that may have been meant as its answer.
    NoAnswer {
        input: &'a Path,
        other: Option<PathBuf>,
    },
    /// With the first error of the first file, and the built-in formats that read them.
    NotScripts {
        count: usize,
        error: Diagnostic,
        formats: Vec<&'static str>,
    },
    /// The warning for a case that the command does not get, with the reason.
    NotSent(&'a CaseResult, String),
    /// With the number of such cases.
    SomeNotSent(usize),
    BinaryAnswer(&'a Path),
}

impl From<TestError<'_>> for Diagnostic {
    fn from(error: TestError) -> Self {
        match error {
            TestError::ReportIsTestFile(path) => Self::new(
                Code::Usage,
                format!("the report would replace a test file, {}", path.display()),
            ),
            TestError::FieldNeedsFormat(field) => {
                Self::new(Code::Usage, format!("the final state of a script has no `{field}`"))
                    .with_help("to read `.in` files by a format, add `--input` or `--format`")
            }
            TestError::BugsAsPath(names) => {
                Self::new(Code::Usage, format!("{} is not a file", quoted(names)))
                    .with_help(format!("to choose bugs, write `--bugs={names}`"))
            }
            TestError::Unfinished => Self::new(Code::Interrupted, "the run did not finish"),
            TestError::FilterMatchesNothing(text) => {
                let message = format!("no case has {} in its name or path", quoted(text));
                Self::new(Code::NothingChecked, message)
                    .with_help("`ops test --list` lists the cases")
            }
            TestError::NothingToGrade => {
                Self::new(Code::NothingChecked, "no known bug could change the result of any case")
                    .with_help("a case must swipe, have a `P`, search or count")
            }
            TestError::WarningsDenied(cases) => {
                let message =
                    format!("`--deny-warnings` does not allow {}", counted(cases, "warning"));
                Self::new(Code::NothingChecked, message)
            }
            TestError::NoAnswer { input, other } => {
                let (name, answer) = (input.display(), input.with_extension("ans"));
                let help = match other {
                    Some(other) => format!(
                        "if {} is text and is its answer, name it {}",
                        other.display(),
                        answer.display()
                    ),
                    None => format!(
                        "write it in {}, or let `ops test --update` do that",
                        answer.display()
                    ),
                };
                Self::new(Code::NoAnswer, format!("{name} has no answer"))
                    .in_file(name)
                    .with_help(help)
            }
            TestError::NotScripts { count, error, formats } => {
                let first = error.file().unwrap_or_default();
                let message = match count {
                    1 => format!("{first} is not a script, and no format is given"),
                    _ => format!("{count} `.in` files are not scripts, and no format is given"),
                };
                let help = match &formats[..] {
                    [] => "no built-in format fits; describe the input, as in `--puzzle keypad --input '{level}'`, or in a format file".to_owned(),
                    _ => format!("add {}", one_of(formats.iter().map(|name| format!("--format {name}")))),
                };
                Self::new(Code::Usage, message)
                    .maybe_at(error.span(), error.message())
                    .with_help(help)
            }
            TestError::NotSent(result, reason) => {
                let case = result.name.as_ref().map(|name| format!("case {}", quoted(name)));
                let case = case.as_ref().unwrap_or(&result.file);
                Self::new(Code::CaseSkipped, format!("{case} is skipped: {reason}"))
            }
            TestError::SomeNotSent(cases) => {
                let message =
                    format!("{} could not be sent to the command", counted(cases, "case"));
                Self::new(Code::NothingChecked, message).with_help(
                    "describe its input with `--format`, `--input` or `--puzzle`, or choose cases with `--filter`",
                )
            }
            TestError::BinaryAnswer(path) => {
                let message = format!("{} is a binary file, and is left as it is", path.display());
                Self::new(Code::NotText, message)
                    .in_file(path.display())
                    .with_help("to have the answer written there, empty the file")
            }
        }
    }
}
