//! The short lines that between them show every way in which a swipe goes wrong.
//!
//! A rule sees only which cells are empty, which tiles are equal, and which equal the result of a
//! merge. So one line stands for all that agree with it in those.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::WrongSlide;
use crate::random::Rng;

/// Every catalogued bug shows within this many cells.
pub(super) const LONGEST: usize = 4;

/// The cells of a line, from the edge that is swiped toward. 0 is an empty cell, 1 is some tile,
/// 2 is the next larger one, and so on.
pub(super) type Pattern = Vec<usize>;

pub(super) struct Patterns {
    /// A few that together expose every catalogued bug, as far as lines of this length can.
    pub strongest: Vec<Pattern>,
    /// All others, from those that expose the most bugs.
    pub others: Vec<Pattern>,
}

impl Patterns {
    /// The patterns for lines of this length, when there are this many different tiles.
    pub fn new(length: usize, tiles: usize, rng: &mut Rng) -> Self {
        let mut others = all(length.min(LONGEST), tiles.min(LONGEST));
        rng.shuffle(&mut others);
        let exposed = |pattern: &Pattern, slides: &[WrongSlide]| {
            slides
                .iter()
                .filter(|&&slide| exposes(pattern, slide))
                .count()
        };
        let mut hidden = WrongSlide::all();
        others.sort_by_cached_key(|pattern| Reverse(exposed(pattern, &hidden)));
        let mut strongest = Vec::new();
        while let Some(best) = (0..others.len())
            .rev()
            .max_by_key(|&at| exposed(&others[at], &hidden))
            && (strongest.is_empty() || exposed(&others[best], &hidden) > 0)
        {
            hidden.retain(|&slide| !exposes(&others[best], slide));
            strongest.push(others.remove(best));
        }
        Self { strongest, others }
    }
}

/// The simplest line of each kind that has a tile.
fn all(length: usize, tiles: usize) -> Vec<Pattern> {
    let mut lines = vec![Vec::new()];
    for _ in 0..length {
        let longer = lines
            .iter()
            .flat_map(|line| (0..=tiles).map(|cell| [&line[..], &[cell]].concat()));
        lines = longer.collect();
    }
    lines.sort_by_key(|line| line.iter().sum::<usize>());
    let mut kinds = HashSet::new();
    lines
        .into_iter()
        .skip(1)
        .filter(|line| kinds.insert(kind(line)))
        .collect()
}

/// For each tile, where its value first occurs, and whether a merge in the line makes that value.
fn kind(line: &[usize]) -> Vec<Option<(usize, bool)>> {
    let tiles: Vec<_> = line.iter().copied().filter(|&cell| cell > 0).collect();
    let describe = |&cell: &usize| {
        let first = tiles.iter().position(|&tile| tile == cell)?;
        Some((first, tiles.windows(2).any(|pair| pair == [cell - 1; 2])))
    };
    line.iter().map(describe).collect()
}

fn exposes(pattern: &[usize], slide: WrongSlide) -> bool {
    let tile = |&cell: &usize| (0..cell).fold(Tile::EMPTY, |tile, _| tile.doubled());
    let mut line = Board::new(pattern.len(), pattern.iter().map(tile).collect());
    let wrong = slide.swiped(&line, Direction::Left);
    line.swipe(Direction::Left).is_ok() && line != wrong
}
