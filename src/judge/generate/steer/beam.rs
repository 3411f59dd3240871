//! A beam search: of the games that are one operation longer, it keeps only the best few.

use std::collections::HashSet;

use super::distance::Cost;
use super::{Rng, cell_count};
use crate::board::{Game, Operation};

/// The work that a search may still do, counted in cells looked at.
#[derive(Default)]
pub(super) struct Budget(u64);

/// How long a search may take. The value is its share of the budget.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// Some tens of milliseconds.
    Brief = 1_500_000,
    /// About a second.
    Full = 30_000_000,
}

pub(super) struct Beam {
    width: usize,
    /// The games that are kept, best first. There is at least one.
    nodes: Vec<Node>,
    /// Each operation that led to a node, with the index of the one before it.
    history: Vec<(Operation, Option<usize>)>,
    /// The fingerprints of games that were kept before.
    seen: HashSet<u64, foldhash::fast::FixedState>,
}

#[derive(Clone)]
struct Node {
    game: Game,
    /// The index of its last operation in the history.
    last: Option<usize>,
}

/// The games that a beam held at some point, which it can go back to.
#[derive(Clone)]
pub(super) struct Checkpoint(Vec<Node>);

impl Budget {
    /// Enough to fill a large board cell by cell, for `boards` more boards, and for `effort`.
    pub fn new(effort: Effort, cells: usize, boards: usize) -> Self {
        let (cells, boards) = (cells as u64, boards as u64);
        Self(effort as u64 + cells * (64 * cells + boards))
    }

    pub fn spend(&mut self, cells: usize) {
        self.0 = self.0.saturating_sub(cells as u64);
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

impl Beam {
    pub fn new(game: Game, width: usize) -> Self {
        let nodes = vec![Node { game, last: None }];
        Self { width, nodes, history: Vec::new(), seen: HashSet::default() }
    }

    pub fn best(&self) -> &Game {
        &self.nodes[0].game
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.nodes.clone())
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        self.nodes = checkpoint.0;
    }

    /// The operations that lead to the best game.
    pub fn operations(&self) -> Vec<Operation> {
        let indices = std::iter::successors(self.nodes[0].last, |&index| self.history[index].1);
        let mut operations: Vec<_> = indices.map(|index| self.history[index].0).collect();
        operations.reverse();
        operations
    }

    pub fn set_width(&mut self, width: usize) {
        self.width = width;
    }

    /// Lets the search return to games that it has kept before.
    pub fn forget(&mut self) {
        self.seen.clear();
    }

    /// Tries `candidates` on each game, and gives the lowest cost. If nothing new can be reached,
    /// or the budget is spent, it gives `None` and stays as it was.
    pub fn advance(
        &mut self,
        rng: &mut Rng,
        budget: &mut Budget,
        candidates: impl Fn(&Game, &mut Rng) -> Vec<Operation>,
        cost: impl Fn(&Game, &mut Budget) -> Option<Cost>,
    ) -> Option<Cost> {
        let mut children = Vec::new();
        for parent in &self.nodes {
            for operation in candidates(&parent.game, rng) {
                budget.spend(cell_count(&parent.game.board).max(16));
                let mut game = parent.game.clone();
                if game.apply(operation).is_err() || game.board == parent.game.board {
                    continue;
                }
                let fingerprint = fingerprint(&game);
                if !self.seen.contains(&fingerprint)
                    && let Some(cost) = cost(&game, budget)
                {
                    let rank = (cost, rng.below(u64::MAX));
                    children.push((rank, fingerprint, game, (operation, parent.last)));
                }
            }
            if budget.is_spent() {
                return None;
            }
        }
        children.sort_by_key(|&(rank, ..)| rank);
        let &((lowest, _), ..) = children.first()?;
        let new =
            children.into_iter().filter(|&(_, fingerprint, ..)| self.seen.insert(fingerprint));
        self.nodes.clear();
        for (_, _, game, step) in new.take(self.width) {
            self.nodes.push(Node { game, last: Some(self.history.len()) });
            self.history.push(step);
        }
        Some(lowest)
    }
}

/// A hash that is the same on every platform, since even a collision must have the same effect.
fn fingerprint(game: &Game) -> u64 {
    let mix =
        |hash: u64, part: u64| (hash.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let score = u64::try_from(game.score).unwrap_or(u64::MAX);
    game.board.tile_rows().flatten().map(|tile| tile.bits().into()).fold(mix(1, score), mix)
}
