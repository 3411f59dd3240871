//! The errors and warnings of `ops test` that do not come from a test file's content.

use std::path::Path;

use crate::judge::format::Inexpressible;
use crate::judge::suite::CaseResult;
use crate::judge::template::Field;
use crate::language::diagnostic::wording::{counted, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

pub(super) enum TestError<'a> {
    ReportIsTestFile(&'a Path),
    FieldNeedsFormat(Field),
    /// What a report says until its run ends.
    Unfinished,
    FilterMatchesNothing(&'a str),
    AllInexpressible,
    NothingToGrade,
    /// With the number of skipped cases.
    WarningsDenied(usize),
    /// A command cannot be judged on this file.
    NoAnswer {
        file: &'a str,
        is_input: bool,
    },
    NoInput(&'a CaseResult),
    Inexpressible(&'a CaseResult, Inexpressible),
    BinaryAnswer(&'a Path),
}

impl From<TestError<'_>> for Diagnostic {
    fn from(error: TestError) -> Self {
        let skipped = |code, result: &CaseResult, reason: &str| {
            let case = result
                .name
                .as_ref()
                .map_or(result.file.clone(), |name| format!("case {}", quoted(name)));
            Self::new(code, format!("{case} is skipped: {reason}"))
                .maybe_at(result.inputs.span.as_ref(), "this case")
                .in_file(&result.file)
        };
        match error {
            TestError::ReportIsTestFile(path) => {
                let message = format!("the report would replace a test file, {}", path.display());
                Self::new(Code::Usage, message)
                    .with_help("give `--junit` the name of the report, as in `--junit report.xml`")
            }
            TestError::FieldNeedsFormat(field) => {
                Self::new(Code::Usage, format!("the final state of a script has no `{field}`"))
                    .with_help("to read `.in` files by a format, add `--input` or `--format`")
            }
            TestError::Unfinished => Self::new(Code::Interrupted, "the run did not finish"),
            TestError::FilterMatchesNothing(text) => {
                let message = format!("no case has {} in its name or path", quoted(text));
                Self::new(Code::NothingChecked, message)
                    .with_help("`ops test --list` lists the cases")
            }
            TestError::AllInexpressible => {
                Self::new(Code::NothingChecked, "the format cannot express any of the cases")
                    .with_help(
                        "describe the command's input with `--format`, `--input` or `--puzzle`",
                    )
            }
            TestError::NothingToGrade => {
                Self::new(Code::NothingChecked, "no known bug could change the result of any case")
                    .with_help("a case must swipe, have a `P`, search or count")
            }
            TestError::WarningsDenied(cases) => {
                let message =
                    format!("`--deny-warnings` does not allow {}", counted(cases, "skipped case"));
                Self::new(Code::NothingChecked, message)
            }
            TestError::NoAnswer { file, is_input } => Self::new(
                Code::ChecksNothing,
                format!("{file} has no answer file, or an empty one"),
            )
            .in_file(file)
            .with_help(if is_input {
                "write it in a `.ans` file of the same name"
            } else {
                "a command is judged on files with answers, or on a `.ops` file that has none"
            }),
            TestError::NoInput(result) => {
                skipped(Code::ChecksNothing, result, "it neither uses the board nor counts")
            }
            TestError::Inexpressible(result, reason) => {
                skipped(Code::CaseSkipped, result, &reason.to_string())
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
