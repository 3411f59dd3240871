//! Reading an input back by its template. Any white space will do where the template has some.

use std::sync::Arc;

use super::input_error::{InputError, InputErrorKind};
use super::scanner::{Scanner, numbers, starts_with_word};
use super::{Inexpressible, LETTERS};
use crate::board::{Board, Cell, Direction, Game, MAX_SIDE, Operation, OperationError};
use crate::judge::generate::{
    BoardPlan, Case, MAX_OPERATIONS, Plan, Puzzle, Replay, max_level, to_usize,
};
use crate::judge::template::{Field, Piece};
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::source::{Source, not_text};
use crate::language::syntax::Count;

/// Enough for the most operations that a case may have.
const MAX_INPUT_BYTES: usize = 256 << 20;

impl Plan {
    /// The case that an input describes. It can be played.
    pub fn read(&self, source: Source) -> Result<Case, Diagnostic> {
        self.read_with_lines(source).map(|(case, _)| case)
    }

    /// The case that an input describes, and the line of each of its operations.
    pub fn read_with_lines(&self, source: Source) -> Result<(Case, Vec<usize>), Diagnostic> {
        let chunk = Arc::new(source.read_up_to(MAX_INPUT_BYTES)?);
        if chunk.content().contains('\0') {
            return Err(not_text(&Span::new(&chunk, 0..0)));
        }
        let mut scanner = Scanner { chunk: &chunk, offset: 0 };
        let result = match &self.puzzle {
            Puzzle::Board(plan) => BoardReader::new(self, plan, scanner).read(),
            Puzzle::Keypad { keypad, modulus } => {
                self.read_level(&mut scanner, *modulus).map(|level| {
                    let count = Count { level, from: None, modulus: *modulus };
                    (Case::Keypad(keypad.clone(), count), Vec::new())
                })
            }
        };
        result.map_err(|error| error.report(&self.format))
    }

    fn read_level(&self, scanner: &mut Scanner, modulus: Option<u64>) -> Result<u64, InputError> {
        let mut levels = 1..=max_level(modulus);
        for piece in self.format.input.pieces() {
            if let Piece::Text(text) = piece {
                scanner.text(text)?;
            } else {
                let (level, _) = scanner.number_in("the level", levels)?;
                levels = level..=level;
            }
        }
        scanner.end().map(|()| *levels.start())
    }
}

struct BoardReader<'a> {
    plan: &'a Plan,
    board_plan: &'a BoardPlan,
    scanner: Scanner<'a>,
    rows: Option<usize>,
    columns: Option<usize>,
    count: Option<usize>,
    start: Option<Board>,
    operations: Vec<Operation>,
    /// Where each operation starts.
    offsets: Vec<usize>,
    /// The numbers that the rest of the input must agree with.
    stated: Vec<(Field, Span)>,
}

impl<'a> BoardReader<'a> {
    fn new(plan: &'a Plan, board_plan: &'a BoardPlan, scanner: Scanner<'a>) -> Self {
        Self {
            plan,
            board_plan,
            scanner,
            rows: None,
            columns: None,
            count: None,
            start: None,
            operations: Vec::new(),
            offsets: Vec::new(),
            stated: Vec::new(),
        }
    }

