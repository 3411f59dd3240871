//! Finding the wrong swipes that explain every output of a solution.

use std::cmp::Reverse;

use super::frame::Frame;
use super::observation::Observation;
use super::reader::Sample;
use super::rule;
use super::swipe_finding::grouped;
use crate::board::Direction;
use crate::judge::bugs::{self, Bug, Rules, Subject, SwipeRule, WrongSlide};
use crate::judge::stress::explanation::Explanation;

/// The first frame with which some swipes predict all the outputs, and the simplest such swipes:
/// the right ones, those with one bug, or a rule of its own for each direction.
pub(super) fn fitting<'a>(
    frames: &'a [Frame],
    samples: &[Sample],
) -> Option<(&'a Frame, Vec<Rules>)> {
    // Short wrong samples rule out most guesses at once.
    let mut sorted: Vec<_> = samples.iter().collect();
    sorted.sort_by_key(|it| (Reverse(it.verdict), it.replay.operations.len()));
    frames.iter().find_map(|frame| {
        let those_that_fit = |mut all: Vec<Rules>| {
            all.retain(|rules| {
                sorted
                    .iter()
                    .all(|sample| frame.explains(rules.swipes, sample))
            });
            (!all.is_empty()).then_some((frame, all))
        };
        those_that_fit(vec![Rules::correct()])
            .or_else(|| those_that_fit(with_one_bug()))
            .or_else(|| {
                let (seen, mut rules) = (frame.observations(samples), Rules::correct());
                for direction in Direction::ALL {
                    rules.swipes[direction as usize] = rule::fitting(&seen, direction)?;
                }
                those_that_fit(vec![rules])
            })
    })
}

/// Every wrong slide in every set of directions, and the swipes that go the opposite way.
pub(super) fn with_one_bug() -> Vec<Rules> {
    let sets = (1..1_u8 << Direction::ALL.len()).map(|set| {
        Direction::ALL
            .into_iter()
            .filter(|&own| set >> (own as u8) & 1 == 1)
            .collect::<Vec<_>>()
    });
    let in_each_set = |slide| sets.clone().map(move |set| Rules::with_slide(slide, &set));
    let mut all: Vec<_> = WrongSlide::all()
        .into_iter()
        .flat_map(in_each_set)
        .collect();
    let forms = bugs::forms().filter(|(_, form)| form.subject() == Subject::Swipe);
    all.extend(
        forms
            .map(|(_, form)| form.rules())
            .filter(|rules| slide_of(rules).is_none()),
    );
    all
}

/// What is certain about these directions, if each of the rules explains every output.
pub(super) fn findings(
    fitting: &[Rules],
    seen: &[Observation],
    directions: &[Direction],
) -> Vec<Explanation> {
    let bug_of = |rules| slide_of(rules).map_or_else(bugs::directions_swapped, WrongSlide::bug);
    let mut bugs: Vec<&Bug> = fitting.iter().map(bug_of).collect();
    bugs.dedup_by_key(|bug| bug.name);
    let mut certain = directions.to_vec();
    certain.retain(|&own| fitting.iter().all(|rules| is_wrong_in(rules, own)));
    if fitting.len() > 1 && (bugs.len() > 1 || certain.is_empty()) {
        return vec![Explanation::of_bugs(&bugs)];
    }
    let predicted: Vec<_> = certain
        .iter()
        .filter_map(|&own| rule::predicted(own, fitting[0].swipes[own as usize]))
        .collect();
    grouped(certain.into_iter().filter_map(|own| {
        let rule = fitting[0].swipes[own as usize];
        rule::finding(seen, own, rule, "gives")
            .or_else(|| rule::finding(&predicted, own, rule, "would give"))
    }))
}

pub(super) fn is_wrong_in(rules: &Rules, direction: Direction) -> bool {
    rules.swipes[direction as usize] != SwipeRule::correct(direction)
}

pub(super) fn slide_of(rules: &Rules) -> Option<WrongSlide> {
    rules.swipes.iter().find_map(|rule| rule.slide)
}
