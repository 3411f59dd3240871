//! What a diagnosis can find. A finding holds only facts; `words` tells each of them.

use super::attempt::{End, Verdict};
use super::printed::PrintedNumber;
use super::printing::PrintingFault;
use super::seen::{SeenLine, SeenSwipe};
use super::sizes::RightSizes;
use super::symptom::{Flip, Symptom};
use crate::board::{Board, Cell, Direction, Operation, Tile};
use crate::judge::bugs::{self, Bug, SwipeRule, WrongCount, WrongSlide};
use crate::judge::case::{Case, Replay};
use crate::language::syntax::{Count, Query};

/// One cause of a program's failures. An `error` is a line of the program's standard error.
#[derive(Clone)]
pub(crate) enum Finding {
    // How the program runs and prints.
    NoOutput {
        error: Option<String>,
    },
    /// Every input gets one output.
    InputIgnored {
        /// The simplest case for which that output is right, if there is one.
        right_for: Option<Case>,
    },
    NotRepeatable {
        sometimes_passes: bool,
    },
    /// An input of so many cases has this verdict, although no case fails by itself.
    DependsOnEarlierCases {
        verdict: Verdict,
        cases: usize,
        error: Option<String>,
    },
    /// This case was right in one input, and wrong after other cases. Some fail by themselves too.
    WrongAfterOtherCases(Case),
    NoAnswer(NoAnswer),
    Printing(PrintingFault),
    Sizes(RightSizes),

    // What it does with a board besides swiping.
    WrongStart(Vec<WrongCell>),
    ReadByColumns,
    PrintedByColumns,
    Misread(Misreading),
    /// These `P`s, with no swipe among them, give the board as it would be after this swipe.
    StraySwipe {
        puts: Vec<Operation>,
        direction: Direction,
    },
    /// A `P` is wrong, under a catalogued bug or not.
    WrongPut {
        bug: Option<&'static Bug>,
        example: Option<PutExample>,
    },
    WrongValue(WrongValue),

    // Its swipes.
    WrongSlide(SlideBug),
    /// Some swipes go another way.
    WrongDirections {
        rules: Vec<DirectionRule>,
        example: SwipeExample,
    },
    /// The tiles slide and merge rightly, but the board is mirrored or turned afterwards.
    Flipped {
        flips: Vec<(Direction, Flip)>,
        example: SwipeExample,
    },
    /// No rule gives the results of some directions.
    WrongSwipes(WrongSwipes),
    /// A game's new tile is wrong.
    NewTile {
        fault: NewTileFault,
        direction: Direction,
        cell: Option<WrongCell>,
    },

    // Its search for the best tile.
    SearchDepth {
        expected: u64,
        actual: u64,
    },
    NeverTried(Vec<Direction>),
    WrongBest(WrongBest),

    // Its count on a keypad.
    /// Each of these bugs gives every count.
    CountBugs(Vec<&'static Bug>),
    /// Each of these wrong rules gives every count. They are of one kind.
    CountRules(Vec<WrongCount>),
    Arithmetic(ArithmeticFault),
    WrongLevel(WrongLevel),

    /// The simplest wrong answer that nothing else explains.
    Unexplained {
        case: Case,
        is_second_cause: bool,
    },
}

/// A crash, a timeout, or an output that cannot be read, with the simplest input that gets it.
#[derive(Clone)]
pub(crate) struct NoAnswer {
    pub verdict: Verdict,
    pub occurrence: Occurrence,
    /// `None` if the input is not one known case.
    pub case: Option<Case>,
    pub end: End,
    pub error: Option<String>,
    pub expected_tokens: usize,
    pub printed_tokens: usize,
}

#[derive(Clone)]
pub(crate) enum Occurrence {
    Always,
    /// Only in cases with one of these swipes.
    InSwipes(Vec<Direction>),
    Sometimes,
}

#[derive(Clone, Copy)]
pub(crate) struct WrongCell {
    pub cell: Cell,
    pub expected: PrintedNumber,
    pub printed: PrintedNumber,
}

/// A mistake at one end of the list of operations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misreading {
    FirstIgnored,
    LastIgnored(usize),
    LastRepeated,
}

#[derive(Clone)]
pub(crate) struct PutExample {
    /// The operations, with the repeats of the padding.
    pub puts: Vec<Operation>,
    pub cells: Vec<WrongCell>,
}

/// A value such as the sum, which is wrong at the end of this play.
#[derive(Clone)]
pub(crate) struct WrongValue {
    pub query: Query,
    pub replay: Replay,
    pub expected: PrintedNumber,
    pub printed: PrintedNumber,
    /// If the answer has no board, the swipes may be at fault.
    pub has_board: bool,
}

/// What a program does when it is asked for one swipe.
#[derive(Clone, Copy)]
pub(crate) struct DirectionRule {
    pub asked: Direction,
    pub done: SwipeRule,
}

/// A catalogued wrong slide, which gives every result in its directions.
#[derive(Clone)]
pub(crate) struct SlideBug {
    /// The likeliest bug, and then any others that fit as well.
    pub bugs: Vec<&'static Bug>,
    /// It is empty if the outputs do not tell which directions have the bug.
    pub rules: Vec<DirectionRule>,
    pub example: SwipeExample,
}

#[derive(Clone)]
pub(crate) enum SwipeExample {
    Line(SeenLine),
    /// What the wrong rule would make of a line that the program was not seen to swipe.
    PredictedLine(SeenLine),
    Board(SeenSwipe),
    PredictedBoard(SeenSwipe),
}

