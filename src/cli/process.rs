//! Running someone's solution, and making sure that it ends.

mod capture;
mod error;

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::RwLock;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt;
use crate::judge::stress::{Attempt, End, Turn};
use crate::language::diagnostic::Diagnostic;
use capture::Capture;
use error::ProcessError;

/// What a command may print beyond twice the answer before its output counts as endless.
const SPARE_OUTPUT_BYTES: usize = 4 << 20;
const MAX_ERROR_BYTES: usize = 256 << 20;
const KEPT_ERROR_BYTES: usize = 64 << 10;

/// Every run holds this, and one that must be alone holds it for writing.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The solution to judge, which is run without a shell
    #[arg(last = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

#[derive(Clone)]
pub(super) struct Solution {
    program: PathBuf,
    arguments: Vec<OsString>,
    timeout: Duration,
    folder: Option<PathBuf>,
}

/// Ends the child's whole group however the wait for it ends.
struct ProcessGroupGuard(Box<dyn ChildWrapper>);

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "write a number above 0, such as 0.5".to_owned())
}

impl Arguments {
    pub fn solution(&self, timeout: Duration) -> Option<Solution> {
        (!self.command.is_empty()).then(|| Solution::new(self.command.clone(), timeout, None))
    }
}

impl Solution {
    /// The first word is the program. It runs in `folder`, where a relative path starts too.
    pub fn new(mut words: Vec<OsString>, timeout: Duration, folder: Option<PathBuf>) -> Self {
        interrupt::catch_all();
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        let program = PathBuf::from(words.remove(0));
        let program = match &folder {
            Some(folder) if program.components().count() > 1 => folder.join(program),
            _ => program,
        };
        Self {
            program,
            arguments: words,
            timeout,
            folder,
        }
    }

    /// Runs it, and once more by itself if it times out, since a busy machine may be to blame.
    /// The size of the answer decides how much output counts as endless.
    pub fn run(&self, input: &[u8], answer_bytes: usize) -> Result<Attempt, Diagnostic> {
        let attempt = self.run_once(input, answer_bytes, Turn::Shared)?;
        match attempt.end {
            End::TimedOut { .. } => self.run_once(input, answer_bytes, Turn::Alone),
            _ => Ok(attempt),
        }
    }

    pub fn run_once(
        &self,
        input: &[u8],
        answer_bytes: usize,
        turn: Turn,
    ) -> Result<Attempt, Diagnostic> {
        let _shared = (turn == Turn::Shared).then(|| MACHINE.read());
        let _alone = (turn == Turn::Alone).then(|| MACHINE.write());
        Ok(self.attempt(input, 2 * answer_bytes + SPARE_OUTPUT_BYTES)?)
    }

    fn attempt(&self, input: &[u8], max_output: usize) -> Result<Attempt, ProcessError> {
        // A file as input cannot fill up, whether or not the command reads it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (mut output, stdout) = Capture::new(max_output, usize::MAX)?;
        let (mut errors, stderr) = Capture::new(MAX_ERROR_BYTES, KEPT_ERROR_BYTES)?;
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let child = in_own_group(command).spawn();
        let child = ProcessGroupGuard(
            child.map_err(|error| ProcessError::Start(self.program.clone(), error))?,
        );

        let end = self.wait(child, [&mut output, &mut errors])?;
        let mut output = output.into_bytes();
        if end == End::Flooded {
            let first_lines = output.split_inclusive(|&byte| byte == b'\n').take(10);
            output = first_lines
                .chain(["…".as_bytes()])
                .flatten()
                .copied()
                .collect();
        }
        Ok(Attempt {
            output,
            errors: errors.into_text(),
            end,
        })
    }

    /// Reads the streams until the command ends or must be ended. It never waits for them to
    /// close, since a grandchild may keep them open.
    fn wait(
        &self,
        mut child: ProcessGroupGuard,
        mut streams: [&mut Capture; 2],
    ) -> Result<End, ProcessError> {
        let started = Instant::now();
        let mut last_output = started;
        loop {
            // Asked first, so that all that a finished command printed is read below.
            // Only the child is asked: as process 1, `ops` inherits its orphans, and a wait for
            // the whole group would lose its status while one of them lives.
            let status = child.0.inner_mut().try_wait().map_err(ProcessError::Wait)?;
            for stream in &mut streams {
                if stream.read_available()? > 0 {
                    last_output = Instant::now();
                }
            }
            match status {
                _ if interrupt::is_requested() => return Err(ProcessError::Interrupted),
                _ if streams.iter().any(|stream| stream.is_flooded()) => return Ok(End::Flooded),
                Some(status) if status.success() => return Ok(End::Finished),
                Some(status) => return Ok(End::Crashed(in_words(status))),
                None if started.elapsed() > self.timeout => {
                    return Ok(End::TimedOut {
                        seconds: self.timeout.as_secs_f64(),
                    });
                }
                None => thread::sleep(
                    (last_output.elapsed() / 8)
                        .clamp(Duration::from_micros(100), Duration::from_millis(5)),
                ),
            }
        }
    }
}

impl Drop for ProcessGroupGuard {
    fn drop(&mut self) {
        // This fails when all have ended by themselves.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// The report for a program that cannot be started, with how to start it instead.
pub(super) fn cannot_start(program: &OsStr, error: io::Error) -> Diagnostic {
    ProcessError::Start(program.into(), error).into()
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command
}

pub(super) fn in_words(status: ExitStatus) -> String {
    status.to_string().replacen(':', "", 1)
}
