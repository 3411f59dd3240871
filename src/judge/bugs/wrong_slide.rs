//! Wrong ways to slide a line.

use crate::board::{Board, Direction, Game, Tile, slide};

/// Each example is a swipe to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongSlide {
    /// Each tile merges into the last one before it, even if that has merged: `2 2 4` gives `8`.
    IntoLast,
    /// The same, and the new tile merges on toward the edge: `4 2 2` gives `8`.
    Cascade,
    /// The swipe repeats until nothing merges.
    Repeat,
    /// Pairs form from the far end: `2 2 2` gives `2 4`.
    FarPair,
    /// Only the first pair merges: `2 2 2 2` gives `4 2 2`.
    OneMerge,
    /// Tiles merge before they slide: `2 0 2` gives `2 2`.
    MergeFirst,
    /// Tiles do not slide after they merge: `2 2 4` gives `4 0 4`.
    LeaveGap,
    /// Equal tiles merge past another: `2 4 2` gives `4 4`.
    Through,
    /// Tiles merge from the far end, and merge again: `4 2 2` gives `8`.
    FarChain,
    /// A pair stays apart if the last merge made its value: `2 2 4 4` gives `4 4 4`.
    RememberValue,
    Nothing,
    NoMerge,
    /// Tiles that touch merge, and none slides.
    InPlace,
    /// Tiles merge across gaps, and none slides.
    AcrossGaps,
    /// A tile moves by one cell at most.
    OneCell,
}

/// A row or a column, from the edge that its tiles move toward.
struct SlidingLine<'a> {
    tiles: &'a mut [Tile],
    score: &'a mut u128,
}

impl WrongSlide {
    pub fn swipe(self, Game { board, score }: &mut Game, direction: Direction) {
        board.change_lines(direction, |tiles| {
            let mut line = SlidingLine { tiles, score };
            self.merge(&mut line);
            if self.closes_gaps() {
                line.close_gaps();
            }
        });
    }

    pub fn swiped(self, board: &Board, direction: Direction) -> Board {
        let mut game = Game::new(board.clone());
        self.swipe(&mut game, direction);
        game.board
    }

    /// Does everything to a line but the final closing of its gaps.
    fn merge(self, line: &mut SlidingLine) {
        match self {
            Self::IntoLast => line.merge_each_back(),
            Self::Cascade => line.merge_in_cascades(),
            Self::Repeat => while line.slide_correctly() {},
            Self::FarPair => {
                line.tiles.reverse();
                line.slide_correctly();
                line.tiles.reverse();
            }
            Self::OneMerge => line.merge_first_pair(),
            Self::MergeFirst | Self::InPlace => line.merge_neighbours(),
            Self::LeaveGap => {
                line.close_gaps();
                line.merge_neighbours();
            }
            Self::Through => line.merge_past_others(),
            Self::FarChain => {
                for from in (0..line.tiles.len()).rev() {
                    line.merge_back(from);
                }
            }
            Self::RememberValue => line.merge_unless_just_made(),
            Self::Nothing | Self::NoMerge => {}
            Self::AcrossGaps => line.merge_across_gaps(),
            Self::OneCell => line.step_once(),
        }
    }

    /// Whether the tiles slide to the edge after they have merged.
    fn closes_gaps(self) -> bool {
        !matches!(
            self,
            Self::LeaveGap | Self::Nothing | Self::InPlace | Self::AcrossGaps | Self::OneCell
        )
    }
}

impl SlidingLine<'_> {
    /// Merges two cells if they hold equal tiles, and says whether they did.
    fn merge(&mut self, into: usize, from: usize) -> bool {
        let tile = self.tiles[into];
        let is_pair = !tile.is_empty() && tile == self.tiles[from];
        if is_pair {
            self.tiles[into] = tile.doubled();
            self.tiles[from] = Tile::EMPTY;
            *self.score += 2 * u128::from(tile.value());
        }
        is_pair
    }

    /// Merges a tile into the nearest one before it if it can, and says where that is.
    fn merge_back(&mut self, from: usize) -> Option<usize> {
        let earlier = &self.tiles[..from];
        let into = earlier.iter().rposition(|tile| !tile.is_empty())?;
        if self.merge(into, from) {
            Some(into)
        } else {
            None
        }
    }

    fn merge_each_back(&mut self) {
        for from in 0..self.tiles.len() {
            self.merge_back(from);
        }
    }

    fn merge_in_cascades(&mut self) {
        for mut from in 0..self.tiles.len() {
            while let Some(merged) = self.merge_back(from) {
                from = merged;
            }
        }
    }

    fn merge_first_pair(&mut self) {
        for from in 0..self.tiles.len() {
            if self.merge_back(from).is_some() {
                return;
            }
        }
    }

    fn merge_neighbours(&mut self) {
        for from in 1..self.tiles.len() {
            self.merge(from - 1, from);
        }
    }

    fn merge_past_others(&mut self) {
        for into in 0..self.tiles.len() {
            for from in into + 1..self.tiles.len() {
                if self.merge(into, from) {
                    break;
                }
            }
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
            *self.score += 2 * u128::from(tile.value());
        });
        *self.score > before
    }
}
