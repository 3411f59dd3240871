//! A program on a pseudo-terminal, and its screen.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::num::NonZero;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{LocalModes, tcgetattr};

use crate::cli::process::cannot_start;
use crate::language::diagnostic::Diagnostic;

const ROWS: NonZero<u16> = NonZero::new(60).unwrap();
const COLUMNS: NonZero<u16> = NonZero::new(160).unwrap();
/// How many reads may wait to be shown. A program that prints faster is held up.
const BACKLOG: usize = 16;

/// The program and all that it has started end when this is dropped.
pub(super) struct Terminal {
    pty: Arc<Pty>,
    child: Option<Child>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    pub is_closed: bool,
}

impl Terminal {
    pub fn start(command: &[OsString]) -> Result<Self, Diagnostic> {
        let no_terminal = |error| Diagnostic::io("open", "a pseudo-terminal", &as_io(error));
        let (pty, pts) = pty_process::blocking::open().map_err(no_terminal)?;
        pty.resize(pty_process::Size::new(ROWS.get(), COLUMNS.get()))
            .map_err(no_terminal)?;
        let child = Command::new(&command[0])
            .args(&command[1..])
            .env("TERM", "xterm-256color")
            // The emulator lacks the alternate character set, in which ncurses would draw frames.
            .env("NCURSES_NO_UTF8_ACS", "1")
            .env_remove("LINES")
            .env_remove("COLUMNS")
            .spawn(pts)
            .map_err(|error| cannot_start(&command[0], as_io(error)))?;

        let (pty, (sender, output)) = (Arc::new(pty), mpsc::sync_channel(BACKLOG));
        let reader = Arc::clone(&pty);
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = (&*reader).read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        let emulator = vt100::Parser::new(ROWS, COLUMNS, 0);
        Ok(Self {
            pty,
            child: Some(child),
            output,
            emulator,
            is_closed: false,
        })
    }

    /// Shows what the program prints next, and says whether anything came in time.
    pub fn read(&mut self, patience: Duration) -> bool {
        let first = self.output.recv_timeout(patience);
        self.is_closed = first == Err(RecvTimeoutError::Disconnected);
        for bytes in first
            .iter()
            .cloned()
            .chain(self.output.try_iter().take(BACKLOG))
        {
            self.emulator.process(&bytes);
        }
        first.is_ok()
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Adds the screen to a report.
    pub fn shown_in(&self, report: Diagnostic) -> Diagnostic {
        report.listing("the screen", self.screen().trim_matches('\n'))
    }

    pub fn reads_lines(&self) -> bool {
        tcgetattr(&*self.pty)
            .is_ok_and(|settings| settings.local_modes.contains(LocalModes::ICANON))
    }

    /// Whether the text stands just before the cursor, as in a line editor that waits for Enter.
    pub fn has_typed(&self, text: &str) -> bool {
        let (row, column) = self.emulator.screen().cursor_position();
        self.emulator
            .screen()
            .contents_between(row, 0, row, column)
            .ends_with(text)
    }

    pub fn type_keys(&self, keys: &str) {
        // Full-screen programs switch to another code for the arrow keys.
        let is_switched = self.emulator.screen().application_cursor();
        let keys = if is_switched {
            keys.replace("\x1B[", "\x1BO")
        } else {
            keys.to_owned()
        };
        // This fails only if the program has gone, which the next read shows.
        let _ = (&*self.pty).write_all(keys.as_bytes());
    }

    /// Ends the program, and gives its status if it had already failed.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        // It leads its own group. Until it is waited for, no other process can take that number.
        let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
        let status = child.wait().ok()?;
        (!status.success() && status.signal() != Some(Signal::KILL.as_raw())).then_some(status)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.stop();
    }
}

fn as_io(error: pty_process::Error) -> io::Error {
    match error {
        pty_process::Error::Io(error) => error,
        pty_process::Error::Rustix(error) => error.into(),
    }
}
