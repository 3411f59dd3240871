//! Findings from single swipes: a rule for each direction that has one, and the symptoms of the rest.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::finding::{DirectionRule, Finding, SlideBug, SwipeExample};
use super::patterns::{self, ENOUGH_WRONG_SWIPES};
use super::rules::{direction_finding, distinct_bugs, slide_example};
use super::seen::{SeenLine, SeenSwipe};
use super::symptom::Flip;
use crate::board::{Direction, Tile};
use crate::judge::bugs::{SwipeRule, WrongSlide};

/// A direction is called right only after so many different lines.
const LINES_TO_CALL_RIGHT: usize = 40;

/// As the `least_swipes` of [`findings`], where every swipe was seen and so none can refute a rule.
pub(super) const ANY_NUMBER: usize = 1;

/// The seen swipes of a direction that is wrong.
struct WrongDirection<'a> {
    direction: Direction,
    swipes: Vec<&'a SeenSwipe>,
    /// The simplest rules that give every result.
    fitting: Vec<SwipeRule>,
}

/// One finding for each cause. A rule is named only for a direction with at least `least_swipes`.
pub(super) fn findings(seen: &[SeenSwipe], least_swipes: usize) -> Vec<Finding> {
    let all_wrong = wrong_directions_in(seen);
    // A fault that fits no rule in one direction may fit one by chance in another.
    let least_wrong = if all_wrong.iter().any(|wrong| wrong.fitting.is_empty()) {
        ENOUGH_WRONG_SWIPES
    } else {
        1
    };
    let (with_rule, without_rule): (Vec<_>, Vec<_>) = all_wrong.into_iter().partition(|wrong| {
        let wrong_swipes = wrong.swipes.iter().filter(|swipe| !swipe.is_right());
        !wrong.fitting.is_empty()
            && wrong.swipes.len() >= least_swipes
            && wrong_swipes.count() >= least_wrong
    });

    let rules = choose_rules(&with_rule);
    let mut findings = Vec::from_iter(direction_finding(&rules, seen));
    findings.extend(slide_findings(&rules, &with_rule, seen));

    let (flipped, unexplained): (Vec<_>, Vec<_>) = without_rule
        .into_iter()
        .partition(|wrong| wrong.flip().is_some());
    findings.extend(flip_finding(&flipped));

    let by_direction = unexplained.into_iter().map(|wrong| wrong.swipes);
    findings.extend(patterns::findings(by_direction));
    findings
}

/// The likeliest rule of each wrong direction that has one.
pub(super) fn fitting_rules(seen: &[SeenSwipe]) -> Vec<DirectionRule> {
    choose_rules(&wrong_directions_in(seen))
}

/// The directions whose swipes are all right, are many, and rule out every catalogued bug.
pub(super) fn right_directions(seen: &[SeenSwipe]) -> Vec<Direction> {
    let mut right = Vec::new();
    for toward in Direction::ALL {
        let swipes = swipes_toward(seen, toward);
        let rules_out_bugs = WrongSlide::all().into_iter().all(|slide| {
            let slide = Some(slide);
            !all_follow(&swipes, SwipeRule { toward, slide })
        });
        let lines = swipes.iter().flat_map(|swipe| swipe.lines());
        let different_lines: HashSet<Vec<Tile>> = lines.map(|line| line.before).collect();
        let is_well_tried = rules_out_bugs && different_lines.len() >= LINES_TO_CALL_RIGHT;
        if is_well_tried && all_follow(&swipes, SwipeRule::correct(toward)) {
            right.push(toward);
        }
    }
    right
}

/// Whether a direction got a line right that another direction gets wrong. If not, it may have
/// the same fault, and only lack the line that shows it.
pub(super) fn passes_a_failed_line(seen: &[SeenSwipe], direction: Direction) -> bool {
    let failed_lines: HashSet<Vec<Tile>> = seen
        .iter()
        .filter(|swipe| !swipe.is_right())
        .flat_map(SeenSwipe::lines)
        .filter(SeenLine::is_wrong)
        .map(|line| line.before)
        .collect();
    swipes_toward(seen, direction)
        .into_iter()
        .flat_map(SeenSwipe::lines)
        .any(|line| failed_lines.contains(&line.before))
}

fn swipes_toward(seen: &[SeenSwipe], direction: Direction) -> Vec<&SeenSwipe> {
    seen.iter()
        .filter(|swipe| swipe.direction == direction)
        .collect()
}

fn all_follow(swipes: &[&SeenSwipe], rule: SwipeRule) -> bool {
    swipes.iter().all(|swipe| swipe.follows(rule))
}

fn wrong_directions_in(seen: &[SeenSwipe]) -> Vec<WrongDirection<'_>> {
    let mut wrong = Vec::new();
    for direction in Direction::ALL {
        let swipes = swipes_toward(seen, direction);
        if !all_follow(&swipes, SwipeRule::correct(direction)) {
            wrong.push(WrongDirection {
                direction,
                fitting: simplest_rules(&swipes, direction),
                swipes,
            });
        }
    }
    wrong
}

