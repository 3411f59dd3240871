//! The forms that a grid can take, and reading a text in all of them.
//!
//! A form is two rules of `grammar/grid.pest`, which has an example of each: one finds the rows,
//! and the other finds the cells of a row.

use std::ops::Range;

use super::assumption::Assumption;
use super::borders::{self, RowChoice};
use super::cell::Trust;
use super::reading::{GridReading, RowCells, row_range};
use super::text::{BARS, GridText, OPENING_BRACKETS};
use super::{spacing, tables};
use crate::language::syntax::grammar::{self, Rule};

/// The forms that find their rows by the same rule.
struct FormGroup {
    row_rule: Rule,
    forms: &'static [GridForm],
}

struct GridForm {
    cell_rule: Rule,
    assumption: Assumption,
    /// A form that is only `Possible` never runs, but it keeps a different reading from running.
    trust: Trust,
    /// The sign without which the form adds nothing to the others, so that it is not tried.
    needed_sign: Option<NeededSign>,
    min_rows: usize,
    min_columns: usize,
}

#[derive(Clone, Copy)]
enum NeededSign {
    Tab,
    Comma,
    Semicolon,
    Bar,
    SemicolonOrBar,
    Bracket,
}

const FORMS: &[FormGroup] = &[
    FormGroup {
        row_rule: Rule::rows_by_line,
        forms: &[
            GridForm::valid(Rule::cells_listed, Assumption::NoBlankCells),
            GridForm::valid(Rule::cells_unevenly_listed, Assumption::NoBlankCells)
                .needs(NeededSign::Comma)
                .needs_several_rows(),
            // Without a second row to confirm it, `2, 0 4` is only a guess.
            GridForm::possible(
                Rule::cells_unevenly_listed,
                Assumption::CommasAndSpacesEndCells,
            )
            .needs(NeededSign::Comma),
            GridForm::table(Rule::cells_by_tab, NeededSign::Tab),
            GridForm::table(Rule::cells_by_comma, NeededSign::Comma),
            GridForm::table(Rule::cells_by_semicolon, NeededSign::Semicolon),
            GridForm::table(Rule::cells_by_bar, NeededSign::Bar),
            GridForm::valid(Rule::cells_in_boxes, Assumption::BracketsHoldCells)
                .needs(NeededSign::Bracket)
                .needs_several_columns(),
            GridForm::valid(Rule::cells_in_frame, Assumption::NoBlankCells)
                .needs(NeededSign::Bar)
                .needs_several_rows(),
            GridForm::possible(Rule::cells_mixed, Assumption::LinesAreRows)
                .needs(NeededSign::SemicolonOrBar)
                .needs_several_rows()
                .needs_several_columns(),
            GridForm::possible(Rule::cells_side_by_side, Assumption::LinesAreRows)
                .needs(NeededSign::Bracket)
                .needs_several_rows()
                .needs_several_columns(),
            GridForm::possible(Rule::cells_with_decimal_commas, Assumption::DecimalCommas)
                .needs(NeededSign::Comma)
                .needs_several_rows()
                .needs_several_columns(),
            GridForm::possible(Rule::cells_unspaced, Assumption::CharactersAreCells)
                .needs_several_columns(),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_in_brackets,
        forms: &[
            GridForm::valid(Rule::cells_unevenly_listed, Assumption::BracketsHoldRows)
                .needs(NeededSign::Bracket),
            GridForm::valid(Rule::cells_listed, Assumption::BracketsHoldRows)
                .needs(NeededSign::Semicolon),
            GridForm::table(Rule::cells_by_tab, NeededSign::Tab),
            GridForm::table(Rule::cells_by_comma, NeededSign::Comma),
            GridForm::table(Rule::cells_by_semicolon, NeededSign::Semicolon),
            GridForm::table(Rule::cells_by_bar, NeededSign::Bar),
            GridForm::valid(Rule::cells_in_frame, Assumption::BracketsHoldRows)
                .needs(NeededSign::Bar),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_by_sign,
        forms: &[
            GridForm::valid(Rule::cells_unevenly_listed, Assumption::SignEndsRow)
                .needs(NeededSign::SemicolonOrBar),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_by_comma,
        forms: &[
            GridForm::possible(Rule::cells_listed, Assumption::CommaEndsRow)
                .needs(NeededSign::Comma)
                .needs_several_rows()
                .needs_several_columns(),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_by_space,
        forms: &[
            GridForm::possible(Rule::cells_listed, Assumption::SpaceEndsRow)
                .needs(NeededSign::Comma)
                .needs_several_rows()
                .needs_several_columns(),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_as_one,
        forms: &[
            GridForm::possible(Rule::cells_wrapped, Assumption::WrappedRow)
                .needs(NeededSign::Comma)
                .needs_several_columns(),
        ],
    },
];

/// The forms for a grid whose brackets or separators are so wrong that no other form fits.
const LAST_RESORT_FORMS: &[FormGroup] = &[
    FormGroup {
        row_rule: Rule::rows_by_any_bracket,
        forms: &[GridForm::possible(
            Rule::cells_unevenly_listed,
            Assumption::AnyBracketEndsRow,
        )],
    },
    FormGroup {
        row_rule: Rule::rows_by_line,
        forms: &[
            GridForm::possible(Rule::cells_among_any_signs, Assumption::LinesAreFullRows)
                .needs_several_rows(),
        ],
    },
    FormGroup {
        row_rule: Rule::rows_with_blanks,
        forms: &[
            GridForm::possible(Rule::cells_by_comma, Assumption::SignEndsRow)
                .needs(NeededSign::Comma)
                .needs_several_rows()
                .needs_several_columns(),
        ],
    },
];

/// A form that fits a text, with the rows and cells that it found.
struct FormMatch {
    row_rule: Rule,
    cell_rule: Rule,
    reading: GridReading,
}

/// Every way in which a text is rows of cells.
pub(super) fn readings(text: &GridText) -> Vec<GridReading> {
    let body = text.body();
    let is_enclosed = body.len() < text.plain.len();
    let mut matches = matching_forms(FORMS, text, &body);
    if matches.is_empty() {
        matches = matching_forms(LAST_RESORT_FORMS, text, &body);
    }
    matches.retain(|found| !found.is_far_fetched(text, is_enclosed));

    prefer_tables(&mut matches, is_enclosed);
    if text.plain[body].trim().contains('\n') {
        prefer_several_columns(&mut matches);
    }
    matches
        .into_iter()
        .flat_map(|found| found.into_readings(text, is_enclosed))
        .collect()
}

/// Rows with equally many separators are a table, whatever else they could be. Only single cells in
/// brackets may still be a column that is indented unevenly.
fn prefer_tables(matches: &mut Vec<FormMatch>, is_enclosed: bool) {
    if matches.iter().any(FormMatch::is_unmistakable_table) {
        matches.retain(|found| {
            tables::allows_blanks(found.cell_rule) || (is_enclosed && found.is_listed_column())
        });
    }
}

/// In a grid of several lines, `2;4` and `[2][4]` are two cells of a row, and not two rows of one cell.
fn prefer_several_columns(matches: &mut Vec<FormMatch>) {
    if matches.iter().any(FormMatch::has_several_columns) {
        matches.retain(|found| found.has_several_columns() || !found.may_split_lines());
    }
}

fn matching_forms(groups: &[FormGroup], text: &GridText, body: &Range<usize>) -> Vec<FormMatch> {
    let mut matches = Vec::new();
    for group in groups {
        let forms: Vec<&GridForm> = group
            .forms
            .iter()
            .filter(|form| form.is_worth_trying(&text.plain[body.clone()]))
            .collect();
        if forms.is_empty() {
            continue;
        }
        for choice in borders::row_choices(group.row_rule, text, body) {
            for form in &forms {
                matches.extend(form.read(group.row_rule, &choice, &text.plain));
            }
        }
    }
    matches
}

impl GridForm {
    const fn valid(cell_rule: Rule, assumption: Assumption) -> Self {
        Self {
            cell_rule,
            assumption,
            trust: Trust::Valid,
            needed_sign: None,
            min_rows: 1,
            min_columns: 1,
        }
    }

    const fn possible(cell_rule: Rule, assumption: Assumption) -> Self {
        Self {
            trust: Trust::Possible,
            ..Self::valid(cell_rule, assumption)
        }
    }

    /// A valid form in which a cell may be blank.
    const fn table(cell_rule: Rule, separator: NeededSign) -> Self {
        Self::valid(cell_rule, Assumption::BlanksAreCells).needs(separator)
    }

    const fn needs(mut self, sign: NeededSign) -> Self {
        self.needed_sign = Some(sign);
        self
    }

    const fn needs_several_rows(mut self) -> Self {
        self.min_rows = 2;
        self
    }

    const fn needs_several_columns(mut self) -> Self {
        self.min_columns = 2;
        self
    }

    fn is_worth_trying(&self, body: &str) -> bool {
        match self.needed_sign {
            None => true,
            Some(NeededSign::Tab) => body.contains('\t'),
            Some(NeededSign::Comma) => body.contains(','),
            Some(NeededSign::Semicolon) => body.contains(';'),
            Some(NeededSign::Bar) => body.contains(BARS),
            Some(NeededSign::SemicolonOrBar) => body.contains(';') || body.contains(BARS),
            Some(NeededSign::Bracket) => body.contains(OPENING_BRACKETS),
        }
    }

    /// Finds the cells of the chosen rows, if every one of them fits this form.
    fn read(&self, row_rule: Rule, choice: &RowChoice, plain: &str) -> Option<FormMatch> {
        let has_row_brackets = row_rule == Rule::rows_in_brackets;
        // A line of only tabs is a row only where tabs separate the cells.
        let keeps_blank_rows = has_row_brackets || self.cell_rule == Rule::cells_by_tab;
        let mut rows = Vec::new();
        for row in &choice.rows {
            if keeps_blank_rows || !plain[row.clone()].trim().is_empty() {
                rows.push(self.cells(row, plain)?);
            }
        }
        if rows.len() < self.min_rows || rows.iter().all(|row| row.len() < self.min_columns) {
            return None;
        }
        Some(FormMatch {
            row_rule,
            cell_rule: self.cell_rule,
            reading: GridReading {
                rows,
                assumption: choice.assumption.unwrap_or(self.assumption),
                trust: self.trust.weaker(choice.trust),
                has_row_brackets,
            },
        })
    }

    fn cells(&self, row: &Range<usize>, plain: &str) -> Option<RowCells> {
        let mut cells = Vec::new();
        for part in grammar::parts(self.cell_rule, &plain[row.clone()])? {
            if let Rule::cell | Rule::blank_cell | Rule::decimal | Rule::character = part.as_rule()
            {
                let span = part.as_span();
                cells.push(row.start + span.start()..row.start + span.end());
            }
        }
        Some(cells)
    }
}

impl FormMatch {
    fn is_unmistakable_table(&self) -> bool {
        tables::is_unmistakable(self.cell_rule, &self.reading)
    }

    fn is_listed_column(&self) -> bool {
        self.cell_rule == Rule::cells_listed && self.reading.columns() == Some(1)
    }

    /// Whether its form ends a row at a `;`, a bar or a bracket, so that a line may hold several.
    fn may_split_lines(&self) -> bool {
        matches!(self.row_rule, Rule::rows_by_sign | Rule::rows_in_brackets)
    }

    fn has_several_columns(&self) -> bool {
        self.reading.rows.iter().any(|row| row.len() > 1)
    }

    /// Whether nobody would mean the text this way. Such a match would keep a good grid from running.
    /// `is_enclosed` says whether the grid has brackets around all of it.
    fn is_far_fetched(&self, text: &GridText, is_enclosed: bool) -> bool {
        let rows = &self.reading.rows;
        match self.cell_rule {
            // `128` is a tile, and not the cells 1, 2 and 8.
            Rule::cells_unspaced => {
                rows.iter().all(|row| is_one_cell(row, text))
                    || !self.reading.cells().all(|cell| text.is_valid_cell(cell))
            }
            // `[[2] [4]]` is two rows.
            Rule::cells_in_boxes => is_enclosed && rows.len() == 1,
            // In `[[2 0] [4 8]]`, each inner pair of brackets is a row.
            Rule::cells_side_by_side => is_enclosed,
            Rule::cells_by_tab => is_enclosed && rows.iter().all(|row| is_indented_cell(row, text)),
            // A list on one line does not wrap.
            Rule::cells_wrapped => !text.written[row_range(&rows[0])].contains('\n'),
            _ => false,
        }
    }

    /// The readings that the cells of this match allow.
    fn into_readings(self, text: &GridText, is_enclosed: bool) -> Vec<GridReading> {
        let reading = self.reading;
        match self.cell_rule {
            // Inside the grid's own brackets, the boxes of `[2][4]` may be the brackets of rows.
            Rule::cells_in_boxes if is_enclosed => {
                let written = reading.cells().filter(|cell| !cell.is_empty());
                let rows = written.map(|cell| vec![cell.clone()]).collect();
                vec![reading.guess(Assumption::BracketsHoldRows, rows), reading]
            }
            rule if tables::allows_blanks(rule) => tables::readings(rule, reading, text),
            Rule::cells_wrapped => wrapped_list_readings(reading, text),
            Rule::cells_unspaced => vec![reading],
            // A match such as `2; 4 | 8` for one column is demoted to a guess.
            _ if self.row_rule != Rule::rows_by_line && is_uneven_column(&reading, text) => {
                vec![reading.guess(Assumption::CellsAreRows, reading.rows.clone())]
            }
            _ => match spacing::reading_by_position(&reading, text) {
                Some(by_position) => vec![reading, by_position],
                None => vec![reading],
            },
        }
    }
}

/// Whether the characters of a row are together one valid cell. A number with a leading zero is not
/// taken for one, and nor is `..`.
fn is_one_cell(row: &RowCells, text: &GridText) -> bool {
    let written = &text.written[row_range(row)];
    let starts_with_empty_cell = written.len() > 1 && written.starts_with(['0', '.', '_']);
    !starts_with_empty_cell && text.holds.is_valid_cell(written)
}

/// Whether a row is one cell after tabs and two spaces. `ops` writes a board of one column that way
/// below a statement that is indented by tabs.
fn is_indented_cell(row: &RowCells, text: &GridText) -> bool {
    let Some((last, others)) = row.split_last() else {
        return false;
    };
    others.iter().all(Range::is_empty)
        && !last.is_empty()
        && text.plain[..last.start].ends_with("  ")
}

/// Whether the rows are single cells with different signs between them, as in `2; 4 | 8; 2`.
fn is_uneven_column(reading: &GridReading, text: &GridText) -> bool {
    if reading.columns() != Some(1) {
        return false;
    }
    let separators: Vec<String> = reading
        .rows
        .array_windows()
        .map(|[above, below]| text.plain[above[0].end..below[0].start].replace([' ', '\r'], ""))
        .collect();
    separators.array_windows().any(|[one, next]| one != next)
}

/// A list on several lines may be the cells of a square, or one row with a cell on each line.
fn wrapped_list_readings(list: GridReading, text: &GridText) -> Vec<GridReading> {
    let mut found = Vec::new();
    let cells = &list.rows[0];
    let side = cells.len().isqrt();
    if side * side == cells.len() {
        let rows = cells.chunks(side).map(<[_]>::to_vec).collect();
        found.push(list.guess(Assumption::WrappedSquare, rows));
    }
    let has_cell_on_each_line = cells
        .array_windows()
        .all(|[one, next]| text.plain[one.end..next.start].contains('\n'));
    if has_cell_on_each_line {
        found.push(list);
    }
    found
}
