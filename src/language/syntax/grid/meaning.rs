//! The board or the layout that a reading gives, and whether all the readings of a text agree.

use super::assumption::Assumption;
use super::cell::{CellKind, CellValue, Trust};
use super::reading::GridReading;
use super::text::{CellRange, GridText};
use super::{decoration, forms, headers};
use crate::board::{Board, MAX_SIDE, one_line_grid};
use crate::keypad::{Layout, MAX_KEYS};

/// The side of the usual board. One row of 16 cells is read as such a board.
pub(super) const USUAL_SIDE: usize = 4;

/// A rectangle of tiles or keys that a text may stand for.
#[derive(Clone)]
pub(super) struct GridMeaning {
    pub holds: CellKind,
    pub columns: usize,
    /// The values of the cells, row by row.
    pub values: Vec<CellValue>,
    /// Where each of those cells is written.
    pub cells: Vec<CellRange>,
    pub trust: Trust,
    /// What the division into rows and cells takes for granted.
    pub assumption: Assumption,
    /// Why it is only a guess, if the division is sure but something else is not: an `x` may or may
    /// not be an empty cell.
    pub other_assumption: Option<Assumption>,
    pub has_row_brackets: bool,
}

/// Why a reading has no meaning, or none that runs.
pub(super) enum ReadingFlaw {
    /// The row at this index is the first whose length is not that of the first row.
    RaggedRow(usize),
    /// This and the next two hold the first cell past the limit.
    TooManyRows(CellRange),
    TooManyColumns(CellRange),
    TooManyKeys(CellRange),
    BadCell(CellRange),
    Ellipsis(CellRange),
    DuplicateKey {
        first: CellRange,
        again: CellRange,
    },
    NoKeys,
}

/// Every reading of a text: those of the forms, and the guesses that cast doubt on them.
pub(super) fn all_readings(text: &GridText) -> Vec<GridReading> {
    let mut readings = forms::readings(text);
    let undecorated: Vec<GridReading> = readings
        .iter()
        .flat_map(|reading| decoration::guesses(reading, text))
        .collect();
    readings.extend(undecorated);
    readings.extend(headers::guesses(text));
    readings
}

/// The different meanings of a text, with the most trusted first.
pub(super) fn of_text(text: &GridText) -> Vec<GridMeaning> {
    of_readings(&all_readings(text), text)
}

/// The different meanings of some readings, with the most trusted first.
pub(super) fn of_readings(readings: &[GridReading], text: &GridText) -> Vec<GridMeaning> {
    let mut readings: Vec<&GridReading> = readings.iter().collect();
    readings.sort_by_key(|reading| reading.trust);
    // Several forms often find the same cells, which need to be read only once.
    readings.dedup_by(|one, other| one.rows == other.rows);

    let mut meanings: Vec<GridMeaning> = readings
        .into_iter()
        .filter_map(|reading| GridMeaning::of(reading, text).ok())
        .collect();
    // A cell such as `x` makes a meaning less trusted than its reading.
    meanings.sort_by_key(|meaning| meaning.trust);
    without_repeats(meanings)
}

/// The meanings without those that give the same grid as an earlier one.
pub(super) fn without_repeats(meanings: Vec<GridMeaning>) -> Vec<GridMeaning> {
    let mut different: Vec<GridMeaning> = Vec::new();
    for meaning in meanings {
        if !different.iter().any(|known| known.is_same_grid(&meaning)) {
            different.push(meaning);
        }
    }
    different
}

/// The meaning that runs. A text has one if all its readings agree, and one of them is valid.
pub(super) fn runnable(meanings: &[GridMeaning]) -> Option<&GridMeaning> {
    match meanings {
        [only] if only.trust == Trust::Valid => Some(only),
        _ => None,
    }
}

/// The first thing that keeps a reading from running.
pub(super) fn first_flaw(reading: &GridReading, text: &GridText) -> Option<ReadingFlaw> {
    if let Some(dots) = ellipsis(reading, text) {
        return Some(ReadingFlaw::Ellipsis(dots));
    }
    if let Some(cell) = reading.cells().find(|cell| !text.is_valid_cell(cell)) {
        return Some(ReadingFlaw::BadCell(cell.clone()));
    }
    GridMeaning::of(reading, text).err()
}

