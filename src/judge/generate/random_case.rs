//! Random cases within a format's limits, in each style.

use super::random_board::{random_board, scatter_words};
use super::real_game::Due;
use super::sizes::Sides;
use crate::board::{Board, Cell, Direction, Game, Operation, OperationError, Tile};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Style};
use crate::random::Rng;

/// Each case has the stream of random numbers with its own number. This one is for all else.
pub(super) const SPARE_STREAM: u64 = u64::MAX;

/// The lines of the style `tricky`, on which merge bugs show, from the edge that is swiped toward.
/// Each number counts the doublings of one random tile, so `[0, 0, 1]` may be `2 2 4` or `8 8 16`.
const TRICKY_LINES: [&[usize]; 9] = [
    &[0, 0, 1],
    &[1, 0, 0],
    &[0, 0, 0],
    &[0, 0, 0, 0],
    &[0, 0, 1, 1],
    &[0, 1, 0],
    &[0, 1, 0, 1],
    &[2, 1, 0, 0],
    &[0, 0, 1, 2],
];

/// What one case is made from. Its random numbers are its own, so it depends on no other case.
pub(super) struct CaseMaker<'a> {
    pub format: &'a Format,
    pub limits: &'a BoardFormat,
    pub rng: Rng,
}

impl<'a> CaseMaker<'a> {
    /// The maker of the case with this number.
    pub fn new(format: &'a Format, limits: &'a BoardFormat, seed: u64, number: u64) -> Self {
        Self {
            format,
            limits,
            rng: Rng::new(seed, number),
        }
    }

    /// Whether the tiles stand for the words of `--tiles`.
    pub fn has_words(&self) -> bool {
        self.format.tiles.is_some()
    }

    /// The size of one of `total` cases that together cover the format's sizes.
    pub fn size(&mut self, number: usize, total: usize) -> Sides {
        let sizes = self.limits.size.all();
        let indices = 0..=sizes.len() as u64 - 1;
        sizes[to_usize(self.rng.spread(&indices, number, total))]
    }

    /// The length of one of `total` cases that together cover the format's lengths.
    pub fn length(&mut self, number: usize, total: usize) -> usize {
        to_usize(self.rng.spread(&self.format.length, number, total))
    }

    /// The format's style, or any of the others in place of `mixed`.
    pub fn style(&mut self) -> Style {
        match self.limits.style {
            Style::Mixed => Style::MIXED[self.rng.index(Style::MIXED.len())],
            style => style,
        }
    }

    pub fn tile(&mut self) -> Tile {
        if self.has_words() {
            let words = self.limits.tiles();
            words[self.rng.index(words.len())]
        } else {
            self.rng.tile(self.limits.max_tile)
        }
    }

    /// The tile that a real game adds after a swipe.
    pub fn new_tile(&mut self) -> Tile {
        let tile = if self.rng.one_in(10) {
            Tile::FOUR
        } else {
            Tile::TWO
        };
        tile.min(self.limits.max_tile)
    }

    /// A case that is random within its style. It fails only if every swipe would overflow.
    pub fn random_case(&mut self, style: Style, size: Sides, length: usize) -> Option<Replay> {
        let replay = Replay::without_operations(self.start_board(size));
        self.play_on(replay, style, length)
    }

    /// The replay with random operations added, until it has this length.
    pub fn play_on(&mut self, replay: Replay, style: Style, length: usize) -> Option<Replay> {
        let mut player = RandomPlayer {
            maker: self,
            game: replay.play(None)?,
            replay,
            length,
        };
        player.play(style);
        if player.operations_left() > 0 {
            return None;
        }
        Some(player.replay)
    }

    /// A random board if the input has `{board}`, and otherwise the one that the format implies.
    fn start_board(&mut self, size: Sides) -> Board {
        if !self.format.varies_start() {
            return self.limits.start_of(size);
        }
        let tiles = self.limits.tiles();
        loop {
            let mut board = random_board(size, &tiles, &mut self.rng);
            if self.has_words() {
                scatter_words(&mut board, &tiles, &mut self.rng);
            }
            if self.limits.allows_empty || board.max() > 0 {
                return board;
            }
        }
    }
}

