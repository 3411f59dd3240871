//! A file of a suite on disk, with its answer file.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::cli::{files, paths};
use crate::judge::format::Format;
use crate::judge::suite::{Answer, Input, Listener, Options, script};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::source::Source;

pub(super) struct SuiteFile<'a> {
    pub path: PathBuf,
    /// The problem whose input it is. Without one, it is a script.
    pub format: Option<&'a Format>,
    pub answer: Option<PathBuf>,
}

impl<'a> SuiteFile<'a> {
    pub fn new(path: PathBuf, format: Option<&'a Format>) -> Self {
        let format = format.filter(|_| paths::has_extension(&path, &["in"]));
        Self {
            answer: answer_of(&path),
            path,
            format,
        }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_input(&self) -> bool {
        paths::has_extension(&self.path, &["in"])
    }

    /// Whether it is a script of cases, and not one input for a format or for a command.
    pub fn has_cases(&self, has_command: bool) -> bool {
        if !has_command {
            return self.format.is_none();
        }
        let is_script = paths::has_extension(&self.path, &["ops"]) || files::is_stream(&self.path);
        is_script && !self.is_input() && self.answer.is_none()
    }

    /// The answer file's bytes, if it has one.
    pub fn read_answer(&self) -> Result<Option<Vec<u8>>, Diagnostic> {
        let read = |path: &Path| paths::require_regular(path).and_then(|()| files::read(path));
        self.answer.as_deref().map(read).transpose()
    }

    pub fn run(&self, options: Options, listener: Listener) -> Result<ControlFlow<()>, Diagnostic> {
        let answer = self.answer.as_deref().zip(self.read_answer()?);
        let answer = answer
            .map(|(path, bytes)| Answer::read(path, bytes))
            .transpose()?;
        let Some(format) = self.format else {
            return script::run(
                Source::open(&self.path)?,
                answer.as_ref(),
                options,
                listener,
            );
        };
        Input::read(&self.name(), &files::read(&self.path)?, format)?.run(answer.as_ref(), listener)
    }

    /// A file beside it that may have been meant as its answer.
    pub fn misnamed_answer(&self) -> Option<PathBuf> {
        let others = [
            "out", "sol", "a", "res", "txt", "output", "answer", "expected",
        ];
        let mut others = others
            .into_iter()
            .map(|extension| self.path.with_extension(extension));
        others.find(|other| self.answer.is_none() && *other != self.path && other.is_file())
    }

    pub fn no_answer(&self) -> Diagnostic {
        let (name, answer) = (
            self.name(),
            self.path.with_extension("ans").display().to_string(),
        );
        let help = match self.misnamed_answer() {
            Some(it) => format!(
                "if {} is text and is its answer, name it {answer}",
                it.display()
            ),
            None => format!("write it in {answer}, or let `ops test --update` do that"),
        };
        let error = Diagnostic::new(Code::NoAnswer, format!("{name} has no answer"));
        error.in_file(name).with_help(help)
    }
}

/// `.ans` comes first, since where there are both, `.out` is what some solution printed. A `.ans`
/// that cannot be read still counts, so that it is reported. A binary `.out` is a compiled program.
fn answer_of(path: &Path) -> Option<PathBuf> {
    // `ops stress --save x.ops --save-input x.in` leaves an `x.ans` that is only for `x.in`.
    let input = path.with_extension("in");
    let shares_name = !paths::has_extension(path, &["in"]) && path.is_file() && input.is_file();
    if shares_name && Source::open(path).is_ok_and(script::is_silent_suite) {
        return None;
    }
    let [answer, output] = ["ans", "out"]
        .map(|extension| Some(path.with_extension(extension)).filter(|it| it != path));
    let answer = answer.filter(|answer| !answer.is_dir() && answer.symlink_metadata().is_ok());
    answer.or_else(|| output.filter(|output| output.is_file() && !files::is_binary(output)))
}
