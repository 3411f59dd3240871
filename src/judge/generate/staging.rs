//! Making a case in which a chosen board is swiped.

use super::maker::Maker;
use super::play;
use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::case::Replay;

/// A case of this length, if the format has a way to the board. Where it can, the case ends with
/// the swipe, so that nothing hides its result.
pub(super) fn stage(
    maker: &mut Maker,
    target: Board,
    swipe: Direction,
    length: usize,
) -> Option<Replay> {
    let has_own_start = maker.format.varies_start();
    let can_end_with_it = maker.format.allows_puts() && !(maker.has_words() && has_own_start);
    if can_end_with_it && let Some(replay) = at_end(maker, &target, swipe, length) {
        return Some(replay);
    }
    let operations = vec![Operation::Swipe(swipe); length.min(1)];
    has_own_start.then(|| {
        play::swipe_on(
            maker,
            Replay {
                start: target,
                operations,
            },
            length,
        )
    })?
}

/// Ordinary play, which is then cleared away for a `P` onto each cell that has a tile.
fn at_end(maker: &mut Maker, target: &Board, swipe: Direction, length: usize) -> Option<Replay> {
    let Maker { format, board, .. } = *maker;
    let style = maker.style();
    // Clearing takes the standard rule, and with the laying about four operations for a cell.
    let reserved = if maker.has_words() {
        length
    } else {
        4 * target.cell_count() + 16
    };
    let start = board.start_of((target.rows(), target.columns()));
    let mut replay = play::ordinary(maker, style, &start, length.saturating_sub(reserved))?;
    let game = replay.end();

    let tiles: Vec<_> = target
        .cells()
        .filter(|(_, tile)| !tile.is_empty())
        .collect();
    let in_the_way = |left: &Board| {
        let cells = left.cells().filter(|(_, tile)| !tile.is_empty());
        cells
            .filter(|&(cell, _)| target.get(cell) == Some(Tile::EMPTY))
            .count()
    };
    let pairs = format
        .swipes
        .iter()
        .flat_map(|&first| format.swipes.iter().map(move |&it| [first, it]));
    let clearings = pairs.filter_map(|swipes| clear(game.clone(), swipes, board.min_tile()));
    let (clearing, _) = clearings.min_by_key(|(done, left)| (in_the_way(left), done.len()))?;
    replay.operations.extend(clearing);

    // The operations to spare go to a cell that is then set again.
    let spare = length.checked_sub(replay.operations.len() + tiles.len() + 1)?;
    let &(cell, _) = tiles.first()?;
    replay
        .operations
        .extend((0..spare).map(|_| Operation::Put(cell, maker.tile())));
    replay.operations.extend(
        tiles
            .into_iter()
            .map(|(cell, tile)| Operation::Put(cell, tile)),
    );
    replay.operations.push(Operation::Swipe(swipe));
    Some(replay)
}

/// Makes all tiles equal and swipes, until no more of them merge, since no `P` may empty a cell.
/// It gives the operations, and the board that they leave.
pub(crate) fn clear(
    mut game: Game,
    swipes: [Direction; 2],
    tile: Tile,
) -> Option<(Vec<Operation>, Board)> {
    let mut operations = Vec::new();
    loop {
        let (done, before) = (operations.len(), game.board.clone());
        for direction in swipes {
            let others = game
                .board
                .cells()
                .filter(|&(_, own)| !own.is_empty() && own != tile);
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
