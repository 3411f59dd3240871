//! The order of the default cases: those that are designed to expose bugs and to reach the limits,
//! from the strongest, with random cases among and after them.

use super::designed_board::{BoardDesign, LineShape, OuterLine};
use super::largest_tile::case_with_largest_tile;
use super::lay_out::case_that_swipes;
use super::line_patterns::{PATTERN_LENGTH, RankedPatterns, all_lines};
use super::random_board::{Sides, scatter_words};
use super::random_case::CaseMaker;
use super::search_board::{WrongSearch, spread_out};
use super::single_solution::{self, SINGLE_SOLUTIONS, SingleSolution};
use crate::board::{Board, Direction, Tile};
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format, Size};
use crate::random::Rng;

/// Boards up to this side are few enough to take them all.
const TINY_SIDE: usize = 2;

/// What kind of case each number gets. The kinds come round again and again, with new details.
#[derive(Clone)]
pub(super) struct Schedule {
    round: Vec<CaseKind>,
    /// The tiny boards that follow the first round. They have no details to vary, so they come once.
    tiny: Vec<CaseKind>,
    /// The sizes that designed boards take in turn: large ones, so that fewer boards are needed.
    roomy_sizes: Vec<Sides>,
    /// The sizes that random cases take in turn: all of them, with the roomy ones last.
    random_sizes: Vec<Sides>,
}

#[derive(Clone)]
enum CaseKind {
    /// A designed board that is swiped in this direction. Without a size, it takes a roomy one.
    Designed(BoardDesign, Direction, Option<Sides>),
    /// This very board, swiped in this direction.
    Tiny(Board, Direction),
    /// For a search, a board with one solution.
    SingleSolution {
        board: &'static SingleSolution,
        quarter_turns: usize,
    },
    /// For a search, a board that exposes this fault.
    Exposing(WrongSearch),
    /// Play that makes as large a tile as it can.
    LargestTile,
    /// A random case at the ends of the ranges.
    AtLimit {
        size: Sides,
        length: usize,
    },
    Random,
}

impl Schedule {
    pub fn new(format: &Format, limits: &BoardFormat, seed: u64) -> Self {
        let mut designed = match searched_depth(format) {
            Some(depth) => search_cases(depth, limits),
            None => swipe_cases(format, limits),
        };
        // The strongest board for each direction comes first, and then the limits.
        let strongest_count = format.swipes.len().min(designed.len());
        let weaker = designed.split_off(strongest_count);
        let mut round = designed;
        // A design tests one swipe under the standard rule, so anything else needs more of chance.
        let needs_chance = *format.length.end() > 1 || !format.has_standard_rule();
        for kind in limit_cases(format, limits).into_iter().chain(weaker) {
            round.push(kind);
            if needs_chance {
                round.push(CaseKind::Random);
            }
        }
        round.extend(vec![CaseKind::Random; round.len() / 2]);

        let directions = match searched_depth(format) {
            Some(_) => &format.swipes[..1],
            None => &format.swipes,
        };
        let tiles = limits.tiles();
        let tiny = tiny_cases(&limits.size, &tiles[..tiles.len().min(2)], directions);

        let mut sizes = limits.size.all();
        Rng::new(seed, u64::MAX).shuffle(&mut sizes);
        let least = least_roomy(&limits.size);
        let (roomy_sizes, small_sizes): (Vec<Sides>, Vec<Sides>) = sizes
            .into_iter()
            .partition(|&(rows, columns)| rows >= least.0 && columns >= least.1);
        Self {
            round,
            tiny,
            random_sizes: [&small_sizes[..], &roomy_sizes].concat(),
            roomy_sizes,
        }
    }

    /// The case with this number, among `total`. It fails only if every swipe would overflow.
    pub fn case(&self, maker: &mut CaseMaker, number: usize, total: usize) -> Option<Replay> {
        let position = self.position(number);
        // The lengths go down from the longest, as the strongest cases come first.
        let (shortest, longest) = length_limits(maker.format);
        let shorter = maker
            .rng
            .spread(&(0..=(longest - shortest) as u64), number, total);
        let length = longest - to_usize(shorter);

        if let Some(replay) = self.designed_case(maker, &position, length)
            && maker.format.check_replay(maker.limits, &replay).is_ok()
        {
            return Some(replay);
        }
        // A random case also stands in for a design that the format has no room for.
        let size = if number == 0 {
            maker.limits.size.largest()
        } else {
            self.random_sizes[position.random_cases_before % self.random_sizes.len()]
        };
        let style = maker.style();
        maker.random_case(style, size, length)
    }

