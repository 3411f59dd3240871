//! The condition of `--until`.

use crate::board::{Game, Tile, search};
use crate::language::machine::Value;
use crate::language::syntax::{Condition, Query};
use crate::progress::unwatched;

pub(super) fn holds(condition: &Condition, game: &Game) -> bool {
    match condition.query {
        Query::Board => condition.holds(&Value::Board(game.board.clone())),
        _ => measure(&condition.query, game)
            .is_some_and(|number| condition.holds(&Value::Number(number.into()))),
    }
}

/// The value of a query whose answer is a number that depends on the game.
fn measure(query: &Query, game: &Game) -> Option<u128> {
    let board = &game.board;
    Some(match query {
        Query::Sum => board.sum(),
        Query::Max => board.max().into(),
        Query::Score => game.score,
        Query::Tiles => board.tile_count() as u128,
        Query::Moves => game.move_count() as u128,
        Query::Best(depth) => search::best(board, *depth, &mut unwatched).ok()?.value().into(),
        Query::Cell(place) => board.get(place.cell).map(Tile::value)?.into(),
        Query::Board | Query::Count(_) => return None,
    })
}
