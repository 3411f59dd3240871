//! Findings about swipes in words.

use super::wording::{Explanation, grid, letters, listed};
use super::{Example, Extent, ObservedSwipe, Reversal, Scope, SwipeFault, SwipeFinding};
use crate::board::Direction;
use crate::judge::bugs::{self, SwipeRule};
use crate::judge::stress::Verdict;
use crate::judge::stress::line::{swiped, values};
use crate::judge::stress::parsed_output::{PrintedNumber, value_of};
use crate::judge::stress::symptom::Symptom;
use crate::language::diagnostic::wording::{joined, one_of, shortened};

impl SwipeFinding {
    pub fn explain(&self) -> Explanation {
        let Self { directions, fault, example } = self;
        let lines = example.observation.lines();
        let line = Some(example.line()).filter(|_| !matches!(fault, SwipeFault::Values));
        let only_in = match fault {
            SwipeFault::Symptom(_, extent) => extent.lines.as_ref(),
            _ => None,
        };
        Explanation {
            swipes: directions.iter().map(|direction| direction.letter()).collect(),
            expected: line.as_ref().map(|line| lines.in_reading_order(swiped(line))),
            line: line.map(|line| lines.in_reading_order(values(&line))),
            actual: example.actual().map(|actual| lines.in_reading_order(actual)),
            only_in: only_in.map(|indices| indices.iter().map(|index| index + 1).collect()),
            ..self.claim(&letters(directions)).with_example(self.evidence())
        }
    }

    /// What is wrong with the swipes called `swipes`. Findings with the same claim can be grouped.
    pub fn claim(&self, swipes: &str) -> Explanation {
        let noun = noun(self.directions[0]);
        let (name, clause, advice) = match &self.fault {
            SwipeFault::Fails(verdict) => (
                verdict.finding_name(),
                format!("the program {}", verdict.behaviour()),
                verdict.advice(),
            ),
            SwipeFault::ActsAs(rule) => {
                let swapped = bugs::directions_swapped();
                let (name, clause) = if self.goes_opposite_way() {
                    (swapped.name, "the tiles go the opposite way".to_owned())
                } else {
                    ("wrong-direction", format!("the tiles go {}", rule.toward.name()))
                };
                match rule.slide.map(bugs::WrongSlide::bug) {
                    Some(bug) => {
                        let clause = format!("{clause}, and {} (`{}`)", bug.explanation, bug.name);
                        ("wrong-direction", clause, swapped.advice)
                    }
                    None => (name, clause, swapped.advice),
                }
            }
            SwipeFault::Slide(bugs) => {
                let others = match &bugs[1..] {
                    [] => String::new(),
                    others => {
                        format!(" ({} would fit too)", one_of(others.iter().map(|bug| bug.name)))
                    }
                };
                (bugs[0].name, format!("{}{others}", bugs[0].explanation), bugs[0].advice)
            }
            SwipeFault::Inferred { bug, certain } => {
                let doubt =
                    certain.as_ref().map(|own| format!(" (certain only in {})", letters(own)));
                (bug.name, format!("{}{}", bug.explanation, doubt.unwrap_or_default()), bug.advice)
            }
            SwipeFault::Interference(_) => (
                "lines-interfere",
                format!("one {noun} changes another"),
                "Reset every variable for each row or column, and keep indices inside it.",
            ),
            SwipeFault::History(_) => (
                "depends-on-history",
                "the result depends on earlier operations, not only on the board".to_owned(),
                "Reset everything but the board before each swipe, such as the marks on merged tiles.",
            ),
            SwipeFault::Symptom(symptom, extent) => {
                let (name, clause, advice) = symptom.words();
                (
                    name,
                    format!("{clause}{}", extent.describe(noun)),
                    extent.advice().unwrap_or(advice),
                )
            }
            SwipeFault::Reversed(symptom, Reversal::BeforeSwipe) => (
                symptom.words().0,
                format!("each {noun} is swiped as if it were in reverse order"),
                "If you reverse a line after you slide it, reverse it before as well.",
            ),
            SwipeFault::Reversed(symptom, Reversal::AfterSwipe) => (
                symptom.words().0,
                format!("each {noun} is the right result in reverse order"),
                "If you reverse a line before you slide it, reverse it back afterwards.",
            ),
            SwipeFault::Values => (
                "wrong-value",
                "the result is wrong".to_owned(),
                "Print the board after this swipe, and compare it with the one that `ops` gives.",
            ),
        };
        Explanation::new(name, format!("In {swipes}, {clause}"), advice)
    }

