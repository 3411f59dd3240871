//! Start boards that tell a wrong search for `best N` from a correct one.
//!
//! On most random boards many ways lead to the best tile, with swipes to spare, so a wrong search
//! finds it too. Where the last swipe is needed, there are few ways, and any fault loses them.

use crate::board::{Board, Cell, Direction, Tile, search};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{Rules, WrongSlide};
use crate::progress::unwatched;
use crate::random::Rng;

/// The bugs that rarely change the best tile, so that boards must be chosen for them.
const SUBTLE: [WrongSlide; 5] = [
    WrongSlide::FarPair,
    WrongSlide::RememberValue,
    WrongSlide::OneMerge,
    WrongSlide::LeaveGap,
    WrongSlide::MergeFirst,
];

/// Small boards are quick to search, and have the fewest ways to their best tile.
const SIDE: usize = 4;
const MAX_BOARDS: usize = 20_000;
/// A wrong search has nothing to prune with. Up to this depth it is still cheap, so that many boards
/// can be tried, and for every bug.
const CHEAP_DEPTH: u64 = 6;
/// Beyond this, a search takes too long to be repeated.
const MAX_DEPTH: u64 = 11;

/// The wrong search that a board is chosen for.
#[derive(Clone, Copy)]
pub(super) struct Trap {
    /// How many swipes the best tile must need.
    depth: u64,
    fault: Fault,
}

#[derive(Clone, Copy)]
enum Fault {
    Slide(WrongSlide, Direction),
    /// The depth of the trap is one too many, so only a search that goes too deep finds its tile.
    TooDeep,
    /// It never tries the same swipe twice in a row, or else never the opposite one.
    Skips {
        is_same: bool,
    },
}

/// Each bug in each direction, from the subtle ones. The first few already differ in both.
pub(super) fn traps(depth: u64) -> Vec<Trap> {
    let blunt = WrongSlide::all()
        .into_iter()
        .filter(|slide| !SUBTLE.contains(slide))
        .collect();
    let mut traps = Vec::new();
    for slides in [SUBTLE.to_vec()]
        .into_iter()
        .chain((depth <= CHEAP_DEPTH).then_some(blunt))
    {
        for round in 0..4 {
            let directions = Direction::ALL.into_iter().cycle().skip(round);
            let bugs = slides.iter().copied().zip(directions);
            traps.extend(bugs.map(|(slide, to)| Trap {
                depth,
                fault: Fault::Slide(slide, to),
            }));
            traps.push(Trap {
                depth: depth.saturating_add(1),
                fault: Fault::TooDeep,
            });
            traps.push(Trap {
                depth,
                fault: Fault::Skips {
                    is_same: round % 2 == 0,
                },
            });
        }
    }
    traps
}

/// A board of this size, unless none was found that needs all its swipes.
pub(super) fn design(
    trap: Trap,
    size: (usize, usize),
    max_tile: Tile,
    rng: &mut Rng,
) -> Option<Board> {
    let depth = trap.depth.clamp(1, MAX_DEPTH);
    let (rows, columns) = (size.0.min(SIDE), size.1.min(SIDE));
    let boards = (0..MAX_BOARDS.min(1 << (rows * columns + 2)))
        .map(|_| random_board(rows, columns, max_tile, rng));
    let shows_bug = |board: &Board| match trap.fault {
        Fault::Slide(slide, to) => {
            Some(slide.swiped(board, to)) != Rules::correct().swiped(board, to)
        }
        Fault::TooDeep | Fault::Skips { .. } => true,
    };
    let tight = boards
        .filter(shows_bug)
        .filter_map(|board| Some((tile_needing(depth, &board)?, board)));
    let mut chosen = None;
    for (best, board) in tight.take(if depth <= CHEAP_DEPTH { 200 } else { 30 }) {
        let is_caught = match trap.fault {
            Fault::Slide(slide, to) => {
                misses(&board, best, depth, slide, &[to])
                    && misses(&board, best, depth, slide, &Direction::ALL)
            }
            Fault::TooDeep => true,
            Fault::Skips { is_same } => !makes_skipping(&board, best, depth, None, is_same),
        };
        chosen = Some(board);
        if is_caught {
            break;
        }
    }
    Some(spread_out(&chosen?, size, rng))
}

/// The best tile within `depth` swipes, if fewer cannot make it.
fn tile_needing(depth: u64, board: &Board) -> Option<Tile> {
    let best = |depth| search::best(board, depth, &mut unwatched).ok();
    let tile = best(depth).filter(|tile| tile.value() > board.max())?;
    (best(depth - 1)? < tile).then_some(tile)
}

/// Whether a search that slides wrongly in some directions finds another tile than the best.
fn misses(board: &Board, best: Tile, depth: u64, slide: WrongSlide, wrong: &[Direction]) -> bool {
    // The subtle bugs make no larger tile, so their search can stop at the best.
    let enough = if SUBTLE.contains(&slide) {
        best
    } else {
        best.doubled()
    };
    Rules::with_slide(slide, wrong).search(board, depth, enough, usize::MAX) != Some(best)
}

/// Whether a search with [`Fault::Skips`] makes the tile, after the swipe `last`.
fn makes_skipping(
    board: &Board,
    tile: Tile,
    depth: u64,
    last: Option<Direction>,
    is_same: bool,
) -> bool {
    let makes_after = |next: Direction| {
        let is_skipped = last.is_some_and(|last| {
            last.is_horizontal() == next.is_horizontal() && (last == next) == is_same
        });
        let mut after = board.clone();
        !is_skipped
            && after.swipe(next).is_ok()
            && after != *board
            && makes_skipping(&after, tile, depth - 1, Some(next), is_same)
    };
    board.max() >= tile.value() || (depth > 0 && Direction::ALL.into_iter().any(makes_after))
}

fn random_board(rows: usize, columns: usize, max_tile: Tile, rng: &mut Rng) -> Board {
    let kinds = 3 + rng.below(4);
    let smallest = 2 + rng.below(u64::from(max_tile.bits()).saturating_sub(kinds).max(1));
    let odds_of_gap = 2 + rng.below(8);
    let tile = |_| {
        let bits = (smallest + rng.below(kinds)).try_into().unwrap_or_default();
        if rng.one_in(odds_of_gap) {
            Tile::EMPTY
        } else {
            Tile::with_bits(bits).min(max_tile)
        }
    };
    Board::new(columns, (0..rows * columns).map(tile).collect())
}

/// Adds empty rows and columns, which change nothing about what can merge.
fn spread_out(small: &Board, (all_rows, all_columns): (usize, usize), rng: &mut Rng) -> Board {
    let mut choose = |count: usize, among: usize| {
        let mut lines: Vec<_> = (1..=among).collect();
        while lines.len() > count {
            lines.remove(rng.index(lines.len()));
        }
        lines
    };
    let (rows, columns) = (
        choose(small.rows(), all_rows),
        choose(small.columns(), all_columns),
    );
    let mut board = Board::empty(all_rows, all_columns);
    for (cell, tile) in small.cells() {
        let place = Cell::new(rows[cell.row() - 1], columns[cell.column() - 1]);
        *board
            .get_mut(place)
            .expect("the lines were chosen on the board") = tile;
    }
    board
}
