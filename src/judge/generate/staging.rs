//! Making a case in which a chosen board is swiped.

use super::play::{self, Player};
use super::rng::Rng;
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;
use crate::judge::format::{BoardFormat, Format, Style};

/// A case of this length, if the format has a way to the board. Where it can, the case ends with
/// the swipe, so that nothing hides its result.
pub(super) fn stage(
    format: &Format,
    board: &BoardFormat,
    target: Board,
    direction: Direction,
    length: usize,
    rng: &mut Rng,
) -> Option<Replay> {
    let can_end_with_it =
        format.allows_puts() && (format.tiles.is_none() || !format.varies_start());
    if can_end_with_it && let Some(replay) = at_end(format, board, &target, direction, length, rng)
    {
        return Some(replay);
    }
    if !format.varies_start() {
        return None;
    }
    let swipe = [Operation::Swipe(direction)].into_iter().take(length).collect();
    Player::resume(format, board, Replay { start: target, operations: swipe }, rng)?
        .play(Style::Swipes, length)
        .ok()
}

/// Ordinary play, which is then cleared away for a `P` onto each cell that has a tile.
fn at_end(
    format: &Format,
    board: &BoardFormat,
    target: &Board,
    direction: Direction,
    length: usize,
    rng: &mut Rng,
) -> Option<Replay> {
    let style = if board.style == Style::Mixed { rng.pick(&Style::MIXED)? } else { board.style };
    // Clearing takes the standard rule, and with the laying about four operations for a cell.
    let reserved = if format.tiles.is_some() { length } else { 4 * target.cells().count() + 16 };
    let start = board.start_of((target.rows(), target.columns()));
    let mut replay =
        play::ordinary(format, board, style, &start, length.saturating_sub(reserved), rng).ok()?;
    let game = replay.end();

    let tiles: Vec<_> = target.cells().filter(|(_, tile)| !tile.is_empty()).collect();
    let in_the_way = |left: &Board| {
        let cells = left.cells().filter(|(_, tile)| !tile.is_empty());
        cells.filter(|&(cell, _)| target.get(cell) == Some(Tile::EMPTY)).count()
    };
    let clearings =
        corners(&format.swipes).map(|corner| clear(game.clone(), &corner, board.min_tile()));
    let (clearing, _) = clearings.flatten().min_by_key(|(_, left)| in_the_way(left))?;
    replay.operations.extend(clearing);

    // The operations to spare go to a cell that is then set again.
    let spare = length.checked_sub(replay.operations.len() + tiles.len() + 1)?;
    let &(cell, _) = tiles.first()?;
    replay.operations.extend((0..spare).map(|_| Operation::Put(cell, rng.tile(board.max_tile))));
    replay.operations.extend(tiles.into_iter().map(|(cell, tile)| Operation::Put(cell, tile)));
    replay.operations.push(Operation::Swipe(direction));
    Some(replay)
}

/// The swipes toward each corner, or toward each edge if they are all across or all along.
fn corners(swipes: &[Direction]) -> impl Iterator<Item = [Direction; 2]> {
    let turns =
        |first: Direction, second: &Direction| first.is_horizontal() != second.is_horizontal();
    swipes.iter().flat_map(move |&first| {
        let mut seconds: Vec<_> =
            swipes.iter().copied().filter(|second| turns(first, second)).collect();
        if seconds.is_empty() {
            seconds.push(first);
        }
        seconds.into_iter().map(move |second| [first, second])
    })
}

/// Makes all tiles equal and swipes, until no more of them merge, since no `P` may empty a cell.
/// It gives the operations, and the board that they leave.
fn clear(mut game: Game, corner: &[Direction], tile: Tile) -> Option<(Vec<Operation>, Board)> {
    let mut operations = Vec::new();
    loop {
        let (done, before) = (operations.len(), game.board.clone());
        for &direction in corner {
            let others = game.board.cells().filter(|&(_, own)| !own.is_empty() && own != tile);
            let puts = others.map(|(cell, _)| Operation::Put(cell, tile));
            let step: Vec<_> = puts.chain([Operation::Swipe(direction)]).collect();
            game.apply_all(&step).ok()?;
            operations.extend(step);
        }
        if game.board.empty_cells() == before.empty_cells() {
            operations.truncate(done);
            return Some((operations, before));
        }
    }
}
