//! A board that no statement takes: bare rows, or `board = [[2, 0], [4, 8]]`.

use std::sync::Arc;

use super::cause::Cause;
use super::tokens::{LooseStatement, LooseToken, TokenKind, code_before, is_row_line};
use super::trial;
use super::vocabulary::{self, ASSIGNMENTS, DECLARATIONS};
use crate::board::Board;
use crate::language::diagnostic::{Fix, Span};
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::error::Habit;
use crate::language::syntax::grid::{self, CellKind, Grid, is_row};
use crate::language::syntax::keywords::{self, is_among};
use crate::language::syntax::statement::Part;

pub(super) fn stray_board(statement: &LooseStatement) -> Option<Cause> {
    let span = &statement.span;
    let is_docstring = span.as_str().starts_with("\"\"\"");
    let is_rows =
        span.starts_line() && is_row(span.onwards()) && statement.tokens.len() > 1 && !is_docstring;
    if is_rows {
        Some(bare_rows(span))
    } else {
        named_board(statement)
    }
}

fn bare_rows(first_row: &Span) -> Cause {
    // A tab before the first row may be a blank cell, and a line of tabs an empty row.
    let start = grid::start_of_rows(first_row);
    let (grid, end) = scan_from(&start);
    let mut error = Habit::Rows.at(first_row);
    if let Some(grid) = grid
        && can_become_board(&grid)
    {
        let has_several_lines = grid.span().as_str().contains('\n');
        let gap = if has_several_lines { "\n" } else { " " };
        let is_start =
            starts_case(first_row) && grid.board().as_ref().is_ok_and(is_plainly_a_board);
        error = error.with_fixes(fixes(&start, gap, is_start));
    }
    Cause::from(error)
        .setting(Some(Part::Board))
        .covering([first_row.through(&end)])
}

/// Whether a grid is a board, or would be one after a certain fix.
fn can_become_board(grid: &Grid) -> bool {
    match grid.board() {
        Ok(_) => true,
        Err(error) => error.certain_fix().is_some(),
    }
}

fn named_board(statement: &LooseStatement) -> Option<Cause> {
    let name = name_of_board(&statement.tokens)?;
    let name_span = statement.span.through(&name.last()?.span);
    let (grid, end) = scan_from(&name_span.end());
    if !is_meant_as_board(&grid?) {
        return None;
    }
    let is_plain_name = name.iter().all(|token| {
        token.means("board") || token.is_any(DECLARATIONS) || token.kind == TokenKind::Sign
    });
    let gap = if name_span.after().starts_with(char::is_whitespace) {
        ""
    } else {
        " "
    };
    let is_start = is_plain_name && starts_case(&statement.span);
    let error = Habit::Assignment
        .at(&name_span)
        .with_fixes(fixes(&name_span, gap, is_start));
    Some(
        Cause::from(error)
            .setting(Some(Part::Board))
            .covering([statement.span.through(&end)]),
    )
}

/// The tokens that may stand before a grid as its name: `let grid =`, `Board:` or `my board`.
fn name_of_board(tokens: &[LooseToken]) -> Option<&[LooseToken]> {
    let first = tokens.first()?;
    let is_statement = keywords::starts_statement(&first.text)
        || vocabulary::statement_meant(&first.text).is_some();
    if is_statement && !first.is_any(DECLARATIONS) {
        return None;
    }
    let is_board = first.means("board");
    let sign = tokens
        .iter()
        .position(|token| token.is_any(ASSIGNMENTS) || (is_board && token.is(":")));
    match sign {
        Some(sign) => Some(&tokens[..=sign]),
        None if is_board => Some(&tokens[..1]),
        None if is_title_of_board(tokens) => Some(tokens),
        None => None,
    }
}

/// Whether a line is plain words that end in one for the board, as `Here is my grid:` is.
fn is_title_of_board(tokens: &[LooseToken]) -> bool {
    let words = match tokens {
        [words @ .., colon] if colon.is(":") => words,
        words => words,
    };
    words.iter().all(|word| word.kind == TokenKind::Name)
        && words.last().is_some_and(|last| last.means("board"))
}

/// The grid at an empty span, and the empty span at which the search for it ended.
fn scan_from(start: &Span) -> (Option<Grid>, Span) {
    let mut cursor = Cursor::within(Arc::clone(&start.chunk), start.range.start);
    let grid = grid::scan(&mut cursor, CellKind::Tiles, &mut || {}).unwrap_or_default();
    (grid, cursor.here())
}

/// Whether a named grid is a board. `x = 3` and `moves = ['L', 'U']` scan as grids too.
fn is_meant_as_board(grid: &Grid) -> bool {
    let span = grid.span();
    let has_brackets = span.as_str().contains(['[', '{']);
    match grid.board() {
        Ok(board) => has_brackets || board.rows() > 1,
        Err(_) => has_brackets && span.as_str().contains(|cell: char| cell.is_ascii_digit()),
    }
}

/// The fixes that write `init` or `expect board =`, and then `gap`, at `place`. If the board
/// `is_start` of its case, only `init` makes sense. After operations, it may also be their result.
fn fixes(place: &Span, gap: &str, is_start: bool) -> Vec<Fix> {
    let init = format!("init{gap}");
    if is_start {
        return vec![Fix::certain("start from this board").replace(place, init)];
    }
    let expect = format!("expect board ={gap}");
    vec![
        Fix::rewrite(place, &init).assuming("it is a board to start from"),
        Fix::rewrite(place, &expect).assuming("it is the expected result"),
    ]
}

/// Whether rows can only be a board. One row may be any list of numbers, and in `2 2 / 2 0 / 4 8`
/// the first row may be the size of the rest.
fn is_plainly_a_board(board: &Board) -> bool {
    let rows_below = board.rows() as u64 - 1;
    let starts_with_size =
        board.columns() == 2 && board.cell(1, 1) == Some(rows_below) && board.cell(1, 2) == Some(2);
    rows_below > 0 && !starts_with_size
}

/// Whether no statement stands between a span and the start of its script or its case.
fn starts_case(span: &Span) -> bool {
    let Some(line) = code_before(span).next() else {
        return span.chunk.position(0).line == 1;
    };
    line.ends_with('"')
        && trial::last_statement(line).is_some_and(|last| last.test_name().is_some())
}

/// Whether a line is a row of a grid from which a broken line has cut it off.
pub(crate) fn is_cut_off_row(start: &Span) -> bool {
    // These are the broken line, and the one above it.
    let mut lines_above = code_before(start).take(2);
    start.starts_line() && is_row(start.after()) && lines_above.any(may_lead_to_row)
}

fn may_lead_to_row(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphabetic());
    words.any(|word| is_among(word, &["init", "board", "layout"])) || is_row_line(line)
}
