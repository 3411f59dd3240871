//! Reading an input back by its template. Any white space will do where the template has some.

use std::sync::Arc;

use super::definition::{Format, Puzzle};
use super::input_error::{InputError, InputErrorKind, within};
use super::limits::{Inexpressible, require};
use super::read_board::BoardReader;
use super::scanner::Scanner;
use crate::judge::case::{Case, to_usize};
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::source::{Source, not_text};
use crate::language::syntax::{Count, Keys};

/// Enough for the most operations that a case may have.
const MAX_INPUT_BYTES: usize = 256 << 20;

/// A case, and the line of each of its operations.
type CaseWithLines = (Case, Vec<usize>);

impl Format {
    /// The cases of an input that keeps to all of the format's limits.
    pub fn read_input(&self, source: Source) -> Result<Vec<Case>, Diagnostic> {
        Ok(self.read_source(source)?.into_iter().map(|(case, _)| case).collect())
    }

    /// The cases of an input that may be too small, as a shrunk one is.
    pub fn read_replay(&self, source: Source) -> Result<Vec<CaseWithLines>, Diagnostic> {
        // In a batch, the length may be all that tells where a case ends.
        let can_be_shorter = self.batch.is_none() || self.input.has(Field::Count);
        let format = if can_be_shorter { self.unpadded() } else { self.clone() };
        let batch = self.batch.as_ref().map(|batch| 1..=*batch.end());
        Self { batch, ..format }.read_source(source)
    }

    fn read_source(&self, source: Source) -> Result<Vec<CaseWithLines>, Diagnostic> {
        let chunk = Arc::new(source.read_up_to(MAX_INPUT_BYTES)?);
        if chunk.content().contains('\0') {
            return Err(not_text(&Span::new(&chunk, 0..0)));
        }
        let scanner = &mut Scanner { chunk: &chunk, offset: 0 };
        self.read_cases(scanner).map_err(|error| error.report(self))
    }

    fn read_cases(&self, scanner: &mut Scanner) -> Result<Vec<CaseWithLines>, InputError> {
        let mut count = 1;
        if let Some(allowed) = self.batch.clone() {
            let (number, span) = scanner.number("the number of cases")?;
            count = to_usize(number);
            let is_allowed = allowed.contains(&count);
            within(require(is_allowed, || Inexpressible::Batch { actual: count, allowed }), &span)?;
        }
        let read_case = |index| match &self.puzzle {
            Puzzle::Board(board) => BoardReader::new(self, board, scanner, index, count).read(),
            Puzzle::Keypad { keypad, modulus } => {
                let count = self.read_count(scanner, index, keypad, *modulus)?;
                Ok((Case::Keypad(keypad.clone(), count), Vec::new()))
            }
        };
        let cases = (1..=count).map(read_case).collect::<Result<_, _>>()?;
        scanner.end().map(|()| cases)
    }

    fn read_count(
        &self,
        scanner: &mut Scanner,
        index: usize,
        keypad: &Keypad,
        modulus: Option<u64>,
    ) -> Result<Count, InputError> {
        let (mut level, mut from) = (None, None::<Keys>);
        for piece in self.input.pieces() {
            match piece {
                Piece::Text(text) => scanner.text(text)?,
                Piece::Field(Field::Level) => {
                    let (number, span) = scanner.number("the level")?;
                    within(self.check_level(number), &span)?;
                    InputError::unless_equal(Field::Level, &span, level.get_or_insert(number))?;
                }
                Piece::Field(Field::From) => {
                    let keys: Vec<_> = keypad.keys().map(String::from).collect();
                    let missing = || InputErrorKind::OneOf(keys.clone());
                    let (_, span) =
                        scanner.one_of(&keys).ok_or_else(|| scanner.error(missing()))?;
                    let first = Keys { names: span.as_str().to_owned(), span: span.clone() };
                    InputError::unless_equal(Field::From, &span, &from.get_or_insert(first).names)?;
                }
                Piece::Field(_) => {
                    let (_, span) = scanner.number("the number of the case")?;
                    InputError::unless_equal(Field::Index, &span, index)?;
                }
            }
        }
        Ok(Count { level: level.expect("an input for the keypad has a level"), from, modulus })
    }
}
