//! Describing the swipes of one direction from what was seen of them.

use std::collections::{BTreeMap, BTreeSet};

use super::dependence::dependence;
use super::line::{LARGEST_PATTERN_TILE, is_empty, swiped};
use super::observation::{Observation, SeenLine, lines};
use super::rule;
use super::swipe_finding::{Kind, SwipeFinding};
use super::symptom::{Symptom, is_only_merged_value_wrong};
use crate::board::{Board, Direction};
use crate::judge::bugs::{SwipeRule, WrongSlide};
use crate::judge::stress::explanation::{Explanation, listed};
use crate::judge::stress::printed::cells_of;
use crate::judge::stress::verdict::Verdict;
use crate::language::diagnostic::wording::shortened;

/// What is wrong with a swipe that gave `after`: the bug `slide` if there is one, and otherwise the
/// symptom of the simplest wrong line. A right swipe has no explanation.
pub(crate) fn explain_swipe(
    before: &Board,
    direction: Direction,
    after: &Board,
    slide: Option<WrongSlide>,
) -> Option<Explanation> {
    let seen = [Observation::new(before.clone(), direction, after)];
    let finding = if slide.is_some() {
        rule::finding(
            &seen,
            direction,
            SwipeRule {
                toward: direction,
                slide,
            },
            "gives",
        )?
    } else {
        let mut wrong: Vec<_> = lines(&seen, direction).filter(SeenLine::is_wrong).collect();
        wrong.sort_by_key(SeenLine::complexity);
        wrong_merge_value(&wrong).or_else(|| symptom(&[], wrong.first()?))?
    };
    Some(finding.explain(&[direction]))
}

/// What is wrong with the results in one direction. A rule is named only if `has_all_probes`.
pub(super) fn findings(
    seen: &[Observation],
    direction: Direction,
    has_all_probes: bool,
) -> Vec<SwipeFinding<'_>> {
    if let Some(rule) = rule::fitting(seen, direction).filter(|_| has_all_probes) {
        return Vec::from_iter(rule::finding(seen, direction, rule, "gives"));
    }
    let mut all: Vec<_> = lines(seen, direction)
        .filter(|line| line.actual.is_some())
        .collect();
    all.sort_by_cached_key(SeenLine::complexity);
    let mut wrong: Vec<_> = all.iter().filter(|line| line.is_wrong()).cloned().collect();
    let dependence = dependence(&all);
    if dependence.is_some() {
        // Only a line that nothing else can have disturbed has a symptom of its own.
        wrong.retain(|line| line.is_alone() && line.observation.history.is_empty());
        all.clear();
    } else if let Some(cause) = reversed(&all).or_else(|| wrong_merge_value(&wrong)) {
        return vec![cause];
    }
    let mut symptoms = BTreeSet::new();
    wrong.retain(|line| symptoms.insert(line.symptom()));
    dependence
        .into_iter()
        .chain(wrong.iter().filter_map(|line| symptom(&all, line)))
        .collect()
}

/// For each way of giving no answer, the simplest line or board on which it happens.
pub(super) fn failures(seen: &[Observation], direction: Direction) -> Vec<SwipeFinding<'_>> {
    let mut failed: Vec<_> = seen.iter().filter(|it| it.direction == direction).collect();
    failed.sort_by_key(|it| std::cmp::Reverse(it.complexity()));
    let simplest: BTreeMap<_, _> = failed
        .into_iter()
        .filter_map(|it| Some((*it.outcome.as_ref().err()?, it)))
        .collect();
    let finding = |(verdict, observation): (Verdict, _)| {
        let example = Observation::seen_lines(observation).max_by_key(SeenLine::complexity)?;
        let is_harmless_elsewhere =
            lines(seen, direction).any(|line| line.actual.is_some() && line.tiles == example.tiles);
        let subject = if example.is_alone() && !is_empty(&example.tiles) && !is_harmless_elsewhere {
            example.in_words(false)
        } else {
            observation.in_words()
        };
        let advice = match verdict {
            Verdict::Timeout | Verdict::EndlessOutput => {
                "Look for a loop that makes no progress on this line."
            }
            Verdict::Crash => {
                "Look for an index that leaves the line, and for an exit status other than 0."
            }
            _ => {
                "Check that the line keeps its length, and that the board is printed whatever it holds."
            }
        };
        let words = verdict.words();
        let words = Explanation::new(
            words.finding,
            format!("the program {}", words.behaviour),
            advice,
        );
        Some(SwipeFinding {
            kind: Kind::Cause,
            words: words.with_example(format!("for example, on {subject}")),
            example,
        })
    };
    simplest.into_iter().filter_map(finding).collect()
}

