//! Making cases that end with the condition of `--until` true.
//!
//! A search ranks boards by their distance from the goal. Its effort is counted in cells and not in
//! seconds, and it uses only integers, so its result is the same on every machine.

mod goal;
mod outlook;
mod steering;

use rayon::prelude::*;

use super::maker::Maker;
use super::rng::Rng;
use crate::board::{Board, Game};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::solve::Obstacle;
use crate::language::syntax::{Condition, Query, argument};
use goal::Goal;
use steering::Steering;

/// Efforts that take some tens of milliseconds, and about a second.
const BRIEF: usize = 1_500_000;
const FULL: usize = 30_000_000;

/// A condition, and the styles that are known to reach it.
pub(super) struct Until {
    condition: Condition,
    /// There is at least one.
    pub styles: Vec<Style>,
}

impl Until {
    /// Tries each style of the format once, so that the cases need not try those that fail.
    pub fn new(
        text: &str,
        format: &Format,
        board: &BoardFormat,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        let condition = parse(text, board)?;
        let (longest, largest) = (to_usize(*format.length.end()), board.largest());
        let has_tiles = board.start.max() > 0 || format.varies_start();
        let all: Vec<_> = match board.style {
            Style::Mixed if longest == 0 => vec![Style::Tricky],
            Style::Mixed => {
                Style::MIXED.into_iter().filter(|&it| has_tiles || it != Style::Swipes).collect()
            }
            style => vec![style],
        };
        let reaching = |effort| {
            let reaches = |&style: &Style| {
                let maker = &mut Maker { format, board, rng: Rng::new(seed, u64::MAX) };
                Steering::new(&condition, style, maker, effort).case(&largest, longest).is_some()
            };
            Some(all.par_iter().copied().filter(reaches).collect::<Vec<_>>())
                .filter(|it| !it.is_empty())
        };
        // A style that barely gets there would be slow for each of its cases, so others come first.
        if let Some(styles) = reaching(BRIEF).or_else(|| reaching(FULL)) {
            return Ok(Self { condition, styles });
        }
        // The first style has the most freedom.
        let goal = Goal { condition: &condition, format, board, style: all[0] };
        Err(unreachable(&condition, board.style, outlook::obstacle_from(goal, &largest)))
    }

    pub fn holds(&self, game: &Game) -> bool {
        goal::holds(&self.condition, game)
    }

    /// A case that has this size and length if it can. The styles take turns by its `number`.
    pub fn case(
        &self,
        maker: &mut Maker,
        number: usize,
        start: &Board,
        length: usize,
    ) -> Option<Replay> {
        let (earlier, later) = self.styles.split_at(number % self.styles.len());
        let steer = |&style| Steering::new(&self.condition, style, maker, FULL).case(start, length);
        later.iter().chain(earlier).find_map(steer)
    }

    pub fn too_few(&self, found: usize, wanted: usize) -> Diagnostic {
        let (found, text) =
            (counted(found, "different case"), shortened(&self.condition.to_string(), 60));
        let message = format!("found only {found} with `{text}`, but {wanted} are needed");
        Diagnostic::new(Code::Unreachable, message)
            .with_help("lower `--cases`, or allow more with `--length`, `--max-tile` or `--size`")
    }
}

fn parse(text: &str, board: &BoardFormat) -> Result<Condition, Diagnostic> {
    let usage = "write a condition, as in `--until 'max >= 2048'`";
    let condition = argument::lone_condition("<--until>", text, usage)?;
    if matches!(condition.query, Query::Count(_)) {
        return Err(Diagnostic::new(Code::Usage, "`--until` needs a condition on the board")
            .with_help("no swipe or `P` changes a count of key sequences"));
    }
    // Asking reports a cell that is off the board.
    Machine::with_game(Game::new(board.largest())).question(&condition.query)?;
    Ok(condition)
}

fn unreachable(condition: &Condition, style: Style, obstacle: Option<Obstacle>) -> Diagnostic {
    let (start, reason) = match obstacle {
        Some(obstacle) => ("no case can end", obstacle.reason(condition, "with these options")),
        None => (
            "cannot find a case that ends",
            "the search is limited, so such a case may still exist".to_owned(),
        ),
    };
    let message = format!("{start} with `{}`", shortened(&condition.to_string(), 60));
    let error = Diagnostic::new(Code::Unreachable, message).with_note(reason);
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
