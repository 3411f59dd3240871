//! What a program does with a board besides swiping: where it starts, which operations it reads,
//! and what its `P` does. Cases without a swipe show all three.

use std::collections::HashMap;

use super::finding::{Finding, Misreading, PutExample, WrongCell};
use super::observation::{CaseOutput, Weight, without_repeats};
use super::printed::{Printed, as_tile};
use super::seen::SeenSwipe;
use crate::board::{Board, Cell, Direction, Game, Operation};
use crate::judge::bugs::{PutRule, Rules, SwipeRule, WrongRule};
use crate::judge::case::Replay;
use crate::judge::format::Format;

/// A program is suspected of ignoring at most so many of the last operations.
const MAX_IGNORED: usize = 3;

/// A case of the board, with what the program printed for it.
pub(super) struct AnsweredCase {
    /// The padding is cut short, but stays longer than what a program may ignore of its input.
    pub replay: Replay,
    pub printed: Printed,
    pub is_right: bool,
}

/// A guess at how a program starts, reads and puts tiles. The default is that it does all rightly.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Setup {
    /// The board that the program starts from, if that is not the case's.
    start: Option<Board>,
    misreading: Option<Misreading>,
    put: PutRule,
}

impl AnsweredCase {
    /// The cases that got an answer, the short wrong ones first, since those rule out most guesses
    /// at once. An output whose numbers are too large to read is left out.
    pub fn all(format: &Format, outputs: &[CaseOutput]) -> Vec<Self> {
        let mut cases = Vec::new();
        for output in outputs.iter().filter(|output| output.verdict.is_answer()) {
            if let Some(Replay { start, operations }) = output.replay()
                && let Some(printed) = Printed::read(&format.answer, start, &output.attempt.output)
            {
                let replay = Replay {
                    start: start.clone(),
                    operations: without_repeats(operations, MAX_IGNORED + 1).collect(),
                };
                cases.push(Self {
                    replay,
                    printed,
                    is_right: output.is_right(),
                });
            }
        }
        cases.sort_by_cached_key(|case| (case.is_right, Weight::of_replay(&case.replay)));
        cases
    }

    fn has_swipe(&self) -> bool {
        self.replay.operations.iter().any(|one| one.is_swipe())
    }
}

impl Setup {
    /// The setups that give the output of every case without a swipe, the fewest mistakes first.
    pub fn fitting(format: &Format, cases: &[AnsweredCase]) -> Vec<Self> {
        let mut starts = vec![None];
        if !format.varies_start()
            && let Some(start) = printed_start(cases)
        {
            starts.push(Some(start));
        }
        let mut misreadings = vec![None];
        // With only one operation, a misreading could not be told from a wrong swipe.
        if cases.iter().any(|case| case.replay.operations.len() > 2) {
            misreadings.extend((1..=MAX_IGNORED).map(|count| Some(Misreading::LastIgnored(count))));
            misreadings.push(Some(Misreading::FirstIgnored));
            misreadings.push(Some(Misreading::LastRepeated));
        }

        let mut setups = Vec::new();
        for start in starts {
            for &misreading in &misreadings {
                for put in PutRule::ALL {
                    let start = start.clone();
                    setups.push(Self {
                        start,
                        misreading,
                        put,
                    });
                }
            }
        }
        setups
            .retain(|setup| without_swipes(cases).all(|case| setup.gives(&Rules::correct(), case)));
        setups.sort_by_key(Self::mistakes);
        setups
    }

    fn mistakes(&self) -> usize {
        usize::from(self.start.is_some())
            + usize::from(self.misreading.is_some())
            + self.put.bugs().len()
    }

    /// Whether a program with this setup, and with the swipes of `rules`, prints what a case got.
    pub fn gives(&self, rules: &Rules, case: &AnsweredCase) -> bool {
        self.play(rules, &case.replay)
            .is_some_and(|game| case.printed.shows(&game))
    }

    pub fn gives_all(&self, rules: &Rules, cases: &[AnsweredCase]) -> bool {
        cases.iter().all(|case| self.gives(rules, case))
    }

    /// The last swipe of each case whose board before it is known: either no other swipe came
    /// earlier, or another case shows what the program made of those that did.
    pub fn seen_swipes(&self, cases: &[AnsweredCase]) -> Vec<SeenSwipe> {
        let plays: Vec<Vec<Operation>> = cases
            .iter()
            .map(|case| without_repeats(&self.operations(&case.replay), 1).collect())
            .collect();
        let mut results: HashMap<(&Board, &[Operation]), &Printed> = HashMap::new();
        for (case, play) in cases.iter().zip(&plays) {
            results.insert((&case.replay.start, play), &case.printed);
        }

        let mut seen = Vec::new();
        for (case, play) in cases.iter().zip(&plays) {
            let start = &case.replay.start;
            let Some((&Operation::Swipe(direction), earlier)) = play.split_last() else {
                continue;
            };
            let puts = earlier.iter().rev().take_while(|one| one.is_put()).count();
            let (history, last_puts) = earlier.split_at(earlier.len() - puts);
            let after_history = if history.is_empty() {
                Some(self.start.as_ref().unwrap_or(start).clone())
            } else {
                let printed = results.get(&(start, history));
                printed.and_then(|printed| printed.board(start.columns()))
            };
            if let Some(board) = after_history
                && let Some(game) = self.play_from(&Rules::correct(), board, last_puts)
                && let Some(after) = case.printed.cells.clone()
            {
                seen.push(SeenSwipe {
                    before: game.board,
                    direction,
                    after,
                    with_new_tile: None,
                    history: without_idle_put(history, start).to_vec(),
                });
            }
        }
        seen
    }

