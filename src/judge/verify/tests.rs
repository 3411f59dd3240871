mod logs;
mod play;
mod styles;

use super::moves::swiped;
use super::*;
use crate::board::{Board, Direction, Tile};
use crate::judge::bugs::WrongSlide;
use crate::random::Rng;

fn listing_everything() -> CheckOptions {
    CheckOptions {
        lists_wrong_moves: true,
        writes_script: true,
        ..CheckOptions::default()
    }
}

fn names<'a>(findings: impl IntoIterator<Item = &'a GameFinding>) -> Vec<&'static str> {
    let findings = findings.into_iter();
    findings.map(|finding| finding.explanation.name).collect()
}

fn with_new_tile(mut board: Board, rng: &mut Rng) -> Board {
    if let Some(cell) = rng.pick(&board.empty_cells()) {
        let value = if rng.one_in(10) { 4 } else { 2 };
        *board.get_mut(cell).unwrap() = Tile::new(value).unwrap();
    }
    board
}

fn start_board(rows: usize, columns: usize, rng: &mut Rng) -> Board {
    with_new_tile(with_new_tile(Board::empty(rows, columns), rng), rng)
}

/// The boards of a game with random swipes.
fn game(rows: usize, columns: usize, slide: Option<WrongSlide>, seed: u64) -> Vec<Board> {
    let rng = &mut Rng::new(seed, 0);
    let mut boards = vec![start_board(rows, columns, rng)];
    for _ in 0..150 {
        let board = boards.last().unwrap();
        let direction = rng.pick(&Direction::ALL).unwrap();
        let after = match slide {
            Some(slide) => slide.swiped(board, direction),
            None => swiped(board, direction),
        };
        if after != *board || board.can_move(direction) {
            boards.push(with_new_tile(after, rng));
        }
    }
    boards
}