impl GridMeaning {
    fn of(reading: &GridReading, text: &GridText) -> Result<Self, ReadingFlaw> {
        let mut meaning = Self {
            holds: text.holds,
            columns: checked_columns(reading)?,
            values: Vec::new(),
            cells: reading.cells().cloned().collect(),
            trust: reading.trust,
            assumption: reading.assumption,
            other_assumption: None,
            has_row_brackets: reading.has_row_brackets,
        };
        for range in reading.cells() {
            let Some(cell) = text.read_cell(range) else {
                return Err(ReadingFlaw::BadCell(range.clone()));
            };
            if cell.trust == Trust::Possible && meaning.trust != Trust::Possible {
                meaning.other_assumption = Some(match cell.value {
                    CellValue::Empty => Assumption::CellIsEmpty,
                    CellValue::Tile(_) => Assumption::PointEndsNumber,
                    CellValue::Key(_) => Assumption::SignIsKey,
                });
            }
            meaning.trust = meaning.trust.weaker(cell.trust);
            meaning.values.push(cell.value);
        }

        if text.holds == CellKind::Keys {
            meaning.check_keys()?;
        } else if reading.cells().all(|cell| ends_in_point(text.cell(cell))) {
            // One `2.` may be a tile and an empty cell, but `2. 0. 4.` is how NumPy prints floats.
            meaning.trust = reading.trust.weaker(Trust::Certain);
            meaning.other_assumption = None;
        } else if ellipsis(reading, text).is_some() {
            meaning.trust = Trust::Possible;
            meaning.other_assumption = Some(Assumption::DotsAreOneCell);
        }
        Ok(meaning)
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn board(&self) -> Board {
        let tiles = self.values.iter().map(|value| value.tile()).collect();
        Board::new(self.columns, tiles)
    }

    pub fn layout(&self) -> Layout {
        let keys = self.values.iter().map(|value| value.key()).collect();
        Layout::new(self.columns, keys)
    }

    /// The cells as a script writes them.
    pub fn cell_texts(&self) -> Vec<String> {
        let values = self.values.iter();
        values.map(|value| value.to_text(self.holds)).collect()
    }

    /// The grid as `[2 0 / 4 8]`.
    pub fn one_line(&self) -> String {
        one_line_grid(self.columns, &self.cell_texts())
    }

    fn is_same_grid(&self, other: &Self) -> bool {
        self.columns == other.columns && self.values == other.values
    }

    /// Checks that a layout has a key, none twice, and not too many.
    fn check_keys(&self) -> Result<(), ReadingFlaw> {
        let mut seen: Vec<(char, &CellRange)> = Vec::new();
        for (value, cell) in self.values.iter().zip(&self.cells) {
            let Some(key) = value.key() else {
                continue;
            };
            for &(earlier_key, earlier_cell) in &seen {
                if earlier_key.eq_ignore_ascii_case(&key) {
                    return Err(ReadingFlaw::DuplicateKey {
                        first: earlier_cell.clone(),
                        again: cell.clone(),
                    });
                }
            }
            if seen.len() == MAX_KEYS {
                return Err(ReadingFlaw::TooManyKeys(cell.clone()));
            }
            seen.push((key, cell));
        }
        if seen.is_empty() {
            return Err(ReadingFlaw::NoKeys);
        }
        Ok(())
    }
}

/// The number of columns of the grid, if a reading is a rectangle within the limits. One row of 16
/// cells has 4.
fn checked_columns(reading: &GridReading) -> Result<usize, ReadingFlaw> {
    let rows = &reading.rows;
    let Some(columns) = reading.columns() else {
        let ragged = rows.iter().position(|row| row.len() != rows[0].len());
        return Err(ReadingFlaw::RaggedRow(ragged.unwrap_or(0)));
    };
    if let Some(row) = rows.get(MAX_SIDE) {
        return Err(ReadingFlaw::TooManyRows(row[0].clone()));
    }
    if let Some(cell) = rows[0].get(MAX_SIDE) {
        return Err(ReadingFlaw::TooManyColumns(cell.clone()));
    }
    if rows.len() == 1 && columns == USUAL_SIDE * USUAL_SIDE && !reading.has_row_brackets {
        return Ok(USUAL_SIDE);
    }
    Ok(columns)
}

/// Whether a cell is written like `2.`.
fn ends_in_point(cell: &str) -> bool {
    cell.ends_with('.') && !cell.starts_with('.')
}

/// A `...` that may stand for several cells, since it is alone, among commas, or beside a `0`.
fn ellipsis(reading: &GridReading, text: &GridText) -> Option<CellRange> {
    let dots = reading.cells().find(|cell| text.cell(cell) == "...")?;
    let is_alone = reading.cells().count() == 1;
    let has_zero = reading.cells().any(|cell| text.cell(cell) == "0");
    if is_alone || has_zero || text.plain.contains(',') {
        Some(dots.clone())
    } else {
        None
    }
}