/// The rules that give every result: a wrong slide, or else another direction, or else both.
fn simplest_rules(swipes: &[&SeenSwipe], asked: Direction) -> Vec<SwipeRule> {
    let slides = WrongSlide::all().into_iter().map(Some);
    let mut fitting = Vec::new();
    for slide in slides.chain([None]) {
        let rules = Direction::ALL.map(|toward| SwipeRule { toward, slide });
        fitting.extend(rules.into_iter().filter(|&rule| all_follow(swipes, rule)));
    }
    // A wrong direction counts for more than a wrong slide, so it comes first in the pair.
    let mistakes = |rule: &SwipeRule| (rule.toward != asked, rule.slide.is_some());
    let fewest = fitting.iter().map(mistakes).min();
    fitting.retain(|rule| Some(mistakes(rule)) == fewest);
    fitting
}

/// Of the rules that fit a direction, chooses the one whose slide fits the most directions.
fn choose_rules(all_wrong: &[WrongDirection]) -> Vec<DirectionRule> {
    let mut rules = Vec::new();
    for wrong in all_wrong {
        let likeliest = wrong.fitting.iter().min_by_key(|rule| {
            let sharing = all_wrong.iter().filter(|other| other.fits(rule.slide));
            Reverse(sharing.count())
        });
        if let Some(&done) = likeliest {
            rules.push(DirectionRule {
                asked: wrong.direction,
                done,
            });
        }
    }
    rules
}

/// One finding for each bug among the slides of the rules.
fn slide_findings(
    rules: &[DirectionRule],
    all_wrong: &[WrongDirection],
    seen: &[SeenSwipe],
) -> Vec<Finding> {
    let slides = rules.iter().filter_map(|rule| rule.done.slide);
    let mut findings = Vec::new();
    for bug in distinct_bugs(slides.map(WrongSlide::bug)) {
        let mut own_rules = rules.to_vec();
        own_rules.retain(|rule| {
            rule.done
                .slide
                .is_some_and(|slide| slide.bug().name == bug.name)
        });

        let mut rivals = WrongSlide::all();
        for wrong in all_wrong {
            if own_rules.iter().any(|rule| rule.asked == wrong.direction) {
                rivals.retain(|&slide| wrong.fits(Some(slide)));
            }
        }
        findings.push(Finding::WrongSlide(SlideBug {
            bugs: distinct_bugs(
                [bug]
                    .into_iter()
                    .chain(rivals.into_iter().map(WrongSlide::bug)),
            ),
            example: slide_example(&own_rules, seen),
            rules: own_rules,
        }));
    }
    findings
}

fn flip_finding(flipped: &[WrongDirection]) -> Option<Finding> {
    let flips: Vec<(Direction, Flip)> = flipped
        .iter()
        .filter_map(|wrong| Some((wrong.direction, wrong.flip()?)))
        .collect();
    let telling_swipes = flipped
        .iter()
        .flat_map(|wrong| &wrong.swipes)
        .filter(|swipe| !swipe.is_right() && !swipe.is_unchanged());
    let only_reverses_lines = flips.iter().all(|&(direction, flip)| match flip {
        Flip::LeftToRight => direction.is_horizontal(),
        Flip::UpsideDown => !direction.is_horizontal(),
        _ => false,
    });
    let example = if only_reverses_lines {
        let lines = telling_swipes.flat_map(|swipe| swipe.lines());
        let smallest = lines
            .filter(SeenLine::is_wrong)
            .min_by_key(|line| (line.after == line.before_values(), line.weight()))?;
        SwipeExample::Line(smallest)
    } else {
        let smallest = telling_swipes.min_by_key(|swipe| swipe.weight())?;
        SwipeExample::Board((*smallest).clone())
    };
    Some(Finding::Flipped { flips, example })
}

impl WrongDirection<'_> {
    fn fits(&self, slide: Option<WrongSlide>) -> bool {
        self.fitting.iter().any(|rule| rule.slide == slide)
    }

    /// The flip that gives every result when it follows a right swipe in some direction.
    fn flip(&self) -> Option<Flip> {
        let changed_wrongly = self
            .swipes
            .iter()
            .filter(|swipe| !swipe.is_right() && !swipe.is_unchanged());
        if changed_wrongly.count() < ENOUGH_WRONG_SWIPES {
            return None;
        }
        Flip::ALL.into_iter().find(|&flip| {
            let mut directions = Direction::ALL.into_iter();
            directions.any(|toward| self.is_flipped_swipe(toward, flip))
        })
    }

    fn is_flipped_swipe(&self, toward: Direction, flip: Flip) -> bool {
        self.swipes.iter().all(|swipe| {
            let slid = SwipeRule::correct(toward).swiped(&swipe.before);
            slid.is_some_and(|board| swipe.shows(&flip.apply(&board)))
        })
    }
}
