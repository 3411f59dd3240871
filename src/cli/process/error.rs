//! Why a solution could not be run.

use std::io;
use std::path::{Path, PathBuf};

use crate::cli::paths::has_extension;
use crate::language::diagnostic::wording::{cause, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

/// Extensions of source files, with the command that compiles them.
const COMPILERS: [(&[&str], &str); 6] = [
    (&["c"], "cc -O2 -o solution"),
    (&["cpp", "cc", "cxx", "c++"], "c++ -O2 -o solution"),
    (&["rs"], "rustc -O -o solution"),
    (&["go"], "go build -o solution"),
    (&["hs"], "ghc -O -o solution"),
    (&["pas"], "fpc -O2 -osolution"),
];

/// Extensions of files that another program runs, with that program.
const INTERPRETERS: [(&[&str], &str); 8] = [
    (&["py"], "python3"),
    (&["js", "mjs"], "node"),
    (&["rb"], "ruby"),
    (&["pl"], "perl"),
    (&["php"], "php"),
    (&["lua"], "lua"),
    (&["java"], "java"),
    (&["jar"], "java -jar"),
];

/// Extensions of source files for which no one command is usual.
const OTHER_SOURCES: [&str; 8] = ["cs", "kt", "scala", "swift", "zig", "d", "ml", "nim"];

pub(super) enum ProcessError {
    /// The program at this path cannot be started.
    Start(PathBuf, io::Error),
    Streams(io::Error),
    Wait(io::Error),
    Interrupted,
}

impl From<io::Error> for ProcessError {
    fn from(error: io::Error) -> Self {
        Self::Streams(error)
    }
}

impl From<ProcessError> for Diagnostic {
    fn from(error: ProcessError) -> Self {
        match error {
            ProcessError::Start(program, error) => {
                let name = quoted(&program.to_string_lossy());
                Self::new(
                    Code::CannotStart,
                    format!("cannot start {name}: {}", cause(&error)),
                )
                .with_help(how_to_start(&program, &error))
            }
            ProcessError::Streams(error) => Self::io("use", "a temporary file or a pipe", &error),
            ProcessError::Wait(error) => Self::io("wait for", "the command", &error),
            ProcessError::Interrupted => Self::new(Code::Interrupted, "the run was interrupted"),
        }
    }
}

/// The likeliest way to start a program that could not be started.
fn how_to_start(program: &Path, error: &io::Error) -> String {
    let name = program.to_string_lossy();
    if program.is_dir() {
        return "it is a folder; name the program inside it".to_owned();
    }
    if !program.is_file() && name.contains(' ') {
        return "it runs without a shell: give the program and each argument as a word of its own"
            .to_owned();
    }
    if !program.is_file() {
        return "check its path, or build it first".to_owned();
    }

    let name = shlex::try_quote(&name).unwrap_or_default();
    if let Some(compiler) = tool_for(program, &COMPILERS) {
        return format!(
            "it is source code: compile it with `{compiler} {name}`, and run `./solution`"
        );
    }
    if let Some(interpreter) = tool_for(program, &INTERPRETERS) {
        return format!("name its interpreter first: `{interpreter} {name}`");
    }
    if has_extension(program, &OTHER_SOURCES) {
        return "it is source code: compile it, and run the program that results".to_owned();
    }
    if !name.contains('/') {
        return format!("for a file in this folder, write `./{name}`");
    }
    let help = match error.kind() {
        io::ErrorKind::PermissionDenied => {
            "make it executable with `chmod +x`, or name its interpreter first"
        }
        io::ErrorKind::NotFound => {
            "the file exists, but the interpreter on its `#!` line does not; a Windows line end \
             there has this effect"
        }
        _ => "build it for this machine or, if it is a script, name its interpreter first",
    };
    help.to_owned()
}

fn tool_for(program: &Path, tools: &[(&[&str], &'static str)]) -> Option<&'static str> {
    let (_, tool) = tools
        .iter()
        .find(|(extensions, _)| has_extension(program, extensions))?;
    Some(tool)
}
