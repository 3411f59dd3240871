//! A beam search: of the games that are one operation longer, it keeps only the nearest few.

use std::iter::successors;

use foldhash::HashSet;

use crate::board::{Game, Operation};
use crate::random::Rng;

/// How far a game is from a goal. The first number is 0 exactly at the goal. The second breaks
/// ties, by how well the game prepares the next step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance(pub u128, pub i128);

pub(super) struct Beam {
    width: usize,
    /// The games that are kept, the nearest first. There is at least one.
    nodes: Vec<Node>,
    /// Each operation that led to a node, with the index of the one before it.
    history: Vec<(Operation, Option<usize>)>,
    /// The fingerprints of the games that were kept before.
    seen: HashSet<u64>,
    /// How many games the last step looked at.
    pub work: usize,
}

struct Node {
    game: Game,
    has_arrived: bool,
    /// The index of its last operation in the history.
    last: Option<usize>,
}

impl Beam {
    pub fn new(game: Game, width: usize) -> Self {
        let nodes = vec![Node {
            game,
            has_arrived: true,
            last: None,
        }];
        Self {
            width,
            nodes,
            history: Vec::new(),
            seen: HashSet::default(),
            work: 0,
        }
    }

    /// Where the nearest game is in the history, for [`Self::operations`].
    pub fn nearest(&self) -> Option<usize> {
        self.nodes[0].last
    }

    pub fn operations(&self, last: Option<usize>) -> Vec<Operation> {
        let indices = successors(last, |&index| self.history[index].1);
        let mut operations: Vec<_> = indices.map(|index| self.history[index].0).collect();
        operations.reverse();
        operations
    }

    /// Tries `candidates` on each game, and says whether one has arrived. Only a game at the goal
    /// may go on to one that was seen before. If none can go on, it gives `None` and stays as it was.
    pub fn advance(
        &mut self,
        rng: &mut Rng,
        candidates: impl Fn(&Game, &mut Rng) -> Vec<Operation>,
        distance: impl Fn(&Game) -> Option<Distance>,
    ) -> Option<bool> {
        let mut children = Vec::new();
        self.work = 0;
        for parent in &self.nodes {
            for operation in candidates(&parent.game, rng) {
                self.work += 1;
                let mut game = parent.game.clone();
                if game.apply(operation).is_ok()
                    && (parent.has_arrived || !self.seen.contains(&fingerprint(&game)))
                    && let Some(distance) = distance(&game)
                {
                    let rank = (distance, rng.below(u64::MAX));
                    children.push((rank, game, (operation, parent.last)));
                }
            }
        }
        children.first()?;
        children.sort_by_key(|&(rank, ..)| rank);
        let mut kept = HashSet::default();
        let distinct = children
            .into_iter()
            .filter(|(_, game, _)| kept.insert(fingerprint(game)));
        self.nodes.clear();
        for ((Distance(gap, _), _), game, step) in distinct.take(self.width) {
            self.nodes.push(Node {
                game,
                has_arrived: gap == 0,
                last: Some(self.history.len()),
            });
            self.history.push(step);
        }
        self.seen.extend(kept);
        Some(self.nodes[0].has_arrived)
    }
}

/// A hash that is the same on every platform, since even a collision must have the same effect.
fn fingerprint(game: &Game) -> u64 {
    let mix =
        |hash: u64, part: u64| (hash.rotate_left(23) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let score = u64::try_from(game.score).unwrap_or(u64::MAX);
    game.board
        .tile_rows()
        .flatten()
        .map(|tile| tile.bits().into())
        .fold(mix(1, score), mix)
}