    fn position(&self, number: usize) -> SchedulePosition<'_> {
        let after_first_round = number.checked_sub(self.round.len());
        let tiny_before = after_first_round.unwrap_or(0).min(self.tiny.len());
        let round = (number - tiny_before) / self.round.len();
        let index = (number - tiny_before) % self.round.len();
        let tiny = after_first_round.and_then(|index| self.tiny.get(index));
        SchedulePosition {
            kind: tiny.unwrap_or(&self.round[index]),
            number,
            round,
            random_cases_before: round * count_random(&self.round)
                + count_random(&self.round[..index]),
        }
    }

    /// The case of a position's kind, unless that is left to chance or cannot be made. `length` is for
    /// a kind that any length suits.
    fn designed_case(
        &self,
        maker: &mut CaseMaker,
        position: &SchedulePosition,
        length: usize,
    ) -> Option<Replay> {
        let roomy_size = self.roomy_sizes[position.number % self.roomy_sizes.len()];
        let tiles = maker.limits.tiles();
        match *position.kind {
            CaseKind::Designed(ref design, direction, size) => {
                let mut size = size.unwrap_or(roomy_size);
                let mut length = match design {
                    BoardDesign::Largest => length_limits(maker.format).1,
                    BoardDesign::OtherPatterns(_) => length,
                    _ => clearest_length(maker.format),
                };
                if position.number == 0 {
                    size = maker.limits.size.largest();
                    length = length_limits(maker.format).1;
                }
                let mut board = design.board(size, direction, &tiles, &mut maker.rng);
                let is_for_words =
                    matches!(design, BoardDesign::WordPairs { .. } | BoardDesign::Walls);
                if maker.has_words() && !is_for_words {
                    scatter_words(&mut board, &tiles, &mut maker.rng);
                }
                case_that_swipes(maker, board, direction, length)
            }
            CaseKind::Tiny(ref board, direction) => {
                let length = clearest_length(maker.format);
                case_that_swipes(maker, board.clone(), direction, length)
            }
            CaseKind::SingleSolution {
                board,
                quarter_turns,
            } => single_solution_case(maker, board, quarter_turns, position.round),
            CaseKind::Exposing(fault) => {
                let depth = maker.format.search_depth()?;
                let board = fault.find_board(depth, roomy_size, &tiles, &mut maker.rng)?;
                let start = spread_out(&board, roomy_size, &mut maker.rng);
                Some(Replay::without_operations(start))
            }
            CaseKind::LargestTile => case_with_largest_tile(maker),
            CaseKind::AtLimit { size, length } => {
                let style = maker.style();
                maker.random_case(style, size, length)
            }
            CaseKind::Random => None,
        }
    }
}

/// Where a case is in the schedule.
struct SchedulePosition<'a> {
    kind: &'a CaseKind,
    number: usize,
    /// How many whole rounds come before it.
    round: usize,
    random_cases_before: usize,
}

fn count_random(kinds: &[CaseKind]) -> usize {
    kinds
        .iter()
        .filter(|kind| matches!(kind, CaseKind::Random))
        .count()
}

/// The rotations of a board alternate between the largest size and the smallest. Four rounds give it
/// at both sizes in every rotation, and in a mirror too.
fn single_solution_case(
    maker: &mut CaseMaker,
    single: &SingleSolution,
    quarter_turns: usize,
    round: usize,
) -> Option<Replay> {
    let depth = maker.format.search_depth()?;
    let mut board = single.scaled(depth, maker.limits.max_tile, &mut maker.rng);
    if round % 4 >= 2 {
        board = board.mirrored();
    }
    for _ in 0..quarter_turns {
        board = board.rotated();
    }
    let size = if (quarter_turns + round).is_multiple_of(2) {
        maker.limits.size.largest()
    } else {
        nearest_size(&maker.limits.size, single_solution::SIDE)
    };
    let start = spread_out(&board, size, &mut maker.rng);
    Some(Replay::without_operations(start))
}

