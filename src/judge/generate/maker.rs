//! Random tiles and start boards within a format's limits.

use crate::board::{Board, Tile};
use crate::judge::case::to_usize;
use crate::judge::format::{BoardFormat, Format, Style};
use crate::random::Rng;

/// What one case is made from. Its random numbers are its own, so it depends on no other case.
pub(super) struct Maker<'a> {
    pub format: &'a Format,
    pub board: &'a BoardFormat,
    pub rng: Rng,
}

impl Maker<'_> {
    /// Whether the tiles stand for the words of `--tiles`.
    pub fn has_words(&self) -> bool {
        self.format.tiles.is_some()
    }

    /// The start board, or only its size, and the length of one of `total` cases.
    pub fn start_and_length(&mut self, number: usize, total: usize) -> (Board, usize) {
        let length = self.rng.spread(&self.format.length, number, total);
        let sizes = self.board.size.all();
        let size = self
            .rng
            .spread(&(0..=sizes.len() as u64 - 1), number, total);
        (self.board.start_of(sizes[to_usize(size)]), to_usize(length))
    }

    /// The format's style, or any of the others in place of `mixed`.
    pub fn style(&mut self) -> Style {
        match self.board.style {
            Style::Mixed => Style::MIXED[self.rng.index(Style::MIXED.len())],
            style => style,
        }
    }

    pub fn tile(&mut self) -> Tile {
        if self.has_words() {
            return self
                .rng
                .pick(&self.board.tiles())
                .unwrap_or(self.board.max_tile);
        }
        self.rng.tile(self.board.max_tile)
    }

    pub fn doubled(&self, tile: Tile, times: u32) -> Tile {
        Tile::with_bits(tile.bits() + times).min(self.board.max_tile)
    }

    /// A start board of the same size as this one.
    pub fn deal(&mut self, like: &Board) -> Board {
        let cells = like.rows() * like.columns();
        let tiles = if self.has_words() {
            self.deal_words(cells)
        } else {
            self.deal_tiles(cells)
        };
        let start = Board::new(like.columns(), tiles);
        if self.board.allows_empty || start.max() > 0 {
            start
        } else {
            self.deal(like)
        }
    }

    /// Puts other words into about a fifth of the cells, since any word may have a rule of its own.
    pub fn scatter_words(&mut self, board: &mut Board) {
        for _ in 0..board.cell_count().div_ceil(5) {
            let cell = self.rng.cell(board);
            *board.get_mut(cell).expect("the cell is on the board") = self.odd_word();
        }
    }

    /// Any word, but mostly the last, since a special one such as a wall is the least simple.
    fn odd_word(&mut self) -> Tile {
        if self.rng.one_in(3) {
            self.tile()
        } else {
            self.board.max_tile
        }
    }

    /// Most boards have few distinct tiles, so that one swipe merges many.
    fn deal_tiles(&mut self, cells: usize) -> Vec<Tile> {
        let (base, kinds) = (self.tile(), 2 + self.rng.index(3));
        let odds_of_gap = 2 + self.rng.below(6);
        let tile = |_| {
            let doublings = self.rng.pick(&[0, 1, 2, 3][..kinds]).unwrap_or_default();
            match kinds {
                _ if self.rng.one_in(odds_of_gap) => Tile::EMPTY,
                4 => self.tile(),
                _ => self.doubled(base, doublings),
            }
        };
        (0..cells).map(tile).collect()
    }

    /// Boards from sparse to full, mostly of two consecutive words.
    fn deal_words(&mut self, cells: usize) -> Vec<Tile> {
        let (base, quarters_filled) = (self.tile(), 1 + self.rng.below(4));
        let tile = |_| match self.rng.below(6) {
            _ if self.rng.below(4) >= quarters_filled => Tile::EMPTY,
            0 | 1 => self.odd_word(),
            2 | 3 => self.doubled(base, 1),
            _ => base,
        };
        (0..cells).map(tile).collect()
    }
}
