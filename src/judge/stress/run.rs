//! One start of a solution, and its output cut into the part for each case.

use super::loose::{last_numbers, numbers};
use super::simpler::weight;
use super::verdict::{Attempt, End, Matching, Verdict};
use crate::judge::case::Case;
use crate::judge::format::Format;
use crate::judge::suite::tokens;
use crate::language::diagnostic::Diagnostic;

/// What a solution made of one input.
#[derive(Clone)]
pub(super) struct Run {
    pub cases: Vec<Case>,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
    /// For each case, or for as many at the start as can be told apart in the output.
    pub trials: Vec<Trial>,
}

/// What a solution made of one case.
#[derive(Clone)]
pub(super) struct Trial {
    pub case: Case,
    pub answer: String,
    pub attempt: Attempt,
    pub verdict: Verdict,
}

/// The answer to an input, and the part of it for each case unless a reference's cannot be cut.
pub(super) struct Answer {
    pub whole: String,
    parts: Vec<String>,
}

impl Answer {
    pub fn to(cases: &[Case], format: &Format) -> Result<Self, Diagnostic> {
        if format.has_standard_rule() {
            let parts = format.answers(cases)?;
            return Ok(Self { whole: parts.concat(), parts });
        }
        let whole = format.write_answer(cases)?;
        if cases.len() == 1 {
            return Ok(Self { parts: vec![whole.clone()], whole });
        }
        // Under any rule, an answer has as many tokens as its template gives it.
        let mut words = whole.split_ascii_whitespace();
        let cut = |standard: &String| {
            let own = standard.split_ascii_whitespace().map(|_| words.next());
            Some(own.collect::<Option<Vec<_>>>()?.join(" "))
        };
        let parts: Option<_> = format.answers(cases).unwrap_or_default().iter().map(cut).collect();
        let parts = if words.next().is_none() { parts.unwrap_or_default() } else { Vec::new() };
        Ok(Self { whole, parts })
    }

    pub fn is_cut(&self) -> bool {
        !self.parts.is_empty()
    }
}

impl Run {
    pub fn new(cases: Vec<Case>, answer: Answer, attempt: Attempt, matching: Matching) -> Self {
        let verdict = attempt.verdict(answer.whole.as_bytes(), matching);
        let attempts =
            if cases.len() == 1 { vec![attempt.clone()] } else { cut(&attempt, &answer, matching) };
        let trial = |((case, answer), attempt): ((&Case, String), Attempt)| {
            let verdict = attempt.verdict(answer.as_bytes(), matching);
            Trial { case: case.clone(), answer, attempt, verdict }
        };
        let mut trials: Vec<_> = cases.iter().zip(answer.parts).zip(attempts).map(trial).collect();
        if cases.len() > 1 && !verdict.has_shape() {
            // After one part of the wrong length, all the others would be cut in the wrong places.
            let right = trials.iter().take_while(|trial| trial.is_right()).count();
            trials.truncate(right.min(cases.len() - 1));
        }
        Self { cases, answer: answer.whole, attempt, verdict, trials }
    }

    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }

    /// The index of the first case that is not known to be answered rightly.
    pub fn first_doubtful(&self) -> usize {
        self.trials.iter().take_while(|trial| trial.is_right()).count().min(self.cases.len() - 1)
    }

    /// The index of the simplest case that is likely to fail by itself.
    pub fn suspect(&self) -> usize {
        let wrong = self.trials.iter().enumerate().filter(|(_, trial)| !trial.is_right());
        let simplest = wrong.min_by_key(|(_, trial)| weight(&trial.case));
        simplest.map_or_else(|| self.first_doubtful(), |(index, _)| index)
    }
}

impl Trial {
    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Right
    }
}

/// The output in parts, each with as many tokens as a part of the answer.
fn cut<'a>(attempt: &'a Attempt, answer: &'a Answer, matching: Matching) -> Vec<Attempt> {
    let (output, whole) = (&attempt.output, answer.whole.as_bytes());
    let matching = matching.for_answer(whole);
    let mut words = match matching {
        Matching::Exact => tokens::split(output).collect(),
        Matching::Loose => last_numbers(output, numbers(whole).len()).unwrap_or_default(),
    }
    .into_iter();
    let part = |answer: &String| {
        let length = match matching {
            Matching::Exact => tokens::split(answer.as_bytes()).count(),
            Matching::Loose => numbers(answer.as_bytes()).len(),
        };
        let output = words.by_ref().take(length).collect::<Vec<_>>().join(&b' ');
        Attempt { output, errors: String::new(), end: End::Finished }
    };
    answer.parts.iter().map(part).collect()
}
