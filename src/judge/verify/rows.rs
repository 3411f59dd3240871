//! The lines of a log that hold rows, with what lies between them.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::line::{LineReader, Pattern, numbers, tile};
use crate::board::{Board, Tile};
use crate::language::diagnostic::{SourceChunk, Span};

const MAX_MARKS: usize = 8;

/// A row of a board, or a whole board on one line.
pub(super) struct Row {
    pub cells: Board,
    pub pattern: Rc<Pattern>,
    pub span: Span,
    /// The blank lines since the last row, or `None` if there was text as well.
    pub gap: Option<usize>,
}

#[derive(Default)]
pub(super) struct RowReader {
    lines: LineReader,
    /// How rows with a tile write an empty cell. It tells an empty row from a border like `- - -`.
    empty_marks: Vec<Option<String>>,
    gap: Option<usize>,
}

impl RowReader {
    pub fn read(&mut self, chunk: SourceChunk, rows: &mut VecDeque<Row>) {
        let chunk = Arc::new(without_colour(chunk));
        let texts = chunk.content().split_inclusive('\n');
        let lines: Vec<_> = texts.map(|text| (text, self.read_line(text))).collect();
        let mut start = 0;
        for (text, line) in lines {
            match line.filter(|(cells, pattern)| !self.is_border(cells, pattern)) {
                Some((cells, pattern)) => {
                    let indent = text.len() - text.trim_start().len();
                    let span =
                        Span::new(&chunk, start + indent..start + indent + text.trim().len());
                    rows.push_back(Row { cells, pattern, span, gap: self.gap.replace(0) });
                }
                None if text.trim().is_empty() => self.gap = self.gap.map(|gap| gap + 1),
                None if text.contains(char::is_alphanumeric) => self.gap = None,
                None => {}
            }
            start += text.len();
        }
    }

    fn read_line(&mut self, text: &str) -> Option<(Board, Rc<Pattern>)> {
        let (cells, pattern) = self.lines.read(text.trim_end_matches(['\r', '\n']))?;
        let has_both = (1..cells.rows() * cells.columns()).contains(&cells.tile_count());
        if has_both
            && self.empty_marks.len() < MAX_MARKS
            && !self.empty_marks.contains(&pattern.empty_mark)
        {
            self.empty_marks.push(pattern.empty_mark.clone());
        }
        Some((cells, pattern))
    }

    fn is_border(&self, cells: &Board, pattern: &Pattern) -> bool {
        let is_foreign =
            !self.empty_marks.is_empty() && !self.empty_marks.contains(&pattern.empty_mark);
        is_foreign && cells.tile_count() == 0
    }
}

fn without_colour(chunk: SourceChunk) -> SourceChunk {
    if !chunk.content().contains('\x1B') {
        return chunk;
    }
    // Line by line, so that a broken code cannot swallow a line end.
    let plain =
        chunk.content().lines().map(|line| format!("{}\n", anstream::adapter::strip_str(line)));
    SourceChunk::new(chunk.file().into(), chunk.position(0).line, plain.collect())
}

impl Row {
    pub fn has_text(&self) -> bool {
        self.pattern.has_text_before || self.pattern.has_text_after
    }

    /// The tiles of a single row. One too many beside a text belongs to it, as in `Score: 16  2 0 4`.
    pub fn tiles(&self, columns: usize) -> &[Tile] {
        match self.cells.tile_rows().next().unwrap_or_default() {
            [_, rest @ ..] if rest.len() == columns && self.pattern.has_text_before => rest,
            [rest @ .., _] if rest.len() == columns && self.pattern.has_text_after => rest,
            tiles => tiles,
        }
    }

    /// Its last number that is no tile.
    pub fn odd_number(&self) -> Option<Span> {
        let numbers = numbers(self.span.as_str()).skip(self.pattern.skipped);
        let spans = numbers.map(|number| self.span.part(number.start, number.len()));
        let count = self.cells.cells().filter(|&(_, tile)| tile == Tile::MAX).count();
        spans.filter(|number| tile(number.as_str()) == Tile::MAX).take(count).last()
    }
}