/// Adds random operations to a replay.
struct RandomPlayer<'a, 'f> {
    maker: &'a mut CaseMaker<'f>,
    replay: Replay,
    /// The game at the end of the replay.
    game: Game,
    /// How many operations the replay is to have.
    length: usize,
}

impl RandomPlayer<'_, '_> {
    fn operations_left(&self) -> usize {
        self.length.saturating_sub(self.replay.operations.len())
    }

    /// Plays until the replay is long enough, or until the format allows nothing that can be done.
    fn play(&mut self, mut style: Style) {
        if style == Style::Game {
            if !self.maker.has_words() {
                self.play_real_game();
            }
            // Random play makes up the length of a game that is over too soon, or has no known rule.
            style = Style::Random;
        }
        while self.operations_left() > 0 {
            if style == Style::Tricky && self.maker.rng.one_in(2) {
                self.swipe_tricky_line();
            } else if style != Style::Swipes && self.maker.rng.one_in(5) {
                self.put_anywhere();
            } else if !self.swipe(Game::apply) {
                // Every swipe would overflow. Only a `P` can help, and `--style swipes` allows none.
                if self.maker.limits.style == Style::Swipes {
                    return;
                }
                self.put_anywhere();
            }
        }
    }

    /// Alternates swipes and new tiles, until the replay is long enough or the game is over.
    fn play_real_game(&mut self) {
        let mut due = Due::after(0, &self.game.board);
        while self.operations_left() > 0 {
            let has_played = match due {
                Due::Swipe => self.swipe(Game::apply_strictly),
                Due::NewTile => self.add_new_tile(),
            };
            if !has_played {
                return;
            }
            due = due.next();
        }
    }

    /// Says whether there was an empty cell for the tile.
    fn add_new_tile(&mut self) -> bool {
        let tile = self.maker.new_tile();
        let Some(cell) = self.maker.rng.pick(&self.game.board.empty_cells()) else {
            return false;
        };
        self.try_to_apply(Operation::Put(cell, tile));
        true
    }

    /// Lays out as much of a tricky line as there are operations and cells for, and swipes it.
    fn swipe_tricky_line(&mut self) {
        let rows = self.game.board.rows();
        let columns = self.game.board.columns();
        let swipes = &self.maker.format.swipes;
        let direction = swipes[self.maker.rng.index(swipes.len())];
        // The line is the row or the column of this cell.
        let on_line = self.maker.rng.cell(&self.game.board);
        let line = TRICKY_LINES[self.maker.rng.index(TRICKY_LINES.len())];
        let smallest = self.maker.tile();
        let most_puts = self.operations_left() - 1;
        for (from_edge, &doublings) in line.iter().enumerate().take(most_puts) {
            let cell = match direction {
                Direction::Left => Cell::new(on_line.row(), 1 + from_edge),
                Direction::Right => Cell::new(on_line.row(), columns.saturating_sub(from_edge)),
                Direction::Up => Cell::new(1 + from_edge, on_line.column()),
                Direction::Down => Cell::new(rows.saturating_sub(from_edge), on_line.column()),
            };
            let tile = smallest.doubled_times(doublings);
            self.try_to_apply(Operation::Put(cell, tile.min(self.maker.limits.max_tile)));
        }
        self.try_to_apply(Operation::Swipe(direction));
    }

    fn put_anywhere(&mut self) {
        let cell = self.maker.rng.cell(&self.game.board);
        let tile = self.maker.tile();
        self.try_to_apply(Operation::Put(cell, tile));
    }

    /// Makes a random swipe that `apply` accepts, and says whether there was one.
    fn swipe(&mut self, apply: fn(&mut Game, Operation) -> Result<(), OperationError>) -> bool {
        let swipes = &self.maker.format.swipes;
        // The directions are tried in turn, from a random one on.
        let (earlier, later) = swipes.split_at(self.maker.rng.index(swipes.len()));
        for &direction in later.iter().chain(earlier) {
            let swipe = Operation::Swipe(direction);
            if apply(&mut self.game, swipe).is_ok() {
                self.replay.operations.push(swipe);
                return true;
            }
        }
        false
    }

    /// Adds the operation to the replay, if it can be done.
    fn try_to_apply(&mut self, operation: Operation) {
        if self.game.apply(operation).is_ok() {
            self.replay.operations.push(operation);
        }
    }
}
