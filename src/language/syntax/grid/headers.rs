//! A first row or column that names the cells, and is no part of the grid.

use std::ops::Range;

use super::borders::{self, Line};
use super::content::{Holds, Trust};
use super::forms;
use super::reading::{GridText, Reading, overwrite, words};
use crate::language::syntax::grammar::Rule;

/// What a valid grid may mean too, since its first row or column is marked as no part of it.
pub(super) fn doubts(text: &GridText, readings: &[Reading]) -> Vec<Reading> {
    let mut found: Vec<_> = readings
        .iter()
        .filter_map(|reading| without_marks(reading, text))
        .collect();
    if !text.plain.contains(['|', ',', ';', '\t']) {
        return found;
    }
    let lines = lines(text);
    let [header, _, below @ ..] = &lines[..] else {
        return found;
    };
    let names: Vec<_> = words(header.text).collect();
    let counts = text.holds == Holds::Tiles && is_sequence(&names);
    let is_markdown = borders::is_markdown_rule(&lines, 1)
        && below
            .iter()
            .all(|line| !line.text.contains("--") && line.rule != Rule::border);
    if is_markdown && (counts || names.is_empty()) {
        found.extend(without_header(text));
    } else if counts && header.text.starts_with([',', ';', '\t']) {
        found.extend(
            without_header(text)
                .into_iter()
                .filter(|it| it.trust == Trust::Certain),
        );
    }
    found
        .into_iter()
        .map(|reading| Reading {
            trust: Trust::Possible,
            ..reading
        })
        .collect()
}

/// The readings of a grid without its header or its labels, or without a count below it.
pub(super) fn retries(text: &GridText, readings: &[Reading]) -> Vec<Reading> {
    if text.holds == Holds::Keys {
        return Vec::new();
    }
    let mut found = without_header(text);
    found.extend(
        readings
            .iter()
            .filter_map(|reading| without_labels(reading, text)),
    );
    if let [_, _, .., last] = &lines(text)[..]
        && last.text.trim().parse::<u64>().is_ok()
    {
        // Below single cells, it is one more cell.
        let rows = without(text, &[last], "the last line is a count");
        found.extend(
            rows.into_iter()
                .filter(|reading| reading.columns() != Some(1)),
        );
    }
    found
}

fn lines<'a>(text: &'a GridText) -> Vec<Line<'a>> {
    borders::lines(
        Rule::rows_by_line,
        &text.plain,
        &forms::inside_brackets(&text.plain),
    )
}

fn without(text: &GridText, lines: &[&Line], assumption: &'static str) -> Vec<Reading> {
    let mut rest = text.clone();
    for line in lines {
        overwrite(&mut rest.plain, line.range.clone(), " ");
    }
    let readings = forms::readings(&rest)
        .into_iter()
        .filter(|reading| reading.trust == Trust::Valid);
    readings
        .map(|reading| Reading {
            assumption,
            trust: Trust::Possible,
            ..reading
        })
        .collect()
}

fn without_header(text: &GridText) -> Vec<Reading> {
    let lines = lines(text);
    let Some(index) = lines.iter().position(|line| line.rule == Rule::line_row) else {
        return Vec::new();
    };
    let names: Vec<_> = words(lines[index].text).collect();
    let are_words = names.iter().all(|name| !text.holds.resembles_cell(name));
    let rule = lines
        .get(index + 1)
        .filter(|_| borders::is_markdown_rule(&lines, index + 1));
    let header: Vec<_> = [&lines[index]].into_iter().chain(rule).collect();
    let mut rows = without(text, &header, "the first line is a header");
    let is_size_of = |reading: &Reading| {
        let size =
            [reading.rows.len(), reading.columns().unwrap_or(0)].map(|side| side.to_string());
        names == size || names == size[..1] && size[0] == size[1]
    };
    rows.retain(|reading| is_sequence(&names) || are_words || is_size_of(reading));

    // Letters are no tiles, and nor is a header that counts the columns above labels that count the rows.
    let trust = |is_certain| {
        if is_certain && is_sequence(&names) {
            Trust::Certain
        } else {
            Trust::Possible
        }
    };
    let labelled = rows
        .iter()
        .filter_map(|reading| without_labels(reading, text));
    let assumption = "the first row and column are labels";
    let mut found: Vec<_> = labelled
        .map(|it| Reading {
            trust: trust(true),
            assumption,
            ..it
        })
        .collect();
    let has_name_each = |reading: &Reading| reading.columns() == Some(names.len());
    found.extend(rows.into_iter().map(|it| Reading {
        trust: trust(are_words && has_name_each(&it)),
        ..it
    }));
    if is_sequence(&names) && found.iter().any(has_name_each) {
        found.retain(has_name_each);
    }
    found
}

fn without_labels(reading: &Reading, text: &GridText) -> Option<Reading> {
    let labels: Vec<_> = reading
        .rows
        .iter()
        .filter_map(|row| Some(&text.written[row.first()?.clone()]))
        .collect();
    let is_letter = labels.first()?.starts_with(char::is_alphabetic);
    let trust = if is_letter {
        Trust::Certain
    } else {
        Trust::Possible
    };
    let (rows, assumption) = (
        reading.with_columns(|column| column > 0),
        "the first column holds labels",
    );
    is_sequence(&labels).then_some(Reading {
        rows,
        assumption,
        trust,
        ..*reading
    })
}

/// A sign such as `-` that fills whole columns and stands nowhere else may be a bullet or a
/// separator. It is, if the rest has another empty cell or is a square after the first column.
fn without_marks(reading: &Reading, text: &GridText) -> Option<Reading> {
    let (columns, rows) = (reading.columns()?, reading.rows.len());
    let written = |cell: &Range<usize>| &text.written[cell.clone()];
    let fills =
        |mark: &str, column: usize| reading.rows.iter().all(|row| written(&row[column]) == mark);
    let mark = ["-", "*", "·"]
        .into_iter()
        .find(|mark| (0..columns).any(|column| fills(mark, column)))?;
    let rest = reading.with_columns(|column| !fills(mark, column));
    let rest = reading.alternative("the signs are bullets or separators", rest);
    let is_square = fills(mark, 0) && rows + 1 == columns && rest.columns() == Some(rows);
    let is_only_mark = rows > 1 && rest.cells().all(|cell| written(cell) != mark);
    (is_only_mark && (is_square || text.writes_empty_cell(&rest))).then_some(rest)
}

/// `0 1 2`, `1. 2. 3.` or `A B C`.
fn is_sequence(names: &[&str]) -> bool {
    let counts_from = |first: u8| {
        let is_name = |(name, index): (&&str, u8)| match first {
            b'0' | b'1' => name.trim_end_matches('.') == (index + first - b'0').to_string(),
            _ => name.as_bytes() == [first + index],
        };
        names.iter().zip(0..).all(is_name)
    };
    (2..=64).contains(&names.len()) && b"01Aa".iter().copied().any(counts_from)
}
