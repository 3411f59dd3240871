//! The kinds of default case, in their order: those that are designed to expose bugs and to reach the
//! limits, from the strongest, with random cases among and after them.

use super::designed_board::{BoardDesign, LineShape, OuterLine};
use super::line_patterns::{PATTERN_LENGTH, RankedPatterns, all_lines};
use super::sizes::{Sides, TINY_SIDE, extreme_sizes, smallest_roomy_size};
use super::unique_path::{self, UNIQUE_PATHS, UniquePath};
use super::wrong_search::WrongSearch;
use crate::board::{Board, Direction, Tile};
use crate::judge::case::to_usize;
use crate::judge::format::{BoardFormat, Format, Size};

#[derive(Clone)]
pub(super) enum CaseKind {
    /// A designed board that is swiped in this direction. Without a size, it takes a roomy one.
    Designed(BoardDesign, Direction, Option<Sides>),
    /// This very board, swiped in this direction.
    Tiny(Board, Direction),
    /// For a search, a board with only one path to its best tile.
    UniquePath {
        board: &'static UniquePath,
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

/// The kinds that come round again and again.
pub(super) fn one_round(format: &Format, limits: &BoardFormat) -> Vec<CaseKind> {
    let designed = match depth_if_only_a_search(format) {
        Some(depth) => search_cases(depth, limits),
        None => swipe_cases(format, limits),
    };
    // The strongest board for each direction comes first, then the limits, and then the weaker boards.
    let mut designed = designed.into_iter();
    let mut round: Vec<CaseKind> = designed.by_ref().take(format.swipes.len()).collect();
    // A design tests one swipe under the standard rule, so any other format needs more random cases.
    let needs_more_random = *format.length.end() > 1 || !format.has_standard_rule();
    for kind in limit_cases(format, limits).into_iter().chain(designed) {
        round.push(kind);
        if needs_more_random {
            round.push(CaseKind::Random);
        }
    }
    round.extend(vec![CaseKind::Random; round.len() / 2]);
    round
}

/// Every tiny board of the two smallest tiles, in each direction.
pub(super) fn every_tiny_case(format: &Format, limits: &BoardFormat) -> Vec<CaseKind> {
    let directions = match depth_if_only_a_search(format) {
        // The case is only a board, so a second direction would repeat it.
        Some(_) => &format.swipes[..1],
        None => &format.swipes,
    };
    let tiles = limits.tiles();
    tiny_cases(&limits.size, &tiles[..tiles.len().min(2)], directions)
}

/// The `N` of `{best N}`, if the format has no operations and the standard rule, so that a solution
/// does nothing but search.
pub(super) fn depth_if_only_a_search(format: &Format) -> Option<u64> {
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
    round_robin(for_each_direction.collect())
}

fn swipe_cases_toward(
    direction: Direction,
    format: &Format,
    limits: &BoardFormat,
) -> Vec<CaseKind> {
    let shape = LineShape::of(smallest_roomy_size(&limits.size), direction);
    let tiles = limits.tiles();
    let largest = limits.size.largest();
    let RankedPatterns {
        mut strongest,
        others,
    } = RankedPatterns::new(shape.length, &tiles);

    let at_size = |design, size| CaseKind::Designed(design, direction, Some(size));
    let at_roomy_size = |design| CaseKind::Designed(design, direction, None);

    let mut kinds = Vec::new();
    if format.tiles.is_some() {
        kinds.push(at_roomy_size(BoardDesign::Walls));
        let pairs_on_a_board = (shape.count * shape.length).div_ceil(2);
        for first in (0..tiles.len()).step_by(pairs_on_a_board) {
            kinds.push(at_roomy_size(BoardDesign::WordPairs { first }));
        }
    }
    // The strongest patterns pass through every line, since a bug may be in one line alone.
    for _ in 0..strongest.len() {
        kinds.push(at_roomy_size(BoardDesign::StrongPatterns(
            strongest.clone(),
        )));
        strongest.rotate_left(1);
    }
    for size in extreme_sizes(&limits.size) {
        kinds.push(at_size(BoardDesign::OnePair(OuterLine::First), size));
        kinds.push(at_size(BoardDesign::OnePair(OuterLine::Last), size));
        kinds.push(at_size(BoardDesign::OneTile, size));
    }
    if LineShape::of(largest, direction).length > PATTERN_LENGTH {
        kinds.push(at_size(BoardDesign::FarPairs, largest));
    }
    for patterns in others.chunks(shape.count) {
        kinds.push(at_roomy_size(BoardDesign::OtherPatterns(patterns.to_vec())));
    }
    kinds.push(at_size(BoardDesign::Locked, largest));
    if format.tiles.is_none() {
        kinds.push(at_size(BoardDesign::Largest, largest));
    }
    kinds
}

/// The boards for `{best N}`: first those that are the same on every seed, and then those that are
/// found by chance.
fn search_cases(depth: u64, limits: &BoardFormat) -> Vec<CaseKind> {
    let mut kinds = round_robin(vec![
        unique_path_cases(depth, limits),
        search_edge_cases(depth, &limits.size),
        tiny_cases(&limits.size, &[limits.min_tile()], &[Direction::Left]),
    ]);
    kinds.extend(WrongSearch::hardest().into_iter().map(CaseKind::Exposing));
    for fault in WrongSearch::others(depth) {
        kinds.extend([CaseKind::Random, CaseKind::Exposing(fault)]);
    }
    kinds
}

fn unique_path_cases(depth: u64, limits: &BoardFormat) -> Vec<CaseKind> {
    let (rows, columns) = limits.size.largest();
    let mut kinds = Vec::new();
    for board in &UNIQUE_PATHS {
        if rows.min(columns) >= unique_path::SIDE && board.fits(depth, limits.max_tile) {
            kinds.extend((0..4).map(|quarter_turns| CaseKind::UniquePath {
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
    if sizes.varies() || shortest < longest {
        kinds.push(CaseKind::AtLimit {
            size: smallest,
            length: shortest,
        });
        kinds.push(CaseKind::AtLimit {
            size: largest,
            length: longest,
        });
    }
    if sizes.varies() && !sizes.is_square {
        let flattest = (*sizes.rows.start(), *sizes.columns.end());
        let narrowest = (*sizes.rows.end(), *sizes.columns.start());
        for size in [flattest, narrowest] {
            kinds.push(CaseKind::AtLimit {
                size,
                length: longest,
            });
        }
    }
    if format.varies_start() && limits.allows_empty {
        kinds.push(CaseKind::Designed(BoardDesign::Empty, direction, None));
    }
    kinds
}

/// The first of each list, then the second of each, and so on.
pub(super) fn round_robin<T>(lists: Vec<Vec<T>>) -> Vec<T> {
    let mut ranked: Vec<(usize, T)> = lists
        .into_iter()
        .flat_map(|list| list.into_iter().enumerate())
        .collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// The fewest and the most operations of a case.
pub(super) fn length_limits(format: &Format) -> (usize, usize) {
    let (shortest, longest) = format.length.clone().into_inner();
    (to_usize(shortest), to_usize(longest))
}
