//! Seeing what a solution that has failed does with one swipe of a chosen board.
//!
//! These inputs may be unlike the generated ones: shorter, longer, or with `P r c 0`. So each way of
//! probing is first tested on boards whose right result is known.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::model::Model;
use super::parts::Parts;
use super::setup::{Setup, then_swipe};
use super::{LEAST_PROBES, patterns, symmetry};
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::bugs::SwipeRule;
use crate::judge::generate::{BoardPlan, Case, Replay};
use crate::judge::stress::Verdict;
use crate::judge::stress::finding::ObservedSwipe;
use crate::judge::stress::line::Lines;
use crate::judge::stress::parsed_output::RunResult;
use crate::judge::stress::runner::Runner;
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;

/// Probing a direction stops after this many timeouts.
const MAX_TIMEOUTS: usize = 2;
/// The most runs when the boards can only be reached by swiping.
const WALK_RUNS: usize = 240;

pub(super) struct Prober<'a> {
    pub runner: &'a Runner<'a>,
    pub board_plan: &'a BoardPlan,
    /// The known bugs outside the swipes, which the inputs work around.
    model: Model,
    /// Whether `P` has a fault that cannot be worked around, and may spoil the set-up of a board.
    doubts_puts: bool,
    /// Without one, the only boards are those that swipes reach.
    setup: Option<Setup>,
    pads: bool,
}

/// The probes of one direction.
pub(super) struct Sweep {
    pub observations: Vec<ObservedSwipe>,
    pub planned: usize,
    pub stop: Option<Stop>,
}

/// Why a sweep ended early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Slow,
    Hangs,
    NothingReadable,
}

impl<'a> Prober<'a> {
    /// The best way of probing that the solution is seen to handle.
    pub fn find(
        runner: &'a Runner,
        board_plan: &'a BoardPlan,
        parts: &Parts,
    ) -> Result<Self, Diagnostic> {
        let (plan, model, doubts_puts) = (runner.plan, &parts.model, !parts.is_modelled);
        let puts =
            Setup::Puts { start: board_plan.start.clone(), trusts_start: model.start.is_none() };
        let setups = match (plan.varies_start(), plan.format.answer.has(Field::Board)) {
            (true, _) => vec![Setup::Given],
            (false, true) => vec![puts, Setup::clearing(board_plan, &plan.format.swipes)],
            (false, false) => Vec::new(),
        };
        let prober = |setup, pads| Self {
            runner,
            board_plan,
            model: model.clone(),
            doubts_puts,
            setup,
            pads,
        };
        for setup in setups {
            for pads in [true, false].into_iter().take(if *plan.length.start() > 1 { 2 } else { 1 })
            {
                let prober = prober(Some(setup.clone()), pads);
                if prober.is_handled()? {
                    return Ok(prober);
                }
            }
        }
        Ok(prober(None, plan.allows_puts()))
    }

    /// Whether any board can be set up, with no swipe before the one that is probed.
    pub fn is_direct(&self) -> bool {
        matches!(self.setup, Some(Setup::Given | Setup::Puts { .. }))
    }

    pub fn has_setup(&self) -> bool {
        self.setup.is_some()
    }

    /// One swipe of exactly this board, if the solution can be brought to it.
    pub fn probe(
        &self,
        board: &Board,
        direction: Direction,
    ) -> Result<Option<ObservedSwipe>, Diagnostic> {
        let is_allowed = board.max() <= self.board_plan.max_tile.value();
        let Some(replay) =
            self.setup.as_ref().filter(|_| is_allowed).and_then(|setup| setup.reach(board))
        else {
            return Ok(None);
        };
        Ok(self.observe(replay, direction)?.filter(|observation| observation.before == *board))
    }

    /// The last operation of a case, if it is a swipe.
    pub fn last_swipe(&self, replay: &Replay) -> Result<Option<ObservedSwipe>, Diagnostic> {
        match replay.operations[..] {
            [Operation::Swipe(direction)] if self.runner.plan.varies_start() => {
                self.probe(&replay.start, direction)
            }
            [ref earlier @ .., Operation::Swipe(direction)] => {
                self.after_play(replay.prefix(earlier.len()), direction)
            }
            _ => Ok(None),
        }
    }

