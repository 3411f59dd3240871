//! Making cases that end with the condition of `--until` true.
//!
//! The `search` replaces the end of a random case by a beam search. That tries the operations which
//! the `ending` suggests, prefers the games at the least `distance` from it, and drops those that
//! `bounds` prove hopeless. Its effort is counted in cells and not in seconds, and it uses only
//! integers, so its result is the same on every machine.

mod bounds;
mod distance;
mod ending;
mod search;

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rayon::prelude::*;

use super::random_case::{CaseMaker, SPARE_STREAM};
use crate::board::Game;
use crate::judge::case::Replay;
use crate::judge::format::{BoardFormat, Format, Style};
use crate::language::diagnostic::wording::{counted, shortened};
use crate::language::diagnostic::{Code, Diagnostic};
use crate::language::machine::Machine;
use crate::language::solve::Obstacle;
use crate::language::syntax::{Condition, Query, argument};
use ending::Ending;
use search::CaseSearch;

/// The cells that a search looks at in some tens of milliseconds.
const BRIEF_EFFORT: usize = 1_500_000;
/// The cells that it looks at in about a second.
const FULL_EFFORT: usize = 30_000_000;
/// The limit on the operations of all the cases, which are kept in memory to be sure that they differ.
const MAX_OPERATIONS: u64 = 250_000_000;
/// Besides its operations, a case takes about as much memory as this many more.
const OVERHEAD_OF_CASE: u64 = 100;

/// Cases that all differ, and all end with a condition true.
pub(super) struct UntilCases {
    condition: Condition,
    pub replays: Vec<Replay>,
    /// The styles of `mixed` in which no way to the condition was found.
    pub styles_left_out: Vec<Style>,
}

impl UntilCases {
    pub fn find(
        text: &str,
        format: &Format,
        limits: &BoardFormat,
        seed: u64,
        total: usize,
    ) -> Result<Self, Diagnostic> {
        let condition = parse_condition(text, limits)?;
        let most_cases = MAX_OPERATIONS / (format.length.end() + OVERHEAD_OF_CASE);
        if total as u64 > most_cases {
            let message = format!("`--until` makes at most {most_cases} cases of this length");
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help("lower `--cases`, and run it again with another `--seed`"));
        }
        let ending = Ending {
            condition: &condition,
            format,
            limits,
            style: limits.style,
        };
        let tried = styles_to_try(ending);
        let styles = styles_that_reach(ending, &tried, seed)?;
        let styles_left_out = tried
            .into_iter()
            .filter(|style| !styles.contains(style))
            .collect();

        let replays = different_cases(total, |number| {
            find_case(ending, &styles, seed, number, total)
        });
        if replays.len() < total {
            return Err(too_few_cases(&condition, replays.len(), total));
        }
        Ok(Self {
            condition,
            replays,
            styles_left_out,
        })
    }

    pub fn is_met(&self, game: &Game) -> bool {
        ending::holds(&self.condition, game)
    }
}

fn parse_condition(text: &str, limits: &BoardFormat) -> Result<Condition, Diagnostic> {
    let usage = "write a condition, as in `--until 'max >= 2048'`";
    let condition = argument::lone_condition("<--until>", text, usage)?;
    if matches!(condition.query, Query::Count(_)) {
        let message = "`--until` needs a condition on the board";
        return Err(Diagnostic::new(Code::Usage, message)
            .with_help("no swipe or `P` changes a count of key sequences"));
    }
    // Asking the question reports a cell that is off the board.
    Machine::with_game(Game::new(limits.largest())).question(&condition.query)?;
    Ok(condition)
}

fn styles_to_try(ending: Ending) -> Vec<Style> {
    match ending.style {
        // Without operations all the styles are alike, so one will do.
        Style::Mixed if ending.longest() == 0 => vec![Style::Tricky],
        Style::Mixed => Style::MIXED.to_vec(),
        style => vec![style],
    }
}

/// Tries each style once, so that no case wastes its time on one that fails. A style that needs the
/// full effort would be slow for each of its cases, so it is taken only if none needs less.
fn styles_that_reach(
    ending: Ending,
    styles: &[Style],
    seed: u64,
) -> Result<Vec<Style>, Diagnostic> {
    for effort in [BRIEF_EFFORT, FULL_EFFORT] {
        let reaching: Vec<Style> = styles
            .par_iter()
            .copied()
            .filter(|&style| can_reach(Ending { style, ..ending }, effort, seed))
            .collect();
        if !reaching.is_empty() {
            return Ok(reaching);
        }
    }
    Err(out_of_reach(ending))
}

