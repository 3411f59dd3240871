//! Making test cases.
//!
//! The same plan gives the same cases in every release. So nothing here may change which random
//! numbers it draws, or in which order; a new behaviour needs a new option.

mod error;
mod play;
mod rng;
mod search_board;
mod settings;
mod steer;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use error::PlanError;
use play::Player;
pub(crate) use rng::Rng;
pub(crate) use settings::{MAX_OPERATIONS, PuzzleKind, Settings, Size, max_level};
use steer::Until;

use crate::board::{Board, Game, Operation, Tile};
pub(crate) use crate::judge::format::Format;
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::WrongRule;
use crate::language::syntax::Count;

/// How the operations of a case are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Mixed,
    Random,
    Game,
    Swipes,
    Tricky,
}

/// Which cases to make, and how to write them. [`Settings::plan`] builds one.
#[derive(Clone)]
pub(crate) struct Plan {
    pub puzzle: Puzzle,
    pub cases: usize,
    pub seed: u64,
    /// The number of operations, or the level.
    pub length: RangeInclusive<u64>,
    pub format: Format,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a run has only one")]
pub(crate) enum Puzzle {
    Board(BoardPlan),
    Keypad { keypad: Keypad, modulus: Option<u64> },
}

#[derive(Clone)]
pub(crate) struct BoardPlan {
    /// Only its size counts, if the input holds the start board.
    pub start: Board,
    /// If the size varies, the sides of the square boards. `start` is then the one nearest to 4x4.
    pub sides: Option<RangeInclusive<usize>>,
    pub style: Style,
    /// The largest tile in an input.
    pub max_tile: Tile,
    /// What must hold at the end of every case.
    pub until: Option<Until>,
}

#[derive(Clone, Debug)]
pub(crate) enum Case {
    Board(Replay),
    Keypad(Keypad, Count),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replay {
    pub start: Board,
    pub operations: Vec<Operation>,
}

impl Style {
    pub const ALL: [Self; 5] = [Self::Mixed, Self::Random, Self::Game, Self::Swipes, Self::Tricky];

    /// The styles that `mixed` takes in turn.
    const MIXED: [Self; 4] = [Self::Tricky, Self::Random, Self::Game, Self::Swipes];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Random => "random",
            Self::Game => "game",
            Self::Swipes => "swipes",
            Self::Tricky => "tricky",
        }
    }
}

impl Plan {
    /// Whether each case has a start board of its own.
    pub fn varies_start(&self) -> bool {
        self.format.input.has(Field::Board)
    }

    /// The case with this index, counted from 0. It does not depend on the others.
    pub fn case(&self, index: usize) -> Result<Case, Diagnostic> {
        let mut rng = Rng::new(self.seed, index as u64);
        let length = self.spread(&self.length, index, &mut rng);
        Ok(match &self.puzzle {
            Puzzle::Keypad { keypad, modulus } => {
                Case::Keypad(keypad.clone(), Count { level: length, from: None, modulus: *modulus })
            }
            Puzzle::Board(plan) => Case::Board(self.replay(plan, index, to_usize(length), rng)?),
        })
    }

    /// Whether some seed could give this replay, or one with the same kinds of operations.
    pub fn could_generate(&self, replay: &Replay) -> bool {
        let Puzzle::Board(plan) = &self.puzzle else { return false };
        let start = &replay.start;
        let has_size = plan.sides.as_ref().map_or_else(
            || start.size() == plan.start.size(),
            |sides| start.rows() == start.columns() && sides.contains(&start.rows()),
        );
        let has_start = if self.varies_start() {
            start.cells().all(|(_, tile)| tile.is_empty() || plan.could_place(tile))
                && (start.max() > 0 || self.format.search_depth().is_none())
        } else {
            *start == plan.start || (plan.sides.is_some() && start.max() == 0)
        };
        let is_allowed = |&operation: &Operation| match operation {
            Operation::Swipe(direction) => self.format.swipes.contains(&direction),
            Operation::Put(_, tile) => self.allows_puts() && plan.could_place(tile),
        };
        has_size
            && has_start
            && self.length.contains(&(replay.operations.len() as u64))
            && replay.operations.iter().all(is_allowed)
            && replay.play(None).is_some()
            && self.meets_until(replay)
            && (plan.style != Style::Game || play::is_game(replay, &self.format.swipes))
    }

