//! Finding the cells of each row. A cell may be blank only where every row has the same number of
//! separators, as in a table or a spreadsheet. Anywhere else a guess could shift the row.

use std::iter::zip;
use std::ops::Range;

use super::error::{Ambiguity, Blank, GridError, Misplaced};
use super::lines::Lines;
use super::piece::{Piece, cells_in, has_adjacent_cells, trimmed};
use super::scan::MAX_PIECES;
use super::{Grid, Holds, Row, is_rectangle};
use crate::board::MAX_SIDE;
use crate::language::diagnostic::Span;
use crate::language::syntax::grammar::Rule;

impl Grid {
    pub(super) fn cells(&self, lines: &Lines) -> Result<Vec<Row>, GridError> {
        let mut rows = lines.rows.clone();
        self.reject_commas_in_numbers(&rows)?;
        self.reject_gaps_in_frame(&rows)?;
        for sign in [Rule::bar, Rule::grid_semicolon] {
            if has(&rows, sign) {
                rows.retain(|row| !is_only_tabs(row));
                match self.rows_between(sign, &rows)? {
                    Some(inner) => rows = inner,
                    None => return self.separated(&rows, sign),
                }
            }
        }
        if lines.are_lists {
            return self.first_blank(&rows, false).map_or_else(|| Ok(written_cells(&rows)), Err);
        }
        let sign = if has(&rows, Rule::comma) { Rule::comma } else { Rule::tabs };
        self.separated(&self.without_blank_lines(rows), sign)
    }

    /// A picture of a board with bars only at its sides, whose empty cells are spaces. Its rows
    /// may have equally many tiles by chance, so it shows by a tile that is not below the one above
    /// it, or by a frame that is too wide for its one column.
    fn reject_gaps_in_frame(&self, rows: &[Row]) -> Result<(), GridError> {
        const MIN_GAP: usize = 3;
        let width = |row: &Row| self.row_span(row).as_str().chars().count();
        let is_framed = |row: &Row| {
            matches!(&row[..], [left, cells @ .., right]
                if left.is(Rule::bar) && right.is(Rule::bar) && cells.iter().all(|cell| cell.is_cell()))
        };
        if rows.len() < 2 || !rows.iter().all(|row| is_framed(row) && width(row) == width(&rows[0]))
        {
            return Ok(());
        }
        let gap = |row: &Row| {
            let gaps = row.array_windows().map(|[left, right]| left.end..right.start);
            gaps.max_by_key(Range::len).filter(|gap| gap.len() >= MIN_GAP)
        };
        let columns = |row: &Row| -> Vec<_> {
            let from_edge = |cell: Piece| cell.start - row[0].start..cell.end - row[0].start;
            cells_in(row).into_iter().map(from_edge).collect()
        };
        let is_shifted = |[above, below]: &[Row; 2]| {
            let (above, below) = (columns(above), columns(below));
            above.is_empty() != below.is_empty() && above.len() + below.len() > 1
                || zip(above, below)
                    .any(|(one, other)| one.end <= other.start || other.end <= one.start)
        };
        let is_too_wide = rows.iter().all(|row| cells_in(row).len() <= 1 && gap(row).is_some());
        match rows.iter().find_map(gap) {
            Some(gap) if is_too_wide || rows.array_windows().any(is_shifted) => {
                Err(GridError::Blank(self.span_at(gap), Blank::Spaces, self.holds))
            }
            _ => Ok(()),
        }
    }

