//! A finding about swipes, and its wording.

use super::explanation::{Explanation, grid, letters, listed, script};
use super::line::{swiped, values};
use super::observation::{Observation, SeenLine};
use super::printed::{PrintedNumber, value_of};
use super::symptom::{Symptom, is_only_merged_value_wrong};
use super::verdict::Verdict;
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::{self, Bug, SwipeRule, WrongSlide};
use crate::language::diagnostic::wording::{joined, shortened};

#[derive(Clone)]
pub(super) struct SwipeFinding<'a> {
    /// The example is for the first.
    pub directions: Vec<Direction>,
    pub fault: Fault<'a>,
    pub example: SeenLine<'a>,
    pub scope: Scope,
}

#[derive(Clone)]
pub(super) enum Fault<'a> {
    Fails(Verdict),
    /// The swipe follows this rule.
    Rule(SwipeRule),
    /// Each line is reversed before a right swipe, or else after it.
    Reversed {
        is_before: bool,
    },
    MergedValue,
    /// The same line in the same place has another result here, among other lines.
    Interference(SeenLine<'a>),
    /// The same, after other operations.
    History(SeenLine<'a>),
    Symptom(Symptom, Extent),
    /// The answer holds no board, and a value in it is wrong.
    Values,
}

/// Where a symptom was seen, if not everywhere.
#[derive(Clone, Default)]
pub(super) struct Extent {
    /// Rows or columns, counted from 1.
    pub lines: Option<Vec<usize>>,
    /// The bug that explains every output in just those lines.
    pub bug_there: Option<&'static Bug>,
    /// Every wrong line has a tile at least this large.
    pub least_tile: Option<Tile>,
}

/// How much of an example must be shown to reproduce it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Line,
    LineAndPlace,
    Board,
    /// The line was not seen, but is what the rule would give.
    Predicted,
}

/// What is wrong with a swipe that gave `after`: the bug `slide` if there is one, and otherwise the
/// symptom of the simplest wrong line. A right swipe has no explanation.
pub(crate) fn explain_swipe(
    before: &Board,
    direction: Direction,
    after: &Board,
    slide: Option<WrongSlide>,
) -> Option<Explanation> {
    let observation = Observation::new(before.clone(), direction, after);
    let wrong: Vec<_> = observation.seen_lines().filter(SeenLine::is_wrong).collect();
    let example = wrong.iter().min_by_key(|line| line.complexity())?.clone();
    let fault = match slide {
        Some(_) => Fault::Rule(SwipeRule { toward: direction, slide }),
        None if have_wrong_merged_values(&wrong) => Fault::MergedValue,
        None => Fault::Symptom(example.symptom()?, Extent::default()),
    };
    Some(SwipeFinding::new(fault, example, Scope::Line).explain())
}

pub(super) fn have_wrong_merged_values(wrong: &[SeenLine]) -> bool {
    wrong.iter().all(|line| {
        line.actual.as_ref().is_some_and(|actual| is_only_merged_value_wrong(&line.tiles, actual))
    })
}

impl<'a> SwipeFinding<'a> {
    pub fn new(fault: Fault<'a>, example: SeenLine<'a>, scope: Scope) -> Self {
        Self { directions: vec![example.observation.direction], fault, example, scope }
    }

    pub fn explain(&self) -> Explanation {
        let Self { directions, fault, example, .. } = self;
        let (name, clause, advice) = self.claim();
        let claim = Explanation::new(name, format!("In {}, {clause}", letters(directions)), advice);
        let in_order = |line| example.observation.lines().in_reading_order(line);
        let tiles = (!matches!(fault, Fault::Values)).then_some(&example.tiles);
        Explanation {
            is_rule: matches!(fault, Fault::Rule(_)) && name != WRONG_DIRECTION,
            swipes: directions.iter().map(|direction| direction.letter()).collect(),
            line: tiles.map(|tiles| in_order(values(tiles))),
            expected: tiles.map(|tiles| in_order(swiped(tiles))),
            actual: example.actual.clone().map(in_order),
            only_in: if let Fault::Symptom(_, extent) = fault {
                extent.lines.clone()
            } else {
                None
            },
            ..claim.with_example(self.evidence())
        }
    }

