//! A program on a pseudo-terminal.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{fs, thread};

use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};
use rustix::termios::{LocalModes, tcgetattr};

use super::emulator::{COLUMNS, Emulator, ROWS};
use crate::cli::process::cannot_start;
use crate::language::diagnostic::Diagnostic;

const ESCAPE: u8 = 0x1B;
/// How many reads or writes may wait their turn. A program that prints faster is held up.
const BACKLOG: usize = 16;
/// If nothing comes for this long after the program has ended, all its output has been read.
const DRAIN_TIME: Duration = Duration::from_millis(10);

/// The program, and all that it has started, end when this is dropped.
pub(super) struct Terminal {
    pty: Arc<Pty>,
    child: Option<Child>,
    output: Receiver<Vec<u8>>,
    input: SyncSender<String>,
    emulator: Emulator,
    /// A second emulator that lags behind by `unreplayed`. With it, the screens that came and went
    /// within one read can be looked at later.
    replay: Emulator,
    unreplayed: Vec<u8>,
    /// How many bytes the program has printed since its last escape sequence.
    plain_bytes: usize,
    has_ended: bool,
}

impl Terminal {
    pub fn start(command: &[OsString], folder: Option<&Path>) -> Result<Self, Diagnostic> {
        let (pty, pts) = pty_process::blocking::open().map_err(no_terminal)?;
        pty.resize(pty_process::Size::new(ROWS, COLUMNS))
            .map_err(no_terminal)?;
        let mut program = Command::new(&command[0])
            .args(&command[1..])
            .env("TERM", "xterm-256color")
            .env_remove("LINES")
            .env_remove("COLUMNS");
        if let Some(folder) = folder {
            program = program.current_dir(folder);
        }
        let child = program
            .spawn(pts)
            .map_err(|error| cannot_start(&command[0], as_io(error)))?;
        let pty = Arc::new(pty);
        Ok(Self {
            child: Some(child),
            output: start_reading(Arc::clone(&pty)),
            input: start_writing(Arc::clone(&pty)),
            pty,
            emulator: Emulator::new(),
            replay: Emulator::new(),
            unreplayed: Vec::new(),
            plain_bytes: 0,
            has_ended: false,
        })
    }

    /// Shows what the program prints next, and says how many bytes came in time.
    pub fn read(&mut self, limit: Duration) -> usize {
        // Another process may keep the terminal open after the program has ended.
        let had_exited = self.has_exited();
        let mut bytes = match self.output.recv_timeout(limit) {
            Ok(bytes) => bytes,
            Err(error) => {
                let is_drained = had_exited && limit >= DRAIN_TIME;
                self.has_ended |= error == RecvTimeoutError::Disconnected || is_drained;
                return 0;
            }
        };
        bytes.extend(self.output.try_iter().take(BACKLOG).flatten());
        let replies = self.emulator.show(&bytes);
        if !replies.is_empty() {
            self.send(replies);
        }
        self.plain_bytes = match memchr::memrchr(ESCAPE, &bytes) {
            Some(position) => bytes.len() - position,
            None => self.plain_bytes + bytes.len(),
        };
        self.unreplayed.extend(&bytes);
        bytes.len()
    }

