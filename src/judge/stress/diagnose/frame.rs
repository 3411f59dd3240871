//! What a solution does besides swiping: its start board, its `P`, and which operations it reads.

use std::collections::HashMap;

use super::reader::Sample;
use crate::board::{Board, Cell, Game, Operation, Tile};
use crate::judge::bugs::{PutRule, Rules, SwipeRule};
use crate::judge::case::Replay;
use crate::judge::stress::explanation::Explanation;
use crate::judge::stress::observation::Observation;
use crate::judge::stress::printed::{Printed, PrintedNumber, as_tile, cells_of};
use crate::judge::stress::runner::KEPT_REPEATS;
use crate::language::diagnostic::wording::joined;
use crate::language::machine::WrongRule;

const PUT_ADVICE: &str = "`P x y v` sets row x, column y to v. Rows and columns count from 1.";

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
type Difference = (Cell, PrintedNumber, PrintedNumber);

impl Frame {
    /// The frames that explain every sample without a swipe, from the fewest mistakes.
    pub fn fitting(samples: &[Sample], varies_start: bool) -> Vec<Self> {
        let mut starts = vec![None];
        starts.extend(printed_start(samples).filter(|_| !varies_start).map(Some));
        let mut all_ends = vec![Ends::Right];
        // With one operation, these could not be told from a swipe that is wrong.
        if samples.iter().any(|sample| sample.replay.operations.len() > 2) {
            all_ends.extend((1..KEPT_REPEATS).map(Ends::LastIgnored));
            all_ends.extend([Ends::FirstIgnored, Ends::LastRepeated]);
        }
        let mut frames = Vec::new();
        for start in starts {
            for &ends in &all_ends {
                let puts = [PutRule::default()].into_iter().chain(PutRule::WRONG);
                frames.extend(puts.map(|put| Self { start: start.clone(), ends, put }));
            }
        }
        frames.retain(|frame| frame.first_unexplained(samples).is_none());
        frames.sort_by_key(|frame| {
            let others = [frame.start.is_some(), frame.ends != Ends::Right];
            frame.put.bugs().count() + others.into_iter().filter(|&is_wrong| is_wrong).count()
        });
        frames
    }

    /// Whether a solution with this frame and these swipes prints what the sample has, if anything.
    pub fn explains(
        &self,
        swipes: [SwipeRule; 4],
        Sample { replay, outcome, .. }: &Sample,
    ) -> bool {
        let Ok(printed) = outcome else { return true };
        let operations = self.operations(replay);
        let again = operations.last().filter(|_| self.ends == Ends::LastRepeated);
        let game = self.play(swipes, self.start_of(replay), operations.iter().chain(again));
        game.is_some_and(|game| printed.shows(&game))
    }

    /// The last swipe of each sample whose board before it is known: no other swipe led there, or
    /// another sample shows what the solution made of those that did.
    pub fn observations(&self, samples: &[Sample]) -> Vec<Observation> {
        let shown = samples.iter().filter_map(|Sample { replay, outcome, .. }| {
            Some(((&replay.start, self.operations(replay)), outcome.as_ref().ok()?))
        });
        let shown: HashMap<_, &Printed> = shown.collect();
        let observe = |Sample { replay, outcome, .. }: &Sample| {
            let (&Operation::Swipe(direction), earlier) = self.operations(replay).split_last()?
            else {
                return None;
            };
            let played = earlier.iter().rposition(|it| it.is_swipe()).map_or(0, |index| index + 1);
            let board_after = |length: usize| {
                let printed = shown.get(&(&replay.start, &earlier[..length]))?;
                Some((printed.board(replay.start.columns())?, length))
            };
            let (board, done) = match played {
                0 => (self.start_of(replay).clone(), 0),
                _ => board_after(earlier.len()).or_else(|| board_after(played))?,
            };
            let before = self.play(Rules::correct().swipes, &board, &earlier[done..])?.board;
            let (outcome, history) = (outcome.clone(), earlier[..played].to_vec());
            Some(Observation { before, direction, outcome, history })
        };
        samples.iter().filter(|_| self.ends != Ends::LastRepeated).filter_map(observe).collect()
    }

    pub fn start_of<'a>(&'a self, replay: &'a Replay) -> &'a Board {
        self.start.as_ref().unwrap_or(&replay.start)
    }

    pub fn findings(&self, samples: &[Sample]) -> Vec<Explanation> {
        let mut findings = Vec::from_iter(self.start.as_ref().and_then(|_| wrong_start(samples)));
        findings.extend(self.ends.finding());
        let corrections = [
            PutRule { swaps_row_and_column: false, ..self.put },
            PutRule { keeps_tile: false, ..self.put },
        ];
        let corrections = corrections.into_iter().filter(|&put| put != self.put);
        for (put, bug) in corrections.zip(self.put.bugs()) {
            let finding = Explanation::of_bugs(&[bug]);
            findings.push(match (Self { put, ..self.clone() }).wrong_put_example(samples) {
                Some(example) => finding.with_example(example),
                None => finding,
            });
        }
        findings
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
        let (rules, mut game) = (Rules { swipes, put: self.put }, Game::new(start.clone()));
        operations.into_iter().try_for_each(|&operation| rules.apply(&mut game, operation)).ok()?;
        Some(game)
    }

