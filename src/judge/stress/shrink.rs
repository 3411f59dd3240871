//! Making a failing case small: fewer operations, fewer and smaller tiles, a lower level.

use super::{Solution, Suspects, Trial, Verdict};
use crate::board::{Board, Direction, Operation, Tile};
use crate::judge::generate::{BoardPlan, Case, Plan, Puzzle, Replay, Style};
use crate::language::diagnostic::Diagnostic;
use crate::language::syntax::Count;

/// The budget counts runs and not seconds, so that the result is the same every time.
const BUDGET: usize = 1500;
/// What a run that times out takes from the budget.
const TIMEOUT_COST: usize = BUDGET / 4;
/// Up to here every level is tried, since a wrong count can be right again at the next one.
const LEVELS_TRIED_IN_TURN: u64 = 70;

/// The smallest case found that fails in the same way, and its trial with any padding.
pub(super) fn shrink(
    plan: &Plan,
    solution: Solution,
    suspects: &mut Suspects,
    trial: Trial,
) -> Result<(Case, Trial), Diagnostic> {
    let mut search = Search { plan, solution, suspects, budget: BUDGET, best: trial };
    let small = match (search.best.case.clone(), &plan.puzzle) {
        (Case::Board(best), Puzzle::Board(rules)) => {
            Case::Board(BoardSearch { search: &mut search, rules, best }.shrink()?)
        }
        _ => search.lower_level()?,
    };
    Ok((small, search.best))
}

struct Search<'a> {
    plan: &'a Plan,
    solution: Solution<'a>,
    suspects: &'a mut Suspects,
    budget: usize,
    best: Trial,
}

impl Search<'_> {
    /// Tries a case, and keeps it if it fails as the first did.
    fn fails(&mut self, case: Case) -> Result<bool, Diagnostic> {
        if self.budget == 0 {
            return Ok(false);
        }
        let trial = Trial::run(self.plan, case, self.solution)?;
        self.suspects.confront(self.plan, &trial);
        self.budget = self.budget.saturating_sub(if trial.verdict == Verdict::Timeout {
            TIMEOUT_COST
        } else {
            1
        });
        let fails = trial.verdict == self.best.verdict;
        if fails {
            self.best = trial;
        }
        Ok(fails)
    }

    fn lower_level(&mut self) -> Result<Case, Diagnostic> {
        if let Case::Keypad(keypad, count) = self.best.case.clone() {
            let least = *self.plan.length.start();
            let (mut low, mut high) = (least, count.level);
            while low < high {
                let level =
                    if low < least + LEVELS_TRIED_IN_TURN { low } else { low.midpoint(high) };
                if self.fails(Case::Keypad(keypad.clone(), Count { level, ..count.clone() }))? {
                    high = level;
                } else {
                    low = level + 1;
                }
            }
        }
        Ok(self.best.case.clone())
    }
}

struct BoardSearch<'a, 'b> {
    search: &'a mut Search<'b>,
    rules: &'a BoardPlan,
    best: Replay,
}

impl BoardSearch<'_, '_> {
    fn shrink(mut self) -> Result<Replay, Diagnostic> {
        self.cut_end()?;
        self.try_few_swipes()?;
        loop {
            let before = self.best.clone();
            if self.search.plan.varies_start() || self.best.operations.len() > 3 {
                self.skip_history()?;
            }
            self.drop_operations()?;
            self.lessen_tiles()?;
            if self.best == before {
                break;
            }
        }
        // If the padding alone fails, it is what there is to show.
        if self.best.operations.is_empty() && self.least_length() > 0 {
            self.best.operations.push(padding(&self.best.start));
        }
        Ok(self.best)
    }

    /// Finds a point where the solution is right, and wrong one operation later.
    fn cut_end(&mut self) -> Result<(), Diagnostic> {
        let mut right = 0;
        if self.fails(self.best.prefix(0))? {
            return Ok(());
        }
        while right + 1 < self.best.operations.len() {
            let middle = right.midpoint(self.best.operations.len());
            if !self.fails(self.best.prefix(middle))? {
                right = middle;
            }
        }
        Ok(())
    }

    /// Many bugs show at once, where no removal from a long game leads.
    fn try_few_swipes(&mut self) -> Result<(), Diagnostic> {
        let swipes = Direction::ALL.map(Operation::Swipe);
        let pairs = swipes.iter().flat_map(|&first| swipes.map(|second| vec![first, second]));
        for operations in swipes.iter().map(|&swipe| vec![swipe]).chain(pairs) {
            if operations.len() < self.best.operations.len() {
                self.fails(Replay { operations, ..self.best.prefix(0) })?;
            }
        }
        Ok(())
    }

