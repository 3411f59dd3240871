//! What has been tested in a game, and which swipe tests the most of the rest.

use std::collections::BTreeSet;

use super::moves::{applied, full_results, is_full, is_locked, swiped};
use super::size::BoardSize;
use crate::board::{Board, Cell, Direction, Operation, Tile};
use crate::judge::bugs::WrongSlide;
use crate::language::diagnostic::wording::joined;

// How much must be seen of a game, however slow it is.
const MERGES_EACH_WAY: usize = 3;
const IDLE_SWIPES_EACH_WAY: usize = 2;

/// Once there have been enough idle swipes, one is made after this many moves.
const IDLE_INTERVAL: usize = 10;

// What a swipe is worth, in points that only compare it with the other three.
/// For testing a known bug in its direction for the first, second or third time.
const NOVELTY: [i64; 3] = [16, 4, 1];
const NEW_LINE_PATTERN: i64 = 12;
const NEEDED_LINE_PATTERN: i64 = 40;
const NEEDED_MERGE: i64 = 16;
const NEW_KIND_OF_FULL_BOARD: i64 = 120;
const NEW_CORNER: i64 = 240;
const NEEDLESS_END: i64 = -100;
const PER_TILE: i64 = 6;

/// What the swipes are to lead to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    LargeTile,
    LockedBoard,
    /// One full board after another, none of them locked.
    FullBoards,
}

/// Where all the merges of a full board lie. A wrong test for the game's end overlooks one of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MergesOnlyIn {
    Rows,
    Columns,
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
}

impl MergesOnlyIn {
    const COUNT: usize = 6;

    /// Each description that fits a board. None does unless it is full and can merge.
    fn of(board: &Board) -> Vec<Self> {
        if !is_full(board) {
            return Vec::new();
        }
        let mut rows = BTreeSet::new();
        let mut columns = BTreeSet::new();
        for (cell, tile) in board.cells() {
            if board.get(Cell::new(cell.row(), cell.column() + 1)) == Some(tile) {
                rows.insert(cell.row());
            }
            if board.get(Cell::new(cell.row() + 1, cell.column())) == Some(tile) {
                columns.insert(cell.column());
            }
        }
        match (
            Vec::from_iter(rows).as_slice(),
            Vec::from_iter(columns).as_slice(),
        ) {
            ([1], []) => vec![Self::Rows, Self::FirstRow],
            ([row], []) if *row == board.rows() => vec![Self::Rows, Self::LastRow],
            ([_, ..], []) => vec![Self::Rows],
            ([], [1]) => vec![Self::Columns, Self::FirstColumn],
            ([], [column]) if *column == board.columns() => vec![Self::Columns, Self::LastColumn],
            ([], [_, ..]) => vec![Self::Columns],
            _ => Vec::new(),
        }
    }
}

/// A corner of the board, given by the two swipes that move tiles toward it.
type Corner = [Direction; 2];

const CORNERS: [Corner; 4] = [
    [Direction::Left, Direction::Up],
    [Direction::Left, Direction::Down],
    [Direction::Right, Direction::Up],
    [Direction::Right, Direction::Down],
];

/// Whether a board is nearly full, and can move only away from a corner. A test for the game's end
/// that tries only two directions takes such a board for the last.
fn is_packed_into(board: &Board, corner: Corner) -> bool {
    let empty_cells = board.cell_count() - board.tile_count();
    (1..board.rows().min(board.columns())).contains(&empty_cells)
        && !corner.iter().any(|&direction| board.can_move(direction))
}

/// The first four tiles of a row or column, from the edge that they move toward.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LinePattern {
    tiles: usize,
    /// For each of the first three tiles, whether the next is equal to it.
    equals_next: [bool; 3],
}

/// Lines such as `2 2 2 4`, `4 2 2 2` and `2 2 4 4`. They are rare in play, and often wrong.
const CROWDED_LINES: [LinePattern; 3] = [
    LinePattern::of_four([true, true, false]),
    LinePattern::of_four([false, true, true]),
    LinePattern::of_four([true, false, true]),
];

impl LinePattern {
    const fn of_four(equals_next: [bool; 3]) -> Self {
        Self {
            tiles: 4,
            equals_next,
        }
    }

    /// The patterns of the lines in which a swipe merges something.
    fn of_swipe(board: &Board, direction: Direction) -> Vec<Self> {
        let mut patterns = Vec::new();
        board.clone().change_lines(direction, |line| {
            let tiles: Vec<_> = line
                .iter()
                .filter(|tile| !tile.is_empty())
                .take(4)
                .collect();
            let mut equals_next = [false; 3];
            for (index, [tile, next]) in tiles.array_windows().enumerate() {
                equals_next[index] = tile == next;
            }
            if equals_next.contains(&true) {
                patterns.push(Self {
                    tiles: tiles.len(),
                    equals_next,
                });
            }
        });
        patterns
    }
}

/// A known bug in one direction. A swipe tests it if the bug would give another result.
struct SlideTest {
    slide: WrongSlide,
    direction: Direction,
    times: usize,
}

