//! Probing a solution that has passed every case, with inputs that the plan could have generated.

use std::ops::ControlFlow;
use std::time::Instant;

use super::setup::{Setup, then_swipe};
use super::{Diagnosis, LEAST_PROBES, PROBING_TIME, parts, patterns, search};
use crate::board::{Direction, Operation};
use crate::judge::generate::{BoardPlan, Case, Plan, Puzzle, Replay};
use crate::judge::stress::evidence::Evidence;
use crate::judge::stress::finding::Untested;
use crate::judge::stress::runner::{Runner, Trial};
use crate::judge::stress::{Event, Stage};
use crate::language::diagnostic::Diagnostic;

/// The first probe that the solution fails.
pub(in crate::judge::stress) fn probe_passing(
    runner: &Runner,
    evidence: &mut Evidence,
    diagnosis: &mut Diagnosis,
) -> Result<Option<Trial>, Diagnostic> {
    let plan = runner.plan;
    let Puzzle::Board(board_plan) = &plan.puzzle else { return Ok(None) };
    let probes = probes(plan, board_plan);
    let run = |index: usize| {
        let mut inputs = probes[index].iter().filter_map(|replay| filled(plan, replay));
        inputs
            .find(|input| plan.could_generate(input))
            .map(|input| runner.run(Case::Board(input)))
            .transpose()
    };

    (runner.notify)(Event::Started(Stage::Probing, Some(probes.len())));
    let (started, planned) = (Instant::now(), probes.len());
    let (mut tried, mut is_slow, mut failure) = (0, false, None);
    runner.each(planned, &run, |index, trial| {
        if let Some(trial) = trial {
            tried += 1;
            evidence.add(&trial);
            failure = Some(trial).filter(|trial| !trial.is_right());
        }
        is_slow = index >= LEAST_PROBES
            && index + 1 < planned
            && runner.is_out_of_time(started, PROBING_TIME);
        if failure.is_some() || is_slow {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    match failure {
        None if is_slow && tried > 0 => diagnosis.gaps.push(Untested::Slow { tried, planned }),
        None if tried < planned / 2 => {
            diagnosis.gaps.push(Untested::OutsidePlan { tried, planned });
        }
        _ => {}
    }
    Ok(failure)
}

/// For each probe, the replays that would serve. The directions take turns, in case time runs out.
fn probes(plan: &Plan, board_plan: &BoardPlan) -> Vec<Vec<Replay>> {
    if *plan.length.end() == 0 {
        return search::probes(plan, board_plan).into_iter().map(|replay| vec![replay]).collect();
    }
    let (start, swipes) = (&board_plan.start, &plan.format.swipes);
    let setups = if plan.varies_start() {
        vec![Setup::Given]
    } else {
        vec![
            Setup::Puts { start: start.clone(), trusts_start: true },
            Setup::clearing(board_plan, swipes),
        ]
    };
    let mut probes = Vec::new();
    for &direction in swipes {
        let boards = patterns::boards(start, direction, swipes, board_plan.max_tile);
        for (turn, board) in boards.iter().enumerate() {
            let replays = setups.iter().filter_map(|setup| setup.reach_lines(board, direction));
            probes.push((turn, replays.map(|replay| then_swipe(replay, direction)).collect()));
        }
    }
    if plan.allows_puts() {
        let start = parts::start_board(plan, board_plan);
        let puts = parts::sample_puts(&start, board_plan).into_iter();
        probes.extend(
            puts.map(|put| vec![Replay { start: start.clone(), operations: vec![put] }])
                .enumerate(),
        );
    }
    probes.sort_by_key(|&(turn, _)| turn);
    probes.into_iter().map(|(_, replays)| replays).collect()
}

/// The replay at the least length. Without padding, swipes across the last one follow it: these
/// seldom hide what it did.
fn filled(plan: &Plan, replay: &Replay) -> Option<Replay> {
    plan.padded(replay).or_else(|| {
        let &Operation::Swipe(last) = replay.operations.last()? else { return None };
        let is_across = |swipe: &Direction| swipe.is_horizontal() != last.is_horizontal();
        let across = plan.format.swipes.iter().copied().find(is_across).unwrap_or(last);
        let mut replay = replay.clone();
        replay
            .operations
            .resize(usize::try_from(*plan.length.start()).ok()?, Operation::Swipe(across));
        Some(replay)
    })
}
