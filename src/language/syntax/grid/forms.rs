//! The forms of a grid, and reading a text by all of them.

use std::ops::Range;

use super::borders::{self, RowSet};
use super::content::Trust::{self, Possible, Valid};
use super::reading::{BARS, GridText, Reading, Row};
use super::{aligned, sheet};
use crate::language::syntax::grammar::{self, Rule};

/// A rule of the grammar that finds rows, and one that finds the cells of each.
struct Form {
    rows: Rule,
    cells: Rule,
    /// Without one of these signs the form adds nothing, so it is not tried. Empty for any text.
    signs: &'static str,
    /// The fewest rows and columns.
    least: (usize, usize),
    /// A form that is only `Possible` never runs, but it keeps another reading from running.
    trust: Trust,
    assumption: &'static str,
}

const fn form(
    [rows, cells]: [Rule; 2],
    signs: &'static str,
    least: (usize, usize),
    trust: Trust,
    assumption: &'static str,
) -> Form {
    Form {
        rows,
        cells,
        signs,
        least,
        trust,
        assumption,
    }
}

const AS_WRITTEN: &str = "no cell is blank";
const BLANKS: &str = "each separator ends a cell";
const SIGNS: &str = "this sign ends a row";
const LISTS: &str = "each pair of brackets is a row";
const SEMICOLON_OR_BAR: &str = ";|¦│┃║┆┇┊┋╎╏";
const OPENERS: &str = "[{(";

#[rustfmt::skip]
const FORMS: &[Form] = &[
    form([Rule::rows_by_line, Rule::cells_listed], "", (1, 1), Valid, "the rows are as they stand"),
    form([Rule::rows_by_line, Rule::cells_unevenly_listed], ",", (2, 1), Valid, AS_WRITTEN),
    form([Rule::rows_by_line, Rule::cells_unevenly_listed], ",", (1, 1), Possible, "commas and spaces both end a cell"),
    form([Rule::rows_by_line, Rule::cells_by_tab], "\t", (1, 1), Valid, BLANKS),
    form([Rule::rows_by_line, Rule::cells_by_comma], ",", (1, 1), Valid, BLANKS),
    form([Rule::rows_by_line, Rule::cells_by_semicolon], ";", (1, 1), Valid, BLANKS),
    form([Rule::rows_by_line, Rule::cells_by_bar], BARS, (1, 1), Valid, BLANKS),
    form([Rule::rows_by_line, Rule::cells_in_boxes], OPENERS, (1, 2), Valid, "each pair of brackets is a cell"),
    form([Rule::rows_by_line, Rule::cells_in_frame], BARS, (2, 1), Valid, AS_WRITTEN),
    form([Rule::rows_by_line, Rule::cells_mixed], SEMICOLON_OR_BAR, (2, 2), Possible, "each line is a row"),
    form([Rule::rows_by_line, Rule::cells_side_by_side], OPENERS, (2, 2), Possible, "each line is a row"),
    form([Rule::rows_by_line, Rule::cells_with_decimal_commas], ",", (2, 2), Possible, "the commas are decimal commas"),
    form([Rule::rows_by_line, Rule::cells_unspaced], "", (1, 2), Possible, "each character is a cell"),
    form([Rule::rows_in_brackets, Rule::cells_unevenly_listed], OPENERS, (1, 1), Valid, LISTS),
    form([Rule::rows_in_brackets, Rule::cells_listed], ";", (1, 1), Valid, LISTS),
    form([Rule::rows_in_brackets, Rule::cells_by_tab], "\t", (1, 1), Valid, BLANKS),
    form([Rule::rows_in_brackets, Rule::cells_by_comma], ",", (1, 1), Valid, BLANKS),
    form([Rule::rows_in_brackets, Rule::cells_by_semicolon], ";", (1, 1), Valid, BLANKS),
    form([Rule::rows_in_brackets, Rule::cells_by_bar], BARS, (1, 1), Valid, BLANKS),
    form([Rule::rows_in_brackets, Rule::cells_in_frame], BARS, (1, 1), Valid, LISTS),
    form([Rule::rows_by_sign, Rule::cells_unevenly_listed], SEMICOLON_OR_BAR, (1, 1), Valid, SIGNS),
    form([Rule::rows_by_comma, Rule::cells_listed], ",", (2, 2), Possible, "a comma ends a row"),
    form([Rule::rows_by_space, Rule::cells_listed], ",", (2, 2), Possible, "a space ends a row"),
    form([Rule::rows_as_one, Rule::cells_wrapped], ",", (1, 2), Possible, "it is one list that wraps"),
];

