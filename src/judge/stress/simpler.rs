//! The cases that are like a given one, but simpler.
//!
//! A case may have millions of operations, so the long lists of simpler ones are made lazily.

use std::collections::BTreeSet;
use std::iter::{empty, once, successors};
use std::ops::Range;

use crate::board::{Board, Cell, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::diagnosis::Weight;
use crate::judge::format::Format;
use crate::language::syntax::Count;

/// The lowest levels are tried in turn, since a wrong count can be right again at the next one.
const LEVELS_IN_TURN: u64 = 70;
/// The length in bits of the tile 2, which is the smallest that shrinking makes.
const BITS_OF_TWO: u32 = 2;

pub(super) type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;
type Replays<'a> = Box<dyn Iterator<Item = Replay> + 'a>;

/// A kind of change. Each kind gives its largest changes first.
#[derive(Clone, Copy)]
pub(super) enum Simplification {
    FewSwipes,
    /// The first operations only or, on a keypad, a lower level.
    Prefix,
    Shortcut,
    FewerOperations,
    FewerTiles,
    FewerLines,
    SmallerTiles,
}

/// A change to the tiles of a case.
#[derive(Clone, Copy)]
enum TileChange {
    /// The smallest tile becomes 2, the next 4, and so on.
    Ranked,
    /// The tiles up to `top` are halved so many times.
    Halved { top: Tile, times: u32 },
    /// Every tile of one value gets another.
    Replaced { from: Tile, to: Tile },
    /// One cell of the start board gets another tile.
    InCell { cell: Cell, to: Tile },
}

impl Simplification {
    pub const ALL: [Self; 7] = [
        Self::FewSwipes,
        Self::Prefix,
        Self::Shortcut,
        Self::FewerOperations,
        Self::FewerTiles,
        Self::FewerLines,
        Self::SmallerTiles,
    ];

    /// The simpler cases of this kind. They may be outside the limits of the format.
    pub fn apply<'a>(self, case: &'a Case, format: &'a Format) -> Cases<'a> {
        match (self, case) {
            (_, Case::Board(replay)) => {
                let limit = Weight::of_replay(replay);
                let changed = self.change(replay, format);
                let simpler = changed.filter(move |other| Weight::of_replay(other) < limit);
                Box::new(simpler.map(Case::Board))
            }
            (Self::Prefix, Case::Keypad(keypad, count)) => {
                let levels = lower_levels(*format.length.start(), count.level);
                Box::new(levels.map(|level| {
                    let count = Count {
                        level,
                        ..count.clone()
                    };
                    Case::Keypad(keypad.clone(), count)
                }))
            }
            (_, Case::Keypad(..)) => Box::new(empty()),
        }
    }

    fn change<'a>(self, replay: &'a Replay, format: &'a Format) -> Replays<'a> {
        match self {
            Self::FewSwipes => Box::new(few_swipes(replay, format)),
            Self::Prefix => Box::new(prefixes(replay)),
            Self::Shortcut => Box::new(shortcuts(replay, format)),
            Self::FewerOperations => Box::new(fewer_operations(replay)),
            Self::FewerTiles if format.varies_start() => Box::new(fewer_tiles(replay)),
            Self::FewerTiles => Box::new(empty()),
            Self::FewerLines => Box::new(fewer_lines(replay)),
            Self::SmallerTiles => Box::new(smaller_tiles(replay, format)),
        }
    }
}

/// The parts to take out of a list: its halves, its quarters and so on, each from the end.
pub(super) fn parts(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = successors(Some(length.div_ceil(2)), |&size| match size {
        0 | 1 => None,
        _ => Some(size.div_ceil(2)),
    });
    sizes.flat_map(move |size| {
        let ends = (1..=length).rev().step_by(size.max(1));
        ends.map(move |end| end.saturating_sub(size)..end)
    })
}

pub(super) fn without<T: Clone>(items: &[T], part: Range<usize>) -> Vec<T> {
    [&items[..part.start], &items[part.end..]].concat()
}

/// Half of a number, a quarter, and so on down to 1.
fn halvings(number: u64) -> impl Iterator<Item = u64> {
    successors(Some(number / 2), |half| Some(half / 2)).take_while(|&half| half > 0)
}

fn lower_levels(least: u64, level: u64) -> impl Iterator<Item = u64> {
    let lowest = least..level.min(least + LEVELS_IN_TURN);
    lowest.chain(halvings(level.saturating_sub(least)).map(move |step| level - step))
}

/// No operation, each swipe, and each pair of swipes. Many bugs show at once, where no removal
/// from a long game leads.
fn few_swipes<'a>(replay: &'a Replay, format: &Format) -> impl Iterator<Item = Replay> + use<'a> {
    let swipes: Vec<Operation> = format
        .swipes
        .iter()
        .copied()
        .map(Operation::Swipe)
        .collect();
    let mut lists = vec![Vec::new()];
    lists.extend(swipes.iter().map(|&swipe| vec![swipe]));
    for &first in &swipes {
        lists.extend(swipes.iter().map(|&second| vec![first, second]));
    }
    lists.retain(|operations| operations.len() < replay.operations.len());
    lists
        .into_iter()
        .map(|operations| with_operations(replay, operations))
}

