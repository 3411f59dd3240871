//! Mirroring a case, so that what went wrong in one direction can be tried in another.

use crate::board::{Board, Cell, Direction, Operation};
use crate::judge::generate::Replay;

/// The replay whose swipes toward `from` go toward `to`. Only a square board can change axes.
pub(super) fn mirrored(replay: &Replay, from: Direction, to: Direction) -> Option<Replay> {
    let (rows, columns) = (replay.start.rows(), replay.start.columns());
    let changes_axis = from.is_horizontal() != to.is_horizontal();
    if changes_axis && rows != columns {
        return None;
    }
    let transposed = |direction| match direction {
        _ if !changes_axis => direction,
        Direction::Left => Direction::Up,
        Direction::Up => Direction::Left,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Right,
    };
    let flips = transposed(from) != to;
    let direction = |direction| match transposed(direction) {
        own if !flips || own.is_horizontal() != to.is_horizontal() => own,
        own if own == to => transposed(from),
        _ => to,
    };
    let cell = |cell: Cell| {
        let (row, column) = (cell.row(), cell.column());
        let (row, column) = if changes_axis { (column, row) } else { (row, column) };
        match (flips, to.is_horizontal()) {
            (false, _) => Cell::new(row, column),
            (true, true) => Cell::new(row, columns + 1 - column),
            (true, false) => Cell::new(rows + 1 - row, column),
        }
    };
    let mut start = Board::empty(rows, columns);
    for (own, tile) in replay.start.cells() {
        *start.get_mut(cell(own))? = tile;
    }
    let operations = replay.operations.iter().map(|&operation| match operation {
        Operation::Swipe(own) => Operation::Swipe(direction(own)),
        Operation::Put(own, tile) => Operation::Put(cell(own), tile),
    });
    Some(Replay { start, operations: operations.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Tile;

    #[test]
    fn a_mirrored_case_ends_on_the_mirrored_board() {
        let start = Board::from_rows(&[[2, 2, 4], [0, 8, 2], [16, 0, 2]]).unwrap();
        let put = Operation::Put(Cell::new(1, 3), Tile::with_bits(7));
        for (from, to) in
            Direction::ALL.into_iter().flat_map(|from| Direction::ALL.map(|to| (from, to)))
        {
            let swipes = Direction::ALL.map(Operation::Swipe);
            let operations = [&[put], &swipes[1..], &[put, Operation::Swipe(from)]].concat();
            let replay = Replay { start: start.clone(), operations };
            let end = Replay { start: replay.end().board, operations: Vec::new() };
            let image = mirrored(&replay, from, to).unwrap();
            assert_eq!(image.operations.last(), Some(&Operation::Swipe(to)));
            assert_eq!(image.end().board, mirrored(&end, from, to).unwrap().start);
        }
    }
}