    /// The rows without their `|` or `;`, unless that sign is what separates their cells.
    fn rows_between(&self, sign: Rule, rows: &[Row]) -> Result<Option<Vec<Row>>, GridError> {
        let parts = |row: &Row| -> Vec<Row> {
            let parts = row.split(|piece| piece.is(sign)).map(|part| trimmed(part).to_vec());
            parts.filter(|part| part.iter().any(|piece| piece.is_cell())).collect()
        };
        let all_parts: Vec<_> = rows.iter().flat_map(parts).collect();
        let crowded = all_parts.iter().find(|part| cells_in(part).len() > 1);
        let is_framed = rows.iter().all(|row| starts_with_bar(row) && ends_with_bar(row));
        let Some(crowded) = crowded else {
            return match rows {
                [row] if !is_framed && all_parts.len() > 1 => {
                    Err(self.row_or_column(self.fields(row, sign).unwrap_or_default()))
                }
                _ => Ok(None),
            };
        };
        if rows.len() == 1 || rows.iter().all(|row| parts(row).len() == 1) {
            return Ok(Some(all_parts));
        }
        if self.first_blank(rows, is_framed).is_some() {
            return Err(GridError::Misplaced(self.row_span(crowded), Misplaced::SecondValue));
        }
        // A label may stand before a bar, as in `1 | 2 0`.
        let labels: Row =
            rows.iter().flat_map(|row| parts(row).into_iter().take(1).flatten()).collect();
        if is_framed || labels.len() == rows.len() && self.is_sequence(&labels) && sign == Rule::bar
        {
            return Ok(Some(written_cells(rows)));
        }
        let readings = vec![
            self.reading("make each line a row", &written_cells(rows)),
            self.reading("start a new row at each of these signs", &written_cells(&all_parts)),
        ];
        Err(GridError::Ambiguous(self.span.clone(), Ambiguity::RowsOrCells, readings))
    }

    pub(super) fn row_or_column(&self, mut cells: Row) -> GridError {
        cells.pop_if(|last| last.is_blank());
        let column: Vec<_> = cells.iter().map(|&cell| vec![cell]).collect();
        let readings = vec![
            self.reading("write one row", &[cells]),
            self.reading("write one column", &column),
        ];
        GridError::Ambiguous(self.span.clone(), Ambiguity::RowOrColumn, readings)
    }

    /// The cells as they are written if none is missing, and otherwise those of a spreadsheet.
    fn separated(&self, rows: &[Row], sign: Rule) -> Result<Vec<Row>, GridError> {
        let written = written_cells(rows);
        let has_left_border = rows.iter().all(|row| starts_with_bar(row));
        let blank = match sign {
            Rule::tabs => self.first_blank(rows, false).or_else(|| self.shifted_by_tab(rows)),
            Rule::comma => self.first_blank(rows, false),
            _ => self.first_blank(&without_tabs(rows), has_left_border),
        };
        if blank.is_none() && is_rectangle(&written) {
            return Ok(written);
        }
        let fields: Option<Vec<_>> = rows.iter().map(|row| self.fields(row, sign)).collect();
        match fields.filter(|fields| is_rectangle(fields)) {
            Some(fields) => self.without_blank_edges(&fields, sign),
            None => blank.map_or(Ok(written), Err),
        }
    }

    /// One cell between each two separators, unless there are more somewhere.
    fn fields(&self, row: &[Piece], sign: Rule) -> Option<Row> {
        let (mut fields, mut cell) = (Vec::new(), None);
        for &piece in row {
            if piece.is(sign) {
                let characters = self.text(piece).char_indices();
                for (at, _) in characters.filter(|&(_, own)| own == '\t' || !own.is_whitespace()) {
                    fields.push(cell.take().unwrap_or(Piece::blank(piece.start + at)));
                    if fields.len() > MAX_PIECES / MAX_SIDE {
                        return None;
                    }
                }
            } else if piece.is_cell() && cell.replace(piece).is_some() {
                return None;
            }
        }
        fields.push(cell.unwrap_or(Piece::blank(row.last()?.end)));
        Some(fields)
    }

