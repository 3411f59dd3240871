//! What a diagnosis can find, and what it may leave open.

mod swipe_wording;
mod wording;

pub(crate) use wording::{Explanation, letters};

use super::Verdict;
use super::line::{Lines, swiped};
use super::output_fault::OutputFault;
use super::parsed_output::{PrintedNumber, RunResult, cells_of};
use super::symptom::Symptom;
use crate::board::{Board, Cell, Direction, Game, Operation, Tile};
use crate::judge::bugs::{self, Bug, SwipeRule};
use crate::judge::generate::Case;
use crate::judge::template::Field;

/// One thing that is wrong with a solution.
#[derive(Clone)]
pub(super) enum Finding {
    /// A failed input passed on some of the later runs.
    Intermittent {
        passes: usize,
        runs: usize,
    },
    OutputVaries,
    /// No input gave an output that could be read.
    Always(Verdict),
    /// There are prompts, labels or punctuation around the numbers.
    ExtraText,
    Output(OutputFault),
    /// The fixed text of the answer is wrong.
    WrongText,
    Transposed,
    Start(Vec<CellDifference>),
    FirstIgnored,
    /// With how many operations at the end have no effect.
    LastIgnored(usize),
    LastRepeated,
    Put {
        bug: Option<&'static Bug>,
        operation: Operation,
        times: usize,
        cells: Vec<CellDifference>,
    },
    PutFails(Operation, Verdict),
    Swipe(Box<SwipeFinding>),
    /// A result other than the board.
    Value {
        field: Field,
        printed: PrintedNumber,
        expected: PrintedNumber,
        board: Board,
        /// What is done to the board, if the value depends on that.
        operations: Vec<Operation>,
    },
    /// Each of these bugs explains every output.
    Fits(Vec<&'static Bug>),
    Search(SearchFault),
    /// Only cases with a `P` fail, so the problem may have none.
    OnlyWithPut,
    /// Every case fails from this side on, and no smaller one.
    OnlyLargeBoards(usize),
    /// A failure that no other finding explains. Its case is given unless the report shows it.
    Unexplained(Verdict, Option<Case>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CellDifference {
    pub cell: Cell,
    pub expected: PrintedNumber,
    pub actual: PrintedNumber,
}

#[derive(Clone)]
pub(super) struct SwipeFinding {
    /// The example is for the first.
    pub directions: Vec<Direction>,
    pub fault: SwipeFault,
    pub example: Example,
}

#[derive(Clone)]
pub(super) enum SwipeFault {
    Fails(Verdict),
    /// The tiles go another way.
    ActsAs(SwipeRule),
    /// Each of these bugs explains every output.
    Slide(Vec<&'static Bug>),
    /// The bug explains every output of whole cases. The example is what it would give.
    Inferred {
        bug: &'static Bug,
        /// The directions in which it must be, if those are not all.
        certain: Option<Vec<Direction>>,
    },
    /// The example's line has another result on this other board.
    Interference(ObservedSwipe),
    /// The example's board has another result when it is set up directly.
    History(ObservedSwipe),
    Symptom(Symptom, Extent),
    /// Each line is reversed once, where it should be twice or never. The symptom is the example's.
    Reversed(Symptom, Reversal),
    /// The answer holds no board, and a value in it is wrong.
    Values,
}

#[derive(Clone, Copy)]
pub(super) enum Reversal {
    BeforeSwipe,
    AfterSwipe,
}

/// Where a symptom was seen, if not everywhere.
#[derive(Clone, Default)]
pub(super) struct Extent {
    /// Rows or columns, counted from 0.
    pub lines: Option<Vec<usize>>,
    /// The bug that explains every output in just those lines.
    pub bug_there: Option<&'static Bug>,
    /// Every wrong line has a tile at least this large.
    pub least_tile: Option<Tile>,
}

#[derive(Clone)]
pub(super) struct Example {
    pub observation: ObservedSwipe,
    /// The line that is wrong.
    pub index: usize,
    pub scope: Scope,
}

/// How much of an example must be shown to reproduce it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Line,
    LineAndPlace,
    Board,
}

/// What the solution made of one swipe.
#[derive(Clone)]
pub(super) struct ObservedSwipe {
    pub before: Board,
    pub direction: Direction,
    pub outcome: RunResult,
    /// The play that led to the board. It is empty if the board was set up directly.
    pub history: Vec<Operation>,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum SearchFault {
    Depth {
        actual: u64,
        expected: u64,
    },
    Untried(Vec<Direction>),
    TooLow {
        /// It happens only on boards where no swipe makes a larger tile.
        only_at_start: bool,
    },
    TooHigh,
}

/// What was not looked at.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Untested {
    Slow {
        tried: usize,
        planned: usize,
    },
    /// The plan could have generated none of the probes, or few of them.
    OutsidePlan {
        tried: usize,
        planned: usize,
    },
    Hangs(Vec<Direction>),
    NoSetup,
    OnlyReachedBoards,
    NoBoardInAnswer,
    /// Lines with a tile above this one.
    LargeTiles(Tile),
    LargeBoards(usize),
    /// Some of the lines after which a replayed input could first go wrong.
    Prefixes,
}

impl Finding {
    /// The name of its bug, if that is known and is the only one that fits.
    pub fn bug_name(&self) -> Option<&'static str> {
        let only = |bugs: &[&'static Bug]| if let [bug] = bugs { Some(bug.name) } else { None };
        match self {
            Self::Put { bug, .. } => bug.map(|bug| bug.name),
            Self::Fits(bugs) => only(bugs),
            Self::Swipe(swipe) => match &swipe.fault {
                SwipeFault::Slide(bugs) => only(bugs),
                SwipeFault::Inferred { bug, .. } => Some(bug.name),
                SwipeFault::ActsAs(rule) if swipe.goes_opposite_way() && rule.slide.is_none() => {
                    Some(bugs::directions_swapped().name)
                }
                _ => None,
            },
            Self::Search(fault @ (SearchFault::Depth { .. } | SearchFault::Untried(_))) => {
                Some(fault.name())
            }
            _ => None,
        }
    }

    /// The verdict that it accounts for, if it is about runs that gave no answer.
    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Always(verdict) | Self::PutFails(_, verdict) | Self::Unexplained(verdict, _) => {
                Some(*verdict)
            }
            Self::Swipe(swipe) => swipe.example.observation.outcome.as_ref().err().copied(),
            _ => None,
        }
    }
}

impl SwipeFinding {
    pub fn new(fault: SwipeFault, example: Example) -> Self {
        Self { directions: vec![example.observation.direction], fault, example }
    }

