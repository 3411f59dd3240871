//! Wrong ways to slide a line.

use crate::board::{Board, Direction, Game, Tile, slide};

/// The catalogue explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongSlide {
    IntoLast,
    Cascade,
    Repeat,
    FarPair,
    OneMerge,
    MergeFirst,
    LeaveGap,
    Through,
    FarChain,
    RememberValue,
    Nothing,
    NoMerge,
    InPlace,
    AcrossGaps,
    OneCell,
}

impl WrongSlide {
    pub fn swipe(self, Game { board, score }: &mut Game, direction: Direction) {
        board.change_lines(direction, |tiles| self.slide(&mut Line { tiles, score }));
    }

    pub fn swiped(self, board: &Board, direction: Direction) -> Board {
        let mut game = Game::new(board.clone());
        self.swipe(&mut game, direction);
        game.board
    }

    fn slide(self, line: &mut Line) {
        let length = line.tiles.len();
        match self {
            Self::IntoLast => {
                for tile in 0..length {
                    line.merge_back(tile);
                }
            }
            Self::Cascade => {
                for mut tile in 0..length {
                    while let Some(merged) = line.merge_back(tile) {
                        tile = merged;
                    }
                }
            }
            Self::Repeat => while line.slide_correctly() {},
            Self::FarPair => {
                line.tiles.reverse();
                line.slide_correctly();
                line.tiles.reverse();
            }
            Self::OneMerge => {
                (0..length).find_map(|tile| line.merge_back(tile));
            }
            Self::MergeFirst => line.merge_neighbours(),
            Self::LeaveGap => {
                line.close_gaps();
                return line.merge_neighbours();
            }
            Self::Through => {
                for tile in 0..length {
                    (tile + 1..length).find(|&other| line.merge(tile, other));
                }
            }
            Self::FarChain => {
                for tile in (0..length).rev() {
                    line.merge_back(tile);
                }
            }
            Self::RememberValue => line.merge_unless_just_made(),
            Self::Nothing => return,
            Self::NoMerge => {}
            Self::InPlace => return line.merge_neighbours(),
            Self::AcrossGaps => return line.merge_across_gaps(),
            Self::OneCell => return line.step_once(),
        }
        line.close_gaps();
    }
}

/// A row or a column, from the edge that its tiles move toward.
struct Line<'a> {
    tiles: &'a mut [Tile],
    score: &'a mut u128,
}

impl Line<'_> {
    /// Says whether the two were equal tiles, and so merged.
    fn merge(&mut self, into: usize, from: usize) -> bool {
        let tile = self.tiles[into];
        let is_pair = !tile.is_empty() && tile == self.tiles[from];
        if is_pair {
            (self.tiles[into], self.tiles[from]) = (tile.doubled(), Tile::EMPTY);
            *self.score += 2 * u128::from(tile.value());
        }
        is_pair
    }

    /// Merges a tile into the nearest one before it if it can, and says where that is.
    fn merge_back(&mut self, from: usize) -> Option<usize> {
        let into = self.tiles[..from]
            .iter()
            .rposition(|tile| !tile.is_empty())?;
        self.merge(into, from).then_some(into)
    }

    fn merge_neighbours(&mut self) {
        for from in 1..self.tiles.len() {
            self.merge(from - 1, from);
        }
    }

    fn merge_unless_just_made(&mut self) {
        self.close_gaps();
        let mut made = Tile::EMPTY;
        for from in 1..self.tiles.len() {
            if self.tiles[from] != made && self.merge(from - 1, from) {
                made = self.tiles[from - 1];
            }
        }
    }

    fn merge_across_gaps(&mut self) {
        for into in 0..self.tiles.len() {
            let next = (into + 1..self.tiles.len()).find(|&from| !self.tiles[from].is_empty());
            if let Some(from) = next {
                self.merge(into, from);
            }
        }
    }

    fn step_once(&mut self) {
        for from in 1..self.tiles.len() {
            if !self.merge(from - 1, from) && self.tiles[from - 1].is_empty() {
                self.tiles.swap(from - 1, from);
            }
        }
    }

    fn close_gaps(&mut self) {
        self.tiles.sort_by_key(|tile| tile.is_empty());
    }

    /// Says whether anything merged.
    fn slide_correctly(&mut self) -> bool {
        let before = *self.score;
        slide(self.tiles, |tile| {
            *self.score += 2 * u128::from(tile.value())
        });
        *self.score > before
    }
}
