//! Play that makes as large a tile as the limits allow, to expose integers that are too narrow.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::picture::affordable;
use super::play::Player;
use super::rng::Rng;
use crate::board::{Board, Game, Operation};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Style};

/// The search keeps as many boards as have this many cells together.
const BEAM_CELLS: usize = 512;
/// The operations after this many are only swipes.
const MAX_STEPS: usize = 4000;

/// A case of the largest size and length. It is a beam search for the highest score, which places
/// only the largest tile.
pub(super) fn grow(format: &Format, board: &BoardFormat, rng: &mut Rng) -> Option<Replay> {
    let (length, tile) = (to_usize(*format.length.end()), board.max_tile);
    let mut start = board.largest();
    if format.varies_start() {
        start = start.mapped(|_| tile);
    }
    let width = (BEAM_CELLS / start.cells().count()).max(2);
    let max_sum = affordable(tile) as u128 * u128::from(tile.value());
    let choices = |board: &Board| {
        let smaller = || board.cells().filter(|&(_, own)| own < tile).map(|(cell, _)| cell);
        let ends = smaller().next().into_iter().chain(smaller().last());
        let has_room = board.sum() + u128::from(tile.value()) <= max_sum;
        let puts: Vec<_> =
            ends.filter(|_| has_room).map(|cell| Operation::Put(cell, tile)).collect();
        puts.into_iter().chain(format.swipes.iter().copied().map(Operation::Swipe))
    };

    // For each step and each board that it keeps, the index of the board before, and the operation.
    let mut steps: Vec<Vec<(usize, Operation)>> = Vec::new();
    let mut beam = vec![Game::new(start.clone())];
    let mut seen = HashSet::new();
    while steps.len() < length.min(MAX_STEPS) {
        let mut next = Vec::new();
        for (parent, game) in beam.iter().enumerate() {
            for operation in choices(&game.board) {
                let mut after = game.clone();
                if after.apply(operation).is_ok() && !seen.contains(&after.board) {
                    next.push(((parent, operation), after));
                }
            }
        }
        next.sort_by_cached_key(|(_, game)| Reverse(promise(&game.board)));
        let kept = next.into_iter().filter(|(_, game)| seen.insert(game.board.clone())).take(width);
        let (step, games): (Vec<_>, _) = kept.unzip();
        if step.is_empty() {
            break;
        }
        steps.push(step);
        beam = games;
    }

    let mut index = (0..beam.len()).rev().max_by_key(|&index| beam[index].board.max())?;
    let mut operations = Vec::new();
    for step in steps.iter().rev() {
        operations.push(step[index].1);
        index = step[index].0;
    }
    operations.reverse();
    Player::resume(format, board, Replay { start, operations }, rng)?
        .play(Style::Swipes, length)
        .ok()
}

/// Large tiles count for more than the small ones that they were made of.
fn promise(board: &Board) -> u128 {
    board.potential()
}
