//! Finding start boards that tell a wrong search for `best N` from a right one.
//!
//! On most random boards many ways lead to the best tile, with swipes to spare, so a wrong search
//! finds it too. Where the last swipe is needed, there are few ways, and any fault loses them.

use super::random_board::random_board;
use super::sizes::Sides;
use crate::board::{Board, Direction, Tile, search};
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
/// How many boards a wrong search is run on for one case, up to that depth and beyond it.
const MAX_CHEAP_SEARCHES: usize = 200;
const MAX_COSTLY_SEARCHES: usize = 30;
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
    /// The faults that the boards with a unique path leave unexposed.
    pub fn hardest() -> Vec<Self> {
        // Such a board exposes these two slides in any one direction, but not in all four together.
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

    /// The remaining faults, which matter where a format has no room for the boards with a unique path.
    pub fn others(depth: u64) -> Vec<Self> {
        let mut slides = WrongSlide::all();
        slides.retain(|slide| !HARDEST_SLIDES.contains(slide));
        if depth > CHEAP_DEPTH {
            slides.retain(|slide| SUBTLE_SLIDES.contains(slide));
        }
        // The subtle bugs come first, since other boards are the least likely to expose them.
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
        let rows = rows.min(SIDE);
        let columns = columns.min(SIDE);
        // A small size has few boards, so more than four draws for each choice of filled cells would
        // mostly repeat them.
        let draws = MAX_BOARDS.min(4 << (rows * columns));
        let mut wrong_searches_left = if depth <= CHEAP_DEPTH {
            MAX_CHEAP_SEARCHES
        } else {
            MAX_COSTLY_SEARCHES
        };

        let mut found = None;
        for _ in 0..draws {
            let board = random_board((rows, columns), tiles, rng);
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
            Self::Slides(slide, direction) => slide_misses(slide, direction, board, best, depth),
            // Here `depth` is already the one that is too deep.
            Self::TooDeep => true,
            Self::NeverRepeats | Self::NeverReverses => {
                !self.reaches_tile(best, board, depth, None)
            }
        }
    }

    /// Whether this search makes the tile in the swipes that are left, after the swipe `last`.
    fn reaches_tile(
        self,
        tile: Tile,
        board: &Board,
        swipes_left: u64,
        last: Option<Direction>,
    ) -> bool {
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
            if has_moved && self.reaches_tile(tile, &after, swipes_left - 1, Some(next)) {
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

/// Whether a search with this slide gets another tile than `best`, both when it slides so in one
/// direction alone and when it does in all four.
fn slide_misses(
    slide: WrongSlide,
    direction: Direction,
    board: &Board,
    best: Tile,
    depth: u64,
) -> bool {
    // A subtle bug never beats the right tile, so its search can stop there. Any other must go on, to
    // see whether it makes one that is too large.
    let stop_at = if SUBTLE_SLIDES.contains(&slide) {
        best
    } else {
        best.doubled()
    };
    let misses_when_wrong_in = |directions: &[Direction]| {
        let rules = Rules::with_slide(slide, directions);
        rules.search(board, depth, stop_at, usize::MAX) != Some(best)
    };
    misses_when_wrong_in(&[direction]) && misses_when_wrong_in(&Direction::ALL)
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
