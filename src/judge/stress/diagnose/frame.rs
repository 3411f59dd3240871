//! What a solution does besides swiping: its start board, its `P`, and which operations it reads.

use std::collections::HashMap;

use super::observation::Observation;
use super::reader::Sample;
use crate::board::{Board, Cell, Game, Operation, Tile};
use crate::judge::bugs::WrongRule;
use crate::judge::bugs::{PutRule, Rules, SwipeRule};
use crate::judge::case::Replay;
use crate::judge::stress::printed::{Printed, PrintedNumber, as_tile};
use crate::judge::stress::record::KEPT_REPEATS;

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Frame {
    /// The board that the solution starts from, if it is not the case's.
    pub start: Option<Board>,
    pub ends: Ends,
    pub put: PutRule,
}

/// What becomes of the operations at the two ends of an input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Ends {
    #[default]
    Right,
    LastIgnored(usize),
    FirstIgnored,
    LastRepeated,
}

/// A cell, what it should hold, and what was printed.
pub(super) type Difference = (Cell, PrintedNumber, PrintedNumber);

impl Frame {
    /// The frames that explain every sample without a swipe, from the fewest mistakes.
    pub fn fitting(samples: &[Sample], varies_start: bool) -> Vec<Self> {
        let mut starts = vec![None];
        starts.extend(printed_start(samples).filter(|_| !varies_start).map(Some));
        let mut all_ends = vec![Ends::Right];
        // With one operation, these could not be told from a swipe that is wrong.
        if samples
            .iter()
            .any(|sample| sample.replay.operations.len() > 2)
        {
            all_ends.extend((1..KEPT_REPEATS).map(Ends::LastIgnored));
            all_ends.extend([Ends::FirstIgnored, Ends::LastRepeated]);
        }
        let mut frames = Vec::new();
        for start in starts {
            for &ends in &all_ends {
                let puts = [PutRule::default()].into_iter().chain(PutRule::WRONG);
                frames.extend(puts.map(|put| Self {
                    start: start.clone(),
                    ends,
                    put,
                }));
            }
        }
        frames.retain(|frame| {
            without_swipes(samples).all(|it| frame.explains(Rules::correct().swipes, it))
        });
        frames.sort_by_key(|frame| {
            let others = [frame.start.is_some(), frame.ends != Ends::Right];
            frame.put.bugs().len() + others.into_iter().filter(|&is_wrong| is_wrong).count()
        });
        frames
    }

    /// Whether a solution with this frame and these swipes prints what the sample has, if anything.
    pub fn explains(
        &self,
        swipes: [SwipeRule; 4],
        Sample {
            replay, outcome, ..
        }: &Sample,
    ) -> bool {
        let Ok(printed) = outcome else { return true };
        let operations = self.operations(replay);
        let again = operations
            .last()
            .filter(|_| self.ends == Ends::LastRepeated);
        let game = self.play(
            swipes,
            self.start_of(replay),
            operations.iter().chain(again),
        );
        game.is_some_and(|game| printed.shows(&game))
    }

    /// The last swipe of each sample whose board before it is known: no other swipe led there, or
    /// another sample shows what the solution made of those that did.
    pub fn observations(&self, samples: &[Sample]) -> Vec<Observation> {
        let shown = samples.iter().filter_map(
            |Sample {
                 replay, outcome, ..
             }| {
                Some((
                    (&replay.start, self.operations(replay)),
                    outcome.as_ref().ok()?,
                ))
            },
        );
        let shown: HashMap<_, &Printed> = shown.collect();
        let observe = |Sample {
                           replay, outcome, ..
                       }: &Sample| {
            let (&Operation::Swipe(direction), earlier) = self.operations(replay).split_last()?
            else {
                return None;
            };
            let played = earlier
                .iter()
                .rposition(|it| it.is_swipe())
                .map_or(0, |index| index + 1);
            let board_after = |length: usize| {
                let printed = shown.get(&(&replay.start, &earlier[..length]))?;
                Some((printed.board(replay.start.columns())?, length))
            };
            let (board, done) = match played {
                0 => (self.start_of(replay).clone(), 0),
                _ => board_after(earlier.len()).or_else(|| board_after(played))?,
            };
            let before = self
                .play(Rules::correct().swipes, &board, &earlier[done..])?
                .board;
            let (outcome, history) = (outcome.clone(), earlier[..played].to_vec());
            Some(Observation {
                before,
                direction,
                outcome,
                history,
            })
        };
        samples
            .iter()
            .filter(|_| self.ends != Ends::LastRepeated)
            .filter_map(observe)
            .collect()
    }

