//! Findings in words.

use std::fmt::{self, Display};

use serde::Serialize;

use super::{CellDifference, Finding, SearchFault, Untested};
use crate::board::{Board, Direction, Operation};
use crate::judge::bugs::Bug;
use crate::judge::generate::Case;
use crate::judge::stress::Verdict;
use crate::judge::stress::output_fault::OutputFault;
use crate::judge::stress::parsed_output::PrintedNumber;
use crate::language::diagnostic::wording::{counted, joined, one_of, shortened};

/// A finding as a person or a program gets it.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Explanation {
    pub name: &'static str,
    /// The claim and the example, as a sentence.
    pub message: String,
    pub advice: &'static str,
    #[serde(skip)]
    pub claim: String,
    #[serde(skip)]
    pub example: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swipes: Vec<char>,
    /// The example's line in reading order, for the first of the swipes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<PrintedNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Vec<PrintedNumber>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<Vec<PrintedNumber>>,
    /// The rows or columns in which it was seen, from 1, if not all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_in: Option<Vec<usize>>,
}

impl Explanation {
    pub fn new(name: &'static str, claim: impl Into<String>, advice: &'static str) -> Self {
        let claim = claim.into();
        Self { name, message: format!("{claim}."), advice, claim, ..Self::default() }
    }

    pub fn with_example(mut self, example: String) -> Self {
        self.message = format!("{}: {example}.", self.claim);
        self.example = Some(example);
        self
    }
}

impl Finding {
    pub fn explain(&self) -> Explanation {
        match self {
            Self::Swipe(swipe) => swipe.explain(),
            Self::Search(fault) => fault.explain(),
            Self::Output(fault) => fault.explain(),
            Self::Intermittent { passes, runs } => Explanation::new(
                "not-repeatable",
                format!(
                    "The failure does not repeat: the same input passed on {passes} of {runs} runs"
                ),
                "Look for an uninitialised variable, a random tile, or a run close to the time limit.",
            ),
            Self::OutputVaries => Explanation::new(
                "not-repeatable",
                "The same input gives a different output on another run",
                "Look for an uninitialised variable or a random number. No tile appears by itself.",
            ),
            Self::Always(verdict) => Explanation::new(
                verdict.finding_name(),
                format!("The program {} on every input that was tried", verdict.behaviour()),
                "Check that it reads and prints exactly the format shown, or choose another with `--format`.",
            ),
            Self::ExtraText => Explanation::new(
                "extra-output",
                "The program prints more than the answer, such as a prompt, a label or brackets",
                "Print only the answer, or pass `--loose` to compare only the last numbers.",
            ),
            Self::WrongText => Explanation::new(
                "wrong-text",
                "The text around the results differs from the answer's",
                "Copy the fixed text of the answer exactly, with its letter case and its numbers.",
            ),
            Self::Transposed => Explanation::new(
                "board-transposed",
                "The board is right, but is printed with its columns as rows",
                "Print the board row by row.",
            ),
            Self::Start(cells) => Explanation::new(
                "wrong-start",
                "The board is wrong before any swipe",
                "Check how the start board is written or read, and how the board is printed.",
            )
            .with_example(holdings(cells)),
            Self::FirstIgnored => Explanation::new(
                "first-operation-ignored",
                "The first operation is ignored",
                "Check that no line is read before the loop, such as a count that the input lacks.",
            ),
            Self::LastIgnored(count) => Explanation::new(
                "last-operation-ignored",
                match count {
                    1 => "The last operation is ignored".to_owned(),
                    _ => format!("The last {count} operations are ignored"),
                },
                "Check how many times the loop that reads the operations runs.",
            ),
            Self::LastRepeated => Explanation::new(
                "last-operation-repeated",
                "The last operation is carried out twice",
                "Leave the loop as soon as a read fails. `while (!feof(stdin))` runs once too often.",
            ),
            Self::OnlyLargeBoards(side) => Explanation::new(
                "only-large-boards",
                format!("The program fails only on boards of {side}x{side} or larger"),
                "Check the sizes of its arrays, and the bounds of its loops.",
            ),
            Self::Put { bug, operation, times, cells } => {
                let times = if *times > 1 { format!(" {times} times") } else { String::new() };
                match bug {
                    Some(bug) => {
                        Explanation::new(bug.name, capitalized(bug.explanation), bug.advice)
                    }
                    None => Explanation::new("wrong-put", "`P` is wrong", PUT_ADVICE),
                }
                .with_example(format!("after `{operation}`{times}, {}", holdings(cells)))
            }
            Self::PutFails(operation, verdict) => Explanation::new(
                verdict.finding_name(),
                format!("The program {} on `{operation}`", verdict.behaviour()),
                PUT_ADVICE,
            ),
            Self::Value { field, printed, expected, board, operations } => {
                let subject = after(board, operations);
                let name = if *field == super::Field::Sum { "wrong-sum" } else { "wrong-value" };
                let claim = format!("The printed {} is wrong", field.name());
                Explanation::new(
                    name,
                    claim,
                    "Check how it is computed; the swipes do not explain it.",
                )
                .with_example(format!("for {subject} it is {printed}, not {expected}"))
            }
            Self::Fits(bugs) => fitting(bugs),
            Self::OnlyWithPut => Explanation::new(
                "only-with-put",
                "The program fails only on cases with a `P`",
                "If the problem has no `P`, pass `--style swipes`.",
            ),
            Self::Unexplained(verdict, case) => unexplained(*verdict, case.as_ref()),
        }
    }
}

