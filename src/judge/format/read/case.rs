//! Reading one case of an input, a piece of the template at a time.

use super::board::BoardReader;
use super::form::InputForm;
use super::operations::{LocatedOperations, OperationReader};
use super::scanner::{Scanner, bad_input, broken_limit, count_numbers};
use crate::board::{Board, Operation};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::format::limits::Inexpressible;
use crate::judge::format::puzzle::{BoardFormat, Puzzle};
use crate::judge::format::write::CaseWriter;
use crate::judge::template::{Field, Piece};
use crate::keypad::Keypad;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::{Count, Keys, Query};

/// A case that was read, with the places of its operations in the input.
pub(in crate::judge::format) struct LocatedCase {
    pub case: Case,
    /// Where in the input each operation is.
    pub operation_offsets: Vec<usize>,
}

pub(super) struct CaseReader<'a, 'text> {
    form: InputForm<'a>,
    scanner: &'a mut Scanner<'text>,
    /// The case's number in its input, counted from 1.
    number: usize,
    is_last_case: bool,
    /// Where an error about the whole case points.
    first_word: Span,
    /// The fields read so far that are one word each, such as `{rows}` and `{sum}`.
    words: Vec<(&'a Piece, Span)>,
    start: Option<Board>,
    operations: Option<LocatedOperations>,
}

impl<'a, 'text> CaseReader<'a, 'text> {
    pub fn new(
        form: InputForm<'a>,
        scanner: &'a mut Scanner<'text>,
        number: usize,
        is_last_case: bool,
    ) -> Self {
        Self {
            form,
            first_word: scanner.next_word(),
            scanner,
            number,
            is_last_case,
            words: Vec::new(),
            start: None,
            operations: None,
        }
    }

    pub fn read(mut self) -> Result<LocatedCase, Diagnostic> {
        let limits = self.form.limits;
        let pieces = limits.input.pieces();
        for (index, piece) in pieces.iter().enumerate() {
            self.read_piece(piece, &pieces[index + 1..])?;
        }
        let located = match limits.puzzle {
            Puzzle::Board(board_format) => self.board_case(board_format)?,
            Puzzle::Keypad { keypad, modulus } => self.keypad_case(keypad, *modulus),
        };
        self.check_words_agree(&located.case)?;
        if let Err(fault) = limits.check(&located.case) {
            return Err(broken_limit(&fault, &self.place_of(&fault, &located)));
        }
        Ok(located)
    }

    fn read_piece(&mut self, piece: &'a Piece, following: &[Piece]) -> Result<(), Diagnostic> {
        match (piece, self.form.limits.puzzle) {
            (Piece::Text(literal), _) => self.scanner.take_literal(literal),
            (Piece::Query(Query::Board), Puzzle::Board(board_format)) => {
                self.read_board(board_format, following)
            }
            (Piece::Field(Field::Operations), Puzzle::Board(board_format)) => {
                self.read_operations(board_format, following)
            }
            (Piece::Field(Field::From), Puzzle::Keypad { keypad, .. }) => {
                self.read_start_key(piece, keypad)
            }
            _ => self.read_number(piece),
        }
    }

    fn read_board(
        &mut self,
        board_format: &BoardFormat,
        following: &[Piece],
    ) -> Result<(), Diagnostic> {
        let (rows, columns) = self.size(board_format)?;
        let last_line_goes_on = match following.first() {
            Some(Piece::Text(text)) => !text.starts_with('\n'),
            Some(_) => true,
            None => false,
        };
        let reader = BoardReader {
            form: self.form,
            board_format,
            scanner: self.scanner,
            rows,
            columns,
            last_line_goes_on,
        };
        self.start = Some(reader.read()?);
        Ok(())
    }

    fn read_operations(
        &mut self,
        board_format: &BoardFormat,
        following: &[Piece],
    ) -> Result<(), Diagnostic> {
        let (rows, columns) = self.size(board_format)?;
        let mut numbers_after = 0;
        for piece in following {
            numbers_after += match piece {
                Piece::Text(text) => count_numbers(text),
                Piece::Query(Query::Board) => rows * columns,
                Piece::Query(_) | Piece::Field(_) => 1,
            };
        }
        let reader = OperationReader {
            form: self.form,
            board_format,
            count: self.number_of(Field::Count),
            scanner: self.scanner,
            numbers_after,
            ends_input: self.is_last_case && following.iter().all(is_blank),
        };
        self.operations = Some(reader.read()?);
        Ok(())
    }

    fn read_start_key(&mut self, piece: &'a Piece, keypad: &Keypad) -> Result<(), Diagnostic> {
        let keys: Vec<_> = keypad.keys().map(String::from).collect();
        let keys: Vec<_> = keys.iter().map(String::as_str).collect();
        let span = self.scanner.take_one_of(&keys, "the start key")?;
        self.words.push((piece, span));
        Ok(())
    }

