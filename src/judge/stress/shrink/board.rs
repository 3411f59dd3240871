//! Shrinking a case of the board: fewer operations, a smaller board, fewer and smaller tiles.

use std::collections::BTreeSet;

use super::{OPERATIONS_PER_RUN, Shrinker};
use crate::board::{Board, Cell, Operation, Tile};
use crate::judge::generate::{BoardPlan, Case, Plan, Replay, Style};
use crate::judge::stress::overwrites_tile;
use crate::language::diagnostic::Diagnostic;

pub(super) fn shrink(
    shrinker: &mut Shrinker,
    board_plan: &BoardPlan,
    best: Replay,
) -> Result<Replay, Diagnostic> {
    let plan = shrinker.runner.plan;
    let keeps_to_plan = plan.could_generate(&best);
    let mut shrinker = BoardShrinker { shrinker, plan, board_plan, best, keeps_to_plan };
    if board_plan.style == Style::Game && shrinker.accepts_any_put()? {
        shrinker.keeps_to_plan = false;
    }
    shrinker.shrink()
}

struct BoardShrinker<'s, 'a, 'e> {
    shrinker: &'s mut Shrinker<'a, 'e>,
    plan: &'s Plan,
    board_plan: &'s BoardPlan,
    best: Replay,
    /// Whether only cases that the plan could have generated are tried.
    keeps_to_plan: bool,
}

