//! Running someone's solution, and making sure that it ends.

mod capture;
mod error;

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::interrupt;
use crate::judge::diagnosis::{Attempt, End};
use crate::language::diagnostic::Diagnostic;
use capture::Capture;
use error::ProcessError;

/// What a command may print beyond twice the answer before its output counts as endless.
const SPARE_OUTPUT_BYTES: usize = 4 << 20;
/// Of an endless output, only the first lines are kept.
const KEPT_FLOOD_LINES: usize = 10;
const MAX_ERROR_BYTES: usize = 256 << 20;
const KEPT_ERROR_BYTES: usize = 64 << 10;
/// The bounds of the pause between two looks at a running command.
const SHORTEST_PAUSE: Duration = Duration::from_micros(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(5);
/// Within those bounds, a pause is this many times shorter than the silence before it.
const SILENCE_PER_PAUSE: u32 = 8;
/// How often [`interruptible`] looks for a signal.
const SIGNAL_PAUSE: Duration = Duration::from_millis(20);

/// Every running command holds this for reading. To hold it for writing is to have the machine alone.
static RUNNING: RwLock<()> = RwLock::new(());

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The solution to judge, which is run without a shell
    #[arg(last = true, value_name = "COMMAND", value_hint = clap::ValueHint::CommandName)]
    pub command: Vec<OsString>,
}

/// A command that reads an input and prints an answer.
#[derive(Clone)]
pub(super) struct Solution {
    program: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, &'static str)>,
    timeout: Duration,
    folder: Option<PathBuf>,
    /// Whether it has run out of time even with the machine to itself.
    is_known_to_time_out: Arc<AtomicBool>,
}

/// Ends the child's whole group however the wait for it ends.
struct ProcessGroupGuard(Box<dyn ChildWrapper>);

impl Arguments {
    pub fn solution(&self, timeout: Duration) -> Option<Solution> {
        if self.command.is_empty() {
            return None;
        }
        Some(Solution::new(self.command.clone(), timeout, None))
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
            variables: Vec::new(),
            timeout,
            folder,
            is_known_to_time_out: Arc::default(),
        }
    }

    /// Sets a variable of its environment.
    pub fn with_variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Runs it on an input. The size of the answer decides how much output counts as endless.
    ///
    /// A busy machine may be to blame for a timeout, so the input is then run again alone. Once a
    /// timeout has been confirmed in that way, later ones are believed.
    pub fn run(&self, input: &[u8], answer_bytes: usize) -> Result<Attempt, Diagnostic> {
        let max_output = 2 * answer_bytes + SPARE_OUTPUT_BYTES;
        let attempt = {
            let _among_others = RUNNING.read();
            self.attempt(input, max_output)?
        };
        if !self.is_doubtful_timeout(&attempt) {
            return Ok(attempt);
        }
        let _alone = RUNNING.write();
        // Another timeout may have been confirmed during the wait for the lock.
        if !self.is_doubtful_timeout(&attempt) {
            return Ok(attempt);
        }
        let again = self.attempt(input, max_output)?;
        if matches!(again.end, End::TimedOut { .. }) {
            self.is_known_to_time_out.store(true, Ordering::Relaxed);
        }
        Ok(again)
    }

    fn is_doubtful_timeout(&self, attempt: &Attempt) -> bool {
        matches!(attempt.end, End::TimedOut { .. })
            && !self.is_known_to_time_out.load(Ordering::Relaxed)
    }

    fn attempt(&self, input: &[u8], max_output: usize) -> Result<Attempt, ProcessError> {
        if interrupt::is_requested() {
            return Err(ProcessError::Interrupted);
        }
        // A file as input cannot fill up, whether or not the command reads it.
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input)?;
        stdin.rewind()?;
        let (mut output, stdout) = Capture::new(max_output, usize::MAX)?;
        let (mut errors, stderr) = Capture::new(MAX_ERROR_BYTES, KEPT_ERROR_BYTES)?;
        let mut command = self.command();
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let child = in_own_group(command)
            .spawn()
            .map_err(|error| ProcessError::Start(self.program.clone(), error))?;
        let mut child = ProcessGroupGuard(child);

        let started = Instant::now();
        let end = self.wait(&mut child, [&mut output, &mut errors])?;
        let time = started.elapsed();
        drop(child);
        let output = match end {
            End::Flooded => start_of_flood(&output.into_bytes()),
            _ => output.into_bytes(),
        };
        Ok(Attempt {
            output,
            errors: errors.into_text(),
            end,
            time,
        })
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command.envs(self.variables.iter().copied());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// Reads the streams until the command ends or must be ended. It never waits for them to
    /// close, since a grandchild may keep them open.
    fn wait(
        &self,
        child: &mut ProcessGroupGuard,
        mut streams: [&mut Capture; 2],
    ) -> Result<End, ProcessError> {
        let started = Instant::now();
        let mut last_output = started;
        loop {
            // The status comes first, so that all that a finished command printed is read below.
            let status = child.status().map_err(ProcessError::Wait)?;
            for stream in &mut streams {
                if stream.read_available()? > 0 {
                    last_output = Instant::now();
                }
            }
            if interrupt::is_requested() {
                return Err(ProcessError::Interrupted);
            }
            if streams.iter().any(|stream| stream.is_flooded()) {
                return Ok(End::Flooded);
            }
            match status {
                Some(status) if status.success() => return Ok(End::Finished),
                Some(status) => return Ok(End::Crashed(in_words(status))),
                None if started.elapsed() > self.timeout => {
                    let seconds = self.timeout.as_secs_f64();
                    return Ok(End::TimedOut { seconds });
                }
                // The longer a command has been silent, the less often it is looked at.
                None => {
                    let pause = last_output.elapsed() / SILENCE_PER_PAUSE;
                    thread::sleep(pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
                }
            }
        }
    }
}

impl ProcessGroupGuard {
    /// The status of the child alone, if it has ended. As process 1, `ops` inherits the child's
    /// orphans, and a wait for the whole group would lose the status while one of them lives.
    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for ProcessGroupGuard {
    fn drop(&mut self) {
        // This fails when all have ended by themselves.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Does work that runs solutions and writes no file. On Ctrl-C it returns as soon as every solution
/// has ended, and leaves the work behind, which may be in the middle of a long search.
pub(super) fn interruptible<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Diagnostic> + Send + 'static,
) -> Result<T, Diagnostic> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    while !interrupt::is_requested() {
        match receiver.recv_timeout(SIGNAL_PAUSE) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => panic!("the thread of the work has panicked"),
        }
    }
    // Each running solution is ended when its thread sees the signal, and no new one starts.
    drop(RUNNING.write());
    Err(ProcessError::Interrupted.into())
}

/// Parses the value of `--timeout`.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(duration)) if !duration.is_zero() => Ok(duration),
        _ => Err("write a number above 0, such as 0.5".to_owned()),
    }
}

/// The report for a program that cannot be started, with how to start it instead.
pub(super) fn cannot_start(program: &OsStr, error: io::Error) -> Diagnostic {
    ProcessError::Start(program.into(), error).into()
}

/// As in `exit status 3`.
pub(super) fn in_words(status: ExitStatus) -> String {
    status.to_string().replacen(':', "", 1)
}

fn in_own_group(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command
}

/// The start of an endless output, with a mark for the rest.
fn start_of_flood(output: &[u8]) -> Vec<u8> {
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    let mut kept: Vec<u8> = lines.take(KEPT_FLOOD_LINES).flatten().copied().collect();
    kept.extend("…".as_bytes());
    kept
}
