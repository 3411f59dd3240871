//! Which rows make a board.

use super::rows::{LineContent, ReadLine};
use crate::board::Board;
use crate::judge::verify::size::BoardSize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BoardLayout {
    pub size: BoardSize,
    /// How many rows of text a board has: as many as its size says, or 1 if it is all on one line.
    pub height: usize,
    /// The distance in lines from one row to the next, which is 2 if a border lies between them.
    pub stride: usize,
    /// How many lines that only look like rows come before those of each board, such as `1 2 3 4`.
    pub rows_before: usize,
    pub rows_after: usize,
    /// Whether the lines come from the bottom up, as those of a screen do.
    pub is_bottom_up: bool,
}

pub(crate) enum Found {
    Board(Board),
    /// A board with this number in it, which is no tile.
    BadTile(String),
    /// A line that looks like a row, but is in no board.
    Stray,
}

pub(crate) struct FoundAt {
    pub found: Found,
    /// The first row of a board, or else the line at fault.
    pub line: usize,
    pub last_line: usize,
}

impl FoundAt {
    pub fn is_stray(&self) -> bool {
        matches!(self.found, Found::Stray)
    }
}

impl BoardLayout {
    /// How many rows come with each board, its own among them.
    pub(super) fn period(&self) -> usize {
        self.rows_before + self.height + self.rows_after
    }

    /// How many lines must follow a line, for it to be known whether a board starts there.
    pub fn lookahead(&self) -> usize {
        2 * self.period() * self.stride
    }

    pub(super) fn find_all(&self, lines: &[ReadLine]) -> Vec<FoundAt> {
        self.find(lines, lines.len(), false).0
    }

    /// The boards and stray rows that start before the line `end`, and the line to go on from.
    pub fn find(
        &self,
        lines: &[ReadLine],
        end: usize,
        mut has_seen_board: bool,
    ) -> (Vec<FoundAt>, usize) {
        let period = self.period();
        let mut found = Vec::new();
        let mut index = 0;
        while index < end {
            let line = &lines[index];
            let rows = rows_in_sequence(lines, index, self.stride, 2 * period);
            // With a row too many, the first may be a title, a heading or a prompt.
            let has_surplus = period < rows && rows < 2 * period;
            let is_text = line.has_words || matches!(line.content, LineContent::BadRow(_));
            if (has_surplus && is_text) || (rows >= period && self.is_beside_board(lines, index)) {
                index += 1;
            } else if rows < period || (has_surplus && !has_seen_board) {
                if self.is_stray(line, rows) {
                    found.push(FoundAt {
                        found: Found::Stray,
                        line: index,
                        last_line: index,
                    });
                }
                index += 1;
            } else {
                found.push(self.board_at(lines, index + self.rows_before * self.stride));
                has_seen_board = true;
                index += (period - 1) * self.stride + 1;
            }
        }
        (found, index)
    }

    /// Whether the rows from `first` are only the blank lines above those of a board with tall cells.
    fn is_beside_board(&self, lines: &[ReadLine], first: usize) -> bool {
        let last = first + (self.period() - 1) * self.stride;
        gap_after(lines, last, self.stride)
            .iter()
            .any(ReadLine::has_tile)
            && !lines[first..=last].iter().any(ReadLine::has_tile)
    }

    /// Whether a line that is in no board seems to be a part of one. `rows` is the number of rows in
    /// sequence from it. Alone, a line with words or other numbers is more likely a menu or a date.
    fn is_stray(&self, line: &ReadLine, rows: usize) -> bool {
        let is_alone = rows < 2;
        if is_alone && line.has_words && self.height > 1 {
            return false;
        }
        match line.content {
            LineContent::Row(_) => line.has_tile(),
            LineContent::BadRow(_) => !is_alone,
            LineContent::Misshapen => true,
            LineContent::Other => false,
        }
    }

    fn board_at(&self, lines: &[ReadLine], first_line: usize) -> FoundAt {
        let last_line = first_line + (self.height - 1) * self.stride;
        let mut tiles = Vec::with_capacity(self.size.cells());
        for row in 0..self.height {
            let line = if self.is_bottom_up {
                last_line - row * self.stride
            } else {
                first_line + row * self.stride
            };
            match &lines[line].content {
                LineContent::Row(cells) => tiles.extend(cells),
                LineContent::BadRow(number) => {
                    return FoundAt {
                        found: Found::BadTile(number.clone()),
                        line,
                        last_line,
                    };
                }
                LineContent::Misshapen | LineContent::Other => unreachable!("it is a row"),
            }
        }
        FoundAt {
            found: Found::Board(Board::new(self.size.columns, tiles)),
            line: first_line,
            last_line,
        }
    }
}

/// How many rows follow each other from the line `first`, `stride` lines apart. It counts no further
/// than `most`.
///
/// The blank lines of tall cells look like rows too. So the lines between two rows must hold no
/// tile, and must be alike in each gap, which they are not from one board to the next.
pub(super) fn rows_in_sequence(
    lines: &[ReadLine],
    first: usize,
    stride: usize,
    most: usize,
) -> usize {
    let first_gap = gap_after(lines, first, stride);
    let mut count = 0;
    let mut index = first;
    while count < most && lines.get(index).is_some_and(ReadLine::is_row) {
        count += 1;
        let gap = gap_after(lines, index, stride);
        let is_like_first = gap
            .iter()
            .map(ReadLine::is_row)
            .eq(first_gap.iter().map(ReadLine::is_row));
        if !is_like_first || gap.iter().any(ReadLine::has_tile) {
            break;
        }
        index += stride;
    }
    count
}

/// The lines between the row at `index` and the place of the next row.
fn gap_after(lines: &[ReadLine], index: usize, stride: usize) -> &[ReadLine] {
    let end = (index + stride).min(lines.len());
    lines.get(index + 1..end).unwrap_or_default()
}

/// How many stray rows come before the first board.
pub(super) fn leading_strays(found: &[FoundAt]) -> usize {
    found.iter().take_while(|at| at.is_stray()).count()
}
