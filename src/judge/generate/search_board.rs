//! Start boards that tell a wrong search for `best N` from a correct one.
//!
//! On most random boards many ways lead to the best tile, with swipes to spare, so a wrong search
//! finds it too. Where the last swipe is needed, there are few ways, and any fault loses them.

use foldhash::HashSet;

use super::Rng;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile, search};
use crate::judge::bugs::WrongSlide;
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

/// A board of this size for the case with this index, unless that case is to stay random.
pub(super) fn design(
    index: usize,
    depth: u64,
    size: &Board,
    max_tile: Tile,
    rng: &mut Rng,
) -> Option<Board> {
    // A prime number of turns, so that each meets every size; the step mixes them in a short run.
    let (depth, bug) = match index % 29 * 12 % 29 {
        turn @ ..20 => (depth, Some((SUBTLE[turn / 4], Direction::ALL[turn % 4]))),
        // A search that goes too deep shows only where one more swipe helps.
        20..23 => (depth.saturating_add(1), None),
        // Random boards are the full ones, which show a slow search or a small array.
        _ => return None,
    };
    let depth = depth.clamp(1, MAX_DEPTH);
    let (rows, columns) = (size.rows().min(SIDE), size.columns().min(SIDE));
    let boards = (0..MAX_BOARDS.min(1 << (rows * columns + 2)))
        .map(|_| random_board(rows, columns, max_tile, rng));
    let shows_bug = |board: &Board| {
        bug.is_none_or(|(slide, direction)| {
            swiped(board, direction, Some(slide)) != swiped(board, direction, None)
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
    let (mut seen, mut frontier) = (HashSet::default(), vec![board.clone()]);
    for _ in 0..depth {
        for board in std::mem::take(&mut frontier) {
            for direction in Direction::ALL {
                let next = swiped(&board, direction, wrong.contains(&direction).then_some(slide));
                if next.max() >= tile.value() {
                    return true;
                }
                if seen.insert(next.clone()) {
                    frontier.push(next);
                }
            }
        }
    }
    false
}

/// A swipe that cannot be done leaves the board as it is.
fn swiped(board: &Board, direction: Direction, slide: Option<WrongSlide>) -> Board {
    let mut game = Game::new(board.clone());
    match slide {
        Some(slide) => slide.swipe(&mut game, direction),
        None => drop(game.apply(Operation::Swipe(direction))),
    }
    game.board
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
fn spread_out(small: &Board, size: &Board, rng: &mut Rng) -> Board {
    let mut choose = |count: usize, among: usize| {
        let mut lines: Vec<_> = (1..=among).collect();
        while lines.len() > count {
            lines.remove(rng.index(lines.len()));
        }
        lines
    };
    let (rows, columns) =
        (choose(small.rows(), size.rows()), choose(small.columns(), size.columns()));
    let mut board = Board::empty(size.rows(), size.columns());
    for (cell, tile) in small.cells() {
        let place = Cell::new(rows[cell.row() - 1], columns[cell.column() - 1]);
        *board.get_mut(place).expect("the lines were chosen on the board") = tile;
    }
    board
}
