//! One start of a solution, and its output cut into the part for each case.

use std::convert::Infallible;

use super::attempt::{Attempt, End};
use super::matching::Matching;
use super::simpler::weight;
use super::verdict::Verdict;
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::template::Piece;
use crate::language::syntax::Query;

/// What a solution made of one input.
pub(super) struct Run {
    pub cases: Vec<Case>,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// For each case, or for as many at the start as can be told apart in the output.
    pub trials: Vec<Trial>,
    /// Whether the answer is as long as its template makes it. A reference's may not be.
    pub can_be_cut: bool,
}

/// What a solution made of one case.
#[derive(Clone)]
pub(super) struct Trial {
    pub case: Case,
    pub answer: Vec<u8>,
    pub attempt: Attempt,
    pub verdict: Verdict,
}

impl Run {
    pub fn new(
        format: &Format,
        matching: Matching,
        cases: Vec<Case>,
        answer: String,
        attempt: Attempt,
    ) -> Self {
        let verdict = attempt.verdict(answer.as_bytes(), matching);
        let lengths: Vec<_> = cases
            .iter()
            .map(|case| words_in_answer(format, matching, case))
            .collect();
        let [expected, actual] = matching.words(answer.as_bytes(), &attempt.output);
        let can_be_cut = lengths.iter().sum::<usize>() == expected.len();
        let mut trials = Vec::new();
        if let [case] = &cases[..] {
            let (answer, attempt) = (answer.clone().into(), attempt.clone());
            trials.push(Trial {
                case: case.clone(),
                answer,
                attempt,
                verdict,
            });
        } else if can_be_cut {
            let parts = cut(&expected, &lengths).zip(cut(&actual, &lengths));
            trials.extend(cases.iter().zip(parts).map(|(case, (answer, output))| {
                let attempt = Attempt {
                    output,
                    errors: String::new(),
                    end: End::Finished,
                };
                Trial {
                    case: case.clone(),
                    verdict: attempt.verdict(&answer, matching),
                    answer,
                    attempt,
                }
            }));
        }
        let mut run = Self {
            cases,
            answer,
            attempt,
            verdict,
            trials,
            can_be_cut,
        };
        if run.cases.len() > 1 && !verdict.has_shape() {
            // After one part of the wrong length, all the others are cut in the wrong places.
            run.trials.truncate(run.first_doubtful());
        }
        run
    }

    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }

    /// Whether it fails as another does, and is the better one to start shrinking from.
    pub fn is_simpler_than(&self, other: &Self) -> bool {
        self.verdict == other.verdict && weight(self.suspect()) < weight(other.suspect())
    }

    /// The index of the first case that is not known to be answered rightly.
    pub fn first_doubtful(&self) -> usize {
        self.trials
            .iter()
            .take_while(|trial| trial.is_right())
            .count()
            .min(self.cases.len() - 1)
    }

    /// The simplest case that is likely to fail by itself.
    pub fn suspect(&self) -> &Case {
        let wrong = self
            .trials
            .iter()
            .filter(|trial| !trial.is_right())
            .map(|trial| &trial.case);
        wrong
            .min_by_key(|case| weight(case))
            .unwrap_or(&self.cases[self.first_doubtful()])
    }
}

impl Trial {
    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }
}

/// It is the same under every rule, since each field but the board is one word.
fn words_in_answer(format: &Format, matching: Matching, case: &Case) -> usize {
    let Ok(blank) = format.answer.fill::<Infallible>(|piece| {
        Ok(match (piece, case) {
            (Piece::Text(text), _) => text.clone(),
            (Piece::Query(Query::Board), Case::Board(replay)) => replay.start.to_string(),
            _ => "0".to_owned(),
        })
    });
    matching.words(blank.as_bytes(), b"")[0].len()
}

fn cut(words: &[&[u8]], lengths: &[usize]) -> impl Iterator<Item = Vec<u8>> {
    let mut words = words.iter().copied();
    lengths
        .iter()
        .map(move |&length| words.by_ref().take(length).collect::<Vec<_>>().join(&b' '))
}
