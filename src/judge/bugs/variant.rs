//! A bug, and the variants in which a solution can have it.

use super::counts::WrongCount;
use super::rules::{Rules, SwipeRule};
use super::wrong_rule::WrongRule;
use super::wrong_slide::WrongSlide;
use crate::board::{Direction, Game, Operation, OperationError};
use crate::keypad::Keypad;
use crate::language::syntax::{Count, Number};
use crate::progress::Progress;

#[derive(Debug)]
pub(crate) struct Bug {
    pub name: &'static str,
    pub explanation: &'static str,
    /// How to mend it, as a sentence.
    pub advice: &'static str,
    pub variants: &'static [Variant],
}

/// One way of having a bug, which a machine can run.
#[derive(Debug)]
pub(crate) struct Variant {
    /// What sets it apart from the bug's other variants, if there are any.
    pub variety: &'static str,
    /// Statements after which a board differs under it. A keypad bug has none.
    pub example: &'static str,
    pub(super) mistake: Mistake,
}

#[derive(Debug)]
pub(super) enum Mistake {
    /// In these directions, lines slide this way.
    Slide(&'static [Direction], WrongSlide),
    /// Where the tiles go for `L`, `R`, `U` and `D`.
    Directions([Direction; 4]),
    RowForColumn,
    KeepTile,
    Count(WrongCount),
}

/// What a solution must be asked to do for a bug to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Swipe,
    Put,
    Count,
}

impl Variant {
    pub fn subject(&self) -> Subject {
        match self.mistake {
            Mistake::Slide(..) | Mistake::Directions(_) => Subject::Swipe,
            Mistake::RowForColumn | Mistake::KeepTile => Subject::Put,
            Mistake::Count(_) => Subject::Count,
        }
    }

    pub fn rules(&self) -> Rules {
        let mut rules = Rules::correct();
        match self.mistake {
            Mistake::Slide(directions, slide) => rules = Rules::with_slide(slide, directions),
            Mistake::Directions(instead) => rules.swipes = instead.map(SwipeRule::correct),
            Mistake::RowForColumn => rules.put.swaps_row_and_column = true,
            Mistake::KeepTile => rules.put.keeps_tile = true,
            Mistake::Count(_) => {}
        }
        rules
    }

    pub fn shows_under_modulus(&self) -> bool {
        !matches!(self.mistake, Mistake::Count(WrongCount::Wrap { .. }))
    }
}

impl WrongRule for Variant {
    fn apply(&self, game: &mut Game, operation: Operation) -> Result<(), OperationError> {
        self.rules().apply(game, operation)
    }

    fn count(&self, keypad: &Keypad, count: &Count, progress: Progress) -> Option<Number> {
        match &self.mistake {
            Mistake::Count(wrong) => wrong.count(keypad, count, progress),
            _ => None,
        }
    }
}
