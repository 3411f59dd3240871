//! The cases that are like a given one, but simpler. Each pass gives its boldest changes first.

use std::collections::BTreeSet;
use std::iter::{empty, once, successors};
use std::ops::Range;

use crate::board::{Board, Cell, Operation, Tile};
use crate::judge::case::{Case, Replay, to_usize};
use crate::judge::format::Format;
use crate::language::syntax::Count;

pub(super) type Cases<'a> = Box<dyn Iterator<Item = Case> + 'a>;
type Replays<'a> = Box<dyn Iterator<Item = Replay> + 'a>;
type Pass = for<'a> fn(&'a Replay, &'a Format) -> Replays<'a>;

const BOARD_PASSES: [Pass; 7] = [
    few_swipes,
    prefixes,
    shortcuts,
    fewer_operations,
    fewer_tiles,
    fewer_lines,
    smaller_tiles,
];
pub(super) const PASSES: usize = BOARD_PASSES.len();

/// Orders cases from the simplest. Swipes count first, since a few `P`s and one swipe read better
/// than a short game.
pub(super) fn weight(case: &Case) -> [u128; 5] {
    match case {
        Case::Board(replay) => replay_weight(replay),
        Case::Keypad(_, count) => [count.level.into(), 0, 0, 0, 0],
    }
}

pub(super) fn replay_weight(replay: &Replay) -> [u128; 5] {
    let Replay { start, operations } = replay;
    let swipes = operations
        .iter()
        .filter(|operation| operation.is_swipe())
        .count();
    let counts = [
        swipes,
        operations.len(),
        start.rows() * start.columns(),
        start.tile_count(),
    ];
    let put: u128 = puts(replay).map(|tile| u128::from(tile.value())).sum();
    let [swipes, operations, cells, tiles] = counts.map(|count| count as u128);
    [swipes, operations, cells, tiles, start.sum() + put]
}

/// What one of the passes makes of a case. These may be outside the limits of the format.
pub(super) fn simpler<'a>(case: &'a Case, pass: usize, format: &'a Format) -> Cases<'a> {
    match case {
        Case::Board(replay) => {
            let limit = replay_weight(replay);
            let others = BOARD_PASSES[pass](replay, format);
            Box::new(
                others
                    .filter(move |other| replay_weight(other) < limit)
                    .map(Case::Board),
            )
        }
        Case::Keypad(keypad, count) if pass == 0 => {
            let at = |level| {
                Case::Keypad(
                    keypad.clone(),
                    Count {
                        level,
                        ..count.clone()
                    },
                )
            };
            Box::new(lower_levels(*format.length.start(), count.level).map(at))
        }
        Case::Keypad(..) => Box::new(empty()),
    }
}

/// The parts to take out of a list: its halves, its quarters and so on, each from the end.
pub(super) fn parts(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let sizes = successors(Some(length.div_ceil(2)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (1..=length)
            .rev()
            .step_by(size.max(1))
            .map(move |end| end.saturating_sub(size)..end)
    })
}

pub(super) fn without<T: Clone>(items: &[T], part: Range<usize>) -> Vec<T> {
    [&items[..part.start], &items[part.end..]].concat()
}

/// The lowest levels are tried in turn, since a wrong count can be right again at the next one.
fn lower_levels(least: u64, level: u64) -> impl Iterator<Item = u64> {
    const IN_TURN: u64 = 70;
    let steps = successors(Some(level.saturating_sub(least) / 2), |step| Some(step / 2));
    (least..level.min(least + IN_TURN)).chain(
        steps
            .take_while(|&step| step > 0)
            .map(move |step| level - step),
    )
}

/// Many bugs show at once, where no removal from a long game leads.
fn few_swipes<'a>(replay: &'a Replay, format: &'a Format) -> Replays<'a> {
    let swipes = || format.swipes.iter().copied().map(Operation::Swipe);
    let pairs = swipes().flat_map(move |first| swipes().map(move |second| vec![first, second]));
    let lists = once(Vec::new())
        .chain(swipes().map(|swipe| vec![swipe]))
        .chain(pairs);
    let shorter = lists.filter(|operations| operations.len() < replay.operations.len());
    Box::new(shorter.map(|operations| Replay {
        start: replay.start.clone(),
        operations,
    }))
}

