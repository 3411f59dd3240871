//! Rows and columns that are pasted with a board but are not part of it.

use super::error::{Ambiguity, Extra, GridError, Reading};
use super::lines::Lines;
use super::piece::{Piece, cells_in};
use super::{Grid, Holds, Row, cells, is_rectangle, is_square, line_kind};
use crate::board::MAX_SIDE;
use crate::language::syntax::count_line;
use crate::language::syntax::grammar::Rule;

impl Grid {
    /// A first line of words, or of numbers above a table, if the rows are valid without it.
    pub(super) fn reject_title(&self, lines: &Lines) -> Result<(), GridError> {
        let [first, rest @ ..] = &lines.rows[..] else { return Ok(()) };
        let title = cells_in(first);
        let has_bar = |row: &Row| row.iter().any(|piece| piece.is(Rule::bar));
        let is_sequence = self.is_sequence(&title);
        let is_above_table = is_sequence && !has_bar(first) && rest.iter().all(has_bar);
        let names = title.iter().filter(|&&cell| is_above_table || self.is_word(cell)).count();
        if names == 0 || 2 * names < title.len() || rest.is_empty() || self.has(Rule::slash) {
            return Ok(());
        }
        let rest = Lines { rows: rest.to_vec(), borders: Vec::new(), ..*lines };
        // With the header, a column that is blank below it is still a column.
        let whole =
            self.cells(lines).ok().filter(|rows| is_rectangle(rows)).map(|rows| rows[1..].to_vec());
        let Some(rows) = whole.or_else(|| self.cells(&rest).ok()) else { return Ok(()) };
        let rows = self.without_rule_on_top(rows);
        let unlabelled = self.without_labels(&rows);
        let body = unlabelled.as_ref().unwrap_or(&rows);
        if !self.is_valid(body) {
            return Ok(());
        }
        // Labels that are also tiles are sure to be labels only if the header has no name for them.
        let may_be_cells = unlabelled.is_some() && self.is_valid(&rows) && body[0].len() != names;
        let fits = body[0].len() == names || !is_sequence && rows[0].len() == names;
        let is_statement = |&cell: &Piece| line_kind::starts_statement(self.text(cell), self.holds);
        let is_certain = !may_be_cells
            && (is_sequence || !title.iter().any(is_statement))
            && (fits && (is_sequence || self.is_markdown()) || is_square(body));
        let mut readings = vec![Reading { is_certain, ..self.reading("remove the header", body) }];
        readings.extend(may_be_cells.then(|| self.reading("keep the first column", &rows)));
        Err(GridError::Extra(self.row_span(&title), Extra::Header, readings))
    }

    /// The rows below a header, without a Markdown rule that looks like a row: `|-|-|`.
    fn without_rule_on_top(&self, mut rows: Vec<Row>) -> Vec<Row> {
        let is_dash = |cell: &Piece| self.text(*cell) == "-";
        if let [first, rest @ ..] = &rows[..]
            && self.has(Rule::bar)
            && !self.has(Rule::border)
            && self.pieces.iter().find(|piece| is_dash(piece)) == first.first()
            && first.iter().all(is_dash)
            && !(is_square(&rows)
                && rest.iter().flatten().any(is_dash)
                && self.without_labels(rest).is_none())
        {
            rows.remove(0);
        }
        rows
    }

