//! Boards that are designed to test a swipe, in any size and direction.
//!
//! A design is made of lines: the rows for `L` and `R`, and the columns for `U` and `D`, each from
//! the edge that is swiped toward. The examples show boards for `L`.

use super::largest_tile::most_copies;
use super::sizes::Sides;
use crate::board::{Board, Direction, Tile};
use crate::random::Rng;

#[derive(Clone)]
pub(super) enum BoardDesign {
    /// These patterns in the first lines, as they are, and stretched in the remaining lines.
    StrongPatterns(Vec<Vec<Tile>>),
    /// These patterns over and over from any line on, each stretched to the length of a line.
    OtherPatterns(Vec<Vec<Tile>>),
    /// `[1024 1024 / 1024 1024]`: the largest tile, as often as the sum allows.
    Largest,
    /// `[2 4 / 4 2]`: nothing moves. This exposes a merge that runs past the edge: a line of even
    /// length ends with the tile that starts the next line, and one of odd length with its own first.
    Locked,
    /// `[2 8 8 / 4 2 4 / 2 4 2]`: only one pair at the far end of an outer line moves. This is for the
    /// solutions that first decide whether anything can move, or afterwards whether anything did.
    OnePair(OuterLine),
    /// `[0 0 / 0 2]`: one tile has to cross the board.
    OneTile,
    /// `[2 0 2 / 4 0 4]`: a pair merges across the whole of each line.
    FarPairs,
    /// `[2 0 2 / 4 2 0 / 8 0 0]`, for a search: a far pair must merge with this very swipe, and then
    /// each further swipe doubles the tile once more.
    Chain {
        swipes: usize,
    },
    Empty,
    /// `[A A B / B C C]`, for `--tiles`: pairs of one word after another, from the word with this index.
    WordPairs {
        first: usize,
    },
    /// `[X 0 A / A X 0]`, for `--tiles`: each line has the last word, with a gap behind it.
    Walls,
}

#[derive(Clone, Copy)]
pub(super) enum OuterLine {
    First,
    Last,
}

/// How many lines a board has for a direction, and how long each is.
#[derive(Clone, Copy)]
pub(super) struct LineShape {
    pub count: usize,
    pub length: usize,
}

impl LineShape {
    pub fn of((rows, columns): Sides, direction: Direction) -> Self {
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

    /// The lines that have `tile_at(line, place)` in each cell. Both count from 0.
    fn filled(self, tile_at: impl Fn(usize, usize) -> Tile) -> Vec<Vec<Tile>> {
        let mut lines = Vec::new();
        for line in 0..self.count {
            lines.push((0..self.length).map(|place| tile_at(line, place)).collect());
        }
        lines
    }
}

impl BoardDesign {
    /// A board of this design. `tiles` are those that it may hold, from the smallest.
    pub fn board(&self, size: Sides, direction: Direction, tiles: &[Tile], rng: &mut Rng) -> Board {
        let shape = LineShape::of(size, direction);
        let lines = match self {
            Self::StrongPatterns(patterns) => strong_patterns(patterns, shape, tiles, rng),
            Self::OtherPatterns(patterns) => other_patterns(patterns, shape, tiles, rng),
            Self::Largest => largest(shape, tiles[tiles.len() - 1]),
            Self::Locked => checkerboard(shape, consecutive_tiles(2, tiles, rng)),
            Self::OnePair(line) => one_pair(*line, shape, consecutive_tiles(3, tiles, rng)),
            Self::OneTile => one_tile(shape, tiles[rng.index(tiles.len())]),
            Self::FarPairs => far_pairs(shape, consecutive_tiles(2, tiles, rng)),
            Self::Chain { swipes } => chain(shape, consecutive_tiles(*swipes, tiles, rng)),
            Self::Empty => Vec::new(),
            Self::WordPairs { first } => shape.filled(|line, place| {
                let cell = line * shape.length + place;
                tiles[(first + cell / 2) % tiles.len()]
            }),
            Self::Walls => walls(shape, tiles),
        };
        Board::from_lines(size, direction, &lines)
    }
}

/// A random run of this many of the tiles, such as `8 16 32`, or all of them if there are fewer.
fn consecutive_tiles<'a>(count: usize, tiles: &'a [Tile], rng: &mut Rng) -> &'a [Tile] {
    let count = count.clamp(1, tiles.len());
    let first = rng.within(0..=tiles.len() - count);
    &tiles[first..][..count]
}