/// Short prefixes, and then ever longer ones, up to the one that lacks only the last operation.
fn prefixes(replay: &Replay) -> impl Iterator<Item = Replay> {
    let length = replay.operations.len();
    let growing = successors(Some(1), |&short| Some(short + 1 + short / 2));
    let short = growing.take_while(move |&short| short < length / 2);
    let long = halvings(length as u64).map(move |cut| length - to_usize(cut));
    short.chain(long).map(|length| replay.prefix(length))
}

/// Sets up the board for the last few operations directly, in place of the play that led there.
fn shortcuts<'a>(replay: &'a Replay, format: &'a Format) -> impl Iterator<Item = Replay> {
    let endings = [1, 2, 3, to_usize(*format.length.start())];
    endings
        .into_iter()
        .filter_map(|kept| shortcuts_keeping(kept, replay, format))
        .flatten()
}

/// The last `kept` operations from the board that the others give: with small tiles, and as it is.
fn shortcuts_keeping(kept: usize, replay: &Replay, format: &Format) -> Option<[Replay; 2]> {
    let played = replay.operations.len().checked_sub(kept)?;
    let ending = &replay.operations[played..];
    let board = replay.prefix(played).play(None)?.board;
    // Play makes tiles that no input may hold, but a swipe often depends only on their order.
    let values = tiles_on(&board).collect();
    let ranked_board = board.mapped(|tile| ranked(tile, &values));
    Some([ranked_board, board].map(|board| {
        if format.varies_start() {
            return Replay {
                start: board,
                operations: ending.to_vec(),
            };
        }
        let mut operations = Vec::new();
        for (cell, tile) in board.cells() {
            if !tile.is_empty() && replay.start.get(cell) != Some(tile) {
                operations.push(Operation::Put(cell, tile));
            }
        }
        operations.extend(ending);
        with_operations(replay, operations)
    }))
}

fn fewer_operations(replay: &Replay) -> impl Iterator<Item = Replay> {
    parts(replay.operations.len())
        .map(|part| with_operations(replay, without(&replay.operations, part)))
}

/// An empty board, each row or column alone, and then the board without some of its tiles.
fn fewer_tiles(replay: &Replay) -> impl Iterator<Item = Replay> {
    let start = &replay.start;
    let full_cells: Vec<Cell> = full_cells(start).collect();
    let rows = (1..=start.rows()).map(|row| keeping_tiles(replay, |cell| cell.row() == row));
    let columns =
        (1..=start.columns()).map(|column| keeping_tiles(replay, |cell| cell.column() == column));
    let thinned = parts(full_cells.len()).map(move |part| {
        let removed = &full_cells[part];
        keeping_tiles(replay, |cell| removed.binary_search(&cell).is_err())
    });
    once(keeping_tiles(replay, |_| false))
        .chain(rows)
        .chain(columns)
        .chain(thinned)
}

fn keeping_tiles(replay: &Replay, is_kept: impl Fn(Cell) -> bool) -> Replay {
    let cells = replay.start.cells();
    let tiles = cells.map(|(cell, tile)| if is_kept(cell) { tile } else { Tile::EMPTY });
    Replay {
        start: Board::new(replay.start.columns(), tiles.collect()),
        operations: replay.operations.clone(),
    }
}

/// Takes out some of the emptiest rows and as many columns, or only the one or the other.
fn fewer_lines(replay: &Replay) -> impl Iterator<Item = Replay> {
    let start = &replay.start;
    let rows_of_tiles: Vec<usize> = full_cells(start).map(Cell::row).collect();
    let columns_of_tiles: Vec<usize> = full_cells(start).map(Cell::column).collect();
    let mut choices = Vec::new();
    let mut dropped = start.rows().max(start.columns()) - 1;
    while dropped > 0 {
        let column_choices = lines_to_keep(start.columns(), dropped, &columns_of_tiles);
        for rows in lines_to_keep(start.rows(), dropped, &rows_of_tiles) {
            for columns in &column_choices {
                choices.push((rows.clone(), columns.clone()));
            }
        }
        dropped = dropped * 2 / 3;
    }
    choices
        .into_iter()
        .map(|(rows, columns)| cropped(replay, &rows, &columns))
}

/// Three sets of the lines from 1 to `count`. The first two lack the `dropped` emptiest lines, and
/// differ in whether ties drop the last or the first. The third has every line.
fn lines_to_keep(count: usize, dropped: usize, lines_of_tiles: &[usize]) -> [BTreeSet<usize>; 3] {
    let fullest = |mut lines: Vec<usize>| {
        lines.sort_by_cached_key(|line| {
            lines_of_tiles.iter().filter(|&other| other == line).count()
        });
        BTreeSet::from_iter(lines.split_off(dropped.min(count - 1)))
    };
    [
        fullest((1..=count).rev().collect()),
        fullest((1..=count).collect()),
        (1..=count).collect(),
    ]
}

