//! The raw terminal: the screen for `:play`, and leaving the terminal as it was found.

use std::io::{self, Stderr};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

use crate::board::Direction;
use crate::cli::console::Console;
use crate::debugger::{Play, PlayKey};

/// Whether an [`AlternateScreen`] is open, so that a signal can close it.
static IS_SCREEN_OPEN: AtomicBool = AtomicBool::new(false);

/// The values of `TERM` for which rustyline does no line editing.
const DUMB_TERMINALS: [&str; 3] = ["dumb", "cons25", "emacs"];

/// Whether the terminal cannot move its cursor.
pub(super) fn is_dumb() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    DUMB_TERMINALS.contains(&name.to_ascii_lowercase().as_str())
}

/// Draws the game and passes it each key, until the user leaves it.
pub(super) fn play(game: &mut Play, console: &mut Console) -> io::Result<()> {
    let mut screen = AlternateScreen::open()?;
    game.start();
    loop {
        console.measure();
        screen.draw(&game.draw(console.stderr_style))?;
        let Some(key) = key_press(&event::read()?) else {
            continue;
        };
        if leaves_game(key) {
            return Ok(());
        }
        if let Some(key) = play_key(key.code) {
            game.press(key);
        }
    }
}

/// The key of an event, if one was pressed or is held down.
fn key_press(event: &Event) -> Option<KeyEvent> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => Some(*key),
        _ => None,
    }
}

fn leaves_game(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Esc | KeyCode::Char('q') => true,
        KeyCode::Char('c' | 'd') => key.modifiers == KeyModifiers::CONTROL,
        _ => false,
    }
}

fn play_key(code: KeyCode) -> Option<PlayKey> {
    match code {
        KeyCode::Char('u' | 'U') | KeyCode::Backspace => Some(PlayKey::Undo),
        KeyCode::Left => Some(PlayKey::Swipe(Direction::Left)),
        KeyCode::Right => Some(PlayKey::Swipe(Direction::Right)),
        KeyCode::Up => Some(PlayKey::Swipe(Direction::Up)),
        KeyCode::Down => Some(PlayKey::Swipe(Direction::Down)),
        _ => None,
    }
}

/// Makes the signals that end the process restore the terminal first. That takes a thread, since
/// neither the line editor nor `:play` returns from waiting for a key.
#[cfg(unix)]
pub(super) fn restore_on_signal() {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    let Ok(settings) = rustix::termios::tcgetattr(io::stdin()) else {
        return;
    };
    let Ok(mut signals) = Signals::new([SIGHUP, SIGQUIT, SIGTERM]) else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            restore_and_exit(&settings, signal);
        }
    });
}

/// Errors are ignored here, since they mean that the terminal is gone.
#[cfg(unix)]
fn restore_and_exit(settings: &rustix::termios::Termios, signal: std::ffi::c_int) {
    use rustix::termios::{OptionalActions, tcsetattr};
    use std::io::{IsTerminal, Write};

    const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l";

    // The lock is held to the end, to keep the game from being drawn again.
    let mut locked_terminal = None;
    if io::stderr().is_terminal() {
        locked_terminal = Some(io::stderr().lock());
    }
    close_screen();
    if let Some(terminal) = &mut locked_terminal
        && !is_dumb()
    {
        let _ = terminal.write_all(END_BRACKETED_PASTE);
    }
    let _ = tcsetattr(io::stdin(), OptionalActions::Now, settings);
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// The terminal's alternate screen, with keys read one by one. Dropping it closes it.
struct AlternateScreen(Stderr);

impl AlternateScreen {
    fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        IS_SCREEN_OPEN.store(true, Ordering::SeqCst);
        let mut screen = Self(io::stderr());
        execute!(screen.0, EnterAlternateScreen, Hide)?;
        Ok(screen)
    }

    /// Writes over the last picture, since clearing it first would flicker.
    fn draw(&mut self, picture: &str) -> io::Result<()> {
        let line_end = format!("{}\r\n", Clear(ClearType::UntilNewLine));
        let lines = crossterm::style::Print(picture.trim_end().replace('\n', &line_end));
        execute!(
            self.0.lock(),
            MoveTo(0, 0),
            lines,
            Clear(ClearType::FromCursorDown)
        )
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        close_screen();
    }
}

fn close_screen() {
    if IS_SCREEN_OPEN.swap(false, Ordering::SeqCst) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(io::stderr(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
