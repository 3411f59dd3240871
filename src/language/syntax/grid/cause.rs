//! Why the rows of a grid do not run, and what they may mean.

use std::ops::Range;

use super::content::{Content, Holds, Trust, is_numeral};
use super::line::Token;
use super::meaning::{self, Flaw, Meaning};
use super::reading::{GridText, Reading, overwrite};
use super::scanned::Grid;
use super::{headers, rewrite};
use crate::board::Tile;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::language::syntax::error::{self, GridError, Habit, TextError};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::numeral;

/// The report for rows that have no meaning that runs, or several.
pub(super) fn report(grid: &Grid, text: &GridText) -> Diagnostic {
    let readings = meaning::readings(text);
    let mut meanings = meaning::meanings(&readings, text);
    if meanings.len() > 1
        && (meanings[0].trust == Trust::Valid || likeliest(&readings, text).is_none())
    {
        meanings.sort_by_key(|meaning| (meaning.rows() != meaning.columns, meaning.columns == 1));
        let has_blanks = meanings
            .iter()
            .flat_map(|meaning| &meaning.cells)
            .any(Range::is_empty);
        let error = if has_blanks {
            GridError::AmbiguousBlanks
        } else {
            GridError::Ambiguous
        };
        return error(meanings.len())
            .at(&grid.span())
            .with_fixes(rewrite::fixes(grid, &meanings));
    }
    let explanation = match meanings.first().map(|meaning| meaning.trust) {
        None => grouped_digits(grid, text)
            .or_else(|| header(grid, &readings, text))
            .or_else(|| exponents(grid, &readings, text)),
        Some(Trust::Possible) => header(grid, &readings, text),
        Some(Trust::Valid | Trust::Certain) => None,
    };
    let (error, mut explained) =
        explanation.unwrap_or_else(|| (first_flaw(grid, &readings, text), Vec::new()));
    if explained
        .iter()
        .all(|meaning| meaning.trust == Trust::Possible)
    {
        explained.extend(meanings);
    }
    if explained.is_empty() {
        return error;
    }
    error
        .without_fixes()
        .with_fixes(rewrite::fixes(grid, &explained))
}

/// The valid form that comes nearest to fitting.
fn likeliest<'a>(readings: &'a [Reading], text: &GridText) -> Option<&'a Reading> {
    let wrong_cells = |reading: &Reading| {
        reading
            .cells()
            .filter(|cell| text.content(cell).is_none())
            .count()
    };
    let valid = readings
        .iter()
        .filter(|reading| reading.trust == Trust::Valid && reading.cells().next().is_some());
    valid.min_by_key(|reading| (reading.columns().is_none(), wrong_cells(reading)))
}

fn first_flaw(grid: &Grid, readings: &[Reading], text: &GridText) -> Diagnostic {
    let Some(reading) = likeliest(readings, text) else {
        return no_form(grid);
    };
    let at = |cell| grid.part(cell);
    match meaning::flaw(reading, text) {
        None => GridError::Unclear.at(&grid.span()),
        Some(Flaw::Ragged(row)) => ragged(grid, reading, row),
        Some(Flaw::At(error, cell)) => error.at(&at(cell)),
        Some(Flaw::Cell(cell)) => bad_cell(&at(cell), text.holds),
        Some(Flaw::DuplicateKey { first, again }) => GridError::DuplicateKey
            .at(&at(again))
            .at(&at(first), "first here"),
        Some(Flaw::NoKeys) => GridError::NoKeys.at(&grid.span()),
    }
}

fn no_form(grid: &Grid) -> Diagnostic {
    if let Some(string) = grid.find(Rule::open_string) {
        return TextError::UnclosedString.at(&string).without_fixes();
    }
    if let Some(sign) = grid.find(Rule::mark) {
        return GridError::Misplaced.at(&sign);
    }
    let has_cells = grid.tokens.iter().any(|token| token.is_cell());
    let error = match grid.holds {
        _ if has_cells => GridError::Unclear,
        Holds::Tiles => GridError::NoCells,
        Holds::Keys => GridError::NoKeys,
    };
    error.at(&grid.span())
}

