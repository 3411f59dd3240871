//! Making test cases.
//!
//! The same plan gives the same cases in every release. So nothing here may change what it draws
//! from the dice, or in which order; a new behaviour needs a new option.

mod format;
mod play;
mod rng;

use std::ops::RangeInclusive;

pub(crate) use format::Format;
use play::Player;
pub(crate) use rng::Rng;

use crate::board::{Board, Game, Operation, Tile};
use crate::judge::template::Field;
use crate::keypad::Keypad;
use crate::language::diagnostic::Diagnostic;
use crate::language::machine::WrongRule;
use crate::language::syntax::Count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Style {
    /// The others in turn
    Mixed,
    /// Any swipe, and a P onto any cell
    Random,
    /// Legal play, and `random` once the game is over
    Game,
    /// No P
    Swipes,
    /// Aimed at the known bugs
    Tricky,
}

pub(crate) struct Plan {
    pub puzzle: Puzzle,
    pub cases: usize,
    pub seed: u64,
    /// Of the operations, or the level.
    pub length: RangeInclusive<u64>,
    pub format: Format,
}

pub(crate) enum Puzzle {
    Board(BoardPlan),
    Keypad { keypad: Keypad, modulus: Option<u64> },
}

pub(crate) struct BoardPlan {
    /// Only its size counts, if the input holds the start board.
    pub start: Board,
    pub style: Style,
    /// The largest tile in an input.
    pub max_tile: Tile,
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

impl Plan {
    pub fn varies_start(&self) -> bool {
        self.format.input.has(Field::Board)
    }

    /// The case with this index, counted from 0. It does not depend on the others.
    pub fn case(&self, index: usize) -> Result<Case, Diagnostic> {
        let mut rng = Rng::new(self.seed, index as u64);
        let length = self.length_of(index as u64, &mut rng);
        match &self.puzzle {
            Puzzle::Keypad { keypad, modulus } => Ok(Case::Keypad(
                keypad.clone(),
                Count { level: length, from: None, modulus: *modulus },
            )),
            Puzzle::Board(plan) => {
                const TURNS: [Style; 4] =
                    [Style::Tricky, Style::Random, Style::Game, Style::Swipes];
                let style = if plan.style == Style::Mixed {
                    TURNS[index % TURNS.len()]
                } else {
                    plan.style
                };
                let mut player = Player::new(plan, rng);
                if self.varies_start() {
                    player.deal();
                }
                player.play(style, length.try_into().unwrap_or(usize::MAX)).map(Case::Board)
            }
        }
    }

    /// Every length in turn if there are cases enough; otherwise both ends, and then any.
    fn length_of(&self, index: u64, rng: &mut Rng) -> u64 {
        let (least, most) = (*self.length.start(), *self.length.end());
        let choices = most - least + 1;
        match index {
            _ if choices <= self.cases as u64 => least + index % choices,
            0 => most,
            1 => least,
            _ => least + rng.below(choices),
        }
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

    /// The same, with only its first operations.
    pub fn prefix(&self, length: usize) -> Self {
        Self { start: self.start.clone(), operations: self.operations[..length].to_vec() }
    }
}
