//! Checking what is not a swipe: the start board, `P`, and whether every operation is carried out.

use super::model::Model;
use crate::board::{Board, Cell, Operation, Tile};
use crate::judge::bugs::{PutRule, Rules};
use crate::judge::generate::{BoardPlan, Case, Plan, Replay};
use crate::judge::stress::Verdict;
use crate::judge::stress::finding::{CellDifference, Finding, differences};
use crate::judge::stress::parsed_output::{PrintedNumber, RunResult};
use crate::judge::stress::runner::Runner;
use crate::language::diagnostic::Diagnostic;

pub(super) struct Parts {
    pub findings: Vec<Finding>,
    pub model: Model,
    /// Whether the model accounts for all the findings.
    pub is_modelled: bool,
}

/// Its inputs repeat a filler, a `P` that changes at most one cell, and differ in one other `P`.
struct Checker<'a> {
    runner: &'a Runner<'a>,
    board_plan: &'a BoardPlan,
    start: Board,
    fillers: Vec<(Cell, Tile)>,
    length: usize,
    parts: Parts,
}

impl Parts {
    pub fn unchecked() -> Self {
        Self { findings: Vec::new(), model: Model::correct(), is_modelled: true }
    }

    /// `may_overwrite` tells whether a `P` onto a full cell is something that the solution must handle.
    pub fn check(
        runner: &Runner,
        board_plan: &BoardPlan,
        may_overwrite: bool,
    ) -> Result<Self, Diagnostic> {
        let plan = runner.plan;
        let start = start_board(plan, board_plan);
        let mut cells: Vec<_> = start.cells().collect();
        let is_usable = |tile| board_plan.could_place(tile);
        cells.sort_by_key(|&(cell, tile)| (!is_usable(tile), cell.row() != cell.column(), tile));
        let filler =
            |(cell, tile)| (cell, if is_usable(tile) { tile } else { smallest(board_plan) });
        let fillers = cells.into_iter().take(3).map(filler).collect();
        let length = (*plan.length.start()).max(2).min(*plan.length.end());
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        let mut checker =
            Checker { runner, board_plan, start, fillers, length, parts: Self::unchecked() };

        match checker.run(0, None)?.1 {
            Ok(_) => {
                checker.check_start()?;
                checker.check_ends()?;
                checker.check_puts(may_overwrite)?;
            }
            Err(_) if !may_overwrite => {}
            Err(verdict) => {
                checker.parts.is_modelled = false;
                let (cell, tile) = checker.fillers[0];
                let finding = Finding::PutFails(Operation::Put(cell, tile), verdict);
                checker.parts.findings.push(finding);
            }
        }
        Ok(checker.parts)
    }
}

