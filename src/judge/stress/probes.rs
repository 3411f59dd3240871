//! The cases that are sent after a failure, so that the diagnosis sees its cause in small.
//!
//! They are one list, which is made before any of them is sent.

use std::collections::HashSet;

use super::input::with_padding;
use super::runner::{Budget, Runner};
use super::shrink;
use super::trial::FailingInput;
use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::diagnosis::Verdict;
use crate::judge::format::{BoardFormat, Format, Puzzle};
use crate::judge::generate::{Plan, lay_out};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Count;

const MAX_TIMEOUTS: usize = 2;
/// Each case that breaks a batch takes several starts to find, so only so many are looked for.
const MAX_BROKEN_BATCHES: usize = 6;
const LOWEST_LEVELS: usize = 12;
const OTHER_SIZES: usize = 4;
/// Of the shrunk case, at most so many swipes and lines are tried by themselves.
const SWIPES_OF_THE_FAILURE: usize = 8;
const LINES_OF_THE_FAILURE: usize = 4;
/// A `P` is tried on at most so many cells.
const CELLS_TO_PUT: usize = 16;
/// A program may lose a few operations at either end of its input, so a `P` is tried on each of
/// the last few places, and otherwise before those.
const LAST_PLACES: usize = 3;
/// The place of a `P` that is neither the first operation nor among the last.
const SAFE_PLACE: usize = 1;
/// An input of `P`s has those places, and one more between them.
const PUTS_IN_AN_INPUT: u64 = (SAFE_PLACE + 2 + LAST_PLACES) as u64;
/// A start board that is made for the `P`s has at most so many different tiles.
const TILES_OF_A_START: usize = 3;

/// Shrinking and probing together get twice the starts that shrinking could have had.
pub(super) fn send(
    runner: &mut Runner,
    shrunk: &FailingInput,
    starts_spent: usize,
) -> Result<(), Diagnostic> {
    if !runner.format.has_standard_rule() {
        return Ok(());
    }
    let budget = Budget {
        starts: (2 * shrink::max_starts(runner.format)).saturating_sub(starts_spent),
        timeouts: MAX_TIMEOUTS,
    };
    runner.begin("probing", budget);

    let mut probes = all_probes(runner.plan, shrunk);
    probes.retain(|probe| runner.padded(probe).is_some());
    let format = runner.format;
    let is_batched = runner.capacity > 1;
    let mut broken_batches = 0;
    // Padded cases may be very long, so each is padded only when it is due.
    let padded = probes
        .iter()
        .filter_map(|probe| with_padding(format, probe));
    runner.run_each(padded, |output| {
        broken_batches += usize::from(is_batched && !output.verdict.is_answer());
        broken_batches < MAX_BROKEN_BATCHES
    })
}

fn all_probes(plan: &Plan, shrunk: &FailingInput) -> Vec<Case> {
    let format = &plan.format;
    match (&format.puzzle, &shrunk.cases[shrunk.first_doubtful()]) {
        (Puzzle::Board(limits), Case::Board(failed)) => {
            let replays = for_board(plan, limits, failed, shrunk.trial.verdict);
            replays.into_iter().map(Case::Board).collect()
        }
        (_, Case::Keypad(keypad, count)) => {
            let levels = format.length.clone().take(LOWEST_LEVELS);
            let counts = levels.map(|level| Count {
                level,
                ..count.clone()
            });
            counts
                .map(|count| Case::Keypad(keypad.clone(), count))
                .collect()
        }
        (Puzzle::Keypad { .. }, Case::Board(_)) => Vec::new(),
    }
}

fn for_board(plan: &Plan, limits: &BoardFormat, failed: &Replay, verdict: Verdict) -> Vec<Replay> {
    let format = &plan.format;
    let patterns = plan.probes().into_iter().filter_map(|case| match case {
        Case::Board(replay) => Some(replay),
        Case::Keypad(..) => None,
    });
    let like_the_failure = like_the_failure(format, limits, failed);

    let mut replays = single_puts(format, limits);
    // Cases like a crash would crash too, and use up the budget before anything is answered.
    if verdict.is_answer() {
        replays.extend(like_the_failure.into_iter().chain(patterns));
    } else {
        replays.extend(patterns.chain(like_the_failure));
    }
    replays.extend(small_sizes(format, limits));

    let mut known = HashSet::from([failed.clone()]);
    let mut probes = Vec::new();
    for replay in replays {
        // The board before a swipe is known only if the program shows what earlier swipes gave.
        for probe in [up_to_previous_swipe(&replay), Some(replay)]
            .into_iter()
            .flatten()
        {
            if known.insert(probe.clone()) {
                probes.push(probe);
            }
        }
    }
    probes
}

/// The replay up to the last swipe before its final operation, if there is one.
fn up_to_previous_swipe(replay: &Replay) -> Option<Replay> {
    let (_, earlier) = replay.operations.split_last()?;
    let previous = earlier.iter().rposition(|operation| operation.is_swipe())?;
    Some(replay.prefix(previous + 1))
}

