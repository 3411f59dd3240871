//! A grid as the statements use it: as a board, or as a layout.

use super::content::Holds;
use super::meaning::{self, Meaning};
use super::reading::GridText;
use super::scanned::Grid;
use super::{cause, headers, rewrite, surroundings};
use crate::board::{Board, MAX_SIDE};
use crate::keypad::Layout;
use crate::language::diagnostic::{Diagnostic, Fix};
use crate::language::syntax::command::{Command, Expected, Start};
use crate::language::syntax::error::{GridError, Habit};
use crate::language::syntax::grammar::{self, Rule};
use crate::language::syntax::statement::Statement;

/// Every board that some rows may mean, the likeliest first. They are no script, so they have no comments.
pub(crate) fn boards(rows: &str) -> Vec<Board> {
    let text = GridText {
        written: rows,
        plain: rows.to_owned(),
        holds: Holds::Tiles,
    };
    let readings = meaning::readings(&text);
    let mut meanings = meaning::meanings(&readings, &text);
    if meanings.is_empty() {
        meanings = meaning::meanings(&headers::retries(&text, &readings), &text);
    }
    meanings.iter().map(Meaning::board).collect()
}

/// What `ops check` says of a statement's grid, if that is one row that looks meant as a square.
pub(crate) fn flat_grid_warning(statement: &Statement) -> Option<Diagnostic> {
    let is_flat = |board: &Board| board.rows() == 1 && board.columns() >= 9;
    let expected = statement.expectation().map(|it| &it.condition.value);
    let holds = match (statement.command()?, expected) {
        (Command::Init(Start::Grid(board)), _) | (_, Some(Expected::Board(board)))
            if is_flat(board) =>
        {
            Holds::Tiles
        }
        (Command::Layout(layout), _) if layout.rows().count() == 1 => Holds::Keys,
        _ => return None,
    };
    let grid = Grid::at(&statement.grid()?, holds)?;
    let row = grid
        .meaning()
        .ok()
        .filter(|meaning| meaning.rows() == 1 && !meaning.are_lists)?;
    let (cells, side) = (row.columns, row.columns.isqrt());
    let is_square = side >= 3 && side * side == cells;
    let square = Meaning {
        columns: side,
        assumption: "it is a square",
        ..row.clone()
    };
    let own_brackets = format!("[{}]", rewrite::one_line(&row, holds));
    let as_row = Fix::possible("if it is one row, give it brackets of its own")
        .replace(&grid.span(), own_brackets);
    let fixes = is_square
        .then(|| rewrite::choice(&grid, &square))
        .into_iter()
        .chain([as_row]);
    (is_square || holds == Holds::Tiles && cells.abs_diff(16) == 1)
        .then(|| GridError::Flat(cells).at(&grid.span()).with_fixes(fixes))
}

impl Grid {
    pub fn layout(&self) -> Result<Layout, Diagnostic> {
        Ok(self.unmistakable_meaning()?.layout())
    }

    pub fn board(&self) -> Result<Board, Diagnostic> {
        Ok(self.unmistakable_meaning()?.board())
    }

    /// The same after `init`, where one or two numbers may also be a size.
    pub fn start_board(&self) -> Result<Board, Diagnostic> {
        if let Some(error) = self.as_size() {
            return Err(error);
        }
        // One number below it is more likely a count of operations than a board.
        let meaning = self.unmistakable_meaning()?;
        if self
            .tokens
            .iter()
            .filter(|token| !token.ends_line())
            .count()
            == 1
        {
            return Err(GridError::OneCell
                .at(&self.span())
                .with_fix(self.as_row(meaning)));
        }
        Ok(meaning.board())
    }

    fn meaning(&self) -> Result<Meaning, Diagnostic> {
        let text = self.to_read();
        let mut meanings = meaning::all(&text);
        if let Some(error) = surroundings::mistake(self, &meanings) {
            return Err(error);
        }
        if meaning::only(&meanings).is_none() {
            return Err(cause::report(self, &text));
        }
        Ok(meanings.remove(0))
    }

    /// Without brackets, 1, 15 or 17 cells on the statement's line are more likely a slip than a row.
    fn unmistakable_meaning(&self) -> Result<Meaning, Diagnostic> {
        let meaning = self.meaning()?;
        let is_marked = self.has_any(&[Rule::open, Rule::bar, Rule::slash]);
        let error = match (meaning.rows(), meaning.columns) {
            _ if is_marked || !self.is_inline() => return Ok(meaning),
            (1, 1) => GridError::OneCell,
            (1, cells @ (15 | 17)) => GridError::NearlySixteen(cells),
            _ => return Ok(meaning),
        };
        Err(error.at(&self.span()).with_fix(self.as_row(meaning)))
    }

    fn as_row(&self, meaning: Meaning) -> Fix {
        rewrite::choice(
            self,
            &Meaning {
                assumption: "it is one row",
                ..meaning
            },
        )
    }

    fn as_size(&self) -> Option<Diagnostic> {
        let span = self.span();
        let parts =
            grammar::parts(Rule::size_like, span.as_str()).filter(|_| self.tokens.len() < 10)?;
        let has_sign = parts.clone().any(|part| part.as_rule() == Rule::by);
        let side = |digits: &str| {
            digits
                .parse()
                .ok()
                .filter(|side| (1..=MAX_SIDE).contains(side))
        };
        let sides = parts
            .filter(|part| part.as_rule() == Rule::digits)
            .map(|digits| side(digits.as_str()));
        let sides: Vec<usize> = sides.collect::<Option<_>>()?;
        let is_call = self.text.as_str().starts_with('(');
        let is_row = span.as_str().starts_with('(') && !is_call && !span.as_str().contains(',');
        if sides.len() > 1 && !has_sign && (is_row || !self.is_inline()) {
            return None;
        }
        let written = format!("{}x{}", sides[0], sides[sides.len() - 1]);
        let whole = if self.find(Rule::comment).is_some() {
            &span
        } else {
            &self.text
        };
        let as_size = Fix::rewrite(whole, &format!(" {written}"));
        // A call with two equal numbers is how other languages give a size.
        let is_size = has_sign || is_call && sides.len() == 2 && sides[0] == sides[1];
        Some(match self.meaning().ok().filter(|_| !is_size) {
            None => Habit::SpacedSize
                .at(&span)
                .with_fix(as_size.certain_if(self.is_inline())),
            Some(row) => {
                let title = "if it is the size of an empty board, write an `x`";
                let as_size = Fix {
                    edits: as_size.edits,
                    ..Fix::possible(title)
                };
                GridError::SizeOrRow
                    .at(&span)
                    .with_fixes([as_size, self.as_row(row)])
            }
        })
    }
}
