//! Counting the moves of a game, and gathering the wrong ones under as few findings as explain them.

use std::cmp::Reverse;

use serde::Serialize;

use super::saving;
use super::turn::{Fault, SLIDES, SwipeFault, Turn, applied, swiped};
use crate::board::{Board, Direction, Operation};
use crate::judge::bugs::WrongSlide;
use crate::judge::stress::Explanation;
use crate::language::diagnostic::{Code, Diagnostic, Span};

/// What is kept of every move, and so takes memory, only if it is asked for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keep {
    pub wrong_moves: bool,
    pub script: bool,
}

/// Where a move is written, with a label for each place. Its line is that of the first.
pub(super) type Places<'a> = &'a [(&'a Span, &'static str)];

pub(crate) struct Tally {
    keep: Keep,
    outcome: Outcome,
    groups: Vec<Group>,
    /// The group of each of the outcome's wrong moves.
    memberships: Vec<usize>,
    /// For each direction, the wrong slides that no legal move has ruled out.
    possible: [Vec<WrongSlide>; 4],
    /// A bit for each column that has held a tile in a wrong move.
    used_columns: u64,
}

/// The wrong moves that the same names fit.
struct Group {
    names: Vec<&'static str>,
    count: usize,
    /// The first of them: its number, its boards, and a report that points at it.
    number: usize,
    turn: Turn,
    places: Vec<(Span, &'static str)>,
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub moves: usize,
    pub games: usize,
    /// The most frequent first.
    pub findings: Vec<Finding>,
    pub wrong: Vec<WrongMove>,
    /// The first reports of what kept moves from being checked, and how many there were in all.
    pub problems: Vec<Diagnostic>,
    pub problem_count: usize,
    pub notes: Vec<String>,
    pub script: String,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    #[serde(flatten)]
    pub explanation: Explanation,
    pub count: usize,
    /// The number of its first move, which the report shows.
    #[serde(skip)]
    pub first: usize,
    #[serde(skip)]
    pub report: Diagnostic,
}

#[derive(Serialize)]
pub(crate) struct WrongMove {
    #[serde(rename = "move")]
    pub number: usize,
    pub line: Option<usize>,
    pub name: &'static str,
}

impl Tally {
    pub fn new(keep: Keep) -> Self {
        let possible = Direction::ALL.map(|_| SLIDES.clone());
        Self {
            keep,
            outcome: Outcome::default(),
            groups: Vec::new(),
            memberships: Vec::new(),
            possible,
            used_columns: 0,
        }
    }

    pub fn moves(&self) -> usize {
        self.outcome.moves
    }

    pub fn wrong_count(&self) -> usize {
        self.groups.iter().map(|group| group.count).sum()
    }

    pub fn has_problems(&self) -> bool {
        self.outcome.problem_count > 0
    }

    pub fn start_game(&mut self, board: &Board) {
        self.outcome.games += 1;
        self.resume(board);
    }

    /// Goes on from a board, without a move that leads to it.
    pub fn resume(&mut self, board: &Board) {
        if self.keep.script {
            self.outcome.script += &saving::start(board);
        }
    }

    pub fn add(&mut self, turn: &Turn, places: Places) {
        self.outcome.moves += 1;
        let directions: Vec<_> = turn.legal_directions().collect();
        if let [direction] = directions[..] {
            self.rule_out_slides(&turn.before, direction);
        }
        match directions.first() {
            Some(&direction) if self.keep.script => {
                self.outcome.script += &saving::legal_move(turn, direction);
            }
            None if !turn.is_legal() => self.add_wrong(turn, places),
            _ => {}
        }
    }

    pub fn add_problem(&mut self, problem: Diagnostic) {
        const MAX_REPORTS: usize = 3;
        self.outcome.problem_count += 1;
        if self.outcome.problems.len() < MAX_REPORTS {
            self.outcome.problems.push(problem);
        }
    }

    /// Whether the likeliest fault of this wrong move has been seen before.
    pub fn knows(&self, turn: &Turn) -> bool {
        let name = turn.faults()[0].name(turn);
        self.groups.iter().any(|group| group.names.contains(&name))
    }

    /// Says so if the sides of frames seem to have been read as cells: many moves are wrong, on an
    /// oblong board with columns that no tile ever enters.
    pub fn misreading(&self) -> Option<String> {
        let (board, wrong) = (&self.groups.first()?.turn.before, self.wrong_count());
        let unused = board.columns() - self.used_columns.count_ones() as usize;
        let is_misread = board.rows() != board.columns()
            && unused >= 2
            && wrong >= 3
            && 3 * wrong > self.moves();
        is_misread.then(|| format!("the board cannot be told from its frames: read as {}, it has columns that stay empty", board.size()))
    }

