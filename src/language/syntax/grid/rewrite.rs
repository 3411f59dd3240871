//! Writing a grid anew: as a fix, or over the value of an `expect`. Its comments stay.

use std::ops::Range;

use super::content::{Content, Holds, Trust};
use super::meaning::{self, Meaning};
use super::scanned::Grid;
use crate::board::{Board, one_line_grid};
use crate::language::diagnostic::{Fix, Replacement, Span};
use crate::language::source::Edit;
use crate::language::syntax::grammar::Rule;

/// A fix writes a larger grid with a line for each row.
const MAX_CELLS_IN_LINE: usize = 36;

/// A fix for each meaning. Only a single one can be certain.
pub(super) fn fixes(grid: &Grid, meanings: &[Meaning]) -> Vec<Fix> {
    match meanings {
        [only] if only.trust != Trust::Possible => {
            let fix = Fix::writing(&one_line(only, grid.holds)).certain_if(true);
            vec![Fix {
                edits: written_as(grid, only),
                ..fix
            }]
        }
        _ => meanings
            .iter()
            .map(|meaning| choice(grid, meaning))
            .collect(),
    }
}

/// The possible fix that says when a meaning is the right one.
pub(super) fn choice(grid: &Grid, meaning: &Meaning) -> Fix {
    let title = format!(
        "if {}, write it as {}x{}",
        meaning.assumption,
        meaning.rows(),
        meaning.columns
    );
    Fix {
        edits: written_as(grid, meaning),
        ..Fix::possible(title)
    }
}

pub(super) fn one_line(meaning: &Meaning, holds: Holds) -> String {
    one_line_grid(meaning.columns, &cells(meaning, holds))
}

fn cells(meaning: &Meaning, holds: Holds) -> Vec<String> {
    meaning
        .contents
        .iter()
        .map(|content| content.written(holds).to_string())
        .collect()
}

fn written_as(grid: &Grid, meaning: &Meaning) -> Vec<Replacement> {
    let has_comments = grid.find(Rule::comment).is_some();
    let is_short = meaning.contents.len() <= MAX_CELLS_IN_LINE || meaning.rows() == 1;
    if !has_comments && (is_short || grid.is_inline()) {
        let space = if grid.text.starts_line() { "" } else { " " };
        let text = format!("{space}{}", one_line(meaning, grid.holds));
        return vec![Replacement {
            span: grid.text.clone(),
            text,
        }];
    }
    let rows = match grid.holds {
        Holds::Tiles => meaning.board().aligned_rows(""),
        Holds::Keys => cells(meaning, Holds::Keys)
            .chunks(meaning.columns)
            .map(|row| format!("  {}", row.join(" ")))
            .collect(),
    };
    row_by_row(grid, rows, "")
}

/// The edits that put `board` in place of the `?` or the grid at `span`, in the shape that the script
/// has there. `indent` is that of the statement.
pub(crate) fn rewrite(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    let Some(grid) = Grid::at(span, Holds::Tiles).filter(|_| span.as_str() != "?") else {
        return vec![Edit::new(span, board.aligned_grid(indent))];
    };
    let has_lines =
        span.as_str().contains('\n') && (board.rows() > 1 || grid.find(Rule::comment).is_some());
    let cells = if is_plain(&grid) {
        None
    } else {
        cell_by_cell(&grid, board)
    };
    let replacements = match cells {
        Some(cells) => cells,
        None if has_lines => row_by_row(&grid, board.aligned_rows(indent), indent),
        None => vec![Replacement {
            span: span.clone(),
            text: board.one_line_grid(),
        }],
    };
    replacements
        .into_iter()
        .map(|Replacement { span, text }| Edit::new(&span, text))
        .collect()
}

/// Whether a grid is written as `ops` writes one, so that writing it anew also aligns it.
fn is_plain(grid: &Grid) -> bool {
    let is_table = grid.has_any(&[Rule::bar, Rule::semicolon, Rule::tab]);
    grid.span().as_str().starts_with('[') && grid.all(Rule::open).count() == 1 && !is_table
}

