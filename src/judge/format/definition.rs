//! What a format consists of.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::board::{BoardFormat, Style};
use crate::board::Direction;
use crate::judge::template::{Field, Piece, Template};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::syntax::{MAX_EXACT_LEVEL, MAX_WITH_MODULUS, Query};

/// The swipes as a script spells them.
pub(crate) const LETTERS: [&str; 4] = ["L", "R", "U", "D"];

pub(crate) const MAX_OPERATIONS: u64 = 10_000_000;

#[derive(Clone)]
pub(crate) struct Format {
    pub puzzle: Puzzle,
    /// The number of operations, or the level.
    pub length: RangeInclusive<u64>,
    /// Whether the length was given. If not, it is a default for generating, and refuses no input.
    pub limits_length: bool,
    /// How many cases an input holds, if it starts with their number.
    pub batch: Option<RangeInclusive<usize>>,
    /// The form of one case.
    pub input: Template,
    pub answer: Template,
    /// How an input spells `L`, `R`, `U` and `D`.
    pub spellings: [String; 4],
    /// The swipes that an input may hold, in the order `L`, `R`, `U`, `D`.
    pub swipes: Vec<Direction>,
    /// What stands between two operations.
    pub join: String,
    /// The words that an input has in place of the tiles 2, 4, 8 and so on. A board holds those
    /// tiles, so that a simpler word is a smaller tile.
    pub tiles: Option<Vec<String>>,
    pub reference: Option<Reference>,
}

#[derive(Clone)]
pub(crate) enum Puzzle {
    Board(BoardFormat),
    Keypad {
        keypad: Keypad,
        modulus: Option<u64>,
    },
}

/// The setter's own solution, which gives the answer to an input.
pub(crate) type Reference = Arc<dyn Fn(&[u8]) -> Result<String, Diagnostic> + Send + Sync>;

impl Format {
    /// Whether an input is a bare list of operations, written as in a script.
    pub fn is_default_input(&self) -> bool {
        matches!(self.input.pieces(), [Piece::Field(Field::Operations)])
            && self.spellings == LETTERS
            && self.join == "\n"
            && self.batch.is_none()
            && self.tiles.is_none()
    }

    /// The `N` of the answer's `{best N}`, if it has one.
    pub fn search_depth(&self) -> Option<u64> {
        let depth = |query| {
            if let Query::Best(depth) = query {
                Some(depth)
            } else {
                None
            }
        };
        self.answer.queries().find_map(depth)
    }

    /// Whether each case has a start board of its own.
    pub fn varies_start(&self) -> bool {
        self.input.has_board()
    }

    /// Whether an input holds a side of its board.
    pub fn gives_size(&self) -> bool {
        self.input.has(Field::Rows) || self.input.has(Field::Columns)
    }

    /// Whether an input may hold a `P`.
    pub fn allows_puts(&self) -> bool {
        let has_puts = matches!(&self.puzzle, Puzzle::Board(board) if board.style != Style::Swipes);
        has_puts && *self.length.end() > 0
    }

    /// The most cases in one input.
    pub fn max_batch(&self) -> usize {
        self.batch.as_ref().map_or(1, |batch| *batch.end())
    }

    pub fn has_standard_rule(&self) -> bool {
        self.reference.is_none()
    }

    /// Refuses an option that cannot work with a reference.
    pub fn needs_standard_rule(&self, option: &str) -> Result<(), Diagnostic> {
        if self.has_standard_rule() {
            return Ok(());
        }
        let message = format!("`{option}` needs the standard rule, which `--reference` replaces");
        Err(Diagnostic::new(Code::Usage, message))
    }

    /// Whether a swipe can be mistaken for a number.
    pub fn spells_with_digits(&self) -> bool {
        self.spellings
            .iter()
            .any(|spelling| spelling.starts_with(|c: char| c.is_ascii_digit()))
    }
}

impl Puzzle {
    /// Every number of operations, or every level, that `ops` can answer.
    pub fn lengths(&self) -> RangeInclusive<u64> {
        match self {
            Self::Board(_) => 0..=MAX_OPERATIONS,
            Self::Keypad { modulus: None, .. } => 1..=MAX_EXACT_LEVEL,
            Self::Keypad {
                modulus: Some(_), ..
            } => 1..=MAX_WITH_MODULUS,
        }
    }
}