    /// `|-|-|` below the first row is a Markdown rule, or a row of empty cells.
    pub(super) fn without_short_rule(&self, rows: Vec<Row>) -> Result<Vec<Row>, GridError> {
        let is_dash = |cell: &Piece| self.text(*cell) == "-";
        let is_table = self.has(Rule::bar) && !self.has(Rule::border) && !self.is_inline();
        if !is_table || !rows.get(1).is_some_and(|row| row.iter().all(is_dash)) {
            return Ok(rows);
        }
        let others = [&rows[..1], &rows[2..]].concat();
        let has_dashes = others.iter().flatten().any(is_dash);
        let has_empty = others.iter().flatten().any(|&cell| self.is_empty_cell(cell));
        if (has_dashes || !has_empty && is_square(&rows)) && !is_square(&others) {
            return Ok(rows);
        }
        let is_rule = has_empty || is_square(&others) || self.holds == Holds::Keys;
        if !has_dashes && !is_square(&rows) && is_rule {
            return Ok(others);
        }
        let readings = vec![
            self.reading("leave out the rule", &others),
            self.reading("keep the row of empty cells", &rows),
        ];
        Err(GridError::Ambiguous(self.row_span(&rows[1]), Ambiguity::RuleOrRow, readings))
    }

    /// A header of numbers or blanks, row labels, and lines that give a size or a count.
    pub(super) fn reject_headers(&self, rows: &[Row]) -> Result<(), GridError> {
        let is_by_lines = !self.has(Rule::slash) && !self.has_inner_brackets() && !self.is_inline();
        if !is_by_lines || rows.len() < 2 {
            return Ok(());
        }
        if rows[0].iter().all(|cell| cell.is_blank()) && self.is_markdown() && !is_square(rows) {
            self.extra(&rows[0], Extra::BlankHeader, &rows[1..], is_square(&rows[1..]), rows)?;
        }
        if self.holds == Holds::Tiles {
            self.reject_numbered_columns(rows)?;
            self.reject_labels(rows)?;
            self.reject_outer_lines(rows)?;
        }
        Ok(())
    }

    fn reject_numbered_columns(&self, rows: &[Row]) -> Result<(), GridError> {
        let (first, rest) = (&rows[0], &rows[1..]);
        let numbers = &first[usize::from(first[0].is_blank() || self.is_word(first[0]))..];
        if numbers.len() < 2 || !self.is_sequence(numbers) {
            return Ok(());
        }
        let are_tiles = self.is_valid(rows);
        let is_suspect = numbers.len() > 2 && !self.has(Rule::open);
        match self.without_labels(rest).filter(|body| body[0].len() == numbers.len()) {
            Some(body) => self.extra(first, Extra::Header, &body, !are_tiles, rows),
            None if self.is_markdown() || is_square(rest) && (!are_tiles || is_suspect) => {
                let is_certain = !are_tiles && numbers.len() == rest[0].len();
                self.extra(first, Extra::Header, rest, is_certain, rows)
            }
            None => Ok(()),
        }
    }

    fn reject_labels(&self, rows: &[Row]) -> Result<(), GridError> {
        let label = rows[0][0];
        let are_tiles = self.is_valid(rows);
        // The labels 0, 1 and 2 are tiles too.
        let is_suspect = |body: &Vec<Row>| {
            is_square(body)
                && !self.has(Rule::open)
                && (rows.len() > 2 || self.has(Rule::bar) || self.text(label) == "1")
        };
        if let Some(body) = self.without_labels(rows).filter(|body| !are_tiles || is_suspect(body))
        {
            let is_certain = !are_tiles && (is_square(&body) || self.is_word(label));
            return self.extra(&[label], Extra::Labels, &body, is_certain, rows);
        }
        // A bullet is also an empty cell, unless the board writes those in another way.
        let is_bullet = |cell: &Piece| self.text(*cell) == self.text(label);
        let body: Vec<_> = rows.iter().map(|row| row[1..].to_vec()).collect();
        let may_be_bullets = matches!(self.text(label), "-" | "*")
            && !self.has(Rule::open)
            && rows.iter().all(|row| is_bullet(&row[0]))
            && is_square(&body);
        if !may_be_bullets {
            return Ok(());
        }
        let mut empty_cells = body.iter().flatten().filter(|&&cell| self.is_empty_cell(cell));
        let is_certain = empty_cells.clone().next().is_some() && !empty_cells.any(is_bullet);
        self.extra(&[label], Extra::Labels, &body, is_certain, rows)
    }

