//! What wrong swipes have in common where no rule gives them: a symptom, a place, a kind of board.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::finding::{FaultPattern, FaultyLines, Finding, SwipeExample, WrongSwipes};
use super::printed::as_tile;
use super::seen::{SeenLine, SeenSwipe};
use super::symptom::{Symptom, has_tiles_joined_as_text, is_only_merged_value_wrong};
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::WrongSlide;

const MAX_EXAMPLES: usize = 3;
/// Any pattern of a line can be made with so many cells, and with tiles up to 16.
const USUAL_LENGTH: usize = 4;
const LARGEST_USUAL_TILE: u64 = 16;
/// What fewer wrong swipes have in common may be chance.
pub(super) const ENOUGH_WRONG_SWIPES: usize = 3;
/// In a game, a fault keeps to some rows only if the failed lines passed so often in the others. A
/// wrong line now and then looks right there, because its extra tile is taken for the new one.
const PASSES_ELSEWHERE_IN_A_GAME: usize = 6;

/// Which other lines a line is compared with.
#[derive(Clone, Copy)]
enum History {
    /// Only those that came after the same operations.
    Same,
    Any,
}

/// A line with the swipe that it is part of.
struct PlacedLine<'a> {
    line: SeenLine,
    swipe: &'a SeenSwipe,
    is_wrong: bool,
}

/// One finding for all these wrong directions, each of which is given as its swipes. Only faults
/// that keep to different rows or columns get separate findings, since their causes differ.
pub(super) fn findings<'a>(by_direction: impl Iterator<Item = Vec<&'a SeenSwipe>>) -> Vec<Finding> {
    let mut groups: Vec<(Option<FaultyLines>, Vec<&SeenSwipe>)> = Vec::new();
    for swipes in by_direction {
        let only_in = faulty_lines(&placed_lines(&swipes));
        match groups.iter_mut().find(|(known, _)| *known == only_in) {
            Some((_, group)) => group.extend(swipes),
            None => groups.push((only_in, swipes)),
        }
    }
    groups
        .into_iter()
        .map(|(only_in, swipes)| Finding::WrongSwipes(describe(&swipes, only_in)))
        .collect()
}

fn placed_lines<'a>(swipes: &[&'a SeenSwipe]) -> Vec<PlacedLine<'a>> {
    let mut placed = Vec::new();
    for &swipe in swipes {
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

fn describe(swipes: &[&SeenSwipe], only_in: Option<FaultyLines>) -> WrongSwipes {
    let mut lines = placed_lines(swipes);
    lines.sort_by_cached_key(|placed| (placed.line.weight(), placed.swipe.weight()));
    let wrong_lines: Vec<&SeenLine> = lines
        .iter()
        .filter(|placed| placed.is_wrong)
        .map(|placed| &placed.line)
        .collect();

    let (pattern, examples) =
        whole_board_pattern(swipes, &lines).unwrap_or_else(|| line_pattern(&wrong_lines));

    let mut directions: Vec<Direction> = swipes.iter().map(|swipe| swipe.direction).collect();
    directions.dedup();
    WrongSwipes {
        directions,
        pattern,
        only_in,
        least_tile: least_tile(&wrong_lines, &lines),
        least_length: least_length(&wrong_lines, &lines),
        examples,
    }
}

/// The tile that every wrong line has at least, if that is large and smaller ones were tried.
fn least_tile(wrong_lines: &[&SeenLine], all_lines: &[PlacedLine]) -> Option<Tile> {
    if wrong_lines.len() < ENOUGH_WRONG_SWIPES {
        return None;
    }
    let largest_tiles = wrong_lines
        .iter()
        .filter_map(|line| line.before.iter().max());
    let least = *largest_tiles.min()?;
    let has_smaller = all_lines
        .iter()
        .any(|placed| placed.line.before.iter().all(|&tile| tile < least));
    if least.value() > LARGEST_USUAL_TILE && has_smaller {
        Some(least)
    } else {
        None
    }
}

/// The length that every wrong line has at least, if that is long and shorter lines were tried.
fn least_length(wrong_lines: &[&SeenLine], all_lines: &[PlacedLine]) -> Option<usize> {
    let least = wrong_lines.iter().map(|line| line.before.len()).min()?;
    let has_shorter = all_lines
        .iter()
        .any(|placed| placed.line.before.len() < least);
    if least > USUAL_LENGTH && has_shorter {
        Some(least)
    } else {
        None
    }
}

/// The pattern, if the fault is not in how one line slides. Its examples are whole boards.
fn whole_board_pattern(
    swipes: &[&SeenSwipe],
    lines: &[PlacedLine],
) -> Option<(FaultPattern, Vec<SwipeExample>)> {
    let mut wrong_swipes = swipes.to_vec();
    wrong_swipes.retain(|swipe| !swipe.is_right());
    wrong_swipes.sort_by_key(|swipe| swipe.weight());
    let smallest = vec![SwipeExample::Board(wrong_swipes[0].clone())];
    let is_always = |has_feature: fn(&SeenSwipe) -> bool| {
        wrong_swipes.len() >= ENOUGH_WRONG_SWIPES
            && wrong_swipes.iter().all(|swipe| has_feature(swipe))
    };
    if is_always(has_spawned_tile) {
        return Some((FaultPattern::TileSpawned, smallest));
    }

    let (wrong, other) = conflicting_results(lines, History::Same)
        .or_else(|| conflicting_results(lines, History::Any))?;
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

/// Two equal lines in the same row or column that gave different results: the simplest such wrong
/// line, and the other one. They show that the result depends on more than the line.
fn conflicting_results<'l, 'a>(
    lines: &'l [PlacedLine<'a>],
    history: History,
) -> Option<(&'l PlacedLine<'a>, &'l PlacedLine<'a>)> {
    let mut by_place: HashMap<_, Vec<&PlacedLine>> = HashMap::new();
    for placed in lines {
        let PlacedLine { line, swipe, .. } = placed;
        let history = match history {
            History::Same => &swipe.history[..],
            History::Any => &[],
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
    // First one line with the symptom for each direction, then one for each direction that lacks
    // the symptom, and last more lines with it.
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
    // If the fault depends on earlier swipes, its rows are just those that they happened to change.
    if conflicting_results(lines, History::Same).is_none()
        && conflicting_results(lines, History::Any).is_some()
    {
        return None;
    }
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
    let mut passed_elsewhere = outside;
    passed_elsewhere.retain(|line| failed.contains(&line.before[..]));
    let is_game = lines[0].swipe.with_new_tile.is_some();
    if is_game && passed_elsewhere.len() < PASSES_ELSEWHERE_IN_A_GAME {
        return None;
    }
    let cleared: BTreeSet<usize> = passed_elsewhere.iter().map(|line| line.index).collect();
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