    /// The name, what is wrong as a clause, and the advice.
    pub fn claim(&self) -> (&'static str, String, &'static str) {
        let noun = noun(self.directions[0]);
        match &self.fault {
            Fault::Fails(verdict) => {
                let clause = format!("the program {}", verdict.behaviour());
                (verdict.finding_name(), clause, advice_on_line(*verdict))
            }
            Fault::Rule(rule) => rule_claim(*rule, self.directions[0]),
            Fault::Reversed { is_before } => {
                let name = self.example.symptom().unwrap_or(Symptom::OutOfOrder).words().0;
                let (clause, advice) = if *is_before {
                    (
                        "is swiped as if it were in reverse order",
                        "If you reverse a line after you slide it, reverse it before as well.",
                    )
                } else {
                    (
                        "is the right result in reverse order",
                        "If you reverse a line before you slide it, reverse it back afterwards.",
                    )
                };
                (name, format!("each {noun} {clause}"), advice)
            }
            Fault::MergedValue => (
                "wrong-merge-value",
                "the right tiles merge, but give the wrong value".to_owned(),
                "A merge gives twice the tile. Check the arithmetic, and that tiles are numbers of a wide enough type.",
            ),
            Fault::Interference(_) => (
                "lines-interfere",
                format!("one {noun} changes another"),
                "Reset every variable for each row or column, and keep indices inside it.",
            ),
            Fault::History(_) => (
                "depends-on-history",
                "the result depends on earlier operations, not only on the board".to_owned(),
                "Reset everything but the board before each swipe, such as the marks on merged tiles.",
            ),
            Fault::Symptom(symptom, extent) => {
                let (name, clause, advice) = symptom.words();
                let clause = format!("{clause}{}", extent.describe(noun));
                (name, clause, extent.advice().unwrap_or(advice))
            }
            Fault::Values => (
                "wrong-value",
                "the result is wrong".to_owned(),
                "Print the board after this swipe, and compare it with the one that `ops` gives.",
            ),
        }
    }

    fn evidence(&self) -> String {
        let (subject, observation) = (self.subject(), self.example.observation);
        let actual = result(&self.example);
        let expected = written(observation, swiped(&self.example.tiles));
        match &self.fault {
            Fault::Fails(_) => format!("for example, on {subject}"),
            Fault::Interference(other) if other.is_alone() => {
                format!(
                    "{subject} gives {actual}, but {} on an otherwise empty board",
                    result(other)
                )
            }
            Fault::Interference(other) => {
                let board = grid(&other.observation.before);
                format!("{subject} gives {actual}, but {} in {board}", result(other))
            }
            Fault::History(other) => {
                let when = |history: &[_]| match history {
                    [] => "with no swipe before it".to_owned(),
                    _ => format!("after {}", script(history)),
                };
                let (own, others) = (when(&observation.history), when(&other.observation.history));
                format!("{subject} gives {actual} {own}, but {} {others}", result(other))
            }
            Fault::Values => wrong_values(observation),
            Fault::Rule(rule) if self.scope == Scope::Board => {
                let [actual, expected] = [*rule, SwipeRule::correct(observation.direction)]
                    .map(|rule| observation.after(rule).map(|game| grid(&game.board)));
                let (actual, expected) = (actual.unwrap_or_default(), expected.unwrap_or_default());
                format!("{} gives {actual}, not {expected}", whole_board(observation))
            }
            _ if self.scope == Scope::Predicted => {
                format!("{subject} would give {actual}, not {expected}")
            }
            _ => format!("{subject} gives {actual}, not {expected}"),
        }
    }

