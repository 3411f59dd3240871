//! What a solution made of one swipe of a known board.

use super::line::{
    LARGEST_PATTERN_TILE, Lines, PATTERN_LENGTH, complexity, is_empty, swiped, values,
};
use super::symptom::Symptom;
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::bugs::SwipeRule;
use crate::judge::stress::explanation::grid;
use crate::judge::stress::printed::{Printed, PrintedNumber, cells_of};
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::wording::joined;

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
        let printed = Printed {
            cells: Some(cells_of(after)),
            values: Vec::new(),
        };
        Self {
            before,
            direction,
            outcome: Ok(printed),
            history: Vec::new(),
        }
    }

    pub fn lines(&self) -> Lines {
        Lines::of(&self.before, self.direction)
    }

    pub fn seen_lines(&self) -> impl Iterator<Item = SeenLine<'_>> {
        let cells = self
            .outcome
            .as_ref()
            .ok()
            .and_then(|printed| printed.cells.as_ref());
        self.lines()
            .split(&self.before)
            .into_iter()
            .enumerate()
            .map(move |(index, tiles)| {
                let actual = cells.map(|cells| self.lines().pick(cells, index));
                SeenLine {
                    observation: self,
                    index,
                    tiles,
                    actual,
                }
            })
    }

    /// Whether a rule gives another result than was printed.
    pub fn contradicts(&self, rule: SwipeRule) -> bool {
        let mut game = Game::new(self.before.clone());
        self.outcome
            .as_ref()
            .is_ok_and(|printed| rule.apply(&mut game).is_err() || !printed.shows(&game))
    }

    pub fn is_wrong(&self) -> bool {
        self.contradicts(SwipeRule::correct(self.direction))
    }

    /// Orders boards from the simplest.
    pub fn complexity(&self) -> (usize, u128, usize) {
        (
            self.before.tile_count(),
            self.before.sum(),
            self.history.len(),
        )
    }

    /// As in `` `[2 0 / 0 0]` L ``.
    pub fn in_words(&self) -> String {
        format!("{} {}", grid(&self.before), self.direction.letter())
    }
}

impl SeenLine<'_> {
    pub fn is_wrong(&self) -> bool {
        self.actual
            .as_ref()
            .is_some_and(|actual| *actual != swiped(&self.tiles))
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

    /// Whether it is as short, and its tiles as small, as the lines that the probes all hold.
    pub fn is_pattern(&self) -> bool {
        self.tiles.len() <= PATTERN_LENGTH
            && self
                .tiles
                .iter()
                .all(|it| it.bits() <= LARGEST_PATTERN_TILE)
    }

    /// Orders lines from the best example.
    pub fn complexity(&self) -> impl Ord + use<> {
        (
            complexity(&self.tiles),
            self.observation.complexity(),
            self.index,
        )
    }

    pub fn noun(&self) -> &'static str {
        if self.observation.direction.is_horizontal() {
            "row"
        } else {
            "column"
        }
    }

    /// The line and its swipe, and perhaps its place, as in `` `2 2 0 0` L in row 4 ``.
    pub fn in_words(&self, has_place: bool) -> String {
        let direction = self.observation.direction;
        let line = format!(
            "{} {}",
            self.written(values(&self.tiles)),
            direction.letter()
        );
        match (has_place, direction.is_horizontal()) {
            (true, _) => format!("{line} in {} {}", self.noun(), self.index + 1),
            (false, true) => line,
            (false, false) => format!("the column {line}"),
        }
    }

    /// What it became, in words.
    pub fn result(&self) -> String {
        self.written(self.actual.clone().unwrap_or_default())
    }

    /// As in `` `2 2 0 0` L gives `2 2 0 0`, not `4 0 0 0` ``.
    pub fn evidence(&self, has_place: bool, verb: &str) -> String {
        let expected = self.written(swiped(&self.tiles));
        format!(
            "{} {verb} {}, not {expected}",
            self.in_words(has_place),
            self.result()
        )
    }

    fn written(&self, line: Vec<PrintedNumber>) -> String {
        format!(
            "`{}`",
            joined(self.observation.lines().in_reading_order(line), " ")
        )
    }
}

/// The rows or columns of the swipes in one direction.
pub(super) fn lines(
    seen: &[Observation],
    direction: Direction,
) -> impl Iterator<Item = SeenLine<'_>> {
    seen.iter()
        .filter(move |it| it.direction == direction)
        .flat_map(Observation::seen_lines)
}
