//! The board and the keypad of a run, and the statements that made them.

use std::sync::Arc;

use crate::board::{Board, Game, Operation};
use crate::keypad::Keypad;
use crate::language::diagnostic::Span;
use crate::language::syntax::Operations;

/// All that a `test` restores.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub game: Game,
    pub keypad: Keypad,
    /// The last `init`, for reports to point at.
    pub init: Option<Span>,
    /// The last `keypad layout`, for reports to point at.
    pub layout: Option<Span>,
    /// The last swipe or `P` since that `init`.
    pub last_operation: Option<LastOperation>,
}

/// An operation and the board before it, which the report of a failed `expect` shows.
#[derive(Clone, Debug)]
pub(super) struct LastOperation {
    pub operation: Operation,
    pub before: Board,
    pub site: OperationSite,
}

/// Where an operation is written.
#[derive(Clone, Debug)]
pub(super) enum OperationSite {
    At(Span),
    /// A batch keeps no spans, so the place is found only if a report needs it.
    EndOf(Arc<Operations>),
}

impl Default for State {
    fn default() -> Self {
        Self {
            game: Game::new(Board::puzzle()),
            keypad: Keypad::remote(),
            init: None,
            layout: None,
            last_operation: None,
        }
    }
}

impl State {
    pub fn board(&self) -> &Board {
        &self.game.board
    }

    /// The swipe, `P` or `init` that the board last saw.
    pub fn last_board_step(&self) -> Option<&Span> {
        let Some(last) = &self.last_operation else {
            return self.init.as_ref();
        };
        match &last.site {
            OperationSite::At(span) => Some(span),
            OperationSite::EndOf(operations) => Some(operations.last_span()),
        }
    }
}
