//! House rules: the ways in which a game may differ from the original on purpose.

use std::collections::BTreeSet;

use super::moves::swiped;
use super::outcome::GameFinding;
use crate::board::{Board, Cell, Direction};
use crate::judge::diagnosis::Explanation;
use crate::language::diagnostic::wording::counted;
use crate::language::diagnostic::{Code, Diagnostic};

/// Each of the three tests of new tiles accuses the original at most once in 2^23 runs. That is less than
/// once in a million for all of them together.
const BITS_OF_EVIDENCE: usize = 23;
/// One new tile in ten is a 4, and 0.9^152 is less than 2^-23.
const TILES_WITHOUT_A_FOUR: usize = 152;

pub(super) enum HouseRule {
    Score {
        claim: &'static str,
        example: String,
    },
    NeverAFour {
        tiles: usize,
    },
    FirstEmptyCell,
    FixedOrderOfCells,
    StartTiles(usize),
    EndsAtTile(u64),
    NoSignOfGameOver,
}

impl HouseRule {
    pub fn warning(self) -> GameFinding {
        let explanation = self.explanation();
        let message = format!("the game has a house rule: {}", explanation.name);
        GameFinding::once(explanation, Diagnostic::new(Code::HouseRule, message))
    }

    fn explanation(self) -> Explanation {
        const RANDOM_CELL: &str = "In the original, each empty cell is as likely as any other.";
        match self {
            Self::Score { claim, example } => Explanation::new(
                "other-score-rule",
                claim,
                "In the original, each merge gains the value of the tile that it makes.",
            )
            .with_example(example),
            Self::NeverAFour { tiles } => Explanation::new(
                "never-a-4",
                format!("All {tiles} new tiles are 2s"),
                "In the original, one new tile in ten is a 4.",
            ),
            Self::FirstEmptyCell => Explanation::new(
                "fixed-new-tile",
                "A new tile always appears in the first empty cell",
                RANDOM_CELL,
            ),
            Self::FixedOrderOfCells => Explanation::new(
                "fixed-new-tile",
                "New tiles take the empty cells in a fixed order",
                RANDOM_CELL,
            ),
            Self::StartTiles(count) => Explanation::new(
                "start-tiles",
                format!("The game starts with {}", counted(count, "tile")),
                "The original starts with two, in different cells.",
            ),
            Self::EndsAtTile(tile) => Explanation::new(
                "early-win",
                format!("The game ends whenever it makes the tile {tile}"),
                "The original is won at 2048.",
            ),
            Self::NoSignOfGameOver => Explanation::new(
                "no-game-over",
                "When no swipe is possible, the game neither ends nor says anything new",
                "The original then says that the game is over.",
            ),
        }
    }
}

/// The values and places of a game's new tiles.
#[derive(Default)]
pub(super) struct NewTiles {
    twos: usize,
    has_four: bool,
    placement: Placement,
    /// How unlikely the places so far are by chance: at most one in 2 to this power.
    bits: usize,
    cell_count: usize,
}

enum Placement {
    /// No cell has been both preferred to another and passed over for it.
    Ordered {
        /// Pairs of a cell that got a tile and a cell that stayed empty.
        preferences: BTreeSet<(Cell, Cell)>,
        is_first_empty: bool,
    },
    Varied,
}

impl Default for Placement {
    fn default() -> Self {
        Self::Ordered {
            preferences: BTreeSet::new(),
            is_first_empty: true,
        }
    }
}

impl NewTiles {
    /// Takes a legal move, with all the swipes that can give it.
    pub fn add(&mut self, before: &Board, directions: &[Direction], after: &Board) {
        if before == after {
            return;
        }
        if after.sum() - before.sum() == 4 {
            self.has_four = true;
        } else {
            self.twos += 1;
        }
        if let [direction] = directions
            && matches!(self.placement, Placement::Ordered { .. })
        {
            self.add_place(&swiped(before, *direction), after);
        }
    }

    fn add_place(&mut self, without_tile: &Board, with_tile: &Board) {
        /// The pairs of cells of a larger board would take too much memory.
        const MAX_CELLS: usize = 256;
        let empty_cells = without_tile.empty_cells();
        let chosen = without_tile.differences(with_tile)[0];
        self.cell_count = without_tile.cell_count();
        self.bits += empty_cells.len().ilog2() as usize;
        let Placement::Ordered {
            preferences,
            is_first_empty,
        } = &mut self.placement
        else {
            return;
        };
        *is_first_empty &= chosen == empty_cells[0];
        let mut is_contradicted = self.cell_count > MAX_CELLS;
        for other in with_tile.empty_cells() {
            is_contradicted |= preferences.contains(&(other, chosen));
            preferences.insert((chosen, other));
        }
        if is_contradicted {
            self.placement = Placement::Varied;
        }
    }

    /// Whether enough tiles have been seen to tell if there is ever a 4.
    pub fn are_values_known(&self) -> bool {
        self.has_four || self.twos >= TILES_WITHOUT_A_FOUR
    }

    pub fn house_rules(&self) -> Vec<HouseRule> {
        let mut rules = Vec::new();
        if !self.has_four && self.twos >= TILES_WITHOUT_A_FOUR {
            rules.push(HouseRule::NeverAFour { tiles: self.twos });
        }
        if let Placement::Ordered { is_first_empty, .. } = self.placement {
            // Chance could fit any order of the cells. There are at most 2^pairs orders, so an
            // unknown order needs one more bit of evidence for each pair.
            let pairs_of_cells = self.cell_count * self.cell_count.saturating_sub(1) / 2;
            if is_first_empty && self.bits >= BITS_OF_EVIDENCE {
                rules.push(HouseRule::FirstEmptyCell);
            } else if self.bits >= BITS_OF_EVIDENCE + pairs_of_cells {
                rules.push(HouseRule::FixedOrderOfCells);
            }
        }
        rules
    }
}
