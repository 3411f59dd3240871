//! Tables and the rows of spreadsheets, whose cells may be blank.
//!
//! A separator at the edge of every row may add a blank column or be spare, so such a text often
//! has several readings.

use std::ops::Range;

use super::assumption::Assumption;
use super::cell::Trust;
use super::reading::{GridReading, RowCells};
use super::text::{GridText, OPENING_BRACKETS, UNWRITTEN_CELL, is_bar};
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
    let Some(columns) = table.columns() else {
        return ragged_readings(cell_rule, table, text);
    };
    if cell_rule == Rule::cells_in_boxes {
        return vec![table];
    }
    let mut found = if cell_rule == Rule::cells_by_bar && is_framed(&table, columns) {
        frame_readings(&table, columns, text)
    } else {
        edge_readings(cell_rule, &table, columns, text)
    };

    let spells_out_empty = table.spells_out_empty_cell(text);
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

/// The readings of a table whose rows differ in length. It cannot run, but a guess may mend it.
fn ragged_readings(cell_rule: Rule, table: GridReading, text: &GridText) -> Vec<GridReading> {
    let may_have_lost_tabs = cell_rule == Rule::cells_by_tab
        && text.plain.contains('\n')
        && !table.spells_out_empty_cell(text);
    if may_have_lost_tabs && let Some(padded) = with_short_rows_padded(&table) {
        return vec![table, padded];
    }
    vec![table]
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
        row.resize(columns, UNWRITTEN_CELL);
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
fn edge_readings(
    cell_rule: Rule,
    table: &GridReading,
    columns: usize,
    text: &GridText,
) -> Vec<GridReading> {
    let mut filled = (0..columns).filter(|&column| !table.is_blank_column(column));
    let Some(first_filled) = filled.next() else {
        return vec![table.guess(Assumption::AllCellsBlank, table.rows.clone())];
    };
    let filled_end = filled.next_back().unwrap_or(first_filled) + 1;
    if first_filled == 0 && filled_end == columns {
        return vec![table.clone()];
    }

    let trimmed = table.with_columns(Assumption::EdgeSeparatorsSpare, first_filled..filled_end);
    let leaves_no_cell_blank = table.spells_out_empty_cell(text)
        || (cell_rule == Rule::cells_by_comma && is_code(table, columns, text));
    if leaves_no_cell_blank {
        return vec![trimmed];
    }

    // Any number of tabs can be an indent. Otherwise at most one separator is spare at each edge.
    let spare_before = if cell_rule == Rule::cells_by_tab {
        first_filled
    } else {
        first_filled.min(1)
    };
    let spare_after = (columns - filled_end).min(1);
    vec![
        trimmed,
        table.with_columns(Assumption::EdgeColumnsBlank, 0..columns),
        table.with_columns(Assumption::FirstSeparatorSpare, spare_before..columns),
        table.with_columns(Assumption::LastSeparatorSpare, 0..columns - spare_after),
    ]
}

/// The readings of a table with bars at both ends of every row. Those bars are a frame, unless the
/// frame may be doubled, or there may be blank cells outside it.
fn frame_readings(table: &GridReading, columns: usize, text: &GridText) -> Vec<GridReading> {
    let mut inside = table.with_columns(table.assumption, 1..columns - 1);
    if columns - BLANKS_OUTSIDE_FRAME == 1 && inside.has_blank_cell() {
        // Only bars between the cells can show how many of them `|     |` holds.
        inside.trust = Trust::Possible;
    }
    let mut found = vec![inside];

    if has_doubled_frame(table, columns, text) {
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

/// Whether every row starts and ends with two bars that touch, as `|| 2 | 4 ||` does.
fn has_doubled_frame(table: &GridReading, columns: usize, text: &GridText) -> bool {
    const NO_SPACES: usize = 0;
    columns > 2 * BLANKS_OUTSIDE_FRAME
        && is_narrow_column(table, 1, NO_SPACES, text)
        && is_narrow_column(table, columns - 2, NO_SPACES, text)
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
    let OuterBars { left, right } = OuterBars::of(table, text)?;
    let min_strokes = (cell_width(text) - 1).max(1);

    for line in text.plain.lines().skip(1) {
        let signs: Vec<char> = line.trim_end().chars().collect();
        if signs.len() < right {
            continue;
        }
        let strokes_before = leading_strokes(signs[..left].iter().rev());
        let strokes_after = leading_strokes(signs.iter().skip(right + 1));
        let reaches_left = strokes_before >= min_strokes;
        let reaches_right = strokes_after >= min_strokes;
        if reaches_left && reaches_right {
            return Some(0..columns);
        }
        if reaches_left {
            return Some(0..columns - 1);
        }
        // Borders are often too long. On the right alone, one shows a cell only if it has a crossing
        // below the last bar and nothing but strokes after that, as `+---+---` does.
        let ends_in_strokes = signs.len() == right + 1 + strokes_after;
        if reaches_right && ends_in_strokes && !STROKES.contains(&signs[right]) {
            return Some(1..columns);
        }
    }
    None
}

/// Where the first and the last bar of a row stand, in characters from the start of its line.
struct OuterBars {
    left: usize,
    right: usize,
}

impl OuterBars {
    /// The outer bars of a table's last row, if only spaces come before them. The first row would
    /// not do, since the statement may have shifted it.
    fn of(table: &GridReading, text: &GridText) -> Option<Self> {
        let blank_before_frame = &table.rows.last()?[0];
        let left = text.column_of(blank_before_frame.end);
        if left != text.blank_width(blank_before_frame) {
            return None;
        }
        let row = text.plain[blank_before_frame.end..].lines().next()?;
        let up_to_last_bar = &row[..row.rfind(is_bar)?];
        let right = left + up_to_last_bar.chars().count();
        Some(Self { left, right })
    }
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
    let left_margins: Vec<usize> = table
        .rows
        .iter()
        .map(|row| text.blank_width(&row[0]))
        .collect();
    // The last row is left out, as the grid's text ends at its last bar.
    let right_margins: Vec<usize> = table.rows[..table.rows.len() - 1]
        .iter()
        .map(|row| text.blank_width(&row[columns - 1]))
        .collect();

    let width = cell_width(text);
    let is_indented = left_margins.iter().all(|&spaces| spaces > 0);
    let is_padded = right_margins.iter().all(|&spaces| spaces > 1);
    // `columns` counts the blanks outside the bars too.
    let would_be_square = table.rows.len() == columns;
    if is_indented && (is_padded || would_be_square) {
        Some(0..columns)
    } else if left_margins.iter().all(|&spaces| spaces == width) {
        Some(0..columns - 1)
    } else if right_margins.iter().all(|&spaces| spaces == width) {
        Some(1..columns)
    } else {
        None
    }
}

/// The guess that each separator is doubled, as in `2||4||8`, where every second column is blank.
fn without_doubled_separators(table: &GridReading, text: &GridText) -> Option<GridReading> {
    let columns = table.columns()?;
    // A grid that spells out an empty cell leaves none blank, so less evidence is enough there: one
    // gap, however wide. Any other grid needs two gaps, of at most one space each.
    let spells_out_empty = table.spells_out_empty_cell(text);
    let min_gaps = if spells_out_empty { 1 } else { 2 };
    let max_width = if spells_out_empty { usize::MAX } else { 1 };
    // Cells and gaps come by turns, and both edges are alike, so the number of columns is odd.
    if columns.is_multiple_of(2) || columns / 2 < min_gaps {
        return None;
    }
    let starts_with_gap = is_narrow_column(table, 0, max_width, text);
    let first_gap = usize::from(!starts_with_gap);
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