fn can_reach(ending: Ending, effort: usize, seed: u64) -> bool {
    let Ending { format, limits, .. } = ending;
    let starts_empty = limits.largest().max() == 0 && !format.varies_start();
    if starts_empty && ending.style == Style::Swipes {
        return false;
    }
    let mut maker = CaseMaker::new(format, limits, seed, SPARE_STREAM);
    let mut search = CaseSearch::new(ending, &mut maker, effort);
    search
        .find(limits.size.largest(), ending.longest())
        .is_some()
}

/// The case with this number. The styles take turns, and where one fails the next is tried.
fn find_case(
    ending: Ending,
    styles: &[Style],
    seed: u64,
    number: usize,
    total: usize,
) -> Option<Replay> {
    let mut maker = CaseMaker::new(ending.format, ending.limits, seed, number as u64);
    let length = maker.length(number, total);
    let size = maker.size(number, total);
    let first_style = number % styles.len();
    let (earlier, later) = styles.split_at(first_style);
    later.iter().chain(earlier).find_map(|&style| {
        CaseSearch::new(Ending { style, ..ending }, &mut maker, FULL_EFFORT).find(size, length)
    })
}

/// The first `wanted` different cases among `draw(0)`, `draw(1)` and so on, or fewer if it keeps
/// failing or giving those that it gave before.
fn different_cases(wanted: usize, draw: impl Fn(usize) -> Option<Replay> + Sync) -> Vec<Replay> {
    // How many draws in a row may bring no new case. The last of n possible cases takes n draws on
    // average, so the patience grows with the cases that are found.
    const MIN_PATIENCE: usize = 32;
    const PATIENCE_PER_CASE: usize = 8;
    let mut found = Vec::new();
    let mut hashes = HashSet::new();
    let mut next_number = 0;
    let mut draws_in_vain = 0;
    loop {
        let patience = MIN_PATIENCE + PATIENCE_PER_CASE * found.len();
        let count = (wanted - found.len()).min(patience.saturating_sub(draws_in_vain));
        if count == 0 {
            return found;
        }
        let numbers = next_number..next_number + count;
        next_number = numbers.end;
        let replays: Vec<Option<Replay>> = numbers.into_par_iter().map(&draw).collect();
        for replay in replays {
            if let Some(replay) = replay
                && hashes.insert(FixedState::default().hash_one(&replay))
            {
                found.push(replay);
                draws_in_vain = 0;
            } else {
                draws_in_vain += 1;
            }
        }
    }
}

fn too_few_cases(condition: &Condition, found: usize, needed: usize) -> Diagnostic {
    let found = counted(found, "different case");
    let condition = shown(condition);
    let message = format!("found only {found} with `{condition}`, but {needed} are needed");
    Diagnostic::new(Code::Unreachable, message)
        .with_help("lower `--cases`, or allow more with `--length`, `--max-tile` or `--size`")
}

fn out_of_reach(ending: Ending) -> Diagnostic {
    let condition = shown(ending.condition);
    let Some(obstacle) = bounds::obstacle_at_start(ending, ending.limits.size.largest()) else {
        let message = format!("cannot find a case that ends with `{condition}`");
        return Diagnostic::new(Code::Unreachable, message)
            .with_note("the search is limited, so such a case may still exist")
            .with_help(what_to_change(ending.style));
    };
    let message = format!("no case can end with `{condition}`");
    let error = Diagnostic::new(Code::Unreachable, message)
        .with_note(obstacle.reason(ending.condition, "with these options"));
    let no_option_helps = matches!(
        obstacle,
        Obstacle::NoSuchTile | Obstacle::Step(_) | Obstacle::Size { .. }
    );
    if no_option_helps {
        error
    } else {
        error.with_help(what_to_change(ending.style))
    }
}

fn what_to_change(style: Style) -> &'static str {
    match style {
        Style::Game => {
            "a game is legal to its end, gains only a 2 or a 4 for each swipe, and locks only after \
             a new tile; try another `--length`, or a range of them"
        }
        Style::Swipes => {
            "without a `P`, only the start board's tiles are in play; try another `--style` or `--size`"
        }
        Style::Mixed | Style::Random | Style::Tricky => {
            "try another `--length`, `--max-tile` or `--size`"
        }
    }
}

fn shown(condition: &Condition) -> String {
    const MAX_WIDTH: usize = 60;
    shortened(&condition.to_string(), MAX_WIDTH)
}
