//! The raw terminal: the screen for `:play`, and leaving the terminal as it was found.

use std::io::{self, Stderr};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

use crate::board::Direction;
use crate::cli::console::Console;
use crate::debugger::{Key, Play};

/// Whether a [`Screen`] is open, so that a signal can close it.
static IS_SCREEN_OPEN: AtomicBool = AtomicBool::new(false);

/// Whether the terminal cannot move its cursor. These are the ones that rustyline refuses.
pub(super) fn is_dumb() -> bool {
    let name = std::env::var("TERM").unwrap_or_default();
    ["dumb", "cons25", "emacs"]
        .iter()
        .any(|dumb| dumb.eq_ignore_ascii_case(&name))
}

/// Draws the game and passes it each key, until the user leaves it.
pub(super) fn play(game: &mut Play, console: &mut Console) -> io::Result<()> {
    let mut screen = Screen::open()?;
    game.start();
    loop {
        console.measure();
        screen.draw(&game.draw(console.stderr_style))?;
        let Event::Key(key) = event::read()? else {
            continue;
        };
        game.press(match key.code {
            _ if key.kind == KeyEventKind::Release => continue,
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
            KeyCode::Char('u' | 'U') | KeyCode::Backspace => Key::Undo,
            KeyCode::Left => Key::Swipe(Direction::Left),
            KeyCode::Right => Key::Swipe(Direction::Right),
            KeyCode::Up => Key::Swipe(Direction::Up),
            KeyCode::Down => Key::Swipe(Direction::Down),
            _ => continue,
        });
    }
}

/// Makes the signals that end the process restore the terminal first. It takes a thread, since
/// neither the line editor nor `:play` returns from waiting for a key.
pub(super) fn restore_on_signal() {
    #[cfg(unix)]
    {
        use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
        use std::io::{IsTerminal, Write};

        const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l";
        let Ok(settings) = tcgetattr(io::stdin()) else {
            return;
        };
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT, SIGTERM])
        else {
            return;
        };
        std::thread::spawn(move || {
            let Some(signal) = signals.forever().next() else {
                return;
            };
            // The lock keeps the game from being drawn again. Errors mean that the terminal is gone.
            let mut stderr = io::stderr().is_terminal().then(|| io::stderr().lock());
            close_screen();
            if let Some(stderr) = stderr.as_mut().filter(|_| !is_dumb()) {
                let _ = stderr.write_all(END_BRACKETED_PASTE);
            }
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &settings);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
    }
}

/// The terminal's alternate screen, with keys read one by one. Dropping it closes it.
struct Screen(Stderr);

impl Screen {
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

impl Drop for Screen {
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
