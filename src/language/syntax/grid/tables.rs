//! Tables and the rows of spreadsheets, whose cells may be blank.
//!
//! A separator at the edge of every row may add a blank column or be spare, so such a text often
//! has several readings.

use std::ops::Range;

use super::assumption::Assumption;
use super::cell::Trust;
use super::reading::{GridReading, RowCells};
use super::text::{GridText, OPENING_BRACKETS, is_bar};
use crate::language::syntax::grammar::Rule;

/// The blanks outside the two bars of a frame, which the grammar finds as cells.
pub(super) const BLANKS_OUTSIDE_FRAME: usize = 2;

/// The signs with which a border is drawn between its crossings.
const STROKES: [char; 6] = ['-', '=', '_', '─', '━', '═'];

/// Whether a rule for cells lets one be blank.
pub(super) fn allows_blanks(cell_rule: Rule) -> bool {
    matches!(
        cell_rule,
        Rule::cells_by_tab
            | Rule::cells_by_comma
            | Rule::cells_by_semicolon
            | Rule::cells_by_bar
            | Rule::cells_in_boxes
    )
}

/// Whether a reading is a table of several rows and columns, in which no separator can be spare.
pub(super) fn is_unmistakable(cell_rule: Rule, table: &GridReading) -> bool {
    let Some(columns) = table.columns() else {
        return false;
    };
    if !allows_blanks(cell_rule) || table.rows.len() < 2 {
        return false;
    }
    if cell_rule == Rule::cells_by_bar && is_framed(table, columns) {
        return columns - BLANKS_OUTSIDE_FRAME > 1;
    }
    let has_blank_edge = table.is_blank_column(0) || table.is_blank_column(columns - 1);
    columns > 1 && (cell_rule == Rule::cells_in_boxes || !has_blank_edge)
}

/// The readings of a table, given the one in which every separator stands between two cells.
pub(super) fn readings(cell_rule: Rule, table: GridReading, text: &GridText) -> Vec<GridReading> {
    let spells_out_empty = table.spells_out_empty_cell(text);
    let Some(columns) = table.columns() else {
        let mut found = vec![table];
        if cell_rule == Rule::cells_by_tab && !spells_out_empty && text.plain.contains('\n') {
            found.extend(with_short_rows_padded(&found[0]));
        }
        return found;
    };

    let mut found = match cell_rule {
        Rule::cells_in_boxes => return vec![table],
        Rule::cells_by_bar if is_framed(&table, columns) => frame_readings(&table, columns, text),
        _ => {
            let is_code = cell_rule == Rule::cells_by_comma && is_code(&table, columns, text);
            edge_readings(&table, cell_rule, spells_out_empty || is_code)
        }
    };
    for reading in &mut found {
        // Only a second row can show that a blank beside a `0` is a cell too.
        if spells_out_empty && reading.rows.len() == 1 && reading.has_blank_cell() {
            reading.trust = Trust::Possible;
        }
    }

    let mut guesses: Vec<GridReading> = found
        .iter()
        .filter_map(|reading| without_doubled_separators(reading, text))
        .collect();
    if spells_out_empty && cell_rule != Rule::cells_by_bar {
        guesses.extend(without_blank_outer_rows(&found[0]));
    }
    found.extend(guesses);
    found
}

/// Whether every row starts and ends with a separator, and has a cell between those.
fn is_framed(table: &GridReading, columns: usize) -> bool {
    columns > BLANKS_OUTSIDE_FRAME && table.is_blank_column(0) && table.is_blank_column(columns - 1)
}

/// Whether rows with commas are code, which has brackets and a space after each comma. It leaves no
/// cell blank, but may end its lines in a comma.
fn is_code(table: &GridReading, columns: usize, text: &GridText) -> bool {
    let has_inner_blank = table
        .rows
        .iter()
        .any(|row| row[..columns - 1].iter().any(Range::is_empty));
    !has_inner_blank && text.plain.contains(", ") && text.plain.contains(OPENING_BRACKETS)
}

