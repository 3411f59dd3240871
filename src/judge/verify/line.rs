//! Picking a row of a board, or a whole board, out of the text around it on one line.
//!
//! Reading a grid is slow, but a log has few patterns of line. So each pattern is read once, with a 2
//! for every number: `| 2 |  | 2 | Score: 2` for `| 16 |  | 4 | Score: 120`.

use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;

use crate::board::{Board, Tile};
use crate::language::syntax::grid::{self, Piece, PieceKind};

/// The largest board fits on a line of this length.
const MAX_LINE_BYTES: usize = 1 << 16;
const MAX_CACHED_BYTES: usize = 1 << 20;
/// So many cells look like a board, whatever their shape.
pub(super) const MANY_CELLS: usize = 9;

pub(super) struct Pattern {
    /// It has a tile wherever the line has a number.
    cells: Board,
    /// How many numbers of the line come before its cells.
    pub skipped: usize,
    /// How it writes its first empty cell without a number, which may be as nothing.
    pub empty_mark: Option<String>,
    /// If not, it is many cells that fit no form, and they are only counted.
    pub is_readable: bool,
    pub has_text_before: bool,
    pub has_text_after: bool,
}

#[derive(Default)]
pub(super) struct LineReader {
    patterns: HashMap<String, Option<Rc<Pattern>>>,
    cached_bytes: usize,
}

impl LineReader {
    /// The cells on a line. A number that is no tile gives [`Tile::MAX`], which no game reaches.
    pub fn read(&mut self, line: &str) -> Option<(Board, Rc<Pattern>)> {
        let pattern = self.pattern(line)?;
        let mut tiles = numbers(line).skip(pattern.skipped).map(|number| tile(&line[number]));
        let cells = pattern.cells.tile_rows().flatten();
        let cells: Vec<_> = cells
            .map(|&cell| if cell.is_empty() { Some(cell) } else { tiles.next() })
            .collect::<Option<_>>()?;
        is_plausible(&cells).then(|| (Board::new(pattern.cells.columns(), cells), pattern))
    }

    fn pattern(&mut self, line: &str) -> Option<Rc<Pattern>> {
        if line.len() > MAX_LINE_BYTES {
            return None;
        }
        let (mut text, mut copied) = (String::with_capacity(line.len()), 0);
        for number in numbers(line) {
            text.extend([&line[copied..number.start], "2"]);
            copied = number.end;
        }
        text += &line[copied..];
        if self.cached_bytes > MAX_CACHED_BYTES {
            *self = Self::default();
        }
        let read = |text: &String| {
            self.cached_bytes += text.len();
            Pattern::read(text).map(Rc::new)
        };
        self.patterns.entry(text).or_insert_with_key(read).clone()
    }
}

impl Pattern {
    /// The stretch between the line's words that has the most cells.
    fn read(line: &str) -> Option<Self> {
        let pieces: Vec<_> = grid::pieces(line).collect();
        let is_word = |piece: &Piece| piece.kind == PieceKind::Word;
        let read = |stretch: &[Piece]| {
            let range = stretch.first()?.range.start..stretch.get(1..)?.last()?.range.end;
            let values = stretch.iter().filter(|piece| piece.kind == PieceKind::Value);
            let values: Vec<_> = values.map(|piece| &line[piece.range.clone()]).collect();
            let readable = cells(&line[range.clone()]);
            let is_readable = readable.is_some();
            let count = |value: &&str| Tile::with_bits(value.contains('2').into());
            let counted = || Board::new(values.len(), values.iter().map(count).collect());
            let cells = readable.or_else(|| (values.len() >= MANY_CELLS).then(counted))?;
            let mark = values.into_iter().find(|text| !text.contains('2'));
            let mut words = pieces.iter().filter(|piece| is_word(piece));
            Some(Self {
                skipped: numbers(&line[..range.start]).count(),
                empty_mark: (!cells.empty_cells().is_empty())
                    .then(|| mark.unwrap_or_default().to_owned()),
                has_text_before: words.clone().any(|word| word.range.start < range.start),
                has_text_after: words.any(|word| word.range.start > range.start),
                is_readable,
                cells,
            })
        };
        let patterns = pieces.split(is_word).map(balanced).filter_map(read);
        patterns.max_by_key(|pattern| pattern.cells.rows() * pattern.cells.columns())
    }
}

/// Without the brackets that belong to a text or to other lines: `[0, 2]` of `) [[0, 2], (`.
fn balanced(mut pieces: &[Piece]) -> &[Piece] {
    use PieceKind::{Close, Open, Separator, Value};
    let count = |pieces: &[Piece], kind| pieces.iter().filter(|piece| piece.kind == kind).count();
    let (mut opened, mut closed) = (count(pieces, Open), count(pieces, Close));
    loop {
        let (spare, rest) = match pieces {
            [first, rest @ ..] if first.kind == Close => (first, rest),
            [rest @ .., last] if last.kind == Open => (last, rest),
            [.., close, last] if close.kind == Close && last.kind == Separator => {
                (last, &pieces[..pieces.len() - 1])
            }
            [first, rest @ ..] if opened > closed && first.kind != Value => (first, rest),
            [rest @ .., last] if opened < closed && last.kind != Value => (last, rest),
            _ => return pieces,
        };
        opened -= usize::from(spare.kind == Open);
        closed -= usize::from(spare.kind == Close);
        pieces = rest;
    }
}

/// A whole board, or else one row. Each number of the text is one of its cells.
fn cells(text: &str) -> Option<Board> {
    let count = numbers(text).count();
    let whole = grid::boards(text).into_iter().next();
    whole
        .filter(|board| board.rows() > 1 && board.columns() > 1 && board.tile_count() == count)
        .or_else(|| {
            // Only among other rows is `2 | 0 | 4` sure to be a row, and not a column.
            let is_thrice = |rows: &Board| {
                rows.rows() == 3 && rows.columns() > 1 && rows.tile_count() == 3 * count
            };
            let rows = grid::boards(&[text; 3].join("\n")).into_iter().find(is_thrice)?;
            Some(Board::new(rows.columns(), rows.tile_rows().next()?.to_vec()))
        })
}

/// A date has mostly numbers that are no tiles, and the numbers of the columns start with `1 2 3`.
fn is_plausible(cells: &[Tile]) -> bool {
    let header = [Tile::EMPTY, Tile::with_bits(1), Tile::with_bits(2), Tile::MAX];
    let odd = cells.iter().filter(|&&cell| cell == Tile::MAX).count();
    2 * odd <= cells.len() && !cells.starts_with(&header) && !cells.starts_with(&header[1..])
}

/// Where a text has numbers, such as `16` and `2.0`.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        end += if bytes[end..].starts_with(b".0") { 2 } else { 0 };
        Some(start..end)
    })
}

pub(super) fn tile(number: &str) -> Tile {
    number.trim_end_matches(".0").parse().ok().and_then(Tile::new).unwrap_or(Tile::MAX)
}
