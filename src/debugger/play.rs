//! `:play`: the real game, with random tiles, recorded as typed steps.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::timeline::Timeline;
use super::view;
use crate::board::{Cell, Direction, Operation, Tile};
use crate::language::diagnostic::{Diagnostic, SourceChunk};
use crate::language::syntax::Statement;
use crate::random::Rng;
use crate::report::{OutputStyle, draw_board, palette};

#[derive(Clone, Copy)]
pub(crate) enum Key {
    Swipe(Direction),
    Undo,
}

pub(crate) struct Play<'a> {
    timeline: &'a mut Timeline,
    rng: Rng,
    /// The position before each turn, for undoing it.
    turn_starts: Vec<usize>,
    last_turn: Turn,
}

/// What a key did.
#[derive(Default)]
struct Turn {
    new_tile: Option<Cell>,
    merges: Vec<Tile>,
    warning: Option<String>,
}

impl<'a> Play<'a> {
    pub(super) fn new(timeline: &'a mut Timeline) -> Self {
        let rng = Rng::new(RandomState::new().hash_one(()), 0);
        Self {
            timeline,
            rng,
            turn_starts: Vec::new(),
            last_turn: Turn::default(),
        }
    }

    /// An empty board gets the two tiles that the real game opens with.
    pub fn start(&mut self) {
        if self.timeline.machine().board().max() == 0 {
            self.add_tile();
            self.add_tile();
        }
    }

    pub fn press(&mut self, key: Key) {
        let turn = match key {
            Key::Swipe(direction) => self.swipe(direction),
            Key::Undo => self.undo(),
        };
        self.last_turn = turn.unwrap_or_else(|warning| Turn {
            warning: Some(warning),
            ..Turn::default()
        });
    }

    pub fn draw(&self, style: OutputStyle) -> String {
        let (machine, turn) = (self.timeline.machine(), &self.last_turn);
        let warning = if machine.game().move_count() == 0 {
            Some("game over: no swipe moves anything")
        } else {
            turn.warning.as_deref()
        };
        [
            draw_board(machine.board(), turn.new_tile.as_slice(), style),
            view::score(machine, &turn.merges, style),
            view::message("arrows swipe, u undoes, Esc returns", palette::FAINT, style),
            warning
                .map(|text| view::message(text, palette::CAUTION, style))
                .unwrap_or_default(),
        ]
        .concat()
    }

    /// A swipe that moves nothing is not recorded, so that the saved game passes `--strict`.
    fn swipe(&mut self, direction: Direction) -> Result<Turn, String> {
        let (position, game) = (self.timeline.position(), self.timeline.machine().game());
        if !game.can_move(direction) {
            return Err(format!("nothing moves {}", direction.name()));
        }
        let merges = game.merges(direction);
        self.record(Operation::Swipe(direction))
            .map_err(|error| error.message().to_owned())?;
        self.turn_starts.push(position);
        Ok(Turn {
            new_tile: self.add_tile(),
            merges,
            warning: None,
        })
    }

    fn undo(&mut self) -> Result<Turn, String> {
        self.timeline
            .back_to(self.turn_starts.pop().ok_or("there is no move to undo")?);
        Ok(Turn::default())
    }

    /// A 4 one time in ten, as in the real game.
    fn add_tile(&mut self) -> Option<Cell> {
        let cell = self
            .rng
            .pick(&self.timeline.machine().board().empty_cells())?;
        let value = if self.rng.one_in(10) { 4 } else { 2 };
        self.record(Operation::Put(cell, Tile::new(value)?))
            .ok()
            .map(|()| cell)
    }

    fn record(&mut self, operation: Operation) -> Result<(), Diagnostic> {
        let line = self.timeline.position() + 1;
        let text = Arc::new(SourceChunk::new(
            "<played>".into(),
            line,
            format!("{operation}\n"),
        ));
        self.timeline
            .insert(Statement::operation_at(operation, &text, 0))
    }
}
