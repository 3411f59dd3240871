//! The values that a step asks for. A question is checked against the state when the step is
//! executed. Its answer, which may be slow, is computed later and only if it is wanted.

use std::fmt;

use super::error::{MAX_LISTED_KEYS, RuntimeError};
use super::{Machine, Value};
use crate::board::{Tile, search};
use crate::keypad::{KeySet, Keypad, Sequences};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::{Count, Keys, Number, Query};
use crate::progress::Progress;

/// It displays as its query.
pub(crate) enum Question<'a> {
    Board,
    Sum,
    Keypad,
    /// A query whose answer was at hand.
    Known(&'a Query, u128),
    /// With the most swipes that the search may make.
    Best(u64),
    Count(&'a Count, KeySet),
    List(&'a Count, Sequences),
}

impl Machine {
    pub(crate) fn question<'a>(&self, query: &'a Query) -> Result<Question<'a>, Diagnostic> {
        let known = |value| Question::Known(query, value);
        Ok(match query {
            Query::Board => Question::Board,
            Query::Sum => Question::Sum,
            Query::Max => known(self.board().max().into()),
            Query::Score => known(self.score()),
            Query::Tiles => known(self.board().tile_count() as u128),
            Query::Moves => {
                let wrong = self.wrong_rule.map(|rule| rule.move_count(self.board()));
                known(wrong.unwrap_or_else(|| self.game().move_count()) as u128)
            }
            Query::Best(swipes) => Question::Best(*swipes),
            Query::Cell(place) => {
                let tile = self.board().get(place.cell).map(Tile::value);
                known(tile.ok_or_else(|| self.report(RuntimeError::CellOffBoard(place)))?.into())
            }
            Query::Count(count) => Question::Count(count, self.starts(count)?),
        })
    }

    pub(super) fn list<'a>(
        &self,
        count: &'a Count,
        span: &Span,
    ) -> Result<Question<'a>, Diagnostic> {
        let sequences = self.keypad().list(self.starts(count)?, count.level, MAX_LISTED_KEYS);
        sequences
            .map(|sequences| Question::List(count, sequences))
            .ok_or_else(|| self.report(RuntimeError::ListTooLong(count, span)))
    }

    /// Fails if `progress` interrupts it, or if a search cannot finish.
    pub(crate) fn answer(
        &self,
        question: &Question,
        progress: Progress,
    ) -> Result<Value, Diagnostic> {
        Ok(match *question {
            Question::Board => Value::Board(self.board().clone()),
            Question::Sum => Value::Number(self.board().sum().into()),
            Question::Keypad => Value::Keypad(self.keypad().clone()),
            Question::Known(_, value) => Value::Number(value.into()),
            Question::Best(swipes) => {
                let wrong = self.wrong_rule.and_then(|rule| rule.best(self.board(), swipes));
                let tile = wrong.map_or_else(|| search::best(self.board(), swipes, progress), Ok);
                let _ = progress(1.0);
                Value::Number(u128::from(tile?.value()).into())
            }
            Question::List(_, ref sequences) => Value::Sequences(sequences.clone()),
            Question::Count(count, starts) => Value::Number(self.count(count, starts, progress)?),
        })
    }

    fn count(
        &self,
        count: &Count,
        starts: KeySet,
        progress: Progress,
    ) -> Result<Number, Diagnostic> {
        let wrong = self.wrong_rule.and_then(|rule| rule.count(self.keypad(), count, progress));
        let number = wrong.or_else(|| count.evaluate(self.keypad(), starts, progress));
        let _ = progress(1.0);
        number.ok_or_else(|| self.report(RuntimeError::CountInterrupted))
    }

    fn starts(&self, count: &Count) -> Result<KeySet, Diagnostic> {
        count
            .starts(self.keypad())
            .map_err(|(name, keys)| self.report(RuntimeError::UnknownKey(name, keys)))
    }
}

impl Count {
    /// Its value on any keypad that has its keys.
    pub(crate) fn on(&self, keypad: &Keypad, progress: Progress) -> Option<Number> {
        self.evaluate(keypad, self.starts(keypad).ok()?, progress)
    }

    /// The keys that a sequence may start on, or else the first that the keypad lacks.
    fn starts(&self, keypad: &Keypad) -> Result<KeySet, (char, &Keys)> {
        let Some(keys) = &self.from else { return Ok(keypad.layout().all_keys()) };
        keys.names
            .chars()
            .try_fold(0, |set, name| Ok(set | 1 << keypad.layout().find(name).ok_or((name, keys))?))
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
            Self::Board => Query::Board.fmt(f),
            Self::Sum => Query::Sum.fmt(f),
            Self::Keypad => write!(f, "keypad"),
            Self::Known(query, _) => query.fmt(f),
            Self::Best(swipes) => Query::Best(*swipes).fmt(f),
            Self::Count(count, _) => write!(f, "keypad {count}"),
            Self::List(count, _) => write!(f, "keypad list {count}"),
        }
    }
}