    /// The simplest sample without a swipe that this frame does not explain.
    fn first_unexplained<'a>(&self, samples: &'a [Sample]) -> Option<&'a Sample> {
        let wrong =
            without_swipes(samples).filter(|it| !self.explains(Rules::correct().swipes, it));
        wrong.min_by_key(|sample| own_puts(&sample.replay).len())
    }

    fn wrong_put_example(&self, samples: &[Sample]) -> Option<String> {
        let Sample { replay, outcome, .. } = self.first_unexplained(samples)?;
        let game =
            self.play(Rules::correct().swipes, self.start_of(replay), self.operations(replay));
        let cells = differences(&game?.board, outcome.as_ref().ok()?.cells.as_ref()?);
        let puts = match (&own_puts(replay)[..], replay.operations.first()?) {
            ([], padding) => format!("`{padding}` several times"),
            (own, _) => format!("`{}`", joined(own, "; ")),
        };
        Some(format!("after {puts}, {}", holdings(&cells)))
    }
}

impl Ends {
    fn finding(self) -> Option<Explanation> {
        Some(match self {
            Self::Right => return None,
            Self::FirstIgnored => Explanation::new(
                "first-operation-ignored",
                "The first operation is ignored",
                "Check that no line is read before the loop, such as a count that the input lacks.",
            ),
            Self::LastIgnored(count) => Explanation::new(
                "last-operation-ignored",
                match count {
                    1 => "The last operation is ignored".to_owned(),
                    _ => format!("The last {count} operations are ignored"),
                },
                "Check how many times the loop that reads the operations runs.",
            ),
            Self::LastRepeated => Explanation::new(
                "last-operation-repeated",
                "The last operation is carried out twice",
                "Leave the loop as soon as a read fails. `while (!feof(stdin))` runs once too often.",
            ),
        })
    }
}

/// What is wrong before any swipe, where no frame fits.
pub(super) fn symptom(samples: &[Sample]) -> Option<Explanation> {
    wrong_start(samples).or_else(|| {
        let example = Frame::default().wrong_put_example(samples)?;
        Some(Explanation::new("wrong-put", "`P` is wrong", PUT_ADVICE).with_example(example))
    })
}

/// A `P` on which the solution gives no answer.
pub(super) fn failing_put(samples: &[Sample]) -> Option<Explanation> {
    let failed = without_swipes(samples).filter(|sample| sample.outcome.is_err());
    let failed = failed.filter(|sample| !sample.replay.operations.is_empty());
    let Sample { replay, verdict, .. } = failed.min_by_key(|it| own_puts(&it.replay).len())?;
    let put = *own_puts(replay).last().unwrap_or(&replay.operations[0]);
    let claim = format!("The program {} on `{put}`", verdict.behaviour());
    Some(Explanation::new(verdict.finding_name(), claim, PUT_ADVICE))
}

fn without_swipes(samples: &[Sample]) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
    samples.iter().filter(|sample| sample.replay.operations.iter().all(|it| it.is_put()))
}

/// The operations that are not padding, which is repeated.
fn own_puts(replay: &Replay) -> Vec<Operation> {
    let repeated = replay.operations.windows(2).find(|pair| pair[0] == pair[1]);
    let is_own = |operation: &Operation| repeated.is_none_or(|pair| pair[0] != *operation);
    replay.operations.iter().copied().filter(is_own).collect()
}

/// The start board of the latest samples, and the cells that have one wrong value in every sample
/// from it that leaves them alone.
fn start_differences(samples: &[Sample]) -> Option<(&Board, Vec<Difference>)> {
    let start = &without_swipes(samples).next_back()?.replay.start;
    let samples = without_swipes(samples).filter(|sample| sample.replay.start == *start);
    let difference = |(index, (cell, tile)): (usize, (Cell, Tile))| {
        let places = [cell, Cell::new(cell.column(), cell.row())];
        let is_set = |it: &Operation| matches!(it, Operation::Put(own, _) if places.contains(own));
        let unset = samples.clone().filter(|sample| !sample.replay.operations.iter().any(is_set));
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

fn wrong_start(samples: &[Sample]) -> Option<Explanation> {
    let finding = Explanation::new(
        "wrong-start",
        "The board is wrong before any swipe",
        "Check how the start board is written or read, and how the board is printed.",
    );
    Some(finding.with_example(holdings(&start_differences(samples)?.1)))
}

fn differences(board: &Board, printed: &[PrintedNumber]) -> Vec<Difference> {
    let cells = board.cells().zip(cells_of(board)).zip(printed);
    let all = cells.map(|(((cell, _), expected), &actual)| (cell, expected, actual));
    all.filter(|(_, expected, actual)| expected != actual).collect()
}

fn holdings(cells: &[Difference]) -> String {
    const SHOWN: usize = 2;
    let holding = |&(cell, expected, actual): &Difference| {
        format!("row {}, column {} holds {actual}, not {expected}", cell.row(), cell.column())
    };
    let more = (cells.len() > SHOWN).then(|| format!("in all, {} cells differ", cells.len()));
    joined(cells.iter().take(SHOWN).map(holding).chain(more), "; ")
}