#[derive(Clone)]
pub(crate) struct WrongSwipes {
    pub directions: Vec<Direction>,
    pub pattern: FaultPattern,
    pub only_in: Option<FaultyLines>,
    /// The largest tile of each wrong line is at least this, if that is a large one.
    pub least_tile: Option<Tile>,
    /// Each wrong line has at least so many cells, if that is more than usual.
    pub least_length: Option<usize>,
    /// The smallest few.
    pub examples: Vec<SwipeExample>,
}

/// What the wrong swipes have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaultPattern {
    /// The right result has one more tile, as in the whole game.
    TileSpawned,
    OnlyFullBoards,
    /// The whole board stays as it was.
    Skipped,
    WrongMergeValue,
    /// Two tiles merge into their digits side by side, as `2` and `2` into `22`.
    JoinedAsText,
    /// One line gives different results, depending on the others.
    LinesInterfere,
    DependsOnHistory,
    /// Every wrong line has this symptom.
    Symptom(Symptom),
    /// Nothing, but this is the commonest symptom.
    Mostly(Symptom),
}

/// The rows or columns to which a fault keeps.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct FaultyLines {
    /// Counted from 1, on the board of the first example.
    pub numbers: Vec<usize>,
    /// Whether it is the last line on boards of several sizes.
    pub is_last: bool,
    /// The wrong slide that these lines follow, if there is one.
    pub slide: Option<WrongSlide>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NewTileFault {
    Missing,
    AfterIdleSwipe,
    BadValue,
    Several,
    OnAnotherTile,
}

/// The smallest board on which a search prints a wrong tile.
#[derive(Clone)]
pub(crate) struct WrongBest {
    pub board: Board,
    pub expected: PrintedNumber,
    pub printed: PrintedNumber,
    /// A shortest way to the expected tile, unless the search for it failed.
    pub swipes: Option<Vec<Direction>>,
    /// Whether it is wrong only where the board has its best tile from the start.
    pub only_misses_start: bool,
    /// Whether some boards are wrong in the other way.
    pub errs_both_ways: bool,
}

/// The lowest level whose count is wrong, where no rule gives the counts.
#[derive(Clone)]
pub(crate) struct WrongLevel {
    pub count: Count,
    pub expected: String,
    pub printed: String,
    pub is_only_one: bool,
    /// Whether several lower levels were tried, and so were right.
    pub are_low_levels_right: bool,
}

/// A fault in the counts of a program whose rule is right.
#[derive(Clone, Copy)]
pub(crate) enum ArithmeticFault {
    /// With the modulus that was asked for.
    NotReduced(u64),
    /// With the modulus that was not asked for.
    Reduced(u64),
    WrongModulus {
        asked: u64,
        used: u64,
    },
    Overflows,
    Rounded,
}

impl Finding {
    /// The catalogued bugs that fit, the likeliest first.
    pub fn bugs(&self) -> Vec<&'static Bug> {
        match self {
            Self::WrongSlide(SlideBug { bugs, .. }) | Self::CountBugs(bugs) => bugs.clone(),
            Self::WrongPut { bug: Some(bug), .. } => vec![bug],
            Self::WrongDirections { rules, .. } if rules.iter().all(|rule| rule.is_on_axis()) => {
                vec![bugs::directions_swapped()]
            }
            _ => Vec::new(),
        }
    }

    /// Whether it tells just what the program does, and not only a symptom of that.
    pub fn is_known_cause(&self) -> bool {
        let is_exact = matches!(
            self,
            Self::WrongDirections { .. }
                | Self::Flipped { .. }
                | Self::NewTile { .. }
                | Self::Misread(_)
                | Self::ReadByColumns
                | Self::PrintedByColumns
        );
        is_exact || self.is_one_rule() || !self.bugs().is_empty()
    }

    /// Whether its commonest symptom is in which tiles merge, with none lost, added or misplaced.
    pub(super) fn is_about_merges(&self) -> bool {
        let Self::WrongSwipes(wrong) = self else {
            return false;
        };
        let (FaultPattern::Symptom(symptom) | FaultPattern::Mostly(symptom)) = wrong.pattern else {
            return false;
        };
        matches!(
            symptom,
            Symptom::MergeMissed | Symptom::OtherPair | Symptom::MergedTooMuch
        )
    }

    /// Whether it names a wrong rule, and no other fits as well.
    pub(super) fn is_one_rule(&self) -> bool {
        let is_uncatalogued_rule = matches!(
            self,
            Self::SearchDepth { .. }
                | Self::NeverTried(_)
                | Self::CountRules(_)
                | Self::Arithmetic(_)
        );
        is_uncatalogued_rule || self.bugs().len() == 1
    }
}

impl WrongCell {
    /// The cells in which the printed numbers, in reading order, differ from a board.
    pub fn all(expected: &Board, printed: &[PrintedNumber]) -> Vec<Self> {
        let cells = expected.cells().zip(printed);
        cells
            .map(|((cell, tile), &printed)| Self {
                cell,
                expected: tile.value().into(),
                printed,
            })
            .filter(|cell| cell.printed != cell.expected)
            .collect()
    }
}

impl SwipeExample {
    /// Its line or, of a whole board, the smallest wrong line.
    pub fn wrong_line(&self) -> Option<SeenLine> {
        match self {
            Self::Line(line) | Self::PredictedLine(line) => Some(line.clone()),
            Self::Board(swipe) | Self::PredictedBoard(swipe) => {
                let wrong = swipe.lines().into_iter().filter(SeenLine::is_wrong);
                wrong.min_by_key(SeenLine::weight)
            }
        }
    }
}

impl DirectionRule {
    /// Whether the tiles move along the asked row or column, if perhaps the opposite way.
    pub fn is_on_axis(self) -> bool {
        self.asked.is_horizontal() == self.done.toward.is_horizontal()
    }

    pub fn is_turned(self) -> bool {
        self.asked != self.done.toward
    }
}
