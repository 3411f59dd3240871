//! Diagnosing a solution that searches for the best tile, of which only that tile can be seen.

use foldhash::HashSet;

use super::model::Suspect;
use super::probes;
use super::reader::{Reader, Sample};
use crate::board::{Board, Direction, Tile, search};
use crate::judge::bugs::WrongSlide;
use crate::judge::case::Replay;
use crate::judge::format::BoardFormat;
use crate::judge::generate::Rng;
use crate::judge::stress::explanation::{Diagnosis, Explanation, letters};
use crate::judge::stress::printed::PrintedNumber;
use crate::judge::stress::runner::Runner;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::machine::WrongRule;
use crate::language::syntax::Query;
use crate::progress::unwatched;

const PROBES: usize = 240;
/// A search under a wrong rule gives up after looking at this many cells.
const MAX_CELLS: usize = 1 << 21;
/// After giving up on this many boards, the larger ones are not tried.
const MAX_UNSEARCHED: usize = 3;
/// A deeper search could take very long on a large board.
const DEEPEST: u64 = 10;

struct Output<'a> {
    board: &'a Board,
    printed: PrintedNumber,
    right: PrintedNumber,
}

pub(super) fn diagnose(
    runner: &mut Runner,
    reader: &Reader,
    limits: &BoardFormat,
    depth: u64,
    diagnosis: &mut Diagnosis,
) -> Result<(), Diagnostic> {
    if runner.options.probes {
        probes::send(runner, small_boards(limits))?;
    }
    let samples = reader.samples(&runner.trials);
    let mut outputs = outputs(&samples, depth);
    // Small boards that it fails rule out most guesses at once.
    outputs.sort_by_key(|it| (it.board.rows() * it.board.columns(), it.printed == it.right));
    if outputs.iter().all(|output| output.printed == output.right) {
        return Ok(());
    }
    let mut findings = Vec::from_iter(wrong_depth(&outputs, depth));
    if findings.is_empty() {
        findings = wrong_slide(&outputs, depth, &mut diagnosis.notes);
    }
    diagnosis.has_model = !findings.is_empty();
    diagnosis.findings.extend(if diagnosis.has_model { findings } else { symptoms(&outputs) });
    Ok(())
}

/// Small random boards, from the smallest. Their few kinds of tile make long chains of merges.
fn small_boards(limits: &BoardFormat) -> Vec<Replay> {
    let (mut rng, starts) = (Rng::new(0, 0), limits.starts());
    let board = |number: usize| {
        let side = 1 + [2, 20, 90, 200].partition_point(|&last| last <= number);
        let distance = |it: &&Board| it.rows().abs_diff(side) + it.columns().abs_diff(side);
        let size = starts.iter().min_by_key(distance).unwrap_or(&limits.start);
        let (kinds, odds_of_gap) = (2 + rng.below(5), 2 + rng.below(8));
        let tile = |_| match u32::try_from(rng.below(kinds)) {
            Ok(doublings) if !rng.one_in(odds_of_gap) => {
                Tile::with_bits(2 + doublings).min(limits.max_tile)
            }
            _ => Tile::EMPTY,
        };
        let start = Board::new(size.columns(), size.cells().map(tile).collect());
        Replay { start, operations: Vec::new() }
    };
    (0..PROBES).map(board).collect()
}

fn outputs<'a>(samples: &'a [Sample], depth: u64) -> Vec<Output<'a>> {
    let mut seen = HashSet::default();
    let output = |Sample { replay, outcome, verdict }: &'a Sample| {
        let mut values = outcome.as_ref().ok()?.values.iter();
        let &(_, printed) = values.find(|(query, _)| matches!(query, Query::Best(_)))?;
        let board = Some(&replay.start).filter(|&board| seen.insert(board))?;
        let right = if *verdict == Verdict::Right { printed } else { best(board, depth)? };
        Some(Output { board, printed, right })
    };
    samples.iter().filter_map(output).collect()
}

