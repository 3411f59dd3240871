//! The screen of a terminal, and its answers to a program's questions.

use std::sync::mpsc::{self, Receiver, Sender};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::Line;
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::{Processor, Rgb};

pub(super) const ROWS: u16 = 60;
pub(super) const COLUMNS: u16 = 160;

pub(super) struct Emulator {
    term: Term<ReplySender>,
    parser: Processor,
    replies: Receiver<String>,
}

struct ScreenSize;

impl Dimensions for ScreenSize {
    fn total_lines(&self) -> usize {
        self.screen_lines()
    }

    fn screen_lines(&self) -> usize {
        ROWS.into()
    }

    fn columns(&self) -> usize {
        COLUMNS.into()
    }
}

struct ReplySender(Sender<String>);

impl EventListener for ReplySender {
    fn send_event(&self, event: Event) {
        let reply = match event {
            Event::PtyWrite(reply) => reply,
            Event::ColorRequest(_, reply_with) => reply_with(Rgb::default()),
            _ => return,
        };
        // The emulator holds the receiver for as long as it holds this sender.
        let _ = self.0.send(reply);
    }
}

impl Emulator {
    pub fn new() -> Self {
        let (sender, replies) = mpsc::channel();
        let config = Config {
            scrolling_history: 0,
            ..Config::default()
        };
        Self {
            term: Term::new(config, &ScreenSize, ReplySender(sender)),
            parser: Processor::new(),
            replies,
        }
    }

    /// Shows a program's output, and gives the answers to its questions, such as `ESC[6n`.
    pub fn show(&mut self, output: &[u8]) -> String {
        self.parser.advance(&mut self.term, output);
        self.replies.try_iter().collect()
    }

    /// The text of each row, down to the cursor or the last row with text, whichever is lower.
    pub fn screen(&self) -> String {
        let grid = self.term.grid();
        let mut screen = String::new();
        let mut used_length = 0;
        for line in (0..ROWS.into()).map(Line) {
            let text = text_of(&grid[line][..]);
            screen.push_str(&text);
            screen.push('\n');
            if !text.is_empty() || line == grid.cursor.point.line {
                used_length = screen.len();
            }
        }
        screen.truncate(used_length);
        screen
    }

    /// Whether the program has asked for the other codes of the arrow keys, as full-screen ones do.
    pub fn has_application_arrows(&self) -> bool {
        self.term.mode().contains(TermMode::APP_CURSOR)
    }
}

/// The text of some cells, without the spaces at its end.
fn text_of(mut cells: &[Cell]) -> String {
    while let [others @ .., last] = cells
        && last.c == ' '
    {
        cells = others;
    }
    let mut text = String::with_capacity(cells.len());
    for cell in cells {
        // A wide character is followed by a spacer, and a tab leaves itself in its first cell.
        if !cell.flags.contains(Flags::WIDE_CHAR_SPACER) {
            text.push(if cell.c == '\t' { ' ' } else { cell.c });
        }
    }
    text
}