impl Checker<'_> {
    /// Runs one of the fillers, with another operation in some place.
    fn run(
        &self,
        filler: usize,
        other: Option<(usize, Operation)>,
    ) -> Result<(Replay, RunResult), Diagnostic> {
        let (cell, tile) = self.fillers[filler];
        let mut operations = vec![Operation::Put(cell, tile); self.length];
        if let Some((place, operation)) = other {
            operations[place] = operation;
        }
        let replay = Replay { start: self.start.clone(), operations };
        let trial = self.runner.run(Case::Board(replay.clone()))?;
        Ok((replay, trial.outcome(&self.runner.plan.format)))
    }

    /// A cell is wrong from the start if it has the same wrong value whichever other cell is set.
    fn check_start(&mut self) -> Result<(), Diagnostic> {
        let mut runs = Vec::new();
        for filler in 0..self.fillers.len() {
            if let Some(cells) = self.run(filler, None)?.1.ok().and_then(|parsed| parsed.cells) {
                runs.push((self.fillers[filler].0, differences(&self.start, &cells)));
            }
        }
        let is_always_so = |difference: &CellDifference| {
            let mut elsewhere = runs.iter().filter(|(set, _)| *set != difference.cell);
            elsewhere.clone().count() > 1 && elsewhere.all(|(_, all)| all.contains(difference))
        };
        let mut wrong: Vec<_> =
            runs.iter().flat_map(|(_, all)| all.clone()).filter(is_always_so).collect();
        wrong.sort_by_key(|difference| difference.cell);
        wrong.dedup();
        if wrong.is_empty() {
            return Ok(());
        }
        let mut start = self.start.clone();
        for difference in &wrong {
            match (start.get_mut(difference.cell), as_tile(difference.actual)) {
                (Some(held), Some(tile)) if !self.runner.plan.varies_start() => *held = tile,
                _ => self.parts.is_modelled = false,
            }
        }
        self.parts.model.start = Some(start).filter(|_| self.parts.is_modelled);
        self.parts.findings.push(Finding::Start(wrong));
        Ok(())
    }

    /// Moves one `P` through the input, to see in which places it has an effect.
    fn check_ends(&mut self) -> Result<(), Diagnostic> {
        let cells = self.start.cells().filter(|&(cell, _)| cell != self.fillers[0].0);
        let target =
            cells.min_by_key(|&(cell, tile)| (!tile.is_empty(), cell.row() != cell.column()));
        let (Some((cell, held)), last @ 1..) = (target, self.length - 1) else { return Ok(()) };
        let put = Operation::Put(cell, other_than(held, self.board_plan));
        let without = self.run(0, None)?.1;
        let acts = |place| Ok::<_, Diagnostic>(self.run(0, Some((place, put)))?.1 != without);

        let ignores_first = !acts(0)?;
        let (mut acting, mut ignored) = (usize::from(ignores_first), self.length);
        if !acts(acting)? {
            return Ok(());
        }
        if !acts(last)? {
            ignored = last;
            while acting + 1 < ignored {
                let middle = acting.midpoint(ignored);
                *(if acts(middle)? { &mut acting } else { &mut ignored }) = middle;
            }
        }
        let Parts { findings, model, .. } = &mut self.parts;
        (model.ignores_first, model.ignores_last) = (ignores_first.into(), self.length - ignored);
        findings.extend(ignores_first.then_some(Finding::FirstIgnored));
        findings.extend((ignored <= last).then_some(Finding::LastIgnored(model.ignores_last)));
        Ok(())
    }

    fn check_puts(&mut self, may_overwrite: bool) -> Result<(), Diagnostic> {
        if !self.parts.is_modelled {
            return Ok(());
        }
        let model = self.parts.model.clone();
        let place = self.length - 1 - model.ignores_last;
        let (filled, tile) = self.fillers[0];
        let is_fair = |put: &Operation| match *put {
            Operation::Put(cell, _) => {
                (cell != filled || model.ignores_last == 0)
                    && (may_overwrite || self.start.get(cell) == Some(Tile::EMPTY))
            }
            Operation::Swipe(_) => false,
        };
        let samples = sample_puts(&self.start, self.board_plan).into_iter().filter(is_fair);
        let (mut runs, mut failure) = (Vec::new(), None);
        for (number, put) in [Operation::Put(filled, tile)].into_iter().chain(samples).enumerate() {
            match self.run(0, Some((place, put)))? {
                (mut replay, Ok(parsed)) => {
                    // Two of the fillers do what all of them do, and take less memory.
                    replay.operations.drain(place.min(2)..place);
                    runs.push((put, if number == 0 { self.length } else { 1 }, replay, parsed));
                }
                (_, Err(verdict)) => {
                    failure.get_or_insert(Finding::PutFails(put, verdict));
                    if verdict == Verdict::Timeout {
                        break;
                    }
                }
            }
        }
        self.parts.findings.extend(failure);

        let with = |put| Model { rules: Rules { put, ..model.rules }, ..model.clone() };
        let unexplained = |model: Model, bug| {
            let (operation, times, replay, parsed) =
                runs.iter().find(|(.., replay, parsed)| !model.explains(replay, parsed))?;
            let start = model.start.unwrap_or_else(|| replay.start.clone());
            let expected = Replay { start, operations: replay.operations.clone() }.end().board;
            let cells = differences(&expected, parsed.cells.as_ref()?);
            Some(Finding::Put { bug, operation: *operation, times: *times, cells })
        };
        let Some(unnamed) = unexplained(model.clone(), None) else { return Ok(()) };
        let Some(rule) =
            PutRule::WRONG.into_iter().find(|&rule| unexplained(with(rule), None).is_none())
        else {
            self.parts.is_modelled = false;
            self.parts.findings.push(unnamed);
            return Ok(());
        };
        // The example of each bug is a run that the other one alone would not explain.
        let without = [
            PutRule { swaps_row_and_column: false, ..rule },
            PutRule { keeps_tile: false, ..rule },
        ];
        let without = without.into_iter().filter(|&other| other != rule);
        let named =
            without.zip(rule.bugs()).filter_map(|(other, bug)| unexplained(with(other), Some(bug)));
        self.parts.findings.extend(named);
        self.parts.model = with(rule);
        Ok(())
    }
}

/// The board that `P` is tried on. A made-up one has full and empty cells, and is not symmetric.
pub(super) fn start_board(plan: &Plan, board_plan: &BoardPlan) -> Board {
    let start = &board_plan.start;
    if !plan.varies_start() {
        return start.clone();
    }
    let tile = |(cell, _): (Cell, Tile)| {
        let bits = if cell.column() < cell.row() {
            0
        } else {
            [2, 3, 5][(cell.row() + cell.column()) % 3]
        };
        Tile::with_bits(bits).min(board_plan.max_tile)
    };
    Board::new(start.columns(), start.cells().map(tile).collect())
}

/// `P`s that each change a cell: small tiles all over the board, and then large ones.
pub(super) fn sample_puts(start: &Board, board_plan: &BoardPlan) -> Vec<Operation> {
    const CELLS: usize = 16;
    let cells: Vec<_> = start.cells().collect();
    let count = cells.len().min(CELLS);
    let spread = (0..count).map(|nth| cells[nth * (cells.len() - 1) / (count - 1).max(1)]);
    let mut puts: Vec<_> =
        spread.map(|(cell, held)| Operation::Put(cell, other_than(held, board_plan))).collect();
    let (corner, _) = cells[0];
    let mut large = [5, 8].map(|bits| Tile::with_bits(bits).min(board_plan.max_tile)).to_vec();
    large.push(board_plan.max_tile);
    large.dedup();
    puts.extend(large.into_iter().map(|tile| Operation::Put(corner, tile)));
    puts
}

fn smallest(board_plan: &BoardPlan) -> Tile {
    Tile::with_bits(2).min(board_plan.max_tile)
}

fn other_than(held: Tile, board_plan: &BoardPlan) -> Tile {
    let smallest = smallest(board_plan);
    if held == smallest { smallest.doubled().min(board_plan.max_tile) } else { smallest }
}

fn as_tile(printed: PrintedNumber) -> Option<Tile> {
    Tile::new(printed.try_into().ok()?)
}