    fn has_exited(&self) -> bool {
        // The child is left unreaped, so that no other process can take its number.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        self.child.as_ref().is_none_or(|child| {
            let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(child)), options);
            matches!(status, Ok(Some(_)))
        })
    }

    /// Whether the program has ended, and all its output has been shown.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Whether the program has printed a great deal since the last key, without an escape sequence.
    /// A game that only redraws its screen again and again uses those to move the cursor.
    pub fn is_flooded(&self) -> bool {
        const FLOOD_BYTES: usize = 1 << 16;
        self.plain_bytes > FLOOD_BYTES
    }

    pub fn screen(&self) -> String {
        self.emulator.screen()
    }

    /// The screens that have come and gone since the last call of this or [`Self::forget_screens`].
    pub fn take_passing_screens(&mut self) -> Vec<String> {
        const MAX_PIECES: usize = 400;
        let mut screens = Vec::new();
        let mut replayed = 0;
        for piece in self
            .unreplayed
            .chunk_by(|_, &next| !may_erase(next))
            .take(MAX_PIECES)
        {
            self.replay.show(piece);
            replayed += piece.len();
            screens.push(self.replay.screen());
        }
        screens.dedup();
        self.unreplayed.drain(..replayed);
        self.forget_screens();
        screens
    }

    pub fn forget_screens(&mut self) {
        self.replay.show(&self.unreplayed);
        self.unreplayed.clear();
    }

    /// Whether the program gets its input a line at a time.
    pub fn reads_lines(&self) -> bool {
        self.has_mode(LocalModes::ICANON)
    }

    /// Whether the terminal itself prints each key.
    pub fn echoes(&self) -> bool {
        self.has_mode(LocalModes::ECHO)
    }

    fn has_mode(&self, mode: LocalModes) -> bool {
        tcgetattr(&*self.pty).is_ok_and(|settings| settings.local_modes.contains(mode))
    }

    /// Types some keys, among which `\n` is Enter.
    pub fn type_keys(&mut self, keys: &str) {
        let mut codes = keys.replace('\n', "\r");
        if self.emulator.has_application_arrows() {
            codes = codes.replace("\x1B[", "\x1BO");
        }
        self.plain_bytes = 0;
        self.send(codes);
    }

    fn send(&self, text: String) {
        // This fails only if the program has gone or has long stopped reading, and so takes no keys.
        let _ = self.input.try_send(text);
    }

    /// Ends the program and all that it has started. It gives the status of one that had ended itself.
    pub fn stop(&mut self) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        let leader = Pid::from_child(&child);
        let others = processes_started_by(leader);
        // Each of these fails only if its target has already gone.
        let _ = rustix::process::kill_process_group(leader, Signal::KILL);
        for process in others {
            let _ = rustix::process::kill_process(process, Signal::KILL);
        }
        let status = child.wait().ok()?;
        if self.has_ended { Some(status) } else { None }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Whether a byte may make text vanish: it is a line end, or the last byte of a sequence that clears
/// the screen or moves the cursor back.
fn may_erase(byte: u8) -> bool {
    b"\nHJdu".contains(&byte)
}

fn start_reading(pty: Arc<Pty>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(BACKLOG);
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = (&*pty).read(&mut buffer) {
            if sender.send(buffer[..count].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

/// Writing has a thread of its own, since it blocks if the program does not read.
fn start_writing(pty: Arc<Pty>) -> SyncSender<String> {
    let (sender, receiver) = mpsc::sync_channel::<String>(BACKLOG);
    thread::spawn(move || {
        for text in receiver {
            if (&*pty).write_all(text.as_bytes()).is_err() {
                break;
            }
        }
    });
    sender
}

struct ProcessEntry {
    id: i32,
    parent: i32,
    session: i32,
}

/// The processes in the session that `leader` leads, and their descendants. Only Linux lists them.
fn processes_started_by(leader: Pid) -> Vec<Pid> {
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    let entries: Vec<ProcessEntry> = folders
        .filter_map(|folder| process_entry(&folder.path()))
        .collect();
    let session = leader.as_raw_nonzero().get();
    let mut started = BTreeSet::new();
    loop {
        let count = started.len();
        for entry in &entries {
            if entry.session == session || started.contains(&entry.parent) {
                started.insert(entry.id);
            }
        }
        if started.len() == count {
            return started.into_iter().filter_map(Pid::from_raw).collect();
        }
    }
}

fn process_entry(folder: &Path) -> Option<ProcessEntry> {
    let id = folder.file_name()?.to_str()?.parse().ok()?;
    // The file reads `ID (NAME) STATE PARENT GROUP SESSION ...`, and NAME may hold anything.
    let bytes = fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&bytes);
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    Some(ProcessEntry {
        id,
        parent: fields.get(1)?.parse().ok()?,
        session: fields.get(3)?.parse().ok()?,
    })
}

fn no_terminal(error: pty_process::Error) -> Diagnostic {
    Diagnostic::io("open", "a pseudo-terminal", &as_io(error))
}

fn as_io(error: pty_process::Error) -> io::Error {
    match error {
        pty_process::Error::Io(error) => error,
        pty_process::Error::Rustix(error) => error.into(),
    }
}