    /// A separator that starts or ends every row adds no cell. It is an error where those cells
    /// may well be meant: if they make a square, or there are several of them.
    fn without_blank_edges(&self, fields: &[Row], sign: Rule) -> Result<Vec<Row>, GridError> {
        let (height, width) = (fields.len(), fields[0].len());
        let is_blank = |column: &usize| fields.iter().all(|row| row[*column].is_blank());
        let most = if sign == Rule::bar { 1 } else { width };
        let left = (0..width).take(most).take_while(is_blank).count();
        let right = (left..width).rev().take(most).take_while(is_blank).count();
        let rows: Vec<_> = fields.iter().map(|row| row[left..width - right].to_vec()).collect();
        let kept = width - left - right;

        let cells = || rows.iter().flatten();
        let spells_empty_cells = cells().any(|&cell| !cell.is_blank() && self.is_empty_cell(cell));
        let makes_square = (kept < height && height <= width
            || (height, width) == (1, 16) && kept < 16)
            && (left > 0 && !matches!(sign, Rule::tabs | Rule::bar)
                || cells().any(|cell| cell.is_blank()));
        let are_several = right > 1 || left > 1 && sign != Rule::tabs;
        let is_framed = sign == Rule::bar && left == right;
        if kept == 0 || !is_framed && !spells_empty_cells && (makes_square || are_several) {
            let readings = vec![
                self.reading("keep the blank columns", fields),
                self.reading("leave out the blank columns", &rows),
            ];
            return Err(GridError::Ambiguous(self.span.clone(), Ambiguity::BlankEdge, readings));
        }
        if height > 2
            && kept == 2 * height - 1
            && (left + 1..left + kept).step_by(2).all(|column| is_blank(&column))
        {
            let square: Vec<Row> =
                rows.iter().map(|row| row.iter().copied().step_by(2).collect()).collect();
            let readings = vec![
                self.reading("leave out the blank columns", &square),
                self.reading("keep the blank columns", &rows),
            ];
            return Err(GridError::Ambiguous(self.span.clone(), Ambiguity::Doubled, readings));
        }
        Ok(rows)
    }

    /// The first separator that has no cell before it. Tabs may also be an indent.
    fn first_blank(&self, rows: &[Row], has_left_border: bool) -> Option<GridError> {
        let error = |piece, kind| Some(GridError::Blank(self.span_of(piece), kind, self.holds));
        rows.iter().find_map(|row| {
            let mut follows_cell = has_left_border;
            row.iter().enumerate().find_map(|(index, &piece)| {
                if !piece.is(Rule::tabs) {
                    let is_due = std::mem::replace(&mut follows_cell, piece.is_cell());
                    return error(piece, Blank::Separator).filter(|_| !is_due && !piece.is_cell());
                }
                let leaves_blank =
                    index > 0 && row[index - 1].is_cell() && self.tab_count(&[piece]) > 1;
                error(piece, Blank::TwoTabs).filter(|_| leaves_blank)
            })
        })
    }

    /// A row of only tabs, or a tab before a row that is no indent, as another row ends in one.
    fn shifted_by_tab(&self, rows: &[Row]) -> Option<GridError> {
        let error = |span, kind| Some(GridError::Blank(span, kind, self.holds));
        if let Some(row) = rows.iter().find(|row| is_only_tabs(row)) {
            return error(self.row_span(row), Blank::Row);
        }
        let spans = || rows.iter().map(|row| self.row_span(trimmed(row)));
        let indent =
            |row: &Span| row.before().bytes().rev().take_while(|&byte| byte == b'\t').count();
        // In square brackets, a column of single cells has always been read as one.
        let is_sheet = |row: &Span| {
            row.as_str().contains('\t')
                || !self.span.as_str().starts_with('[') && !row.as_str().contains(' ')
        };
        let ends_blank = |row: &Span| {
            is_sheet(row) && ["\t\n", "\t\r"].iter().any(|end| row.after().starts_with(end))
        };
        let least = indent(&spans().find(ends_blank)?);
        let shifted = spans().find(|row| indent(row) > least)?.range.start;
        error(self.span_at(shifted - 1..shifted), Blank::LeadingTab)
    }

    /// Among rows that tabs separate, a line of only tabs is a row. Otherwise it is a blank line.
    fn without_blank_lines(&self, mut rows: Vec<Row>) -> Vec<Row> {
        let written: Vec<_> = rows.iter().filter(|row| !is_only_tabs(row)).cloned().collect();
        if has(&rows, Rule::comma) || written.iter().any(|row| has_adjacent_cells(row)) {
            return written;
        }
        let Some(first) = written.first() else { return written };
        let extent = first[0].start..written[written.len() - 1][0].start;
        let indent = written.iter().map(|row| self.tab_count(&row[..1])).min().unwrap_or(0);
        let width = self.tab_count(first);
        let is_sheet = written.iter().all(|row| self.tab_count(row) == width);
        let has_inner_tabs = written.iter().any(|row| cells_in(row).len() > 1);
        let has_blanks = self.first_blank(&written, false).is_some();
        let is_square = is_sheet && width + 1 == rows.len();
        rows.retain(|row| {
            let &[tabs] = &row[..] else { return true };
            let (span, count) = (self.span_of(tabs), self.tab_count(row));
            // Tabs beside a bracket are more likely an indent, unless the row is needed.
            let is_own_line = span.indent().is_some()
                && span.after().trim_start_matches(' ').starts_with(['\r', '\n']);
            let fits = is_sheet && count == width;
            let is_needed = fits
                && (has_blanks && count > indent
                    || is_square && (has_inner_tabs && count > indent || count > 2));
            let is_between = has_inner_tabs && extent.contains(&tabs.start);
            tabs.is_cell() || is_needed || is_own_line && count > indent && (fits || is_between)
        });
        rows
    }