    /// The last swipe of a case that is mirrored, so that it goes in another direction.
    pub fn mirrored_last_swipe(
        &self,
        replay: &Replay,
        from: Direction,
        to: Direction,
    ) -> Result<Option<ObservedSwipe>, Diagnostic> {
        let plan = self.runner.plan;
        let is_allowed = |operation: &Operation| match operation {
            Operation::Swipe(direction) => plan.format.swipes.contains(direction),
            Operation::Put(..) => true,
        };
        let case = symmetry::mirrored(replay, from, to).and_then(|image| {
            let mut case = self.setup.as_ref().filter(|_| self.is_direct())?.reach(&image.start)?;
            case.operations.extend(image.operations);
            case.operations.iter().all(is_allowed).then_some(case)
        });
        case.map_or(Ok(None), |case| self.last_swipe(&self.aimed(case)))
    }

    /// Probes every pattern of a line, as far as time allows.
    pub fn sweep(&self, direction: Direction, time: Duration) -> Result<Sweep, Diagnostic> {
        let mut boards = self.boards(direction);
        if !self.is_direct() {
            // Each takes two runs.
            boards.truncate(boards.len().div_ceil(2));
        }
        let observe = |index: usize| {
            let replay =
                self.setup.as_ref().and_then(|setup| setup.reach_lines(&boards[index], direction));
            replay.map_or(Ok(None), |replay| self.observe(replay, direction))
        };
        let mut sweep = Sweep { observations: Vec::new(), planned: boards.len(), stop: None };
        let started = Instant::now();
        self.runner.each(boards.len(), &observe, |index, observation| {
            sweep.observations.extend(observation);
            let outcomes = || sweep.observations.iter().map(|observation| &observation.outcome);
            let has_least = index + 1 >= LEAST_PROBES && index + 1 < boards.len();
            sweep.stop = if outcomes().filter(|&outcome| *outcome == Err(Verdict::Timeout)).count()
                >= MAX_TIMEOUTS
            {
                Some(Stop::Hangs)
            } else if has_least && outcomes().all(Result::is_err) {
                Some(Stop::NothingReadable)
            } else {
                (has_least && self.runner.is_out_of_time(started, time)).then_some(Stop::Slow)
            };
            sweep.stop.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
        })?;
        Ok(sweep)
    }

    pub fn boards(&self, direction: Direction) -> Vec<Board> {
        let BoardPlan { start, max_tile, .. } = self.board_plan;
        patterns::boards(start, direction, &self.runner.plan.format.swipes, *max_tile)
    }

    /// Swipes in every direction from the start board, and from each new board that is printed.
    pub fn walk(&self, time: Duration) -> Result<Vec<ObservedSwipe>, Diagnostic> {
        let (started, swipes) = (Instant::now(), &self.runner.plan.format.swipes);
        let mut paths =
            vec![Replay { start: self.board_plan.start.clone(), operations: Vec::new() }];
        let (mut seen, mut observations) = (HashSet::new(), Vec::new());
        for next in 0..WALK_RUNS / swipes.len() {
            let Some(path) =
                paths.get(next).filter(|_| !self.runner.is_out_of_time(started, time)).cloned()
            else {
                break;
            };
            for &direction in swipes {
                let Some(observation) = self.after_play(path.clone(), direction)? else { continue };
                let cells =
                    observation.outcome.as_ref().ok().and_then(|parsed| parsed.cells.clone());
                if cells.is_some_and(|cells| seen.insert(cells)) {
                    paths.push(then_swipe(path.clone(), direction));
                }
                observations.push(observation);
            }
        }
        let is_trusted = self.pads || observations.iter().any(shows_one_swipe);
        Ok(if is_trusted { observations } else { Vec::new() })
    }

