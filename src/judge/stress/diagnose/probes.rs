//! The inputs that show what a solution does with one `P`, or with one swipe of a chosen board.

use std::ops::ControlFlow;

use super::frame::{Ends, Frame};
use super::patterns;
use super::reader::Reader;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::format::{BoardFormat, Format};
use crate::judge::stress::observation::SeenLine;
use crate::judge::stress::runner::{KEPT_REPEATS, Runner, Stage};
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::Diagnostic;

/// A direction is given up after this many timeouts, or after as many batches without an answer.
const MAX_FAILURES: usize = 2;

/// Brings a solution to chosen boards, working around what is known to be wrong with it.
pub(super) struct Prober<'a> {
    limits: &'a BoardFormat,
    frame: &'a Frame,
    /// Where the input has no board: plays, each with the board that the solution makes of it.
    /// `P`s then lay out a probe, but cannot empty a cell, so the plays merge all tiles into a corner.
    bases: Vec<(Vec<Operation>, Board)>,
}

/// Sends the replays that are within the limits of the format.
pub(super) fn send(
    runner: &mut Runner,
    replays: impl IntoIterator<Item = Replay>,
) -> Result<(), Diagnostic> {
    let cases = replays.into_iter().filter_map(|replay| runner.padded(&Case::Board(replay)));
    let cases: Vec<_> = cases.collect();
    runner.announce(Stage::Probing, cases.len());
    runner.each(cases.into_iter(), |_, _| ControlFlow::Continue(()))
}

/// Inputs that repeat one `P` and have at most one other: at an end, or on each cell in turn.
pub(super) fn puts(format: &Format, limits: &BoardFormat) -> Vec<Replay> {
    const CELLS: usize = 16;
    let tile = |bits| Tile::with_bits(bits).min(limits.max_tile);
    let other_than = |held| if held == tile(2) { tile(3) } else { tile(2) };
    // A made-up board has full and empty cells, and is not symmetric.
    let made_up = |(cell, _): (Cell, Tile)| match cell.column() < cell.row() {
        true => Tile::EMPTY,
        false => tile([2, 3, 5][(cell.row() + cell.column()) % 3]),
    };
    let mut start = limits.start.clone();
    if format.varies_start() {
        start = Board::new(start.columns(), start.cells().map(made_up).collect());
    }

    let mut cells: Vec<_> = start.cells().collect();
    let count = cells.len().min(CELLS);
    let spread = (0..count).map(|nth| cells[nth * (cells.len() - 1) / (count - 1).max(1)]);
    let mut samples: Vec<_> =
        spread.map(|(cell, held)| Operation::Put(cell, other_than(held))).collect();
    samples.extend([5, 8, 64].map(|bits| Operation::Put(cells[0].0, tile(bits))));
    cells.sort_by_key(|&(cell, held)| {
        (!limits.could_place(held), cell.row() != cell.column(), held)
    });
    let filler = |&(cell, held): &(Cell, Tile)| {
        Operation::Put(cell, if limits.could_place(held) { held } else { tile(2) })
    };
    let fillers: Vec<_> = cells.iter().take(3).map(filler).collect();

    let length = (KEPT_REPEATS as u64 + 2).clamp(*format.length.start(), *format.length.end());
    let length = usize::try_from(length).unwrap_or(usize::MAX);
    let with = |filler, other: Option<(usize, Operation)>| {
        let mut operations = vec![filler; length];
        if let Some((place, other)) = other {
            operations[place.min(length - 1)] = other;
        }
        Replay { start: start.clone(), operations }
    };
    // The last cell of the order is empty, if any is.
    let (cell, held) = cells[cells.len() - 1];
    let ends = (1..KEPT_REPEATS).map(|back| length.saturating_sub(back)).chain([0]);
    let others = ends.map(|place| (place, Operation::Put(cell, other_than(held))));
    let others = samples.into_iter().map(|put| (1, put)).chain(others);
    let plain = fillers.iter().map(|&filler| with(filler, None));
    plain.chain(others.map(|other| with(fillers[0], Some(other)))).collect()
}

impl<'a> Prober<'a> {
    pub fn new(
        runner: &mut Runner,
        reader: &Reader,
        limits: &'a BoardFormat,
        frame: &'a Frame,
    ) -> Result<Self, Diagnostic> {
        let (format, mut prober) = (runner.format(), Self { limits, frame, bases: Vec::new() });
        if format.varies_start() {
            return Ok(prober);
        }
        let start = frame.start.as_ref().unwrap_or(&limits.start);
        prober.bases.push((Vec::new(), start.clone()));
        if start.max() == 0 || !format.answer.has_board() {
            return Ok(prober);
        }
        let corners = [Direction::Left, Direction::Right]
            .into_iter()
            .flat_map(|across| [Direction::Up, Direction::Down].map(|along| [across, along]));
        let plays = corners.map(|corner| {
            let swipes: Vec<_> =
                corner.into_iter().filter(|it| format.swipes.contains(it)).collect();
            clearing(start, &swipes, Tile::with_bits(2).min(limits.max_tile))
        });
        let plays = plays.filter_map(|play| {
            let replay = prober.aimed(format, limits.start.clone(), play.clone());
            Some((play, runner.padded(&Case::Board(replay))?))
        });
        let (plays, cases): (Vec<_>, Vec<_>) = plays.unzip();
        runner.each(cases.into_iter(), |index, trial| {
            let sample = reader.samples(std::slice::from_ref(trial)).pop();
            let board = sample.and_then(|sample| sample.outcome.ok()?.board(start.columns()));
            prober.bases.extend(board.map(|board| (plays[index].clone(), board)));
            ControlFlow::Continue(())
        })?;
        Ok(prober)
    }

