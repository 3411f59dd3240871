//! The board or the layout that a reading gives.

use std::ops::Range;

use super::content::{Content, Holds, Trust};
use super::reading::{GridText, Reading};
use super::{forms, headers};
use crate::board::{Board, MAX_SIDE};
use crate::keypad::{Layout, MAX_KEYS};
use crate::language::syntax::error::GridError;

#[derive(Clone)]
pub(super) struct Meaning {
    pub columns: usize,
    pub contents: Vec<Content>,
    /// Where each cell is written.
    pub cells: Vec<Range<usize>>,
    pub trust: Trust,
    pub assumption: &'static str,
    pub are_lists: bool,
}

/// Why a reading gives no grid, or none that runs.
pub(super) enum Flaw {
    /// With the first row that differs from the first.
    Ragged(usize),
    Cell(Range<usize>),
    At(GridError<'static>, Range<usize>),
    DuplicateKey {
        first: Range<usize>,
        again: Range<usize>,
    },
    NoKeys,
}

/// Every reading of a text.
pub(super) fn readings(text: &GridText) -> Vec<Reading> {
    let mut readings = forms::readings(text);
    readings.extend(headers::doubts(text, &readings));
    readings
}

/// The different grids that a text may be, the most trusted first.
pub(super) fn all(text: &GridText) -> Vec<Meaning> {
    meanings(&readings(text), text)
}

/// The different grids that some readings give, the most trusted first.
pub(super) fn meanings(readings: &[Reading], text: &GridText) -> Vec<Meaning> {
    let mut readings: Vec<_> = readings.iter().collect();
    readings.sort_by_key(|reading| reading.trust);
    readings.dedup_by(|one, other| one.rows == other.rows);
    let mut found: Vec<_> = readings
        .into_iter()
        .filter_map(|reading| Meaning::of(reading, text).ok())
        .collect();
    found.sort_by_key(|meaning| meaning.trust);
    let mut different: Vec<Meaning> = Vec::new();
    for meaning in found {
        if !different
            .iter()
            .any(|it| it.columns == meaning.columns && it.contents == meaning.contents)
        {
            different.push(meaning);
        }
    }
    different
}

/// The one grid that all the readings of a text agree on, if it runs.
pub(super) fn only(meanings: &[Meaning]) -> Option<&Meaning> {
    match meanings {
        [only] if only.trust == Trust::Valid => Some(only),
        _ => None,
    }
}

impl Meaning {
    pub fn of(reading: &Reading, text: &GridText) -> Result<Self, Flaw> {
        let columns = columns(reading)?;
        let (mut contents, mut trust, mut assumption) =
            (Vec::new(), reading.trust, reading.assumption);
        for cell in reading.cells() {
            let (content, own) = text.content(cell).ok_or_else(|| Flaw::Cell(cell.clone()))?;
            contents.push(content);
            if own == Trust::Possible && trust != own {
                let is_empty = content == Content::Empty;
                assumption = if is_empty {
                    "this cell is empty"
                } else {
                    "this is the cell's value"
                };
            }
            trust = trust.max(own);
        }
        let cells: Vec<_> = reading.cells().cloned().collect();
        let is_float = |cell: &Range<usize>| {
            let written = &text.written[cell.clone()];
            written.ends_with('.') && !written.starts_with('.')
        };
        if text.holds == Holds::Keys {
            check_keys(&contents, &cells)?;
        } else if cells.iter().all(is_float) {
            // Where every cell has one, a final point is that of a float.
            trust = reading.trust.max(Trust::Certain);
        } else if ellipsis(reading, text).is_some() {
            (trust, assumption) = (Trust::Possible, "the dots are one empty cell");
        }
        Ok(Self {
            columns,
            contents,
            cells,
            trust,
            assumption,
            are_lists: reading.are_lists,
        })
    }

    pub fn rows(&self) -> usize {
        self.contents.len() / self.columns
    }

    pub fn board(&self) -> Board {
        Board::new(
            self.columns,
            self.contents.iter().map(|content| content.tile()).collect(),
        )
    }

    pub fn layout(&self) -> Layout {
        Layout::new(
            self.columns,
            self.contents.iter().map(|content| content.key()).collect(),
        )
    }
}

/// The first thing that keeps a reading from running.
pub(super) fn flaw(reading: &Reading, text: &GridText) -> Option<Flaw> {
    let is_invalid = |cell: &&Range<usize>| !matches!(text.content(cell), Some((_, Trust::Valid)));
    let cell = reading.cells().find(is_invalid).cloned().map(Flaw::Cell);
    let ellipsis = ellipsis(reading, text).map(|dots| Flaw::At(GridError::Ellipsis, dots));
    ellipsis
        .or(cell)
        .or_else(|| Meaning::of(reading, text).err())
}

fn columns(reading: &Reading) -> Result<usize, Flaw> {
    let rows = &reading.rows;
    let differing = || {
        rows.iter()
            .position(|row| row.len() != rows[0].len())
            .unwrap_or(0)
    };
    let columns = reading.columns().ok_or_else(|| Flaw::Ragged(differing()))?;
    if let Some(row) = rows.get(MAX_SIDE) {
        return Err(Flaw::At(GridError::TooMany("rows"), row[0].clone()));
    }
    if let Some(cell) = rows[0].get(MAX_SIDE) {
        return Err(Flaw::At(GridError::TooMany("columns"), cell.clone()));
    }
    let is_flat_square = (rows.len(), columns) == (1, 16) && !reading.are_lists;
    Ok(if is_flat_square { 4 } else { columns })
}

/// A `...` on its own, among commas or beside a `0`, where it may stand for several cells.
fn ellipsis(reading: &Reading, text: &GridText) -> Option<Range<usize>> {
    let find = |mark: &str| {
        reading
            .cells()
            .find(|cell| &text.written[(*cell).clone()] == mark)
    };
    let dots = find("...")?;
    let is_alone = reading.cells().count() == 1;
    (is_alone || text.plain.contains(',') || find("0").is_some()).then(|| dots.clone())
}

fn check_keys(contents: &[Content], cells: &[Range<usize>]) -> Result<(), Flaw> {
    let keys = contents
        .iter()
        .zip(cells)
        .filter_map(|(content, cell)| Some((content.key()?, cell)));
    let mut seen: Vec<(char, &Range<usize>)> = Vec::new();
    for (key, cell) in keys {
        if let Some(&(_, first)) = seen
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(&key))
        {
            return Err(Flaw::DuplicateKey {
                first: first.clone(),
                again: cell.clone(),
            });
        }
        if seen.len() == MAX_KEYS {
            return Err(Flaw::At(GridError::TooManyKeys, cell.clone()));
        }
        seen.push((key, cell));
    }
    if seen.is_empty() {
        Err(Flaw::NoKeys)
    } else {
        Ok(())
    }
}
