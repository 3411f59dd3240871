//! Diagnosing a solution that searches for the best tile, of which only that tile can be seen.

use std::ops::ControlFlow;
use std::time::Instant;

use foldhash::HashSet;

use super::model::Suspect;
use super::{Diagnosis, LEAST_PROBES, PROBING_TIME};
use crate::board::{Board, Direction, Game, Tile, search};
use crate::judge::bugs::{PutRule, Rules, SwipeRule, WrongSlide};
use crate::judge::generate::{BoardPlan, Case, Plan, Replay, Rng};
use crate::judge::stress::evidence::Evidence;
use crate::judge::stress::finding::{Finding, SearchFault, Untested};
use crate::judge::stress::parsed_output::PrintedNumber;
use crate::judge::stress::runner::Runner;
use crate::judge::stress::{Event, Stage, Verdict};
use crate::judge::template::Field;
use crate::language::diagnostic::Diagnostic;
use crate::progress::unwatched;

const PROBES: usize = 240;
/// A search under a wrong rule gives up after looking at this many cells.
const MAX_CELLS: usize = 1 << 21;
/// After giving up on this many boards, the larger ones are not tried.
const MAX_UNSEARCHED: usize = 3;

/// A way in which a search may be wrong.
#[derive(Clone, Copy)]
enum Hypothesis {
    Depth(u64),
    Rules(Suspect),
}

/// Small random boards, from the smallest. Their few kinds of tile make long chains of merges.
pub(super) fn probes(plan: &Plan, board_plan: &BoardPlan) -> Vec<Replay> {
    let mut rng = Rng::new(0, 0);
    let board = |number: usize| {
        let (mut rows, mut columns) = (board_plan.start.rows(), board_plan.start.columns());
        if let Some(sides) = board_plan.size.is_square.then_some(&board_plan.size.rows) {
            rows = [1, 2, 3, 4, 5][[2, 20, 90, 200].partition_point(|&last| last <= number)];
            rows = rows.clamp(*sides.start(), *sides.end());
            columns = rows;
        }
        let (kinds, odds_of_gap) = (2 + rng.below(5), 2 + rng.below(8));
        let tile = |_| match u32::try_from(rng.below(kinds)) {
            Ok(doublings) if !rng.one_in(odds_of_gap) => {
                Tile::with_bits(2 + doublings).min(board_plan.max_tile)
            }
            _ => Tile::EMPTY,
        };
        Replay {
            start: Board::new(columns, (0..rows * columns).map(tile).collect()),
            operations: Vec::new(),
        }
    };
    (0..PROBES).map(board).filter(|replay| plan.could_generate(replay)).collect()
}