    fn read_number(&mut self, piece: &'a Piece) -> Result<(), Diagnostic> {
        let what = format_args!("a number for `{piece}`");
        let (number, span) = self.scanner.take_number(what)?;
        if piece.is_field(Field::Count) {
            self.form
                .limits
                .check_length(to_usize(number))
                .map_err(|fault| broken_limit(&fault, &span))?;
        }
        self.words.push((piece, span));
        Ok(())
    }

    /// The case that was read. The format fills in what the input does not say.
    fn board_case(&mut self, board_format: &BoardFormat) -> Result<LocatedCase, Diagnostic> {
        let size = self.size(board_format)?;
        let Some(start) = self
            .start
            .take()
            .or_else(|| board_format.implied_start(size))
        else {
            let fault = Inexpressible::own_start_board();
            return Err(broken_limit(&fault, &self.first_word));
        };
        let list = match self.operations.take() {
            Some(list) => list,
            None => self.implied_operations(),
        };
        let replay = Replay {
            start,
            operations: list.operations,
        };
        Ok(LocatedCase {
            case: Case::Board(replay),
            operation_offsets: list.offsets,
        })
    }

    /// The swipes of an input without `{ops}`, whose format has only one direction, or no swipe.
    fn implied_operations(&self) -> LocatedOperations {
        let limits = self.form.limits;
        let count = to_usize(self.number_of(Field::Count).unwrap_or(*limits.length.end()));
        LocatedOperations {
            operations: vec![Operation::Swipe(limits.swipes[0]); count],
            offsets: vec![self.first_word.range.start; count],
        }
    }

    fn keypad_case(&self, keypad: &Keypad, modulus: Option<u64>) -> LocatedCase {
        let from = self.word_of(Field::From).map(|span| Keys {
            names: span.as_str().into(),
            span: span.clone(),
        });
        let count = Count {
            level: self.number_of(Field::Level).unwrap_or_default(),
            from,
            modulus,
        };
        LocatedCase {
            case: Case::Keypad(keypad.clone(), count),
            operation_offsets: Vec::new(),
        }
    }

    /// Checks the fields that repeat what the rest of the case says, as `{sum}` and `{index}` do.
    fn check_words_agree(&self, case: &Case) -> Result<(), Diagnostic> {
        let writer = CaseWriter {
            case,
            number: self.number,
            spelling: self.form.spelling,
        };
        for (piece, word) in &self.words {
            let expected = writer.input_piece(piece);
            // Leading zeros make no difference.
            if word.as_str().trim_start_matches('0') != expected.trim_start_matches('0') {
                let message = format!(
                    "`{piece}` is {} here, but the rest of the input makes it {expected}",
                    word.quoted()
                );
                return Err(bad_input(message, word, &format!("expected {expected}")));
            }
        }
        Ok(())
    }

    /// The word that an error about a broken limit points at.
    fn place_of(&self, fault: &Inexpressible, located: &LocatedCase) -> Span {
        if let Some(index) = fault.operation {
            // An operation that is missing would have come at the end of the case.
            return match located.operation_offsets.get(index) {
                Some(&offset) => self.scanner.word_at(offset),
                None => self.scanner.next_word(),
            };
        }
        match self.word_of(Field::Level) {
            Some(level) => self.scanner.word_at(level.range.start),
            None => self.first_word.clone(),
        }
    }

    /// The board's rows and columns, from the fields read so far or else from the format. It fails
    /// if the format does not allow that size.
    fn size(&self, board_format: &BoardFormat) -> Result<(usize, usize), Diagnostic> {
        let rows = self.number_of(Field::Rows).map(to_usize);
        let columns = self.number_of(Field::Columns).map(to_usize);
        let size = board_format.implied_size(rows, columns);
        if let Some(span) = self.word_of(Field::Rows).or(self.word_of(Field::Columns)) {
            self.form
                .limits
                .check_size(board_format, size)
                .map_err(|fault| broken_limit(&fault, span))?;
        }
        Ok(size)
    }

    /// The word that was read for a field, if the field has come yet.
    fn word_of(&self, field: Field) -> Option<&Span> {
        let (_, word) = self.words.iter().find(|(piece, _)| piece.is_field(field))?;
        Some(word)
    }

    /// The value of that word. As in [`Scanner::take_number`], one too large is `u64::MAX`.
    fn number_of(&self, field: Field) -> Option<u64> {
        let word = self.word_of(field)?;
        Some(word.as_str().parse().unwrap_or(u64::MAX))
    }
}

fn is_blank(piece: &Piece) -> bool {
    matches!(piece, Piece::Text(text) if text.trim().is_empty())
}
