//! The boards that a search has found, each once, numbered in the order of finding.

use std::hash::BuildHasher;
use std::iter;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{BOARDS_BETWEEN_REPORTS, SearchError, fraction, report};
use crate::board::vector::Successors;
use crate::board::{Board, Direction, Tile};
use crate::progress::Progress;

/// The most memory that one search fills with boards.
pub(crate) const MAX_MEGABYTES: usize = 800;

/// The bytes that a board takes besides its cells: its link, and its share of the table as that grows.
const OVERHEAD: usize = 26;

/// A set of boards of one size. The start is number 0, and in a breadth-first search the boards of
/// each level have a range of numbers.
pub(super) struct SeenBoards {
    columns: usize,
    /// The number of cells in each board.
    cells: usize,
    /// The tiles' bytes, board after board. They may hold a tile above [`Tile::MAX`].
    bytes: Vec<u8>,
    /// How each board but the start was first reached.
    links: Vec<Link>,
    /// Each board's number, under the hash of its bytes.
    numbers: HashTable<u32>,
    /// How many boards fit in the memory limit.
    capacity: usize,
    successors: Box<Successors>,
}

struct Link {
    parent: u32,
    swipe: Direction,
}

impl SeenBoards {
    pub fn new(start: &Board, megabytes: usize) -> Self {
        let bytes: Vec<_> = start.tiles.iter().map(|tile| tile.0).collect();
        let mut numbers = HashTable::new();
        numbers.insert_unique(hash(&bytes), 0, |_| unreachable!("the table is empty"));
        Self {
            columns: start.columns,
            cells: bytes.len(),
            capacity: megabytes * 1_000_000 / (bytes.len() + OVERHEAD),
            bytes,
            links: Vec::new(),
            numbers,
            successors: Box::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// How much of the memory limit is used. The divisor is never 0, even if no board fits.
    pub fn fullness(&self) -> f64 {
        fraction(self.len(), self.capacity + 1)
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        nth_board(&self.bytes, self.cells, number)
    }

    /// The byte of a board's largest tile.
    pub fn largest(&self, number: usize) -> u8 {
        self.bytes(number)
            .iter()
            .fold(0, |largest, &byte| largest.max(byte))
    }

    pub fn has_overflowed(&self, number: usize) -> bool {
        self.largest(number) > Tile::MAX.0
    }

    /// Writes a board over one of the same size.
    pub fn copy_to(&self, number: usize, board: &mut Board) {
        for (tile, &byte) in iter::zip(&mut board.tiles, self.bytes(number)) {
            *tile = Tile(byte);
        }
    }

    /// Adds the new boards that one swipe makes of this one, in the order L, R, U, D, and gives
    /// their numbers.
    pub fn expand(
        &mut self,
        parent: usize,
        progress: Progress,
    ) -> Result<Range<usize>, SearchError> {
        let first = self.len();
        if first + Direction::ALL.len() > self.capacity {
            return Err(SearchError::Limit {
                boards: first,
                swipes: self.path(parent).len(),
            });
        }
        if parent.is_multiple_of(BOARDS_BETWEEN_REPORTS) {
            report(progress, self.fullness())?;
        }
        self.add_children(parent);
        Ok(first..self.len())
    }

    /// Adds the boards after `L`, `R`, `U` and `D` if they are new, and gives the numbers of all four.
    pub fn add_children(&mut self, parent: usize) -> [u32; 4] {
        let cells = self.cells;
        let parent_bytes = nth_board(&self.bytes, cells, parent);
        let children = self.successors.of(parent_bytes, self.columns);
        let mut numbers = [0; 4];
        for (swipe, child) in iter::zip(Direction::ALL, children) {
            let new_number = to_u32(self.numbers.len());
            let entry = self.numbers.entry(
                hash(child),
                |&old| nth_board(&self.bytes, cells, old as usize) == child,
                |&old| hash(nth_board(&self.bytes, cells, old as usize)),
            );
            let number = *entry.or_insert(new_number).get();
            if number == new_number {
                self.bytes.extend_from_slice(child);
                let parent = to_u32(parent);
                self.links.push(Link { parent, swipe });
            }
            numbers[swipe as usize] = number;
        }
        numbers
    }

    /// The swipes that first led to a board.
    pub fn path(&self, mut number: usize) -> Vec<Direction> {
        let mut path = Vec::new();
        while number > 0 {
            let link = &self.links[number - 1];
            path.push(link.swipe);
            number = link.parent as usize;
        }
        path.reverse();
        path
    }
}

fn nth_board(bytes: &[u8], cells: usize, number: usize) -> &[u8] {
    &bytes[number * cells..][..cells]
}

fn to_u32(number: usize) -> u32 {
    u32::try_from(number).expect("the capacity is far below 2^32")
}

fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}
