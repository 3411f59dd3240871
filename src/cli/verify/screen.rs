//! Watching the board on a game's screen.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use super::terminal::Terminal;
use crate::board::Board;
use crate::cli::interrupt;
use crate::judge::verify::{Found, ScreenReader, Size};
use crate::language::diagnostic::{Code, Diagnostic};

/// The longest time between two looks at the clock and the signals.
const TICK: Duration = Duration::from_millis(20);

pub(super) struct Screen {
    pub terminal: Terminal,
    pub reader: ScreenReader,
    /// The last thing on the screen that looks like a board.
    pub found: Option<Found>,
    /// The last board that could be read. It stays while the screen is cleared to be drawn again.
    latest: Option<Board>,
    pub changed_at: Instant,
    /// Since when the screen has been as it is, and how long it may stay so without a board.
    still_since: Instant,
    blank_limit: Duration,
}

impl Screen {
    pub fn start(command: &[OsString], size: Option<Size>) -> Result<Self, Diagnostic> {
        let (terminal, reader) = (Terminal::start(command)?, ScreenReader::new(size));
        let (changed_at, still_since, blank_limit) = (Instant::now(), Instant::now(), 25 * TICK);
        Ok(Self {
            terminal,
            reader,
            found: None,
            latest: None,
            changed_at,
            still_since,
            blank_limit,
        })
    }

    /// Waits for a board that is wanted and stays for `steady`. If none comes within `patience`,
    /// or before the game ends, it gives the board that is there.
    pub fn watch(
        &mut self,
        patience: Duration,
        steady: Duration,
        is_wanted: impl Fn(&Board) -> bool,
    ) -> Result<Option<Board>, Diagnostic> {
        let started = Instant::now();
        loop {
            if interrupt::is_requested() {
                return Err(Diagnostic::new(Code::Interrupted, "the run was interrupted"));
            }
            let is_there = self.latest.as_ref().is_some_and(&is_wanted);
            // A wanted board that keeps changing must not hold the run up for ever.
            let left = if is_there && started.elapsed() <= patience {
                steady.saturating_sub(self.changed_at.elapsed())
            } else {
                patience.saturating_sub(started.elapsed())
            };
            if self.terminal.read(left.min(TICK)) && self.look() && started.elapsed() <= patience {
                continue;
            }
            self.ask_for_lost_board();
            if left.is_zero() || self.terminal.is_closed {
                let is_shown = is_there || matches!(self.found, Some(Found::Board(_)));
                return Ok(self.latest.clone().filter(|_| is_shown));
            }
        }
    }

    /// Says whether the board has changed.
    fn look(&mut self) -> bool {
        self.still_since = Instant::now();
        self.found = self.reader.last_board(&self.terminal.screen());
        match &self.found {
            Some(Found::Board(printed)) if self.latest.as_ref() != Some(&printed.board) => {
                (self.latest, self.changed_at) = (Some(printed.board.clone()), Instant::now());
                true
            }
            _ => false,
        }
    }

    /// A game that flushes its terminal before it reads a key may lose what it has just printed,
    /// most of all on a busy machine. Ctrl-L is the usual request to draw the screen again.
    fn ask_for_lost_board(&mut self) {
        let is_whole =
            |board: &Board| self.reader.size.is_some() || board.rows() >= board.columns();
        let is_shown =
            matches!(&self.found, Some(Found::Board(printed)) if is_whole(&printed.board));
        if is_shown || self.still_since.elapsed() < self.blank_limit || self.terminal.reads_lines()
        {
            return;
        }
        self.terminal.type_keys("\x0C");
        self.still_since = Instant::now();
        if self.reader.size.is_some() {
            self.blank_limit = 2 * TICK;
        }
    }

    /// A report with the screen below it.
    pub fn report(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message)
            .listing("the screen", self.terminal.screen().trim_matches('\n'))
    }
}