    /// One move often fits several faults. So the name that fits the most moves takes them all, and
    /// so on with the rest.
    pub fn finish(mut self) -> Outcome {
        let mut names = vec![""; self.groups.len()];
        let mut left: Vec<_> = self.groups.iter().enumerate().collect();
        while let Some((name, fault)) = self.likeliest(&left) {
            let taken: Vec<_> =
                left.extract_if(.., |(_, group)| group.names.contains(&name)).collect();
            for &(index, _) in &taken {
                names[index] = name;
            }
            let count = taken.iter().map(|(_, group)| group.count).sum();
            self.outcome.findings.push(taken[0].1.finding(fault, count));
        }
        for (wrong, group) in self.outcome.wrong.iter_mut().zip(self.memberships) {
            wrong.name = names[group];
        }
        self.outcome
    }

    fn add_wrong(&mut self, turn: &Turn, places: Places) {
        let (number, faults) = (self.outcome.moves, turn.faults());
        let mut names: Vec<_> = faults.iter().map(|fault| fault.name(turn)).collect();
        names.dedup();
        let tiles =
            turn.before.cells().chain(turn.after.cells()).filter(|(_, tile)| !tile.is_empty());
        self.used_columns |= tiles.fold(0, |bits, (cell, _)| bits | 1 << (cell.column() - 1));
        if self.keep.script {
            self.outcome.script += &saving::wrong_move(turn, faults[0].operation(), number);
        }
        let index =
            self.groups.iter().position(|group| group.names == names).unwrap_or_else(|| {
                let places = places.iter().map(|&(span, label)| (span.clone(), label)).collect();
                self.groups.push(Group { names, count: 0, number, turn: turn.clone(), places });
                self.groups.len() - 1
            });
        self.groups[index].count += 1;
        if self.keep.wrong_moves {
            let line = places.first().map(|(span, _)| span.line());
            self.outcome.wrong.push(WrongMove { number, line, name: "" });
            self.memberships.push(index);
        }
    }

    fn rule_out_slides(&mut self, before: &Board, direction: Direction) {
        let possible = &mut self.possible[direction as usize];
        if !possible.is_empty() {
            let right = swiped(before, direction);
            possible.retain(|slide| slide.swiped(before, direction) == right);
        }
    }

    /// The name that fits the most of these moves, and its fault in the first that it fits.
    fn likeliest(&self, groups: &[(usize, &Group)]) -> Option<(&'static str, Fault)> {
        let count = |name| -> usize {
            let fitting = groups.iter().filter(|(_, group)| group.names.contains(&name));
            fitting.map(|(_, group)| group.count).sum()
        };
        let is_ruled_out = |fault| match fault {
            Fault::Swipe(direction, SwipeFault::Slide(slide)) => {
                !self.possible[direction as usize].contains(&slide)
            }
            Fault::Swipe(..) | Fault::Put(..) => false,
        };
        let most =
            groups.iter().flat_map(|(_, group)| &group.names).map(|&name| count(name)).max()?;
        let (_, first) =
            groups.iter().find(|(_, group)| group.names.iter().any(|&name| count(name) == most))?;
        let faults = first.turn.faults().into_iter().map(|fault| (fault.name(&first.turn), fault));
        faults.min_by_key(|&(name, fault)| (Reverse(count(name)), is_ruled_out(fault)))
    }
}

impl Group {
    fn finding(&self, fault: Fault, count: usize) -> Finding {
        let Self { number, turn, .. } = self;
        let (explanation, operation) = (fault.explain(turn), fault.operation());
        let message = format!("move {number} is wrong: {}", explanation.name);
        let mut report = Diagnostic::new(Code::WrongMove, message);
        for (span, label) in &self.places {
            report = report.at(span, *label);
        }
        let expected = applied(&turn.before, operation);
        let is_tile_due = matches!(operation, Operation::Swipe(_))
            && turn.has_new_tile
            && expected != turn.before;
        let caption = if is_tile_due { "expected, plus a 2 or 4" } else { "expected" };
        report = report
            .showing(&format!("before {operation}"), &turn.before, &[])
            .showing(caption, &expected, &expected.differences(&turn.after))
            .showing("printed", &turn.after, &turn.after.differences(&expected));
        Finding { explanation, count, first: *number, report }
    }
}

impl Outcome {
    pub fn wrong_count(&self) -> usize {
        self.findings.iter().map(|finding| finding.count).sum()
    }
}
