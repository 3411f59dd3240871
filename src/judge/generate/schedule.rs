//! Making the default case with a given number, by going round the kinds of case.

use super::case_kinds::{CaseKind, every_tiny_case, length_limits, one_round};
use super::designed_board::BoardDesign;
use super::largest_tile::case_with_largest_tile;
use super::lay_out::case_that_swipes;
use super::random_board::scatter_words;
use super::random_case::CaseMaker;
use super::search_board::spread_out;
use super::single_solution::{self, SingleSolution};
use super::sizes::{Sides, least_roomy, nearest_size};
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
        Rng::new(seed, u64::MAX).shuffle(&mut sizes);
        let least = least_roomy(&limits.size);
        let (roomy_sizes, small_sizes): (Vec<Sides>, Vec<Sides>) = sizes
            .into_iter()
            .partition(|&(rows, columns)| rows >= least.0 && columns >= least.1);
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
        match *position.kind {
            CaseKind::Designed(ref design, direction, size) => {
                // The very first case also reaches the largest size and length.
                let is_first = position.number == 0;
                let size = if is_first {
                    maker.limits.size.largest()
                } else {
                    size.unwrap_or(roomy_size)
                };
                let length = if is_first || matches!(design, BoardDesign::Largest) {
                    length_limits(maker.format).1
                } else if matches!(design, BoardDesign::OtherPatterns(_)) {
                    length
                } else {
                    clearest_length(maker.format)
                };
                case_of_design(maker, design, direction, size, length)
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