/// Short prefixes, and then ever longer ones, up to the one that lacks only the last operation.
fn prefixes<'a>(replay: &'a Replay, _: &'a Format) -> Replays<'a> {
    let length = replay.operations.len();
    let short = successors(Some(1), |&short| Some(short + 1 + short / 2));
    let cuts = successors(Some(length / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let lengths = short
        .take_while(move |&short| short < length / 2)
        .chain(cuts.map(move |cut| length - cut));
    Box::new(lengths.map(|length| replay.prefix(length)))
}

/// Sets up the board for the last operations directly, in place of the play that led there.
fn shortcuts<'a>(replay: &'a Replay, format: &'a Format) -> Replays<'a> {
    let least = to_usize(*format.length.start());
    let shortcut = move |kept: usize| {
        let (earlier, ending) = replay
            .operations
            .split_at(replay.operations.len().checked_sub(kept)?);
        Some((replay.prefix(earlier.len()).play(None)?.board, ending))
    };
    Box::new(
        [1, 2, 3, least]
            .into_iter()
            .filter_map(shortcut)
            .flat_map(move |(board, ending)| {
                // Play makes tiles that no input may hold, but a swipe often depends only on their order.
                let ranks = tile_kinds(
                    &Replay {
                        start: board.clone(),
                        operations: Vec::new(),
                    },
                    true,
                );
                [board.mapped(|tile| ranked(tile, &ranks)), board].map(|board| {
                    if format.varies_start() {
                        return Replay {
                            start: board,
                            operations: ending.to_vec(),
                        };
                    }
                    let is_new = |&(cell, tile): &(Cell, Tile)| {
                        !tile.is_empty() && replay.start.get(cell) != Some(tile)
                    };
                    let puts = board
                        .cells()
                        .filter(is_new)
                        .map(|(cell, tile)| Operation::Put(cell, tile));
                    let operations = puts.chain(ending.iter().copied()).collect();
                    Replay {
                        start: replay.start.clone(),
                        operations,
                    }
                })
            }),
    )
}

fn fewer_operations<'a>(replay: &'a Replay, _: &'a Format) -> Replays<'a> {
    Box::new(parts(replay.operations.len()).map(|part| Replay {
        start: replay.start.clone(),
        operations: without(&replay.operations, part),
    }))
}

/// One row or column alone, and then the board without some of its tiles.
fn fewer_tiles<'a>(replay: &'a Replay, format: &'a Format) -> Replays<'a> {
    let start = &replay.start;
    if !format.varies_start() {
        return Box::new(empty());
    }
    let keeping = |is_kept: &dyn Fn(Cell) -> bool| {
        let tiles = start
            .cells()
            .map(|(cell, tile)| if is_kept(cell) { tile } else { Tile::EMPTY });
        let operations = replay.operations.clone();
        Replay {
            start: Board::new(start.columns(), tiles.collect()),
            operations,
        }
    };
    let full: Vec<_> = start
        .cells()
        .filter(|(_, tile)| !tile.is_empty())
        .map(|(cell, _)| cell)
        .collect();
    let rows = (1..=start.rows()).map(move |row| keeping(&|cell| cell.row() == row));
    let columns = (1..=start.columns()).map(move |column| keeping(&|cell| cell.column() == column));
    let fewer = parts(full.len())
        .map(move |part| keeping(&|cell| full[part.clone()].binary_search(&cell).is_err()));
    Box::new(
        once(keeping(&|_| false))
            .chain(rows)
            .chain(columns)
            .chain(fewer),
    )
}

/// Takes out some of the emptiest rows and as many columns, or only the one or the other.
fn fewer_lines<'a>(replay: &'a Replay, _: &'a Format) -> Replays<'a> {
    let start = &replay.start;
    // The lines to keep: all but the emptiest, counted from either end, or else all.
    let choices = |side: usize, dropped: usize, line_of: fn(Cell) -> usize| {
        let full = start.cells().filter(|(_, tile)| !tile.is_empty());
        let full: Vec<_> = full.map(|(cell, _)| line_of(cell)).collect();
        let fullest = |mut lines: Vec<usize>| {
            lines.sort_by_cached_key(|line| full.iter().filter(|&own| own == line).count());
            BTreeSet::from_iter(lines.split_off(dropped.min(side - 1)))
        };
        [
            fullest((1..=side).rev().collect()),
            fullest((1..=side).collect()),
            (1..=side).collect(),
        ]
    };
    let longest = start.rows().max(start.columns());
    let counts = successors(Some(longest - 1), |count| Some(count * 2 / 3));
    Box::new(
        counts
            .take_while(|&count| count > 0)
            .flat_map(move |count| {
                let columns = choices(start.columns(), count, Cell::column);
                let with_rows = move |rows| {
                    columns
                        .each_ref()
                        .map(|columns| cropped(replay, &rows, columns))
                };
                choices(start.rows(), count, Cell::row)
                    .into_iter()
                    .flat_map(with_rows)
            }),
    )
}

/// The replay with only these rows and columns, and the `P`s onto them.
fn cropped(replay: &Replay, rows: &BTreeSet<usize>, columns: &BTreeSet<usize>) -> Replay {
    let moved =
        |line, kept: &BTreeSet<_>| kept.contains(&line).then(|| kept.range(..=line).count());
    let place = |cell: Cell| {
        Some(Cell::new(
            moved(cell.row(), rows)?,
            moved(cell.column(), columns)?,
        ))
    };
    let tiles = replay
        .start
        .cells()
        .filter_map(|(cell, tile)| place(cell).map(|_| tile));
    let operations = replay
        .operations
        .iter()
        .filter_map(|&operation| match operation {
            Operation::Put(cell, tile) => Some(Operation::Put(place(cell)?, tile)),
            Operation::Swipe(_) => Some(operation),
        });
    Replay {
        start: Board::new(columns.len(), tiles.collect()),
        operations: operations.collect(),
    }
}

/// Tiles shrink together before they do alone, so that equal and consecutive ones stay so.
fn smaller_tiles<'a>(replay: &'a Replay, format: &'a Format) -> Replays<'a> {
    let varies_start = format.varies_start();
    let changed = move |change: &dyn Fn(Option<Cell>, Tile) -> Tile| {
        let operations = replay.operations.iter().map(|&operation| match operation {
            Operation::Put(cell, tile) => Operation::Put(cell, change(None, tile)),
            Operation::Swipe(_) => operation,
        });
        let on_board = |(cell, tile)| {
            if varies_start {
                change(Some(cell), tile)
            } else {
                tile
            }
        };
        let start = Board::new(
            replay.start.columns(),
            replay.start.cells().map(on_board).collect(),
        );
        Replay {
            start,
            operations: operations.collect(),
        }
    };
    let below = |tile: Tile| (2..tile.bits()).map(Tile::with_bits);
    let kinds = tile_kinds(replay, varies_start);
    let least = kinds.first().copied().unwrap_or(Tile::EMPTY);

    let by_rank = changed(&|_, tile| ranked(tile, &kinds));
    let up_to_a_tile = kinds.clone().into_iter().rev().flat_map(move |top| {
        below(least).map(move |to| {
            let lowered = |tile: Tile| {
                Tile::with_bits((tile.bits() + to.bits()).saturating_sub(least.bits()))
            };
            changed(&|_, tile| {
                if tile <= top && !tile.is_empty() {
                    lowered(tile)
                } else {
                    tile
                }
            })
        })
    });
    let one_kind = kinds.into_iter().flat_map(move |from| {
        below(from).map(move |to| changed(&|_, tile| if tile == from { to } else { tile }))
    });
    let one_tile = replay.start.cells().flat_map(move |(own, from)| {
        let to_first_two = below(from).take(2);
        to_first_two.map(move |to| changed(&|cell, tile| if cell == Some(own) { to } else { tile }))
    });
    Box::new(
        once(by_rank)
            .chain(up_to_a_tile)
            .chain(one_kind)
            .chain(one_tile),
    )
}

/// The different tiles of the `P`s, and perhaps of the start board.
fn tile_kinds(replay: &Replay, with_start: bool) -> BTreeSet<Tile> {
    let on_board = replay
        .start
        .cells()
        .map(|(_, tile)| tile)
        .filter(|_| with_start);
    on_board
        .chain(puts(replay))
        .filter(|tile| !tile.is_empty())
        .collect()
}

/// 2 for the smallest of the kinds, 4 for the next, and so on.
fn ranked(tile: Tile, kinds: &BTreeSet<Tile>) -> Tile {
    let rank = (2..).zip(kinds).find(|&(_, &kind)| kind == tile);
    rank.map_or(tile, |(bits, _)| Tile::with_bits(bits))
}

fn puts(replay: &Replay) -> impl Iterator<Item = Tile> {
    replay
        .operations
        .iter()
        .filter_map(|&operation| match operation {
            Operation::Put(_, tile) => Some(tile),
            Operation::Swipe(_) => None,
        })
}
