//! Someone's game while it runs: typing its keys, and waiting for its screen.

use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use super::terminal::Terminal;
use crate::cli::interrupt;
use crate::cli::process::in_words;
use crate::judge::verify::{EndKind, GameEnd};
use crate::language::diagnostic::Diagnostic;

/// The longest time between two looks at the clock and the signals.
const TICK: Duration = Duration::from_millis(20);

/// How a game takes a key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum InputMode {
    Lines,
    Keys,
    /// It reads single keys, but waits for Enter even so, as `readline` does.
    EditedLines,
}

/// When to stop waiting.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// The silence that ends the wait in success, once the screen is the wanted one.
    pub steady: Duration,
    /// The silence that ends the wait in failure, while the screen is not the wanted one.
    pub silence: Duration,
    /// How long the whole wait may take.
    pub limit: Duration,
}

pub(super) struct RunningGame {
    pub terminal: Terminal,
    pub input_mode: InputMode,
    /// The text on the screen.
    pub screen: String,
    /// The screen when the game last printed something of its own.
    drawn_screen: String,
    /// Whether anything was typed while the game was still running.
    had_input: bool,
    typed_at: Instant,
    /// How many more bytes may be only the echo of the last keys.
    echo_left: usize,
    /// When the game last printed something of its own, since the last keys.
    drawn_at: Option<Instant>,
    /// The longest time since the last keys that the game has printed nothing, and then gone on.
    longest_pause: Duration,
}

impl Patience {
    /// Waiting for a pause of this length, but no longer than `limit`.
    pub fn for_pause(silence: Duration, limit: Duration) -> Self {
        Self {
            steady: Duration::ZERO,
            silence,
            limit,
        }
    }
}

impl RunningGame {
    pub fn new(terminal: Terminal, input_mode: InputMode) -> Self {
        Self {
            terminal,
            input_mode,
            screen: String::new(),
            drawn_screen: String::new(),
            had_input: false,
            typed_at: Instant::now(),
            echo_left: 0,
            drawn_at: None,
            longest_pause: Duration::ZERO,
        }
    }

    pub fn type_text(&mut self, text: &str) {
        // Enter is echoed as CR LF, and Escape as `^[`.
        let echo_length = text.len() + text.matches(['\n', '\x1B']).count();
        self.echo_left = if self.terminal.echoes() {
            echo_length
        } else {
            0
        };
        self.had_input |= !self.terminal.has_ended();
        self.typed_at = Instant::now();
        self.drawn_at = None;
        self.longest_pause = Duration::ZERO;
        self.terminal.type_keys(text);
    }

    /// Types the key of a swipe, with Enter if the game needs it.
    pub fn press(&mut self, key: &str, timeout: Duration) -> Result<(), Diagnostic> {
        // Many games switch the terminal to single keys only while they wait for one.
        let started = Instant::now();
        while self.input_mode != InputMode::Lines
            && self.terminal.reads_lines()
            && !self.terminal.has_ended()
            && started.elapsed() < timeout
        {
            self.read(Duration::from_millis(1))?;
        }
        if self.input_mode != InputMode::EditedLines {
            self.input_mode = if self.terminal.reads_lines() {
                InputMode::Lines
            } else {
                InputMode::Keys
            };
        }
        if self.input_mode == InputMode::Keys {
            self.type_text(key);
            return Ok(());
        }
        self.type_line(key, timeout)
    }

    /// Types a text and Enter. Some line editors take Enter for a letter if it comes with the text,
    /// so for those it waits until they have shown the text.
    pub fn type_line(&mut self, text: &str, timeout: Duration) -> Result<(), Diagnostic> {
        if text.is_empty() || self.terminal.reads_lines() {
            self.type_text(&format!("{text}\n"));
            return Ok(());
        }
        self.type_text(text);
        self.await_output(timeout / 2)?;
        self.type_text("\n");
        Ok(())
    }

