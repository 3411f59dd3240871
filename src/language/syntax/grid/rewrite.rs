//! Writing a board over the value of an `expect`, in the shape that the script has there.

use std::ops::Range;
use std::sync::Arc;

use super::piece::Piece;
use super::{Grid, Holds, scan};
use crate::board::{Board, Tile};
use crate::language::diagnostic::{Replacement, Span};
use crate::language::source::Edit;
use crate::language::syntax::cursor::Cursor;
use crate::language::syntax::grammar::Rule;

/// The edits that put `board` in place of the `?` or the grid at `span`. `indent` is that of the
/// statement.
pub(crate) fn rewrite(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    match span.as_str() {
        "?" => vec![Edit::new(span, board.aligned_grid(indent))],
        written
            if !is_plain(written)
                && let Some(edits) = rewrite_cells(span, board) =>
        {
            edits
        }
        written if written.contains('\n') => rewrite_grid(span, board, indent),
        _ => vec![Edit::new(span, board.one_line_grid())],
    }
}

/// Whether a grid is written as `ops` writes one, so that writing it anew also aligns it.
fn is_plain(written: &str) -> bool {
    let mut code = written.lines().filter_map(|line| line.split('#').next());
    written.starts_with('[')
        && written.matches('[').count() == 1
        && !code.any(|line| line.contains(['|', ';', '\t', '│']))
}

/// Replaces only the cells that differ, so that a table stays a table. The result is read again,
/// since emptying or filling a cell can change how blank cells are read.
fn rewrite_cells(span: &Span, board: &Board) -> Option<Vec<Edit>> {
    let mut cursor = Cursor::within(Arc::clone(&span.chunk), span.range.start);
    let grid = scan::grid(&mut cursor, Holds::Tiles, &mut || {}).ok()??;
    let cells = grid.rows().ok()?.concat();
    let empty = cells.iter().find(|&&cell| grid.is_empty_cell(cell));
    let empty = empty.map_or("0", |&cell| grid.text(cell));
    let is_changed = |&(cell, tile): &(Piece, Tile)| grid.tile(cell).ok() != Some(tile);
    let tiles = board.tile_rows().flatten().copied();
    let changes = cells.iter().copied().zip(tiles).filter(is_changed).map(|(cell, tile)| {
        let text = if tile.is_empty() { empty.to_owned() } else { tile.to_string() };
        grid.aligned(cell, &text)
    });
    let changes: Vec<_> = changes.collect();
    (grid.edited(&changes)?.board().ok()? == *board)
        .then(|| changes.into_iter().map(|change| Edit::new(&change.span, change.text)).collect())
}

impl Grid {
    /// Replaces a cell, and gives or takes spaces before it so that its right edge stays in place.
    fn aligned(&self, cell: Piece, text: &str) -> Replacement {
        let span = self.span_of(cell);
        let spaces = span.before().len() - span.before().trim_end_matches(' ').len();
        let is_table = self.has(Rule::bar) && !self.is_inline();
        if !is_table && spaces < 2 {
            return Replacement { span, text: text.to_owned() };
        }
        // A blank cell is at its bar, and a value is one space before it if there is room.
        let margin = if cell.is_blank() && spaces > text.len() + 1 { " " } else { "" };
        let spare = if is_table { spaces } else { spaces - 1 };
        let width = spare + span.as_str().len();
        let text = format!("{:>width$}", format!("{text}{margin}"));
        Replacement { span: self.span_at(cell.start - spare..cell.end), text }
    }
}

/// Replaces a grid of several lines row by row, so that the comments in it stay where they are.
fn rewrite_grid(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    if board.rows() == 1 && !span.as_str().contains('#') {
        return vec![edit(span, span.range.clone(), board.one_line_grid())];
    }
    let mut rows = board.aligned_rows(indent).into_iter();
    let (mut edits, mut start) = (Vec::new(), span.range.start);
    for line in span.as_str().split_inclusive('\n') {
        let end = start + line.len();
        let code = start..start + line.split('#').next().unwrap_or(line).trim_end().len();
        if start == span.range.start {
            edits.push(edit(span, code, "[".to_owned()));
        } else if end == span.range.end {
            let rest: String = rows.by_ref().map(|row| row + "\n").collect();
            edits.push(edit(span, code, format!("{rest}{indent}]")));
        } else if !code.is_empty() {
            edits.push(match rows.next() {
                Some(row) => edit(span, code, row),
                None if line.contains('#') => edit(span, code, indent.to_owned()),
                None => edit(span, start..end, String::new()),
            });
        }
        start = end;
    }
    edits
}

fn edit(span: &Span, range: Range<usize>, replacement: String) -> Edit {
    Edit::new(&span.with_range(range), replacement)
}