    /// One finding for each of its mistakes.
    pub fn findings(&self, cases: &[AnsweredCase]) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.start.is_some() {
            findings.push(Finding::WrongStart(wrong_start_cells(cases)));
        }
        findings.extend(self.misreading.map(Finding::Misread));

        let bugs = self.put.bugs();
        let with_right_put = Self {
            put: PutRule::default(),
            ..self.clone()
        };
        // With two bugs in `P`, an example could be of either.
        let example = match bugs.len() {
            1 => with_right_put.wrong_put(cases),
            _ => None,
        };
        for bug in bugs {
            findings.push(Finding::WrongPut {
                bug: Some(bug),
                example: example.clone(),
            });
        }
        findings
    }

    /// What is wrong before any swipe, where no setup fits.
    pub fn finding_if_none_fits(cases: &[AnsweredCase]) -> Option<Finding> {
        if let Some(finding) = stray_swipe(cases) {
            return Some(finding);
        }
        let cells = wrong_start_cells(cases);
        if !cells.is_empty() {
            return Some(Finding::WrongStart(cells));
        }
        Some(Finding::WrongPut {
            bug: None,
            example: Some(Self::default().wrong_put(cases)?),
        })
    }

    /// The simplest case without a swipe whose printed board is not the one that this setup gives.
    fn wrong_put(&self, cases: &[AnsweredCase]) -> Option<PutExample> {
        without_swipes(cases).find_map(|case| {
            let game = self.play(&Rules::correct(), &case.replay)?;
            let cells = WrongCell::all(&game.board, case.printed.cells.as_ref()?);
            if cells.is_empty() {
                return None;
            }
            let puts = case.replay.operations.clone();
            Some(PutExample { puts, cells })
        })
    }

    /// The operations that the program carries out.
    fn operations(&self, replay: &Replay) -> Vec<Operation> {
        let all = &replay.operations[..];
        match self.misreading {
            None => all.to_vec(),
            Some(Misreading::FirstIgnored) => all.get(1..).unwrap_or_default().to_vec(),
            Some(Misreading::LastIgnored(count)) => all[..all.len().saturating_sub(count)].to_vec(),
            Some(Misreading::LastRepeated) => all.iter().chain(all.last()).copied().collect(),
        }
    }

    fn play(&self, rules: &Rules, replay: &Replay) -> Option<Game> {
        let start = self.start.as_ref().unwrap_or(&replay.start);
        self.play_from(rules, start.clone(), &self.operations(replay))
    }

    fn play_from(&self, rules: &Rules, start: Board, operations: &[Operation]) -> Option<Game> {
        let rules = Rules {
            put: self.put,
            ..*rules
        };
        let mut game = Game::new(start);
        for &operation in operations {
            rules.apply(&mut game, operation).ok()?;
        }
        Some(game)
    }
}

/// The finding, if the simplest wrong case without a swipe has the board that a swipe would give.
fn stray_swipe(cases: &[AnsweredCase]) -> Option<Finding> {
    let case = without_swipes(cases).find(|case| !case.is_right)?;
    let puts = &case.replay.operations;
    let expected = case.replay.end().board;
    let printed = case.printed.board(expected.columns())?;
    if puts.is_empty() || printed == expected {
        return None;
    }
    for direction in Direction::ALL {
        // A swipe after each `P` is repeated until it changes nothing.
        let mut board = expected.clone();
        while let Some(next) = SwipeRule::correct(direction).swiped(&board)
            && next != board
        {
            if next == printed {
                let puts = puts.clone();
                return Some(Finding::StraySwipe { puts, direction });
            }
            board = next;
        }
    }
    None
}

/// The operations without their padding, which is a `P` of a tile that the start board has already.
fn without_idle_put<'a>(operations: &'a [Operation], start: &Board) -> &'a [Operation] {
    match operations {
        [Operation::Put(cell, tile), others @ ..] if start.get(*cell) == Some(*tile) => others,
        _ => operations,
    }
}

fn without_swipes(cases: &[AnsweredCase]) -> impl Iterator<Item = &AnsweredCase> {
    cases.iter().filter(|case| !case.has_swipe())
}

/// The cells of a start board that have the same wrong value in every case that leaves them alone.
fn wrong_start_cells(cases: &[AnsweredCase]) -> Vec<WrongCell> {
    let Some(first) = without_swipes(cases).next() else {
        return Vec::new();
    };
    let start = &first.replay.start;
    let mut wrong_cells = Vec::new();
    for (index, (cell, tile)) in start.cells().enumerate() {
        let mut values = without_swipes(cases)
            .filter(|case| case.replay.start == *start && !may_set(&case.replay, cell))
            .filter_map(|case| Some(case.printed.cells.as_ref()?[index]));
        let expected = tile.value().into();
        if let Some(printed) = values.next()
            && printed != expected
            && values.all(|other| other == printed)
        {
            wrong_cells.push(WrongCell {
                cell,
                expected,
                printed,
            });
        }
    }
    wrong_cells
}

/// Whether a `P` of the replay sets the cell, even if it takes the row for the column.
fn may_set(replay: &Replay, cell: Cell) -> bool {
    let targets = [cell, Cell::new(cell.column(), cell.row())];
    replay.operations.iter().any(|operation| match operation {
        Operation::Put(target, _) => targets.contains(target),
        Operation::Swipe(_) => false,
    })
}

/// The start board as the program seems to have it, if that is a wrong one.
fn printed_start(cases: &[AnsweredCase]) -> Option<Board> {
    let right = &without_swipes(cases).next()?.replay.start;
    let mut start = right.clone();
    for wrong in wrong_start_cells(cases) {
        *start.get_mut(wrong.cell)? = as_tile(wrong.printed)?;
    }
    if start == *right { None } else { Some(start) }
}
