//! The boards of the probes, which between them hold every pattern of a line.

use super::line::{LARGEST_PATTERN_TILE, Lines, PATTERN_LENGTH, complexity};
use crate::board::{Board, Tile};
use crate::random::Rng;

/// The probes for one direction, from the most telling. They do not depend on the seed, and the
/// lines are the same in each direction.
pub(super) fn boards(lines: Lines, max_tile: Tile) -> Vec<Board> {
    let tile = |bits: u32| Tile::with_bits(bits).min(max_tile);
    let (mut rng, length) = (Rng::new(0, 0), lines.length().min(PATTERN_LENGTH));
    let is_common =
        |line: &Vec<Tile>| line.contains(&tile(2)) && line.iter().all(|&it| it <= tile(3));
    let (mut common, mut rare): (Vec<_>, Vec<_>) =
        patterns(length, max_tile).into_iter().partition(is_common);
    let large = LARGEST_PATTERN_TILE + 1..=max_tile.bits().min(Tile::MAX.bits() - 1);
    rare.splice(
        ..0,
        large.map(|bits| [bits, bits, bits - 1, bits - 1].map(tile)[..length].to_vec()),
    );

    // The lines of 2s and 4s go in every row, since a fault may be in one row alone.
    rng.shuffle(&mut common);
    let rotated = |first| {
        common
            .iter()
            .cycle()
            .skip(first)
            .take(lines.count())
            .cloned()
            .collect()
    };
    let contents = (0..common.len())
        .map(rotated)
        .chain(rare.chunks(lines.count()).map(<[_]>::to_vec));

    // A tile by itself is the clearest example of a swipe that goes the wrong way.
    let mut lone = vec![Tile::EMPTY; lines.length()];
    lone[lines.length() - 1] = tile(2);
    let mut boards = vec![lines.alone(&lone, 0)];
    for (content, fillers) in contents.zip([&[0][..], &[0, 2, 3, 4]].into_iter().cycle()) {
        let mut content: Vec<Vec<Tile>> = content;
        for line in &mut content {
            while line.len() < lines.length() {
                line.insert(
                    rng.index(line.len() + 1),
                    tile(fillers[rng.index(fillers.len())]),
                );
            }
        }
        boards.push(lines.join(&content));
    }
    boards.retain(|board| board.max() > 0);
    boards
}

/// Every line of empty cells, 2s, 4s and 8s, from the simplest.
pub(super) fn patterns(length: usize, max_tile: Tile) -> Vec<Vec<Tile>> {
    let mut tiles = [0, 2, 3, LARGEST_PATTERN_TILE]
        .map(|bits| Tile::with_bits(bits).min(max_tile))
        .to_vec();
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::Direction;

    #[test]
    fn the_probes_hold_every_pattern_and_no_tile_above_the_limit() {
        let all_four = &Direction::ALL[..];
        for (rows, swipes, bits) in [
            (4, all_four, 11),
            (4, all_four, 3),
            (1, &[Direction::Left], 11),
        ] {
            let (size, max_tile) = (Board::empty(rows, 4), Tile::with_bits(bits));
            for &direction in swipes {
                let boards = boards(Lines::of(&size, direction), max_tile);
                let lines = boards
                    .iter()
                    .flat_map(|board| Lines::of(board, direction).split(board));
                let lines: HashSet<_> = lines.collect();
                assert!(
                    patterns(4, max_tile)[1..]
                        .iter()
                        .all(|line| lines.contains(line))
                );
                assert_eq!(boards.iter().map(Board::max).max(), Some(max_tile.value()));
            }
        }
    }
}