    /// A comma that touches digits on both sides, in a row whose cells are separated otherwise.
    fn reject_commas_in_numbers(&self, rows: &[Row]) -> Result<(), GridError> {
        if self.holds == Holds::Keys {
            return Ok(());
        }
        for [_, _, group] in rows.iter().flat_map(|row| inner_commas(row)) {
            // The report for `024` in `1,024` names the thousands comma.
            if self.text(group).len() == 3 {
                self.tile(group)?;
            }
        }
        let number = rows.iter().find_map(|row| self.decimal_comma(trimmed(row), rows.len() > 1));
        number.map_or(Ok(()), |number| Err(GridError::DecimalComma(self.row_span(&number))))
    }

    fn decimal_comma(&self, row: &[Piece], is_one_of_several: bool) -> Option<[Piece; 3]> {
        let numbers: Vec<_> = inner_commas(row).collect();
        let first = numbers.first()?;
        let has_fraction_of_zero =
            |number: &&[Piece; 3]| self.text(number[2]).bytes().all(|digit| digit == b'0');
        let count = |rule| row.iter().filter(|piece| piece.is(rule)).count();
        // In `2,0;4,0` on its own, the `;` ends a row. `[2,0 4,0]` has always been four cells.
        let is_separated = count(Rule::tabs) > 0 && !has_adjacent_cells(row)
            || is_one_of_several && count(Rule::bar) + count(Rule::grid_semicolon) > 0
            || is_one_of_several && !self.has(Rule::open) && !self.has(Rule::slash);
        let is_chained = numbers.array_windows().any(|[left, right]| left[2] == right[0]);
        let cells = cells_in(row).len();
        if !is_separated || is_chained || cells < 3 || count(Rule::comma) > numbers.len() {
            return None;
        }
        let all = Some(first).filter(|_| 2 * numbers.len() == cells);
        all.or(numbers.iter().find(has_fraction_of_zero)).copied()
    }

    pub(super) fn tab_count(&self, pieces: &[Piece]) -> usize {
        let tabs = pieces.iter().filter(|piece| piece.is(Rule::tabs));
        tabs.map(|&piece| self.text(piece).matches('\t').count()).sum()
    }
}

/// Each comma that touches a number on both sides, with those numbers.
pub(super) fn inner_commas(pieces: &[Piece]) -> impl Iterator<Item = [Piece; 3]> {
    pieces.array_windows().copied().filter(|[left, comma, right]| {
        left.is(Rule::cell_number)
            && comma.is(Rule::comma)
            && right.is(Rule::cell_number)
            && (left.end, comma.end) == (comma.start, right.start)
    })
}

fn has(rows: &[Row], rule: Rule) -> bool {
    rows.iter().flatten().any(|piece| piece.is(rule))
}

fn written_cells(rows: &[Row]) -> Vec<Row> {
    rows.iter().map(|row| cells_in(row)).filter(|cells| !cells.is_empty()).collect()
}

fn without_tabs(rows: &[Row]) -> Vec<Row> {
    rows.iter()
        .map(|row| row.iter().copied().filter(|piece| !piece.is(Rule::tabs)).collect())
        .collect()
}

fn is_only_tabs(row: &[Piece]) -> bool {
    trimmed(row).is_empty()
}

fn starts_with_bar(row: &[Piece]) -> bool {
    trimmed(row).first().is_some_and(|piece| piece.is(Rule::bar))
}

fn ends_with_bar(row: &[Piece]) -> bool {
    trimmed(row).last().is_some_and(|piece| piece.is(Rule::bar))
}
