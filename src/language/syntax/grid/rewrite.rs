//! Writing a board over the value of an `expect`, in the shape that the script has there.

use std::ops::Range;

use crate::board::Board;
use crate::language::diagnostic::Span;
use crate::language::source::Edit;

/// The edits that put `board` in place of the `?` or the grid at `span`. `indent` is that of the
/// statement.
pub(crate) fn rewrite(span: &Span, board: &Board, indent: &str) -> Vec<Edit> {
    match span.as_str() {
        "?" => vec![Edit::new(span, board.aligned_grid(indent))],
        written if written.contains('\n') => rewrite_grid(span, board, indent),
        _ => vec![Edit::new(span, board.one_line_grid())],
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