fn strong_patterns(
    patterns: &[Vec<Tile>],
    shape: LineShape,
    tiles: &[Tile],
    rng: &mut Rng,
) -> Vec<Vec<Tile>> {
    let mut lines = scaled(patterns, shape.count, tiles, rng);
    for line in lines.iter_mut().skip(patterns.len()) {
        *line = stretched(line, shape.length, rng);
    }
    lines
}

fn other_patterns(
    patterns: &[Vec<Tile>],
    shape: LineShape,
    tiles: &[Tile],
    rng: &mut Rng,
) -> Vec<Vec<Tile>> {
    let mut lines = scaled(patterns, shape.count, tiles, rng);
    for line in &mut lines {
        *line = stretched(line, shape.length, rng);
    }
    lines.rotate_left(rng.index(shape.count));
    lines
}

/// `count` lines that take the patterns in turn. Each is doubled once more than the one before, as
/// far as the tiles go, so that tiles of every size merge.
fn scaled(patterns: &[Vec<Tile>], count: usize, tiles: &[Tile], rng: &mut Rng) -> Vec<Vec<Tile>> {
    let first_doublings = rng.index(tiles.len());
    let mut lines = Vec::new();
    for (index, pattern) in patterns.iter().cycle().take(count).enumerate() {
        let largest = pattern.iter().max();
        // The pattern can be scaled so that its largest tile is any of those from its own value up.
        let scales = tiles.iter().filter(|&tile| Some(tile) >= largest).count();
        let doublings = (first_doublings + index) % scales;
        let line = pattern.iter().map(|tile| tile.doubled_times(doublings));
        lines.push(line.collect());
    }
    lines
}

/// A line of this length: the pattern once or over and over, with empty cells in random places.
fn stretched(pattern: &[Tile], length: usize, rng: &mut Rng) -> Vec<Tile> {
    let filled_lengths = [pattern.len(), length.midpoint(pattern.len()), length];
    let filled = filled_lengths[rng.index(filled_lengths.len())];
    let mut line: Vec<Tile> = pattern.iter().copied().cycle().take(filled).collect();
    while line.len() < length {
        line.insert(rng.within(0..=line.len()), Tile::EMPTY);
    }
    line
}

fn largest(shape: LineShape, tile: Tile) -> Vec<Vec<Tile>> {
    shape.filled(|line, place| {
        if line * shape.length + place < most_copies(tile) {
            tile
        } else {
            Tile::EMPTY
        }
    })
}

/// The first two of the tiles, in turn.
fn checkerboard(shape: LineShape, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    shape.filled(|line, place| tiles[(line + place) % tiles.len().min(2)])
}

/// The pair is of the largest tile, so that its merge changes the answer of a search too.
fn one_pair(outer_line: OuterLine, shape: LineShape, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    let mut lines = checkerboard(shape, tiles);
    let line = match outer_line {
        OuterLine::First => &mut lines[0],
        OuterLine::Last => &mut lines[shape.count - 1],
    };
    line[shape.length.saturating_sub(2)..].fill(tiles[tiles.len() - 1]);
    lines
}

fn one_tile(shape: LineShape, tile: Tile) -> Vec<Vec<Tile>> {
    let mut lines = shape.filled(|_, _| Tile::EMPTY);
    lines[shape.count - 1][shape.length - 1] = tile;
    lines
}

fn far_pairs(shape: LineShape, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    shape.filled(|line, place| {
        if place == 0 || place == shape.length - 1 {
            tiles[line % tiles.len()]
        } else {
            Tile::EMPTY
        }
    })
}

fn chain(shape: LineShape, tiles: &[Tile]) -> Vec<Vec<Tile>> {
    let mut lines = shape.filled(|_, _| Tile::EMPTY);
    for (line, &tile) in lines.iter_mut().zip(tiles) {
        line[0] = tile;
    }
    lines[0][shape.length - 1] = tiles[0];
    // The opposite swipe merges the far pair too. This tile then keeps the first tile of the second
    // line from the edge, so that the merged tile does not meet it.
    if shape.count > 1 && shape.length > 2 {
        lines[1][1] = tiles[0];
    }
    lines
}

fn walls(shape: LineShape, words: &[Tile]) -> Vec<Vec<Tile>> {
    shape.filled(|line, place| {
        let wall = line % shape.length;
        if place == wall {
            words[words.len() - 1]
        } else if place == wall + 1 {
            Tile::EMPTY
        } else {
            words[0]
        }
    })
}