/// The `N` of a format that asks for the standard `{best N}` of a given board.
pub(super) fn searched_depth(format: &Format) -> Option<u64> {
    if *format.length.end() == 0 && format.has_standard_rule() {
        format.search_depth()
    } else {
        None
    }
}

/// The boards for a swipe. The directions take turns.
fn swipe_cases(format: &Format, limits: &BoardFormat) -> Vec<CaseKind> {
    let for_each_direction = format
        .swipes
        .iter()
        .map(|&direction| swipe_cases_toward(direction, format, limits));
    in_turns(for_each_direction.collect())
}

fn swipe_cases_toward(
    direction: Direction,
    format: &Format,
    limits: &BoardFormat,
) -> Vec<CaseKind> {
    let shape = LineShape::of(least_roomy(&limits.size), direction);
    let tiles = limits.tiles();
    let largest = limits.size.largest();
    let RankedPatterns {
        mut strongest,
        others,
    } = RankedPatterns::new(shape.length, &tiles);

    let mut designs = Vec::new();
    if format.tiles.is_some() {
        designs.push((BoardDesign::Walls, None));
        let pairs_on_a_board = (shape.count * shape.length).div_ceil(2);
        for first in (0..tiles.len()).step_by(pairs_on_a_board) {
            designs.push((BoardDesign::WordPairs { first }, None));
        }
    }
    // The strongest patterns pass through every line, since a bug may be in one line alone.
    for _ in 0..strongest.len() {
        designs.push((BoardDesign::StrongPatterns(strongest.clone()), None));
        strongest.rotate_left(1);
    }
    for size in extreme_sizes(&limits.size) {
        designs.push((BoardDesign::OnePair(OuterLine::First), Some(size)));
        designs.push((BoardDesign::OnePair(OuterLine::Last), Some(size)));
        designs.push((BoardDesign::OneTile, Some(size)));
    }
    if LineShape::of(largest, direction).length > PATTERN_LENGTH {
        designs.push((BoardDesign::FarPair, Some(largest)));
    }
    for patterns in others.chunks(shape.count) {
        designs.push((BoardDesign::OtherPatterns(patterns.to_vec()), None));
    }
    designs.push((BoardDesign::Locked, Some(largest)));
    if format.tiles.is_none() {
        designs.push((BoardDesign::Largest, Some(largest)));
    }
    designs
        .into_iter()
        .map(|(design, size)| CaseKind::Designed(design, direction, size))
        .collect()
}

/// The boards for `{best N}`: first those that are the same on every seed, and then those that are
/// found by chance.
fn search_cases(depth: u64, limits: &BoardFormat) -> Vec<CaseKind> {
    let mut kinds = in_turns(vec![
        single_solution_cases(depth, limits),
        search_edge_cases(depth, &limits.size),
        tiny_cases(&limits.size, &[limits.min_tile()], &[Direction::Left]),
    ]);
    kinds.extend(WrongSearch::hardest().into_iter().map(CaseKind::Exposing));
    for fault in WrongSearch::others(depth) {
        kinds.extend([CaseKind::Random, CaseKind::Exposing(fault)]);
    }
    kinds
}

fn single_solution_cases(depth: u64, limits: &BoardFormat) -> Vec<CaseKind> {
    let (rows, columns) = limits.size.largest();
    let mut kinds = Vec::new();
    for board in &SINGLE_SOLUTIONS {
        if rows.min(columns) >= single_solution::SIDE && board.fits(depth, limits.max_tile) {
            kinds.extend((0..4).map(|quarter_turns| CaseKind::SingleSolution {
                board,
                quarter_turns,
            }));
        }
    }
    kinds
}

/// The boards whose best tile depends on what happens at an edge.
fn search_edge_cases(depth: u64, sizes: &Size) -> Vec<CaseKind> {
    let mut kinds = Vec::new();
    for size in extreme_sizes(sizes) {
        // These are the four rotations of one board.
        let pairs = [
            (OuterLine::First, Direction::Left),
            (OuterLine::First, Direction::Down),
            (OuterLine::Last, Direction::Right),
            (OuterLine::Last, Direction::Up),
        ];
        for (line, direction) in pairs {
            let design = BoardDesign::OnePair(line);
            kinds.push(CaseKind::Designed(design, direction, Some(size)));
        }
        for design in [BoardDesign::Locked, BoardDesign::OneTile] {
            kinds.push(CaseKind::Designed(design, Direction::Left, Some(size)));
        }
    }
    for direction in Direction::ALL {
        let swipes = to_usize(depth);
        let design = BoardDesign::Chain { swipes };
        kinds.push(CaseKind::Designed(design, direction, Some(sizes.largest())));
    }
    kinds
}

