//! A line whose result depends on something other than its own tiles.

use std::collections::HashMap;

use super::observation::SeenLine;
use super::swipe_finding::{Kind, SwipeFinding};
use crate::judge::stress::explanation::{Explanation, grid, script};

pub(super) const ON_HISTORY: &str = "depends-on-history";

/// The finding, if a line gave two results in one place. If the play before was the same, the other
/// lines made the difference.
pub(super) fn dependence<'a>(all: &[SeenLine<'a>]) -> Option<SwipeFinding<'a>> {
    let (wrong, other) = two_results(all, true).or_else(|| two_results(all, false))?;
    let is_on_full_board = |line: &SeenLine| line.observation.before.empty_cells().is_empty();
    let mut surroundings = [wrong, other].map(|line| {
        if line.is_alone() {
            "on an otherwise empty board".to_owned()
        } else {
            format!("on {}", grid(&line.observation.before))
        }
    });
    let words = if all
        .iter()
        .filter(|line| line.is_wrong())
        .all(is_on_full_board)
        && !is_on_full_board(other)
    {
        let advice = "A full board may still have a merge. Check any test of whether the game is over, or whether anything can move.";
        Explanation::new(
            "only-full-boards",
            "the swipe is wrong only on a full board",
            advice,
        )
    } else if wrong.observation.history == other.observation.history {
        let advice = "Reset every variable for each row or column, and keep indices inside it.";
        Explanation::new(
            "lines-interfere",
            format!("one {} changes another", wrong.noun()),
            advice,
        )
    } else {
        let when = match &wrong.observation.history[..] {
            [] => "with no swipe before it".to_owned(),
            history => format!("after {}", script(history)),
        };
        surroundings = [when, "in another game".to_owned()];
        let advice =
            "Reset everything but the board before each swipe, such as the marks on merged tiles.";
        Explanation::new(
            ON_HISTORY,
            "the result depends on earlier operations, not only on the board",
            advice,
        )
    };
    let ([there, elsewhere], [one, two]) = (surroundings, [wrong, other].map(SeenLine::result));
    let example = format!(
        "{} gives {one} {there}, but {two} {elsewhere}",
        wrong.in_words(true)
    );
    Some(SwipeFinding {
        kind: Kind::Dependence,
        words: words.with_example(example),
        example: wrong.clone(),
    })
}

/// The simplest wrong line that gave another result in the same place, and that other one.
fn two_results<'s, 'a>(
    all: &'s [SeenLine<'a>],
    has_same_history: bool,
) -> Option<(&'s SeenLine<'a>, &'s SeenLine<'a>)> {
    let mut all: Vec<_> = all.iter().collect();
    all.sort_by_cached_key(|line| {
        let played = if has_same_history {
            0
        } else {
            line.observation.history.len()
        };
        (played, line.observation.complexity())
    });
    let mut simplest = HashMap::new();
    all.into_iter().find_map(|line| {
        let history = has_same_history.then_some(&line.observation.history);
        let key = (
            line.observation.lines().count(),
            line.index,
            &line.tiles,
            history,
        );
        let first: &SeenLine = simplest.entry(key).or_insert(line);
        (first.actual != line.actual).then(|| {
            if line.is_wrong() {
                (line, first)
            } else {
                (first, line)
            }
        })
    })
}