impl BoardShrinker<'_, '_, '_> {
    fn shrink(mut self) -> Result<Replay, Diagnostic> {
        self.cut_end()?;
        self.try_few_swipes()?;
        loop {
            let before = self.best.clone();
            if self.plan.varies_start() || self.best.operations.len() > 3 {
                self.skip_history()?;
            }
            self.drop_operations()?;
            self.drop_lines()?;
            self.drop_tiles()?;
            self.lower_tiles()?;
            if self.best == before {
                break;
            }
        }
        // If the padding alone fails, it is what there is to show.
        if self.best.operations.is_empty() && self.least_length() > 0 {
            self.best.operations.push(self.plan.padding(&self.best));
        }
        Ok(self.best)
    }

    /// Padding is not legal play, so it is used only if the solution has had such a `P` already, or
    /// handles one.
    fn accepts_any_put(&self) -> Result<bool, Diagnostic> {
        if overwrites_tile(&self.best) {
            return Ok(true);
        }
        let put = |bits| {
            Operation::Put(Cell::new(1, 1), Tile::with_bits(bits).min(self.board_plan.max_tile))
        };
        let test = Replay { operations: vec![put(3), put(2)], ..self.best.prefix(0) };
        let Some(padded) = self.plan.padded(&test) else { return Ok(false) };
        Ok(self.shrinker.runner.run(Case::Board(padded))?.is_right())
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
        let swipes = self.plan.format.swipes.iter().copied().map(Operation::Swipe);
        let pairs =
            swipes.clone().flat_map(|first| swipes.clone().map(move |second| vec![first, second]));
        for operations in swipes.clone().map(|swipe| vec![swipe]).chain(pairs) {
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
            let shortcut = if self.plan.varies_start() {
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
            while start < self.best.operations.len() && self.shrinker.budget > 0 {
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

    /// Takes out a row and a column at a time, where the size of the board may vary.
    fn drop_lines(&mut self) -> Result<(), Diagnostic> {
        /// How many of the emptiest rows, and columns, are tried.
        const CHOICES: usize = 4;
        let size = &self.board_plan.size;
        let Some(sides) = size.is_square.then_some(&size.rows) else { return Ok(()) };
        'smaller: while self.plan.varies_start() && self.best.start.rows() > *sides.start() {
            let board = self.best.start.clone();
            let emptiest = |number_of: fn(Cell) -> usize| {
                let mut numbers: Vec<_> = (1..=board.rows()).collect();
                numbers.sort_by_cached_key(|&number| {
                    let line = board.cells().filter(|&(cell, _)| number_of(cell) == number);
                    line.filter(|(_, tile)| !tile.is_empty()).count()
                });
                numbers.truncate(CHOICES);
                numbers
            };
            for row in emptiest(Cell::row) {
                for column in emptiest(Cell::column) {
                    let kept = board
                        .cells()
                        .filter(|(cell, _)| cell.row() != row && cell.column() != column);
                    let start =
                        Board::new(board.columns() - 1, kept.map(|(_, tile)| tile).collect());
                    if self.fails(Replay { start, operations: self.best.operations.clone() })? {
                        continue 'smaller;
                    }
                }
            }
            break;
        }
        Ok(())
    }

    fn drop_tiles(&mut self) -> Result<(), Diagnostic> {
        let cells: Vec<_> = self.best.start.cells().filter(|_| self.plan.varies_start()).collect();
        for size in [cells.len().div_ceil(4), self.best.start.columns(), 1] {
            for group in cells.chunks(size.max(1)) {
                let mut emptier = self.best.clone();
                for &(cell, _) in group {
                    emptier.start.get_mut(cell).into_iter().for_each(|tile| *tile = Tile::EMPTY);
                }
                self.fails(emptier)?;
            }
        }
        Ok(())
    }

    fn lower_tiles(&mut self) -> Result<(), Diagnostic> {
        // Halving all tiles together keeps those that are the double of another so.
        let tiles = self.tiles();
        let lowest = tiles.first().map_or(0, |tile| tile.bits());
        for halvings in (1..lowest.saturating_sub(1)).rev() {
            let halved = |tile: Tile| Tile::with_bits(tile.bits().saturating_sub(halvings));
            if self.fails(self.with_tiles(halved))? {
                break;
            }
        }
        // Equal tiles shrink together, or they would stop merging.
        for from in self.tiles() {
            for to in (2..from.bits()).map(Tile::with_bits) {
                if self.fails(self.with_tiles(|tile| if tile == from { to } else { tile }))? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The distinct tiles that the input of the best case holds, from the smallest up.
    fn tiles(&self) -> BTreeSet<Tile> {
        let on_board = self.best.start.cells().filter(|_| self.plan.varies_start());
        let put = self.best.operations.iter().filter_map(|&operation| match operation {
            Operation::Put(cell, tile) => Some((cell, tile)),
            Operation::Swipe(_) => None,
        });
        on_board.chain(put).map(|(_, tile)| tile).filter(|tile| !tile.is_empty()).collect()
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
            start: if self.plan.varies_start() { start.mapped(change) } else { start.clone() },
            operations,
        }
    }

    /// Play makes tiles that no input may hold. Their order is what matters to a swipe.
    fn within_tile_limit(&self, board: Board) -> Board {
        let mut kinds: Vec<_> =
            board.cells().map(|(_, tile)| tile).filter(|tile| !tile.is_empty()).collect();
        kinds.sort_unstable();
        kinds.dedup();
        if kinds.last().is_none_or(|&largest| largest <= self.board_plan.max_tile) {
            return board;
        }
        let rank =
            |tile| (2..).zip(&kinds).find(|&(_, &kind)| kind == tile).map_or(0, |(bits, _)| bits);
        board.mapped(|tile| Tile::with_bits(rank(tile)).min(self.board_plan.max_tile))
    }

    fn least_length(&self) -> usize {
        (*self.plan.length.start()).try_into().unwrap_or(usize::MAX)
    }

    /// Tries a case with the padding that it needs, and keeps it if it fails.
    fn fails(&mut self, replay: Replay) -> Result<bool, Diagnostic> {
        if replay == self.best || self.shrinker.budget == 0 {
            return Ok(false);
        }
        self.shrinker.spend(replay.operations.len().max(self.least_length()) / OPERATIONS_PER_RUN);
        let is_allowed = |padded: &Replay| {
            if self.keeps_to_plan {
                self.plan.could_generate(padded)
            } else {
                padded.play(None).is_some() && self.plan.meets_until(padded)
            }
        };
        let Some(padded) = self.plan.padded(&replay).filter(is_allowed) else { return Ok(false) };
        let fails = self.shrinker.fails(Case::Board(padded))?;
        if fails {
            self.best = replay;
        }
        Ok(fails)
    }
}

/// Swipes count before tiles: a few `P`s and one swipe read better than a short game.
fn weight(replay: &Replay) -> (usize, usize) {
    let swipes = replay.operations.iter().filter(|operation| operation.is_swipe());
    (swipes.count(), replay.operations.len())
}