    fn goes_opposite_way(&self) -> bool {
        matches!(self.fault, SwipeFault::ActsAs(rule)
            if rule.toward.is_horizontal() == self.directions[0].is_horizontal())
    }
}

impl From<SwipeFinding> for Finding {
    fn from(finding: SwipeFinding) -> Self {
        Self::Swipe(Box::new(finding))
    }
}

impl Example {
    pub fn line(&self) -> Vec<Tile> {
        self.observation.line(self.index)
    }

    pub fn actual(&self) -> Option<Vec<PrintedNumber>> {
        self.observation.actual(self.index)
    }
}

impl ObservedSwipe {
    pub fn lines(&self) -> Lines {
        Lines::of(&self.before, self.direction)
    }

    pub fn line(&self, index: usize) -> Vec<Tile> {
        self.lines().split(&self.before).swap_remove(index)
    }

    /// What a line became, if a board was printed.
    pub fn actual(&self, index: usize) -> Option<Vec<PrintedNumber>> {
        Some(self.lines().pick(self.outcome.as_ref().ok()?.cells.as_ref()?, index))
    }

    pub fn is_line_wrong(&self, index: usize) -> bool {
        self.actual(index).is_some_and(|actual| actual != swiped(&self.line(index)))
    }

    pub fn after(&self, rule: SwipeRule) -> Option<Game> {
        let mut game = Game::new(self.before.clone());
        rule.apply(&mut game).ok().map(|()| game)
    }

    /// Whether a rule gives what was printed.
    pub fn follows(&self, rule: SwipeRule) -> bool {
        self.outcome
            .as_ref()
            .is_ok_and(|parsed| self.after(rule).is_some_and(|game| parsed.shows(&game)))
    }

    pub fn is_right(&self) -> bool {
        self.follows(SwipeRule::correct(self.direction))
    }

    pub fn is_wrong(&self) -> bool {
        self.outcome.is_ok() && !self.is_right()
    }
}

/// What is wrong with a swipe that gave `after`: the bug `slide`, or else a symptom.
pub(crate) fn explain_swipe(
    before: &Board,
    direction: Direction,
    after: &Board,
    slide: Option<bugs::WrongSlide>,
) -> Option<Explanation> {
    let parsed =
        super::parsed_output::ParsedOutput { cells: Some(cells_of(after)), values: Vec::new() };
    let (before, history) = (before.clone(), Vec::new());
    let observation = ObservedSwipe { before, direction, outcome: Ok(parsed), history };
    let wrong = (0..observation.lines().count()).filter(|&index| observation.is_line_wrong(index));
    let index = wrong.min_by_key(|&index| super::line::complexity(&observation.line(index)))?;
    let example = Example { observation, index, scope: Scope::Line };
    let symptom = Symptom::of(&example.line(), &example.actual()?)?;
    let fault = match slide {
        Some(slide) => SwipeFault::Slide(vec![slide.bug()]),
        None => SwipeFault::Symptom(symptom, Extent::default()),
    };
    Some(SwipeFinding::new(fault, example).explain())
}

/// The cells in which what was printed differs from a board.
pub(super) fn differences(board: &Board, printed: &[PrintedNumber]) -> Vec<CellDifference> {
    let pairs = board.cells().zip(cells_of(board).into_iter().zip(printed));
    let all =
        pairs.map(|((cell, _), (expected, &actual))| CellDifference { cell, expected, actual });
    all.filter(|difference| difference.expected != difference.actual).collect()
}
