//! Spreadsheets and tables. Their cells may be blank, so a separator at the edge of every row may
//! or may not add a column.

use std::ops::Range;

use super::content::Trust;
use super::reading::{GridText, Reading, Row, is_bar};
use crate::language::syntax::grammar::Rule;

/// Whether a rule for cells lets one be blank.
pub(super) fn has_blanks(cells: Rule) -> bool {
    let sheets = [
        Rule::cells_by_tab,
        Rule::cells_by_comma,
        Rule::cells_by_semicolon,
    ];
    sheets.contains(&cells) || matches!(cells, Rule::cells_by_bar | Rule::cells_in_boxes)
}

/// Whether there are several rows and columns, and none of the separators can be spare.
pub(super) fn is_unmistakable(cells: Rule, reading: &Reading) -> bool {
    let Some(columns) = reading
        .columns()
        .filter(|_| has_blanks(cells) && reading.rows.len() > 1)
    else {
        return false;
    };
    match (cells, is_blank(reading, 0), is_blank(reading, columns - 1)) {
        (Rule::cells_by_bar, true, true) => columns > 3,
        (Rule::cells_in_boxes, ..) | (_, false, false) => columns > 1,
        _ => false,
    }
}

pub(super) fn variants(cells: Rule, sheet: Reading, text: &GridText) -> Vec<Reading> {
    let writes_empty_cell = text.writes_empty_cell(&sheet);
    let Some(columns) = sheet.columns() else {
        let may_be_trimmed =
            cells == Rule::cells_by_tab && !writes_empty_cell && text.plain.contains('\n');
        let padded = padded(&sheet).filter(|_| may_be_trimmed);
        return [sheet].into_iter().chain(padded).collect();
    };
    let is_framed = columns > 2 && is_blank(&sheet, 0) && is_blank(&sheet, columns - 1);
    let mut found = match cells {
        Rule::cells_in_boxes => return vec![sheet],
        Rule::cells_by_bar if is_framed => framed(&sheet, columns, text),
        Rule::cells_by_comma if is_code(&sheet, columns, text) => edges(&sheet, cells, true),
        _ => edges(&sheet, cells, writes_empty_cell),
    };
    for reading in &mut found {
        // Only a second row can show that a blank beside a `0` is a cell too.
        if writes_empty_cell && reading.rows.len() == 1 && reading.cells().any(Range::is_empty) {
            reading.trust = Trust::Possible;
        }
    }
    let doubled = found
        .iter()
        .filter_map(|reading| undoubled(reading, text))
        .collect::<Vec<_>>();
    found.extend(doubled);
    if writes_empty_cell && cells != Rule::cells_by_bar {
        found.extend(found.first().and_then(without_blank_ends));
    }
    found
}

fn is_blank(reading: &Reading, column: usize) -> bool {
    reading.rows.iter().all(|row| row[column].is_empty())
}

/// Code has brackets and a space after each comma, and may end its lines in one.
fn is_code(sheet: &Reading, columns: usize, text: &GridText) -> bool {
    let is_full = sheet
        .rows
        .iter()
        .all(|row| row[..columns - 1].iter().all(|cell| !cell.is_empty()));
    is_full && text.plain.contains(", ") && text.plain.contains(['[', '{', '('])
}

/// Editors remove the tabs at the end of a line.
fn padded(sheet: &Reading) -> Option<Reading> {
    let written = |row: &Row| -> Vec<usize> {
        (0..row.len())
            .filter(|&column| !row[column].is_empty())
            .collect()
    };
    sheet
        .rows
        .iter()
        .find(|row| written(row) != written(&sheet.rows[0]))?;
    let columns = sheet.rows.iter().map(Vec::len).max().unwrap_or(0);
    let pad = |row: &Row| {
        row.iter()
            .cloned()
            .chain(std::iter::repeat(0..0))
            .take(columns)
            .collect()
    };
    let rows = sheet.rows.iter().map(pad).collect();
    Some(sheet.alternative("the shorter rows end in blank cells", rows))
}

