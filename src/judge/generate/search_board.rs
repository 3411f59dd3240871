//! Start boards that tell a wrong search for `best N` from a correct one.
//!
//! On most random boards many ways lead to the best tile, with swipes to spare, so a wrong search
//! finds it too. Where the last swipe is needed, there are few ways, and any fault loses them.

use super::rng::Rng;
use crate::board::{Board, Cell, Direction, Tile, search};
use crate::judge::bugs::{Rules, WrongSlide};
use crate::judge::format::Format;
use crate::language::machine::WrongRule;
use crate::progress::unwatched;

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
const MAX_WRONG_SEARCHES: usize = 30;
/// Beyond this, a search takes too long to be repeated.
const MAX_DEPTH: u64 = 11;

/// The wrong search that a board is chosen for.
#[derive(Clone, Copy)]
pub(super) enum Trap {
    Slide(WrongSlide, Direction),
    /// It shows only where one more swipe helps.
    TooDeep,
}

/// The traps, in an order in which the first few already differ in bug and in direction.
pub(super) fn traps() -> impl Iterator<Item = Trap> {
    let slide = |turn: usize| Trap::Slide(SUBTLE[turn % SUBTLE.len()], Direction::ALL[turn % 4]);
    (0..4).flat_map(move |round| {
        (round * SUBTLE.len()..(round + 1) * SUBTLE.len()).map(slide).chain([Trap::TooDeep])
    })
}

/// A board of this size, unless none was found that needs all its swipes.
pub(super) fn design(
    format: &Format,
    trap: Trap,
    size: (usize, usize),
    max_tile: Tile,
    rng: &mut Rng,
) -> Option<Board> {
    let (depth, bug) = match trap {
        Trap::Slide(slide, direction) => (format.search_depth()?, Some((slide, direction))),
        Trap::TooDeep => (format.search_depth()?.saturating_add(1), None),
    };
    let depth = depth.clamp(1, MAX_DEPTH);
    let (rows, columns) = (size.0.min(SIDE), size.1.min(SIDE));
    let boards = (0..MAX_BOARDS.min(1 << (rows * columns + 2)))
        .map(|_| random_board(rows, columns, max_tile, rng));
    let shows_bug = |board: &Board| {
        bug.is_none_or(|(slide, direction)| {
            let wrong = Rules::with_slide(slide, &[direction]).swiped(board, direction);
            wrong != Rules::correct().swiped(board, direction)
        })
    };
    let tight =
        boards.filter(shows_bug).filter_map(|board| Some((tile_needing(depth, &board)?, board)));
    let mut chosen = None;
    for (best, board) in tight.take(MAX_WRONG_SEARCHES) {
        let is_caught = bug.is_none_or(|(slide, direction)| {
            !reaches(&board, best, depth, slide, &[direction])
                && !reaches(&board, best, depth, slide, &Direction::ALL)
        });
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

/// Whether a search that slides wrongly in some directions still makes the tile.
fn reaches(board: &Board, tile: Tile, depth: u64, slide: WrongSlide, wrong: &[Direction]) -> bool {
    Rules::with_slide(slide, wrong).search(board, depth, tile, usize::MAX) >= Some(tile)
}

fn random_board(rows: usize, columns: usize, max_tile: Tile, rng: &mut Rng) -> Board {
    let kinds = 3 + rng.below(4);
    let smallest = 2 + rng.below(u64::from(max_tile.bits()).saturating_sub(kinds).max(1));
    let odds_of_gap = 2 + rng.below(8);
    let tile = |_| {
        let bits = (smallest + rng.below(kinds)).try_into().unwrap_or_default();
        if rng.one_in(odds_of_gap) { Tile::EMPTY } else { Tile::with_bits(bits).min(max_tile) }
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
    let (rows, columns) = (choose(small.rows(), all_rows), choose(small.columns(), all_columns));
    let mut board = Board::empty(all_rows, all_columns);
    for (cell, tile) in small.cells() {
        let place = Cell::new(rows[cell.row() - 1], columns[cell.column() - 1]);
        *board.get_mut(place).expect("the lines were chosen on the board") = tile;
    }
    board
}