fn ragged(grid: &Grid, reading: &Reading, row: usize) -> Diagnostic {
    let (first, other) = (&reading.rows[0], &reading.rows[row]);
    // The bars of a frame have a blank outside them, which is no cell.
    let is_framed = grid.find(Rule::bar).is_some() && first.len() > 2 && first[0].is_empty();
    let margin = if is_framed { 2 } else { 0 };
    let blank = other
        .iter()
        .chain(first)
        .find(|cell| cell.is_empty())
        .filter(|_| !is_framed);
    if let Some(blank) = blank {
        return GridError::Blank(grid.holds.empty_mark()).at(&grid.part(blank.clone()));
    }
    let span = |row: &[Range<usize>]| grid.part(row[0].start..row[row.len() - 1].end);
    let [cells, due] = [other, first].map(|row| counted(row.len().saturating_sub(margin), "cell"));
    let error = GridError::Ragged(&cells, &due).at(&span(other));
    error.at(&span(first), format!("the first row has {due}"))
}

fn bad_cell(cell: &Span, holds: Holds) -> Diagnostic {
    error::odd_character(cell).unwrap_or_else(|| match holds {
        Holds::Keys => GridError::NotAKey.at(cell),
        Holds::Tiles
            if is_numeral(cell.as_str())
                && let Err(error) = numeral::tile(cell.as_str()) =>
        {
            error.at(cell)
        }
        Holds::Tiles if cell.as_str().contains(['\\', '&']) => GridError::Misplaced.at(cell),
        Holds::Tiles => error::bad_number(cell).unwrap_or_else(|| GridError::NotATile.at(cell)),
    })
}

/// A cause, with what the grid means if that is it.
type Explanation = (Diagnostic, Vec<Meaning>);

/// `1,024` or `1 024`, whose last digits are no tile by themselves.
fn grouped_digits(grid: &Grid, text: &GridText) -> Option<Explanation> {
    let mut joined = text.clone();
    let cells: Vec<_> = grid
        .tokens
        .iter()
        .filter(|token| token.is(Rule::cell))
        .collect();
    for [left, right] in cells.array_windows() {
        let (between, group) = (
            &text.written[left.end..right.start],
            right.text(text.written),
        );
        let is_group = group.len() == 3
            && group
                .parse()
                .is_ok_and(|value: u64| !value.is_power_of_two());
        if is_group && matches!(between, "," | " " | "\u{A0}" | "\u{202F}") {
            overwrite(&mut joined.plain, left.end..right.start, "_");
        }
    }
    let first = joined
        .plain
        .bytes()
        .zip(text.plain.bytes())
        .position(|(one, other)| one != other)?;
    let meanings = meaning::all(&joined);
    let number = meanings
        .first()?
        .cells
        .iter()
        .find(|cell| cell.contains(&first))?;
    Some((
        Habit::ThousandsComma.at(&grid.part(number.clone())),
        meanings,
    ))
}

fn header(grid: &Grid, readings: &[Reading], text: &GridText) -> Option<Explanation> {
    let meanings = meaning::meanings(&headers::retries(text, readings), text);
    let kept = &meanings.first()?.cells;
    let is_cell = |token: &&Token| token.is_cell() && !token.text(text.written).contains("--");
    let mut cells = grid.tokens.iter().filter(is_cell);
    let left_out = cells.find(|cell| !kept.contains(&cell.range()))?;
    Some((GridError::Header.at(&grid.part(left_out.range())), meanings))
}

/// Small numbers, several of which are no tile.
fn exponents(grid: &Grid, readings: &[Reading], text: &GridText) -> Option<Explanation> {
    const LARGEST: u32 = 17;
    let reading = likeliest(readings, text).filter(|_| text.holds == Holds::Tiles)?;
    let exponent = |cell: &Range<usize>| {
        text.written[cell.clone()]
            .parse()
            .ok()
            .filter(|&small| small <= LARGEST)
    };
    let exponents: Vec<u32> = reading.cells().map(exponent).collect::<Option<_>>()?;
    let wrong: Vec<_> = reading
        .cells()
        .filter(|cell| text.content(cell).is_none())
        .collect();
    let content = |&exponent: &u32| match exponent {
        0 => Content::Empty,
        _ => Content::Tile(Tile::with_bits(exponent + 1)),
    };
    let meaning = Meaning {
        columns: reading
            .columns()
            .filter(|_| wrong.len() > 1 || exponents.contains(&1))?,
        contents: exponents.iter().map(content).collect(),
        cells: Vec::new(),
        trust: Trust::Possible,
        assumption: "each number is an exponent",
        are_lists: reading.are_lists,
    };
    Some((
        GridError::Exponents.at(&grid.part((*wrong.first()?).clone())),
        vec![meaning],
    ))
}