    fn read(mut self) -> Result<(Case, Vec<usize>), InputError> {
        let format = &self.plan.format;
        let pieces = format.input.pieces();
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) => self.scanner.text(text)?,
                Piece::Field(Field::Board) => self.start = Some(self.board(&pieces[index + 1..])?),
                Piece::Field(Field::Operations) => self.operations(&pieces[index + 1..])?,
                Piece::Field(field) => self.number(*field)?,
            }
        }
        self.scanner.end()?;
        if !format.input.has(Field::Operations) {
            let count = self.count.unwrap_or_else(|| to_usize(*self.plan.length.end()));
            self.operations = vec![Operation::Swipe(format.swipes[0]); count];
            self.offsets = vec![0; count];
        }
        let (rows, columns) = self.size();
        let start =
            self.start.take().or_else(|| Plan::implied_start(self.board_plan, rows, columns));
        let start = start.ok_or_else(|| InputError {
            kind: InputErrorKind::Inexpressible(Inexpressible::OtherStart),
            span: self.scanner.word_at(0),
        })?;
        self.check(&start)?;
        let lines = self.offsets.iter().map(|&offset| self.scanner.chunk.position(offset).line);
        Ok((Case::Board(Replay { start, operations: self.operations }), lines.collect()))
    }

    /// Where an input gives one side of a square board, that is the other too.
    fn size(&self) -> (usize, usize) {
        let usual = &self.board_plan.start;
        let side = self.rows.or(self.columns).filter(|_| usual.rows() == usual.columns());
        (
            self.rows.or(side).unwrap_or(usual.rows()),
            self.columns.or(side).unwrap_or(usual.columns()),
        )
    }

    fn number(&mut self, field: Field) -> Result<(), InputError> {
        let (what, range, slot) = match field {
            Field::Rows => ("the number of rows", 1..=MAX_SIDE as u64, &mut self.rows),
            Field::Columns => ("the number of columns", 1..=MAX_SIDE as u64, &mut self.columns),
            Field::Count => ("the number of operations", 0..=MAX_OPERATIONS, &mut self.count),
            _ => {
                self.stated.push((field, self.scanner.digits(&format!("`{field}`"))?));
                return Ok(());
            }
        };
        let (number, span) = self.scanner.number_in(what, range)?;
        *slot = Some(to_usize(number));
        self.stated.push((field, span));
        Ok(())
    }

    /// Reads a board that is written a row to a line, or all on one line.
    fn board(&mut self, following: &[Piece]) -> Result<Board, InputError> {
        let line_goes_on = following
            .first()
            .is_some_and(|next| !matches!(next, Piece::Text(text) if text.starts_with('\n')));
        let (rows, columns) = self.size();
        let cells_on = |line: &Span| line.as_str().split_whitespace().count();
        let is_flat = rows > 1 && cells_on(&self.scanner.rest_of_line()) >= rows * columns;
        let mut tiles = Vec::new();
        for row in 1..=rows {
            let line = self.scanner.rest_of_line();
            let (cells, may_go_on) = (cells_on(&line), row == rows && line_goes_on);
            let is_ragged = cells != columns && !(may_go_on && cells > columns);
            let is_numbers = line.as_str().chars().all(|c| c.is_ascii_digit() || c.is_whitespace());
            if !is_flat && is_ragged && cells > 0 && is_numbers {
                return Err(InputError {
                    kind: InputErrorKind::RowLength { cells, columns },
                    span: line,
                });
            }
            for column in 1..=columns {
                let what = format!("the cell in row {row}, column {column}");
                tiles.push(self.scanner.tile(&what)?);
            }
        }
        Ok(Board::new(columns, tiles))
    }

    fn operations(&mut self, following: &[Piece]) -> Result<(), InputError> {
        let allows_puts = self.plan.allows_puts();
        // With no `P` to pad a case with, its length is part of the format.
        let lengths = match self.count {
            Some(count) => count as u64..=count as u64,
            None if allows_puts || self.plan.format.input.has(Field::Count) => 0..=MAX_OPERATIONS,
            None => self.plan.length.clone(),
        };
        let end = self.scanner.before_last_numbers(self.numbers_in(following));
        let is_last = following
            .iter()
            .all(|piece| matches!(piece, Piece::Text(text) if text.trim().is_empty()));
        self.operations.clear();
        self.offsets.clear();
        loop {
            self.skip_separators();
            let (offset, read) = (self.scanner.offset, self.operations.len() as u64);
            let is_enough = read >= *lengths.start();
            if is_enough && (offset >= end || (read == *lengths.end() && !is_last)) {
                return Ok(());
            }
            let operation = match self.swipe()? {
                Some(direction) => Operation::Swipe(direction),
                None if allows_puts && self.scanner.keyword("P") => self.put()?,
                None if is_enough && (!is_last || read == *lengths.end()) => return Ok(()),
                None => return Err(self.scanner.error(InputErrorKind::Operation { allows_puts })),
            };
            if read == *lengths.end() {
                let kind = InputErrorKind::TooMany { allowed: lengths };
                return Err(InputError { kind, span: self.scanner.word_at(offset) });
            }
            self.operations.push(operation);
            self.offsets.push(offset);
        }
    }

    /// How many numbers these pieces take. They must not be read as swipes that are spelled as digits.
    fn numbers_in(&self, pieces: &[Piece]) -> usize {
        let (rows, columns) = self.size();
        let numbers = |piece: &Piece| match piece {
            Piece::Text(text) => numbers(text).count(),
            Piece::Field(Field::Board) => rows * columns,
            Piece::Field(_) => 1,
        };
        let is_numeric = |spelling: &String| spelling.starts_with(|c: char| c.is_ascii_digit());
        if self.plan.format.spellings.iter().any(is_numeric) {
            pieces.iter().map(numbers).sum()
        } else {
            0
        }
    }

    /// A list of operations that was written as a script may have commas, semicolons and comments.
    fn skip_separators(&mut self) {
        let is_script = self.plan.format.is_default_input();
        loop {
            self.scanner.skip(|c| c.is_whitespace() || (is_script && ",;()".contains(c)));
            if !(is_script && self.scanner.rest().starts_with('#')) {
                return;
            }
            self.scanner.skip(|c| c != '\n');
        }
    }

    fn swipe(&mut self) -> Result<Option<Direction>, InputError> {
        let (format, offset) = (&self.plan.format, self.scanner.offset);
        let rest = self.scanner.rest();
        let spelling = |direction: Direction| format.spellings[direction as usize].as_str();
        let matching =
            Direction::ALL.into_iter().filter(|&swipe| starts_with_word(rest, spelling(swipe)));
        let best = matching
            .max_by_key(|&swipe| (spelling(swipe).len(), rest.starts_with(spelling(swipe))));
        let found = match best {
            Some(direction) => Some((direction, spelling(direction).len())),
            None if format.spellings == LETTERS => script_swipe(rest),
            None => None,
        };
        let Some((direction, length)) = found else { return Ok(None) };
        if !format.swipes.contains(&direction) {
            let span = self.scanner.span(offset..offset + length);
            return Err(InputError { kind: InputErrorKind::Direction(direction), span });
        }
        self.scanner.offset += length;
        Ok(Some(direction))
    }

    fn put(&mut self) -> Result<Operation, InputError> {
        let mut coordinate = |what| {
            self.skip_separators();
            let digits = self.scanner.digits(what)?;
            Ok(digits.as_str().parse().unwrap_or(usize::MAX))
        };
        let cell =
            Cell::new(coordinate("the row of the `P`")?, coordinate("the column of the `P`")?);
        self.skip_separators();
        Ok(Operation::Put(cell, self.scanner.tile("the tile of the `P`")?))
    }

    fn check(&self, start: &Board) -> Result<(), InputError> {
        let mut game = Game::new(start.clone());
        for (field, span) in &self.stated {
            let actual = field.of(&game).unwrap_or_else(|| self.operations.len().to_string());
            if span.as_str().trim_start_matches('0') != actual.trim_start_matches('0') {
                let kind = InputErrorKind::Inconsistent { field: *field, actual };
                return Err(InputError { kind, span: span.clone() });
            }
        }
        game.apply_all(&self.operations).map_err(|(index, error)| InputError {
            kind: match error {
                OperationError::OffBoard => InputErrorKind::OffBoard { size: start.size() },
                _ => InputErrorKind::TileOverflow,
            },
            span: self.scanner.word_at(self.offsets[index]),
        })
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
