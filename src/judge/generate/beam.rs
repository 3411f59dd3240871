//! A beam search: of the games that are one operation longer, it keeps only the few that are nearest
//! to a goal.

use foldhash::HashSet;

use crate::board::{Game, Operation};
use crate::random::Rng;

/// How far a game is from a goal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// This is 0 exactly at the goal.
    pub gap: u128,
    /// Among games with the same gap, this is lower for one that prepares the next step better.
    pub tie_break: i128,
}

/// Where a beam stands after one more operation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BeamStatus {
    /// The nearest game is at the goal.
    Arrived,
    Underway,
    /// No game could go on, so the beam is as it was.
    Stuck,
}

/// The operations that led to a game, as the index of the last one in [`Beam::history`].
#[derive(Clone, Copy)]
pub(super) struct Trail(Option<usize>);

impl Trail {
    pub const EMPTY: Self = Self(None);
}

pub(super) struct Beam {
    width: usize,
    /// The games that are kept, the nearest first. There is at least one.
    kept: Vec<KeptGame>,
    /// Each operation that led to a kept game, after the trail before it.
    history: Vec<(Trail, Operation)>,
    /// The fingerprints of all the games that have been kept.
    seen: HashSet<u64>,
    /// How many games the last call of [`Beam::advance`] looked at.
    pub games_tried: usize,
}

struct KeptGame {
    game: Game,
    trail: Trail,
    /// A game at the goal may go on to one that was seen before, since it must be able to stay there.
    may_repeat: bool,
}

/// A kept game after one more operation.
struct NextGame {
    game: Game,
    trail_before: Trail,
    operation: Operation,
    distance: Distance,
    /// A random number that orders games at the same distance.
    random_rank: u64,
}

impl Beam {
    pub fn new(game: Game, width: usize) -> Self {
        let start = KeptGame {
            game,
            trail: Trail::EMPTY,
            may_repeat: true,
        };
        Self {
            width,
            kept: vec![start],
            history: Vec::new(),
            seen: HashSet::default(),
            games_tried: 0,
        }
    }

    /// The trail of the nearest game. It stays valid when the beam advances.
    pub fn nearest(&self) -> Trail {
        self.kept[0].trail
    }

    pub fn operations(&self, mut trail: Trail) -> Vec<Operation> {
        let mut operations = Vec::new();
        while let Trail(Some(index)) = trail {
            let (before, operation) = self.history[index];
            operations.push(operation);
            trail = before;
        }
        operations.reverse();
        operations
    }

    /// Tries the `candidates` on each game, and keeps the nearest results. A game without a `distance`
    /// is dropped.
    pub fn advance(
        &mut self,
        rng: &mut Rng,
        candidates: impl Fn(&Game, &mut Rng) -> Vec<Operation>,
        distance: impl Fn(&Game) -> Option<Distance>,
    ) -> BeamStatus {
        let mut next_games = Vec::new();
        self.games_tried = 0;
        for parent in &self.kept {
            for operation in candidates(&parent.game, rng) {
                self.games_tried += 1;
                let mut game = parent.game.clone();
                if game.apply(operation).is_err() {
                    continue;
                }
                if !parent.may_repeat && self.seen.contains(&fingerprint(&game)) {
                    continue;
                }
                if let Some(distance) = distance(&game) {
                    next_games.push(NextGame {
                        game,
                        trail_before: parent.trail,
                        operation,
                        distance,
                        random_rank: rng.below(u64::MAX),
                    });
                }
            }
        }
        next_games.sort_by_key(|next| (next.distance, next.random_rank));
        let status = match next_games.first() {
            None => return BeamStatus::Stuck,
            Some(nearest) if nearest.distance.gap == 0 => BeamStatus::Arrived,
            Some(_) => BeamStatus::Underway,
        };
        self.keep_first(next_games);
        status
    }

    /// Replaces the kept games by the first `width` of these, leaving out duplicates.
    fn keep_first(&mut self, next_games: Vec<NextGame>) {
        self.kept.clear();
        let mut fingerprints = HashSet::default();
        for next in next_games {
            if self.kept.len() == self.width {
                break;
            }
            if !fingerprints.insert(fingerprint(&next.game)) {
                continue;
            }
            self.kept.push(KeptGame {
                game: next.game,
                trail: Trail(Some(self.history.len())),
                may_repeat: next.distance.gap == 0,
            });
            self.history.push((next.trail_before, next.operation));
        }
        self.seen.extend(fingerprints);
    }
}

/// A hash that is the same on every platform, since even a collision must have the same effect.
fn fingerprint(game: &Game) -> u64 {
    let mut hash = mix(1, u64::try_from(game.score).unwrap_or(u64::MAX));
    for tile in game.board.tile_rows().flatten() {
        hash = mix(hash, tile.bits().into());
    }
    hash
}

fn mix(hash: u64, part: u64) -> u64 {
    /// 2^64 divided by the golden ratio, whose multiples are spread evenly.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    (hash.rotate_left(23) ^ part).wrapping_mul(MULTIPLIER)
}