    /// Whether the replay ends as `--until` asks, if that was given.
    pub fn meets_until(&self, replay: &Replay) -> bool {
        let Puzzle::Board(BoardPlan { until: Some(until), .. }) = &self.puzzle else {
            return true;
        };
        replay.play(None).is_some_and(|game| until.holds(&game))
    }

    fn replay(
        &self,
        plan: &BoardPlan,
        index: usize,
        length: usize,
        mut rng: Rng,
    ) -> Result<Replay, PlanError> {
        let start = match &plan.sides {
            Some(sides) => {
                let sides = *sides.start() as u64..=*sides.end() as u64;
                let side = to_usize(self.spread(&sides, index, &mut rng));
                Board::empty(side, side)
            }
            None => plan.start.clone(),
        };
        if let Some(until) = &plan.until {
            return Ok(until.case(self, plan, index, (&start, length), &mut rng));
        }
        let style = match plan.style {
            Style::Mixed => Style::MIXED[index % Style::MIXED.len()],
            style => style,
        };
        let is_designed = length == 0 && matches!(plan.style, Style::Mixed | Style::Tricky);
        let depth = self.format.search_depth().filter(|_| is_designed && self.varies_start());
        let designed = depth
            .and_then(|depth| search_board::design(index, depth, &start, plan.max_tile, &mut rng));
        match designed {
            Some(start) => Ok(Replay { start, operations: Vec::new() }),
            None => self.ordinary(plan, style, &start, length, &mut rng),
        }
    }

    /// A case that is only random, within its style.
    fn ordinary(
        &self,
        plan: &BoardPlan,
        style: Style,
        start: &Board,
        length: usize,
        rng: &mut Rng,
    ) -> Result<Replay, PlanError> {
        let mut player = Player::new(plan, &self.format.swipes, start.clone(), rng);
        if self.varies_start() {
            // The problems about a search promise at least one tile.
            player.deal(self.format.search_depth().is_some());
        }
        player.play(style, length)
    }

    /// A case's value from a range. With enough cases, the values are taken in order. Otherwise
    /// the first two cases get the two ends, and the others a random value.
    fn spread(&self, range: &RangeInclusive<u64>, index: usize, rng: &mut Rng) -> u64 {
        let (least, most) = (*range.start(), *range.end());
        let choices = most - least + 1;
        match index {
            _ if choices <= self.cases as u64 => least + index as u64 % choices,
            0 => most,
            1 => least,
            _ => least + rng.below(choices),
        }
    }
}

impl BoardPlan {
    /// The styles that `mixed` leaves out, because they do not reach the condition of `--until`.
    pub fn styles_left_out(&self) -> Vec<Style> {
        let until = self.until.as_ref().filter(|_| self.style == Style::Mixed);
        let is_left_out =
            |&style: &Style| until.is_some_and(|until| until.styles().all(|own| own != style));
        Style::MIXED.into_iter().filter(is_left_out).collect()
    }

    /// The tiles that a generated input may hold.
    pub fn could_place(&self, tile: Tile) -> bool {
        (Tile::with_bits(2).min(self.max_tile)..=self.max_tile).contains(&tile)
    }
}

impl Replay {
    /// The game at the end, unless an operation cannot be done.
    pub fn play(&self, rule: Option<&dyn WrongRule>) -> Option<Game> {
        let mut game = Game::new(self.start.clone());
        match rule {
            None => game.apply_all(&self.operations).ok()?,
            Some(rule) => self
                .operations
                .iter()
                .try_for_each(|&operation| rule.apply(&mut game, operation))
                .ok()?,
        }
        Some(game)
    }

    /// The game at the end of a replay that is known to be playable, as one generated or read is.
    pub fn end(&self) -> Game {
        self.play(None).expect("the case can be played")
    }

    /// The same, with only its first operations.
    pub fn prefix(&self, length: usize) -> Self {
        Self { start: self.start.clone(), operations: self.operations[..length].to_vec() }
    }
}

pub(super) fn to_usize(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
