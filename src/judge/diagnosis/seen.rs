//! One swipe of a known board with what the program made of it, and the rows or columns of that.
//!
//! A line runs from the edge that its tiles move toward, so all four directions look alike.

use super::printed::{PrintedNumber, cells_of, is_board, sum_of};
use crate::board::{Board, Direction, Operation, Tile, slide};
use crate::judge::bugs::{SwipeRule, WrongSlide};

#[derive(Clone)]
pub(crate) struct SeenSwipe {
    pub before: Board,
    pub direction: Direction,
    /// The printed cells in reading order. In a game, the likeliest new tile is left out.
    pub after: Vec<PrintedNumber>,
    /// In a game, the board as it was printed, in which any 2 or 4 may be new.
    pub with_new_tile: Option<Board>,
    /// The operations up to the swipe before this one, if there was one.
    pub history: Vec<Operation>,
}

/// One row or column of a swipe.
#[derive(Clone)]
pub(crate) struct SeenLine {
    pub direction: Direction,
    /// Which row or column it is, counted from 0.
    pub index: usize,
    /// How many rows or columns its board has.
    pub line_count: usize,
    pub before: Vec<Tile>,
    pub after: Vec<PrintedNumber>,
}

impl SeenSwipe {
    /// The only swipe of a case, which gave this board.
    pub fn new(before: Board, direction: Direction, after: &Board) -> Self {
        Self {
            before,
            direction,
            after: cells_of(after),
            with_new_tile: None,
            history: Vec::new(),
        }
    }

    /// Whether the program's result could be this board. A game with a wrong swipe may also
    /// misjudge whether anything moved, so its new tile is optional.
    pub fn shows(&self, board: &Board) -> bool {
        match &self.with_new_tile {
            Some(printed) => printed == board || board.new_tile(printed).is_some(),
            None => is_board(&self.after, board),
        }
    }

    pub fn follows(&self, rule: SwipeRule) -> bool {
        rule.swiped(&self.before)
            .is_some_and(|board| self.shows(&board))
    }

    pub fn is_right(&self) -> bool {
        self.follows(SwipeRule::correct(self.direction))
    }

    /// The right result. A swipe whose tiles would grow too large changes nothing.
    pub fn expected(&self) -> Board {
        let rule = SwipeRule::correct(self.direction);
        rule.swiped(&self.before)
            .unwrap_or_else(|| self.before.clone())
    }

    pub fn is_unchanged(&self) -> bool {
        self.shows(&self.before)
    }

    pub fn lines(&self) -> Vec<SeenLine> {
        let tiles: Vec<Tile> = self.before.cells().map(|(_, tile)| tile).collect();
        let all_places = line_places(&self.before, self.direction);
        let mut lines = Vec::new();
        for (index, places) in all_places.iter().enumerate() {
            lines.push(SeenLine {
                direction: self.direction,
                index,
                line_count: all_places.len(),
                before: places.iter().map(|&place| tiles[place]).collect(),
                after: places.iter().map(|&place| self.after[place]).collect(),
            });
        }
        lines
    }

    /// Orders swipes from the best example.
    pub fn weight(&self) -> impl Ord + use<> {
        let board = &self.before;
        let history = self.history.len();
        (board.cell_count(), board.tile_count(), board.sum(), history)
    }
}

impl SeenLine {
    /// What a wrong slide makes of a line by itself.
    pub fn under(wrong: WrongSlide, direction: Direction, before: &[Tile]) -> Self {
        let row = Board::new(before.len(), before.to_vec());
        Self {
            direction,
            index: 0,
            line_count: 1,
            before: before.to_vec(),
            after: cells_of(&wrong.swiped(&row, Direction::Left)),
        }
    }

    pub fn before_values(&self) -> Vec<PrintedNumber> {
        values_of(&self.before)
    }

    pub fn expected(&self) -> Vec<PrintedNumber> {
        let mut line = self.before.clone();
        slide(&mut line, drop);
        values_of(&line)
    }

    pub fn is_wrong(&self) -> bool {
        self.after != self.expected()
    }

    pub fn follows(&self, wrong: WrongSlide) -> bool {
        self.after == Self::under(wrong, self.direction, &self.before).after
    }

    /// Orders lines from the best example: short, with few and small tiles, near the edge.
    pub fn weight(&self) -> impl Ord + use<> {
        let full_cells: Vec<usize> = (0..self.before.len())
            .filter(|&place| !self.before[place].is_empty())
            .collect();
        (
            self.before.len(),
            full_cells.len(),
            sum_of(&self.before_values()),
            full_cells.iter().sum::<usize>(),
            self.before.clone(),
            self.direction as usize,
        )
    }

    /// Cells of this line as a person reads them: from the left, or from the top.
    pub fn in_reading_order(&self, mut cells: Vec<PrintedNumber>) -> Vec<PrintedNumber> {
        if matches!(self.direction, Direction::Right | Direction::Down) {
            cells.reverse();
        }
        cells
    }
}

/// For each line of a board, the places of its cells in the board's reading order.
fn line_places(board: &Board, direction: Direction) -> Vec<Vec<usize>> {
    let columns = board.columns();
    let cells = board.cell_count();
    let mut lines: Vec<Vec<usize>> = if direction.is_horizontal() {
        let starts = (0..cells).step_by(columns);
        starts.map(|at| (at..at + columns).collect()).collect()
    } else {
        (0..columns)
            .map(|at| (at..cells).step_by(columns).collect())
            .collect()
    };
    if matches!(direction, Direction::Right | Direction::Down) {
        for line in &mut lines {
            line.reverse();
        }
    }
    lines
}

fn values_of(line: &[Tile]) -> Vec<PrintedNumber> {
    line.iter().map(|tile| tile.value().into()).collect()
}
