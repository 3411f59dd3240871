//! Running someone's solution, and making sure that it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt;
use crate::judge::stress::{Attempt, End};
use crate::language::diagnostic::wording::{cause, quoted};
use crate::language::diagnostic::{Code, Diagnostic};

/// What a command may print beyond twice the answer before its output counts as endless.
const SPARE_OUTPUT_BYTES: u64 = 4 << 20;
const MAX_ERROR_BYTES: u64 = 256 << 20;
const SHOWN_ERROR_BYTES: u64 = 64 << 10;

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// How long the command may take for one case
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds, requires = "command")]
    timeout: Duration,
    /// The solution to judge, which is run without a shell
    #[arg(last = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandName)]
    command: Vec<OsString>,
}

pub(super) struct Solution<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    timeout: Duration,
}

/// Ends the child's whole group however the wait for it ends.
struct Running(Box<dyn ChildWrapper>);

fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "write a number above 0, such as 0.5".to_owned())
}

impl Arguments {
    pub fn solution(&self) -> Option<Solution<'_>> {
        let (program, arguments) = self.command.split_first()?;
        interrupt::catch_all();
        Some(Solution { program, arguments, timeout: self.timeout })
    }
}

impl Solution<'_> {
    /// Its streams are unnamed files, so no full pipe and no lingering grandchild can block anyone.
    pub fn run(&self, input: &[u8], answer_bytes: usize) -> Result<Attempt, Diagnostic> {
        let scratch = |error| Diagnostic::io("use", "a temporary file", &error);
        let mut command = Command::new(self.program);
        let [mut output, mut errors] =
            connect(command.args(self.arguments), input).map_err(scratch)?;
        let mut child =
            Running(in_own_group(command).spawn().map_err(|error| self.cannot_start(&error))?);

        let most_output = 2 * answer_bytes as u64 + SPARE_OUTPUT_BYTES;
        let exceeds = |file: &File, most| file.metadata().is_ok_and(|about| about.len() > most);
        let started = Instant::now();
        let end = loop {
            let status = child
                .0
                .try_wait()
                .map_err(|error| Diagnostic::io("wait for", "the command", &error))?;
            match status {
                _ if interrupt::is_requested() => {
                    return Err(Diagnostic::new(Code::Interrupted, "the run was interrupted"));
                }
                _ if exceeds(&output, most_output) || exceeds(&errors, MAX_ERROR_BYTES) => {
                    break End::Flooded;
                }
                Some(status) if status.success() => break End::Finished,
                Some(status) => break End::Crashed(in_words(status)),
                None if started.elapsed() > self.timeout => {
                    break End::TimedOut { seconds: self.timeout.as_secs_f64() };
                }
                None => thread::sleep(
                    (started.elapsed() / 8)
                        .clamp(Duration::from_micros(100), Duration::from_millis(5)),
                ),
            }
        };
        drop(child);
        let mut output = text(&mut output, most_output).map_err(scratch)?;
        if end == End::Flooded {
            output = output.split_inclusive('\n').take(10).chain(["…"]).collect();
        }
        Ok(Attempt { output, errors: text(&mut errors, SHOWN_ERROR_BYTES).map_err(scratch)?, end })
    }

    fn cannot_start(&self, error: &io::Error) -> Diagnostic {
        let program = self.program.to_string_lossy();
        let help = if std::path::Path::new(&self.program).is_file() && !program.contains('/') {
            format!("for a file in this folder, write {}", quoted(&format!("./{program}")))
        } else if error.kind() == io::ErrorKind::PermissionDenied {
            "make it executable with `chmod +x`, or name its interpreter first".to_owned()
        } else if !program.contains(' ') {
            "check its path, or build it first".to_owned()
        } else {
            "it runs without a shell: give the program and each argument as a word of its own"
                .to_owned()
        };
        Diagnostic::new(
            Code::CannotStart,
            format!("cannot start {}: {}", quoted(&program), cause(error)),
        )
        .with_help(help)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // This fails when all have ended by themselves.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Gives the command its input, and returns the files that take its output and its errors.
fn connect(command: &mut Command, input: &[u8]) -> io::Result<[File; 2]> {
    let [mut source, output, errors] =
        [tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?];
    source.write_all(input)?;
    source.rewind()?;
    command.stdin(source).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    Ok([output, errors])
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command
}

fn text(file: &mut File, most: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn in_words(status: ExitStatus) -> String {
    status.to_string().replacen(':', "", 1)
}
