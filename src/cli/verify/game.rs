//! Someone's game while it runs: the board on its screen, and the way that it reads a key.

use std::time::{Duration, Instant};

use super::options::PlayOptions;
use super::terminal::Terminal;
use crate::board::{Board, Direction};
use crate::cli::interrupt;
use crate::judge::verify::{Found, ScreenReader, Size};
use crate::language::diagnostic::Diagnostic;

/// The longest time between two looks at the clock and the signals.
const TICK: Duration = Duration::from_millis(20);
const STEADY_AT_START: Duration = Duration::from_millis(300);

pub(super) struct Game<'a> {
    options: &'a PlayOptions,
    pub terminal: Terminal,
    reader: ScreenReader,
    /// Once it is known, only boards of this size count.
    pub size: Option<Size>,
    /// The last thing on the screen that looks like a board.
    pub found: Option<Found>,
    /// The last board that could be read. It stays while the screen is cleared to be drawn again.
    latest: Option<Board>,
    /// How many tiles a game starts with.
    start_tiles: usize,
    pub changed_at: Instant,
    drawn_at: Instant,
    /// How long the screen may stay still without a board, before the game is asked to draw it.
    blank_limit: Duration,
    /// Whether it has been seen to read single keys, and to wait for Enter even so, as `readline` does.
    reads_keys: bool,
    edits_lines: bool,
}

impl<'a> Game<'a> {
    pub fn start(options: &'a PlayOptions, size: Option<Size>) -> Result<Self, Diagnostic> {
        Ok(Self {
            options,
            terminal: Terminal::start(&options.command)?,
            reader: ScreenReader::default(),
            size,
            found: None,
            latest: None,
            start_tiles: 2,
            changed_at: Instant::now(),
            drawn_at: Instant::now(),
            blank_limit: 25 * TICK,
            reads_keys: false,
            edits_lines: false,
        })
    }

    pub fn restart(&mut self) -> Result<(), Diagnostic> {
        self.terminal = Terminal::start(&self.options.command)?;
        (self.found, self.latest) = (None, None);
        Ok(())
    }

    /// A board may be drawn row by row, and get its first tiles one by one.
    pub fn first_board(&mut self) -> Result<Option<Board>, Diagnostic> {
        let (timeout, is_sized, tiles) =
            (self.options.timeout, self.size.is_some(), self.start_tiles);
        let has_tile = |board: &Board| board.tile_count() > 0;
        if !self
            .watch(timeout.saturating_mul(3), Duration::ZERO, has_tile)?
            .as_ref()
            .is_some_and(has_tile)
        {
            return Ok(None);
        }
        let is_whole =
            |it: &Board| (is_sized || it.rows() == it.columns()) && it.tile_count() >= tiles;
        let board = self.watch(timeout, STEADY_AT_START, is_whole)?;
        Ok(board
            .inspect(|it| (self.size, self.start_tiles) = (Some(Size::of(it)), it.tile_count())))
    }

    pub fn press(&mut self, direction: Direction) -> Result<(), Diagnostic> {
        // Many games switch the terminal to single keys only while they wait for one.
        let started = Instant::now();
        while self.reads_keys
            && self.terminal.reads_lines()
            && !self.terminal.is_closed
            && started.elapsed() < self.options.timeout
        {
            self.watch(Duration::from_millis(1), Duration::ZERO, |_| false)?;
        }
        self.reads_keys = !self.terminal.reads_lines();
        let enter = if self.reads_keys && !self.edits_lines {
            ""
        } else {
            "\r"
        };
        self.terminal
            .type_keys(&format!("{}{enter}", self.options.keys[direction as usize]));
        Ok(())
    }

    /// Presses Enter if the game has only echoed a key, and says whether it has.
    pub fn finish_line(&mut self, direction: Direction) -> bool {
        let is_waiting = self.reads_keys
            && !self.edits_lines
            && self
                .terminal
                .has_typed(&self.options.keys[direction as usize]);
        if is_waiting {
            self.edits_lines = true;
            self.terminal.type_keys("\r");
        }
        is_waiting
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
            interrupt::check()?;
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
                let is_shown = is_there || matches!(self.found, Some(Ok(_)));
                return Ok(self.latest.clone().filter(|_| is_shown));
            }
        }
    }

    /// Says whether the board has changed.
    fn look(&mut self) -> bool {
        self.drawn_at = Instant::now();
        self.found = self.reader.last_board(&self.terminal.screen(), self.size);
        let Some(Ok(printed)) = &self.found else {
            return false;
        };
        let has_changed =
            self.latest.replace(printed.board.clone()).as_ref() != Some(&printed.board);
        if has_changed {
            self.changed_at = self.drawn_at;
        }
        has_changed
    }

    /// A game that flushes its terminal before it reads a key may lose what it has just printed,
    /// most of all on a busy machine. Ctrl-L is the usual request to draw the screen again.
    fn ask_for_lost_board(&mut self) {
        let is_whole = |board: &Board| self.size.is_some() || board.rows() >= board.columns();
        let is_shown = matches!(&self.found, Some(Ok(printed)) if is_whole(&printed.board));
        if !is_shown && self.drawn_at.elapsed() > self.blank_limit && !self.terminal.reads_lines() {
            self.terminal.type_keys("\x0C");
            self.drawn_at = Instant::now();
            // A game that has lost one board will lose more.
            if self.size.is_some() {
                self.blank_limit = 2 * TICK;
            }
        }
    }
}
