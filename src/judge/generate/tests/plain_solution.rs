//! A solution as a contestant would write it in C, into which one slip can be put.
//!
//! Its board is a flat array with rows of 20. A read outside the array gives 0 and a write there is
//! lost, so no slip gives itself away by a crash.

use foldhash::HashSet;

use crate::board::{Board, Direction};

const WIDTH: isize = 20;
const CELLS: usize = 400;

type Cells = [u32; CELLS];

/// A number in the code of a swipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NumberInSwipe {
    FirstLine,
    EndOfLines,
    FirstPlace,
    EndOfPlaces,
    LineToRead,
    PlaceToRead,
    FirstFreePlace,
    PlaceOfMerge,
    PlaceOfTile,
    MergeFactor,
    Advance,
}

/// A condition in the code of a swipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ConditionInSwipe {
    IsEmpty,
    Merges,
    ClearsCell,
    MergedTileIsClosed,
    PlacedTileIsOpen,
    LineStartsClosed,
}

/// Where a slip in a swipe applies, as the code for a direction or a line is often a copy of its own.
#[derive(Clone, Copy, Debug)]
pub(super) enum Scope {
    Everywhere,
    Toward(Direction),
    FirstLine,
    LastLine,
}

/// The row or column that a loop over the whole board misses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Border {
    Top,
    Bottom,
    Left,
    Right,
}

#[derive(Clone, Debug)]
pub(super) enum Slip {
    None,
    OffBy(isize, NumberInSwipe, Scope),
    Always(bool, ConditionInSwipe, Scope),
    /// The last two tiles of a full line do not merge.
    MergeStopsShort(Scope),
    /// The last tile of a full line merges with the cell after it.
    MergesPastEdge(Scope),
    /// Tiles that are further apart than this do not merge.
    MergesWithin(isize, Scope),
    ArrayWidth(isize),
    /// The test of whether a swipe changed the board.
    ChangeSkips(Border),
    MaxSkips(Border),
    /// The largest tile is noted as tiles merge or are followed by another.
    MaxSkipsLastOfLine,
    DepthOffBy(isize),
    /// The search never plays any of these lists.
    NeverPlays(Vec<Vec<Direction>>),
    /// The search gives up after this many swipes in a row without a merge.
    GivesUpAfter(usize),
}

impl Slip {
    fn is_pruning(&self) -> bool {
        matches!(self, Self::NeverPlays(_) | Self::GivesUpAfter(_))
    }
}

#[derive(Default)]
struct SearchState {
    best: u32,
    /// The swipes that led to the current board.
    made: Vec<MadeSwipe>,
    /// Each board that has been searched, with the swipes that it had left.
    searched: HashSet<(Cells, usize)>,
}

/// The solution at work on a square board.
pub(super) struct PlainSolution<'a> {
    slip: &'a Slip,
    side: isize,
    start: Cells,
}

/// A swipe that the search has made.
struct MadeSwipe {
    direction: Direction,
    has_merged: bool,
}

impl<'a> PlainSolution<'a> {
    pub fn new(slip: &'a Slip, board: &Board) -> Self {
        let mut solution = Self {
            slip,
            side: board.rows().cast_signed(),
            start: [0; CELLS],
        };
        for (cell, tile) in board.cells() {
            let row = cell.row().cast_signed() - 1;
            let column = cell.column().cast_signed() - 1;
            let index = solution.index(row, column);
            write(&mut solution.start, index, tile.value().try_into().unwrap());
        }
        solution
    }

    /// The board after one swipe, in reading order.
    pub fn swiped(&self, direction: Direction) -> Vec<u64> {
        let mut cells = self.start;
        self.swipe(&mut cells, direction);
        if !self.has_changed(&self.start, &cells) {
            cells = self.start;
        }
        let indices = self.indices(None);
        indices.map(|index| read(&cells, index).into()).collect()
    }

