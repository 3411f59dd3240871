//! Finding start boards that tell a wrong search for `best N` from a right one.
//!
//! On most random boards many ways lead to the best tile, with swipes to spare, so a wrong search
//! finds it too. Where the last swipe is needed, there are few ways, and any fault loses them.

use super::random_board::random_board;
use super::sizes::Sides;
use crate::board::{Board, Cell, Direction, Tile, search};
use crate::judge::bugs::{Rules, WrongRule, WrongSlide};
use crate::progress::unwatched;
use crate::random::Rng;

/// The bugs that need a board of their own in each direction.
const HARDEST_SLIDES: [WrongSlide; 3] = [
    WrongSlide::RememberValue,
    WrongSlide::OneMerge,
    WrongSlide::IntoLast,
];

/// The bugs that rarely change the best tile, and never raise it.
const SUBTLE_SLIDES: [WrongSlide; 5] = [
    WrongSlide::RememberValue,
    WrongSlide::FarPair,
    WrongSlide::OneMerge,
    WrongSlide::LeaveGap,
    WrongSlide::MergeFirst,
];

/// The largest side of the boards that are tried. Small boards are quick to search, and have the
/// fewest ways to their best tile.
const SIDE: usize = 4;
/// The most random boards that are drawn for one case.
const MAX_BOARDS: usize = 20_000;
/// A wrong search has nothing to prune with. Up to this depth it is still cheap, so that many boards
/// can be tried, and for every bug.
const CHEAP_DEPTH: u64 = 6;
/// Beyond this depth, a search takes too long to be repeated.
const MAX_DEPTH: u64 = 11;

/// The fault that a board is chosen to expose.
#[derive(Clone, Copy)]
pub(super) enum WrongSearch {
    /// It slides wrongly in this direction, or in all.
    Slides(WrongSlide, Direction),
    /// It makes one swipe too many.
    TooDeep,
    /// It never tries the same swipe twice in a row.
    NeverRepeats,
    /// It never follows a swipe with the opposite one.
    NeverReverses,
}

impl WrongSearch {
    /// The faults that the boards with a single solution leave unexposed.
    pub fn hardest() -> Vec<Self> {
        // Those boards expose these two slides in any one direction, but not in all four together.
        let mut faults = vec![
            Self::TooDeep,
            Self::Slides(WrongSlide::FarPair, Direction::Left),
            Self::Slides(WrongSlide::FarChain, Direction::Up),
        ];
        for slide in HARDEST_SLIDES {
            faults.extend(Self::in_each_direction(slide));
        }
        faults
    }

    /// The remaining faults, which matter where a format has no room for those boards.
    pub fn others(depth: u64) -> Vec<Self> {
        let mut slides = WrongSlide::all();
        slides.retain(|slide| !HARDEST_SLIDES.contains(slide));
        if depth > CHEAP_DEPTH {
            slides.retain(|slide| SUBTLE_SLIDES.contains(slide));
        }
        slides.sort_by_key(|slide| !SUBTLE_SLIDES.contains(slide));
        let mut faults = vec![Self::NeverRepeats, Self::NeverReverses];
        faults.extend(slides.into_iter().flat_map(Self::in_each_direction));
        faults
    }

    fn in_each_direction(slide: WrongSlide) -> [Self; 4] {
        Direction::ALL.map(|direction| Self::Slides(slide, direction))
    }

    /// A board of at most this size, and at most 4x4, that needs all its swipes. It exposes the fault
    /// if any of those that were tried does.
    pub fn find_board(
        self,
        depth: u64,
        (rows, columns): Sides,
        tiles: &[Tile],
        rng: &mut Rng,
    ) -> Option<Board> {
        let depth = match self {
            Self::TooDeep => depth.saturating_add(1),
            Self::Slides(..) | Self::NeverRepeats | Self::NeverReverses => depth,
        };
        let depth = depth.clamp(1, MAX_DEPTH);
        let size = (rows.min(SIDE), columns.min(SIDE));
        // A tiny size has few boards, so more draws would only repeat them.
        let draws = MAX_BOARDS.min(4 << (size.0 * size.1));
        let mut wrong_searches_left = if depth <= CHEAP_DEPTH { 200 } else { 30 };

        let mut found = None;
        for _ in 0..draws {
            let board = random_board(size, tiles, rng);
            if !self.may_show_on(&board) {
                continue;
            }
            let Some(best) = tile_that_needs(depth, &board) else {
                continue;
            };
            wrong_searches_left -= 1;
            if wrong_searches_left == 0 || self.misses(&board, best, depth) {
                return Some(board);
            }
            found = Some(board);
        }
        found
    }

