//! The boards that test one swipe.

use std::sync::Arc;

use super::lines::{Pattern, Patterns};
use crate::board::{Board, Direction, Tile};
use crate::judge::format::BoardFormat;
use crate::random::Rng;

/// A right solution may keep the sum of the tiles in a signed 32-bit integer.
const MAX_SUM: u64 = i32::MAX as u64;

/// What a board holds, whatever its size and the direction of its swipe.
#[derive(Clone)]
pub(super) enum Picture {
    /// Its lines have these patterns, from the one with the index `first`.
    Patterns {
        patterns: Arc<[Pattern]>,
        first: usize,
        is_strongest: bool,
    },
    /// It is full of the largest tile.
    Largest,
    /// It is full, and at most one pair can merge. This and `Lone` are for the solutions that first
    /// decide whether anything can move.
    Packed {
        has_pair: bool,
    },
    /// One tile has to cross it.
    Lone,
    /// Two equal tiles are at the ends of its last line.
    FarPair,
    Empty,
    /// It is full of pairs of one tile after another, from the tile with this index.
    Ladder(usize),
    /// It is full of the first tile, but each line has the last one with a gap behind it.
    Walled,
}

/// The rows of a board for a swipe across, or its columns.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub count: usize,
    pub length: usize,
}

impl Lines {
    pub fn of((rows, columns): (usize, usize), direction: Direction) -> Self {
        if direction.is_horizontal() {
            Self {
                count: rows,
                length: columns,
            }
        } else {
            Self {
                count: columns,
                length: rows,
            }
        }
    }
}

impl Picture {
    /// The pictures for boards of at least this many lines, from the strongest.
    pub fn all(Patterns { strongest, others }: Patterns, lines: usize) -> Vec<Self> {
        let with = |patterns: Vec<Pattern>, step, is_strongest| {
            let patterns = Arc::<[_]>::from(patterns);
            let firsts = (0..patterns.len()).step_by(step);
            firsts.map(move |first| Self::Patterns {
                patterns: patterns.clone(),
                first,
                is_strongest,
            })
        };
        // The strongest patterns pass through every line, since a bug may be in one line alone.
        let mut all: Vec<_> = with(strongest, 1, true).collect();
        all.insert(1, Self::Largest);
        all.extend([Self::Packed { has_pair: true }, Self::Lone]);
        all.extend(with(others, lines, false));
        all.push(Self::Packed { has_pair: false });
        all
    }

    /// Pictures that together hold each of this many tiles.
    pub fn ladders(tiles: usize, lines: Lines) -> impl Iterator<Item = Self> {
        (0..tiles)
            .step_by((lines.count * lines.length).div_ceil(2))
            .map(Self::Ladder)
    }

    pub fn draw(
        &self,
        format: &BoardFormat,
        size: (usize, usize),
        direction: Direction,
        rng: &mut Rng,
    ) -> Board {
        let Lines { count, length } = Lines::of(size, direction);
        let tiles = format.tiles();
        let nth = |index: usize| tiles[index % tiles.len()];
        // One line is special, and the tiles start from any.
        let (special, base) = (rng.index(count), rng.index(tiles.len()));
        let pair_at = rng.index(length.max(2) - 1);
        let cell = |line: usize, step: usize| match *self {
            Self::Largest if line * length + step < affordable(format.max_tile) => format.max_tile,
            Self::Packed { has_pair: true }
                if line == special && step.wrapping_sub(pair_at) < 2 =>
            {
                nth(base + 2)
            }
            Self::Packed { .. } => nth(base + (line + step) % 2),
            Self::Lone if line == special && step + 1 == length => nth(base),
            Self::FarPair if line + 1 == count && (step == 0 || step + 1 == length) => nth(base),
            Self::Ladder(first) => nth(first + (line * length).midpoint(step)),
            Self::Walled if step == line % length => format.max_tile,
            Self::Walled if step != line % length + 1 => nth(0),
            _ => Tile::EMPTY,
        };
        let (mut board, mut line) = (Board::empty(size.0, size.1), 0);
        board.change_lines(direction, |cells| {
            if let Self::Patterns {
                patterns,
                first,
                is_strongest,
            } = self
            {
                let index = first
                    + if *is_strongest {
                        line
                    } else {
                        (line + special) % count
                    };
                let pattern = scaled(&patterns[index % patterns.len()], &tiles, base + index);
                if *is_strongest && line < patterns.len() {
                    cells[..pattern.len()].copy_from_slice(&pattern);
                } else {
                    cells.copy_from_slice(&stretched(pattern, length, rng));
                }
            } else {
                (0..length).for_each(|step| cells[step] = cell(line, step));
            }
            line += 1;
        });
        board
    }
}

/// How many of this tile a game may have, unless not even a pair keeps the sum small.
pub(super) fn affordable(tile: Tile) -> usize {
    match MAX_SUM / tile.value() {
        0 | 1 => usize::MAX,
        count => count.try_into().unwrap_or(usize::MAX),
    }
}

/// A pattern in tiles. Successive turns take successive tiles, so that all of them merge.
fn scaled(pattern: &[usize], tiles: &[Tile], turn: usize) -> Vec<Tile> {
    let largest = pattern.iter().copied().max().unwrap_or(1);
    let base = turn % (tiles.len() + 1 - largest);
    pattern
        .iter()
        .map(|&cell| {
            if cell == 0 {
                Tile::EMPTY
            } else {
                tiles[base + cell - 1]
            }
        })
        .collect()
}

/// A line of this length: the cells once or over and over, with empty ones between them.
fn stretched(cells: Vec<Tile>, length: usize, rng: &mut Rng) -> Vec<Tile> {
    let used = [cells.len(), length, length.midpoint(cells.len())][rng.index(3)];
    let mut line: Vec<_> = cells.into_iter().cycle().take(used).collect();
    while line.len() < length {
        line.insert(rng.index(line.len() + 1), Tile::EMPTY);
    }
    line
}