    /// A size above the rows, as in a contest's input, and a count or a blank row below them.
    fn reject_outer_lines(&self, rows: &[Row]) -> Result<(), GridError> {
        let (first, rest) = (&rows[0], &rows[1..]);
        let size: Vec<_> = first.iter().map(|&cell| self.text(cell).parse().ok()).collect();
        let (height, width) = (Some(rest.len()), Some(rest[0].len()));
        if !is_rectangle(rows) && (size == [height, width] || size == [height] && height == width) {
            self.extra(first, Extra::Size, rest, true, rows)?;
        }
        let (body, last) = (&rows[..rest.len()], &rows[rest.len()]);
        let empty_cells = || body.iter().flatten().filter(|&&cell| self.is_empty_cell(cell));
        let is_spelled_out =
            empty_cells().next().is_some() && !empty_cells().any(|cell| cell.is_blank());
        let is_sheet = !self.has(Rule::open) && !self.has(Rule::bar);
        match last[..] {
            _ if body.len() < 2 || !is_square(body) => Ok(()),
            [count] if count.is(Rule::cell_number) => {
                let matches = |number| count_line::matches(number, &self.row_span(last));
                let is_certain =
                    self.tile(count).is_err() && self.text(count).parse().is_ok_and(matches);
                self.extra(last, Extra::Count, body, is_certain, rows)
            }
            _ if is_sheet && is_spelled_out && last.iter().all(|cell| cell.is_blank()) => {
                self.extra(last, Extra::BlankRow, body, false, rows)
            }
            _ => Ok(()),
        }
    }

    /// Rows such as `0020` or `2..4`, which have one character for each cell.
    pub(super) fn reject_unspaced_rows(&self, rows: &[Row]) -> Result<(), GridError> {
        let split = |row: &Row| {
            let &[word] = &row[..] else { return None };
            let cell = |(at, sign): (usize, char)| {
                let rule = if sign.is_ascii_digit() { Rule::cell_number } else { Rule::cell_empty };
                let (start, end) = (word.start + at, word.start + at + 1);
                "01248._".contains(sign).then_some(Piece { rule, start, end })
            };
            self.text(word).char_indices().take(MAX_SIDE + 1).map(cell).collect::<Option<Row>>()
        };
        let Some(spaced) = rows.iter().map(split).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        if self.holds == Holds::Keys
            || rows.len() < 2
            || spaced[0].len() < 2
            || !self.is_valid(&spaced)
        {
            return Ok(());
        }
        let are_tiles = self.is_valid(rows);
        let is_padded = rows.iter().any(|row| self.text(row[0]).starts_with('0'));
        if are_tiles && (!is_padded || self.is_inline() || self.has(Rule::open)) {
            return Ok(());
        }
        let is_certain = !are_tiles && is_square(&spaced) && rows.len() > 2;
        let readings = vec![
            Reading { is_certain, ..self.reading("put spaces between the cells", &spaced) },
            self.reading("write one column", rows),
        ];
        Err(GridError::Ambiguous(self.row_span(&rows[0]), Ambiguity::Unspaced, readings))
    }

    /// Rows after a blank line, or after a border that ends a square board, may be another board.
    pub(super) fn reject_second_grid(&self, lines: &Lines, rows: &[Row]) -> Result<(), GridError> {
        let width = rows.first().map_or(0, Vec::len);
        let inner = || lines.borders.iter().filter(|&&above| 0 < above && above < rows.len());
        let is_doubled = |above: &&usize| inner().filter(|other| other == above).count() > 1;
        let ends_square =
            |above: &&usize| **above == width && width > 1 && rows.len().is_multiple_of(width);
        let border =
            inner().next().filter(ends_square).or_else(|| inner().take(64).find(is_doubled));
        let after_gap = |&gap: &usize| rows.iter().find(|row| row[0].start >= gap);
        let Some(second) =
            self.gaps.iter().find_map(after_gap).or(border.map(|&above| &rows[above]))
        else {
            return Ok(());
        };
        let is_spaced_out = self.gaps.len() + 1 == lines.rows.len() + lines.borders.len();
        let is_certain = is_spaced_out && rows.len() > 2 && width != 16;
        let reading = Reading { is_certain, ..self.reading("write one grid in brackets", rows) };
        Err(GridError::Ambiguous(self.row_span(second), Ambiguity::TwoGrids, vec![reading]))
    }

