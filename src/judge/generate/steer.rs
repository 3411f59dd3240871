//! Making cases that end with the condition of `--until` true.
//!
//! A search ranks boards by their distance from the goal. Its effort is counted in cells and not in
//! seconds, and it uses only integers, so its result is the same on every machine.

mod goal;
mod outlook;
mod steering;

use rayon::prelude::*;

use super::distinct;
use super::maker::Maker;
use crate::board::Game;
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::solve::Obstacle;
use crate::language::syntax::{Condition, Query, argument};
use crate::random::Rng;
use goal::Goal;
use steering::Steering;

/// Efforts that take some tens of milliseconds, and about a second.
const BRIEF: usize = 1_500_000;
const FULL: usize = 30_000_000;
/// The cases are all kept, to be sure that they differ.
const MAX_OPERATIONS: u64 = 250_000_000;

/// Cases that all differ, and all end with a condition true.
pub(super) struct Steered {
    condition: Condition,
    pub replays: Vec<Replay>,
    /// The styles of `mixed` in which no way to the condition was found.
    pub styles_left_out: Vec<Style>,
}

impl Steered {
    pub fn find(
        text: &str,
        format: &Format,
        board: &BoardFormat,
        seed: u64,
        total: usize,
    ) -> Result<Self, Diagnostic> {
        let condition = parse(text, board)?;
        let most = MAX_OPERATIONS / (format.length.end() + 100);
        if total as u64 > most {
            let message = format!("`--until` makes at most {most} cases of this length");
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help("lower `--cases`, and run it again with another `--seed`"));
        }
        let goal = Goal {
            condition: &condition,
            format,
            board,
            style: board.style,
        };
        let (styles, styles_left_out) = try_styles(goal, seed)?;
        let replays = distinct::find(total, |number| {
            let maker = &mut Maker {
                format,
                board,
                rng: Rng::new(seed, number as u64),
            };
            let (start, length) = maker.start_and_length(number, total);
            let (earlier, later) = styles.split_at(number % styles.len());
            let steer =
                |&style| Steering::new(Goal { style, ..goal }, maker, FULL).case(&start, length);
            later.iter().chain(earlier).find_map(steer)
        });
        if replays.len() < total {
            let (found, text) = (counted(replays.len(), "different case"), shown(&condition));
            let message = format!("found only {found} with `{text}`, but {total} are needed");
            let help = "lower `--cases`, or allow more with `--length`, `--max-tile` or `--size`";
            return Err(Diagnostic::new(Code::Unreachable, message).with_help(help));
        }
        Ok(Self {
            condition,
            replays,
            styles_left_out,
        })
    }

    pub fn holds(&self, game: &Game) -> bool {
        goal::holds(&self.condition, game)
    }
}

/// The styles that reach the goal and those that do not, so that no case need try the latter.
fn try_styles(goal: Goal, seed: u64) -> Result<(Vec<Style>, Vec<Style>), Diagnostic> {
    let Goal { format, board, .. } = goal;
    let (longest, largest) = (to_usize(*format.length.end()), board.largest());
    let all = match board.style {
        Style::Mixed if longest == 0 => vec![Style::Tricky],
        Style::Mixed => Style::MIXED.to_vec(),
        style => vec![style],
    };
    // A style that barely gets there would be slow for each of its cases, so others come first.
    for effort in [BRIEF, FULL] {
        let (reaching, others): (Vec<_>, _) = all.par_iter().partition(|&&style| {
            let maker = &mut Maker {
                format,
                board,
                rng: Rng::new(seed, u64::MAX),
            };
            let has_tiles = style != Style::Swipes || largest.max() > 0 || format.varies_start();
            let mut steering = Steering::new(Goal { style, ..goal }, maker, effort);
            has_tiles && steering.case(&largest, longest).is_some()
        });
        if !reaching.is_empty() {
            return Ok((reaching, others));
        }
    }
    Err(unreachable(
        goal.condition,
        board.style,
        outlook::obstacle_from(goal, &largest),
    ))
}

fn shown(condition: &Condition) -> String {
    shortened(&condition.to_string(), 60)
}

fn parse(text: &str, board: &BoardFormat) -> Result<Condition, Diagnostic> {
    let usage = "write a condition, as in `--until 'max >= 2048'`";
    let condition = argument::lone_condition("<--until>", text, usage)?;
    if matches!(condition.query, Query::Count(_)) {
        return Err(
            Diagnostic::new(Code::Usage, "`--until` needs a condition on the board")
                .with_help("no swipe or `P` changes a count of key sequences"),
        );
    }
    // Asking reports a cell that is off the board.
    Machine::with_game(Game::new(board.largest())).question(&condition.query)?;
    Ok(condition)
}

fn unreachable(condition: &Condition, style: Style, obstacle: Option<Obstacle>) -> Diagnostic {
    let start = if obstacle.is_some() {
        "no case can end"
    } else {
        "cannot find a case that ends"
    };
    let reason = obstacle.map(|obstacle| obstacle.reason(condition, "with these options"));
    let error = Diagnostic::new(
        Code::Unreachable,
        format!("{start} with `{}`", shown(condition)),
    )
    .with_note(reason.unwrap_or("the search is limited, so such a case may still exist".into()));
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
