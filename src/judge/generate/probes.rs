//! The cases that are sent after a failure. They are small and plain, so that their outputs show what
//! a solution does wrong and make good examples.

use std::collections::HashSet;

use super::case_kinds::{depth_if_only_a_search, round_robin};
use super::designed_board::LineShape;
use super::lay_out::lay_out;
use super::line_patterns::{PATTERN_LENGTH, line_patterns};
use super::random_board::random_board;
use super::sizes::nearest_size;
use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format};
use crate::random::Rng;

const MAX_PROBES: usize = 120;

/// The probes that keep to the format, each once.
pub(super) fn probes(format: &Format, limits: &BoardFormat) -> Vec<Replay> {
    let mut replays = if depth_if_only_a_search(format).is_some() {
        search_probes(limits)
    } else {
        let for_each_direction = format
            .swipes
            .iter()
            .map(|&direction| swipe_probes(format, limits, direction));
        round_robin(for_each_direction.collect())
    };
    let mut seen = HashSet::new();
    replays.retain(|replay| {
        format.check_replay(limits, replay).is_ok() && seen.insert(replay.clone())
    });
    replays.truncate(MAX_PROBES);
    replays
}

/// A tile by itself, which is the clearest example of a swipe that goes the wrong way, and then every
/// pattern of a line.
fn swipe_probes(format: &Format, limits: &BoardFormat, direction: Direction) -> Vec<Replay> {
    let size = nearest_size(&limits.size, PATTERN_LENGTH);
    let shape = LineShape::of(size, direction);
    let mut lone_tile = vec![Tile::EMPTY; shape.length];
    lone_tile[shape.length - 1] = limits.min_tile();

    let mut boards = vec![Board::from_lines(size, direction, &[lone_tile])];
    for lines in line_patterns(shape.length, &limits.tiles()).chunks(shape.count) {
        boards.push(Board::from_lines(size, direction, lines));
    }
    boards
        .iter()
        .filter_map(|board| lay_out(format, limits, board, direction))
        .map(|replay| lengthened(format, replay, direction))
        .collect()
}

/// The replay, padded to the format's minimum length. A format without `P` has no padding that changes
/// nothing, so there the swipe is repeated.
fn lengthened(format: &Format, mut replay: Replay, direction: Direction) -> Replay {
    if let Some(padded) = format.padded(&replay) {
        return padded;
    }
    let shortest = to_usize(*format.length.start());
    replay
        .operations
        .resize(shortest, Operation::Swipe(direction));
    replay
}

/// Random boards of the smallest tiles, in sizes from 2x2 up to 4x4.
fn search_probes(limits: &BoardFormat) -> Vec<Replay> {
    const KINDS_OF_TILE: usize = 5;
    let mut tiles = limits.tiles();
    tiles.truncate(KINDS_OF_TILE);
    let mut rng = Rng::new(0, 0);
    let mut replays = Vec::new();
    for side in 2..=4 {
        // There are few different 2x2 boards, so fewer are drawn.
        let count = if side == 2 { 20 } else { 50 };
        let size = nearest_size(&limits.size, side);
        for _ in 0..count {
            let board = random_board(size, &tiles, &mut rng);
            replays.push(Replay::without_operations(board));
        }
    }
    replays
}
