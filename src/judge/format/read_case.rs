//! Reading one case of an input.

use super::board::BoardFormat;
use super::definition::{Format, Puzzle};
use super::limits::{check_tile, other_start};
use super::read_operations::OperationReader;
use super::scanner::{Scanner, bad_input, numbers, within};
use crate::board::{Board, Operation};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::template::{Field, Piece};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::{Count, Keys, Query};

/// What has been read of a case so far.
#[derive(Default)]
struct Parts<'a> {
    /// The fields that are one word each.
    words: Vec<(&'a Piece, Span)>,
    start: Option<Board>,
    /// Each with its offset.
    operations: Option<Vec<(Operation, usize)>>,
}

/// The case with this number in its input, and the offset of each of its operations.
pub(super) fn read_case(
    format: &Format,
    scanner: &mut Scanner,
    index: usize,
    is_last: bool,
) -> Result<(Case, Vec<usize>), Diagnostic> {
    let (first_word, mut parts) = (scanner.word_at(scanner.offset), Parts::default());
    let mut pieces = format.input.pieces();
    while let Some(piece) = pieces.split_off_first() {
        parts.read(format, scanner, piece, pieces, is_last)?;
    }
    let (case, offsets) = parts.case(format, &first_word)?;
    for (field, span) in &parts.words {
        let actual = format.given(field, &case, index);
        if span.as_str().trim_start_matches('0') != actual.trim_start_matches('0') {
            let found = span.quoted();
            let message =
                format!("`{field}` is {found} here, but the rest of the input makes it {actual}");
            return Err(bad_input(message, span, &format!("expected {actual}")));
        }
    }
    let Err(limit) = format.check(&case) else {
        return Ok((case, offsets));
    };
    let operation = limit
        .operation
        .map(|index| offsets.get(index).unwrap_or(&scanner.offset));
    let offset = operation.or(parts.word(Field::Level).map(|level| &level.range.start));
    within(
        Err(limit),
        &offset.map_or(first_word, |&offset| scanner.word_at(offset)),
    )
}

impl<'a> Parts<'a> {
    fn read(
        &mut self,
        format: &Format,
        scanner: &mut Scanner,
        piece: &'a Piece,
        following: &[Piece],
        is_last_case: bool,
    ) -> Result<(), Diagnostic> {
        match (piece, &format.puzzle) {
            (Piece::Text(text), _) => scanner.text(text)?,
            (Piece::Query(Query::Board), Puzzle::Board(board)) => {
                let size = self.size(format, board)?;
                self.start = Some(read_board(format, board, scanner, size, following)?);
            }
            (Piece::Field(Field::Operations), Puzzle::Board(board)) => {
                let (rows, columns) = self.size(format, board)?;
                let numbers_in = |piece: &Piece| match piece {
                    Piece::Text(text) => numbers(text).count(),
                    Piece::Query(Query::Board) => rows * columns,
                    Piece::Query(_) | Piece::Field(_) => 1,
                };
                let is_blank = |it: &Piece| matches!(it, Piece::Text(it) if it.trim().is_empty());
                let is_last = is_last_case && following.iter().all(is_blank);
                let mut reader = OperationReader {
                    format,
                    board,
                    scanner,
                    is_last,
                };
                let numbers_after = following.iter().map(numbers_in).sum();
                self.operations = Some(reader.all(self.number(Field::Count), numbers_after)?);
            }
            (Piece::Field(Field::From), Puzzle::Keypad { keypad, .. }) => {
                let keys: Vec<_> = keypad.keys().map(String::from).collect();
                let keys: Vec<_> = keys.iter().map(String::as_str).collect();
                self.words
                    .push((piece, scanner.one_of(&keys, "the start key")?.1));
            }
            _ => {
                let (number, span) = scanner.number(format_args!("a number for `{piece}`"))?;
                if matches!(piece, Piece::Field(Field::Count)) {
                    within(format.check_length(to_usize(number)), &span)?;
                }
                self.words.push((piece, span));
            }
        }
        Ok(())
    }

