//! Steering the style `game`: legal play from the first operation to the last.
//!
//! The search plays both sides. It chooses the swipes and where each new tile appears, first only
//! to stay alive, and near the end to reach the goal.

use super::beam::Beam;
use super::distance::Cost;
use super::pace::Pace;
use super::{Replay, Rng, Steering, Style, cell_count};
use crate::board::{Board, Game, Operation, Tile};
use crate::language::syntax::Query;

const SHORT_GAME: usize = 32;

#[derive(Clone, Copy)]
struct GameProgress {
    played: usize,
    is_swipe_due: bool,
    pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    Survive,
    ReachGoal,
}

impl Steering<'_> {
    pub(super) fn legal_game(
        &mut self,
        start: &Board,
        length: usize,
        attempt: usize,
    ) -> Option<Replay> {
        let start = self.game_start(start, attempt)?;
        let pace = self.pace(&start, length, attempt);
        let ending = cell_count(&start) * [3, 1, 6, 2, 12, 48][attempt % 6];
        let mut beam = Beam::new(Game::new(start.clone()), 1);
        let mut turn = GameProgress { played: 0, is_swipe_due: start.max() > 0, pace };
        self.survive(&mut beam, &mut turn, pace.length.saturating_sub(ending), 2 + attempt)?;

        // Within a range of lengths, the game may end a little earlier or later than planned.
        beam.set_width(12 << (attempt / 2).min(5));
        let mut found = None;
        while turn.played < (pace.length + ending).min(*self.lengths().end())
            && (found.is_none() || turn.played < pace.length)
            && let Some(cost) = self.take_turn(&mut beam, &mut turn, Aim::ReachGoal)
        {
            if cost.distance == 0 && self.lengths().contains(&turn.played) {
                found = Some(beam.checkpoint());
            }
        }
        beam.restore(found?);
        Some(Replay { start, operations: beam.operations() })
    }

    /// Plays up to `length` with a narrow beam. If the game ends, it goes back and uses a wider one.
    fn survive(
        &mut self,
        beam: &mut Beam,
        turn: &mut GameProgress,
        length: usize,
        width: usize,
    ) -> Option<()> {
        const STRETCH: usize = 24;
        const MAX_SETBACKS: usize = 6;
        let (mut checkpoints, mut setbacks, mut furthest_loss) = (Vec::new(), 0, 0);
        while turn.played < length {
            checkpoints.push((beam.checkpoint(), *turn));
            beam.set_width(width << setbacks);
            let stretch = STRETCH.min(length - turn.played);
            if (0..stretch).all(|_| self.take_turn(beam, turn, Aim::Survive).is_some()) {
                setbacks = if turn.played > furthest_loss + STRETCH { 0 } else { setbacks };
                continue;
            }
            if setbacks == MAX_SETBACKS || self.budget.is_spent() {
                return None;
            }
            (setbacks, furthest_loss) = (setbacks + 1, furthest_loss.max(turn.played));
            checkpoints.truncate(checkpoints.len().saturating_sub(setbacks).max(1));
            let (checkpoint, earlier) = checkpoints.pop()?;
            beam.restore(checkpoint);
            *turn = earlier;
        }
        Some(())
    }

    /// Adds a swipe or a new tile to every game of the beam, and gives the lowest cost.
    fn take_turn(&mut self, beam: &mut Beam, turn: &mut GameProgress, aim: Aim) -> Option<Cost> {
        let (goal, swipes, is_swipe_due) = (self.goal, self.swipes(), turn.is_swipe_due);
        let [two, four] = [2, 3].map(|bits| Tile::with_bits(bits).min(self.rules.max_tile));
        let planned = if !is_swipe_due && turn.pace.next_is_four(self.rng) { four } else { two };
        let keeps_pace = aim == Aim::Survive || matches!(goal.query(), Query::Sum | Query::Board);
        let tiles: &[Tile] = if keeps_pace { &[planned; 2] } else { &[two, four, two, four] };
        // A short game has few chances to reach the goal, and time to try every new tile.
        let is_short = *self.lengths().end() <= SHORT_GAME;
        let candidates = |game: &Game, rng: &mut Rng| {
            if is_swipe_due {
                return swipes.iter().copied().map(Operation::Swipe).collect();
            }
            let empty = game.board.empty_cells();
            if is_short {
                let puts =
                    empty.iter().map(|&cell| [two, four].map(|tile| Operation::Put(cell, tile)));
                return puts.flatten().collect();
            }
            tiles.iter().filter_map(|&tile| Some(Operation::Put(rng.pick(&empty)?, tile))).collect()
        };
        beam.forget();
        let cost =
            beam.advance(self.rng, &mut self.budget, candidates, |game, budget| match aim {
                _ if goal.is_lost(game, Style::Game) => None,
                Aim::Survive => Some(Cost::of_disorder(1, &game.board)),
                Aim::ReachGoal => goal.cost(game, false, budget),
            })?;
        (turn.played, turn.is_swipe_due) = (turn.played + 1, !is_swipe_due);
        Some(cost)
    }

    /// A short game may need a start board that is already near the goal.
    fn game_start(&mut self, start: &Board, attempt: usize) -> Option<Board> {
        let ordinary = self.plan.ordinary(self.rules, Style::Game, start, 0, self.rng).ok()?;
        let is_steered = self.plan.varies_start() && attempt % 2 == 1;
        let near = is_steered.then(|| self.steer_start(&ordinary, 1).into_iter().next());
        Some(near.flatten().unwrap_or(ordinary.start))
    }
}