    /// Sets up the board for the last operations directly, in place of the play that led there.
    fn skip_history(&mut self) -> Result<(), Diagnostic> {
        let length = self.best.operations.len();
        for kept in [1, 2, 3, self.least_length()].into_iter().filter(|&kept| kept < length) {
            let Some(game) = self.best.prefix(length - kept).play(None) else { continue };
            let last = &self.best.operations[length - kept..];
            let board = self.within_tile_limit(game.board);
            let shortcut = if self.search.plan.varies_start() {
                Replay { start: board, operations: last.to_vec() }
            } else {
                let changed = board.cells().filter(|&(cell, tile)| {
                    !tile.is_empty() && self.best.start.get(cell) != Some(tile)
                });
                let puts = changed.map(|(cell, tile)| Operation::Put(cell, tile));
                Replay {
                    operations: puts.chain(last.iter().copied()).collect(),
                    ..self.best.prefix(0)
                }
            };
            if weight(&shortcut) < weight(&self.best) && self.fails(shortcut)? {
                break;
            }
        }
        Ok(())
    }

    fn drop_operations(&mut self) -> Result<(), Diagnostic> {
        let mut size = self.best.operations.len().next_power_of_two() / 2;
        while size > 0 {
            let mut start = 0;
            while start < self.best.operations.len() && self.search.budget > 0 {
                let mut shorter = self.best.clone();
                shorter.operations.drain(start..shorter.operations.len().min(start + size));
                if !self.fails(shorter)? {
                    start += size;
                }
            }
            size /= 2;
        }
        Ok(())
    }

    fn lessen_tiles(&mut self) -> Result<(), Diagnostic> {
        let cells: Vec<_> =
            self.best.start.cells().filter(|_| self.search.plan.varies_start()).collect();
        for size in [cells.len().div_ceil(4), self.best.start.columns(), 1] {
            for group in cells.chunks(size.max(1)) {
                let mut emptier = self.best.clone();
                for &(cell, _) in group {
                    emptier.start.get_mut(cell).into_iter().for_each(|tile| *tile = Tile::EMPTY);
                }
                self.fails(emptier)?;
            }
        }
        // Equal tiles shrink together, or they would stop merging.
        for bits in 3..=Tile::MAX.bits() {
            let from = Tile::with_bits(bits);
            for to in (2..bits).map(Tile::with_bits) {
                let lessened = self.with_tiles(|tile| if tile == from { to } else { tile });
                if lessened == self.best || self.fails(lessened)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The best case with each tile of its input changed.
    fn with_tiles(&self, change: impl Fn(Tile) -> Tile) -> Replay {
        let Replay { start, operations } = &self.best;
        let operations = operations
            .iter()
            .map(|&operation| match operation {
                Operation::Put(cell, tile) => Operation::Put(cell, change(tile)),
                Operation::Swipe(_) => operation,
            })
            .collect();
        Replay {
            start: if self.search.plan.varies_start() {
                start.mapped(change)
            } else {
                start.clone()
            },
            operations,
        }
    }

    /// Play makes tiles that no input may hold. Their order is what matters to a swipe.
    fn within_tile_limit(&self, board: Board) -> Board {
        let mut kinds: Vec<_> =
            board.cells().map(|(_, tile)| tile).filter(|tile| !tile.is_empty()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.last().is_none_or(|&largest| largest <= self.rules.max_tile) {
            return board;
        }
        let rank =
            |tile| (2..).zip(&kinds).find(|&(_, &kind)| kind == tile).map_or(0, |(bits, _)| bits);
        board.mapped(|tile| Tile::with_bits(rank(tile)).min(self.rules.max_tile))
    }

    fn least_length(&self) -> usize {
        (*self.search.plan.length.start()).try_into().unwrap_or(usize::MAX)
    }

    /// Tries a case with the padding that it needs, and keeps it if it fails.
    fn fails(&mut self, replay: Replay) -> Result<bool, Diagnostic> {
        let lacking = self.least_length().saturating_sub(replay.operations.len());
        let has_put = || replay.operations.iter().any(|operation| operation.is_put());
        let is_out_of_style = self.rules.style == Style::Swipes && (lacking > 0 || has_put());
        if replay == self.best
            || is_out_of_style
            || self.search.budget == 0
            || replay.play(None).is_none()
        {
            return Ok(false);
        }
        let mut padded = replay.clone();
        padded.operations.splice(..0, vec![padding(&replay.start); lacking]);
        let fails = self.search.fails(Case::Board(padded))?;
        if fails {
            self.best = replay;
        }
        Ok(fails)
    }
}

/// A `P` that changes nothing, even for a solution that swaps rows and columns or keeps tiles.
fn padding(start: &Board) -> Operation {
    let diagonal = start.cells().filter(|(cell, _)| cell.row() == cell.column());
    let (cell, tile) =
        diagonal.min_by_key(|&(_, tile)| (tile.is_empty(), tile)).expect("a board has a corner");
    Operation::Put(cell, tile)
}

/// Swipes count before tiles: a few `P`s and one swipe read better than a short game.
fn weight(replay: &Replay) -> (usize, usize) {
    let swipes = replay.operations.iter().filter(|operation| operation.is_swipe());
    (swipes.count(), replay.operations.len())
}