/// The failure up to each of its last swipes; then the board of its last swipe in every direction;
/// and then the lines of that board in every row or column. These tell where the fault is.
fn like_the_failure(format: &Format, limits: &BoardFormat, failed: &Replay) -> Vec<Replay> {
    let mut swipes = Vec::new();
    for (index, operation) in failed.operations.iter().enumerate() {
        if let Operation::Swipe(direction) = *operation {
            swipes.push((index, direction));
        }
    }
    let last_swipes = swipes.iter().rev().take(SWIPES_OF_THE_FAILURE);
    let mut replays: Vec<Replay> = last_swipes
        .map(|(index, _)| failed.prefix(index + 1))
        .collect();
    let Some(&(index, own_direction)) = swipes.last() else {
        return replays;
    };

    let lines = lines_of(failed.prefix(index).end().board, own_direction);
    let mut contents = vec![lines.clone()];
    let with_tiles = lines
        .iter()
        .filter(|line| !line.iter().all(|tile| tile.is_empty()));
    for line in with_tiles.take(LINES_OF_THE_FAILURE) {
        contents.push(vec![line.clone(); lines.len()]);
    }
    for content in contents {
        for &direction in &format.swipes {
            let board = board_of(&content, direction);
            replays.extend(lay_out(format, limits, &board, direction));
        }
    }
    replays
}

/// The rows or columns of a board, each from the edge that `direction` points to.
fn lines_of(mut board: Board, direction: Direction) -> Vec<Vec<Tile>> {
    let mut lines = Vec::new();
    board.change_lines(direction, |line| lines.push(line.to_vec()));
    lines
}

fn board_of(lines: &[Vec<Tile>], direction: Direction) -> Board {
    let size = if direction.is_horizontal() {
        (lines.len(), lines[0].len())
    } else {
        (lines[0].len(), lines.len())
    };
    Board::from_lines(size, direction, lines)
}

/// A full board of each of the smallest sizes, for a program that is written for one size.
fn small_sizes(format: &Format, limits: &BoardFormat) -> Vec<Replay> {
    if !limits.size.varies() {
        return Vec::new();
    }
    let sizes = limits.size.all().into_iter().take(OTHER_SIZES);
    sizes
        .filter_map(|size| {
            let full = limits.start_of(size).mapped(|_| limits.min_tile());
            lay_out(format, limits, &full, format.swipes[0])
        })
        .collect()
}

/// Inputs without a swipe. They repeat a `P` that changes nothing, and have at most one other: on
/// each cell in turn, or at an end of the input.
fn single_puts(format: &Format, limits: &BoardFormat) -> Vec<Replay> {
    if !format.allows_puts() {
        return Vec::new();
    }
    let start = start_for_puts(format, limits);
    let length = PUTS_IN_AN_INPUT.clamp(*format.length.start(), *format.length.end());
    let length = to_usize(length);
    let fillers = fillers(&start, limits);
    let repeating = |filler| Replay {
        start: start.clone(),
        operations: vec![filler; length],
    };
    let with_put = |place: usize, put| {
        let mut replay = repeating(fillers[0]);
        replay.operations[place.min(length - 1)] = put;
        replay
    };

    let mut replays: Vec<Replay> = fillers.iter().copied().map(repeating).collect();
    let cells: Vec<_> = start.cells().collect();
    for &(cell, held) in cells.iter().step_by(cells.len().div_ceil(CELLS_TO_PUT)) {
        replays.push(with_put(
            SAFE_PLACE,
            Operation::Put(cell, other_tile(held, limits)),
        ));
    }
    // A tile of several digits, or a large one, may be read wrongly.
    let (corner, in_corner) = cells[0];
    for value in [16, 128, Tile::MAX.value()] {
        let tile = Tile::new(value).unwrap_or(Tile::MAX).min(limits.max_tile);
        replays.push(with_put(SAFE_PLACE, Operation::Put(corner, tile)));
    }
    let change = Operation::Put(corner, other_tile(in_corner, limits));
    replays.push(with_put(0, change));
    for back in 1..=LAST_PLACES {
        replays.push(with_put(length.saturating_sub(back), change));
    }
    replays
}

/// The format's start board or, if each case has its own, one that is empty below its diagonal.
fn start_for_puts(format: &Format, limits: &BoardFormat) -> Board {
    if !format.varies_start() {
        return limits.start.clone();
    }
    let tiles = limits.tiles();
    let cells = limits.start.cells().map(|(cell, _)| {
        if cell.column() < cell.row() {
            Tile::EMPTY
        } else {
            tiles[(cell.row() + cell.column()) % tiles.len().min(TILES_OF_A_START)]
        }
    });
    Board::new(limits.start.columns(), cells.collect())
}

/// Two `P`s to fill an input with, so that each leaves the other's cell to be seen. The best keep
/// their cell as it is, even for a program that takes the row for the column.
fn fillers(start: &Board, limits: &BoardFormat) -> Vec<Operation> {
    let mut cells: Vec<_> = start.cells().collect();
    cells.sort_by_key(|&(cell, held)| {
        let is_on_diagonal = cell.row() == cell.column();
        (!limits.could_place(held), !is_on_diagonal, held)
    });
    let best = cells.into_iter().take(2);
    best.map(|(cell, held)| Operation::Put(cell, held.clamp(limits.min_tile(), limits.max_tile)))
        .collect()
}

/// A small tile that differs from this one, if the format has two.
fn other_tile(held: Tile, limits: &BoardFormat) -> Tile {
    let smallest = limits.min_tile();
    if held == smallest {
        smallest.doubled().min(limits.max_tile)
    } else {
        smallest
    }
}
