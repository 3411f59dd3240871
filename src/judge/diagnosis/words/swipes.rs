//! The words for findings about swipes.

use super::phrases::{grid, in_directions, letters, listed, of_bugs, printed_grid, script};
use crate::board::Direction;
use crate::judge::bugs;
use crate::judge::diagnosis::explanation::Explanation;
use crate::judge::diagnosis::finding::{
    DirectionRule, FaultPattern, FaultyLines, SlideBug, SwipeExample, WrongSwipes,
};
use crate::judge::diagnosis::printed::PrintedNumber;
use crate::judge::diagnosis::seen::{SeenLine, SeenSwipe};
use crate::judge::diagnosis::symptom::{Flip, Symptom};
use crate::language::diagnostic::wording::{joined, shortened};

const LONGEST_LIST_OF_LINES: usize = 60;

/// How a pattern of wrong swipes is told. The clause follows `In L, `.
struct PatternWords {
    name: &'static str,
    clause: &'static str,
    advice: &'static str,
}

pub(super) fn wrong_slide(bug: &SlideBug) -> Explanation {
    let directions: Vec<Direction> = bug.rules.iter().map(|rule| rule.asked).collect();
    let explanation = of_bugs(&bug.bugs, &directions);
    with_swipes(explanation, &directions, [&bug.example])
}

pub(super) fn wrong_directions(rules: &[DirectionRule], example: &SwipeExample) -> Explanation {
    let directions: Vec<Direction> = rules.iter().map(|rule| rule.asked).collect();
    let swapped = bugs::directions_swapped();
    let explanation = if rules.iter().all(|rule| rule.is_on_axis()) {
        let claim = format!("In {}, the tiles go the opposite way", letters(&directions));
        Explanation::new(swapped.name, claim, swapped.advice)
    } else {
        let ways = rules.iter().map(|rule| {
            let way = rule.done.toward.name();
            format!("{way} in {}", rule.asked.letter())
        });
        let claim = format!("The tiles go {}", listed(ways));
        Explanation::new("wrong-direction", claim, swapped.advice)
    };
    with_swipes(explanation, &directions, [example])
}

pub(super) fn flipped(flips: &[(Direction, Flip)], example: &SwipeExample) -> Explanation {
    let directions: Vec<Direction> = flips.iter().map(|&(direction, _)| direction).collect();
    let (_, first) = flips[0];
    let how =
        if flips.iter().all(|&(_, flip)| flip == first) {
            flip_in_words(first).to_owned()
        } else {
            listed(flips.iter().map(|&(direction, flip)| {
                format!("{} in {}", flip_in_words(flip), direction.letter())
            }))
        };
    let explanation = Explanation::new(
        "board-flipped",
        format!(
            "In {}, the tiles slide and merge, but the board also ends up {how}",
            letters(&directions)
        ),
        "Each reversal, transposition or rotation needs one before the slide and one after it, \
         in the opposite order.",
    );
    with_swipes(explanation, &directions, [example])
}

fn flip_in_words(flip: Flip) -> &'static str {
    match flip {
        Flip::LeftToRight => "with each row reversed",
        Flip::UpsideDown => "with each column reversed",
        Flip::Transposed => "transposed",
        Flip::Clockwise => "rotated clockwise",
        Flip::Anticlockwise => "rotated anticlockwise",
        Flip::HalfTurn => "rotated by half a turn",
        Flip::AntiTransposed => "transposed and rotated by half a turn",
    }
}