/// The guess that an editor has removed the tabs at the ends of the shorter rows.
fn with_short_rows_padded(table: &GridReading) -> Option<GridReading> {
    // If all rows fill the same columns, the extra tabs of the longer ones are only spacing.
    let first = filled_columns(table.rows.first()?);
    if table.rows.iter().all(|row| filled_columns(row) == first) {
        return None;
    }
    let columns = table.rows.iter().map(Vec::len).max()?;
    let mut rows = table.rows.clone();
    for row in &mut rows {
        row.resize(columns, 0..0);
    }
    Some(table.guess(Assumption::ShortRowsEndInBlanks, rows))
}

fn filled_columns(row: &RowCells) -> Vec<usize> {
    (0..row.len())
        .filter(|&column| !row[column].is_empty())
        .collect()
}

/// The readings of a table without a frame. Blank columns at its edges are cells, or come from spare
/// separators as in `2,4,`.
fn edge_readings(table: &GridReading, cell_rule: Rule, are_spare: bool) -> Vec<GridReading> {
    let columns = table.rows[0].len();
    let mut filled = (0..columns).filter(|&column| !table.is_blank_column(column));
    let Some(first) = filled.next() else {
        return vec![table.guess(Assumption::AllCellsBlank, table.rows.clone())];
    };
    let end = filled.next_back().unwrap_or(first) + 1;
    if first == 0 && end == columns {
        return vec![table.clone()];
    }

    let mut choices = vec![(Assumption::EdgeSeparatorsSpare, first..end)];
    if !are_spare {
        // Any number of tabs can be an indent, but only one other separator can be spare.
        let indent = if cell_rule == Rule::cells_by_tab {
            first
        } else {
            first.min(1)
        };
        choices.extend([
            (Assumption::EdgeColumnsBlank, 0..columns),
            (Assumption::FirstSeparatorSpare, indent..columns),
            (Assumption::LastSeparatorSpare, 0..end.max(columns - 1)),
        ]);
    }
    choices
        .into_iter()
        .map(|(assumption, kept)| table.with_rows(assumption, table.column_range(kept)))
        .collect()
}

/// The readings of a table with bars at both ends of every row. Those bars are a frame, but a few
/// signs cast doubt on that.
fn frame_readings(table: &GridReading, columns: usize, text: &GridText) -> Vec<GridReading> {
    let mut inside = table.with_rows(table.assumption, table.column_range(1..columns - 1));
    if columns - BLANKS_OUTSIDE_FRAME == 1 && inside.has_blank_cell() {
        // Only bars between the cells can show how many of them `|     |` holds.
        inside.trust = Trust::Possible;
    }
    let mut found = vec![inside];

    // `|| 2 | 4 ||`
    if columns > 2 * BLANKS_OUTSIDE_FRAME
        && is_narrow_column(table, 1, 0, text)
        && is_narrow_column(table, columns - 2, 0, text)
    {
        let rows = table.column_range(2..columns - 2);
        found.push(table.guess(Assumption::DoubledFrame, rows));
    }

    if table.rows.len() > 1 && !table.spells_out_empty_cell(text) {
        let shown = columns_shown_by_borders(table, columns, text)
            .or_else(|| columns_shown_by_spaces(table, columns, text));
        if let Some(shown) = shown {
            found.push(table.guess(Assumption::CellsOutsideBars, table.column_range(shown)));
        }
    }
    found
}

/// Whether every cell of a column is blank, and at most `max_width` spaces wide.
fn is_narrow_column(table: &GridReading, column: usize, max_width: usize, text: &GridText) -> bool {
    table
        .rows
        .iter()
        .all(|row| row[column].is_empty() && text.blank_width(&row[column]) <= max_width)
}

/// The width of the first cell between two bars.
fn cell_width(text: &GridText) -> usize {
    let cell = text.plain.split(is_bar).nth(1).unwrap_or_default();
    cell.chars().count().max(1)
}

