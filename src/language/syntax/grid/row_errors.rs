//! The report for rows that have no meaning that runs, or several meanings.

use std::ops::Range;

use super::assumption::Assumption;
use super::cell::{CellKind, CellValue, DIGITS_IN_GROUP, Trust, is_numeral};
use super::meaning::{self, GridMeaning, ReadingFlaw};
use super::reading::{GridReading, row_range};
use super::scanned_grid::ScannedGrid;
use super::tables::BLANKS_OUTSIDE_FRAME;
use super::text::{GridText, overwrite};
use super::token::GridToken;
use super::{fixes, headers};
use crate::board::Tile;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::error::{self, GridError, Habit, TextError};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::numeral;

/// The exponent of the largest tile that a 4x4 game can reach.
const MAX_EXPONENT: u32 = 17;

/// A mistake that explains why a grid does not run, with what the grid then means.
struct GridMistake {
    error: Diagnostic,
    meanings: Vec<GridMeaning>,
}

/// The report on a grid that does not run, given all its `readings` and their `meanings`.
pub(super) fn report(
    grid: &ScannedGrid,
    text: &GridText,
    readings: &[GridReading],
    meanings: Vec<GridMeaning>,
) -> Diagnostic {
    if let Some(error) = lone_word_report(grid, &meanings) {
        return error;
    }
    let nearest = nearest_valid_reading(readings, text);
    let best_trust = meanings.first().map(|meaning| meaning.trust);
    // Several guesses are no ambiguity if a valid form fits but for a flaw: that flaw says more.
    if meanings.len() > 1 && (best_trust == Some(Trust::Valid) || nearest.is_none()) {
        return ambiguity(grid, meanings);
    }

    // The less the text means as it stands, the more kinds of mistake are looked for.
    let mistake = match best_trust {
        None => grouped_digits(grid, text)
            .or_else(|| header(grid, readings, text))
            .or_else(|| exponents(grid, nearest?, text)),
        Some(Trust::Possible) => header(grid, readings, text),
        Some(Trust::Valid | Trust::Certain) => None,
    };
    if let Some(mistake) = mistake {
        return mistake.into_report(grid, meanings);
    }

    let error = match nearest {
        Some(reading) => flaw_report(grid, reading, text),
        None => no_form_report(grid),
    };
    offering(error, grid, &meanings)
}

impl GridMistake {
    /// Its error, with a fix for each of its meanings. If those are only guesses, the `others` that
    /// the text has as it stands are offered too.
    fn into_report(self, grid: &ScannedGrid, others: Vec<GridMeaning>) -> Diagnostic {
        let mut meanings = self.meanings;
        if meanings
            .iter()
            .all(|meaning| meaning.trust == Trust::Possible)
        {
            meanings.extend(others);
            meanings = meaning::without_repeats(meanings);
        }
        offering(self.error, grid, &meanings)
    }
}

/// An error with a fix for each meaning. These take the place of any fixes for a single cell.
fn offering(error: Diagnostic, grid: &ScannedGrid, meanings: &[GridMeaning]) -> Diagnostic {
    if meanings.is_empty() {
        return error;
    }
    error
        .without_fixes()
        .with_fixes(fixes::for_meanings(grid, meanings))
}

/// The report for one word such as `empty`, which could be a cell but is hardly meant as a board.
fn lone_word_report(grid: &ScannedGrid, meanings: &[GridMeaning]) -> Option<Diagnostic> {
    let is_one_cell = matches!(meanings, [only] if only.values.len() == 1);
    if grid.holds == CellKind::Tiles && grid.is_one_token() && is_one_cell {
        Some(GridError::NotAGrid.at(&grid.span()))
    } else {
        None
    }
}

/// The report for several meanings. Squares are offered first, and single columns last.
fn ambiguity(grid: &ScannedGrid, mut meanings: Vec<GridMeaning>) -> Diagnostic {
    meanings.sort_by_key(|meaning| {
        let is_oblong = meaning.rows() != meaning.columns;
        let is_column = meaning.columns == 1;
        (is_oblong, is_column)
    });
    let has_blanks = meanings
        .iter()
        .any(|meaning| meaning.cells.iter().any(Range::is_empty));
    let error = if has_blanks {
        GridError::AmbiguousBlanks(meanings.len())
    } else {
        GridError::Ambiguous(meanings.len())
    };
    error
        .at(&grid.span())
        .with_fixes(fixes::for_meanings(grid, &meanings))
}

