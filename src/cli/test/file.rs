//! A file of a suite on disk, with its answer file.

use std::path::{Path, PathBuf};

use crate::cli::{files, paths};
use crate::judge::format::Format;
use crate::judge::suite::{CaseResult, Purpose, SuiteOptions, script};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

/// What other judges and people call their answer files.
const OTHER_ANSWER_EXTENSIONS: [&str; 8] = [
    "out", "sol", "a", "res", "txt", "output", "answer", "expected",
];

pub(super) struct SuiteFile<'a> {
    pub path: PathBuf,
    /// The format that reads it. Without one, it is a script or goes to a command unread.
    pub format: Option<&'a Format>,
    pub answer: Option<PathBuf>,
    /// The lines on which its chosen cases start. It is empty if the whole file is to be run.
    pub case_lines: Vec<usize>,
}

impl<'a> SuiteFile<'a> {
    /// The format applies only if the file is a `.in` file.
    pub fn new(path: PathBuf, format: Option<&'a Format>) -> Self {
        Self {
            answer: find_answer(&path),
            format: if is_input(&path) { format } else { None },
            case_lines: Vec::new(),
            path,
        }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_input(&self) -> bool {
        is_input(&self.path)
    }

    /// The run's options, narrowed to this file's chosen cases.
    pub fn narrow<'b>(&'b self, options: SuiteOptions<'b>) -> SuiteOptions<'b> {
        SuiteOptions {
            case_lines: &self.case_lines,
            ..options
        }
    }

    /// Whether it is run as a script of cases, and not taken as one input for a format or a command.
    pub fn has_cases(&self, purpose: Purpose) -> bool {
        if purpose != Purpose::JudgeCommand {
            return self.format.is_none();
        }
        // With a command, a file that has an answer is sent to it as it is.
        let is_script = paths::has_extension(&self.path, &["ops"]) || files::is_stream(&self.path);
        is_script && !self.is_input() && self.answer.is_none()
    }

    /// The answer file's bytes, if it has one.
    pub fn read_answer(&self) -> Result<Option<Vec<u8>>, Diagnostic> {
        let Some(path) = &self.answer else {
            return Ok(None);
        };
        paths::require_regular(path)?;
        Ok(Some(files::read(path)?))
    }

    /// A file beside it that may have been meant as the answer that it lacks.
    pub fn misnamed_answer(&self) -> Option<PathBuf> {
        if self.answer.is_some() {
            return None;
        }
        OTHER_ANSWER_EXTENSIONS
            .into_iter()
            .map(|extension| self.path.with_extension(extension))
            .find(|other| *other != self.path && other.is_file())
    }

    pub fn no_answer_error(&self) -> Diagnostic {
        let name = self.name();
        let answer = self.path.with_extension("ans");
        let help = match self.misnamed_answer() {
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
        Diagnostic::new(Code::NoAnswer, format!("{name} has no answer"))
            .in_file(name)
            .with_help(help)
    }

    /// The result of a file that an error kept from running. The error is passed on if it would keep
    /// every other file from running too.
    pub fn failed_by(
        &self,
        mut error: Diagnostic,
        is_default_format: bool,
    ) -> Result<CaseResult, Diagnostic> {
        if ends_the_run(&error) {
            return Err(error);
        }
        if error.is(Code::BadInput) && is_default_format {
            error = error
                .with_note("that is the default format; `--format` or `--input` gives another");
        }
        Ok(CaseResult::of_file(&self.name()).failed(error))
    }
}

fn ends_the_run(error: &Diagnostic) -> bool {
    error.is(Code::Interrupted) || error.is(Code::CannotStart)
}

fn is_input(path: &Path) -> bool {
    paths::has_extension(path, &["in"])
}

/// The answer file of an input or a script. If both exist, `.ans` is the answer and `.out` is what some
/// solution printed.
fn find_answer(path: &Path) -> Option<PathBuf> {
    // `ops stress --save x.ops --save-input x.in` leaves an `x.ans` that is only for `x.in`.
    let is_beside_input = !is_input(path) && path.is_file() && path.with_extension("in").is_file();
    if is_beside_input && Source::open(path).is_ok_and(script::is_silent_suite) {
        return None;
    }
    // A `.ans` that cannot be read still counts, so that it is reported.
    let answer = path.with_extension("ans");
    if answer != path && !answer.is_dir() && answer.symlink_metadata().is_ok() {
        return Some(answer);
    }
    // A binary `.out` is a compiled program.
    let output = path.with_extension("out");
    if output != path && output.is_file() && !files::is_binary(&output) {
        return Some(output);
    }
    None
}
