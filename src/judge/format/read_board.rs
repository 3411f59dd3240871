//! Reading one case of an input for the board.

use super::board::BoardFormat;
use super::definition::{Format, LETTERS};
use super::input_error::{InputError, InputErrorKind, within};
use super::limits::{Inexpressible, check_filled, check_tile, implied_size, require};
use super::scanner::{Scanner, numbers, starts_with, starts_with_word};
use crate::board::{Board, Cell, Direction, Game, MAX_SIDE, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::template::{Field, Piece};
use crate::language::diagnostic::Span;

pub(super) struct BoardReader<'a, 's> {
    format: &'a Format,
    limits: &'a BoardFormat,
    scanner: &'a mut Scanner<'s>,
    /// The case's number in its input, counted from 1.
    index: usize,
    is_last_case: bool,
    rows: Option<usize>,
    columns: Option<usize>,
    count: Option<u64>,
    start: Option<Board>,
    operations: Vec<Operation>,
    /// Where each operation starts.
    offsets: Vec<usize>,
    /// The numbers that the rest of the case must agree with.
    numbers: Vec<(Field, Span)>,
}

impl<'a, 's> BoardReader<'a, 's> {
    pub fn new(
        format: &'a Format,
        limits: &'a BoardFormat,
        scanner: &'a mut Scanner<'s>,
        index: usize,
        cases: usize,
    ) -> Self {
        Self {
            format,
            limits,
            scanner,
            index,
            is_last_case: index == cases,
            rows: None,
            columns: None,
            count: None,
            start: None,
            operations: Vec::new(),
            offsets: Vec::new(),
            numbers: Vec::new(),
        }
    }

    /// The case, which can be played, and the line of each of its operations.
    pub fn read(mut self) -> Result<(Case, Vec<usize>), InputError> {
        let first_word = self.scanner.word_at(self.scanner.offset);
        let pieces = self.format.input.pieces();
        for (index, piece) in pieces.iter().enumerate() {
            let following = &pieces[index + 1..];
            match piece {
                Piece::Text(text) => self.scanner.text(text)?,
                Piece::Field(Field::Operations) => self.operations(following)?,
                Piece::Field(field) if field.is_board() => self.board(following)?,
                Piece::Field(field) => self.number(*field)?,
            }
        }
        if !self.format.input.has(Field::Operations) {
            let count = to_usize(self.count.unwrap_or(*self.format.length.end()));
            self.operations = vec![Operation::Swipe(self.format.swipes[0]); count];
            self.offsets = vec![first_word.range.start; count];
        }
        let size = self.size()?;
        let start = self.start.take().or_else(|| self.limits.implied_start(size));
        let start = within(start.ok_or(Inexpressible::OtherStart), &first_word)?;
        self.check(&start)?;
        let lines = self.offsets.iter().map(|&offset| self.scanner.chunk.position(offset).line);
        Ok((Case::Board(Replay { start, operations: self.operations }), lines.collect()))
    }

    /// The size that the input has given so far, if the format allows it.
    fn size(&self) -> Result<(usize, usize), InputError> {
        let size = implied_size(self.limits, self.rows, self.columns);
        let mut sides = self.numbers.iter().filter(|(field, _)| is_side(*field));
        if let Some((_, first)) = sides.next() {
            let span = sides.next_back().map_or(first.clone(), |(_, last)| first.through(last));
            within(self.format.check_size(self.limits, size, self.format.stated), &span)?;
        }
        Ok(size)
    }

    fn number(&mut self, field: Field) -> Result<(), InputError> {
        let what = match field {
            Field::Rows => "the number of rows".to_owned(),
            Field::Columns => "the number of columns".to_owned(),
            Field::Count => "the number of operations".to_owned(),
            _ => format!("`{field}`"),
        };
        let (number, span) = self.scanner.number(&what)?;
        let actual = to_usize(number);
        match field {
            Field::Rows | Field::Columns if !(1..=MAX_SIDE).contains(&actual) => {
                return Err(InputError { kind: InputErrorKind::Side(what), span });
            }
            Field::Rows => self.rows = Some(actual),
            Field::Columns => self.columns = Some(actual),
            Field::Count => {
                let allowed = self.format.lengths(self.format.stated);
                let is_allowed = allowed.contains(&number);
                within(require(is_allowed, || Inexpressible::Length { actual, allowed }), &span)?;
                self.count = Some(number);
            }
            _ => {}
        }
        self.numbers.push((field, span));
        Ok(())
    }

    /// Reads a board that is written a row to a line, or all on one line.
    fn board(&mut self, following: &[Piece]) -> Result<(), InputError> {
        let line_goes_on = following
            .first()
            .is_some_and(|next| !matches!(next, Piece::Text(text) if text.starts_with('\n')));
        let (rows, columns) = self.size()?;
        let first_row = self.scanner.rest_of_line();
        let cells_on = |line: &Span| line.as_str().split_whitespace().count();
        let is_flat = rows > 1 && cells_on(&first_row) >= rows * columns;
        let mut tiles = Vec::new();
        for row in 1..=rows {
            let line = self.scanner.rest_of_line();
            let (cells, may_go_on) = (cells_on(&line), row == rows && line_goes_on);
            let is_ragged = cells != columns && !(may_go_on && cells > columns);
            let is_numbers = line.as_str().chars().all(|c| c.is_ascii_digit() || c.is_whitespace());
            if !is_flat && is_ragged && cells > 0 && (is_numbers || self.format.tiles.is_some()) {
                let kind = InputErrorKind::RowLength { cells, columns };
                return Err(InputError { kind, span: line });
            }
            for column in 1..=columns {
                let (tile, span) = self.tile(&format!("the cell in row {row}, column {column}"))?;
                if !tile.is_empty() {
                    within(check_tile(self.limits, tile, self.format.stated), &span)?;
                }
                tiles.push(tile);
            }
        }
        within(check_filled(self.limits, self.start.insert(Board::new(columns, tiles))), &first_row)
    }

    fn tile(&mut self, what: &str) -> Result<(Tile, Span), InputError> {
        let Some(words) = &self.format.tiles else {
            let (number, span) = self.scanner.number(what)?;
            return match Tile::new(number) {
                Some(tile) => Ok((tile, span)),
                None => Err(InputError { kind: InputErrorKind::NotATile, span }),
            };
        };
        if let Some((index, span)) = self.scanner.one_of(words) {
            return Ok((self.limits.tiles()[index], span));
        }
        match self.scanner.one_of(&["0"]) {
            Some((_, span)) => Ok((Tile::EMPTY, span)),
            None => Err(self.scanner.error(InputErrorKind::NotAWord(what.to_owned()))),
        }
    }

    fn operations(&mut self, following: &[Piece]) -> Result<(), InputError> {
        let allowed = match self.count {
            Some(count) => count..=count,
            None => self.format.lengths(self.format.stated),
        };
        let is_blank = |piece: &Piece| matches!(piece, Piece::Text(text) if text.trim().is_empty());
        let is_last = self.is_last_case && following.iter().all(is_blank);
        let end = self.scanner.before_last_numbers(self.numbers_in(following));
        self.operations.clear();
        self.offsets.clear();
        loop {
            let (before, read) = (self.scanner.offset, self.operations.len() as u64);
            let (is_enough, is_full) = (read >= *allowed.start(), read == *allowed.end());
            let is_joined = self.skip_join(read == 0, is_enough && !is_last);
            let offset = self.scanner.offset;
            let is_done = offset >= end || (is_full && !is_last);
            let operation =
                if is_joined && !(is_enough && is_done) { self.operation()? } else { None };
            let kind = match operation {
                Some(operation) if !is_full => {
                    self.operations.push(operation);
                    self.offsets.push(offset);
                    continue;
                }
                Some(_) => InputErrorKind::TooMany(allowed),
                None if is_enough && !is_last => {
                    self.scanner.offset = before;
                    return Ok(());
                }
                None if is_enough && (is_done || is_full) => return Ok(()),
                None if offset >= end && *allowed.start() > 1 => {
                    InputErrorKind::TooFew(read, allowed)
                }
                None if is_joined => InputErrorKind::Operation,
                None => InputErrorKind::Join,
            };
            return Err(InputError { kind, span: self.scanner.word_at(offset) });
        }
    }

    /// How many numbers the input ends with. They must not be read as swipes that are spelled as digits.
    fn numbers_in(&self, pieces: &[Piece]) -> usize {
        let (rows, columns) = implied_size(self.limits, self.rows, self.columns);
        let numbers = |piece: &Piece| match piece {
            Piece::Text(text) => numbers(text).count(),
            Piece::Field(field) if field.is_board() => rows * columns,
            Piece::Field(_) => 1,
        };
        if self.format.spells_with_digits() { pieces.iter().map(numbers).sum() } else { 0 }
    }

    /// Skips what stands before an operation, and says whether that is what the format has there.
    /// Operations that share a line end with it, if they may.
    fn skip_join(&mut self, is_first: bool, may_end: bool) -> bool {
        let join = &self.format.join;
        if is_first || self.format.is_default_input() {
            self.skip_separators();
            return true;
        }
        let is_space =
            |c: char| c.is_whitespace() && (c != '\n' || !may_end || join.contains('\n'));
        if join.is_empty() {
            return !self.scanner.rest().starts_with(char::is_whitespace);
        }
        self.scanner.skip(is_space);
        let is_joined = self.scanner.rest().starts_with(join.trim());
        if is_joined {
            self.scanner.offset += join.trim().len();
            self.scanner.skip(is_space);
        }
        is_joined
    }

    /// A list of operations that was written as a script may have commas, semicolons and comments.
    fn skip_separators(&mut self) {
        let is_script = self.format.is_default_input();
        loop {
            self.scanner.skip(|c| c.is_whitespace() || (is_script && ",;()".contains(c)));
            if !(is_script && self.scanner.rest().starts_with('#')) {
                return;
            }
            self.scanner.skip(|c| c != '\n');
        }
    }

    fn operation(&mut self) -> Result<Option<Operation>, InputError> {
        let offset = self.scanner.offset;
        if let Some((direction, length)) = swipe(self.format, self.scanner.rest()) {
            self.scanner.offset += length;
            within(self.format.check_swipe(direction), &self.scanner.span_from(offset))?;
            return Ok(Some(Operation::Swipe(direction)));
        }
        if !(self.format.allows_puts() && self.scanner.keyword("P")) {
            return Ok(None);
        }
        let mut coordinate = |what| {
            self.skip_separators();
            self.scanner.number(what).map(|(number, _)| to_usize(number))
        };
        let cell =
            Cell::new(coordinate("the row of the `P`")?, coordinate("the column of the `P`")?);
        self.skip_separators();
        let (tile, span) = self.tile("the tile of the `P`")?;
        within(check_tile(self.limits, tile, self.format.stated), &span)?;
        Ok(Some(Operation::Put(cell, tile)))
    }

    fn check(&self, start: &Board) -> Result<(), InputError> {
        let mut game = Game::new(start.clone());
        for (field, span) in &self.numbers {
            let actual = match field {
                Field::Index => self.index.to_string(),
                Field::Count => self.operations.len().to_string(),
                _ => field.of(&game).unwrap_or_default(),
            };
            InputError::unless_equal(*field, span, actual)?;
        }
        let error = |index: usize, kind| {
            Err(InputError { kind, span: self.scanner.word_at(self.offsets[index]) })
        };
        let is_off_board = |operation: &_| matches!(*operation, Operation::Put(cell, _) if start.get(cell).is_none());
        if let Some(index) = self.operations.iter().position(is_off_board) {
            return error(index, InputErrorKind::OffBoard { size: start.size() });
        }
        if self.format.has_standard_rule()
            && let Err((index, _)) = game.apply_all(&self.operations)
        {
            return error(index, InputErrorKind::TileOverflow);
        }
        Ok(())
    }
}

fn is_side(field: Field) -> bool {
    matches!(field, Field::Rows | Field::Columns)
}

/// The swipe that a text starts with, and its length.
fn swipe(format: &Format, text: &str) -> Option<(Direction, usize)> {
    let spelling = |direction: Direction| format.spellings[direction as usize].as_str();
    let is_next = if format.join.is_empty() { starts_with } else { starts_with_word };
    let matching = Direction::ALL.into_iter().filter(|&swipe| is_next(text, spelling(swipe)));
    match matching.max_by_key(|&swipe| (spelling(swipe).len(), text.starts_with(spelling(swipe)))) {
        Some(direction) => Some((direction, spelling(direction).len())),
        None if format.spellings == LETTERS => script_swipe(text),
        None => None,
    }
}

/// A swipe by its name, or the first of several letters that run together, with its length.
fn script_swipe(text: &str) -> Option<(Direction, usize)> {
    /// Looking no further keeps a word of millions of letters from taking quadratic time.
    const LOOKAHEAD: usize = 8;
    let named = Direction::ALL.into_iter().find(|swipe| starts_with_word(text, swipe.name()));
    let mut word = text.bytes().take(LOOKAHEAD).take_while(u8::is_ascii_alphanumeric);
    match named {
        Some(direction) => Some((direction, direction.name().len())),
        None if word.all(|letter| Direction::from_letter(letter).is_some()) => {
            Some((Direction::from_letter(text.bytes().next()?)?, 1))
        }
        None => None,
    }
}
