//! The boards in a log or on a screen.

use std::collections::VecDeque;

use super::layout::{Layout, Size};
use super::line::MANY_CELLS;
use super::rows::{Row, RowReader};
use crate::board::{Board, Tile};
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic, SourceChunk, Span};
use crate::language::source::Source;

/// A pipe can be read only once, so the layout is taken from the start of a long log.
const SAMPLE_BYTES: usize = 1 << 20;

pub(crate) enum Found {
    Board(Printed),
    /// Something that looks like a board, but is none of the right size.
    Unreadable(Diagnostic),
}

pub(crate) struct Printed {
    pub board: Board,
    /// Its first row.
    pub span: Span,
}

pub(super) struct Boards {
    source: Source,
    reader: RowReader,
    rows: VecDeque<Row>,
    layout: Option<Layout>,
}

pub(crate) struct ScreenReader {
    reader: RowReader,
    /// Once it is known, only boards of this size count.
    pub size: Option<Size>,
}

impl Boards {
    pub fn new(source: Source, size: Option<Size>) -> Result<Self, Diagnostic> {
        let mut boards =
            Self { source, reader: RowReader::default(), rows: VecDeque::new(), layout: None };
        while boards.rows.is_empty() && boards.read(SAMPLE_BYTES)? {}
        boards.layout = Layout::of(boards.rows.make_contiguous(), size, false);
        Ok(boards)
    }

    pub fn size(&self) -> Option<Size> {
        self.layout.map(|layout| layout.size)
    }

    pub fn next(&mut self) -> Result<Option<Found>, Diagnostic> {
        let Some(layout) = self.layout else { return Ok(None) };
        loop {
            while self.rows.len() < layout.lookahead() && self.read(1)? {}
            if self.rows.is_empty() {
                return Ok(None);
            }
            if let Some(found) = layout.take(&mut self.rows) {
                return Ok(Some(found));
            }
        }
    }

    /// Reads at least so many bytes if there are, and says whether there were any.
    fn read(&mut self, bytes: usize) -> Result<bool, Diagnostic> {
        let Some(mut chunk) = self.source.next_lines(&mut || {})? else { return Ok(false) };
        while chunk.content().len() < bytes
            && let Some(more) = self.source.next_lines(&mut || {})?
        {
            chunk.append(&more);
        }
        self.reader.read(chunk, &mut self.rows);
        Ok(true)
    }
}

impl ScreenReader {
    pub fn new(size: Option<Size>) -> Self {
        Self { reader: RowReader::default(), size }
    }

    pub fn last_board(&mut self, screen: &str) -> Option<Found> {
        let mut rows = VecDeque::new();
        self.reader
            .read(SourceChunk::new("the screen".into(), 1, format!("{screen}\n")), &mut rows);
        let layout = Layout::of(rows.make_contiguous(), self.size, true)?;
        let blocks = std::iter::from_fn(|| (!rows.is_empty()).then(|| layout.take(&mut rows)));
        blocks.flatten().last()
    }
}

impl Layout {
    /// A board is taken from the start of a block only if a second one follows, or nothing does.
    fn lookahead(self) -> usize {
        2 * self.size.rows * self.row_height
    }

    /// Removes the first board from the rows, or the first block that is none.
    fn take(self, rows: &mut VecDeque<Row>) -> Option<Found> {
        let pairs = rows.iter().zip(rows.iter().skip(1)).take(self.lookahead() - 1);
        let length = 1 + pairs.take_while(|(one, next)| self.joins(one, next)).count();
        let is_several = length == self.lookahead() && self.fits(&rows[0]);
        let block: Vec<_> = rows.drain(..if is_several { length / 2 } else { length }).collect();
        let Some(board) = self.board(&block) else {
            return self
                .looks_like_board(&block)
                .then(|| Found::Unreadable(self.misshapen(&block)));
        };
        if board.max() < Tile::MAX.value() {
            return Some(Found::Board(Printed { board, span: block[0].span.clone() }));
        }
        let is_odd =
            |row: &&Row| row.cells.rows() > 1 || row.tiles(self.size.columns).contains(&Tile::MAX);
        let number = block.iter().filter(is_odd).find_map(Row::odd_number);
        let number = number.unwrap_or_else(|| block[0].span.clone());
        let message = format!("this board cannot be read: {} is not a tile", number.quoted());
        let help = "a tile is a power of two, and a new one is 2 or 4; leave a space between cells";
        Some(Found::Unreadable(
            Diagnostic::new(Code::UnreadableBoard, message).at(&number, "here").with_help(help),
        ))
    }

    fn board(self, block: &[Row]) -> Option<Board> {
        let Size { rows, columns } = self.size;
        let tiles = match block {
            _ if block.iter().any(|row| !row.pattern.is_readable) => return None,
            _ if self.fits(&block[0]) && block.len() == rows * self.row_height => {
                let lines = block.chunks(self.row_height);
                let rows =
                    lines.filter_map(|lines| lines.iter().max_by_key(|row| row.cells.tile_count()));
                rows.flat_map(|row| row.tiles(columns)).copied().collect()
            }
            [line] if Size::of(&line.cells) == self.size => return Some(line.cells.clone()),
            [line] if line.cells.rows() == 1 => line.tiles(rows * columns).to_vec(),
            _ => return None,
        };
        (tiles.len() == rows * columns).then(|| Board::new(columns, tiles))
    }

    /// Whether a block is a part of a board or one of another size, and not a menu or a decoration.
    fn looks_like_board(self, block: &[Row]) -> bool {
        let cells: usize = block.iter().map(|row| row.cells.rows() * row.cells.columns()).sum();
        let has_tile = block.iter().any(|row| row.cells.tile_count() > 0);
        let is_part =
            self.fits(&block[0]) && (block.len() > 1 || (has_tile && !block[0].has_text()));
        is_part || (has_tile && cells >= MANY_CELLS)
    }

    fn misshapen(self, block: &[Row]) -> Diagnostic {
        let (first, last) = (&block[0], &block[block.len() - 1]);
        let rows = counted(block.len() * first.cells.rows(), "row");
        let cells = counted(first.cells.columns(), "cell");
        let message = format!(
            "this board cannot be read: it has {rows} of {cells}, but the size is {}",
            self.size
        );
        Diagnostic::new(Code::UnreadableBoard, message)
            .at(&first.span, "its first row")
            .maybe_at((block.len() > 1).then_some(&last.span), "its last row")
            .with_help("look for a row nearby that is missing or is not all numbers, or give the size with `--size`")
    }
}
