//! Headers, row labels and counts, which are pasted along with a grid but are no part of it.

use super::assumption::Assumption;
use super::borders::{self, GridLine};
use super::cell::{CellKind, Trust};
use super::forms;
use super::reading::GridReading;
use super::text::{GridText, overwrite, words};
use crate::board::MAX_SIDE;
use crate::language::syntax::grammar::Rule;

/// The guesses that the first row is a header although it could be cells: a row such as
/// `| 0 | 1 | 2 |` above Markdown's `|---|`, or a data frame's `,0,1`. They keep the grid from
/// running.
pub(super) fn guesses(text: &GridText) -> Vec<GridReading> {
    // Both kinds of header need one of these separators, and most grids have none.
    if !text.plain.contains(['|', ',', ';', '\t']) {
        return Vec::new();
    }
    let lines = lines(text);
    let [header, _, below @ ..] = &lines[..] else {
        return Vec::new();
    };
    let names: Vec<&str> = words(header.text).collect();
    let counts_columns = text.holds == CellKind::Tiles && is_sequence(&names);
    let has_other_borders = below
        .iter()
        .any(|line| line.text.contains("--") || line.rule == Rule::border);
    let is_markdown = borders::is_markdown_delimiter(&lines, 1) && !has_other_borders;

    let mut found = Vec::new();
    if is_markdown && (counts_columns || names.is_empty()) {
        found = without_header(text);
    } else if counts_columns && header.text.starts_with([',', ';', '\t']) {
        found = without_header(text);
        // `,0,1` may well be a row. It is doubted only with the evidence that makes a header certain:
        // row labels too, or letters for names.
        found.retain(|reading| reading.trust == Trust::Certain);
    }
    for reading in &mut found {
        reading.trust = Trust::Possible;
    }
    found
}

/// The readings of a board without its header, its row labels, or a count below it. They explain a
/// grid that none of its own `readings` lets run.
pub(super) fn readings_without_extras(
    text: &GridText,
    readings: &[GridReading],
) -> Vec<GridReading> {
    if text.holds == CellKind::Keys {
        return Vec::new();
    }
    let mut found = without_header(text);
    for reading in readings {
        found.extend(without_row_labels(reading, text));
    }
    found.extend(without_count(text));
    found
}

fn lines<'a>(text: &'a GridText) -> Vec<GridLine<'a>> {
    borders::lines(Rule::rows_by_line, text, &text.body())
}

/// The readings that would be valid if some lines of a text were blank. They are only guesses.
fn without_lines(text: &GridText, lines: &[GridLine], assumption: Assumption) -> Vec<GridReading> {
    let mut rest = text.clone();
    for line in lines {
        overwrite(&mut rest.plain, line.range.clone(), " ");
    }
    let mut readings = forms::readings(&rest);
    readings.retain(|reading| reading.trust == Trust::Valid);
    for reading in &mut readings {
        reading.assumption = assumption;
        reading.trust = Trust::Possible;
    }
    readings
}

/// The readings without a last line that is one number, such as a count of the swipes to come.
fn without_count(text: &GridText) -> Vec<GridReading> {
    let lines = lines(text);
    let [_, _, .., last] = &lines[..] else {
        return Vec::new();
    };
    if last.text.trim().parse::<u64>().is_err() {
        return Vec::new();
    }
    let mut found = without_lines(text, std::slice::from_ref(last), Assumption::CountBelow);
    // Below single cells, the number is one more cell.
    found.retain(|reading| reading.columns() != Some(1));
    found
}

/// The readings without a first row that numbers the columns, names them, or gives the grid's size.
fn without_header(text: &GridText) -> Vec<GridReading> {
    let lines = lines(text);
    let Some(first) = lines.iter().position(|line| line.rule == Rule::line_row) else {
        return Vec::new();
    };
    let has_delimiter =
        first + 1 < lines.len() && borders::is_markdown_delimiter(&lines, first + 1);
    let last = if has_delimiter { first + 1 } else { first };
    let mut below = without_lines(text, &lines[first..=last], Assumption::Header);

    let names: Vec<&str> = words(lines[first].text).collect();
    let are_in_sequence = is_sequence(&names);
    let are_words = names.iter().all(|name| !text.holds.resembles_cell(name));
    if !are_in_sequence && !are_words {
        // Any other line of numbers is a header only if it gives the size of the rows below it.
        below.retain(|reading| is_size_of(&names, reading));
    }

    let mut found = Vec::new();
    for reading in &below {
        if let Some(mut inner) = without_row_labels(reading, text) {
            inner.assumption = Assumption::HeaderAndRowLabels;
            // Tiles do not count both the columns and the rows by chance.
            inner.trust = if are_in_sequence {
                Trust::Certain
            } else {
                Trust::Possible
            };
            found.push(inner);
        }
    }
    for mut reading in below {
        // `A B C` above three columns can be nothing but their names.
        if are_in_sequence && are_words && has_column_for_each(&names, &reading) {
            reading.trust = Trust::Certain;
        }
        found.push(reading);
    }

    // Names such as `A B C` show how many columns there are, which rules out the other readings.
    let some_fit = found
        .iter()
        .any(|reading| has_column_for_each(&names, reading));
    if are_in_sequence && some_fit {
        found.retain(|reading| has_column_for_each(&names, reading));
    }
    found
}

fn has_column_for_each(names: &[&str], reading: &GridReading) -> bool {
    reading.columns() == Some(names.len())
}

/// Whether words give the size of a reading: as `3 4`, or as `4` for a square.
fn is_size_of(words: &[&str], reading: &GridReading) -> bool {
    let rows = reading.rows.len().to_string();
    let columns = reading.columns().unwrap_or(0).to_string();
    match *words {
        [side] => side == rows && side == columns,
        [height, width] => height == rows && width == columns,
        _ => false,
    }
}

/// The reading without its first column, if that counts the rows.
fn without_row_labels(reading: &GridReading, text: &GridText) -> Option<GridReading> {
    let labels: Vec<&str> = reading
        .rows
        .iter()
        .filter_map(|row| row.first())
        .map(|cell| text.cell(cell))
        .collect();
    if !is_sequence(&labels) {
        return None;
    }
    let rows = reading.columns_where(|column| column > 0);
    let mut rest = reading.guess(Assumption::RowLabels, rows);
    // Letters cannot be tiles, but `1` and `2` can.
    if labels[0].starts_with(char::is_alphabetic) {
        rest.trust = Trust::Certain;
    }
    Some(rest)
}

/// Whether names count up, as `0 1 2`, `1. 2. 3.`, `A B C` and `a b c` do.
fn is_sequence(names: &[&str]) -> bool {
    (2..=MAX_SIDE).contains(&names.len())
        && (are_numbers_from(0, names)
            || are_numbers_from(1, names)
            || are_letters_from(b'A', names)
            || are_letters_from(b'a', names))
}

fn are_numbers_from(first: usize, names: &[&str]) -> bool {
    let mut numbered = names.iter().zip(first..);
    numbered.all(|(name, number)| name.trim_end_matches('.') == number.to_string())
}

fn are_letters_from(first: u8, names: &[&str]) -> bool {
    let mut lettered = names.iter().zip(first..);
    lettered.all(|(name, letter)| name.as_bytes() == [letter])
}