pub(super) struct PlayCoverage {
    size: BoardSize,
    /// The tests of known bugs that have not been made often enough yet.
    slide_tests: Vec<SlideTest>,
    /// For each direction, the lines that have been merged.
    lines: [BTreeSet<LinePattern>; 4],
    merges: [usize; 4],
    idle_swipes: [usize; 4],
    idle_swipes_on_full_board: usize,
    full_boards: BTreeSet<MergesOnlyIn>,
    /// The corners into which no board has been packed yet.
    untested_corners: Vec<Corner>,
    largest_tile: u64,
    moves_since_idle: usize,
}

impl SlideTest {
    fn is_made_by(&self, board: &Board, direction: Direction, result: &Board) -> bool {
        direction == self.direction && self.slide.swiped(board, direction) != *result
    }
}

impl PlayCoverage {
    pub fn new(size: BoardSize) -> Self {
        let mut slide_tests = Vec::new();
        for slide in WrongSlide::all() {
            slide_tests.extend(Direction::ALL.map(|direction| SlideTest {
                slide,
                direction,
                times: 0,
            }));
        }
        let has_corners = size.rows > 1 && !size.is_tiny();
        Self {
            size,
            untested_corners: if has_corners {
                CORNERS.to_vec()
            } else {
                Vec::new()
            },
            slide_tests,
            lines: Default::default(),
            merges: [0; 4],
            idle_swipes: [0; 4],
            idle_swipes_on_full_board: 0,
            full_boards: BTreeSet::new(),
            largest_tile: 0,
            moves_since_idle: 0,
        }
    }

    /// Takes a swipe that the game has answered.
    pub fn add_swipe(&mut self, board: &Board, direction: Direction) {
        let result = swiped(board, direction);
        if result == *board {
            self.moves_since_idle = 0;
            return;
        }
        self.moves_since_idle += 1;
        self.merges[direction as usize] += usize::from(result.tile_count() < board.tile_count());
        self.lines[direction as usize].extend(LinePattern::of_swipe(board, direction));
        self.full_boards.extend(MergesOnlyIn::of(board));
        self.untested_corners
            .retain(|&corner| !is_packed_into(board, corner));
        self.largest_tile = self.largest_tile.max(board.max());
        for test in &mut self.slide_tests {
            test.times += usize::from(test.is_made_by(board, direction, &result));
        }
        self.slide_tests.retain(|test| test.times < NOVELTY.len());
    }

    /// Takes an idle swipe. Only the next move shows that the game has come through it.
    pub fn add_idle_swipe(&mut self, board: &Board, direction: Direction) {
        self.idle_swipes[direction as usize] += 1;
        self.idle_swipes_on_full_board += usize::from(is_full(board));
    }

    /// A swipe that moves nothing, if one is possible and due.
    pub fn idle_swipe(&self, board: &Board) -> Option<Direction> {
        let direction = Direction::ALL
            .into_iter()
            .filter(|&direction| !board.can_move(direction))
            .min_by_key(|&direction| self.idle_swipes[direction as usize])?;
        let is_needed = self.idle_swipes[direction as usize] < IDLE_SWIPES_EACH_WAY
            || (is_full(board) && self.idle_swipes_on_full_board < IDLE_SWIPES_EACH_WAY);
        let interval = if is_needed { 1 } else { IDLE_INTERVAL };
        if self.moves_since_idle < interval {
            return None;
        }
        Some(direction)
    }

    /// The worth of a swipe that moves something, with that of the best swipe after it.
    pub fn prospect(&self, board: &Board, direction: Direction, aim: Aim) -> i64 {
        let result = swiped(board, direction);
        let best_next = Direction::ALL
            .into_iter()
            .filter(|&next| result.can_move(next))
            .map(|next| self.worth(&result, next, aim))
            .max();
        // The next swipe counts half as much, since the new tile may spoil it.
        let mut prospect = 2 * self.worth(board, direction, aim) + best_next.unwrap_or(0);
        if let Some(full_board) = likely_full_board(board, direction) {
            if self.is_new_kind(&full_board) {
                prospect += NEW_KIND_OF_FULL_BOARD;
            } else if aim == Aim::FullBoards && is_locked(&full_board) {
                prospect += NEEDLESS_END;
            }
        }
        prospect + self.chance_of_new_full_board(&result) + self.chance_of_new_corner(&result)
    }

    /// The worth of the chance that its new tile leaves `result` packed into an untested corner.
    fn chance_of_new_corner(&self, result: &Board) -> i64 {
        let empty_cells = result.empty_cells();
        if self.untested_corners.is_empty() || empty_cells.len() > self.size.rows {
            return 0;
        }
        let share = NEW_CORNER / i64::try_from(empty_cells.len().max(1)).unwrap_or(1);
        let mut worth = 0;
        for cell in empty_cells {
            let board = with_new_two(result, cell);
            let mut corners = self.untested_corners.iter();
            if corners.any(|&corner| is_packed_into(&board, corner)) {
                worth += share;
            }
        }
        worth
    }

