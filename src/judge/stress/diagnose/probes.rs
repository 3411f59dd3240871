//! Probing a solution: what it does with one `P`, and with one swipe of a chosen board.

use std::collections::{BTreeSet, HashSet};

use super::frame::Frame;
use super::frame_finding::failing_put;
use super::layer::Layer;
use super::line::{LARGEST_PATTERN_TILE, Lines};
use super::observation::{Observation, SeenLine, lines};
use super::reader::Reader;
use super::{patterns, rule};
use crate::board::{Board, Cell, Direction, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::format::{BoardFormat, Format};
use crate::judge::stress::explanation::letters;
use crate::judge::stress::record::KEPT_REPEATS;
use crate::judge::stress::runner::Runner;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::Diagnostic;

/// A direction is given up after this many timeouts, or after as many batches without an answer.
const MAX_FAILURES: usize = 2;
/// So many other sizes are tried if the probes of the usual one all pass.
const OTHER_SIZES: usize = 4;

/// What the probes have covered.
#[derive(Default)]
pub(super) struct Coverage {
    pub has_puts: bool,
    /// The directions in which every pattern of a line was tried, and its result shown.
    pub complete: Vec<Direction>,
    /// Whether a probe of the swipes failed, and was tried in every direction.
    pub has_failed: bool,
    /// What was left out.
    pub note: Option<String>,
}

pub(super) fn probe(
    runner: &mut Runner,
    reader: &Reader,
    limits: &BoardFormat,
) -> Result<Coverage, Diagnostic> {
    let (format, mut coverage) = (runner.format, Coverage::default());
    if !runner.options.probes || *format.length.end() == 0 {
        return Ok(coverage);
    }
    coverage.has_puts = format.allows_puts() && send(runner, puts(format, limits))? > 0;
    let samples = reader.samples(&runner.record.trials);
    let frames = Frame::fitting(&samples, format.varies_start());
    let Some(frame) = frames.first().filter(|_| failing_put(&samples).is_none()) else {
        let note = "the swipes were not probed, since the program is wrong before any swipe";
        return Ok(Coverage {
            note: Some(note.to_owned()),
            ..coverage
        });
    };

    let layer = Layer::new(runner, reader, limits, frame)?;
    let (before, mut lacking) = (runner.record.trials.len(), Vec::new());
    for &direction in &format.swipes {
        let boards = patterns::boards(Lines::of(&limits.start, direction), limits.max_tile);
        let replays = boards
            .iter()
            .map(|board| layer.replays(board, direction).swap_remove(0));
        let is_complete = send(runner, replays.collect())? == boards.len();
        if is_complete {
            &mut coverage.complete
        } else {
            &mut lacking
        }
        .push(direction);
    }
    coverage.note = if runner.record.trials.len() == before && runner.may_start() {
        Some("the swipes were not probed, since no input of this format is a chosen board and one swipe".into())
    } else if !reader.answer.has_board() {
        coverage.complete.clear();
        Some("the answer holds no `{board}`, so single lines could not be checked".into())
    } else if !layer.reaches_all() {
        coverage.complete.clear();
        Some(
            "the program could not be brought to every board, so some lines were not probed".into(),
        )
    } else if !lacking.is_empty() {
        Some(format!(
            "not every probe of {} could be run",
            letters(&lacking)
        ))
    } else {
        let is_limited = limits.max_tile.bits() < LARGEST_PATTERN_TILE;
        is_limited.then(|| {
            format!(
                "lines with a tile above {} were not probed",
                limits.max_tile
            )
        })
    };

    let has_failed = |runner: &Runner| {
        runner.record.trials[before..]
            .iter()
            .any(|it| !reader.read(it).is_right())
    };
    let has_failed_sweep = has_failed(runner);
    let seen = frame.observations(&reader.samples(&runner.record.trials));
    let mut again = Vec::new();
    for line in format
        .swipes
        .iter()
        .flat_map(|&direction| examples(&seen, direction))
    {
        // A line that only a case got wrong has yet to be tried in the other directions.
        let own = [line.observation.direction];
        let directions = if has_failed_sweep {
            &own
        } else {
            &format.swipes[..]
        };
        again.extend(
            directions
                .iter()
                .flat_map(|&direction| layer.isolating(&line, direction)),
        );
    }
    let has_run_all = again.len() == send(runner, again)?;
    coverage.has_failed = has_failed_sweep || (has_run_all && has_failed(runner));
    if !has_failed_sweep {
        let others = limits
            .size
            .all()
            .into_iter()
            .filter(|&size| size != limits.size.usual());
        send_sizes(runner, limits, others.take(OTHER_SIZES))?;
    }
    Ok(coverage)
}

/// Sends one swipe of a full board of each of these sizes, if the input has a board.
pub(super) fn send_sizes(
    runner: &mut Runner,
    limits: &BoardFormat,
    sizes: impl Iterator<Item = (usize, usize)>,
) -> Result<usize, Diagnostic> {
    let swipe = Operation::Swipe(runner.format.swipes[0]);
    let full = |size| limits.start_of(size).mapped(|_| limits.min_tile());
    send(
        runner,
        sizes
            .map(|size| Replay {
                start: full(size),
                operations: vec![swipe],
            })
            .collect(),
    )
}

/// Sends those of the replays that are within the limits of the format, and says how many ran.
pub(super) fn send(runner: &mut Runner, mut replays: Vec<Replay>) -> Result<usize, Diagnostic> {
    // Padded cases may be very long, so only one is held at a time.
    replays.retain(|replay| runner.padded(&Case::Board(replay.clone())).is_some());
    let (format, is_batched) = (runner.format, runner.capacity > 1);
    let (mut sent, mut failures) = (0, 0);
    runner.each(
        replays
            .iter()
            .filter_map(|it| format.padded(it))
            .map(Case::Board),
        |trial| {
            let is_costly =
                trial.verdict == Verdict::Timeout || (is_batched && !trial.verdict.has_shape());
            sent += 1;
            failures += usize::from(is_costly);
            failures < MAX_FAILURES
        },
    )?;
    Ok(sent)
}

/// The lines that are worth trying by themselves: the simplest few of those that were only ever in
/// a run that gave no answer, and the simplest with each symptom that no rule explains.
fn examples(seen: &[Observation], direction: Direction) -> Vec<SeenLine<'_>> {
    const SUSPECTS: usize = 4;
    let mut all: Vec<_> = lines(seen, direction).collect();
    all.sort_by_cached_key(SeenLine::complexity);
    let (mut answered, mut suspects): (Vec<_>, Vec<_>) = all
        .into_iter()
        .partition(|it| it.observation.outcome.is_ok());
    let mut known: HashSet<_> = answered.iter().map(|line| line.tiles.clone()).collect();
    suspects.retain(|line| known.insert(line.tiles.clone()));
    suspects.truncate(SUSPECTS);
    let (has_rule, mut symptoms) = (rule::fitting(seen, direction).is_some(), BTreeSet::new());
    answered.retain(|line| !has_rule && line.is_wrong() && symptoms.insert(line.symptom()));
    [answered, suspects].concat()
}

