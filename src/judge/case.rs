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

impl Case {
    /// The statements that play the case, or that print its count.
    pub fn statements(&self) -> String {
        match self {
            Self::Board(_) => self.set_up(),
            Self::Keypad(_, count) => format!("{}keypad {count}\n", self.set_up()),
        }
    }

    /// The statements that come before the case's queries. The default keypad needs none.
    pub fn set_up(&self) -> String {
        match self {
            Self::Board(replay) => replay.statements(),
            Self::Keypad(keypad, _) if *keypad == Keypad::remote() => String::new(),
            Self::Keypad(keypad, _) => format!("{keypad}\n"),
        }
    }
}

/// A start board and the operations that are played on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Replay {
    pub start: Board,
    pub operations: Vec<Operation>,
}

impl Replay {
    pub fn without_operations(start: Board) -> Self {
        Self {
            start,
            operations: Vec::new(),
        }
    }

    /// The game at the end, under a wrong rule or else the right one, unless an operation fails.
    pub fn play(&self, rule: Option<&dyn WrongRule>) -> Option<Game> {
        let mut game = Game::new(self.start.clone());
        if let Some(rule) = rule {
            for &operation in &self.operations {
                rule.apply(&mut game, operation).ok()?;
            }
        } else {
            game.apply_all(&self.operations).ok()?;
        }
        Some(game)
    }

    /// The game at the end. Every operation must be playable, which holds for any replay that was
    /// generated or read from an input.
    pub fn end(&self) -> Game {
        self.play(None).expect("the case can be played")
    }

    /// The replay with only its first `length` operations.
    pub fn prefix(&self, length: usize) -> Self {
        Self {
            start: self.start.clone(),
            operations: self.operations[..length].to_vec(),
        }
    }

    /// Whether there is a swipe, and the last one changes the board.
    pub fn last_swipe_moves(&self, rule: Option<&dyn WrongRule>) -> bool {
        let mut operations = self.operations.iter();
        let Some(last) = operations.rposition(|operation| operation.is_swipe()) else {
            return false;
        };
        let before = self.prefix(last).play(rule);
        let after = self.prefix(last + 1).play(rule);
        before.map(|game| game.board) != after.map(|game| game.board)
    }

    /// An `init` and then the operations, each on a line of its own. The `init` takes its shortest
    /// form: only a size for an empty board, and nothing more for the default one.
    fn statements(&self) -> String {
        let mut text = if self.start.max() == 0 {
            format!("init {}\n", self.start.size_label())
        } else if self.start == Board::puzzle() {
            "init\n".to_owned()
        } else {
            format!("init {}\n", self.start.aligned_grid(""))
        };
        for operation in &self.operations {
            writeln!(text, "{operation}").expect("writing to a string cannot fail");
        }
        text
    }
}

/// The number as a `usize`, or `usize::MAX` if it is too large for the platform.
pub(crate) fn to_usize(number: u64) -> usize {
    number.try_into().unwrap_or(usize::MAX)
}
