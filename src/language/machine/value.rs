//! What a script prints.

use std::fmt;

use crate::board::Board;
use crate::keypad::{Keypad, Sequences};
use crate::language::syntax::Number;

/// Something that a script prints. It displays as `ops run` writes it into a pipe, with line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// From `print` or `print board`.
    Board(Board),
    /// A sum, a score, a tile, or a count of key sequences.
    Number(Number),
    /// From `keypad list`.
    Sequences(Sequences),
    /// From `print keypad`.
    Keypad(Keypad),
}

impl Value {
    /// As it is written after `=`.
    pub(crate) fn on_one_line(&self) -> String {
        match self {
            Self::Board(board) => board.one_line_grid(),
            other => other.to_string().trim_end().to_owned(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(board) => writeln!(f, "{board}"),
            Self::Number(number) => writeln!(f, "{number}"),
            Self::Sequences(sequences) => {
                for keys in sequences.clone() {
                    writeln!(f, "{keys}")?;
                }
                Ok(())
            }
            Self::Keypad(keypad) => writeln!(f, "{keypad}"),
        }
    }
}
