//! Fixes that write a grid anew, in the form that `ops` itself writes. Its comments stay.

use super::cell::{CellKind, Trust};
use super::meaning::GridMeaning;
use super::scanned_grid::ScannedGrid;
use crate::language::diagnostic::{Fix, Replacement, Span};
use crate::language::syntax::grammar::Rule;

/// A fix writes a grid of more cells than this with a line for each row.
const MAX_CELLS_IN_LINE: usize = 36;

/// A fix for each meaning of a grid. It is certain if there is only one meaning, which is no guess.
pub(super) fn for_meanings(grid: &ScannedGrid, meanings: &[GridMeaning]) -> Vec<Fix> {
    if let [only] = meanings
        && only.trust != Trust::Possible
    {
        let mut fix = Fix::writing(&only.one_line()).certain_if(true);
        fix.edits = replacements(grid, only);
        return vec![fix];
    }
    meanings
        .iter()
        .map(|meaning| conditional(grid, meaning, &condition(meaning, meanings)))
        .collect()
}

/// The words that say when one of a grid's meanings is the right one.
pub(super) fn condition(meaning: &GridMeaning, all: &[GridMeaning]) -> String {
    if all.len() == 1 {
        let assumption = meaning.other_assumption.unwrap_or(meaning.assumption);
        return assumption.claim().to_owned();
    }
    // "No cell is blank" would not tell a usual reading from the others, so it is described by
    // denying what they assume.
    let mut denials = Vec::new();
    for denial in all.iter().filter_map(|other| other.assumption.denial()) {
        if !denials.contains(&denial) {
            denials.push(denial);
        }
    }
    if meaning.assumption.is_usual() && !denials.is_empty() {
        denials.join(" and ")
    } else {
        meaning.assumption.claim().to_owned()
    }
}

/// The possible fix for one meaning, which is the right one if `condition` holds.
pub(super) fn conditional(grid: &ScannedGrid, meaning: &GridMeaning, condition: &str) -> Fix {
    let title = format!("make the grid {}x{}", meaning.rows(), meaning.columns);
    let mut fix = Fix::possible(title).assuming(condition);
    fix.edits = replacements(grid, meaning);
    fix
}

/// The edits that put a meaning in the place of a grid.
fn replacements(grid: &ScannedGrid, meaning: &GridMeaning) -> Vec<Replacement> {
    let fits_in_line =
        meaning.values.len() <= MAX_CELLS_IN_LINE || meaning.rows() == 1 || grid.is_inline();
    if fits_in_line && !grid.has(Rule::comment) {
        let before = if grid.extent.starts_line() {
            ""
        } else if grid.extent.before().ends_with([',', ';']) {
            // A spreadsheet's `init,,,` must end its line.
            "\n"
        } else {
            " "
        };
        return vec![Replacement {
            span: grid.extent.clone(),
            text: format!("{before}{}", meaning.one_line()),
        }];
    }
    let rows = match meaning.holds {
        CellKind::Tiles => meaning.board().aligned_rows(""),
        CellKind::Keys => meaning
            .cell_texts()
            .chunks(meaning.columns)
            .map(|row| format!("  {}", row.join(" ")))
            .collect(),
    };
    line_by_line(grid, rows, "")
}

/// A line of a grid, as it is in the script.
struct WrittenLine {
    /// The line without its comment and its line end.
    code: Span,
    /// The line with its line end.
    whole: Span,
    has_comment: bool,
}

/// The edits that replace a grid with `rows` in brackets. Each replaces one line up to its comment,
/// so that the comments stay where they are. `indent` is that of the statement.
pub(super) fn line_by_line(
    grid: &ScannedGrid,
    rows: Vec<String>,
    indent: &str,
) -> Vec<Replacement> {
    let mut lines = written_lines(grid);
    let last = lines.pop().expect("a grid has a line");
    let mut lines = lines.into_iter();
    let mut rows = rows.into_iter();
    let mut edits = Vec::new();

    // The opening bracket takes the first line, or shares the only one.
    let mut last_text = String::new();
    match lines.next() {
        Some(first) => edits.push(Replacement {
            span: first.code,
            text: "[".to_owned(),
        }),
        None => last_text += "[\n",
    }
    for line in lines {
        let has_code = !line.code.as_str().trim().is_empty();
        let row = if has_code { rows.next() } else { None };
        // If the new grid is shorter, a line that is left over goes, unless it has a comment.
        let is_removed = has_code && row.is_none() && !line.has_comment;
        edits.push(Replacement {
            span: if is_removed { line.whole } else { line.code },
            text: row.unwrap_or_default(),
        });
    }
    // The last line takes the rows that are left, and the closing bracket.
    for row in rows {
        last_text += &row;
        last_text.push('\n');
    }
    edits.push(Replacement {
        span: last.code,
        text: format!("{last_text}{indent}]"),
    });
    edits
}

fn written_lines(grid: &ScannedGrid) -> Vec<WrittenLine> {
    let span = grid.span();
    let mut comments = grid
        .all(Rule::comment)
        .map(|comment| comment.range.start)
        .filter(|&start| start >= span.range.start)
        .peekable();
    let mut lines = Vec::new();
    let mut start = span.range.start;
    for text in span.as_str().split_inclusive('\n') {
        let end = start + text.len();
        let comment = comments.next_if(|&comment| comment < end);
        let code = match comment {
            Some(comment) => text[..comment - start].trim_end(),
            None => text.trim_end_matches(['\r', '\n']),
        };
        lines.push(WrittenLine {
            code: span.with_range(start..start + code.len()),
            whole: span.with_range(start..end),
            has_comment: comment.is_some(),
        });
        start = end;
    }
    lines
}