    fn start_of<'a>(&'a self, replay: &'a Replay) -> &'a Board {
        self.start.as_ref().unwrap_or(&replay.start)
    }

    /// The operations that the solution carries out.
    fn operations<'a>(&self, replay: &'a Replay) -> &'a [Operation] {
        let all = &replay.operations;
        match self.ends {
            Ends::Right | Ends::LastRepeated => all,
            Ends::FirstIgnored => all.get(1..).unwrap_or_default(),
            Ends::LastIgnored(count) => &all[..all.len().saturating_sub(count)],
        }
    }

    fn play<'a>(
        &self,
        swipes: [SwipeRule; 4],
        start: &Board,
        operations: impl IntoIterator<Item = &'a Operation>,
    ) -> Option<Game> {
        let (rules, mut game) = (
            Rules {
                swipes,
                put: self.put,
            },
            Game::new(start.clone()),
        );
        operations
            .into_iter()
            .try_for_each(|&operation| rules.apply(&mut game, operation))
            .ok()?;
        Some(game)
    }

    /// The cells in which a sample without a swipe differs from what this frame gives.
    pub fn differences(
        &self,
        Sample {
            replay, outcome, ..
        }: &Sample,
    ) -> Option<Vec<Difference>> {
        let game = self.play(
            Rules::correct().swipes,
            self.start_of(replay),
            self.operations(replay),
        )?;
        let cells = game
            .board
            .cells()
            .zip(outcome.as_ref().ok()?.cells.as_ref()?);
        let all = cells.map(|((cell, tile), &printed)| (cell, tile.value().into(), printed));
        Some(
            all.filter(|(_, expected, printed)| expected != printed)
                .collect(),
        )
    }
}

pub(super) fn without_swipes(
    samples: &[Sample],
) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
    samples
        .iter()
        .filter(|sample| sample.replay.operations.iter().all(|it| it.is_put()))
}

/// The start board of the latest samples, and the cells that have one wrong value in every sample
/// from it that leaves them alone.
pub(super) fn start_differences(samples: &[Sample]) -> Option<(&Board, Vec<Difference>)> {
    let start = &without_swipes(samples).next_back()?.replay.start;
    let samples = without_swipes(samples).filter(|sample| sample.replay.start == *start);
    let difference = |(index, (cell, tile)): (usize, (Cell, Tile))| {
        let places = [cell, Cell::new(cell.column(), cell.row())];
        let is_set = |it: &Operation| matches!(it, Operation::Put(own, _) if places.contains(own));
        let unset = samples
            .clone()
            .filter(|sample| !sample.replay.operations.iter().any(is_set));
        let mut printed =
            unset.filter_map(|it| Some(it.outcome.as_ref().ok()?.cells.as_ref()?[index]));
        let (first, expected) = (printed.next()?, tile.value().into());
        (first != expected && printed.all(|other| other == first))
            .then_some((cell, expected, first))
    };
    let cells: Vec<_> = start.cells().enumerate().filter_map(difference).collect();
    (!cells.is_empty()).then_some((start, cells))
}

fn printed_start(samples: &[Sample]) -> Option<Board> {
    let (start, cells) = start_differences(samples)?;
    let mut start = start.clone();
    for (cell, _, printed) in cells {
        *start.get_mut(cell)? = as_tile(printed)?;
    }
    Some(start)
}
