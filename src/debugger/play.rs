//! `:play`: the real game, with random tiles, recorded as typed steps.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::timeline::Timeline;
use super::view;
use crate::board::{Cell, Direction, Operation, Tile};
use crate::language::diagnostic::{Diagnostic, SourceChunk};
use crate::language::syntax::{Item, Statement};
use crate::random::Rng;
use crate::report::{OutputStyle, draw_board, palette};

#[derive(Clone, Copy)]
pub(crate) enum PlayKey {
    Swipe(Direction),
    Undo,
}

pub(crate) struct Play<'a> {
    timeline: &'a mut Timeline,
    rng: Rng,
    /// The position before each move, for undoing it.
    move_starts: Vec<usize>,
    last_key: KeyResult,
}

/// What a key did, to be shown with the board.
#[derive(Default)]
struct KeyResult {
    new_tile: Option<Cell>,
    merges: Vec<Tile>,
    /// Why the key did nothing.
    refusal: Option<String>,
}

impl KeyResult {
    fn refused(reason: &str) -> Self {
        Self {
            refusal: Some(reason.to_owned()),
            ..Self::default()
        }
    }
}

impl<'a> Play<'a> {
    pub(super) fn new(timeline: &'a mut Timeline) -> Self {
        // The standard library draws the keys of each hasher from the system's randomness.
        let seed = RandomState::new().hash_one(());
        Self {
            timeline,
            rng: Rng::new(seed, 0),
            move_starts: Vec::new(),
            last_key: KeyResult::default(),
        }
    }

    /// An empty board gets the two tiles that the real game opens with.
    pub fn start(&mut self) {
        if self.timeline.machine().board().max() == 0 {
            self.add_tile();
            self.add_tile();
        }
    }

    pub fn press(&mut self, key: PlayKey) {
        self.last_key = match key {
            PlayKey::Swipe(direction) => self.swipe(direction),
            PlayKey::Undo => self.undo(),
        };
    }

    pub fn draw(&self, style: OutputStyle) -> String {
        let machine = self.timeline.machine();
        let mut text = draw_board(machine.board(), self.last_key.new_tile.as_slice(), style);
        text += &view::score(machine, &self.last_key.merges, style);
        text += &view::message("arrows swipe, u undoes, Esc returns", palette::FAINT, style);
        if machine.game().move_count() == 0 {
            text += &view::message(
                "game over: no swipe moves anything",
                palette::CAUTION,
                style,
            );
        } else if let Some(refusal) = &self.last_key.refusal {
            text += &view::message(refusal, palette::CAUTION, style);
        }
        text
    }

    /// A swipe that moves nothing is not recorded, so that the saved game passes `--strict`.
    fn swipe(&mut self, direction: Direction) -> KeyResult {
        let start = self.timeline.position();
        let game = self.timeline.machine().game();
        if !game.can_move(direction) {
            return KeyResult::refused(&format!("nothing moves {}", direction.name()));
        }
        let merges = game.merges(direction);
        if let Err(error) = self.record(Operation::Swipe(direction)) {
            return KeyResult::refused(error.message());
        }
        self.move_starts.push(start);
        KeyResult {
            new_tile: self.add_tile(),
            merges,
            refusal: None,
        }
    }

    fn undo(&mut self) -> KeyResult {
        let Some(start) = self.move_starts.pop() else {
            return KeyResult::refused("there is no move to undo");
        };
        self.timeline.back_to(start);
        KeyResult::default()
    }

    /// Puts a 2 on an empty cell or, one time in ten, a 4, as the real game does. Returns the cell.
    fn add_tile(&mut self) -> Option<Cell> {
        let empty_cells = self.timeline.machine().board().empty_cells();
        let cell = self.rng.pick(&empty_cells)?;
        let value = if self.rng.one_in(10) { 4 } else { 2 };
        self.record(Operation::Put(cell, Tile::new(value)?)).ok()?;
        Some(cell)
    }

    /// Takes an operation as a typed step, with a line of text for reports to point at.
    fn record(&mut self, operation: Operation) -> Result<(), Diagnostic> {
        let line = self.timeline.position() + 1;
        let text = SourceChunk::new("<played>".into(), line, format!("{operation}\n"));
        let statement = Statement::operation_at(operation, &Arc::new(text), 0);
        self.timeline.insert(&Item::Command(statement))
    }
}