pub(super) fn diagnose(
    runner: &Runner,
    evidence: &mut Evidence,
    probes: &[Replay],
    depth: u64,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    (runner.notify)(Event::Started(Stage::Probing, Some(probes.len())));
    let (started, planned) = (Instant::now(), probes.len());
    let run = |index: usize| runner.run(Case::Board(probes[index].clone()));
    runner.each(planned, &run, |index, trial| {
        evidence.add(&trial);
        let tried = index + 1;
        let is_slow = tried >= LEAST_PROBES && runner.is_out_of_time(started, PROBING_TIME);
        if tried < planned && (is_slow || trial.verdict == Verdict::Timeout) {
            diagnosis.gaps.push(Untested::Slow { tried, planned });
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    })?;

    let mut outputs = outputs(evidence, depth);
    if outputs.iter().all(Output::is_right) {
        return Ok(());
    }
    // Small boards that it fails rule out most hypotheses at once.
    outputs.sort_by_key(|output| (output.board.rows() * output.board.columns(), output.is_right()));
    let mut hypotheses = Hypothesis::all(depth);
    let (mut unsearched, mut compared) = (0, 0);
    for output in &outputs {
        let is_all_exact =
            hypotheses.iter().all(|hypothesis| matches!(hypothesis, Hypothesis::Depth(_)));
        if unsearched >= MAX_UNSEARCHED && !is_all_exact {
            break;
        }
        let mut is_searched = true;
        hypotheses.retain(|hypothesis| {
            let best = is_searched.then(|| hypothesis.best(&output.board, depth)).flatten();
            is_searched = best.is_some();
            best.is_none_or(|best| PrintedNumber::from(best) == output.printed)
        });
        *(if is_searched { &mut compared } else { &mut unsearched }) += 1;
    }
    let has_compared_failure = outputs[..compared].iter().any(|output| !output.is_right());
    match finding(&hypotheses, depth).filter(|_| has_compared_failure) {
        Some(finding) => {
            diagnosis.findings.push(finding);
            diagnosis.gaps.extend(
                (compared < outputs.len())
                    .then_some(Untested::LargeBoards(outputs.len() - compared)),
            );
        }
        None => diagnosis.findings.extend(symptoms(&outputs).map(Finding::Search)),
    }
    Ok(())
}

struct Output {
    board: Board,
    printed: PrintedNumber,
    right: PrintedNumber,
}

impl Output {
    fn is_right(&self) -> bool {
        self.printed == self.right
    }
}

fn outputs(evidence: &Evidence, depth: u64) -> Vec<Output> {
    let mut seen = HashSet::default();
    let outputs = evidence.parsed_outputs().filter_map(|(replay, parsed, record)| {
        let &(_, printed) = parsed.values.iter().find(|(field, _)| *field == Field::Best(depth))?;
        let board = Some(replay.start.clone()).filter(|board| seen.insert(board.clone()))?;
        let right = match record.verdict {
            Verdict::Right => printed,
            _ => Hypothesis::Depth(depth).best(&board, depth)?.into(),
        };
        Some(Output { board, printed, right })
    });
    outputs.collect()
}

/// The likeliest of the hypotheses that explain every output.
fn finding(hypotheses: &[Hypothesis], expected: u64) -> Option<Finding> {
    let mut suspects = Vec::new();
    for &hypothesis in hypotheses {
        match hypothesis {
            Hypothesis::Depth(actual) => {
                return Some(Finding::Search(SearchFault::Depth { actual, expected }));
            }
            Hypothesis::Rules(suspect) => suspects.push(suspect),
        }
    }
    let is_stuck = |suspect: &Suspect, direction: Direction| {
        suspect.rules.swipes[direction as usize].slide == Some(WrongSlide::Nothing)
    };
    let stuck =
        suspects.iter().filter(|suspect| suspect.bug.name == WrongSlide::Nothing.bug().name);
    let untried = stuck
        .map(|suspect| Direction::ALL.into_iter().filter(|&own| is_stuck(suspect, own)).collect());
    match untried.min_by_key(Vec::len) {
        Some(directions) => Some(Finding::Search(SearchFault::Untried(directions))),
        None => Suspect::finding(&suspects),
    }
}

fn symptoms(outputs: &[Output]) -> impl Iterator<Item = SearchFault> {
    let mut low = outputs.iter().filter(|output| output.printed < output.right).peekable();
    let too_low = low.peek().is_some().then(|| SearchFault::TooLow {
        only_at_start: low.all(|output| output.right == output.board.max().into()),
    });
    let too_high = outputs.iter().any(|output| output.printed > output.right);
    too_low.into_iter().chain(too_high.then_some(SearchFault::TooHigh))
}

impl Hypothesis {
    /// The depths come first, from the nearest.
    fn all(depth: u64) -> Vec<Self> {
        /// A deeper search could take very long on a large board.
        const DEEPEST: u64 = 10;
        let near = [depth.checked_sub(1), depth.checked_add(1)].into_iter().flatten();
        let mut depths: Vec<_> =
            (1..=DEEPEST).filter(|own| own.abs_diff(depth) > 1).chain(near).collect();
        depths.sort_by_key(|own| own.abs_diff(depth));
        // A search that tries all four swipes is no worse for mixing up their names.
        let is_about_slides = |suspect: &Suspect| {
            let Rules { swipes, put } = suspect.rules;
            put == PutRule::default() && swipes.iter().any(|rule| rule.slide.is_some())
        };
        let suspects = Suspect::all().into_iter().filter(is_about_slides).map(Self::Rules);
        depths.into_iter().map(Self::Depth).chain(suspects).collect()
    }

    /// What such a search prints, unless finding that takes too long.
    fn best(self, board: &Board, depth: u64) -> Option<u64> {
        match self {
            Self::Depth(own) => search::best(board, own, &mut unwatched).ok().map(Tile::value),
            Self::Rules(suspect) => best_under(suspect.rules.swipes, board, depth),
        }
    }
}

/// A plain search, since the cuts of the fast one hold only for the correct rule.
fn best_under(rules: [SwipeRule; 4], start: &Board, depth: u64) -> Option<u64> {
    let mut seen: HashSet<_> = [start.clone()].into_iter().collect();
    let (mut boards, mut best) = (vec![start.clone()], start.max());
    for _ in 0..depth {
        if boards.is_empty() {
            break;
        }
        for board in std::mem::take(&mut boards) {
            // No wrong slide of the catalogue changes the sum.
            if 2 * u128::from(best) > start.sum() {
                return Some(best);
            }
            for rule in rules {
                let mut game = Game::new(board.clone());
                rule.apply(&mut game).ok()?;
                best = best.max(game.board.max());
                if seen.insert(game.board.clone()) {
                    boards.push(game.board);
                }
            }
            if seen.len() * start.rows() * start.columns() > MAX_CELLS {
                return None;
            }
        }
    }
    Some(best)
}
