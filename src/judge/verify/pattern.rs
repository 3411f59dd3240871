//! Picking a row of a board, or a whole board, out of the text around it on one line.
//!
//! Reading a grid is slow, but a log has few patterns of line. So each pattern is read once, with a 2
//! for every number: `| 2 | | 2 | Score: 2` for `| 16 |    |  4 | Score: 120`.

use super::size::Size;
use crate::board::Board;
use crate::language::syntax::grid::{self, Piece, PieceKind};

/// So many cells look like a board, whatever their shape.
pub(super) const MANY_CELLS: usize = 9;

pub(super) struct Pattern {
    /// The ways to read its cells, the likeliest first. There is none if they fit no form.
    pub shapes: Vec<Shape>,
    /// The same without a number that may belong to the text, as in `Score: 16  2 0 4`.
    pub shorter: Vec<Shape>,
    /// That of the likeliest shape, or else one row of all its cells.
    pub size: Size,
    /// How it writes an empty cell without a number, which may be as nothing.
    pub empty_mark: Option<String>,
    pub has_text: bool,
}

pub(super) struct Shape {
    pub size: Size,
    /// For each cell, which of the line's numbers it holds.
    pub cells: Vec<Option<usize>>,
}

/// The text of a line's pattern. It sets a prompt apart from the row after it, as in `Move?2 0 4`.
pub(super) fn text_of(line: &str) -> String {
    let (mut text, mut last) = (String::with_capacity(line.len()), '\n');
    for sign in line.chars() {
        match sign {
            '0'..='9' if last.is_ascii_digit() => {}
            '0'..='9' => text.push('2'),
            ' ' if last == ' ' => {}
            ':' | '?' if !last.is_ascii_digit() => text += ": ",
            _ => text.push(sign),
        }
        last = sign;
    }
    text
}

impl Pattern {
    /// The stretch between the words of a pattern's text that has the most cells.
    pub fn read(text: &str) -> Option<Self> {
        let text = &text.replace("' '", "''").replace("\" \"", "\"\"");
        // A date, a time or `2nd` is no cell.
        let is_word = |piece: &Piece| {
            let bare = text[piece.range.clone()].trim_matches(|sign: char| !sign.is_alphanumeric());
            piece.kind == PieceKind::Word || (bare.contains('2') && !["2", "2.2"].contains(&bare))
        };
        let pieces: Vec<_> = grid::pieces(text).collect();
        let patterns = pieces
            .split(is_word)
            .filter_map(|stretch| Self::of(text, stretch));
        patterns.max_by_key(|pattern| pattern.size.cells())
    }

    fn of(text: &str, stretch: &[Piece]) -> Option<Self> {
        let [first, .., last] = stretch else {
            return None;
        };
        let [has_before, has_after] =
            [&text[..first.range.start], &text[last.range.end..]].map(|it| !it.trim().is_empty());
        let without_first = (has_before && is_value(first)).then(|| &stretch[1..]);
        let without_last = (has_after && is_value(last)).then(|| &stretch[..stretch.len() - 1]);
        let shorter = without_first.into_iter().chain(without_last);
        let shorter: Vec<_> = shorter.flat_map(|pieces| shapes(text, pieces)).collect();

        // A row that opens with a bar closes with one, so a number outside it is the text's.
        let is_bar = |it: &Piece| {
            it.kind == PieceKind::Separator && !"\t,;/".contains(&text[it.range.clone()])
        };
        let framed = without_first
            .filter(|_| is_bar(last))
            .or(without_last.filter(|_| is_bar(first)));
        let shapes = shapes(text, framed.unwrap_or(stretch));
        let mut values = stretch
            .iter()
            .filter(|it| is_value(it))
            .map(|it| &text[it.range.clone()]);
        let size = shapes
            .first()
            .map_or(Size::row(values.clone().count()), |shape| shape.size);
        let blank = shapes
            .first()
            .filter(|shape| shape.cells.contains(&None))
            .map(|_| "");
        let empty_mark = values
            .find(|value| !value.contains('2'))
            .or(blank)
            .map(str::to_owned);
        let has_text = has_before || has_after;
        let is_kept = !shapes.is_empty() || !shorter.is_empty() || size.cells() >= MANY_CELLS;
        is_kept.then_some(Self {
            shapes,
            shorter,
            size,
            empty_mark,
            has_text,
        })
    }
}

fn is_value(piece: &Piece) -> bool {
    piece.kind == PieceKind::Value
}

/// Signs at the ends may belong to a text or to other lines, as around `[0, 2]` in `) [[0, 2], (`.
fn shapes(text: &str, pieces: &[Piece]) -> Vec<Shape> {
    const MAX_SPARE: usize = 3;
    let before = pieces
        .iter()
        .take(MAX_SPARE)
        .take_while(|it| !is_value(it))
        .count();
    let after = pieces
        .iter()
        .rev()
        .take(MAX_SPARE)
        .take_while(|it| !is_value(it))
        .count();
    let cuts = (0..=before).flat_map(|start| (0..=after).map(move |end| start..pieces.len() - end));
    let mut read = cuts
        .filter_map(|kept| pieces.get(kept))
        .map(|kept| uncut_shapes(text, kept));
    read.find(|shapes| !shapes.is_empty()).unwrap_or_default()
}

/// A whole board, or else each row that the pieces may be. Every number is one of the cells.
fn uncut_shapes(text: &str, pieces: &[Piece]) -> Vec<Shape> {
    let [first, .., last] = pieces else {
        return Vec::new();
    };
    let numbers = pieces
        .iter()
        .filter(|piece| text[piece.range.clone()].contains('2'));
    let numbers: Vec<_> = numbers
        .map(|it| text[..it.range.start].matches('2').count())
        .collect();
    let shape = |board: &Board, size: Size| {
        let mut numbers = numbers.iter().copied();
        let tiles = board.tile_rows().flatten().take(size.cells());
        let cells = tiles.map(|tile| {
            if tile.is_empty() {
                None
            } else {
                numbers.next()
            }
        });
        Shape {
            size,
            cells: cells.collect(),
        }
    };
    let fits =
        |board: &&Board, times| board.columns() > 1 && board.tile_count() == times * numbers.len();

    let line = text[first.range.start..last.range.end].replace("2.2", "2.0");
    if let Some(whole) = grid::boards(&line)
        .first()
        .filter(|it| it.rows() > 1 && fits(it, 1))
    {
        return vec![shape(whole, Size::of(whole))];
    }
    // Only among other rows is `2 | 0 | 4` sure to be a row. The spaces around it may be cells.
    let boards = grid::boards(&format!("  {line}  \n").repeat(3));
    let rows = boards
        .iter()
        .filter(|board| board.rows() == 3 && fits(board, 3));
    rows.map(|board| shape(board, Size::row(board.columns())))
        .collect()
}
