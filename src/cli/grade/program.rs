//! Building a submission in a temporary folder, and running it there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::command_template::CommandTemplate;
use super::languages::{Language, name_of_copy};
use super::source_files::{build_failed, cannot_read, files_in};
use crate::cli::process::Solution;
use crate::judge::diagnosis::End;
use crate::judge::grade::Assessment;
use crate::judge::tokens;
use crate::language::diagnostic::{Code, Diagnostic};

const BUILD_TIMEOUT: Duration = Duration::from_mins(1);
/// Other people's code, which a submission may use but does not start in.
const LIBRARIES: &str = "node_modules";

/// An argument of `ops grade`, after its build.
pub(super) struct Submission {
    pub file: PathBuf,
    /// The error says why it did not build.
    program: Result<Program, Diagnostic>,
}

/// A submission that is ready to run.
pub(super) struct Program {
    pub command: Vec<OsString>,
    /// Whether the command starts the submission itself. If it starts a tool such as `python3`, a
    /// failure to start is not the submission's fault.
    starts_submission: bool,
    /// The command of `--run` works in the current folder, since that is where its driver is.
    runs_in_current_folder: bool,
    /// What `{out}` stands for. It is deleted with the program.
    build_folder: TempDir,
}

impl Submission {
    /// `build` and `run` are the options of those names. It is an error only if the submission is not
    /// at fault, as when the compiler is missing.
    pub fn build(
        file: &Path,
        build: Option<&CommandTemplate>,
        run: Option<&CommandTemplate>,
    ) -> Result<Self, Diagnostic> {
        let build_folder = TempDir::with_prefix("ops-grade-")
            .map_err(|error| Diagnostic::io("create", "a temporary folder", &error))?;
        let program = if let Some(run) = run {
            Program::from_commands(file, build, run, build_folder)
        } else if file.is_dir() || Language::of_file(file).is_some() {
            Program::from_sources(file, build_folder)
        } else {
            Program::from_executable(file, build_folder)
        };
        let file = file.to_owned();
        match program {
            Err(error) if !error.is(Code::BuildFailed) => Err(error),
            program => Ok(Self { file, program }),
        }
    }

    /// Tries the program, unless it did not build. One that cannot start counts as not built too.
    pub fn assess(
        &self,
        try_program: impl FnOnce(&Program) -> Result<Assessment, Diagnostic>,
    ) -> Result<Assessment, Diagnostic> {
        let program = self.program.as_ref().map_err(Diagnostic::clone);
        match program.and_then(try_program) {
            Err(report) if report.is(Code::BuildFailed) => Ok(Assessment::NotBuilt(report)),
            tried => tried,
        }
    }
}

impl Program {
    /// The folder to run it in, unless that is the current one.
    pub fn working_folder(&self) -> Option<&Path> {
        if self.runs_in_current_folder {
            return None;
        }
        Some(self.build_folder.path())
    }

    pub fn solution(&self, timeout: Duration) -> Solution {
        solution(self.command.clone(), timeout, self.working_folder())
    }

    /// Turns an error from running it into [`Code::BuildFailed`], if the submission is at fault.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        if !(self.starts_submission && error.is(Code::CannotStart)) {
            return error;
        }
        let report = build_failed(&self.without_build_folder(error.message()));
        match error.help() {
            Some(help) => report.with_help(self.without_build_folder(help)),
            None => report,
        }
    }

    /// A message without the temporary folder's path, which would mean nothing to its reader.
    pub fn without_build_folder(&self, text: &str) -> String {
        without_folder(text, self.build_folder.path())
    }

    fn from_commands(
        file: &Path,
        build: Option<&CommandTemplate>,
        run: &CommandTemplate,
        build_folder: TempDir,
    ) -> Result<Self, Diagnostic> {
        let out = build_folder.path();
        if let Some(build) = build {
            run_build(build.fill(file, out), None, out)?;
        }
        Ok(Self {
            command: run.fill(file, out),
            starts_submission: run.starts_submission(),
            runs_in_current_folder: true,
            build_folder,
        })
    }

    /// Works on a copy, so that neither a compiler nor the program writes beside the submission.
    fn from_sources(submission: &Path, build_folder: TempDir) -> Result<Self, Diagnostic> {
        let folder = build_folder.path();
        copy_submission(submission, folder)?;
        let mut sources = files_in(folder)?;
        sources.retain(|file| Language::of_file(file).is_some() && !is_library(file));
        let language = Language::of_sources(&sources)?;
        if let Some(command) = language.build_command(&sources) {
            run_build(command, Some(folder), folder)?;
        }
        Ok(Self {
            command: language.run_command(folder, &sources)?,
            starts_submission: matches!(language, Language::C | Language::Cpp),
            runs_in_current_folder: false,
            build_folder,
        })
    }

    fn from_executable(file: &Path, build_folder: TempDir) -> Result<Self, Diagnostic> {
        if !is_executable(file) {
            let reason = "it is not executable, and not Python, C, C++, Java or JavaScript";
            return Err(build_failed(reason));
        }
        let path = std::path::absolute(file).map_err(|error| cannot_read(&error))?;
        Ok(Self {
            command: vec![path.into()],
            starts_submission: true,
            runs_in_current_folder: false,
            build_folder,
        })
    }
}