/// For a grid whose brackets or separators are so wrong that no other form fits.
#[rustfmt::skip]
const LAST_RESORT: &[Form] = &[
    form([Rule::rows_by_any_bracket, Rule::cells_unevenly_listed], "", (1, 1), Possible, "each bracket or `/` ends a row"),
    form([Rule::rows_by_line, Rule::cells_among_any_signs], "", (2, 1), Possible, "each line is a row, and no cell is blank"),
    form([Rule::rows_with_blanks, Rule::cells_by_comma], ",", (2, 2), Possible, SIGNS),
];

/// Every way in which the text is rows of cells. The rows may be ragged, and the cells wrong.
pub(super) fn readings(text: &GridText) -> Vec<Reading> {
    let body = inside_brackets(&text.plain);
    let is_enclosed = body.len() < text.plain.len();
    let mut found = matches(FORMS, text, &body);
    if found.is_empty() {
        found = matches(LAST_RESORT, text, &body);
    }
    found.retain(|(form, reading)| !is_needless(form, reading, text, is_enclosed));

    // Rows with equally many separators are a spreadsheet or a table, whatever else they could be.
    // Only a column of single cells in brackets may still be indented unevenly.
    if found
        .iter()
        .any(|(form, reading)| sheet::is_unmistakable(form.cells, reading))
    {
        found.retain(|(form, reading)| {
            let is_column = form.cells == Rule::cells_listed && reading.columns() == Some(1);
            sheet::has_blanks(form.cells) || is_column && is_enclosed
        });
    }
    // Among several lines, a sign or a bracket between single cells does not end a row.
    let has_long_row = |reading: &Reading| reading.rows.iter().any(|row| row.len() > 1);
    if text.plain[body].trim().contains('\n') && found.iter().any(|(_, it)| has_long_row(it)) {
        found.retain(|(form, reading)| {
            !matches!(form.rows, Rule::rows_by_sign | Rule::rows_in_brackets)
                || has_long_row(reading)
        });
    }
    found
        .into_iter()
        .flat_map(|(form, reading)| variants(form, reading, text, is_enclosed))
        .collect()
}

/// What is between the brackets around the whole text, or else all of it. Parentheses may surround
/// those brackets too, and the last one may be missing.
pub(super) fn inside_brackets(plain: &str) -> Range<usize> {
    let Some((opener, mut body)) = enclosed(plain, 0..plain.len()) else {
        return 0..plain.len();
    };
    if opener == '('
        && let Some(('[' | '{', inner)) = enclosed(plain, body.clone())
    {
        body = inner;
    }
    // The tabs before a closing bracket on a line of its own are an indent.
    let inside = &plain[body.clone()];
    if inside.trim_start_matches(' ').starts_with(['\r', '\n'])
        && let Some(last) = inside.trim_end_matches([' ', '\t']).strip_suffix('\n')
    {
        body.end = body.start + last.trim_end_matches('\r').len();
    }
    body
}

fn enclosed(plain: &str, within: Range<usize>) -> Option<(char, Range<usize>)> {
    let text = plain[within.clone()].trim_start();
    let opener = text
        .chars()
        .next()
        .filter(|&first| OPENERS.contains(first))?;
    let start = within.end - text.len() + 1;
    let mut depth = 0;
    for (at, bracket) in text.match_indices(['[', '{', '(', ']', '}', ')']) {
        depth += if OPENERS.contains(bracket) { 1 } else { -1 };
        if depth == 0 {
            let is_last = text[at + 1..]
                .chars()
                .all(|sign| sign.is_whitespace() || sign == ',');
            return is_last.then_some((opener, start..start + at - 1));
        }
    }
    (depth == 1).then_some((opener, start..within.end))
}

fn matches(
    forms: &'static [Form],
    text: &GridText,
    body: &Range<usize>,
) -> Vec<(&'static Form, Reading)> {
    let inside = &text.plain[body.clone()];
    let has_sign = |form: &&Form| {
        form.signs.is_empty() || form.signs.chars().any(|sign| inside.contains(sign))
    };
    let mut found = Vec::new();
    for forms in forms.chunk_by(|one, other| one.rows == other.rows) {
        let forms = forms.iter().filter(has_sign);
        let Some(first) = forms.clone().next() else {
            continue;
        };
        for rows in borders::row_sets(first.rows, text, body) {
            let read = |form: &'static Form| Some((form, form.read(&rows, &text.plain)?));
            found.extend(forms.clone().filter_map(read));
        }
    }
    found
}