/// Every tiny board of these tiles that the format allows, in each of the directions.
fn tiny_cases(sizes: &Size, tiles: &[Tile], directions: &[Direction]) -> Vec<CaseKind> {
    let mut kinds = Vec::new();
    for (rows, columns) in sizes.all() {
        if rows.max(columns) > TINY_SIDE {
            continue;
        }
        for cells in all_lines(rows * columns, tiles) {
            let board = Board::new(columns, cells);
            for &direction in directions {
                kinds.push(CaseKind::Tiny(board.clone(), direction));
            }
        }
    }
    kinds
}

/// The cases at the ends of the ranges, apart from those that the designed boards reach anyway.
fn limit_cases(format: &Format, limits: &BoardFormat) -> Vec<CaseKind> {
    let (shortest, longest) = length_limits(format);
    let sizes = &limits.size;
    let smallest = (*sizes.rows.start(), *sizes.columns.start());
    let largest = sizes.largest();
    let direction = format.swipes[0];

    let mut kinds = Vec::new();
    // The last word of `--tiles` need not be the largest, and a board full of walls tests nothing.
    if format.tiles.is_none() {
        kinds.push(if format.allows_puts() {
            CaseKind::LargestTile
        } else {
            CaseKind::Designed(BoardDesign::Largest, direction, Some(largest))
        });
    }
    let mut corners = Vec::new();
    if sizes.varies() || shortest < longest {
        corners.extend([(smallest, shortest), (largest, longest)]);
    }
    if sizes.varies() && !sizes.is_square {
        let flattest = (smallest.0, largest.1);
        let narrowest = (largest.0, smallest.1);
        corners.extend([(flattest, longest), (narrowest, longest)]);
    }
    for (size, length) in corners {
        kinds.push(CaseKind::AtLimit { size, length });
    }
    if format.varies_start() && limits.allows_empty {
        kinds.push(CaseKind::Designed(BoardDesign::Empty, direction, None));
    }
    kinds
}

/// The first of each list, then the second of each, and so on.
pub(super) fn in_turns<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> = lists
        .into_iter()
        .flat_map(|list| list.into_iter().enumerate())
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// The fewest and the most operations of a case.
fn length_limits(format: &Format) -> (usize, usize) {
    let (shortest, longest) = format.length.clone().into_inner();
    (to_usize(shortest), to_usize(longest))
}

/// The length at which a designed board shows the most. With `P`s it is laid out at the end, which
/// takes room. Without them it is swiped first, and further swipes could hide the result.
fn clearest_length(format: &Format) -> usize {
    let (shortest, longest) = length_limits(format);
    if format.allows_puts() {
        longest
    } else {
        shortest.max(1).min(longest)
    }
}

/// The allowed size that is nearest to a square of this side.
pub(super) fn nearest_size(sizes: &Size, side: usize) -> Sides {
    let rows = side.clamp(*sizes.rows.start(), *sizes.rows.end());
    let columns = side.clamp(*sizes.columns.start(), *sizes.columns.end());
    (rows, columns)
}

/// The smallest size that is not tiny and the largest, or just one if they are the same.
fn extreme_sizes(sizes: &Size) -> Vec<Sides> {
    let mut extremes = vec![nearest_size(sizes, TINY_SIDE + 1), sizes.largest()];
    extremes.dedup();
    extremes
}

/// A size is roomy if its sides are in the upper half of their ranges, and can hold a pattern.
fn least_roomy(sizes: &Size) -> Sides {
    let [rows, columns] = [&sizes.rows, &sizes.columns].map(|sides| {
        let roomy = (sides.end() / 2 + 1).max(PATTERN_LENGTH);
        roomy.clamp(*sides.start(), *sides.end())
    });
    (rows, columns)
}
