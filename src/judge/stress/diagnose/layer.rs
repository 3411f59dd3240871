//! Bringing a solution to a chosen board, working around what is known to be wrong with it.

use super::frame::{Ends, Frame};
use super::line::Lines;
use super::observation::SeenLine;
use super::reader::Reader;
use crate::board::Direction::{self, Down, Left, Right, Up};
use crate::board::{Board, Game, Operation, Tile};
use crate::judge::case::{Case, Replay};
use crate::judge::format::{BoardFormat, Format};
use crate::judge::generate::clear;
use crate::judge::stress::runner::Runner;
use crate::language::diagnostic::Diagnostic;

pub(super) struct Layer<'a> {
    format: &'a Format,
    start: &'a Board,
    frame: &'a Frame,
    /// Where the input has no board: plays, each with the board that the solution makes of it.
    /// `P`s then lay out a probe, but cannot empty a cell, so the plays merge all tiles into a corner.
    bases: Vec<(Vec<Operation>, Board)>,
}

impl<'a> Layer<'a> {
    pub fn new<'r: 'a>(
        runner: &mut Runner<'r>,
        reader: &Reader,
        limits: &'a BoardFormat,
        frame: &'a Frame,
    ) -> Result<Self, Diagnostic> {
        let format = runner.format;
        let mut layer = Self {
            format,
            start: &limits.start,
            frame,
            bases: Vec::new(),
        };
        if format.varies_start() {
            return Ok(layer);
        }
        let start = frame.start.as_ref().unwrap_or(&limits.start);
        layer.bases.push((Vec::new(), start.clone()));
        if start.max() == 0 || !reader.answer.has_board() {
            return Ok(layer);
        }
        let corners = [[Left, Up], [Left, Down], [Right, Up], [Right, Down]];
        let plays = corners.into_iter().filter_map(|[one, other]| {
            let allowed = |own, other| {
                if format.swipes.contains(&own) {
                    own
                } else {
                    other
                }
            };
            let swipes = [allowed(one, other), allowed(other, one)];
            let (play, _) = clear(Game::new(start.clone()), swipes, limits.min_tile())?;
            let replay = layer.aimed(limits.start.clone(), play.clone());
            Some((play, runner.padded(&Case::Board(replay))?))
        });
        let (plays, cases): (Vec<_>, Vec<_>) = plays.unzip();
        let mut plays = plays.into_iter();
        runner.each(cases.into_iter(), |trial| {
            let sample = reader.samples(std::slice::from_ref(trial)).pop();
            let board = sample.and_then(|sample| sample.outcome.ok()?.board(start.columns()));
            layer.bases.extend(plays.next().zip(board));
            true
        })?;
        Ok(layer)
    }

    /// Whether nearly every board can be laid out.
    pub fn reaches_all(&self) -> bool {
        let is_nearly_empty = self.bases.iter().any(|(_, board)| board.tile_count() <= 1);
        self.bases.is_empty() || (is_nearly_empty && !self.frame.put.keeps_tile)
    }

    /// The line by itself, also with its tiles halved until one is 2, and then in every row or
    /// column after each of the plays.
    pub fn isolating(&self, line: &SeenLine, direction: Direction) -> Vec<Replay> {
        let lines = Lines::of(&line.observation.before, direction);
        let alone = lines.alone(&line.tiles, line.index.min(lines.count() - 1));
        let bits = line
            .tiles
            .iter()
            .map(|tile| tile.bits())
            .filter(|&bits| bits > 0);
        let halvings = bits.min().unwrap_or(0).saturating_sub(2);
        let lowered = alone.mapped(|tile| Tile::with_bits(tile.bits().saturating_sub(halvings)));
        let boards = [alone].into_iter().chain((halvings > 0).then_some(lowered));
        let mut replays: Vec<_> = boards
            .filter_map(|it| self.replays(&it, direction).into_iter().next())
            .collect();
        if line.actual.is_some() {
            let everywhere = lines.join(&vec![line.tiles.clone(); lines.count()]);
            replays.extend(self.replays(&everywhere, direction));
        }
        replays
    }

    /// The ways to swipe a board, from the one that leaves the fewest other tiles on it.
    pub fn replays(&self, board: &Board, direction: Direction) -> Vec<Replay> {
        let swipe = Operation::Swipe(direction);
        if self.format.varies_start() {
            return vec![self.aimed(board.clone(), vec![swipe])];
        }
        let mut bases: Vec<_> = self
            .bases
            .iter()
            .filter(|it| it.1.size_label() == board.size_label())
            .collect();
        bases.sort_by_key(|(_, base)| {
            let left = base.cells().zip(board.cells());
            left.filter(|((_, held), (_, wanted))| wanted.is_empty() && !held.is_empty())
                .count()
        });
        let replay = |(play, base): &(Vec<_>, Board)| {
            let new = board
                .cells()
                .filter(|&(cell, it)| !it.is_empty() && base.get(cell) != Some(it));
            let puts = new.map(|(cell, tile)| Operation::Put(cell, tile));
            let operations = play.iter().copied().chain(puts).chain([swipe]).collect();
            self.aimed(self.start.clone(), operations)
        };
        bases.into_iter().map(replay).collect()
    }

    /// The replay that makes the solution carry out just these operations.
    fn aimed(&self, start: Board, mut operations: Vec<Operation>) -> Replay {
        for operation in &mut operations {
            if let Operation::Put(cell, _) = operation {
                *cell = self.frame.put.target(*cell);
            }
        }
        let mut replay = Replay { start, operations };
        let spare = self.format.padding(&replay);
        match self.frame.ends {
            Ends::FirstIgnored => replay.operations.insert(0, spare),
            Ends::LastIgnored(count) => replay.operations.extend(vec![spare; count]),
            Ends::Right | Ends::LastRepeated => {}
        }
        replay
    }
}