/// Inputs that repeat one `P` and have at most one other: at an end, or on each cell in turn.
fn puts(format: &Format, limits: &BoardFormat) -> Vec<Replay> {
    const CELLS: usize = 16;
    let tile = |bits| Tile::with_bits(bits).min(limits.max_tile);
    let other_than = |held| if held == tile(2) { tile(3) } else { tile(2) };
    // A made-up board has full and empty cells, and is not symmetric.
    let made_up = |(cell, _): (Cell, Tile)| {
        let bits = [2, 3, 5][(cell.row() + cell.column()) % 3];
        if cell.column() < cell.row() {
            Tile::EMPTY
        } else {
            tile(bits)
        }
    };
    let mut start = limits.start.clone();
    if format.varies_start() {
        start = Board::new(start.columns(), start.cells().map(made_up).collect());
    }

    let mut cells: Vec<_> = start.cells().collect();
    let count = cells.len().min(CELLS);
    let spread = (0..count).map(|nth| cells[nth * (cells.len() - 1) / (count - 1).max(1)]);
    let mut samples: Vec<_> = spread
        .map(|(cell, held)| Operation::Put(cell, other_than(held)))
        .collect();
    samples.extend([5, 8, 64].map(|bits| Operation::Put(cells[0].0, tile(bits))));
    cells.sort_by_key(|&(cell, held)| {
        (!limits.could_place(held), cell.row() != cell.column(), held)
    });
    let filler = |&(cell, held): &(Cell, Tile)| {
        Operation::Put(
            cell,
            if limits.could_place(held) {
                held
            } else {
                tile(2)
            },
        )
    };
    let fillers: Vec<_> = cells.iter().take(3).map(filler).collect();

    let length =
        to_usize((KEPT_REPEATS as u64 + 2).clamp(*format.length.start(), *format.length.end()));
    let with = |filler, other: Option<(usize, Operation)>| {
        let mut operations = vec![filler; length];
        if let Some((place, other)) = other {
            operations[place.min(length - 1)] = other;
        }
        Replay {
            start: start.clone(),
            operations,
        }
    };
    // The last cell of the order is empty, if any is.
    let (cell, held) = cells[cells.len() - 1];
    let ends = (1..KEPT_REPEATS)
        .map(|back| length.saturating_sub(back))
        .chain([0]);
    let others = ends.map(|place| (place, Operation::Put(cell, other_than(held))));
    let others = samples.into_iter().map(|put| (1, put)).chain(others);
    let plain = fillers.iter().map(|&filler| with(filler, None));
    plain
        .chain(others.map(|other| with(fillers[0], Some(other))))
        .collect()
}
