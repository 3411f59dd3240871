//! The lines of a log that hold rows, with what lies between them.

use std::rc::Rc;
use std::sync::Arc;

use anstream::adapter::strip_str;
use foldhash::{HashMap, HashSet};

use super::pattern::{self, Pattern, Shape};
use super::size::Size;
use crate::board::Tile;
use crate::language::diagnostic::{SourceChunk, Span};

/// The largest board fits on a line of this length.
const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_CACHED_BYTES: usize = 1 << 20;

/// A row of a board, or a whole board on one line.
pub(super) struct Row {
    pub pattern: Rc<Pattern>,
    numbers: Vec<u64>,
    pub span: Span,
    /// The blank lines since the last row, or `None` if there was text as well.
    pub gap: Option<usize>,
}

#[derive(Default)]
pub(super) struct RowReader {
    patterns: HashMap<String, Option<Rc<Pattern>>>,
    cached_bytes: usize,
    /// How rows with a tile write an empty cell. It tells an empty row from a border like `- - -`.
    empty_marks: HashSet<Option<String>>,
    gap: Option<usize>,
}

impl RowReader {
    pub fn read(&mut self, chunk: SourceChunk) -> Vec<Row> {
        let (chunk, mut lines, mut start) = (Arc::new(without_colour(chunk)), Vec::new(), 0);
        for text in chunk.content().split_inclusive('\n') {
            let span = Span::new(
                &chunk,
                start..start + text.trim_end_matches(['\r', '\n']).len(),
            );
            lines.push((text, self.row(&span)));
            start += text.len();
        }
        let mut rows = Vec::new();
        for (text, row) in lines {
            match row.filter(|row| !self.is_border(row)) {
                Some(row) => rows.push(Row {
                    gap: self.gap.replace(0),
                    ..row
                }),
                None if text.trim().is_empty() => self.gap = self.gap.map(|gap| gap + 1),
                None if text.contains(char::is_alphanumeric) => self.gap = None,
                None => {}
            }
        }
        rows
    }

    fn row(&mut self, line: &Span) -> Option<Row> {
        let text = Some(line.as_str()).filter(|text| text.len() <= MAX_LINE_BYTES)?;
        if self.cached_bytes > MAX_CACHED_BYTES {
            (self.patterns, self.cached_bytes) = Default::default();
        }
        let pattern = self
            .patterns
            .entry(pattern::text_of(text))
            .or_insert_with_key(|text| {
                self.cached_bytes += text.len();
                Pattern::read(text).map(Rc::new)
            });
        let pattern = pattern.clone()?;
        let numbers = text
            .split(|sign: char| !sign.is_ascii_digit())
            .filter(|it| !it.is_empty());
        let numbers = numbers
            .map(|digits| digits.parse().unwrap_or(u64::MAX))
            .collect();
        let span = line.part(text.len() - text.trim_start().len(), text.trim().len());
        let row = Row {
            pattern,
            numbers,
            span,
            gap: None,
        };

        // A date has mostly numbers that are no tiles, and the numbers of columns start with 1 2 3.
        let cells: Vec<_> = row.likeliest_cells().collect();
        let odd = cells
            .iter()
            .filter(|&&cell| Tile::new(cell).is_none())
            .count();
        if 2 * odd > cells.len()
            || cells.starts_with(&[1, 2, 3])
            || cells.starts_with(&[0, 1, 2, 3])
        {
            return None;
        }
        // `=== 2 0 4 8 ===` is a title.
        if cells == [2, 0, 4, 8]
            && row.pattern.has_text
            && row.span.as_str().ends_with(['=', '-', '*', '~'])
        {
            return None;
        }
        if cells.contains(&0) && row.sum() > 0 {
            self.empty_marks.insert(row.pattern.empty_mark.clone());
        }
        Some(row)
    }

    fn is_border(&self, row: &Row) -> bool {
        let is_foreign = !self.empty_marks.contains(&row.pattern.empty_mark);
        is_foreign && !self.empty_marks.is_empty() && !row.has_tile()
    }
}

fn without_colour(chunk: SourceChunk) -> SourceChunk {
    if !chunk.content().contains('\x1B') {
        return chunk;
    }
    // Line by line, so that a broken code cannot swallow a line end.
    let plain = chunk
        .content()
        .lines()
        .flat_map(|line| strip_str(line).chain(["\n"]));
    SourceChunk::new(chunk.file().into(), chunk.position(0).line, plain.collect())
}

impl Row {
    /// The values of its cells, if it can be read as this size.
    pub fn cells(&self, size: Size) -> Option<impl Iterator<Item = u64>> {
        let mut shapes = self.pattern.shapes.iter().chain(&self.pattern.shorter);
        shapes
            .find(|shape| shape.size == size)
            .map(|shape| self.values(shape))
    }

    pub fn sum(&self) -> u128 {
        self.likeliest_cells().map(u128::from).sum()
    }

    /// Cells that fit no form may hold one.
    pub fn has_tile(&self) -> bool {
        self.sum() > 0 || (self.pattern.shapes.is_empty() && !self.numbers.is_empty())
    }

    fn likeliest_cells(&self) -> impl Iterator<Item = u64> {
        self.pattern
            .shapes
            .first()
            .into_iter()
            .flat_map(|shape| self.values(shape))
    }

    fn values(&self, shape: &Shape) -> impl Iterator<Item = u64> {
        shape
            .cells
            .iter()
            .map(|cell| cell.map_or(0, |number| self.numbers[number]))
    }
}