/// The replay with only these rows and columns, and the `P`s onto them.
fn cropped(replay: &Replay, rows: &BTreeSet<usize>, columns: &BTreeSet<usize>) -> Replay {
    let is_kept = |cell: Cell| rows.contains(&cell.row()) && columns.contains(&cell.column());
    let kept_cells = replay.start.cells().filter(|&(cell, _)| is_kept(cell));
    let mut operations = Vec::new();
    for &operation in &replay.operations {
        match operation {
            Operation::Swipe(_) => operations.push(operation),
            Operation::Put(cell, tile) if is_kept(cell) => {
                let row = rows.range(..=cell.row()).count();
                let column = columns.range(..=cell.column()).count();
                operations.push(Operation::Put(Cell::new(row, column), tile));
            }
            Operation::Put(..) => {}
        }
    }
    Replay {
        start: Board::new(columns.len(), kept_cells.map(|(_, tile)| tile).collect()),
        operations,
    }
}

/// Tiles shrink together before they do alone, so that equal and consecutive ones stay so.
fn smaller_tiles<'a>(
    replay: &'a Replay,
    format: &Format,
) -> impl Iterator<Item = Replay> + use<'a> {
    let may_change_start = format.varies_start();
    let mut values: BTreeSet<Tile> = tiles_put(replay).collect();
    if may_change_start {
        values.extend(tiles_on(&replay.start));
    }

    let mut changes = vec![TileChange::Ranked];
    let least_bits = values.first().map_or(0, |tile| tile.bits());
    for &top in values.iter().rev() {
        let all_times = (1..=least_bits.saturating_sub(BITS_OF_TWO)).rev();
        changes.extend(all_times.map(|times| TileChange::Halved { top, times }));
    }
    for &from in &values {
        changes.extend(tiles_below(from).map(|to| TileChange::Replaced { from, to }));
    }
    if may_change_start {
        for (cell, from) in replay.start.cells() {
            changes.extend(
                tiles_below(from)
                    .take(2)
                    .map(|to| TileChange::InCell { cell, to }),
            );
        }
    }
    changes
        .into_iter()
        .map(move |change| change.apply(replay, &values, may_change_start))
}

impl TileChange {
    /// `values` are the different tiles that may change.
    fn apply(self, replay: &Replay, values: &BTreeSet<Tile>, may_change_start: bool) -> Replay {
        let mut changed = replay.clone();
        for operation in &mut changed.operations {
            if let Operation::Put(_, tile) = operation {
                *tile = self.tile_for(*tile, None, values);
            }
        }
        if may_change_start {
            let cells = replay.start.cells();
            let tiles = cells.map(|(cell, tile)| self.tile_for(tile, Some(cell), values));
            changed.start = Board::new(replay.start.columns(), tiles.collect());
        }
        changed
    }

    /// What a tile becomes. `place` is its cell, if it is on the start board.
    fn tile_for(self, tile: Tile, place: Option<Cell>, values: &BTreeSet<Tile>) -> Tile {
        match self {
            _ if tile.is_empty() => tile,
            Self::Ranked => ranked(tile, values),
            Self::Halved { top, times } if tile <= top => Tile::with_bits(tile.bits() - times),
            Self::Replaced { from, to } if tile == from => to,
            Self::InCell { cell, to } if place == Some(cell) => to,
            _ => tile,
        }
    }
}

/// 2 for the smallest of the values, 4 for the next, and so on. An empty cell stays empty.
fn ranked(tile: Tile, values: &BTreeSet<Tile>) -> Tile {
    let rank = (BITS_OF_TWO..)
        .zip(values)
        .find(|&(_, &value)| value == tile);
    rank.map_or(tile, |(bits, _)| Tile::with_bits(bits))
}

fn tiles_below(tile: Tile) -> impl Iterator<Item = Tile> {
    (BITS_OF_TWO..tile.bits()).map(Tile::with_bits)
}

fn full_cells(board: &Board) -> impl Iterator<Item = Cell> {
    let full = board.cells().filter(|(_, tile)| !tile.is_empty());
    full.map(|(cell, _)| cell)
}

fn tiles_on(board: &Board) -> impl Iterator<Item = Tile> {
    let tiles = board.cells().map(|(_, tile)| tile);
    tiles.filter(|tile| !tile.is_empty())
}

fn tiles_put(replay: &Replay) -> impl Iterator<Item = Tile> {
    replay
        .operations
        .iter()
        .filter_map(|&operation| match operation {
            Operation::Put(_, tile) if !tile.is_empty() => Some(tile),
            _ => None,
        })
}

fn with_operations(replay: &Replay, operations: Vec<Operation>) -> Replay {
    Replay {
        start: replay.start.clone(),
        operations,
    }
}
