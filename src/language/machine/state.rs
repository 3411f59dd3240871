//! The state of a run.

use std::sync::Arc;

use crate::board::{Board, Game, Operation};
use crate::keypad::Keypad;
use crate::language::diagnostic::Span;
use crate::language::syntax::Operations;

/// One board and one keypad, which [`Statement`](crate::Statement)s act on.
#[derive(Clone, Debug, Default)]
pub struct Machine {
    pub(super) state: State,
    /// What the statements before the file's first `test` left.
    set_up: Option<Arc<State>>,
    pub(super) is_strict: bool,
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub game: Game,
    pub keypad: Keypad,
    /// How it came about, for reports.
    pub init: Option<Span>,
    pub layout: Option<Span>,
    pub last_operation: Option<LastOperation>,
}

#[derive(Clone, Debug)]
pub(super) struct LastOperation {
    pub operation: Operation,
    pub before: Board,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    At(Span),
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

impl LastOperation {
    pub fn span(&self) -> &Span {
        match &self.origin {
            Origin::At(span) => span,
            Origin::EndOf(operations) => operations.last_span(),
        }
    }
}

impl Machine {
    /// The puzzle board, and the remote with the rule `stay adjacent`.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to refuse what the real game cannot do: a `P` onto a tile, or a swipe that moves nothing.
    #[must_use]
    pub fn strict(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &Board {
        &self.state.game.board
    }

    /// The sum of all merges since `init`.
    #[must_use]
    pub fn score(&self) -> u128 {
        self.state.game.score
    }

    /// The keypad.
    #[must_use]
    pub fn keypad(&self) -> &Keypad {
        &self.state.keypad
    }

    /// Replaces the board and the score, and keeps all else.
    pub(crate) fn set_game(&mut self, game: Game) {
        self.state.game = game;
    }

    /// A machine that is in the middle of this game, to search from.
    pub(crate) fn with_game(game: Game) -> Self {
        Self {
            state: State {
                game,
                ..State::default()
            },
            ..Self::default()
        }
    }

    /// A `test` belongs to its file, so the next one has a set-up of its own.
    pub(crate) fn start_source(&mut self) {
        self.set_up = None;
    }

    /// Goes back to the set-up, which is the present state if this is the file's first case.
    pub(crate) fn start_case(&mut self) {
        let set_up = self
            .set_up
            .get_or_insert_with(|| Arc::new(self.state.clone()));
        self.state = State::clone(set_up);
    }

    pub(crate) fn game(&self) -> &Game {
        &self.state.game
    }

    /// The swipe, `P` or `init` that the board last saw.
    pub(crate) fn last_board_step(&self) -> Option<&Span> {
        let last_operation = self.state.last_operation.as_ref().map(LastOperation::span);
        last_operation.or(self.state.init.as_ref())
    }

    pub(crate) fn has_had_init(&self) -> bool {
        self.state.init.is_some()
    }
}