    /// Whether nearly every board can be laid out.
    pub fn reaches_all(&self) -> bool {
        let is_nearly_empty = self.bases.iter().any(|(_, board)| board.tile_count() <= 1);
        self.bases.is_empty() || (is_nearly_empty && !self.frame.put.keeps_tile)
    }

    /// Tries every pattern of a line, and gives the directions in which all the probes ran.
    pub fn sweep(&self, runner: &mut Runner) -> Result<Vec<Direction>, Diagnostic> {
        let (format, BoardFormat { start, max_tile, .. }) = (runner.format(), self.limits);
        let (mut complete, mut probes) = (format.swipes.clone(), Vec::new());
        for &direction in &format.swipes {
            let boards = patterns::boards(start, direction, &format.swipes, *max_tile);
            for (turn, board) in boards.iter().enumerate() {
                let replay = self.replays(format, board, direction).swap_remove(0);
                if runner.padded(&Case::Board(replay.clone())).is_some() {
                    probes.push((turn, direction, replay));
                } else {
                    complete.retain(|&other| other != direction);
                }
            }
        }
        // The directions take turns, in case the budget runs out.
        probes.sort_by_key(|&(turn, ..)| turn);

        let (is_batched, mut failures) = (runner.capacity() > 1, [0; 4]);
        runner.announce(Stage::Probing, probes.len());
        while !probes.is_empty() && runner.may_start() {
            let mut tried = 0;
            let cases = probes.iter().map_while(|(.., replay)| format.padded(replay));
            runner.each(cases.map(Case::Board), |index, trial| {
                tried = index + 1;
                let is_costly = if is_batched {
                    !trial.verdict.has_shape()
                } else {
                    trial.verdict == Verdict::Timeout
                };
                failures[probes[index].1 as usize] += usize::from(is_costly);
                if is_costly { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            probes.drain(..tried);
            probes.retain(|&(_, direction, _)| failures[direction as usize] < MAX_FAILURES);
        }
        complete.retain(|&own| {
            failures[own as usize] < MAX_FAILURES && probes.iter().all(|probe| probe.1 != own)
        });
        Ok(complete)
    }

    /// The line by itself, and in every row or column after each of the plays.
    pub fn isolating(&self, format: &Format, line: &SeenLine) -> Vec<Replay> {
        let (lines, direction) = (line.observation.lines(), line.observation.direction);
        let mut replays = self.replays(format, &lines.alone(&line.tiles, line.index), direction);
        replays.truncate(1);
        if line.actual.is_some() {
            replays.extend(self.replays(format, &lines.everywhere(&line.tiles), direction));
        }
        replays
    }

    /// The ways to swipe a board, from the one that leaves the fewest other tiles on it.
    fn replays(&self, format: &Format, board: &Board, direction: Direction) -> Vec<Replay> {
        let swipe = Operation::Swipe(direction);
        if format.varies_start() {
            return vec![self.aimed(format, board.clone(), vec![swipe])];
        }
        let mut bases: Vec<_> =
            self.bases.iter().filter(|it| it.1.size() == board.size()).collect();
        bases.sort_by_key(|(_, base)| {
            let left = base.cells().zip(board.cells());
            left.filter(|((_, held), (_, wanted))| wanted.is_empty() && !held.is_empty()).count()
        });
        let replay = |(play, base): &(Vec<_>, Board)| {
            let new =
                board.cells().filter(|&(cell, it)| !it.is_empty() && base.get(cell) != Some(it));
            let puts = new.map(|(cell, tile)| Operation::Put(cell, tile));
            let operations = play.iter().copied().chain(puts).chain([swipe]).collect();
            self.aimed(format, self.limits.start.clone(), operations)
        };
        bases.into_iter().map(replay).collect()
    }

    /// The replay that makes the solution carry out just these operations.
    fn aimed(&self, format: &Format, start: Board, mut operations: Vec<Operation>) -> Replay {
        for operation in &mut operations {
            if let Operation::Put(cell, _) = operation {
                *cell = self.frame.put.target(*cell);
            }
        }
        let mut replay = Replay { start, operations };
        let spare = format.padding(&replay);
        match self.frame.ends {
            Ends::FirstIgnored => replay.operations.insert(0, spare),
            Ends::LastIgnored(count) => replay.operations.extend(vec![spare; count]),
            Ends::Right | Ends::LastRepeated => {}
        }
        replay
    }
}

/// Makes all tiles equal and swipes, until no more of them merge.
fn clearing(start: &Board, swipes: &[Direction], equal: Tile) -> Vec<Operation> {
    let (mut game, mut operations) = (Game::new(start.clone()), Vec::new());
    loop {
        let (before, done) = (game.board.empty_cells(), operations.len());
        for &direction in swipes {
            let others = game.board.cells().filter(|&(_, tile)| !tile.is_empty() && tile != equal);
            let round = others.map(|(cell, _)| Operation::Put(cell, equal));
            let round: Vec<_> = round.chain([Operation::Swipe(direction)]).collect();
            game.apply_all(&round).expect("the cells are on the board, and the tiles are small");
            operations.extend(round);
        }
        if game.board.empty_cells() == before {
            operations.truncate(done);
            return operations;
        }
    }
}
