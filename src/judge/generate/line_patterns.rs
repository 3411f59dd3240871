//! The short lines that between them show every way in which a swipe goes wrong.
//!
//! A rule sees only which cells are empty, which tiles are equal, and which equal the result of a
//! merge. So one line stands for all that agree with it in those: `2 2 0 8` stands for `16 16 0 2`,
//! but not for `2 2 0 4`.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::WrongSlide;

/// Every catalogued bug shows within this many cells.
pub(super) const PATTERN_LENGTH: usize = 4;

/// One line of each pattern, from the simplest. Each starts at the edge that is swiped toward, and has
/// `length` cells, but at most four. `tiles` are those that a line may hold, from the smallest.
pub(crate) fn line_patterns(length: usize, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    let tiles = &tiles[..tiles.len().min(PATTERN_LENGTH)];
    let mut lines = all_lines(length.min(PATTERN_LENGTH), tiles);
    let mut patterns = HashSet::new();
    lines.retain(|line| patterns.insert(pattern_of(line)));
    lines
}

/// The lines of [`line_patterns`], by their power to expose bugs.
pub(super) struct RankedPatterns {
    /// A few that together expose every catalogued bug, as far as lines of this length can.
    pub strongest: Vec<Vec<Tile>>,
    /// All the others, from those that expose the most bugs.
    pub others: Vec<Vec<Tile>>,
}

impl RankedPatterns {
    pub fn new(length: usize, tiles: &[Tile]) -> Self {
        let mut others = line_patterns(length, tiles);
        let mut unexposed = WrongSlide::all();
        others.sort_by_cached_key(|line| Reverse(count_exposed(line, &unexposed)));
        // Take the first line, and then always the one that exposes the most of the remaining bugs.
        let mut strongest = Vec::new();
        let mut next = Some(0);
        while let Some(index) = next {
            let line = others.remove(index);
            unexposed.retain(|&slide| !exposes(&line, slide));
            strongest.push(line);
            next = most_exposing(&others, &unexposed);
        }
        Self { strongest, others }
    }
}

/// Every line of these tiles and of empty cells, but the empty one, from the simplest.
pub(super) fn all_lines(length: usize, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    let contents = [&[Tile::EMPTY], tiles].concat();
    let mut lines = vec![Vec::new()];
    for _ in 0..length {
        for shorter in std::mem::take(&mut lines) {
            for &tile in &contents {
                lines.push([&shorter[..], &[tile]].concat());
            }
        }
    }
    lines.sort_by_key(|line| line.iter().map(|tile| tile.bits()).sum::<u32>());
    // The empty line is sorted first.
    lines.remove(0);
    lines
}

/// All that a rule can see of a cell.
#[derive(PartialEq, Eq, Hash)]
enum CellPattern {
    Empty,
    Tile {
        /// How many tiles come before the first one of this value.
        first_equal: usize,
        /// Whether a merge in the line makes this value.
        equals_a_merge: bool,
    },
}

fn pattern_of(line: &[Tile]) -> Vec<CellPattern> {
    let mut tiles = line.to_vec();
    tiles.retain(|tile| !tile.is_empty());
    let pairs = tiles.windows(2).filter(|pair| pair[0] == pair[1]);
    let merged: Vec<Tile> = pairs.map(|pair| pair[0].doubled()).collect();

    let mut pattern = Vec::new();
    for cell in line {
        pattern.push(match tiles.iter().position(|tile| tile == cell) {
            None => CellPattern::Empty,
            Some(first_equal) => CellPattern::Tile {
                first_equal,
                equals_a_merge: merged.contains(cell),
            },
        });
    }
    pattern
}

/// The index of the first line that exposes the most of these slides, unless none exposes any.
fn most_exposing(lines: &[Vec<Tile>], slides: &[WrongSlide]) -> Option<usize> {
    let mut best = None;
    let mut most = 0;
    for (index, line) in lines.iter().enumerate() {
        let count = count_exposed(line, slides);
        if count > most {
            best = Some(index);
            most = count;
        }
    }
    best
}

fn count_exposed(line: &[Tile], slides: &[WrongSlide]) -> usize {
    slides.iter().filter(|&&slide| exposes(line, slide)).count()
}

fn exposes(line: &[Tile], slide: WrongSlide) -> bool {
    let mut board = Board::new(line.len(), line.to_vec());
    let wrong = slide.swiped(&board, Direction::Left);
    board.swipe(Direction::Left).is_ok() && board != wrong
}