const PUT_ADVICE: &str = "`P x y v` sets row x, column y to v. Rows and columns count from 1.";

fn fitting(bugs: &[&Bug]) -> Explanation {
    match bugs {
        [bug] => Explanation::new(bug.name, capitalized(bug.explanation), bug.advice),
        _ => Explanation::new(
            "several-bugs-fit",
            format!("Every output fits the bug {}", one_of(bugs.iter().map(|bug| bug.name))),
            "More cases may tell them apart.",
        ),
    }
}

/// A board, and what is done to it.
fn after(board: &Board, operations: &[Operation]) -> String {
    match operations {
        [] => grid(board),
        [Operation::Swipe(swipe)] => format!("{} {}", grid(board), swipe.letter()),
        _ => play(board, operations),
    }
}

fn unexplained(verdict: Verdict, case: Option<&Case>) -> Explanation {
    let (name, behaviour) = (verdict.finding_name(), verdict.behaviour());
    let advice = "Step through that case: it is the smallest one found that fails in this way.";
    match case {
        None => Explanation::new(
            name,
            format!("The program {behaviour} on the shrunk input, and no known cause fits"),
            advice,
        ),
        Some(Case::Keypad(_, count)) => Explanation::new(
            name,
            format!("The lowest level found at which the program {behaviour} is {}", count.level),
            "Compare its counts at the levels around that one with those of `ops -e 'keypad N'`.",
        ),
        Some(Case::Board(replay)) => Explanation::new(
            name,
            format!("The program also {behaviour} for another reason"),
            advice,
        )
        .with_example(play(&replay.start, &replay.operations)),
    }
}

impl OutputFault {
    fn explain(&self) -> Explanation {
        match self {
            Self::BadExit(how) => Explanation::new(
                Verdict::Crash.finding_name(),
                format!("The program prints its answer, but then ends with {how}"),
                "End with the exit status 0, as `return 0` in `main` does.",
            ),
            Self::EmptyMark(mark) => Explanation::new(
                "wrong-text",
                format!("The program prints `{mark}` for an empty cell"),
                "Print 0 for an empty cell.",
            ),
            Self::NumbersAfter(count) => Explanation::new(
                "extra-output",
                format!("The program prints {} after the answer", counted(*count, "more number")),
                "Print nothing after the answer. Even `--loose` would take those numbers for its end.",
            ),
            Self::LacksValue(field) => Explanation::new(
                Verdict::WrongShape.finding_name(),
                format!("The program does not print the {}", field.name()),
                "Print every value of the answer, in the order shown.",
            ),
        }
    }
}

