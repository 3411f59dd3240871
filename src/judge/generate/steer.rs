//! Making cases that end with the condition of `--until` true.
//!
//! A search ranks boards by their distance from the [`Goal`]. Its effort is counted in boards and
//! not in seconds, and it uses only integers, so its result is the same on every machine.

mod beam;
mod bounds;
mod distance;
mod ending;
mod game;
mod goal;
mod pace;
mod start;

use std::ops::RangeInclusive;

use rayon::prelude::*;

use beam::{Budget, Effort};
pub(super) use bounds::Obstacle;
use goal::Goal;

use super::{BoardPlan, Plan, PlanError, Replay, Rng, Style, to_usize};
use crate::board::{Board, Direction, Game};
use crate::language::syntax::Condition;

/// A condition, and the styles that are known to reach it.
#[derive(Clone)]
pub(crate) struct Until {
    goal: Goal,
    /// Each style with a case that it made. There is at least one.
    examples: Vec<(Style, Replay)>,
}

/// The search for one case in one style.
struct Steering<'a> {
    plan: &'a Plan,
    rules: &'a BoardPlan,
    goal: &'a Goal,
    style: Style,
    rng: &'a mut Rng,
    budget: Budget,
}

impl Until {
    /// Tries each style of the plan once, so that a failure comes before any case is used.
    pub(super) fn new(
        plan: &Plan,
        rules: &BoardPlan,
        condition: Condition,
    ) -> Result<Self, PlanError> {
        let goal = Goal::new(condition, rules.max_tile);
        let has_tiles = rules.start.max() > 0 || plan.varies_start();
        let styles = match rules.style {
            Style::Mixed if *plan.length.end() == 0 => vec![Style::Tricky],
            Style::Mixed => Style::MIXED
                .into_iter()
                .filter(|&style| has_tiles || style != Style::Swipes)
                .collect(),
            style => vec![style],
        };
        let largest = rules.largest();
        let try_styles = |effort| -> Vec<_> {
            let try_style = |&style: &Style| {
                let rng = &mut Rng::new(plan.seed, u64::MAX);
                let mut steering = Steering::new(plan, rules, &goal, style, rng);
                Some((style, steering.case(&largest, to_usize(*plan.length.end()), effort)?))
            };
            styles.par_iter().filter_map(try_style).collect()
        };
        // A style that barely gets there would be slow for each of its cases, so others come first.
        let mut examples = if styles.len() > 1 { try_styles(Effort::Brief) } else { Vec::new() };
        if examples.is_empty() {
            examples = try_styles(Effort::Full);
        }
        if examples.is_empty() {
            // The first style has the most freedom.
            let obstacle = bounds::obstacle(plan, &goal, styles[0], &largest);
            let condition = goal.condition.to_string();
            return Err(PlanError::Unreachable { condition, style: rules.style, obstacle });
        }
        Ok(Self { goal, examples })
    }

    pub fn holds(&self, game: &Game) -> bool {
        self.goal.holds(game)
    }

    pub fn styles(&self) -> impl Iterator<Item = Style> {
        self.examples.iter().map(|&(style, _)| style)
    }

    /// A case that has this size and length if it can. If every style fails, it is an example.
    pub(super) fn case(
        &self,
        plan: &Plan,
        rules: &BoardPlan,
        index: usize,
        (start, length): (&Board, usize),
        rng: &mut Rng,
    ) -> Replay {
        let (earlier, later) = self.examples.split_at(index % self.examples.len());
        let steered = later.iter().chain(earlier).find_map(|&(style, _)| {
            Steering::new(plan, rules, &self.goal, style, rng).case(start, length, Effort::Full)
        });
        steered.unwrap_or_else(|| later[0].1.clone())
    }
}

impl<'a> Steering<'a> {
    fn new(
        plan: &'a Plan,
        rules: &'a BoardPlan,
        goal: &'a Goal,
        style: Style,
        rng: &'a mut Rng,
    ) -> Self {
        Self { plan, rules, goal, style, rng, budget: Budget::default() }
    }

    /// Makes attempts, each with a wider search than the last, until the budget is spent.
    fn case(&mut self, start: &Board, length: usize, effort: Effort) -> Option<Replay> {
        const ATTEMPTS: usize = 24;
        let starts = self.possible_starts();
        let cells = starts.iter().map(cell_count).max()?;
        let boards_per_operation = if self.style == Style::Game { 32 } else { 2 };
        self.budget =
            Budget::new(effort, cells, to_usize(*self.plan.length.end()) * boards_per_operation);
        for attempt in 0..ATTEMPTS {
            let keeps_size = attempt < ATTEMPTS / 4 && starts.contains(start);
            let start = if keeps_size { start } else { &starts[self.rng.index(starts.len())] };
            let replay = match self.style {
                Style::Game if length > 0 => self.legal_game(start, length, attempt),
                _ => self.steered_ending(start, length, attempt),
            };
            if replay.is_some() || self.budget.is_spent() {
                return replay;
            }
        }
        None
    }

    /// A start board of each size for which nothing rules the goal out.
    fn possible_starts(&self) -> Vec<Board> {
        let mut starts = self.rules.starts();
        starts.retain(|start| bounds::obstacle(self.plan, self.goal, self.style, start).is_none());
        starts
    }

    fn lengths(&self) -> RangeInclusive<usize> {
        to_usize(*self.plan.length.start())..=to_usize(*self.plan.length.end())
    }

    fn swipes(&self) -> &'a [Direction] {
        &self.plan.format.swipes
    }
}

fn cell_count(board: &Board) -> usize {
    board.rows() * board.columns()
}