/// Blank columns at the edges are cells or spare separators.
fn edges(sheet: &Reading, cells: Rule, are_spare: bool) -> Vec<Reading> {
    let columns = sheet.rows[0].len();
    let left = (0..columns)
        .take_while(|&column| is_blank(sheet, column))
        .count();
    let right = (0..columns)
        .rev()
        .take_while(|&column| is_blank(sheet, column))
        .count();
    if left == columns {
        return vec![sheet.alternative("all the cells are blank", sheet.rows.clone())];
    }
    let keeping = |kept: Range<usize>, assumption| Reading {
        rows: sheet.with_columns(|column| kept.contains(&column)),
        assumption,
        ..*sheet
    };
    let written = keeping(
        left..columns - right,
        "the separators at the edge are spare",
    );
    let indent = if cells == Rule::cells_by_tab {
        left
    } else {
        left.min(1)
    };
    match (left + right > 0, are_spare) {
        (false, _) => vec![sheet.clone()],
        (true, true) => vec![written],
        (true, false) => vec![
            written,
            keeping(0..columns, "the columns at the edge are blank"),
            keeping(indent..columns, "each row starts with a spare separator"),
            keeping(
                0..columns - right.min(1),
                "each row ends in a spare separator",
            ),
        ],
    }
}

/// Bars at both ends of every row are a frame. Without a border, spaces outside them may be cells.
fn framed(table: &Reading, columns: usize, text: &GridText) -> Vec<Reading> {
    let keeping = |kept: Range<usize>| table.with_columns(|column| kept.contains(&column));
    let mut inner = Reading {
        rows: keeping(1..columns - 1),
        ..*table
    };
    if columns == 3 && inner.cells().any(Range::is_empty) {
        // Only bars between cells show how many of them are blank.
        inner.trust = Trust::Possible;
    }
    let is_empty = |column: usize| {
        table
            .rows
            .iter()
            .all(|row| spaces(&row[column], text) == Some(0))
    };
    let doubled = (columns > 4 && is_empty(1) && is_empty(columns - 2))
        .then(|| table.alternative("the frame is doubled", keeping(2..columns - 2)));

    let is_border = |line: &str| line.trim_start().starts_with(|first| !is_bar(first));
    let may_be_cells = !text.plain.lines().any(is_border)
        && !text.writes_empty_cell(table)
        && table.rows.len() > 1;
    let width = text
        .plain
        .split(is_bar)
        .nth(1)
        .map(|field| field.chars().count().max(1));
    let left = || table.rows.iter().map(|row| spaces(&row[0], text));
    // The grid's text ends at the last bar of the last row.
    let right = || {
        table
            .rows
            .iter()
            .rev()
            .skip(1)
            .map(|row| spaces(&row[columns - 1], text))
    };
    let is_indented = left().all(|room| room > Some(0));
    let kept = match (
        left().all(|room| room == width),
        right().all(|room| room == width),
    ) {
        _ if is_indented && (right().all(|room| room > Some(1)) || table.rows.len() == columns) => {
            Some(0..columns)
        }
        (true, _) => Some(0..columns - 1),
        (false, true) => Some(1..columns),
        (false, false) => None,
    };
    let wide = kept.filter(|_| may_be_cells).map(keeping);
    let wide = wide.map(|rows| table.alternative("the spaces outside the bars are cells", rows));
    [inner].into_iter().chain(doubled).chain(wide).collect()
}

/// How many spaces a cell holds, if it is blank.
fn spaces(cell: &Range<usize>, text: &GridText) -> Option<usize> {
    let before = &text.written[..cell.start];
    cell.is_empty()
        .then(|| before.len() - before.trim_end_matches(' ').len())
}

/// Where every second column is blank, each separator may be doubled. It is, if the blanks are
/// narrow, or if an empty cell is spelled out.
fn undoubled(sheet: &Reading, text: &GridText) -> Option<Reading> {
    let (columns, writes_empty_cell) = (sheet.columns()?, text.writes_empty_cell(sheet));
    let is_gap = |cell| spaces(cell, text).is_some_and(|room| room <= 1 || writes_empty_cell);
    let is_spare = |column: usize| sheet.rows.iter().all(|row| is_gap(&row[column]));
    let spare = usize::from(!is_spare(0));
    let is_doubled = columns % 2 == 1 && (spare..columns).step_by(2).all(is_spare);
    let rows = || sheet.with_columns(|column| column % 2 != spare);
    (is_doubled && (columns >= 5 || columns == 3 && writes_empty_cell))
        .then(|| sheet.alternative("each separator is doubled", rows()))
}

/// In a grid that spells out an empty cell, a first or last row of only separators may be a blank line.
fn without_blank_ends(sheet: &Reading) -> Option<Reading> {
    let is_written = |row: &Row| row.iter().any(|cell| !cell.is_empty());
    let kept = sheet.rows.iter().position(is_written)?..=sheet.rows.iter().rposition(is_written)?;
    Some(sheet.alternative(
        "a line of only separators is no row",
        sheet.rows[kept].to_vec(),
    ))
}
