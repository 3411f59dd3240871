//! Choosing the swipes that test a game the most.

use super::fault::SLIDES;
use super::turn::swiped;
use crate::board::{Board, Direction};

/// One swipe in so many moves nothing, if there is such a swipe.
const IDLE_EVERY: usize = 6;
/// What a swipe is worth if it tests something for the first, second or third time.
const NOVELTY: [usize; 3] = [16, 4, 1];

/// A swipe tests a known bug if that bug would give another result. This asks for three and four
/// equal tiles, for pairs with gaps and so on, in every direction.
pub(crate) struct Chooser {
    /// For each direction, how often each of the wrong slides was tested, and then a full board.
    tested: [Vec<usize>; 4],
    idle_swipes: [usize; 4],
    since_idle: usize,
}

impl Chooser {
    pub fn new() -> Self {
        let tested = Direction::ALL.map(|_| vec![0; SLIDES.len() + 1]);
        Self {
            tested,
            idle_swipes: [0; 4],
            since_idle: 0,
        }
    }

    /// The next swipe, unless none but those `left_out` would change the board.
    pub fn choose(&mut self, board: &Board, left_out: &[Direction]) -> Option<Direction> {
        let (moving, idle): (Vec<_>, Vec<_>) = Direction::ALL
            .into_iter()
            .filter(|direction| !left_out.contains(direction))
            .partition(|&direction| board.can_move(direction));
        let best = moving
            .into_iter()
            .max_by_key(|&direction| self.prospect(board, direction))?;
        let idle = idle
            .into_iter()
            .min_by_key(|&direction| self.idle_swipes[direction as usize]);
        self.since_idle += 1;
        if let Some(idle) = idle.filter(|_| self.since_idle >= IDLE_EVERY && left_out.is_empty()) {
            self.idle_swipes[idle as usize] += 1;
            self.since_idle = 0;
            return Some(idle);
        }
        for test in tests(board, best) {
            self.tested[best as usize][test] += 1;
        }
        Some(best)
    }

    /// The worth of a swipe and of the best one after it. A full board is worth something too, as
    /// it has more to merge, and brings the end of the game nearer.
    fn prospect(&self, board: &Board, direction: Direction) -> usize {
        let after = swiped(board, direction);
        let next = Direction::ALL
            .map(|next| self.worth(&after, next))
            .into_iter()
            .max();
        2 * self.worth(board, direction) + next.unwrap_or(0) + 4 * after.tile_count()
    }

    fn worth(&self, board: &Board, direction: Direction) -> usize {
        let times = tests(board, direction).map(|test| self.tested[direction as usize][test]);
        times.filter_map(|times| NOVELTY.get(times)).sum()
    }
}

/// What a swipe tests, as indices into [`Chooser::tested`].
fn tests(board: &Board, direction: Direction) -> impl Iterator<Item = usize> {
    let right = swiped(board, direction);
    let slides = SLIDES
        .iter()
        .map(move |slide| slide.swiped(board, direction) != right);
    let is_from_full = board.empty_cells().is_empty() && board.can_move(direction);
    slides
        .chain([is_from_full])
        .enumerate()
        .filter_map(|(test, is_tested)| is_tested.then_some(test))
}
