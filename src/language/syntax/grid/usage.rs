//! The statements that end in a grid.

use std::sync::Arc;

use super::error::{Ambiguity, GridError, Reading};
use super::piece::{Piece, cells_in, trimmed};
use super::{Grid, Holds, Row, scan};
use crate::board::{Board, MAX_SIDE};
use crate::language::diagnostic::wording::{closest, joined};
use crate::language::diagnostic::{Code, Diagnostic, Fix, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::lower::EXPECT_USAGE;
use crate::language::syntax::{
    Command, Comparison, Condition, Expectation, Expected, Query, Start, Statement, mistake,
};

/// The statement that a grid belongs to.
#[derive(Clone, Copy)]
pub(crate) enum GridUse {
    Init,
    Layout,
    Expect(Comparison),
}

impl GridUse {
    /// Reads the grid at the cursor, and completes the statement with it.
    pub fn read(
        self,
        cursor: &mut Cursor,
        before_read: &mut dyn FnMut(),
    ) -> Result<Command, Diagnostic> {
        Ok(match self {
            Self::Init => Command::Init(start(cursor, before_read)?),
            Self::Layout => {
                const USAGE: &str = "write `remote`, `phone`, or keys as in `[1 2 / 3 .]`";
                let grid = scan::grid(cursor, Holds::Keys, before_read)?;
                let grid = grid.ok_or_else(|| missing(cursor, "the layout", USAGE))?;
                Command::Layout(grid.layout().map_err(|error| grid.report(error))?)
            }
            Self::Expect(comparison) => {
                let (board, value_span) = compared_board(cursor, EXPECT_USAGE, before_read)?;
                let condition =
                    Condition { query: Query::Board, comparison, value: Expected::Board(board) };
                Command::Expect(Expectation { condition, value_span })
            }
        })
    }
}

/// The grid after `board =`, and where it is written.
pub(crate) fn compared_board(
    cursor: &mut Cursor,
    usage: &str,
    before_read: &mut dyn FnMut(),
) -> Result<(Board, Span), Diagnostic> {
    let grid = scan::grid(cursor, Holds::Tiles, before_read)?;
    let grid = grid.ok_or_else(|| missing(cursor, "the grid", usage))?;
    let board = grid.reject_unmarked_row().and_then(|()| grid.board());
    Ok((board.map_err(|error| grid.report(error))?, grid.span))
}

/// What `ops check` says of a grid that is one row of 9, 25, 36, ... cells.
pub(crate) fn warning(statement: &Statement) -> Option<Diagnostic> {
    let after_words = |count: usize| {
        let first = grammar::token(&statement.span.chunk, statement.span.range.start);
        grammar::tokens_from(first).nth(count - 1).map(|word| word.end())
    };
    let is_flat = |board: &Board| board.rows() == 1 && board.columns() >= 9;
    let (offset, holds) = match statement.command()? {
        Command::Init(Start::Grid(board)) if is_flat(board) => (after_words(1)?, Holds::Tiles),
        Command::Layout(layout) if layout.rows().count() == 1 => (after_words(2)?, Holds::Keys),
        Command::Expect(Expectation {
            condition: Condition { value: Expected::Board(board), .. },
            value_span,
        }) if is_flat(board) => (value_span.range.start, Holds::Tiles),
        _ => return None,
    };
    let mut cursor = Cursor::within(Arc::clone(&statement.span.chunk), offset);
    let grid = scan::grid(&mut cursor, holds, &mut || {}).ok()??;
    let cells = grid.rows().ok()?.concat();
    let side = cells.len().isqrt();
    if side < 3 || side * side != cells.len() || grid.has_inner_brackets() {
        return None;
    }
    let square: Vec<Row> = cells.chunks(side).map(<[Piece]>::to_vec).collect();
    let mut row = grid.reading("for one row, give it brackets of its own", &[cells]);
    row.grid = row.grid.map(|row| format!("[{row}]"));
    let fixes =
        [grid.reading("mark the rows", &square), row].map(|reading| grid.rewriting(&reading));
    let warning = GridError::FlatSquare(grid.span, side).into();
    Some(fixes.into_iter().flatten().fold(warning, Diagnostic::with_fix))
}

fn missing(cursor: &Cursor, what: &str, usage: &str) -> Diagnostic {
    mistake::missing(&grammar::token(&cursor.chunk, cursor.offset), what).with_default_help(usage)
}

/// What follows `init`, if it is not `empty` or a size.
fn start(cursor: &mut Cursor, before_read: &mut dyn FnMut()) -> Result<Start, Diagnostic> {
    let origin = cursor.offset;
    let Some(grid) = scan::grid(cursor, Holds::Tiles, before_read)? else {
        cursor.ended_in_grid = false;
        return Ok(Start::Puzzle);
    };
    // One cell on the next line is more likely a count of operations, say, than a board.
    if !grid.is_inline() && matches!(trimmed(&grid.pieces), [only] if only.is_cell()) {
        cursor.offset = origin;
        return Ok(Start::Puzzle);
    }
    if let Some(error) = grid.as_size() {
        return Err(error);
    }
    let board = grid.reject_unmarked_row().and_then(|()| grid.board());
    board.map(Start::Grid).map_err(|error| {
        let error = grid.report(error);
        match grid.as_unknown_word() {
            Some(word) if error.details().fixes.is_empty() => word,
            Some(word) => error.details().fixes.iter().cloned().fold(word, Diagnostic::with_fix),
            None => error,
        }
    })
}

impl Grid {
    /// The report for `4 4`, `(4, 4)` or `4 x 4`, which look meant as the size of a board.
    fn as_size(&self) -> Option<Diagnostic> {
        let text = self.span.as_str();
        let is_call = self.lead_end == self.span.range.start;
        let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
        let inner = inner.filter(|inner| is_call || inner.contains(',') || !inner.contains(' '));
        let inner = inner.unwrap_or(text).trim();
        if !self.is_inline() || !inner.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        let is_digit = |sign: char| sign.is_ascii_digit();
        let numbers = inner.split(|sign| !is_digit(sign)).filter(|part| !part.is_empty());
        let sides: Vec<usize> = numbers.map(|digits| digits.parse().unwrap_or(0)).collect();
        let size = match sides[..] {
            _ if !sides.iter().all(|side| (1..=MAX_SIDE).contains(side)) => None,
            [side] => Some(format!("{side}x{side}")),
            [rows, columns] => Some(format!("{rows}x{columns}")),
            _ => None,
        };
        let fix =
            size.map(|size| self.replacing(format!("for an empty board, write `{size}`"), &size));
        let signs = inner.replace(|sign: char| is_digit(sign) || sign.is_whitespace(), "");
        if ["x", "xx", "*", "by"].contains(&&*signs.to_ascii_lowercase())
            && sides.len() <= 3
            && cells_in(&self.pieces).len() <= 3
        {
            let fix = fix.filter(|_| sides.len() == 2).map(|fix| Fix { is_certain: true, ..fix });
            let error = Diagnostic::from(GridError::NotASize(self.span.clone()));
            return Some(fix.into_iter().fold(error, Diagnostic::with_fix));
        }
        let fix = fix.filter(|_| signs.is_empty() || signs == ",")?;
        let row = self.reading(
            "for one row of tiles, write it in square brackets",
            &[cells_in(&self.pieces)],
        );
        // A call with two equal numbers is how other languages give a size.
        let is_size = self.board().is_err() || is_call && sides.len() == 2 && sides[0] == sides[1];
        let readings = if is_size { Vec::new() } else { vec![row] };
        let error = GridError::Ambiguous(self.span.clone(), Ambiguity::SizeOrRow, readings);
        let mut fixes = self.fixes(&error);
        fixes.insert(0, Fix { is_certain: is_size, ..fix });
        Some(fixes.into_iter().fold(error.into(), Diagnostic::with_fix))
    }

    /// A word that is better explained as a wrong name for a board than as a wrong cell.
    fn as_unknown_word(&self) -> Option<Diagnostic> {
        const USAGE: &str = "write `init`, `init empty`, a size as in `init 3x5`, or a grid";
        let first = self.pieces.iter().find(|piece| !piece.is(Rule::tabs))?;
        let word = self.span_of(*first);
        let is_word = first.is(Rule::cell_word) && word.as_str().starts_with(char::is_alphabetic);
        if !is_word || word.indent().is_some() {
            return None;
        }
        let error = mistake::unknown_word(&word, "board", &["empty"]);
        let is_explained =
            error.is(Code::OddCharacter) || closest(word.as_str(), ["empty"]).is_some();
        Some(if is_explained { error } else { error.with_help(USAGE) })
    }

    /// Cells on the statement's line, without brackets, that are unlikely to be meant as one row.
    fn reject_unmarked_row(&self) -> Result<(), GridError> {
        if !self.is_inline() || self.has(Rule::open) {
            return Ok(());
        }
        let rows = self.rows()?;
        if let Some(&sign) = self.pieces.iter().find(|piece| piece.is(Rule::grid_semicolon)) {
            let reading =
                Reading { is_certain: true, ..self.reading("put the grid in brackets", &rows) };
            return Err(GridError::NeedsBrackets(self.span_of(sign), reading));
        }
        let ([row], false) = (&rows[..], self.has(Rule::slash) || self.has(Rule::bar)) else {
            return Ok(());
        };
        let mut readings = vec![self.reading("for one row, write it in brackets", &rows)];
        let ambiguity = match row[..] {
            [number] if matches!(number.rule, Rule::cell_number | Rule::cell_empty) => {
                let grid = Some(format!(
                    "[{}]",
                    joined(self.text(number).chars().take(MAX_SIDE + 1), " ")
                ));
                let digits =
                    Reading { title: "put spaces between the cells", grid, is_certain: false };
                readings.extend(
                    (self.text(number).parse::<u64>().is_ok_and(|value| value > 9))
                        .then_some(digits),
                );
                Ambiguity::OneCell
            }
            _ if row.len().abs_diff(16) == 1 => Ambiguity::NearlySixteen(row.len()),
            _ => return Ok(()),
        };
        Err(GridError::Ambiguous(self.span.clone(), ambiguity, readings))
    }
}