    /// If the game has only echoed the key, takes it for a line editor and presses Enter. Returns
    /// whether Enter was pressed.
    pub fn finish_line(&mut self, key: &str, earlier_screen: &str) -> bool {
        let (earlier_lines, earlier_last_line) = split_last_line(earlier_screen);
        let (lines, last_line) = split_last_line(&self.screen);
        let is_only_echo = self.input_mode == InputMode::Keys
            && !self.terminal.echoes()
            && lines == earlier_lines
            && last_line.matches(key).count() > earlier_last_line.matches(key).count();
        if is_only_echo {
            self.input_mode = InputMode::EditedLines;
            self.type_text("\n");
        }
        is_only_echo
    }

    /// Whether the game has printed more than the echo of the last keys.
    pub fn has_drawn(&self) -> bool {
        self.drawn_at.is_some()
    }

    pub fn longest_pause(&self) -> Duration {
        self.longest_pause
    }

    fn silence(&self) -> Duration {
        self.drawn_at.unwrap_or(self.typed_at).elapsed()
    }

    /// Puts what the game prints next on the screen, and says whether anything came in time.
    fn read(&mut self, limit: Duration) -> Result<bool, Diagnostic> {
        interrupt::check()?;
        let bytes = self.terminal.read(limit);
        if bytes == 0 {
            return Ok(false);
        }
        self.screen = self.terminal.screen();
        if bytes > self.echo_left {
            self.drawn_screen.clone_from(&self.screen);
            self.longest_pause = self.longest_pause.max(self.silence());
            self.drawn_at = Some(Instant::now());
        }
        self.echo_left = self.echo_left.saturating_sub(bytes);
        Ok(true)
    }

    /// Waits until the game has printed something, or has ended.
    pub fn await_output(&mut self, limit: Duration) -> Result<(), Diagnostic> {
        let started = Instant::now();
        while !self.has_drawn() && !self.terminal.has_ended() && started.elapsed() < limit {
            self.read(limit.saturating_sub(started.elapsed()).min(TICK))?;
        }
        Ok(())
    }

    /// Waits until the game has printed nothing for the length of `pause`.
    pub fn await_pause(&mut self, pause: Duration, limit: Duration) -> Result<(), Diagnostic> {
        self.await_screen(Patience::for_pause(pause, limit), |_| false)?;
        Ok(())
    }

    /// Waits for a screen that is wanted, and says whether the screen is as wanted in the end.
    pub fn await_screen(
        &mut self,
        patience: Patience,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<bool, Diagnostic> {
        let started = Instant::now();
        let mut wanted_since = None;
        if is_wanted(&self.screen) {
            wanted_since = Some(started);
        }
        loop {
            let time_left = match wanted_since {
                // A game may draw the same board again and again, and so never be silent.
                Some(since) if since.elapsed() > patience.steady + 2 * TICK => return Ok(true),
                Some(_) => patience.steady.saturating_sub(self.silence()),
                None => patience.silence.saturating_sub(self.silence()),
            };
            let has_read = self.read(time_left.min(TICK))?;
            if has_read && is_wanted(&self.screen) {
                wanted_since.get_or_insert_with(Instant::now);
            } else if has_read {
                wanted_since = None;
            }
            let is_silent = time_left.is_zero() && !has_read;
            if is_silent || started.elapsed() > patience.limit || self.terminal.has_ended() {
                return Ok(wanted_since.is_some());
            }
        }
    }

    /// Ends the program, and says what it was doing.
    pub fn stop(&mut self) -> GameEnd {
        let kind = match self.terminal.stop() {
            Some(status) if status.success() => EndKind::Exited,
            Some(status) if status.signal().is_some() => EndKind::Killed(in_words(status)),
            Some(status) => EndKind::Failed(in_words(status)),
            None if self.terminal.is_flooded() => EndKind::Flooded,
            None => EndKind::Stalled,
        };
        GameEnd {
            kind,
            screen: self.drawn_screen.clone(),
            had_input: self.had_input,
        }
    }
}

/// A screen without its last line, and that line.
fn split_last_line(screen: &str) -> (&str, &str) {
    let text = screen.strip_suffix('\n').unwrap_or(screen);
    text.rsplit_once('\n').unwrap_or(("", text))
}
