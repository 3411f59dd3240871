//! `:play`: the real game on the arrow keys, recorded as typed steps.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Stderr};
use std::sync::Arc;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};

use super::Session;
use super::view::{self, Change};
use crate::board::{Cell, Direction, Operation, Tile};
use crate::debugger::timeline::Timeline;
use crate::judge::generate::Rng;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk};
use crate::language::syntax::Statement;
use crate::report::{OutputStyle, draw_board, palette};

impl Session<'_> {
    pub(super) fn play(&mut self) -> Result<(), Diagnostic> {
        if !self.is_interactive || !self.console.stderr_style.is_terminal {
            return Err(Diagnostic::new(Code::Usage, "`:play` needs a terminal")
                .with_help("write the swipes and tiles as statements, as in `L; P 1 4 2`"));
        }
        let start = self.timeline.position();
        self.take_keys().map_err(|error| Diagnostic::io("use", "the terminal", &error))?;
        self.show_place(&Change::default())?;
        let steps = self.timeline.position() - start;
        self.note(&format!("played {}; `:save FILE` writes the game", counted(steps, "step")))?;
        self.tell_of_inserted(steps)
    }

    fn take_keys(&mut self) -> io::Result<()> {
        let mut screen = Screen::enter()?;
        let seed = RandomState::new().hash_one(());
        let mut game = Play::new(&mut self.timeline, Rng::new(seed, 0));
        loop {
            self.console.measure();
            screen.draw(&game.picture(self.console.stderr_style))?;
            let Event::Key(key) = event::read()? else { continue };
            match key.code {
                _ if key.kind == KeyEventKind::Release => {}
                KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
                KeyCode::Esc | KeyCode::Char('q') => return Ok(()),
                KeyCode::Char('u' | 'U') | KeyCode::Backspace => game.undo(),
                KeyCode::Left => game.swipe(Direction::Left),
                KeyCode::Right => game.swipe(Direction::Right),
                KeyCode::Up => game.swipe(Direction::Up),
                KeyCode::Down => game.swipe(Direction::Down),
                _ => {}
            }
        }
    }
}

struct Play<'a> {
    timeline: &'a mut Timeline,
    rng: Rng,
    /// The position before each swipe that moved something.
    turns: Vec<usize>,
    last: Turn,
}

/// What the last key did.
#[derive(Default)]
struct Turn {
    new_tile: Option<Cell>,
    merges: Vec<Tile>,
    eprint_for_person: Option<String>,
}

impl<'a> Play<'a> {
    /// An empty board gets the two tiles that the real game opens with.
    fn new(timeline: &'a mut Timeline, rng: Rng) -> Self {
        let mut play = Self { timeline, rng, turns: Vec::new(), last: Turn::default() };
        if play.timeline.machine().board().max() == 0 {
            play.add_tile();
            play.add_tile();
        }
        play
    }

    fn swipe(&mut self, direction: Direction) {
        let (position, game) = (self.timeline.position(), self.timeline.machine().game());
        let (moves, merges) = (game.can_move(direction), game.merges(direction));
        self.last = Turn::default();
        if let Err(error) = self.record(Operation::Swipe(direction)) {
            self.last.eprint_for_person = Some(error.message().to_owned());
        } else if moves {
            self.turns.push(position);
            self.last = Turn { new_tile: self.add_tile(), merges, eprint_for_person: None };
        }
    }

    fn undo(&mut self) {
        self.last = Turn::default();
        match self.turns.pop() {
            Some(position) => self.timeline.back_to(position),
            None => self.last.eprint_for_person = Some("there is no move to undo".to_owned()),
        }
    }

    /// A 4 one time in ten, as in the real game.
    fn add_tile(&mut self) -> Option<Cell> {
        let cell = self.rng.pick(&self.timeline.machine().board().empty_cells())?;
        let value = if self.rng.one_in(10) { 4 } else { 2 };
        self.record(Operation::Put(cell, Tile::new(value)?)).ok().map(|()| cell)
    }

    fn record(&mut self, operation: Operation) -> Result<(), Diagnostic> {
        let line = self.timeline.position() + 1;
        let text = Arc::new(SourceChunk::new("<played>".into(), line, format!("{operation}\n")));
        self.timeline.insert(Statement::operation_at(operation, &text, 0))
    }

    fn picture(&self, style: OutputStyle) -> String {
        let machine = self.timeline.machine();
        let is_over =
            !Direction::ALL.into_iter().any(|direction| machine.game().can_move(direction));
        let eprint_for_person = if is_over {
            Some("no swipe moves anything")
        } else {
            self.last.eprint_for_person.as_deref()
        };
        [
            draw_board(machine.board(), self.last.new_tile.as_slice(), style),
            view::tally(machine, &self.last.merges, style),
            view::sentence("arrows swipe, u undoes, Esc returns", palette::FAINT, style),
            eprint_for_person
                .map(|eprint_for_person| view::sentence(eprint_for_person, palette::CAUTION, style))
                .unwrap_or_default(),
        ]
        .concat()
    }
}

/// The terminal's second screen, with keys read one by one. Dropping it restores the terminal.
struct Screen(Stderr);

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let mut screen = Self(io::stderr());
        execute!(screen.0, EnterAlternateScreen, Hide)?;
        Ok(screen)
    }

    /// Writes over the last picture, since clearing it first would flicker.
    fn draw(&mut self, picture: &str) -> io::Result<()> {
        let line_end = format!("{}\r\n", Clear(ClearType::UntilNewLine));
        let lines = crossterm::style::Print(picture.trim_end().replace('\n', &line_end));
        execute!(self.0, MoveTo(0, 0), lines, Clear(ClearType::FromCursorDown))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(self.0, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
