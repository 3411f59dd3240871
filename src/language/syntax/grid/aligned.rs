//! Rows whose empty cells are only spaces, so that a cell's column shows by its position alone.

use std::ops::Range;

use super::reading::{GridText, Reading, Row, is_bar};
use crate::board::MAX_SIDE;

/// How far apart the columns of a frame are taken to be, if its cells all stand in one.
const LEAST_PITCH: usize = 3;

/// The place by which a cell is aligned: its right end, its left end, or its middle rounded either way.
const ANCHORS: [fn(&Range<usize>) -> usize; 4] = [
    |cell| cell.end,
    |cell| cell.start,
    |cell| (cell.start + cell.end - 1) / 2,
    |cell| cell.start.midpoint(cell.end),
];

/// The reading in which the cells stand in evenly spaced columns, if they do.
pub(super) fn by_position(reading: &Reading, text: &GridText) -> Option<Reading> {
    let plain = text.plain.as_str();
    let between = |[above, below]: &[Row; 2]| &plain[above[above.len() - 1].end..below[0].start];
    let are_lines = reading.rows.len() > 1
        && reading
            .rows
            .array_windows()
            .all(|pair| between(pair).contains('\n'));
    let is_spaced =
        |row: &Row| !plain[row[0].start..row[row.len() - 1].end].contains(['\t', ',', ';', '\n']);
    if !are_lines || !reading.rows.iter().all(is_spaced) || text.writes_empty_cell(reading) {
        return None;
    }
    let rows = ANCHORS
        .into_iter()
        .find_map(|anchor| placed(reading, text, anchor))?;
    Some(reading.alternative("the wide gaps are empty cells", rows))
}

fn placed(
    reading: &Reading,
    text: &GridText,
    anchor: fn(&Range<usize>) -> usize,
) -> Option<Vec<Row>> {
    let on_screen = |cell: &Range<usize>| {
        let before = text.written[..cell.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
            .chars()
            .count();
        before..before + text.written[cell.clone()].chars().count()
    };
    let places = |row: &Row| row.iter().map(|cell| anchor(&on_screen(cell))).collect();
    let mut places: Vec<Vec<usize>> = reading.rows.iter().map(places).collect();
    let left = places[1..].iter().map(|row| row[0]).min()?;
    if !starts_line(&text.plain[..reading.rows[0][0].start]) {
        // A row after the statement or a bracket has been shifted by it.
        let first = places[0][0];
        places[0]
            .iter_mut()
            .for_each(|place| *place = *place - first + left);
    }
    let left = left.min(places[0][0]);
    let widest = reading.cells().map(|cell| on_screen(cell).len()).max()?;
    let pitch = match places
        .iter()
        .flatten()
        .fold(0, |pitch, place| gcd(pitch, place - left))
    {
        0 => widest.max(LEAST_PITCH),
        pitch if pitch >= widest.max(2) => pitch,
        _ => return None,
    };
    let (before, after) = room_in_frame(reading, &text.plain).unwrap_or_default();
    let column = |place: &usize| before / pitch + (place - left) / pitch;
    let columns = places.iter().flatten().map(column).max()? + 1 + after / pitch;
    let row = |(cells, places): (&Row, &Vec<usize>)| {
        let mut row = vec![0..0; columns];
        cells
            .iter()
            .zip(places)
            .for_each(|(cell, place)| row[column(place)] = cell.clone());
        row
    };
    (columns <= MAX_SIDE).then(|| reading.rows.iter().zip(&places).map(row).collect())
}

/// Whether only spaces, or a frame's bar, come last in a text since its last line end.
fn starts_line(before: &str) -> bool {
    before
        .trim_end_matches(|sign| sign == ' ' || is_bar(sign))
        .ends_with('\n')
}

/// The fewest spaces before and after a row, if every row has bars or brackets at its ends.
fn room_in_frame(reading: &Reading, plain: &str) -> Option<(usize, usize)> {
    let is_side = |sign: char| is_bar(sign) || "[]{}()".contains(sign);
    reading
        .rows
        .iter()
        .try_fold((usize::MAX, usize::MAX), |(left, right), row| {
            let (before, after) = (&plain[..row[0].start], &plain[row[row.len() - 1].end..]);
            let (frame, end) = (before.trim_end_matches(' '), after.trim_start_matches(' '));
            (frame.ends_with(is_side) && end.starts_with(is_side)).then(|| {
                (
                    left.min(before.len() - frame.len()),
                    right.min(after.len() - end.len()),
                )
            })
        })
}

fn gcd(one: usize, other: usize) -> usize {
    if other == 0 {
        one
    } else {
        gcd(other, one % other)
    }
}
