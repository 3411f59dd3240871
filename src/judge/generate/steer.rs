//! Making cases that end with the condition of `--until` true.
//!
//! A search ranks boards by their distance from the goal. Its effort is counted in cells and not in
//! seconds, and it uses only integers, so its result is the same on every machine.

mod beam;
mod goal;
mod outlook;
mod steering;

use rayon::prelude::*;

use super::rng::Rng;
use crate::board::{Board, Game};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::language::diagnostic::wording::shortened;
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::solve::Obstacle;
use crate::language::syntax::Condition;
use goal::Goal;
use steering::Steering;

/// Efforts that take some tens of milliseconds, and about a second.
const BRIEF: usize = 1_500_000;
const FULL: usize = 30_000_000;

/// A condition, and the styles that are known to reach it.
#[derive(Clone)]
pub(crate) struct Until {
    condition: Condition,
    /// There is at least one.
    styles: Vec<Style>,
}

impl Until {
    /// Tries each style of the format once, so that a failure comes before any case is used.
    pub(super) fn new(
        format: &Format,
        board: &BoardFormat,
        seed: u64,
        condition: Condition,
    ) -> Result<Self, Diagnostic> {
        let (longest, largest) = (to_usize(*format.length.end()), board.largest());
        let mut all = match board.style {
            Style::Mixed if longest == 0 => vec![Style::Tricky],
            Style::Mixed => Style::MIXED.to_vec(),
            style => vec![style],
        };
        if board.start.max() == 0 && !format.varies_start() && all.len() > 1 {
            all.retain(|&style| style != Style::Swipes);
        }
        let goal = |style| Goal { condition: &condition, format, board, style };
        let reaching = |effort| -> Vec<_> {
            let reaches = |&style: &Style| {
                let rng = &mut Rng::new(seed, u64::MAX);
                Steering::new(goal(style), rng, effort).case(&largest, longest).is_some()
            };
            all.par_iter().copied().filter(reaches).collect()
        };
        // A style that barely gets there would be slow for each of its cases, so others come first.
        let mut styles = if all.len() > 1 { reaching(BRIEF) } else { Vec::new() };
        if styles.is_empty() {
            styles = reaching(FULL);
        }
        if styles.is_empty() {
            // The first style has the most freedom.
            return Err(unreachable(&condition, board.style, goal(all[0]).obstacle_from(&largest)));
        }
        Ok(Self { condition, styles })
    }

    pub fn holds(&self, game: &Game) -> bool {
        goal::holds(&self.condition, game)
    }

    pub fn styles(&self) -> impl Iterator<Item = Style> {
        self.styles.iter().copied()
    }

    /// A case that has this size and length if it can. Other random numbers give another case.
    pub(super) fn case(
        &self,
        format: &Format,
        board: &BoardFormat,
        index: usize,
        (start, length): (&Board, usize),
        rng: &mut Rng,
    ) -> Option<Replay> {
        let (earlier, later) = self.styles.split_at(index % self.styles.len());
        later.iter().chain(earlier).find_map(|&style| {
            let goal = Goal { condition: &self.condition, format, board, style };
            Steering::new(goal, rng, FULL).case(start, length)
        })
    }
}

fn unreachable(condition: &Condition, style: Style, obstacle: Option<Obstacle>) -> Diagnostic {
    let text = shortened(&condition.to_string(), 60);
    let error = match obstacle {
        Some(obstacle) => {
            Diagnostic::new(Code::Unreachable, format!("no case can end with `{text}`"))
                .with_note(obstacle.reason(condition, "with these options"))
        }
        None => Diagnostic::new(
            Code::Unreachable,
            format!("cannot find a case that ends with `{text}`"),
        )
        .with_note("the search is limited, so such a case may still exist"),
    };
    match (obstacle, style) {
        (Some(Obstacle::NoSuchTile | Obstacle::Step(_) | Obstacle::Size { .. }), _) => error,
        (_, Style::Game) => error.with_help(
            "a game is legal to its end, gains only a 2 or a 4 for each swipe, and locks only after \
             a new tile; try another `--length`, or a range of them",
        ),
        (_, Style::Swipes) => error.with_help(
            "without a `P`, only the start board's tiles are in play; try another `--style` or `--size`",
        ),
        _ => error.with_help("try another `--length`, `--max-tile` or `--size`"),
    }
}
