//! Making the default case with a given number, by going round the kinds of case.

use super::case_kinds::{CaseKind, every_tiny_case, length_limits, one_round};
use super::designed_board::BoardDesign;
use super::largest_tile::case_with_largest_tile;
use super::lay_out::case_that_swipes;
use super::random_board::{scatter_words, spread_out};
use super::random_case::{CaseMaker, SPARE_STREAM};
use super::sizes::{Sides, nearest_size, smallest_roomy_size};
use super::unique_path::{self, UniquePath};
use crate::board::Direction;
use crate::judge::case::{Replay, to_usize};
use crate::judge::format::{BoardFormat, Format};
use crate::random::Rng;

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

impl Schedule {
    pub fn new(format: &Format, limits: &BoardFormat, seed: u64) -> Self {
        let mut sizes = limits.size.all();
        Rng::new(seed, SPARE_STREAM).shuffle(&mut sizes);
        let (min_rows, min_columns) = smallest_roomy_size(&limits.size);
        let (roomy_sizes, small_sizes): (Vec<Sides>, Vec<Sides>) = sizes
            .into_iter()
            .partition(|&(rows, columns)| rows >= min_rows && columns >= min_columns);
        Self {
            round: one_round(format, limits),
            tiny: every_tiny_case(format, limits),
            random_sizes: [&small_sizes[..], &roomy_sizes].concat(),
            roomy_sizes,
        }
    }

    /// The case with this number, among `total`. It fails only if every swipe would overflow.
    pub fn case(&self, maker: &mut CaseMaker, number: usize, total: usize) -> Option<Replay> {
        let position = self.position(number);
        // The lengths go down from the longest, as the strongest cases come first.
        let (shortest, longest) = length_limits(maker.format);
        let shortened_by = maker
            .rng
            .spread(&(0..=(longest - shortest) as u64), number, total);
        let length = longest - to_usize(shortened_by);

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

    /// The order is the first round, then the tiny cases, and then further rounds.
    fn position(&self, number: usize) -> SchedulePosition<'_> {
        let round_length = self.round.len();
        let tiny_before = number.saturating_sub(round_length).min(self.tiny.len());
        let round = (number - tiny_before) / round_length;
        let index_in_round = (number - tiny_before) % round_length;
        let is_tiny = number >= round_length && tiny_before < self.tiny.len();
        let kind = if is_tiny {
            &self.tiny[tiny_before]
        } else {
            &self.round[index_in_round]
        };
        SchedulePosition {
            kind,
            number,
            round,
            random_cases_before: round * count_random(&self.round)
                + count_random(&self.round[..index_in_round]),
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
        match *position.kind {
            // The very first case also reaches the largest size and length.
            CaseKind::Designed(ref design, direction, _) if position.number == 0 => {
                let size = maker.limits.size.largest();
                let (_, longest) = length_limits(maker.format);
                case_of_design(maker, design, direction, size, longest)
            }
            CaseKind::Designed(ref design, direction, size) => {
                let size = size.unwrap_or(roomy_size);
                let length = length_for_design(design, maker.format, length);
                case_of_design(maker, design, direction, size, length)
            }
            CaseKind::Tiny(ref board, direction) => {
                let length = clearest_length(maker.format);
                case_that_swipes(maker, board.clone(), direction, length)
            }
            CaseKind::UniquePath {
                board,
                quarter_turns,
            } => unique_path_case(maker, board, quarter_turns, position.round),
            CaseKind::Exposing(fault) => {
                let depth = maker.format.search_depth()?;
                let tiles = maker.limits.tiles();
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

/// The length that suits a design, or `any_length` if it does not matter.
fn length_for_design(design: &BoardDesign, format: &Format, any_length: usize) -> usize {
    let (_, longest) = length_limits(format);
    match design {
        BoardDesign::Largest => longest,
        BoardDesign::OtherPatterns(_) => any_length,
        _ => clearest_length(format),
    }
}

fn case_of_design(
    maker: &mut CaseMaker,
    design: &BoardDesign,
    direction: Direction,
    size: Sides,
    length: usize,
) -> Option<Replay> {
    let tiles = maker.limits.tiles();
    let mut board = design.board(size, direction, &tiles, &mut maker.rng);
    let is_for_words = matches!(design, BoardDesign::WordPairs { .. } | BoardDesign::Walls);
    if maker.has_words() && !is_for_words {
        scatter_words(&mut board, &tiles, &mut maker.rng);
    }
    case_that_swipes(maker, board, direction, length)
}

/// The rotations of a board alternate between the largest size and the smallest. Two rounds give it
/// at both sizes in every rotation, and the next two do the same for its mirror image.
fn unique_path_case(
    maker: &mut CaseMaker,
    path: &UniquePath,
    quarter_turns: usize,
    round: usize,
) -> Option<Replay> {
    let depth = maker.format.search_depth()?;
    let mut board = path.scaled(depth, maker.limits.max_tile, &mut maker.rng);
    let is_mirrored = (round / 2) % 2 == 1;
    if is_mirrored {
        board = board.mirrored();
    }
    for _ in 0..quarter_turns {
        board = board.rotated();
    }
    let size = if (quarter_turns + round).is_multiple_of(2) {
        maker.limits.size.largest()
    } else {
        nearest_size(&maker.limits.size, unique_path::SIDE)
    };
    let start = spread_out(&board, size, &mut maker.rng);
    Some(Replay::without_operations(start))
}

/// The length at which a designed board shows the most. With `P`s it is laid out at the end, which
/// takes room. Without them it is swiped first, and further swipes could hide the result.
fn clearest_length(format: &Format) -> usize {
    let (shortest, longest) = length_limits(format);
    if format.allows_puts() {
        longest
    } else {
        // One swipe, or the nearest length that the format allows.
        shortest.max(1).min(longest)
    }
}
