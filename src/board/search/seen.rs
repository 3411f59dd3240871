//! The boards that a search has found, each once, numbered in the order of finding.

use std::hash::BuildHasher;
use std::iter;
use std::ops::Range;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::{SearchError, fraction, report};
use crate::board::vector::Successors;
use crate::board::{Board, Direction, Tile};
use crate::progress::Progress;

/// The most memory that one search fills with boards.
pub(crate) const MAX_MEGABYTES: usize = 800;

/// What a board takes besides its cells: its link, and its share of the table while that grows.
const OVERHEAD: usize = 26;

pub(super) struct SeenBoards {
    columns: usize,
    cells: usize,
    /// The tiles' bytes, board after board. They may hold a tile above [`Tile::MAX`].
    bytes: Vec<u8>,
    /// For each board but the first, the board and the swipe that first led to it.
    links: Vec<(u32, Direction)>,
    numbers: HashTable<u32>,
    capacity: usize,
    successors: Box<Successors>,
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

    /// How much of the memory limit is used.
    pub fn fullness(&self) -> f64 {
        fraction(self.len(), self.capacity + 1)
    }

    pub fn bytes(&self, number: usize) -> &[u8] {
        &self.bytes[number * self.cells..][..self.cells]
    }

    /// The byte of a board's largest tile.
    pub fn largest(&self, number: usize) -> u8 {
        self.bytes(number)
            .iter()
            .fold(0, |largest, &byte| largest.max(byte))
    }

    /// Writes a board over one of the same size.
    pub fn copy_to(&self, number: usize, board: &mut Board) {
        iter::zip(&mut board.tiles, self.bytes(number))
            .for_each(|(tile, &byte)| *tile = Tile(byte));
    }

    /// Adds the new boards that one swipe makes of this one, in the order L, R, U, D, and gives
    /// their numbers.
    pub fn expand(
        &mut self,
        parent: usize,
        progress: Progress,
    ) -> Result<Range<usize>, SearchError> {
        const BOARDS_BETWEEN_REPORTS: usize = 256;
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
        self.children(parent);
        Ok(first..self.len())
    }

    /// The numbers of the boards after `L`, `R`, `U` and `D`, which it adds if they are new.
    pub fn children(&mut self, parent: usize) -> [u32; 4] {
        let (cells, mut numbers) = (self.cells, [0; 4]);
        let narrow = |number| u32::try_from(number).expect("the capacity is far below 2^32");
        let children = self
            .successors
            .of(&self.bytes[parent * cells..][..cells], self.columns);
        for (direction, child) in iter::zip(Direction::ALL, children) {
            let stored = |&number: &u32| &self.bytes[number as usize * cells..][..cells];
            let next = narrow(self.numbers.len());
            let entry = self.numbers.entry(
                hash(child),
                |old| stored(old) == child,
                |old| hash(stored(old)),
            );
            numbers[direction as usize] = *entry.or_insert(next).get();
            if numbers[direction as usize] == next {
                self.bytes.extend_from_slice(child);
                self.links.push((narrow(parent), direction));
            }
        }
        numbers
    }

    /// The swipes that first led to a board.
    pub fn path(&self, number: usize) -> Vec<Direction> {
        let link = |number: usize| Some(self.links[number.checked_sub(1)?]);
        let links = iter::successors(link(number), |&(parent, _)| link(parent as usize));
        let mut path: Vec<_> = links.map(|(_, direction)| direction).collect();
        path.reverse();
        path
    }
}

fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}
