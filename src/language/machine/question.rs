//! The values that a step asks for. A question is checked against the state when the step is
//! executed. Its answer, which may be slow, is computed later and only if it is wanted.

use std::fmt;

use super::refusal::{self, MAX_LISTED_KEYS};
use super::state::State;
use super::{Value, off_board};
use crate::board::search::{self, SearchError};
use crate::board::{Board, Game};
use crate::keypad::{KeySet, Keypad, Layout, Sequences};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Count, Number, Query};
use crate::progress::Progress;

impl Query {
    /// Its value in a game. There is none for a count of key sequences, or for a cell off the board.
    pub(crate) fn value(
        &self,
        game: &Game,
        progress: Progress,
    ) -> Result<Option<Value>, SearchError> {
        if matches!(self, Self::Board) {
            return Ok(Some(Value::Board(game.board.clone())));
        }
        let number = self.number(&game.board, game.score, progress)?;
        Ok(number.map(|number| Value::Number(number.into())))
    }

    /// Its value where that is a number, for searches that ask of many boards.
    pub(crate) fn number(
        &self,
        board: &Board,
        score: u128,
        progress: Progress,
    ) -> Result<Option<u128>, SearchError> {
        Ok(match self {
            Self::Sum => Some(board.sum()),
            Self::Max => Some(board.max().into()),
            Self::Score => Some(score),
            Self::Tiles => Some(board.tile_count() as u128),
            Self::Moves => Some(board.move_count() as u128),
            Self::Best(swipes) => Some(search::best(board, *swipes, progress)?.value().into()),
            Self::Cell(place) => board.get(place.cell).map(|tile| tile.value().into()),
            Self::Board | Self::Count(_) => None,
        })
    }

    /// Whether its value may take long enough to be worth remembering.
    pub(crate) fn is_slow(&self) -> bool {
        match self {
            Self::Best(_) | Self::Count(_) => true,
            Self::Board
            | Self::Sum
            | Self::Max
            | Self::Score
            | Self::Tiles
            | Self::Moves
            | Self::Cell(_) => false,
        }
    }
}

/// A value that a step asks for, and that the state is known to have. It displays as its query.
pub(crate) enum Question<'a> {
    /// Any query but a count.
    Game(&'a Query),
    /// From `print keypad`.
    Keypad,
    /// With the keys that a sequence may start on.
    Count(&'a Count, KeySet),
    /// From `keypad list`.
    List(&'a Count, Sequences),
}

impl<'a> Question<'a> {
    pub(super) fn new(query: &'a Query, state: &State) -> Result<Self, Diagnostic> {
        match query {
            Query::Count(count) => Ok(Self::Count(count, starts(count, state)?)),
            Query::Cell(place) if state.board().get(place.cell).is_none() => {
                Err(off_board::cell(state, place))
            }
            _ => Ok(Self::Game(query)),
        }
    }

    /// What the `keypad list` at `span` asks.
    pub(super) fn list(count: &'a Count, state: &State, span: &Span) -> Result<Self, Diagnostic> {
        let starts = starts(count, state)?;
        match state.keypad.list(starts, count.level, MAX_LISTED_KEYS) {
            Some(sequences) => Ok(Self::List(count, sequences)),
            None => Err(refusal::list_too_long(count, span)),
        }
    }

    /// What a bare `print` asks.
    pub fn board_and_sum() -> Vec<Self> {
        vec![Self::Game(&Query::Board), Self::Game(&Query::Sum)]
    }

    /// Computes the value. If that is slow, `progress` is told of its end, even after a failure.
    pub(super) fn answer(&self, state: &State, progress: Progress) -> Result<Value, Diagnostic> {
        match self {
            Self::Keypad => Ok(Value::Keypad(state.keypad.clone())),
            Self::List(_, sequences) => Ok(Value::Sequences(sequences.clone())),
            Self::Game(query) => {
                let value = query.value(&state.game, progress);
                if query.is_slow() {
                    let _ = progress(1.0);
                }
                Ok(value?.expect("the question was checked against this state"))
            }
            Self::Count(count, starts) => {
                let number = count.evaluate(&state.keypad, *starts, progress);
                let _ = progress(1.0);
                match number {
                    Some(number) => Ok(Value::Number(number)),
                    None => Err(Diagnostic::new(
                        Code::Interrupted,
                        "the count was interrupted",
                    )),
                }
            }
        }
    }
}

/// The keys that the sequences of a count may start on.
fn starts(count: &Count, state: &State) -> Result<KeySet, Diagnostic> {
    let layout = state.keypad.layout();
    let Some(keys) = &count.from else {
        return Ok(layout.all_keys());
    };
    key_set(layout, &keys.names).map_err(|name| refusal::unknown_key(state, name, keys))
}

/// The keys with these names, or else the first name that the layout lacks.
fn key_set(layout: &Layout, names: &str) -> Result<KeySet, char> {
    let mut set = 0;
    for name in names.chars() {
        set |= 1 << layout.find(name).ok_or(name)?;
    }
    Ok(set)
}

impl Count {
    /// Its value on any keypad that has its keys.
    #[cfg(feature = "cli")]
    pub(crate) fn value_on(&self, keypad: &Keypad, progress: Progress) -> Option<Number> {
        let starts = match &self.from {
            Some(keys) => key_set(keypad.layout(), &keys.names).ok()?,
            None => keypad.layout().all_keys(),
        };
        self.evaluate(keypad, starts, progress)
    }

    /// There is no value if `progress` interrupts the count.
    fn evaluate(&self, keypad: &Keypad, starts: KeySet, progress: Progress) -> Option<Number> {
        if let Some(modulus) = self.modulus {
            let remainder = keypad.count_modulo(starts, self.level, modulus);
            return Some(Number::from(u128::from(remainder)));
        }
        let digits = keypad.count(starts, self.level, progress)?;
        Some(Number::from_digits(&digits))
    }
}

impl fmt::Display for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Keypad => write!(f, "keypad"),
            Self::Game(query) => query.fmt(f),
            Self::Count(count, _) => write!(f, "keypad {count}"),
            Self::List(count, _) => write!(f, "keypad list {count}"),
        }
    }
}
