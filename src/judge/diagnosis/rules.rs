//! Naming the wrong rules that fit a program's outputs, each with its smallest example.

use std::sync::LazyLock;

use super::finding::{DirectionRule, Finding, SlideBug, SwipeExample};
use super::seen::{SeenLine, SeenSwipe};
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::{self, Bug, Rules, Subject, SwipeRule, WrongRule, WrongSlide};
use crate::judge::generate::line_patterns;

/// A longer line is hard to take in, so what the rule would make of a short one is shown instead.
const LONGEST_EXAMPLE: usize = 6;
/// Every catalogued bug shows in a line of so many cells.
const PREDICTED_LENGTH: usize = 4;

/// Every wrong slide in every set of directions, and the swipes that go the opposite way.
pub(super) static WITH_ONE_BUG: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for slide in WrongSlide::all() {
        for directions in direction_sets() {
            all.push(Rules::with_slide(slide, &directions));
        }
    }
    for (_, variant) in bugs::variants() {
        if variant.subject() == Subject::Swipe && slide_of(&variant.rules()).is_none() {
            all.push(variant.rules());
        }
    }
    all
});

/// The finding for the one bug under which a script would pass, if there is one.
pub(super) fn script_findings(
    subjects: &[Subject],
    passes_under: &dyn Fn(&'static dyn WrongRule) -> bool,
) -> Vec<Finding> {
    if subjects.contains(&Subject::Swipe) {
        let fitting: Vec<Rules> = WITH_ONE_BUG
            .iter()
            .filter(|&rules| passes_under(rules))
            .copied()
            .collect();
        if !fitting.is_empty() {
            return certain_findings(&fitting, &[]);
        }
    }
    if let Some(&bug) = fitting_bugs(Subject::Put, subjects, passes_under).first() {
        return vec![Finding::WrongPut {
            bug: Some(bug),
            example: None,
        }];
    }
    match fitting_bugs(Subject::Count, subjects, passes_under) {
        bugs if bugs.is_empty() => Vec::new(),
        bugs => vec![Finding::CountBugs(bugs)],
    }
}

/// The bugs about one subject under which a script with these `subjects` would pass.
fn fitting_bugs(
    subject: Subject,
    subjects: &[Subject],
    passes_under: &dyn Fn(&'static dyn WrongRule) -> bool,
) -> Vec<&'static Bug> {
    if !subjects.contains(&subject) {
        return Vec::new();
    }
    let fitting = bugs::variants()
        .filter(|&(_, variant)| variant.subject() == subject && passes_under(variant));
    distinct_bugs(fitting.map(|(bug, _)| bug))
}

/// The finding for the likeliest of these rules, each of which has one bug and gives every output.
/// It names only the directions that are certain.
pub(super) fn certain_findings(fitting: &[Rules], seen: &[SeenSwipe]) -> Vec<Finding> {
    let Some(likeliest) = fitting
        .iter()
        .min_by_key(|one| wrong_swipe_rules(one).len())
    else {
        return Vec::new();
    };
    let all_wrong = wrong_swipe_rules(likeliest);
    let Some(slide) = slide_of(likeliest) else {
        return Vec::from_iter(direction_finding(&all_wrong, seen));
    };

    // A direction is certain to have the bug if every fitting rule with that bug has it there.
    let mut certain = all_wrong.clone();
    for other in fitting {
        if slide_of(other).is_some_and(|other_slide| other_slide.bug().name == slide.bug().name) {
            certain.retain(|rule| other.swipes[rule.asked as usize].slide.is_some());
        }
    }
    let slides = [slide]
        .into_iter()
        .chain(fitting.iter().filter_map(slide_of));
    let shown = if certain.is_empty() {
        &all_wrong
    } else {
        &certain
    };
    let example = slide_example(shown, seen);
    vec![Finding::WrongSlide(SlideBug {
        bugs: distinct_bugs(slides.map(WrongSlide::bug)),
        rules: certain,
        example,
    })]
}

/// The finding for those of the rules under which the tiles go another way, if any do.
pub(super) fn direction_finding(rules: &[DirectionRule], seen: &[SeenSwipe]) -> Option<Finding> {
    let mut turned = rules.to_vec();
    turned.retain(|rule| rule.is_turned());
    let first = *turned.first()?;

    // The example must show a tile that moves the wrong way, and not one that is there already.
    let moved_wrongly = turned
        .iter()
        .flat_map(|&rule| swipes_under(rule, seen))
        .filter(|swipe| !swipe.is_right() && !swipe.is_unchanged());
    let example = if turned.iter().all(|rule| rule.is_on_axis()) {
        let lines = moved_wrongly.flat_map(|swipe| swipe.lines());
        lines
            .filter(|line| line.is_wrong() && line.after != line.before_values())
            .min_by_key(SeenLine::weight)
            .filter(|line| line.before.len() <= LONGEST_EXAMPLE)
            .map(SwipeExample::Line)
    } else {
        moved_wrongly
            .min_by_key(SeenSwipe::weight)
            .filter(|swipe| swipe.before.columns() <= LONGEST_EXAMPLE)
            .map(SwipeExample::Board)
    };
    Some(Finding::WrongDirections {
        example: example.unwrap_or_else(|| SwipeExample::PredictedBoard(lone_tile_under(first))),
        rules: turned,
    })
}

/// The smallest line that these rules get wrong. Each of them has a wrong slide.
pub(super) fn slide_example(rules: &[DirectionRule], seen: &[SeenSwipe]) -> SwipeExample {
    let smallest_seen = rules
        .iter()
        .filter(|rule| !rule.is_turned())
        .flat_map(|&rule| swipes_under(rule, seen))
        .flat_map(|swipe| swipe.lines())
        .filter(|line| line.is_wrong() && line.before.len() <= LONGEST_EXAMPLE)
        .min_by_key(SeenLine::weight);
    if let Some(line) = smallest_seen {
        return SwipeExample::Line(line);
    }
    let SwipeRule { toward, slide } = rules[0].done;
    let slide = slide.expect("the rule has a wrong slide");
    let tiles: Vec<Tile> = [2, 4, 8].into_iter().filter_map(Tile::new).collect();
    let predicted = line_patterns(PREDICTED_LENGTH, &tiles)
        .iter()
        .map(|line| SeenLine::under(slide, toward, line))
        .filter(SeenLine::is_wrong)
        .min_by_key(SeenLine::weight);
    SwipeExample::PredictedLine(predicted.expect("every wrong slide shows in a short line"))
}

/// The seen swipes of the rule's direction, with the results that the rule gives. Those are the
/// printed ones, without a game's new tile.
fn swipes_under(rule: DirectionRule, seen: &[SeenSwipe]) -> impl Iterator<Item = SeenSwipe> {
    seen.iter()
        .filter(move |swipe| swipe.direction == rule.asked)
        .filter_map(move |swipe| {
            let after = rule.done.swiped(&swipe.before)?;
            Some(SeenSwipe::new(swipe.before.clone(), rule.asked, &after))
        })
}

/// A tile in the middle of a board, which goes where the rule takes it.
fn lone_tile_under(rule: DirectionRule) -> SeenSwipe {
    let before = Board::from_rows(&[[0, 0, 0], [0, 2, 0], [0, 0, 0]]).expect("it is a board");
    let after = SwipeRule::correct(rule.done.toward).swiped(&before);
    SeenSwipe::new(before, rule.asked, &after.expect("nothing merges"))
}

/// The directions in which the rules are wrong, with what is done in each.
pub(super) fn wrong_swipe_rules(rules: &Rules) -> Vec<DirectionRule> {
    Direction::ALL
        .into_iter()
        .zip(rules.swipes)
        .filter(|&(asked, done)| done != SwipeRule::correct(asked))
        .map(|(asked, done)| DirectionRule { asked, done })
        .collect()
}

pub(super) fn slide_of(rules: &Rules) -> Option<WrongSlide> {
    rules.swipes.iter().find_map(|rule| rule.slide)
}

/// Each of the bugs once, in their order.
pub(super) fn distinct_bugs(bugs: impl IntoIterator<Item = &'static Bug>) -> Vec<&'static Bug> {
    let mut distinct: Vec<&Bug> = Vec::new();
    for bug in bugs {
        if distinct.iter().all(|known| known.name != bug.name) {
            distinct.push(bug);
        }
    }
    distinct
}

/// The 15 sets of directions that are not empty.
fn direction_sets() -> Vec<Vec<Direction>> {
    let mut sets = vec![Vec::new()];
    for direction in Direction::ALL {
        for mut set in sets.clone() {
            set.push(direction);
            sets.push(set);
        }
    }
    sets.split_off(1)
}
