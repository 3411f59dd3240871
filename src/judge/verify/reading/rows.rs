//! Which slots of a line are the cells of a row.

use super::slots::{Addressing, LineSlots, RowSlot};
use super::token::{LineTokenKind, TextToken};
use crate::board::Tile;

#[derive(Clone, PartialEq)]
pub(crate) struct RowFormat {
    pub addressing: Addressing,
    /// How many slots the line of a row has.
    pub slot_count: usize,
    /// The slot of the first cell.
    pub first: usize,
    /// 2 if a slot lies between two cells, as in `| 2 || 4 |`, and otherwise 1.
    pub step: usize,
    pub cell_count: usize,
    /// Whether the game writes 1 for the tile 2, 3 for 8, and so on.
    pub has_exponents: bool,
}

/// A line under one [`RowFormat`].
pub(crate) struct ReadLine {
    pub(super) content: LineContent,
    pub(super) has_words: bool,
}

pub(super) enum LineContent {
    Row(Vec<Tile>),
    /// A row with this number in it, which is no tile.
    BadRow(String),
    /// Tiles, but too many or too few for a row.
    Misshapen,
    Other,
}

impl ReadLine {
    pub(super) fn is_row(&self) -> bool {
        matches!(self.content, LineContent::Row(_) | LineContent::BadRow(_))
    }

    pub(super) fn has_tile(&self) -> bool {
        match &self.content {
            LineContent::Row(tiles) => tiles.iter().any(|tile| !tile.is_empty()),
            _ => false,
        }
    }
}

impl RowFormat {
    /// The slots that hold the cells.
    pub(super) fn addresses(&self) -> impl Iterator<Item = usize> {
        (self.first..).step_by(self.step).take(self.cell_count)
    }

    pub(super) fn read(&self, line: &LineSlots) -> ReadLine {
        let content = match self.row_slots(line) {
            Some(slots) => self.read_cells(slots),
            None if self.is_misshapen(line) => LineContent::Misshapen,
            None => LineContent::Other,
        };
        ReadLine {
            content,
            has_words: line.has_words(),
        }
    }

    /// The slots of a line that has the shape of a row, without those of a text beside it.
    fn row_slots<'a>(&self, line: &'a LineSlots<'a>) -> Option<&'a [RowSlot<'a>]> {
        let surplus = line.slots.len().checked_sub(self.slot_count)?;
        if surplus == 0 {
            return Some(&line.slots);
        }
        if let Addressing::Separator(_) = self.addressing {
            // A panel beside the board may have bars of its own.
            return match line.slots[self.slot_count - 1] {
                RowSlot::Number(_) => None,
                RowSlot::Empty | RowSlot::Text => Some(&line.slots),
            };
        }
        // A number next to a word may belong to it, as in `Score: 16  2 0 4` or `2 0 4  1 life`.
        let skipped = match (surplus, line.has_word_before, line.gap_to_word_after) {
            (1, false, Some(_)) | (1, true, Some(1)) => 0,
            (1, true, _) | (2, true, Some(_)) => 1,
            _ => return None,
        };
        Some(&line.slots[skipped..])
    }

    fn read_cells(&self, slots: &[RowSlot]) -> LineContent {
        let mut tiles = Vec::with_capacity(self.cell_count);
        let mut bad_number = None;
        for address in self.addresses() {
            match slots[address] {
                RowSlot::Empty => tiles.push(Tile::EMPTY),
                RowSlot::Number(token) => match self.tile(token) {
                    Some(tile) => tiles.push(tile),
                    None => bad_number = bad_number.or(Some(token.text)),
                },
                RowSlot::Text => return LineContent::Other,
            }
        }
        match bad_number {
            Some(number) => LineContent::BadRow(number.to_owned()),
            None => LineContent::Row(tiles),
        }
    }

    fn tile(&self, token: &TextToken) -> Option<Tile> {
        const MAX_EXPONENT: u64 = 62;
        if !self.has_exponents {
            return token.tile();
        }
        match token.kind {
            LineTokenKind::Number(0) => Some(Tile::EMPTY),
            LineTokenKind::Number(exponent @ 1..=MAX_EXPONENT) => Tile::new(1 << exponent),
            _ => None,
        }
    }

    /// Whether a line that is no row has enough tiles and empty cells to have been meant as one.
    fn is_misshapen(&self, line: &LineSlots) -> bool {
        const FEWEST_SLOTS: usize = 3;
        let slots = &line.slots;
        let has_enough =
            slots.len() >= FEWEST_SLOTS && (!line.has_words() || 2 * slots.len() > self.slot_count);
        has_enough
            && slots.iter().all(RowSlot::may_be_cell)
            && slots.iter().any(|slot| slot.number() > Some(0))
    }
}
