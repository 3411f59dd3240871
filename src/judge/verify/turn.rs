//! One move of a game: whether it is legal, and what may be wrong with it.

use std::sync::LazyLock;

use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::bugs::{PutRule, Rules, WrongSlide};
use crate::language::machine::WrongRule;

pub(super) static SLIDES: LazyLock<Vec<WrongSlide>> = LazyLock::new(WrongSlide::all);

/// A change from one board to the next.
#[derive(Clone)]
pub(crate) struct Turn {
    pub before: Board,
    pub after: Board,
    /// In a log it is not known, and may be any swipe.
    pub operation: Option<Operation>,
    /// Whether a new tile is due after a swipe that moves something.
    pub has_new_tile: bool,
}

/// One explanation of a wrong move.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    Swipe(Direction, SwipeFault),
    /// A `P`, with the rule that it follows if that is a known one.
    Put(Operation, Option<PutRule>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SwipeFault {
    TileAfterIdleSwipe,
    NoNewTile,
    TooManyNewTiles,
    BadNewTile,
    NewTileOnTile,
    Slide(WrongSlide),
    /// The tiles go this way instead.
    Turned(Direction),
    /// No known bug fits, so only its symptom can be named.
    Unknown,
}

impl Turn {
    /// A move of the real game.
    pub fn new(before: &Board, direction: Option<Direction>, after: &Board) -> Self {
        let operation = direction.map(Operation::Swipe);
        Self { before: before.clone(), after: after.clone(), operation, has_new_tile: true }
    }

    pub fn is_legal(&self) -> bool {
        match self.operation {
            Some(put @ Operation::Put(..)) => applied(&self.before, put) == self.after,
            Some(Operation::Swipe(_)) | None => self.legal_directions().next().is_some(),
        }
    }

    pub(super) fn legal_directions(&self) -> impl Iterator<Item = Direction> {
        self.directions().filter(|&direction| self.follows(&swiped(&self.before, direction)))
    }

    /// All that may be wrong with a move that is not legal, the likeliest first. There is at least one.
    pub(super) fn faults(&self) -> Vec<Fault> {
        if let Some(put @ Operation::Put(..)) = self.operation {
            return vec![Fault::Put(put, self.put_rule(put))];
        }
        let results: Vec<_> = self
            .directions()
            .map(|direction| (direction, swiped(&self.before, direction)))
            .collect();
        let mut faults = Vec::new();
        for (direction, right) in &results {
            faults.extend(self.new_tile_fault(right).map(|fault| Fault::Swipe(*direction, fault)));
        }
        for &slide in SLIDES.iter() {
            for (direction, right) in &results {
                let wrong = slide.swiped(&self.before, *direction);
                if wrong != *right && self.may_follow(&wrong) {
                    faults.push(Fault::Swipe(*direction, SwipeFault::Slide(slide)));
                }
            }
        }
        if let [(direction, _)] = results[..] {
            let fits = |&toward: &Direction| self.follows(&swiped(&self.before, toward));
            let turned = Direction::ALL.into_iter().filter(fits).map(SwipeFault::Turned);
            faults.extend(turned.map(|fault| Fault::Swipe(direction, fault)));
        }
        if faults.is_empty() {
            let nearest = results.iter().min_by_key(|(_, right)| self.distance(right));
            faults.extend(
                nearest.map(|&(direction, _)| Fault::Swipe(direction, SwipeFault::Unknown)),
            );
        }
        faults
    }

    /// The board after the move, without the tile that is likeliest to be new if it should be `right`.
    pub(super) fn without_new_tile(&self, right: &Board) -> Board {
        let mut board = self.after.clone();
        let gain = board.sum().checked_sub(self.before.sum());
        let tiles = board.cells().filter(|&(cell, tile)| {
            self.has_new_tile && is_new_tile(tile) && right.get(cell) != Some(tile)
        });
        let likeliest = tiles.max_by_key(|&(cell, tile)| {
            (gain == Some(tile.value().into()), right.get(cell) == Some(Tile::EMPTY))
        });
        if let Some(tile) = likeliest.and_then(|(cell, _)| board.get_mut(cell)) {
            *tile = Tile::EMPTY;
        }
        board
    }

    fn directions(&self) -> impl Iterator<Item = Direction> {
        let is_possible = |&direction: &Direction| {
            self.operation.is_none_or(|own| own == Operation::Swipe(direction))
        };
        Direction::ALL.into_iter().filter(is_possible)
    }

    /// Whether the move is legal for a swipe that gives `result`.
    fn follows(&self, result: &Board) -> bool {
        if self.has_new_tile && *result != self.before {
            result.new_tile(&self.after).is_some()
        } else {
            *result == self.after
        }
    }

    /// The same, but a game with a wrong slide may also misjudge whether anything moved.
    fn may_follow(&self, result: &Board) -> bool {
        *result == self.after || (self.has_new_tile && result.new_tile(&self.after).is_some())
    }

    /// What is wrong with the new tile, if the swipe rightly gave `right`.
    fn new_tile_fault(&self, right: &Board) -> Option<SwipeFault> {
        if !self.has_new_tile {
            return None;
        }
        let changed = right.differences(&self.after);
        let were_empty = changed.iter().all(|&cell| right.get(cell) == Some(Tile::EMPTY));
        match (&changed[..], were_empty) {
            ([], _) => Some(SwipeFault::NoNewTile),
            (_, true) if *right == self.before => Some(SwipeFault::TileAfterIdleSwipe),
            ([_], true) => Some(SwipeFault::BadNewTile),
            (_, true) => Some(SwipeFault::TooManyNewTiles),
            (&[cell], false) if is_new_tile(self.after.get(cell)?) => {
                Some(SwipeFault::NewTileOnTile)
            }
            (_, false) => None,
        }
    }

    fn put_rule(&self, put: Operation) -> Option<PutRule> {
        PutRule::WRONG.into_iter().find(|&rule| {
            let mut game = Game::new(self.before.clone());
            let rules = Rules { put: rule, ..Rules::correct() };
            rules.apply(&mut game, put).is_ok() && game.board == self.after
        })
    }

    /// How unlike `right` the board is. A swipe that moves nothing is seldom the one that was made.
    fn distance(&self, right: &Board) -> (bool, usize) {
        (*right == self.before, self.without_new_tile(right).differences(right).len())
    }
}

impl Fault {
    pub fn operation(self) -> Operation {
        match self {
            Self::Swipe(direction, _) => Operation::Swipe(direction),
            Self::Put(put, _) => put,
        }
    }
}

/// The board after an operation, or as it was if the operation cannot be done.
pub(super) fn applied(board: &Board, operation: Operation) -> Board {
    let mut game = Game::new(board.clone());
    let _ = game.apply(operation);
    game.board
}

pub(super) fn swiped(board: &Board, direction: Direction) -> Board {
    applied(board, Operation::Swipe(direction))
}

/// Every board that a swipe and its new tile can give.
pub(crate) fn outcomes(board: &Board, direction: Direction) -> Vec<Board> {
    let result = swiped(board, direction);
    let tiles = [2, 4].into_iter().filter_map(Tile::new);
    let puts = tiles.flat_map(|tile| {
        result.empty_cells().into_iter().map(move |cell| Operation::Put(cell, tile))
    });
    puts.map(|put| applied(&result, put)).collect()
}

pub(super) fn is_new_tile(tile: Tile) -> bool {
    matches!(tile.value(), 2 | 4)
}
