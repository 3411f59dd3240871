//! Building a submission in a temporary folder, and running it there.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::command_line::CommandTemplate;
use super::languages::{CLASS_FOLDER, Language, name_of_copy};
use crate::cli::process::Solution;
use crate::judge::diagnosis::End;
use crate::judge::tokens;
use crate::language::diagnostic::wording::cause;
use crate::language::diagnostic::{Code, Diagnostic};

const BUILD_TIMEOUT: Duration = Duration::from_mins(1);
/// Folders that tools leave in a submission, and that are not copied with it.
const LITTER: [&str; 3] = ["__MACOSX", "__pycache__", "venv"];
/// Other people's code, which a submission may use but does not start in.
const LIBRARIES: &str = "node_modules";

/// The user's own way to build and run every submission.
pub(super) struct OwnCommands<'a> {
    pub build: Option<&'a CommandTemplate>,
    pub run: &'a CommandTemplate,
}

/// A submission that is ready to run.
pub(super) struct Program {
    pub command: Vec<OsString>,
    /// Whether the command starts the submission itself. If it starts a tool such as `python3`, a
    /// failure to start is not the submission's fault.
    starts_submission: bool,
    /// The user's own commands run in the current folder, where a driver is. The others run in `out`.
    runs_in_out: bool,
    /// The folder that it was built in, which is deleted with it.
    out: TempDir,
}

impl Program {
    /// An error with the code [`Code::BuildFailed`] is the submission's fault. Any other is the run's.
    pub fn build(file: &Path, own: Option<&OwnCommands>) -> Result<Self, Diagnostic> {
        let out = tempfile::Builder::new()
            .prefix("ops-grade-")
            .tempdir()
            .map_err(|error| Diagnostic::io("create", "a temporary folder", &error))?;
        match own {
            Some(own) => Self::with_own_commands(file, own, out),
            None if file.is_dir() || Language::of_file(file).is_some() => {
                Self::from_sources(file, out)
            }
            None => Self::from_executable(file, out),
        }
    }

    pub fn working_folder(&self) -> Option<&Path> {
        if self.runs_in_out {
            Some(self.out.path())
        } else {
            None
        }
    }

    pub fn solution(&self, timeout: Duration) -> Solution {
        solution(self.command.clone(), timeout, self.working_folder())
    }

    /// Turns an error from running it into [`Code::BuildFailed`], if the submission is at fault.
    pub fn blame(&self, error: Diagnostic) -> Diagnostic {
        if !(self.starts_submission && error.is(Code::CannotStart)) {
            return error;
        }
        let report = build_failed(&self.without_out(error.message()));
        match error.help() {
            Some(help) => report.with_help(self.without_out(help)),
            None => report,
        }
    }

    /// A message without the temporary folder's path, which would mean nothing to its reader.
    pub fn without_out(&self, text: &str) -> String {
        without_folder(text, self.out.path())
    }

    fn with_own_commands(file: &Path, own: &OwnCommands, out: TempDir) -> Result<Self, Diagnostic> {
        if let Some(build) = own.build {
            run_build(build.fill(file, out.path()), None, out.path())?;
        }
        Ok(Self {
            command: own.run.fill(file, out.path()),
            starts_submission: own.run.starts_submission(),
            runs_in_out: false,
            out,
        })
    }

    /// Works on a copy, so that neither a compiler nor the program writes beside the submission.
    fn from_sources(submission: &Path, out: TempDir) -> Result<Self, Diagnostic> {
        let folder = out.path();
        copy_submission(submission, folder)?;
        let mut sources = files_in(folder)?;
        sources.retain(|file| Language::of_file(file).is_some() && !is_library(file));
        let language = Language::of_sources(&sources).map_err(|reason| build_failed(&reason))?;
        let mut files = sources;
        if let Some(command) = language.build_command(&files) {
            run_build(command, Some(folder), folder)?;
        }
        if language == Language::Java {
            files = files_in(&folder.join(CLASS_FOLDER))?;
        }
        let command = language.run_command(folder, &files);
        Ok(Self {
            command: command.map_err(|reason| build_failed(&reason))?,
            starts_submission: language.is_native(),
            runs_in_out: true,
            out,
        })
    }

    fn from_executable(file: &Path, out: TempDir) -> Result<Self, Diagnostic> {
        if !is_executable(file) {
            let reason = "it is not executable, and not Python, C, C++, Java or JavaScript";
            return Err(build_failed(reason).with_help("`--build` and `--run` take any language"));
        }
        let path = std::path::absolute(file).map_err(|error| cannot_read(&error))?;
        Ok(Self {
            command: vec![path.into()],
            starts_submission: true,
            runs_in_out: true,
            out,
        })
    }
}

fn solution(command: Vec<OsString>, timeout: Duration, folder: Option<&Path>) -> Solution {
    // Python would leave a `__pycache__` beside a file that a driver imports.
    Solution::new(command, timeout, folder.map(Path::to_owned))
        .with_variable("PYTHONDONTWRITEBYTECODE", "1")
}

fn run_build(command: Vec<OsString>, folder: Option<&Path>, out: &Path) -> Result<(), Diagnostic> {
    let attempt = solution(command, BUILD_TIMEOUT, folder).run(b"", 0)?;
    let Some(fault) = attempt.end.fault() else {
        return Ok(());
    };
    let messages = without_folder(&(tokens::shown(&attempt.output) + &attempt.errors), out);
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

/// The line of a compiler's or a linker's messages that says the most.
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

/// The regular files below a folder, as sorted relative paths. Hidden entries, litter and links to
/// folders are left out.
fn files_in(root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).map_err(|error| cannot_read(&error))? {
            let entry = entry.map_err(|error| cannot_read(&error))?;
            let name = entry.file_name();
            if name.as_encoded_bytes().starts_with(b".")
                || LITTER.iter().any(|litter| name == *litter)
            {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(folder.join(name));
            } else if entry.path().is_file() {
                files.push(folder.join(name));
            }
        }
    }
    files.sort();
    Ok(files)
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

fn cannot_read(error: &io::Error) -> Diagnostic {
    build_failed(&format!("it cannot be read: {}", cause(error)))
}

fn build_failed(reason: &str) -> Diagnostic {
    Diagnostic::new(Code::BuildFailed, reason)
}