    fn is_new_kind(&self, full_board: &Board) -> bool {
        let kinds = MergesOnlyIn::of(full_board);
        kinds.iter().any(|kind| !self.full_boards.contains(kind))
    }

    /// The worth of the full boards that one more swipe may give, once `result` has its new tile.
    fn chance_of_new_full_board(&self, result: &Board) -> i64 {
        const MOST_EMPTY_CELLS: usize = 2;
        let empty_cells = result.empty_cells();
        if empty_cells.len() > MOST_EMPTY_CELLS {
            return 0;
        }
        let share = NEW_KIND_OF_FULL_BOARD / i64::try_from(empty_cells.len() + 1).unwrap_or(1);
        let mut worth = 0;
        for cell in empty_cells {
            let board = with_new_two(result, cell);
            let mut full_boards = Direction::ALL
                .into_iter()
                .filter_map(|direction| likely_full_board(&board, direction));
            if full_boards.any(|full_board| self.is_new_kind(&full_board)) {
                worth += share;
            }
        }
        worth
    }

    /// The points of one swipe: for serving the aim, and for testing what has not been tested.
    fn worth(&self, board: &Board, direction: Direction, aim: Aim) -> i64 {
        let result = swiped(board, direction);
        let merges = board.tile_count() - result.tile_count();
        let mut worth = PER_TILE * i64::try_from(merges).unwrap_or_default();
        if aim != Aim::LargeTile {
            worth = -worth;
        }
        if merges > 0 && self.merges[direction as usize] < MERGES_EACH_WAY {
            worth += NEEDED_MERGE;
        }
        for pattern in LinePattern::of_swipe(board, direction) {
            if self.needs_line(pattern) {
                worth += NEEDED_LINE_PATTERN;
            } else if !self.lines[direction as usize].contains(&pattern) {
                worth += NEW_LINE_PATTERN;
            }
        }
        for test in &self.slide_tests {
            if test.is_made_by(board, direction, &result) {
                worth += NOVELTY[test.times];
            }
        }
        worth
    }

    /// A tile that plain play reaches in most games on a board of this size.
    fn large_tile(&self) -> u64 {
        match self.size.cells() {
            16.. => 128,
            9.. => 32,
            _ => 4,
        }
    }

    pub fn has_large_tile(&self) -> bool {
        self.largest_tile >= self.large_tile()
    }

    pub fn has_every_kind_of_full_board(&self) -> bool {
        self.full_boards.len() == MergesOnlyIn::COUNT
    }

    /// What must still be seen, in words. A game that is won early needs no large tile.
    pub fn gaps(&self, is_won_early: bool) -> Vec<String> {
        let mut gaps = Vec::new();
        for (what, counts, least) in [
            ("merges", self.merges, MERGES_EACH_WAY),
            ("idle swipes", self.idle_swipes, IDLE_SWIPES_EACH_WAY),
        ] {
            let letters = self.directions_below(counts, least);
            if !letters.is_empty() {
                gaps.push(format!("{what} in {}", joined(letters, ", ")));
            }
        }
        if CROWDED_LINES
            .iter()
            .any(|&pattern| self.needs_line(pattern))
        {
            gaps.push("full lines with three equal tiles or two pairs".to_owned());
        }
        if !is_won_early && !self.has_large_tile() {
            gaps.push(format!("the tile {}", self.large_tile()));
        }
        // A loop that stops one short overlooks the last row or the last column.
        let needed: &[MergesOnlyIn] = match self.size.rows {
            1 => &[MergesOnlyIn::Rows],
            _ => &[MergesOnlyIn::LastRow, MergesOnlyIn::LastColumn],
        };
        let has_full_boards = needed.iter().all(|kind| self.full_boards.contains(kind));
        if !has_full_boards || self.idle_swipes_on_full_board == 0 {
            gaps.push("some kinds of full board that can still merge".to_owned());
        }
        if !self.untested_corners.is_empty() {
            gaps.push("a nearly full board that is packed into each corner".to_owned());
        }
        gaps
    }

    /// Whether this is one of the [`CROWDED_LINES`], and has not been swiped yet although it can be.
    fn needs_line(&self, pattern: LinePattern) -> bool {
        CROWDED_LINES.contains(&pattern)
            && self.size.rows.max(self.size.columns) >= pattern.tiles
            && !self.lines.iter().any(|seen| seen.contains(&pattern))
    }

    /// The letters of the directions whose count is too low.
    fn directions_below(&self, counts: [usize; 4], least: usize) -> Vec<char> {
        Direction::ALL
            .into_iter()
            .filter(|direction| direction.is_horizontal() || self.size.rows > 1)
            .filter(|&direction| counts[direction as usize] < least)
            .map(Direction::letter)
            .collect()
    }
}

fn with_new_two(board: &Board, cell: Cell) -> Board {
    let two = Tile::new(2).expect("2 is a tile");
    applied(board, Operation::Put(cell, two))
}

/// The full board that a swipe gives if its new tile is a 2, as it mostly is.
fn likely_full_board(board: &Board, direction: Direction) -> Option<Board> {
    full_results(board, direction).into_iter().next()
}