/// The reading in a valid form that comes nearest to running: a rectangle, with few wrong cells.
fn nearest_valid_reading<'a>(
    readings: &'a [GridReading],
    text: &GridText,
) -> Option<&'a GridReading> {
    readings
        .iter()
        .filter(|reading| reading.trust == Trust::Valid && reading.cells().next().is_some())
        .min_by_key(|reading| {
            let is_ragged = reading.columns().is_none();
            (is_ragged, unreadable_cells(reading, text).len())
        })
}

fn unreadable_cells(reading: &GridReading, text: &GridText) -> Vec<Range<usize>> {
    let cells = reading.cells().cloned();
    cells
        .filter(|cell| text.read_cell(cell).is_none())
        .collect()
}

/// The report on the first flaw of a reading.
fn flaw_report(grid: &ScannedGrid, reading: &GridReading, text: &GridText) -> Diagnostic {
    let Some(flaw) = meaning::first_flaw(reading, text) else {
        return GridError::Unclear.at(&grid.span());
    };
    match flaw {
        ReadingFlaw::RaggedRow(index) => ragged_row_report(grid, reading, index),
        ReadingFlaw::TooManyRows(cell) => GridError::TooMany("rows").at(&grid.span_of(cell)),
        ReadingFlaw::TooManyColumns(cell) => GridError::TooMany("columns").at(&grid.span_of(cell)),
        ReadingFlaw::TooManyKeys(cell) => GridError::TooManyKeys.at(&grid.span_of(cell)),
        ReadingFlaw::BadCell(cell) => {
            let error = bad_cell_report(&grid.span_of(cell), grid.holds);
            // A guess at one cell is no help if the grid would still not run.
            let bad_cells = reading.cells().filter(|cell| !text.is_valid_cell(cell));
            let has_other_flaws = bad_cells.count() > 1 || reading.columns().is_none();
            if has_other_flaws && error.certain_fix().is_none() {
                error.without_fixes()
            } else {
                error
            }
        }
        ReadingFlaw::Ellipsis(dots) => GridError::Ellipsis.at(&grid.span_of(dots)),
        ReadingFlaw::DuplicateKey { first, again } => GridError::DuplicateKey
            .at(&grid.span_of(again))
            .at(&grid.span_of(first), "first here"),
        ReadingFlaw::NoKeys => GridError::NoKeys.at(&grid.span()),
    }
}

/// The report for a grid that fits no valid form.
fn no_form_report(grid: &ScannedGrid) -> Diagnostic {
    if let Some(string) = grid.first(Rule::open_string) {
        return TextError::UnclosedString.at(&string).without_fixes();
    }
    if let Some(sign) = grid.first(Rule::mark) {
        return match grid.holds {
            CellKind::Tiles => GridError::Misplaced.at(&sign),
            CellKind::Keys => GridError::MisplacedInLayout.at(&sign),
        };
    }
    if grid.tokens.iter().any(|token| token.is_cell()) {
        return GridError::Unclear.at(&grid.span());
    }
    match grid.holds {
        CellKind::Tiles => GridError::NoCells.at(&grid.span()),
        CellKind::Keys => GridError::NoKeys.at(&grid.span()),
    }
}

/// The report for the row at `index`, which is not as long as the first.
fn ragged_row_report(grid: &ScannedGrid, reading: &GridReading, index: usize) -> Diagnostic {
    let first = &reading.rows[0];
    let ragged = &reading.rows[index];
    let is_framed =
        grid.has(Rule::bar) && first.len() > BLANKS_OUTSIDE_FRAME && first[0].is_empty();
    // Without a frame, a blank cell is the likely cause, as in `2,,4 / 8,8`.
    if !is_framed && let Some(blank) = ragged.iter().chain(first).find(|cell| cell.is_empty()) {
        return GridError::Blank(grid.holds.empty_mark()).at(&grid.span_of(blank.clone()));
    }
    let outside = if is_framed { BLANKS_OUTSIDE_FRAME } else { 0 };
    let in_first = counted(first.len() - outside, "cell");
    let in_ragged = counted(ragged.len().saturating_sub(outside), "cell");
    GridError::Ragged(&in_ragged)
        .at(&grid.span_of(row_range(ragged)))
        .at(
            &grid.span_of(row_range(first)),
            format!("the first row has {in_first}"),
        )
}