    /// The line and its swipe, with as much of their surroundings as matters.
    fn subject(&self) -> String {
        let SeenLine { observation, index, tiles, .. } = &self.example;
        let direction = observation.direction;
        let line = format!("{} {}", written(observation, values(tiles)), direction.letter());
        let place = format!("{} {}", noun(direction), index + 1);
        match self.scope {
            Scope::Line | Scope::Predicted if direction.is_horizontal() => line,
            Scope::Line | Scope::Predicted => format!("the column {line}"),
            Scope::LineAndPlace => format!("{line} in {place}"),
            Scope::Board if observation.outcome.is_err() => whole_board(observation),
            Scope::Board => format!("{place} of {}", whole_board(observation)),
        }
    }
}

const WRONG_DIRECTION: &str = "wrong-direction";

fn rule_claim(rule: SwipeRule, direction: Direction) -> (&'static str, String, &'static str) {
    let swapped = bugs::directions_swapped();
    let is_on_axis = rule.toward.is_horizontal() == direction.is_horizontal();
    let way = if is_on_axis { "the opposite way" } else { rule.toward.name() };
    match rule.slide.map(WrongSlide::bug) {
        Some(bug) if rule.toward == direction => (bug.name, bug.explanation.to_owned(), bug.advice),
        Some(bug) => {
            let clause = format!("the tiles go {way}, and {} (`{}`)", bug.explanation, bug.name);
            (WRONG_DIRECTION, clause, swapped.advice)
        }
        None => {
            let name = if is_on_axis { swapped.name } else { WRONG_DIRECTION };
            (name, format!("the tiles go {way}"), swapped.advice)
        }
    }
}

impl Extent {
    fn describe(&self, noun: &str) -> String {
        let lines = self.lines.as_ref().map(|numbers| {
            let plural = if numbers.len() == 1 { "" } else { "s" };
            let numbers = shortened(&listed(numbers), 60);
            let rule = self.bug_there.map(|bug| format!(", where {}", bug.explanation));
            format!("seen only in {noun}{plural} {numbers}{}", rule.unwrap_or_default())
        });
        let tiles = self.least_tile.map(|tile| format!("seen only with a tile of {tile} or more"));
        match joined(lines.into_iter().chain(tiles), "; ") {
            extent if extent.is_empty() => extent,
            extent => format!(" ({extent})"),
        }
    }

    fn advice(&self) -> Option<&'static str> {
        let lines =
            "Check the bounds of the loop over the lines, and any code that is copied for each.";
        let tiles = "Check the type that holds a tile, how tiles are compared, and any list of their values.";
        self.lines.as_ref().map(|_| lines).or(self.least_tile.map(|_| tiles))
    }
}

fn advice_on_line(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Timeout | Verdict::EndlessOutput => {
            "Look for a loop that makes no progress on this line."
        }
        Verdict::Crash => {
            "Look for an index that leaves the line, and for an exit status other than 0."
        }
        _ => "Check that the line keeps its length, and that nothing else is printed.",
    }
}

fn noun(direction: Direction) -> &'static str {
    if direction.is_horizontal() { "row" } else { "column" }
}

fn written(observation: &Observation, line: Vec<PrintedNumber>) -> String {
    format!("`{}`", joined(observation.lines().in_reading_order(line), " "))
}

fn result(line: &SeenLine) -> String {
    written(line.observation, line.actual.clone().unwrap_or_default())
}

fn whole_board(observation: &Observation) -> String {
    format!("{} {}", grid(&observation.before), observation.direction.letter())
}

fn wrong_values(observation: &Observation) -> String {
    let right = observation.after(SwipeRule::correct(observation.direction));
    let values = observation.outcome.iter().flat_map(|printed| &printed.values);
    let wrong = values.filter_map(|(query, printed)| {
        let expected = value_of(query, right.as_ref()?).filter(|expected| expected != printed)?;
        Some(format!("the {query} {printed}, not {expected}"))
    });
    format!("{} gives {}", whole_board(observation), listed(wrong))
}
