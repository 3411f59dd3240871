//! The values that a step asks for. A question is checked against the state when the step is
//! executed. Its answer, which may be slow, is computed later and only if it is wanted.

use std::fmt;

use super::error::{MAX_LISTED_KEYS, list_too_long};
use super::{Machine, Value};
use crate::board::search::{self, SearchError};
use crate::board::{Board, Game};
use crate::keypad::{KeySet, Keypad, Sequences};
use crate::language::diagnostic::{Code, Diagnostic, Span};
use crate::language::syntax::{Count, Keys, Number, Query};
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

/// It displays as its query.
pub(crate) enum Question<'a> {
    /// Any query but a count.
    Game(&'a Query),
    Keypad,
    Count(&'a Count, KeySet),
    List(&'a Count, Sequences),
}

impl Question<'_> {
    /// What a bare `print` asks.
    pub fn board_and_sum() -> Vec<Self> {
        vec![Self::Game(&Query::Board), Self::Game(&Query::Sum)]
    }
}

impl Machine {
    pub(crate) fn question<'a>(&self, query: &'a Query) -> Result<Question<'a>, Diagnostic> {
        if let Query::Count(count) = query {
            return Ok(Question::Count(count, self.starts(count)?));
        }
        if let Query::Cell(place) = query
            && self.board().get(place.cell).is_none()
        {
            return Err(self.off_board(place));
        }
        Ok(Question::Game(query))
    }

    pub(super) fn list<'a>(
        &self,
        count: &'a Count,
        span: &Span,
    ) -> Result<Question<'a>, Diagnostic> {
        let sequences = self
            .keypad()
            .list(self.starts(count)?, count.level, MAX_LISTED_KEYS);
        sequences
            .map(|sequences| Question::List(count, sequences))
            .ok_or_else(|| list_too_long(count, span))
    }

    /// Fails if `progress` interrupts it, or if a search cannot finish.
    pub(crate) fn answer(
        &self,
        question: &Question,
        progress: Progress,
    ) -> Result<Value, Diagnostic> {
        Ok(match *question {
            Question::Game(query) => self.value(query, progress)?,
            Question::Keypad => Value::Keypad(self.keypad().clone()),
            Question::List(_, ref sequences) => Value::Sequences(sequences.clone()),
            Question::Count(count, starts) => Value::Number(self.count(count, starts, progress)?),
        })
    }

    fn value(&self, query: &Query, progress: Progress) -> Result<Value, Diagnostic> {
        let value = query.value(self.game(), progress);
        if query.is_slow() {
            let _ = progress(1.0);
        }
        Ok(value?.expect("the question was checked against this state"))
    }

    fn count(
        &self,
        count: &Count,
        starts: KeySet,
        progress: Progress,
    ) -> Result<Number, Diagnostic> {
        let number = count.evaluate(self.keypad(), starts, progress);
        let _ = progress(1.0);
        number.ok_or_else(|| Diagnostic::new(Code::Interrupted, "the count was interrupted"))
    }

    fn starts(&self, count: &Count) -> Result<KeySet, Diagnostic> {
        count
            .starts(self.keypad())
            .map_err(|(name, keys)| self.unknown_key(name, keys))
    }
}

impl Count {
    /// Its value on any keypad that has its keys.
    pub(crate) fn on(&self, keypad: &Keypad, progress: Progress) -> Option<Number> {
        self.evaluate(keypad, self.starts(keypad).ok()?, progress)
    }

    /// The keys that a sequence may start on, or else the first that the keypad lacks.
    fn starts(&self, keypad: &Keypad) -> Result<KeySet, (char, &Keys)> {
        let Some(keys) = &self.from else {
            return Ok(keypad.layout().all_keys());
        };
        keys.names.chars().try_fold(0, |set, name| {
            Ok(set | 1 << keypad.layout().find(name).ok_or((name, keys))?)
        })
    }

    fn evaluate(&self, keypad: &Keypad, starts: KeySet, progress: Progress) -> Option<Number> {
        Some(match self.modulus {
            Some(modulus) => u128::from(keypad.count_modulo(starts, self.level, modulus)).into(),
            None => Number::from_digits(&keypad.count(starts, self.level, progress)?),
        })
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
