//! Diagnosing a solution that searches for the best tile, of which only that tile can be seen.

use super::model::{self, is_wrong_in, slide_of};
use super::probes;
use super::reader::{Reader, Sample};
use crate::board::{Board, Direction, Tile, search};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{Rules, WrongSlide};
use crate::judge::case::Replay;
use crate::judge::format::BoardFormat;
use crate::judge::stress::explanation::{Diagnosis, Explanation, letters};
use crate::judge::stress::printed::PrintedNumber;
use crate::judge::stress::runner::Runner;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::Diagnostic;
use crate::language::diagnostic::wording::counted;
use crate::language::syntax::Query;
use crate::progress::unwatched;
use crate::random::Rng;

const PROBES: usize = 240;
/// A search under a wrong rule gives up after looking at this many cells.
const MAX_CELLS: usize = 1 << 21;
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
) -> Result<Diagnosis, Diagnostic> {
    if runner.options.probes {
        probes::send(runner, small_boards(limits))?;
    }
    let samples = reader.samples(&runner.record.trials);
    let mut outputs: Vec<_> = samples
        .iter()
        .filter_map(|sample| output(sample, depth))
        .collect();
    // Small boards that it fails rule out most guesses at once.
    outputs.sort_by_key(|it| (it.board.rows() * it.board.columns(), it.printed == it.right));
    if outputs.iter().all(|output| output.printed == output.right) {
        return Ok(Diagnosis::default());
    }
    let model = wrong_depth(&outputs, depth)
        .map(Diagnosis::from)
        .or_else(|| wrong_slide(&outputs, depth));
    Ok(match model {
        Some(diagnosis) => Diagnosis {
            has_model: true,
            ..diagnosis
        },
        None => Diagnosis {
            findings: symptoms(&outputs),
            ..Diagnosis::default()
        },
    })
}

/// Small random boards, from the smallest. Their few kinds of tile make long chains of merges.
fn small_boards(limits: &BoardFormat) -> Vec<Replay> {
    let (mut rng, starts) = (Rng::new(0, 0), limits.starts());
    let board = |number: usize| {
        let wanted = 1 + [2, 20, 90, 200].partition_point(|&last| last <= number);
        let distance = |it: &&Board| it.rows().abs_diff(wanted) + it.columns().abs_diff(wanted);
        let size = starts.iter().min_by_key(distance).unwrap_or(&limits.start);
        let (kinds, odds_of_gap) = (2 + rng.below(5), 2 + rng.below(8));
        let tile = |_| match u32::try_from(rng.below(kinds)) {
            Ok(doublings) if !rng.one_in(odds_of_gap) => {
                Tile::with_bits(2 + doublings).min(limits.max_tile)
            }
            _ => Tile::EMPTY,
        };
        let start = Board::new(size.columns(), size.cells().map(tile).collect());
        Replay {
            start,
            operations: Vec::new(),
        }
    };
    (0..PROBES).map(board).collect()
}

fn output(
    Sample {
        replay,
        outcome,
        verdict,
    }: &Sample,
    depth: u64,
) -> Option<Output<'_>> {
    let mut values = outcome.as_ref().ok()?.values.iter();
    let &(_, printed) = values.find(|(query, _)| matches!(query, Query::Best(_)))?;
    let right = if *verdict == Verdict::Right {
        printed
    } else {
        best(&replay.start, depth)?
    };
    Some(Output {
        board: &replay.start,
        printed,
        right,
    })
}

fn best(board: &Board, depth: u64) -> Option<PrintedNumber> {
    Some(
        search::best(board, depth, &mut unwatched)
            .ok()?
            .value()
            .into(),
    )
}

fn wrong_depth(outputs: &[Output], expected: u64) -> Option<Explanation> {
    let mut depths: Vec<_> = (1..=DEEPEST)
        .chain([expected.saturating_sub(1), expected + 1])
        .collect();
    depths.sort_by_key(|depth| depth.abs_diff(expected));
    let fits = |&depth: &u64| {
        outputs
            .iter()
            .all(|it| best(it.board, depth) == Some(it.printed))
    };
    let actual = depths.into_iter().find(fits)?;
    Some(Explanation::of_rule(
        if actual < expected {
            "search-too-shallow"
        } else {
            "search-too-deep"
        },
        format!("Every output fits a search to a depth of {actual}, not {expected}"),
        "Check at which depth the search stops, and whether it looks at the last board.",
    ))
}

fn wrong_slide(outputs: &[Output], depth: u64) -> Option<Diagnosis> {
    let mut fitting = model::with_one_bug();
    // A search that tries all four swipes is no worse for mixing up their names.
    fitting.retain(|rules| slide_of(rules).is_some());
    let mut compared = 0;
    for Output { board, printed, .. } in outputs {
        let max_boards = MAX_CELLS / (board.rows() * board.columns());
        let best =
            |rules: &Rules| Some((*rules, rules.search(board, depth, Tile::MAX, max_boards)?));
        let Some(tiles) = fitting.iter().map(best).collect::<Option<Vec<_>>>() else {
            break;
        };
        let fits = tiles
            .into_iter()
            .filter(|(_, tile)| *printed == tile.value().into());
        fitting = fits.map(|(rules, _)| rules).collect();
        compared += 1;
    }
    if fitting.is_empty() || outputs[..compared].iter().all(|it| it.printed == it.right) {
        return None;
    }
    let note = (compared < outputs.len()).then(|| {
        let boards = counted(outputs.len() - compared, "large board");
        format!("searching under the bug would take too long on {boards}, whose outputs were not compared with it")
    });
    let findings = match never_tried(&fitting) {
        Some(finding) => vec![finding],
        None => model::findings(&fitting, &[], &Direction::ALL),
    };
    Some(Diagnosis {
        findings,
        notes: Vec::from_iter(note),
        ..Diagnosis::default()
    })
}

/// To a search, a swipe that moves nothing is one that it never tries.
fn never_tried(fitting: &[Rules]) -> Option<Explanation> {
    let stuck = fitting
        .iter()
        .find(|rules| slide_of(rules) == Some(WrongSlide::Nothing))?;
    let untried: Vec<_> = Direction::ALL
        .into_iter()
        .filter(|&own| is_wrong_in(stuck, own))
        .collect();
    let finding = Explanation::of_rule(
        "direction-never-tried",
        format!(
            "Every output fits a search that never tries {}",
            letters(&untried)
        ),
        "Check that the search tries all four swipes, and that each changes the board.",
    );
    Some(Explanation {
        swipes: untried.into_iter().map(Direction::letter).collect(),
        ..finding
    })
}

fn symptoms(outputs: &[Output]) -> Vec<Explanation> {
    let mut findings = Vec::new();
    let mut low = outputs
        .iter()
        .filter(|output| output.printed < output.right)
        .peekable();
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
