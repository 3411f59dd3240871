//! Reading the `{board}` of an input, which has a row to a line, or is all on one line.

use super::form::InputForm;
use super::scanner::{Scanner, bad_input, broken_limit};
use crate::board::{Board, Tile};
use crate::judge::format::limits::check_tile;
use crate::judge::format::puzzle::BoardFormat;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, Span};

pub(super) struct BoardReader<'a, 'text> {
    pub form: InputForm<'a>,
    pub board_format: &'a BoardFormat,
    pub scanner: &'a mut Scanner<'text>,
    pub rows: usize,
    pub columns: usize,
    /// Whether the template has more on the line of the last row, as in `{board} {ops}`.
    pub last_line_goes_on: bool,
}

impl BoardReader<'_, '_> {
    pub fn read(mut self) -> Result<Board, Diagnostic> {
        let on_first_line = count_words(&self.scanner.rest_of_line());
        let is_on_one_line = self.rows > 1 && on_first_line >= self.rows * self.columns;
        let mut tiles = Vec::new();
        for row in 1..=self.rows {
            if !is_on_one_line {
                self.check_row_length(row)?;
            }
            for column in 1..=self.columns {
                tiles.push(self.read_cell(row, column)?);
            }
        }
        Ok(Board::new(self.columns, tiles))
    }

    fn read_cell(&mut self, row: usize, column: usize) -> Result<Tile, Diagnostic> {
        let what = format_args!("the cell in row {row}, column {column}");
        let (tile, span) = self
            .scanner
            .take_tile(self.form.spelling.tile_words, what)?;
        if !tile.is_empty() {
            check_tile(self.board_format, tile).map_err(|fault| broken_limit(&fault, &span))?;
        }
        Ok(tile)
    }

    /// Refuses a line with too few or too many cells, which would shift all those after it.
    fn check_row_length(&self, row: usize) -> Result<(), Diagnostic> {
        let line = self.scanner.rest_of_line();
        let cells = count_words(&line);
        let may_be_longer = row == self.rows && self.last_line_goes_on;
        let fits = cells == self.columns || (may_be_longer && cells > self.columns);
        // A line that is no row at all gets a better error from its first wrong word.
        if fits || !self.looks_like_row(line.as_str()) {
            return Ok(());
        }
        let message = format!(
            "this row has {}, but the board has {}",
            counted(cells, "cell"),
            counted(self.columns, "column")
        );
        let label = format!("expected {}", counted(self.columns, "cell"));
        let error = bad_input(message, &line, &label);
        if self.form.limits.gives_size() {
            return Err(error);
        }
        Err(error.with_help("if the board has another size, give it with `--size`"))
    }

    fn looks_like_row(&self, line: &str) -> bool {
        let has_only_numbers = line
            .chars()
            .all(|character| character.is_ascii_digit() || character.is_whitespace());
        !line.is_empty() && (has_only_numbers || self.form.spelling.tile_words.is_some())
    }
}

fn count_words(line: &Span) -> usize {
    line.as_str().split_whitespace().count()
}
