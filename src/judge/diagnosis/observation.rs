//! One input with what came back, and the part of that which belongs to each case.

use std::convert::Infallible;

use super::attempt::{Attempt, Verdict};
use super::matching::Matching;
use crate::board::Operation;
use crate::judge::case::{Case, Replay};
use crate::judge::format::Format;
use crate::judge::template::Piece;
use crate::language::syntax::Query;

/// What a program made of one input.
#[derive(Clone)]
pub(crate) struct Observation {
    /// The cases as they were sent. There are none if no format can read the input.
    pub cases: Vec<Case>,
    /// The right answer.
    pub answer: Vec<u8>,
    pub attempt: Attempt,
}

/// What a program made of one case of an input.
#[derive(Clone)]
pub(crate) struct CaseOutput {
    pub case: Case,
    /// The number of cases before it in its input.
    pub position: usize,
    pub answer: Vec<u8>,
    pub attempt: Attempt,
    pub verdict: Verdict,
}

/// What tells a case from the others of its format.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum CaseKey<'a> {
    Board(&'a Replay),
    Keypad { level: u64, from: Option<&'a str> },
}

/// How hard a case is to follow; the lightest makes the best example. The fields compare in their
/// order. Swipes count first, since a few `P`s and one swipe are easier
/// to follow than a short game.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight {
    level: u64,
    swipes: usize,
    /// Without the repeats of a `P`, so that padding counts once.
    distinct_operations: usize,
    operations: usize,
    cells: usize,
    tiles: usize,
    /// The total of the start board's tiles and those of the `P`s.
    sum: u128,
}

impl Observation {
    pub fn verdict(&self, matching: &Matching) -> Verdict {
        self.attempt.verdict(&self.answer, matching)
    }

    /// The output of each case, or of as many of the first cases as can be told apart.
    pub fn split(&self, format: &Format, matching: &Matching) -> Vec<CaseOutput> {
        let verdict = self.verdict(matching);
        let mut outputs = Vec::new();
        if self.cases.len() > 1 {
            outputs = self.cut(format, matching).unwrap_or_default();
        }
        if !verdict.is_answer() && !self.has_only_odd_words(&outputs, matching) {
            // After one part of the wrong length, all the others are cut in the wrong places. The
            // last case stays in doubt in any event, since something went wrong.
            outputs.pop();
            let right = outputs.iter().take_while(|output| output.is_right());
            outputs.truncate(right.count());
        }
        if outputs.is_empty() && self.is_one_case() {
            outputs.push(CaseOutput {
                case: self.cases[0].clone(),
                position: 0,
                answer: self.answer.clone(),
                attempt: self.attempt.clone(),
                verdict,
            });
        }
        outputs
    }

    /// Whether the output is as long as the answer, and each of its parts is right or has a word such
    /// as `4.0`. Then the parts are cut in the right places, or some would be wrong answers.
    fn has_only_odd_words(&self, parts: &[CaseOutput], matching: &Matching) -> bool {
        if self.verdict(matching) != Verdict::WrongShape {
            return false;
        }
        let words = matching.compare(&self.answer, &self.attempt.output);
        words.expected.len() == words.actual.len()
            && parts
                .iter()
                .all(|part| part.verdict != Verdict::WrongAnswer)
    }

    /// Whether the input is one case, perhaps repeated to fill the smallest batch.
    pub fn is_one_case(&self) -> bool {
        let Some((first, others)) = self.cases.split_first() else {
            return false;
        };
        others
            .iter()
            .all(|other| CaseKey::of(other) == CaseKey::of(first))
    }

    /// Whether the answer is as long as its template makes it. That of a reference may not be.
    pub fn can_be_cut(&self, format: &Format, matching: &Matching) -> bool {
        let lengths = self.answer_lengths(format, matching);
        lengths.iter().sum::<usize>() == matching.compare(&self.answer, b"").expected.len()
    }

    /// Cuts the answer and the output at the same places, into a part for each case.
    fn cut(&self, format: &Format, matching: &Matching) -> Option<Vec<CaseOutput>> {
        let words = matching.compare(&self.answer, &self.attempt.output);
        let lengths = self.answer_lengths(format, matching);
        if lengths.iter().sum::<usize>() != words.expected.len() {
            return None;
        }
        let mut expected = words.expected.into_iter();
        let mut actual = words.actual.into_iter();
        let mut outputs = Vec::new();
        for (position, (case, length)) in self.cases.iter().zip(lengths).enumerate() {
            let answer = spaced(expected.by_ref().take(length));
            let attempt = Attempt::printing(spaced(actual.by_ref().take(length)));
            outputs.push(CaseOutput {
                case: case.clone(),
                position,
                verdict: attempt.verdict(&answer, matching),
                answer,
                attempt,
            });
        }
        Some(outputs)
    }

    /// The number of words in each case's answer. It is the same under every rule, since each
    /// field but the board is one word.
    fn answer_lengths(&self, format: &Format, matching: &Matching) -> Vec<usize> {
        let mut lengths = Vec::new();
        for case in &self.cases {
            let Ok(blank) = format.answer.fill::<Infallible>(|piece| {
                Ok(match (piece, case) {
                    (Piece::Text(text), _) => text.clone(),
                    (Piece::Query(Query::Board), Case::Board(replay)) => replay.start.to_string(),
                    _ => "0".to_owned(),
                })
            });
            lengths.push(matching.compare(blank.as_bytes(), b"").expected.len());
        }
        lengths
    }
}

impl CaseOutput {
    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }

    pub(super) fn replay(&self) -> Option<&Replay> {
        match &self.case {
            Case::Board(replay) => Some(replay),
            Case::Keypad(..) => None,
        }
    }
}

impl<'a> CaseKey<'a> {
    pub fn of(case: &'a Case) -> Self {
        match case {
            Case::Board(replay) => Self::Board(replay),
            Case::Keypad(_, count) => Self::Keypad {
                level: count.level,
                from: count.from.as_ref().map(|keys| keys.names.as_str()),
            },
        }
    }
}

impl Weight {
    pub fn of(case: &Case) -> Self {
        match case {
            Case::Board(replay) => Self::of_replay(replay),
            Case::Keypad(_, count) => Self {
                level: count.level,
                ..Self::default()
            },
        }
    }

    pub fn of_replay(replay: &Replay) -> Self {
        let mut weight = Self {
            operations: replay.operations.len(),
            cells: replay.start.cell_count(),
            tiles: replay.start.tile_count(),
            sum: replay.start.sum(),
            ..Self::default()
        };
        for operation in without_repeats(&replay.operations, 1) {
            weight.distinct_operations += 1;
            match operation {
                Operation::Swipe(_) => weight.swipes += 1,
                Operation::Put(_, tile) => weight.sum += u128::from(tile.value()),
            }
        }
        weight
    }
}

/// The operations with no `P` more than `most` times in a row, which drops most of the padding.
pub(super) fn without_repeats(
    operations: &[Operation],
    most: usize,
) -> impl Iterator<Item = Operation> {
    operations
        .chunk_by(|one, next| one.is_put() && one == next)
        .flat_map(move |repeats| repeats.iter().take(most))
        .copied()
}

/// The words with a space between each two.
pub(super) fn spaced<'a>(words: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    Vec::from_iter(words).join(&b' ')
}