/// Replaces only the cells that differ, so that a table stays a table. The result is read again,
/// since emptying or filling a cell can change how blank cells are read.
fn cell_by_cell(grid: &Grid, board: &Board) -> Option<Vec<Replacement>> {
    let read = |grid: &Grid| meaning::only(&meaning::all(&grid.to_read())).cloned();
    let old = read(grid)?;
    let cells = || old.cells.iter().zip(&old.contents);
    let empty = cells().find(|&(_, &content)| content == Content::Empty);
    let empty = empty.map_or("0", |(cell, _)| &grid.text.as_str()[cell.clone()]);
    let differing = cells()
        .zip(board.tile_rows().flatten())
        .filter(|((_, old), new)| old.tile() != **new);
    let changes = differing.map(|((cell, _), tile)| {
        let text = if tile.is_empty() {
            empty.to_owned()
        } else {
            tile.to_string()
        };
        aligned(grid, cell, &text)
    });
    let changes: Vec<_> = changes.collect();
    let mut edited = grid.text.as_str().to_owned();
    for (range, text) in changes.iter().rev() {
        edited.replace_range(range.clone(), text);
    }
    let line_end = if grid.text.starts_line() { "\n" } else { "" };
    let new = read(&Grid::of_text(
        &format!("{line_end}{edited}"),
        Holds::Tiles,
    )?)?;
    let replacement = |(range, text)| Replacement {
        span: grid.part(range),
        text,
    };
    (new.board() == *board).then(|| changes.into_iter().map(replacement).collect())
}

/// Replaces a cell, and gives or takes spaces before it so that its right edge stays in place.
fn aligned(grid: &Grid, cell: &Range<usize>, text: &str) -> (Range<usize>, String) {
    let before = &grid.text.as_str()[..cell.start];
    let spaces = before.len() - before.trim_end_matches(' ').len();
    let is_table = grid.find(Rule::bar).is_some() && !grid.is_inline();
    if !is_table && spaces < 2 {
        return (cell.clone(), text.to_owned());
    }
    // A blank cell is at its bar, and a value is one space before it if there is room.
    let margin = if cell.is_empty() && spaces > text.len() + 1 {
        " "
    } else {
        ""
    };
    let spare = if is_table { spaces } else { spaces - 1 };
    let width = spare + cell.len();
    (
        cell.start - spare..cell.end,
        format!("{:>width$}", format!("{text}{margin}")),
    )
}

/// Replaces a grid of several lines a line at a time, so that its comments stay where they are.
fn row_by_row(grid: &Grid, rows: Vec<String>, indent: &str) -> Vec<Replacement> {
    let span = grid.span();
    let mut comments = grid
        .all(Rule::comment)
        .filter(|comment| comment.range.start >= span.range.start)
        .peekable();
    let (mut rows, mut edits, mut start) = (rows.into_iter(), Vec::new(), span.range.start);
    for line in span.as_str().split_inclusive('\n') {
        let end = start + line.len();
        let comment = comments.next_if(|comment| comment.range.start < end);
        let code = &line[..comment
            .as_ref()
            .map_or(line.len(), |comment| comment.range.start - start)];
        let mut range = start..start + code.trim_end_matches(['\r', '\n']).len();
        if comment.is_some() {
            range.end = start + code.trim_end().len();
        }
        let opener = if start == span.range.start { "[" } else { "" };
        let text = if end == span.range.end {
            let line_end = if opener.is_empty() { "" } else { "\n" };
            let rest: String = rows.by_ref().map(|row| row + "\n").collect();
            format!("{opener}{line_end}{rest}{indent}]")
        } else if !opener.is_empty() || code.trim().is_empty() {
            opener.to_owned()
        } else {
            rows.next().unwrap_or_else(|| {
                range.end = if comment.is_some() { range.end } else { end };
                String::new()
            })
        };
        edits.push(Replacement {
            span: span.with_range(range),
            text,
        });
        start = end;
    }
    edits
}
