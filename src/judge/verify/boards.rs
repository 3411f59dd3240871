//! The boards in a log or on a screen.

use super::layout::Layout;
use super::pattern::MANY_CELLS;
use super::rows::{Row, RowReader};
use super::size::Size;
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// A pipe can be read only once, so the layout is taken from the start of a long log.
const SAMPLE_BYTES: usize = 1 << 20;

/// A board, or the report on something that looks like one but cannot be read.
pub(crate) type Found = Result<Printed, Diagnostic>;

pub(crate) struct Printed {
    pub board: Board,
    /// Its first row.
    pub span: Span,
}

/// Passes each board of a log to `take`. Gives their size, unless the log has no row at all.
pub(super) fn read_log(
    mut log: Source,
    size: Option<Size>,
    mut take: impl FnMut(Found),
) -> Result<Option<Size>, Diagnostic> {
    let (mut reader, mut rows, mut layout) = (RowReader::default(), Vec::new(), None);
    let mut is_over = false;
    while !is_over {
        let (mut chunk, least) = (
            log.empty_text(),
            if layout.is_none() { SAMPLE_BYTES } else { 1 },
        );
        while !is_over && chunk.content().len() < least {
            let lines = log.next_lines(&mut || {})?;
            is_over = lines.map(|lines| chunk.append(&lines)).is_none();
        }
        rows.extend(reader.read(chunk));
        layout = layout.or_else(|| Layout::of(&rows, size, false));
        // The last rows may be the start of a board that goes on in the next chunk.
        let kept = |layout: Layout| if is_over { 0 } else { 4 * layout.lines() };
        let used = layout.map_or(rows.len(), |it| it.read(&rows, kept(it), &mut take));
        rows.drain(..used);
    }
    Ok(layout.map(|layout| layout.size))
}

#[derive(Default)]
pub(crate) struct ScreenReader(RowReader);

impl ScreenReader {
    pub fn last_board(&mut self, screen: &str, size: Option<Size>) -> Option<Found> {
        let rows = self.0.read(SourceChunk::new(
            "the screen".into(),
            1,
            format!("{screen}\n"),
        ));
        let mut last = None;
        Layout::of(&rows, size, true)?.read(&rows, 0, &mut |found| last = Some(found));
        last
    }
}

impl Layout {
    /// Finds boards until at most `kept` of the rows are left, and says how many it has used.
    fn read(self, rows: &[Row], kept: usize, take: &mut dyn FnMut(Found)) -> usize {
        let mut rest = rows;
        while rest.len() > kept {
            let block;
            (block, rest) = rest.split_at(self.block_length(rest));
            let is_before_rows = self.block_length(rest) == self.lines();
            match self.cells(block) {
                Some(cells) => take(self.board(&cells)),
                None if self.looks_like_board(block, is_before_rows) => {
                    take(Err(self.misshapen(block)));
                }
                None => {}
            }
        }
        rows.len() - rest.len()
    }

    /// How many of the first rows belong together. They are split only if they make two boards.
    fn block_length(self, rows: &[Row]) -> usize {
        let mut blocks =
            rows[..rows.len().min(2 * self.lines())].chunk_by(|one, next| self.joins(one, next));
        match blocks.next() {
            Some(block) if block.len() == 2 * self.lines() && self.fits(&block[0]) => self.lines(),
            block => block.map_or(0, <[Row]>::len),
        }
    }

    /// The value of each cell with its line, if the block has the size of a board.
    fn cells(self, block: &[Row]) -> Option<Vec<(u64, &Row)>> {
        let mut cells = Vec::new();
        for lines in block.chunks(self.row_height) {
            let row = lines.iter().find(|row| row.has_tile()).unwrap_or(&lines[0]);
            let sizes = [
                Size::row(self.size.columns),
                self.size,
                Size::row(self.size.cells()),
            ];
            cells.extend(
                sizes
                    .into_iter()
                    .find_map(|size| row.cells(size))?
                    .map(|it| (it, row)),
            );
        }
        (cells.len() == self.size.cells()).then_some(cells)
    }

    fn board(self, cells: &[(u64, &Row)]) -> Found {
        let tile = |&(value, row): &(u64, &Row)| {
            Tile::new(value).filter(|&tile| tile < Tile::MAX).ok_or_else(|| {
                unreadable(&format!("`{value}` is not a tile"))
                    .at(&row.span, "in this row")
                    .with_help("a tile is a power of two, and a new one is 2 or 4; leave a space between cells")
            })
        };
        let board = Board::new(
            self.size.columns,
            cells.iter().map(tile).collect::<Result<_, _>>()?,
        );
        Ok(Printed {
            board,
            span: cells[0].1.span.clone(),
        })
    }

    /// Whether a block is a part of a board or one of another size, and not a menu or a title such
    /// as `2 0 4 8` before the rows of a whole board.
    fn looks_like_board(self, block: &[Row], is_before_rows: bool) -> bool {
        let cells: usize = block.iter().map(|row| row.pattern.size.cells()).sum();
        let (has_tile, has_text) = (block.iter().any(Row::has_tile), block[0].pattern.has_text);
        match (self.fits(&block[0]), block.len()) {
            (true, 1) => has_tile && !has_text && !is_before_rows,
            (true, _) => true,
            (false, _) => {
                has_tile && cells >= MANY_CELLS && !(has_text && self.has_rows && block.len() == 1)
            }
        }
    }

    fn misshapen(self, block: &[Row]) -> Diagnostic {
        let Size { rows, columns } = block[0].pattern.size;
        let (rows, cells) = (counted(block.len() * rows, "row"), counted(columns, "cell"));
        unreadable(&format!("it has {rows} of {cells}, but the size is {}", self.size))
            .at(&block[0].span, "its first row")
            .maybe_at(block[1..].last().map(|row| &row.span), "its last row")
            .with_help("look for a row nearby that is missing or is not all numbers; print `0` or `.` for an empty cell, or give the size with `--size`")
    }
}

fn unreadable(cause: &str) -> Diagnostic {
    Diagnostic::new(
        Code::UnreadableBoard,
        format!("this board cannot be read: {cause}"),
    )
}