pub(super) fn wrong_swipes(wrong: &WrongSwipes) -> Explanation {
    let words = pattern_words(wrong.pattern);
    let mut advice = words.advice;
    let mut limits = Vec::new();
    if let Some(length) = wrong.least_length {
        limits.push(format!("seen only in lines of {length} cells or more"));
    }
    if let Some(tile) = wrong.least_tile {
        limits.push(format!("seen only with a tile of {tile} or more"));
        advice = "Check the type that holds a tile, how tiles are compared, and any list of their values.";
    }
    if let Some(lines) = &wrong.only_in {
        limits.insert(0, only_in(lines, &wrong.directions));
    }
    if wrong.only_in.is_some() && matches!(wrong.examples[0], SwipeExample::Line(_)) {
        advice = "Check the bounds of the loop over the rows or columns, and any code that is \
                  copied for each of them.";
    }

    let mut claim = in_directions(&wrong.directions);
    let local_slide = wrong.only_in.as_ref().and_then(|lines| lines.slide);
    match (local_slide, wrong.pattern) {
        (Some(slide), _) => claim += slide.bug().explanation,
        (None, FaultPattern::Mostly(_)) => {
            claim += "the results are wrong in several ways; most often, ";
            claim += words.clause;
        }
        (None, _) => claim += words.clause,
    }
    if !limits.is_empty() {
        claim = format!("{claim} ({})", limits.join("; "));
    }
    let explanation = Explanation {
        only_in: wrong.only_in.as_ref().map(|lines| lines.numbers.clone()),
        ..Explanation::new(words.name, claim, advice)
    };
    with_swipes(explanation, &wrong.directions, &wrong.examples)
}

/// As in `only in rows 1 and 4`.
fn only_in(lines: &FaultyLines, directions: &[Direction]) -> String {
    let (singular, plural) = if directions.iter().all(|one| one.is_horizontal()) {
        ("row", "rows")
    } else if directions.iter().any(|one| one.is_horizontal()) {
        ("row or column", "rows or columns")
    } else {
        ("column", "columns")
    };
    let noun = if lines.numbers.len() > 1 {
        plural
    } else {
        singular
    };
    if lines.is_last {
        return format!("only in the last {noun}");
    }
    let numbers = shortened(&listed(&lines.numbers), LONGEST_LIST_OF_LINES);
    format!("only in {noun} {numbers}")
}

fn pattern_words(pattern: FaultPattern) -> PatternWords {
    match pattern {
        FaultPattern::TileSpawned => PatternWords {
            name: "tile-added",
            clause: "the swipe is right, but a new tile appears after it",
            advice: "Add no new tile in this problem. `ops verify` checks the whole game, which does.",
        },
        FaultPattern::OnlyFullBoards => PatternWords {
            name: "only-full-boards",
            clause: "the swipe is wrong only on a full board",
            advice: "A full board may still have a merge. Check any test of whether the game is \
                     over, or whether anything can move.",
        },
        FaultPattern::Skipped => PatternWords {
            name: "swipe-skipped",
            clause: "the swipe does nothing on some boards, and is right on the others",
            advice: "Check any test of whether the board can move, or whether it has changed.",
        },
        FaultPattern::WrongMergeValue => PatternWords {
            name: "wrong-merge-value",
            clause: "the right tiles merge, but give the wrong value",
            advice: "A merge gives twice the tile. Check the arithmetic, and that tiles are \
                     numbers of a wide enough type.",
        },
        FaultPattern::JoinedAsText => PatternWords {
            name: "wrong-merge-value",
            clause: "two tiles are joined as text, and not added",
            advice: "Convert the tiles to integers when you read them.",
        },
        FaultPattern::LinesInterfere => PatternWords {
            name: "lines-interfere",
            clause: "the result of one row or column depends on the others",
            advice: "Look for a variable that is not reset for each line, an index that leaves its \
                     line, or a loop over the lines that ends early.",
        },
        FaultPattern::DependsOnHistory => PatternWords {
            name: "depends-on-history",
            clause: "the result depends on earlier operations, and not only on the board",
            advice: "Reset everything but the board before each swipe, such as the marks on merged \
                     tiles, and check that no two rows share one list.",
        },
        FaultPattern::Symptom(symptom) | FaultPattern::Mostly(symptom) => symptom_words(symptom),
    }
}

