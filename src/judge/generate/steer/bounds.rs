//! Proving, without a search, that a goal cannot be reached.

use std::fmt;
use std::ops::RangeInclusive;

use super::goal::{Goal, tile_at_most};
use super::{Plan, Style, cell_count};
use crate::board::{Board, Tile};
use crate::language::syntax::Query;

/// Why no case can reach a goal. It displays as a clause.
#[derive(Clone, Debug)]
pub(in crate::judge::generate) enum Obstacle {
    /// The query only has values in this range.
    Range(String, RangeInclusive<u128>),
    NotATile,
    NotAMultiple(String, u128),
    Size(String),
    /// Every game of this length ends with a swipe, after which a tile can move.
    EndsWithSwipe(u64),
}

/// `start` gives only the size, if each case has a start board of its own.
pub(super) fn obstacle(plan: &Plan, goal: &Goal, style: Style, start: &Board) -> Option<Obstacle> {
    let limits = Limits::new(plan, goal.max_tile, style, start);
    let (query, wanted) = match (goal.query(), goal.target()) {
        (_, Some(target)) if target.size() != start.size() => {
            return Some(Obstacle::Size(start.size()));
        }
        (Query::Cell(place), _) if start.get(place.cell).is_none() => {
            return Some(Obstacle::Size(start.size()));
        }
        (_, Some(target)) => (&Query::Sum, target.sum()..=target.sum()),
        (query, None) => (query, goal.wanted.clone()),
    };
    let length = *plan.length.end();
    if matches!(query, Query::Moves)
        && wanted == (0..=0)
        && !goal.is_exclusion()
        && style == Style::Game
        && !plan.varies_start()
        && plan.length == (length.max(1)..=length)
        && length.is_multiple_of(2) == (start.max() == 0)
    {
        return Some(Obstacle::EndsWithSwipe(length));
    }
    let possible = limits.range(query)?;
    let (least, most) = (*wanted.start().max(possible.start()), *wanted.end().min(possible.end()));
    let out_of_range = || Obstacle::Range(query.to_string(), possible.clone());
    if goal.is_exclusion() {
        return (possible == wanted).then(out_of_range);
    }
    let step = limits.smallest_tile * if matches!(query, Query::Score) { 2 } else { 1 };
    match query {
        _ if least > most => Some(out_of_range()),
        Query::Max | Query::Best(_) | Query::Cell(_) if round_down(most) < least => {
            Some(Obstacle::NotATile)
        }
        Query::Sum | Query::Score if most / step * step < least => {
            Some(Obstacle::NotAMultiple(query.to_string(), step))
        }
        _ => None,
    }
}

/// What the tiles can be at the end of a case.
struct Limits {
    sum: RangeInclusive<u128>,
    max: RangeInclusive<u128>,
    tiles: RangeInclusive<u128>,
    smallest_tile: u128,
}

impl Limits {
    fn new(plan: &Plan, max_tile: Tile, style: Style, start: &Board) -> Self {
        let (shortest, longest) =
            (u128::from(*plan.length.start()), u128::from(*plan.length.end()));
        let (cells, max_tile) = (cell_count(start) as u128, u128::from(max_tile.value()));
        let (own_sum, own_max) = (start.sum(), u128::from(start.max()));
        let (sum, max, tiles) = if plan.varies_start() {
            (0..=cells * max_tile, 0..=max_tile, cells)
        } else {
            (own_sum..=own_sum, own_max..=own_max, start.tile_count() as u128)
        };
        let has_one = !plan.varies_start() && start.cells().any(|(_, tile)| tile.value() == 1);
        let smallest_tile = if has_one { 1 } else { max_tile.min(2) };
        let has_tile = u128::from(*sum.start() > 0);
        let (puts, placed, least_sum, least_max) = match style {
            Style::Swipes => (0, 0, *sum.start(), *max.start()),
            Style::Game => {
                let least_sum = sum.start() + shortest / 2 * max_tile.min(2);
                ((longest + 1 - has_tile) / 2, max_tile.min(4), least_sum, *max.start())
            }
            _ => (longest, max_tile, has_tile * smallest_tile, has_tile * smallest_tile),
        };
        let most_sum = sum.end() + puts * placed;
        let doubled = placed.max(*max.end()) << longest.min(64);
        Self {
            sum: least_sum..=most_sum,
            max: least_max..=round_down(most_sum.min(doubled)),
            tiles: has_tile..=cells.min(tiles + puts),
            smallest_tile,
        }
    }

    fn range(&self, query: &Query) -> Option<RangeInclusive<u128>> {
        let most_sum = *self.sum.end();
        Some(match query {
            Query::Sum => self.sum.clone(),
            Query::Max => self.max.clone(),
            Query::Best(_) => *self.max.start()..=round_down(most_sum),
            Query::Cell(_) => 0..=*self.max.end(),
            // A tile adds its value to the score each time that it doubles.
            Query::Score => 0..=most_sum * u128::from(self.max.end().checked_ilog2().unwrap_or(0)),
            Query::Tiles => self.tiles.clone(),
            Query::Moves => 0..=4,
            Query::Board | Query::Count(_) => return None,
        })
    }
}

/// The value of the largest tile that is not above a value.
fn round_down(value: u128) -> u128 {
    tile_at_most(value).value().into()
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Range(query, range) if range.start() == range.end() => {
                write!(f, "with these options, `{query}` is always {}", range.start())
            }
            Self::Range(query, range) => {
                write!(
                    f,
                    "with these options, `{query}` is at least {} and at most {}",
                    range.start(),
                    range.end()
                )
            }
            Self::NotATile => f.write_str("a tile is a power of two"),
            Self::NotAMultiple(query, step) => write!(f, "`{query}` is a multiple of {step}"),
            Self::EndsWithSwipe(length) => write!(
                f,
                "a game of {length} operations ends with a swipe, and a board locks only after a new tile"
            ),
            Self::Size(size) => write!(f, "the board is {size}"),
        }
    }
}