    /// An error if the grid is valid without `part`, as `body`. If it is not, the cause is elsewhere.
    fn extra(
        &self,
        part: &[Piece],
        extra: Extra,
        body: &[Row],
        is_certain: bool,
        whole: &[Row],
    ) -> Result<(), GridError> {
        if !self.is_valid(body) {
            return Ok(());
        }
        let mut readings = vec![Reading { is_certain, ..self.reading(extra.removal(), body) }];
        readings.extend((!is_certain).then(|| self.reading("keep it as cells", whole)));
        Err(GridError::Extra(self.row_span(part), extra, readings))
    }

    /// The rows without their first column, if that counts them: `1`, `2`, ... or `A`, `B`, ...
    fn without_labels(&self, rows: &[Row]) -> Option<Vec<Row>> {
        let labels: Row = rows.iter().filter_map(|row| row.first().copied()).collect();
        let is_labelled = self.holds == Holds::Tiles && rows.len() > 1 && self.is_sequence(&labels);
        (is_labelled && rows.iter().all(|row| row.len() > 1))
            .then(|| rows.iter().map(|row| row[1..].to_vec()).collect())
    }

    /// Whether cells count up from 0, 1 or `A`, perhaps each after the same word.
    pub(super) fn is_sequence(&self, cells: &[Piece]) -> bool {
        let position = |&cell: &Piece| {
            let label = self.text(cell).trim_matches(['.', ':', '*', '"']);
            match label.as_bytes() {
                [letter] if letter.is_ascii_alphabetic() => {
                    Some(usize::from(letter.to_ascii_lowercase() - b'a'))
                }
                _ => label.trim_start_matches(|sign: char| !sign.is_ascii_digit()).parse().ok(),
            }
        };
        (0..=1).any(|first| cells.iter().map(position).eq((first..first + cells.len()).map(Some)))
    }

    /// Whether the grid's only border is a Markdown rule below its first line.
    fn is_markdown(&self) -> bool {
        let lines = self.pieces.split(|piece| piece.is(Rule::line_break));
        let lines = lines
            .filter(|line| line.iter().any(|piece| matches!(piece.rule, Rule::bar | Rule::border)));
        let is_rule = |line: &[Piece]| {
            line.iter().all(|&piece| {
                piece.is(Rule::border) || piece.is_separator() || self.text(piece) == "-"
            }) && line.iter().any(|piece| !piece.is_separator())
        };
        lines.enumerate().filter(|(_, line)| is_rule(line)).map(|(index, _)| index).eq([1])
    }

    /// Whether a cell is neither a value nor a misspelt one.
    fn is_word(&self, cell: Piece) -> bool {
        match self.holds {
            Holds::Tiles => !cells::resembles_tile(cell, self.text(cell)),
            Holds::Keys => cell.is(Rule::cell_word) && self.text(cell).chars().count() > 1,
        }
    }

    /// Whether rows make a grid, once any quotes and the like are taken off their cells.
    fn is_valid(&self, rows: &[Row]) -> bool {
        let is_valid = |&cell: &Piece| match self.holds {
            Holds::Tiles => self.tile(cell).is_ok() || self.undecorated_tile(cell).is_some(),
            Holds::Keys => self.key(cell).is_ok(),
        };
        self.columns(rows).is_ok() && rows.iter().flatten().all(is_valid)
    }
}
