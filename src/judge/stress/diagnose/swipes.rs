//! Describing the swipes of one direction from what was seen of them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::patterns::LARGEST_PATTERN_TILE;
use crate::board::{Direction, Tile};
use crate::judge::bugs::{SwipeRule, WrongSlide};
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::line::{complexity, is_empty, swiped};
use crate::judge::stress::observation::{Observation, SeenLine};
use crate::judge::stress::printed::cells_of;
use crate::judge::stress::swipe_finding::{
    Extent, Fault, Scope, SwipeFinding, have_wrong_merged_values,
};
use crate::judge::stress::symptom::Symptom;

/// The simplest rule that gives every result: the right one, a wrong slide, another direction, or
/// both. There is none if two different bugs fit as well.
pub(super) fn fitting_rule(seen: &[Observation], direction: Direction) -> Option<SwipeRule> {
    let others = || Direction::ALL.into_iter().filter(|&other| other != direction);
    let sliding = |toward| {
        WrongSlide::all().into_iter().map(move |slide| SwipeRule { toward, slide: Some(slide) })
    };
    let kinds: [Vec<_>; 4] = [
        vec![SwipeRule::correct(direction)],
        sliding(direction).collect(),
        others().map(SwipeRule::correct).collect(),
        others().flat_map(sliding).collect(),
    ];
    let fitting = kinds.into_iter().map(|mut rules| {
        rules.retain(|&rule| !toward(seen, direction).any(|it| it.contradicts(rule)));
        rules
    });
    let rules = fitting.into_iter().find(|rules| !rules.is_empty())?;
    let bug = |rule: &SwipeRule| (rule.toward, rule.slide.map(|slide| slide.bug().name));
    rules.iter().all(|rule| bug(rule) == bug(&rules[0])).then_some(rules[0])
}

/// The finding for a wrong rule, if a wrong line was seen.
pub(super) fn rule_finding(
    seen: &[Observation],
    direction: Direction,
    rule: SwipeRule,
    scope: Scope,
) -> Option<SwipeFinding<'_>> {
    let wrong = lines(seen, direction).filter(SeenLine::is_wrong);
    let (example, scope) = if rule.toward.is_horizontal() == direction.is_horizontal() {
        (wrong.min_by_key(SeenLine::complexity)?, scope)
    } else {
        (wrong.min_by_key(|line| line.observation.complexity())?, Scope::Board)
    };
    Some(SwipeFinding::new(Fault::Rule(rule), example, scope))
}

/// For each way of giving no answer, the simplest line or board on which it happens.
pub(super) fn failures(seen: &[Observation], direction: Direction) -> Vec<SwipeFinding<'_>> {
    let verdicts: BTreeSet<_> =
        toward(seen, direction).filter_map(|it| it.outcome.as_ref().err().copied()).collect();
    let finding = |verdict| {
        let failed =
            toward(seen, direction).filter(|it| it.outcome.as_ref().err() == Some(&verdict));
        let example = failed
            .min_by_key(|it| it.complexity())?
            .seen_lines()
            .max_by_key(SeenLine::complexity)?;
        let is_harmless_elsewhere =
            lines(seen, direction).any(|line| line.actual.is_some() && line.tiles == example.tiles);
        let scope = match (example.is_alone() && !is_empty(&example.tiles), is_harmless_elsewhere) {
            (true, false) => Scope::Line,
            (true, true) => Scope::LineAndPlace,
            (false, _) => Scope::Board,
        };
        Some(SwipeFinding::new(Fault::Fails(verdict), example, scope))
    };
    verdicts.into_iter().filter_map(finding).collect()
}