fn bad_cell_report(cell: &Span, holds: CellKind) -> Diagnostic {
    if let Some(error) = error::odd_character(cell) {
        return error;
    }
    if holds == CellKind::Keys {
        return GridError::NotAKey.at(cell);
    }
    if is_numeral(cell.as_str())
        && let Err(error) = numeral::tile(cell.as_str())
    {
        return error.at(cell);
    }
    // These separate the cells and rows of a table in LaTeX.
    if cell.as_str().contains(['\\', '&']) {
        return GridError::Misplaced.at(cell);
    }
    error::bad_number(cell).unwrap_or_else(|| GridError::NotATile.at(cell))
}

/// The mistake of writing `1,024` or `1 024`, whose last digits are no tile by themselves.
fn grouped_digits(grid: &ScannedGrid, text: &GridText) -> Option<GridMistake> {
    let cells: Vec<&GridToken> = grid
        .tokens
        .iter()
        .filter(|token| token.is(Rule::cell))
        .collect();
    let mut joined = text.clone();
    let mut first_separator = None;
    for [left, right] in cells.array_windows() {
        let between = left.end..right.start;
        // The last two are the no-break space and its narrow form.
        let is_separator = matches!(
            &text.written[between.clone()],
            "," | " " | "\u{A0}" | "\u{202F}"
        );
        if is_separator && is_digit_group(right.text(text.written)) {
            first_separator.get_or_insert(between.start);
            // The forms then see `1_024`, which is one cell.
            overwrite(&mut joined.plain, between, "_");
        }
    }
    let first_separator = first_separator?;

    let meanings = meaning::of_text(&joined);
    let joined_cells = &meanings.first()?.cells;
    let number = joined_cells
        .iter()
        .find(|cell| cell.contains(&first_separator))?;
    Some(GridMistake {
        error: Habit::ThousandsComma.at(&grid.span_of(number.clone())),
        meanings,
    })
}

/// Whether a cell is three digits that are no tile, such as `024`.
fn is_digit_group(cell: &str) -> bool {
    cell.len() == DIGITS_IN_GROUP
        && cell
            .parse()
            .is_ok_and(|value: u64| !value.is_power_of_two())
}

/// The mistake of pasting a header, row labels or a count along with the grid.
fn header(grid: &ScannedGrid, readings: &[GridReading], text: &GridText) -> Option<GridMistake> {
    let meanings = meaning::of_readings(&headers::readings_without_extras(text, readings), text);
    let kept_cells = &meanings.first()?.cells;
    let first_left_out = grid.tokens.iter().find(|token| {
        let is_dashes = token.text(text.written).contains("--");
        token.is_cell() && !is_dashes && !kept_cells.contains(&token.range())
    })?;
    Some(GridMistake {
        error: GridError::Header.at(&grid.span_of(first_left_out.range())),
        meanings,
    })
}

/// The mistake of writing 3 for the tile 8. All the cells must be small numbers, and one wrong cell
/// is not evidence enough unless the grid also has a 1.
fn exponents(grid: &ScannedGrid, reading: &GridReading, text: &GridText) -> Option<GridMistake> {
    if grid.holds == CellKind::Keys {
        return None;
    }
    let mut values = Vec::new();
    for cell in reading.cells() {
        values.push(match text.cell(cell).parse().ok()? {
            0 => CellValue::Empty,
            exponent @ 1..=MAX_EXPONENT => CellValue::Tile(Tile::new(1 << exponent)?),
            _ => return None,
        });
    }
    let wrong_cells = unreadable_cells(reading, text);
    let first_wrong = wrong_cells.first()?.clone();
    let has_one = reading.cells().any(|cell| text.cell(cell).parse() == Ok(1));
    if wrong_cells.len() == 1 && !has_one {
        return None;
    }
    let meaning = GridMeaning {
        holds: CellKind::Tiles,
        columns: reading.columns()?,
        values,
        cells: reading.cells().cloned().collect(),
        trust: Trust::Possible,
        assumption: Assumption::Exponents,
        other_assumption: None,
        has_row_brackets: reading.has_row_brackets,
    };
    Some(GridMistake {
        error: GridError::Exponents.at(&grid.span_of(first_wrong)),
        meanings: vec![meaning],
    })
}
