//! The rule, right or wrong, that the swipes in one direction follow.

use super::line::{Lines, PATTERN_LENGTH};
use super::observation::{Observation, SeenLine, lines};
use super::patterns::patterns;
use super::swipe_finding::{Kind, SwipeFinding};
use crate::board::{Board, Direction, Game, Tile};
use crate::judge::bugs::{self, SwipeRule, WrongSlide};
use crate::judge::stress::explanation::{Explanation, grid};

/// The simplest rule that gives every result: the right one, a wrong slide, another direction, or
/// both. There is none if two different bugs fit as well.
pub(super) fn fitting(seen: &[Observation], direction: Direction) -> Option<SwipeRule> {
    let slides = [None]
        .into_iter()
        .chain(WrongSlide::all().into_iter().map(Some));
    let rules = slides.flat_map(|slide| Direction::ALL.map(|toward| SwipeRule { toward, slide }));
    let fits = |&rule: &_| {
        !seen
            .iter()
            .any(|it| it.direction == direction && it.contradicts(rule))
    };
    let fitting: Vec<_> = rules.filter(fits).collect();
    let mistakes = |rule: &SwipeRule| (rule.toward != direction, rule.slide.is_some());
    let bug = |rule: &SwipeRule| (rule.toward, rule.slide.map(|slide| slide.bug().name));
    let best = *fitting.iter().min_by_key(|rule| mistakes(rule))?;
    let has_rival = fitting
        .iter()
        .any(|it| mistakes(it) == mistakes(&best) && bug(it) != bug(&best));
    (!has_rival).then_some(best)
}

/// The finding for a rule, if a wrong line was seen. `verb` is `gives` or `would give`.
pub(super) fn finding<'a>(
    seen: &'a [Observation],
    direction: Direction,
    rule: SwipeRule,
    verb: &str,
) -> Option<SwipeFinding<'a>> {
    let wrong = lines(seen, direction).filter(SeenLine::is_wrong);
    let is_on_axis = rule.toward.is_horizontal() == direction.is_horizontal();
    let (evidence, example) = if is_on_axis {
        let line = wrong.min_by_key(SeenLine::complexity)?;
        (line.evidence(false, verb), line)
    } else {
        let line = wrong.min_by_key(|line| line.observation.complexity())?;
        let result = |rule| Some(grid(&after(&line.observation.before, rule)?));
        let (actual, expected) = (result(rule)?, result(SwipeRule::correct(direction))?);
        (
            format!(
                "{} {verb} {actual}, not {expected}",
                line.observation.in_words()
            ),
            line,
        )
    };
    let turned = format!(
        "the tiles go {}",
        if is_on_axis {
            "the opposite way"
        } else {
            rule.toward.name()
        }
    );
    let swapped = bugs::directions_swapped();
    let words = match rule.slide.map(WrongSlide::bug) {
        Some(bug) if rule.toward == direction => {
            Explanation::of_rule(bug.name, bug.explanation.to_owned(), bug.advice)
        }
        None if is_on_axis => Explanation::of_rule(swapped.name, turned, swapped.advice),
        bug => {
            let also = bug.map(|bug| format!(", and {} (`{}`)", bug.explanation, bug.name));
            Explanation::new(
                "wrong-direction",
                turned + &also.unwrap_or_default(),
                swapped.advice,
            )
        }
    };
    Some(SwipeFinding {
        kind: Kind::Cause,
        words: words.with_example(evidence),
        example,
    })
}

/// A rule's swipe of the simplest line that it gets wrong.
pub(super) fn predicted(direction: Direction, rule: SwipeRule) -> Option<Observation> {
    let lines = Lines::of(&Board::empty(PATTERN_LENGTH, PATTERN_LENGTH), direction);
    patterns(PATTERN_LENGTH, Tile::MAX).iter().find_map(|line| {
        let before = lines.alone(line, 0);
        let after = after(&before, rule)?;
        Some(Observation::new(before, direction, &after)).filter(Observation::is_wrong)
    })
}

/// What a rule makes of a board, unless a tile would be too large.
fn after(board: &Board, rule: SwipeRule) -> Option<Board> {
    let mut game = Game::new(board.clone());
    rule.apply(&mut game).ok().map(|()| game.board)
}