    fn is_handled(&self) -> Result<bool, Diagnostic> {
        let (plan, Some(setup)) = (self.runner.plan, &self.setup) else { return Ok(false) };
        let tile = |bits| Tile::with_bits(bits).min(self.board_plan.max_tile);
        let boards = |direction| {
            let lines = Lines::of(&self.board_plan.start, direction);
            [lines.everywhere(&[2, 2, 3].map(tile)), lines.alone(&[3, 0, 2, 4].map(tile), 0)]
        };
        if let Setup::Given = setup {
            if *plan.length.start() <= 1 {
                return Ok(true);
            }
            if !self.pads || !plan.format.answer.has(Field::Board) {
                for &direction in &plan.format.swipes {
                    let observation = self.probe(&boards(direction)[0], direction)?;
                    if observation.is_some_and(|seen| {
                        if self.pads { seen.outcome.is_ok() } else { shows_one_swipe(&seen) }
                    }) {
                        return Ok(true);
                    }
                }
                return Ok(false);
            }
        }
        for board in boards(Direction::Left) {
            let outcome =
                setup.reach(&board).map_or(Ok(None), |replay| self.send(self.aimed(replay)))?;
            let is_handled = match (setup, outcome) {
                // What it prints is looked at before each swipe, so it need not be the board that was meant.
                (Setup::Clearing(_), Some(Ok(parsed))) => {
                    let is_fair = self.pads && plan.allows_puts();
                    parsed.shows(&Game::new(board.clone()))
                        || (is_fair && parsed.board(board.columns()).is_some())
                }
                (_, Some(Ok(parsed))) => parsed.shows(&Game::new(board)),
                _ => false,
            };
            if !is_handled {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn observe(
        &self,
        setup: Replay,
        direction: Direction,
    ) -> Result<Option<ObservedSwipe>, Diagnostic> {
        if !self.is_direct() {
            return self.after_play(self.aimed(setup), direction);
        }
        let before = setup.end().board;
        let (has_puts, setup) = (!setup.operations.is_empty(), self.aimed(setup));
        let Some(outcome) = self.send(then_swipe(setup.clone(), direction))? else {
            return Ok(None);
        };
        let observation = ObservedSwipe { before, direction, outcome, history: Vec::new() };
        if has_puts && self.doubts_puts && !observation.is_right() {
            let board = Game::new(observation.before.clone());
            let parsed = self.send(setup)?.and_then(Result::ok);
            return Ok(parsed.filter(|parsed| parsed.shows(&board)).map(|_| observation));
        }
        Ok(Some(observation))
    }

    /// Runs the play with and without the swipe, so that the board before it is the solution's own.
    fn after_play(
        &self,
        play: Replay,
        direction: Direction,
    ) -> Result<Option<ObservedSwipe>, Diagnostic> {
        let parsed = self.send(play.clone())?.and_then(Result::ok);
        let Some(before) = parsed.and_then(|parsed| parsed.board(play.start.columns())) else {
            return Ok(None);
        };
        let history = play.operations.clone();
        let outcome = self.send(then_swipe(play, direction))?;
        Ok(outcome.map(|outcome| ObservedSwipe { before, direction, outcome, history }))
    }

    /// The replay with each `P` written so that it lands on its cell.
    fn aimed(&self, mut replay: Replay) -> Replay {
        for operation in &mut replay.operations {
            if let Operation::Put(cell, _) = operation {
                *cell = self.model.rules.put.target(*cell);
            }
        }
        replay
    }

    /// Runs a replay with operations to spare where the solution ignores some.
    fn send(&self, mut replay: Replay) -> Result<Option<RunResult>, Diagnostic> {
        let plan = self.runner.plan;
        let spare = plan.padding(&replay);
        replay.operations.splice(..0, vec![spare; self.model.ignores_first]);
        replay.operations.extend(vec![spare; self.model.ignores_last]);
        let replay = if self.pads { plan.padded(&replay) } else { Some(replay) };
        let Some(replay) = replay.filter(|replay| replay.play(None).is_some()) else {
            return Ok(None);
        };
        Ok(Some(self.runner.run(Case::Board(replay))?.outcome(&plan.format)))
    }
}

/// Whether the swipe was right and was made once. A solution that needs more input than it gets
/// often repeats the last operation.
fn shows_one_swipe(observation: &ObservedSwipe) -> bool {
    let after = observation.after(SwipeRule::correct(observation.direction));
    observation.is_right() && after.is_some_and(|game| game.can_move(observation.direction))
}
