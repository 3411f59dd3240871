//! Findings from single swipes: a rule for each direction that has one, and the symptoms of the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::finding::{
    DirectionRule, FaultPattern, FaultyLines, Finding, SlideBug, SwipeExample, WrongSwipes,
};
use super::printed::as_tile;
use super::rules::{distinct, slide_example, wrong_directions};
use super::seen::{SeenLine, SeenSwipe};
use super::symptom::{Flip, Symptom, has_tiles_joined_as_text, is_only_merged_value_wrong};
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::{SwipeRule, WrongSlide};

const MAX_EXAMPLES: usize = 3;
/// Any pattern of a line can be made with so many cells, and with tiles up to 16.
const USUAL_LENGTH: usize = 4;
const LARGEST_USUAL_TILE: u64 = 16;
/// What fewer wrong swipes have in common may be chance.
const ENOUGH_WRONG_SWIPES: usize = 3;

/// The seen swipes of a direction that is wrong.
struct WrongDirection<'a> {
    direction: Direction,
    swipes: Vec<&'a SeenSwipe>,
    /// The simplest rules that give every result.
    fitting: Vec<SwipeRule>,
}

/// A line with the swipe that it is part of.
struct PlacedLine<'a> {
    line: SeenLine,
    swipe: &'a SeenSwipe,
    is_wrong: bool,
}

/// One finding for each cause. A rule is named only for a direction with at least `least_swipes`.
pub(super) fn findings(seen: &[SeenSwipe], least_swipes: usize) -> Vec<Finding> {
    let (with_rule, without_rule): (Vec<_>, Vec<_>) = wrong_directions_in(seen)
        .into_iter()
        .partition(|wrong| !wrong.fitting.is_empty() && wrong.swipes.len() >= least_swipes);

    let rules = choose_rules(&with_rule);
    let mut findings = Vec::from_iter(wrong_directions(&rules, seen));
    findings.extend(slide_findings(&rules, &with_rule, seen));

    let (flipped, unexplained): (Vec<_>, Vec<_>) = without_rule
        .into_iter()
        .partition(|wrong| wrong.flip().is_some());
    findings.extend(flip_finding(&flipped));

    // Faults that keep to different rows or columns have different causes.
    let mut groups: Vec<(Option<FaultyLines>, Vec<&WrongDirection>)> = Vec::new();
    for wrong in &unexplained {
        let only_in = faulty_lines(&wrong.lines());
        match groups.iter_mut().find(|(known, _)| *known == only_in) {
            Some((_, group)) => group.push(wrong),
            None => groups.push((only_in, vec![wrong])),
        }
    }
    for (only_in, group) in groups {
        findings.push(Finding::WrongSwipes(describe(&group, only_in)));
    }
    findings
}

/// The likeliest rule of each wrong direction that has one.
pub(super) fn fitting_rules(seen: &[SeenSwipe]) -> Vec<DirectionRule> {
    choose_rules(&wrong_directions_in(seen))
}