    fn evidence(&self) -> String {
        let example = &self.example;
        let observation = &example.observation;
        let actual = example.result_on(observation);
        let expected = written(observation, swiped(&example.line()));
        let subject = example.subject();
        match &self.fault {
            SwipeFault::Fails(_) => format!("for example, on {subject}"),
            SwipeFault::Inferred { .. } => format!("{subject} would give {actual}, not {expected}"),
            SwipeFault::Interference(other) => {
                let is_alone = other.before == other.lines().alone(&example.line(), example.index);
                let place = if is_alone {
                    "on an otherwise empty board".to_owned()
                } else {
                    format!("in {}", grid(&other.before))
                };
                format!("{subject} gives {actual}, but {} {place}", example.result_on(other))
            }
            SwipeFault::History(direct) => format!(
                "after `{}`, {subject} gives {actual}, but {} if the board is set up directly",
                shortened(&joined(observation.history.iter().take(1000), "; "), 80),
                example.result_on(direct)
            ),
            SwipeFault::Values => wrong_values(observation),
            SwipeFault::ActsAs(rule) if example.scope == Scope::Board => {
                let after = |rule| {
                    observation.after(rule).map(|game| grid(&game.board)).unwrap_or_default()
                };
                let (before, direction) = (grid(&observation.before), observation.direction);
                let (actual, expected) = (after(*rule), after(SwipeRule::correct(direction)));
                format!("{before} {} gives {actual}, not {expected}", direction.letter())
            }
            _ => format!("{subject} gives {actual}, not {expected}"),
        }
    }
}

impl Example {
    /// The line and its swipe, with as much of their surroundings as matters.
    fn subject(&self) -> String {
        let ObservedSwipe { before, direction, outcome, .. } = &self.observation;
        let (line, letter) = (written(&self.observation, values(&self.line())), direction.letter());
        let place = format!("{} {}", noun(*direction), self.index + 1);
        match self.scope {
            Scope::Line if direction.is_horizontal() => format!("{line} {letter}"),
            Scope::Line => format!("the column {line} {letter}"),
            Scope::LineAndPlace => format!("{line} {letter} in {place}"),
            Scope::Board if outcome.is_err() => format!("{} {letter}", grid(before)),
            Scope::Board => format!("{place} of {} {letter}", grid(before)),
        }
    }

    fn result_on(&self, observation: &ObservedSwipe) -> String {
        written(observation, observation.actual(self.index).unwrap_or_default())
    }
}

impl Extent {
    fn describe(&self, noun: &str) -> String {
        let lines = self.lines.as_ref().map(|indices| {
            let plural = if indices.len() == 1 { "" } else { "s" };
            let numbers = shortened(&listed(indices.iter().map(|index| index + 1)), 60);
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

impl Symptom {
    /// Its name, what it means, and what to look at.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::TileLost => (
                "tile-lost",
                "a tile is lost or becomes smaller",
                "Look for a cell that is overwritten or cleared while it still holds a tile.",
            ),
            Self::TileAdded => (
                "tile-added",
                "a tile appears or becomes larger",
                "Clear the cell that a tile moves or merges from, and add no new tile.",
            ),
            Self::OutOfOrder => (
                "out-of-order",
                "tiles end up out of order",
                "A tile must stop at the next tile, and must not wrap around the edge.",
            ),
            Self::MergedTooMuch => (
                "merged-too-much",
                "a tile is made of three or more tiles, or of two unequal ones",
                "Merge only two equal neighbours, and leave the new tile alone for the rest of the swipe.",
            ),
            Self::MergeMissed => (
                "merge-missed",
                "two equal tiles that should merge stay apart",
                "Slide the tiles together first, and then check every pair up to the end of the line.",
            ),
            Self::OtherPair => (
                "other-pair",
                "the wrong two tiles merge",
                "Look for pairs starting at the edge that the tiles move toward.",
            ),
            Self::GapLeft => (
                "gap-left",
                "the right tiles end up in the wrong cells",
                "After merging, move every tile as far toward the edge as it can go.",
            ),
        }
    }
}

impl Verdict {
    fn advice(self) -> &'static str {
        match self {
            Self::Timeout | Self::EndlessOutput => {
                "Look for a loop that makes no progress on this line."
            }
            Self::Crash => {
                "Look for an index that leaves the line, and for an exit status other than 0."
            }
            _ => "Check that the line keeps its length, and that nothing else is printed.",
        }
    }
}

fn noun(direction: Direction) -> &'static str {
    if direction.is_horizontal() { "row" } else { "column" }
}

fn written(observation: &ObservedSwipe, line: Vec<PrintedNumber>) -> String {
    format!("`{}`", joined(observation.lines().in_reading_order(line), " "))
}

fn wrong_values(observation: &ObservedSwipe) -> String {
    let ObservedSwipe { before, direction, outcome, .. } = observation;
    let right = observation.after(SwipeRule::correct(*direction));
    let wrong = outcome.iter().flat_map(|parsed| &parsed.values).filter_map(|&(field, printed)| {
        let expected = value_of(field, right.as_ref()?).filter(|&expected| expected != printed)?;
        Some(format!("the {} {printed}, not {expected}", field.name()))
    });
    format!("{} {} gives {}", grid(before), direction.letter(), listed(wrong))
}