    pub fn best(&self, mut depth: usize) -> u64 {
        if let Slip::DepthOffBy(error) = *self.slip {
            depth = depth.saturating_add_signed(error);
        }
        let mut state = SearchState::default();
        self.search(&self.start, depth, &mut state);
        state.best.into()
    }

    fn search(&self, cells: &Cells, depth: usize, state: &mut SearchState) {
        // Where the swipes so far decide what is pruned, a board must be searched each time.
        if !self.slip.is_pruning() && !state.searched.insert((*cells, depth)) {
            return;
        }
        state.best = state.best.max(self.max(cells));
        if depth == 0 {
            return;
        }
        for direction in Direction::ALL {
            let mut next = *cells;
            let merged = self.swipe(&mut next, direction);
            state.made.push(MadeSwipe {
                direction,
                has_merged: merged > 0,
            });
            if self.has_changed(cells, &next) && !self.is_pruned(&state.made) {
                if matches!(self.slip, Slip::MaxSkipsLastOfLine) {
                    state.best = state.best.max(merged);
                }
                self.search(&next, depth - 1, state);
            }
            state.made.pop();
        }
    }

    fn is_pruned(&self, made: &[MadeSwipe]) -> bool {
        match self.slip {
            Slip::NeverPlays(lists) => {
                let directions: Vec<_> = made.iter().map(|swipe| swipe.direction).collect();
                lists.iter().any(|list| directions.ends_with(list))
            }
            Slip::GivesUpAfter(limit) => {
                let in_vain = made.iter().rev().take_while(|swipe| !swipe.has_merged);
                in_vain.count() >= *limit
            }
            _ => false,
        }
    }

    /// Gives the largest tile that a merge made, or 0.
    fn swipe(&self, cells: &mut Cells, direction: Direction) -> u32 {
        use ConditionInSwipe as Condition;
        use NumberInSwipe as Number;
        let mut largest_merged = 0;
        let mut open_tile = 0;
        let first_line = self.in_line(direction, 0).number(Number::FirstLine, 0);
        let last = self.in_line(direction, self.side - 1);
        for line in first_line..last.number(Number::EndOfLines, self.side) {
            let code = self.in_line(direction, line);
            if code.condition(Condition::LineStartsClosed, true) {
                open_tile = 0;
            }
            let mut open_from = 0;
            let mut free = code.number(Number::FirstFreePlace, 0);
            let first_place = code.number(Number::FirstPlace, 0);
            for place in first_place..code.number(Number::EndOfPlaces, self.side) {
                let line_to_read = code.number(Number::LineToRead, line);
                let place_to_read = code.number(Number::PlaceToRead, place);
                let tile = read(
                    cells,
                    self.index_toward(direction, line_to_read, place_to_read),
                );
                if code.condition(Condition::IsEmpty, tile == 0) {
                    continue;
                }
                if code.condition(Condition::ClearsCell, true) {
                    write(cells, self.index_toward(direction, line, place), 0);
                }
                let is_missed = match *code.slip {
                    Slip::MergeStopsShort(_) => free == self.side - 1,
                    Slip::MergesWithin(reach, _) => place - open_from > reach,
                    _ => false,
                };
                if code.condition(Condition::Merges, tile == open_tile && !is_missed) {
                    let merged = tile * u32::try_from(code.number(Number::MergeFactor, 2)).unwrap();
                    let target = code.number(Number::PlaceOfMerge, free - 1);
                    write(cells, self.index_toward(direction, line, target), merged);
                    largest_merged = largest_merged.max(merged);
                    let is_closed = code.condition(Condition::MergedTileIsClosed, true);
                    open_tile = if is_closed { 0 } else { merged };
                } else {
                    let target = code.number(Number::PlaceOfTile, free);
                    write(cells, self.index_toward(direction, line, target), tile);
                    let is_open = code.condition(Condition::PlacedTileIsOpen, true);
                    open_tile = if is_open { tile } else { 0 };
                    open_from = place;
                    free += code.number(Number::Advance, 1);
                }
            }
            if matches!(code.slip, Slip::MergesPastEdge(_)) && free == self.side {
                let beyond = self.index_toward(direction, line, self.side);
                if open_tile > 0 && read(cells, beyond) == open_tile {
                    write(cells, beyond, 0);
                    write(
                        cells,
                        self.index_toward(direction, line, free - 1),
                        2 * open_tile,
                    );
                }
            }
        }
        largest_merged
    }

