//! Programs that work only on boards of some sizes.

use std::collections::HashSet;

use super::attempt::Verdict;
use super::observation::CaseOutput;
use crate::judge::format::{Format, Puzzle};

/// So many boards of a kind must pass before the program is said to be right on that kind.
const ENOUGH_BOARDS: usize = 8;
/// A wrong swipe may need a line as long as this to show, so only longer ones count as large.
const LONGEST_SMALL_SIDE: usize = 8;

/// The boards on which a program is right.
#[derive(Clone, Copy)]
pub(crate) enum RightSizes {
    One {
        rows: usize,
        columns: usize,
    },
    Squares,
    /// Those whose sides are shorter than this.
    Below(usize),
}

struct TriedBoard {
    rows: usize,
    columns: usize,
    verdict: Verdict,
}

pub(super) fn find(format: &Format, outputs: &[CaseOutput]) -> Option<RightSizes> {
    let Puzzle::Board(limits) = &format.puzzle else {
        return None;
    };
    let mut boards = Vec::new();
    for output in outputs {
        // A program that is only too slow for large boards would get false advice about its arrays.
        if output.verdict == Verdict::Timeout {
            return None;
        }
        let start = &output.replay()?.start;
        boards.push(TriedBoard {
            rows: start.rows(),
            columns: start.columns(),
            verdict: output.verdict,
        });
    }
    one_size(&boards, limits.size.usual())
        .or_else(|| squares(&boards))
        .or_else(|| below_a_side(&boards))
}

fn one_size(boards: &[TriedBoard], usual: (usize, usize)) -> Option<RightSizes> {
    let failed_sizes: HashSet<_> = boards
        .iter()
        .filter(|board| !board.is_right())
        .map(TriedBoard::size)
        .collect();
    // In a batch, an output that is too long may start like the answer by chance.
    let other_passes = boards
        .iter()
        .filter(|board| board.size() != usual && !failed_sizes.contains(&board.size()))
        .count();
    let fails_others = failed_sizes.len() > 1 && other_passes < ENOUGH_BOARDS / 2;
    if !fails_others || !passes_all(boards, |board| board.size() == usual) {
        return None;
    }
    let (rows, columns) = usual;
    Some(RightSizes::One { rows, columns })
}

fn squares(boards: &[TriedBoard]) -> Option<RightSizes> {
    let squares = boards.iter().filter(|board| board.is_square());
    let longest_square = squares.map(TriedBoard::side).max()?;
    // The failure must not be one that only needs a longer line than any square had.
    let fails_for_shape = boards
        .iter()
        .any(|board| !board.is_right() && board.side() <= longest_square);
    if fails_for_shape && passes_all(boards, TriedBoard::is_square) {
        Some(RightSizes::Squares)
    } else {
        None
    }
}

/// Wrong answers count only if most large boards get one, since a rare wrong swipe needs room too.
fn below_a_side(boards: &[TriedBoard]) -> Option<RightSizes> {
    const USUAL_SIDE: usize = 4;
    let failed: Vec<_> = boards.iter().filter(|board| !board.is_right()).collect();
    let least = failed.iter().map(|board| board.side()).min()?;
    let large = boards.iter().filter(|board| board.side() >= least).count();
    let is_for_size = if failed.iter().all(|board| board.verdict.is_answer()) {
        least > LONGEST_SMALL_SIDE && 2 * failed.len() > large
    } else {
        least > USUAL_SIDE
    };
    if is_for_size && passes_all(boards, |board| board.side() < least) {
        Some(RightSizes::Below(least))
    } else {
        None
    }
}

/// Whether there are enough boards of a kind, and all of them pass.
fn passes_all(boards: &[TriedBoard], is_of_kind: impl Fn(&TriedBoard) -> bool) -> bool {
    let of_kind: Vec<_> = boards.iter().filter(|board| is_of_kind(board)).collect();
    of_kind.len() >= ENOUGH_BOARDS && of_kind.iter().all(|board| board.is_right())
}

impl TriedBoard {
    fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }

    fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    fn side(&self) -> usize {
        self.rows.max(self.columns)
    }

    fn is_square(&self) -> bool {
        self.rows == self.columns
    }
}