/// What is wrong with the results of a direction that follows no known rule.
pub(super) fn symptoms(seen: &[Observation], direction: Direction) -> Vec<SwipeFinding<'_>> {
    let all: Vec<_> = lines(seen, direction).filter(|line| line.actual.is_some()).collect();
    let mut wrong: Vec<_> = all.iter().filter(|line| line.is_wrong()).cloned().collect();
    wrong.sort_by_cached_key(SeenLine::complexity);
    let Some(simplest) = wrong.first() else {
        let board =
            toward(seen, direction).filter(|it| it.is_wrong()).min_by_key(|it| it.complexity());
        let example = board.and_then(|board| board.seen_lines().next());
        return Vec::from_iter(
            example.map(|it| SwipeFinding::new(Fault::Values, it, Scope::Board)),
        );
    };
    let dependence = dependence(&all);
    if dependence.is_some() {
        // Only a line that nothing else can have disturbed has a symptom of its own.
        wrong.retain(|line| line.is_alone() && line.observation.history.is_empty());
    } else if let Some(fault) = common_fault(&all, &wrong) {
        return vec![SwipeFinding::new(fault, simplest.clone(), Scope::Line)];
    }

    let mut by_symptom = BTreeMap::<_, Vec<_>>::new();
    for line in wrong {
        by_symptom.entry(line.symptom()).or_default().push(line);
    }
    let finding = |(symptom, showing): (Option<Symptom>, Vec<_>)| {
        let example = SeenLine::clone(&showing[0]);
        let differs_by_place = dependence.is_none()
            && all.iter().any(|line| line.tiles == example.tiles && line.actual != example.actual);
        let extent = if dependence.is_none() { extent(&all, &showing) } else { Extent::default() };
        let scope = if differs_by_place { Scope::LineAndPlace } else { Scope::Line };
        Some(SwipeFinding::new(Fault::Symptom(symptom?, extent), example, scope))
    };
    let findings: Vec<_> = by_symptom.into_iter().filter_map(finding).collect();
    dependence.into_iter().chain(findings).collect()
}

/// The lines that are worth trying by themselves: the simplest with each symptom, and the simplest
/// of those that were only ever in a run that gave no answer.
pub(super) fn examples(seen: &[Observation], direction: Direction) -> Vec<SeenLine<'_>> {
    const SUSPECTS: usize = 4;
    let mut all: Vec<_> = lines(seen, direction).collect();
    let answered = all.iter().filter(|line| line.observation.outcome.is_ok());
    let mut known: HashSet<_> = answered.map(|line| line.tiles.clone()).collect();
    all.retain(|line| line.is_wrong() || known.insert(line.tiles.clone()));
    all.sort_by_cached_key(SeenLine::complexity);
    let mut counts = BTreeMap::<_, usize>::new();
    all.retain(|line| {
        let count = counts.entry(line.symptom()).or_default();
        *count += 1;
        *count <= if line.actual.is_some() { 1 } else { SUSPECTS }
    });
    all
}

/// Joins the findings that say the same of several directions, and puts the most useful first.
pub(super) fn grouped(findings: Vec<SwipeFinding>) -> Vec<Explanation> {
    let essence = |finding: &SwipeFinding| {
        let SeenLine { tiles, actual, index, .. } = &finding.example;
        let example = match &finding.fault {
            Fault::Symptom(_, extent) if extent.least_tile.is_none() && tiles.len() <= 4 => {
                let place = (finding.scope != Scope::Line).then_some(*index);
                Some((tiles.clone(), actual.clone(), place))
            }
            _ => None,
        };
        (finding.claim().1, example)
    };
    let is_simpler = |one: &SwipeFinding, other: &SwipeFinding| {
        let is_symptom = matches!(one.fault, Fault::Symptom(..));
        is_symptom && complexity(&one.example.tiles) < complexity(&other.example.tiles)
    };
    let mut groups: Vec<SwipeFinding> = Vec::new();
    for finding in findings {
        match groups.iter_mut().find(|group| essence(group) == essence(&finding)) {
            Some(group) if is_simpler(&finding, group) => {
                let earlier = std::mem::replace(group, finding);
                group.directions.extend(earlier.directions);
            }
            Some(group) => group.directions.extend(finding.directions),
            None => groups.push(finding),
        }
    }
    groups.sort_by_cached_key(|finding| {
        let rank = match finding.fault {
            Fault::Fails(_) => 0,
            // A new tile lands in any line, so it looks like interference too.
            Fault::Rule(_)
            | Fault::Reversed { .. }
            | Fault::MergedValue
            | Fault::Symptom(Symptom::TileAdded, _) => 1,
            Fault::Interference(_) | Fault::History(_) => 2,
            Fault::Symptom(..) | Fault::Values => 3,
        };
        (rank, finding.example.complexity())
    });
    groups.iter().map(SwipeFinding::explain).collect()
}