fn best(board: &Board, depth: u64) -> Option<PrintedNumber> {
    Some(search::best(board, depth, &mut unwatched).ok()?.value().into())
}

fn wrong_depth(outputs: &[Output], expected: u64) -> Option<Explanation> {
    let mut depths: Vec<_> =
        (1..=DEEPEST).chain([expected.saturating_sub(1), expected + 1]).collect();
    depths.sort_by_key(|depth| depth.abs_diff(expected));
    let fits = |&depth: &u64| outputs.iter().all(|it| best(it.board, depth) == Some(it.printed));
    let actual = depths.into_iter().find(fits)?;
    Some(Explanation::of_rule(
        if actual < expected { "search-too-shallow" } else { "search-too-deep" },
        format!("Every output fits a search to a depth of {actual}, not {expected}"),
        "Check at which depth the search stops, and whether it looks at the last board.",
    ))
}

fn wrong_slide(outputs: &[Output], depth: u64, notes: &mut Vec<String>) -> Vec<Explanation> {
    let mut suspects = Suspect::all();
    // A search that tries all four swipes is no worse for mixing up their names.
    suspects.retain(|suspect| suspect.rules.swipes.iter().any(|rule| rule.slide.is_some()));
    let (mut unsearched, mut compared, mut has_compared_failure) = (0, 0, false);
    for Output { board, printed, right } in outputs {
        if unsearched == MAX_UNSEARCHED {
            break;
        }
        let max_boards = MAX_CELLS / (board.rows() * board.columns());
        let best = |it: &Suspect| it.rules.search(board, depth, Tile::MAX, max_boards);
        let Some(tiles) = suspects.iter().map(best).collect::<Option<Vec<_>>>() else {
            unsearched += 1;
            continue;
        };
        let mut tiles = tiles.into_iter();
        suspects.retain(|_| tiles.next().is_some_and(|tile| *printed == tile.value().into()));
        compared += 1;
        has_compared_failure |= printed != right;
    }
    if suspects.is_empty() || !has_compared_failure {
        return Vec::new();
    }
    if compared < outputs.len() {
        notes.push(format!(
            "searching under the bug would take too long on {}, whose outputs were not compared with it",
            counted(outputs.len() - compared, "large board")
        ));
    }

    let stuck = suspects.iter().filter(|it| it.bug.name == WrongSlide::Nothing.bug().name);
    let untried =
        stuck.map(|it| Direction::ALL.into_iter().filter(|&own| it.is_wrong_in(own)).collect());
    let Some(untried) = untried.min_by_key(Vec::len) else {
        return Suspect::findings(&suspects, &[], &Direction::ALL);
    };
    let finding = Explanation::of_rule(
        "direction-never-tried",
        format!("Every output fits a search that never tries {}", letters(&untried)),
        "Check that the search tries all four swipes, and that each changes the board.",
    );
    vec![Explanation { swipes: untried.into_iter().map(Direction::letter).collect(), ..finding }]
}

fn symptoms(outputs: &[Output]) -> Vec<Explanation> {
    let mut findings = Vec::new();
    let mut low = outputs.iter().filter(|output| output.printed < output.right).peekable();
    if low.peek().is_some() {
        let (claim, advice) = if low.all(|output| output.right == output.board.max().into()) {
            (
                "The program prints too small a tile, but only where no swipe makes a larger one",
                "Count the tiles of the start board too, not only those made by a merge.",
            )
        } else {
            (
                "The program misses a tile that the swipes can make",
                "Check that each swipe starts from its own copy of the board, that no branch is cut wrongly, and that the type of a tile is wide enough.",
            )
        };
        findings.push(Explanation::new("best-too-low", claim, advice));
    }
    if outputs.iter().any(|output| output.printed > output.right) {
        findings.push(Explanation::new(
            "best-too-high",
            "The program prints a larger tile than the swipes can make",
            "Check that each swipe starts from its own copy of the board, and that a tile merges once in a swipe.",
        ));
    }
    findings
}
