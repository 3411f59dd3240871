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

pub(super) enum ProcessError {
    /// With the program.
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

fn how_to_start(program: &Path, error: &io::Error) -> String {
    let name = program.to_string_lossy();
    if program.is_dir() {
        return "it is a folder; name the program inside it".to_owned();
    }
    if !program.is_file() {
        return if name.contains(' ') {
            "it runs without a shell: give the program and each argument as a word of its own"
        } else {
            "check its path, or build it first"
        }
        .to_owned();
    }
    let tool_among = |tools: &[(&[&str], &'static str)]| {
        tools
            .iter()
            .find(|(extensions, _)| has_extension(program, extensions))
            .map(|tool| tool.1)
    };
    let name = shlex::try_quote(&name).unwrap_or_default();
    if let Some(compiler) = tool_among(&COMPILERS) {
        format!("it is source code: compile it with `{compiler} {name}`, and run `./solution`")
    } else if let Some(interpreter) = tool_among(&INTERPRETERS) {
        format!("name its interpreter first: `{interpreter} {name}`")
    } else if has_extension(
        program,
        &["cs", "kt", "scala", "swift", "zig", "d", "ml", "nim"],
    ) {
        "it is source code: compile it, and run the program that results".to_owned()
    } else if !name.contains('/') {
        format!("for a file in this folder, write `./{name}`")
    } else if error.kind() == io::ErrorKind::PermissionDenied {
        "make it executable with `chmod +x`, or name its interpreter first".to_owned()
    } else if error.kind() == io::ErrorKind::NotFound {
        "the file exists, but the interpreter on its `#!` line does not; a Windows line end there has this effect"
            .to_owned()
    } else {
        "build it for this machine or, if it is a script, name its interpreter first".to_owned()
    }
}