    /// The case, in which the format fills in what the input does not say.
    fn case(&mut self, format: &Format, place: &Span) -> Result<(Case, Vec<usize>), Diagnostic> {
        match &format.puzzle {
            Puzzle::Board(board) => {
                let size = self.size(format, board)?;
                let start = self.start.take().or_else(|| board.implied_start(size));
                let start = within(start.ok_or_else(|| other_start().into()), place)?;
                let count = to_usize(self.number(Field::Count).unwrap_or(*format.length.end()));
                let implied =
                    || vec![(Operation::Swipe(format.swipes[0]), place.range.start); count];
                let (operations, offsets) = self
                    .operations
                    .take()
                    .unwrap_or_else(implied)
                    .into_iter()
                    .unzip();
                Ok((Case::Board(Replay { start, operations }), offsets))
            }
            &Puzzle::Keypad {
                ref keypad,
                modulus,
            } => {
                let keys = |span: &Span| Keys {
                    names: span.as_str().into(),
                    span: span.clone(),
                };
                let level = self.number(Field::Level).unwrap_or_default();
                let count = Count {
                    level,
                    from: self.word(Field::From).map(keys),
                    modulus,
                };
                Ok((Case::Keypad(keypad.clone(), count), Vec::new()))
            }
        }
    }

    fn word(&self, field: Field) -> Option<&Span> {
        let is_field = |piece: &Piece| matches!(*piece, Piece::Field(own) if own == field);
        self.words
            .iter()
            .find(|(piece, _)| is_field(piece))
            .map(|(_, span)| span)
    }

    fn number(&self, field: Field) -> Option<u64> {
        self.word(field)
            .map(|span| span.as_str().parse().unwrap_or(u64::MAX))
    }

    /// The size that the input has given so far, if the format allows it.
    fn size(&self, format: &Format, board: &BoardFormat) -> Result<(usize, usize), Diagnostic> {
        let [rows, columns] = [Field::Rows, Field::Columns].map(|it| self.number(it).map(to_usize));
        let size = board.implied_size(rows, columns);
        if let Some(span) = self.word(Field::Rows).or(self.word(Field::Columns)) {
            within(format.check_size(board, size), span)?;
        }
        Ok(size)
    }
}

/// Reads a board that is written a row to a line, or all on one line.
fn read_board(
    format: &Format,
    board: &BoardFormat,
    scanner: &mut Scanner,
    (rows, columns): (usize, usize),
    following: &[Piece],
) -> Result<Board, Diagnostic> {
    let ends_line = |next: &Piece| matches!(next, Piece::Text(text) if text.starts_with('\n'));
    let line_goes_on = !following.first().is_none_or(ends_line);
    let cells_on = |line: &Span| line.as_str().split_whitespace().count();
    let is_flat = rows > 1 && cells_on(&scanner.rest_of_line()) >= rows * columns;
    let mut tiles = Vec::new();
    for row in 1..=rows {
        let line = scanner.rest_of_line();
        let (cells, may_go_on) = (cells_on(&line), row == rows && line_goes_on);
        let is_ragged = cells != columns && !(may_go_on && cells > columns);
        let is_numbers = line
            .as_str()
            .chars()
            .all(|c| c.is_ascii_digit() || c.is_whitespace());
        if !is_flat && is_ragged && cells > 0 && (is_numbers || format.tiles.is_some()) {
            let (has, due) = (counted(cells, "cell"), counted(columns, "column"));
            let message = format!("this row has {has}, but the board has {due}");
            let error = bad_input(
                message,
                &line,
                &format!("expected {}", counted(columns, "cell")),
            );
            let help = "if the board has another size, give it with `--size`";
            return Err(if format.gives_size() {
                error
            } else {
                error.with_help(help)
            });
        }
        for column in 1..=columns {
            let what = format_args!("the cell in row {row}, column {column}");
            let (tile, span) = scanner.tile(format.tiles.as_deref(), what)?;
            if !tile.is_empty() {
                within(check_tile(board, tile), &span)?;
            }
            tiles.push(tile);
        }
    }
    Ok(Board::new(columns, tiles))
}
