//! One thing that a solution is asked: a game on a board, or a count on a keypad.

use std::fmt::Write;

use crate::board::{Board, Game, Operation};
use crate::judge::bugs::WrongRule;
use crate::keypad::Keypad;
use crate::language::syntax::Count;

#[derive(Clone, Debug)]
pub(crate) enum Case {
    Board(Replay),
    Keypad(Keypad, Count),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Replay {
    pub start: Board,
    pub operations: Vec<Operation>,
}

impl Case {
    /// The statements that play the case, or that print its count.
    pub fn statements(&self) -> String {
        match self {
            Self::Board(_) => self.set_up(),
            Self::Keypad(_, count) => format!("{}keypad {count}\n", self.set_up()),
        }
    }

    /// The statements that come before the case's queries.
    pub fn set_up(&self) -> String {
        match self {
            Self::Board(Replay { start, operations }) => {
                let mut text = match start.max() {
                    0 => format!("init {}\n", start.size_label()),
                    _ if *start == Board::puzzle() => "init\n".to_owned(),
                    _ => format!("init {}\n", start.aligned_grid("")),
                };
                for operation in operations {
                    let _ = writeln!(text, "{operation}");
                }
                text
            }
            Self::Keypad(keypad, _) if *keypad == Keypad::remote() => String::new(),
            Self::Keypad(keypad, _) => format!("{keypad}\n"),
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

    /// The game at the end of a replay that is known to be playable, as one generated or read is.
    pub fn end(&self) -> Game {
        self.play(None).expect("the case can be played")
    }

    /// The same, with only its first operations.
    pub fn prefix(&self, length: usize) -> Self {
        Self {
            start: self.start.clone(),
            operations: self.operations[..length].to_vec(),
        }
    }

    /// Whether there is a swipe, and the last one changes the board.
    pub fn last_swipe_moves(&self, rule: Option<&dyn WrongRule>) -> bool {
        let board_after = |length| self.prefix(length).play(rule).map(|game| game.board);
        let last = self
            .operations
            .iter()
            .rposition(|operation| operation.is_swipe());
        last.is_some_and(|last| board_after(last) != board_after(last + 1))
    }
}

/// A number of operations, as an index.
pub(crate) fn to_usize(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