impl Form {
    fn read(&self, set: &RowSet, plain: &str) -> Option<Reading> {
        let are_lists = self.rows == Rule::rows_in_brackets;
        // A line of only tabs is a row only where tabs separate the cells.
        let is_row = |row: &&Range<usize>| {
            are_lists
                || self.cells == Rule::cells_by_tab
                || !plain[(*row).clone()].trim().is_empty()
        };
        let rows = set
            .rows
            .iter()
            .filter(is_row)
            .map(|row| self.cells(plain, row));
        let rows: Vec<Row> = rows.collect::<Option<_>>()?;
        let (height, width) = self.least;
        let fits = rows.len() >= height && rows.iter().any(|row| row.len() >= width);
        let assumption = set.assumption.unwrap_or(self.assumption);
        fits.then_some(Reading {
            rows,
            assumption,
            trust: self.trust.max(set.trust),
            are_lists,
        })
    }

    fn cells(&self, plain: &str, row: &Range<usize>) -> Option<Row> {
        let is_cell = |rule| {
            matches!(
                rule,
                Rule::cell | Rule::blank_cell | Rule::decimal | Rule::character
            )
        };
        let parts = grammar::parts(self.cells, &plain[row.clone()])?;
        let cells = parts
            .filter(|part| is_cell(part.as_rule()))
            .map(|cell| cell.as_span());
        Some(
            cells
                .map(|cell| row.start + cell.start()..row.start + cell.end())
                .collect(),
        )
    }
}

/// Whether a reading would only second-guess a grid that is written as the language has it.
fn is_needless(form: &Form, reading: &Reading, text: &GridText, is_enclosed: bool) -> bool {
    let written = |row: &Row| &text.written[row[0].start..row[row.len() - 1].end];
    let is_one_cell = |row: &str| {
        let is_padded = row.starts_with(['0', '.', '_']) && row.len() > 1;
        !is_padded
            && text
                .holds
                .content(row)
                .is_some_and(|(_, trust)| trust == Valid)
    };
    match form.cells {
        Rule::cells_unspaced => {
            let is_guess = |cell| !matches!(text.content(cell), Some((_, Valid)));
            reading.rows.iter().map(written).all(is_one_cell) || reading.cells().any(is_guess)
        }
        Rule::cells_in_boxes => is_enclosed && reading.rows.len() == 1,
        // `ops` writes a column so, below a statement that is indented by tabs.
        Rule::cells_by_tab if is_enclosed => reading.rows.iter().all(|row| {
            let (last, others) = row.split_last().expect("a row has a field");
            others.iter().all(Range::is_empty)
                && !last.is_empty()
                && text.plain[..last.start].ends_with("  ")
        }),
        Rule::cells_side_by_side => is_enclosed,
        Rule::cells_wrapped => !written(&reading.rows[0]).contains('\n'),
        _ => false,
    }
}

/// The readings that the cells found by a form allow.
fn variants(form: &Form, reading: Reading, text: &GridText, is_enclosed: bool) -> Vec<Reading> {
    match form.cells {
        // Inside the grid's own brackets, these may be the brackets of rows.
        Rule::cells_in_boxes if is_enclosed => {
            let rows = reading
                .cells()
                .filter(|cell| !cell.is_empty())
                .map(|cell| vec![cell.clone()]);
            vec![reading.alternative(LISTS, rows.collect()), reading]
        }
        cells if sheet::has_blanks(cells) => sheet::variants(cells, reading, text),
        Rule::cells_wrapped => unwrapped(reading, text),
        Rule::cells_unspaced => vec![reading],
        _ if form.rows != Rule::rows_by_line && is_uneven_column(&reading, text) => {
            vec![reading.alternative("each cell is a row", reading.rows.clone())]
        }
        _ => {
            let aligned = aligned::by_position(&reading, text);
            [reading].into_iter().chain(aligned).collect()
        }
    }
}

/// Single cells with different signs between them, as in `2; 4 | 8; 2`.
fn is_uneven_column(reading: &Reading, text: &GridText) -> bool {
    let sign = |[above, below]: &[Row; 2]| {
        text.plain[above[0].end..below[0].start].replace([' ', '\r'], "")
    };
    let signs = || reading.rows.array_windows().map(sign);
    reading.columns() == Some(1) && signs().zip(signs().skip(1)).any(|(one, next)| one != next)
}

/// A list that wraps may be the cells of a square, or one row with a cell on each line.
fn unwrapped(list: Reading, text: &GridText) -> Vec<Reading> {
    let cells = &list.rows[0];
    let side = cells.len().isqrt();
    let square = (side * side == cells.len()).then(|| {
        list.alternative(
            list.assumption,
            cells.chunks(side).map(<[_]>::to_vec).collect(),
        )
    });
    let has_line_each = cells
        .array_windows()
        .all(|[one, next]| text.plain[one.end..next.start].contains('\n'));
    square
        .into_iter()
        .chain(has_line_each.then_some(list))
        .collect()
}