fn symptom_words(symptom: Symptom) -> PatternWords {
    match symptom {
        Symptom::TileLost => PatternWords {
            name: "tile-lost",
            clause: "a tile is lost or becomes smaller",
            advice: "Look for a tile that is overwritten, cleared or never copied.",
        },
        Symptom::TileAdded => PatternWords {
            name: "tile-added",
            clause: "a tile appears or becomes larger",
            advice: "Look for a cell that keeps its tile after that has moved or merged.",
        },
        Symptom::OutOfOrder => PatternWords {
            name: "out-of-order",
            clause: "tiles end up out of order",
            advice: "A tile must stop at the next tile, and must not wrap around the edge.",
        },
        Symptom::MergedTooMuch => PatternWords {
            name: "merged-too-much",
            clause: "a tile is made of three or more tiles, or of two unequal ones",
            advice: "Merge only two equal neighbours, and leave the new tile alone for the rest of \
                     the swipe.",
        },
        Symptom::MergeMissed => PatternWords {
            name: "merge-missed",
            clause: "two equal tiles that should merge stay apart",
            advice: "Check that the tiles have met when they are compared, and that every pair is \
                     compared, from one end of the line to the other.",
        },
        Symptom::OtherPair => PatternWords {
            name: "other-pair",
            clause: "the wrong two tiles merge",
            advice: "Look for pairs starting at the edge that the tiles move toward.",
        },
        Symptom::GapLeft => PatternWords {
            name: "gap-left",
            clause: "the right tiles end up in the wrong cells",
            advice: "Check that every tile moves as far toward the edge as it can, from any cell, \
                     and after a merge too.",
        },
    }
}

/// Adds the directions and the examples, of which the first is also given as data.
fn with_swipes<'a>(
    mut explanation: Explanation,
    directions: &[Direction],
    examples: impl IntoIterator<Item = &'a SwipeExample>,
) -> Explanation {
    // If the fault keeps to some rows or columns, each example says which it is in.
    let has_places = explanation.only_in.is_some();
    let examples: Vec<&SwipeExample> = examples.into_iter().collect();
    let mut directions = directions.to_vec();
    if let Some(line) = examples[0].wrong_line() {
        directions.sort_by_key(|&direction| direction != line.direction);
        explanation.line = Some(line.in_reading_order(line.before_values()));
        explanation.expected = Some(line.in_reading_order(line.expected()));
        explanation.actual = Some(line.in_reading_order(line.after.clone()));
    }
    explanation.swipes = directions.into_iter().map(Direction::letter).collect();
    explanation.with_examples(examples.into_iter().map(|example| match example {
        SwipeExample::Line(line) => line_example(line, "gives", has_places),
        SwipeExample::PredictedLine(line) => line_example(line, "would give", false),
        SwipeExample::Board(swipe) => board_example(swipe, "gives"),
        SwipeExample::PredictedBoard(swipe) => board_example(swipe, "would give"),
    }))
}

/// As in `` `2 2 0 0` L gives `2 2 0 0`, not `4 0 0 0` ``.
fn line_example(line: &SeenLine, verb: &str, has_place: bool) -> String {
    let written = |cells: Vec<PrintedNumber>| joined(line.in_reading_order(cells), " ");
    let swipe = format!(
        "`{}` {}",
        written(line.before_values()),
        line.direction.letter()
    );
    let number = line.index + 1;
    let subject = match (line.direction.is_horizontal(), has_place) {
        (true, false) => swipe,
        (true, true) => format!("{swipe} in row {number}"),
        (false, false) => format!("the column {swipe}"),
        (false, true) => format!("{swipe} in column {number}"),
    };
    format!(
        "{subject} {verb} `{}`, not `{}`",
        written(line.after.clone()),
        written(line.expected())
    )
}

fn board_example(swipe: &SeenSwipe, verb: &str) -> String {
    let example = format!(
        "{} {} {verb} {}, not {}",
        grid(&swipe.before),
        swipe.direction.letter(),
        printed_grid(swipe.before.columns(), &swipe.after),
        grid(&swipe.expected())
    );
    if swipe.history.is_empty() {
        example
    } else {
        format!("after {}, {example}", script(&swipe.history))
    }
}
