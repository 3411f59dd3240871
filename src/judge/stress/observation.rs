//! What a solution made of one swipe of a known board.

use super::line::{Lines, complexity, is_empty, swiped};
use super::printed::{Printed, PrintedNumber};
use super::symptom::Symptom;
use super::verdict::Verdict;
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::bugs::SwipeRule;

#[derive(Clone)]
pub(super) struct Observation {
    pub before: Board,
    pub direction: Direction,
    /// What was printed, or how the run ended if nothing can be read.
    pub outcome: Result<Printed, Verdict>,
    /// The operations up to the swipe before this one, if there was one.
    pub history: Vec<Operation>,
}

/// One row or column of an observation.
#[derive(Clone)]
pub(super) struct SeenLine<'a> {
    pub observation: &'a Observation,
    pub index: usize,
    pub tiles: Vec<Tile>,
    /// What it became, if a board was printed.
    pub actual: Option<Vec<PrintedNumber>>,
}

impl Observation {
    /// A swipe that gave this board.
    pub fn new(before: Board, direction: Direction, after: &Board) -> Self {
        Self { before, direction, outcome: Ok(Printed::of(after)), history: Vec::new() }
    }

    pub fn lines(&self) -> Lines {
        Lines::of(&self.before, self.direction)
    }

    pub fn seen_lines(&self) -> impl Iterator<Item = SeenLine<'_>> {
        let cells = self.outcome.as_ref().ok().and_then(|printed| printed.cells.as_ref());
        self.lines().split(&self.before).into_iter().enumerate().map(move |(index, tiles)| {
            let actual = cells.map(|cells| self.lines().pick(cells, index));
            SeenLine { observation: self, index, tiles, actual }
        })
    }

    pub fn after(&self, rule: SwipeRule) -> Option<Game> {
        let mut game = Game::new(self.before.clone());
        rule.apply(&mut game).ok().map(|()| game)
    }

    /// Whether a rule gives another result than was printed.
    pub fn contradicts(&self, rule: SwipeRule) -> bool {
        let is_shown =
            |printed: &Printed| self.after(rule).is_some_and(|game| printed.shows(&game));
        self.outcome.as_ref().is_ok_and(|printed| !is_shown(printed))
    }

    pub fn is_wrong(&self) -> bool {
        self.contradicts(SwipeRule::correct(self.direction))
    }

    pub fn is_right(&self) -> bool {
        self.outcome.is_ok() && !self.is_wrong()
    }

    /// Orders boards from the simplest.
    pub fn complexity(&self) -> (usize, u128, usize) {
        (self.before.tile_count(), self.before.sum(), self.history.len())
    }
}

impl SeenLine<'_> {
    pub fn is_wrong(&self) -> bool {
        self.actual.as_ref().is_some_and(|actual| *actual != swiped(&self.tiles))
    }

    pub fn symptom(&self) -> Option<Symptom> {
        Symptom::of(&self.tiles, self.actual.as_ref()?)
    }

    /// Whether the other lines of its board are empty.
    pub fn is_alone(&self) -> bool {
        self.observation
            .seen_lines()
            .all(|other| other.index == self.index || is_empty(&other.tiles))
    }

    /// Orders lines from the best example. Those of the usual length are tried in every direction.
    pub fn complexity(&self) -> impl Ord + use<> {
        const USUAL_LENGTH: usize = 4;
        let (count, sum, places, tiles) = complexity(&self.tiles);
        let is_unusual = tiles.len() != USUAL_LENGTH;
        (count, sum, is_unusual, places, tiles, self.observation.complexity(), self.index)
    }
}
