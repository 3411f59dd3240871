//! The boards of the probes, which between them hold every pattern of a line.

use std::collections::HashSet;

use crate::board::{Board, Direction, Tile};
use crate::judge::generate::Rng;
use crate::judge::stress::line::{Lines, complexity};

/// The most probes of all directions together.
const MAX_BOARDS: usize = 440;
/// Every line of up to this many cells is tried. A longer line has these spread over it.
const PATTERN_LENGTH: usize = 4;
/// The tiles 2, 4 and 8 show which cells are equal, and which are double one another.
pub(super) const LARGEST_PATTERN_TILE: u32 = 4;

/// The probes for one direction, from the most telling. They do not depend on the seed, and the
/// lines are the same in each direction.
pub(super) fn boards(
    size: &Board,
    direction: Direction,
    swipes: &[Direction],
    max_tile: Tile,
) -> Vec<Board> {
    let lines = Lines::of(size, direction);
    let tile = |bits: u32| Tile::with_bits(bits).min(max_tile);
    let mut rng = Rng::new(0, 0);
    let patterns = patterns(lines.length().min(PATTERN_LENGTH), max_tile);

    // The lines of 2s and 4s go in every row, since a fault may be in one row alone. In one of the
    // rows they are doubled, which covers the lines of 4s and 8s at no cost.
    let is_common =
        |line: &&Vec<Tile>| line.contains(&tile(2)) && line.iter().all(|&own| own <= tile(3));
    let mut common: Vec<_> = patterns.iter().filter(is_common).collect();
    shuffle(&mut common, &mut rng);
    let in_board = |board: usize, index: usize| -> Vec<Tile> {
        let number = (board + index * common.len() / lines.count()) % common.len();
        let is_doubled = lines.count() > 1 && index == number % lines.count() && max_tile > tile(3);
        let doubled = |&own: &Tile| if is_doubled && !own.is_empty() { own.doubled() } else { own };
        common[number].iter().map(doubled).collect()
    };
    let mut contents: Vec<Vec<_>> = (0..common.len())
        .map(|board| (0..lines.count()).map(|index| in_board(board, index)).collect())
        .collect();

    let placed: HashSet<_> = contents.iter().flatten().collect();
    let large = LARGEST_PATTERN_TILE + 1..=max_tile.bits().min(Tile::MAX.bits() - 1);
    let large =
        large.map(|bits| [bits, bits, bits - 1, bits - 1].map(tile)[..patterns[0].len()].to_vec());
    let rare: Vec<_> =
        large.chain(patterns.iter().filter(|line| !placed.contains(line)).cloned()).collect();
    contents.extend(rare.chunks(lines.count()).map(<[_]>::to_vec));

    let mut boards = whole_boards(lines, [tile(2), tile(3), tile(4)]);
    for (number, content) in contents.iter().enumerate() {
        let fillers = if number % 2 == 0 { &[0][..] } else { &[0, 2, 3, 4] };
        let fillers: Vec<_> = fillers.iter().copied().map(tile).collect();
        let content = content.iter().map(|line| spread(line, lines.length(), &fillers, &mut rng));
        boards.push(lines.join(&content.collect::<Vec<_>>()));
    }
    let mut seen = HashSet::new();
    boards.retain(|board| board.max() > 0 && seen.insert(board.clone()));
    let costly = swipes.iter().filter(|&&swipe| Lines::of(size, swipe).length() > 2).count();
    boards.truncate(MAX_BOARDS / costly.max(1));
    boards
}

/// Every line of empty cells, 2s, 4s and 8s, from the simplest.
pub(super) fn patterns(length: usize, max_tile: Tile) -> Vec<Vec<Tile>> {
    let mut tiles =
        [0, 2, 3, LARGEST_PATTERN_TILE].map(|bits| Tile::with_bits(bits).min(max_tile)).to_vec();
    tiles.dedup();
    let mut lines = vec![Vec::new()];
    for _ in 0..length {
        let longer = lines
            .iter()
            .flat_map(|line| tiles.iter().map(move |&tile| [&line[..], &[tile]].concat()));
        lines = longer.collect();
    }
    lines.sort_by_key(|line| complexity(line));
    lines
}

/// Boards for a program that first decides whether anything can move: one where nothing can, one
/// where only a merge can happen, and two that are almost empty.
fn whole_boards(lines: Lines, [two, four, eight]: [Tile; 3]) -> Vec<Board> {
    let checkered =
        |index: usize| (0..lines.length()).map(|step| [two, four][(index + step) % 2]).collect();
    let mut content: Vec<Vec<_>> = (0..lines.count()).map(checkered).collect();
    let locked = lines.join(&content);
    content[lines.count() - 1].iter_mut().rev().take(2).for_each(|tile| *tile = eight);
    let mut lone = vec![Tile::EMPTY; lines.length()];
    lone[lines.length() - 1] = two;
    vec![
        locked,
        lines.join(&content),
        lines.alone(&lone, 0),
        lines.alone(&[two, two], lines.count() - 1),
    ]
}

/// Makes a line longer by putting other cells between its own.
fn spread(line: &[Tile], length: usize, fillers: &[Tile], rng: &mut Rng) -> Vec<Tile> {
    let mut line = line.to_vec();
    while line.len() < length {
        line.insert(rng.index(line.len() + 1), fillers[rng.index(fillers.len())]);
    }
    line
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.index(last + 1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probes_hold_every_pattern_and_no_tile_above_the_limit() {
        let all_four = &Direction::ALL[..];
        for (rows, swipes, bits) in
            [(4, all_four, 11), (4, all_four, 3), (1, &[Direction::Left], 11)]
        {
            let (size, max_tile) = (Board::empty(rows, 4), Tile::with_bits(bits));
            for &direction in swipes {
                let boards = boards(&size, direction, swipes, max_tile);
                let lines =
                    boards.iter().flat_map(|board| Lines::of(board, direction).split(board));
                let lines: HashSet<_> = lines.collect();
                assert!(patterns(4, max_tile)[1..].iter().all(|line| lines.contains(line)));
                assert_eq!(boards.iter().map(Board::max).max(), Some(max_tile.value()));
            }
        }
    }
}
