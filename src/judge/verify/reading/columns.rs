//! Reading a screen by the places at which tiles come and go, for boards whose empty cells are
//! only spaces.

use std::collections::BTreeSet;
use std::ops::Range;

use super::sight::Sight;
use super::token::{LineTokenKind, TextToken, TokenLine};
use crate::board::{Board, MAX_SIDE, Tile};
use crate::judge::verify::size::BoardSize;

#[derive(Clone, PartialEq)]
pub(crate) struct ColumnReading {
    origin: Origin,
    /// The line of each row, from the top row down.
    lines: Vec<usize>,
    /// For each column of the board, the columns of text in which its tiles were seen.
    columns: Vec<Range<usize>>,
}

/// Where the lines of a screen are counted from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// This suits a game that draws over its last board.
    Top,
    /// This suits a game whose boards scroll.
    Bottom,
}

/// The screens before and after one key.
pub(super) type ScreenPair<'a> = [&'a [TokenLine<'a>]; 2];

impl Origin {
    fn line<'a>(self, screen: &'a [TokenLine<'a>], number: usize) -> &'a [TextToken<'a>] {
        let line = match self {
            Self::Top => screen.get(number),
            Self::Bottom => screen.iter().nth_back(number),
        };
        line.map_or(&[], Vec::as_slice)
    }
}

impl ColumnReading {
    /// The readings that take the first few lines on which tiles come and go. Older boards may
    /// stand on the other lines.
    pub(super) fn candidates(pairs: &[ScreenPair], origin: Origin) -> Vec<Self> {
        let places = changing_places(pairs, origin);
        let all_lines: BTreeSet<usize> = places.iter().map(|place| place.line).collect();
        let mut candidates = Vec::new();
        for rows in 2..=all_lines.len().min(MAX_SIDE) {
            let mut lines: Vec<usize> = all_lines.iter().copied().take(rows).collect();
            let on_lines = places.iter().filter(|place| lines.contains(&place.line));
            let columns = joined_ranges(on_lines.map(|place| place.columns.clone()).collect());
            if origin == Origin::Bottom {
                lines.reverse();
            }
            if (2..=MAX_SIDE).contains(&columns.len()) {
                candidates.push(Self {
                    origin,
                    lines,
                    columns,
                });
            }
        }
        candidates
    }

    pub(super) fn size(&self) -> BoardSize {
        BoardSize {
            rows: self.lines.len(),
            columns: self.columns.len(),
        }
    }

    pub(super) fn shifted_boards(&self, screen: &[TokenLine]) -> Vec<Board> {
        let mut boards = Vec::new();
        for shift in [1, -1, 2, -2, 3, -3] {
            let lines = self.lines.iter().map(|line| line.checked_add_signed(shift));
            let Some(lines) = lines.collect() else {
                continue;
            };
            let shifted = Self {
                lines,
                ..self.clone()
            };
            if let Sight::Board(board) = shifted.look_at(screen) {
                boards.push(board);
            }
        }
        boards
    }

    pub(super) fn look_at(&self, screen: &[TokenLine]) -> Sight {
        let mut tiles = Vec::new();
        for &number in &self.lines {
            let line = self.origin.line(screen, number);
            for columns in &self.columns {
                let Some(token) = value_in(line, columns) else {
                    tiles.push(Tile::EMPTY);
                    continue;
                };
                // A message may be written over the board, and long numbers may run together.
                match token.tile() {
                    Some(tile) => tiles.push(tile),
                    None if token.is_word() => return Sight::Nothing,
                    None => return Sight::Ragged,
                }
            }
        }
        let board = Board::new(self.columns.len(), tiles);
        if board.tile_count() == 0 {
            return Sight::Nothing;
        }
        Sight::Board(board)
    }
}

struct Place {
    line: usize,
    columns: Range<usize>,
}

/// The places that hold a 2 or a 4 on one side of a key, and are blank on the other. A score or a
/// clock changes too, but is never blank.
fn changing_places(pairs: &[ScreenPair], origin: Origin) -> Vec<Place> {
    let mut places = Vec::new();
    for &[before, after] in pairs {
        for [screen, other] in [[before, after], [after, before]] {
            for line in 0..screen.len().min(other.len()) {
                for token in origin.line(screen, line) {
                    let columns = token.start..token.end;
                    let is_new_tile = matches!(token.kind, LineTokenKind::Number(2 | 4));
                    if is_new_tile && value_in(origin.line(other, line), &columns).is_none() {
                        places.push(Place { line, columns });
                    }
                }
            }
        }
    }
    places
}

/// The number or word that reaches into these columns.
fn value_in<'a>(line: &'a [TextToken<'a>], columns: &Range<usize>) -> Option<&'a TextToken<'a>> {
    line.iter()
        .find(|token| token.is_value() && token.overlaps(columns.start, columns.end))
}

/// Sorts ranges, and joins those that touch.
fn joined_ranges(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.sort_by_key(|range| range.start);
    let mut joined: Vec<Range<usize>> = Vec::new();
    for range in ranges {
        match joined.last_mut() {
            Some(last) if range.start <= last.end => last.end = last.end.max(range.end),
            _ => joined.push(range),
        }
    }
    joined
}