impl SearchFault {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Depth { actual, expected } if actual < expected => "search-too-shallow",
            Self::Depth { .. } => "search-too-deep",
            Self::Untried(_) => "direction-never-tried",
            Self::TooLow { .. } => "best-too-low",
            Self::TooHigh => "best-too-high",
        }
    }

    fn explain(&self) -> Explanation {
        let (claim, advice) = match self {
            Self::Depth { actual, expected } => (
                format!("Every output fits a search to a depth of {actual}, not {expected}"),
                "Check at which depth the search stops, and whether it looks at the last board.",
            ),
            Self::Untried(directions) => (
                format!("Every output fits a search that never tries {}", letters(directions)),
                "Check that the search tries all four swipes, and that each changes the board.",
            ),
            Self::TooLow { only_at_start: true } => (
                "The program prints too small a tile, but only where no swipe makes a larger one"
                    .to_owned(),
                "Count the tiles of the start board too, not only those made by a merge.",
            ),
            Self::TooLow { .. } => (
                "The program misses a tile that the swipes can make".to_owned(),
                "Check that each swipe starts from its own copy of the board, and that no branch is cut wrongly.",
            ),
            Self::TooHigh => (
                "The program prints a larger tile than the swipes can make".to_owned(),
                "Check that each swipe starts from its own copy of the board, and that a tile merges once in a swipe.",
            ),
        };
        let mut explanation = Explanation::new(self.name(), claim, advice);
        if let Self::Untried(directions) = self {
            explanation.swipes = directions.iter().map(|direction| direction.letter()).collect();
        }
        explanation
    }
}

impl Verdict {
    pub(super) fn finding_name(self) -> &'static str {
        match self {
            Self::Right | Self::WrongAnswer => "wrong-answer",
            Self::WrongShape => "wrong-shape",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::EndlessOutput => "endless-output",
        }
    }

    /// What the program does, as a verb phrase.
    pub(super) fn behaviour(self) -> &'static str {
        match self {
            Self::Right | Self::WrongAnswer => "gives a wrong answer",
            Self::WrongShape => "prints output of the wrong shape",
            Self::Crash => "crashes",
            Self::Timeout => "runs out of time",
            Self::EndlessOutput => "prints without end",
        }
    }
}

impl Display for Untested {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slow { tried, planned } => {
                write!(f, "the program is slow, so it got only {tried} of {planned} probes")
            }
            Self::OutsidePlan { tried: 0, .. } => f.write_str(
                "the swipes could not be probed: no probe is an input that these options generate",
            ),
            Self::OutsidePlan { tried, planned } => write!(
                f,
                "only {tried} of {planned} probes are inputs that these options generate, so the others were not tried"
            ),
            Self::Hangs(directions) => {
                write!(f, "most lines of {} were not probed, since the program hangs", letters(directions))
            }
            Self::NoSetup => f.write_str(
                "the swipes could not be probed, since no way was found to give the program a board and one swipe",
            ),
            Self::OnlyReachedBoards => f.write_str(
                "the program could not be given every board, so only the boards that play reaches were probed",
            ),
            Self::NoBoardInAnswer => {
                f.write_str("the answer holds no `{board}`, so single lines could not be checked")
            }
            Self::LargeTiles(tile) => write!(f, "lines with a tile above {tile} were not probed"),
            Self::LargeBoards(count) => write!(
                f,
                "searching under the bug would take too long on {}, whose outputs were not compared with it",
                counted(*count, "large board")
            ),
            Self::Prefixes => f.write_str(
                "there was no time to try every line of the input, so an earlier one may be wrong too",
            ),
        }
    }
}

/// `L`, `L and U`, `L, R and U`.
pub(crate) fn letters(directions: &[Direction]) -> String {
    listed(directions.iter().map(|direction| direction.letter()))
}

pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn grid(board: &Board) -> String {
    format!("`{}`", shortened(&board.one_line_grid(), 160))
}

fn play(start: &Board, operations: &[Operation]) -> String {
    let operations = shortened(&joined(operations.iter().take(1000), "; "), 120);
    format!("`{operations}` from {}", grid(start))
}

fn capitalized(clause: &str) -> String {
    let mut characters = clause.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

fn holdings(cells: &[CellDifference]) -> String {
    const SHOWN: usize = 2;
    let holding = |&CellDifference { cell, expected, actual }| {
        format!("row {}, column {} holds {actual}, not {expected}", cell.row(), cell.column())
    };
    let more = (cells.len() > SHOWN).then(|| format!("in all, {} cells differ", cells.len()));
    joined(cells.iter().take(SHOWN).map(holding).chain(more), "; ")
}