fn toward(seen: &[Observation], direction: Direction) -> impl Iterator<Item = &Observation> {
    seen.iter().filter(move |observation| observation.direction == direction)
}

fn lines(seen: &[Observation], direction: Direction) -> impl Iterator<Item = SeenLine<'_>> {
    toward(seen, direction).flat_map(Observation::seen_lines)
}

/// One mistake that accounts for every line.
fn common_fault<'a>(all: &[SeenLine], wrong: &[SeenLine]) -> Option<Fault<'a>> {
    let is_reversed = |is_before: bool| {
        all.iter().all(|line| {
            let mut tiles = line.tiles.clone();
            let mut actual = line.actual.clone().unwrap_or_default();
            if is_before {
                tiles.reverse()
            } else {
                actual.reverse()
            }
            actual == swiped(&tiles)
        })
    };
    let reversed = [true, false].into_iter().find(|&is_before| is_reversed(is_before));
    let reversed = reversed.map(|is_before| Fault::Reversed { is_before });
    reversed.or_else(|| have_wrong_merged_values(wrong).then_some(Fault::MergedValue))
}

/// A line that gave two results in one place. If the play before was the same, the other lines
/// made the difference.
fn dependence<'a>(all: &[SeenLine<'a>]) -> Option<SwipeFinding<'a>> {
    let mut all: Vec<_> = all.iter().collect();
    all.sort_by_cached_key(|line| (line.observation.complexity(), line.complexity()));
    [true, false].into_iter().find_map(|has_same_history| {
        let mut emptiest = HashMap::new();
        let (first, second) = all.iter().find_map(|&line| {
            let history = has_same_history.then_some(&line.observation.history);
            let key = (line.observation.lines().count(), line.index, &line.tiles, history);
            let first: &SeenLine = emptiest.entry(key).or_insert(line);
            (first.actual != line.actual).then_some((first.clone(), line.clone()))
        })?;
        let (wrong, other) = if second.is_wrong() { (second, first) } else { (first, second) };
        Some(if has_same_history {
            SwipeFinding::new(Fault::Interference(other), wrong, Scope::Board)
        } else {
            SwipeFinding::new(Fault::History(other), wrong, Scope::LineAndPlace)
        })
    })
}

/// Where a symptom shows. `showing` are its lines, from the simplest.
fn extent(all: &[SeenLine], showing: &[SeenLine]) -> Extent {
    let example = &showing[0];
    let indices: BTreeSet<_> = showing.iter().map(|line| line.index).collect();
    // The example must have been seen elsewhere, or that it was not wrong there says nothing.
    let is_local =
        all.iter().any(|line| line.tiles == example.tiles && !indices.contains(&line.index));
    let is_followed_there = |&slide: &WrongSlide| {
        all.iter().filter(|line| indices.contains(&line.index)).all(|line| {
            let Observation { before, direction, .. } = line.observation;
            let cells = cells_of(&slide.swiped(before, *direction));
            line.actual == Some(line.observation.lines().pick(&cells, line.index))
        })
    };
    let slide = WrongSlide::all().into_iter().filter(|_| is_local).find(is_followed_there);
    let least_tile = showing.iter().filter_map(|line| line.tiles.iter().copied().max()).min();
    Extent {
        lines: is_local.then(|| indices.iter().map(|index| index + 1).collect()),
        bug_there: slide.map(WrongSlide::bug),
        least_tile: least_tile.filter(|&tile| tile > Tile::with_bits(LARGEST_PATTERN_TILE)),
    }
}