fn solution(command: Vec<OsString>, timeout: Duration, folder: Option<&Path>) -> Solution {
    // Python would leave a `__pycache__` beside a file that a driver imports.
    Solution::new(command, timeout, folder.map(Path::to_owned))
        .with_variable("PYTHONDONTWRITEBYTECODE", "1")
}

/// Runs a compiler. The report on its failure quotes its messages, without the build folder's path.
fn run_build(
    command: Vec<OsString>,
    working_folder: Option<&Path>,
    build_folder: &Path,
) -> Result<(), Diagnostic> {
    let attempt = solution(command, BUILD_TIMEOUT, working_folder).run(b"", 0)?;
    let Some(fault) = attempt.end.fault() else {
        return Ok(());
    };
    let messages = without_folder(
        &(tokens::shown(&attempt.output) + &attempt.errors),
        build_folder,
    );
    let reason = match first_error(&messages) {
        Some(line) if matches!(attempt.end, End::Crashed(_)) => line.to_owned(),
        Some(_) | None => format!("the compiler {fault}"),
    };
    let report = build_failed(&reason);
    if messages.trim().is_empty() {
        return Err(report);
    }
    Err(report.listing("the compiler's messages", &messages))
}

/// The first line in which a compiler or a linker reports an error.
fn first_error(messages: &str) -> Option<&str> {
    let line = messages
        .lines()
        .find(|line| line.contains("error:") || line.contains("undefined reference"))?;
    Some(line.trim().trim_start_matches("./"))
}

fn copy_submission(submission: &Path, out: &Path) -> Result<(), Diagnostic> {
    if let Some(language) = Language::of_file(submission)
        && !submission.is_dir()
    {
        // A pipe with the name of a source could keep the run waiting for ever.
        if !submission.is_file() {
            return Err(build_failed("it is not a regular file"));
        }
        return copy_file(submission, &out.join(name_of_copy(submission, language)));
    }
    for file in files_in(submission)? {
        copy_file(&submission.join(&file), &out.join(&file))?;
    }
    Ok(())
}

/// A file that cannot be read fails the submission, but a copy that cannot be written fails the run.
fn copy_file(from: &Path, to: &Path) -> Result<(), Diagnostic> {
    let mut source = fs::File::open(from).map_err(|error| cannot_read(&error))?;
    let copied = fs::create_dir_all(to.parent().unwrap_or(to))
        .and_then(|()| fs::File::create(to))
        .and_then(|mut copy| io::copy(&mut source, &mut copy));
    match copied {
        Ok(_) => Ok(()),
        Err(error) => Err(Diagnostic::io("copy", from.display(), &error)),
    }
}

fn is_library(file: &Path) -> bool {
    file.iter().any(|part| part == LIBRARIES)
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    file.is_file() && rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok()
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.is_file() && crate::cli::paths::has_extension(file, &["exe", "bat", "cmd"])
}

fn without_folder(text: &str, folder: &Path) -> String {
    let folder = folder.display();
    text.replace(&format!("{folder}/./"), "")
        .replace(&format!("{folder}/"), "")
}
