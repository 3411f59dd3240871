//! A finding about the swipes in one direction, and how those that say the same are joined.

use super::line::{complexity, swiped, values};
use super::observation::SeenLine;
use crate::board::Direction;
use crate::judge::stress::explanation::{Explanation, letters};

pub(super) struct SwipeFinding<'a> {
    pub kind: Kind,
    /// Its claim is a clause, to follow `In L, `.
    pub words: Explanation,
    pub example: SeenLine<'a>,
}

/// From the most useful.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Cause,
    Dependence,
    Symptom,
}

impl SwipeFinding<'_> {
    /// The finding for these directions. That of the example is the first.
    pub fn explain(self, directions: &[Direction]) -> Explanation {
        let Self { words, example, .. } = self;
        let in_order = |line| example.observation.lines().in_reading_order(line);
        let start = format!("In {}, ", letters(directions));
        Explanation {
            message: start.clone() + &words.message,
            claim: start + &words.claim,
            swipes: directions
                .iter()
                .map(|direction| direction.letter())
                .collect(),
            line: Some(in_order(values(&example.tiles))),
            expected: Some(in_order(swiped(&example.tiles))),
            actual: example.actual.clone().map(in_order),
            ..words
        }
    }

    /// One symptom may have two causes, so it must also have the same example. Only the lines of
    /// the probes are tried in every direction, so no other example is held to that.
    fn says_the_same_as(&self, other: &Self) -> bool {
        let (one, two) = (&self.example, &other.example);
        let is_same_example = (&one.tiles, &one.actual) == (&two.tiles, &two.actual);
        let needs_same_example =
            self.kind == Kind::Symptom && (one.is_pattern() || two.is_pattern());
        self.words.claim == other.words.claim && (is_same_example || !needs_same_example)
    }
}

/// Joins the findings that say the same of several directions, and puts the most useful first.
pub(super) fn grouped<'a>(findings: impl Iterator<Item = SwipeFinding<'a>>) -> Vec<Explanation> {
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_cached_key(|finding| (finding.kind, complexity(&finding.example.tiles)));
    let mut groups: Vec<(SwipeFinding, Vec<Direction>)> = Vec::new();
    for finding in findings {
        let direction = finding.example.observation.direction;
        match groups
            .iter_mut()
            .find(|(first, _)| first.says_the_same_as(&finding))
        {
            Some((_, directions)) => directions.push(direction),
            None => groups.push((finding, vec![direction])),
        }
    }
    groups
        .into_iter()
        .map(|(finding, directions)| finding.explain(&directions))
        .collect()
}