    /// The code that swipes one line, which has the slip only if the line is in its scope.
    fn in_line(&self, direction: Direction, line: isize) -> LineCode<'_> {
        let (Slip::OffBy(.., scope)
        | Slip::Always(.., scope)
        | Slip::MergeStopsShort(scope)
        | Slip::MergesPastEdge(scope)
        | Slip::MergesWithin(_, scope)) = *self.slip
        else {
            return LineCode { slip: &Slip::None };
        };
        let is_in_scope = match scope {
            Scope::Everywhere => true,
            Scope::Toward(wrong) => direction == wrong,
            Scope::FirstLine => line == 0,
            Scope::LastLine => line == self.side - 1,
        };
        let slip = if is_in_scope { self.slip } else { &Slip::None };
        LineCode { slip }
    }

    fn has_changed(&self, before: &Cells, after: &Cells) -> bool {
        let Slip::ChangeSkips(border) = *self.slip else {
            return before != after;
        };
        self.indices(Some(border))
            .any(|index| read(before, index) != read(after, index))
    }

    fn max(&self, cells: &Cells) -> u32 {
        let skipped = match *self.slip {
            Slip::MaxSkips(border) => Some(border),
            _ => None,
        };
        let mut tiles: Vec<u32> = self
            .indices(skipped)
            .map(|index| read(cells, index))
            .collect();
        if matches!(self.slip, Slip::MaxSkipsLastOfLine) {
            for row in tiles.chunks_mut(self.side.unsigned_abs()) {
                if let Some(last) = row.iter_mut().rfind(|tile| **tile > 0) {
                    *last = 0;
                }
            }
        }
        tiles.into_iter().max().unwrap_or(0)
    }

    /// The indices of the board's cells in reading order, perhaps without one border.
    fn indices(&self, skipped: Option<Border>) -> impl Iterator<Item = isize> {
        let [top, bottom, left, right] = [Border::Top, Border::Bottom, Border::Left, Border::Right]
            .map(|border| isize::from(skipped == Some(border)));
        (top..self.side - bottom).flat_map(move |row| {
            (left..self.side - right).map(move |column| self.index(row, column))
        })
    }

    fn index_toward(&self, direction: Direction, line: isize, place: isize) -> isize {
        match direction {
            Direction::Left => self.index(line, place),
            Direction::Right => self.index(line, self.side - 1 - place),
            Direction::Up => self.index(place, line),
            Direction::Down => self.index(self.side - 1 - place, line),
        }
    }

    fn index(&self, row: isize, column: isize) -> isize {
        match *self.slip {
            Slip::ArrayWidth(width) => row * width + column,
            _ => row * WIDTH + column,
        }
    }
}

struct LineCode<'a> {
    slip: &'a Slip,
}

impl LineCode<'_> {
    fn number(&self, name: NumberInSwipe, right: isize) -> isize {
        match *self.slip {
            Slip::OffBy(error, wrong, _) if wrong == name => right + error,
            _ => right,
        }
    }

    fn condition(&self, name: ConditionInSwipe, right: bool) -> bool {
        match *self.slip {
            Slip::Always(value, wrong, _) if wrong == name => value,
            _ => right,
        }
    }
}

fn read(cells: &Cells, index: isize) -> u32 {
    if index.cast_unsigned() < CELLS {
        cells[index.cast_unsigned()]
    } else {
        0
    }
}

fn write(cells: &mut Cells, index: isize, value: u32) {
    if index.cast_unsigned() < CELLS {
        cells[index.cast_unsigned()] = value;
    }
}