/// The finding, if every line is reversed before a right swipe, or else after it.
fn reversed<'a>(all: &[SeenLine<'a>]) -> Option<SwipeFinding<'a>> {
    let example = all.iter().find(|line| line.is_wrong())?;
    let is_reversed_before = |line: &SeenLine| {
        line.actual
            == Some(swiped(
                &line.tiles.iter().rev().copied().collect::<Vec<_>>(),
            ))
    };
    let is_reversed_after =
        |line: &SeenLine| line.actual == Some(swiped(&line.tiles).into_iter().rev().collect());
    let (clause, advice) = if all.iter().all(is_reversed_before) {
        (
            "is swiped as if it were in reverse order",
            "If you reverse a line after you slide it, reverse it before as well.",
        )
    } else if all.iter().all(is_reversed_after) {
        (
            "is the right result in reverse order",
            "If you reverse a line before you slide it, reverse it back afterwards.",
        )
    } else {
        return None;
    };
    let name = example.symptom()?.words().0;
    Some(cause(
        example,
        Explanation::new(name, format!("each {} {clause}", example.noun()), advice),
    ))
}

fn wrong_merge_value<'a>(wrong: &[SeenLine<'a>]) -> Option<SwipeFinding<'a>> {
    let fits = |line: &SeenLine| {
        line.actual
            .as_ref()
            .is_some_and(|it| is_only_merged_value_wrong(&line.tiles, it))
    };
    let words = Explanation::new(
        "wrong-merge-value",
        "the right tiles merge, but give the wrong value",
        "A merge gives twice the tile. Check the arithmetic, and that tiles are numbers of a wide enough type.",
    );
    wrong
        .first()
        .filter(|_| wrong.iter().all(fits))
        .map(|example| cause(example, words))
}

fn cause<'a>(example: &SeenLine<'a>, words: Explanation) -> SwipeFinding<'a> {
    let words = words.with_example(example.evidence(false, "gives"));
    SwipeFinding {
        kind: Kind::Cause,
        words,
        example: example.clone(),
    }
}

/// The symptom of a line, and whether it shows only in some of `all`.
fn symptom<'a>(all: &[SeenLine], example: &SeenLine<'a>) -> Option<SwipeFinding<'a>> {
    let symptom = example.symptom()?;
    let (name, clause, mut advice) = symptom.words();
    let showing = || all.iter().filter(|line| line.symptom() == Some(symptom));
    let alike = || all.iter().filter(|line| line.tiles == example.tiles);
    let mut extent = Vec::new();

    let least_tile = showing().filter_map(|line| line.tiles.iter().max()).min();
    if let Some(tile) = least_tile.filter(|tile| tile.bits() > LARGEST_PATTERN_TILE) {
        extent.push(format!("seen only with a tile of {tile} or more"));
        advice = "Check the type that holds a tile, how tiles are compared, and any list of their values.";
    }
    let places: BTreeSet<_> = showing().map(|line| line.index + 1).collect();
    // The example must have been seen elsewhere, or that it was not wrong there says nothing.
    let is_local = alike().any(|line| !places.contains(&(line.index + 1)));
    if is_local {
        let there = || all.iter().filter(|line| places.contains(&(line.index + 1)));
        let slide = WrongSlide::all()
            .into_iter()
            .find(|&slide| there().all(|line| follows(line, slide)));
        let rule = slide
            .map(|slide| format!(", where {}", slide.bug().explanation))
            .unwrap_or_default();
        let (noun, plural) = (example.noun(), if places.len() == 1 { "" } else { "s" });
        extent.insert(
            0,
            format!(
                "seen only in {noun}{plural} {}{rule}",
                shortened(&listed(&places), 60)
            ),
        );
        advice =
            "Check the bounds of the loop over the lines, and any code that is copied for each.";
    }

    let claim = if extent.is_empty() {
        clause.to_owned()
    } else {
        format!("{clause} ({})", extent.join("; "))
    };
    let evidence = example.evidence(alike().any(|line| line.actual != example.actual), "gives");
    let words = Explanation::new(name, claim, advice).with_example(evidence);
    let words = Explanation {
        only_in: is_local.then(|| places.into_iter().collect()),
        ..words
    };
    // A new tile lands in any line, so it looks like interference too.
    let kind = if symptom == Symptom::TileAdded && all.is_empty() {
        Kind::Cause
    } else {
        Kind::Symptom
    };
    Some(SwipeFinding {
        kind,
        words,
        example: example.clone(),
    })
}

fn follows(line: &SeenLine, slide: WrongSlide) -> bool {
    let row = Board::new(line.tiles.len(), line.tiles.clone());
    line.actual == Some(cells_of(&slide.swiped(&row, Direction::Left)))
}