/// The columns of a table, if a border reaches a cell's width beyond its outer bars:
///
/// ```text
///    | 8 |
/// ---+---+---
///    | 4 |
/// ```
fn columns_shown_by_borders(
    table: &GridReading,
    columns: usize,
    text: &GridText,
) -> Option<Range<usize>> {
    // The statement may have shifted the first line, so the last row shows where the bars are.
    let first_bar = table.rows.last()?[0].end;
    let left = text.column_of(first_bar);
    if left != text.blank_width(&(first_bar..first_bar)) {
        return None;
    }
    let from_first_bar = text.plain[first_bar..].lines().next()?;
    let right = left
        + from_first_bar[..from_first_bar.rfind(is_bar)?]
            .chars()
            .count();
    let min_strokes = (cell_width(text) - 1).max(1);

    for line in text.plain.lines().skip(1) {
        let signs: Vec<char> = line.trim_end().chars().collect();
        if signs.len() < right {
            continue;
        }
        let strokes_before = leading_strokes(signs[..left].iter().rev());
        let strokes_after = leading_strokes(signs.iter().skip(right + 1));
        // Borders are often too long, so on the right alone only a crossing shows one more cell.
        let ends_after_crossing =
            signs.len() == right + 1 + strokes_after && !STROKES.contains(&signs[right]);
        match (strokes_before >= min_strokes, strokes_after >= min_strokes) {
            (true, true) => return Some(0..columns),
            (true, false) => return Some(0..columns - 1),
            (false, true) if ends_after_crossing => return Some(1..columns),
            (false, _) => {}
        }
    }
    None
}

fn leading_strokes<'a>(signs: impl Iterator<Item = &'a char>) -> usize {
    signs.take_while(|sign| STROKES.contains(sign)).count()
}

/// The columns of a table without borders, if the spaces outside its outer bars look like cells.
fn columns_shown_by_spaces(
    table: &GridReading,
    columns: usize,
    text: &GridText,
) -> Option<Range<usize>> {
    let has_border = text
        .plain
        .lines()
        .any(|line| line.trim_start().starts_with(|first| !is_bar(first)));
    if has_border {
        return None;
    }
    let left: Vec<usize> = table
        .rows
        .iter()
        .map(|row| text.blank_width(&row[0]))
        .collect();
    // The last row is left out, as the grid's text ends at its last bar.
    let right: Vec<usize> = table.rows[..table.rows.len() - 1]
        .iter()
        .map(|row| text.blank_width(&row[columns - 1]))
        .collect();

    let width = cell_width(text);
    let is_indented = left.iter().all(|&spaces| spaces > 0);
    let is_padded = right.iter().all(|&spaces| spaces > 1);
    let would_be_square = table.rows.len() == columns;
    if is_indented && (is_padded || would_be_square) {
        Some(0..columns)
    } else if left.iter().all(|&spaces| spaces == width) {
        Some(0..columns - 1)
    } else if right.iter().all(|&spaces| spaces == width) {
        Some(1..columns)
    } else {
        None
    }
}

/// The guess that each separator is doubled, as in `2||4||8`, where every second column is blank.
fn without_doubled_separators(table: &GridReading, text: &GridText) -> Option<GridReading> {
    let columns = table.columns()?;
    // A grid that spells out an empty cell leaves none blank, so less evidence is enough there.
    let spells_out_empty = table.spells_out_empty_cell(text);
    let min_columns = if spells_out_empty { 3 } else { 5 };
    let max_width = if spells_out_empty { usize::MAX } else { 1 };
    if columns < min_columns || columns.is_multiple_of(2) {
        return None;
    }
    let first_gap = usize::from(!is_narrow_column(table, 0, max_width, text));
    let mut gaps = (first_gap..columns).step_by(2);
    if !gaps.all(|column| is_narrow_column(table, column, max_width, text)) {
        return None;
    }
    let rows = table.columns_where(|column| column % 2 != first_gap);
    Some(table.guess(Assumption::DoubledSeparators, rows))
}

/// The guess that lines such as `,,,` above or below the other rows are only blank lines.
fn without_blank_outer_rows(table: &GridReading) -> Option<GridReading> {
    let first = table.rows.iter().position(has_written_cell)?;
    let last = table.rows.iter().rposition(has_written_cell)?;
    let rows = table.rows[first..=last].to_vec();
    Some(table.guess(Assumption::SeparatorLinesAreNoRows, rows))
}

fn has_written_cell(row: &RowCells) -> bool {
    row.iter().any(|cell| !cell.is_empty())
}
