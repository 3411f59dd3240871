//! How much is still known of the board and the keypad after a script's errors.

use crate::language::diagnostic::wording::closest;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::highlight::{Highlight, highlights};
use crate::language::syntax::{Command, Part, Statement, keywords};

/// How many bytes on each side of an error are searched for the start of its statement.
const LOOK_AROUND_BYTES: usize = 200;

#[derive(Clone, Copy, Default)]
pub(super) struct StateCertainty {
    pub board: Certainty,
    pub keypad: Certainty,
    /// Whether `--strict` has refused a move on this board. Only the first is reported, since the
    /// later moves of a recorded game were made on another board.
    pub has_illegal_move: bool,
}

/// What is known of the board, or of the keypad. A `line` is that of the first error which may have
/// changed it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Certainty {
    #[default]
    Known,
    /// The board's size or the keypad's keys are known, but no value is, as after a broken `P`.
    ShapeOnly { line: usize },
    /// Not even the shape is known, as after a broken `init`, so no cell can be called off the board.
    Unknown { line: usize },
}

impl StateCertainty {
    /// What is known of the part of the state that a statement sets or reads.
    pub fn about(&self, statement: &Statement) -> Certainty {
        match subject(statement) {
            Part::Board | Part::Case => self.board,
            Part::Keypad => self.keypad,
        }
    }

    pub fn note_init(&mut self) {
        self.board = Certainty::Known;
        self.has_illegal_move = false;
    }

    /// A layout gives the keys. The error may have been in a rule, so the counts stay unknown.
    pub fn note_layout(&mut self) {
        if let Certainty::Unknown { line } = self.keypad {
            self.keypad = Certainty::ShapeOnly { line };
        }
    }
}

impl Certainty {
    pub fn knows_shape(self) -> bool {
        !matches!(self, Self::Unknown { .. })
    }

    pub fn error_line(self) -> Option<usize> {
        match self {
            Self::Known => None,
            Self::ShapeOnly { line } | Self::Unknown { line } => Some(line),
        }
    }

    pub fn lose_values(&mut self, error: &Diagnostic) {
        if *self == Self::Known {
            let line = error.line().unwrap_or(1);
            *self = Self::ShapeOnly { line };
        }
    }

    pub fn lose_shape(&mut self, error: &Diagnostic) {
        let line = self.error_line().or(error.line()).unwrap_or(1);
        *self = Self::Unknown { line };
    }
}

/// The part of the state that a statement sets or reads.
pub(crate) fn subject(statement: &Statement) -> Part {
    let Some(command) = statement.command() else {
        return Part::Board;
    };
    match command {
        Command::Test(_) => Part::Case,
        Command::Layout(_) | Command::Rule(_) | Command::PrintKeypad | Command::List(_) => {
            Part::Keypad
        }
        Command::Print(_) | Command::Expect(_) if statement.count().is_some() => Part::Keypad,
        Command::Init(_) | Command::PrintAll | Command::Print(_) | Command::Expect(_) => {
            Part::Board
        }
    }
}

/// What a statement that the parser could not place was probably meant to change, judged by its
/// first words. `pritn` changes nothing, `rule king` the keypad, and `lfet` the board.
pub(super) fn likely_part(error: &Diagnostic) -> Option<Part> {
    let span = error.span()?;
    let nearby = text_around(span);
    let error_offset = span.range.start - nearby.range.start;
    let tokens = highlights(nearby.as_str());
    let words = tokens
        .split_inclusive(|token| token.kind == Highlight::Stop)
        .rfind(|statement| statement[0].range.start <= error_offset)?;

    let first = &nearby.as_str()[words[0].range.clone()];
    // `keypad 3` and a bare `keypad` would only print, unlike `keypad rule king`.
    let only_prints = words
        .get(1)
        .is_none_or(|second| second.kind == Highlight::Number);
    match closest(first, keywords::statements()) {
        Some("print" | "expect") => None,
        Some("keypad") if only_prints => None,
        Some("keypad") => Some(Part::Keypad),
        Some("test") => Some(Part::Case),
        _ if keywords::is_among(first, &keywords::queries()) => None,
        _ if keywords::is_among(first, &keywords::after("keypad")) => Some(Part::Keypad),
        _ => Some(Part::Board),
    }
}

/// The line on which a span starts, or the part of a long line that is near it.
fn text_around(span: &Span) -> Span {
    let text = span.chunk.content();
    let offset = span.range.start;
    let line = span.chunk.line_around(offset);
    let start = line.start.max(offset.saturating_sub(LOOK_AROUND_BYTES));
    let end = line.end.min(offset + LOOK_AROUND_BYTES);
    span.with_range(text.floor_char_boundary(start)..text.floor_char_boundary(end))
}
