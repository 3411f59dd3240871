//! Ways to bring a solution to a chosen board.

use crate::board::{Board, Direction, Game, Operation, Tile};
use crate::judge::generate::{BoardPlan, Replay};
use crate::judge::stress::line::Lines;

#[derive(Clone)]
pub(super) enum Setup {
    /// The input holds the board.
    Given,
    /// A `P` for each cell, with `P r c 0` to empty one.
    Puts {
        start: Board,
        /// Whether the cells that start empty are sure to be so.
        trusts_start: bool,
    },
    /// Play that merges all tiles into a corner, and then a `P` for each tile. This needs no
    /// `P r c 0`, but reaches only boards with a tile in a corner.
    Clearing(Vec<Replay>),
}

impl Setup {
    pub fn clearing(plan: &BoardPlan, swipes: &[Direction]) -> Self {
        let choices = |horizontal: bool| {
            let own = swipes.iter().copied().filter(|&swipe| swipe.is_horizontal() == horizontal);
            let own: Vec<_> = own.map(Some).collect();
            if own.is_empty() { vec![None] } else { own }
        };
        let corners = choices(true).into_iter().flat_map(|across| {
            choices(false)
                .into_iter()
                .map(move |along| across.into_iter().chain(along).collect::<Vec<_>>())
        });
        Self::Clearing(corners.map(|corner| clear_toward(plan, &corner)).collect())
    }

    /// A replay that ends on the board.
    pub fn reach(&self, board: &Board) -> Option<Replay> {
        let put = |(cell, tile)| Operation::Put(cell, tile);
        match self {
            Self::Given => Some(Replay { start: board.clone(), operations: Vec::new() }),
            Self::Puts { start, .. } if start.size() != board.size() => None,
            Self::Puts { start, trusts_start } => {
                let is_done = |cell, tile: Tile| {
                    *trusts_start && tile.is_empty() && start.get(cell) == Some(tile)
                };
                let cells = board.cells().filter(|&(cell, tile)| !is_done(cell, tile));
                Some(Replay { start: start.clone(), operations: cells.map(put).collect() })
            }
            Self::Clearing(clearings) => clearings.iter().find_map(|clearing| {
                let left = clearing.end().board;
                let is_covered = |(cell, tile): (_, Tile)| {
                    tile.is_empty() || board.get(cell) != Some(Tile::EMPTY)
                };
                (left.size() == board.size() && left.cells().all(is_covered)).then(|| {
                    let mut replay = clearing.clone();
                    replay
                        .operations
                        .extend(board.cells().filter(|(_, tile)| !tile.is_empty()).map(put));
                    replay
                })
            }),
        }
    }

    /// A replay that ends on a board with the same lines, perhaps in another order.
    pub fn reach_lines(&self, board: &Board, direction: Direction) -> Option<Replay> {
        let lines = Lines::of(board, direction);
        let mut content = lines.split(board);
        (0..lines.count()).find_map(|_| {
            let replay = self.reach(&lines.join(&content));
            content.rotate_left(1);
            replay
        })
    }
}

/// Makes all tiles equal and swipes, until no more of them merge.
fn clear_toward(plan: &BoardPlan, corner: &[Direction]) -> Replay {
    let smallest = Tile::with_bits(2).min(plan.max_tile);
    let (mut game, mut operations) = (Game::new(plan.start.clone()), Vec::new());
    loop {
        let before = game.board.empty_cells();
        for &direction in corner {
            let others =
                game.board.cells().filter(|&(_, tile)| !tile.is_empty() && tile != smallest);
            let round = others.map(|(cell, _)| Operation::Put(cell, smallest));
            let round: Vec<_> = round.chain([Operation::Swipe(direction)]).collect();
            game.apply_all(&round).expect("the cells are on the board, and the tiles are small");
            operations.extend(round);
        }
        if game.board.empty_cells() == before {
            return Replay { start: plan.start.clone(), operations };
        }
    }
}

pub(super) fn then_swipe(mut replay: Replay, direction: Direction) -> Replay {
    replay.operations.push(Operation::Swipe(direction));
    replay
}