/// The directions whose swipes are all right, and rule out every catalogued bug.
pub(super) fn right_directions(seen: &[SeenSwipe]) -> Vec<Direction> {
    let mut right = Vec::new();
    for toward in Direction::ALL {
        let swipes = swipes_toward(seen, toward);
        let rules_out_bugs = WrongSlide::all().into_iter().all(|slide| {
            let slide = Some(slide);
            !all_follow(&swipes, SwipeRule { toward, slide })
        });
        if rules_out_bugs && all_follow(&swipes, SwipeRule::correct(toward)) {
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
    for bug in distinct(slides.map(WrongSlide::bug)) {
        let mut own_rules = rules.to_vec();
        own_rules.retain(|rule| {
            rule.done
                .slide
                .is_some_and(|own| own.bug().name == bug.name)
        });

        let mut rivals = WrongSlide::all();
        for wrong in all_wrong {
            if own_rules.iter().any(|rule| rule.asked == wrong.direction) {
                rivals.retain(|&slide| wrong.fits(Some(slide)));
            }
        }
        findings.push(Finding::WrongSlide(SlideBug {
            bugs: distinct(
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

impl<'a> WrongDirection<'a> {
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
        let fits = |flip: Flip, toward| {
            self.swipes.iter().all(|swipe| {
                let slid = SwipeRule::correct(toward).swiped(&swipe.before);
                slid.is_some_and(|board| swipe.shows(&flip.apply(&board)))
            })
        };
        Flip::ALL
            .into_iter()
            .find(|&flip| Direction::ALL.into_iter().any(|toward| fits(flip, toward)))
    }

    fn lines(&self) -> Vec<PlacedLine<'a>> {
        let mut placed = Vec::new();
        for &swipe in &self.swipes {
            for line in swipe.lines() {
                placed.push(PlacedLine {
                    is_wrong: line.is_wrong(),
                    line,
                    swipe,
                });
            }
        }
        placed
    }
}

/// What the wrong swipes of some directions have in common, where no rule gives them.
fn describe(group: &[&WrongDirection], only_in: Option<FaultyLines>) -> WrongSwipes {
    let mut lines: Vec<PlacedLine> = group.iter().flat_map(|wrong| wrong.lines()).collect();
    lines.sort_by_cached_key(|placed| (placed.line.weight(), placed.swipe.weight()));
    let wrong_lines: Vec<&SeenLine> = lines
        .iter()
        .filter(|placed| placed.is_wrong)
        .map(|placed| &placed.line)
        .collect();

    let (pattern, examples) = match whole_board_pattern(group, &lines) {
        Some(found) if only_in.is_none() => found,
        _ => line_pattern(&wrong_lines),
    };
    let largest_tiles = wrong_lines
        .iter()
        .filter_map(|line| line.before.iter().max());
    let least_tile = largest_tiles.min().copied();
    let least_length = wrong_lines.iter().map(|line| line.before.len()).min();
    // A limit means something only if there are lines below it, which are then right.
    let has_line = |is_below: &dyn Fn(&[Tile]) -> bool| {
        lines.iter().any(|placed| is_below(&placed.line.before))
    };
    WrongSwipes {
        directions: group.iter().map(|wrong| wrong.direction).collect(),
        pattern,
        only_in,
        least_tile: least_tile.filter(|&least| {
            least.value() > LARGEST_USUAL_TILE
                && wrong_lines.len() >= ENOUGH_WRONG_SWIPES
                && has_line(&|line| line.iter().all(|&tile| tile < least))
        }),
        least_length: least_length
            .filter(|&least| least > USUAL_LENGTH && has_line(&|line| line.len() < least)),
        examples,
    }
}

/// The pattern, if the fault is not in how one line slides. Its examples are whole boards.
fn whole_board_pattern(
    group: &[&WrongDirection],
    lines: &[PlacedLine],
) -> Option<(FaultPattern, Vec<SwipeExample>)> {
    let mut wrong_swipes: Vec<&SeenSwipe> = group
        .iter()
        .flat_map(|wrong| wrong.swipes.iter().copied())
        .filter(|swipe| !swipe.is_right())
        .collect();
    wrong_swipes.sort_by_key(|swipe| swipe.weight());
    let smallest = vec![SwipeExample::Board(wrong_swipes[0].clone())];
    let is_always = |has_feature: fn(&SeenSwipe) -> bool| {
        wrong_swipes.len() >= ENOUGH_WRONG_SWIPES
            && wrong_swipes.iter().all(|swipe| has_feature(swipe))
    };
    if is_always(has_spawned_tile) {
        return Some((FaultPattern::TileSpawned, smallest));
    }

    let (wrong, other) = two_results(lines, true).or_else(|| two_results(lines, false))?;
    let pattern = if is_always(is_on_full_board) && !is_on_full_board(other.swipe) {
        FaultPattern::OnlyFullBoards
    } else if wrong.swipe.history != other.swipe.history {
        FaultPattern::DependsOnHistory
    } else if is_always(SeenSwipe::is_unchanged) {
        FaultPattern::Skipped
    } else {
        FaultPattern::LinesInterfere
    };
    match pattern {
        FaultPattern::OnlyFullBoards | FaultPattern::Skipped => Some((pattern, smallest)),
        // A wrong guess at a game's new tile would look like another result for the same line.
        _ if wrong.swipe.with_new_tile.is_some() => None,
        _ => Some((pattern, vec![SwipeExample::Board(wrong.swipe.clone())])),
    }
}

fn is_on_full_board(swipe: &SeenSwipe) -> bool {
    swipe.before.tile_count() == swipe.before.cell_count()
}

fn has_spawned_tile(swipe: &SeenSwipe) -> bool {
    let tiles: Option<Vec<Tile>> = swipe.after.iter().map(|&cell| as_tile(cell)).collect();
    tiles.is_some_and(|tiles| {
        let printed = Board::new(swipe.before.columns(), tiles);
        swipe.expected().new_tile(&printed).is_some()
    })
}

/// The simplest wrong line that gave another result in the same place, and that other one.
fn two_results<'l, 'a>(
    lines: &'l [PlacedLine<'a>],
    has_same_history: bool,
) -> Option<(&'l PlacedLine<'a>, &'l PlacedLine<'a>)> {
    let mut by_place: HashMap<_, Vec<&PlacedLine>> = HashMap::new();
    for placed in lines {
        let PlacedLine { line, swipe, .. } = placed;
        let history = if has_same_history {
            &swipe.history[..]
        } else {
            &[]
        };
        let place = (line.direction, line.line_count, line.index);
        let alike = by_place.entry((place, &line.before, history)).or_default();
        alike.push(placed);
    }
    let mut pairs = Vec::new();
    for alike in by_place.values() {
        let wrong = alike.iter().find(|placed| placed.is_wrong);
        if let Some(&wrong) = wrong
            && let Some(&other) = alike.iter().find(|one| one.line.after != wrong.line.after)
        {
            pairs.push((wrong, other));
        }
    }
    pairs.into_iter().min_by_key(|(wrong, _)| {
        let swipe = wrong.swipe;
        let place = (wrong.line.index, wrong.line.weight());
        (swipe.history.len(), swipe.weight(), place, &swipe.after)
    })
}

/// The commonest symptom of the wrong lines, which are given from the smallest, and a few of them.
fn line_pattern(wrong_lines: &[&SeenLine]) -> (FaultPattern, Vec<SwipeExample>) {
    if let Some(&line) = wrong_lines
        .iter()
        .find(|line| has_tiles_joined_as_text(line))
    {
        let example = SwipeExample::Line(line.clone());
        return (FaultPattern::JoinedAsText, vec![example]);
    }
    let mut counts: BTreeMap<Symptom, usize> = BTreeMap::new();
    for symptom in wrong_lines.iter().filter_map(|line| Symptom::of(line)) {
        *counts.entry(symptom).or_default() += 1;
    }
    let (&commonest, _) = counts
        .iter()
        .min_by_key(|&(_, &count)| Reverse(count))
        .expect("a wrong swipe has a wrong line");
    let pattern = if wrong_lines
        .iter()
        .all(|line| is_only_merged_value_wrong(line))
    {
        FaultPattern::WrongMergeValue
    } else if counts.len() == 1 {
        FaultPattern::Symptom(commonest)
    } else {
        FaultPattern::Mostly(commonest)
    };
    (pattern, choose_examples(wrong_lines, commonest))
}

/// The smallest few lines, of as many directions as can be, and with the symptom where they can be.
fn choose_examples(wrong_lines: &[&SeenLine], symptom: Symptom) -> Vec<SwipeExample> {
    let (typical, others): (Vec<&SeenLine>, Vec<&SeenLine>) = wrong_lines
        .iter()
        .partition(|line| Symptom::of(line) == Some(symptom));
    let longest = typical[0].before.len().max(USUAL_LENGTH);
    let mut examples: Vec<&SeenLine> = Vec::new();
    for (lines, needs_new_direction) in [(&typical, true), (&others, true), (&typical, false)] {
        for &line in lines.iter().filter(|line| line.before.len() <= longest) {
            let is_new = examples.iter().all(|shown| {
                let is_same = shown.before == line.before && shown.after == line.after;
                !is_same && (!needs_new_direction || shown.direction != line.direction)
            });
            // A direction that has the symptom too needs no example of another.
            let is_needed = Symptom::of(line) == Some(symptom)
                || typical.iter().all(|one| one.direction != line.direction);
            if examples.len() < MAX_EXAMPLES && is_new && is_needed {
                examples.push(line);
            }
        }
    }
    examples
        .into_iter()
        .cloned()
        .map(SwipeExample::Line)
        .collect()
}

/// The rows or columns to which the faults of one direction keep, if they do. Each of the others
/// must have got a line right that those get wrong, or it may only have been lucky.
fn faulty_lines(lines: &[PlacedLine]) -> Option<FaultyLines> {
    let wrong: Vec<&SeenLine> = lines
        .iter()
        .filter(|placed| placed.is_wrong)
        .map(|placed| &placed.line)
        .collect();
    let smallest = wrong.iter().min_by_key(|line| line.weight())?;
    let indices: BTreeSet<usize> = wrong.iter().map(|line| line.index).collect();
    let is_last = indices.len() > 1 && wrong.iter().all(|line| line.index + 1 == line.line_count);
    let is_inside = |line: &SeenLine| {
        if is_last {
            line.index + 1 == line.line_count
        } else {
            indices.contains(&line.index)
        }
    };

    let failed: HashSet<&[Tile]> = wrong.iter().map(|line| &line.before[..]).collect();
    let (inside, outside): (Vec<&SeenLine>, Vec<&SeenLine>) = lines
        .iter()
        .map(|placed| &placed.line)
        .partition(|line| is_inside(line));
    let cleared: BTreeSet<usize> = outside
        .iter()
        .filter(|line| failed.contains(&line.before[..]))
        .map(|line| line.index)
        .collect();
    let is_all_decided =
        (0..smallest.line_count).all(|index| indices.contains(&index) || cleared.contains(&index));
    if cleared.is_empty() || !is_all_decided {
        return None;
    }

    let slide = WrongSlide::all()
        .into_iter()
        .find(|&slide| inside.iter().all(|line| line.follows(slide)));
    let numbers = if is_last {
        vec![smallest.line_count]
    } else {
        indices.iter().map(|index| index + 1).collect()
    };
    Some(FaultyLines {
        numbers,
        is_last,
        slide,
    })
}