    /// A quick test, which passes over the boards where a wrong slide is right at the first swipe.
    fn may_show_on(self, board: &Board) -> bool {
        let Self::Slides(slide, direction) = self else {
            return true;
        };
        Some(slide.swiped(board, direction)) != Rules::correct().swiped(board, direction)
    }

    /// Whether this search is wrong on a board that needs `depth` swipes for its best tile.
    fn misses(self, board: &Board, best: Tile, depth: u64) -> bool {
        match self {
            Self::Slides(slide, direction) => {
                let enough = if SUBTLE_SLIDES.contains(&slide) {
                    best
                } else {
                    best.doubled()
                };
                [&[direction][..], &Direction::ALL].iter().all(|wrong| {
                    let rules = Rules::with_slide(slide, wrong);
                    rules.search(board, depth, enough, usize::MAX) != Some(best)
                })
            }
            // Here `depth` is already the one that is too deep.
            Self::TooDeep => true,
            Self::NeverRepeats | Self::NeverReverses => !self.makes(best, board, depth, None),
        }
    }

    /// Whether this search makes the tile in the swipes that are left, after the swipe `last`.
    fn makes(self, tile: Tile, board: &Board, swipes_left: u64, last: Option<Direction>) -> bool {
        if board.max() >= tile.value() {
            return true;
        }
        if swipes_left == 0 {
            return false;
        }
        for next in Direction::ALL {
            if last.is_some_and(|last| self.skips(last, next)) {
                continue;
            }
            let mut after = board.clone();
            let has_moved = after.swipe(next).is_ok() && after != *board;
            if has_moved && self.makes(tile, &after, swipes_left - 1, Some(next)) {
                return true;
            }
        }
        false
    }

    fn skips(self, last: Direction, next: Direction) -> bool {
        match self {
            Self::NeverRepeats => next == last,
            Self::NeverReverses => next != last && next.is_horizontal() == last.is_horizontal(),
            Self::Slides(..) | Self::TooDeep => false,
        }
    }
}

/// The best tile within `depth` swipes, if fewer cannot make it.
fn tile_that_needs(depth: u64, board: &Board) -> Option<Tile> {
    let best = search::best(board, depth, &mut unwatched).ok()?;
    if best.value() == board.max() {
        return None;
    }
    let best_of_fewer = search::best(board, depth - 1, &mut unwatched).ok()?;
    if best_of_fewer == best {
        return None;
    }
    Some(best)
}

/// The board with empty rows and columns among its own, up to this size. They change nothing about
/// what can merge.
pub(super) fn spread_out(small: &Board, (all_rows, all_columns): Sides, rng: &mut Rng) -> Board {
    let rows = choose_lines(small.rows(), all_rows, rng);
    let columns = choose_lines(small.columns(), all_columns, rng);
    let mut board = Board::empty(all_rows, all_columns);
    for (cell, tile) in small.cells() {
        let place = Cell::new(rows[cell.row() - 1], columns[cell.column() - 1]);
        *board.get_mut(place).expect("the lines are on the board") = tile;
    }
    board
}

/// `count` of the numbers from 1 to `last`, in order. They include both ends where they can, since
/// that is where loops and arrays go wrong.
fn choose_lines(count: usize, last: usize, rng: &mut Rng) -> Vec<usize> {
    let mut lines: Vec<usize> = (1..=last).collect();
    while lines.len() > count {
        let inner = 1 + rng.index(lines.len() - 2);
        lines.remove(inner);
    }
    lines
}
